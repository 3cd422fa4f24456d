"""Finds what may be fields in a picture of the empty board: closed, roundish edges of any size and colour."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.vision.board.lens import Points
from companion.vision.board.light import Floats, Picture
from companion.vision.board.resample import Window, size_of

_RING_PX = 9  # The picture is shrunk step by step, and rings of this radius are sought in each.
_SCALE_STEP = 1.09
# As shares of the picture's long side: from a track field on a 2.3 m table to a level field in a close-up.
_SMALLEST, _LARGEST = 1 / 120, 1 / 11
_FAINTEST = 0.2
_MOST_PER_SCALE = 90


@dataclass(frozen=True)
class Rings:
    at: Points
    radius: NDArray[np.float64]
    strength: NDArray[np.float64]  # Up to 1, for a sharp edge all the way round.

    def __len__(self) -> int:
        return len(self.radius)

    def only(self, which: NDArray[np.bool_] | list[int]) -> "Rings":
        return Rings(self.at[which], self.radius[which], self.strength[which])

    def sized(self, smallest: float, largest: float) -> "Rings":
        return self.only((self.radius >= smallest) & (self.radius <= largest))

    def strongest(self, count: int, apart: float) -> "Rings":
        """None of them nearer to a stronger one than `apart` times their two radii."""
        kept: list[int] = []
        free = np.ones(len(self), bool)
        for ring in np.argsort(-self.strength):
            if free[ring] and len(kept) < count:
                kept.append(int(ring))
                free &= np.hypot(*(self.at - self.at[ring]).T) > apart * (self.radius + self.radius[ring])
        return self.only(kept)


def find_rings(picture: Picture) -> Rings:
    y, x = np.indices((2 * _RING_PX + 9,) * 2) - (_RING_PX + 4)
    band = np.exp(-(((np.hypot(x, y) - _RING_PX) / 1.1) ** 2))
    ring = band / band.sum() * np.exp(2j * np.arctan2(y, x))
    long_side = max(size_of(picture))
    radius = max(long_side * _SMALLEST, _RING_PX * 0.8)
    finest = Window.around([(0, 0), size_of(picture)], 0, min(1, 1.4 * _RING_PX / radius))
    working = finest.cut(picture)[0]
    found = [np.empty((0, 4))]
    while radius < long_side * _LARGEST:
        zoom = _RING_PX / radius / finest.zoom
        radius *= _SCALE_STEP
        if min(working.shape[:2]) * zoom < 2 * _RING_PX:
            break
        cos, sin = _edge_directions(
            np.asarray(cv2.resize(working, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA))
        )
        response = cv2.add(cv2.filter2D(cos, -1, ring.real), cv2.filter2D(sin, -1, ring.imag))
        peaks, strengths = _peaks(np.asarray(response, np.float32))
        at = finest.outwards((peaks + 0.5) / zoom - 0.5)
        found.append(np.column_stack([at, np.full(len(at), radius / _SCALE_STEP), strengths]))
    rows = np.vstack(found)
    return Rings(rows[:, :2], rows[:, 2], rows[:, 3])


def _edge_directions(picture: Picture) -> tuple[Floats, Floats]:
    """Cosine and sine of twice each edge's angle, which is the same from dark to light as the other way."""
    dx, dy = (cv2.Sobel(picture, cv2.CV_32F, order, 1 - order) for order in (1, 0))
    xx, yy, xy = (cv2.transform(a * b, np.ones((1, 3))) for a, b in ((dx, dx), (dy, dy), (dx, dy)))
    # Strong and middling edges count almost alike, and texture hardly at all.
    energy = xx + yy + 0.35 * cv2.blur(xx + yy, (15, 15)) + 600
    return np.asarray((xx - yy) / energy, np.float32), np.asarray(2 * xy / energy, np.float32)


def _peaks(response: Floats) -> tuple[Points, Floats]:
    inner = response[1:-1, 1:-1]
    highest = cv2.dilate(response, np.ones((7, 7), np.uint8))[1:-1, 1:-1]
    rows, columns = np.array(np.nonzero((inner >= highest) & (inner > _FAINTEST))) + 1
    best = np.argsort(-response[rows, columns])[:_MOST_PER_SCALE]
    rows, columns = rows[best], columns[best]
    peak = response[rows, columns]

    def between(before: Floats, after: Floats) -> Floats:
        return np.asarray((after - before) / (2 * (2 * peak - before - after) + 1e-6))

    x = columns + between(response[rows, columns - 1], response[rows, columns + 1])
    y = rows + between(response[rows - 1, columns], response[rows + 1, columns])
    return np.stack([x, y], axis=1), peak
