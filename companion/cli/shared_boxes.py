"""Gives the page for phones the box in use: the touchscreen's, or the one that `watch` was started with."""

from collections.abc import Sequence
from concurrent.futures import Future
from functools import partial
from typing import TYPE_CHECKING

import click

from companion.camera.protocol import Picture
from companion.errors import BadInputError
from companion.rules import Setup
from companion.rules.editions import SIDES, LevelList
from companion.store.profiles import update_deck
from companion.store.settings import Settings
from companion.table.deck import DeckProfile

if TYPE_CHECKING:
    from companion.ui.models.services import Services


class ScreenBox:
    """What changes anything is handed to the thread that draws."""

    has_level_editor = True

    def __init__(self, services: "Services") -> None:
        self._services = services

    @property
    def language(self) -> str:
        return self._services.preferences.settings.language

    @property
    def deck(self) -> DeckProfile:
        return self._services.preferences.deck

    @property
    def sides(self) -> Sequence[LevelList]:
        preferences = self._services.preferences
        return preferences.known_levels(preferences.box.edition)

    @property
    def phone_hints(self) -> bool:
        return self._services.preferences.settings.phone_hints

    @property
    def gentle(self) -> bool:
        return self._services.preferences.settings.gentle

    def show_level_card(self, picture: Picture) -> None:
        self._services.jobs.post(partial(self._services.preferences.show_level_card, picture))

    def keep_deck(self, deck: DeckProfile) -> Future[None]:
        kept: Future[None] = Future()
        kept.set_running_or_notify_cancel()
        keep = partial(
            self._services.keep_deck, deck, None, partial(kept.set_result, None), kept.set_exception
        )
        self._services.jobs.post(keep)
        return kept


class WatchBox:
    """A deck that a phone teaches is saved, and reads the phones' photos. The table's stays as it is."""

    has_level_editor = False

    def __init__(self, settings: Settings, deck: DeckProfile, setup: Setup) -> None:
        self.language, self.phone_hints, self.deck = settings.language, settings.phone_hints, deck
        self.gentle = settings.gentle
        self.sides = [setup.level_list(side) for side in SIDES]

    def show_level_card(self, picture: Picture) -> None:
        raise BadInputError("watch has no level editor")

    def keep_deck(self, deck: DeckProfile) -> Future[None]:
        self.deck = update_deck(deck, None)
        click.echo(f"level8: a phone has taught the deck {self.deck.name}. Use it with --deck.", err=True)
        kept: Future[None] = Future()
        kept.set_result(None)
        return kept
