"""Matches the groups on the table to the parts of a level."""

from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from companion.rules import faults
from companion.rules.cards import Card
from companion.rules.groups import Group, meanings
from companion.rules.levels import Kind, Level, Part
from companion.rules.misfits import distance, fault_in, nearest

Cards = tuple[Card, ...]


class Fit(Struct, frozen=True):
    """How groups make a level. For each group as given: the part it fills, and everything it can mean."""

    parts: tuple[Part, ...]
    meanings: tuple[tuple[Group, ...], ...]

    @property
    def groups(self) -> tuple[Group, ...]:
        """Each group in its first meaning, which is the only one unless a joker is `unclear`."""
        return tuple(options[0] for options in self.meanings)

    @property
    def unclear(self) -> faults.UnclearJoker | None:
        """The first joker that the player must be asked about."""
        for number, options in enumerate(self.meanings):
            for index, card in enumerate(options[0].cards if len(options) > 1 else ()):
                if len(choices := self.joker_meanings(number, index)) > 1:
                    meant = tuple(filter(None, (each.number or each.colour for each in choices)))
                    return faults.UnclearJoker(card.plain, meant, group=number, index=index)
        return None

    def joker_meanings(self, group: int, index: int) -> Cards:
        """The card at that place, declared in each way that it can be meant."""
        return tuple(dict.fromkeys(option.cards[index] for option in self.meanings[group]))


def is_level(level: Level, groups: Sequence[Sequence[Card]], *, joker_groups: bool = True) -> bool:
    """The verdict of `check_level` without its reasons, and quicker."""
    return _first_order(level, _frozen(groups), joker_groups, None) is not None


def check_level(
    level: Level,
    groups: Sequence[Sequence[Card]],
    *,
    joker_groups: bool = True,
    kinds: Sequence[Kind] | None = None,
) -> Fit | faults.LevelFault:
    """How the groups make the level under some meaning of their jokers, or the main reason why not.

    Groups fill the parts in the order given if that works, else in the first order that does.
    `kinds` says what each group is meant as. `joker_groups` allows a group of jokers alone.
    """
    laid = _frozen(groups)
    order = _first_order(level, laid, joker_groups, kinds)
    if order is None:
        return level_faults(level, laid, joker_groups=joker_groups, kinds=kinds)[0]
    parts = tuple(level.parts[order.index(number)] for number in range(len(laid)))
    return Fit(parts, tuple(meanings(cards, part.kind) for cards, part in zip(laid, parts, strict=True)))


def level_faults(
    level: Level,
    groups: Sequence[Sequence[Card]],
    *,
    joker_groups: bool = True,
    kinds: Sequence[Kind] | None = None,
) -> list[faults.LevelFault]:
    """All that is wrong or still missing, one fault a group, for the match that needs the fewest changes."""
    laid = _frozen(groups)
    parts, unfilled = _closest_parts(level, laid, kinds), list(level.parts)
    extra: list[faults.LevelFault] = []
    found: list[faults.LevelFault] = []
    for number, (cards, part) in enumerate(zip(laid, parts, strict=True)):
        if part is None:
            extra.append(faults.ExtraGroup(cards, group=number))
            continue
        unfilled.remove(part)
        if fault := fault_in(cards, part, joker_groups):
            found.append(replace(fault, group=number))
    found.sort(key=lambda fault: isinstance(fault, faults.TooShort))
    return [*extra, *map(faults.MissingPart, unfilled), *found]


def ways_to_fill(
    level: Level, groups: Sequence[Sequence[Card]], *, joker_groups: bool = True
) -> list[tuple[Kind, ...]]:
    """Each choice of a kind for every group that makes the level. Among several, the player chooses."""
    laid = _frozen(groups)
    if len(laid) != len(level.parts):
        return []
    ways: dict[tuple[tuple[Kind, ...], int], None] = {((), 0): None}
    for cards in laid:
        fitting = [i for i, part in enumerate(level.parts) if _fills(cards, part, joker_groups)]
        ways = {
            ((*kinds, level.parts[i].kind), used | 1 << i): None
            for kinds, used in ways
            for i in fitting
            if not used >> i & 1
        }
    return list(dict.fromkeys(kinds for kinds, _ in ways))


def closest_groups(
    level: Level | None, groups: Sequence[Sequence[Card]], kinds: Sequence[Kind] | None = None
) -> tuple[Group, ...]:
    """What the groups count as when the table lets a wrong level stand."""
    laid = _frozen(groups)
    parts = _closest_parts(level, laid, kinds) if level else [None] * len(laid)
    closest = []
    for number, (cards, part) in enumerate(zip(laid, parts, strict=True)):
        allowed = [part.kind] if part else [kinds[number]] if kinds else list(Kind)
        closest.append(min((nearest(cards, kind) for kind in allowed), key=lambda near: near.wrong).group)
    return tuple(closest)


def _frozen(groups: Iterable[Sequence[Card]]) -> list[Cards]:
    return [tuple(cards) for cards in groups]


def _fills(cards: Cards, part: Part, joker_groups: bool) -> bool:
    return (
        len(cards) >= part.size
        and bool(meanings(cards, part.kind))
        and (joker_groups or any(card.is_number for card in cards))
    )


def _first_order(
    level: Level, groups: list[Cards], joker_groups: bool, kinds: Sequence[Kind] | None
) -> list[int] | None:
    """The group for each part, in the first order of the groups that works."""
    if len(groups) != len(level.parts):
        return None
    fitting = [
        [
            number
            for number, cards in enumerate(groups)
            if (not kinds or kinds[number] is part.kind) and _fills(cards, part, joker_groups)
        ]
        for part in level.parts
    ]
    # Remembering dead ends bounds the search by 2^parts where trying every order would take parts! steps.
    dead_ends: set[int] = set()

    def extend(part: int, used: int) -> list[int] | None:
        if part == len(fitting):
            return []
        if used not in dead_ends:
            for number in fitting[part]:
                if not used >> number & 1 and (rest := extend(part + 1, used | 1 << number)) is not None:
                    return [number, *rest]
            dead_ends.add(used)
        return None

    return extend(0, 0)


def _closest_parts(level: Level, groups: list[Cards], kinds: Sequence[Kind] | None) -> list[Part | None]:
    """The part for each group that leaves the fewest cards to change; None for a group too many."""
    # For each set of filled parts: its cost, and the (group, part) pairs behind it.
    best: dict[int, tuple[int, tuple[tuple[int, Part], ...]]] = {0: (0, ())}
    for number, cards in enumerate(groups):
        costs = [
            (1 << place, part, _cost(cards, part))
            for place, part in enumerate(level.parts)
            if not kinds or kinds[number] is part.kind
        ]
        for used, (total, pairs) in list(best.items()):
            for bit, part, cost in costs:
                if not used & bit and (used | bit not in best or total + cost < best[used | bit][0]):
                    best[used | bit] = (total + cost, (*pairs, (number, part)))
    _, chosen = min(best.values(), key=lambda entry: (-len(entry[1]), entry[0]))
    parts = dict(chosen)
    return [parts.get(number) for number in range(len(groups))]


def _cost(cards: Cards, part: Part) -> int:
    # Between equally distant matches, one that only lacks cards is likelier than one with a wrong card.
    return 100 * distance(cards, part) + nearest(cards, part.kind).wrong
