"""Joins the screens to the loop that runs the game, and keeps them running."""

import logging
import signal
import sys
import time
from collections.abc import Callable
from functools import partial

from kivy.base import ExceptionHandler, ExceptionManager, runTouchApp, stopTouchApp
from kivy.clock import Clock
from kivy.core.window import Window

from companion.live.loop import Live
from companion.presenter.presenter import Presenter
from companion.ui.collector import Collector
from companion.ui.equipment import Equipment
from companion.ui.models.background import BackgroundJobs
from companion.ui.models.game import ShownGame
from companion.ui.models.household import Household
from companion.ui.models.manner import keep_in_step, manner_of
from companion.ui.models.past_games import PastGames
from companion.ui.models.preferences import Preferences
from companion.ui.models.services import Services
from companion.ui.page import Page
from companion.ui.screens.dialogs import tell, tell_trouble
from companion.ui.screens.home import Home
from companion.ui.screens.play import Play
from companion.ui.shell import Shell
from companion.wording.language import _, use_language

_log = logging.getLogger(__name__)
TITLE = "Level 8"
# A second error this soon after the first means that the game's own screen is what fails.
RELAPSE_SECONDS = 5
# While another thread computes, the one that draws waits this long after each call into C.
SWITCH_SECONDS = 0.001


class _ErrorHandler(ExceptionHandler):
    """Hands an error to the screens that are in the window now, which may be the demo's."""

    screen: "Touchscreen | None" = None

    def handle_exception(self, exception: BaseException) -> int:
        return self.screen.handle_exception(exception) if self.screen else int(ExceptionManager.RAISE)


_error_handler = _ErrorHandler()


class Touchscreen:
    """A context manager: inside it the screens are in the window and the game's loop runs."""

    def __init__(self, equipment: Equipment, aside: Callable[[Shell], Page] | None = None) -> None:
        use_language(equipment.settings.language)
        self._equipment = equipment
        self._storage_warning: str | None = None
        self._errors: list[float] = []
        jobs = BackgroundJobs(lambda call: Clock.schedule_once(lambda _seconds: call()))
        self.live = Live(equipment.games)
        self.presenter = Presenter(self.live, manner_of(equipment.settings))
        game = ShownGame(self.presenter, equipment.settings.language, jobs.post)
        preferences = Preferences(equipment.settings, equipment.deck, equipment.table, jobs)
        household = Household(equipment.games, preferences, jobs)
        household.listeners.append(lambda: self.presenter.know(household.people))
        self.presenter.know(household.people)
        self.services = Services(
            preferences,
            jobs,
            game,
            PastGames(equipment.games, jobs),
            household,
            equipment.camera_name,
            stopTouchApp,
            equipment.shut_down,
        )
        keep_in_step(game, preferences)
        game.listeners.append(self._follow_storage)
        self.shell = Shell(self.services, Home, aside)
        preferences.not_saved = partial(tell_trouble, self.shell)
        self.services.boxes.lost = self.notify
        if notice := household.damage_notice:
            self.notify(notice)

    def __enter__(self) -> "Touchscreen":
        sys.setswitchinterval(SWITCH_SECONDS)
        self._collector = Collector(lambda: self.shell.at_rest)
        self.live.start()
        self.live.use_profiles(self._equipment.table, self._equipment.deck)
        self.live.unmirror(self._equipment.settings.mirrored_camera == self._equipment.camera_name)
        self.live.use_camera(self._equipment.camera)
        self.services.game.resume()
        _error_handler.screen = self
        Window.set_title(TITLE)
        Window.add_widget(self.shell)
        return self

    def __exit__(self, *_: object) -> None:
        _error_handler.screen = None
        Window.remove_widget(self.shell)
        self.shell.dispose()
        self._collector.close()
        self.services.jobs.close()
        self.live.close()
        self.presenter.close()
        self.services.game.listeners.clear()

    def run(self) -> None:
        """Returns when the program is closed by touch, by the window's button, or by SIGTERM."""
        signal.signal(signal.SIGTERM, lambda *_: Clock.schedule_once(lambda _seconds: stopTouchApp()))
        Window.bind(on_flip=self._first_shown)
        ExceptionManager.add_handler(_error_handler)
        try:
            runTouchApp()
        finally:
            ExceptionManager.remove_handler(_error_handler)

    def notify(self, text: str) -> None:
        tell(self.shell, _("Please note"), text)

    def handle_exception(self, exception: BaseException) -> int:
        """Logs an unexpected error and returns to the saved game. It gives up at the third in a row."""
        now = time.monotonic()
        self._errors = [*(then for then in self._errors if now - then < RELAPSE_SECONDS), now]
        if not isinstance(exception, Exception) or len(self._errors) > 2:
            return int(ExceptionManager.RAISE)
        _log.error("the screen failed", exc_info=exception)
        was_playing = self.shell.find(Play) is not None
        self.shell.go_home()
        if was_playing and len(self._errors) == 1:
            self.shell.open(Play(self.shell))
        tell(self.shell, _("Something went wrong"), _("Nothing is lost: the game is saved after every move."))
        return int(ExceptionManager.PASS)

    def _first_shown(self, *_: object) -> None:
        Window.unbind(on_flip=self._first_shown)
        _log.info("the touchscreen is up, at %d x %d", *Window.size)

    def _follow_storage(self) -> None:
        before, self._storage_warning = self._storage_warning, self.services.game.update.storage_warning
        if self._storage_warning and not before:
            self.notify(self._storage_warning)
