"""A deck profile: what a box's cards look like, as far as reading them needs."""

from typing import Annotated

from msgspec import Meta, Struct

from companion.rules.cards import HIGHEST, LOWEST, Colour, Face

DECK_VERSION = 1

Length = Annotated[float, Meta(ge=1, le=300)]
Offset = Annotated[float, Meta(ge=-150, le=150)]
Share = Annotated[float, Meta(ge=0, le=2)]
Number = Annotated[int, Meta(ge=LOWEST, le=HIGHEST)]
# Red, green and blue as shares of the card's white, which makes an ink independent of the lamp.
Ink = tuple[Share, Share, Share]


class MarkPlace(Struct, frozen=True):
    """Millimetres right of and below the middle of the upright card."""

    x: Offset
    y: Offset
    height: Length
    upside_down: bool = False


class Example(Struct, frozen=True):
    """A small JPEG of one of the owner's marks. `shows` is None for a thing to ignore.

    The picture is kept, not the reader's features of it, so that it outlives any one model.
    """

    shows: Number | Face | None
    picture: Annotated[bytes, Meta(max_length=20_000)]


class DeckProfile(Struct, frozen=True, kw_only=True):
    """With no `places`, nothing is assumed of the layout; with no `copies`, nothing of their number."""

    version: int = DECK_VERSION
    name: str
    width: Length
    length: Length
    places: Annotated[tuple[MarkPlace, ...], Meta(max_length=9)]
    inks: Annotated[dict[Colour, Ink], Meta(min_length=1)]
    highest: Number = HIGHEST
    copies: Annotated[int, Meta(ge=1, le=8)] | None = 1
    # True where the joker is no star and there is no Skip.
    any_sign_is_joker: bool = False
    examples: Annotated[tuple[Example, ...], Meta(max_length=1000)] = ()

    @property
    def small_places(self) -> tuple[MarkPlace, ...]:
        """Cards are found by these marks: they are the ones that show when cards overlap."""
        tallest = 1.5 * self.mark_height if self.places else 0
        return tuple(place for place in self.places if place.height < tallest)

    @property
    def mark_height(self) -> float:
        return min(place.height for place in self.places)

    @property
    def colours(self) -> tuple[Colour, ...]:
        return tuple(self.inks)
