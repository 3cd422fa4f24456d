"""The SQLite file that holds the games."""

import json
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Annotated

import msgspec

from companion.errors import BadInputError
from companion.rules.levels import LAST_LEVEL
from companion.rules.script import parse_script, write_header
from companion.store.game import Game, LogRow, Snapshot

# Version 2's logs may hold `amend`, which the first release would take for damage. Version 3 adds `memos`,
# and its headers may hold `goal`, `box` and `levels-only`.
VERSION = 3
_FIRST_WITH_MEMOS = 3
LOCK_WAIT_SECONDS = 2
# A time that no calendar can show is damage. This reaches beyond the year 5000.
Seconds = Annotated[float, msgspec.Meta(ge=0, le=1e11)]

# `changes` is the truth. The columns of `games` from `length` on only spare a listing the replay.
# `touched` orders games by a counter, since a Raspberry Pi without a network does not know the time.
_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS games (
    id INTEGER PRIMARY KEY AUTOINCREMENT, began REAL NOT NULL, header TEXT NOT NULL,
    length INTEGER NOT NULL, touched INTEGER NOT NULL, standing TEXT NOT NULL
);
CREATE TABLE IF NOT EXISTS changes (
    game INTEGER NOT NULL, number INTEGER NOT NULL,
    verb TEXT NOT NULL, start INTEGER NOT NULL, stop INTEGER NOT NULL, statements TEXT NOT NULL,
    at REAL NOT NULL,
    PRIMARY KEY (game, number)
) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS memos (game INTEGER PRIMARY KEY, memo BLOB NOT NULL);
PRAGMA user_version = {VERSION};
COMMIT;
"""


class NewerGamesError(BadInputError):
    """The games were saved by a later release. They are left as they are."""


class DamageError(Exception):
    """The file does not hold what this release wrote."""


class SavedGame(msgspec.Struct, frozen=True):
    """One line of the list of games. Times are seconds since 1970, and `levels` is by player."""

    id: int
    began: Seconds
    played: float
    edition: str
    levels: dict[str, int]
    round: int
    moves: int
    winner: str | None
    goal: int = LAST_LEVEL


@contextmanager
def connected(file: Path | bytes, *, salvaging: bool = False) -> Iterator[sqlite3.Connection]:
    """A connection for one job. Holding none between moves leaves a single, always whole, file."""
    try:
        with (
            in_memory(file)
            if isinstance(file, bytes)
            else closing(sqlite3.connect(file, LOCK_WAIT_SECONDS, isolation_level=None))
        ) as database:
            database.text_factory = lambda data: data.decode("utf-8")
            # Only with a writable schema does SQLite read what is left of a file that was cut off.
            database.execute("PRAGMA writable_schema = ON" if salvaging else "PRAGMA synchronous = EXTRA")
            yield database
    except sqlite3.DatabaseError as error:
        # SQLITE_ERROR is a missing table or column here, as the statements themselves are fixed.
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) & 0xFF
        if code in (
            sqlite3.SQLITE_CORRUPT,
            sqlite3.SQLITE_NOTADB,
            sqlite3.SQLITE_ERROR,
            sqlite3.SQLITE_CONSTRAINT,
        ):
            raise DamageError(str(error)) from error
        raise
    except (UnicodeDecodeError, msgspec.MsgspecError) as error:
        raise DamageError(str(error)) from error


@contextmanager
def in_memory(content: bytes | None = None) -> Iterator[sqlite3.Connection]:
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as database:
        if content:
            database.deserialize(content)
        yield database


def version_of(database: sqlite3.Connection, path: Path) -> int:
    """0 for a file that is still blank."""
    (version,) = database.execute("PRAGMA user_version").fetchone()
    if version > VERSION:
        raise NewerGamesError(f"{path} was saved by a newer release of level8; update level8 to open it")
    if version < 1 and database.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise DamageError("not a file of games")
    return max(0, int(version))


def check_pages(database: sqlite3.Connection, *, of_moves: bool) -> None:
    check = "PRAGMA quick_check(1)" if of_moves else "PRAGMA quick_check(games)"
    if (found := database.execute(check).fetchone()[0]) != "ok":
        raise DamageError(found)


def make_current(database: sqlite3.Connection, version: int) -> None:
    """Creates the tables in a blank file, or migrates an older one."""
    if version < VERSION:
        database.executescript(_SCHEMA)


def was_ever_used(database: sqlite3.Connection, path: Path) -> bool:
    return bool(version_of(database, path) and database.execute("SELECT 1 FROM sqlite_sequence").fetchone())


def blank_game(began: float, header: str, save: Callable[[Game, Snapshot], None] | None = None) -> Game:
    try:
        game = Game(parse_script(header).setup, save)
    except BadInputError as error:
        raise DamageError(str(error)) from error
    game.began = began
    return game


def append(database: sqlite3.Connection, game: Game, now: Snapshot) -> None:
    """Commits the part of a game's log that is not stored yet."""
    state, number, saved = now.state, game.id, game.saved
    standing = {
        "played": game.log[-1].at if game.log else game.began,
        "edition": game.setup.edition,
        "levels": {player.name: player.level for player in state.players},
        "round": state.round,
        "moves": len(now.entries),
        "winner": state.winner,
        "goal": game.setup.goal,
    }
    database.execute("BEGIN IMMEDIATE")
    (touched,) = database.execute("SELECT coalesce(max(touched), 0) + 1 FROM games").fetchone()
    values = (len(game.log), touched, json.dumps(standing))
    if not database.execute(
        "UPDATE games SET length = ?, touched = ?, standing = ? WHERE id = ? AND began = ? AND length = ?",
        (*values, number, game.began, saved),
    ).rowcount:
        # New to this file, or played on elsewhere in the meantime: then both versions are kept.
        row = (
            None if heading(database, number or 0) else number,
            game.began,
            write_header(game.setup),
            *values,
        )
        number, saved = database.execute("INSERT INTO games VALUES (?, ?, ?, ?, ?, ?)", row).lastrowid, 0
    rows = [(number, place, *game.log[place]) for place in range(saved, len(game.log))]
    database.executemany("INSERT INTO changes VALUES (?, ?, ?, ?, ?, ?, ?)", rows)
    if game.memo:
        database.execute("INSERT OR REPLACE INTO memos VALUES (?, ?)", (number, game.memo))
    else:
        database.execute("DELETE FROM memos WHERE game = ?", (number,))
    database.execute("COMMIT")
    game.id, game.saved = number, len(game.log)


