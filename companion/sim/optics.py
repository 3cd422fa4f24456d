"""What a lamp and a camera do to a scene."""

import cv2
import numpy as np
from numpy.random import Generator

from companion.sim.canvas import Picture, smooth_noise
from companion.table.geometry import Point


def photograph(picture: Picture, rng: Generator, harshness: float = 1.0) -> Picture:
    """Random light, then a random camera. `harshness` 0.5 is a good set-up and 1 a careless one."""
    return record(light(picture, rng, harshness), rng, harshness)


def light(picture: Picture, rng: Generator, harshness: float = 1.0) -> Picture:
    """Exposure, the lamp's colour, uneven light and a veil of stray light."""
    height, width = picture.shape[:2]
    warmth, green = rng.normal(0.04, 0.09) * harshness, rng.normal(0, 0.02) * harshness
    gains = np.exp([-warmth, green, 0.7 * warmth]) * (1.08 - 0.65 * harshness * rng.random())
    coarse = smooth_noise(rng, 12, 12, 6) * rng.uniform(0, 0.13) * harshness
    field = cv2.resize(np.exp(coarse)[..., None] * gains.astype(np.float32), (width, height))
    lit = cv2.multiply(picture, field, dtype=cv2.CV_8U)
    veil = 0.2 * harshness * rng.random() ** 3
    return np.asarray(cv2.convertScaleAbs(lit, alpha=1 - veil, beta=220 * veil), np.uint8)


def add_glare(picture: Picture, at: Point, radius: float, strength: float) -> None:
    """A lamp's reflection, in place. At a strength of 1 or more its middle is plain white."""
    left, top = max(0, int(at[0] - 3 * radius)), max(0, int(at[1] - 3 * radius))
    patch = picture[top : max(0, int(at[1] + 3 * radius)), left : max(0, int(at[0] + 3 * radius))]
    y, x = np.ogrid[: patch.shape[0], : patch.shape[1]]
    squared = ((x + left - at[0]) ** 2 + (y + top - at[1]) ** 2) / radius**2
    white = np.minimum(strength * np.exp(-squared), 1).astype(np.float32)[..., None]
    patch[:] = patch + (255 - patch) * white


def record(picture: Picture, rng: Generator, harshness: float = 1.0) -> Picture:
    """Blur, sharpening, sensor noise and JPEG."""
    taken = cv2.GaussianBlur(picture, (0, 0), 0.35 + 0.95 * harshness * rng.random() ** 1.5)
    if rng.random() < 0.3:
        amount = rng.uniform(0.2, 1.0)
        taken = cv2.addWeighted(taken, 1 + amount, cv2.GaussianBlur(taken, (0, 0), 1.5), -amount, 0)
    spread = 1 + int(11 * harshness * rng.random() ** 2)
    taken = cv2.add(taken, rng.integers(-spread, spread + 1, taken.shape, np.int8), dtype=cv2.CV_8U)
    quality = int(96 - 50 * harshness * rng.random())
    _, encoded = cv2.imencode(".jpg", taken, [cv2.IMWRITE_JPEG_QUALITY, quality])
    return np.asarray(cv2.imdecode(encoded, cv2.IMREAD_COLOR), np.uint8)
