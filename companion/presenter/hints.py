"""Fouls and unfinished levels in words. A gentle table hears what would help, and not what is wrong."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from companion.referee.ruling import Foul, Laying
from companion.rules import Card, Level, State, moves
from companion.rules.faults import LevelFault
from companion.rules.repairs import smallest_repair
from companion.wording.language import _
from companion.wording.repairs import repair_text
from companion.wording.rulings import foul_reason_text, foul_text, laying_text, remedy_text

# A very wrong level takes a fifth of a second, and every view asks again.
_smallest_repair = lru_cache(maxsize=16)(smallest_repair)


class FoulWords(NamedTuple):
    text: str
    reason: str
    steps: tuple[str, ...]


def foul_words(foul: Foul, state: State, gentle: bool) -> FoulWords:
    steps = tuple(map(remedy_text, foul.remedies))
    if gentle and isinstance(foul.refusal, LevelFault) and isinstance(foul.move, moves.Lay):
        level = state.level_of(foul.player) if foul.player in state.names else None
        if hint := repair_hint(level, foul.move.groups, state.setup.house.joker_groups):
            text = _("Not quite yet, {player}. {hint}").format(player=foul.player, hint=hint)
            return FoulWords(text, "", (_("Or take the cards back, and keep collecting."),))
    return FoulWords(foul_text(foul), foul_reason_text(foul), steps)


def laying_words(laying: Laying, state: State, gentle: bool) -> str:
    joker_groups = state.setup.house.joker_groups
    hint = repair_hint(laying.level, laying.groups, joker_groups) if gentle and laying.faults else ""
    return hint or laying_text(laying)


def repair_hint(
    level: Level | None, groups: Sequence[Sequence[Card | None]], joker_groups: bool = True
) -> str:
    """Empty if the level or a card is unknown."""
    read = tuple(tuple(card for card in cards if card and not card.is_half_known) for cards in groups)
    if level is None or sum(map(len, read)) < sum(map(len, groups)):
        return ""
    return repair_text(_smallest_repair(level, read, joker_groups=joker_groups))
