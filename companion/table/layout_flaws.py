"""What can be wrong with the places that an owner gives for a table."""

from dataclasses import dataclass
from enum import Enum, auto

JOKER_FIELDS = 3  # All that the rulebook tells of the track.


class LayoutFlawKind(Enum):
    FIELD_OUTSIDE = auto()
    LEVEL_OUTSIDE = auto()
    FIELDS_OVERLAP = auto()
    LEVEL_OVERLAPS = auto()
    FIELDS_TOO_SMALL = auto()
    SEAT_WITHOUT_ROOM = auto()
    TRACK_JUMPS = auto()
    TRACK_ANTICLOCKWISE = auto()
    NO_ACTION = auto()
    JOKER_COUNT = auto()
    SEAT_OUTSIDE = auto()
    SEATS_OVERLAP = auto()
    SEATS_ANTICLOCKWISE = auto()
    PILE_OUTSIDE = auto()
    TRACK_UNSEEN = auto()


_FATAL = {
    LayoutFlawKind.FIELD_OUTSIDE,
    LayoutFlawKind.LEVEL_OUTSIDE,
    LayoutFlawKind.FIELDS_OVERLAP,
    LayoutFlawKind.LEVEL_OVERLAPS,
    LayoutFlawKind.FIELDS_TOO_SMALL,
}


@dataclass(frozen=True)
class LayoutFlaw:
    """`numbers` are as people count: fields from 0, levels and seats from 1. For JOKER_COUNT, the count."""

    kind: LayoutFlawKind
    numbers: tuple[int, ...] = ()

    @property
    def fatal(self) -> bool:
        return self.kind in _FATAL
