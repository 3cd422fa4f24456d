"""Numbers the cards of one photo by the order in which they lie."""

import math
from collections.abc import Sequence
from itertools import combinations

from companion.rules.cards import HIGHEST
from companion.table.deck import DeckProfile
from companion.vision.fitting import Fit

# The chance of each number, for one card.
Numbers = dict[int, float]

# The order counts for more than the reader, which has never seen this typeface.
_FLOOR = 0.03
_MISSING_COST = 0.5


def reading_order(cards: dict[Fit, Numbers], deck: DeckProfile) -> list[tuple[Fit, int]]:
    """The cards in rows, each with its number. The photo may be turned any way; numbers may be missing."""
    heading = sum((fit.pose.turn / abs(fit.pose.turn)) ** 4 for fit in cards) ** 0.25
    orders = [_rows(list(cards), heading / abs(heading) * 1j**quarter, deck) for quarter in range(4)]
    # Trying every choice of numbers is cheap: there are at most 6,435.
    _, order, numbers = max(
        (
            (_agreement([cards[fit] for fit in order], numbers), order, numbers)
            for order in orders
            for numbers in combinations(range(1, HIGHEST + 1), len(order))
        ),
        key=lambda choice: choice[0],
    )
    return list(zip(order, numbers, strict=True))


def _agreement(cards: Sequence[Numbers], numbers: Sequence[int]) -> float:
    read = sum(math.log(card.get(number, 0) + _FLOOR) for card, number in zip(cards, numbers, strict=True))
    return read - _MISSING_COST * (numbers[-1] - len(numbers))


def _rows(fits: list[Fit], rightwards: complex, deck: DeckProfile) -> list[Fit]:
    at = {fit: fit.pose.at / rightwards for fit in fits}
    rows: list[list[Fit]] = []
    for fit in sorted(fits, key=lambda fit: at[fit].imag):
        if not rows or at[fit].imag - at[rows[-1][-1]].imag > 0.6 * deck.width * abs(fit.pose.turn):
            rows.append([])
        rows[-1].append(fit)
    return [fit for row in rows for fit in sorted(row, key=lambda fit: at[fit].real)]
