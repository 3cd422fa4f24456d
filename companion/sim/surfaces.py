"""Table tops: wood, marble, cloth, plain and patterned."""

import math

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from companion.sim.canvas import Bgr, Picture, hsv, random_colour, smooth_noise


def random_surface(rng: Generator, height: int, width: int) -> Picture:
    kinds = (wood, wood, wood, marble, cloth, plain, patterned)
    draw = kinds[rng.integers(len(kinds))]
    if rng.random() < 0.5:
        return np.ascontiguousarray(draw(rng, width, height).transpose(1, 0, 2))
    return draw(rng, height, width)


def wood(rng: Generator, height: int, width: int) -> Picture:
    rows = np.arange(height, dtype=np.float32)[:, None] + np.arange(width, dtype=np.float32) * rng.normal(
        0, 0.3
    )
    rings = rows / rng.uniform(2, 9) + smooth_noise(rng, height, width, 70, 4) * rng.uniform(1, 7)
    grain = smooth_noise(rng, height, width, rng.uniform(1.2, 3), rng.uniform(6, 30))
    shade = 1 + rng.uniform(0.02, 0.1) * np.sin(rings) + rng.uniform(0.02, 0.09) * grain
    shade += 0.06 * smooth_noise(rng, height, width, 40, 6)
    if rng.random() < 0.35:
        shade[(rows + rng.uniform(0, 400)) % rng.uniform(150, 500) < rng.uniform(1.5, 5)] *= 0.5
    return _tint(shade, hsv(rng.uniform(12, 40), rng.uniform(0.08, 0.72), rng.uniform(0.3, 0.9)))


def marble(rng: Generator, height: int, width: int) -> Picture:
    field = sum(smooth_noise(rng, height, width, cell) * cell / 220 for cell in (220, 50, 14, 5))
    veins = np.exp(-np.abs(field) / rng.uniform(0.02, 0.12)) * rng.uniform(0.1, 0.6)
    shade = 1 - veins + 0.025 * smooth_noise(rng, height, width, 12)
    return _tint(shade, hsv(rng.uniform(0, 360), rng.uniform(0, 0.1), rng.uniform(0.6, 0.95)))


def cloth(rng: Generator, height: int, width: int) -> Picture:
    pitch = rng.uniform(3, 22)
    wobble = smooth_noise(rng, height, width, 2 * pitch) * rng.uniform(0, 1.2)
    y, x = (axis.astype(np.float32) * (2 * math.pi / pitch) for axis in np.ogrid[:height, :width])
    shade = 1 + rng.uniform(0.04, 0.3) * np.sin(x + wobble) * np.sin(y - wobble)
    shade += rng.uniform(0.02, 0.25) * smooth_noise(rng, height, width, pitch * rng.uniform(0.4, 1.2))
    return _tint(shade, hsv(rng.uniform(0, 360), rng.uniform(0, 0.9) ** 2, rng.uniform(0.1, 0.85)))


def plain(rng: Generator, height: int, width: int) -> Picture:
    shade = 1 + rng.uniform(0, 0.04) * smooth_noise(rng, height, width, rng.uniform(1.5, 5))
    pale = hsv(rng.uniform(20, 60), rng.uniform(0, 0.2), rng.uniform(0.6, 0.97))
    return _tint(shade, pale if rng.random() < 0.65 else random_colour(rng))


def patterned(rng: Generator, height: int, width: int) -> Picture:
    picture = cloth(rng, height, width)
    colours = [random_colour(rng) for _ in range(3)]
    for _ in range(int(height * width / rng.uniform(2500, 15000)) + 1):
        x, y, colour = int(rng.integers(width)), int(rng.integers(height)), colours[rng.integers(3)]
        a, b = (int(length) for length in rng.integers(4, 70, 2))
        if rng.random() < 0.4:
            cv2.line(picture, (x, y), (x + 2 * a - 70, y + 2 * b - 70), colour, 1 + a % 4, cv2.LINE_AA)
        else:
            thickness = int(rng.choice([-1, 1, 2, 4]))
            arc = rng.uniform(90, 500)
            cv2.ellipse(picture, (x, y), (a, b), rng.uniform(0, 360), 0, arc, colour, thickness, cv2.LINE_AA)
    return picture


def _tint(shade: NDArray[np.floating], colour: Bgr) -> Picture:
    shade = np.maximum(shade, 0)
    return np.asarray(cv2.merge([cv2.convertScaleAbs(shade, alpha=channel) for channel in colour]), np.uint8)
