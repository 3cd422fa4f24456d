"""The set-up's steps for aiming the camera, teaching the deck, and the closing test."""

from collections.abc import Callable
from functools import partial

from kivy.uix.widget import Widget
from msgspec.structs import replace

from companion.camera.protocol import Picture
from companion.presenter.deck_photos import SHOTS, USUAL_SHOTS, shot_name
from companion.rules import Card
from companion.rules.cards import NUMBER_CARDS
from companion.table.deck import DeckProfile
from companion.table.geometry import Point
from companion.ui.equipment import NO_CAMERA
from companion.ui.kit.boxes import grid
from companion.ui.kit.buttons import Button
from companion.ui.kit.pen import Box, Pen
from companion.ui.kit.pieces import draw_cards
from companion.ui.models.background import ignore
from companion.ui.models.checklist import Checklist, Task
from companion.ui.models.deck_draft import DeckDraft
from companion.ui.models.trials import CameraTrial, Report, examine_aim, examine_deck, examine_table
from companion.ui.screens.dialogs import Option, closing
from companion.ui.screens.faces import open_faces
from companion.ui.screens.step import SetUpStep, draw_taken
from companion.ui.screens.stones_step import StonesStep
from companion.ui.shell import Shell
from companion.ui.theme import GOLD, PANEL, RAISED, u
from companion.wording.language import _


class TrialStep(SetUpStep):
    """Its `tasks` count as checked only if the owner accepts a picture in which no fault was found."""

    tasks: tuple[Task, ...] = ()

    def __init__(
        self, shell: Shell, done: Callable[[], object], examine: Callable[[Picture], Report]
    ) -> None:
        super().__init__(shell, done)
        self.trial = CameraTrial(shell.services, examine)
        self.trial.changed = self.trial.viewfinder.changed = self.changed

    def instruction(self) -> str:
        return ""

    def acceptance(self) -> str:
        return _("Yes, that is right")

    def more(self) -> list[Option]:
        return []

    def tick(self) -> None:
        self.trial.viewfinder.tick()

    def refresh(self) -> None:
        trial = self.trial
        self.ids.picture.show(trial.viewfinder.photo, trial.report.cards if trial.report else ())
        fill = RAISED if trial.is_good else GOLD
        look = Option(_("Check the picture"), trial.look, "lens", fill, not trial.busy)
        accept = Option(self.acceptance(), self._accept, "tick", GOLD)
        main = accept if trial.is_good else Option(_("Later"), self.finish)
        self.say(trial.message(self.instruction()), main, look, *self.more())

    def draw_over(self, pen: Pen) -> None:
        self.draw_stones(pen, self.trial.report.stones if self.trial.report else ())

    def _accept(self) -> None:
        Checklist(self.shell.services).passed(*self.tasks)
        self.finish()


class AimStep(TrialStep):
    tasks = (Task.CAMERA,)

    def __init__(self, shell: Shell, done: Callable[[], object]) -> None:
        super().__init__(shell, done, partial(examine_aim, shell.services.preferences.deck))

    def title(self) -> str:
        return _("Camera")

    def instruction(self) -> str:
        return _(
            "Aim the camera straight down, at the whole bare table. Lay a card face up near each corner."
        )

    def acceptance(self) -> str:
        return _("Done")

    def more(self) -> list[Option]:
        do_without = partial(closing, self, self.shell.services.use_camera, NO_CAMERA, ignore)
        return [Option(_("We have no camera"), do_without)] if self.trial.viewfinder.trouble else []


class DeckTestStep(TrialStep):
    """Nobody need know whether their cards have the look of 2016: they see whether they are read."""

    tasks = (Task.DECK,)

    def __init__(self, shell: Shell, done: Callable[[], object]) -> None:
        super().__init__(shell, done, partial(examine_deck, shell.services.preferences.deck))

    def title(self) -> str:
        return _("Deck")

    def instruction(self) -> str:
        return _("Lay a few cards of different colours face up, to see whether the camera knows them.")

    def more(self) -> list[Option]:
        return [
            Option(_("Teach my deck"), lambda: self.shell.open(DeckStep(self.shell, self.finish)), "camera")
        ]


