"""The rows of cards in one view, with what the shape of each says about doubtful and overlooked cards."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from math import dist, inf
from statistics import median

from companion.referee import rates
from companion.referee.evidence.beliefs import CLEAR
from companion.rules.cards import KEEP_CARD, SKIP
from companion.table.geometry import Outline, Point
from companion.table.table_view import TableView
from companion.table.view import SeenCard

Cards = tuple[SeenCard, ...]

# A card that is overlooked in a fan doubles the step between its neighbours, and a phantom halves it.
_GAP_STEPS, _CROWDED_STEPS = 1.8, 0.7
# The step of a fan, in widths of a card.
_STEP_WIDTHS, _SIDE_BY_SIDE = 20 / 56, 0.85
# The top card shows more than half of its marks.
_HALF_OPEN = 0.55


def rows_in(view: TableView) -> Iterator[tuple[int | None, Cards, Cards]]:
    """Each row's seat, its cards, and the doubtful cards that would join it."""
    for number, seat in enumerate(view.seats):
        for index, cards in enumerate((*(group.cards for group in seat.groups), *((c,) for c in seat.lone))):
            if any(seen.card not in (SKIP, KEEP_CARD) for seen in cards):
                doubts = (each.card for each in seat.doubts if each.group == index and not each.is_glare)
                yield number, cards, tuple(each for each in doubts if each.readings)
    for group in view.elsewhere:
        if any(seen.readings for seen in group.cards):
            yield None, group.cards, ()


def completed(cards: Cards, doubts: Cards, *, is_in_sight: bool) -> list[SeenCard]:
    """The row with its doubtful cards in their places, and an unread one where a card seems overlooked."""
    row = list(cards)
    for doubt in doubts:
        row.insert(min(range(len(row) + 1), key=lambda at: _length([*row[:at], doubt, *row[at:]])), doubt)
    if len(row) > 1:
        row = [_weighed(row, index) if seen.presence < CLEAR else seen for index, seen in enumerate(row)]
    if len(row) > 1 and not any(seen.openness >= _HALF_OPEN for seen in row):
        return [*row, _unread(row[-1].outline, row[-2].at, row[-1].at, 1, rates.ON_TOP)]
    if len(row) == 1 and row[0].openness < _HALF_OPEN and row[0].readings and is_in_sight:
        return [
            *row,
            _unread(row[0].outline, row[0].outline[0], row[0].outline[1], _STEP_WIDTHS, rates.ON_TOP),
        ]
    *usual, (widest, index) = sorted((step, n) for n, step in enumerate(_steps(row) or [0]))
    width = _width(row[0])
    # Of two cards, only their width tells. Those that lie side by side are no fan.
    step = usual[-1][0] if usual else _STEP_WIDTHS * width if widest < _SIDE_BY_SIDE * width else inf
    if widest >= _GAP_STEPS * step:
        row.insert(
            index + 1, _unread(row[index].outline, row[index].at, row[index + 1].at, 0.5, rates.IN_GAP)
        )
    return row


def _weighed(row: list[SeenCard], index: int) -> SeenCard:
    seen, others, steps = row[index], row[:index] + row[index + 1 :], _steps(row)
    usual = median(_steps(others) or steps)
    is_crowded = others[1:] and min(steps[max(index - 1, 0) : index + 1]) < _CROWDED_STEPS * min(
        usual, max(steps)
    )
    # One card that is found twice reads the same both times.
    is_twin = (
        seen.card
        and seen.card.is_number
        and any(each.card == seen.card and each.presence > seen.presence for each in others)
    )
    if is_crowded or is_twin:
        factor = rates.OUT_OF_STEP
    elif len(row) == 3 and index == 1 and max(steps) < _CROWDED_STEPS * _STEP_WIDTHS * _width(seen):
        # A tight fan of three looks the same as a phantom between two.
        return seen
    elif 0 < index < len(others) or not any(each.openness >= _HALF_OPEN for each in others):
        factor = rates.IN_STEP
    elif others[1:] and steps[index - (index > 0)] < _GAP_STEPS * _CROWDED_STEPS * usual:
        factor = rates.IN_STEP_AT_END
    else:
        return seen
    odds = factor * seen.presence / (1 - seen.presence)
    presence = odds / (1 + odds)
    # That it is there makes it no easier to read.
    readings = tuple(
        replace(each, chance=each.chance * min(1, seen.presence / presence)) for each in seen.readings
    )
    return replace(seen, readings=readings, presence=presence)


def _unread(beside: Outline, start: Point, end: Point, share: float, presence: float) -> SeenCard:
    """A card that lies off another by a share of the way from `start` to `end`."""
    x, y = (share * (b - a) for a, b in zip(start, end, strict=True))
    return SeenCard((), tuple((px + x, py + y) for px, py in beside), presence, openness=0)


def _width(seen: SeenCard) -> float:
    return min(dist(a, b) for a, b in pairwise(seen.outline))


def _steps(row: Sequence[SeenCard]) -> list[float]:
    return [dist(a.at, b.at) for a, b in pairwise(row)]


def _length(row: Sequence[SeenCard]) -> float:
    return sum(_steps(row))
