"""How much of the beam's weight agrees, and so which moves may be shown and which be logged."""

from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import accumulate
from math import exp

from companion.referee.hypothesis import Hypothesis, Phase, Played
from companion.rules.state import State

# A wrong move that is logged in silence is held to be as bad as a dozen taps.
SURE = 0.92
# Enough to show a move of the turn that is being played.
LIKELY = 0.8
# A game's end cannot be taken back.
CERTAIN = 0.98


class Consensus:
    """`first` is the state before the moves of every leaf."""

    def __init__(self, leaves: Sequence[Hypothesis], first: State) -> None:
        self.leader, self._first = leaves[0], first
        weights = [exp(leaves[0].cost - leaf.cost) for leaf in leaves]
        self.weighed = [(leaf, weight / sum(weights)) for leaf, weight in zip(leaves, weights, strict=True)]

    def weight(self, holds: Callable[[Hypothesis], object]) -> float:
        return sum(weight for leaf, weight in self.weighed if holds(leaf))

    def turn_of(self, foul_id: int) -> int:
        breaches = (breach for leaf, _ in self.weighed for breach in leaf.breaches)
        return min(breach.turn for breach in breaches if breach.id == foul_id)

    def state_after(self, count: int) -> State:
        return self.leader.played[count - 1].state if count else self._first

    def agreed(self, share: float) -> int:
        """How many of the leader's moves have that share of the weight."""
        totals = accumulate(weight for _, weight in self._shared)
        count = next(count for (count, _), total in zip(self._shared, totals, strict=True) if total >= share)
        doubts = (each.step for each in self.leader.decisions.values() if max(each.weights.values()) < share)
        return min(count, min(doubts, default=count))

    def turn_start(self, count: int) -> int:
        """The last place up to there at which the log may stop."""
        played = self.leader.played
        return next((place for place in range(count, 0, -1) if played[place - 1].ends), 0)

    @cached_property
    def closed(self) -> int:
        return self.turn_start(len(self.leader.played))

    @cached_property
    def round_end(self) -> int | None:
        """The place of the move that has ended the last round, or the game."""
        if self.leader.state.round == self._first.round and not self.leader.state.winner:
            return None
        ends = (
            place
            for place in range(len(self.leader.played) - 1, -1, -1)
            if self.state_after(place).last_round != self.state_after(place + 1).last_round
        )
        return next(ends, None)

    @cached_property
    def outcome_weight(self) -> float:
        """Of those who have the last round end as the leader does."""
        outcome = self.leader.state.last_round, self.leader.state.winner
        return self.weight(lambda leaf: (leaf.state.last_round, leaf.state.winner) == outcome)

    @property
    def is_going_out(self) -> bool:
        """Laying the last level wins at once. Any other end of a round may be a miscount."""
        result = self.leader.state.last_round
        return self.leader.phase is Phase.OUT and result is not None and result.out is not None

    @cached_property
    def _shared(self) -> list[tuple[int, float]]:
        """For each leaf, how many moves it has in common with the leader. The most come first."""
        return sorted(
            ((_common(self.leader.played, leaf.played), weight) for leaf, weight in self.weighed),
            reverse=True,
        )


def _common(one: Sequence[Played], other: Sequence[Played]) -> int:
    pairs = enumerate(zip(one, other, strict=False))
    return next(
        (place for place, (a, b) in pairs if a is not b and a.move != b.move), min(len(one), len(other))
    )
