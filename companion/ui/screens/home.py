"""The first screen."""

from collections.abc import Callable
from functools import partial

from kivy.uix.widget import Widget

from companion.rules import State
from companion.rules.levels import LAST_LEVEL
from companion.ui.kit.boxes import Column, Drawing, Row, grid, sized
from companion.ui.kit.buttons import Button
from companion.ui.kit.pen import Box, Pen
from companion.ui.page import Page, View
from companion.ui.screens import box_paths
from companion.ui.screens.box_art import NOBODY_YET, TITLE_FAN, Climber, draw_fan, draw_title
from companion.ui.screens.help import Help
from companion.ui.screens.past_games import PastGamesPage
from companion.ui.screens.people import PeoplePage
from companion.ui.screens.rematch import rematch_button
from companion.ui.screens.settings import SettingsPage
from companion.ui.screens.share import ShareScreen
from companion.ui.shell import Shell
from companion.ui.theme import DARK, GOLD, GREEN, PAINTS, PANEL, RED, Rgba, u
from companion.wording.language import _


class Home(Page):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.services = shell.services
        self.services.game.listeners.append(self.changed)
        self.services.preferences.listeners.append(self.changed)

    def closed(self) -> None:
        self.services.game.listeners.remove(self.changed)
        self.services.preferences.listeners.remove(self.changed)

    def build(self) -> None:
        self._title, self._games = Column(), Column()
        if self.wide:
            self._title.size_hint_x = 1.15
            top = Row(self._title, self._games, gap=24)
        else:
            self._title.size_hint_y = 1.7
            top = Column(self._title, self._games, gap=16)
        tiles, small = self._tiles(), self._small_buttons()
        columns = len(tiles) if self.wide or len(tiles) % 2 else 2
        self.view = View(page=self)
        self.view.hold(
            Column(top, grid(tiles, columns, 96), grid(small, 4 if self.wide else 2, 52), gap=12, pad=8)
        )

    def refresh(self) -> None:
        self.services.boxes.follow_game()
        state, preferences = self.services.game.state, self.services.preferences
        climbers, goal = self._climbers(), state.setup.goal if state else LAST_LEVEL
        title = partial(draw_title, climbers=climbers, goal=goal)
        self._title.show((climbers, goal), lambda _view: [Drawing(title)])
        box = preferences.box_name
        running = state is not None and not state.winner
        shown = state and state.round, running, box, preferences.settings.last_game
        self._games.show(shown, lambda _view: self._game_buttons(state, box))

    def _climbers(self) -> tuple[Climber, ...]:
        view = self.services.game.view
        return (
            tuple(Climber(each.number, each.colour, each.symbol) for each in view.players)
            if view
            else NOBODY_YET
        )

    def _game_buttons(self, state: State | None, box: str) -> list[Widget | None]:
        new_game, play = partial(box_paths.new_game, self.shell), partial(box_paths.play, self.shell)
        if state is None or state.winner:
            again = rematch_button(self.shell, play)
            new = Button(_("New game"), new_game, fill=GOLD, paint=_draw_new_game)
            return [new, again and sized(again, height=72)]
        line = _("{box}, round {number}").format(box=box, number=state.round)
        new = Button(_("New game"), new_game, "plus", points=26, size_hint_y=0.6)
        return [Button(_("Resume"), play, fill=GOLD, paint=partial(_draw_resume, line=line)), new]

    def _tiles(self) -> list[Widget]:
        def share() -> None:
            self.shell.open(ShareScreen(self.shell))

        tiles: list[tuple[str, Callable[[], object] | None, str, Rgba]] = [
            (_("Check a level"), partial(box_paths.check_level, self.shell), "lens", PAINTS["blue"]),
            (_("Players"), lambda: self.shell.open(PeoplePage(self.shell)), "all", PAINTS["violet"]),
            (_("Share"), share if self.services.share else None, "globe", GREEN),
            (_("Watch the demo"), self.services.open_demo, "eye", RED),
        ]
        return [
            Button(text, action, icon, fill=fill, upright=True)
            for text, action, icon, fill in tiles
            if action
        ]

    def _small_buttons(self) -> list[Widget]:
        shell, play = self.shell, partial(box_paths.play, self.shell)
        buttons: list[tuple[str, Callable[[], object], str]] = [
            (_("Past games"), lambda: shell.open(PastGamesPage(shell, play)), "clock"),
            (_("Rules"), lambda: shell.open(Help(shell)), "book"),
            (_("Set-up"), partial(box_paths.set_up, shell), "target"),
            (_("Settings"), lambda: shell.open(SettingsPage(shell)), "gear"),
        ]
        return [Button(text, action, icon, fill=PANEL, points=17) for text, action, icon in buttons]


def _draw_new_game(pen: Pen, box: Box) -> None:
    if box.height > u(130):
        fan, box = box.inset(u(10)).cut_top(box.height - u(76))
        draw_fan(pen, fan, TITLE_FAN)
    pen.text(_("New game"), box, 36, DARK, bold=True)


def _draw_resume(pen: Pen, box: Box, line: str) -> None:
    left, rest = Box.around(box.middle, box.width - u(16), min(box.height, u(92))).cut_left(u(48), u(12))
    pen.icon("play", left.middle, u(44), DARK)
    title, below = rest.cut_top(0.52 * rest.height)
    pen.text(_("Resume"), title, 34, DARK, bold=True, align="left")
    pen.text(line, below, 18, DARK, align="left", top=True)
