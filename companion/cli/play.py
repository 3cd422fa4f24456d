"""level8 play: the touchscreen."""

import os
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from typing import TYPE_CHECKING, TypeVar

import click

from companion.cli.display import show_window
from companion.cli.screen_switch import ScreenSwitch
from companion.cli.share import Sharing, share_option, sharing_screen
from companion.cli.status import Status
from companion.errors import BadInputError
from companion.web.addresses import ListenAddress

if TYPE_CHECKING:
    from companion.ui.app import Touchscreen
    from companion.ui.equipment import Equipment

Loaded = TypeVar("Loaded")
POWER_OFF = ("systemctl", "poweroff")


@click.command()
@click.option(
    "--camera",
    metavar="SOURCE",
    help="auto, picamera, usb, usb:N, none, a stream's URL, or a photo, folder or video.",
)
@click.option("--deck", metavar="NAME", help="A built-in or taught deck, or a profile's path.")
@click.option("--table", metavar="NAME", help="A taught table, or a profile's path.")
@click.option("--level", metavar="LEVEL", help="Begin by checking this level, such as set3+run4.")
@click.option("--fullscreen", is_flag=True, envvar="LEVEL8_FULLSCREEN", help="Fill the screen.")
@share_option
def command(
    camera: str | None,
    deck: str | None,
    table: str | None,
    level: str | None,
    fullscreen: bool,
    share: ListenAddress | None,
) -> Status:
    """Open the touchscreen. What is not given here comes from its settings."""
    with only_play(camera, deck, table, level, fullscreen, share) as screen:
        screen.run()
    return Status.DONE


@contextmanager
def only_play(
    camera: str | None = None,
    deck: str | None = None,
    table: str | None = None,
    level: str | None = None,
    fullscreen: bool = False,
    share: ListenAddress | None = None,
) -> Iterator["Touchscreen"]:
    """`running_play`, as the one copy that uses the owner's folder."""
    from companion.store.home import remove_leftovers
    from companion.store.lock import only_copy
    from companion.store.logs import logging_to_file

    sharing = Sharing(share)
    own = partial(running_play, camera, deck, table, level, fullscreen, sharing)
    demo = partial(_demo_screen, sharing)
    with (
        only_copy() as was_started_again,
        logging_to_file(),
        closing(sharing),
        ScreenSwitch(own, demo) as screens,
    ):
        screens.open_own()
        from companion.ui.second_copy import announcing_second_copies

        remove_leftovers()
        with announcing_second_copies(was_started_again, screens.notify):
            yield screens.screen


@contextmanager
def _demo_screen(sharing: Sharing) -> Iterator["Touchscreen"]:
    from companion.cli.demo import running_demo

    with running_demo("board", 3, 1, sharing=sharing) as (screen, _camera):
        yield screen


@contextmanager
def running_play(
    camera: str | None = None,
    deck: str | None = None,
    table: str | None = None,
    level: str | None = None,
    fullscreen: bool = False,
    sharing: Sharing | None = None,
) -> Iterator["Touchscreen"]:
    from companion.cli.allocator import return_large_blocks
    from companion.resources import MODELS
    from companion.rules import parse_level
    from companion.store.settings import is_first_start
    from companion.ui.window import DESKTOP_SIZE
    from companion.vision.checksums import damaged_models
    from companion.wording import mishaps

    return_large_blocks()
    asked = None if level is None else parse_level(level)
    first_start = is_first_start()
    equipment, notices = _open_equipment(camera, deck, table, fullscreen)
    show_window(equipment.settings.rotation, DESKTOP_SIZE, fullscreen)

    from companion.ui.app import Touchscreen
    from companion.ui.models.background import ignore
    from companion.ui.screens.check import Check
    from companion.ui.screens.first_start import FirstStart
    from companion.voice.announcer import announcing

    def checked(damaged: list[str]) -> None:
        if damaged:
            screen.notify(mishaps.with_cause(mishaps.models_damaged(), ", ".join(damaged)))

    with (
        Touchscreen(equipment) as screen,
        announcing(screen.presenter, lambda: screen.services.preferences.settings),
        sharing_screen(screen, sharing),
    ):
        if asked or (camera and _is_photo(camera)):
            screen.shell.open(Check(screen.shell, asked))
        elif first_start:
            screen.shell.open(FirstStart(screen.shell))
        for notice in notices:
            screen.notify(notice)
        screen.services.jobs.on_disk(partial(damaged_models, MODELS), checked, ignore)
        yield screen


def _open_equipment(
    camera: str | None, deck: str | None, table: str | None, fullscreen: bool
) -> tuple["Equipment", list[str]]:
    """With what is to be said about anything that is damaged."""
    from companion.store.boxes import USUAL_DECK
    from companion.store.games import GameStore, StoreTroubleKind
    from companion.store.profiles import load_deck, load_table
    from companion.store.settings import load_settings
    from companion.ui.equipment import NO_CAMERA, Equipment, open_source
    from companion.wording import mishaps
    from companion.wording.games import trouble_text
    from companion.wording.language import use_language

    settings, damage = load_settings()
    use_language(settings.language)
    notices = [mishaps.with_cause(mishaps.settings_damaged(), damage)] if damage else []

    def opened(
        load: Callable[[str], Loaded], given: str | None, kept: str | None, lost: str
    ) -> Loaded | None:
        """What was typed must be there. What the settings kept may have gone, and never stops the start."""
        if given is not None:
            return load(given)
        try:
            return load(kept) if kept else None
        except BadInputError as error:
            notices.append(mishaps.with_cause(lost, error))
            return None

    open_camera = partial(open_source, mains_hz=settings.mains_hz)
    source = opened(open_camera, camera, settings.camera, mishaps.camera_lost())
    games = GameStore(check_moves=False)
    if games.trouble and games.trouble.kind is StoreTroubleKind.SET_ASIDE:
        # That is over and done with, so it is said once and does not stay on the screen.
        notices.append(trouble_text(games.trouble))
        games.trouble = None
    equipment = Equipment(
        settings,
        opened(load_deck, deck, settings.box.deck, mishaps.deck_lost()) or load_deck(USUAL_DECK),
        opened(load_table, table, settings.box.table, mishaps.table_lost()),
        source,
        (camera or settings.camera) if source else NO_CAMERA,
        games,
        _power_off if fullscreen else None,
    )
    return equipment, notices


def _is_photo(path: str) -> bool:
    from companion.camera.photo import SUFFIXES

    return path.lower().endswith(tuple(SUFFIXES)) and os.path.isfile(path)  # noqa: PTH113 - never raises


def _power_off() -> None:
    import subprocess

    try:
        subprocess.run(POWER_OFF, check=True, capture_output=True, timeout=30)
    except (OSError, subprocess.SubprocessError) as error:
        raise BadInputError(f"the computer could not be switched off: {error}") from error
