"""Finds the game's groups among the rows on the table, and so what is new, changed or gone."""

from dataclasses import dataclass, field
from itertools import pairwise
from math import dist
from typing import TypeAlias

from companion.referee.memory.cards import KnownCard
from companion.referee.memory.rows import Row
from companion.referee.memory.table import TableMemory, seat_of
from companion.rules.cards import NUMBERS, Card
from companion.rules.groups import Group
from companion.rules.levels import Kind
from companion.rules.state import State

# A group's owner, and its place among their groups.
Key: TypeAlias = tuple[str, int]
# The groups that a card may belong to, each with what it would stand for there if it is a joker.
Joins: TypeAlias = tuple[tuple[Key, int | None], ...]

# From middle to middle: a card on a second line is a card's length away, and a little more.
_BESIDE_MM = 130


@dataclass(frozen=True, slots=True)
class Extra:
    """A new card. It lies in or, if `apart`, beside the groups in `joins`."""

    card: KnownCard
    row: Row
    joins: Joins
    apart: bool = False


@dataclass(frozen=True, slots=True)
class Exchange:
    """`card` lies in the slot where the game has `old`."""

    card: KnownCard
    row: Row
    key: Key
    old: Card


@dataclass(slots=True)
class Lying:
    groups: dict[Key, Group]
    rows: dict[Key, list[Row]]
    missing: dict[Key, list[Card]]
    found: dict[KnownCard, tuple[Key, Card]] = field(default_factory=dict)
    extras: list[Extra] = field(default_factory=list)
    exchanges: list[Exchange] = field(default_factory=list)
    # By player: the rows at their seat that belong to no group.
    loose: dict[str, list[Row]] = field(default_factory=dict)

    def bind(self) -> None:
        """Lets each card remember what the game holds it to be."""
        for card, (_, laid) in self.found.items():
            card.count_as(laid.plain)

    def claim(self, card: KnownCard, row: Row, key: Key, laid: Card) -> None:
        self.missing[key].remove(laid)
        self.found[card] = key, laid
        if row not in self.rows[key]:
            self.rows[key].append(row)


class Surveyor:
    """Works out a `Lying` once for each state of the rows and the groups."""

    def __init__(self, memory: TableMemory) -> None:
        self._memory = memory
        self._version = -1
        self._known: dict[object, Lying] = {}

    def __call__(self, state: State) -> Lying:
        if self._version != self._memory.rows.version:
            self._version, self._known = self._memory.rows.version, {}
        key = tuple([(player.name, player.seat, player.groups) for player in state.players])
        if key not in self._known:
            self._known[key] = _survey(state, self._memory.rows.rows, self._memory.view.px_per_mm)
        return self._known[key]


def counting(row: Row) -> list[KnownCard]:
    return [card for card in row.cards if not card.dismissed]


def _survey(state: State, rows: list[Row], px_per_mm: float) -> Lying:
    groups = {(each.name, n): group for each in state.players for n, group in enumerate(each.groups)}
    lying = Lying(groups, {key: [] for key in groups}, {key: list(g.cards) for key, g in groups.items()})
    seats: dict[int | None, str] = {seat_of(player): player.name for player in state.players}
    rows = sorted((row for row in rows if counting(row)), key=lambda row: row.order)
    _find_numbers(lying, rows, seats)
    for key, found in lying.rows.items():
        if not found and any(card.is_joker for card in lying.missing[key]):
            taken = [row for each in lying.rows.values() for row in each]
            free = (row for row in rows if row not in taken and seats.get(row.seat) == key[0])
            found += [row for row in free if any(c.card and c.card.is_joker for c in row.cards)][:1]
    anchored = {row: keys for row in rows if (keys := [k for k, found in lying.rows.items() if row in found])}
    joins = {row: _unplaced(lying, row, keys) for row, keys in anchored.items()}
    # An unclear card on one line of a group must not take the place of a clear one on the next.
    # Nor must a joker that seems covered in a spread line, when it has only gone on to the next.
    in_view = {
        row: {c: j for c, j in joins[row].items() if not c.covered or not row.open[1:]} for row in joins
    }
    for cards, exactly in ((in_view, True), (joins, True), (joins, False)):
        for row in anchored:
            _find_others(lying, row, cards[row], exactly)
    for row, keys in anchored.items():
        _sort_out(lying, row, keys, joins[row])
    for row in rows:
        if row not in anchored:
            name = seats.get(row.seat)
            if name:
                lying.loose.setdefault(name, []).append(row)
            if name is None or state.player(name).laid:
                _lay_beside(lying, row, px_per_mm)
    return lying


def _find_numbers(lying: Lying, rows: list[Row], seats: dict[int | None, str]) -> None:
    """A card that is seen twice counts where most of its group is."""
    homes: dict[Card | None, list[Key]] = {}
    for key, group in lying.groups.items():
        for laid in group.cards:
            if laid.is_number:
                homes.setdefault(laid, []).append(key)
    shares: dict[tuple[Key, Row], list[KnownCard]] = {}
    for row in rows:
        for card in counting(row):
            for key in homes.get(card.card, ()):
                shares.setdefault((key, row), []).append(card)

    def weight(entry: tuple[tuple[Key, Row], list[KnownCard]]) -> float:
        (key, row), cards = entry
        return sum(1 + (card.counted == card.card) for card in cards) + (seats.get(row.seat) == key[0]) / 2

    for (key, row), cards in sorted(shares.items(), key=weight, reverse=True):
        stray = len(cards) == 1 and not cards[0].counted and lying.rows[key] and seats.get(row.seat) != key[0]
        for card in sorted(cards, key=lambda each: (each.counted != each.card, each.covered)):
            if not stray and card.card in lying.missing[key] and card not in lying.found:
                lying.claim(card, row, key, card.card)


