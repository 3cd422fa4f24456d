"""The places of a table over its empty picture, while the owner drags them about."""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from math import dist
from typing import TypeVar

from msgspec.structs import replace

from companion.camera.protocol import Picture
from companion.presenter.views import Mood, Notice
from companion.store.profiles import update_table
from companion.table.geometry import Point
from companion.table.layout import Field, Pile, Places, Seat, TableProfile
from companion.table.layout_flaws import LayoutFlaw
from companion.ui.models.background import Trouble, ignore
from companion.ui.models.checklist import Checklist, Task
from companion.ui.models.photo import ShownPhoto
from companion.ui.models.services import Services
from companion.ui.models.viewfinder import trouble_text
from companion.vision.board.checks import check_places
from companion.vision.board.cut_out import find_fields
from companion.vision.board.edges import find_board
from companion.vision.board.left_lying import with_cards_noted
from companion.vision.board.reference import decode_reference
from companion.vision.board.seating import propose_seating
from companion.vision.board.teaching import teach_table
from companion.wording.language import _
from companion.wording.table_setup import describe

Result = TypeVar("Result")
Spot = TypeVar("Spot", Field, Pile)
USUAL_SEATS = 4


class TeachingStage(Enum):
    CLEARING = auto()
    TRACING = auto()
    FIELDS = auto()
    LEVELS = auto()
    NAMING = auto()
    CHECKING = auto()


class TableDraft:
    """It starts from the taught table if there is one, so that it can be adjusted in the middle of a game."""

    def __init__(self, services: Services) -> None:
        self.changed: Callable[[], None] = ignore
        self.viewfinder = services.viewfinder()
        self.stage = TeachingStage.CLEARING
        self.places = Places()
        self.picture: Picture | None = None
        self.busy = False
        self.trouble: Trouble | None = None
        self.flaws: tuple[LayoutFlaw, ...] = ()
        self._services, self._table = services, services.preferences.table
        self._photo: ShownPhoto | None = None
        self._held: tuple[Point, Places] | None = None
        if self._table and self._can_adjust(self._table):
            self._adjust(self._table)

    @property
    def photo(self) -> ShownPhoto | None:
        return self.viewfinder.photo if self.stage is TeachingStage.CLEARING else self._photo

    @property
    def problem(self) -> Notice | None:
        if trouble := self.trouble or (self.stage is TeachingStage.CLEARING and self.viewfinder.trouble):
            return Notice("", trouble_text(trouble), Mood.DOUBT, "warning")
        if self.busy:
            return Notice(_("One moment…"))
        if self.flaws and self.stage is TeachingStage.CHECKING:
            return Notice(
                "", describe(self.flaws[0]), Mood.BAD if self.flaws[0].fatal else Mood.DOUBT, "warning"
            )
        return None

    @property
    def can_save(self) -> bool:
        return (
            self.stage is TeachingStage.CHECKING
            and not self.busy
            and not any(flaw.fatal for flaw in self.flaws)
        )

    def handles(self) -> Sequence[Point]:
        """What can be dragged."""
        return ()

    def start_again(self) -> None:
        self.go(TeachingStage.CLEARING)

    def take_picture(self) -> None:
        def taken(picture: Picture) -> None:
            self.picture, self._photo, self._table = picture, self.viewfinder.photo, None
            self.places = Places()
            self._pictured(picture)

        self.viewfinder.take(taken)

    def drag(self, start: Point, end: Point, finished: bool, reach: float) -> None:
        """Moves the handle nearest to `start` as far as the finger has gone, so that it is not hidden."""
        if self._held is None and (handle := nearest(self.handles(), start, reach)) is not None:
            self._held = self.handles()[handle], self.places
        if self._held and not self.busy:
            old, before = self._held
            self.places = _moved(before, old, (old[0] + end[0] - start[0], old[1] + end[1] - start[1]))
        if finished:
            self._held = None
            self.go(self.stage)

    def go(self, stage: TeachingStage) -> None:
        self.stage, self.trouble = stage, None
        picture, places = self.picture, self.places
        if stage is TeachingStage.CHECKING and picture is not None:
            size = picture.shape[1], picture.shape[0]
            self._services.jobs.compute(lambda: check_places(places, size), self._checked, self._failed)
        self.changed()

    @property
    def would_replace(self) -> str | None:
        """The name of the table in use, if this is a new picture and not an adjustment of it."""
        known = self._services.preferences.table
        return known.name if known and self._table is None else None

    def save(self, done: Callable[[], object], keep_both: bool = False) -> None:
        picture, places, old = self.picture, self.places, self._table
        preferences = self._services.preferences
        known, deck = preferences.table, preferences.deck
        name = known.name if known else preferences.box_name
        seats = len(known.places.seats) if known else 0

        def work(picture: Picture) -> TableProfile:
            seated = places
            if not places.seats and not (old and old.board_only):
                edged = replace(places, board=places.board or find_board(picture, places.fields))
                seated = propose_seating(picture, edged, max(2, seats or USUAL_SEATS))
            if old:
                table = replace(old, places=seated)
            else:
                table = with_cards_noted(teach_table(name, picture, seated), picture, deck)
            return update_table(table, None if keep_both else known)

        def saved(table: TableProfile) -> None:
            self._services.use_profiles(table, self._services.preferences.deck)
            done()

        if picture is not None:
            self._in_background(lambda: work(picture), saved)

    def _can_adjust(self, table: TableProfile) -> bool:
        return True

    def _pictured(self, picture: Picture) -> None:
        self.go(TeachingStage.CHECKING)

    def _adjust(self, table: TableProfile) -> None:
        def decode() -> tuple[Picture, ShownPhoto]:
            picture = decode_reference(table)
            return picture, ShownPhoto.of(picture)

        def decoded(result: tuple[Picture, ShownPhoto]) -> None:
            self.picture, self._photo = result
            self.go(TeachingStage.CHECKING)

        self.stage, self.places = TeachingStage.CHECKING, table.places
        self._in_background(decode, decoded)

    def _in_background(self, work: Callable[[], Result], done: Callable[[Result], object]) -> None:
        def finished(result: Result) -> None:
            self.busy = False
            done(result)

        self.busy = True
        self._services.jobs.compute(work, finished, self._failed)
        self.changed()

    def _checked(self, flaws: tuple[LayoutFlaw, ...]) -> None:
        self.flaws = flaws
        self.changed()

    def _failed(self, trouble: Trouble) -> None:
        self.busy, self.trouble = False, trouble
        self.changed()


