"""Exporting and importing profiles without typing a path: a USB stick, or the home folder."""

import os
from itertools import count
from pathlib import Path

from companion.store.profiles import DECKS, TABLES, load_deck, load_table
from companion.store.sharing import export_profiles, import_profiles
from companion.table.deck import DeckProfile
from companion.table.layout import TableProfile
from companion.vision.vetting import vet_profile

STICKS = Path("/media")
STEM = "level8-profiles"
MOST_LISTED = 20


def folders() -> list[Path]:
    """Mounted sticks first."""
    sticks = [
        path for pattern in ("*", "*/*") for path in sorted(STICKS.glob(pattern)) if os.path.ismount(path)
    ]
    return [*sticks, Path.home()]


def exports() -> list[Path]:
    places = [*folders(), Path.home() / "Downloads"]
    files = [file for folder in places for file in sorted(folder.glob("*.[jJ][sS][oO][nN]"))]
    visible = (file for file in files if not file.name.startswith("."))
    return sorted(visible, key=lambda file: "level8" not in file.name.lower())[:MOST_LISTED]


def export_to(folder: Path) -> Path:
    """Everything that was taught, under a name that overwrites nothing."""
    names = (folder / f"{STEM}{f'-{number}' if number > 1 else ''}.json" for number in count(1))
    path = next(name for name in names if not name.exists())
    export_profiles(path, list(DECKS.taught()), list(TABLES.taught()))
    return path


def import_from(path: Path) -> tuple[TableProfile | None, DeckProfile | None]:
    """Replaces profiles of the same name. Returns the first table and deck in the file."""
    imported = import_profiles(path, replace=True, vet=vet_profile)
    names = {each.noun: each.name for each in reversed(imported)}
    table, deck = names.get(TABLES.noun), names.get(DECKS.noun)
    return load_table(table) if table else None, load_deck(deck) if deck else None
