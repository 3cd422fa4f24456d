"""Profiles of one kind, found by name among the built-in and the taught ones, or by path."""

import os
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Generic
from urllib.parse import unquote

from companion.errors import BadInputError
from companion.resources import CALIBRATION
from companion.store.atomic import StorageError, describe, finish_writing, sync_folder
from companion.store.documents import Document, read_document, write_document
from companion.store.home import data_home

# Four bytes a letter still fit the 255 of a file name.
MAX_NAME_LENGTH = 60
# Written as %XX: what some file system forbids or would take for a path, and the escape itself.
_ESCAPED = frozenset('/\\:*?"<>|%.')


@dataclass(frozen=True)
class ProfileStore(Generic[Document]):
    noun: str
    kind: type[Document]

    def built_in(self) -> dict[str, Path]:
        return _by_name(CALIBRATION / f"{self.noun}s")

    def taught(self) -> dict[str, Path]:
        finish_writing(data_home())
        return _by_name(self._folder())

    def names(self) -> list[str]:
        return list(self.built_in() | self.taught())

    def load(self, name_or_path: str | Path) -> Document:
        return read_document(self.locate(name_or_path), self.kind, f"{self.noun} profile")

    def locate(self, name_or_path: str | Path) -> Path:
        if isinstance(name_or_path, Path):
            return name_or_path
        # A later release may bring a built-in profile with a name that the owner has used already.
        found = _find(name_or_path, self.taught()) or _find(name_or_path, self.built_in())
        if found:
            return found
        if "/" in name_or_path or name_or_path.lower().endswith(".json"):
            return Path(name_or_path)
        known = ", ".join(self.names())
        hint = f"there are: {known}" if known else f"teach one with 'level8 teach {self.noun}'"
        raise BadInputError(f"no {self.noun} is called {name_or_path!r}; {hint}")

    def is_taught(self, name: str) -> bool:
        return _find(name, self.taught()) is not None

    def check_name(self, name: str) -> None:
        """Refuses a name that nothing could be saved under. Worth asking before teaching starts."""
        self.check_spelling(name)
        if _find(name, self.built_in()) and not self.is_taught(name):
            raise BadInputError(f"{name!r} is a built-in {self.noun}; choose another name")

    def check_spelling(self, name: str) -> None:
        if len(name) > MAX_NAME_LENGTH:
            raise BadInputError(f"a {self.noun}'s name has at most {MAX_NAME_LENGTH} letters")
        if not name.strip():
            raise BadInputError(f"the {self.noun} needs a name")
        if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
            raise BadInputError(f"the name {name!r} holds a character that cannot be shown")

    def check_free(self, name: str) -> None:
        if self.is_taught(name):
            raise BadInputError(f"a {self.noun} is called {name!r} already; use another name, or --replace")

    def names_like(self, name: str) -> Iterator[str]:
        """home, home 2, home 3..."""
        yield name
        for number in count(2):
            yield f"{name.strip()[: MAX_NAME_LENGTH - len(f' {number}')].rstrip()} {number}"

    def free_name(self, wanted: str) -> str:
        """The first name like it under which saving replaces nothing."""
        taken = set(map(name_key, self.names()))
        return next(name for name in self.names_like(wanted) if name_key(name) not in taken)

    def holds(self, name: str, profile: Document) -> bool:
        try:
            return self.load(name) == profile
        except BadInputError:
            return False

    def path_for(self, name: str) -> Path:
        self.check_name(name)
        stem = "".join(f"%{ord(letter):02X}" if letter in _ESCAPED else letter for letter in name.strip())
        # File names are UTF-8, whatever the locale.
        return _find(name, self.taught()) or self._folder() / os.fsdecode(f"{stem}.json".encode())

    def save(self, name: str, profile: Document) -> Path:
        write_document(path := self.path_for(name), profile)
        return path

    def remove(self, name: str) -> None:
        path = _find(name, self.taught())
        if path is None:
            raise BadInputError(f"no taught {self.noun} is called {name!r}")
        try:
            path.unlink()
        except OSError as error:
            raise StorageError(f"cannot remove {path}: {describe(error)}") from error
        sync_folder(path.parent)

    def _folder(self) -> Path:
        return data_home() / f"{self.noun}s"


def _by_name(folder: Path) -> dict[str, Path]:
    paths = sorted(folder.glob("*.json"), key=lambda path: name_key(path.stem))
    return {unquote(os.fsencode(path.stem)): path for path in paths if not path.name.startswith(".")}


def _find(name: str, paths: dict[str, Path]) -> Path | None:
    return next((path for known, path in paths.items() if name_key(known) == name_key(name)), None)


def name_key(name: str) -> str:
    return unicodedata.normalize("NFC", " ".join(name.split())).casefold()
