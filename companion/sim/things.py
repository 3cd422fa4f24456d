"""The things on a simulated table, each at its place in millimetres. Equal things look alike."""

from dataclasses import dataclass
from enum import Enum, auto

from companion.rules.cards import Card
from companion.sim.arrangements import Pose


class OtherCard(Enum):
    BACK = auto()
    LEVEL_CARD = auto()


@dataclass(frozen=True, slots=True)
class FlatCard:
    pose: Pose
    shows: Card | OtherCard


@dataclass(frozen=True, slots=True)
class Stone:
    pose: Pose
    colour: str
    stacked: int = 1


@dataclass(frozen=True, slots=True)
class Die:
    pose: Pose
    value: int


@dataclass(frozen=True, slots=True)
class Glass:
    pose: Pose


@dataclass(frozen=True, slots=True)
class PlacedArm:
    """The pose is that of the palm, with the fingers pointing up."""

    pose: Pose
    seat: int


@dataclass(frozen=True, slots=True)
class Glare:
    pose: Pose
    radius: float
    strength: float


Thing = FlatCard | Stone | Die | Glass | PlacedArm | Glare
