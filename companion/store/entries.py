"""A move in a game's history."""

from collections.abc import Sequence

from msgspec import Struct

from companion.errors import BadInputError
from companion.rules import moves, refusals
from companion.rules.engine import apply
from companion.rules.faults import Refusal
from companion.rules.script import parse_move, write_move
from companion.rules.state import RoundResult, State


class Entry(Struct, frozen=True):
    """One move, made in `round` during the turn of `turn`, and the state after it.

    A move that a correction has left unfit stays in the list with its `misfit`, and has no effect.
    """

    move: moves.Move
    turn: str | None
    round: int
    state: State
    misfit: Refusal | None = None
    # What stood here before it was corrected, the oldest first.
    corrected: tuple[moves.Move, ...] = ()

    @property
    def ending(self) -> moves.EndRound | None:
        """If this move ended its round: who went out, and who else had laid."""
        result = self.state.last_round
        if self.misfit or result is None or result.round != self.round:
            return None
        laid = (each.name for each in result.advances if each.after > each.before and each.name != result.out)
        return moves.EndRound(result.out, tuple(sorted(laid)))


def round_results(entries: Sequence[Entry]) -> list[RoundResult]:
    """How each round ended."""
    results = (entry.state.last_round for entry in entries)
    return list({result.round: result for result in results if result}.values())


def entries_of(state: State, played: Sequence[moves.Move | str]) -> list[Entry] | Refusal:
    entries = []
    for given in played:
        if not isinstance(given, str) and isinstance(refusal := apply(state, given), Refusal):
            return refusal
        # What counts is the move as it reads back from its statement, so a reopened game is the same game.
        try:
            move = parse_move(given if isinstance(given, str) else write_move(given), state)
        except BadInputError:
            return refusals.ForeignMove()
        result = apply(state, move)
        if isinstance(result, Refusal):
            return result
        entries.append(Entry(move, state.turn, state.round, result))
        state = result
    return entries
