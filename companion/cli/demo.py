"""level8 demo: the touchscreen watches a simulated table through the real models."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from typing import TYPE_CHECKING

import click

from companion.cli.display import show_window
from companion.cli.share import Sharing, share_option, sharing_screen
from companion.cli.status import Status
from companion.rules.editions import EDITIONS
from companion.web.addresses import ListenAddress

if TYPE_CHECKING:
    from companion.cli.demo_camera import DemoCamera
    from companion.ui.app import Touchscreen

# The screens get 800 of these pixels, and the simulated table the rest.
WINDOW = (1280, 600)
SEATS = 4


@click.command()
@click.option("--edition", type=click.Choice(list(EDITIONS)), default="board", show_default=True)
@click.option("--players", type=click.IntRange(2, SEATS), default=3, show_default=True)
@click.option(
    "--seed", type=click.IntRange(0, 1_000_000), default=1, help="Another number gives another game."
)
@click.option("--fullscreen", is_flag=True, help="Fill the screen.")
@share_option
def command(edition: str, players: int, seed: int, fullscreen: bool, share: ListenAddress | None) -> Status:
    """Watch a simulated game being refereed. Your saved games and settings are not touched."""
    with (
        closing(Sharing(share)) as sharing,
        running_demo(edition, players, seed, fullscreen, sharing) as (screen, _camera),
    ):
        screen.run()
    return Status.DONE


@contextmanager
def running_demo(
    edition: str, players: int, seed: int, fullscreen: bool = False, sharing: Sharing | None = None
) -> Iterator[tuple["Touchscreen", "DemoCamera"]]:
    from companion.store.settings import Settings, load_settings

    own = load_settings().settings
    settings = Settings(
        language=own.language, rotation=own.rotation, sound=own.sound, speech=own.speech, gentle=own.gentle
    )
    show_window(settings.rotation, WINDOW, fullscreen)

    from companion.cli.demo_camera import DemoCamera
    from companion.rules import Action
    from companion.sim.setups import invented_setup
    from companion.sim.studio import Setup, Studio
    from companion.store.profiles import load_deck
    from companion.ui.app import Touchscreen
    from companion.ui.equipment import Equipment
    from companion.ui.screens.demo_table import DemoTable
    from companion.ui.screens.play import Play
    from companion.voice.announcer import announcing

    with _scratch_home():
        studio = Studio(Setup(seats=SEATS, board=EDITIONS[edition].has_board))
        table = studio.profile()
        setup = invented_setup(edition, players, seed, tuple(map(Action, table.actions)) or None)
        camera = DemoCamera(studio, setup, seed)
        equipment = Equipment(settings, load_deck(settings.box.deck), table, camera, camera.description)
        with (
            Touchscreen(equipment, partial(DemoTable, camera)) as screen,
            announcing(screen.presenter, lambda: screen.services.preferences.settings),
            sharing_screen(screen, sharing),
        ):
            screen.services.game.start(setup)
            screen.shell.open(Play(screen.shell))
            yield screen, camera


@contextmanager
def _scratch_home() -> Iterator[None]:
    """Whatever is taught or set during the demo goes here, and is forgotten."""
    before = os.environ.get("LEVEL8_HOME")
    with tempfile.TemporaryDirectory(prefix="level8-demo-") as home:
        os.environ["LEVEL8_HOME"] = home
        try:
            yield
        finally:
            del os.environ["LEVEL8_HOME"]
            os.environ.update({"LEVEL8_HOME": before} if before is not None else {})
