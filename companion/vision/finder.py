"""Finds where marks may be, at one scale."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.vision.network import Network

STRIDE = 4
UNIT_HEIGHT_PX = 20

# The heat from which a spot is worth comparing with a taught face, and from which it is worth reading.
FAINT, LIKELY = 0.08, 0.2
_MOST_SPOTS = 700
# A large picture is searched in bands, which bounds the memory. They overlap by more than a mark.
_BAND_PIXELS = 500_000
_OVERLAP_PX = 32


@dataclass(frozen=True, slots=True)
class MarkSpot:
    """Where a mark may be, in pixels. `angle` turns upright text clockwise, up to a half-turn."""

    x: float
    y: float
    height: float
    angle: float
    heat: float = 0.0


class MarkFinder:
    def __init__(self) -> None:
        self._network = Network("finder")

    def find(self, picture: NDArray[np.uint8], zoom: float) -> list[MarkSpot]:
        """Searches the picture resized by `zoom`, where marks should be 11-40 pixels tall. Hottest first."""
        maps = self._maps(resized(picture, zoom))
        heat = 1 / (1 + np.exp(-np.clip(maps[0], -30, 30)))
        rows, columns = np.nonzero((heat > FAINT) & (heat >= cv2.dilate(heat, np.ones((3, 3), np.uint8))))
        hottest = np.argsort(-heat[rows, columns])[:_MOST_SPOTS]
        rows, columns = rows[hottest], columns[hottest]
        steps = np.arange(-1, 2)
        around = (
            np.pad(heat, 1)[rows[:, None, None] + 1 + steps[:, None], columns[:, None, None] + 1 + steps] ** 2
        )
        mass = around.sum(axis=(1, 2))
        xs = ((columns + around.sum(axis=1) @ steps / mass + 0.5) * STRIDE) / zoom - 0.5
        ys = ((rows + around.sum(axis=2) @ steps / mass + 0.5) * STRIDE) / zoom - 0.5
        heights = UNIT_HEIGHT_PX * np.exp(maps[1, rows, columns]) / zoom
        angles = np.arctan2(maps[2, rows, columns], maps[3, rows, columns]) / 2
        found = np.column_stack([xs, ys, heights, angles, heat[rows, columns]])
        inside = (xs < picture.shape[1]) & (ys < picture.shape[0])
        return [MarkSpot(*row) for row in found[inside].tolist()]

    def _maps(self, picture: NDArray[np.uint8]) -> NDArray[np.float32]:
        rows, columns = picture.shape[:2]
        padded = np.asarray(
            cv2.copyMakeBorder(picture, 0, -rows % 32, 0, -columns % 32, cv2.BORDER_REPLICATE), np.uint8
        )
        band = max(32, _BAND_PIXELS // padded.shape[1] // 32 * 32)
        parts = []
        for top in range(0, len(padded), band):
            above = min(top, _OVERLAP_PX)
            [maps] = self._network(padded[None, top - above : top + band + _OVERLAP_PX])
            parts.append(maps[0, :, above // STRIDE : (above + band) // STRIDE])
        return np.concatenate(parts, axis=1)


def resized(picture: NDArray[np.uint8], zoom: float) -> NDArray[np.uint8]:
    """Halves exactly and interpolates the rest, which is several times faster than averaging areas."""
    while zoom < 0.56 and min(picture.shape[:2]) > 3:
        even = picture[: picture.shape[0] // 2 * 2, : picture.shape[1] // 2 * 2]
        picture = np.asarray(cv2.resize(even, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA), np.uint8)
        zoom *= 2
    if zoom == 1 or min(picture.shape[:2]) * zoom < 1:
        return picture
    return np.asarray(cv2.resize(picture, None, fx=zoom, fy=zoom), np.uint8)
