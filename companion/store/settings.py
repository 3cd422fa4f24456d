"""The owner's settings. A damaged file never stops the program, and is never thrown away."""

import logging
import os
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec
from msgspec.structs import replace

from companion.errors import BadInputError
from companion.store.boxes import MAX_BOXES, GameBox
from companion.store.documents import (
    StoredFields,
    read_document,
    sound_items,
    stored_fields,
    with_sound_fields,
    write_document,
)
from companion.store.home import data_home
from companion.store.outputs import keep_copy, numbered
from companion.store.settings_version1 import SingleBox, boxes_of

_log = logging.getLogger(__name__)

Speech = Literal["off", "important", "everything"]


class Settings(msgspec.Struct, frozen=True, kw_only=True):
    """Every field has a default, so that a file from before it was added still opens."""

    version: int = 2
    language: Literal["en", "de", "it", "nl"] = "en"
    rotation: Literal[0, 90, 180, 270] = 0
    # Off silences the chimes and the speech.
    sound: bool = True
    speech: Speech = "important"
    camera: str = "auto"
    # The camera that the set-up has seen to give mirror images.
    mirrored_camera: str | None = None
    mains_hz: Literal[50, 60] = 50
    boxes: tuple[GameBox, ...] = ()
    # The number of the box in use, and the highest that was ever given out.
    box_in_use: int = 1
    last_box: int = 0
    # The header of the last game's script: edition, players, seats and house rules.
    last_game: str = ""
    # For the first release's games, which do not say themselves whether only their levels are tracked.
    levels_only: bool = False
    # A hint is given in place of a foul.
    gentle: bool = False
    # Each thing is explained as it first comes up. `explained` names those that have been.
    guided: bool = False
    explained: tuple[str, ...] = ()
    # A phone may tell a player what their level still lacks.
    phone_hints: bool = True

    @property
    def box(self) -> GameBox:
        """The one in use. Before the first is added, one of which nothing is known."""
        boxes = self.boxes or (GameBox(number=self.last_box + 1),)
        return next((box for box in boxes if box.number == self.box_in_use), boxes[0])


class LoadedSettings(NamedTuple):
    settings: Settings
    damage: str | None
    """Why the file could not be used as it is. The settings in it that were sound still hold."""


def settings_path() -> Path:
    return data_home() / "settings.json"


def is_first_start() -> bool:
    """Nothing was ever set or played here. A folder that cannot be searched counts as empty."""
    return not any(os.path.exists(data_home() / name) for name in ("settings.json", "games.sqlite"))  # noqa: PTH110


def load_settings() -> LoadedSettings:
    path = settings_path()
    try:
        settings = read_document(path, Settings, "settings file", pictures=False)
        if _is_version1():
            settings = _migrated(settings, read_document(path, SingleBox, "settings file", pictures=False))
        return LoadedSettings(_numbered_apart(settings), None)
    except BadInputError as error:
        with suppress(OSError):
            if not path.exists():
                return LoadedSettings(Settings(), None)
        _log.warning("%s", error)
        return LoadedSettings(_numbered_apart(_salvage()), str(error))


def save_settings(settings: Settings) -> None:
    """A damaged file is copied to settings.damaged.json first."""
    # Both are private, since a camera's address may hold a password.
    if load_settings().damage:
        with suppress(OSError):
            asides = numbered(data_home() / "settings.damaged.json")
            keep_copy(settings_path().read_bytes(), asides, private=True)
    write_document(settings_path(), settings, private=True)


def unknown_settings() -> list[str]:
    """Keys that have no effect: a slip in editing, or a later release's."""
    known = Settings.__struct_fields__ + (SingleBox.__struct_fields__ if _is_version1() else ())
    return [name for name in stored_fields(settings_path()) if name not in known]


def _is_version1() -> bool:
    """A file without a version is one, as for every other kind."""
    return bytes(stored_fields(settings_path()).get("version", b"1")).strip(b'"') == b"1"


def _migrated(settings: Settings, old: SingleBox) -> Settings:
    boxes = settings.boxes or boxes_of(old)
    return replace(settings, version=Settings().version, boxes=boxes)


def _numbered_apart(settings: Settings) -> Settings:
    """A box that was added in an editor may have another's number, or none."""
    boxes: dict[int, GameBox] = {}
    spare = count(max([settings.last_box, *(box.number for box in settings.boxes)]) + 1)
    for box in settings.boxes:
        number = next(spare) if box.number in boxes else box.number
        boxes[number] = replace(box, number=number)
    return replace(settings, boxes=tuple(boxes.values()))


def _salvage() -> Settings:
    """A bad value costs only itself, in a box too."""
    stored = stored_fields(settings_path())
    boxes = filter(None, sound_items(stored, "boxes", StoredFields)[:MAX_BOXES])
    settings = with_sound_fields(Settings(), stored)
    settings = replace(settings, boxes=tuple(with_sound_fields(GameBox(), box) for box in boxes))
    return _migrated(settings, with_sound_fields(SingleBox(), stored)) if _is_version1() else settings
