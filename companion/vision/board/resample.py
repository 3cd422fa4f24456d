"""Parts of pictures, seen through any smooth map."""

from collections.abc import Callable
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import ArrayLike

from companion.vision.board.lens import Points, Size
from companion.vision.board.light import Picture

Box = tuple[float, float, float, float]  # Left, top, right, bottom.
PointMap = Callable[[Points], Points]

_MESH_PX = 16  # The map is computed this far apart, and interpolated between.


@dataclass(frozen=True)
class Window:
    """A part of a picture at another scale: `zoom` pixels of the window to one of the picture."""

    corner: tuple[float, float]
    size: Size
    zoom: float

    @classmethod
    def around(cls, points: ArrayLike, margin: float, zoom: float, multiple: int = 1) -> "Window":
        low, high = np.min(points, axis=0) - margin, np.max(points, axis=0) + margin
        width, height = np.maximum(np.ceil((high - low) * zoom / multiple), 1).astype(int) * multiple
        return cls((float(low[0]), float(low[1])), (int(width), int(height)), zoom)

    def outwards(self, points: ArrayLike) -> Points:
        return np.asarray((np.reshape(points, (-1, 2)) + 0.5) / self.zoom - 0.5 + self.corner)

    def inwards(self, points: ArrayLike) -> Points:
        return np.asarray((np.reshape(points, (-1, 2)) - self.corner + 0.5) * self.zoom - 0.5)

    def cut(self, picture: Picture, onwards: PointMap = np.asarray) -> tuple[Picture, Picture]:
        """The window's content and a mask of what is in view. `onwards` leads on to the picture's pixels."""
        width, height = self.size
        rows, columns = height // _MESH_PX + 3, width // _MESH_PX + 3
        knots = (np.indices((rows, columns))[::-1].reshape(2, -1).T - 0.5) * _MESH_PX - 0.5
        mesh = onwards(self.outwards(knots)).reshape(rows, columns, 2)
        source, mesh = _reduced(picture, np.clip(np.nan_to_num(mesh), -30_000, 30_000))
        inner = np.s_[_MESH_PX : _MESH_PX + height, _MESH_PX : _MESH_PX + width]
        x, y = (
            cv2.resize(np.ascontiguousarray(mesh[..., axis], np.float32), None, fx=_MESH_PX, fy=_MESH_PX)[
                inner
            ]
            for axis in (0, 1)
        )
        content = cv2.remap(source, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
        in_view = 255 * ((x > -1) & (x < source.shape[1]) & (y > -1) & (y < source.shape[0])).view(np.uint8)
        return np.asarray(content, np.uint8), np.asarray(in_view, np.uint8)

    def mask(self, outline: ArrayLike, grown: int = 0) -> Picture:
        """Of what lies inside an outline in the picture, or within `grown` of the window's pixels of it."""
        mask = np.zeros(self.size[::-1], np.uint8)
        cv2.fillPoly(mask, [np.rint(self.inwards(outline)).astype(np.int32)], (255,))
        return np.asarray(cv2.dilate(mask, np.ones((2 * grown + 1,) * 2, np.uint8)), np.uint8)


def size_of(picture: Picture) -> Size:
    return picture.shape[1], picture.shape[0]


def grey(picture: Picture) -> Picture:
    return picture if picture.ndim == 2 else np.asarray(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), np.uint8)


def stretch_of(move: PointMap, at: ArrayLike) -> float:
    """How many times longer `move` makes short lengths near a point."""
    moved = move(np.asarray(at, float) + np.array([(0, 0), (1, 0), (0, 1)]))
    return float(np.sqrt(abs(np.linalg.det(moved[1:] - moved[0]))))


def _reduced(picture: Picture, mesh: Points) -> tuple[Picture, Points]:
    """The part that the mesh reaches, halved until sampling it does not alias, and the mesh to match."""
    size = np.array(size_of(picture))
    low = np.clip(mesh.min(axis=(0, 1)), 0, size - 1).astype(int)
    high = np.clip(mesh.max(axis=(0, 1)) + 2, low + 1, size).astype(int)
    part, mesh = picture[low[1] : high[1], low[0] : high[0]], mesh - low
    step = np.median(np.linalg.norm(np.diff(mesh, axis=0), axis=2)) / _MESH_PX
    while step > 1.45 and min(part.shape[:2]) > 1:
        width, height = part.shape[1] // 2, part.shape[0] // 2
        halved = cv2.resize(part[: 2 * height, : 2 * width], (width, height), interpolation=cv2.INTER_AREA)
        part, mesh, step = np.asarray(halved, np.uint8), (mesh + 0.5) / 2 - 0.5, step / 2
    return part, mesh
