"""Putting fouls right, and setting by hand what the table knows better."""

from collections.abc import Iterable

from msgspec.structs import replace

from companion.rules import moves, refusals
from companion.rules.deck import impossible_card, onto_pile
from companion.rules.drawing import out_of_range
from companion.rules.editions import SIDES
from companion.rules.faults import Refusal
from companion.rules.groups import Group
from companion.rules.laying import laid_with_level, place_of, replaced, settled_groups, with_group
from companion.rules.matching import is_level
from companion.rules.misfits import nearest
from companion.rules.rounds import begin_turn
from companion.rules.setup import HAND_SIZES, LEVELS
from companion.rules.state import Player, State
from companion.rules.track import FIELDS, START_FIELD


def take_back_level(state: State, move: moves.TakeBackLevel) -> State | Refusal:
    """The level goes back to the hand, and cards added to it go back to their players."""
    owner = state.player(move.player)
    if not owner.groups:
        return refusals.NotLaid(owner.name)
    givers = [name or owner.name for added_by in owner.added_by for name in added_by]
    return _returned(state.with_player(replace(owner, groups=(), added_by=())), givers)


def take_back_card(state: State, move: moves.TakeBackCard) -> State | Refusal:
    """A card goes back to whoever played it, and so do later ones that fitted only because of it."""
    owner = state.player(move.owner)
    index = place_of(move.card, owner, move.group)
    if isinstance(index, Refusal):
        return index
    group, added_by = owner.groups[move.group], owner.added_by[move.group]
    if added_by[index] is None and not _spare_in_level(state, owner, move.group, index):
        return refusals.LevelNeedsCard(move.card, owner.name)
    laid = added_by.count(None)
    before = nearest(group.cards[:laid], group.kind).group
    after = nearest(replaced(group.cards[:laid], index), group.kind).group
    staying: list[str | None] = [None] * len(after.cards)
    givers = [added_by[index] or owner.name]
    for place in range(laid, len(group.cards)):
        card = group.cards[place]
        was, now = before.add(card), after.add(card)
        before = was if isinstance(was, Group) else before.with_misfit(card)
        if place == index:
            continue
        if isinstance(now, Group) and now.cards[-1] == card:
            after = now
        elif isinstance(was, Refusal):
            after = after.with_misfit(card)  # The table let this one stand.
        else:
            givers.append(added_by[place] or owner.name)
            continue
        staying.append(added_by[place])
    return _returned(state.with_player(with_group(owner, move.group, after, tuple(staying))), givers)


def set_level(state: State, move: moves.SetLevel) -> State | Refusal:
    player = replace(state.player(move.player), level=move.level)
    return out_of_range(move.level, state.setup.levels_played) or state.with_player(player)


def set_hand(state: State, move: moves.SetHand) -> State | Refusal:
    player = replace(state.player(move.player), hand=move.hand)
    return out_of_range(move.hand, HAND_SIZES) or state.with_player(player)


def set_field(state: State, move: moves.SetField) -> State | Refusal:
    player = replace(state.player(move.player), field=move.field)
    return out_of_range(move.field, FIELDS) or field_taken(state, player) or state.with_player(player)


def field_taken(state: State, player: Player) -> Refusal | None:
    for other in state.players:
        if (
            player.field not in (None, START_FIELD)
            and other.field == player.field
            and other.name != player.name
        ):
            return refusals.FieldTaken(other.field or START_FIELD, other.name)
    return None


def set_skipped(state: State, move: moves.SetSkipped) -> State:
    return state.with_player(replace(state.player(move.player), skipped=move.skipped))


def set_pile(state: State, move: moves.SetPile) -> State | Refusal:
    player = replace(state.player(move.player), pile=())
    return impossible_card(state, move.cards) or state.with_player(onto_pile(player, move.cards, player.hand))


def set_groups(state: State, move: moves.SetGroups) -> State | Refusal:
    player = replace(state.player(move.player), groups=(), added_by=())
    state = state.with_player(player)
    if not move.groups:
        return state
    if refusal := impossible_card(state, [card for cards in move.groups for card in cards]):
        return refusal
    groups = settled_groups(state, player, move, overruled=True)
    if isinstance(groups, Refusal):
        return groups
    return state.with_player(replace(player, groups=groups, added_by=laid_with_level(groups)))


def set_turn(state: State, move: moves.SetTurn) -> State:
    return begin_turn(state, state.player(move.player).name)


def set_dealer(state: State, move: moves.SetDealer) -> State:
    return replace(state, dealer=state.player(move.player).name)


def set_track(state: State, move: moves.SetTrack) -> State | Refusal:
    refusal = out_of_range(len(move.track), range(len(FIELDS), len(FIELDS) + 1))
    return refusal or replace(state, setup=replace(state.setup, track=move.track))


def set_levels_only(state: State, move: moves.SetLevelsOnly) -> State:
    return replace(state, setup=replace(state.setup, levels_only=move.levels_only))


def name_level(state: State, move: moves.NameLevel) -> State | Refusal:
    if refusal := out_of_range(move.side, range(1, len(SIDES) + 1)) or out_of_range(move.number, LEVELS):
        return refusal
    sides = tuple(state.setup.level_list(side) for side in SIDES)
    named = replaced(sides[move.side - 1], move.number - 1, move.level)
    return replace(state, setup=replace(state.setup, levels=replaced(sides, move.side - 1, named)))


def _spare_in_level(state: State, owner: Player, group: int, index: int) -> bool:
    """Whether the cards that were laid as the level still make it without this one."""
    level = state.level_of(owner.name)
    laid = tuple(
        each.cards[: added_by.count(None)]
        for each, added_by in zip(owner.groups, owner.added_by, strict=True)
    )
    return level is not None and is_level(level, replaced(laid, group, replaced(laid[group], index)))


def _returned(state: State, names: Iterable[str]) -> State:
    """One card goes back to each of `names`. Those of a player who has left go under the draw pile."""
    givers = list(names)
    players = tuple(replace(each, hand=each.hand + givers.count(each.name)) for each in state.players)
    return replace(state, players=players)
