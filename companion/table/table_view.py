"""Everything seen on the table at one moment: what the camera tells the referee."""

from dataclasses import dataclass
from enum import Enum, StrEnum

from companion.table.geometry import Outline
from companion.table.outlines import overlap
from companion.table.view import Doubt, SeenCard, SeenDie, SeenGroup, SeenStones


@dataclass(frozen=True, slots=True)
class SeatView:
    """What lies before one player. Groups and lone cards run from that player's left to their right.

    While the seat is `hidden`, these are the cards that lie clear of the arm, and more may lie under it.
    """

    groups: tuple[SeenGroup, ...] = ()  # Of two or more cards.
    lone: tuple[SeenCard, ...] = ()
    skip: SeenCard | None = None
    # Pairs of groups, by index, that lie so close that they may be one.
    neighbours: tuple[tuple[int, int], ...] = ()
    doubts: tuple[Doubt, ...] = ()
    hidden: bool = False
    outline: Outline = ()


class PileState(Enum):
    EMPTY = "empty"
    FACE_UP = "face up"
    # Something lies there that shows no card's face: a draw pile, or cards swept together.
    FACE_DOWN = "face down"
    UNKNOWN = "unknown"


@dataclass(frozen=True, slots=True)
class PileView:
    """`top` is set just when the pile is face up. `under` holds the cards that peep out beneath it.

    `since` is the number of the view in which the top card came to lie as it does. It tells a joker
    discarded on a joker, unless the new one covers the old exactly.
    """

    state: PileState = PileState.UNKNOWN
    top: SeenCard | None = None
    under: tuple[SeenCard, ...] = ()
    since: int = 0
    outline: Outline = ()


@dataclass(frozen=True, slots=True)
class LyingDie:
    """`since` is the number of the view in which it was first seen lying there with that value.

    Both dice of a fresh roll have a later `since` than those of the roll before, even with the same values.
    """

    die: SeenDie
    since: int = 0


class PictureFlaw(StrEnum):
    DARK = "dark"
    GLARE = "glare"
    BLURRED = "blurred"
    FAR = "far"


@dataclass(frozen=True, slots=True)
class Advice:
    """A flaw of the picture that the players can mend. Glare has a place, and perhaps a seat."""

    flaw: PictureFlaw
    outline: Outline = ()
    seat: int | None = None


@dataclass(frozen=True, slots=True)
class TableView:
    """Places are pixels of the camera's whole picture. Seats and piles keep the table profile's order."""

    seats: tuple[SeatView, ...] = ()
    discards: tuple[PileView, ...] = ()
    draw: PileView | None = None
    jokers: PileView | None = None
    elsewhere: tuple[SeenGroup, ...] = ()  # Face-up cards at no seat and on no pile.
    dice: tuple[LyingDie, ...] = ()
    stones: SeenStones | None = None  # None without a board, and while it is lost.
    fields: tuple[Outline, ...] = ()  # The track from field 0, as it lies now.
    level_fields: tuple[Outline, ...] = ()
    # Nothing is known of what lies under an arm or a glass, or where something moves.
    hidden: tuple[Outline, ...] = ()
    moving: bool = False
    board_lost: bool = False
    mirrored: bool = False  # The camera is, and that was put right.
    advice: tuple[Advice, ...] = ()
    number: int = 0  # Counts a reader's views from 0.
    seconds: float = 0.0  # The frame's time.
    size: tuple[int, int] = (0, 0)  # The picture's width and height.
    px_per_mm: float = 1.0

    def hides(self, place: Outline) -> bool:
        """Whether any part of a place is hidden or moving."""
        return any(overlap(place, hidden) for hidden in self.hidden)
