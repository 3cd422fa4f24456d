"""Choosing the players of a new game, and the details of one."""

from collections.abc import Callable
from functools import partial
from typing import Any

from kivy.uix.widget import Widget

from companion.rules.track import FIELDS
from companion.table.geometry import middle
from companion.table.layout import Seat
from companion.table.outlines import bounds
from companion.ui.kit.boxes import Column, Drawing, Text, bar, in_rows, sized
from companion.ui.kit.buttons import Button, choice, done_button, option, stepper, switch
from companion.ui.kit.pen import Box, Pen
from companion.ui.kit.pieces import draw_level_number, draw_stone, numeral
from companion.ui.kit.scroll import FittedRows
from companion.ui.models.game_draft import SEATS, GameDraft
from companion.ui.models.names import side_names
from companion.ui.page import TitledPage
from companion.ui.screens.dialogs import closing
from companion.ui.screens.keyboard import Keyboard
from companion.ui.screens.people_parts import SymbolPicker, choose_person, colour_keys, draw_person
from companion.ui.shell import Shell
from companion.ui.theme import CREAM, DARK, GOLD, MUTED, PANEL, RAISED, u
from companion.wording.language import _

HAND_COUNTS = range(1, 31)


class WhoPlays(TitledPage):
    """The household. A tap seats a person, or lets them go."""

    def __init__(self, shell: Shell, draft: GameDraft) -> None:
        super().__init__(shell)
        self.draft = draft

    def title(self) -> str:
        return _("Who plays?")

    def tools(self) -> list[Widget | None]:
        return [done_button(self.close)]

    def content(self) -> list[Widget | None]:
        draft, people = self.draft, self.draft.household.people
        seated = {person.name: name for name in draft.names if (person := people.find(name))}
        known = [seated.get(each.name, each.name) for each in people.people]
        tiles = [self._tile(name) for name in dict.fromkeys([*known, *draft.names])]
        tiles.append(Button(_("Somebody new"), self._type_name, "plus", fill=PANEL, enabled=draft.has_room))
        return [FittedRows(in_rows(tiles, 2 if self.wide else 1), 62, 96)]

    def _type_name(self) -> None:
        self.shell.open(Keyboard(self.shell, _("Name"), "", self.draft.name_taken, self.draft.add_player))

    def _tile(self, name: str) -> Button:
        draft, plays = self.draft, name in self.draft.names

        def paint(pen: Pen, box: Box) -> None:
            left, rest = box.inset(u(6), 0).cut_left(u(48), u(12))
            words, mark = rest.cut_left(rest.width - u(34))
            draw_person(pen, left.middle, u(48), draft.household.people, name)
            pen.text(name, words, 25, DARK if plays else CREAM, bold=True, align="left")
            if plays:
                pen.icon("tick", mark.middle, u(28), DARK)

        toggle = partial(draft.remove if plays else draft.add_player, name)
        return option(name, toggle, plays, paint=paint, enabled=plays or draft.has_room)


