"""The set-up's step for showing one's own stones."""

from collections.abc import Callable
from functools import partial

from kivy.uix.widget import Widget

from companion.store.people import STONES
from companion.ui.kit.boxes import grid
from companion.ui.kit.buttons import Button
from companion.ui.kit.pen import Box, Pen
from companion.ui.kit.pieces import draw_stone
from companion.ui.models.stone_teaching import StoneTeaching
from companion.ui.screens.dialogs import Option
from companion.ui.screens.step import SetUpStep, draw_taken
from companion.ui.shell import Shell
from companion.ui.theme import GOLD, RAISED, u
from companion.wording.language import _


class StonesStep(SetUpStep):
    def __init__(self, shell: Shell, done: Callable[[], object]) -> None:
        super().__init__(shell, done)
        self.teaching = StoneTeaching(shell.services)
        self.teaching.changed = self.teaching.viewfinder.changed = self.changed

    def title(self) -> str:
        return _("My stones")

    def tick(self) -> None:
        self.teaching.viewfinder.tick()

    def refresh(self) -> None:
        teaching = self.teaching
        self.ids.picture.show(teaching.viewfinder.photo)
        message = teaching.message(
            _("Put one player's stones on the track. Then tap the colour that they count as.")
        )
        done = Option(_("Done"), self.finish, "tick", GOLD if teaching.learned else RAISED)
        self.say(message, done, extra=(teaching.learned, self._keys))

    def draw_over(self, pen: Pen) -> None:
        self.draw_stones(pen, self.teaching.report.stones if self.teaching.report else ())

    def _keys(self) -> Widget:
        keys = [
            Button(
                action=partial(self.teaching.show, colour),
                name=colour,
                fill=RAISED,
                paint=partial(_draw_key, colour=colour, learned=colour in self.teaching.learned),
            )
            for colour in STONES
        ]
        return grid(keys, 4, 56, gap=4)


def _draw_key(pen: Pen, box: Box, colour: str, learned: bool) -> None:
    draw_stone(pen, box.middle, u(36), colour)
    if learned:
        draw_taken(pen, box)
