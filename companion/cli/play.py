"""level8 play: the touchscreen."""

import os
from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

import click

from companion.cli.status import Status
from companion.errors import BadInputError

if TYPE_CHECKING:
    from companion.store.settings import Settings

Loaded = TypeVar("Loaded")
POWER_OFF = ("systemctl", "poweroff")


@click.command()
@click.option(
    "--camera", metavar="SOURCE", help="auto, picamera, usb, usb:N, none, or a photo, folder or video."
)
@click.option("--deck", metavar="NAME", help="A built-in or taught deck, or a profile's path.")
@click.option("--table", metavar="NAME", help="A taught table, or a profile's path.")
@click.option("--fullscreen", is_flag=True, envvar="LEVEL8_FULLSCREEN", help="Fill the screen.")
def command(camera: str | None, deck: str | None, table: str | None, fullscreen: bool) -> Status:
    """Open the touchscreen. What is not given here comes from its settings."""
    from companion.store.lock import only_copy
    from companion.store.logs import logging_to_file

    with only_copy(), logging_to_file():
        _play(camera, deck, table, fullscreen)
    return Status.DONE


def show_window(settings: "Settings", size: tuple[int, int], fullscreen: bool) -> None:
    from companion.cli.display import find_display
    from companion.ui.window import open_window

    display = find_display()
    open_window(display and display.driver, size, fullscreen=fullscreen, rotation=settings.rotation)


def _play(camera: str | None, deck: str | None, table: str | None, fullscreen: bool) -> None:
    from companion.camera.protocol import Camera
    from companion.camera.sources import open_camera
    from companion.store.games import GameStore
    from companion.store.profiles import load_deck, load_table
    from companion.store.settings import Settings, load_settings
    from companion.ui.window import DESKTOP_SIZE

    settings, damage = load_settings()
    notices = [damage] if damage else []

    def opened(load: Callable[[str], Loaded], given: str | None, remembered: str | None) -> Loaded | None:
        """What was typed must be there. What was only remembered may have gone, and never stops the start."""
        if given is not None:
            return load(given)
        try:
            return load(remembered) if remembered else None
        except BadInputError as error:
            notices.append(str(error))
            return None

    def open_source(source: str) -> Camera | None:
        return (
            None
            if source.strip().lower() == "none"
            else open_camera(source, paced=True, mains_hz=settings.mains_hz)
        )

    source = opened(open_source, camera, settings.camera)
    deck_profile = opened(load_deck, deck, settings.deck) or load_deck(Settings().deck)
    table_profile = opened(load_table, table, settings.table)
    games = GameStore()
    show_window(settings, DESKTOP_SIZE, fullscreen)

    from companion.ui.app import Equipment, Touchscreen
    from companion.ui.screens.check import Check
    from companion.ui.screens.dialogs import tell
    from companion.wording.games import trouble_text
    from companion.wording.language import _

    name = (camera or settings.camera) if source else "none"
    shut_down = _power_off if fullscreen else None
    with Touchscreen(
        Equipment(settings, deck_profile, table_profile, source, name, games, shut_down)
    ) as screen:
        if camera and source and os.path.isfile(camera) and _is_photo(camera):  # noqa: PTH113 - never raises
            screen.shell.open(Check(screen.shell))
        for notice in [*notices, *([trouble_text(games.trouble)] if games.trouble else [])]:
            tell(screen.shell, _("Please note"), notice)
        screen.run()


def _is_photo(path: str) -> bool:
    from companion.camera.photo import SUFFIXES

    return path.lower().endswith(tuple(SUFFIXES))


def _power_off() -> None:
    import subprocess

    try:
        subprocess.run(POWER_OFF, check=True, capture_output=True, timeout=30)
    except (OSError, subprocess.SubprocessError) as error:
        raise BadInputError(f"the computer could not be switched off: {error}") from error
