"""Everything that one photo shows."""

from dataclasses import dataclass, replace

from companion.table.deck import DeckProfile
from companion.table.geometry import Point
from companion.table.layout import Places, TableProfile
from companion.table.view import Layout, SeenDie, SeenStones
from companion.vision.cards import CardReader
from companion.vision.dice import DiceReader
from companion.vision.inks import is_grey
from companion.vision.layouts import unflipped
from companion.vision.table.grid import Picture
from companion.vision.table.pipeline import Pipeline
from companion.vision.table.stages import sheet_of

_FIELD_PATCH_PX = 64


@dataclass(frozen=True)
class PhotoView:
    """`stones` and `places` are None without a board. A grey board's stones are not read."""

    layout: Layout
    dice: tuple[SeenDie, ...]
    stones: SeenStones | None = None
    board_lost: bool = False
    grey_board: bool = False
    places: Places | None = None


class PhotoReader:
    """A photo of a taught board goes through the whole pipeline. In any other, things can only be named."""

    def __init__(self, deck: DeckProfile, table: TableProfile | None = None) -> None:
        self._cards, self._dice = CardReader(deck), DiceReader()
        self._deck, self._board = deck, table if table and table.has_board else None
        self._pipeline: Pipeline | None = None

    def read(self, picture: Picture) -> PhotoView:
        if self._board is None:
            return self._loose(picture)
        if self._pipeline:
            self._pipeline.forget()
        self._pipeline = pipeline = self._pipeline or Pipeline(self._board, self._deck)
        view, places = pipeline.read(picture), pipeline.places
        levels = frozenset(range(1, len(places.levels) + 1))
        unread = SeenStones({}, {}, frozenset(range(len(places.track))), levels)
        if view.stones is None:
            return replace(self._loose(picture), stones=unread, board_lost=True)
        layout, dice = (
            pipeline.layout(),
            tuple(sorted((lying.die for lying in view.dice), key=lambda d: d.at)),
        )
        if pipeline.flips:

            def flipped(at: Point) -> Point:
                return picture.shape[1] - 1 - at[0], at[1]

            layout, places = unflipped(layout, picture.shape[1]), places.moved(flipped)
            dice = tuple(replace(die, at=flipped(die.at)) for die in reversed(dice))
        grey = is_grey(picture, [complex(*spot.at) for spot in places.fields], _FIELD_PATCH_PX)
        return PhotoView(layout, dice, unread if grey else view.stones, False, grey, places)

    def stages(self) -> Picture | None:
        """What each stage saw in the last photo of a board, on one sheet."""
        return sheet_of(self._pipeline.stages()) if self._pipeline else None

    def _loose(self, picture: Picture) -> PhotoView:
        return PhotoView(self._cards.read(picture), self._dice.read(picture))
