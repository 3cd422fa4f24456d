"""Tells what is printed on the board or the cloth from what lies on it."""

import cv2
import numpy as np

from companion.table.geometry import Outline
from companion.table.outlines import bounds, disc
from companion.table.view import SeenDie
from companion.vision.board.light import Floats, Picture
from companion.vision.board.located import LocatedTable
from companion.vision.board.resample import Window, grey, size_of

_SIDE_PX = 48  # Things are compared at this size, which forgives a slight misalignment.
# Print correlates with its taught self by 0.8 or more, and a die that lies on it by 0.55 at most.
_LEAST_LIKENESS = 0.68


def shows_print(located: LocatedTable, outline: Outline) -> bool:
    """Whether the empty table's own pattern is seen within the outline, so that nothing lies there."""
    left, top, right, bottom = np.clip(bounds(outline), 0, size_of(located.frame) * 2).tolist()
    if min(right - left, bottom - top) < 2:
        return False
    shrink = max(1, min(right - left, bottom - top) / _SIDE_PX)
    size = round((right - left) / shrink), round((bottom - top) / shrink)
    window = Window((left, top), size, 1 / shrink)
    empty, known = located.taught(window)
    inside = (known & window.mask(outline)) > 0
    now, then = (_detail(picture)[inside] for picture in (window.cut(located.frame)[0], empty))
    return bool(now @ then > _LEAST_LIKENESS * np.linalg.norm(now) * np.linalg.norm(then))


def is_printed_die(located: LocatedTable, die: SeenDie) -> bool:
    return shows_print(located, disc(die.at, die.size / 2))


def _detail(picture: Picture) -> Floats:
    shades = grey(picture).astype(np.float32)
    return np.asarray(cv2.GaussianBlur(shades, (0, 0), 1) - cv2.GaussianBlur(shades, (0, 0), 4), np.float32)
