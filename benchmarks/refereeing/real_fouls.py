"""The fouls that were really committed: whether the camera could see each, and whether it was called."""

from dataclasses import dataclass

from benchmarks.refereeing.tally import Tally
from companion.referee import ruling
from companion.rules import State, moves, refusals
from companion.rules.track import Action, fields_reached, next_field_with
from companion.sim.events import Event, EventKind, FoulKind
from companion.sim.fouls import RECIPES, Moment
from companion.sim.scene import Lie, SpotKind
from companion.sim.scene_maker import Shot
from companion.table.table_view import PileState, TableView

# From above, these two look the same, and the referee words them as one.
_STRAY = (FoulKind.WRONG_PILE, FoulKind.OUT_OF_TURN)
# Below this, three in ten of the real dice were misread.
_READ_DIE = 0.8


@dataclass
class RealFoul:
    event: Event
    kind: FoulKind
    turn: int
    # The camera saw all that a call needs: it was not squared up, out of view, or in lost frames.
    in_view: bool
    # The table came to rest when the foul was due to be called.
    seen: bool = False
    # A tower's foul needs the roll, and vision missed a die, misread or doubted one, or saw a third.
    dice_unread: bool = False
    lies: bool = True
    # In time, while it still lay on the table.
    called: bool = False
    # The referee showed it as a move that the rules allow.
    passed_as_fair: bool = False

    def is_named_by(self, foul: ruling.Foul) -> bool:
        """A foul may name nobody, but not the wrong player."""
        if self.kind in _STRAY:
            return isinstance(foul.refusal, refusals.WrongPile | refusals.OutOfTurn)
        is_right_reason = isinstance(foul.refusal, RECIPES[self.kind].refused_as)
        return is_right_reason and (not foul.player or foul.player == self.event.player)


class RealFouls:
    def __init__(self) -> None:
        self.all: list[RealFoul] = []
        self._lost_turn = self._covered_turn = -2
        self._dice_seen = False

    @property
    def lying(self) -> RealFoul | None:
        return self.all[-1] if self.all and self.all[-1].lies else None

    def note_shot(self, shot: Shot, turn: int, shown: State, *, lost: bool) -> None:
        """`shown` is the referee's state before it sees the shot."""
        event, scene = shot.event, shot.scene
        self._lost_turn = turn if lost or (event and not shot.seconds) else self._lost_turn
        if event is None:
            return
        if event.what is EventKind.ROLL:
            covered = {spot.where for spot in (*scene.glasses, *scene.glare)}
            self._dice_seen = bool(scene.dice) and SpotKind.DICE not in covered
        elif event.what is EventKind.FOUL and event.foul:
            self.all.append(RealFoul(event, event.foul, turn, self._can_be_seen(event, shot, turn)))
        elif event.what is EventKind.PUT_RIGHT and (foul := self.lying):
            foul.lies, foul.passed_as_fair = False, not foul.called and _holds(shown, foul.event)
        if event.foul and (
            event.what is EventKind.DISCARD or RECIPES[event.foul].moment is not Moment.LAYING
        ):
            self.all[-1].seen |= not lost

    def note_view(self, view: TableView, state: State, turn: int) -> None:
        """A discard out of turn can be told only if the pile of the player in turn was never covered."""
        if (foul := self.lying) and isinstance(foul.event.move, moves.MoveTo) and not view.moving:
            read = [each.die.value if each.die.confidence >= _READ_DIE else 0 for each in view.dice]
            foul.dice_unread = sorted(read) != sorted(foul.event.pieces.dice)
        if view.discards[(state.current.seat or 1) - 1].state is PileState.UNKNOWN:
            self._covered_turn = turn
            if (foul := self.lying) and foul.kind in _STRAY and not state.setup.has_board:
                foul.in_view &= foul.called

    def match(self, foul: ruling.Foul, turn: int) -> RealFoul | None:
        """The real foul that a call is about. One that was put right before the call was missed."""
        recent = (each for each in self.all[:-4:-1] if turn <= each.turn + 1)
        real = next((each for each in recent if each.is_named_by(foul)), None)
        if real:
            real.called |= real.lies
        return real

    def score(self, tally: Tally) -> None:
        for foul in self.all:
            where = f"turn {foul.turn}: {foul.kind.name} by {foul.event.player}"
            if not (foul.in_view and foul.seen):
                tally.count("unseen fouls")
                continue
            if foul.dice_unread and not foul.called:
                tally.count("fouls with unread dice")
                continue
            tally.count(f"visible {foul.kind.name}")
            if foul.called:
                tally.count(f"called {foul.kind.name}")
            else:
                tally.count("overruled fouls" if foul.passed_as_fair else "missed fouls", miss=where)

    def _can_be_seen(self, event: Event, shot: Shot, turn: int) -> bool:
        move = event.move
        if isinstance(move, moves.MoveTo):
            return (
                self._dice_seen and self._lost_turn < turn and not _choice_leads_to(event.state, move.field)
            )
        if isinstance(move, moves.PickUp):
            seat = shot.scene.seats[(event.state.player(move.owner).seat or 1) - 1]
            return seat.groups[move.group].lie is not Lie.SQUARED
        in_sight = event.state.setup.has_board or self._covered_turn < turn
        return (self._lost_turn < turn - 1 and in_sight) or event.foul not in _STRAY


def _choice_leads_to(state: State, field: int) -> bool:
    """A tower may go straight to where a `choice` field sends it, which no camera can tell from a foul."""
    track, taken = state.setup.track or (), state.taken_fields
    return track[field] is not Action.CHOICE and any(
        track[each] is Action.CHOICE and next_field_with(track, track[field], each, taken) == field
        for each in fields_reached(state.current.field or 0, state.dice, taken)
    )


def _holds(shown: State, foul: Event) -> bool:
    if isinstance(foul.move, moves.MoveTo):
        return shown.player(foul.player).field == foul.move.field
    played = isinstance(foul.move, moves.Lay | moves.Add)
    return played and len(shown.laid_cards) > len(foul.state.laid_cards)
