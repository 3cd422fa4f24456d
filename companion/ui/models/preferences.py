"""The owner's settings, deck and table as the screens see them. Changes are saved in the background."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from companion.errors import BadInputError
from companion.rules.editions import EDITIONS, SIDES, ListedLevel, Standing
from companion.rules.levels import Level
from companion.rules.notation import parse_level
from companion.rules.setup import Setup
from companion.rules.track import FIELDS, Action, Track
from companion.store.settings import Settings, save_settings
from companion.table.deck import DeckProfile
from companion.table.layout import TableProfile
from companion.ui.models.chores import Chores, Trouble, ignore


class Preferences:
    def __init__(
        self, settings: Settings, deck: DeckProfile, table: TableProfile | None, chores: Chores
    ) -> None:
        self.settings, self.deck, self.table = settings, deck, table
        self.not_saved: Callable[[Trouble], object] = ignore
        self._chores = chores

    def change(self, **fields: Any) -> None:
        settings = self.settings = replace(self.settings, **fields)
        self._chores.on_disk(lambda: save_settings(settings), ignore, self.not_saved)

    @property
    def track(self) -> Track | None:
        """As taught to the camera, or else as entered by touch."""
        names = (self.table.actions if self.table else ()) or self.settings.track
        with suppress(ValueError):
            return tuple(map(Action, names)) if len(names) == len(FIELDS) else None
        return None

    def listed_levels(self, edition: str, side: int) -> list[ListedLevel]:
        """The edition's list, with what the owner has copied or confirmed in its place."""
        listed = list(EDITIONS[edition].sides[side - 1])
        for index, text in enumerate(self.settings.level_lists.get(f"{edition}/{side}", ())[: len(listed)]):
            with suppress(BadInputError):
                listed[index] = ListedLevel(parse_level(text), Standing.CONFIRMED)
        return listed

    def confirm_levels(self, edition: str, side: int, levels: dict[int, Level]) -> None:
        """`levels` is by number, from 1."""
        key = f"{edition}/{side}"
        old = dict(enumerate(self.settings.level_lists.get(key, ()), 1))
        numbers = range(1, len(EDITIONS[edition].sides[side - 1]) + 1)
        texts = tuple(str(levels.get(number, old.get(number, ""))) for number in numbers)
        self.change(level_lists={**self.settings.level_lists, key: texts})

    def with_known_levels(self, setup: Setup) -> Setup:
        """Suggestions are left out: nobody is refereed on a guess."""
        sides = (self.listed_levels(setup.edition, side) for side in SIDES)
        known = (
            tuple(each.level if each.standing is Standing.CONFIRMED else None for each in side)
            for side in sides
        )
        return replace(setup, levels=tuple(known))
