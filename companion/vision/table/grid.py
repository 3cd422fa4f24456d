"""Masks over the whole picture, on a coarse grid, with their sizes in millimetres."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.table.geometry import Outline, Point

Picture = NDArray[np.uint8]
Mask = NDArray[np.uint8]  # 0 or 255.
Box = tuple[int, int, int, int]  # Left, top, right and bottom, in pixels of the full picture.

_LARGEST_KERNEL = 4  # In cells of radius. Beyond it an octagon stands for the disc, since it is far cheaper.
_CROSS = cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))


@dataclass(frozen=True)
class Blob:
    """A connected part of a mask: `mask` is only as large as its `window` of the grid."""

    window: tuple[slice, slice]
    mask: NDArray[np.bool_]

    def share(self, other: Mask) -> float:
        return float(np.count_nonzero(other[self.window][self.mask]) / np.count_nonzero(self.mask))

    def add_to(self, other: Mask) -> None:
        other[self.window][self.mask] = 255

    def contour(self) -> NDArray[np.int32]:
        rows, columns = self.window
        found, _ = cv2.findContours(
            self.mask.astype(np.uint8),
            cv2.RETR_EXTERNAL,
            cv2.CHAIN_APPROX_NONE,
            offset=(columns.start, rows.start),
        )
        return np.asarray(max(found, key=len), np.int32)


def blobs(mask: Mask) -> Iterator[Blob]:
    # Tracing rims is several times faster than labelling every cell, since most cells are empty.
    rims, links = cv2.findContours(mask, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    for index, rim in enumerate(rims):
        is_hole = links[0, index, 3] >= 0
        if not is_hole:
            x, y, width, height = cv2.boundingRect(rim)
            inside = np.zeros((height, width), np.uint8)
            cv2.drawContours(inside, rims, index, (255,), -1, cv2.LINE_8, links, 1, (-x, -y))
            yield Blob(np.s_[y : y + height, x : x + width], inside > 0)


def mask_of(condition: NDArray[np.bool_]) -> Mask:
    return np.negative(condition.view(np.uint8))


@dataclass(frozen=True)
class Grid:
    picture_size: tuple[int, int]
    cell_px: float
    cell_mm: float

    @property
    def size(self) -> tuple[int, int]:
        width, height = (max(1, round(side / self.cell_px)) for side in self.picture_size)
        return width, height

    def blank(self) -> Mask:
        return np.zeros(self.size[::-1], np.uint8)

    def cells(self, square_mm: float) -> float:
        return square_mm / self.cell_mm**2

    def fill(self, outlines: Iterable[Outline]) -> Mask:
        mask = self.blank()
        for outline in outlines:
            cv2.fillPoly(mask, [self._corners(outline)], (255,))
        return mask

    def share(self, mask: Mask, outline: Outline) -> float:
        """How much of an outline lies on the mask."""
        corners = self._corners(outline)
        x, y, width, height = cv2.boundingRect(corners)
        left, top = max(x, 0), max(y, 0)
        part = mask[top : max(y + height, 0), left : max(x + width, 0)]
        if not np.count_nonzero(part):
            return 0.0
        inside = np.zeros(part.shape, np.uint8)
        cv2.fillPoly(inside, [corners], (255,), offset=(-left, -top))
        return cv2.countNonZero(part & inside) / max(cv2.countNonZero(inside), 1)

    def holds(self, blob: Blob, point: Point) -> bool:
        row, column = (
            int(at / self.cell_px) - side.start for at, side in zip(point[::-1], blob.window, strict=True)
        )
        return (
            0 <= row < blob.mask.shape[0]
            and 0 <= column < blob.mask.shape[1]
            and bool(blob.mask[row, column])
        )

    def outline(self, blob: Blob) -> Outline:
        corners = (cv2.approxPolyDP(blob.contour(), 1.0, True)[:, 0] + 0.5) * self.cell_px
        return tuple((x, y) for x, y in corners.tolist())

    def box(self, blob: Blob, margin_mm: float) -> Box:
        rows, columns = blob.window
        margin = margin_mm / self.cell_mm
        edges = np.array(
            [columns.start - margin, rows.start - margin, columns.stop + margin, rows.stop + margin]
        )
        left, top, right, bottom = (
            np.clip(edges * self.cell_px, 0, self.picture_size * 2).astype(int).tolist()
        )
        return left, top, right, bottom

    def grown(self, mask: Mask, millimetres: float) -> Mask:
        return _morphed(mask, cv2.MORPH_DILATE, round(millimetres / self.cell_mm))

    def shrunk(self, mask: Mask, millimetres: float) -> Mask:
        return _morphed(mask, cv2.MORPH_ERODE, round(millimetres / self.cell_mm))

    def thicker_than(self, mask: Mask, millimetres: float) -> Mask:
        return self.grown(self.shrunk(mask, millimetres / 2), millimetres / 2)

    def bridged(self, mask: Mask, millimetres: float) -> Mask:
        """With gaps up to this wide filled in."""
        return self.shrunk(self.grown(mask, millimetres / 2), millimetres / 2) | mask

    def _corners(self, outline: Outline) -> NDArray[np.int32]:
        return _cells_of(outline, self.cell_px)


@lru_cache(maxsize=1024)
def _cells_of(outline: Outline, cell_px: float) -> NDArray[np.int32]:
    """Most cards lie still from one view to the next."""
    return np.asarray(np.floor(np.array(outline) / cell_px), np.int32)


def _morphed(mask: Mask, operation: int, radius: int) -> Mask:
    x, y, width, height = cv2.boundingRect(mask)
    result = np.zeros(mask.shape, np.uint8)
    if width:
        near = np.s_[max(y - radius, 0) : y + height + radius, max(x - radius, 0) : x + width + radius]
        if radius <= _LARGEST_KERNEL:
            result[near] = cv2.morphologyEx(mask[near], operation, _disc(radius))
        else:
            half_side = round(0.38 * radius)
            square = cv2.morphologyEx(mask[near], operation, np.ones((2 * half_side + 1,) * 2, np.uint8))
            result[near] = cv2.morphologyEx(square, operation, _CROSS, iterations=radius - half_side)
    return result


@cache
def _disc(radius: int) -> Mask:
    y, x = np.ogrid[-radius : radius + 1, -radius : radius + 1]
    return np.asarray(x * x + y * y <= radius * (radius + 1), np.uint8)
