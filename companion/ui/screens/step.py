"""The frame of a set-up step: the picture, what to do, and a few buttons."""

from collections.abc import Callable, Sequence
from typing import Any

from kivy.factory import Factory
from kivy.uix.widget import Widget

from companion.presenter.views import Notice
from companion.table.geometry import Point
from companion.ui.kit.banner import Banner
from companion.ui.kit.boxes import sized
from companion.ui.kit.pen import Box, Pen
from companion.ui.kit.pieces import draw_stone
from companion.ui.page import Page
from companion.ui.screens.dialogs import Option, closing
from companion.ui.shell import Shell
from companion.ui.theme import BRIGHT_GREEN, CREAM, DARK, GOLD, u

# How far from a ring or corner a finger may land and still pick it: a 9 mm target.
REACH_UNITS = 28
# What a further widget shows, and what builds it when that has changed.
Extra = tuple[object, Callable[[], Widget]]


class SetUpStep(Page):
    """`done` is called when the step is complete."""

    def __init__(self, shell: Shell, done: Callable[[], object]) -> None:
        super().__init__(shell)
        self._done = done

    @property
    def reach(self) -> float:
        """In the picture's pixels."""
        return float(u(REACH_UNITS) / self.ids.picture.zoom)

    def build(self) -> None:
        self.view = Factory.StepView(page=self)
        self.ids.picture.overlay = self.draw_over

    def title(self) -> str:
        return ""

    def draw_over(self, pen: Pen) -> None:
        """Whatever lies over the picture."""

    def draw_stones(self, pen: Pen, stones: Sequence[tuple[Point, str]]) -> None:
        """A ring round each, and beside it the colour that it is taken for."""
        for at, colour in stones:
            x, y = self.ids.picture.on_screen(at)
            pen.disc((x, y), u(34), CREAM, u(2))
            draw_stone(pen, (x + u(22), y + u(22)), u(28), colour)

    def finish(self) -> None:
        closing(self, self._done)

    def say(self, message: Notice, main: Option, *others: Option, extra: Extra | None = None) -> None:
        """`main` stands beside the title, and the `others` under the message."""
        ids = self.ids
        ids.message.show(message, lambda shown: [Banner(shown)])
        ids.main.show(_looks([main]), lambda _view: [main.button(18)])
        looks = extra and extra[0], _looks(list(others))
        ids.others.show(
            looks,
            lambda _view: [extra and extra[1](), *(sized(each.button(18), height=52) for each in others)],
        )


def draw_taken(pen: Pen, box: Box, sound: bool = True) -> None:
    """A tick in a key's corner, or a question mark."""
    corner = box.x + box.width - u(4), box.y + u(7)
    pen.disc(corner, u(20), BRIGHT_GREEN if sound else GOLD)
    pen.icon("tick" if sound else "question", corner, u(15), DARK)


def _looks(options: list[Option]) -> Any:
    """An option with the same words does the same."""
    return [option._replace(action=None) for option in options]
