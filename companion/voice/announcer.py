"""Listens to the presenter and says what happens, one thing at a time."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import takewhile
from queue import Empty, SimpleQueue
from typing import NamedTuple

from companion.presenter.presenter import Presenter
from companion.presenter.views import SceneKind, Update
from companion.store.settings import Settings
from companion.voice.chimes import CHIMES, chime
from companion.voice.lines import Line, line_for, usual_lines
from companion.voice.phrases import phrases
from companion.voice.programs import SoundError
from companion.voice.speaker import Speaker, installed_player
from companion.voice.synthesis import Synthesiser

_log = logging.getLogger(__name__)
# How long something may wait for its turn. A late chime would be taken for news of something else.
LATEST_IMPORTANT_SECONDS, LATEST_OTHER_SECONDS, LATEST_CHIME_SECONDS = 20, 8, 1
SETTINGS_SECONDS = 0.5


class _News(NamedTuple):
    lines: list[Line]
    at: float
    opening: object


@contextmanager
def announcing(presenter: Presenter, settings: Callable[[], Settings]) -> Iterator["SpeechAnnouncer | None"]:
    """Sound for as long as it lasts, as the settings are at each moment. Without a player, there is none."""
    player = installed_player()
    announcer = SpeechAnnouncer(presenter, settings, Speaker(player)) if player else None
    try:
        yield announcer
    finally:
        if announcer:
            announcer.close()


class SpeechAnnouncer:
    """Speech and chimes share one thread, so that they are never heard together and hold up nothing else."""

    def __init__(self, presenter: Presenter, settings: Callable[[], Settings], speaker: Speaker) -> None:
        self._presenter, self._settings, self._speaker = presenter, settings, speaker
        self._waiting: SimpleQueue[_News | threading.Event] = SimpleQueue()
        self._synthesiser: Synthesiser | None = None
        self._paused = self._closed = False
        # The phrases that lines are likely to begin with, and whether each is important.
        self._openings: dict[str, bool] = {}
        self._language, self._last_error = settings().language, ""
        self._listener = presenter.listen(self._language, self._hear)
        self._thread = threading.Thread(target=self._run, name="announcer", daemon=True)
        self._thread.start()

    def catch_up(self, seconds: float) -> bool:
        """Waits until there is nothing left to say or prepare. False if that takes longer."""
        done = threading.Event()
        self._listener.catch_up(seconds)
        self._waiting.put(done)
        return done.wait(seconds)

    def close(self) -> None:
        self._closed = True
        self._listener.close()
        self._waiting.put(threading.Event())
        self._speaker.interrupt()
        if synthesiser := self._synthesiser:
            synthesiser.close()
        self._thread.join(1)

    def _hear(self, update: Update) -> None:
        game = update.game
        self._paused = game is None or game.scene is SceneKind.PAUSE
        if game and not self._paused:
            usual = usual_lines(game.state)
            self._openings = {first: line.important for line in usual for first in phrases(line.text)[:1]}
            lines = list(filter(None, (line_for(event, gentle=game.gentle) for event in update.events)))
            if lines:
                self._waiting.put(_News(lines, time.monotonic(), self._presenter.snapshot.opening))

    def _run(self) -> None:
        busy, watchers = True, []
        while not self._closed:
            try:
                news = self._waiting.get(not busy, SETTINGS_SECONDS)
            except Empty:
                news = None
            if isinstance(news, threading.Event):
                watchers.append(news)
            else:
                busy = self._handle(news)
            busy = busy or news is not None
            while watchers and not busy:
                watchers.pop().set()
        self._follow_settings()

    def _handle(self, news: _News | None) -> bool:
        """Without news it prepares a phrase, so that its line will start at once. False if it is idle."""
        try:
            self._follow_settings()
            if news:
                self._tell(news)
            elif self._synthesiser:
                everything = self._settings().speech == "everything"
                expected = [phrase for phrase, important in self._openings.items() if important or everything]
                return self._synthesiser.prepare(expected)
        except SoundError as error:
            if not self._closed and str(error) != self._last_error:
                _log.warning("no sound: %s", error)
            self._last_error = str(error)
        except Exception:
            _log.exception("something could not be announced")
        return False

    def _follow_settings(self) -> None:
        """A voice is loaded before it is needed, and takes memory only while speech is on."""
        settings = self._settings()
        if settings.language != self._language:
            self._language = settings.language
            self._listener.speak(settings.language)
        wanted = settings.sound and settings.speech != "off" and not self._closed
        if self._synthesiser and not (wanted and self._synthesiser.language == self._language):
            self._synthesiser.close()
            self._synthesiser = None
        if wanted and not self._synthesiser:
            self._synthesiser = Synthesiser(self._language)
            if not self._synthesiser.engine:
                _log.warning("only chimes: neither Piper with a voice nor espeak-ng is installed")

    def _tell(self, news: _News) -> None:
        """The lines that the settings want, or else the weightiest chime. A victory gets both."""
        spoken = False
        for line in news.lines:
            latest = LATEST_IMPORTANT_SECONDS if line.important else LATEST_OTHER_SECONDS
            if time.monotonic() - news.at < latest and self._is_spoken(line, news):
                self._say(line, news)
                spoken = spoken or bool(self._synthesiser and self._synthesiser.engine)
        chimes = {line.chime for line in news.lines if self._holds(line, news)}
        name = next((name for name in CHIMES if name in chimes), None)
        timely = not spoken and time.monotonic() - news.at < LATEST_CHIME_SECONDS
        if name and (timely or name == "victory"):
            self._speaker.play([chime(name)])

    def _say(self, line: Line, news: _News) -> None:
        """A line that goes stale while it is spoken ends with its phrase."""
        if self._synthesiser:
            sounds = self._synthesiser.sounds(line.text)
            self._speaker.play(takewhile(lambda _sound: self._is_spoken(line, news), sounds))

    def _is_spoken(self, line: Line, news: _News) -> bool:
        speech = self._settings().speech
        return (speech == "everything" or (speech == "important" and line.important)) and self._holds(
            line, news
        )

    def _holds(self, line: Line, news: _News) -> bool:
        now = self._presenter.snapshot
        audible = self._settings().sound and not (self._paused or self._closed)
        return bool(audible and now.ruling and now.opening == news.opening and line.holds(now, now.ruling))
