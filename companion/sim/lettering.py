"""Numerals and words as masks, and the inks, outlines and shadows that they are printed with."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from companion.sim.canvas import Bgr, Picture

# Never used in training, so the demo and the tests read numerals that are new to the models.
HOUSE_FONT = Path(__file__).parent / "fonts" / "RobotoSlab-Bold.otf"

# Masks are drawn with figures this tall, in the middle of a canvas with room for an underline.
GLYPH_PX = 56
_ROWS = 2 * GLYPH_PX


@dataclass(frozen=True)
class Lettering:
    """Lengths are shares of a figure's height."""

    font: Path = HOUSE_FONT
    stretch: float = 1.0
    slant: float = 0.0
    boldening: float = 0.0
    tracking: float = 0.0
    # What tells 6 from 9: "line", "dot" or nothing.
    six_sign: str = ""

    def mask(self, text: str) -> Picture:
        mask = _typeset(self.font, text, round(self.tracking * GLYPH_PX))
        columns = mask.shape[1]
        width = round(columns * self.stretch)
        shear = [[self.stretch, -self.slant, self.slant * _ROWS / 2], [0, 1, 0]]
        mask = grow(np.asarray(cv2.warpAffine(mask, np.array(shear), (width, _ROWS))), self.boldening)
        if text in ("6", "9"):
            middle, foot = width // 2, (_ROWS + GLYPH_PX) // 2
            if self.six_sign == "line":
                reach = round(0.33 * GLYPH_PX * self.stretch)
                mask[foot + 6 : foot + 12, middle - reach : middle + reach] = 255
            elif self.six_sign == "dot":
                cv2.circle(mask, (middle + round(0.5 * GLYPH_PX * self.stretch), foot - 4), 5, (255,), -1)
        return mask


@dataclass(frozen=True)
class Finish:
    """What surrounds the ink, from the inside out. Lengths are shares of a figure's height."""

    inner_line: float = 0.0
    outline: float = 0.0
    shadow: tuple[float, float] = (0.0, 0.0)
    dark: Bgr = (35, 30, 30)
    # How much lighter the ink is at the top than at the foot.
    sheen: float = 0.0

    def apply(self, mask: Picture, ink: Bgr | Picture) -> Picture:
        """The mask as a BGRA glyph."""
        lined = grow(mask, self.inner_line)
        whole = grow(lined, self.outline)
        if any(self.shadow):
            shift = np.array([[1, 0, self.shadow[0] * GLYPH_PX], [0, 1, self.shadow[1] * GLYPH_PX]], float)
            whole = np.maximum(whole, cv2.warpAffine(whole, shift, mask.shape[::-1]))
        glyph = filled(mask, ink)
        if self.sheen:
            ramp = np.linspace(1 + self.sheen, 1 - self.sheen, len(mask), dtype=np.float32)[:, None, None]
            glyph = np.minimum(glyph * ramp, 255).astype(np.uint8)
        if self.inner_line:
            glyph = mix(filled(mask, (250, 250, 250)), glyph, mask)
        if self.outline or any(self.shadow):
            glyph = mix(filled(mask, self.dark), glyph, lined)
        return np.dstack([glyph, whole])


def filled(like: Picture, ink: Bgr | Picture) -> Picture:
    if isinstance(ink, np.ndarray):
        return ink
    return np.asarray(cv2.merge([np.full(like.shape[:2], channel, np.uint8) for channel in ink]), np.uint8)


def mix(below: Picture, above: Picture, mask: Picture) -> Picture:
    share = mask.astype(np.float32)
    return np.asarray(cv2.blendLinear(above, below, share, 255 - share), np.uint8)


def grow(mask: Picture, share: float) -> Picture:
    """Thickens the strokes by a share of a figure's height, or thins them if it is negative."""
    pixels = round(abs(share) * GLYPH_PX)
    if not pixels:
        return mask
    kernel = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * pixels + 1, 2 * pixels + 1))
    return np.asarray((cv2.dilate if share > 0 else cv2.erode)(mask, kernel), np.uint8)


@lru_cache(maxsize=4096)
def _typeset(path: Path, text: str, tracking: int) -> Picture:
    letters = [_letter(path, letter) for letter in text]
    line = np.zeros((_ROWS, sum(letter.shape[1] for letter, _ in letters) + GLYPH_PX), np.uint8)
    pen = GLYPH_PX // 2
    for letter, advance in letters:
        spot = line[:, pen : pen + letter.shape[1]]
        np.maximum(spot, letter, out=spot)
        pen += advance + tracking
    inked = np.flatnonzero(line.any(axis=0))
    return np.pad(line[:, inked[0] : inked[-1] + 1], ((0, 0), (GLYPH_PX // 2, GLYPH_PX // 2)))


@lru_cache(maxsize=8192)
def _letter(path: Path, letter: str) -> tuple[Picture, int]:
    font = _font(path)
    advance = round(font.getlength(letter))
    image = Image.new("L", (advance + GLYPH_PX // 2, _ROWS))
    ImageDraw.Draw(image).text((GLYPH_PX // 4, (_ROWS + GLYPH_PX) // 2), letter, 255, font, anchor="ls")
    return np.asarray(image), advance


@lru_cache(maxsize=512)
def _font(path: Path) -> ImageFont.FreeTypeFont:
    _, top, _, bottom = ImageFont.truetype(path, 200).getbbox("8")
    return ImageFont.truetype(path, round(200 * GLYPH_PX / (bottom - top)))
