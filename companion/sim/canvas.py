"""Lays flat things on a picture."""

import math

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.table.geometry import Point

Picture = NDArray[np.uint8]
Affine = NDArray[np.float64]
Bgr = tuple[int, int, int]


def placement(sprite: Picture, at: Point, angle: float = 0.0, scale: float = 1.0) -> Affine:
    """The 2 x 3 map that puts the sprite's middle on `at`, turned clockwise by `angle` radians."""
    cos, sin = scale * math.cos(angle), scale * math.sin(angle)
    x, y = (sprite.shape[1] - 1) / 2, (sprite.shape[0] - 1) / 2
    return np.array([[cos, -sin, at[0] - cos * x + sin * y], [sin, cos, at[1] - sin * x - cos * y]])


def paste(
    picture: Picture, sprite: Picture, affine: Affine, shadow: Point = (0, 0), darkness: float = 0.0
) -> None:
    """Draws a BGRA sprite in place, over a soft shadow that falls `shadow` pixels from it.

    The sprite is not filtered, so it should be at most twice as fine as the picture.
    """
    reach = math.hypot(*shadow)
    height, width = sprite.shape[:2]
    corners = np.array([[0, 0, 1], [width, 0, 1], [width, height, 1], [0, height, 1]]) @ affine.T
    left, top = np.maximum(corners.min(axis=0) - 3 * reach - 3, 0).astype(int)
    right, bottom = np.minimum(corners.max(axis=0) + 3 * reach + 3, picture.shape[1::-1]).astype(int)
    if right <= left or bottom <= top:
        return
    size = (int(right - left), int(bottom - top))
    local = affine - np.array([[0, 0, left], [0, 0, top]])
    # Colour is extended past the sprite's edge, or black would bleed into its rim.
    colour = cv2.warpAffine(sprite, local, size, borderMode=cv2.BORDER_REPLICATE)
    alpha = cv2.warpAffine(np.ascontiguousarray(sprite[..., 3]), local, size).astype(np.float32) / 255
    below = picture[top:bottom, left:right]
    if darkness:
        cast = cv2.warpAffine(alpha, np.array([[1.0, 0, shadow[0]], [0, 1.0, shadow[1]]]), size)
        lit = 1 - darkness * cv2.GaussianBlur(cast, (0, 0), 0.6 + 0.6 * reach)
        below[:] = cv2.multiply(below, cv2.merge([lit, lit, lit]), dtype=cv2.CV_8U)
    below[:] = cv2.blendLinear(cv2.cvtColor(colour, cv2.COLOR_BGRA2BGR), below, alpha, 1 - alpha)


def rounded_mask(width: int, height: int, radius: float) -> Picture:
    """A rounded rectangle that fills the array, with smooth edges."""
    radius = max(radius, 0.5)
    x = np.maximum(np.abs(np.arange(width, dtype=np.float32) - (width - 1) / 2) - (width / 2 - radius), 0)
    y = np.maximum(np.abs(np.arange(height, dtype=np.float32) - (height - 1) / 2) - (height / 2 - radius), 0)
    inside = radius + 0.5 - np.hypot(x[None, :], y[:, None])
    return np.asarray(np.clip(inside, 0, 1) * 255, dtype=np.uint8)


def hsv(hue: float, saturation: float, value: float) -> Bgr:
    """Hue in degrees, the rest in 0-1."""
    pixel = np.array([[[hue % 360, saturation, value]]], np.float32)
    blue, green, red = np.clip(cv2.cvtColor(pixel, cv2.COLOR_HSV2BGR)[0, 0] * 255, 0, 255)
    return int(blue), int(green), int(red)


def random_colour(rng: np.random.Generator) -> Bgr:
    return hsv(rng.uniform(0, 360), rng.uniform(0, 1), rng.uniform(0.1, 1))


def smooth_noise(
    rng: np.random.Generator, height: int, width: int, cell: float, stretch: float = 1.0
) -> NDArray[np.float32]:
    """Noise of about unit spread, in blobs `cell` pixels tall and `stretch` times as wide."""
    coarse = rng.standard_normal((int(height / cell) + 2, int(width / cell / stretch) + 2), np.float32)
    return np.asarray(cv2.resize(coarse, (width, height), interpolation=cv2.INTER_CUBIC), np.float32)
