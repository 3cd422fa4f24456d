"""Where two aligned pictures of the table differ by more than light and noise explain."""

import cv2
import numpy as np

from companion.vision.board.resample import grey
from companion.vision.table.grid import Mask, Picture, mask_of

# In grey levels, and as a share of the place's brightness.
_CHANGE = 13
_FAINT, _FAINT_SHARE = 7, 0.06
_CLEAR, _CLEAR_SHARE = 7, 0.07
_EDGE = 14
_LEAST_WEAVE_SHARE = 0.55  # Of the table's own contrast. A shadow leaves more.
_DEEPEST_SHADOW = 0.58  # Of those with a sharp edge, as a card or a stone casts them.
_AROUND = np.ones((3, 3), np.uint8)


def changes(now: Picture, before: Picture) -> Mask:
    # A camera that trembles by a fraction of a cell changes every contrast a little.
    least = cv2.convertScaleAbs(_contrast(before), alpha=0.22, beta=_CHANGE)
    return mask_of(_largest(cv2.absdiff(now, before)) > least)


def new_edges(now: Picture, empty: Picture) -> Mask:
    return _outstanding(_contrast(now), _contrast(empty))


def differences(now: Picture, empty: Picture) -> tuple[Mask, Mask, Mask]:
    """Clear, faint and edges. Each cell may match any neighbour, which forgives a slight misalignment."""
    contrast, printed = _contrast(now), _contrast(empty)
    edges = _outstanding(contrast, printed)
    # On a coarse cloth an arm makes no edge that stands out, but it wipes out the weave.
    grain, weave = (cv2.medianBlur(picture, 5) for picture in (contrast, printed))
    smoothed = mask_of(grain < cv2.addWeighted(weave, _LEAST_WEAVE_SHARE, weave, 0, -_EDGE / 2))

    now, empty = (np.asarray(cv2.blur(picture, (3, 3)), np.uint8) for picture in (now, empty))
    darkest, brightest = cv2.erode(empty, _AROUND), cv2.dilate(empty, _AROUND)
    now_grey, empty_grey = grey(now), grey(empty)
    dimmer = cv2.min(now_grey, empty_grey)

    def beyond(low: cv2.typing.MatLike, high: cv2.typing.MatLike, least: float, share: float) -> Mask:
        excess = _largest(cv2.max(cv2.subtract(now, high), cv2.subtract(low, now)))
        return mask_of(excess > cv2.convertScaleAbs(dimmer, alpha=share, beta=least))

    faint = beyond(darkest, brightest, _FAINT, _FAINT_SHARE)
    shade = np.maximum(cv2.divide(now_grey, empty_grey, scale=255), np.uint8(255 * _DEEPEST_SHADOW))
    low, high = (cv2.multiply(bound, cv2.merge([shade] * 3), scale=1 / 255) for bound in (darkest, brightest))
    clear = faint & beyond(low, high, _CLEAR, _CLEAR_SHARE)
    difference = cv2.blur(cv2.absdiff(now, empty), (3, 3))
    steep = clear & mask_of(_largest(cv2.morphologyEx(difference, cv2.MORPH_GRADIENT, _AROUND)) > _EDGE)
    return clear, faint | smoothed, edges | smoothed | steep


def _contrast(picture: Picture) -> Picture:
    return np.asarray(cv2.morphologyEx(grey(picture), cv2.MORPH_GRADIENT, _AROUND), np.uint8)


def _outstanding(contrast: Picture, printed: Picture) -> Mask:
    return mask_of(contrast > cv2.convertScaleAbs(cv2.dilate(printed, _AROUND), alpha=1.2, beta=_EDGE))


def _largest(channels: cv2.typing.MatLike) -> Picture:
    blue, green, red = cv2.split(channels)
    return np.asarray(cv2.max(cv2.max(blue, green), red), np.uint8)
