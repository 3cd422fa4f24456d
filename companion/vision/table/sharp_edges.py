"""Sharp edges that stay just where they were show, at almost no cost, that nothing was nudged."""

import cv2
import numpy as np

from companion.vision.board.resample import grey
from companion.vision.table.grid import Mask, Picture

_SHARP = 24  # Grey levels across three cells.
_STRIDE, _FEWEST = 3, 60
# An edge that has moved by half a cell changes by more than this share of its contrast.
_SHIFTED = 0.15
_MOST_SHIFTED = 0.2  # Of the edges.


class SharpEdges:
    def __init__(self, picture: Picture, where: Mask | None) -> None:
        shades, sample = grey(picture), np.s_[::_STRIDE, ::_STRIDE]
        contrast = cv2.morphologyEx(shades, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))[sample]
        rows, columns = np.nonzero((contrast > _SHARP) & (where is None or where[sample] > 0))
        self._cells = rows * _STRIDE, columns * _STRIDE
        self._shades, self._slack = shades[self._cells].astype(int), _SHIFTED * contrast[rows, columns]

    def lie_still(self, picture: Picture) -> bool:
        """False also if there are too few to tell."""
        shifted = np.abs(grey(picture)[self._cells] - self._shades) > self._slack
        return len(shifted) >= _FEWEST and bool(shifted.mean() < _MOST_SHIFTED)
