"""From a picture to the cards and groups in it."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from companion.table.deck import DeckProfile
from companion.table.geometry import Point
from companion.table.view import Doubt, Layout, SeenCard, SeenGroup, SeenMark
from companion.vision.fitting import CardPose, Fit
from companion.vision.glare import glare_patches
from companion.vision.grouping import gap_mm, group_cards, neighbours, touch
from companion.vision.identity import identify, respect_copies
from companion.vision.inks import colour_chances, is_grey
from companion.vision.mark_classes import SIGN
from companion.vision.marks import Mark
from companion.vision.placing import CardPlacer, Placed

# A card less likely than this is not even a doubt.
_DOUBTFUL = 0.15


class CardReader:
    def __init__(self, deck: DeckProfile) -> None:
        self.deck = deck
        self._placer = CardPlacer(deck)

    def read(self, picture: NDArray[np.uint8], px_per_mm: float | None = None) -> Layout:
        """Reads a whole BGR picture or any part of one. A known scale saves searching for it."""
        if not self.deck.places:
            return self._loose_marks(picture, self._placer.search(picture).at_every_scale())
        placed = self._placer.place(picture, px_per_mm)
        layout = self._layout(picture, placed) if placed else Layout()
        # At some scale anything passes for an unreadable card, such as a few dice.
        readable = any(card.readings for group in layout.groups for card in group.cards)
        return layout if readable or px_per_mm else Layout()

    def _layout(self, picture: NDArray[np.uint8], placed: Placed) -> Layout:
        deck, present, px_per_mm = self.deck, placed.present, placed.px_per_mm
        points = [mark.at for fit in present for mark in fit.marks.values()]
        grey = is_grey(picture, points[:20], deck.mark_height * px_per_mm)
        cards = respect_copies([self._seen(fit, placed, grey) for fit in present], deck.copies)
        groups = group_cards([fit.pose for fit in present], deck)
        poses = [[present[index].pose for index in group] for group in groups]
        faint = [
            Doubt(self._seen(fit, placed, grey), group)
            for fit, presence in placed.presences.items()
            if _DOUBTFUL < presence < 0.5 and (group := _joins(fit.pose, poses, deck)) is not None
        ]
        glare = [
            Doubt(SeenCard((), pose.outline(deck), 0.4, 0), _nearest(pose, poses, deck))
            for pose in glare_patches(picture, points, deck, px_per_mm)
        ]
        return Layout(
            groups=tuple(SeenGroup(tuple(cards[index] for index in group)) for group in groups),
            marks=tuple(
                mark for fit, card in zip(present, cards, strict=True) for mark in _numerals(fit, card)
            ),
            neighbours=neighbours(poses, deck),
            doubts=(*faint, *glare),
            px_per_mm=px_per_mm,
            grey=grey,
        )

    def _seen(self, fit: Fit, placed: Placed, grey: bool) -> SeenCard:
        return SeenCard(
            readings=identify(fit, self.deck, self._placer.examples, grey),
            outline=fit.pose.outline(self.deck),
            presence=placed.presences[fit],
            openness=sum(mark.whole > 0.5 for mark in fit.marks.values()) / len(self.deck.places),
            showing=_showing(fit, self.deck),
        )

    def _loose_marks(self, picture: NDArray[np.uint8], marks: Sequence[Mark]) -> Layout:
        numerals = [mark for mark in marks if mark.chances[:SIGN].sum() > 0.35]
        grey = is_grey(picture, [mark.at for mark in numerals[:20]], numerals[0].height if numerals else 0)
        seen = []
        for mark in numerals:
            chances = colour_chances(mark.ink.tolist(), self.deck.inks)
            colour = None if grey else max(chances, key=chances.__getitem__)
            seen.append(SeenMark(int(mark.chances[:SIGN].argmax()), colour, (mark.at.real, mark.at.imag)))
        return Layout(marks=tuple(seen), grey=grey)


def _showing(fit: Fit, deck: DeckProfile) -> Point:
    """Between the marks in view; or, where that would hide one, beside it."""
    marks = [fit.pose.local(mark.at) for mark in fit.marks.values()]
    middle = sum(marks) / len(marks)
    if any(abs(mark - middle) < deck.width / 4 for mark in marks):
        middle += 0.3j * deck.length * (1 if middle.imag < deck.length / 8 else -1)
    at = fit.pose.at + fit.pose.turn * middle
    return at.real, at.imag


def _numerals(fit: Fit, seen: SeenCard) -> list[SeenMark]:
    card = seen.card
    if card is None or card.number is None:
        return []
    whole = [mark.at for mark in fit.marks.values() if mark.whole > 0.3]
    return [SeenMark(card.number, card.colour, (at.real, at.imag)) for at in whole]


def _joins(pose: CardPose, groups: Sequence[Sequence[CardPose]], deck: DeckProfile) -> int | None:
    return next(
        (i for i, group in enumerate(groups) if any(touch(pose, other, deck) for other in group)), None
    )


def _nearest(pose: CardPose, groups: Sequence[Sequence[CardPose]], deck: DeckProfile) -> int | None:
    gaps = [min(gap_mm(pose, other, deck) for other in group) for group in groups]
    return gaps.index(min(gaps)) if gaps and min(gaps) < deck.width / 4 else None
