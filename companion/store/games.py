"""The saved games. Trouble with the disk never stops a game, and never destroys a file."""

import errno
import logging
import sqlite3
import threading
from collections.abc import Callable
from contextlib import suppress
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple, TypeVar

from companion.errors import BadInputError
from companion.rules.setup import Setup
from companion.store import game_tables as tables
from companion.store import salvage
from companion.store.atomic import StorageError, make_folder, write_atomically
from companion.store.game import Game, Snapshot
from companion.store.game_tables import DamageError, NewerGamesError, SavedGame
from companion.store.home import data_home

__all__ = ["Game", "GameStore", "NewerGamesError", "SavedGame", "StoreTrouble", "StoreTroubleKind"]

T = TypeVar("T")
_log = logging.getLogger(__name__)


class StoreTroubleKind(Enum):
    # The file was damaged. It now lies at `path`, and what could be read of it was carried over.
    SET_ASIDE = auto()
    # The file is damaged, and no mended one could be written yet. Each use tries again.
    NOT_MENDED = auto()
    DISK_FULL = auto()
    UNWRITABLE = auto()
    UNREADABLE = auto()


_OF_DAMAGE = (StoreTroubleKind.SET_ASIDE, StoreTroubleKind.NOT_MENDED)


class StoreTrouble(NamedTuple):
    kind: StoreTroubleKind
    path: Path


class _Salvage(NamedTuple):
    """The mended file while it waits to be written."""

    content: bytes
    source: Path
    # Of the damaged file. Once it changes, another program has mended it.
    stamp: tuple[int, int]


class GameStore:
    """`trouble` is what to warn of. A game that cannot be saved goes on in memory, and catches up later.

    Raises `NewerGamesError` for the file of a later release.
    Without `check_moves` it opens without reading the whole file, and finds damage to a game on opening that.
    """

    def __init__(self, path: Path | None = None, *, check_moves: bool = True) -> None:
        self.path = path or data_home() / "games.sqlite"
        self.trouble: StoreTrouble | None = None
        self._check_moves = check_moves
        self._checked = False
        self._salvage: _Salvage | None = None
        self._lock = threading.RLock()
        self._take_up_salvage()
        self._attempt(lambda database: None, writes=False)

    def start(self, setup: Setup) -> Game:
        game = Game(setup, self._save)
        self._save(game, game.now)
        return game

    def games(self) -> list[SavedGame]:
        """The one played last comes first."""
        return self._attempt(tables.listed, writes=False) or []

    def with_leavers(self) -> list[int]:
        """The games that somebody may have left, since the list names only those who stayed."""
        return self._attempt(tables.with_leavers, writes=False) or []

    def resume(self) -> Game | None:
        """The newest unfinished game."""

        def newest(database: sqlite3.Connection) -> Game | None:
            number = tables.newest_unfinished(database)
            return None if number is None else self._load(database, number)

        return self._attempt(newest, writes=False)

    def open(self, number: int) -> Game:
        game = self._attempt(lambda database: self._load(database, number), writes=False)
        if game is None:
            raise BadInputError(f"there is no saved game {number}")
        return game

    def delete(self, number: int) -> None:
        self._attempt(lambda database: tables.delete(database, number), writes=True)

    def _save(self, game: Game, now: Snapshot) -> None:
        try:
            self._attempt(lambda database: tables.append(database, game, now), writes=True)
        except NewerGamesError as error:
            self._warn(StoreTroubleKind.UNWRITABLE, self.path, error)

    def _attempt(self, job: Callable[[sqlite3.Connection], T], *, writes: bool) -> T | None:
        """None if there is nothing to read, or if the job failed, in which case `trouble` says why."""
        with self._lock:
            try:
                try:
                    result = self._run(job, writes)
                except DamageError as damage:
                    _log.info("%s is damaged: %s", self.path, damage)
                    self._salvage = self._salvaged(self.path)
                    result = self._run(job, writes)
            except (OSError, StorageError, sqlite3.Error, DamageError) as error:
                self._warn(_kind_of(error, writes), self.path, error)
                return None
            if writes and self.trouble and self.trouble.kind not in _OF_DAMAGE:
                self.trouble = None
            return result

    def _run(self, job: Callable[[sqlite3.Connection], T], writes: bool) -> T | None:
        self._mend()
        if self._salvage and writes:
            return None
        if self._salvage:
            with tables.in_memory(self._salvage.content) as database:
                return job(database)
        if writes:
            make_folder(self.path.parent)
        elif not self.path.exists():
            return None
        with tables.connected(self.path) as database:
            version = tables.version_of(database, self.path)
            if not self._checked:
                tables.check_pages(database, of_moves=self._check_moves or not version)
                self._checked = True
            if writes:
                tables.make_current(database, version)
            return job(database) if version or writes else None

    def _load(self, database: sqlite3.Connection, number: int) -> Game | None:
        heading = tables.heading(database, number)
        if heading is None:
            return None
        began, header, length = heading
        game, log = tables.blank_game(began, header, self._save), list(tables.changes(database, number))
        if len(log) != length or not game.restore(log):
            raise DamageError(f"game {number} does not replay")
        game.id, game.saved, game.memo = number, length, tables.memo_of(database, number)
        return game

    def _take_up_salvage(self) -> None:
        """On a full disk, the first release set a damaged file aside and left a blank one in its place."""
        with suppress(OSError, sqlite3.Error, DamageError):
            if self.path.exists() and (aside := salvage.last_set_aside(self.path)):
                with tables.connected(self.path) as database:
                    if tables.was_ever_used(database, self.path):
                        return
                found = self._salvaged(aside)
                with tables.in_memory(found.content) as database:
                    self._salvage = found if tables.listed(database) else None

    def _salvaged(self, source: Path) -> _Salvage:
        stamp = _stamp(self.path)
        return _Salvage(salvage.salvaged(source), source, stamp)

    def _mend(self) -> None:
        if self._salvage is None:
            return
        content, aside, stamp = self._salvage
        if not self.path.exists() or _stamp(self.path) != stamp:
            self._salvage, self._checked, self.trouble = None, False, None
            return
        try:
            if aside == self.path:
                aside = salvage.replace_damaged(self.path, content)
            else:
                write_atomically(self.path, content)
        except (OSError, StorageError) as error:
            self._warn(StoreTroubleKind.NOT_MENDED, self.path, error)
        else:
            self._salvage, self._checked = None, False
            self._warn(StoreTroubleKind.SET_ASIDE, aside, "mended")

    def _warn(self, kind: StoreTroubleKind, path: Path, cause: object) -> None:
        if self.trouble != (kind, path):
            _log.info("%s: %s (%s)", path, kind.name, cause)
        self.trouble = StoreTrouble(kind, path)


def _stamp(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_ino, status.st_mtime_ns


def _kind_of(error: Exception, writes: bool) -> StoreTroubleKind:
    if (
        getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL
        or getattr(error, "errno", None) == errno.ENOSPC
    ):
        return StoreTroubleKind.DISK_FULL
    return StoreTroubleKind.UNWRITABLE if writes else StoreTroubleKind.UNREADABLE
