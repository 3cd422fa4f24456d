"""Names a colour from a deck's inks."""

import cmath
import math
from collections.abc import Mapping, Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.rules.cards import Colour
from companion.table.deck import Ink

# Blur and sheen thin an ink with white. That leaves its hue, in radians, and its purity as they were.
_HUE_SPREAD = 0.1
_LOG_PURITY_SPREAD = 0.3
_LOG_STRENGTH_SPREAD = 0.4
# At this purity an ink's hue is half noise.
_DULL = 0.2
# In those spreads: two inks nearer than the first get mixed up, and two further than the second differ.
TOO_CLOSE, STRAY = 2.0, 3.0
# What the nearest taught colour keeps of an ink that is far from all of them.
UNTAUGHT_SHARE = 0.6
# The hue, in degrees, that people mean by each name, and how far from it they still use it.
_EVERYDAY_HUES = {
    Colour.RED: (358, 16),
    Colour.ORANGE: (27, 9),
    Colour.YELLOW: (49, 11),
    Colour.GREEN: (130, 36),
    Colour.BLUE: (210, 28),
    Colour.VIOLET: (293, 30),
}


def ink_distance(first: Sequence[float], second: Sequence[float]) -> float:
    """How far apart two inks look, in spreads of one ink's readings."""
    a, b = _purity(first), _purity(second)
    hue = abs(cmath.phase(a * b.conjugate())) * math.prod(
        abs(its) / math.hypot(abs(its), _DULL) for its in (a, b)
    )
    purity = math.log((abs(a) + _DULL) / (abs(b) + _DULL))
    strength = math.log(_strength(first) / _strength(second))
    return math.hypot(hue / _HUE_SPREAD, purity / _LOG_PURITY_SPREAD, strength / _LOG_STRENGTH_SPREAD)


def name_costs(ink: Sequence[float]) -> dict[Colour, float]:
    """How odd it would be to call the ink by each name. Any ink with a hue is called by it, however dull."""
    purity = _purity(ink)
    costs = {Colour.BLACK: (abs(purity) / 0.06) ** 2}
    for colour, (degrees, spread) in _EVERYDAY_HUES.items():
        off = math.degrees(cmath.phase(purity / cmath.rect(1, math.radians(degrees))))
        costs[colour] = (off / spread) ** 2 + (max(0.0, 0.3 - abs(purity)) / 0.08) ** 2
    return costs


def colour_chances(seen: Sequence[float], inks: Mapping[Colour, Ink]) -> dict[Colour, float]:
    return chances_of({colour: ink_distance(seen, ink) for colour, ink in inks.items()}, {})


def chances_of(distances: Mapping[Colour, float], other_costs: Mapping[Colour, float]) -> dict[Colour, float]:
    costs = {colour: distance**2 / 2 for colour, distance in distances.items()}
    least = min(costs.values())
    # An ink far from all of the deck's is named with less confidence.
    odds = {
        colour: math.exp((least - cost) / max(0.6, least / 2) - other_costs.get(colour, 0))
        for colour, cost in costs.items()
    }
    return {colour: share / sum(odds.values()) for colour, share in odds.items()}


def is_grey(picture: NDArray[np.uint8], points: Sequence[complex], reach: float) -> bool:
    """Whether the picture has no colour round the points, not even a lamp's tint."""
    size = (max(3, min(int(reach), 64)),) * 2
    patches = np.array([cv2.getRectSubPix(picture, size, (point.real, point.imag)) for point in points])
    blue, green, red = patches.reshape(-1, 3).T.copy()
    spreads = np.maximum(np.maximum(blue, green), red) - np.minimum(np.minimum(blue, green), red)
    return len(points) > 0 and float(spreads.mean()) < 1.5


def _strength(ink: Sequence[float]) -> float:
    """How much of the light it takes."""
    return max(0.0, 1 - sum(ink) / 3) + 0.05


def _purity(ink: Sequence[float]) -> complex:
    """Its angle is the hue. Its length is 0 for black, about 1 for red and 2 for yellow."""
    red, green, blue = ink
    return complex(red - (green + blue) / 2, (green - blue) * math.sqrt(3) / 2) / _strength(ink)
