"""`apply`: a state and a move give the next state, or a refusal."""

from collections.abc import Callable, Iterable
from typing import Any

from msgspec.structs import replace

from companion.rules import corrections, discarding, drawing, laying, moves, refusals, rounds, seating
from companion.rules.faults import Refusal
from companion.rules.state import NoSuchPlayerError, State, Step

# The step that each move of a turn belongs to, and the rule that judges it.
_TURN_RULES: dict[type[moves.Move], tuple[Step, Callable[[State, Any, bool], State | Refusal]]] = {
    moves.Roll: (Step.ROLL, drawing.roll),
    moves.MoveTo: (Step.MOVE, drawing.move_to),
    moves.Choose: (Step.CHOOSE, drawing.choose),
    moves.Swap: (Step.SWAP, drawing.swap),
    moves.Take: (Step.PLAY, drawing.take),
    moves.Lay: (Step.PLAY, laying.lay),
    moves.Add: (Step.PLAY, laying.add),
    moves.PickUp: (Step.PLAY, laying.pick_up),
    moves.Discard: (Step.PLAY, discarding.discard),
    moves.PlaySkip: (Step.PLAY, discarding.play_skip),
    moves.PlayMaster: (Step.PLAY, discarding.play_master),
    moves.Pass: (Step.PLAY, discarding.pass_on),
}
_TABLE_RULES: dict[type[moves.Move], Callable[[State, Any], State | Refusal]] = {
    moves.TurnUp: drawing.turn_up,
    moves.Reshuffle: drawing.reshuffle,
    moves.Lapse: drawing.lapse,
    moves.EndRound: rounds.record_outcome,
    moves.TakeBackLevel: corrections.take_back_level,
    moves.TakeBackCard: corrections.take_back_card,
    moves.SetLevel: corrections.set_level,
    moves.SetHand: corrections.set_hand,
    moves.SetField: corrections.set_field,
    moves.SetSkipped: corrections.set_skipped,
    moves.SetPile: corrections.set_pile,
    moves.SetGroups: corrections.set_groups,
    moves.SetTurn: corrections.set_turn,
    moves.SetDealer: corrections.set_dealer,
    moves.SetTrack: corrections.set_track,
    moves.SetLevelsOnly: corrections.set_levels_only,
    moves.NameLevel: corrections.name_level,
    moves.Join: seating.join,
    moves.Leave: seating.leave,
    moves.Reseat: seating.reseat,
}
_BOARD_MOVES = frozenset({moves.Roll, moves.MoveTo, moves.Choose, moves.Swap, moves.SetField, moves.SetTrack})
_CARD_GAME_MOVES = frozenset({moves.PlaySkip, moves.PlayMaster, moves.SetSkipped})


def apply(state: State, move: moves.Move) -> State | Refusal:
    """The state after `move`, or why the rules refuse it. `state` itself never changes."""
    if state.winner:
        return refusals.GameOver(state.winner)
    overruled = False
    while isinstance(move, moves.Overrule):
        move, overruled = move.move, True
    if is_foreign(move, state.setup.has_board):
        return refusals.ForeignMove()
    try:
        if isinstance(move, moves.TurnMove):
            return _play(state, move, overruled)
        return _TABLE_RULES[type(move)](state, move)
    except NoSuchPlayerError as error:
        return refusals.UnknownPlayer(error.args[0])


def apply_all(state: State, sequence: Iterable[moves.Move]) -> State | Refusal:
    """The state after all the moves, or the first refusal."""
    for move in sequence:
        result = apply(state, move)
        if isinstance(result, Refusal):
            return result
        state = result
    return state


def is_foreign(move: moves.Move, has_board: bool) -> bool:
    return type(move) in (_CARD_GAME_MOVES if has_board else _BOARD_MOVES)


def _play(state: State, move: moves.TurnMove, overruled: bool) -> State | Refusal:
    step, rule = _TURN_RULES[type(move)]
    if isinstance(move, moves.Discard) and move.by and move.by != state.turn:
        player = state.player(move.by)
        if not overruled:
            return refusals.OutOfTurn(player.name, state.current.name)
        # Left to stand, it counts as that player's whole turn, with one card drawn.
        state = replace(rounds.begin_turn(state, player.name), step=Step.DRAW)
    if state.step is Step.DRAW:
        state = drawing.draw_one(state)
    if state.step is not step:
        return refusals.OutOfOrder(state.current.name, state.step)
    return rule(state, move, overruled)
