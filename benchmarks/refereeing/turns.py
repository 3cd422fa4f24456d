"""Compares the turns in the referee's log with those that were really played."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from companion.referee.journal import bare
from companion.rules import State, apply, moves, write_move
from companion.rules.cards import Card
from companion.rules.moves import Move

M = TypeVar("M")


@dataclass
class Turn:
    player: str
    round: int
    moves: list[Move] = field(default_factory=list)
    field_reached: int | None = None
    ended: bool = False

    def of(self, kind: type[M]) -> list[M]:
        return [move for move in map(bare, self.moves) if isinstance(move, kind)]

    @property
    def played(self) -> list[tuple[str, str]]:
        """Each card laid or added, and whose group it went to."""
        laid = [(str(c.plain), self.player) for lay in self.of(moves.Lay) for g in lay.groups for c in g]
        return sorted(laid + [(str(add.card.plain), add.owner) for add in self.of(moves.Add)])

    def __str__(self) -> str:
        return f"{self.player}: {'; '.join(map(write_move, self.moves))}"


def turns_of(state: State, played: Sequence[Move]) -> list[Turn]:
    turns: list[Turn] = []
    for move in played:
        after = apply(state, move)
        assert isinstance(after, State), (move, after)
        if isinstance(move, moves.TurnMove):
            if (
                not turns
                or turns[-1].ended
                or (turns[-1].player, turns[-1].round) != (state.turn, state.round)
            ):
                turns.append(Turn(state.current.name, state.round))
            turn = turns[-1]
            turn.moves.append(move)
            turn.field_reached = after.player(turn.player).field
            turn.ended = bool(after.winner) or isinstance(bare(move), _ENDINGS)
        state = after
    return turns


_ENDINGS = (moves.Discard, moves.PlaySkip, moves.PlayMaster, moves.Pass)


def agrees(logged: Turn, true: Turn) -> bool:
    """A `?` agrees with anything. Where a card was drawn from is compared by `takes_agree`."""
    if logged.player != true.player:
        return False
    if not logged.ended:
        return all(card in true.played for card in logged.played)
    dice, true_dice = ([sorted(roll.dice) for roll in t.of(moves.Roll) if roll.dice] for t in (logged, true))
    return (
        dice in ([], true_dice)
        and logged.field_reached == true.field_reached
        and logged.played == true.played
        and logged.of(moves.PlaySkip) == true.of(moves.PlaySkip)
        and all(_named(logged, kind) <= _named(true, kind) for kind in (moves.Swap, moves.Discard))
    )


def takes_agree(logged: Turn, true: Turn) -> bool:
    return all(take in true.of(moves.Take) for take in logged.of(moves.Take))


def _named(turn: Turn, kind: type[moves.Swap | moves.Discard]) -> set[Card]:
    return {card for move in turn.of(kind) for card in move.cards if card}


def aligned(logged: list[Turn], true: list[Turn]) -> Iterator[tuple[Turn | None, int]]:
    """Each logged turn with the index of its true one. None is a missed turn."""
    i = j = 0
    while i < len(logged) or j < len(true):
        extra, missed = _until_agreement(logged[i:], true[j:])
        for step in range(max(extra, missed)):
            index = min(j + min(step, max(missed - 1, 0)), len(true) - 1)
            yield logged[i + step] if step < extra else None, index
        i, j = i + extra, j + missed
        if i < len(logged) and j < len(true):
            yield logged[i], j
            i, j = i + 1, j + 1


def _until_agreement(logged: list[Turn], true: list[Turn]) -> tuple[int, int]:
    """The fewest turns to pass over in each list to come to two that agree."""
    for most in range(max(len(logged), len(true))):
        for other in range(most, -1, -1):
            for i, j in ((most, other), (other, most)):
                if i < len(logged) and j < len(true) and agrees(logged[i], true[j]):
                    return i, j
    return len(logged), len(true)
