"""Everything that can be done in a game besides playing it."""

from collections.abc import Callable
from functools import partial

from kivy.uix.widget import Widget

from companion.presenter.commands import SetPaused
from companion.rules.moves import SetLevelsOnly
from companion.ui.kit.boxes import grid
from companion.ui.kit.buttons import Button, switch
from companion.ui.page import Page, TitledPage
from companion.ui.screens.check import Check
from companion.ui.screens.dialogs import closing, confirm
from companion.ui.screens.help import Help
from companion.ui.screens.history import HistoryPage
from companion.ui.screens.move_entry import MoveEntry
from companion.ui.screens.player_sheet import SeatsPage
from companion.ui.screens.set_up import SetUp
from companion.ui.screens.settings import SettingsPage
from companion.ui.screens.share import ShareScreen
from companion.ui.shell import Shell
from companion.wording.language import _


class GameMenu(TitledPage):
    def title(self) -> str:
        return _("Game")

    def content(self) -> list[Widget | None]:
        shell, game = self.shell, self.shell.services.game
        running = game.state is not None and not game.state.winner
        followed = running and game.view is not None and not game.view.levels_only
        pages = [
            (_("Check a level"), "lens", Check, True),
            (_("History"), "clock", HistoryPage, True),
            (_("Share"), "globe", ShareScreen, shell.services.share is not None),
            (_("Rules"), "book", Help, True),
            (_("Seats"), "person", SeatsPage, running),
            (_("Set-up"), "target", SetUp, True),
            (_("Settings"), "gear", SettingsPage, True),
        ]
        text = _("It is saved, and you can resume it later.")
        leave = partial(confirm, shell, _("Leave the game?"), text, _("Leave"), self._leave)
        pause = partial(closing, self, game.send, SetPaused, True)
        buttons = [
            Button(_("Pause"), pause, "pause", upright=True, enabled=followed),
            *(
                Button(name, partial(self._open, page), icon, upright=True, enabled=on)
                for name, icon, page, on in pages
            ),
            Button(_("Record the round"), self._record, "flag", upright=True, enabled=running),
            Button(_("Leave the game"), leave, "door", upright=True),
        ]
        # Without its board's fields, a game has no other way.
        setup = game.state.setup if running and game.state else None
        has_choice = setup and (setup.track or not setup.has_board)
        return [
            grid(buttons, 5 if self.wide else 2),
            switch(_("Track levels only"), not followed, self._track_levels) if has_choice else None,
        ]

    def _open(self, page: Callable[[Shell], Page]) -> None:
        self.close()
        self.shell.open(page(self.shell))

    def _leave(self) -> None:
        self.shell.services.game.leave()
        self.shell.go_home()

    def _record(self) -> None:
        game = self.shell.services.game
        self.close()
        if game.state:
            MoveEntry(self.shell, game.state, game.play).round()

    def _track_levels(self, only: bool) -> None:
        self.shell.services.game.play(SetLevelsOnly(only))
        closing(self, self.shell.services.game.play_on)
