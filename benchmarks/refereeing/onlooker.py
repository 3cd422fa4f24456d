"""The scripted player: knows what really happened, answers the referee, and keeps the score."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from benchmarks.refereeing.tally import Tally
from benchmarks.refereeing.turns import agrees, aligned, takes_agree, turns_of
from companion.referee.first_step import route
from companion.referee.referee import Referee
from companion.referee.ruling import Option, Question, Topic
from companion.rules import Setup, State, moves, new_game, refusals
from companion.rules.moves import Move
from companion.sim.director import Shot
from companion.sim.events import Event, Foul, What
from companion.sim.fouls import RECIPES, Moment
from companion.sim.scene import Lie, Where
from companion.table.table_view import PileState, TableView
from companion.wording.rulings import foul_text, question_text

_TURN_ENDS = (What.DISCARD, What.SKIP, What.MASTER, What.PASS)
# From above, these two look the same, and the referee words them as one.
_STRAY = (Foul.WRONG_PILE, Foul.OUT_OF_TURN)


@dataclass
class _RealFoul:
    event: Event
    kind: Foul
    turn: int
    # The camera saw all that a call needs: it was not squared up, out of view, or in lost frames.
    witnessed: bool
    seen: bool = False
    called: bool = False


class Onlooker:
    def __init__(self, setup: Setup, referee: Referee) -> None:
        """The moves that the referee has already are taken as true, and are not scored."""
        self.tally = Tally()
        self.turn = self._first_turn = len(turns_of(new_game(setup), referee.moves))
        self._setup, self._referee = setup, referee
        self._events: list[Event] = []
        self._played: list[Move] = referee.moves
        self._fouls: list[_RealFoul] = []
        self._heard: set[int] = set()
        self._tapped: set[int] = set()
        self._asked: set[int] = set()
        self._lost_turn = self._covered_turn = -2
        self._dice_seen = False

    def witness(self, shot: Shot, *, lost: bool = False) -> None:
        """Call it before the referee sees the shot."""
        event, scene = shot.event, shot.scene
        self._lost_turn = self.turn if lost or (event and not shot.seconds) else self._lost_turn
        if event is None:
            return
        self._events.append(event)
        covered = {spot.where for spot in (*scene.glasses, *scene.glare)}
        if event.what is What.ROLL:
            self._dice_seen = bool(scene.dice) and Where.DICE not in covered
        if event.what is What.FOUL and event.foul:
            self._fouls.append(_RealFoul(event, event.foul, self.turn, self._can_be_seen(event, shot)))
        elif event.move:
            self._played.append(event.move)
        if event.foul and (event.what is What.DISCARD or RECIPES[event.foul].moment is not Moment.LAYING):
            self._fouls[-1].seen |= not lost
        self.turn += event.what in _TURN_ENDS

    def glance(self, view: TableView) -> None:
        """A discard out of turn can be told only if the pile of the player in turn was never covered."""
        state = self._events[-1].state if self._events else None
        if state and view.discards[(state.current.seat or 1) - 1].state is PileState.UNKNOWN:
            self._covered_turn = self.turn
            if self._events[-1].foul in _STRAY and not state.setup.has_board:
                self._fouls[-1].witnessed &= self._fouls[-1].called

    def react(self, view: TableView | None) -> None:
        """Overrules false fouls, and answers questions."""
        referee = self._referee
        for foul in referee.ruling.fouls:
            if foul.id in self._heard:
                continue
            self._heard.add(foul.id)
            real = [each for each in self._fouls[:-4:-1] if self.turn <= each.turn + 1 and not each.called]
            if match := next((each for each in real if isinstance(foul.refusal, _reasons(each.kind))), None):
                match.called = True
                continue
            self.tally.count("false fouls", miss=f"turn {self.turn}: {foul_text(foul)}")
            self._tapped.add(self.turn)
            self._asked.add(self.turn)
            field = self._events[-1].pieces.towers.get(foul.player)
            if isinstance(foul.move, moves.MoveTo) and field not in (None, foul.move.field):
                referee.tower_misread(foul.id, field)
            elif isinstance(foul.move, moves.Discard | moves.PickUp) or real:
                referee.put_right(foul.id)
            else:
                referee.let_stand(foul.id)
        while question := referee.ruling.question:
            self.tally.count("questions", miss=f"turn {self.turn}: {question_text(question)}")
            self._tapped.add(self.turn)
            self._asked.add(self.turn)
            truth = self._truth(question, view)
            referee.answer(
                question.id, next((o for o in truth if o in question.options), question.options[-1])
            )
            if referee.ruling.question == question:
                break

    def may_stop(self, turns: int) -> bool:
        """Whether so many turns have been played, and the last foul has had its time to be called."""
        return self.turn >= max([self._first_turn + turns, *(foul.turn + 2 for foul in self._fouls)])

    def score(self, *, whole: bool) -> Tally:
        tally, start = self.tally, new_game(self._setup)
        true, logged = turns_of(start, self._played), turns_of(start, self._referee.moves)
        tally.count("turns", len(true) - self._first_turn)
        tally.count("turns with a tap", len(self._tapped))
        for round_ in sorted({turn.round for turn in true}):
            these = [turn for turn in true if turn.round == round_]
            first = true.index(these[0])
            for turn, index in aligned([turn for turn in logged if turn.round == round_], these):
                asked = any(first + index + later in self._asked for later in range(len(start.players) + 1))
                if turn and agrees(turn, these[index]):
                    tally.count("wrong takes", not takes_agree(turn, these[index]))
                    tally.count("unseen discards", moves.Discard((None,)) in turn.moves)
                elif not asked and (whole or first + index < len(true) - 1):
                    tally.count("wrong moves", miss=f"turn {first + index}: {turn} instead of {these[index]}")
        for foul in self._fouls:
            if foul.witnessed and foul.seen:
                tally.count(f"visible {foul.kind.name}")
                tally.count(
                    f"called {foul.kind.name}", foul.called, "" if foul.called else f"turn {foul.turn}: not"
                )
            else:
                tally.count("unseen fouls")
        if whole:
            right = _outcome(self._referee.ruling.state) == _outcome(self._events[-1].state)
            tally.count("games")
            tally.count("right games", right, "" if right else "not")
        return tally

    def _can_be_seen(self, event: Event, shot: Shot) -> bool:
        move, unbroken = event.move, self._lost_turn < self.turn - 1
        if isinstance(move, moves.MoveTo):
            # A tower may go straight to where a `choice` field sends it, which no camera can tell from this.
            by_choice = route(event.state, None, move.field)
            return self._dice_seen and self._lost_turn < self.turn and not by_choice
        if isinstance(move, moves.PickUp):
            seat = shot.scene.seats[(event.state.player(move.owner).seat or 1) - 1]
            return seat.groups[move.group].lie is not Lie.SQUARED
        in_sight = event.state.setup.has_board or self._covered_turn < self.turn
        return (unbroken and in_sight) or event.foul not in _STRAY

    def _truth(self, question: Question, view: TableView | None) -> Sequence[Option]:
        """The right answer, or several of which at most one is offered."""
        name, state = question.player, self._events[-1].state
        recent = self._events[::-1]
        own = [event for event in recent if event.player == name and event.what is not What.FOUL]
        match question.topic:
            case Topic.WHO_WENT_OUT:
                return [state.last_round.out if state.last_round else None]
            case Topic.HAD_LAID:
                advances = state.last_round.advances if state.last_round else ()
                return [any(each.name == name and each.after > each.before for each in advances)]
            case Topic.CARDS_LEFT:
                last = next(event for event in own if event.what in _TURN_ENDS)
                return [len(last.pieces.hands[name])]
            case Topic.WHO_ADDED:
                adds = [
                    (e.player, e.move) for e in recent if e.what is What.ADD and isinstance(e.move, moves.Add)
                ]
                card = question.card and question.card.plain
                return [player for player, add in adds if (add.card.plain, add.owner) == (card, name)]
            case Topic.JOKER_ADDED:
                ended = next(n for n, event in enumerate(own) if event.what in _TURN_ENDS)
                turn = takewhile(lambda event: event.what is not What.ROLL, own[ended:])
                return [any(isinstance(e.move, moves.Add) and e.move.card.is_joker for e in turn)]
            case Topic.WHICH_FIELD:
                return [state.player(name).field]
            case Topic.GROUP_KINDS:
                return [tuple(group.kind for group in state.player(name).groups)]
            case Topic.JOKER_MEANING:
                added = [e.move.card for e in own[:12] if isinstance(e.move, moves.Add)]
                return [c.number or c.colour for c in (*added, *state.laid_cards) if c.is_joker]
        seats = view.seats if view else ()
        seen = [
            each for seat in seats for cards in (*(g.cards for g in seat.groups), seat.lone) for each in cards
        ]
        others = [each.card for each in seen if each.outline not in question.place]
        groups = self._events[-1].pieces.groups
        owners = dict.fromkeys((name, *groups))
        lying = [card for owner in owners for group in groups[owner] for card in group]
        counted = [card.plain for card in self._referee.ruling.state.laid_cards]
        return [c for c in lying if lying.count(c) > max(others.count(c), counted.count(c))] or lying


def _reasons(kind: Foul) -> tuple[type, ...]:
    return (refusals.WrongPile, refusals.OutOfTurn) if kind in _STRAY else RECIPES[kind].refused_as


def _outcome(state: State) -> object:
    return state.winner, [player.level for player in state.players]
