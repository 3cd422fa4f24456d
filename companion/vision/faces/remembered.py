"""For a deck without taught faces: recognises the few cards that the players have corrected."""

from dataclasses import replace

import numpy as np

from companion.rules.cards import Card
from companion.table.view import Reading
from companion.vision.faces.aligning import FacePose
from companion.vision.faces.colouring import STEP_PX
from companion.vision.faces.pictures import Picture
from companion.vision.faces.reader import FaceReader
from companion.vision.faces.structure import coarse, structure
from companion.vision.finder import resized
from companion.vision.found import FoundCard

# No other number is this like a mark, since there is no face of its own to compare it with.
_SAME_MARK = 0.93
# In spreads of one ink's readings. The colour that the card was taken for lies barely further off.
_SAME_INK = 0.95
_CHANCE = 0.97


def as_corrected(card: FoundCard, picture: Picture, faces: FaceReader, grey: bool) -> FoundCard:
    """The general reader's card, under the name that the players gave to marks just like its own."""
    bank, pose = faces.bank, card.pose
    zoom, reach = bank.px_per_mm / abs(pose.turn), 0.65 * bank.deck.length * abs(pose.turn)
    left, top = (max(0, int(side - reach)) for side in (pose.at.real, pose.at.imag))
    part = picture[top : int(pose.at.imag + reach), left : int(pose.at.real + reach)]
    if min(part.shape[:2]) * zoom < bank.mark_px:
        return card
    part = resized(np.ascontiguousarray(part), zoom)
    fine = structure(part)
    placing = FacePose(
        (pose.at - complex(left, top) + 0.5 + 0.5j) * zoom - 0.5 - 0.5j, pose.turn / abs(pose.turn)
    )
    everywhere = np.ones_like(bank.inside)
    likeness = faces.namer.compare(np.asarray(placing.cut(fine, bank.size), np.float32), everywhere).likeness
    for index in np.argsort(-likeness)[:3].tolist():
        half_turned, face = divmod(index, len(bank.cards))
        named = bank.cards[face]
        if named is None or likeness[index] < _SAME_MARK - 0.1:
            continue
        laid = bank.prints[face].align(fine, coarse(fine), placing.half_turned() if half_turned else placing)
        if (
            faces.namer.compare(np.asarray(laid.cut(fine, bank.size), np.float32), everywhere).likeness[face]
            < _SAME_MARK
        ):
            continue
        if named.number and named.colour:
            seen = np.asarray(laid.cut(part, faces.colour_namer.size, STEP_PX), np.uint8)
            agree, against = bank.prints[face].compare(fine, laid)
            if (
                grey
                or faces.colour_namer.distances(named.number, seen, everywhere, agree - against)[named.colour]
                > _SAME_INK
            ):
                # The same number in another colour, or another card altogether.
                continue
        return replace(card, readings=_with_first(named, card.readings))
    return card


def _with_first(card: Card, readings: tuple[Reading, ...]) -> tuple[Reading, ...]:
    others = (Reading(each.card, each.chance * (1 - _CHANCE)) for each in readings[:2] if each.card != card)
    return Reading(card, _CHANCE), *others
