"""The scripted player: knows what really happened, answers the referee, and keeps the score."""

from collections import defaultdict
from collections.abc import Callable

from benchmarks.refereeing.answers import Answer, CardAt, TurnEvent, true_answer
from benchmarks.refereeing.real_fouls import RealFouls
from benchmarks.refereeing.tally import Tally
from benchmarks.refereeing.turns import Matter, Turn, aligned, is_half_known, takes_agree, turns_of
from companion.referee.referee import Referee
from companion.referee.ruling import Foul, Question
from companion.rules import Setup, State, moves, new_game, write_move
from companion.rules.cards import Card
from companion.rules.moves import Move
from companion.sim.events import TURN_ENDS, Event, EventKind
from companion.sim.scene import Lie, SpotKind, TableSpot
from companion.sim.scene_maker import Shot
from companion.table.table_view import PileState, TableView

# A referee that still wants a tap after so many at one rest is left alone until the next.
_MOST_TAPS = 8
_MATTERS_OF_FOULS: dict[type[Move], tuple[Matter, ...]] = {
    moves.MoveTo: (Matter.DICE, Matter.FIELD),
    moves.Lay: (Matter.CARDS,),
    moves.Add: (Matter.CARDS,),
    moves.PickUp: (Matter.CARDS,),
    moves.Discard: (Matter.DISCARD,),
    moves.PlaySkip: (Matter.DISCARD,),
}


