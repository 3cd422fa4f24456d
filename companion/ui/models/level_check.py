"""Checks a level in the camera's picture."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from math import dist, isclose
from typing import NamedTuple

from companion.camera.protocol import Picture
from companion.presenter.photo_verdict import marked_cards, verdict_notice
from companion.presenter.views import Notice
from companion.referee.ruling import ReadCard
from companion.referee.verdict import Verdict, judge
from companion.rules.cards import Card
from companion.rules.levels import Level
from companion.table.deck import DeckProfile
from companion.table.geometry import Outline, Point
from companion.table.layout import TableProfile
from companion.table.outlines import bounds, contains
from companion.table.table_view import TableView
from companion.table.view import Doubt, Layout, SeenGroup
from companion.ui.models.background import BackgroundJobs, Trouble, ignore
from companion.ui.models.photo import Outlined, ShownPhoto, photo_around
from companion.ui.models.viewfinder import Viewfinder, trouble_text
from companion.vision.cards import CardReader
from companion.vision.table.reader import TableReader
from companion.wording.language import _

# How far from a tap the groups of one level lie: about a forearm's length.
REACH_MM = 170
# More than any level has, and as many as the screen can offer.
MOST_CORRECTABLE = 24
Area = Callable[[Point], bool]


class ReadPicture(NamedTuple):
    picture: Picture
    layout: Layout
    seats: tuple[Outline, ...]


@dataclass(frozen=True)
class JudgedPicture:
    photo: ShownPhoto
    layout: Layout
    verdict: Verdict


class LevelCheck:
    """The whole picture is read, and an area then picks whole groups, so that none is judged cut in two."""

    def __init__(
        self,
        level: Level,
        deck: DeckProfile,
        table: TableProfile | None,
        viewfinder: Viewfinder,
        jobs: BackgroundJobs,
        gentle: bool,
    ) -> None:
        self.level = level
        self.viewfinder = viewfinder
        self.changed: Callable[[], None] = ignore
        self.finding: JudgedPicture | None = None
        self._deck, self._table, self._jobs, self._gentle = deck, table, jobs, gentle
        self._seen: ReadPicture | None = None
        self._area: Area | None = None
        self._trouble: Trouble | None = None
        self._asked = 0

    @property
    def photo(self) -> ShownPhoto | None:
        return self.finding.photo if self.finding else self.viewfinder.photo

    @property
    def groups(self) -> list[list[Card]]:
        found = self.finding.layout.groups if self.finding else ()
        return [
            [seen.card for seen in group.cards if seen.card and not seen.card.is_half_known]
            for group in found
        ]

    @property
    def picture(self) -> Picture | None:
        return self._seen.picture if self._seen else None

    @property
    def read_cards(self) -> list[ReadCard]:
        """Those that the verdict is about."""
        groups = self.finding.layout.groups if self.finding and not self._needs_area else ()
        return [
            ReadCard(
                index,
                seen.card,
                seen.outline,
                tuple(each.card for each in seen.readings[1:] if not each.card.is_half_known),
            )
            for index, seen in enumerate(seen for group in groups for seen in group.cards)
        ][:MOST_CORRECTABLE]

    @property
    def cards(self) -> list[Outlined]:
        if not self.finding:
            return []
        if self._needs_area:
            return [Outlined.of(card) for group in self.finding.layout.groups for card in group.cards]
        marked = marked_cards(self.finding.verdict, self.finding.layout, self._gentle)
        return [Outlined.of(each.seen, each.mood)._replace(group=each.group) for each in marked]

    @property
    def message(self) -> Notice:
        if trouble := self._trouble or self.viewfinder.trouble:
            return Notice(_("No picture"), trouble_text(trouble), icon="no camera")
        if not self.finding:
            return Notice(_("Looking…"))
        if self._needs_area:
            return Notice(
                "", _("Tap the place where the level lies, or drag a frame round it."), icon="finger"
            )
        return verdict_notice(self.finding.verdict, self.finding.layout, self._gentle)

    @property
    def _needs_area(self) -> bool:
        """A whole table holds everybody's cards."""
        return bool(self._seen and self._seen.seats) and self._area is None

    def forget(self) -> None:
        """Lets go of the picture, which would otherwise wait for the garbage collector."""
        self.finding = self._seen = self._trouble = None
        self._asked += 1

    def look(self) -> None:
        self.forget()
        self.viewfinder.take(
            lambda picture: self._jobs.compute(lambda: self._see(picture), self._saw, self._failed)
        )
        self.changed()

    def read_with(self, deck: DeckProfile) -> None:
        """Reads the same picture again."""
        self._deck = deck
        if self._seen:
            self._jobs.compute(partial(self._see, self._seen.picture), self._saw, self._failed)

    def set_level(self, level: Level) -> None:
        self.level = level
        self._judge()

    def tap(self, point: Point) -> None:
        """Picks the seat or the cards there. A second tap shows everything again."""
        if self._seen is None:
            return
        picture, layout, seats = self._seen
        reach = REACH_MM * (layout.px_per_mm or picture.shape[1] / 1000)
        seat = next((outline for outline in seats if contains(outline, point)), None)
        near: Area = (lambda at: contains(seat, at)) if seat else (lambda at: dist(at, point) < reach)
        self._area = None if self._area else near
        self._judge()

    def frame(self, start: Point, end: Point) -> None:
        left, top, right, bottom = bounds((start, end))
        self._area = lambda at: left <= at[0] <= right and top <= at[1] <= bottom
        self._judge()

    def _see(self, picture: Picture) -> ReadPicture:
        """A taught table is read as in a game, which tells its board and piles from laid cards."""
        if self._table and _same_shape(self._table, picture):
            view = TableReader(self._table, self._deck).read(picture)
            if not view.board_lost:
                return ReadPicture(picture, layout_of(view), tuple(seat.outline for seat in view.seats))
        return ReadPicture(picture, CardReader(self._deck).read(picture), ())

    def _saw(self, seen: ReadPicture) -> None:
        self._seen = seen
        self._judge()

    def _judge(self) -> None:
        self._asked += 1
        seen, area, level, asked = self._seen, self._area, self.level, self._asked

        def work(picture: Picture, layout: Layout, seats: tuple[Outline, ...]) -> JudgedPicture:
            layout = within(layout, area) if area else layout
            corners = [point for group in layout.groups for card in group.cards for point in card.outline]
            photo = (
                photo_around(picture, corners) if corners and (area or not seats) else ShownPhoto.of(picture)
            )
            return JudgedPicture(photo, layout, judge(layout, level, self._deck))

        def done(finding: JudgedPicture) -> None:
            if asked == self._asked:
                self.finding = finding
                self.changed()

        if seen:
            self._jobs.compute(lambda: work(*seen), done, self._failed)
        self.changed()

    def _failed(self, trouble: Trouble) -> None:
        self._trouble = trouble
        self.changed()


