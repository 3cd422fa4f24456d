"""Watches frames, and has the places that changed read once they have come to rest."""

from collections.abc import Callable, Sequence

import cv2
import numpy as np

from companion.table.deck import DeckProfile
from companion.table.geometry import Outline
from companion.table.layout import TableProfile
from companion.table.table_view import TableView
from companion.vision.table.grid import Grid, Mask, Picture
from companion.vision.table.pipeline import Pipeline
from companion.vision.table.stillness import Stillness

# The preview shows only the edges of a plain sleeve move. What lies between them moves too.
_SLEEVE_MM = 110


class TableReader:
    """`colours` are those of the players' stones, if known. One thread at a time uses a reader."""

    def __init__(self, table: TableProfile, deck: DeckProfile, colours: Sequence[str] | None = None) -> None:
        self._pipeline = Pipeline(table, deck, colours, self._movement)
        self._stillness: Stillness | None = None

    @property
    def picture(self) -> Picture | None:
        """The last full picture that was read."""
        overview = self._pipeline.overview
        return overview.located.frame if overview else None

    def zones(self) -> tuple[Outline, ...]:
        return self._pipeline.zones()

    def stages(self) -> dict[str, Picture]:
        """What each stage saw in the last picture that was read."""
        return self._pipeline.stages()

    def look_again(self, place: Outline | None = None) -> None:
        """Has the next frame read a place, or the whole table, even if nothing changed there."""
        self._pipeline.wanted.append(place)

    def read(self, picture: Picture, seconds: float = 0.0) -> TableView:
        """Reads a picture of the table at rest."""
        self._stillness = None
        return self._pipeline.read(picture, seconds)

    def see(
        self, preview: Picture, seconds: float, picture: Callable[[], Picture], at_rest: bool = False
    ) -> TableView | None:
        """Takes a camera's next frame, and asks for its full `picture` only if there is something to read.

        Returns None while there is no news.
        """
        pipeline = self._pipeline
        if at_rest:
            return self.read(picture(), seconds)
        if self._stillness is None or self._stillness.shape != preview.shape:
            # One frame cannot show what moves, so the first is only remembered.
            self._stillness = Stillness(preview)
            self.look_again(())
            return None
        stirred = self._stillness.watch(preview, seconds)
        if self._stillness.due or pipeline.wanted or pipeline.overview is None:
            full = picture()
            self._stillness.take_rested()
            return pipeline.read(full, seconds)
        if stirred:
            view = pipeline.place(pipeline.overview, seconds)
            if _hidden_places(view) != _hidden_places(pipeline.view):
                pipeline.view = view
                return view
        return None

    def _movement(self, grid: Grid) -> Mask:
        if self._stillness is None or not (unread := self._stillness.unread).any():
            return grid.blank()
        coarse = Grid(unread.shape[::-1], 1, grid.cell_mm * grid.size[0] / unread.shape[1])
        filled = coarse.bridged(unread, _SLEEVE_MM)
        return np.asarray(cv2.resize(filled, grid.size, interpolation=cv2.INTER_NEAREST), np.uint8)


def _hidden_places(view: TableView) -> tuple[object, ...]:
    seats = [(seat.hidden, len(seat.groups), len(seat.lone), seat.skip is None) for seat in view.seats]
    piles = [pile.state for pile in (*view.discards, view.draw, view.jokers) if pile]
    return view.moving, seats, piles, len(view.dice), view.stones