class Scorer:
    """Call `note_shot` before the referee sees a shot, `note_view` after each view, and `react` at rests."""

    def __init__(self, setup: Setup, referee: Referee, card_at: CardAt) -> None:
        self.tally = Tally()
        self.turn = 0
        self.narrate: Callable[[str], None] = lambda line: None
        self._setup, self._referee, self._card_at = setup, referee, card_at
        self._steps: list[TurnEvent] = []
        self._played: list[Move] = []
        self._fouls = RealFouls()
        # For each foul that was called, the last turn in which it may stand without a tap.
        self._heard: dict[int, int] = {}
        self._false: set[int] = set()
        self._tapped: set[int] = set()
        self._excused: dict[int, set[Matter]] = defaultdict(set)
        self._in_plain_view: set[tuple[int, Matter]] = set()
        self._wrong: set[int] = set()
        self._gaps: set[int] = set()
        # Turns whose Skip was cleared away before the table came to rest.
        self._traceless: set[int] = set()
        self._unseen_skip: int | None = None
        self._shot: Shot | None = None
        self._shown: set[Card | None] = set()
        self._named_early = False

    def note_shot(self, shot: Shot, *, lost: bool = False) -> None:
        self._shot = shot
        self._fouls.note_shot(shot, self.turn, self._referee.ruling.state, lost=lost)
        if lost:
            self._gaps.add(self.turn)
        if event := shot.event:
            if event.what is EventKind.SKIP_SPENT and self._unseen_skip is not None:
                self._traceless.add(self._unseen_skip)
            self._unseen_skip = (
                self.turn if event.what is EventKind.SKIP and (lost or not shot.seconds) else None
            )
            self._steps.append(TurnEvent(self.turn, event, _is_stacked(shot, event)))
            if event.move and event.what is not EventKind.FOUL:
                self._played.append(event.move)
            self.turn += event.what in TURN_ENDS

    def note_view(self, view: TableView) -> None:
        if self._steps:
            self._fouls.note_view(view, self._steps[-1].event.state, self.turn)
            self._listen()

    def time_view(self, seconds: float) -> None:
        self.tally.time("view", seconds)
        self.tally.time(f"round {self._steps[-1].event.state.round if self._steps else 1}", seconds)

    def react(self, view: TableView | None) -> None:
        """Sets false fouls right, and answers questions."""
        if not self._steps:
            return
        if view:
            groups = (group for seat in view.seats for group in seat.groups)
            self._shown = {seen.card for group in groups for seen in group.cards}
        if view and self._shot:
            self._note_plain_view(self._shot, view)
        for _ in range(_MOST_TAPS):
            self._listen()
            ruling = self._referee.ruling
            if foul := next((each for each in ruling.fouls if self._heard[each.id] < self.turn), None):
                self._dismiss(foul)
            elif ruling.question:
                self._answer(ruling.question)
            else:
                return
            self._tapped.add(self.turn)

    def score(self) -> Tally:
        tally, start = self.tally, new_game(self._setup)
        true, logged = turns_of(start, self._played), turns_of(start, self._referee.moves)
        tally.count("turns", len(true))
        tally.count("turns with a tap", len(self._tapped))
        for round_ in sorted({turn.round for turn in true}):
            first = next(index for index, turn in enumerate(true) if turn.round == round_)
            these = [turn for turn in true if turn.round == round_]
            for turn, index, wrong in aligned([turn for turn in logged if turn.round == round_], these):
                self._score_turn(first + index, turn, these[index], wrong)
        self._fouls.score(tally)
        ours, truth = _outcome(self._referee.ruling.state), _outcome(self._steps[-1].event.state)
        tally.count("games")
        if self._named_early or ours != truth:
            tally.count(
                "wrong games", miss="a winner named early" if ours == truth else f"{ours}, not {truth}"
            )
        return tally

    def _score_turn(self, number: int, logged: Turn | None, true: Turn, wrong: set[Matter]) -> None:
        tally = self.tally
        if number in self._wrong:
            return  # A surplus turn shares the number of the true one beside it.
        if silent := sorted(wrong - self._excused[number]):
            self._wrong.add(number)
            causes = {
                "an unseen Skip": self._traceless & {number - 1, number, number + 1},
                "lost frames": self._gaps & {number, number + 1},
            }
            cause = next((f" near {name}" for name, turns in causes.items() if turns), "")
            miss = f"turn {number}: {', '.join(silent)}{cause}: logged [{logged}], played [{true}]"
            tally.count("wrong turns", miss=miss)
            tally.count(f"wrong {silent[0]}")
            tally.count(f"wrong turns{cause}", bool(cause))
        elif wrong:
            tally.count("wrong turns after a tap", miss=f"turn {number}: logged [{logged}], played [{true}]")
        if logged is None or Matter.TURN in wrong:
            return
        tally.count("wrong takes", not takes_agree(logged, true))
        tally.count("cards played", true.played.total())
        tally.count("half-known cards", sum(is_half_known(card) for card, _ in logged.played.elements()))
        unknown = {
            Matter.DICE: bool(logged.of(moves.Roll)) and not logged.dice,
            Matter.DISCARD: any(None in move.cards for move in logged.of(moves.Discard)),
        }
        for matter, is_unknown in unknown.items():
            if (number, matter) in self._in_plain_view:
                tally.count(f"{matter} in plain view")
                if is_unknown:
                    tally.count(f"? for {matter} in plain view", miss=f"turn {number}")

    def _note_plain_view(self, shot: Shot, view: TableView) -> None:
        """The table came to rest with nothing over the dice or the discard, whatever vision made of them."""
        turn, event, _ = self._steps[-1]
        covers = {*shot.scene.glasses, *shot.scene.glare, *(arm.over for arm in shot.scene.arms)}
        if shot.event is None:
            return
        if (
            event.what is EventKind.ROLL
            and shot.scene.dice
            and all(s.where is not SpotKind.DICE for s in covers)
        ):
            self._in_plain_view.add((turn, Matter.DICE))
        is_clear = view.discards[shot.seat].state is not PileState.UNKNOWN
        # Of two cards discarded at once, the lower is never seen.
        is_single = isinstance(event.move, moves.Discard) and len(event.move.cards) == 1
        if (
            event.what is EventKind.DISCARD
            and is_single
            and is_clear
            and TableSpot(SpotKind.PILE, shot.seat) not in covers
        ):
            self._in_plain_view.add((turn, Matter.DISCARD))

    def _listen(self) -> None:
        ruling = self._referee.ruling
        self._named_early |= bool(ruling.state.winner) and not self._steps[-1].event.state.winner
        for foul in ruling.fouls:
            if foul.id in self._heard:
                continue
            words = f"turn {self.turn}: {foul.player} [{write_move(foul.move)}] {foul.refusal!r}"
            if real := self._fouls.match(foul, self.turn):
                self._heard[foul.id] = real.turn + 2
                self.narrate(f"foul, rightly: {words}")
            else:
                self._heard[foul.id] = -1
                self._false.add(foul.id)
                self.tally.count("false fouls", miss=words)
                self.narrate(f"FALSE FOUL: {words}")

    def _dismiss(self, foul: Foul) -> None:
        """Corrects the reading that a false foul rests on, as the screen offers."""
        referee, last = self._referee, self._steps[-1].event
        if foul.id not in self._false:
            self.tally.count("fouls that did not clear", miss=f"turn {self.turn}: {foul.refusal!r}")
            referee.put_right(foul.id)
            return
        self._excused[self._last_turn_of(foul.player)] |= {
            Matter.OVERRULE,
            *_MATTERS_OF_FOULS.get(type(foul.move), ()),
        }
        field = last.pieces.towers.get(foul.player)
        misread = next((each for each in foul.cards if each.card != self._card_at(each.outline)), None)
        if isinstance(foul.move, moves.MoveTo) and field is not None and field != foul.move.field:
            referee.tower_misread(foul.id, field)
        elif isinstance(foul.move, moves.MoveTo):
            referee.misread(foul.id)
        elif misread:
            referee.misread(foul.id, misread.id, self._card_at(misread.outline))
        elif isinstance(foul.move, moves.Discard | moves.PickUp) or self._fouls.lying:
            referee.put_right(foul.id)
        else:
            referee.let_stand(foul.id)

    def _last_turn_of(self, player: str) -> int:
        own = (step for step in reversed(self._steps) if step.event.player == player and step.event.move)
        return next((step.turn for step in own), -1)

    def _answer(self, question: Question) -> None:
        if foul := question.foul:
            real = self._fouls.lying
            is_so = real is not None and real.is_named_by(foul)
            truth = Answer(
                [is_so], self._last_turn_of(foul.player), _MATTERS_OF_FOULS.get(type(foul.move), ())
            )
        else:
            truth = true_answer(question, self._steps, self._card_at, self._shown)
        offered = [
            option for option in truth.options if option in question.options or question.takes_any_card
        ]
        option = offered[0] if offered else None if None in question.options else question.options[-1]
        options = " ".join(map(str, question.options))
        words = f"turn {self.turn}: {question.topic.name} {question.player} [{options}], answered {option}"
        words += "" if offered else f", since the truth is not offered: {' '.join(map(str, truth.options))}"
        self.tally.count("questions", miss=words)
        self.narrate(f"QUESTION: {words}")
        if truth.turn is not None:
            self._excused[truth.turn] |= set(truth.matters)
        self._referee.answer(question.id, option)


def _is_stacked(shot: Shot, event: Event) -> bool:
    if not isinstance(add := event.move, moves.Add):
        return False
    seat = shot.scene.seats[(event.state.player(add.owner).seat or 1) - 1]
    return seat.groups[add.group].lie is Lie.SQUARED


def _outcome(state: State) -> tuple[str | None, list[int]]:
    return state.winner, [player.level for player in state.players]
