"""level8 teach deck: learns a deck from photos."""

from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import click

from companion.cli.status import Status
from companion.errors import BadInputError
from companion.rules.cards import COLOURS, HIGHEST, Colour, Face

if TYPE_CHECKING:
    from companion.camera.protocol import Picture

_MASTER_FACES = [face.value for face in Face if face not in (Face.NUMBER, Face.JOKER, Face.SKIP)]
_PHOTO_SUFFIXES = (".jpg", ".jpeg", ".png", ".webp", ".heic")


class _PhotoFile(NamedTuple):
    """Decoded only while it is needed: nine photos of 12 megapixels would take a third of a gigabyte."""

    name: str
    shows: Face | None

    @property
    def picture(self) -> "Picture":
        from companion.camera.photo import read_photo

        return read_photo(Path(self.name))


@click.command()
@click.argument("name")
@click.argument("photos", nargs=-1, required=True, metavar="PHOTO...")
@click.option("--joker", multiple=True, metavar="PHOTO", help="Jokers, lying apart.")
@click.option("--skip", multiple=True, metavar="PHOTO", help="Skips, lying apart.")
@click.option("--ignore", multiple=True, metavar="PHOTO", help="Backs, level indicators and level cards.")
@click.option(
    "--master",
    multiple=True,
    type=(click.Choice(_MASTER_FACES, case_sensitive=False), str),
    metavar="CARD PHOTO",
    help=f"One of Master's cards: {', '.join(_MASTER_FACES)}.",
)
@click.option(
    "--copies", type=click.IntRange(1, 8), default=1, show_default=True, help="Of each number card."
)
@click.option(
    "--length", type=click.IntRange(20, 200), default=87, show_default=True, metavar="MM", help="Of a card."
)
@click.option("--anyway", is_flag=True, help="Save the deck even if the photos have flaws.")
@click.option("--replace", "replacing", is_flag=True, help="Overwrite a deck of the same name.")
def command(
    name: str,
    photos: tuple[str, ...],
    joker: tuple[str, ...],
    skip: tuple[str, ...],
    ignore: tuple[str, ...],
    master: tuple[tuple[str, str], ...],
    copies: int,
    length: int,
    anyway: bool,
    replacing: bool,
) -> Status:
    """Learn a deck. Each PHOTO shows one colour, the cards apart and rising in reading order."""
    from msgspec.structs import replace

    from companion.store.profiles import DECKS, load_deck, save_deck
    from companion.vision.teach_deck.teaching import teach_deck
    from companion.wording.deck_teaching import flaw_text

    if Path(name).suffix.lower() in _PHOTO_SUFFIXES and Path(name).is_file():
        raise BadInputError(f"the deck's name comes first, and {name} is a photo")
    DECKS.check_name(name)
    if not replacing:
        DECKS.check_free(name)
    if len(photos) > len(Colour):
        raise BadInputError(f"a deck has at most {len(Colour)} colours, one photo each, not {len(photos)}")
    kinds = ((Face.NUMBER, photos), (Face.JOKER, joker), (Face.SKIP, skip), (None, ignore))
    files = [
        *((shows, file) for shows, its in kinds for file in its),
        *((Face(card), file) for card, file in master),
    ]
    template = replace(load_deck("any"), copies=copies, length=length)
    lesson = teach_deck(name, [_PhotoFile(file, shows) for shows, file in files], template)
    flaws = " ".join(map(flaw_text, lesson.flaws))
    if lesson.deck is None or (flaws and not anyway):
        raise BadInputError(f"{flaws} Nothing was saved.")
    if flaws:
        click.echo(f"level8: {flaws}", err=True)
    deck = lesson.deck
    if not anyway and (lost := [colour for colour in _taught_colours(name) if colour not in deck.colours]):
        raise BadInputError(
            f"{name} would lose {', '.join(lost)}: give every colour's photo, or --anyway. Nothing was saved."
        )
    verb = "Replaced" if DECKS.is_taught(name) else "Learned"
    save_deck(deck)
    click.echo(f"{verb} {deck.name}: 1-{deck.highest} in {', '.join(deck.colours)}. Use it with --deck.")
    if len(deck.colours) < len(COLOURS) and (deck.highest, copies) == (HIGHEST, 1):
        click.echo(f"A Level 8 deck has {len(COLOURS)} colours. Is a photo missing?")
    if deck.highest < HIGHEST:
        click.echo(
            f"A Level 8 deck runs to {HIGHEST}. If a number is missing from every photo,"
            " the cards above it may have the wrong names: teach the deck again."
        )
    return Status.DONE


def _taught_colours(name: str) -> tuple[Colour, ...]:
    from companion.store.profiles import DECKS

    try:
        return DECKS.load(name).colours if DECKS.is_taught(name) else ()
    except BadInputError:
        return ()
