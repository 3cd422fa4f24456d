"""Puts the cards that were found into groups, and notes where there may be more."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from companion.table.deck import DeckProfile
from companion.table.geometry import Point
from companion.table.view import Doubt, Layout, SeenCard, SeenGroup, SeenMark
from companion.vision.fitting import CardPose
from companion.vision.found import CardFindings, FoundCard
from companion.vision.glare import glare_patches
from companion.vision.grouping import gap_mm, group_cards, neighbours, touch
from companion.vision.identity import respect_copies
from companion.vision.plane import Complexes

# A card less likely than this is not even a doubt.
_DOUBTFUL = 0.15
# The chance that a card lies under glare, or where something unknown has a card's shape.
_UNKNOWN = 0.4


def arrange(findings: CardFindings, deck: DeckProfile) -> Layout:
    found = [card for card in findings.cards if not card.ignored]
    present = [card for card in found if card.presence >= 0.5]
    cards = respect_copies([_seen(card, deck) for card in present], deck.copies)
    groups = group_cards([card.pose for card in present], deck)
    poses = [[present[index].pose for index in group] for group in groups]
    faint = [
        Doubt(_seen(card, deck), _joins(card.pose, poses, deck))
        for card in found
        if _DOUBTFUL < card.presence < 0.5
    ]
    lying = [card for card in findings.cards if card.presence >= 0.5]
    points = [at for card in lying for at in card.marks]
    # Glare hides no card on one that looks all over as it was taught.
    checked = [card for card in lying if card.cleanness is not None and card.cleanness > 0.9]
    glare = [
        Doubt(SeenCard((), pose.outline(deck), _UNKNOWN, 0), _nearest(pose, poses, deck), is_glare=True)
        for pose in glare_patches(
            findings.picture, points, [card.pose for card in lying], deck, findings.px_per_mm
        )
        if not any(card.pose.covers(pose.at, deck) for card in checked)
    ]
    unknown = [*findings.unknown, *(card.hidden_by for card in present if card.hidden_by)]
    strange = [
        Doubt(SeenCard((), pose.outline(deck), _UNKNOWN), _joins(pose, poses, deck)) for pose in unknown
    ]
    return Layout(
        groups=tuple(SeenGroup(tuple(cards[index] for index in group)) for group in groups),
        marks=tuple(
            mark for card, seen in zip(present, cards, strict=True) for mark in _numerals(card, seen)
        ),
        neighbours=neighbours(poses, deck),
        doubts=(*faint, *glare, *strange),
        px_per_mm=findings.px_per_mm,
        grey=findings.grey,
    )


def moved(layout: Layout, move: Callable[[Complexes], Complexes]) -> Layout:
    """The same cards, at their places in another picture."""

    cards = [*(card for group in layout.groups for card in group.cards), *(d.card for d in layout.doubts)]
    here = [
        *(at for each in cards for at in (*each.outline, each.showing) if at),
        *(m.at for m in layout.marks),
    ]
    there = move(np.array([complex(*at) for at in here])).tolist() if here else []
    places = {old: (new.real, new.imag) for old, new in zip(here, there, strict=True)}

    def card(seen: SeenCard) -> SeenCard:
        outline = tuple(places[at] for at in seen.outline)
        return replace(seen, outline=outline, showing=seen.showing and places[seen.showing])

    return replace(
        layout,
        groups=tuple(SeenGroup(tuple(map(card, group.cards))) for group in layout.groups),
        marks=tuple(replace(mark, at=places[mark.at]) for mark in layout.marks),
        doubts=tuple(replace(doubt, card=card(doubt.card)) for doubt in layout.doubts),
    )


def unflipped(layout: Layout, width: int) -> Layout:
    """The cards that were read in a flipped picture, at their places in the picture itself."""
    return replace(moved(layout, lambda points: width - 1 - points.conj()), mirrored=not layout.mirrored)


def _seen(card: FoundCard, deck: DeckProfile) -> SeenCard:
    return SeenCard(
        card.readings, card.pose.outline(deck), card.presence, card.openness, _showing(card, deck)
    )


def _showing(card: FoundCard, deck: DeckProfile) -> Point:
    """Between the marks in view; or, where that would hide one, beside it."""
    marks = [card.pose.local(at) for at in card.marks or card.sighting[1].tolist()]
    middle = sum(marks) / len(marks)
    if any(abs(mark - middle) < deck.width / 4 for mark in marks):
        middle += 0.3j * deck.length * (1 if middle.imag < deck.length / 8 else -1)
    at = card.pose.at + card.pose.turn * middle
    return at.real, at.imag


def _numerals(found: FoundCard, seen: SeenCard) -> list[SeenMark]:
    card = seen.card
    if card is None or card.number is None:
        return []
    return [SeenMark(card.number, card.colour, (at.real, at.imag)) for at in found.marks]


def _joins(pose: CardPose, groups: Sequence[Sequence[CardPose]], deck: DeckProfile) -> int | None:
    return next(
        (i for i, group in enumerate(groups) if any(touch(pose, other, deck) for other in group)), None
    )


def _nearest(pose: CardPose, groups: Sequence[Sequence[CardPose]], deck: DeckProfile) -> int | None:
    gaps = [min(gap_mm(pose, other, deck) for other in group) for group in groups]
    return gaps.index(min(gaps)) if gaps and min(gaps) < deck.width / 4 else None
