"""level8 games: lists and exports saved games."""

import json
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from companion.cli.status import Status
from companion.errors import BadInputError

if TYPE_CHECKING:
    from companion.store.games import GameStore, SavedGame
    from companion.store.statistics import PlayerResult

json_option = click.option("--json", "as_json", is_flag=True, help="Print one line of JSON for each game.")


def output_options(function: Callable[..., Any]) -> Callable[..., Any]:
    path = click.Path(dir_okay=False, path_type=Path)
    function = click.option("--replace", is_flag=True, help="Overwrite that file if it exists.")(function)
    return click.option("-o", "--output", type=path, help="Write to this file.")(function)


@click.group(invoke_without_command=True)
@json_option
@click.pass_context
def command(context: click.Context, as_json: bool) -> Status:
    """List the saved games, export one as a script, or all as CSV."""
    if context.invoked_subcommand is None:
        context.invoke(list_games, as_json=as_json)
    return Status.DONE


@command.command("list")
@json_option
@click.pass_context
def list_games(context: click.Context, as_json: bool) -> Status:
    """List the saved games, the one played last first."""
    from msgspec.structs import asdict

    as_json = as_json or bool(context.parent and context.parent.params["as_json"])
    with opened_store() as store:
        games = store.games()
    for game in games:
        click.echo(json.dumps(asdict(game)) if as_json else _described(game))
    if not games and not as_json and not store.trouble:
        click.echo("No games are saved yet.")
    return Status.DONE


@command.command()
@click.argument("number", type=click.IntRange(1, 10**9), required=False)
@output_options
def export(number: int | None, output: Path | None, replace: bool) -> Status:
    """Print game NUMBER, or the one played last, as a script for `level8 replay`."""
    with opened_store() as store:
        number = number or next((game.id for game in store.games()), None)
        if number is None:
            raise BadInputError("no saved game can be read" if store.trouble else "no games are saved yet")
        script = store.open(number).export()
    _write(script, output, replace, "utf-8")
    return Status.DONE


@command.command("csv")
@output_options
def export_csv(output: Path | None, replace: bool) -> Status:
    """Print a table for a spreadsheet, with one row for each player of each game."""
    from companion.store.spreadsheets import games_csv

    with opened_store() as store:
        results = read_results(store)
    write_csv(games_csv(results), output, replace)
    return Status.DONE


def read_results(store: "GameStore") -> list["PlayerResult"]:
    from companion.store.people import load_people
    from companion.store.statistics import player_results

    people, damage = load_people()
    if damage:
        click.echo(f"level8: {damage}; names are shown as they were played", err=True)
    return player_results(store, people)


def write_csv(text: str, output: Path | None, replace: bool) -> None:
    from companion.store.spreadsheets import FILE_ENCODING

    _write(text, output, replace, FILE_ENCODING)


def _write(text: str, output: Path | None, replace: bool, file_encoding: str) -> None:
    from companion.store.atomic import write_atomically
    from companion.store.outputs import output_path

    if output is None or str(output) == "-":
        click.echo(text.encode(), nl=False)
    else:
        write_atomically(output_path(output, replace=replace), text.encode(file_encoding))


@contextmanager
def opened_store() -> Iterator["GameStore"]:
    from companion.store.games import GameStore, StoreTroubleKind
    from companion.wording.games import trouble_text

    store = GameStore()
    try:
        yield store
    finally:
        if store.trouble and store.trouble.kind not in (
            StoreTroubleKind.SET_ASIDE,
            StoreTroubleKind.NOT_MENDED,
        ):
            raise BadInputError(trouble_text(store.trouble))
        if store.trouble:
            click.echo(f"level8: {trouble_text(store.trouble)}", err=True)


def _described(game: "SavedGame") -> str:
    began = time.strftime("%Y-%m-%d %H:%M", time.localtime(game.began))
    standing = f"won by {game.winner}" if game.winner else "unfinished"
    levels = ", ".join(f"{name} {level}" for name, level in game.levels.items())
    return f"{game.id:>3}  {began}  {game.edition:<10}  round {game.round}, {standing}  (levels: {levels})"
