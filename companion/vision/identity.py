"""Which card it is: the vote of its marks."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from companion.rules.cards import COLOURS, Card, Colour, Face
from companion.table.deck import DeckProfile, MarkPlace
from companion.table.view import Reading, SeenCard
from companion.vision.examples import Examples, Shown
from companion.vision.fitting import CardPose, PoseFit
from companion.vision.found import LISTED, listed
from companion.vision.inks import STRAY, UNTAUGHT_SHARE, colour_chances, ink_distance
from companion.vision.mark_classes import ARROW, SIGN, STAR
from companion.vision.marks import Mark

# No single mark can rule a reading out.
_FLOOR = 1e-3
# The deck's card counts may promote a runner-up that is at least this likely.
_NEAR_TIE = 0.15


def identify(fit: PoseFit, deck: DeckProfile, examples: Examples, grey: bool) -> tuple[Reading, ...]:
    voters = _voters(fit, deck)
    if not voters:
        return ()
    votes = [_vote(mark, place, fit.pose, deck, examples) for mark, place in voters]
    weights = np.array([mark.whole for mark, _ in voters])
    # The marks of one card share their typeface and their light, so they err together.
    logs = weights @ np.log(np.array([list(vote.values()) for vote in votes]) + _FLOOR)
    odds = np.exp((logs - logs.max()) / max(1.0, weights.sum()) ** 0.6)
    ink = np.average([mark.ink for mark, _ in voters], axis=0, weights=weights)
    colours = [(None, 1.0)] if grey else _colours(ink.tolist(), deck)
    readings = []
    for shown, chance in zip(votes[0], (odds / odds.sum()).tolist(), strict=True):
        if isinstance(shown, Face):
            readings.append(Reading(Card(face=shown), chance))
        elif shown is not None and chance >= LISTED:
            readings += [Reading(Card(colour, shown), chance * share) for colour, share in colours]
    return listed(readings)


def respect_copies(cards: Sequence[SeenCard], copies: int | None) -> list[SeenCard]:
    """Where more copies are read than the deck holds, breaks near ties. A clear reading stays."""
    settled, counts = list(cards), Counter[Card]()
    readable = [index for index, card in enumerate(cards) if card.readings]
    for index in sorted(readable, key=lambda index: -cards[index].readings[0].chance):
        readings = cards[index].readings
        spare = (r for r in readings if not (copies and r.card.colour and counts[r.card] >= copies))
        choice = next((reading for reading in spare if reading.chance >= _NEAR_TIE), readings[0])
        settled[index] = replace(cards[index], readings=(choice, *(r for r in readings if r is not choice)))
        counts[choice.card] += 1
    return settled


def _colours(ink: list[float], deck: DeckProfile) -> list[tuple[Colour | None, float]]:
    taught = UNTAUGHT_SHARE if _may_be_untaught(ink, deck) else 1
    return [(colour, share * taught) for colour, share in colour_chances(ink, deck.inks).items()]


def _may_be_untaught(ink: Sequence[float], deck: DeckProfile) -> bool:
    """The owner may have left a colour out, and its cards must not pass for those of the nearest."""
    is_short = bool(deck.examples or deck.has_taught_faces) and len(deck.inks) < len(COLOURS)
    return is_short and all(ink_distance(ink, its) > STRAY for its in deck.inks.values())


def _voters(fit: PoseFit, deck: DeckProfile) -> list[tuple[Mark, MarkPlace]]:
    """A half-covered centre 15 reads as 1 or 5, so a centre mark votes only on a card that lies open."""
    lies_open = len(fit.marks) >= len(deck.places) - 1
    marks = [(mark, deck.places[index]) for index, mark in fit.marks.items() if mark.whole > 0.3]
    return [(mark, place) for mark, place in marks if lies_open or not is_central(place)] or marks


def is_central(place: MarkPlace) -> bool:
    return math.hypot(place.x, place.y) < 3


def _vote(
    mark: Mark, place: MarkPlace, pose: CardPose, deck: DeckProfile, examples: Examples
) -> dict[Shown, float]:
    """The chance of each number and face; None stands for anything that the deck does not hold."""
    chances = (mark.chances / mark.whole).tolist()
    vote: dict[Shown, float] = {number: chances[number] for number in range(1, deck.highest + 1)}
    if deck.any_sign_is_joker:
        vote[Face.JOKER] = chances[STAR] + chances[ARROW] + chances[SIGN]
    else:
        vote[Face.JOKER], vote[Face.SKIP] = chances[STAR], chances[ARROW]
    vote[None] = max(0.0, 1 - sum(vote.values()))
    vote = examples.weigh(mark, vote)
    if deck.highest >= 9:
        pooled, six = vote[6] + vote[9], _six_share(mark, place, pose, alone=len(deck.places) == 1)
        vote[6], vote[9] = pooled * six, pooled * (1 - six)
    return vote


def _six_share(mark: Mark, place: MarkPlace, pose: CardPose, alone: bool) -> float:
    """The reader's confidence does not catch 6 against 9. Which way up the mark stands on its card does."""
    read = math.log((mark.chances[6] + 1e-4) / (mark.chances[9] + 1e-4))
    if is_central(place):
        odds = 0.15 * read
    elif alone:
        odds = read
    else:
        facing = (mark.axis / pose.turn).real * (-1 if place.upside_down else 1)
        odds = math.copysign(1, facing) * max(-7, min(7, mark.upright)) + 0.3 * read
    return 1 / (1 + math.exp(-odds))
