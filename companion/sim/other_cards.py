"""Cards that lie on every table and are not played: backs, level indicators and level cards."""

import cv2
import numpy as np

from companion.sim.canvas import hsv
from companion.sim.card_faces import Sheet
from companion.sim.deck_design import DeckDesign
from companion.sim.lettering import Finish
from companion.table.deck import MarkPlace

_PHRASES = ("set of 3", "run of 4", "2 Drillinge", "1 Siebenerfolge", "5 of a colour", "4 pairs")


def print_back(design: DeckDesign, px_per_mm: float) -> Sheet:
    """A back or a level indicator: LEVEL and a large gold 8 on dark blue."""
    style = np.random.default_rng([design.seed, 8])
    sheet = Sheet(design.width, design.length, design.corner_radius, design.paper, px_per_mm)
    sheet.panel(
        style.choice([0, 2, 2.5, 3]),
        hsv(style.uniform(205, 240), style.uniform(0.6, 0.95), style.uniform(0.25, 0.55)),
    )
    gold = hsv(style.uniform(38, 54), style.uniform(0.6, 0.95), style.uniform(0.8, 1))
    finish = design.finish if style.random() < 0.4 else Finish()
    word, eight = design.width * style.uniform(0.12, 0.17), design.width * style.uniform(0.2, 0.55)
    gap = style.uniform(1, 5)
    sheet.mark(
        finish.apply(design.lettering.mask("LEVEL"), gold), MarkPlace(0, -(eight + gap) / 2, word), "print"
    )
    sheet.mark(finish.apply(design.lettering.mask("8"), gold), MarkPlace(0, (word + gap) / 2, eight), "print")
    return sheet


def print_level_card(design: DeckDesign, px_per_mm: float) -> Sheet:
    """A white card with rows numbered 1-8."""
    style = np.random.default_rng([design.seed, 9])
    sheet = Sheet(design.width, design.length, design.corner_radius, design.paper, px_per_mm)
    ink = hsv(style.uniform(200, 250), style.uniform(0.2, 1), style.uniform(0.15, 0.65))
    band = hsv(style.uniform(0, 360), style.uniform(0, 0.2), style.uniform(0.8, 0.97))
    pitch, side = (design.length - 6) / 8, design.width / 2 - 2.5
    height, framed = pitch * style.uniform(0.4, 0.72), style.random() < 0.6
    for row in range(8):
        y = (row - 3.5) * pitch
        box = sheet.pixel(-side, y - 0.45 * pitch), sheet.pixel(side, y + 0.45 * pitch)
        if row % 2:
            cv2.rectangle(sheet.picture, *box, band, -1)
        if framed:
            cv2.rectangle(sheet.picture, *box, (170, 150, 140), 1)
        words = design.lettering.mask(str(style.choice(_PHRASES)))
        sheet.stamp(Finish().apply(words, (50, 45, 45)), MarkPlace(0, y, 0.27 * pitch))
        numeral = Finish().apply(design.lettering.mask(str(row + 1)), ink)
        sheet.mark(numeral, MarkPlace(4.5 - side, y, height), "print")
    return sheet
