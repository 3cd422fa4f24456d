"""Finds, from the shape of a row, the place of a card that the camera has overlooked."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import dist

from companion.referee.memory.cards import KnownCard
from companion.table.view import SeenCard

# A card that is overlooked in a fan doubles the step between its neighbours.
_GAP_STEPS = 1.8
# The top card shows more than half of its marks.
_HALF_OPEN = 0.55


@dataclass(frozen=True, slots=True)
class Hole:
    """An unread `card` seems to lie next after the card `behind`."""

    card: KnownCard
    behind: KnownCard


def find_hole(cards: Sequence[KnownCard], earlier: Hole | None) -> Hole | None:
    """`cards` are those in view. What the players said about the `earlier` hole holds while it is there."""
    if len(cards) < 2:
        return None
    *usual, (widest, behind) = sorted(((dist(a.at, b.at), a) for a, b in pairwise(cards)), key=lambda s: s[0])
    if len(usual) < 2 or widest < _GAP_STEPS * usual[-1][0]:
        if any(card.seen.openness >= _HALF_OPEN for card in cards):
            return None
        behind = cards[-1]
    card = earlier.card if earlier else KnownCard(SeenCard((), behind.outline), behind.absent, behind.since)
    return Hole(card, behind)