def _unplaced(lying: Lying, row: Row, keys: list[Key]) -> dict[KnownCard, Joins]:
    """The cards of a row that are not found yet, the longest known first."""
    cards = counting(row)
    rest = sorted((card for card in cards if card not in lying.found), key=lambda c: (not c.counted, c.since))
    # A joker that is missing from a spread line has rather gone on to the next than been covered.
    spread = [card for card in cards if row.squared or not card.covered or card in lying.found]
    lines = {card: spread if card in spread else cards for card in rest}
    return {card: _joins(lying, line, line.index(card), keys) for card, line in lines.items()}


def _find_others(lying: Lying, row: Row, joins: dict[KnownCard, Joins], exactly: bool) -> None:
    """Finds the jokers, and the laid cards that are now read unclearly."""
    for card in joins:
        for key, meaning in joins[card]:
            laid = next((c for c in lying.missing[key] if _may_be(card, c, meaning, exactly)), None)
            if laid and card not in lying.found:
                lying.claim(card, row, key, laid)


def _sort_out(lying: Lying, row: Row, keys: list[Key], joins: dict[KnownCard, Joins]) -> None:
    """Tells the cards that are new from those that lie in another's slot."""
    for card in [card for card in joins if card not in lying.found]:
        if card.covered and (card.counted or not card.confirmed):
            continue
        twins = (c for c, (key, _) in lying.found.items() if key in keys and c.card == card.card)
        if card.counted and (twin := next((c for c in twins if not c.counted), None)):
            # Jokers look alike, so the memory may have taken the new one for the old.
            lying.found[card] = lying.found.pop(twin)
            lying.extras.append(Extra(twin, row, joins[card]))
            continue
        olds = ((key, old) for key in keys for old in lying.missing[key] if old.plain == card.counted)
        key, old = next(olds, (keys[0], None))
        if old and not _covers_end(lying.groups[key], old, card.card):
            lying.missing[key].remove(old)
            lying.exchanges.append(Exchange(card, row, key, old))
        else:
            lying.extras.append(Extra(card, row, joins[card]))


def _may_be(card: KnownCard, laid: Card, meaning: int | None, exactly: bool) -> bool:
    if exactly:
        return laid.plain == card.card and (meaning is None or meaning == laid.number)
    if laid.plain in card.candidates or (card.counted is None and laid.plain == card.former):
        return True
    return not card.clear and card.counted in (None, laid.plain)


def _covers_end(group: Group, old: Card, new: Card | None) -> bool:
    """The next card of a run, put right on top of its last one."""
    if group.kind is not Kind.RUN or not (new and new.number and old.number):
        return False
    return new.number in group.open_numbers and abs(new.number - old.number) == 1


def _joins(lying: Lying, cards: list[KnownCard], place: int, keys: list[Key]) -> Joins:
    sides = (reversed(cards[:place]), iter(cards[place + 1 :]))
    beside = (next((lying.found[c][0] for c in side if c in lying.found), None) for side in sides)
    nearest = dict.fromkeys(key for key in beside if key) or keys
    card = cards[place].card
    return tuple(
        (key, _meaning(lying, cards, place, key) if card and card.is_joker else None) for key in nearest
    )


def _meaning(lying: Lying, cards: list[KnownCard], place: int, key: Key) -> int | None:
    """The number that a joker's place in a run gives it."""
    group = lying.groups[key]
    if group.kind is not Kind.RUN:
        return None
    found = ((index, lying.found.get(card)) for index, card in enumerate(cards))
    known = [(index, each[1].number) for index, each in found if each and each[0] == key and each[1].number]
    if not known:
        return None
    steps = {(b - a) / (j - i) for (i, a), (j, b) in pairwise(known)}
    if not steps:
        steps = {-1 if (group.cards[1].number or 0) < (group.cards[0].number or 0) else 1}
    index, number = min(known, key=lambda entry: abs(entry[0] - place))
    if steps in ({1}, {-1}):
        meaning = number + (place - index) * int(steps.pop())
    elif place in (0, len(cards) - 1) and number in (group.low, group.high):
        meaning = number + abs(place - index) * (1 if number == group.high else -1)
    else:
        return None
    return meaning if meaning in NUMBERS else None


def _lay_beside(lying: Lying, row: Row, px_per_mm: float) -> None:
    """Cards that begin a second line, or lie a little apart from their group."""
    cards = [card for card in counting(row) if not card.covered]
    away = {
        key: min(dist(card.at, other.at) for card in cards for each in found for other in each.cards)
        for key, found in lying.rows.items()
        if found and cards
    }
    near = sorted((key for key in away if away[key] < _BESIDE_MM * px_per_mm), key=lambda key: away[key])
    for card in cards if near else ():
        known = ((key, c) for key in near for c in lying.missing[key] if c.plain == card.card)
        if match := next(known, None):
            lying.claim(card, row, *match)
        else:
            lying.extras.append(Extra(card, row, tuple((key, None) for key in near), apart=True))
