"""The guided set-up of the box in use. Its steps can be taken in any order, put off, and repeated."""

from collections.abc import Callable
from functools import partial

from kivy.uix.widget import Widget

from companion.rules.editions import SIDES
from companion.ui.kit.boxes import Paragraph, bar, in_rows
from companion.ui.kit.buttons import Button, icon_button
from companion.ui.kit.pen import Box, Pen
from companion.ui.kit.pieces import numeral
from companion.ui.kit.scroll import FittedRows
from companion.ui.models.checklist import Checklist, Task
from companion.ui.models.names import side_names
from companion.ui.page import TitledPage
from companion.ui.screens.box_details import BoxDetails
from companion.ui.screens.camera_steps import AimStep, TableTestStep
from companion.ui.screens.dialogs import closing
from companion.ui.screens.level_lists import LevelCard
from companion.ui.screens.profile_menus import ProfileMenus
from companion.ui.shell import Shell
from companion.ui.theme import BRIGHT_GREEN, CREAM, DARK, GOLD, MUTED, RAISED, faded, u
from companion.wording.language import _


class SetUp(TitledPage):
    """With `play`, it leads on to a new game."""

    def __init__(self, shell: Shell, play: Callable[[], object] | None = None) -> None:
        super().__init__(shell)
        self.services, self._play = shell.services, play
        self.checklist = Checklist(shell.services)
        self._menus = ProfileMenus(shell)
        self.services.game.hold_fouls(True)
        self.services.preferences.listeners.append(self.changed)

    def closed(self) -> None:
        self.services.preferences.listeners.remove(self.changed)
        self.services.game.hold_fouls(False)

    def title(self) -> str:
        return _("Set-up: {box}").format(box=self.services.preferences.box_name)

    def tools(self) -> list[Widget | None]:
        return [icon_button("pencil", lambda: self.shell.open(BoxDetails(self.shell)), name="this box")]

    def content(self) -> list[Widget | None]:
        tasks, following = self.checklist.tasks, self.checklist.following
        tiles = [self._tile(task, number, task is following) for number, task in enumerate(tasks, 1)]
        if not self.services.has_camera:
            advice = _("No camera is in use. You can choose one under Settings.")
        elif all(map(self.checklist.is_checked, tasks)):
            advice = _("Everything has been checked. The camera can referee this box.")
        else:
            advice = _("Any step can wait. Levels can be tracked without any set-up.")
        play = self._play and Button(
            _("Play"),
            partial(closing, self, self._play),
            "play",
            fill=RAISED if following else GOLD,
            points=22,
        )
        files = (
            Button(_("Import"), self._menus.import_file, "import"),
            Button(_("Export"), self._menus.export_file, "export"),
        )
        return [
            FittedRows(in_rows(tiles, 2 if self.wide and len(tiles) > 2 else 1), 80, 130),
            Paragraph(advice, 16, colour=MUTED),
            bar(*files, play, height=56),
        ]

    def _tile(self, task: Task, number: int, next_up: bool) -> Button:
        title, text = self._words(task)
        checked, put_off = self.checklist.is_checked(task), self.checklist.was_put_off(task)
        possible = self.checklist.is_possible(task)
        ink = DARK if next_up else CREAM if possible else faded(CREAM, 0.4)

        def paint(pen: Pen, box: Box) -> None:
            left, rest = box.inset(u(8), 0).cut_left(u(48), u(14))
            if checked:
                pen.disc(left.middle, u(48), BRIGHT_GREEN)
                pen.icon("tick", left.middle, u(30), DARK)
            else:
                pen.disc(left.middle, u(48), GOLD if put_off else ink, u(3))
                numeral(pen, str(number), left.middle, u(28), GOLD if put_off else ink)
            above, below = Box.around(rest.middle, rest.width, u(60)).cut_top(u(34))
            pen.text(title, above, 24, ink, bold=True, align="left")
            pen.text(text, below, 17, GOLD if put_off else ink, align="left")

        fill = GOLD if next_up else RAISED
        return Button(title, partial(self._begin, task), fill=fill, enabled=possible, paint=paint)

    def _words(self, task: Task) -> tuple[str, str]:
        title, text = {
            Task.CAMERA: (_("Camera"), _("Aim it at the table")),
            Task.DECK: (_("Deck"), _("How your cards look")),
            Task.BOARD: (_("Board"), _("What each field does")),
            Task.SEATS: (_("Seats and piles"), _("Who lays cards where")),
            Task.LEVELS: (_("Level card"), _("Confirm or copy its levels")),
            Task.TEST: (_("Test"), _("See what the camera reads")),
        }[task]
        checklist = self.checklist
        if task is Task.LEVELS and checklist.is_checked(task):
            return title, ", ".join(side_names()[side] for side in checklist.sides_copied)
        if checklist.is_checked(task):
            return title, _("Checked")
        if not checklist.was_put_off(task):
            return title, text
        if task is Task.LEVELS:
            count = max(map(checklist.levels_known, SIDES))
            return title, _("Not checked. Levels known: {count} of 8").format(count=count)
        return title, _("Not checked yet")

    def _begin(self, task: Task) -> None:
        shell, done = self.shell, partial(self.checklist.take, task)
        match task:
            case Task.CAMERA:
                shell.open(AimStep(shell, done))
            case Task.DECK:
                self._menus.deck(done)
            case Task.BOARD:
                self._menus.board(done)
            case Task.SEATS:
                self._menus.seats(done)
            case Task.LEVELS:
                shell.open(LevelCard(shell, self.services.preferences.box.edition, done))
            case Task.TEST:
                shell.open(TableTestStep(shell, done))
