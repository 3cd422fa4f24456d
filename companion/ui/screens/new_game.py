"""Putting a game together: who plays, to which level, and by which house rules."""

from collections.abc import Callable
from functools import partial

from kivy.uix.widget import Widget
from msgspec.structs import replace

from companion.rules import Entrant, Master
from companion.rules.editions import PLAYER_COUNTS
from companion.store.people import is_unnamed
from companion.ui.kit.boxes import Text, bar, grid, sized
from companion.ui.kit.buttons import Button, choice, option, switch
from companion.ui.kit.pen import Box, Pen
from companion.ui.kit.pieces import draw_level_number, draw_stone
from companion.ui.models.game_draft import GOALS, GameDraft
from companion.ui.page import TitledPage
from companion.ui.screens.dialogs import Dialog, Option, closing, tell
from companion.ui.screens.entrant import EntrantPage, WhoPlays
from companion.ui.screens.keyboard import Keyboard
from companion.ui.screens.rematch import start_game
from companion.ui.screens.seat_notice import seat_notice
from companion.ui.screens.track_entry import TrackEntry
from companion.ui.shell import Shell
from companion.ui.theme import CREAM, DARK, GOLD, MUTED, PANEL, u
from companion.wording.language import _


class NewGame(TitledPage):
    """For the box in use."""

    def __init__(
        self, shell: Shell, started: Callable[[], object], teach_board: Callable[[], object]
    ) -> None:
        super().__init__(shell)
        self.draft = GameDraft(shell.services.preferences, shell.services.household)
        self.draft.changed = lambda: shell.refresh_soon(shell.page) if shell.pages else None
        self._started, self._teach_board = started, teach_board
        shell.services.household.take_in_players(self.draft.changed)

    def title(self) -> str:
        return self.shell.services.preferences.box_name

    def tools(self) -> list[Widget | None]:
        return [sized(Button(_("Start"), self.start, "play", fill=GOLD), width=170 if self.wide else 140)]

    def content(self) -> list[Widget | None]:
        draft, symbols = self.draft, self.draft.symbols
        tiles: list[Widget] = [self._tile(player, symbols[player.name]) for player in draft.players]
        if draft.has_room:
            tiles.append(Button(_("Add a player"), self._add, "plus", fill=PANEL))
        tiles += [Widget() for _ in range(PLAYER_COUNTS[-1] - len(tiles))]
        seats = {player.name: player.seat or 0 for player in draft.players}
        rules = Button(_("House rules"), lambda: self.shell.open(HouseRulesPage(self.shell, draft)), "book")
        switches = (
            switch(_("Track levels only"), draft.levels_only, lambda on: draft.set(levels_only=on)),
            switch(_("Join a game under way"), draft.under_way, lambda on: draft.set(under_way=on)),
        )
        return [
            grid(tiles, 2 if self.wide else 1, gap=6),
            None if draft.levels_only else seat_notice(self.shell, seats),
            bar(*map(self._goal_key, GOALS), gap=8, height=54),
            *([bar(rules, *switches, height=54)] if self.wide else [bar(*switches, height=54), bar(rules)]),
        ]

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
        start_game(self.shell.services, *self.draft.start())
        closing(self, self._started)

    def _add(self) -> None:
        shell, draft = self.shell, self.draft
        if draft.absent:
            shell.open(WhoPlays(shell, draft))
        else:
            shell.open(Keyboard(shell, _("Name"), "", draft.name_taken, draft.add_player))

    def _goal_key(self, goal: int) -> Button:
        text, chosen = _("To level {number}").format(number=goal), goal == self.draft.goal

        def paint(pen: Pen, box: Box) -> None:
            words, steps = box.cut_top(0.62 * box.height)
            pen.text(text, words, 19, DARK if chosen else CREAM, bold=True)
            for step in range(goal):
                middle = steps.middle[0] + u(14) * (step - (goal - 1) / 2), steps.middle[1]
                pen.disc(middle, u(9), DARK if chosen else GOLD)

        return option(text, partial(self.draft.set, goal=goal), chosen, paint=paint)

    def _tile(self, player: Entrant, symbol: str) -> Button:
        draft = self.draft
        facts = [_("Seat {number}").format(number=player.seat)]
        if draft.under_way:
            facts.append(_("Level {number}").format(number=player.level))
        elif player.level > 1:
            facts.append(_("Head start"))
        if player.name == draft.dealer:
            facts.append(_("Dealer"))
        return Button(
            player.name,
            lambda: self.shell.open(EntrantPage(self.shell, draft, player.name)),
            paint=partial(_draw_entrant, player=player, symbol=symbol, facts="  ·  ".join(facts)),
        )


def _draw_entrant(pen: Pen, box: Box, player: Entrant, symbol: str, facts: str) -> None:
    size = min(u(62), box.height)
    left, rest = box.inset(u(4), 0).cut_left(size, u(10))
    draw_stone(pen, left.middle, size, player.colour or "white", symbol)
    if player.level > 1:
        draw_level_number(pen, (left.x + size - u(6), left.middle[1] - size / 2 + u(10)), u(24), player.level)
    name, line = Box.around(rest.middle, rest.width, min(rest.height, u(58))).cut_top(
        min(rest.height - u(20), u(34))
    )
    if is_unnamed(player.name):
        name, mark = name.cut_left(name.width - u(32))
        pen.icon("pencil", mark.middle, u(24), GOLD)
    pen.text(player.name, name, 25, bold=True, align="left")
    line, stars = line.cut_left(line.width - u(42))
    pen.text(facts, line, 16, MUTED, align="left")
    for star in range(player.side):
        pen.icon("star", (stars.x + u(32 - 20 * star), stars.middle[1]), u(19), GOLD)


class HouseRulesPage(TitledPage):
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
