"""All the evidence of a round: what the camera saw in each place, and what the players said."""

from enum import Enum
from math import inf
from typing import NamedTuple

from msgspec import Struct, field

from companion.referee import rates
from companion.referee.evidence.board import DiceRecord, TowerRecord
from companion.referee.evidence.cards import FollowedCard
from companion.referee.evidence.piles import PileRecord, SeatRecord, Top
from companion.referee.evidence.sight import Visibility
from companion.referee.ruling import Topic

# Two views that a clock cannot tell apart still have an order.
TICK = 0.001
# What is assumed to have been counted before the game.
_FIRST_CROSSINGS, _FIRST_UNCLEAR, _FIRST_TOPS = 0.1, 0.15, 8
# For each discard. Assumed.
_REAL_FURTHER_DRAWS = 0.05


class Subject(NamedTuple):
    """What a question is about. `number` is that of a card, a foul, a turn or a round."""

    topic: Topic
    number: int
    player: str = ""


class FoulAnswer(Enum):
    """What the players have said to a foul."""

    PUT_RIGHT = "put right"
    LET_STAND = "let stand"


class TableCondition(Struct, frozen=True):
    """What the table as a whole looks like. Seats are named by their index."""

    # An arm may hide more cards beside those that show there.
    partly_hidden: frozenset[int] = field(default=frozenset(), name="veiled")
    # Their piles are turned over.
    face_down: frozenset[int] = frozenset()
    # No draw pile is ready, as while the cards are gathered and shuffled.
    shuffling: bool = False
    levels: dict[str, int] = {}


class Instant(Struct, frozen=True):
    """A time at which something changed, the table had long been `still`, or a player tapped."""

    time: float
    condition: TableCondition = field(default=TableCondition(), name="outlook")
    # Frames were lost just before it.
    lost: bool = False
    still: bool = False
    # The player has said that they are done laying.
    done: bool = False
    # A move as a statement, and whose turn the screen showed.
    tap: tuple[str, str] | None = None
    confirmed: bool = False
    answered: Subject | None = None
    # The kinds of the last moves, which were undone. Play goes on from the table as it is, but for the top
    # cards of the `unsettled` piles.
    undone: tuple[str, ...] | None = None
    unsettled: frozenset[str] = frozenset()


class Evidence(Struct):
    now: float = 0.0
    last_id: int = 0
    px_per_mm: float = 1.0
    instants: list[Instant] = []
    cards: dict[int, FollowedCard] = {}
    piles: list[PileRecord] = []
    seats: list[SeatRecord] = []
    towers: dict[str, TowerRecord] = {}
    dice: DiceRecord = field(default_factory=DiceRecord)
    draw: Visibility = field(default_factory=Visibility)
    # When an arm has left the draw pile and changed nothing else.
    draws: list[float] = []
    # In the whole game: how often that was, how often it was the second time since a discard or a Skip,
    # and how often a discard pile has shown a new card.
    draws_seen: int = 0
    further_draws: int = 0
    # How often an arm was over the draw pile while something else changed, and when that was last.
    passes: int = 0
    passed_at: float = -inf
    tops_seen: int = 0
    # How many of those cards were unclear.
    tops_unclear: int = 0
    words: dict[int, FoulAnswer] = {}
    # Each answer as `str` writes it.
    answers: dict[Subject, str] = {}

    def __next__(self) -> int:
        self.last_id += 1
        return self.last_id

    def __iter__(self) -> "Evidence":
        return self

    @property
    def crossings(self) -> float:
        """How often in a turn an arm merely passes over the draw pile, which differs from table to table.

        It shows where an arm is over that pile while something else changes, and in more further draws than
        the few real ones: those of a turn that nobody saw, or of a player in a hurry.
        """
        further = max(0, self.further_draws - 1 - _REAL_FURTHER_DRAWS * self.tops_seen)
        passing = max(0, self.passes - _REAL_FURTHER_DRAWS * self.tops_seen)
        return min(1, (_FIRST_CROSSINGS + further + passing) / (self.tops_seen + _FIRST_TOPS))

    @property
    def dimness(self) -> float:
        """How many times as often as on the measured photos a card is unclear at this table."""
        return (self.tops_unclear + _FIRST_UNCLEAR) / (self.tops_seen + _FIRST_TOPS) / rates.UNCLEAR_SHARE

    def top(self, number: int) -> Top | None:
        return next((top for pile in self.piles for top in pile.tops if top.id == number), None)

    def forget(self, time: float) -> None:
        """Drops what was over by then."""
        self.instants = [each for each in self.instants if each.time > time]
        for card in [card for card in self.cards.values() if card.gone and card.gone.at <= time]:
            del self.cards[card.id]
        self.draws = [each for each in self.draws if each > time]
        self.dice.throws[:-1] = [each for each in self.dice.throws[:-1] if each.span.at > time]
        for pile in self.piles:
            del pile.tops[: max(0, sum(each.span.at <= time for each in pile.tops) - 1)]
        for tower in self.towers.values():
            del tower.stands[: max(0, sum(each.span.at <= time for each in tower.stands) - 1)]
        for seat in self.seats:
            del seat.placings[: max(0, sum(each.span.at <= time for each in seat.placings) - 4)]
