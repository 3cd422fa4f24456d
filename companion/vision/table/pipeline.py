"""The one way from a picture of a taught table to what lies on it. `scan`, `watch` and the screen take it.

1. Plane: find the board and the table top in the frame, and which way round the camera is.
2. Light: bring the taught picture into the frame's light, and lift soft shadows.
3. Change: compare with the taught picture, and with the last frame.
4. Name: each change is a card, a die, a stone, glare, a shadow, or else a cover of which nothing is known.
5. Place: give cards to seats and piles, and stones to fields.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

import cv2
import numpy as np

from companion.table.deck import DeckProfile
from companion.table.geometry import Outline
from companion.table.layout import Places, TableProfile
from companion.table.outlines import disc
from companion.table.table_view import Advice, PictureFlaw, TableView
from companion.table.view import Layout, SeenStones
from companion.vision.board.stones import StoneReader
from companion.vision.table.composer import ViewComposer
from companion.vision.table.cover_history import CoverHistory
from companion.vision.table.covers import Covers
from companion.vision.table.grid import Grid, Mask, Picture, blobs
from companion.vision.table.lying_cards import LyingCards
from companion.vision.table.lying_dice import LyingDice
from companion.vision.table.overview import Overview, OverviewMaker
from companion.vision.table.quality import is_black, judge_picture
from companion.vision.table.scale_estimator import ScaleEstimator
from companion.vision.table.stages import stage_pictures
from companion.vision.table.uncovering import uncovered

_PILE_ZONE_MM = 75
_MEASURING_ROUNDS = 2  # Cards are measured better once they are seen nearly from above.


class Pipeline:
    """Keeps what it has named, and names again only what has changed.

    `movement` gives the places that are not at rest, as the camera sees them.
    """

    def __init__(
        self,
        table: TableProfile,
        deck: DeckProfile,
        colours: Sequence[str] | None = None,
        movement: Callable[[Grid], Mask] = Grid.blank,
    ) -> None:
        self._table, self._deck, self._colours, self._movement = table, deck, colours, movement
        # First, so that its decoded picture of the empty table is gone before the overview's comes.
        self._stone_reader = StoneReader(table) if table.has_board else None
        self._overview_maker = OverviewMaker(table)
        # Whether the camera is mirrored and the taught picture not, or the other way round.
        self.flips = False
        self.view = TableView(number=-1)
        self._begin()

    def forget(self) -> None:
        """The next picture owes nothing to the last."""
        self._stone_reader = StoneReader(self._table) if self._table.has_board else None
        self.flips, self.view = False, TableView(number=-1)
        self._begin()

    def _begin(self) -> None:
        table, deck = self._table, self._deck
        self._overview_maker.forget()
        self._scale_estimator, self._cards = ScaleEstimator(table, deck), LyingCards(deck)
        self._stale = self._hidden = self._spots = np.zeros((0, 0), np.uint8)
        self._composer = ViewComposer(table.places)
        self._dice = LyingDice() if table.has_board else None
        self._stones: SeenStones | None = None
        self._history: CoverHistory | None = None
        self._advice: tuple[Advice, ...] = ()
        self.overview: Overview | None = None
        self.wanted: list[Outline | None] = [None]  # Places to name again, or None for the whole table.

    @property
    def places(self) -> Places:
        """The profile's places, as they lie in the last picture."""
        return self.overview.located.places if self.overview else self._table.places

    def read(self, picture: Picture, seconds: float = 0.0) -> TableView:
        first, was_lost, was_mirrored = (
            not self.overview,
            self._overview_maker.tracker.is_lost,
            self._cards.mirrored,
        )
        overview = self._compare(picture)
        has_moved = overview.located.board_moved or overview.located.camera_moved
        is_astray = has_moved or self._overview_maker.tracker.is_lost > was_lost
        if (first or is_astray) and self._flip(overview, in_place=not is_astray):
            overview = self._compare(picture)
        overview = self._name(overview, seconds)
        if self._cards.mirrored > was_mirrored and self._flip(overview, in_place=False):
            overview = self._name(self._compare(picture), seconds)
        self.view = self.place(overview, seconds)
        return self.view

    def place(self, overview: Overview, seconds: float) -> TableView:
        """The next view, of what was named last and what moves now."""
        moving, dice = self._moving(overview.grid), self._dice.dice if self._dice else ()
        view = self._composer.compose(
            overview, self._cards, dice, self._stones, self._hidden, self._spots, moving, self.view.number + 1
        )
        mirrored = self.flips or self._cards.mirrored
        return replace(
            view, moving=bool(moving.any()), advice=self._advice, mirrored=mirrored, seconds=seconds
        )

    def layout(self) -> Layout:
        """The cards that the last picture had to name, wherever they lie, and a doubt for each cover."""
        return self._cards.layout(self.overview, self.view) if self.overview else Layout()

    def zones(self) -> tuple[Outline, ...]:
        """Where the game is played: the seats, the board, and the piles wherever they lie."""
        places = self.places
        spots = [pile.at for pile in (*places.discards, places.draw, places.jokers) if pile]
        spots += [pile.top.at for pile in self.view.discards if pile.top]
        radius = _PILE_ZONE_MM * (self.overview.px_per_mm if self.overview else places.px_per_mm or 1)
        seats, piles = (seat.outline for seat in places.seats), (disc(at, radius) for at in spots)
        return tuple(filter(None, (*seats, places.board, *piles)))

    def stages(self) -> dict[str, Picture]:
        """Blanked where the view is hidden."""
        if self.overview is None:
            return {}
        stones = self._stone_reader.stages() if self._stone_reader and self._stones else None
        return stage_pictures(self.overview, self.view) | ({} if stones is None else {"8-stones": stones})

    def _compare(self, picture: Picture) -> Overview:
        """Stages 1 to 3."""
        overview = self._take(self._overview_maker.overview_of(self._unmirrored(picture)))
        self._stale |= overview.grid.fill(filter(None, self.wanted))
        if None in self.wanted:
            self._stale = ~overview.grid.blank()
        self.wanted = []
        return overview

    def _name(self, overview: Overview, seconds: float) -> Overview:
        overview, waiting = self._name_cards(overview)
        overview, covers = self._name_covers(overview, seconds)
        grid, moving = overview.grid, self._moving(overview.grid)
        self._advise(overview, covers)
        self._hidden, self._spots = covers.mask | waiting, covers.spots
        if Advice(PictureFlaw.DARK) in self._advice and (
            not self._cards.clusters or is_black(overview.taken)
        ):
            self._hidden = ~grid.blank()
        if self._dice:
            cards = grid.fill([*self._cards.outlines(), *covers.face_down])
            unseen = self._hidden | self._spots | moving
            self._dice.update(overview, self._stale, unseen, cards, self.view.number + 1)
        self._stones = self._name_stones(overview)
        self._stale = waiting | (self._stale & moving)
        return overview

    def _name_cards(self, overview: Overview) -> tuple[Overview, Mask]:
        """Also gives the places that must wait for a movement to end. Cards may correct the plane."""
        waiting = self._cards.update(overview, self._stale, self._moving(overview.grid))
        for _ in range(_MEASURING_ROUNDS):
            measured = self._scale_estimator.measure(overview, self._cards.looks, self._cards.mirrored)
            if measured is None:
                break
            overview = self._take(self._overview_maker.use_measures(overview, measured))
            waiting = self._cards.update(overview, self._stale, self._moving(overview.grid))
        return overview, waiting

    def _name_covers(self, overview: Overview, seconds: float) -> tuple[Overview, Covers]:
        """Table that the taught picture did not show, and things that stay, become part of that picture."""
        assert self._history
        history, cards = self._history, overview.grid.fill(self._cards.outlines())
        if (bare := uncovered(overview, cards, self._stale)).any():
            self.overview = overview = self._overview_maker.take_as_table(overview, bare)
        covers = history.covers(overview, cards, seconds)
        if (table_parts := history.table_parts(overview, covers, cards, seconds)).any():
            self.overview = overview = self._overview_maker.take_as_table(overview, table_parts)
            covers = history.covers(overview, cards, seconds)
        return overview, covers

    def _name_stones(self, overview: Overview) -> SeenStones | None:
        grid, located = overview.grid, overview.located
        if self._stone_reader is None or located.board_lost:
            return None
        changed = [grid.box(blob, 0) for blob in blobs(grid.grown(self._stale & overview.near_fields, 5))]
        dice = [lying.die for lying in self._dice.dice] if self._dice else []
        return self._stone_reader.read(located, self._colours, changed, dice)

    def _advise(self, overview: Overview, covers: Covers) -> None:
        before = {advice.flaw for advice in self._advice} & {PictureFlaw.DARK, PictureFlaw.BLURRED}
        self._advice = judge_picture(overview, self._cards.outlines(), covers, self.zones(), self._deck)
        if before - {advice.flaw for advice in self._advice}:
            self.wanted.append(None)

    def _flip(self, overview: Overview, in_place: bool) -> bool:
        """Begins anew the other way round, if the frame is the taught table's mirror image."""
        if not self._overview_maker.tracker.is_mirror_image(overview.located.halvings, in_place):
            return False
        self.flips = not self.flips
        self._begin()
        return True

    def _take(self, overview: Overview) -> Overview:
        if self.overview is None or self.overview.grid != overview.grid:
            self._stale, self._history = overview.grid.blank(), CoverHistory(overview.grid, self._deck)
            self._cards.clusters = []
        self.overview = overview
        self._stale |= overview.changed
        return overview

    def _moving(self, grid: Grid) -> Mask:
        return self._unmirrored(self._movement(grid))

    def _unmirrored(self, picture: Picture) -> Picture:
        return np.asarray(cv2.flip(picture, 1), np.uint8) if self.flips else picture
