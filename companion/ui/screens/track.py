"""The board's track, with the towers, the fields that the roll reaches, and the dice."""

from math import cos, pi, sin
from typing import Any

from kivy.animation import Animation
from kivy.properties import NumericProperty

from companion.rules.track import START_FIELD
from companion.table.geometry import Point
from companion.ui.kit.pen import Box, Drawn, Pen
from companion.ui.kit.pieces import draw_die, draw_stone, numeral
from companion.ui.models.play_view import TrackView
from companion.ui.theme import CREAM, DARK, GOLD, MUTED, PANEL, RAISED, faded, u


def loop_points(box: Box, count: int) -> tuple[list[Point], float]:
    """Even steps clockwise round a stadium from the middle of its left end, and a field's diameter."""
    height = min(box.height, 0.62 * box.width)
    diameter = (2 * (box.width - height) + pi * height) / (count / 0.92 + 1.25 * pi)
    radius, straight = (height - 1.25 * diameter) / 2, box.width - height
    half, (x, y) = straight + pi * radius, box.middle
    points = []
    for index in range(count):
        side, along = divmod(index * 2 * half / count, half)
        on_straight = min(max(0, along - pi * radius / 2), straight)
        angle = (along - on_straight) / radius
        across, up = on_straight - straight / 2 - radius * cos(angle), radius * sin(angle)
        points.append((x - across, y - up) if side else (x + across, y + up))
    return points, diameter


class TrackDrawing(Drawn):
    tumble = NumericProperty(0)
    redraw_on = ("tumble",)

    def __init__(self, view: TrackView, **properties: Any) -> None:
        self.view = view
        super().__init__(**properties)
        if view.reached and not view.numbered and view.dice and all(view.dice):
            self.tumble = 1
            Animation(tumble=0, duration=0.3, transition="out_quad").start(self)

    def draw(self, pen: Pen) -> None:
        view = self.view
        pen.box(self.box, PANEL)
        points, diameter = loop_points(self.box.inset(u(6)), len(view.actions))
        for field, (at, action) in enumerate(zip(points, view.actions, strict=True)):
            if field == START_FIELD:
                pen.disc(at, 1.16 * diameter, MUTED, u(2))
            if field not in view.reached:
                pen.disc(at, diameter, RAISED)
            if action and field not in view.reached:
                pen.icon(action.value, at, 0.62 * diameter, MUTED)
        for field in view.reached:
            pen.disc(points[field], 1.3 * diameter, CREAM)
            pen.disc(points[field], 1.3 * diameter - u(5), GOLD)
            pen.icon(view.actions[field] or "question", points[field], 0.8 * diameter, DARK)
        self._draw_towers(pen, points, diameter)
        self._draw_dice(pen, min(u(72), max(u(40), self.height - 3.6 * diameter)))
        for field in view.numbered:
            self._draw_number(pen, field, points[field], diameter)

    def _draw_number(self, pen: Pen, field: int, at: Point, diameter: float) -> None:
        """Beside its field, on the inside of the loop."""
        straight = max(0, self.width - self.height) / 2
        inward = complex(min(max(at[0], self.center_x - straight), self.center_x + straight), self.center_y)
        way = inward - complex(*at)
        place = complex(*at) + way / abs(way) * (0.6 * diameter + u(10))
        pen.disc((place.real, place.imag), u(24), CREAM)
        numeral(pen, str(field), (place.real, place.imag), u(16), DARK)

    def _draw_towers(self, pen: Pen, points: list[Point], diameter: float) -> None:
        """Towers that share the start field queue up inside the loop."""
        seen: list[int] = []
        for field, colour in self.view.towers:
            behind, (x, y) = seen.count(field), points[field]
            seen.append(field)
            if behind:
                column, row = divmod(behind - 1, 3)
                x, y = x + (1.3 + 0.7 * column) * diameter, y + (0, 0.7, -0.7)[row] * diameter
            draw_stone(pen, (x, y), diameter * (0.68 if behind else 1), colour)

    def _draw_dice(self, pen: Pen, side: float) -> None:
        x, y = self.box.middle
        if self.view.dice == ():
            pen.icon("die", (x, y), side, faded(MUTED, 0.35))
        for way, value in zip((-1, 1), self.view.dice or (), strict=False):
            at = x + way * 0.6 * side, y
            with pen.turned(way * 200 * self.tumble, at):
                draw_die(pen, Box.around(at, side), value)
