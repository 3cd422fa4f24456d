"""A game's moves as they now stand, after any undoing and correcting."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from companion.errors import BadInputError
from companion.rules import moves, refusals
from companion.rules.engine import apply
from companion.rules.faults import Refusal
from companion.rules.script import parse_move, write_move
from companion.rules.setup import Setup
from companion.rules.state import State, new_game

# These mean the same in whichever round a correction makes them fall.
_TIMELESS = (moves.NameLevel, moves.SetTrack, moves.SetLevel, moves.Join, moves.Leave, moves.Reseat)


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


class _Correction(NamedTuple):
    """The entries from `start` on, before and after."""

    start: int
    before: list[Entry]
    after: list[Entry]

    @property
    def end(self) -> int:
        return self.start + len(self.after)


class History:
    def __init__(self, setup: Setup) -> None:
        self.first = new_game(setup)
        self.entries: list[Entry] = []
        self._corrections: list[_Correction] = []
        self._undone: list[Entry | _Correction] = []

    def state_before(self, index: int) -> State:
        return self.entries[index - 1].state if index else self.first

    @property
    def state(self) -> State:
        return self.state_before(len(self.entries))

    @property
    def can_undo(self) -> bool:
        return bool(self.entries or self._corrections)

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def play(self, start: int, played: Sequence[moves.Move | str]) -> Refusal | None:
        """Puts moves in place of all entries from `start` on. A refusal changes nothing."""
        entries = _entries(self.state_before(start), played)
        if isinstance(entries, Refusal):
            return entries
        if self._corrections and self._corrections[-1].end > start:
            self._corrections.clear()  # The entries that undoing them would restore are gone.
        self.entries[start:] = entries
        self._undone.clear()
        return None

    def correct(self, start: int, stop: int, played: Sequence[moves.Move | str]) -> Refusal | None:
        """Puts moves in place of the entries from `start` up to `stop`, and replays the later ones."""
        entries = _entries(self.state_before(start), played)
        if isinstance(entries, Refusal):
            return entries
        if entries:
            earlier = (move for each in self.entries[start:stop] for move in (*each.corrected, each.move))
            entries[0] = replace(entries[0], corrected=tuple(earlier))
        for entry in self.entries[stop:]:
            entries.append(_replayed(entry, entries[-1].state if entries else self.state_before(start)))
        self._corrections.append(_Correction(start, self.entries[start:], entries))
        self.entries[start:] = entries
        self._undone.clear()
        return None

    def undo(self) -> None:
        """Takes back the last move, or a correction if that came later."""
        if self._corrections and self._corrections[-1].end == len(self.entries):
            correction = self._corrections.pop()
            self.entries[correction.start :] = correction.before
            self._undone.append(correction)
        else:
            self._undone.append(self.entries.pop())

    def redo(self) -> None:
        undone = self._undone.pop()
        if isinstance(undone, Entry):
            self.entries.append(undone)
        else:
            self.entries[undone.start :] = undone.after
            self._corrections.append(undone)


def _entries(state: State, played: Sequence[moves.Move | str]) -> list[Entry] | Refusal:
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


def _replayed(entry: Entry, state: State) -> Entry:
    """A move is never credited to another player or round than the one that it was made in."""
    result: State | Refusal
    if state.winner or isinstance(entry.move, _TIMELESS):
        result = apply(state, entry.move)
    elif entry.round != state.round:
        result = refusals.OtherRound(entry.round)
    elif isinstance(entry.move, moves.TurnMove) and entry.turn and entry.turn != state.turn:
        result = refusals.OutOfTurn(entry.turn, state.current.name)
    else:
        result = apply(state, entry.move)
    if isinstance(result, Refusal):
        return replace(entry, state=state, misfit=result)
    return replace(entry, state=result, misfit=None)
