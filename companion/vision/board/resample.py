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
_STRIP_PX = 16


class Halvings:
    """A picture and its halvings, each made once. The first `dropped` are not kept, which saves memory."""

    def __init__(self, picture: Picture, dropped: int = 0) -> None:
        self.size, self.finest = size_of(picture), dropped
        self._levels = {dropped: _halved(picture, dropped)}

    def level(self, halvings: int) -> Picture:
        halvings = max(halvings, self.finest)
        if halvings not in self._levels:
            # A frame's first halving is large, and seldom wanted for itself.
            steps = 2 if halvings == 2 and not self.finest and 1 not in self._levels else 1
            self._levels[halvings] = _halved(self.level(halvings - steps), steps)
        return self._levels[halvings]

    def showing(self, picture: Picture, halvings: int) -> "Halvings":
        """Of another picture of this size, which is given as it is after so many halvings."""
        other = Halvings(picture)
        other.size, other.finest, other._levels = self.size, halvings, {halvings: picture}
        return other

    def flipped(self) -> "Halvings":
        return _FlippedHalvings(self)


class _FlippedHalvings(Halvings):
    """Flips only the levels that are asked for."""

    def __init__(self, plain: Halvings) -> None:
        self.size, self.finest, self._plain = plain.size, plain.finest, plain

    def level(self, halvings: int) -> Picture:
        return np.asarray(cv2.flip(self._plain.level(halvings), 1), np.uint8)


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

    def cut(self, picture: Picture | Halvings, onwards: PointMap = np.asarray) -> tuple[Picture, Picture]:
        """The window's content and a mask of what is in view. `onwards` leads on to the picture's pixels."""
        width, height = self.size
        rows, columns = height // _MESH_PX + 3, width // _MESH_PX + 3
        knots = (np.indices((rows, columns))[::-1].reshape(2, -1).T - 0.5) * _MESH_PX - 0.5
        mesh = onwards(self.outwards(knots)).reshape(rows, columns, 2)
        source, mesh = _reduced(picture, np.fmin(np.fmax(mesh, -30_000), 30_000))
        inner = np.s_[_MESH_PX : _MESH_PX + height, _MESH_PX : _MESH_PX + width]
        x, y = (
            cv2.resize(axis, None, fx=_MESH_PX, fy=_MESH_PX)[inner]
            for axis in cv2.split(mesh.astype(np.float32))
        )
        content = cv2.remap(source, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
        in_view = (x > -1) & (x < source.shape[1]) & (y > -1) & (y < source.shape[0])
        return np.asarray(content, np.uint8), np.negative(in_view.view(np.uint8))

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


def _reduced(picture: Picture | Halvings, mesh: Points) -> tuple[Picture, Points]:
    """As much as the mesh reaches, halved until sampling it does not alias, and the mesh to match."""
    if not isinstance(picture, Halvings):
        size, knots = np.array(size_of(picture)), mesh.reshape(-1, 2).T.copy()
        low = np.clip(knots.min(axis=1), 0, size - 1).astype(int)
        high = np.clip(knots.max(axis=1) + 2, low + 1, size).astype(int)
        picture, mesh = Halvings(picture[low[1] : high[1], low[0] : high[0]]), mesh - low
    steps = np.diff(mesh, axis=0)
    lengths = np.hypot(steps[..., 0], steps[..., 1]).ravel()
    step = np.partition(lengths, len(lengths) // 2)[len(lengths) // 2] / _MESH_PX
    halvings = picture.finest
    while step > 1.45 * 2**halvings and min(picture.size) >> halvings > 1:
        halvings += 1
    return picture.level(halvings), (mesh + 0.5) / 2**halvings - 0.5


def _halved(picture: Picture, times: int) -> Picture:
    """In strips, so that the steps between stay in the processor's cache."""
    width, height = (side >> times for side in size_of(picture))
    if not (times and width and height):
        return picture
    result = np.empty((height, width, *picture.shape[2:]), np.uint8)
    for top in range(0, height, _STRIP_PX):
        strip: cv2.typing.MatLike = picture[
            top << times : min(top + _STRIP_PX, height) << times, : width << times
        ]
        for _ in range(times):
            strip = cv2.resize(strip, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        result[top : top + _STRIP_PX] = strip
    return result
