"""The end of a round, and of the game."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from kivy.animation import Animation
from kivy.properties import NumericProperty
from kivy.uix.widget import Widget

from companion.rules.levels import WREATH
from companion.rules.state import Advance
from companion.table.geometry import Point
from companion.ui.kit.boxes import Column, Drawing, Row, Text, bar, sized
from companion.ui.kit.pen import Box, Drawn, Pen
from companion.ui.kit.pieces import draw_level_number, draw_stone, numeral
from companion.ui.models.scenes import Climb, RoundView
from companion.ui.theme import CREAM, GOLD, MUTED, PAINTS, PANEL, faded, u
from companion.wording.language import _
from companion.wording.moves import advance_text


class Arriving(Drawn):
    """`progress` runs from 0 to 1 when the widget first appears."""

    progress = NumericProperty(0.0)
    redraw_on = ("progress",)

    def __init__(self, **properties: Any) -> None:
        super().__init__(**properties)
        Animation(progress=1.0, duration=0.6, transition="out_cubic").start(self)


class AdvanceLine(Arriving):
    def __init__(self, advance: Advance, colour: str) -> None:
        self.advance, self.colour = advance, colour
        super().__init__(size_hint_max_y=u(150))

    def draw(self, pen: Pen) -> None:
        pen.box(self.box, PANEL)
        inside = self.box.inset(u(10), u(3))
        if self.width > u(600):
            words, ladder = inside.cut_left(inside.width - u(350), u(10))
        else:
            inside = Box.around(inside.middle, inside.width, min(inside.height, u(110)))
            words, ladder = inside.cut_top(0.54 * inside.height)
        left, words = words.cut_left(u(34), u(10))
        draw_stone(pen, left.middle, u(34), self.colour)
        pen.text(advance_text(self.advance), words, 22 if self.height > u(100) else 19, align="left")
        step = ladder.width / WREATH

        def at(level: float) -> Point:
            return ladder.x + (level - 0.5) * step, ladder.middle[1]

        before, after = self.advance.before, self.advance.after
        now = before + (after - before) * self.progress
        pen.box(
            Box(at(before)[0] - u(14), at(before)[1] - u(14), (now - before) * step + u(28), u(28)),
            faded(GOLD, 0.4),
            u(14),
        )
        for level in range(1, WREATH + 1):
            draw_level_number(pen, at(level), u(28), level, lit=False)
        draw_level_number(pen, at(now), min(u(44), ladder.height + u(4)), round(now))


def round_end(view: RoundView, buttons: Sequence[Widget], wide: bool) -> list[Widget]:
    lines = Column(*(AdvanceLine(*each) for each in view.advances), Widget(size_hint_y=0.001), gap=4)
    advice = Text(view.advice, 19, colour=GOLD)
    if wide:
        return [lines, bar(advice, sized(Row(*buttons), width=180 * len(buttons)), height=60)]
    return [lines, sized(advice, height=76), bar(*buttons, height=60)]


class Wreath(Arriving):
    def __init__(self, name: str, colour: str) -> None:
        self.name, self.colour = name, colour
        super().__init__()

    def draw(self, pen: Pen) -> None:
        side = min(self.width, self.height - u(76), u(250))
        above, below = Box.around(self.box.middle, self.width, side + u(76)).cut_top(side)
        pen.icon("wreath", above.middle, side, GOLD, 0.5 + 0.5 * self.progress)
        draw_stone(pen, (above.middle[0], above.middle[1] + 0.03 * side), 0.36 * side, self.colour)
        pen.text(_("{name} wins!").format(name=self.name), below, 38, bold=True)


def victory(name: str, climbs: Sequence[Climb], wide: bool) -> Widget:
    colour = next((climb.colour for climb in climbs if climb.name == name), "white")
    chart = Drawing(partial(draw_chart, climbs=climbs))
    if wide:
        chart.size_hint_x = 1.7
    return (Row if wide else Column)(Wreath(name, colour), chart)


def draw_chart(pen: Pen, box: Box, climbs: Sequence[Climb]) -> None:
    """Levels by round. Lines that would lie on each other are moved apart a little."""
    pen.box(box, PANEL)
    plot, legend = box.inset(u(10)).cut_top(box.height - u(20) - u(24) * ((len(climbs) + 1) // 2), u(2))
    plot = Box(plot.x + u(30), plot.y + u(32), plot.width - u(50), plot.height - u(44))
    rounds = max((climb.first_round + len(climb.levels) - 2 for climb in climbs), default=1)

    def at(round_number: int, level: int, shift: float = 0) -> Point:
        return plot.x + plot.width * round_number / rounds, plot.y + plot.height * (level - 1) / (
            WREATH - 1
        ) + shift

    for level in range(1, WREATH + 1):
        x, y = at(0, level)
        pen.box(Box(x, y, plot.width, u(1)), faded(MUTED, 0.25), 0)
        if level == WREATH:
            pen.icon("wreath", (x - u(20), y), u(22), GOLD)
        else:
            numeral(pen, str(level), (x - u(20), y), u(15), MUTED)
    pen.text(_("Round"), Box(box.x + u(6), plot.y - u(30), u(76), u(18)), 13, MUTED, align="left")
    for number in range(rounds, 0, -(1 + rounds // 8)):
        if at(number, 1)[0] > box.x + u(88):
            numeral(pen, str(number), (at(number, 1)[0], plot.y - u(21)), u(15), MUTED)
    for index, climb in enumerate(climbs):
        shift = u(3) * (index - (len(climbs) - 1) / 2)
        points = [at(climb.first_round - 1 + n, level, shift) for n, level in enumerate(climb.levels)]
        pen.line(points, CREAM if climb.colour == "black" else PAINTS[climb.colour], u(3))
    for index, climb in enumerate(climbs):
        ties = sum(other.levels[-1] == climb.levels[-1] for other in climbs[:index])
        x, y = at(rounds, climb.levels[-1])
        draw_stone(pen, (x - u(18) * ties, y), u(22), climb.colour)
        line = Box(
            legend.x + index % 2 * legend.width / 2,
            legend.y + legend.height - u(24) * (index // 2 + 1),
            legend.width / 2,
            u(24),
        )
        left, rest = line.cut_left(u(20), u(6))
        draw_stone(pen, left.middle, u(20), climb.colour)
        pen.text(climb.name, rest, 16, align="left")
