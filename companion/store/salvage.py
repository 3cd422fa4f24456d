"""Makes a sound file of games from a damaged one."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count, takewhile
from pathlib import Path

from companion.store import game_tables as tables
from companion.store.atomic import write_atomically
from companion.store.game import Game, LogRow
from companion.store.outputs import keep_copy

# These pass, and say nothing of the file. To go on without the games that they hide would lose those.
_PASSING = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED, sqlite3.SQLITE_FULL)
# A listing ends at the first damaged page, and each of these comes to it by another way.
_LISTINGS = (
    "SELECT id FROM games ORDER BY id",
    "SELECT id FROM games ORDER BY id DESC",
    "SELECT DISTINCT game FROM changes ORDER BY game",
    "SELECT DISTINCT game FROM changes ORDER BY game DESC",
)
# In SQLite's header.
_PAGE_COUNT = slice(28, 32)


def salvaged(damaged: Path) -> bytes:
    """A file's content, with each game as far as it can be read. Making it needs no room on the disk."""
    with tables.in_memory() as database:
        tables.make_current(database, 0)
        games = list(_games(damaged)) or _games(_with_new_first_page(damaged.read_bytes(), database))
        for game in sorted(games, key=lambda game: game.log[-1].at if game.log else game.began):
            tables.append(database, game, game.now)
        return database.serialize()


def replace_damaged(path: Path, sound: bytes) -> Path:
    """Returns where the damaged file is kept. Until this succeeds it stays in place, to be salvaged again."""
    aside = keep_copy(path.read_bytes(), _asides(path))
    for ending in ("-journal", "-wal", "-shm"):
        with suppress(FileNotFoundError):
            Path(f"{path}{ending}").rename(f"{aside}{ending}")
    write_atomically(path, sound)
    return aside


def last_set_aside(path: Path) -> Path | None:
    return [None, *takewhile(Path.is_file, _asides(path))][-1]


def _asides(path: Path) -> Iterator[Path]:
    return (path.with_suffix(f".damaged-{number}{path.suffix}") for number in count(1))


def _with_new_first_page(content: bytes, blank: sqlite3.Connection) -> bytes:
    """Every commit rewrites that page, and without it nothing can be read. It holds only the schema."""
    (size,) = blank.execute("PRAGMA page_size").fetchone()
    page = bytearray(blank.serialize()[:size])
    page[_PAGE_COUNT] = max(1, len(content) // size).to_bytes(4)
    return bytes(page) + content[size:]


def _games(file: Path | bytes) -> Iterator[Game]:
    numbers: list[int] = []
    for listing in _LISTINGS:
        with _until_damage(), tables.connected(file, salvaging=True) as database:
            numbers += (number for (number,) in database.execute(listing) if isinstance(number, int))
    for number in dict.fromkeys(numbers):
        game = heading = None
        log: list[LogRow] = []
        with _until_damage(), tables.connected(file, salvaging=True) as database:
            if heading := tables.heading(database, number):
                game = tables.blank_game(*heading[:2])
                log += tables.changes(database, number)
        if game:
            game.id = number
            if game.restore(log) and heading and len(log) == heading[2]:
                with _until_damage(), tables.connected(file, salvaging=True) as database:
                    game.memo = tables.memo_of(database, number)
            yield game


@contextmanager
def _until_damage() -> Iterator[None]:
    try:
        yield
    except tables.DamageError:
        pass
    except sqlite3.Error as error:
        if getattr(error, "sqlite_errorcode", 0) & 0xFF in _PASSING:
            raise
