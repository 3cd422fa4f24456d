"""Names a colour from a deck's inks."""

import math
from collections.abc import Mapping, Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.rules.cards import Colour
from companion.table.deck import Ink

# Blur and glare wash an ink out but keep its hue, so hue counts most.
_HUE_SPREAD = 0.075
_CHROMA_SPREAD = 0.2
_LIGHTNESS_SPREAD = 0.2
# In those spreads: two inks nearer than the first get mixed up, and two further than the second differ.
TOO_CLOSE, STRAY = 2.0, 3.0


def ink_distance(first: Sequence[float], second: Sequence[float]) -> float:
    """How far apart two inks look, in spreads of one ink's readings."""
    a, b = _chroma(first), _chroma(second)
    chroma = abs(a) - abs(b)
    hue = math.sqrt(max(0.0, abs(a - b) ** 2 - chroma**2))
    lightness = (sum(first) - sum(second)) / 3
    return math.hypot(hue / _HUE_SPREAD, chroma / _CHROMA_SPREAD, lightness / _LIGHTNESS_SPREAD)


def colour_chances(seen: Sequence[float], inks: Mapping[Colour, Ink]) -> dict[Colour, float]:
    costs = {colour: ink_distance(seen, ink) ** 2 / 2 for colour, ink in inks.items()}
    least = min(costs.values())
    # An ink far from all of the deck's is named with less confidence.
    odds = {colour: math.exp((least - cost) / max(0.6, least / 2)) for colour, cost in costs.items()}
    return {colour: share / sum(odds.values()) for colour, share in odds.items()}


def is_grey(picture: NDArray[np.uint8], points: Sequence[complex], reach: float) -> bool:
    """Whether the picture has no colour round the points, not even a lamp's tint."""
    size = (max(3, min(int(reach), 64)),) * 2
    patches = np.array([cv2.getRectSubPix(picture, size, (point.real, point.imag)) for point in points])
    return len(points) > 0 and float(np.ptp(patches, axis=3).mean()) < 1.5


def _chroma(ink: Sequence[float]) -> complex:
    red, green, blue = ink
    return complex(red - (green + blue) / 2, (green - blue) * math.sqrt(3) / 2)
