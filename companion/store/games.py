"""The saved games. Trouble with the disk never stops a game, and never destroys a file."""

import errno
import logging
import sqlite3
import threading
from collections.abc import Callable
from contextlib import suppress
from enum import Enum, auto
from functools import partial
from itertools import count
from pathlib import Path
from typing import NamedTuple, TypeVar

from companion.errors import BadInputError
from companion.rules.script import parse_script
from companion.rules.setup import Setup
from companion.store import game_tables as tables
from companion.store.game import Change, Game, Snapshot
from companion.store.game_tables import DamageError, NewerGamesError, SavedGame
from companion.store.home import data_home

__all__ = ["Game", "GameStore", "NewerGamesError", "SavedGame", "Trouble", "TroubleKind"]

T = TypeVar("T")
_log = logging.getLogger(__name__)


class TroubleKind(Enum):
    # The file was damaged. It now lies at `path`, and what could be read of it was carried over.
    SET_ASIDE = auto()
    DISK_FULL = auto()
    UNWRITABLE = auto()
    UNREADABLE = auto()


class Trouble(NamedTuple):
    kind: TroubleKind
    path: Path


class GameStore:
    """`trouble` is what to warn of. A game that cannot be saved goes on in memory, and catches up later.

    Raises `NewerGamesError` for the file of a later release.
    """

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or data_home() / "games.sqlite"
        self.trouble: Trouble | None = None
        self._checked = False
        self._lock = threading.RLock()
        self._attempt(lambda database: None, writes=False)

    def start(self, setup: Setup) -> Game:
        game = Game(setup, self._save)
        self._save(game, game.now)
        return game

    def games(self) -> list[SavedGame]:
        """The one played last comes first."""
        return self._attempt(tables.listed, writes=False) or []

    def resume(self) -> Game | None:
        """The newest unfinished game."""

        def newest(database: sqlite3.Connection) -> Game | None:
            unfinished = (saved for saved in tables.listed(database) if not saved.winner)
            return next((self._load(database, saved.id) for saved in unfinished), None)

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
            self._warn(TroubleKind.UNWRITABLE, self.path, error)

    def _attempt(self, job: Callable[[sqlite3.Connection], T], *, writes: bool) -> T | None:
        """None if there is nothing to read, or if the job failed, in which case `trouble` says why."""
        with self._lock:
            try:
                try:
                    result = self._run(job, writes)
                except DamageError as damage:
                    self._set_aside(damage)
                    result = self._run(job, writes)
            except (OSError, sqlite3.Error, DamageError) as error:
                self._warn(_kind_of(error, writes), self.path, error)
                return None
            if writes and self.trouble and self.trouble.kind is not TroubleKind.SET_ASIDE:
                self.trouble = None
            return result

    def _run(self, job: Callable[[sqlite3.Connection], T], writes: bool) -> T | None:
        if writes:
            self.path.parent.mkdir(parents=True, exist_ok=True)
        elif not self.path.exists():
            return None
        with tables.connected(self.path) as database:
            ready = tables.has_tables(database, self.path)
            if not self._checked:
                tables.check_pages(database)
                self._checked = True
            if not ready and not writes:
                return None
            if not ready:
                tables.create_tables(database)
            return job(database)

    def _load(self, database: sqlite3.Connection, number: int) -> Game | None:
        heading = tables.heading(database, number)
        if heading is None:
            return None
        began, header, length = heading
        game, log = self._blank_game(began, header), list(tables.changes(database, number))
        if len(log) != length or not game.restore(log):
            raise DamageError(f"game {number} does not replay")
        game.id, game.saved = number, length
        return game

    def _blank_game(self, began: float, header: str) -> Game:
        try:
            game = Game(parse_script(header).setup, self._save)
        except BadInputError as error:
            raise DamageError(str(error)) from error
        game.began = began
        return game

    def _set_aside(self, damage: DamageError) -> None:
        self._checked = False
        names = (self.path.with_suffix(f".damaged-{number}{self.path.suffix}") for number in count(1))
        aside = next(name for name in names if not name.exists())
        self.path.rename(aside)
        for ending in ("-journal", "-wal", "-shm"):
            with suppress(FileNotFoundError):
                Path(f"{self.path}{ending}").rename(f"{aside}{ending}")
        self._warn(TroubleKind.SET_ASIDE, aside, damage)
        for game in sorted(
            self._salvaged(aside), key=lambda game: game.log[-1].at if game.log else game.began
        ):
            self._run(partial(tables.append, game=game, now=game.now), writes=True)

    def _salvaged(self, path: Path) -> list[Game]:
        """Each game of a damaged file, as far as it can be read."""
        numbers: list[int] = []
        games = []
        with suppress(DamageError, sqlite3.Error), tables.connected(path, salvaging=True) as database:
            numbers += tables.numbers(database)
        for number in numbers:
            game = None
            log: list[Change] = []
            with suppress(DamageError, sqlite3.Error), tables.connected(path, salvaging=True) as database:
                if heading := tables.heading(database, number):
                    game = self._blank_game(*heading[:2])
                    log += tables.changes(database, number)
            if game:
                game.id = number
                game.restore(log)
                games.append(game)
        return games

    def _warn(self, kind: TroubleKind, path: Path, cause: Exception) -> None:
        if self.trouble != (kind, path):
            _log.info("%s: %s (%s)", path, kind.name, cause)
        self.trouble = Trouble(kind, path)


def _kind_of(error: Exception, writes: bool) -> TroubleKind:
    if (
        getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL
        or getattr(error, "errno", None) == errno.ENOSPC
    ):
        return TroubleKind.DISK_FULL
    return TroubleKind.UNWRITABLE if writes else TroubleKind.UNREADABLE
