"""A turn as the referee pieces it together, and the evidence that it uses up."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from math import inf

from companion.referee.journal import ends_round
from companion.referee.lying import Surveyor
from companion.referee.memory.cards import KnownCard
from companion.referee.memory.piles import Change
from companion.referee.memory.table import TableMemory
from companion.referee.offence import Offence
from companion.referee.ruling import Laying, Option, Question, Waiting
from companion.rules.engine import apply
from companion.rules.faults import Refusal
from companion.rules.moves import Move
from companion.rules.state import Player, State


@dataclass(frozen=True, slots=True)
class Used:
    """How much of the remembered table the turns so far explain. Mappings are by player."""

    # When the last turn ended, and when its tower was last seen unmoved.
    began: float
    moved: float = -inf
    # The number of each pile's changes, and the times up to which towers and rolls are explained.
    piles: Mapping[str, int] = field(default_factory=dict)
    towers: Mapping[str, float] = field(default_factory=dict)
    rolls: float = -inf
    skips: frozenset[str] = frozenset()
    # The owner of a pile whose discard was gone before the camera saw it.
    vanished: str | None = None


@dataclass(frozen=True, slots=True)
class Guess:
    """A move that was made on a guess. `instead` gives the moves that an answer puts in its place."""

    question: Question
    instead: Callable[[Option], Sequence[Move]]


@dataclass(frozen=True, slots=True)
class Drafted:
    """A move, and what the journal keeps with it."""

    move: Move
    card: KnownCard | None = None
    guess: Guess | None = None
    shaky: bool = False
    awaited: bool = False


@dataclass(slots=True)
class Draft:
    memory: TableMemory
    survey: Surveyor
    start: State
    state: State
    used: Used
    # The turn is assumed to be over by this time, because another player's was seen.
    over_by: float = inf
    moves: list[Drafted] = field(default_factory=list)
    # When the turn ended, if it has, and when it was last seen to be open.
    ended: float | None = None
    open_at: float = -inf
    # How unlikely the things are that nobody saw. See `search`.
    cost: float = 0
    # Cards that nobody saw may lie under the player's top discard.
    gap: bool = False
    # The table has shown a hand size to be wrong.
    recounted: bool = False
    offences: list[Offence] = field(default_factory=list)
    laying: Laying | None = None
    waiting: Waiting | None = None

    @property
    def player(self) -> Player:
        return self.state.player(self.start.current.name)

    @property
    def broken(self) -> bool:
        """Frames of this turn may be missing."""
        return self.memory.broken >= self.used.began

    @property
    def ends_round(self) -> bool:
        return ends_round(self.start, self.state)

    @property
    def pile_in_sight(self) -> bool:
        """A discard that still lay there when the turn was over would have been seen."""
        pile = self.memory.pile(self.player)
        return pile.visible or pile.seen_at >= self.over_by

    def changes(self, player: Player) -> list[Change]:
        unused = self.memory.pile(player).changes()[self.used.piles.get(player.name, 0) :]
        return [change for change in unused if change.sight.after < self.over_by]

    def use_changes(self, player: Player, count: int) -> None:
        piles = self.used.piles
        self.used = replace(self.used, piles={**piles, player.name: piles.get(player.name, 0) + count})

    def play(self, move: Move | Drafted) -> Refusal | None:
        drafted = move if isinstance(move, Drafted) else Drafted(move)
        after = apply(self.state, drafted.move)
        if isinstance(after, Refusal):
            return after
        self.state = after
        self.moves.append(drafted)
        return None