class EntrantPage(TitledPage):
    def __init__(self, shell: Shell, draft: GameDraft, name: str) -> None:
        super().__init__(shell)
        self.draft, self.name = draft, name

    def title(self) -> str:
        return self.name

    def tools(self) -> list[Widget | None]:
        return [done_button(self.close)]

    def content(self) -> list[Widget | None]:
        draft, player = self.draft, self.draft.player(self.name)
        if draft.household.people.find(self.name):
            picker = partial(SymbolPicker, self.shell, self.name)
            naming = [
                Button(_("Somebody else"), self._give_seat, "swap"),
                Button(_("Picture"), lambda: self.shell.open(picker()), draft.symbols[self.name]),
            ]
        else:
            naming = [Button(_("Change the name"), self._give_seat, "pencil")]
        who = Column(
            bar(*naming, height=54),
            colour_keys(player.colour, partial(self._edit, "colour")),
            sized(Text(_("Side of the level card"), colour=MUTED), height=26),
            choice(side_names(), player.side, partial(self._edit, "side")),
            stepper(_("Seat, counted clockwise"), player.seat or 1, SEATS, partial(self._edit, "seat")),
            switch(_("Is the dealer"), draft.dealer == self.name, lambda _on: draft.set(dealer=self.name)),
            bar(Button(_("Does not play"), partial(closing, self, draft.remove, self.name), "door")),
            Widget(),
        )
        return [self.split(who, self._where() if draft.under_way else self._head_start(), 0.58)]

    def _level_stepper(self, label: str) -> Widget:
        levels = range(1, self.draft.goal + 1)
        return stepper(label, self.draft.player(self.name).level, levels, partial(self._edit, "level"))

    def _head_start(self) -> Widget:
        draft, table = self.draft, self.shell.services.preferences.table
        player = draft.player(self.name)
        stone = partial(draw_stone, colour=player.colour or "white", symbol=draft.symbols[self.name])
        seats = table.places.seats if table else ()
        return Column(
            sized(Text(_("Head start"), colour=MUTED), height=26),
            self._level_stepper(_("First level")),
            Drawing(partial(_draw_stairs, goal=draft.goal, level=player.level, stone=stone)),
            Drawing(partial(_draw_seats, seats=seats, chosen=player.seat, stone=stone)) if seats else None,
        )

    def _where(self) -> Widget:
        draft, player = self.draft, self.draft.player(self.name)
        field = stepper(_("Fields from the start"), player.field, FIELDS, partial(self._edit, "field"))
        return Column(
            self._level_stepper(_("Level")),
            stepper(_("Cards in hand"), player.cards, HAND_COUNTS, partial(self._edit, "hand")),
            field if draft.has_board else None,
            switch(_("Plays next"), draft.in_turn == self.name, lambda _on: draft.set(in_turn=self.name)),
            Widget(),
        )

    def _edit(self, fact: str, value: Any) -> None:
        self.draft.edit(self.name, **{fact: value})

    def _give_seat(self) -> None:
        def done(name: str) -> None:
            self.name = self.draft.give_seat(self.name, name)

        choose_person(self.shell, self.draft.names, done)


def _draw_stairs(pen: Pen, box: Box, goal: int, level: int, stone: Callable[..., None]) -> None:
    """The levels as steps up to the wreath, with the player's stone on the first that they play."""
    pen.box(box, PANEL)
    inside = box.inset(u(10))
    width = inside.width / (goal + 1)
    size = min(width + u(6), u(44))
    rise = min(u(24), (inside.height - size - u(28)) / goal)
    for number in range(1, goal + 2):
        step = Box(
            inside.x + (number - 1) * width + u(1), inside.y, width - u(2), u(26) + (number - 1) * rise
        )
        above = step.middle[0], step.y + step.height + size / 2 + u(1)
        pen.box(step, GOLD if number == level else RAISED, u(5))
        if number > goal:
            pen.icon("wreath", above, size, GOLD)
        else:
            numeral(pen, str(number), (above[0], step.y + u(13)), u(18), DARK if number == level else CREAM)
        if number == level:
            stone(pen, above, size)


def _draw_seats(
    pen: Pen, box: Box, seats: tuple[Seat, ...], chosen: int | None, stone: Callable[..., None]
) -> None:
    """The taught table from above, to show which seat has which number."""
    left, top, right, bottom = bounds(corner for seat in seats for corner in seat.outline)
    zoom = min((box.width - u(24)) / (right - left), (box.height - u(24)) / (bottom - top))
    pen.box(box, PANEL)
    for number, seat in enumerate(seats, 1):
        across = [box.middle[0] + (x - (left + right) / 2) * zoom for x, _y in seat.outline]
        up = [box.middle[1] - (y - (top + bottom) / 2) * zoom for _x, y in seat.outline]
        corners = tuple(zip(across, up, strict=True))
        pen.line(corners, MUTED, u(2), close=True)
        if number == chosen:
            stone(pen, middle(corners), u(36))
        else:
            draw_level_number(pen, middle(corners), u(28), number, lit=False)
