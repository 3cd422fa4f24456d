"""Reads the rows before a player as their level. The rules settle unclear cards, never clear ones."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, islice, product
from math import dist

from companion.referee.lying import counting
from companion.referee.memory.cards import KnownCard
from companion.referee.memory.rows import Row
from companion.referee.regrouping import regroupings
from companion.referee.ruling import Laying
from companion.rules.cards import JOKER, NUMBER_CARDS, Card
from companion.rules.deck import impossible_card
from companion.rules.levels import Level
from companion.rules.matching import Fit, check_level, is_level, level_faults
from companion.rules.state import State

Groups = tuple[tuple[Card, ...], ...]
Cards = list[list[KnownCard]]

# From middle to middle: the two lines of a wrapped group, or cards laid side by side.
_NEIGHBOURS_MM = 115
_MOST_READINGS = 24


@dataclass(frozen=True, slots=True)
class LevelReading:
    """With no `valid` groups, `unclear` is a card on which the verdict hangs and `options` would mend it."""

    laying: Laying
    cards: Cards
    valid: Groups | None = None
    unclear: KnownCard | None = None
    options: tuple[Card, ...] = ()

    @property
    def all_cards(self) -> list[KnownCard]:
        return [card for cards in self.cards for card in cards]

    @property
    def as_read(self) -> Groups:
        return tuple(tuple(card.card or JOKER for card in cards) for cards in self.cards)


def read_level(state: State, name: str, rows: Sequence[Row], px_per_mm: float) -> LevelReading | None:
    """None if nothing lies there, or if nobody has entered the level yet."""
    level, jokers = state.level_of(name), state.setup.house.joker_groups
    layouts = list(_layouts(rows))
    if level is None or not layouts:
        return None
    holed = _with_holes(rows)
    for cards in (*layouts, *filter(None, [holed])):
        for groups in _readings(cards):
            if valid := _as_level(level, groups, cards, jokers, px_per_mm):
                fit = check_level(level, valid, joker_groups=jokers)
                return LevelReading(
                    Laying(name, level, valid, fit if isinstance(fit, Fit) else None), cards, valid
                )
    reading = _not_valid(state, name, level, layouts[0], px_per_mm)
    if (
        holed
        and not reading.unclear
        and (doubted := _not_valid(state, name, level, holed, px_per_mm)).unclear
    ):
        return doubted
    return reading


def _not_valid(state: State, name: str, level: Level, cards: Cards, px_per_mm: float) -> LevelReading:
    jokers = state.setup.house.joker_groups
    named = [card.card for row in cards for card in row]
    doubtful = [card for row in cards for card in row if not card.clear or _too_many(state, card.card, named)]

    def trying(first: Card) -> Groups:
        # A card that cannot be trusted gets the benefit of the doubt, which is to be a joker.
        return tuple(
            tuple(first if [c] == doubtful[:1] else JOKER if c in doubtful else c.card or JOKER for c in row)
            for row in cards
        )

    shown = tuple(tuple(card.card for card in row) for row in cards)
    if doubtful and _as_level(level, trying(JOKER), cards, True, px_per_mm):
        free = (card for card in NUMBER_CARDS if not _too_many(state, card, [card, *named]))
        options = [card for card in free if _as_level(level, trying(card), cards, jokers, px_per_mm)]
        return LevelReading(Laying(name, level, shown), cards, None, doubtful[0], (*options, JOKER))
    faults = level_faults(level, trying(JOKER), joker_groups=jokers)
    return LevelReading(Laying(name, level, shown, faults=tuple(faults)), cards)


def _too_many(state: State, card: Card | None, named: list[Card | None]) -> bool:
    return bool(card and card.is_number and impossible_card(state, [each for each in named if each == card]))


def _layouts(rows: Sequence[Row]) -> Iterator[Cards]:
    """What lies there: as seen; with the cards that others came to cover; without strays and phantoms."""
    whole = [counting(row) for row in rows]
    seen = [
        [card for card in cards if not card.covered] if len(row.open) > 1 else cards
        for row, cards in zip(rows, whole, strict=True)
    ]
    likely = [[card for card in cards if not card.may_be_nothing] for cards in seen]
    tried: list[Cards] = [[]]
    for layout in (likely, seen, whole, [cards for cards in likely if len(cards) > 1]):
        layout = [cards for cards in layout if cards]
        if layout not in tried:
            tried.append(layout)
            yield layout


def _with_holes(rows: Sequence[Row]) -> Cards:
    """Empty, unless the shape of a row shows a card that was overlooked."""
    layout, found = [counting(row) for row in rows], False
    for row, cards in zip(rows, layout, strict=True):
        if row.hole and not row.hole.card.dismissed and row.hole.behind in cards:
            cards.insert(cards.index(row.hole.behind) + 1, row.hole.card)
            found = True
    return layout if found else []


def _readings(cards: Cards) -> Iterator[Groups]:
    # A card that was read clearly keeps that identity as long as it lies in its place.
    options = [(*card.candidates, *filter(None, [card.former])) for row in cards for card in row]
    for chosen in islice(product(*options), _MOST_READINGS):
        each = iter(chosen)
        yield tuple(tuple(islice(each, len(row))) for row in cards)


def _as_level(level: Level, groups: Groups, cards: Cards, jokers: bool, px_per_mm: float) -> Groups | None:
    """Groups that touch are told apart, and a group on two lines is joined, only if their number is off."""
    if sum(map(len, groups)) < level.size:
        return None
    if len(groups) == len(level.parts):
        return groups if is_level(level, groups, joker_groups=jokers) else None
    neighbours = [
        (first, second)
        for first, second in combinations(range(len(cards)), 2)
        if len(groups) > len(level.parts)
        and min(dist(a.at, b.at) for a in cards[first] for b in cards[second]) < _NEIGHBOURS_MM * px_per_mm
    ]
    for _, regrouped in regroupings([list(group) for group in groups], neighbours, len(level.parts)):
        if is_level(level, regrouped, joker_groups=jokers):
            return tuple(map(tuple, regrouped))
    return None
