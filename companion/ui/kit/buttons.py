"""Things to tap."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, TypeVar

from kivy.properties import BooleanProperty, NumericProperty, ObjectProperty, StringProperty

from companion.ui.kit.boxes import UNLIMITED, Row, Text, bar, sized
from companion.ui.kit.lettering import set_text
from companion.ui.kit.pen import Box, Drawn, Pen
from companion.ui.theme import CREAM, GOLD, RAISED, SMALLEST_TEXT, TOUCH, Rgba, darker, faded, ink_on, u
from companion.wording.language import _

Value = TypeVar("Value")


class Tappable(Drawn):
    """Calls `action` when a finger lifts from it. `name` says what it is if its text does not.

    The second tap of a double tap counts only if it `repeats`, as a keyboard's key does.
    """

    action = ObjectProperty(None, allownone=True)
    name = StringProperty()
    pressed = BooleanProperty(False)
    enabled = BooleanProperty(True)
    repeats = BooleanProperty(False)

    def on_touch_down(self, touch: Any) -> bool:
        if not self.collide_point(*touch.pos) or touch.is_mouse_scrolling or not self.action:
            return False
        if self.enabled and (self.repeats or not touch.ud.get("again")):
            touch.grab(self)
            self.pressed = True
        return True

    def on_touch_up(self, touch: Any) -> bool:
        if touch.grab_current is not self:
            return False
        touch.ungrab(self)
        self.pressed = False
        if self.collide_point(*touch.pos) and not touch.ud.get("scrolled"):
            self.action()
        return True


class Button(Tappable):
    """An icon and a text, beside or above each other, or whatever `paint` draws, on a raised key."""

    text = StringProperty()
    icon = StringProperty()
    fill = ObjectProperty(RAISED)
    points = NumericProperty(19)
    upright = BooleanProperty(False)
    chosen = BooleanProperty(False)
    redraw_on = ("text", "icon", "fill", "pressed", "enabled", "chosen")

    def __init__(
        self,
        text: str = "",
        action: Callable[[], object] | None = None,
        icon: str = "",
        *,
        paint: Callable[[Pen, Box], object] | None = None,
        **properties: Any,
    ) -> None:
        self._paint = paint
        super().__init__(text=text, action=action, icon=icon, **properties)

    def draw(self, pen: Pen) -> None:
        fill = self.fill if self.enabled else faded(RAISED, 0.3)
        ink = ink_on(fill) if self.enabled else faded(CREAM, 0.4)
        face = self.box.cut_top(self.height - u(3))[0]
        if self.pressed:
            face, fill = face.moved(0, -u(3)), darker(fill, 0.85)
        elif self.enabled:
            pen.box(self.box, darker(fill))
        pen.box(face, fill)
        if self.chosen:
            pen.box(self.box, CREAM, thickness=u(3))
        if self._paint:
            self._paint(pen, face.inset(u(6), u(4)))
        else:
            self._label(pen, face.inset(u(6), u(2)), ink)

    def _label(self, pen: Pen, box: Box, ink: Rgba) -> None:
        side: float = u(self.points * 1.3)
        if self.icon and not self.text:
            pen.icon(self.icon, box.middle, side, ink)
            return
        if self.icon and self.upright:
            side = min(u(44), box.height * 0.42)
            words = set_text(self.text, box.width, UNLIMITED, u(self.points), u(SMALLEST_TEXT), True).height
            box = Box.around(box.middle, box.width, min(box.height - u(6), side + words + u(10)))
            above, box = box.cut_top(side, u(2))
            pen.icon(self.icon, above.middle, side, ink)
        elif self.icon:
            room = box.width - side - u(8)
            width = set_text(self.text, room, box.height, u(self.points), u(SMALLEST_TEXT), True).width
            box = box.moved((room - width) / 2, 0)
            left, box = box.cut_left(side, u(8))
            pen.icon(self.icon, left.middle, side, ink)
            pen.text(self.text, box, self.points, ink, bold=True, align="left")
            return
        pen.text(self.text, box, self.points, ink, bold=True)


def icon_button(icon: str, action: Callable[[], object], **properties: Any) -> Button:
    return sized(Button("", action, icon, **{"name": icon, **properties}), width=TOUCH + 4)


def done_button(action: Callable[[], object], *, enabled: bool = True, fill: Rgba = GOLD) -> Button:
    return sized(Button(_("Done"), action, "tick", fill=fill, enabled=enabled), width=140)


def option(text: str, action: Callable[[], object], chosen: bool, **properties: Any) -> Button:
    """One of several. The chosen one is gold and ringed."""
    return Button(text, action, chosen=chosen, fill=GOLD if chosen else RAISED, **properties)


def choice(options: Mapping[Value, str], chosen: Value | None, choose: Callable[[Value], object]) -> Row:
    buttons = (option(text, partial(choose, value), value == chosen) for value, text in options.items())
    return bar(*buttons, gap=4)


def switch(text: str, on: bool, change: Callable[[bool], object]) -> Button:
    def paint(pen: Pen, box: Box) -> None:
        left, rest = box.inset(u(4), 0).cut_left(u(28), u(10))
        pen.box(Box.around(left.middle, u(28)), GOLD if on else CREAM, u(7), 0 if on else u(2))
        if on:
            pen.icon("tick", left.middle, u(22), ink_on(GOLD))
        pen.text(text, rest, 17, align="left")

    return sized(Button(text, lambda: change(not on), paint=paint), height=TOUCH + 4)


def stepper(label: str, value: int, allowed: range, change: Callable[[int], object]) -> Row:
    def step(icon: str, sign: str, to: int) -> Button:
        return icon_button(
            icon, lambda: change(to), enabled=to in allowed, name=f"{label} {sign}", repeats=True
        )

    return bar(
        Text(label),
        step("minus", "-", value - 1),
        sized(Text(str(value), 26, bold=True, align="center"), width=44),
        step("plus", "+", value + 1),
    )
