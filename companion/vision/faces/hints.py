"""The general reader proposes faces for marks that a card's edge or neighbour disguises."""

import math
from collections.abc import Iterator, Sequence

from companion.vision.faces.aligning import FacePose
from companion.vision.faces.bank import FaceBank
from companion.vision.mark_classes import SIGN
from companion.vision.marks import Mark

_LEAST_CHANCE = 0.3


def hints(marks: Sequence[Mark], zoom: float, bank: FaceBank) -> Iterator[tuple[int, FacePose]]:
    """Each numeral as each upright small mark of its number's face. `zoom` leads to the bank's scale."""
    faces = {card.number: index for index, card in enumerate(bank.cards) if card}
    places = [place for place in bank.deck.small_places if not place.upside_down]
    for mark in marks:
        number = int(mark.shapes[:SIGN].argmax())
        forward = mark.axis * math.copysign(1, mark.upright)
        for shown, turn in ((number, forward), (9, -forward))[: 1 + (number == 6)]:
            for place in places if shown in faces and mark.shapes[number] > _LEAST_CHANCE else ():
                at = mark.at * zoom - turn * complex(place.x, place.y) * bank.px_per_mm
                yield faces[shown], FacePose(at, turn)
