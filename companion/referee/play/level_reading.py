"""Reads the rows before a player as their level, in each way that the camera's chances allow."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations
from math import dist, inf
from typing import NamedTuple, TypeAlias

from companion.referee import priors, rates
from companion.referee.evidence.beliefs import Belief, cards_like
from companion.referee.evidence.cards import FollowedCard
from companion.referee.evidence_window import EvidenceWindow
from companion.referee.play.places import absent_cost, present_cost, row_of
from companion.referee.regrouping import regroupings
from companion.rules.cards import JOKER, Card
from companion.rules.levels import Kind, Level
from companion.rules.matching import Fit, check_level, is_level
from companion.rules.setup import Master
from companion.rules.state import State

# From middle to middle: the two lines of a wrapped group, or cards laid side by side.
_NEIGHBOURS_MM = 115
# A reading that is less likely is tried only as one of all those that would fit.
_LISTED = 0.02
# One card is taken for another up to this cost, and two are up to half of it each.
_MOST_COST = 9
# Beside a valid reading, another is kept up to this cost more.
_RIVAL_COST = 4.5

Rows: TypeAlias = list[list[FollowedCard]]


class Taken(NamedTuple):
    """What a followed card is taken for: a card, none, or if it is `free` whichever would fit."""

    cost: float
    card: Card | None
    free: bool = False


class LevelReading(NamedTuple):
    """Each group as followed cards, and what each of them is. One that is left out is no card."""

    cost: float
    groups: Rows
    cards: dict[int, Card]
    # The number of a group, and a card that lies unseen under its first.
    covered: tuple[int, Card] | None = None

    @property
    def laid(self) -> tuple[tuple[Card, ...], ...]:
        groups = [tuple(self.cards[card.id] for card in group) for group in self.groups]
        if self.covered:
            groups[self.covered[0]] += self.covered[1:]
        return tuple(groups)


def in_rows(cards: Sequence[FollowedCard], now: EvidenceWindow) -> Rows:
    left, rows = {card.id: card for card in cards}, []
    for card in sorted(cards, key=lambda each: -each.born.at):
        if card.id in left:
            rows.append([left.pop(number) for number in row_of(card, now) if number in left])
    return sorted(rows, key=lambda row: min(card.id for card in row))


def possible_beliefs(state: State, cards: Sequence[FollowedCard], now: EvidenceWindow) -> dict[int, Belief]:
    """The deck has no further copy of a card that lies in a group, or that is read more clearly beside it."""
    lying, beliefs = [card for card in state.laid_cards if card.is_number], {}
    lying += (card for card in now.named_cards if card not in lying)
    for card in sorted(cards, key=lambda c: -c.belief.presence * c.belief.chance(c.belief.best or JOKER)):
        best = card.belief.best
        is_spent = best is not None and best.is_number and lying.count(best) >= state.setup.copies(best)
        beliefs[card.id] = card.belief
        if is_spent and not card.looks.named:
            twins = (each for each in now.cards if each.belief.best == best and each is not card)
            beliefs[card.id] = card.belief.without(
                lying, near=any(each.id in row_of(card, now) for each in twins)
            )
        lying += filter(None, [beliefs[card.id].best])
    return beliefs


def plain_reading(rows: Rows, beliefs: dict[int, Belief], now: EvidenceWindow) -> LevelReading:
    """Each card as what it most likely is, whatever the rules say. An unread one counts as a joker."""
    taken = {}
    for card in (card for row in rows for card in row):
        ways = _ways(card, beliefs[card.id], now)
        taken[card.id] = next(
            way for way in ways if card.belief.presence >= 1 / 2 or card.belief.best or not way.card
        )
    groups = [kept for row in rows if (kept := [card for card in row if taken[card.id].card])]
    cards = {number: each.card for number, each in taken.items() if each.card}
    return LevelReading(sum(each.cost for each in taken.values()), groups, cards)


def valid_readings(
    state: State, level: Level, rows: Rows, beliefs: dict[int, Belief], now: EvidenceWindow
) -> Iterator[LevelReading]:
    cards = [card for row in rows for card in row]
    if len(cards) < level.size:
        return
    ways = {card.id: _ways(card, beliefs[card.id], now) for card in cards}
    plain = {number: each[0] for number, each in ways.items()}
    others = [(n, way, way.cost - each[0].cost) for n, each in ways.items() for way in each[1:]]
    singles = [((n, way),) for n, way, more in others if more < _MOST_COST]
    cheap = [(n, way) for n, way, more in others if more < _MOST_COST / 2]
    pairs = [pair for pair in combinations(cheap, 2) if pair[0][0] != pair[1][0]]
    best, found = inf, list[object]()
    for changes in sorted(
        ((), *singles, *pairs), key=lambda some: sum(way.cost - plain[n].cost for n, way in some)
    ):
        if sum(way.cost for way in (plain | dict(changes)).values()) > best + _RIVAL_COST:
            return
        taken = plain | dict(changes)
        kept = [some for row in rows if (some := [card for card in row if taken[card.id].card])]
        groups = _as_level(level, kept, taken, now)
        if groups and (reading := _as_meant(state, level, groups, taken, beliefs, now)):
            best = min(best, reading.cost)
            # Several changes may come to the same, which must not count more than once.
            if reading[1:] not in found:
                found.append(reading[1:])
                yield reading


def _ways(card: FollowedCard, belief: Belief, now: EvidenceWindow) -> list[Taken]:
    there = present_cost(card, now)
    listed = {each: chance for each, chance in belief.chances.items() if chance >= _LISTED}
    unlisted = 1 - sum(listed.values())
    listed.setdefault(JOKER, belief.chance(JOKER))
    ways = [Taken(there + rates.cost(chance), each) for each, chance in listed.items()]
    ways += [
        Taken(there + rates.cost(unlisted), JOKER, True),
        Taken(absent_cost(card, belief, now), None),
    ]
    return sorted(ways, key=lambda way: way.cost)


def _as_level(level: Level, rows: Rows, taken: dict[int, Taken], now: EvidenceWindow) -> Rows | None:
    """Groups that touch are told apart, and a group on two lines is joined, only if their number is off."""
    if sum(map(len, rows)) < level.size:
        return None
    reach = _NEIGHBOURS_MM * now.evidence.px_per_mm
    neighbours = [
        (first, second)
        for first, second in combinations(range(len(rows)), 2)
        if len(rows) > len(level.parts)
        and any(dist(a.at, b.at) < reach for a in rows[first] for b in rows[second])
    ]
    layouts = (
        [rows]
        if len(rows) == len(level.parts)
        else (g for _, g in regroupings(rows, neighbours, len(level.parts)))
    )
    for groups in layouts:
        laid = tuple(tuple(taken[card.id].card or JOKER for card in group) for group in groups)
        if _is_level(level, laid):
            return groups
    return None


@lru_cache(maxsize=4096)
def _is_level(level: Level, groups: tuple[tuple[Card, ...], ...]) -> bool:
    return is_level(level, groups)


def _as_meant(
    state: State,
    level: Level,
    groups: Rows,
    taken: dict[int, Taken],
    beliefs: dict[int, Belief],
    now: EvidenceWindow,
) -> LevelReading | None:
    """Only a card's number matters to a set or run, and only its colour to a colour group.

    A free card may be whatever a joker in its place could stand for.
    """
    laid = [[taken[card.id].card or JOKER for card in group] for group in groups]
    fit, cards = check_level(level, laid), {}
    cost, spent = sum(each.cost for each in taken.values() if not each.card), spent_cards(state)
    for number, index, card in ((n, i, c) for n, group in enumerate(groups) for i, c in enumerate(group)):
        if not isinstance(fit, Fit):
            return None
        way, belief, is_colour = taken[card.id], beliefs[card.id], fit.parts[number].kind is Kind.COLOUR
        if way.free or laid[number][index].is_number:
            meant = fit.joker_meanings(number, index)
            halves = (Card(each.colour) if is_colour else Card(None, each.number) for each in meant)
            named = (belief.named_by(half, spent) for half in halves if half != Card())
            cards[card.id], chance = max(named, key=lambda pair: pair[1], default=(JOKER, 0))
        else:
            cards[card.id], chance = laid[number][index], belief.chance(laid[number][index])
        cost += present_cost(card, now) + rates.cost(chance)
        laid[number][index] = cards[card.id]
        spent = spent | {cards[card.id]} if state.setup.master is not Master.DECK else spent
        fit = check_level(level, laid) if way.free else fit
    runs = (group for group in fit.groups if group.kind is Kind.RUN) if isinstance(fit, Fit) else ()
    cost += priors.RUN_OUT_OF_SEQUENCE * sum(run.in_order not in (run.cards, run.cards[::-1]) for run in runs)
    return LevelReading(cost, groups, cards)


def spent_cards(state: State) -> frozenset[Card]:
    """The number cards of which every copy lies in a group."""
    lying = state.laid_cards
    if state.setup.master is Master.DECK:
        return frozenset(card for card in lying if lying.count(card) > 1)
    return frozenset(lying)


def cards_to_offer(belief: Belief, sorts: Sequence[Card], spent: frozenset[Card]) -> tuple[Card, ...]:
    """The cards of these sorts, as answers to the question which card it is. The likeliest come first."""
    cards = [card for sort in sorts if sort.is_number for card in cards_like(sort) if card not in spent]
    return tuple(sorted([*cards, JOKER], key=lambda card: -belief.chance(card)))
