"""Putting a game together: edition, house rules and players."""

from collections.abc import Callable
from functools import partial
from typing import Any

from kivy.uix.widget import Widget
from msgspec.structs import replace

from companion.rules import Entrant, Master
from companion.rules.editions import EDITIONS, PLAYER_COUNTS
from companion.rules.setup import LEVELS
from companion.rules.track import FIELDS
from companion.table.geometry import middle
from companion.table.layout import Seat
from companion.table.outlines import bounds
from companion.ui.kit.boxes import Column, Drawing, Text, bar, grid, sized
from companion.ui.kit.buttons import Button, choice, icon_button, stepper, switch
from companion.ui.kit.pen import Box, Pen
from companion.ui.kit.pieces import draw_level_number, draw_stone
from companion.ui.models.game_draft import SEATS, GameDraft
from companion.ui.models.names import STONES, edition_names, side_names
from companion.ui.page import Page, Sheet
from companion.ui.screens.dialogs import Dialog, Option, closing, tell
from companion.ui.screens.keyboard import Keyboard
from companion.ui.screens.seat_notice import seat_notice
from companion.ui.screens.track_entry import TrackEntry
from companion.ui.shell import Shell
from companion.ui.theme import GOLD, MUTED, PANEL, RAISED, u
from companion.wording.language import _

HANDS = range(1, 31)


class NewGame(Page):
    def __init__(
        self, shell: Shell, started: Callable[[], object], teach_board: Callable[[], object]
    ) -> None:
        super().__init__(shell)
        self.draft = GameDraft(shell.services.preferences)
        self.draft.changed = lambda: shell.refresh_soon(shell.page) if shell.pages else None
        self._started, self._teach_board = started, teach_board

    def refresh(self) -> None:
        draft, ids = self.draft, self.ids
        ids.editions.hold(choice(edition_names(), draft.edition, lambda edition: draft.set(edition=edition)))
        tiles = [self._tile(player) for player in draft.players]
        if draft.has_room:
            tiles.append(Button(_("Add a player"), self._add, "plus", fill=PANEL))
        tiles += [Widget() for _ in range(PLAYER_COUNTS[-1] - len(tiles))]
        seats = {player.name: player.seat or 0 for player in draft.players}
        notice = None if draft.levels_only else seat_notice(self.shell, seats)
        ids.players.hold(grid(tiles, 2 if self.wide else 1), notice)
        ids.options.hold(
            sized(
                Button(_("House rules"), lambda: self.shell.open(Rules(self.shell, draft)), "book"), height=54
            ),
            switch(_("Track levels only"), draft.levels_only, lambda on: draft.set(levels_only=on)),
            switch(_("Join a game under way"), draft.under_way, lambda on: draft.set(under_way=on)),
        )

    def start(self) -> None:
        if objection := self.draft.objection:
            tell(self.shell, objection)
        elif self.draft.lacks_track and not self.draft.levels_only:
            text = _(
                "Without its fields, only the levels can be tracked. You can add the board during the game."
            )
            options = [
                Option(_("Teach the board"), self._teach_board, enabled=self.shell.services.has_camera),
                Option(_("Enter the fields"), lambda: self.shell.open(TrackEntry(self.shell, self._begin))),
                Option(_("Levels only"), self._begin, fill=GOLD),
            ]
            self.shell.open(Dialog(self.shell, _("The board is not known yet"), text, options))
        else:
            self._begin()

    def _begin(self) -> None:
        services = self.shell.services
        services.game.start(*self.draft.start())
        if self.draft.track and not self.draft.levels_only:
            services.learn_stones([player.colour for player in self.draft.players if player.colour])
        closing(self, self._started)

    def _add(self) -> None:
        self.shell.open(Keyboard(self.shell, _("Name"), "", self.draft.name_taken, self.draft.add_player))

    def _tile(self, player: Entrant) -> Button:
        draft = self.draft
        facts = [_("Seat {number}").format(number=player.seat)]
        if draft.under_way:
            facts.append(_("Level {number}").format(number=player.level))
        if player.name == draft.dealer:
            facts.append(_("Dealer"))
        return Button(
            player.name,
            lambda: self.shell.open(Newcomer(self.shell, draft, player.name)),
            paint=partial(_draw_entrant, player=player, facts="  ·  ".join(facts)),
        )


def _draw_entrant(pen: Pen, box: Box, player: Entrant, facts: str) -> None:
    left, rest = box.inset(u(6), 0).cut_left(u(48), u(12))
    draw_stone(pen, left.middle, u(48), player.colour or STONES[0])
    rest, stars = rest.cut_left(rest.width - u(48))
    for star in range(player.side):
        pen.icon("star", (stars.x + u(36 - 24 * star), stars.middle[1]), u(22), GOLD)
    name, line = Box.around(rest.middle, rest.width, min(rest.height, u(58))).cut_top(u(34))
    pen.text(player.name, name, 25, bold=True, align="left")
    pen.text(facts, line, 16, MUTED, align="left")