def listed(database: sqlite3.Connection) -> list[SavedGame]:
    """The game played last comes first."""
    rows = database.execute("SELECT id, began, CAST(standing AS BLOB) FROM games ORDER BY touched DESC")
    return [
        msgspec.convert(
            {**msgspec.json.decode(standing or b"", type=dict), "id": number, "began": began}, SavedGame
        )
        for number, began, standing in rows
    ]


def newest_unfinished(database: sqlite3.Connection) -> int | None:
    unfinished = "SELECT id FROM games WHERE json_extract(standing, '$.winner') IS NULL"
    return next(
        (number for (number,) in database.execute(f"{unfinished} ORDER BY touched DESC LIMIT 1")), None
    )


def with_leavers(database: sqlite3.Connection) -> list[int]:
    rows = database.execute("SELECT DISTINCT game FROM changes WHERE statements LIKE '%leave %'")
    return [number for (number,) in rows]


def heading(database: sqlite3.Connection, number: int) -> tuple[float, str, int] | None:
    """When a game began, its script's header, and the length of its log."""
    row = database.execute("SELECT began, header, length FROM games WHERE id = ?", (number,)).fetchone()
    return row and msgspec.convert(row, tuple[Seconds, str, int])


def changes(database: sqlite3.Connection, number: int) -> Iterator[LogRow]:
    query = "SELECT verb, start, stop, statements, at FROM changes WHERE game = ? ORDER BY number"
    return (msgspec.convert(row, LogRow) for row in database.execute(query, (number,)))


def memo_of(database: sqlite3.Connection, number: int) -> bytes:
    """The referee's. A file of an earlier version is migrated only when it is written to, and has none."""
    if database.execute("PRAGMA user_version").fetchone()[0] < _FIRST_WITH_MEMOS:
        return b""
    row = database.execute("SELECT CAST(memo AS BLOB) FROM memos WHERE game = ?", (number,)).fetchone()
    return (row and row[0]) or b""


def delete(database: sqlite3.Connection, number: int) -> None:
    database.execute("BEGIN IMMEDIATE")
    database.execute("DELETE FROM changes WHERE game = ?", (number,))
    database.execute("DELETE FROM memos WHERE game = ?", (number,))
    database.execute("DELETE FROM games WHERE id = ?", (number,))
    database.execute("COMMIT")
