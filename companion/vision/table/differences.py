"""Where two aligned pictures of the table differ by more than light and noise explain."""

import cv2
import numpy as np

from companion.vision.board.resample import grey
from companion.vision.table.basis import Basis
from companion.vision.table.grid import Mask, Picture, mask_of

# In grey levels, and as a share of the place's brightness.
_CHANGE = 13
_FAINT, _FAINT_SHARE = 7, 0.06
_CLEAR, _CLEAR_SHARE = 7, 0.07
_EDGE = 14
_LEAST_WEAVE_SHARE = 0.55  # Of the table's own contrast. A shadow leaves more.
_DEEPEST_SHADOW = 0.58  # Of those with a sharp edge, as a card or a stone casts them.
_REACH_CELLS = 4  # No cell further away than this has a say in a cell's differences.
_AROUND = np.ones((3, 3), np.uint8)


def changes(now: Picture, before: Picture) -> Mask:
    # A camera that trembles by a fraction of a cell changes every contrast a little.
    least = cv2.convertScaleAbs(_contrast(before), alpha=0.22, beta=_CHANGE)
    return mask_of(_largest(cv2.absdiff(now, before)) > least)


def new_edges(now: Picture, empty: Picture) -> Mask:
    return _outstanding(_contrast(now), _contrast(empty))


class Differences:
    """Compares one picture after another with the empty table, each only where it is unlike the last."""

    def __init__(self) -> None:
        self._basis, self._masks = Basis(_REACH_CELLS), np.zeros((3, 0, 0), np.uint8)

    def of(self, now: Picture, empty: Picture) -> Mask:
        """Clear, faint and edges, until the next call."""
        if self._masks.shape[1:] != now.shape[:2]:
            self._masks = np.zeros((3, *now.shape[:2]), np.uint8)
        for part in self._basis.take(now, empty):
            for mask, new in zip(self._masks, _differences(now[part.seen], empty[part.seen]), strict=True):
                mask[part.changed] = new[part.within]
        return self._masks


def _differences(now: Picture, empty: Picture) -> tuple[Mask, Mask, Mask]:
    """Each cell may match any neighbour, which forgives a slight misalignment."""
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
    shade: cv2.typing.MatLike = np.maximum(
        cv2.divide(now_grey, empty_grey, scale=255), np.uint8(255 * _DEEPEST_SHADOW)
    )
    shade = cv2.cvtColor(shade, cv2.COLOR_GRAY2BGR)
    low, high = (cv2.multiply(bound, shade, scale=1 / 255) for bound in (darkest, brightest))
    clear = faint & beyond(low, high, _CLEAR, _CLEAR_SHARE)
    difference = cv2.blur(cv2.absdiff(now, empty), (3, 3))
    steep = clear & mask_of(_largest(cv2.morphologyEx(difference, cv2.MORPH_GRADIENT, _AROUND)) > _EDGE)
    return clear, faint | smoothed, edges | smoothed | steep


def _contrast(picture: Picture) -> Picture:
    return np.asarray(cv2.morphologyEx(grey(picture), cv2.MORPH_GRADIENT, _AROUND), np.uint8)


def _outstanding(contrast: Picture, printed: Picture) -> Mask:
    return mask_of(contrast > cv2.convertScaleAbs(cv2.dilate(printed, _AROUND), alpha=1.2, beta=_EDGE))


def _largest(channels: cv2.typing.MatLike) -> Picture:
    rows = channels.reshape(len(channels), -1)
    return np.ascontiguousarray(
        np.maximum(np.maximum(rows[:, :-2], rows[:, 1:-1]), rows[:, 2:])[:, ::3], np.uint8
    )
