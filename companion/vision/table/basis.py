"""Says where a picture differs from the one that a map was computed from. Elsewhere the map still holds."""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from companion.vision.table.grid import Picture

TILE = 8
# Grey levels, in the mean of 2 x 2 cells. It is less than any difference that counts.
_NOISE = 4
# With more of the picture to compute than this, the parts' margins cost more than they save.
_MOST_SHARE = 0.7

Slices = tuple[slice, slice]


class MapPart(NamedTuple):
    """`changed` is to be computed anew from `seen`, of which it is the part `within`."""

    changed: Slices
    seen: Slices
    within: Slices


class Basis:
    """A change alters the map up to `reach` cells away. Slow changes add up until they count."""

    def __init__(self, reach: int) -> None:
        self._tiles = -(-reach // TILE)
        self._pictures: list[Picture] = []

    def take(self, *pictures: Picture) -> list[MapPart]:
        """The parts of the map to compute anew, from these pictures."""
        rows, columns = pictures[0].shape[:2]
        if self._pictures and self._pictures[0].shape == pictures[0].shape:
            parts = list(self._parts(pictures))
            if sum(pictures[0][part.seen].size for part in parts) < _MOST_SHARE * pictures[0].size:
                for part in parts:
                    for old, new in zip(self._pictures, pictures, strict=True):
                        old[part.changed] = new[part.changed]
                return parts
        self._pictures = [picture.copy() for picture in pictures]
        whole = np.s_[0:rows, 0:columns]
        return [MapPart(whole, whole, whole)]

    def _parts(self, pictures: tuple[Picture, ...]) -> Iterator[MapPart]:
        rows, columns = pictures[0].shape[:2]
        steps = cv2.absdiff(pictures[0], self._pictures[0])
        for old, new in zip(self._pictures[1:], pictures[1:], strict=True):
            cv2.max(steps, cv2.absdiff(old, new), steps)
        steps = cv2.copyMakeBorder(steps, 0, -rows % TILE, 0, -columns % TILE, cv2.BORDER_REPLICATE)
        means = cv2.resize(steps, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        bands = means.reshape(len(steps) // TILE, TILE // 2, -1).max(axis=1)
        tiles = bands.reshape(len(bands), steps.shape[1] // TILE, -1).max(axis=2) > _NOISE
        reached = cv2.dilate(tiles.view(np.uint8), np.ones((2 * self._tiles + 1,) * 2, np.uint8))
        margin = self._tiles * TILE
        for x, y, width, height in (cv2.connectedComponentsWithStats(reached)[2][1:, :4] * TILE).tolist():
            right, bottom = min(x + width, columns), min(y + height, rows)
            left, top = max(x - margin, 0), max(y - margin, 0)
            yield MapPart(
                np.s_[y:bottom, x:right],
                np.s_[top : min(bottom + margin, rows), left : min(right + margin, columns)],
                np.s_[y - top : bottom - top, x - left : right - left],
            )
