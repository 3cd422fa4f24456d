"""The players, and the groups that lie before them."""

from collections.abc import Mapping

from companion.presenter.views import GroupView, PlayerView
from companion.referee.ruling import Laying
from companion.rules import State, accepted_cards
from companion.store.people import STONES
from companion.wording.levels import accepts_text, level_name


def stone_colours(state: State) -> dict[str, str]:
    """Players of a game that came from a script may have no colour, and get a spare one to be told apart."""
    spare = (colour for colour in STONES if all(player.colour != colour for player in state.players))
    return {player.name: player.colour or next(spare) for player in state.players}


def player_views(state: State, symbols: Mapping[str, str], levels_only: bool) -> tuple[PlayerView, ...]:
    colours, entrants = stone_colours(state), {each.name: each for each in state.setup.players}
    views = []
    for player in state.players:
        level, entrant = state.level_of(player.name), entrants.get(player.name)
        views.append(
            PlayerView(
                player.name,
                colours[player.name],
                symbols[player.name],
                player.level,
                entrant.level if entrant else 1,
                level,
                level_name(level) if level else "",
                player.laid,
                None if levels_only else player.hand,
                player.skipped,
                player.name == state.turn and not levels_only,
                player.field,
            )
        )
    return tuple(views)


def group_views(state: State, laying: Laying | None = None) -> tuple[GroupView, ...]:
    """Those of a level that is being laid come first."""
    colours, takes = stone_colours(state), accepted_cards(state)
    laid = (
        GroupView(p.name, colours[p.name], n, group.in_order, accepts_text(group), takes[p.name, n])
        for p in state.players
        for n, group in enumerate(p.groups)
    )
    if laying is None or state.player(laying.player).laid:
        return tuple(laid)
    return *(GroupView(laying.player, colours[laying.player], None, cards) for cards in laying.groups), *laid
