"""Picks a typeface that has every letter of a text."""

import unicodedata
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path

from PIL import ImageFont

# Found without importing Kivy, so that models can ask what can be shown.
_KIVY = find_spec("kivy")
_KIVY_FONTS = Path(str(_KIVY and _KIVY.origin)).parent / "data" / "fonts"
ROUNDED = str(Path(__file__).parents[1] / "fonts" / "Quicksand-Bold.ttf")
PLAIN = str(_KIVY_FONTS / "Roboto-Regular.ttf")
PLAIN_BOLD = str(_KIVY_FONTS / "Roboto-Bold.ttf")
WIDEST_RANGE = str(_KIVY_FONTS / "DejaVuSans.ttf")
NO_LETTER = "\U0010ffff"


@lru_cache(maxsize=2048)
def typeface_for(text: str, bold: bool) -> str:
    for typeface in (ROUNDED, PLAIN_BOLD) if bold else (PLAIN,):
        if all(_has(typeface, letter) for letter in text):
            return typeface
    return WIDEST_RANGE


def unshowable(text: str) -> str:
    """The letters that would be drawn as boxes, or in the wrong direction."""
    return "".join(
        letter
        for letter in text
        if not _has(WIDEST_RANGE, letter) or unicodedata.bidirectional(letter) in ("R", "AL")
    )


def showable(text: str) -> str:
    """For text that cannot be refused, such as a file's name."""
    missing = unshowable(text)
    return "".join("?" if letter in missing else letter for letter in text) if missing else text


@cache
def _has(typeface: str, letter: str) -> bool:
    if letter == "\n" or " " <= letter <= "~":
        return True
    return unicodedata.category(letter)[0] != "C" and _glyph(typeface, letter) != _glyph(typeface, NO_LETTER)


@cache
def _glyph(typeface: str, letter: str) -> bytes:
    return bytes(_font(typeface).getmask(letter))


@cache
def _font(typeface: str) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(typeface, 16, layout_engine=ImageFont.Layout.BASIC)
