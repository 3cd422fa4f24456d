"""Which parts of a picture the cards found so far lie on, and which they account for."""

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.vision.faces.aligning import CELL_PX, FacePose
from companion.vision.network import Floats
from companion.vision.plane import Complexes

Cells = NDArray[np.intp]

# The maps have half the picture's resolution, and a border for all that lies outside it.
_STEP = 2
_OPEN, _COVERED, _OUTSIDE = range(3)
# How far each excuses a face's print that is not seen.
_EXCUSES = np.array([0, 1, 0.75], np.float32)


class Coverage:
    """Covered is all that lies within a card. Claimed is the part of it that looks as its face says."""

    def __init__(self, rows: int, columns: int) -> None:
        shape = (rows // _STEP + 3, columns // _STEP + 3)
        self._covered, self._claimed = np.full(shape, _OUTSIDE, np.uint8), np.ones(shape, np.uint8)
        self._covered[1:-1, 1:-1] = self._claimed[1:-1, 1:-1] = _OPEN
        self._last = np.array([[shape[1] - 1], [shape[0] - 1]], np.float32)

    def cells(self, points: Complexes) -> Cells:
        rows, columns = self._claimed.shape
        y, x = ((axis / _STEP + 1.25).astype(np.intp) for axis in (points.imag, points.real))
        y, x = np.minimum(np.maximum(y, 0), rows - 1), np.minimum(np.maximum(x, 0), columns - 1)
        return np.asarray(y * columns + x)

    def cells_of_face(self, placing: FacePose, grid: Floats) -> Cells:
        """As `cells`, for points on a face: x, y and 1 in three rows."""
        right, down = placing.turn + placing.shear, 1j * (placing.turn - placing.shear)
        at = placing.at + _STEP * (1.25 + 1.25j)
        steps = (
            np.array([right / _STEP, down / _STEP, at / _STEP], np.complex64).view(np.float32).reshape(3, 2)
        )
        x, y = np.minimum(np.maximum(steps.T @ grid, 0), self._last).astype(np.intp)
        return np.asarray(y * self._claimed.shape[1] + x)

    def is_free_at(self, point: complex) -> bool:
        rows, columns = self._claimed.shape
        y, x = int(point.imag / _STEP + 1.25), int(point.real / _STEP + 1.25)
        return not self._claimed[min(max(y, 0), rows - 1), min(max(x, 0), columns - 1)]

    def is_free(self, cells: Cells) -> NDArray[np.bool_]:
        return np.asarray(self._claimed.take(cells) == 0)

    def excuses(self, cells: Cells) -> Floats:
        return np.asarray(_EXCUSES.take(self._covered.take(cells)))

    def well_clear(self) -> NDArray[np.bool_]:
        """At half the resolution: where not even a card's edge reaches."""
        return np.asarray(cv2.dilate(self._claimed[1:-1, 1:-1], np.ones((5, 5), np.uint8)) == 0)

    def in_view(self, placing: FacePose, size: tuple[int, int], step: int = 1) -> Floats:
        """In the frame of a face that lies there: 1 where no card accounts for the picture."""
        flags = cv2.INTER_NEAREST | cv2.WARP_INVERSE_MAP
        claimed = cv2.warpAffine(
            self._claimed, _on_map(placing).matrix(size, step), size, flags=flags, borderValue=(1,)
        )
        return np.asarray(claimed == 0, np.float32)

    def add(self, placing: FacePose, agreeing: NDArray[np.bool_]) -> None:
        """Both reach a little beyond the card, for its edge and shadow."""
        on_map, grid = _on_map(placing), (agreeing.shape[1], len(agreeing))
        reach = 0.7 * len(agreeing) * CELL_PX * abs(on_map.turn)
        left, top = (max(0, int(middle - reach)) for middle in (on_map.at.real, on_map.at.imag))
        part = slice(top, top + int(2 * reach) + 1), slice(left, left + int(2 * reach) + 1)
        covered, claimed = self._covered[part], self._claimed[part]
        if covered.size:
            matrix = on_map.matrix(grid, CELL_PX) - [[0, 0, left], [0, 0, top]]
            drawn = cv2.warpAffine(
                agreeing.astype(np.uint8) + 1, matrix, covered.shape[::-1], flags=cv2.INTER_NEAREST
            )
            np.maximum(
                covered, cv2.dilate(np.minimum(drawn, _COVERED), np.ones((5, 5), np.uint8)), out=covered
            )
            np.maximum(claimed, cv2.dilate(drawn // 2, np.ones((3, 3), np.uint8)), out=claimed)


def _on_map(placing: FacePose) -> FacePose:
    return FacePose(placing.at / _STEP + 0.75 + 0.75j, placing.turn / _STEP, placing.shear / _STEP)