class TableTestStep(TrialStep):
    # Cards that are read right, in a picture without flaws, vouch for the camera and the deck too.
    tasks = (Task.CAMERA, Task.DECK, Task.TEST)

    def __init__(self, shell: Shell, done: Callable[[], object]) -> None:
        super().__init__(shell, done, self._examine)
        self._has_board = shell.services.knows_board

    def _examine(self, picture: Picture) -> Report:
        preferences = self.shell.services.preferences
        assert preferences.table is not None
        return examine_table(preferences.table, preferences.deck, picture)

    def more(self) -> list[Option]:
        show = Option(
            _("My stones"), lambda: self.shell.open(StonesStep(self.shell, self._look_anew)), "tower"
        )
        return [show] if self._has_board else []

    def _look_anew(self) -> None:
        """The stones were moved, and are named differently now."""
        self.trial.report = None

    def title(self) -> str:
        return _("Test")

    def instruction(self) -> str:
        if self._has_board:
            return _("Lay a few cards at a seat, put the towers on the board, and roll the dice.")
        return _("Lay a few cards at a seat, and one on a discard pile.")


class DeckStep(SetUpStep):
    def __init__(self, shell: Shell, done: Callable[[], object]) -> None:
        super().__init__(shell, done)
        self.draft = DeckDraft(shell.services)
        self.draft.changed = self.draft.viewfinder.changed = self.changed
        self._master = False

    def title(self) -> str:
        return _("Deck")

    def build(self) -> None:
        super().build()
        self.ids.picture.dragged = self._drag

    def tick(self) -> None:
        if not self.draft.busy:
            self.draft.viewfinder.tick()

    def refresh(self) -> None:
        draft = self.draft
        self.ids.picture.show(draft.viewfinder.photo)
        words = (
            _("Keep it anyway")
            if draft.result and draft.result.deck and draft.result.flaws
            else _("Learn the deck")
        )
        learn = Option(words, partial(draft.learn, self._review), "tick", GOLD, draft.ready)
        take = Option(_("Take the picture"), draft.take_picture, "camera", GOLD, not draft.busy)
        looks = (draft.shot, draft.soundness, self._master)
        self.say(draft.message, learn, take, extra=(looks, self._shots))

    def _review(self, deck: DeckProfile) -> None:
        def kept() -> None:
            if set(NUMBER_CARDS) <= {face.card for face in self.shell.services.preferences.deck.faces}:
                Checklist(self.shell.services).passed(Task.DECK)
            self.finish()

        named = replace(deck, name=self.shell.services.preferences.box_name)
        open_faces(self.shell, named, lambda reviewed: self.draft.keep(reviewed, kept))

    def _shots(self) -> Widget:
        shots = SHOTS[len(USUAL_SHOTS) :] if self._master else USUAL_SHOTS
        keys = [
            Button(
                action=partial(self.draft.choose, shot),
                name=shot_name(shot),
                chosen=shot == self.draft.shot,
                fill=PANEL,
                paint=partial(_draw_shot, shot=shot, sound=self.draft.soundness.get(shot)),
            )
            for shot in shots
        ]
        other = Button(
            "" if self._master else _("Master"),
            self._turn_page,
            "back" * self._master,
            points=14,
            name="master",
        )
        return grid([*keys, other], 4 if self.wide else 5, 50, gap=4)

    def _turn_page(self) -> None:
        self._master = not self._master
        self.changed()

    def _drag(self, start: Point, end: Point, _finished: bool) -> None:
        self.draft.frame = start, end
        self.ids.picture.redraw()

    def draw_over(self, pen: Pen) -> None:
        if self.draft.frame:
            self.ids.picture.draw_frame(pen, *self.draft.frame)


def _draw_shot(pen: Pen, box: Box, shot: Card | None, sound: bool | None) -> None:
    if shot:
        draw_cards(pen, box, [shot])
    else:
        pen.icon("cards", box.middle, u(28))
    if sound is not None:
        draw_taken(pen, box, sound)
