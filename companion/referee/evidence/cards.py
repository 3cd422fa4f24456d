"""The face-up cards outside the piles, each followed from view to view."""

from math import inf
from typing import NamedTuple

from msgspec import Struct, field

from companion.referee.evidence.beliefs import Belief, CardLooks
from companion.referee.evidence.sight import Span
from companion.referee.ruling import ReadCard
from companion.table.geometry import Outline, Point
from companion.table.view import SeenCard

# A reading below this is not offered as a correction.
_RIVAL = 0.005


class RowShape(NamedTuple):
    """From `since` on, a card lies in this row, from its owner's left. Only one shows if it is `squared`."""

    since: float
    ids: tuple[int, ...]
    squared: bool


class FollowedCard(Struct, eq=False):
    id: int
    seat: int | None
    born: Span
    # When its place was last seen without it. Later than `born.after` if no arm was seen to bring it.
    unseen_at: float
    looks: CardLooks = field(default_factory=CardLooks)
    outline: Outline = ()
    at: Point = (0, 0)
    openness: float = 1.0
    shapes: list[RowShape] = []
    # It does not show: it lies under others, or has been `missing` from a spread row since then.
    covered: bool = False
    missing: float = inf
    # It has left, and `plainly` if it cannot merely be overlooked.
    gone: Span | None = None
    plainly: bool = False
    # The card that lay in its slot until it came, or that it was put on top of.
    replaces: int | None = None
    covers: int | None = None
    # When an arm was on it while it lay on top of a squared-up group.
    touched: list[Span] = []
    # A player has said that it does not count.
    dismissed: bool = False

    @property
    def belief(self) -> Belief:
        return self.looks.belief

    def shape(self, time: float) -> RowShape:
        return next((each for each in reversed(self.shapes) if each.since <= time), self.shapes[0])

    def lies(self, time: float) -> bool:
        return not self.dismissed and self.missing > time and (self.gone is None or self.gone.at > time)

    def as_read(self) -> ReadCard:
        best, chances = self.belief.best, self.belief.chances
        rivals = sorted((c for c in chances if c != best and chances[c] >= _RIVAL), key=lambda c: -chances[c])
        return ReadCard(self.id, best, self.outline, tuple(rivals))


class KnownRow(NamedTuple):
    seat: int | None
    cards: list[FollowedCard]


class FreshRow(NamedTuple):
    seat: int | None
    cards: list[SeenCard]
