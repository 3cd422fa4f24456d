"""A list that is dragged up and down. Unlike Kivy's own it passes taps on at once, and never drifts."""

from collections.abc import Sequence
from typing import Any

from kivy.uix.relativelayout import RelativeLayout
from kivy.uix.stencilview import StencilView
from kivy.uix.widget import Widget

from companion.ui.kit.boxes import Stack
from companion.ui.kit.pen import Box, Drawn, Pen
from companion.ui.theme import GAP, GOLD, PANEL, u

DRAG_UNITS = 12
WHEEL_UNITS = 60


class Scroll(Drawn, StencilView):
    def __init__(self, *children: Widget | None, gap: float = GAP, **properties: Any) -> None:
        super().__init__(**properties)
        self.content = Stack(*children, gap=gap)
        self.offset = 0.0
        self._sheet = RelativeLayout()
        self._sheet.add_widget(self.content)
        self.add_widget(self._sheet)
        self.bind(pos=self._place, size=self._place)
        self.content.bind(height=self._place)

    @property
    def hidden_height(self) -> float:
        return float(max(0, self.content.height - self.height))

    def scroll_to(self, offset: float) -> None:
        self.offset = min(max(0, offset), self.hidden_height)
        self._place()

    def _keeps_rail(self) -> bool:
        """Always, since a text that is made narrower grows, and could then need the rail after all."""
        return True

    def _place(self, *_: object) -> None:
        self._sheet.size = (self.width - (u(12) if self._keeps_rail() else 0), self.content.height)
        self._sheet.pos = (
            self.x,
            round(self.top - self.content.height + min(self.offset, self.hidden_height)),
        )
        self.redraw()

    def draw(self, pen: Pen) -> None:
        if self.hidden_height:
            rail = Box(self.right - u(6), self.y, u(6), self.height)
            length = max(u(24), self.height**2 / self.content.height)
            down = (self.height - length) * min(1, self.offset / self.hidden_height)
            pen.box(rail, PANEL)
            pen.box(rail.cut_top(length)[0].moved(0, -down), GOLD)

    def on_touch_down(self, touch: Any) -> bool:
        if not self.collide_point(*touch.pos):
            return False
        if touch.is_mouse_scrolling:
            self.scroll_to(self.offset + u(WHEEL_UNITS) * (1 if touch.button == "scrollup" else -1))
        else:
            touch.grab(self)
            super().on_touch_down(touch)
        return True

    def on_touch_move(self, touch: Any) -> bool:
        if touch.grab_current is not self:
            return False
        if self.hidden_height and (touch.ud.get("scrolled") or abs(touch.y - touch.oy) > u(DRAG_UNITS)):
            touch.ud["scrolled"] = True
            self.scroll_to(self.offset + touch.dy)
        return True


class FittedRows(Scroll):
    """Rows that share the room, each between `least` and `most` units high. It scrolls if they do not fit."""

    def __init__(self, rows: Sequence[Widget], least: float, most: float, gap: float = GAP) -> None:
        self._rows, self._limits = rows, (u(least), u(most))
        for row in rows:
            row.size_hint_y = None
        super().__init__(*rows, gap=gap)
        self.bind(height=self._share)
        self._share()

    def _keeps_rail(self) -> bool:
        return self.hidden_height > 0

    def _share(self, *_: object) -> None:
        gap, (least, most) = self.content.spacing, self._limits
        for row in self._rows:
            row.height = min(max((self.height + gap) // len(self._rows) - gap, least), most)
