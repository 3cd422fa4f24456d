"""A simulated camera above a table: where it sees each point, and what light and sensor make of it."""

import math

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike, NDArray

from companion.sim.arrangements import Pose
from companion.sim.canvas import Affine, Picture, smooth_noise
from companion.sim.rows import askew
from companion.table.geometry import Point

Homography = NDArray[np.float64]

BLOCK_PX = 16  # A part that starts on a multiple of this is compressed just as the whole picture would be.
_BORDER_MM = 18  # Seen beyond the table's edge.
_UNIT_GAIN = 160
_NOISE_PX = 256


def matrix(pose: Pose, scale: float = 1.0, origin: Point = (0, 0)) -> Homography:
    """Takes a sprite's pixels, `scale` millimetres each, to the table, with its `origin` on the pose."""
    cos, sin = scale * math.cos(pose.angle), scale * math.sin(pose.angle)
    x, y = origin
    return np.array(
        [[cos, -sin, pose.x - cos * x + sin * y], [sin, cos, pose.y - sin * x - cos * y], [0, 0, 1]]
    )


def project(homography: Homography, points: ArrayLike) -> NDArray[np.float64]:
    flat = np.asarray(points, np.float64).reshape(-1, 1, 2)
    return np.asarray(cv2.perspectiveTransform(flat, homography), np.float64).reshape(-1, 2)


def near(homography: Homography, point: Point) -> Affine:
    """The affine map that agrees with the homography about one point."""
    x, y = point
    at, right, below = project(homography, [(x, y), (x + 1, y), (x, y + 1)])
    axes = np.column_stack([right - at, below - at])
    return np.column_stack([axes, at - axes @ point])


class Mount:
    """The camera hangs beside the table's middle, and is tilted to take in all of it."""

    def __init__(self, table: tuple[float, float], size: tuple[int, int], rng: Generator) -> None:
        bearing, self.height = rng.uniform(0, math.tau), table[0] * rng.uniform(0.8, 0.95)
        self.foot = np.array([math.cos(bearing), math.sin(bearing)]) * rng.uniform(60, 150)
        forward = np.append(-self.foot, self.height) / math.hypot(*self.foot, self.height)
        right = np.cross((0, 1, 0), forward)
        right /= np.linalg.norm(right)
        turn = np.array([right, np.cross(forward, right), forward])
        view = turn @ np.array([[1, 0, -self.foot[0]], [0, 1, -self.foot[1]], [0, 0, self.height]])
        reach = np.array(table) / 2 + _BORDER_MM
        seen = project(view, reach * [(-1, -1), (1, -1), (1, 1), (-1, 1)])
        zoom = float(np.min(size / np.ptp(seen, axis=0)))
        x, y = np.array(size) / 2 - zoom * (seen.min(axis=0) + seen.max(axis=0)) / 2
        self._to_picture: Homography = np.array([[zoom, 0, x], [0, zoom, y], [0, 0, 1]]) @ view

    def to_picture(self, nudges: int = 0) -> Homography:
        if not nudges:
            return self._to_picture
        slip = askew(np.random.default_rng(nudges), 2, 0.006)
        return self._to_picture @ matrix(Pose(11 * (-1) ** nudges, 0).then(slip))

    def lean(self, pose: Pose) -> Point:
        """How far a thing's top is seen from its foot, for each unit of its height."""
        x, y = (pose[:2] - self.foot) / self.height
        return float(x), float(y)


class Sensor:
    """Uneven daylight, a warm lamp that may be added, blur, noise and JPEG."""

    def __init__(self, size: tuple[int, int], rng: Generator) -> None:
        self._size, self._rng = size, rng
        warmth = rng.normal(0.02, 0.04)
        shading = np.exp(smooth_noise(rng, 24, 32, 16) * rng.uniform(0.02, 0.06))[..., None]
        self._daylight = shading * np.exp([-warmth, 0, 0.7 * warmth]) * rng.uniform(0.72, 0.84)
        y, x = np.indices((24, 32))
        pool = np.exp(-((x - rng.uniform(0, 32)) ** 2 + (y - rng.uniform(0, 24)) ** 2) / 500)
        self._lamp = (0.45 + 0.55 * pool)[..., None] * (0.0, 0.14, 0.27)
        self._blur = rng.uniform(0.55, 0.85)
        self._noise = rng.normal(0, rng.uniform(1.5, 3), (_NOISE_PX, _NOISE_PX, 3)).round().astype(np.int8)
        self.switch(lamp=False)

    def switch(self, lamp: bool) -> None:
        coarse = np.clip((self._daylight + self._lamp * lamp) * _UNIT_GAIN, 0, 255).astype(np.uint8)
        self._gain = cv2.resize(coarse, self._size)

    def light(self, part: Picture, left: int, top: int) -> Picture:
        rows, columns = part.shape[:2]
        gain = self._gain[top : top + rows, left : left + columns]
        return np.asarray(cv2.multiply(part, gain, scale=1 / _UNIT_GAIN), np.uint8)

    def record(self, part: Picture) -> Picture:
        rows, columns = part.shape[:2]
        lit = cv2.GaussianBlur(part, (5, 5), self._blur)
        grain = np.roll(self._noise, self._rng.integers(_NOISE_PX, size=2), (0, 1))
        noise = np.tile(grain, (rows // _NOISE_PX + 1, columns // _NOISE_PX + 1, 1))[:rows, :columns]
        _, encoded = cv2.imencode(
            ".jpg", cv2.add(lit, noise, dtype=cv2.CV_8U), [cv2.IMWRITE_JPEG_QUALITY, 90]
        )
        return np.asarray(cv2.imdecode(encoded, cv2.IMREAD_COLOR), np.uint8)
