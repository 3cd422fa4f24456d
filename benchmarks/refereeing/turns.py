"""Compares the turns in the referee's log with those that were really played."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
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
    """Each logged turn with the index of its true one, for the fewest differences. None is a missed turn."""

    @cache
    def best(i: int, j: int) -> tuple[float, tuple[tuple[int | None, int], ...]]:
        while i < len(logged) and j < len(true) and agrees(logged[i], true[j]):
            cost, pairs = best(i + 1, j + 1)
            return cost, ((i, j), *pairs)
        if i == len(logged):
            return len(true) - j, tuple((None, rest) for rest in range(j, len(true)))
        options: list[tuple[int, int, tuple[int | None, int]]] = [(i + 1, j, (i, min(j, len(true) - 1)))]
        options += [(i + 1, j + 1, (i, j)), (i, j + 1, (None, j))] if j < len(true) else []
        cost, pairs, pair = min(((*best(a, b), pair) for a, b, pair in options), key=lambda each: each[0])
        return cost + 1, (pair, *pairs)

    return ((None if i is None else logged[i], j) for i, j in best(0, 0)[1])
