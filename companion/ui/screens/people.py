"""The household's people, with who has won most."""

from functools import partial
from pathlib import Path

from kivy.uix.widget import Widget

from companion.store.people import People
from companion.store.statistics import PersonStatistics
from companion.ui.kit.boxes import Column, Drawing, Text, sized
from companion.ui.kit.buttons import Button, icon_button
from companion.ui.kit.paging import Paging
from companion.ui.kit.pen import Box, Pen
from companion.ui.kit.pieces import numeral
from companion.ui.models.profile_files import folders
from companion.ui.models.standings import (
    export_spreadsheets,
    games_text,
    leader_text,
    read_standings,
    wins_text,
)
from companion.ui.page import TitledPage
from companion.ui.screens.dialogs import Menu, Option, tell, tell_trouble
from companion.ui.screens.keyboard import Keyboard
from companion.ui.screens.people_parts import draw_person
from companion.ui.screens.person import PersonPage
from companion.ui.shell import Shell
from companion.ui.theme import CREAM, DARK, GOLD, MUTED, PANEL, RAISED, faded, u
from companion.wording.language import _

ROWS = 6
# Of the podium's width, for the first, second and third.
PODIUM_PLACES = (1, 0, 2)


class PeoplePage(TitledPage):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.household = shell.services.household
        self.standings: list[PersonStatistics] | None = None
        self._paging = Paging(lambda: ROWS, self.changed)
        self._counted_for: People | None = None

    def title(self) -> str:
        return _("Players")

    def refresh(self) -> None:
        # Also on coming back from a person's page, where a name may have changed.
        if self._counted_for is not self.household.people:
            self._counted_for = self.household.people
            self.household.take_in_players(self._count)
        super().refresh()

    def tools(self) -> list[Widget | None]:
        standings = self.standings or []
        played = any(each.games for each in standings)
        return [
            *self._paging.buttons_if_needed(len(standings)),
            sized(Button("CSV", self._ask_where, "export", enabled=played), width=104 if self.wide else 92),
            icon_button("plus", self._add, enabled=self.household.people.has_room),
        ]

    def content(self) -> list[Widget | None]:
        standings = self.standings
        if not standings:
            hint = "" if standings is None else _("Nobody is here yet. Add the people who play with you.")
            return [Text(hint, 22, align="center", colour=MUTED)]
        rows: list[Widget] = [self._row(each, standings[0].wins) for each in self._paging.shown(standings)]
        rows += [Widget() for _ in range(ROWS - len(rows))]
        podium = Drawing(partial(_draw_podium, standings=standings, people=self.household.people))
        return [self.split(podium, Column(*rows, gap=5), 0.4)]

    def _count(self) -> None:
        def done(standings: list[PersonStatistics]) -> None:
            self.standings = standings
            self.changed()

        self._counted_for = self.household.people
        work = partial(read_standings, self.household.store, self.household.people)
        self.shell.services.jobs.on_disk(work, done, partial(tell_trouble, self.shell))

    def _row(self, statistics: PersonStatistics, most: int) -> Button:
        paint = partial(_draw_row, statistics=statistics, most=most, people=self.household.people)
        return Button(statistics.name, partial(self._open, statistics), fill=PANEL, paint=paint)

    def _open(self, statistics: PersonStatistics) -> None:
        self.shell.open(PersonPage(self.shell, statistics))

    def _add(self) -> None:
        def add(name: str) -> None:
            self.household.add(name)
            played = (each for each in self.standings or () if each.name == name)
            self._open(next(played, PersonStatistics(name)))

        self.shell.open(Keyboard(self.shell, _("Name"), "", self.household.name_objection, add))

    def _ask_where(self) -> None:
        def ask(found: list[Path]) -> None:
            options = [Option(str(folder), partial(self._export, folder), "export") for folder in found]
            text = _("Two files for a spreadsheet: one of the players, and one of all games.")
            self.shell.open(Menu(self.shell, _("Where shall the tables go?"), options, text))

        self.shell.services.jobs.on_disk(folders, ask, partial(tell_trouble, self.shell))

    def _export(self, folder: Path) -> None:
        def done(paths: list[Path]) -> None:
            tell(self.shell, _("The tables are saved"), "\n".join(map(str, paths)), "tick")

        services, household = self.shell.services, self.household
        assert household.store is not None
        language = services.preferences.settings.language
        work = partial(export_spreadsheets, household.store, household.people, language, folder)
        services.jobs.on_disk(work, done, partial(tell_trouble, self.shell))


def _draw_row(pen: Pen, box: Box, statistics: PersonStatistics, most: int, people: People) -> None:
    left, rest = box.cut_left(u(46), u(10))
    draw_person(pen, left.middle, u(46), people, statistics.name)
    middle, counts = Box.around(rest.middle, rest.width, u(48)).cut_left(rest.width - u(112), u(8))
    name, rail = middle.cut_top(u(34), u(3))
    pen.text(statistics.name, name, 21, bold=True, align="left")
    rail = rail.cut_top(u(8))[0]
    pen.box(rail, faded(MUTED, 0.2))
    if statistics.wins:
        pen.box(rail.cut_left(max(u(8), rail.width * statistics.wins / most))[0], GOLD)
    wins, games = counts.cut_top(u(28))
    pen.text(
        wins_text(statistics.wins), wins, 20, GOLD if statistics.wins else MUTED, bold=True, align="right"
    )
    pen.text(games_text(statistics.games), games, 15, MUTED, align="right")


def _draw_podium(pen: Pen, box: Box, standings: list[PersonStatistics], people: People) -> None:
    """As many wins give as high a step."""
    pen.box(box, PANEL)
    words, stage = box.inset(u(12)).cut_top(u(64), u(4))
    pen.text(leader_text(standings), words, 24, bold=True)
    # Of several who tie for the last step, none is put before the others.
    too_few = max((each.wins for each in standings[len(PODIUM_PLACES) :]), default=0)
    winners = [each for each in standings if each.wins > too_few]
    if not winners:
        pen.icon("wreath", stage.middle, min(u(190), stage.height), faded(GOLD, 0.35))
    width = min(stage.width / 3, u(110))
    left = stage.middle[0] - (1 if len(winners) == 2 else 1.5) * width
    for each, place in zip(winners, PODIUM_PLACES, strict=False):
        rank = 1 + sum(other.wins > each.wins for other in winners)
        height = (stage.height - width - u(8)) * (1.15 - 0.25 * rank)
        step = Box(left + place * width + u(2), stage.y, width - u(4), height)
        pen.box(step, GOLD if rank == 1 else RAISED)
        numeral(pen, str(rank), step.middle, min(u(52), 0.8 * height), DARK if rank == 1 else CREAM)
        top = step.middle[0], step.y + height
        if rank == 1:
            pen.icon("wreath", (top[0], top[1] + 0.56 * width), 1.04 * width, GOLD)
        stone = (0.58 if rank == 1 else 0.64) * width
        draw_person(
            pen,
            (top[0], top[1] + (0.62 * width if rank == 1 else stone / 2 + u(4))),
            stone,
            people,
            each.name,
        )
