"""`level8 teach table`: learns where a table's fields, seats and piles are."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from companion.cli.status import Status
from companion.errors import BadInputError
from companion.table.layout import MOST_SEATS, Places
from companion.table.layout_flaws import LayoutFlaw, LayoutFlawKind

if TYPE_CHECKING:
    from companion.camera.protocol import Picture

_FILE = click.Path(path_type=Path)


@click.command("table")
@click.argument("name")
@click.argument("empty_photo", type=_FILE)
@click.option("--layout", type=_FILE, metavar="LAYOUT.json", help="The places, in pixels of the photo.")
@click.option(
    "--board", metavar="NAME", help="Take the fields and actions from this imported or taught table."
)
@click.option(
    "--seats",
    type=click.IntRange(2, MOST_SEATS),
    help="Propose this many seats with their piles; without --layout, the board's fields too.",
)
@click.option(
    "--deck", default="level8", show_default=True, metavar="NAME", help="Of any cards in the photo."
)
@click.option(
    "--save-layout", type=_FILE, metavar="FILE", help="Write the places out, to edit and teach again."
)
@click.option(
    "--replace",
    "replacing",
    is_flag=True,
    help="Overwrite a table of the same name, and --save-layout's FILE.",
)
def command(
    name: str,
    empty_photo: Path,
    layout: Path | None,
    board: str | None,
    seats: int | None,
    deck: str,
    save_layout: Path | None,
    replacing: bool,
) -> Status:
    """Learn a table from a photo of it with no stones or dice, and best with no cards."""
    from msgspec.structs import replace

    from companion.camera.photo import read_photo
    from companion.store.documents import write_document
    from companion.store.layout_file import read_layout
    from companion.store.outputs import output_path
    from companion.store.profiles import TABLES, load_deck, save_table
    from companion.vision.board.checks import check_places, shows_track
    from companion.vision.board.left_lying import with_cards_noted
    from companion.vision.board.resample import size_of
    from companion.vision.board.seating import propose_seating
    from companion.vision.board.teaching import teach_table
    from companion.wording import table_setup

    if layout is None and seats is None and board is None:
        raise BadInputError("give the places with --layout, or have them proposed with --seats")
    TABLES.check_name(name)
    if not replacing:
        TABLES.check_free(name)
    if save_layout:
        save_layout = output_path(save_layout, replace=replacing)
    places, ignored = read_layout(layout) if layout else (None, [])
    picture = read_photo(empty_photo)
    if board is not None or places is None:
        found = _fields_in(picture, board)
        places = replace(places, track=found.track, levels=found.levels) if places else found
    for flaw in check_places(places, size_of(picture)):
        if flaw.fatal:
            raise BadInputError(f"the layout does not fit {empty_photo}. {table_setup.describe(flaw)}")
    table = teach_table(name, picture, places)
    if seats:
        table = replace(table, places=propose_seating(picture, table.places, seats))
    table = with_cards_noted(table, picture, load_deck(deck))

    if save_layout:
        write_document(save_layout, table.places)
    save_table(table)
    flaws = list(check_places(table.places, table.size))
    if layout and not shows_track(picture, places.track):
        flaws.append(LayoutFlaw(LayoutFlawKind.TRACK_UNSEEN))
    for warning in (*map(table_setup.ignored_key, ignored), *map(table_setup.describe, flaws)):
        click.echo(warning, err=True)
    if table.covered:
        click.echo(table_setup.cards_left_lying(), err=True)
    click.echo(table_setup.taught(table))
    return Status.DONE


def _fields_in(picture: "Picture", board: str | None) -> Places:
    """Those of a known board, or else a proposal."""
    from companion.store.profiles import load_table
    from companion.vision.board.cut_out import find_fields
    from companion.vision.board.proposal import propose_fields

    if board is None:
        proposal = propose_fields(picture)
        return Places(track=proposal.track, levels=proposal.levels)
    if found := find_fields(load_table(board), picture):
        return found
    raise BadInputError(f"the board of the table {board!r} cannot be found in the photo")
