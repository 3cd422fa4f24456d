"""The name and the jokers of the box in use, and removing it."""

from collections.abc import Callable
from functools import partial

from kivy.uix.widget import Widget

from companion.rules.names import look_alike
from companion.ui.kit.boxes import Column, Drawing, sized
from companion.ui.kit.buttons import Button
from companion.ui.models.box_names import box_name, joker_count
from companion.ui.page import TitledPage
from companion.ui.screens.box_art import draw_lid
from companion.ui.screens.box_questions import HowManyJokers
from companion.ui.screens.dialogs import closing, confirm, tell
from companion.ui.screens.keyboard import Keyboard
from companion.ui.shell import Shell
from companion.ui.theme import RED, u
from companion.wording.language import _


def ask_jokers(shell: Shell, done: Callable[[], object]) -> None:
    preferences = shell.services.preferences

    def counted(jokers: int) -> None:
        preferences.change_box(jokers=jokers)
        closing(question, done)

    shell.open(question := HowManyJokers(shell, preferences.box.edition, counted))


class BoxDetails(TitledPage):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._preferences = shell.services.preferences

    def title(self) -> str:
        return self._preferences.box_name

    def content(self) -> list[Widget | None]:
        box = self._preferences.box
        jokers = _("Count the jokers") if box.jokers is None else joker_count(box.jokers)
        buttons = (
            Button(_("Change the name"), self._rename, "pencil", points=22),
            Button(jokers, partial(ask_jokers, self.shell, self.changed), "star", points=22),
            Button(_("Remove this box"), self._remove, "bin", fill=RED, points=22),
        )
        lid = Drawing(lambda pen, place: draw_lid(pen, place.inset(u(24)), box.edition))
        return [self.split(lid, Column(Widget(), *(sized(each, height=76) for each in buttons), Widget()))]

    def _rename(self) -> None:
        preferences = self._preferences
        boxes = preferences.settings.boxes

        def objection(name: str) -> str | None:
            others = (box_name(box, boxes) for box in boxes if box.number != preferences.box.number)
            taken = any(look_alike(name, other) for other in others)
            return _("Another box has that name already.") if taken else None

        def named(name: str) -> None:
            preferences.change_box(name=name)

        self.shell.open(Keyboard(self.shell, _("Name of the box"), preferences.box.name, objection, named))

    def _remove(self) -> None:
        shell, box = self.shell, self._preferences.box

        def remove() -> None:
            shell.services.boxes.remove(box)
            shell.go_home()

        if shell.services.boxes.is_in_play(box):
            text = _("Finish that game first, or delete it under Past games.")
            tell(shell, _("A game with this box is under way"), text)
        else:
            text = _("Its levels are forgotten. Its deck, its table and its games are kept.")
            confirm(shell, _("Remove {name}?").format(name=self.title()), text, _("Remove"), remove)