def _draw_seats(pen: Pen, box: Box, seats: tuple[Seat, ...], chosen: int | None, colour: str | None) -> None:
    """The taught table from above, to show which seat has which number."""
    left, top, right, bottom = bounds(corner for seat in seats for corner in seat.outline)
    zoom = min((box.width - u(24)) / (right - left), (box.height - u(24)) / (bottom - top))
    pen.box(box, PANEL)
    for number, seat in enumerate(seats, 1):
        across = [box.middle[0] + (x - (left + right) / 2) * zoom for x, _y in seat.outline]
        up = [box.middle[1] - (y - (top + bottom) / 2) * zoom for _x, y in seat.outline]
        corners = tuple(zip(across, up, strict=True))
        pen.line(corners, MUTED, u(2), close=True)
        if number == chosen and colour:
            draw_stone(pen, middle(corners), u(40), colour)
        else:
            draw_level_number(pen, middle(corners), u(32), number, lit=False)


def stone_keys(colours: tuple[str, ...], chosen: str | None, choose: Callable[[str], object]) -> Widget:
    def paint(pen: Pen, box: Box, colour: str) -> None:
        draw_stone(pen, box.middle, u(36), colour)

    keys = (
        Button(
            action=partial(choose, colour),
            name=colour,
            chosen=colour == chosen,
            fill=GOLD if colour == chosen else RAISED,
            paint=partial(paint, colour=colour),
        )
        for colour in colours
    )
    return bar(*keys, gap=4, height=56)


class Newcomer(Sheet):
    """One player of the new game."""

    def __init__(self, shell: Shell, draft: GameDraft, name: str) -> None:
        super().__init__(shell)
        self.draft, self.name = draft, name

    def title(self) -> str:
        return self.name

    def tools(self) -> list[Widget | None]:
        spare = len(self.draft.players) > PLAYER_COUNTS[0]
        remove = icon_button("bin", partial(closing, self, self.draft.remove, self.name), enabled=spare)
        return [remove, sized(Button(_("Done"), self.close, "tick", fill=GOLD), width=130)]

    def content(self) -> list[Widget | None]:
        draft, player = self.draft, self.draft.player(self.name)
        who = Column(
            sized(Button(_("Change the name"), self._rename, "pencil"), height=54),
            stone_keys(STONES, player.colour, partial(self._edit, "colour")),
            sized(Text(_("Side of the level card"), colour=MUTED), height=26),
            choice(side_names(), player.side, partial(self._edit, "side")),
            stepper(_("Seat, counted clockwise"), player.seat or 1, SEATS, partial(self._edit, "seat")),
            switch(_("Is the dealer"), draft.dealer == self.name, lambda _on: draft.set(dealer=self.name)),
            Widget(),
        )
        table = self.shell.services.preferences.table
        if not draft.under_way:
            seats = table.places.seats if table else ()
            plan = Drawing(partial(_draw_seats, seats=seats, chosen=player.seat, colour=player.colour))
            return [self.split(who, plan, 0.58) if seats else who]
        where = Column(
            stepper(_("Level"), player.level, LEVELS, partial(self._edit, "level")),
            stepper(_("Cards in hand"), player.cards, HANDS, partial(self._edit, "hand")),
            stepper(_("Fields from the start"), player.field, FIELDS, partial(self._edit, "field"))
            if draft.has_board
            else None,
            switch(_("Plays next"), draft.in_turn == self.name, lambda _on: draft.set(in_turn=self.name)),
            Widget(),
        )
        return [self.split(who, where, 0.58)]

    def _edit(self, fact: str, value: Any) -> None:
        self.draft.edit(self.name, **{fact: value})

    def _rename(self) -> None:
        def done(name: str) -> None:
            self._edit("name", name)
            self.name = name

        taken = partial(self.draft.name_taken, instead_of=self.name)
        self.shell.open(Keyboard(self.shell, _("Name"), "", taken, done))


class Rules(Sheet):
    """The house rules, and what is in the box."""

    def __init__(self, shell: Shell, draft: GameDraft) -> None:
        super().__init__(shell)
        self.draft = draft

    def title(self) -> str:
        return _("House rules")

    def content(self) -> list[Widget | None]:
        draft, house = self.draft, self.draft.house
        rows: list[Widget | None] = [
            switch(
                _("A group may be all jokers"),
                house.joker_groups,
                lambda on: draft.set(house=replace(house, joker_groups=on)),
            ),
            switch(
                _("The last card must be discarded"),
                house.last_discard,
                lambda on: draft.set(house=replace(house, last_discard=on)),
            ),
        ]
        counts = EDITIONS[draft.edition].jokers
        if len(counts) > 1:
            jokers = draft.jokers if draft.jokers in counts else max(counts)
            rows += [
                sized(Text(_("Jokers in the box"), colour=MUTED), height=34),
                choice(
                    {count: str(count) for count in sorted(counts)}, jokers, lambda n: draft.set(jokers=n)
                ),
            ]
        if not draft.has_board:
            shares = {
                Master.NONE: _("None"),
                Master.SPECIALS: _("Special cards"),
                Master.DECK: _("Whole deck"),
            }
            rows += [
                sized(Text(_("Level 8 Master shuffled in"), colour=MUTED), height=34),
                choice(shares, draft.master, lambda master: draft.set(master=master)),
            ]
        return [*rows, Widget()]
