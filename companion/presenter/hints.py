"""Fouls and unfinished levels in words. A gentle table hears what would help, and not what is wrong."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeVar

from companion.referee.ruling import Foul, Laying
from companion.rules import Card, Level, State, moves
from companion.rules.faults import LevelFault
from companion.rules.repairs import smallest_repair
from companion.wording.language import _
from companion.wording.repairs import named_cards, repair_text
from companion.wording.rulings import foul_reason_text, foul_text, laying_text, remedy_text

Marked = TypeVar("Marked")

# A very wrong level takes a fifth of a second, and every view asks again.
_smallest_repair = lru_cache(maxsize=16)(smallest_repair)


class Hint(NamedTuple):
    """`places` are those of the cards that the text names, each a group and an index in it."""

    text: str
    places: tuple[tuple[int, int], ...]


class FoulWords(NamedTuple):
    """`hinted` are the cards that a hint names, if the text is one."""

    text: str
    reason: str
    steps: tuple[str, ...]
    hinted: frozenset[Card] | None = None


def foul_words(foul: Foul, state: State, gentle: bool) -> FoulWords:
    if gentle and isinstance(foul.refusal, LevelFault) and isinstance(foul.move, moves.Lay):
        level, groups = state.level_of(foul.player) if foul.player in state.names else None, foul.move.groups
        if hint := repair_hint(level, groups, state.setup.house.joker_groups):
            text = _("Not quite yet, {player}. {hint}").format(player=foul.player, hint=hint.text)
            hinted = frozenset(groups[group][index].plain for group, index in hint.places)
            return FoulWords(text, "", (_("Or take the cards back, and keep collecting."),), hinted)
    return FoulWords(foul_text(foul), foul_reason_text(foul), tuple(map(remedy_text, foul.remedies)))


def laying_words(laying: Laying, state: State, gentle: bool) -> str:
    joker_groups = state.setup.house.joker_groups
    hint = repair_hint(laying.level, laying.groups, joker_groups) if gentle and laying.faults else None
    return hint.text if hint else laying_text(laying)


def repair_hint(
    level: Level | None, groups: Sequence[Sequence[Card | None]], joker_groups: bool = True
) -> Hint | None:
    """None if the level or a card is unknown, or nothing is to be mended."""
    read = tuple(tuple(card for card in cards if card and not card.is_half_known) for cards in groups)
    if level is None or sum(map(len, read)) < sum(map(len, groups)):
        return None
    changes = _smallest_repair(level, read, joker_groups=joker_groups)
    return Hint(repair_text(changes), _places(named_cards(changes), read)) if changes else None


def marks_for_hint(named: Sequence[Marked], culprits: tuple[Marked, ...]) -> tuple[Marked, ...]:
    """A hint that names no card leaves a whole group marked, but no single card."""
    return tuple(named) if named or len(culprits) == 1 else culprits


def _places(
    named: Iterable[tuple[int, Card]], groups: Sequence[Sequence[Card]]
) -> tuple[tuple[int, int], ...]:
    """A rearrangement may have renumbered the groups, so the number only chooses among equal cards."""
    free = {(group, index): card for group, cards in enumerate(groups) for index, card in enumerate(cards)}
    places = []
    for group, card in named:
        if equal := [(place[0] == group, place) for place in free if free[place] == card]:
            places.append(max(equal)[1])
            del free[places[-1]]
    return tuple(places)
