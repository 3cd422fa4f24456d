"""A verdict or a message, with its colour and its icon."""

from typing import Any

from kivy.animation import Animation
from kivy.properties import NumericProperty

from companion.presenter.views import Mood, Notice
from companion.ui.kit.pen import Box, Drawn, Pen
from companion.ui.theme import MOOD_FILLS, MOOD_ICONS, ink_on, u


class Banner(Drawn):
    growth = NumericProperty(1.0)
    redraw_on = ("growth",)

    def __init__(self, message: Notice, **properties: Any) -> None:
        self.message = message
        super().__init__(**properties)
        if message.mood is not Mood.PLAIN:
            self.growth = 0.4
            Animation(growth=1.0, duration=0.25, transition="out_back").start(self)

    def draw(self, pen: Pen) -> None:
        message, fill = self.message, MOOD_FILLS[self.message.mood]
        pen.box(self.box, fill)
        inside = self.box.inset(u(12), u(6))
        # With room to spare, the text goes under the icon and has the whole width.
        stacked = (
            inside.height >= u(110) and bool(message.text) and (bool(message.title) or self.width < u(330))
        )
        head, body = inside.cut_top(u(58), u(2)) if stacked else (inside, inside)
        side = min(u(46), head.height)
        left, beside = head.cut_left(side, u(10))
        pen.disc(left.middle, side * self.growth, ink_on(fill))
        pen.icon(message.icon or MOOD_ICONS[message.mood], left.middle, 0.66 * side, fill, self.growth)
        if stacked:
            self._write(pen, beside, body.cut_top(body.height - u(8))[0], 28 if body.width > u(330) else 24)
        elif message.title and message.text:
            self._write(pen, *beside.cut_top(0.42 * beside.height), 19, centred=True)
        else:
            self._write(pen, beside, beside, 24 if inside.height >= u(110) else 20, centred=True)

    def _write(self, pen: Pen, head: Box, body: Box, points: int, *, centred: bool = False) -> None:
        message, ink = self.message, ink_on(MOOD_FILLS[self.message.mood])
        pen.text(message.title, head, 24 if message.mood is Mood.PLAIN else 40, ink, bold=True, align="left")
        pen.text(message.text, body, points, ink, align="left", top=not centred)
