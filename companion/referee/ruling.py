"""What the referee tells the table. These are facts; `companion.wording.rulings` puts them into words."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import TypeAlias

from companion.rules.cards import Card, Colour
from companion.rules.faults import LevelFault, Refusal
from companion.rules.levels import Kind, Level
from companion.rules.matching import Fit
from companion.rules.moves import Move
from companion.rules.state import RoundResult, State
from companion.rules.track import Action
from companion.table.geometry import Outline


@dataclass(frozen=True, slots=True)
class ReadCard:
    """A card as the camera read it. `id` names it in a correction, and `rivals` are its other readings."""

    id: int
    card: Card | None
    outline: Outline
    rivals: tuple[Card, ...] = ()


@dataclass(frozen=True, slots=True)
class NamedField:
    """A field as players find it on a board with no numbers. `ahead` of the tower is below 0 behind it."""

    field: int
    action: Action
    ahead: int


class RemedyKind(Enum):
    MOVE_TOWER = auto()
    TAKE_LEVEL = auto()
    TAKE_FROM_GROUP = auto()
    TAKE_FROM_PILE = auto()
    TAKE_SKIP = auto()
    RETURN_TO_GROUP = auto()


@dataclass(frozen=True, slots=True)
class Remedy:
    """One step that puts the table right. `owner` is whose group, pile or Skip it concerns.

    `player` is empty if nobody saw who has to do it. `named_fields` lead to the `fields`.
    """

    do: RemedyKind
    player: str
    cards: tuple[Card, ...] = ()
    owner: str = ""
    fields: tuple[int, ...] = ()
    named_fields: tuple[NamedField, ...] = ()


@dataclass(frozen=True, slots=True)
class Foul:
    """`player` made `move`, which the rules answer with `refusal`. `player` is empty if nobody saw who.

    `culprits` are the outlines to mark, and `place` holds all that a picture of the foul should show.
    """

    player: str
    move: Move
    refusal: Refusal
    remedies: tuple[Remedy, ...]
    culprits: tuple[Outline, ...] = ()
    place: tuple[Outline, ...] = ()
    cards: tuple[ReadCard, ...] = ()
    id: int = 0


class Topic(Enum):
    """What is asked. The comments say what the options are."""

    WHO_WENT_OUT = auto()  # A name, or None for nobody.
    HAD_LAID = auto()  # True or False.
    CARDS_LEFT = auto()  # A number; 0 means that the player went out.
    WHO_ADDED = auto()  # A name.
    JOKER_ADDED = auto()  # True or False.
    JOKER_MEANING = auto()  # A number or a colour.
    GROUP_KINDS = auto()  # A kind for each group.
    WHICH_CARD = auto()  # A card, or None if there is none.
    WHICH_FIELD = auto()  # A field.
    COVERED_CARD = auto()  # The card that lies under the first of a group, or None.
    FOUL = auto()  # True or False.


Option: TypeAlias = str | bool | int | Card | Colour | tuple[Kind, ...] | None


@dataclass(frozen=True, slots=True)
class Question:
    """`turns_ago` counts the turns that have ended since the one that it is about, that one included."""

    topic: Topic
    options: tuple[Option, ...]
    player: str = ""
    card: Card | None = None
    place: tuple[Outline, ...] = ()
    id: int = 0
    turns_ago: int = 0
    # With WHICH_FIELD: one for each option, from where the tower stood before that turn.
    named_fields: tuple[NamedField, ...] = ()
    # With WHICH_FIELD: how often the tower has moved on since.
    later_moves: int = 0
    # With FOUL: the one that is likely, but not sure enough to be called.
    foul: Foul | None = None

    @property
    def takes_any_card(self) -> bool:
        """The options are the cards that would fit, and the truth may be one that does not."""
        return self.topic in (Topic.WHICH_CARD, Topic.COVERED_CARD)


class Wait(Enum):
    PLAY = auto()
    EITHER_TURN = auto()
    CHOICE_OF_FIELD = auto()
    HIDDEN_TOWER = auto()
    HIDDEN_PILE = auto()
    UNCLEAR_CARD = auto()
    UNKNOWN_LEVEL = auto()
    BOARD = auto()
    NOTHING_READ = auto()
    TOUCH = auto()
    SWEEP = auto()
    DEAL = auto()
    TAKING_BACK = auto()
    ANSWER = auto()


@dataclass(frozen=True, slots=True)
class Waiting:
    """With EITHER_TURN, the turn is `player`'s or already `other`'s. TAKING_BACK has `remedies`."""

    what: Wait
    player: str = ""
    other: str = ""
    remedies: tuple[Remedy, ...] = ()
    place: tuple[Outline, ...] = ()


class Piece(Enum):
    LEVEL_STONE = auto()
    TOWER = auto()


@dataclass(frozen=True, slots=True)
class Reminder:
    """A piece stands on the level or field `seen`, and belongs on `wanted`."""

    piece: Piece
    player: str
    seen: int
    wanted: int
    named_field: NamedField | None = None


@dataclass(frozen=True, slots=True)
class Laying:
    """The level that is being laid in this turn: it has a `fit`, or `faults` say what it still lacks."""

    player: str
    level: Level
    groups: tuple[tuple[Card | None, ...], ...]
    fit: Fit | None = None
    faults: tuple[LevelFault, ...] = ()


@dataclass(frozen=True, slots=True)
class Ruling:
    """`state` includes the `provisional` moves, which enter the game's log when their turn ends.

    `going_out` is how the round will end once the cards are swept up or someone confirms. Until then
    `state` stops short of the last discard.
    """

    state: State
    provisional: tuple[Move, ...] = ()
    laying: Laying | None = None
    going_out: RoundResult | None = None
    fouls: tuple[Foul, ...] = ()
    question: Question | None = None
    waiting: Waiting | None = None
    reminders: tuple[Reminder, ...] = ()
