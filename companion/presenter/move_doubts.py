"""What must be asked or told before a tapped move goes to the game."""

from typing import NamedTuple

from msgspec.structs import replace

from companion.presenter.hints import repair_hint
from companion.rules import Refusal, State, apply, moves, refusals
from companion.rules.faults import LevelFault, UnclearJoker
from companion.rules.laying import replaced
from companion.rules.matching import ways_to_fill
from companion.wording.cards import meaning_name
from companion.wording.language import _
from companion.wording.levels import kind_name
from companion.wording.refusals import refusal_text


class MoveDoubt(NamedTuple):
    """The move as each answer would make it."""

    question: str
    answers: dict[str, moves.Move]


class Objection(NamedTuple):
    """`overruled` is the move that lets it stand, if the rules can go on from that."""

    reason: str
    overruled: moves.Move | None


def examine(state: State, move: moves.Move, gentle: bool = False) -> MoveDoubt | Objection | None:
    if doubt := _kinds_doubt(state, move):
        return doubt
    result = apply(state, move)
    if not isinstance(result, Refusal):
        return None
    fault = result.fault if isinstance(result, refusals.DoesNotFit) else result
    if isinstance(fault, UnclearJoker) and (doubt := _joker_doubt(move, fault)):
        return doubt
    overruled = moves.Overrule(move) if isinstance(move, moves.TurnMove) else None
    laid = move.groups if gentle and isinstance(move, moves.Lay) and isinstance(result, LevelFault) else None
    hint = laid and repair_hint(state.level_of(state.current.name), laid, state.setup.house.joker_groups)
    reason = hint.text if hint else refusal_text(result)
    return Objection(reason, overruled if overruled and _accepted(state, overruled) else None)


def _accepted(state: State, move: moves.Move) -> bool:
    return not isinstance(apply(state, move), Refusal)


def _kinds_doubt(state: State, move: moves.Move) -> MoveDoubt | None:
    if not isinstance(move, moves.Lay | moves.SetGroups) or move.kinds:
        return None
    level = state.level_of(move.player if isinstance(move, moves.SetGroups) else state.current.name)
    ways = ways_to_fill(level, move.groups, joker_groups=state.setup.house.joker_groups) if level else []
    if len(ways) < 2:
        return None
    answers: dict[str, moves.Move] = {
        ", ".join(map(kind_name, way)): replace(move, kinds=way) for way in ways
    }
    return MoveDoubt(_("What are the groups, in the order entered?"), answers)


def _joker_doubt(move: moves.Move, fault: UnclearJoker) -> MoveDoubt | None:
    answers: dict[str, moves.Move] = {}
    for meaning in fault.meanings:
        joker = fault.card.declared(meaning)
        if isinstance(move, moves.Add):
            answers[meaning_name(meaning)] = replace(move, card=joker)
        elif isinstance(move, moves.Lay | moves.SetGroups) and fault.group is not None:
            cards = replaced(move.groups[fault.group], fault.index or 0, joker)
            answers[meaning_name(meaning)] = replace(move, groups=replaced(move.groups, fault.group, cards))
    if fault.group is None:
        return MoveDoubt(_("What does the joker stand for?"), answers) if answers else None
    question = _("What does card {index} of group {group} stand for?")
    return MoveDoubt(question.format(index=(fault.index or 0) + 1, group=fault.group + 1), answers)
