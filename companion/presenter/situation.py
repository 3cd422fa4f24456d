"""All that a view is made from, in no language."""

from dataclasses import dataclass, field

from msgspec import Struct

from companion.live.snapshot import LiveSnapshot
from companion.presenter.events import Event
from companion.presenter.guide import Guide
from companion.presenter.views import SceneKind
from companion.referee.ruling import Ruling
from companion.rules import moves
from companion.rules.state import RoundResult, State
from companion.store.people import People


class Manner(Struct, frozen=True):
    """How the table wants to be accompanied."""

    # For a game that does not say so itself.
    levels_only: bool = False
    gentle: bool = False
    guided: bool = False
    # The lessons that earlier guided games have given.
    explained: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False, slots=True)
class Situation:
    snapshot: LiveSnapshot = field(default_factory=LiveSnapshot)
    manner: Manner = field(default_factory=Manner)
    people: People = field(default_factory=People)
    paused: bool = False
    guide: Guide = field(default_factory=Guide)
    # What the table has tapped away: a round's end, and questions about a level by round, side and number.
    seen_round: RoundResult | None = None
    put_off: frozenset[tuple[int, int, int]] = frozenset()
    # A Skip or an undo, until play goes on.
    announced: tuple[Event, ...] = ()

    @property
    def wants_levels_only(self) -> bool:
        said = self.snapshot.state.setup.levels_only if self.snapshot.state else None
        return self.manner.levels_only if said is None else said

    @property
    def levels_only(self) -> bool:
        """A board game whose fields are unknown can only record its rounds."""
        setup = self.snapshot.state and self.snapshot.state.setup
        return self.wants_levels_only or bool(setup and setup.has_board and setup.track is None)

    def scene(self, ruling: Ruling) -> SceneKind:
        due = {
            SceneKind.VICTORY: ruling.state.winner,
            SceneKind.PAUSE: self.paused and not self.levels_only,
            SceneKind.FOUL: ruling.fouls,
            SceneKind.QUESTION: ruling.question,
            SceneKind.ROUND_END: ruling.going_out or self._round_has_just_ended(ruling),
            SceneKind.LEVEL_TO_ASK: self.level_to_ask(ruling.state),
            SceneKind.LEVELS_ONLY: self.levels_only,
        }
        return next((scene for scene, holds in due.items() if holds), SceneKind.TURN)

    def level_to_ask(self, state: State) -> tuple[int, int] | None:
        return next(
            (each for each in state.levels_to_ask() if (state.round, *each) not in self.put_off), None
        )

    def _round_has_just_ended(self, ruling: Ruling) -> bool:
        """It clears by itself with the next round's first move, so that a clean game needs no tap."""
        state = ruling.state
        if state.last_round is None or state.last_round == self.seen_round:
            return False
        played = (each.move for each in self.snapshot.history if each.round == state.round)
        return not any(isinstance(move, moves.TurnMove) for move in (*played, *ruling.provisional))
