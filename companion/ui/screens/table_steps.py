"""The set-up's steps for the board, and for seats and piles."""

from collections.abc import Callable
from functools import partial

from kivy.uix.widget import Widget

from companion.presenter.views import Notice
from companion.rules.editions import PLAYER_COUNTS
from companion.rules.track import START_FIELD
from companion.table.geometry import Point, middle
from companion.ui.kit.boxes import Column, Text, sized
from companion.ui.kit.buttons import icon_button, stepper
from companion.ui.kit.pen import Box, Pen
from companion.ui.kit.picture import PictureView
from companion.ui.kit.pieces import draw_level_number, draw_start_flag, numeral
from companion.ui.models.board_draft import BoardDraft
from companion.ui.models.table_draft import SeatsDraft, TableDraft, TeachingStage
from companion.ui.page import TitledPage
from companion.ui.screens.dialogs import Dialog, Option
from companion.ui.screens.step import SetUpStep
from companion.ui.screens.track_entry import TrackEntry, action_keys
from companion.ui.shell import Shell
from companion.ui.theme import CREAM, DARK, GOLD, MUTED, RAISED, u
from companion.wording.language import _

CLOSE_STAGES = (TeachingStage.FIELDS, TeachingStage.LEVELS, TeachingStage.CHECKING)


class TableStep(SetUpStep):
    def __init__(self, shell: Shell, done: Callable[[], object], draft: TableDraft) -> None:
        super().__init__(shell, done)
        self.draft = draft
        draft.changed = draft.viewfinder.changed = self.changed

    def build(self) -> None:
        super().build()
        self.ids.picture.dragged = self._drag

    def closed(self) -> None:
        """Lets go of the picture, which would otherwise wait for the garbage collector."""
        self.draft.picture = None

    def tick(self) -> None:
        if self.draft.stage is TeachingStage.CLEARING:
            self.draft.viewfinder.tick()

    def _drag(self, start: Point, end: Point, finished: bool) -> None:
        self.draft.drag(start, end, finished, self.reach)
        self.ids.picture.redraw()

    def _take(self) -> Option:
        return Option(
            _("Take the picture"), self.draft.take_picture, "camera", GOLD, self.draft.photo is not None
        )

    def _save(self) -> Option:
        return Option(_("Done"), self._ask_and_save, "tick", GOLD, self.draft.can_save)

    def _ask_and_save(self) -> None:
        save = partial(self.draft.save, self.finish)
        if self.draft.would_replace is None:
            save()
            return
        options = [
            Option(_("Keep both"), partial(save, keep_both=True)),
            Option(_("Replace"), save, fill=GOLD),
        ]
        title = _("Replace the table that was taught?")
        self.shell.open(
            Dialog(
                self.shell, title, _("If you keep both, the set-up lets you choose between them."), options
            )
        )

    def _again(self) -> Option:
        return Option(
            _("New picture"), self.draft.start_again, "camera", enabled=self.shell.services.has_camera
        )


class BoardStep(TableStep):
    def __init__(self, shell: Shell, done: Callable[[], object]) -> None:
        self.board = BoardDraft(shell.services)
        super().__init__(shell, done, self.board)
        self.board.changed = self._follow

    def title(self) -> str:
        return _("Board")

    def build(self) -> None:
        super().build()
        self.ids.picture.tapped = lambda point: self.board.tap(point, self.reach)

    def refresh(self) -> None:
        board, stage = self.board, self.board.stage
        # The board fills the screen once it has been found, so that its fields are large enough to drag.
        self.ids.picture.show(board.close_up if stage in CLOSE_STAGES and board.close_up else board.photo)
        message = board.problem or Notice("", board.instruction, icon="finger")
        go_on = Option(_("Next"), board.go_on, "next", GOLD, bool(board.places.track) and not board.busy)
        if stage is TeachingStage.CLEARING:
            by_touch = Option(
                _("Enter the fields"), self._enter_by_touch, enabled=not self.shell.services.knows_board
            )
            self.say(message, self._take(), by_touch)
        elif stage is TeachingStage.TRACING:
            self.say(message, go_on, Option(_("Start again"), board.trace, "undo"), self._again())
        elif stage is TeachingStage.LEVELS:
            self.say(
                message,
                go_on._replace(text=_("Leave them out"), fill=RAISED),
                Option(_("Start again"), board.tap_levels, "undo"),
            )
        elif stage is TeachingStage.FIELDS:
            others = (
                Option(_("Tap the track"), board.trace),
                Option(_("Tap the level fields"), board.tap_levels),
            )
            self.say(message, go_on, *others)
        else:
            self.say(message, self._save(), self._again())

    def _enter_by_touch(self) -> None:
        self.shell.open(TrackEntry(self.shell, self.finish))

    def _follow(self) -> None:
        naming = self.shell.find(NameFields)
        if self.board.stage is TeachingStage.NAMING and naming is None and self in self.shell.pages:
            self.shell.open(NameFields(self.shell, self.board))
        elif naming and self.board.stage is not TeachingStage.NAMING:
            naming.close()
        self.shell.refresh_soon(naming or self)
        self.changed()

    def draw_over(self, pen: Pen) -> None:
        picture, board = self.ids.picture, self.board
        if board.stage is TeachingStage.CLEARING:
            return
        for number, field in enumerate(board.places.track):
            at, diameter = picture.on_screen(field.at), max(u(14), 2 * field.radius * picture.zoom)
            pen.disc(at, diameter + u(4), DARK, u(6))
            pen.disc(at, diameter + u(2), GOLD, u(3))
            if field.action:
                pen.disc(at, min(diameter, u(26)), DARK)
                pen.icon(field.action, at, 0.72 * min(diameter, u(26)))
            if number == START_FIELD:
                draw_start_flag(pen, (at[0] + 0.45 * diameter, at[1] + 0.45 * diameter), u(26))
        for number, field in enumerate(board.places.levels, 1):
            draw_level_number(pen, picture.on_screen(field.at), u(26), number)
        if board.stage in (TeachingStage.TRACING, TeachingStage.LEVELS):
            for number, tap in enumerate(board.taps, 1):
                _draw_pin(pen, picture.on_screen(tap), str(number))


