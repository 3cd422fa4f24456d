"""Typing by touch. A real keyboard works too."""

from collections.abc import Callable
from functools import partial

from kivy.core.window import Window
from kivy.uix.widget import Widget

from companion.ui.kit.boxes import Drawing, grid
from companion.ui.kit.buttons import Button, option
from companion.ui.kit.pen import Box, Pen
from companion.ui.models.name_entry import NameEntry
from companion.ui.page import Page
from companion.ui.shell import Shell
from companion.ui.theme import CREAM, DARK, u

BACKSPACE, ENTERS = 8, (13, 271)
# Of a longer text, the end is shown.
MOST_SHOWN = 40


class Keyboard(Page):
    """`objection` says why a text cannot be taken, or returns None. `show` may hide parts of it."""

    def __init__(
        self,
        shell: Shell,
        title: str,
        text: str,
        objection: Callable[[str], str | None],
        done: Callable[[str], object],
        entry: type[NameEntry] = NameEntry,
        show: Callable[[str], str] = str,
    ) -> None:
        super().__init__(shell)
        self.title = title
        self.model = entry(text, objection, self.changed)
        self._done, self._show = done, show
        Window.bind(on_textinput=self._typed, on_key_down=self._pressed)

    def closed(self) -> None:
        Window.unbind(on_textinput=self._typed, on_key_down=self._pressed)

    def finish(self) -> None:
        if (text := self.model.accepted()) is not None:
            self.close()
            self._done(text)

    def refresh(self) -> None:
        model = self.model
        self.ids.entry.show(self._show(model.text), lambda text: [Drawing(partial(_draw_entry, text=text))])
        self.ids.objection.text = model.objection
        self.ids.letters.show(model.keys, self._keys)
        self.ids.tools.show((model.capitals, model.layer), lambda _: self._tools())

    def _keys(self, keys: tuple[str, ...]) -> list[Widget]:
        buttons = [Button(key, partial(self.model.type, key), points=24, repeats=True) for key in keys]
        return [grid(buttons, 10 if self.wide else 6, gap=4)]

    def _tools(self) -> list[Widget]:
        model = self.model
        return [
            option("", model.shift, model.capitals, icon="shift", name="shift"),
            Button(model.next_layer, model.turn_layer, name="more letters", repeats=True),
            Button("", partial(model.type, " "), name="space", size_hint_x=2, paint=_draw_space),
            Button("", model.erase, "backspace", name="backspace", repeats=True),
        ]

    def _typed(self, _: object, text: str) -> None:
        self.model.type(text)

    def _pressed(self, _: object, key: int, *details: object) -> None:
        if key == BACKSPACE:
            self.model.erase()
        elif key in ENTERS:
            self.finish()


def _draw_entry(pen: Pen, box: Box, text: str) -> None:
    pen.box(box, CREAM)
    text = text if len(text) <= MOST_SHOWN else f"…{text[-MOST_SHOWN:]}"
    taken = pen.text(text, box.inset(u(16), u(4)), 30, DARK, bold=True, align="left")
    pen.box(Box(taken.x + taken.width + u(2), box.y + u(10), u(3), box.height - u(20)), DARK)


def _draw_space(pen: Pen, box: Box) -> None:
    pen.box(Box.around(box.middle, box.width / 2, u(4)), CREAM)
