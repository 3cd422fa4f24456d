"""Compares the turns in the referee's log with those that were really played."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import product
from typing import TypeVar

from companion.referee.evidence.beliefs import cards_like
from companion.rules import State, apply, moves, write_move
from companion.rules.cards import Card
from companion.rules.moves import Move

M = TypeVar("M")

_ENDINGS = (moves.Discard, moves.PlaySkip, moves.PlayMaster, moves.Pass)


class Matter(StrEnum):
    """What a logged turn can have wrong."""

    TURN = "whose turn"  # It is missing, surplus or another player's.
    DICE = "dice"
    FIELD = "field"
    CARDS = "cards played"
    JOKER = "joker's meaning"
    DISCARD = "discard"  # Also a swap, and a card played in place of the discard.
    OVERRULE = "overrule"


@dataclass
class Turn:
    player: str
    round: int
    moves: list[Move] = field(default_factory=list)
    field_reached: int | None = None
    # The jokers that were played, as the rules took them.
    jokers: Counter[Card] = field(default_factory=Counter)
    ended: bool = False

    def of(self, kind: type[M]) -> list[M]:
        return [move for move in map(_bare, self.moves) if isinstance(move, kind)]

    @property
    def played(self) -> Counter[tuple[Card, str]]:
        """Each card laid or added, and whose group it went to."""
        laid = [(c.plain, self.player) for lay in self.of(moves.Lay) for g in lay.groups for c in g]
        return Counter(laid + [(add.card.plain, add.owner) for add in self.of(moves.Add)])

    @property
    def dice(self) -> list[int]:
        return sorted(pips for roll in self.of(moves.Roll) for pips in roll.dice or ())

    def __str__(self) -> str:
        return f"{self.player}: {'; '.join(map(write_move, self.moves))}"


def turns_of(state: State, played: Sequence[Move]) -> list[Turn]:
    turns: list[Turn] = []
    for move in played:
        after = apply(state, move)
        assert isinstance(after, State), (move, after)
        if isinstance(move, moves.TurnMove):
            last = turns[-1] if turns else None
            if not last or last.ended or (last.player, last.round) != (state.turn, state.round):
                turns.append(Turn(state.current.name, state.round))
            turn = turns[-1]
            turn.moves.append(move)
            turn.field_reached = after.player(turn.player).field
            turn.ended = bool(after.winner) or isinstance(_bare(move), _ENDINGS)
            if isinstance(_bare(move), moves.Lay | moves.Add):
                turn.jokers += _jokers(after) - _jokers(state)
        state = after
    return turns


def differences(logged: Turn | None, true: Turn) -> set[Matter]:
    """A `?` agrees with anything. Where a card was drawn from is compared by `takes_agree`."""
    if logged is None or logged.player != true.player:
        return {Matter.TURN}
    # A turn that was cut short by the round's end is judged on what it holds.
    whole = logged.ended
    cards_agree = _are_among(logged.played, true.played) and (
        not whole or logged.played.total() == true.played.total()
    )
    endings = [
        [*turn.of(moves.PlaySkip), *(m.card for m in turn.of(moves.PlayMaster))] for turn in (logged, true)
    ]
    wrong = {
        Matter.DICE: logged.dice not in ([], true.dice),
        Matter.FIELD: logged.field_reached != true.field_reached and (whole or bool(logged.of(moves.MoveTo))),
        Matter.CARDS: not cards_agree or bool(logged.of(moves.PickUp)),
        Matter.JOKER: cards_agree and not logged.jokers <= true.jokers,
        Matter.DISCARD: (whole and endings[0] != endings[1])
        or not all(_named(logged, kind) <= _named(true, kind) for kind in (moves.Swap, moves.Discard)),
        Matter.OVERRULE: any(isinstance(move, moves.Overrule) for move in logged.moves),
    }
    return {matter for matter, differs in wrong.items() if differs}


def takes_agree(logged: Turn, true: Turn) -> bool:
    return all(take in true.of(moves.Take) for take in logged.of(moves.Take))


def aligned(logged: list[Turn], true: list[Turn]) -> Iterator[tuple[Turn | None, int, set[Matter]]]:
    """Each logged turn with the index of its true one, and what it has wrong. None is a missed turn."""
    i = j = 0
    while i < len(logged) or j < len(true):
        extra, missed = _until_agreement(logged[i:], true[j:])
        for step in range(max(extra, missed)):
            index = min(j + min(step, max(missed - 1, 0)), len(true) - 1)
            turn = logged[i + step] if step < extra else None
            yield turn, index, differences(turn, true[index]) if step < missed else {Matter.TURN}
        i, j = i + extra, j + missed
        if i < len(logged) and j < len(true):
            yield logged[i], j, set()
            i, j = i + 1, j + 1


def _until_agreement(logged: list[Turn], true: list[Turn]) -> tuple[int, int]:
    """The fewest turns to pass over in each list to come to two that agree."""
    for most in range(max(len(logged), len(true))):
        for other in range(most, -1, -1):
            for i, j in ((most, other), (other, most)):
                if i < len(logged) and j < len(true) and not differences(logged[i], true[j]):
                    return i, j
    return len(logged), len(true)


def is_half_known(card: Card) -> bool:
    return card.is_number and not (card.colour and card.number)


def _are_among(logged: Counter[tuple[Card, str]], true: Counter[tuple[Card, str]]) -> bool:
    """A card of which only the number or the colour is logged agrees with any that has it."""
    left, unmatched = list((true - logged).elements()), list((logged - true).elements())
    choices = [
        [
            place
            for place, (other, whose) in enumerate(left)
            if is_half_known(card) and whose == owner and other in cards_like(card)
        ]
        for card, owner in unmatched
    ]
    return any(len(set(places)) == len(places) for places in product(*choices))


def _bare(move: Move) -> Move:
    return move.move if isinstance(move, moves.Overrule) else move


def _jokers(state: State) -> Counter[Card]:
    return Counter(card for card in state.laid_cards if card.is_joker)


def _named(turn: Turn, kind: type[moves.Swap | moves.Discard]) -> set[Card]:
    return {card for move in turn.of(kind) for card in move.cards if card}
