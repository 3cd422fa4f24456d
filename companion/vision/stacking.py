"""What overlapping cards say about each other: which way a strip's card extends, and what is covered."""

from collections.abc import Sequence

from companion.table.deck import DeckProfile
from companion.vision.fitting import Fit

# Two cards cannot each lie on top of the other.
_CONFLICT_COST = 3.0
_BARE_PLACE_COST = 1.5
_ROUNDS = 3


def settle(fits: Sequence[Fit], deck: DeckProfile) -> list[Fit]:
    """Gives each card the rival pose that agrees best with the cards around it."""
    fits = list(fits)
    for _ in range(_ROUNDS):
        before = list(fits)
        for index, fit in enumerate(fits):
            if len(fit.rivals) > 1:
                others = around(fit, fits, deck)
                fits[index] = max(fit.rivals, key=lambda rival: _merit(rival, others, deck))
        if fits == before:
            break
    return fits


def around(fit: Fit, fits: Sequence[Fit], deck: DeckProfile) -> list[Fit]:
    reach = 1.6 * deck.length * abs(fit.pose.turn)
    return [other for other in fits if other is not fit and abs(other.pose.at - fit.pose.at) < reach]


def bare_places(fit: Fit, others: Sequence[Fit], deck: DeckProfile) -> list[int]:
    """The places that have no mark, though no other card lies on them."""
    above = [other for other in others if not lies_under(other, fit, deck)]
    return [
        index
        for index, place in enumerate(deck.places)
        if index not in fit.marks
        and not any(other.pose.covers(fit.pose.locate(place), deck, 0.6 * place.height) for other in above)
    ]


def lies_under(fit: Fit, other: Fit, deck: DeckProfile) -> bool:
    """Whether a whole mark of the other card shows within this one's outline."""
    return any(mark.whole > 0.5 and fit.pose.covers(mark.at, deck, -2) for mark in other.marks.values())


def _merit(fit: Fit, others: Sequence[Fit], deck: DeckProfile) -> float:
    conflicts = sum(lies_under(fit, other, deck) and lies_under(other, fit, deck) for other in others)
    return fit.score - _CONFLICT_COST * conflicts - _BARE_PLACE_COST * len(bare_places(fit, others, deck))
