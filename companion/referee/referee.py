"""Follows a game from views of the table, and takes the players' word where they give it."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from math import inf

from companion.referee import memo as memos
from companion.referee import undoing
from companion.referee.announcer import Announcer
from companion.referee.beam import Beam
from companion.referee.consensus import LIKELY, Consensus
from companion.referee.evidence import corrections
from companion.referee.evidence.observer import Observer
from companion.referee.evidence.record import TICK, Evidence, FoulAnswer, Subject
from companion.referee.evidence_window import SOME
from companion.referee.hypothesis import TURNS_A_ROUND, Phase, Played
from companion.referee.ruling import Foul, Option, Question, Remedy, RemedyKind, Ruling, Topic, Wait, Waiting
from companion.referee.start import Start, first_hypotheses, kinds_of, replayed
from companion.rules import moves
from companion.rules.cards import Card
from companion.rules.engine import apply
from companion.rules.faults import Refusal
from companion.rules.moves import Move
from companion.rules.script import write_move
from companion.rules.setup import Setup
from companion.rules.state import State, new_game
from companion.table.geometry import Outline
from companion.table.table_view import TableView

# So many second looks are waited for before a view is judged, and each must come this soon.
_SECOND_LOOKS = 2
_SECOND_LOOK_SECONDS = 1.0
_OF_LAID_CARDS = (moves.Lay, moves.Add, moves.PickUp)
_RESEATING = (moves.Reseat, moves.Join, moves.Leave)


class Referee:
    """After each call `ruling` is what to show, and `moves` is the game so far.

    `doubts` are places that the camera should read again. The view that brings them completes the last one.
    With the `memo` that went with the `played` moves, it goes on as if it had never stopped.
    """

    def __init__(self, setup: Setup, played: Sequence[Move] = (), memo: bytes = b"") -> None:
        self._first = new_game(setup)
        log, saved = replayed(self._first, played), memos.unpacked(memo)
        saved = saved or memos.Memo(Start(len(log)), Evidence())
        self._observer = Observer(saved.evidence, saved.covers)
        self._announcer = Announcer(self._observer)
        self._announcer.called, self._announcer.asked = saved.called, saved.asked
        self._taking_back = saved.taking_back
        self._looks, self._looked_at = 0, 0.0
        self.doubts: tuple[Outline, ...] = ()
        self.ruling = Ruling(self._first)
        self._begin(log, saved.start)
        self._judge()

    @property
    def moves(self) -> list[Move]:
        """The moves that are no longer provisional. Late evidence may still amend those of this round."""
        return self._logged + self._announcer.settled

    @property
    def questions(self) -> list[Question]:
        """All that stand. The ruling asks them one at a time."""
        return [question for question, *_ in self._announcer.questions]

    @property
    def memo(self) -> bytes:
        """Empty while there is nothing to know beyond the log."""
        evidence, said = self._observer.evidence, self._announcer
        if not evidence.piles or self._is_over:
            return b""
        covers = self._observer.covers.lasting()
        return memos.packed(
            memos.Memo(self._start, evidence, said.called, said.asked, covers, self._taking_back)
        )

    @property
    def milestone(self) -> Hashable:
        """It changes when the memo is worth saving: with each turn, foul, question and answer."""
        evidence, said = self._observer.evidence, self._announcer
        if not evidence.piles:
            return None
        ended = self._consensus.leader.turn if self.ruling.provisional else None
        held = self._consensus.closed > len(said.settled) and ended
        heard = len(evidence.words), len(evidence.answers), self._resumed_at, self._taking_back
        return self._start, held, said.called, said.asked, heard

    def see(self, view: TableView, *, unbroken: bool = True) -> Ruling:
        """Unless the view follows the last one `unbroken`, anything may have happened in between."""
        again = bool(self.doubts) and 0 <= view.seconds - self._looked_at <= _SECOND_LOOK_SECONDS and unbroken
        again &= view.moving == self._observer.view.moving
        self._looks, self._looked_at = (self._looks + 1, self._looked_at) if again else (0, view.seconds)
        doubts = self._observer.see(view, unbroken=unbroken, second_look=again)
        self._announcer.note_look()
        if doubts and self._looks < _SECOND_LOOKS:
            self.doubts = tuple(doubts)
            return self.ruling
        return self._judge()

    def wait(self, seconds: float) -> Ruling:
        """Time has passed, and the table is still."""
        self._observer.wait(seconds)
        return self._judge()

    def play(self, move: Move) -> Refusal | None:
        """A move by touch. It outranks the camera, and settles the provisional moves before it."""
        state, leader = self.ruling.state, self._consensus.leader
        if isinstance(after := apply(state, move), Refusal):
            return after
        log = [*self._shown, Played(move, after, ends=True)]
        goes_on = after.last_round == state.last_round and not isinstance(move, _RESEATING)
        if isinstance(move, moves.TurnMove):
            self._overrule_undoing()
        is_evidence = leader.phase is Phase.PLAYING or not isinstance(move, moves.TurnMove | moves.SetTurn)
        if (
            goes_on
            and is_evidence
            and not self.ruling.going_out
            and self._observer.evidence.piles
            and not self._taking_back
        ):
            self._observer.hear(tap=(write_move(move), state.current.name))
            self._judge()
            if [each.move for each in self._leading[: len(log)]] == [each.move for each in log]:
                self._announcer.settled = [each.move for each in log[len(self._logged) :]]
                self._judge()
                return None
        # While a going out is provisional, the screen shows the state before it, and a tap refers to that.
        again = self.ruling.going_out and goes_on and not isinstance(move, moves.TurnMove)
        self._start_anew(log, leader.ended - TICK if again else None)
        return None

    def settle(self) -> None:
        """Takes all turns that have ended as made, and what is likely of the last."""
        consensus = self._consensus
        self._start_anew(self._leading[: len(self._log) + max(consensus.closed, consensus.agreed(LIKELY))])

    def keep_provisional(self) -> None:
        """Takes the provisional moves as made, so that the last of them can be undone."""
        self._announcer.settled += self.ruling.provisional

    def follow(self, played: Sequence[Move], *, undone: bool = False) -> None:
        """The game's moves were changed on the screen. What was `undone` is to be taken back on the table."""
        old, log = self._leading[: len(self.moves)], replayed(self._first, played)
        remedies = [
            remedy
            for place in range(len(old) - 1, len(log) - 1, -1)
            for remedy in undoing.remedies_for(
                old[place].move, old[place - 1].state if place else self._first, old[place].state
            )
        ]
        if undone:
            self._resume(log, (*self._taking_back, *remedies))
            return
        for place, each in enumerate(old):
            before = old[place - 1].state if place else self._first
            if each.move not in played[max(0, place - 1) : place + 2]:
                self._taking_back += tuple(undoing.remedies_for(each.move, before, each.state))
        self._overrule_undoing(log[-1].state if log else self._first)
        # Turns that are in doubt are not in the log yet, so they are weighed again.
        settled = len(self._announcer.settled)
        goes_back = len(log) == len(old) or (len(log) < len(old) and self._consensus.closed > settled)
        self._start_anew(log, self._beam.ended(settled) if goes_back else None)

    def answer(self, question_id: int, option: Option) -> bool:
        """False if that question no longer stands, or has no such answer."""
        for question, subject, decision in self._announcer.questions:
            is_card = isinstance(option, Card) and not option.is_half_known
            if question.id == question_id and (
                option in question.options or (is_card and question.takes_any_card)
            ):
                if question.topic is Topic.WHICH_CARD:
                    self._name_card(
                        subject.number, option if isinstance(option, Card) else None, decision.turn
                    )
                else:
                    self._answer(subject, str(option), decision.turn)
                return True
        return False

    def put_right(self, foul_id: int) -> None:
        """The players say that they have put a foul right, whatever the camera still shows."""
        self._note_answer(foul_id, FoulAnswer.PUT_RIGHT)

    def let_stand(self, foul_id: int) -> None:
        self._note_answer(foul_id, FoulAnswer.LET_STAND)

    def misread(self, foul_id: int, card_id: int | None = None, card: Card | None = None) -> None:
        """A card of a foul is really `card`, or none.

        Without a card, the dice were misread or a card overlooked.
        """
        if not self._foul(foul_id):
            return
        turn = self._consensus.turn_of(foul_id)
        if card_id:
            self._name_card(card_id, card, turn)
        else:
            corrections.distrust_dice(self._observer.evidence, foul_id)
            self._answer(Subject(Topic.FOUL, foul_id), str(False), turn)

    def tower_misread(self, foul_id: int, field: int) -> None:
        """The tower of a foul really stands on `field`."""
        if self._foul(foul_id):
            corrections.name_field(self._observer.evidence, foul_id, field)
            self._judge_anew(self._consensus.turn_of(foul_id))

    def judge_now(self) -> None:
        """The player is done laying, so what lies there is a foul if it is not valid."""
        self._observer.hear(done=True)
        self._judge()

    def confirm_round(self) -> None:
        if self.ruling.going_out and self._consensus.leader.state.winner:
            self._start_anew(self._leading)
        elif self.ruling.going_out:
            self._observer.hear(confirmed=True)
            self._judge()

    def not_out(self) -> None:
        if self.ruling.going_out:
            turn = self._consensus.leader.turn - 1
            self._answer(Subject(Topic.CARDS_LEFT, turn, self.ruling.state.current.name), SOME, turn)

    @property
    def _leading(self) -> list[Played]:
        """The whole game as the likeliest hypothesis has it."""
        return [*self._log, *self._consensus.leader.played]

    @property
    def _shown(self) -> list[Played]:
        count = len(self.moves) + len(self.ruling.provisional) - bool(self.ruling.going_out)
        return self._leading[:count]

    @property
    def _logged_state(self) -> State:
        return self._log[-1].state if self._log else self._first

    @property
    def _is_over(self) -> bool:
        return bool(self._logged_state.winner)

    @property
    def _resumed_at(self) -> float:
        """The time of the last undo, or of the beam's start."""
        undos = (each.time for each in reversed(self._observer.evidence.instants) if each.undone is not None)
        return next(undos, self._start.time)

    @property
    def _unsettled(self) -> frozenset[str]:
        return frozenset(each.owner for each in self._taking_back if each.do is RemedyKind.TAKE_FROM_PILE)

    def _foul(self, foul_id: int) -> Foul | None:
        return next((foul for foul in self.ruling.fouls if foul.id == foul_id), None)

    def _note_answer(self, foul_id: int, word: FoulAnswer) -> None:
        if self._foul(foul_id):
            self._observer.evidence.words[foul_id] = word
            self._judge_anew(self._consensus.turn_of(foul_id))

    def _answer(self, subject: Subject, option: str, turn: int) -> None:
        self._observer.evidence.answers[subject] = option
        self._observer.hear(answered=subject)
        if subject in dict(self._start.unsure_levels):
            self._begin(self._log, self._start)
        self._judge_anew(turn)

    def _name_card(self, number: int, card: Card | None, turn: int) -> None:
        evidence = self._observer.evidence
        corrections.name_card(evidence, number, card)
        # Another card that was read as this one is in doubt from now on.
        is_unique = card is not None and card.is_number
        touched = (
            c for c in evidence.cards.values() if c.id == number or (is_unique and c.belief.best == card)
        )
        self._judge_anew(turn, min((each.born.after for each in touched), default=inf))

    def _judge_anew(self, turn: int, time: float = inf) -> None:
        """A player's word bears on that turn and time, however long ago they are."""
        self._beam.rewind(min(time, self._beam.before_turn(turn)))
        self._judge(checked=True)

    def _overrule_undoing(self, state: State | None = None) -> None:
        """A move was given in place of the undone ones: the camera had misread what still lies there."""
        for remedy in self._taking_back:
            for card in undoing.surplus_cards(remedy, state or self.ruling.state, self._observer.evidence):
                card.dismissed = True
        self._taking_back = ()

    def _begin(self, log: Sequence[Played], start: Start) -> None:
        """The moves of the log that follow the start stay settled as long as the beam bears them out."""
        self._log, self._start = list(log[: start.count]), start
        self._logged = [each.move for each in self._log]
        self._announcer.settled = [each.move for each in log[start.count :]]
        evidence = self._observer.evidence
        roots = first_hypotheses(self._first, self._log, start, evidence)
        self._beam, self._consensus = Beam(roots, start.time, evidence), Consensus(roots, self._logged_state)
        self._observer.revise(-inf)

    def _resume(self, log: Sequence[Played], taking_back: tuple[Remedy, ...]) -> None:
        """After an undo. While a question or a foul about earlier moves stands, their hypotheses are kept."""
        evidence, leader, kept = self._observer.evidence, self._consensus.leader, log[len(self._log) :]
        unjudged = self._resumed_at if self._taking_back else inf
        self._taking_back = taking_back
        is_asked = any(decision.step < len(kept) for *_, decision in self._announcer.questions)
        is_asked |= any(isinstance(foul.move, _OF_LAID_CARDS) for foul in self.ruling.fouls)
        if not (
            (is_asked or (kept and self._start.time < unjudged < inf))
            and leader.phase is Phase.PLAYING
            and kept[-1].state.round == leader.state.round
            and [each.move for each in log] == [each.move for each in self._leading[: len(log)]]
        ):
            self._start_anew(log)
            return
        self._announcer.settled = [each.move for each in kept]
        self._observer.hear(undone=kinds_of(leader.played[len(kept) :]), unsettled=self._unsettled)
        evidence.instants[:-1] = [e for e in evidence.instants[:-1] if e.time <= unjudged or e.answered]
        self._judge()

    def _start_anew(self, log: Sequence[Played], time: float | None = None) -> None:
        """From this log, and from the table as it is now or was at that time."""
        observer, floor = self._observer, self._consensus.leader.floor
        evidence = observer.evidence
        since = (evidence.now if time is None else time) if evidence.piles else -inf
        evidence.instants = [
            each
            for each in evidence.instants
            if not (each.tap or each.answered or each.confirmed) and each.undone is None
        ]
        evidence.answers = {}
        if evidence.piles:
            observer.hear()
        self._begin(log, Start(len(log), since, floor, self._unsettled, self._unsure_levels(log)))
        self._judge()

    def _unsure_levels(self, log: Sequence[Played]) -> tuple[tuple[Subject, bool], ...]:
        """The questions about the last round that still stand if this log is taken as true."""
        leader, state = self._consensus.leader, log[-1].state if log else self._first
        return tuple(
            (subject, leader.decisions[subject].weights.get(True, 0) > 1 / 2)
            for _, subject, _ in self._announcer.questions
            if subject.topic is Topic.HAD_LAID
            and subject in leader.decisions
            and subject.player in state.names
            if state.round == leader.state.round and not state.winner
            if state.player(subject.player).level == leader.state.player(subject.player).level
        )

    def _judge(self, *, checked: bool = False) -> Ruling:
        observer, announcer = self._observer, self._announcer
        if self._taking_back and undoing.has_played_on(observer.evidence, self._resumed_at):
            self._taking_back = ()
        until = self._resumed_at if self._taking_back else inf
        changed = not self._is_over and (self._beam.update(observer.revised, until) or checked)
        observer.revised = inf
        if not self._beam.leaves:
            self._start_anew(self._leading[: len(self.moves)])
            return self.ruling
        if changed:
            self._consensus = Consensus(self._beam.leaves, self._logged_state)
        if self._taking_back:
            return self._await_taking_back()
        changed |= not self._consensus.leader.played
        self.ruling = announcer.ruling(self._consensus, changed=changed, checked=checked)
        self.doubts = announcer.checks
        self._move_start()
        return self.ruling

    def _await_taking_back(self) -> Ruling:
        state = self._consensus.leader.state
        left = tuple(
            each for each in self._taking_back if undoing.is_open(each, state, self._observer.evidence)
        )
        if not left:
            self._resume(self._leading, left)
        else:
            self._taking_back = left
            ruling = self._announcer.ruling(self._consensus, changed=True)
            self.ruling, self.doubts = (
                replace(ruling, waiting=Waiting(Wait.TAKING_BACK, remedies=self._taking_back)),
                (),
            )
        return self.ruling

    def _move_start(self) -> None:
        """A round that is over and beyond question leaves the beam, so a long game gets no slower."""
        leader, end = self._consensus.leader, self._consensus.round_end
        if end is None or end >= len(self._announcer.settled):
            return
        if leader.state.winner:
            self._start_anew(self._leading)
        elif (
            leader.phase is Phase.PLAYING
            and leader.turn % TURNS_A_ROUND > 1
            and not self.questions
            and leader.swept > self._start.time
        ):
            # A level that was laid unseen is made up for right after the round's end.
            end += sum(
                isinstance(each.move, moves.SetLevel)
                for each in leader.played[end + 1 : end + 1 + len(leader.state.players)]
            )
            log = self._leading[: len(self.moves)]
            self._observer.evidence.forget(leader.swept)
            self._begin(log, Start(len(self._log) + end + 1, leader.swept, leader.swept))
            self._judge()
