"""A verdict or a message, with its colour and its icon."""

from typing import Any

from kivy.animation import Animation
from kivy.properties import NumericProperty

from companion.ui.kit.pen import Drawn, Pen
from companion.ui.models.message import Message
from companion.ui.theme import Tone, ink_on, u


class Banner(Drawn):
    growth = NumericProperty(1.0)
    redraw_on = ("growth",)

    def __init__(self, message: Message, **properties: Any) -> None:
        self.message = message
        super().__init__(**properties)
        if message.tone is not Tone.PLAIN:
            self.growth = 0.4
            Animation(growth=1.0, duration=0.25, transition="out_back").start(self)

    def draw(self, pen: Pen) -> None:
        message, fill = self.message, self.message.tone.fill
        ink = ink_on(fill)
        pen.box(self.box, fill)
        inside = self.box.inset(u(12), u(6))
        tall = inside.height >= u(110)
        head, body = inside.cut_top(u(58), u(2)) if tall else (inside, inside)
        side = min(u(46), head.height)
        left, beside = head.cut_left(side, u(10))
        pen.disc(left.middle, side * self.growth, ink)
        pen.icon(message.icon or message.tone.icon, left.middle, 0.66 * side, fill, self.growth)
        if not message.title and not (tall and inside.width < u(300)):
            pen.text(message.text, inside.cut_left(side, u(10))[1], 22 if tall else 19, ink, align="left")
            return
        if not tall and message.text:
            beside, body = beside.cut_top(0.42 * beside.height)
        pen.text(
            message.title, beside, 24 if message.tone is Tone.PLAIN else 40, ink, bold=True, align="left"
        )
        pen.text(message.text, body, 23 if tall else 19, ink, align="left", top=True)
