"""Points that can be found again on any print, and a description of each that can be tried at any turn."""

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.vision.network import Floats
from companion.vision.plane import Complexes

TURNS = 32
LEAST_RADIUS_PX = 10.0
_RINGS = np.array([0.18, 0.38, 0.58, 0.79, 1.0])
_PATTERN = _RINGS[:, None] * np.exp(2j * np.pi * np.arange(TURNS) / TURNS)
# Outer rings stand for more of the picture, but are the first to be covered.
_RING_WEIGHTS = (_RINGS**0.3)[:, None].astype(np.float32)
# For each turn, the order in which it takes a description's values.
_ROLLS = np.array(
    [np.roll(np.arange(_PATTERN.size).reshape(_PATTERN.shape), -turn, 1).ravel() for turn in range(TURNS)]
)
_LEAST_BLOB = 0.5
_BLANK = 0.03


def smoothed(coarse: Floats, radius: float) -> Floats:
    """For describing. A keypoint is found to within a share of its mark, so a larger mark takes more blur."""
    growth = radius / LEAST_RADIUS_PX
    if growth < 1.15:
        return coarse
    return np.asarray(cv2.GaussianBlur(coarse, (0, 0), 1.4 * (growth**2 - 1) ** 0.5) * growth, np.float32)


def describe(smooth: Floats, points: Complexes, radius: float) -> Floats:
    """Points x rings x turns, each of unit length."""
    if not len(points):
        return np.zeros((0, len(_RINGS), TURNS), np.float32)
    at = (points[:, None] + radius * _PATTERN.ravel()).astype(np.complex64)
    rings = cv2.remap(smooth, at.view(np.float32).reshape(len(points), -1, 2), None, cv2.INTER_LINEAR)
    rings = rings.reshape(len(points), len(_RINGS), TURNS) * _RING_WEIGHTS
    lengths = np.sqrt((rings * rings).sum(axis=(1, 2), keepdims=True) + _BLANK**2 * _PATTERN.size)
    return np.asarray(rings / lengths, np.float32)


def likenesses(seen: Floats, taught: Floats) -> Floats:
    """Seen x turns x taught: how well each fits if the taught one is turned clockwise by that much."""
    turned = (
        seen.reshape(len(seen), _PATTERN.size).take(_ROLLS, axis=1).reshape(len(seen) * TURNS, _PATTERN.size)
    )
    return (turned @ taught.reshape(len(taught), _PATTERN.size).T).reshape(len(seen), TURNS, len(taught))


def mirrored(descriptions: Floats) -> Floats:
    return descriptions[:, :, ::-1]


def blobs(smooth: Floats, free: NDArray[np.bool_], most: int) -> Complexes:
    """Dots, tips and holes, strongest first. They serve where the finder knows nothing, as on a picture.

    `free` says where to look, at half the resolution.
    """
    half = np.ascontiguousarray(smooth[::2, ::2])
    curved = cv2.Sobel(half, -1, 2, 0) * cv2.Sobel(half, -1, 0, 2) - cv2.Sobel(half, -1, 1, 1) ** 2
    peaks = (curved > _LEAST_BLOB) & (curved >= cv2.dilate(curved, np.ones((5, 5), np.uint8)))
    rows, columns = np.nonzero((peaks & free[: len(half), : half.shape[1]])[1:-1, 1:-1])
    strongest = np.argsort(-curved[rows + 1, columns + 1])[:most]
    y, x = rows[strongest] + 1, columns[strongest] + 1
    right, down = (
        (after - before) / (2 * (2 * curved[y, x] - before - after) + 1e-6)
        for before, after in ((curved[y, x - 1], curved[y, x + 1]), (curved[y - 1, x], curved[y + 1, x]))
    )
    return np.asarray(2 * (x + right + 1j * (y + down)), np.complex128)
