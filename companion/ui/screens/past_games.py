"""Saved games: to see their story, to play on, or to delete."""

from collections.abc import Callable
from functools import partial

from kivy.uix.widget import Widget

from companion.store.games import SavedGame
from companion.store.people import People
from companion.ui.kit.boxes import Column, Text, bar, sized
from companion.ui.kit.buttons import Button, icon_button
from companion.ui.kit.paging import Paging
from companion.ui.kit.pen import Box, Pen
from companion.ui.kit.pieces import draw_stone
from companion.ui.models.past_games import details_text, outcome_text
from companion.ui.page import TitledPage
from companion.ui.screens.dialogs import closing, confirm, tell_trouble
from companion.ui.screens.story import StoryPage
from companion.ui.shell import Shell
from companion.ui.theme import GOLD, MUTED, PANEL, u
from companion.wording.language import _


class PastGamesPage(TitledPage):
    def __init__(self, shell: Shell, opened: Callable[[], object]) -> None:
        super().__init__(shell)
        self.model, self._opened = shell.services.past_games, opened
        self.model.changed = self.changed
        self.model.load(partial(tell_trouble, shell))
        self._paging = Paging(lambda: 4 if self.wide else 6, self.changed)

    def title(self) -> str:
        return _("Past games")

    def tools(self) -> list[Widget | None]:
        return [*self._paging.buttons_if_needed(len(self.model.games or ()))]

    def content(self) -> list[Widget | None]:
        games = self.model.games
        if not games:
            return [Text(self.model.why_empty if games == [] else "", 22, align="center", colour=MUTED)]
        return [Column(*map(self._row, self._paging.shown(games)), Widget(), gap=6)]

    def _row(self, game: SavedGame) -> Widget:
        remove = partial(self._delete, game)
        ask = partial(confirm, self.shell, _("Delete this game?"), details_text(game), _("Delete"), remove)
        story = partial(self._tell, game)
        button = Button(
            outcome_text(game.winner, game.round),
            story if game.winner else partial(self._resume, game),
            fill=PANEL,
            paint=partial(_draw, game=game, people=self.shell.services.household.people),
        )
        keys = [icon_button("chart", story, fill=PANEL), icon_button("bin", ask, fill=PANEL)]
        if self.wide:
            return bar(button, *keys, height=92, gap=4)
        return bar(button, sized(Column(*keys, gap=4), width=54), height=114, gap=4)

    def _tell(self, game: SavedGame) -> None:
        self.shell.open(StoryPage(self.shell, game.id, partial(closing, self, self._opened)))

    def _resume(self, game: SavedGame) -> None:
        self.shell.services.game.resume(game.id)
        closing(self, self._opened)

    def _delete(self, game: SavedGame) -> None:
        running = self.shell.services.game
        if running.snapshot.game_id == game.id:
            running.live.leave_game()
        self.model.load(partial(tell_trouble, self.shell), game.id, running.resume)


def _draw(pen: Pen, box: Box, game: SavedGame, people: People) -> None:
    left, rest = box.cut_left(u(64), u(8))
    pen.icon("wreath" if game.winner else "play", left.middle, u(64 if game.winner else 30), GOLD)
    if game.winner and (winner := people.who_played(game.winner, game.id)):
        draw_stone(pen, (left.middle[0], left.middle[1] + u(2)), u(36), winner.colour, winner.symbol)
    title, rest = rest.cut_top(u(27))
    details, players = rest.cut_top(u(19))
    pen.text(outcome_text(game.winner, game.round), title, 21, bold=True, align="left")
    pen.text(details_text(game), details, 15, GOLD, align="left")
    pen.text(", ".join(game.levels), players, 15, MUTED, align="left", top=True)
