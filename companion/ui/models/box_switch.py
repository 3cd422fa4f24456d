"""Puts a box to use: its deck and table are loaded, and handed to the camera."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from companion.errors import BadInputError
from companion.rules.setup import Setup
from companion.store.boxes import USUAL_DECK, GameBox
from companion.store.profile_store import name_key
from companion.store.profiles import load_deck, load_table
from companion.table.deck import DeckProfile
from companion.table.layout import TableProfile
from companion.ui.models.background import BackgroundJobs, ignore
from companion.ui.models.game import ShownGame
from companion.ui.models.preferences import Preferences
from companion.wording import mishaps


class LoadedBox(NamedTuple):
    table: TableProfile | None
    deck: DeckProfile
    notices: list[str]


def fits(table: TableProfile | None, box: GameBox) -> bool:
    """A card game's piles lie elsewhere than the board's, so neither can be read on the other's table."""
    return table is None or table.has_board == box.has_board


class BoxSwitch:
    """A game that is started or resumed brings its box along. `lost` is told of a profile that is damaged."""

    def __init__(self, preferences: Preferences, jobs: BackgroundJobs, game: ShownGame) -> None:
        self.lost: Callable[[str], object] = ignore
        self._preferences, self._jobs, self._game = preferences, jobs, game
        box, table, deck = preferences.box, preferences.table, preferences.deck
        # What --table and --deck gave stands in for each box's own, until the owner changes that.
        self._given_table = table if table and name_key(table.name) != name_key(box.table or "") else None
        self._given_deck = deck if name_key(deck.name) not in (name_key(box.deck), USUAL_DECK) else None
        self._at_start = {each.number: each for each in preferences.settings.boxes}
        self._loaded: int | None = box.number
        self._followed: object = None
        game.listeners.append(self._game_changed)

    def use(self, box: GameBox, done: Callable[[], object] = ignore) -> None:
        preferences = self._preferences

        def loaded(found: LoadedBox) -> None:
            self._loaded, preferences.table, preferences.deck = box.number, found.table, found.deck
            preferences.show_level_card(None)
            preferences.assume(box_in_use=box.number)
            self._game.live.use_profiles(found.table, found.deck)
            done()
            for notice in found.notices:
                self.lost(notice)

        if self._is_ready(box):
            done()
        else:
            self._loaded = None
            self._jobs.on_disk(partial(self._load, box), loaded, lambda trouble: self.lost(str(trouble)))

    def follow_game(self) -> None:
        """Goes back to the box of the game under way, if there is one."""
        if setup := self._running():
            box = self._box_of(setup)
            if box not in (boxes := self._preferences.settings.boxes):
                box = replace(box, jokers=setup.jokers)
                self._preferences.assume(boxes=(*boxes, box))
            if not self._is_ready(box):
                # Until its own table is loaded, the game must not be read on another box's.
                self._game.live.use_profiles(None, self._preferences.deck)
                self.use(box)

    def is_in_play(self, box: GameBox) -> bool:
        setup = self._running()
        return setup is not None and self._box_of(setup).number == box.number

    def share_track(self) -> None:
        """A board that is taught in the middle of a game holds for that game too, if it is of this box."""
        if (track := self._preferences.track) and self.is_in_play(self._preferences.box):
            self._game.use_track(track)

    def remove(self, box: GameBox) -> None:
        """Its deck, its table and its games stay."""
        preferences = self._preferences
        boxes = tuple(each for each in preferences.settings.boxes if each.number != box.number)
        preferences.change(boxes=boxes, last_box=max(preferences.settings.last_box, box.number))
        self.use(preferences.box)

    def _is_ready(self, box: GameBox) -> bool:
        return box.number == self._loaded and fits(self._preferences.table, box)

    def _running(self) -> Setup | None:
        state = self._game.state
        return state.setup if state and not state.winner else None

    def _box_of(self, setup: Setup) -> GameBox:
        """A game from before boxes, or whose box was removed, takes another of its edition."""
        own = (box for box in self._preferences.settings.boxes if box.number == setup.box)
        same_edition = self._preferences.box_for(setup.edition)
        return next((box for box in own if box.edition == setup.edition), same_edition)

    def _game_changed(self) -> None:
        view = self._game.view
        game = view and (view.opening, view.state.setup.box, view.state.setup.edition)
        if game != self._followed:
            self._followed = game
            self.follow_game()

    def _load(self, box: GameBox) -> LoadedBox:
        """What has gone or is damaged never stops a game."""
        at_start, notices = self._at_start.get(box.number, GameBox()), []
        table = self._given_table if box.table == at_start.table and fits(self._given_table, box) else None
        deck = self._given_deck if box.deck == at_start.deck else None
        try:
            table = table or (load_table(box.table) if box.table else None)
        except BadInputError as error:
            notices.append(mishaps.with_cause(mishaps.table_lost(), error))
        try:
            deck = deck or load_deck(box.deck)
        except BadInputError as error:
            notices.append(mishaps.with_cause(mishaps.deck_lost(), error))
        return LoadedBox(table if fits(table, box) else None, deck or load_deck(USUAL_DECK), notices)