def _same_shape(table: TableProfile, picture: Picture) -> bool:
    return isclose(table.size[0] / table.size[1], picture.shape[1] / picture.shape[0], rel_tol=0.02)


def layout_of(view: TableView) -> Layout:
    """All groups that lie on the table, without its piles."""
    groups: list[SeenGroup] = []
    neighbours: list[tuple[int, int]] = []
    doubts: list[Doubt] = []
    for seat in view.seats:
        first = len(groups)
        neighbours += [(first + a, first + b) for a, b in seat.neighbours]
        doubts += [replace(each, group=first + each.group) for each in seat.doubts if each.group is not None]
        groups += [*seat.groups, *(SeenGroup((card,)) for card in seat.lone)]
    return Layout((*groups, *view.elsewhere), (), tuple(neighbours), tuple(doubts), view.px_per_mm)


def within(layout: Layout, area: Area) -> Layout:
    """The groups that have a card in the area."""
    kept = [index for index, group in enumerate(layout.groups) if any(area(card.at) for card in group.cards)]
    new = {old: index for index, old in enumerate(kept)}
    return replace(
        layout,
        groups=tuple(layout.groups[index] for index in kept),
        neighbours=tuple((new[a], new[b]) for a, b in layout.neighbours if a in new and b in new),
        doubts=tuple(replace(doubt, group=new[doubt.group]) for doubt in layout.doubts if doubt.group in new),
    )
