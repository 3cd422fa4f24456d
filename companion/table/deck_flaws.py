"""What can be wrong with the photos that teach a deck."""

from dataclasses import dataclass
from enum import Enum, auto

from companion.rules.cards import Colour


class DeckFlawKind(Enum):
    NO_CARDS = auto()
    TOO_MANY_CARDS = auto()
    NO_COLOUR = auto()
    MISSING = auto()
    MISPLACED = auto()
    STRAY_COLOUR = auto()
    COLOURS_CLOSE = auto()
    OTHER_CARDS = auto()


@dataclass(frozen=True)
class DeckFlaw:
    """`photo` is the name that the photo was given under, and `other` that of the photo it clashes with."""

    problem: DeckFlawKind
    photo: str
    numbers: tuple[int, ...] = ()
    colour: Colour | None = None
    other: str = ""