class NameFields(TitledPage):
    """One close-up after the other, beside the nine actions."""

    def __init__(self, shell: Shell, board: BoardDraft) -> None:
        super().__init__(shell)
        self.board = board

    def closed(self) -> None:
        if self.board.stage is TeachingStage.NAMING:
            named = all(field.action for field in self.board.places.track)
            self.board.go(TeachingStage.CHECKING if named else TeachingStage.FIELDS)

    def title(self) -> str:
        return self.board.instruction

    def tools(self) -> list[Widget | None]:
        return [icon_button("undo", self.board.step_back, enabled=self.board.named > 0)]

    def content(self) -> list[Widget | None]:
        fields, photo = self.board.kinds[self.board.named]
        count = Text(_("Fields like this: {count}").format(count=len(fields)), colour=MUTED, align="center")
        close_up = Column(PictureView(photo), sized(count, height=30))
        return [self.split(close_up, action_keys(self.board.name), 0.36)]


class SeatsStep(TableStep):
    def __init__(self, shell: Shell, done: Callable[[], object]) -> None:
        self.seats = SeatsDraft(shell.services)
        super().__init__(shell, done, self.seats)

    def title(self) -> str:
        return _("Seats and piles")

    def refresh(self) -> None:
        seats = self.seats
        self.ids.picture.show(seats.photo)
        if seats.stage is TeachingStage.CLEARING:
            self.say(seats.problem or Notice("", seats.instruction, icon="camera"), self._take())
            return
        text = _("Drag the corners round where each player lays cards, and the piles to their places.")
        number = len(seats.places.seats)
        count = number, partial(stepper, _("Seats"), number, PLAYER_COUNTS, seats.set_seats)
        # With a board, a new picture is taken in the board's step, since its fields are in it too.
        again = [] if seats.places.track else [self._again()]
        self.say(seats.problem or Notice("", text, icon="finger"), self._save(), *again, extra=count)

    def draw_over(self, pen: Pen) -> None:
        on_screen, places = self.ids.picture.on_screen, self.seats.places
        if self.seats.stage is TeachingStage.CLEARING:
            return
        for number, seat in enumerate(places.seats, 1):
            corners = tuple(map(on_screen, seat.outline))
            pen.line(corners, GOLD, u(2), close=True)
            draw_level_number(pen, middle(corners), u(40), number)
        for corner in {corner for seat in places.seats for corner in seat.outline}:
            pen.disc(on_screen(corner), u(18), DARK)
            pen.disc(on_screen(corner), u(14), CREAM)
        for number, pile in enumerate(places.discards, 1):
            _draw_pile(pen, on_screen(pile.at))
            numeral(pen, str(number), on_screen(pile.at), u(22), DARK)
        for icon, middle_pile in (("cards", places.draw), ("star", places.jokers)):
            if middle_pile:
                _draw_pile(pen, on_screen(middle_pile.at))
                pen.icon(icon, on_screen(middle_pile.at), u(20), DARK)


def _draw_pile(pen: Pen, at: Point) -> None:
    pen.box(Box.around(at, u(30), u(40)), DARK, u(6))
    pen.box(Box.around(at, u(26), u(36)), CREAM, u(5))


def _draw_pin(pen: Pen, at: Point, text: str) -> None:
    pen.disc(at, u(22), CREAM)
    numeral(pen, text, at, u(15), DARK)
