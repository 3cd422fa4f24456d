"""Runs the change model, which says what kind of thing lies at each cell of the table."""

import cv2
import numpy as np

from companion.vision.network import Network
from companion.vision.table.basis import Basis, Slices
from companion.vision.table.grid import Grid, Picture
from companion.vision.table.kinds import MM_PER_PX, SIDE_MULTIPLE, ChangeKind

_STRIDE = 2
_REACH_PX = 24  # The model hardly heeds what lies further from a cell.


class ChangeNamer:
    """Names one picture after another, each only where it is unlike the last."""

    def __init__(self, grid: Grid) -> None:
        self._network, self._basis, self._grid = Network("changes"), Basis(_REACH_PX), grid
        width, height = self._size = [
            SIDE_MULTIPLE * max(1, round(side * grid.cell_mm / MM_PER_PX / SIDE_MULTIPLE))
            for side in grid.size
        ]
        self._odds = np.zeros((len(ChangeKind), height // _STRIDE, width // _STRIDE), np.float32)
        self._kinds = grid.blank()
        self._empty = self._small_empty = np.zeros((0, 0), np.uint8)

    def kinds(self, now: Picture, empty: Picture) -> Picture:
        """Each cell's `ChangeKind`. The pictures are aligned, and lit alike but for shadows and glare."""
        if empty is not self._empty:
            self._empty, self._small_empty = empty, self._shrunk(empty)
        small = self._shrunk(now)
        for part in self._basis.take(small, self._small_empty):
            pair = np.asarray(cv2.merge([small[part.seen], self._small_empty[part.seen]]), np.uint8)
            [[odds]] = self._network(pair[None])
            rows, columns = _cells(part.changed)
            self._odds[:, rows, columns] = odds[:, *_cells(part.within)]
            self._choose(rows, columns)
        return self._kinds.copy()

    def _shrunk(self, picture: Picture) -> Picture:
        return np.asarray(cv2.resize(picture, self._size), np.uint8)

    def _choose(self, rows: slice, columns: slice) -> None:
        """The likeliest kind at the grid's cells, on and beside these cells of the model."""
        step_y, step_x = np.divide(self._odds.shape[1:], self._kinds.shape)
        left, top = int(max(columns.start - 1, 0) / step_x), int(max(rows.start - 1, 0) / step_y)
        kinds = self._kinds[top : int((rows.stop + 1) / step_y), left : int((columns.stop + 1) / step_x)]
        to_odds = np.array(
            [[step_x, 0, (left + 0.5) * step_x - 0.5], [0, step_y, (top + 0.5) * step_y - 0.5]]
        )
        flags, border = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP, cv2.BORDER_REPLICATE
        best, *others = (
            cv2.warpAffine(odds, to_odds, kinds.shape[::-1], flags=flags, borderMode=border)
            for odds in self._odds
        )
        kinds[:] = ChangeKind.TABLE
        for kind, odds in enumerate(others, 1):
            np.maximum(kinds, (odds > best).view(np.uint8) * np.uint8(kind), out=kinds)
            np.maximum(best, odds, out=best)


def _cells(pixels: Slices) -> Slices:
    rows, columns = (slice(side.start // _STRIDE, side.stop // _STRIDE) for side in pixels)
    return rows, columns
