"""A round that is recorded by its outcome alone."""

from collections.abc import Callable
from enum import Enum, auto

from companion.presenter.players import stone_colours
from companion.rules import State, apply, moves


class PlayerOutcome(Enum):
    STAYED = auto()
    LAID = auto()
    OUT = auto()


class RoundOutcome:
    def __init__(self, state: State, changed: Callable[[], object]) -> None:
        self.outcomes = {
            player.name: PlayerOutcome.LAID if player.laid else PlayerOutcome.STAYED
            for player in state.players
        }
        self.colours = stone_colours(state)
        self._state, self._changed = state, changed

    def set(self, name: str, outcome: PlayerOutcome) -> None:
        """Only one player goes out."""
        if outcome is PlayerOutcome.OUT:
            self.outcomes = {
                each: PlayerOutcome.LAID if old is PlayerOutcome.OUT else old
                for each, old in self.outcomes.items()
            }
        self.outcomes[name] = outcome
        self._changed()

    @property
    def move(self) -> moves.EndRound:
        out = next((name for name, outcome in self.outcomes.items() if outcome is PlayerOutcome.OUT), None)
        return moves.EndRound(
            out, tuple(name for name, outcome in self.outcomes.items() if outcome is PlayerOutcome.LAID)
        )

    @property
    def complete(self) -> bool:
        """Somebody has gone out, or has won without."""
        after = apply(self._state, self.move)
        return bool(self.move.out or (isinstance(after, State) and after.winner))
