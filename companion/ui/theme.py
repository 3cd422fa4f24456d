"""Colours and sizes. Lengths are in units: the screen is at least 800 x 480 of them, either way up."""

from companion.presenter.icons import SHAPES as SHAPES
from companion.presenter.views import Mood

Rgba = tuple[float, float, float, float]


def _rgb(code: int, alpha: float = 1.0) -> Rgba:
    return (code >> 16) / 255, (code >> 8 & 255) / 255, (code & 255) / 255, alpha


TABLE = _rgb(0x0D3540)
PANEL = _rgb(0x164B58)
RAISED = _rgb(0x256B7A)
DARK = _rgb(0x09232B)
SHADE = _rgb(0x04141A, 0.8)
CREAM = _rgb(0xFFF8EA)
WHITE = _rgb(0xFFFFFF)
MUTED = _rgb(0xA9CFD6)
GOLD = _rgb(0xFFC845)
GREEN = _rgb(0x17814B)
RED = _rgb(0xC2342B)
BRIGHT_GREEN = _rgb(0x5FE39A)
BRIGHT_RED = _rgb(0xFF5A4D)
SLATE = _rgb(0x5C7882)
# For "any one colour", so it is that of no card.
ANY_COLOUR = _rgb(0x7FE0D2)

# Cards and stones, by the colour's name.
PAINTS = {
    "red": _rgb(0xDC3730),
    "orange": _rgb(0xF58A1F),
    "yellow": _rgb(0xFADB3A),
    "green": _rgb(0x249648),
    "blue": _rgb(0x2A78DC),
    "violet": _rgb(0x9550CF),
    "black": _rgb(0x202226),
    "white": _rgb(0xF4F4F0),
}


# What a notice means: its colour, and the icon that says the same.
MOOD_FILLS = {Mood.PLAIN: PANEL, Mood.GOOD: GREEN, Mood.BAD: RED, Mood.DOUBT: GOLD}
MOOD_ICONS = {Mood.PLAIN: "eye", Mood.GOOD: "tick", Mood.BAD: "cross", Mood.DOUBT: "question"}


LONG_SIDE, SHORT_SIDE = 800, 480
# 9 mm is 47 units on a 7-inch 800 x 480 display, and 50 on a 7-inch 720 x 1280 one.
TOUCH = 50
GAP = 8
RADIUS = 12
SMALLEST_TEXT = 12

_pixels_per_unit = 1.0


def fit_to(width: float, height: float) -> None:
    global _pixels_per_unit
    _pixels_per_unit = min(max(width, height) / LONG_SIDE, min(width, height) / SHORT_SIDE)


def u(units: float) -> int:
    """Units as whole pixels."""
    return round(units * _pixels_per_unit)


def ink_on(fill: Rgba) -> Rgba:
    red, green, blue, _ = fill
    return DARK if 0.3 * red + 0.59 * green + 0.11 * blue > 0.6 else CREAM


def faded(colour: Rgba, alpha: float) -> Rgba:
    return colour[0], colour[1], colour[2], alpha


def blended(one: Rgba, other: Rgba, share: float) -> Rgba:
    red, green, blue, alpha = (a + (b - a) * share for a, b in zip(one, other, strict=True))
    return red, green, blue, alpha


def darker(colour: Rgba, share: float = 0.68) -> Rgba:
    return colour[0] * share, colour[1] * share, colour[2] * share, colour[3]
