"""The last step of a turn: the discard, and the cards that are played in its place."""

from msgspec.structs import replace

from companion.rules import moves, refusals
from companion.rules.cards import KEEP_CARD, SWAP_CARD, TAKE_CARD
from companion.rules.deck import impossible_card, onto_pile
from companion.rules.drawing import MOST_SWAPPED
from companion.rules.faults import Refusal
from companion.rules.rounds import end_turn
from companion.rules.state import State


def most_discards(state: State) -> int:
    """Two in the board game, for a player whose level lies, once every group on the table is full."""
    if not (state.setup.has_board and state.current.groups):
        return 1
    return 2 if all(group.is_full for player in state.players for group in player.groups) else 1


def discard(state: State, move: moves.Discard, overruled: bool) -> State | Refusal:
    player, count = state.current, len(move.cards)
    if count > player.hand:
        return refusals.TooFewCards(player.name, player.hand, count)
    if not overruled:
        if move.pile and move.pile != player.name:
            return refusals.WrongPile(player.name, state.player(move.pile).name)
        if count != 1 and not 1 <= count <= most_discards(state):
            return refusals.DiscardCount(count, most_discards(state))
        if refusal := impossible_card(state, move.cards):
            return refusal
    elif move.pile and move.pile != player.name:
        owner = state.player(move.pile)
        state = state.with_player(onto_pile(owner, move.cards, owner.hand))
        return end_turn(state, replace(player, hand=player.hand - count))
    return end_turn(state, onto_pile(player, move.cards, player.hand - count))


def play_skip(state: State, move: moves.PlaySkip, overruled: bool) -> State | Refusal:
    player, target = state.current, state.player(move.target)
    if target is player:
        return refusals.SkipOnSelf(player.name)
    if target.skipped and not overruled:
        return refusals.AlreadySkipped(target.name)
    if not player.hand:
        return refusals.TooFewCards(player.name, 0, 1)
    return end_turn(state.with_player(replace(target, skipped=True)), replace(player, hand=player.hand - 1))


def play_master(state: State, move: moves.PlayMaster, overruled: bool) -> State | Refusal:
    player = state.current
    if move.card not in (TAKE_CARD, SWAP_CARD, KEEP_CARD):
        return refusals.NotPlayable(move.card)
    if refusal := impossible_card(state, [move.card, *move.swapped]):
        return refusal
    if not player.hand:
        return refusals.TooFewCards(player.name, 0, 1)
    hand = player.hand - 1
    most = min(MOST_SWAPPED, hand) if move.card == SWAP_CARD else 0
    if not min(1, most) <= len(move.swapped) <= most and not overruled:
        return refusals.SwapCount(len(move.swapped), most)
    if hand == 0:
        return end_turn(state, replace(player, hand=0))
    player = onto_pile(player, move.swapped, hand + (move.card == TAKE_CARD))
    return end_turn(state, replace(player, has_keep_card=player.has_keep_card or move.card == KEEP_CARD))


def pass_on(state: State, move: moves.Pass, overruled: bool) -> State | Refusal:
    player = state.current
    return refusals.MustDiscard(player.name) if player.hand and not overruled else end_turn(state, player)
