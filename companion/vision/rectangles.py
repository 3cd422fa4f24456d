"""Everything in a photo that could be a card's outline, and how much of each has a real edge under it."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.vision.plane import Complexes

Corners = NDArray[np.float32]
Mask = NDArray[np.uint8]

# Length over width, as a slanted camera sees anything from a tile to a bridge card.
_ASPECTS = (1.02, 2.1)
_SHORTEST_SIDE_PX = 24
_SAMPLES = np.linspace(0.12, 0.88, 20, dtype=np.float32)
# In grey levels a pixel: noise stays below this once it is smoothed.
_FAINT_EDGE = 1.2
_NEXT = np.array([1, 2, 3, 0])


@dataclass(frozen=True, eq=False)
class Rectangle:
    """`corners` run clockwise, the first side being a short one. `support` is the share with an edge."""

    corners: Corners
    support: float

    @cached_property
    def at(self) -> complex:
        return complex(*self.corners.mean(axis=0))

    @cached_property
    def area(self) -> float:
        return float(cv2.contourArea(self.corners))

    @cached_property
    def aspect(self) -> float:
        sides = _sides(self.corners)
        return (sides[1] + sides[3]) / (sides[0] + sides[2])

    def overlap(self, other: "Rectangle") -> float:
        """As a share of the smaller one."""
        if abs(self.at - other.at) ** 2 > 2.6 * max(self.area, other.area):
            return 0
        return float(cv2.intersectConvexConvex(self.corners, other.corners)[0]) / min(self.area, other.area)


class Edges:
    """The strongest gradient of any channel at each pixel, as x + iy."""

    def __init__(self, picture: NDArray[np.uint8]) -> None:
        smooth = cv2.GaussianBlur(picture.astype(np.float32), (0, 0), 1)
        first, *others = (
            cv2.merge([cv2.Sobel(channel, -1, *axis, scale=1 / 8) for axis in ((1, 0), (0, 1))])
            for channel in cv2.split(smooth)
        )
        for its in others:
            own, best = (cv2.transform(each * each, np.ones((1, 2))) for each in (its, first))
            cv2.copyTo(its, cv2.compare(own, best, cv2.CMP_GT), first)
        self._gradients: NDArray[np.complex64] = first.view(np.complex64)[..., 0]

    def rectangle(self, corners: Corners) -> Rectangle:
        """An edge counts where it runs along the side, within two pixels of it."""
        turned = self._beside(corners @ np.array([1, 1j]), 2)
        across, along = np.abs(turned.real), np.abs(turned.imag)
        return Rectangle(corners, float((across > _FAINT_EDGE + 3 * along).any(axis=2).mean()))

    def snapped(self, corners: Complexes) -> Complexes:
        """With each side on its steepest line. A threshold puts it anywhere on a blurred edge."""
        steepness = np.abs(self._beside(corners, 3).real).reshape(4, 2, -1, 7).mean(axis=2) + 1e-3
        weights = (steepness / steepness.max(axis=2, keepdims=True)) ** 6
        first, second = (weights @ np.arange(-3, 4) / weights.sum(axis=2)).T
        side = np.roll(corners, -1) - corners
        normal = 1j * side / np.abs(side)
        start, end = (
            corners + side * share + normal * offset
            for share, offset in zip(_SAMPLES.reshape(2, -1).mean(axis=1), (first, second), strict=True)
        )
        way, before = end - start, np.roll(end - start, 1)
        return np.asarray(start + way * ((np.roll(start, 1) - start) / before).imag / (way / before).imag)

    def _beside(self, start: Complexes, reach: int) -> Complexes:
        """Sides x samples x offsets: the gradient, with its real part across the side."""
        side = start[_NEXT] - start
        normal = (1j * side / np.abs(side))[:, None, None]
        points = (start[:, None] + side[:, None] * _SAMPLES)[..., None] + normal * np.arange(
            -reach, reach + 1
        )
        rows, columns = self._gradients.shape
        y, x = np.rint(points.imag).astype(int), np.rint(points.real).astype(int)
        inside = (x > 1) & (y > 1) & (x < columns - 2) & (y < rows - 2)
        return np.asarray(self._gradients.take((y * columns + x) * inside) / normal * inside)


def rectangles(picture: NDArray[np.uint8], edges: Edges) -> list[Rectangle]:
    """No one way of cutting a photo up suits every card on every table, so all of them are tried."""
    found: dict[bytes, Rectangle] = {}
    for mask in _masks(picture):
        for contour in cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
            corners = _corners(contour) if len(contour) > 3 else None
            if corners is not None and (key := np.rint(corners / 2).tobytes()) not in found:
                found[key] = edges.rectangle(corners)
    return list(found.values())


def upright(corners: Corners) -> Corners:
    """Clockwise, and starting with a short side."""
    if cv2.contourArea(corners, oriented=True) < 0:
        corners = corners[::-1]
    sides = _sides(corners)
    return corners[[3, 0, 1, 2] if sides[0] + sides[2] > sides[1] + sides[3] else [0, 1, 2, 3]]


def _masks(picture: NDArray[np.uint8]) -> Iterator[Mask]:
    smooth = cv2.GaussianBlur(picture, (0, 0), 0.8)
    channels = cv2.split(smooth)
    darkest, brightest = np.minimum.reduce(channels), np.maximum.reduce(channels)
    for channel in (darkest, brightest - darkest):
        low, high = np.percentile(channel[::4, ::4], [0.5, 99.5])
        # Opening parts cards that nearly touch, and rids them of a cloth's threads.
        opened = _opened(channel, 5)
        for level in np.linspace(low, high, 14)[1:-1]:
            yield (opened > int(level)).view(np.uint8)
    across, down = [
        cv2.Sobel(smooth, cv2.CV_16S, *axis, borderType=cv2.BORDER_REPLICATE) for axis in ((1, 0), (0, 1))
    ]
    for least in (8, 20, 50):
        lines = np.asarray(cv2.Canny(across, down, least, 2.5 * least), np.uint8)
        for reach in (3, 9, 21):
            yield np.asarray(cv2.morphologyEx(lines, cv2.MORPH_CLOSE, np.ones((reach, reach))), np.uint8)
    yield _straight_edges(darkest)


def _straight_edges(grey: Mask) -> Mask:
    """Lengthened until they meet, which bridges round corners and stretches where the edge fades."""
    detector = cv2.createLineSegmentDetector(cv2.LSD_REFINE_NONE, 0.5, 0.6, 0.8)
    drawn = np.zeros_like(grey)
    segments = detector.detect(grey)[0]
    ends: Corners = np.asarray([] if segments is None else segments, np.float32).reshape(-1, 2, 2)
    for start, end in zip(ends[:, 0], ends[:, 1], strict=True):
        if np.hypot(*(end - start)) > _SHORTEST_SIDE_PX:
            more = 0.2 * (end - start)
            cv2.line(drawn, np.rint(start - more).astype(int), np.rint(end + more).astype(int), (1,), 2)
    return drawn


def _opened(mask: Mask, size: int) -> Mask:
    return np.asarray(cv2.morphologyEx(mask, cv2.MORPH_OPEN, np.ones((size, size))), np.uint8)


def _corners(contour: cv2.typing.MatLike) -> Corners | None:
    if min(cv2.boundingRect(contour)[2:]) < _SHORTEST_SIDE_PX:
        return None
    hull = cv2.convexHull(contour).astype(np.float32)
    if len(hull) < 4:
        return None
    corners = np.asarray(cv2.approxPolyN(hull, 4), np.float32).reshape(-1, 2)
    if len(corners) != 4 or cv2.contourArea(hull) < 0.93 * cv2.contourArea(corners):
        return None
    corners = upright(corners)
    sides = _sides(corners)
    is_boxy = cv2.contourArea(corners) > 0.85 * max(sides[::2]) * max(sides[1::2])
    is_long = _ASPECTS[0] < sum(sides[1::2]) / sum(sides[::2]) < _ASPECTS[1]
    return corners if is_boxy and is_long and min(sides) > _SHORTEST_SIDE_PX else None


def _sides(corners: Corners) -> list[float]:
    points = corners.tolist()
    return list(map(math.dist, points, points[1:] + points[:1]))
