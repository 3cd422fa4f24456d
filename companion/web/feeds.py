"""Brings the presenter's updates to the server's loop, once for each language that somebody reads."""

import asyncio
from contextlib import suppress

from companion.presenter import events
from companion.presenter.presenter import Presenter
from companion.presenter.views import GameView, Update
from companion.web.game_page import Json, game_json
from companion.web.roles import Role


class Feed:
    """Holds only the newest view. `alert` names the last player whose phone had a reason to buzz."""

    def __init__(self, presenter: Presenter, language: str) -> None:
        self.game: GameView | None = None
        self.pages: dict[Role, Json | None] = {}
        self.alert: Json | None = None
        self.changed = asyncio.Event()
        self._loop = asyncio.get_running_loop()
        self._listener = presenter.listen(language, self._hear)

    def close(self) -> None:
        self._listener.close()

    def wake(self) -> None:
        """Everybody who waits has the old event, so none of them can miss a change."""
        changed, self.changed = self.changed, asyncio.Event()
        changed.set()

    def _hear(self, update: Update) -> None:
        pages = {role: game_json(update.game, role) if update.game else None for role in Role}
        # The loop may have closed since this call began.
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self._keep, update, pages)

    def _keep(self, update: Update, pages: dict[Role, Json | None]) -> None:
        self.game, self.pages = update.game, pages
        due: dict[str | None, int] = {}
        for event in update.events:
            if isinstance(event, events.TurnBegan):
                due[event.player] = event.id
            elif isinstance(event, events.FoulCalled):
                due[event.foul.player] = event.id
            elif isinstance(event, events.QuestionAsked):
                due[event.question.player] = event.id
        if due:
            self.alert = {"id": max(due.values()), "players": list(due)}
        self.wake()


class Feeds:
    def __init__(self, presenter: Presenter) -> None:
        self._presenter = presenter
        self._feeds: dict[str, Feed] = {}

    async def of(self, language: str) -> Feed:
        """Once it has its first view."""
        if language not in self._feeds:
            self._feeds[language] = Feed(self._presenter, language)
        feed = self._feeds[language]
        while not feed.pages:
            await feed.changed.wait()
        return feed

    def wake(self) -> None:
        for feed in self._feeds.values():
            feed.wake()

    def close(self) -> None:
        for feed in self._feeds.values():
            feed.close()
