"""What lies on a simulated table at one moment, without coordinates. `Studio` lays it out and films it.

A thing keeps its exact place for as long as its description stays the same.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto

from companion.rules.cards import Card


class Lie(Enum):
    SPREAD = auto()  # A row or a fan, as its owner likes.
    WRAPPED = auto()  # Continued on a second line.
    SQUARED = auto()  # Pushed together, so that only the last card shows.


@dataclass(frozen=True, slots=True)
class LaidGroup:
    """Cards from their owner's left to right. The group lies a little differently after each slide."""

    cards: tuple[Card, ...]
    lie: Lie = Lie.SPREAD
    slides: int = 0


@dataclass(frozen=True, slots=True)
class PileCard:
    """`throw` is any number. It settles how askew the card lies, so one discarded again needs a new one."""

    card: Card
    throw: int = 0


@dataclass(frozen=True, slots=True)
class SeatScene:
    level: int | None = None  # Where the indicator stands. None where nobody sits.
    groups: tuple[LaidGroup, ...] = ()
    pile: tuple[PileCard, ...] = ()  # The top card last.
    skip: bool = False
    shown: tuple[Card, ...] = ()


class SpotKind(Enum):
    GROUP = auto()
    PILE = auto()
    SEAT = auto()  # A free spot at the table's edge, where a forearm rests.
    DRAW = auto()
    DICE = auto()
    FIELD = auto()


@dataclass(frozen=True, slots=True)
class TableSpot:
    """`seat` says whose group, pile or seat it is, and `index` which group, die or field."""

    where: SpotKind
    seat: int = 0
    index: int = 0


@dataclass(frozen=True, slots=True)
class Arm:
    """Comes from a seat. At a `reach` of 1 the palm covers the spot, and at 0 it is out of view."""

    seat: int
    over: TableSpot
    holding: tuple[Card, ...] = ()  # Face up, for the camera to see.
    reach: float = 1.0


@dataclass(frozen=True, slots=True)
class Scene:
    seats: tuple[SeatScene, ...] = ()  # One for each seat of the table, clockwise.
    round: int = 1  # In the card games the piles lie elsewhere in each round.
    draw: bool = True
    skip_on_draw: bool = False
    jokers: int = 0
    swept: bool = False  # A heap of cards, some face up, lies in the middle.
    dice: tuple[int, ...] = ()  # Those in view.
    rolls: int = 0  # The dice lie elsewhere after each roll.
    track: Mapping[str, tuple[int, ...]] = field(
        default_factory=dict
    )  # One field: a tower. Two: a stone on each.
    levels: Mapping[str, int] = field(default_factory=dict)
    arms: tuple[Arm, ...] = ()
    glasses: tuple[TableSpot, ...] = ()
    glare: tuple[TableSpot, ...] = ()  # Wipes out what lies there.
    sheen: tuple[TableSpot, ...] = ()  # A milder, wider glare, which halves the contrast.
    lamp: bool = False
    board_nudges: int = 0  # Each shifts the board by about 2 cm, with all that lies on it.
    board_turned: bool = False
    camera_nudges: int = 0
