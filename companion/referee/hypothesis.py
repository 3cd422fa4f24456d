"""One way in which the game may have gone. It is immutable, and its cost says how unlikely it is."""

from collections.abc import Hashable, Iterable
from enum import Enum, auto
from math import inf
from typing import Any, NamedTuple, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from companion.referee.evidence.record import Subject
from companion.referee.evidence.sight import Span
from companion.referee.ruling import Laying, Option
from companion.rules import moves
from companion.rules.cards import Card
from companion.rules.engine import apply
from companion.rules.faults import Refusal
from companion.rules.moves import Move
from companion.rules.state import Player, State

# A turn's number is its round times this, plus the turns before it in that round.
TURNS_A_ROUND = 10_000

# The top card last: the id of a `Top`, a card from the log, or None for any number that nobody saw.
Stack: TypeAlias = tuple[int | Card | None, ...]
# In a stack: the one card of a discard that nobody saw.
UNSEEN = 0
GroupKey: TypeAlias = tuple[str, int]


class Phase(Enum):
    PLAYING = auto()
    # The last move ends the round by the count, which the table has yet to bear out.
    OUT = auto()
    # The round is over, and with a winner so is the game.
    DEALING = auto()


class Played(NamedTuple):
    """A move and the state after it. The log may stop after one that `ends` a turn, or was tapped."""

    move: Move
    state: State
    ends: bool = False


class InGroup(NamedTuple):
    """A followed card is this card of a group."""

    key: GroupKey
    card: Card


class Aside(Enum):
    """A followed card is in no group."""

    IDLE = auto()  # It may yet become part of a level.
    NO_PART = auto()  # It is a phantom, or has left its group.
    FOUL = auto()


class Breach(Struct, frozen=True):
    """A foul, named by the `id` of the evidence for it. `cards` are followed cards, `culprits` among them."""

    id: int
    player: str
    move: Move
    refusal: Refusal
    turn: int
    cards: tuple[int, ...] = ()
    culprits: tuple[int, ...] = ()


class Decision(Struct, frozen=True):
    """What a hypothesis holds about a subject. `step` is the number of its moves that do not depend on that.

    `options` are offered although no hypothesis may hold them. What is `urgent` is asked without waiting.
    """

    weights: dict[Option, float]
    turn: int
    step: int
    options: tuple[Option, ...] = ()
    urgent: bool = False


