"""What is fixed when a game begins: edition, players, level lists, track and house rules."""

import unicodedata
from collections import Counter
from collections.abc import Iterable
from enum import StrEnum

from msgspec import Struct

from companion.errors import BadInputError
from companion.rules.cards import MASTER_CARDS, Card, Colour, Face
from companion.rules.editions import EDITIONS, HAND_SIZE, PLAYER_COUNTS, SIDES, LevelList
from companion.rules.levels import LAST_LEVEL, WREATH
from companion.rules.names import name_key
from companion.rules.notation import excerpt
from companion.rules.track import FIELDS, START_FIELD, Track

LEVELS = range(1, LAST_LEVEL + 1)
SEATS = range(1, 13)
STONE_COLOURS = (*(colour.value for colour in Colour), "white")
LONGEST_NAME = 100
JOKER_COUNTS = range(31)
BOX_NUMBERS = range(1, 10_000)
# No hand or pile can be larger: two decks with all their special cards are fewer.
MOST_CARDS = 250
HAND_SIZES = range(MOST_CARDS + 1)
MASTER_JOKER_COPIES = 3


class Master(StrEnum):
    """How much of Level 8 Master is shuffled in."""

    NONE = "none"
    SPECIALS = "specials"
    DECK = "deck"


class HouseRules(Struct, frozen=True):
    # A group may consist of jokers alone.
    joker_groups: bool = True
    # A round ends only on a discard, not on any empty hand.
    last_discard: bool = True


class Entrant(Struct, frozen=True):
    """A player as they enter the game. `hand` is given only when the round is already under way."""

    name: str
    side: int = 1
    level: int = 1
    field: int = START_FIELD
    hand: int | None = None
    seat: int | None = None
    colour: str | None = None

    def __post_init__(self) -> None:
        check_name(self.name)
        if self.side not in SIDES or self.level not in LEVELS or self.field not in FIELDS:
            raise BadInputError(f"{self.name} needs a side of 1 or 2, a level of 1-8 and a field of 0-27")
        if self.cards not in HAND_SIZES[1:]:
            raise BadInputError(f"{self.name} needs a hand of 1-{MOST_CARDS} cards")
        if self.seat not in (None, *SEATS) or self.colour not in (None, *STONE_COLOURS):
            raise BadInputError(
                f"{self.name} needs a seat of 1-{SEATS[-1]} and a colour among {', '.join(STONE_COLOURS)}"
            )

    @property
    def cards(self) -> int:
        return HAND_SIZE if self.hand is None else self.hand


class Setup(Struct, frozen=True):
    """`players` sit clockwise, and the last deals first.

    `levels` holds the list of each side; left empty, only the edition's confirmed levels are known.
    A board game without `track` can only record how its rounds end.
    `jokers` is the number in the box; without it, no joker is refused as one too many.
    `goal` is the level whose laying wins. A player who enters above level 1 has a head start.
    No rule depends on the last two. `box` says which of the household's boxes is played with, and
    `levels_only` whether the table wants only the rounds' outcomes recorded, if it has said so.
    """

    edition: str
    players: tuple[Entrant, ...]
    levels: tuple[LevelList, ...] = ()
    track: Track | None = None
    house: HouseRules = HouseRules()
    jokers: int | None = None
    master: Master = Master.NONE
    goal: int = LAST_LEVEL
    box: int | None = None
    levels_only: bool | None = None

    def __post_init__(self) -> None:
        if self.edition not in EDITIONS:
            raise BadInputError(f"{excerpt(self.edition)} is not an edition: use {', '.join(EDITIONS)}")
        if [len(side) for side in self.levels] not in ([], [LAST_LEVEL] * len(SIDES)):
            raise BadInputError(f"each of the two sides needs {LAST_LEVEL} levels")
        if self.track is not None and (not self.has_board or len(self.track) != len(FIELDS)):
            raise BadInputError(f"a track has {len(FIELDS)} fields, and only the board game has one")
        if self.has_board and self.master is not Master.NONE:
            raise BadInputError("Master's cards can be mixed into the card games only")
        if self.jokers not in (None, *JOKER_COUNTS):
            raise BadInputError(f"a box has from 0 to {JOKER_COUNTS[-1]} jokers")
        if self.goal not in LEVELS:
            raise BadInputError(f"a game is played to a level of 1-{LAST_LEVEL}")
        check_players(self.players, self.goal)
        if self.box is not None and self.box not in BOX_NUMBERS:
            raise BadInputError(f"a box has a number of 1-{BOX_NUMBERS[-1]}")

    @property
    def levels_played(self) -> range:
        return range(1, self.goal + 1)

    @property
    def ladder(self) -> tuple[int, ...]:
        """Every place that a level stone can have. The wreath follows the goal."""
        return (*self.levels_played, WREATH)

    @property
    def has_board(self) -> bool:
        return EDITIONS[self.edition].has_board

    def level_list(self, side: int) -> LevelList:
        if self.levels:
            return self.levels[side - 1]
        return EDITIONS[self.edition].levels(side, suggestions=False)

    def has(self, card: Card) -> bool:
        """Whether this game's deck has such cards at all."""
        if card.colour is Colour.BLACK:
            return False
        if card.face is Face.SKIP:
            return not self.has_board
        return card.is_number or self.master is not Master.NONE or card.plain not in MASTER_CARDS

    def counts(self, card: Card) -> bool:
        """Whether no more than `copies` may be in play. Boxes differ in jokers, so those need a count."""
        return card.face is not Face.JOKER or self.jokers is not None

    def copies(self, card: Card) -> int:
        """How many of a number card or joker the deck holds: of an unnamed box, the most that any has."""
        if not self.has(card):
            return 0
        if card.is_number:
            return 2 if self.master is Master.DECK else 1
        if card.face is Face.JOKER:
            return max(EDITIONS[self.edition].jokers) if self.jokers is None else self.jokers
        return MASTER_JOKER_COPIES


def check_name(name: str) -> None:
    if not name.strip() or len(name) > LONGEST_NAME:
        raise BadInputError(f"a name needs from 1 to {LONGEST_NAME} characters")
    if any(unicodedata.category(letter) in ("Cc", "Cs", "Zl", "Zp") for letter in name):
        raise BadInputError(f"the name {excerpt(name)} holds a line break or another control character")


def check_players(players: tuple[Entrant, ...], goal: int) -> None:
    if len(players) not in PLAYER_COUNTS:
        raise BadInputError(
            f"a game has {PLAYER_COUNTS[0]} to {PLAYER_COUNTS[-1]} players, not {len(players)}"
        )
    if ahead := next((player for player in players if player.level > goal), None):
        raise BadInputError(f"{ahead.name} cannot start on level {ahead.level} of a game to level {goal}")
    if name := _repeated(name_key(player.name) for player in players):
        raise BadInputError(f"two players are called {name!r}")
    if field := _repeated(player.field for player in players if player.field != START_FIELD):
        raise BadInputError(f"two towers start on field {field}")
    if seat := _repeated(player.seat for player in players if player.seat):
        raise BadInputError(f"two players have seat {seat}")
    if colour := _repeated(player.colour for player in players if player.colour):
        raise BadInputError(f"two players have the colour {colour}")


def _repeated(values: Iterable[object]) -> object:
    return next((value for value, times in Counter(values).items() if times > 1), None)
