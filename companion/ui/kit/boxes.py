"""Rows, columns and grids, and the texts and icons that go in them."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from kivy.properties import BooleanProperty, NumericProperty, ObjectProperty, StringProperty
from kivy.uix.boxlayout import BoxLayout
from kivy.uix.widget import Widget

from companion.ui.kit.lettering import set_text
from companion.ui.kit.pen import Box, Drawn, Pen
from companion.ui.theme import CREAM, GAP, TOUCH, u

W = TypeVar("W", bound=Widget)
View = TypeVar("View")
UNLIMITED = 100_000


def sized(widget: W, width: float | None = None, height: float | None = None) -> W:
    """Fixes a widget's width or height, in units."""
    if width is not None:
        widget.size_hint_x, widget.width = None, u(width)
    if height is not None:
        widget.size_hint_y, widget.height = None, u(height)
    return widget


class Row(Drawn, BoxLayout):
    """Its children side by side, on a rounded panel if it has a `fill`. A child that is None is left out."""

    fill = ObjectProperty(None, allownone=True)
    redraw_on = ("fill",)

    def __init__(self, *children: Widget | None, gap: float = GAP, pad: float = 0, **properties: Any) -> None:
        super().__init__(**properties)
        self.spacing, self.padding = u(gap), u(pad)
        self._view: object = self
        self.add(children)

    def add(self, children: Iterable[Widget | None]) -> None:
        for child in children:
            if child is not None:
                self.add_widget(child)

    def hold(self, *children: Widget | None) -> None:
        self.clear_widgets()
        self.add(children)

    def show(self, view: View, build: Callable[[View], Iterable[Widget | None]]) -> None:
        """Builds the children anew only if `view` has changed, so that a finger on a button is not lost."""
        if view != self._view:
            self._view = view
            self.hold(*build(view))

    def draw(self, pen: Pen) -> None:
        if self.fill:
            pen.box(self.box, self.fill)


class Column(Row):
    def __init__(self, *children: Widget | None, **properties: Any) -> None:
        super().__init__(*children, orientation="vertical", **properties)


class Stack(Column):
    """A column as high as its children, which must each have a height."""

    def __init__(self, *children: Widget | None, **properties: Any) -> None:
        super().__init__(*children, size_hint_y=None, **properties)
        self.bind(minimum_height=self.setter("height"))


def bar(*children: Widget | None, height: float = TOUCH, **properties: Any) -> Row:
    return sized(Row(*children, **properties), height=height)


def in_rows(children: Iterable[Widget], columns: int, gap: float = GAP) -> list[Row]:
    cells = list(children)
    cells += [Widget() for _ in range(-len(cells) % columns)]
    return [Row(*cells[start : start + columns], gap=gap) for start in range(0, len(cells), columns)]


def grid(
    children: Iterable[Widget], columns: int, row_height: float | None = None, gap: float = GAP
) -> Column:
    """Equal cells. Without `row_height` the rows share the room."""
    rows = in_rows(children, columns, gap)
    if row_height is None:
        return Column(*rows, gap=gap)
    height = len(rows) * (u(row_height) + u(gap)) - u(gap)
    return Column(*rows, gap=gap, size_hint_y=None, height=max(0, height))


class Text(Drawn):
    """Wraps, and shrinks until it fits."""

    text = StringProperty()
    points = NumericProperty(18)
    colour = ObjectProperty(CREAM)
    bold = BooleanProperty(False)
    align = StringProperty("left")
    redraw_on = ("text", "points", "colour", "bold", "align")

    def __init__(self, text: str = "", points: float = 18, **properties: Any) -> None:
        super().__init__(text=text, points=points, **properties)

    def draw(self, pen: Pen) -> None:
        pen.text(self.text, self.box, self.points, self.colour, bold=self.bold, align=self.align)


class Paragraph(Text):
    """A text that takes the height it needs."""

    def __init__(self, text: str = "", points: float = 18, **properties: Any) -> None:
        super().__init__(text, points, size_hint_y=None, height=0, **properties)
        self.bind(width=self._measure, text=self._measure)

    def _measure(self, *_: object) -> None:
        # Widgets start 100 pixels wide, and get their real width from the layout.
        if self.width > 100:
            setting = set_text(self.text, self.width, UNLIMITED, u(self.points), u(12), self.bold)
            self.height = setting.height if self.text else 0


class Drawing(Drawn):
    """Whatever `paint` draws into the widget's box."""

    def __init__(self, paint: Callable[[Pen, Box], object], **properties: Any) -> None:
        self._paint = paint
        super().__init__(**properties)

    def draw(self, pen: Pen) -> None:
        self._paint(pen, self.box)
