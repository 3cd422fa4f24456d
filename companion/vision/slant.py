"""Finds a photo's slant from its marks alone, before any card is known: on the right plane they fit best."""

import cmath
import math
import statistics
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from companion.table.deck import DeckProfile
from companion.vision.fitting import CARD_COST, PoseFit, fit_cards
from companion.vision.inks import TOO_CLOSE, ink_distance
from companion.vision.marks import Mark
from companion.vision.plane import Plane, Sighting, fit_plane

# 35 degrees from each of eight sides. With the flat plane, any slant is near enough to one of them.
_TILTS = [cmath.rect(math.tan(math.radians(35)), side * math.pi / 4) for side in range(8)]
_FOLLOWED, _ROUNDS = 3, 4
_SLACK = 1.25
_MOST_MARKS = 60
# A numeral's line is known as well as a point this far along it.
_LEVER_MM = 9
# What each mark scores, in the fitting's units, if the plane leaves nothing to mend.
_PERFECT = 4.6


@dataclass(frozen=True)
class _Try:
    plane: Plane
    score: float
    cards: list[Sighting]


def plane_of_marks(marks: Sequence[Mark], deck: DeckProfile, size: tuple[int, int]) -> tuple[Plane, float]:
    """The plane, and how distorted the cards on it look."""
    clear = sorted((mark for mark in marks if mark.clarity > 0.5), key=lambda mark: -mark.clarity)
    if len(deck.small_places) < 2 or len(clear) < 4:
        return Plane(size), 1
    # The nearest ones, since a mark is of no use without the others of its card.
    clear = sorted(clear, key=lambda mark: abs(mark.at - clear[0].at))[:_MOST_MARKS]
    best = _followed(_try(Plane(size), clear, deck), clear, deck)
    if best.score < _PERFECT * len(clear):
        starts = sorted(
            (_try(Plane.tilted(size, tilt), clear, deck) for tilt in _TILTS), key=lambda each: -each.score
        )
        best = max(
            best,
            *(_followed(start, clear, deck) for start in starts[:_FOLLOWED]),
            key=lambda each: each.score,
        )
    return best.plane, best.plane.distortion(np.array([mark.at for mark in clear]))


def _followed(start: _Try, marks: Sequence[Mark], deck: DeckProfile) -> _Try:
    """The cards give a better plane, on which more cards are found."""
    best = start
    for _ in range(_ROUNDS if start.cards else 0):
        better = _try(fit_plane(best.cards, best.plane.size, start=best.plane.tilt), marks, deck)
        best, gain = max(best, better, key=lambda each: each.score), better.score - best.score
        if gain < 1:
            break
    return best


def _try(plane: Plane, marks: Sequence[Mark], deck: DeckProfile) -> _Try:
    at, axis = np.array([mark.at for mark in marks]), np.array([mark.axis for mark in marks])
    flat = plane.flat(at)
    along, across = plane.flat(at + axis) - flat, plane.flat(at + 1j * axis) - flat
    growths = np.abs((along.conj() * across).imag / along)
    lying = {
        replace(mark, at=point, axis=line / abs(line), height=mark.height * growth): (mark, abs(line))
        for mark, point, line, growth in zip(
            marks, flat.tolist(), along.tolist(), growths.tolist(), strict=True
        )
    }
    scale = statistics.median([mark.height for mark in lying if mark.is_numeral] or [m.height for m in lying])
    fits = [
        fit for fit in fit_cards(list(lying), deck, scale / deck.mark_height, _SLACK) if len(fit.marks) > 1
    ]
    score = sum(fit.score - CARD_COST for fit in fits)
    return _Try(plane, score, [_sighting(fit, lying, deck) for fit in _halves_joined(fits, deck)])


def _halves_joined(fits: Sequence[PoseFit], deck: DeckProfile) -> list[PoseFit]:
    """An open card that looks too short or too narrow is fitted as two strips, but says most of the plane."""
    cards: list[PoseFit] = []
    for fit in fits:
        joins = (
            (card, joined) for card in cards for rival in card.rivals if (joined := _join(rival, fit, deck))
        )
        half, whole = next(joins, (None, fit))
        cards = [*(card for card in cards if card is not half), whole]
    return cards


def _join(card: PoseFit, half: PoseFit, deck: DeckProfile) -> PoseFit | None:
    own = next(iter(card.marks.values()))
    places = np.array([complex(place.x, place.y) for place in deck.places])
    marks = dict(card.marks)
    for mark in half.marks.values():
        misses = np.abs(card.pose.local(mark.at) - places)
        is_alike = (
            own.is_numeral
            and mark.shapes @ own.shapes > 0.5
            and ink_distance(mark.ink.tolist(), own.ink.tolist()) < TOO_CLOSE
        )
        if not is_alike or misses.min() > 0.25 * deck.length or int(misses.argmin()) in marks:
            return None
        marks[int(misses.argmin())] = mark
    return PoseFit(card.pose, marks, card.score + half.score)


def _sighting(fit: PoseFit, lying: dict[Mark, tuple[Mark, float]], deck: DeckProfile) -> Sighting:
    """`lying` leads from a flattened mark to the photo's, and says how much its line was stretched."""
    printed, seen = [], []
    for index, flat in fit.marks.items():
        mark, stretch = lying[flat]
        place = complex(deck.places[index].x, deck.places[index].y)
        step = mark.axis * math.copysign(abs(fit.pose.turn) / stretch, (flat.axis / fit.pose.turn).real)
        for lever in (-_LEVER_MM / 2, _LEVER_MM / 2) if mark.is_numeral else (0,):
            printed.append(place + lever)
            seen.append(mark.at + lever * step)
    return np.array(printed), np.array(seen)
