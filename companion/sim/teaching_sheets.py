"""The photos that an owner takes to teach a simulated deck."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from companion.rules.cards import JOKER, NUMBERS, SKIP, Card
from companion.sim.canvas import Picture, paste, placement
from companion.sim.card_faces import Sheet, print_face
from companion.sim.deck_design import DeckDesign
from companion.sim.optics import photograph
from companion.sim.other_cards import print_back, print_level_card
from companion.sim.rows import askew
from companion.sim.surfaces import wood

_IN_A_ROW = 5
_GAP_MM = 18
_FINENESS = 1.5


class TeachingSheets(NamedTuple):
    colours: list[Picture]  # One for each colour: its cards apart, rising in reading order.
    joker: Picture
    skip: Picture
    ignore: Picture  # A back and a level card.


def teaching_sheets(design: DeckDesign, seed: int = 0, px_per_mm: float = 2.7) -> TeachingSheets:
    rng, fine = np.random.default_rng(seed), _FINENESS * px_per_mm

    def faces(cards: Sequence[Card]) -> Picture:
        return _photo([print_face(design, card, fine) for card in cards], px_per_mm, rng)

    return TeachingSheets(
        colours=[faces([Card(colour, number) for number in NUMBERS]) for colour in design.inks],
        joker=faces([JOKER] * 2),
        skip=faces([SKIP] * 2),
        ignore=_photo([print_back(design, fine), print_level_card(design, fine)], px_per_mm, rng),
    )


def _photo(sheets: list[Sheet], px_per_mm: float, rng: Generator) -> Picture:
    pitch = (np.array([sheets[0].width, sheets[0].length]) + _GAP_MM) * px_per_mm
    cells = np.array([min(len(sheets), _IN_A_ROW), -(-len(sheets) // _IN_A_ROW)])
    width, height = ((cells + 0.6) * pitch).astype(int)
    picture = wood(rng, height, width)
    for i, sheet in enumerate(sheets):
        slip, sprite = askew(rng, 1.5 * px_per_mm, 0.025), sheet.sprite()
        x, y = np.add((i % _IN_A_ROW, i // _IN_A_ROW), 0.8) * pitch + slip[:2]
        paste(picture, sprite, placement(sprite, (x, y), slip.angle, 1 / _FINENESS), (1, 1.5), 0.35)
    return photograph(picture, rng, harshness=0.35)
