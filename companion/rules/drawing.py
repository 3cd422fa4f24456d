"""The first step of a turn: dice, tower and the field's action, or the card games' one draw."""

from msgspec.structs import replace

from companion.rules import moves, refusals
from companion.rules.deck import impossible_card, onto_pile
from companion.rules.faults import Refusal
from companion.rules.state import State, Step
from companion.rules.track import FIELDS, PIPS, Action, fields_reached, free_fields, next_field_with

MOST_SWAPPED = 3
# How many of an action's cards may come from discard piles: for `joker` and `ask`, only as the fall-back.
_TAKES = {Action.DRAW1: 1, Action.DRAW2: 2, Action.AGAIN: 1, Action.JOKER: 1, Action.ASK: 1}


def out_of_range(value: int, allowed: range) -> Refusal | None:
    return None if value in allowed else refusals.OutOfRange(value, allowed[0], allowed[-1])


def roll(state: State, move: moves.Roll, overruled: bool) -> State | Refusal:
    if state.setup.track is None:
        return refusals.UnknownTrack()
    for pips in move.dice or ():
        if refusal := out_of_range(pips, PIPS):
            return refusal
    return replace(state, step=Step.MOVE, dice=move.dice)


def move_to(state: State, move: moves.MoveTo, overruled: bool) -> State | Refusal:
    if refusal := out_of_range(move.field, FIELDS):
        return refusal
    start, taken = state.current.field or 0, state.taken_fields
    reached = fields_reached(start, state.dice, taken)
    if move.field in reached or overruled:
        return _arrive(state, move.field)
    ahead = free_fields(start, ())
    passed = ahead[: max(map(ahead.index, reached))]
    return refusals.FieldNotReached(move.field, state.dice, reached, tuple(f for f in passed if f in taken))


def choose(state: State, move: moves.Choose, overruled: bool) -> State | Refusal:
    if move.action is Action.CHOICE:
        return refusals.ChoiceOfChoice()
    track, start = state.setup.track or (), state.current.field or 0
    field = next_field_with(track, move.action, start, state.taken_fields)
    if field is None and overruled:
        field = next_field_with(track, move.action, start, ())
    return refusals.NoFreeField(move.action) if field is None else _arrive(state, field)


def swap(state: State, move: moves.Swap, overruled: bool) -> State | Refusal:
    player, count = state.current, len(move.cards)
    if not overruled:
        if not min(1, player.hand) <= count <= min(MOST_SWAPPED, player.hand):
            return refusals.SwapCount(count, min(MOST_SWAPPED, player.hand))
        if refusal := impossible_card(state, move.cards):
            return refusal
    players = state.players_with(onto_pile(player, move.cards, player.hand + 1))
    return replace(state, players=players, step=Step.PLAY, drawn=(player.name,) * (count + 1))


def draw_one(state: State) -> State:
    """The draw that begins a turn of the card games."""
    player = state.current
    players = state.players_with(replace(player, hand=player.hand + 1))
    return replace(state, players=players, step=Step.PLAY, takes=1, drawn=(player.name,))


def take(state: State, move: moves.Take, overruled: bool) -> State | Refusal:
    if not state.takes and not overruled:
        return refusals.NothingToTake(state.current.name)
    takes = max(0, state.takes - 1)
    if move.pile is None:
        return replace(state, takes=takes)
    owner = state.player(move.pile)
    # Even a pile that we count as empty supplies the card: it may be older than a game that was joined.
    return replace(state, players=state.players_with(replace(owner, pile=owner.pile[:-1])), takes=takes)


def lapse(state: State, move: moves.Lapse) -> State | Refusal:
    player = state.player(move.player)
    if player.name not in state.drawn or not player.hand:
        return refusals.NoDrawToLapse(player.name)
    drawn = list(state.drawn)
    drawn.remove(player.name)
    if state.action in (Action.ASK, Action.SHOW) and player.name != state.turn:
        drawn = []  # Only one player has given a card away, and it has reached the player in turn.
    players = state.players_with(replace(player, hand=player.hand - 1))
    takes = min(state.takes, drawn.count(state.current.name))
    return replace(state, players=players, drawn=tuple(drawn), takes=takes)


def turn_up(state: State, move: moves.TurnUp) -> State | Refusal:
    dealer = state.player(state.dealer)
    if dealer.pile[-1:] != (None,):
        return refusals.NothingToTurnUp(dealer.name)
    named = replace(dealer, pile=(*dealer.pile[:-1], move.card.plain))
    return impossible_card(state, [move.card]) or state.with_player(named)


def reshuffle(state: State, move: moves.Reshuffle) -> State:
    return replace(state, players=tuple(replace(each, pile=each.pile[-1:]) for each in state.players))


def _arrive(state: State, field: int) -> State:
    """The tower stands on `field`, and its action's draws are counted."""
    player, action = state.current, (state.setup.track or ())[field]
    if action is Action.CHOICE or (action is Action.SWAP and player.hand):
        step = Step.CHOOSE if action is Action.CHOICE else Step.SWAP
        return replace(
            state, players=state.players_with(replace(player, field=field)), step=step, action=action
        )
    gained = 2 if action is Action.DRAW2 else 1
    players = state.players_with(replace(player, field=field, hand=player.hand + gained))
    if action is Action.ALL:
        players = tuple(
            each if each.name == player.name else replace(each, hand=each.hand + 1) for each in players
        )
    drawn = state.names if action in (Action.ALL, Action.ASK, Action.SHOW) else (player.name,) * gained
    return replace(
        state, players=players, step=Step.PLAY, action=action, takes=_TAKES.get(action, 0), drawn=drawn
    )
