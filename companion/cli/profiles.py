"""level8 profiles: lists, exports, imports and removes decks and tables."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from companion.cli.status import Status
from companion.errors import BadInputError

if TYPE_CHECKING:
    from companion.store.profile_store import ProfileStore


@click.group(invoke_without_command=True)
@click.pass_context
def command(context: click.Context) -> Status:
    """List the decks and tables, or export and import them."""
    if context.invoked_subcommand is None:
        for store in _profile_stores().values():
            for name in store.names():
                click.echo(f"{store.noun:<6} {name:<20} {_state(store, name)}")
    return Status.DONE


@command.command("export")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--deck", "decks", multiple=True, metavar="NAME", help="A deck to export. May be repeated.")
@click.option("--table", "tables", multiple=True, metavar="NAME", help="A table to export. May be repeated.")
@click.option("--replace", is_flag=True, help="Overwrite FILE if it exists.")
def export(file: Path, decks: tuple[str, ...], tables: tuple[str, ...], replace: bool) -> Status:
    """Write decks, and the boards of tables, to one FILE: those named, or all that were taught."""
    from companion.store.outputs import output_path
    from companion.store.profiles import DECKS, TABLES
    from companion.store.sharing import export_profiles
    from companion.vision.vetting import shareable

    if not decks and not tables:
        decks, tables = tuple(DECKS.taught()), tuple(TABLES.taught())
    done = export_profiles(output_path(file, replace=replace), decks, tables, shareable)
    click.echo(f"Exported {', '.join(name for _, name in done.profiles)} to {click.format_filename(file)}.")
    for (noun, name), cause in (done.damaged | dict.fromkeys(done.without_board, "it has no board")).items():
        click.echo(f"level8: left out the {noun} {name}: {cause}", err=True)
    return Status.DONE


@command.command("import")
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--name", help="Save the deck and the table under this name.")
@click.option(
    "--replace", is_flag=True, help="Overwrite a deck or table of the same name, and do not keep both."
)
def import_(file: Path, name: str | None, replace: bool) -> Status:
    """Take in the decks and tables of an exported FILE, or one profile's own file."""
    from companion.store.sharing import import_profiles
    from companion.vision.vetting import vet_profile

    for imported in import_profiles(file, rename=name, replace=replace, vet=vet_profile):
        click.echo(f"Imported the {imported.noun} {imported.name}.")
    return Status.DONE


@command.command("remove")
@click.argument("kind", type=click.Choice(["deck", "table"], case_sensitive=False))
@click.argument("name")
def remove(kind: str, name: str) -> Status:
    """Remove a taught deck or table."""
    _profile_stores()[kind].remove(name)
    click.echo(f"Removed the {kind} {name}.")
    return Status.DONE


def _profile_stores() -> dict[str, "ProfileStore[Any]"]:
    from companion.store.profiles import DECKS, TABLES

    return {"deck": DECKS, "table": TABLES}


def _state(store: "ProfileStore[Any]", name: str) -> str:
    from companion.vision.vetting import vet_profile

    try:
        vet_profile(store.load(name))
    except BadInputError as error:
        return str(error)
    return "taught" if store.is_taught(name) else "built in"
