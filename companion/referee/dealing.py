"""Notices that a new round has been dealt."""

from collections.abc import Sequence

from companion.referee.case import Case
from companion.referee.first_step import stands
from companion.referee.memory.cards import KnownCard
from companion.referee.memory.table import TICK
from companion.rules import moves
from companion.rules.state import Player
from companion.table.table_view import PileState


def old_tops(case: Case) -> list[KnownCard]:
    """The discards of the round that has ended, as far as they still lie on top."""
    piles = [case.memory.pile(player) for player in case.journal.state.players]
    return [pile.top for pile in piles if pile.top and pile.top.card in pile.stack[-2:]]


class Deal:
    """The deal that is awaited from now on."""

    def __init__(self, case: Case, old_tops: Sequence[KnownCard] = ()) -> None:
        self._case, self._old_tops, self._ended = case, old_tops, case.memory.now

    def fresh_tops(self) -> list[Player]:
        """The players whose pile shows a card of a new deal."""
        memory, state = self._case.memory, self._case.journal.state
        draw, piles = memory.view.draw, [memory.pile(player) for player in state.players]
        heaped = any(
            row.seat is None and row.visible and row.cards[0].since >= self._ended for row in memory.rows.rows
        )
        old = any(pile.visible and pile.top and pile.top in self._old_tops for pile in piles)
        if (
            old
            or (draw and draw.state is PileState.EMPTY)
            or (heaped and not (draw and draw.state is PileState.FACE_DOWN))
        ):
            return []
        return [
            player for player, pile in zip(state.players, piles, strict=True) if pile.visible and pile.top
        ]

    def follow(self) -> bool:
        """Whether the round has begun."""
        case, memory, state = self._case, self._case.memory, self._case.journal.state
        fresh = [player.name for player in self.fresh_tops()]
        # The first player may take the card that was turned up before the camera has seen it.
        placed_skips = [memory.placed(player) for player in state.players]
        skipped = any(each.new and each.after > self._ended for each in placed_skips)
        moved = state.setup.has_board and stands(case.blank(), state.current)
        if state.winner or not (fresh or skipped or moved):
            return False
        self._open_round(fresh)
        return True

    def _open_round(self, fresh: list[str]) -> None:
        case, memory, state = self._case, self._case.memory, self._case.journal.state
        case.journal.opened = memory.now - TICK
        case.sure = fresh == [state.dealer]
        memory.rows.losses.clear()
        if fresh == [state.dealer]:
            memory.rolls.account(memory.now - TICK)
        for player in state.players:
            pile, placed = memory.pile(player), memory.placed(player)
            placed.known = len(placed.skips) if placed.at < memory.now else 0
            if pile.top in self._old_tops and pile.top:
                pile.account(unseen_beneath=True)
            elif player.name != state.dealer:
                pile.assume(())
            elif pile.visible and pile.top:
                card = pile.top.card if pile.top.clear else None
                pile.assume((card,) if len(fresh) == 1 else (None, card))
                if card and len(fresh) == 1:
                    case.journal.append(moves.TurnUp(card), memory.now)
            else:
                pile.assume((None,))
