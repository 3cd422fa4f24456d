"""The game's moves with the times at which they were seen, so that late evidence finds its turn."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import inf

from companion.referee.memory.cards import KnownCard
from companion.rules import moves
from companion.rules.engine import apply
from companion.rules.faults import Refusal
from companion.rules.moves import Move
from companion.rules.state import State

_ENDINGS = (moves.Discard, moves.PlaySkip, moves.PlayMaster, moves.Pass, moves.SetTurn)


@dataclass(eq=False, slots=True)
class Line:
    move: Move
    before: State
    at: float = -inf
    # The camera has not seen this move, or could not be sure of it.
    awaited: bool = False
    shaky: bool = False
    # The card that was added.
    card: KnownCard | None = None

    @property
    def player(self) -> str:
        return self.before.current.name

    @property
    def ends_turn(self) -> bool:
        return isinstance(bare(self.move), _ENDINGS)


@dataclass(frozen=True, slots=True)
class PastTurn:
    """`last` is the line that ended it."""

    lines: list[Line]
    began: float

    @property
    def last(self) -> Line:
        return self.lines[-1]

    @property
    def player(self) -> str:
        return self.last.player

    @property
    def ended(self) -> float:
        return self.last.at


class Journal:
    def __init__(self, state: State) -> None:
        self.state = state
        self.lines: list[Line] = []
        # The last line ends the round, which the table has yet to confirm.
        self.held = False
        # When the round began, or the referee first saw it.
        self.opened = -inf

    @property
    def settled(self) -> list[Move]:
        return [line.move for line in self.lines[: len(self.lines) - self.held]]

    @property
    def playing(self) -> State:
        """The state, short of a last discard that is not confirmed."""
        return self.lines[-1].before if self.held else self.state

    @property
    def began(self) -> float:
        """When the present turn began."""
        return next((turn.ended for turn in self.turns()), self.opened)

    def turns(self) -> Iterator[PastTurn]:
        """The finished turns of this round, the last one first."""
        round_, stop = self.playing.round, None
        for index in range(len(self.lines) - 1, -2, -1):
            line = self.lines[index] if index >= 0 and self.lines[index].before.round == round_ else None
            if line is None or line.ends_turn:
                if stop is not None:
                    yield PastTurn(self.lines[index + 1 : stop], line.at if line else self.opened)
                if line is None:
                    return
                stop = index + 1

    def last_turn(self, name: str) -> PastTurn | None:
        return next((turn for turn in self.turns() if turn.player == name), None)

    def append(self, move: Move, at: float) -> Line | Refusal:
        after = apply(self.state, move)
        if isinstance(after, Refusal):
            return after
        self.lines.append(Line(move, self.state, at))
        self.state, self.held = after, False
        return self.lines[-1]

    def hold_last(self) -> None:
        """Laying the last level wins at once. Any other end of a round may be a miscount."""
        wins = self.state.last_round is not None and self.state.last_round.out is None
        self.held = ends_round(self.lines[-1].before, self.state) and not wins

    def insert(self, before: Line, new: Sequence[Move]) -> bool:
        index = self.lines.index(before)
        return self._splice(index, index, [Line(move, before.before, before.at) for move in new])

    def rewrite(self, old: Sequence[Line], new: Sequence[Move]) -> bool:
        """Puts moves in place of adjacent lines. The last of them stays the same `Line`."""
        if old[0] not in self.lines:
            return False
        index, kept, was = self.lines.index(old[0]), old[-1], old[-1].move
        lines = [Line(move, kept.before, kept.at) for move in new[:-1]]
        if new:
            kept.move = new[-1]
            lines.append(kept)
        if not (done := self._splice(index, index + len(old), lines)):
            kept.move = was
        return done

    def cut(self, count: int) -> None:
        """Keeps the first `count` lines."""
        if count < len(self.lines):
            self.state, self.held = self.lines[count].before, False
            del self.lines[count:]

    def _splice(self, start: int, stop: int, new: list[Line]) -> bool:
        """Changes nothing unless all later moves still fit, each in its round."""
        state, lines, befores = self.lines[start].before, [*new, *self.lines[stop:]], []
        for line in lines:
            after = apply(state, line.move)
            if isinstance(after, Refusal) or state.round != line.before.round:
                return False
            befores.append(state)
            state = after
            if state.winner and not line.ends_turn:
                break
        if (state.round, state.winner) != (self.state.round, self.state.winner):
            self.held = bool(befores) and lines[len(befores) - 1].ends_turn and ends_round(befores[-1], state)
        for line, before in zip(lines, befores, strict=False):
            line.before = before
        self.lines[start:], self.state = lines[: len(befores)], state
        return True


def bare(move: Move) -> Move:
    return move.move if isinstance(move, moves.Overrule) else move


def ends_round(before: State, after: State) -> bool:
    return after.round != before.round or after.winner != before.winner
