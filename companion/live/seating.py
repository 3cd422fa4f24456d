"""Whether a game's players can be found at a table."""

from itertools import count

from msgspec.structs import replace

from companion.errors import BadInputError
from companion.rules.setup import Setup
from companion.rules.state import State
from companion.table.layout import TableProfile


def seated_in_order(setup: Setup) -> Setup:
    """If nobody has a seat, the players take the table's seats in their order."""
    if any(player.seat for player in setup.players):
        return setup
    return replace(setup, players=tuple(replace(each, seat=n) for n, each in enumerate(setup.players, 1)))


def check_seating(state: State, table: TableProfile) -> None:
    """For a game that nobody can play by touch: every player must be in the camera's view."""
    seats = min(len(table.places.seats), len(table.places.discards))
    if state.setup.has_board and not table.places.track:
        raise BadInputError(f"this is a board game, but the table {table.name!r} has no track")
    for player in state.players:
        if player.seat is None:
            free = next(seat for seat in count(1) if all(each.seat != seat for each in state.players))
            raise BadInputError(f"{player.name} has no seat: add a line like 'seat {player.name} {free}'")
        if player.seat > seats:
            raise BadInputError(
                f"{player.name} has seat {player.seat}, but the table {table.name!r} has {seats} with a pile"
            )
        if state.setup.has_board and player.colour is None:
            raise BadInputError(
                f"{player.name} has no stones: add a line like 'seat {player.name} {player.seat} red'"
            )
