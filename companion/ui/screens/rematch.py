"""The same game once more, in one tap."""

from collections.abc import Callable

from companion.rules import Setup, State
from companion.rules.moves import Move
from companion.ui.kit.buttons import Button
from companion.ui.models.last_game import last_state, rematch_setup, remember
from companion.ui.models.services import Services
from companion.ui.shell import Shell
from companion.wording.language import _


def rematch(shell: Shell) -> None:
    """Of the game on the screen, or else of the one that was started last."""
    services = shell.services
    if state := services.game.state:
        rematch_after(services, state, services.game.snapshot.game_id)
    elif state := last_state(services.preferences):
        rematch_after(services, state, None)


def rematch_after(services: Services, state: State, game: int | None) -> None:
    setup = rematch_setup(state, game, services.preferences, services.household.people)
    remember(services.preferences, setup)
    start_game(services, setup, [])


def start_game(services: Services, setup: Setup, first_moves: list[Move]) -> None:
    if setup.track and setup.box == services.preferences.box.number and not setup.levels_only:
        services.learn_stones([player.colour for player in setup.players if player.colour])
    services.game.start(setup, first_moves)


def rematch_button(shell: Shell, started: Callable[[], object]) -> Button | None:
    """None before the first game, and while one is unfinished."""

    def start() -> None:
        rematch(shell)
        started()

    state = shell.services.game.state
    due = state.winner if state else last_state(shell.services.preferences)
    return Button(_("Rematch"), start, "again", points=24) if due else None
