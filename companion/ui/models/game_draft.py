"""A game that is being put together, for the box in use."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from companion.rules import Action, Entrant, HouseRules, Master, Setup, moves
from companion.rules.editions import EDITIONS, HAND_SIZE, PLAYER_COUNTS
from companion.rules.levels import LAST_LEVEL
from companion.rules.track import START_FIELD
from companion.store.people import STONES
from companion.ui.models.background import ignore
from companion.ui.models.household import Household
from companion.ui.models.last_game import last_setup, remember
from companion.ui.models.names import name_taken, unnamed
from companion.ui.models.preferences import Preferences
from companion.wording.language import _

SEATS = range(1, PLAYER_COUNTS[-1] + 1)
GOALS = (4, 6, LAST_LEVEL)


class GameDraft:
    """Players are kept in the order of their seats, which is clockwise.

    Whoever is given a name here joins the household, and keeps the colour and side chosen for them.
    """

    def __init__(self, preferences: Preferences, household: Household) -> None:
        self.changed: Callable[[], None] = ignore
        self._preferences, self.household = preferences, household
        self.house, self.master, self.goal = HouseRules(), Master.NONE, LAST_LEVEL
        self.players: list[Entrant] = []
        self.levels_only = preferences.settings.levels_only
        self.under_way = False
        self.dealer = ""
        self.in_turn: str | None = None
        if setup := last_setup(preferences):
            self._take_over(setup)
        known = (each.name for each in household.people.people if not self.name_taken(each.name))
        while len(self.players) < PLAYER_COUNTS[0]:
            self._seat_player(next(known, None) or unnamed(self.names))
        if self.dealer not in self.names:
            self.dealer = self.names[-1]

    def _take_over(self, setup: Setup) -> None:
        self.house, self.master, self.goal = setup.house, setup.master, setup.goal
        self.dealer = setup.players[-1].name
        if setup.levels_only is not None:
            self.levels_only = setup.levels_only
        for player in sorted(setup.players, key=lambda each: each.seat or 0):
            if not self.name_taken(player.name):
                self._seat_player(player.name, player)

    @property
    def names(self) -> list[str]:
        return [each.name for each in self.players]

    @property
    def has_board(self) -> bool:
        return EDITIONS[self._preferences.box.edition].has_board

    @property
    def track(self) -> tuple[Action, ...] | None:
        return self._preferences.track if self.has_board else None

    @property
    def lacks_track(self) -> bool:
        """Then only the levels can be tracked."""
        return self.has_board and self.track is None

    @property
    def has_room(self) -> bool:
        return len(self.players) < PLAYER_COUNTS[-1]

    @property
    def absent(self) -> list[str]:
        """The household's people who do not play."""
        return [each.name for each in self.household.people.people if not self.name_taken(each.name)]

    @property
    def symbols(self) -> dict[str, str]:
        return self.household.people.symbols(self.names)

    def player(self, name: str) -> Entrant:
        return next(player for player in self.players if player.name == name)

    def set(self, **choices: Any) -> None:
        # Levels of a game under way must not stay on as head starts.
        highest = 1 if choices.get("under_way") is False else choices.get("goal", self.goal)
        for name, value in choices.items():
            setattr(self, name, value)
        self._seat([replace(each, level=min(each.level, highest)) for each in self.players])

    def name_taken(self, name: str) -> str | None:
        return name_taken(name, self.names)

    def add_player(self, name: str) -> None:
        player = self._seat_player(name)
        self.household.add(player.name, player.colour)
        self.dealer = self.dealer or player.name

    def remove(self, name: str) -> None:
        self._seat([each for each in self.players if each.name != name])
        self.dealer = "".join(self.names[-1:]) if self.dealer == name else self.dealer
        self.in_turn = None if self.in_turn == name else self.in_turn

    def give_seat(self, of: str, to: str) -> str:
        """Somebody else sits there. Returns their name as the household spells it."""
        old = self.player(of)
        self._seat([each for each in self.players if each is not old])
        new = self._seat_player(to, old)
        self.household.add(new.name, new.colour, new.side)
        self.dealer = new.name if self.dealer == of else self.dealer
        self.in_turn = new.name if self.in_turn == of else self.in_turn
        return new.name

    def edit(self, player: str, **facts: Any) -> None:
        """Taking another's seat or colour swaps it with them."""
        old = self.player(player)
        swapped = [key for key in ("seat", "colour") if key in facts]

        def after(each: Entrant) -> Entrant:
            if each is old:
                return replace(each, **facts)
            return replace(
                each, **{key: getattr(old, key) for key in swapped if getattr(each, key) == facts[key]}
            )

        edited = list(map(after, self.players))
        for before, now in zip(self.players, edited, strict=True):
            kept = {key: getattr(now, key) for key in ("colour", "side") if key in facts}
            if kept and before != now and (person := self.household.people.find(now.name)):
                self.household.edit(person, **kept)
        self._seat(edited)

    @property
    def objection(self) -> str | None:
        fields = [each.field for each in self.players if each.field != START_FIELD]
        if len(self.players) not in PLAYER_COUNTS:
            return _("A game needs at least two players.")
        if self.under_way and self.has_board and len(set(fields)) < len(fields):
            return _("Two towers stand on the same field.")
        return None

    def start(self) -> tuple[Setup, list[moves.Move]]:
        """The game, and the moves that bring it to where the table is. It is remembered for next time."""
        preferences, after_dealer = self._preferences, self.names.index(self.dealer) + 1
        players = self.players[after_dealer:] + self.players[:after_dealer]
        fresh = tuple(
            Entrant(
                each.name, each.side, 1 if self.under_way else each.level, seat=each.seat, colour=each.colour
            )
            for each in players
        )
        box, master = preferences.box, Master.NONE if self.has_board else self.master
        setup = preferences.with_known_levels(
            Setup(box.edition, fresh, (), self.track, self.house, box.jokers, master, self.goal)
        )
        setup = replace(setup, levels_only=self.levels_only)
        remember(preferences, setup)
        if not self.under_way:
            return setup, []
        joined = tuple(
            replace(each, hand=each.hand or HAND_SIZE, field=each.field if self.has_board else START_FIELD)
            for each in players
        )
        return replace(setup, players=joined), [moves.SetTurn(self.in_turn)] if self.in_turn else []

    def _seat_player(self, name: str, like: Entrant | None = None) -> Entrant:
        """A person of the household brings their side, and their colour if it is free."""
        person, like = self.household.people.find(name), like or Entrant(name)
        seats, colours = {each.seat for each in self.players}, {each.colour for each in self.players}
        last = max((seat or 0 for seat in seats), default=0)
        seat = next(each for each in (like.seat, last + 1, *SEATS) if each in SEATS and each not in seats)
        wishes = (person and person.colour, like.colour, self.household.people.newcomer(name).colour, *STONES)
        colour = next(each for each in wishes if each and each not in colours)
        player = replace(
            like, name=person.name if person else name, side=(person or like).side, seat=seat, colour=colour
        )
        self._seat([*self.players, player])
        return player

    def _seat(self, players: list[Entrant]) -> None:
        self.players = sorted(players, key=lambda each: each.seat or 0)
        self.changed()