class Hypothesis(Struct, frozen=True):
    state: State
    turn: int
    phase: Phase = Phase.PLAYING
    cost: float = 0.0
    # The moves since the beam's start.
    played: tuple[Played, ...] = ()
    # For each pile, tower, seat and the dice: the id of the last piece of evidence that is accounted for.
    used: dict[Hashable, int] = {}
    stacks: dict[int, Stack] = {}
    roles: dict[int, InGroup | Aside] = {}
    # The towers that were last seen on another field than the game has.
    misplaced: dict[str, int] = {}
    # The squared-up jokers on which another is held to lie.
    doubled: frozenset[int] = frozenset()
    # The places that a tapped move has yet to show in, the levels that are half hidden, and the seats that
    # get discards.
    awaited: frozenset[Hashable] = frozenset()
    breaches: tuple[Breach, ...] = ()
    decisions: dict[Subject, Decision] = {}
    # Cards that came by this time belong to an earlier round.
    floor: float = -inf
    # The instant at which the last turn or round ended, and that before the last round's end.
    ended: float = -inf
    swept: float = -inf
    # The state before the move that has ended the round.
    before: State | None = None
    # For how many instants it has been far behind the leader.
    trailing: int = 0

    # The turn so far. It began later than `began`. `hurried` is the cost of having played already by `ended`.
    began: float = -inf
    hurried: float = 0.0
    # The last turn cannot have ended before this.
    earliest: float = -inf
    # It began on an assumption, and is dropped unless the table shows something of it.
    assumed: bool = False
    # The last discard was gone from this player's pile before anyone saw it.
    vanished: str | None = None
    # Cards can be played only later than `ready`. Its last action came after `active`, and by `latest`.
    ready: float = -inf
    active: float = -inf
    latest: float = -inf
    drawn: bool = False
    taken: int | Card | None = None
    swapped: tuple[int, ...] = ()
    laying: Laying | None = None
    # When its discard came, if that lies at the seat and not on the pile.
    discarded: Span | None = None

    def but(self, cost: float = 0.0, **changes: Any) -> "Hypothesis":
        return replace(self, cost=self.cost + cost, **changes)

    def play(self, move: Move, cost: float = 0.0, *, ends: bool = False) -> "Hypothesis | Refusal":
        after = apply(self.state, move)
        if isinstance(after, Refusal):
            return after
        played = (*self.played, Played(move, after, ends))
        if after.round == self.state.round and not after.winner:
            return replace(self, state=after, played=played, cost=self.cost + cost)
        return self.but(cost, state=after, played=played, phase=Phase.OUT, before=self.state)

    def plays(self, *sequence: Move, cost: float = 0.0, ends: bool = False) -> list["Hypothesis"]:
        """With all these moves made, unless the rules refuse one."""
        result: Hypothesis | Refusal = self.but(cost)
        for move in sequence:
            result = result if isinstance(result, Refusal) else result.play(move, ends=ends)
        return [] if isinstance(result, Refusal) else [result]

    def using(self, place: Hashable, number: int, cost: float = 0.0, **changes: Any) -> "Hypothesis":
        return replace(self, used={**self.used, place: number}, cost=self.cost + cost, **changes)

    def with_roles(self, roles: Iterable[tuple[int, InGroup | Aside]], cost: float = 0.0) -> "Hypothesis":
        return replace(self, roles={**self.roles, **dict(roles)}, cost=self.cost + cost)

    def acting(self, after: float, at: float, cost: float = 0.0) -> "Hypothesis":
        """The player in turn did something between these times."""
        return self.but(cost, active=max(self.active, after), latest=max(self.latest, at), assumed=False)

    def deciding(
        self,
        subject: Subject,
        weights: dict[Option, float],
        options: tuple[Option, ...] = (),
        urgent: bool = False,
    ) -> "Hypothesis":
        decision = Decision(weights, self.turn, len(self.played), options, urgent)
        return replace(self, decisions={**self.decisions, subject: decision})

    def next_turn(self, time: float, began: float, *, assumed: bool, hurried: float = 0.0) -> "Hypothesis":
        played = self.played and (*self.played[:-1], self.played[-1]._replace(ends=True))
        return replace(
            self,
            played=played,
            turn=self.turn + 1,
            ended=time,
            began=began,
            assumed=assumed,
            hurried=hurried,
            vanished=None,
            ready=-inf,
            active=-inf,
            latest=-inf,
            drawn=False,
            taken=None,
            swapped=(),
            laying=None,
            discarded=None,
        )

    @property
    def future(self) -> Hashable:
        """Two hypotheses with the same future explain all that follows alike."""
        state = self.state
        players = tuple(
            (
                p.level,
                p.hand,
                p.field,
                p.skipped,
                tuple((g.low, g.high, g.colour, len(g.cards)) for g in p.groups),
            )
            for p in state.players
        )
        roles = frozenset(
            (number, role.key if isinstance(role, InGroup) else role) for number, role in self.roles.items()
        )
        return (
            (self.phase, state.round, state.turn, state.step, state.dealer, players, self.vanished),
            frozenset(self.used.items()),
            frozenset((seat, stack[-3:]) for seat, stack in self.stacks.items()),
            roles,
            tuple((breach.id, breach.player) for breach in self.breaches),
        )


def seat_of(player: Player) -> int:
    """The index of a player's seat and pile in a view, or -1 if they have none."""
    return (player.seat or 0) - 1


def bare(move: Move) -> Move:
    return move.move if isinstance(move, moves.Overrule) else move
