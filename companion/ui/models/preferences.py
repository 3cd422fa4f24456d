"""The settings and the box in use, as the screens see them. Changes are saved in the background."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, cast

from msgspec.structs import replace

from companion.camera.protocol import Picture
from companion.errors import BadInputError
from companion.rules.editions import EDITIONS, SIDES, LevelList, ListedLevel, Standing
from companion.rules.levels import Level
from companion.rules.notation import parse_level
from companion.rules.setup import Setup
from companion.rules.track import FIELDS, Action, Track
from companion.store.boxes import EditionName, GameBox
from companion.store.settings import Settings, save_settings
from companion.table.deck import DeckProfile
from companion.table.layout import TableProfile
from companion.ui.models.background import BackgroundJobs, Trouble, ignore
from companion.ui.models.box_names import box_name


class Preferences:
    """`deck` and `table` are the loaded profiles of the box in use."""

    def __init__(
        self, settings: Settings, deck: DeckProfile, table: TableProfile | None, jobs: BackgroundJobs
    ) -> None:
        self.settings, self.deck, self.table = settings, deck, table
        self.not_saved: Callable[[Trouble], object] = ignore
        self.listeners: list[Callable[[], object]] = []
        # A picture of the level card, to copy from. It is not saved.
        self.level_card: Picture | None = None
        self.level_card_listeners: list[Callable[[], object]] = []
        self._jobs = jobs

    def change(self, **fields: Any) -> None:
        settings = replace(self.settings, **fields)
        self._jobs.on_disk(lambda: save_settings(settings), ignore, self.not_saved)
        self.assume(**fields)

    def assume(self, **fields: Any) -> None:
        """For what the owner has not asked for. It is saved with their next change, and not before."""
        self.settings = replace(self.settings, **fields)
        for listener in list(self.listeners):
            listener()

    @property
    def box(self) -> GameBox:
        return self.settings.box

    @property
    def box_name(self) -> str:
        return box_name(self.box, self.settings.boxes)

    def change_box(self, **fields: Any) -> None:
        """Changes the box in use. With the first change to it, a household has its first box."""
        self.keep_box(replace(self.box, **fields))

    def keep_box(self, box: GameBox) -> None:
        """In place of the one with its number, or else after the others."""
        boxes = {each.number: each for each in self.settings.boxes} | {box.number: box}
        self.change(boxes=tuple(boxes.values()), last_box=max(self.settings.last_box, *boxes))

    def new_box(self, edition: str) -> GameBox:
        """Not kept yet."""
        number = max([self.settings.last_box, *(box.number for box in self.settings.boxes)]) + 1
        return GameBox(number=number, edition=cast(EditionName, edition))

    def box_for(self, edition: str) -> GameBox:
        """The one in use if it is of that edition, or else the first that is, or else a new one."""
        boxes = (self.box, *self.settings.boxes)
        return next((box for box in boxes if box.edition == edition), None) or self.new_box(edition)

    def show_level_card(self, picture: Picture | None) -> None:
        self.level_card = picture
        for listener in list(self.level_card_listeners):
            listener()

    @property
    def track(self) -> Track | None:
        """As taught to the camera, or else as entered by touch."""
        names = (self.table.actions if self.table else ()) or self.box.track
        with suppress(ValueError):
            return tuple(map(Action, names)) if len(names) == len(FIELDS) else None
        return None

    def listed_levels(self, edition: str, side: int) -> list[ListedLevel]:
        """The edition's list, with what the owner has copied or confirmed in its place."""
        listed = list(EDITIONS[edition].sides[side - 1])
        for index, text in enumerate(self.box_for(edition).level_lists.get(side, ())[: len(listed)]):
            with suppress(BadInputError):
                listed[index] = ListedLevel(parse_level(text), Standing.CONFIRMED)
        return listed

    def confirm_levels(self, edition: str, side: int, levels: dict[int, Level]) -> None:
        """`levels` is by number, from 1."""
        box = self.box_for(edition)
        old = dict(enumerate(box.level_lists.get(side, ()), 1))
        numbers = range(1, len(EDITIONS[edition].sides[side - 1]) + 1)
        texts = tuple(str(levels.get(number, old.get(number, ""))) for number in numbers)
        self.keep_box(replace(box, level_lists={**box.level_lists, side: texts}))

    def known_levels(self, edition: str) -> tuple[LevelList, ...]:
        """Of each side. Suggestions are left out: nobody is refereed on a guess."""
        return tuple(
            tuple(each.level if each.standing is Standing.CONFIRMED else None for each in listed)
            for listed in (self.listed_levels(edition, side) for side in SIDES)
        )

    def with_known_levels(self, setup: Setup) -> Setup:
        return replace(setup, levels=self.known_levels(setup.edition), box=self.box_for(setup.edition).number)