class SeatsDraft(TableDraft):
    board_missing = False

    def handles(self) -> Sequence[Point]:
        places = self.places
        piles = [pile.at for pile in (*places.discards, places.draw, places.jokers) if pile]
        return [*piles, *(corner for seat in places.seats for corner in seat.outline)]

    def save(self, done: Callable[[], object], keep_both: bool = False) -> None:
        def saved() -> None:
            Checklist(self._services).passed(Task.SEATS)
            done()

        super().save(saved, keep_both)

    def set_seats(self, count: int) -> None:
        def proposed(places: Places) -> None:
            self.places = places
            self.go(TeachingStage.CHECKING)

        picture, places = self.picture, self.places
        if picture is not None and not self.busy:
            self._in_background(lambda: propose_seating(picture, places, count), proposed)

    @property
    def imported_board(self) -> TableProfile | None:
        """It is looked for in the new picture, and becomes this table's."""
        known = self._services.preferences.table
        return known if known and known.board_only else None

    @property
    def would_replace(self) -> str | None:
        return None if self.imported_board else super().would_replace

    @property
    def instruction(self) -> str:
        if not self.imported_board:
            return _("Take everything off the table.")
        if self.board_missing:
            return _("The imported board cannot be found. Lay it in the middle, or teach yours under Board.")
        return _("Lay the board in the middle, with nothing on it or round it.")

    def _can_adjust(self, table: TableProfile) -> bool:
        return not table.board_only

    def _pictured(self, picture: Picture) -> None:
        def found(places: Places | None) -> None:
            if places is None:
                self.board_missing = True
                self.changed()
                return
            self.places, self.stage = places, TeachingStage.CHECKING
            self.set_seats(USUAL_SEATS)

        if board := self.imported_board:
            self._in_background(lambda: find_fields(board, picture), found)
        else:
            found(Places())


def nearest(points: Sequence[Point], point: Point, reach: float) -> int | None:
    index = min(range(len(points)), key=lambda each: dist(points[each], point), default=None)
    return index if index is not None and dist(points[index], point) <= reach else None


def _moved(places: Places, old: Point, new: Point) -> Places:
    """Neighbouring seats share corners, which move together."""

    def spot(each: Spot) -> Spot:
        return replace(each, at=new) if each.at == old else each

    return replace(
        places,
        track=tuple(map(spot, places.track)),
        levels=tuple(map(spot, places.levels)),
        seats=tuple(
            Seat(tuple(new if dist(at, old) < 1 else at for at in seat.outline)) for seat in places.seats
        ),
        discards=tuple(map(spot, places.discards)),
        draw=places.draw and spot(places.draw),
        jokers=places.jokers and spot(places.jokers),
    )
