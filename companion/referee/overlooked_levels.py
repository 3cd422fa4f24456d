"""Cards that lay before a player when the round ended, and were never accepted as their level."""

from functools import partial

from companion.referee.case import Case
from companion.referee.journal import Line
from companion.referee.level_reading import read_level
from companion.referee.lying import counting
from companion.referee.ruling import Option, Question, Topic
from companion.rules import moves
from companion.rules.engine import apply
from companion.rules.levels import LAST_LEVEL
from companion.rules.state import State


def overlooked_levels(case: Case, last: Line) -> list[str]:
    """Whose they are. Cards that are laid out after the `last` discard are only being shown."""
    state, names = last.before, []
    for name, rows in case.survey(state).loose.items():
        level = None if state.player(name).laid else state.level_of(name)
        cards = sum(card.since < last.at for row in rows for card in counting(row))
        if level and cards >= level.size - 1:
            names.append(name)
    return names


def ask_had_laid(case: Case, name: str) -> None:
    question = Question(Topic.HAD_LAID, (True, False), name)
    case.ask(question, partial(_move_up, case, name), shown=partial(_has_moved_up, case, name))


def _move_up(case: Case, name: str, laid: Option) -> None:
    state = case.journal.state
    if laid and name in state.names and not state.player(name).laid:
        level = state.player(name).level
        move = moves.EndRound(None, (name,)) if level == LAST_LEVEL else moves.SetLevel(name, level + 1)
        case.journal.append(move, case.memory.now)


def _has_moved_up(case: Case, name: str) -> bool | None:
    """The player's level stone shows it, or else the level that they lay next."""
    state, stones = case.journal.state, case.memory.stones.seen
    if name not in state.names or (player := state.player(name)).laid:
        return False
    if stones and stones.levels.get(player.colour or "") == player.level + 1:
        return True
    above = apply(state, moves.SetLevel(name, min(player.level + 1, LAST_LEVEL)))
    lays_next = isinstance(above, State) and _lays(case, above, name) and not _lays(case, state, name)
    return lays_next or None


def _lays(case: Case, state: State, name: str) -> bool:
    rows = case.survey(state).loose.get(name)
    reading = read_level(state, name, rows, case.memory.view.px_per_mm) if rows else None
    return bool(reading and reading.valid)
