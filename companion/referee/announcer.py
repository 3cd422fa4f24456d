"""What to say: turns the leaves into the log and a ruling, and keeps to what it has said while that holds."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from companion.referee.calls import due_fouls, place_to_check
from companion.referee.consensus import CERTAIN, LIKELY, SURE, Consensus
from companion.referee.evidence.observer import Observer
from companion.referee.evidence.record import Subject
from companion.referee.hypothesis import TURNS_A_ROUND, Decision, Phase
from companion.referee.questions import OpenPoint, doubts, foul_question, question_id, question_of
from companion.referee.reminders import reminders
from companion.referee.ruling import Foul, Question, Ruling, Topic
from companion.referee.waiting import waiting_for
from companion.rules.moves import Move
from companion.table.geometry import Outline

# A foul's place is read so many more times before it is called.
_CHECKS = 3


class Announcer:
    """`settled` are the beam's moves in the log. `checks` are the places of fouls about to be called."""

    def __init__(self, observer: Observer) -> None:
        self._observer = observer
        self.settled: list[Move] = []
        self.called: frozenset[int] = frozenset()
        self.asked: frozenset[int] = frozenset()
        self.questions: list[tuple[Question, Subject, Decision]] = []
        self.checks: tuple[Outline, ...] = ()
        self._doubts: list[OpenPoint] = []
        self._checked: Counter[int] = Counter()

    def note_look(self) -> None:
        self._checked.update(self._checked.keys())

    def ruling(self, consensus: Consensus, *, changed: bool, checked: bool = False) -> Ruling:
        """If a player has just `checked` the table, a foul needs no further look."""
        observer, leader = self._observer, consensus.leader
        fouls, unsure = self._fouls(consensus, checked=checked)
        if changed:
            self._doubts = doubts(consensus, observer.evidence, self.asked)
        # A foul's own cards are corrected on its screen.
        fouled = {card.id for foul in fouls for card in foul.cards}
        ripe = (
            d
            for d in self._doubts
            if d.ripe and not (d.subject.topic is Topic.WHICH_CARD and d.subject.number in fouled)
        )
        self.questions = [
            (question_of(each, consensus, observer.evidence, observer.view), each.subject, each.decision)
            for each in ripe
        ]
        # A question about a card says more, and mostly settles the foul as well.
        self.questions = self.questions or [foul_question(each, consensus) for each in unsure]
        self.asked = frozenset(question.id for question, *_ in self.questions)
        held = self._held(consensus)
        shown = self._settle(consensus, held)
        state = consensus.state_after(shown)
        upto = held + 1 if held is not None and consensus.is_going_out else shown
        laying = leader.laying if shown >= consensus.closed else None
        if laying and laying.fit and not state.player(laying.player).laid:
            laying = replace(laying, fit=None)
        return Ruling(
            state,
            tuple(each.move for each in leader.played[len(self.settled) : upto]),
            laying,
            leader.state.last_round if consensus.is_going_out else None,
            fouls,
            self.questions[0][0] if self.questions else None,
            waiting_for(consensus, state, observer, self._doubts),
            tuple(reminders(consensus, state, observer.view.stones)),
        )

    def _fouls(self, consensus: Consensus, *, checked: bool) -> tuple[tuple[Foul, ...], list[Foul]]:
        """Those to call, and those to ask about."""
        evidence, view = self._observer.evidence, self._observer.view
        due = list(due_fouls(consensus, evidence, view, self.called))
        shown = {foul.id for foul, _ in due if question_id(Subject(Topic.FOUL, foul.id)) in self.asked}
        self._checked = Counter(
            {
                foul.id: _CHECKS if checked or foul.id in self.called | shown else self._checked[foul.id]
                for foul, _ in due
            }
        )
        places = {foul.id: place_to_check(foul, view) for foul, _ in due if self._checked[foul.id] < _CHECKS}
        self.checks = tuple(outline for place in places.values() for outline in place)
        due = [(foul, is_sure) for foul, is_sure in due if not places.get(foul.id)]
        fouls = tuple(foul for foul, is_sure in due if is_sure)
        self.called = frozenset(foul.id for foul in fouls)
        unsure = (foul for foul, is_sure in due if not is_sure)
        return fouls, [foul for foul in unsure if Subject(Topic.FOUL, foul.id) not in evidence.answers]

    def _held(self, consensus: Consensus) -> int | None:
        """The place of a move that ends a round, as long as that is not to be believed."""
        end, leader = consensus.round_end, consensus.leader
        if end is None or consensus.is_going_out:
            return end
        if leader.state.winner:
            instants = self._observer.evidence.instants
            is_final = not self.questions and bool(instants) and instants[-1].still
            unclear = any(each.decision.turn >= leader.turn - 1 for each in self._doubts)
            return None if (consensus.outcome_weight >= CERTAIN and not unclear) or is_final else end
        goes_on = leader.phase is Phase.PLAYING and leader.turn % TURNS_A_ROUND > 0
        return None if consensus.outcome_weight >= SURE or goes_on or not self._may_ask(end) else end

    def _may_ask(self, end: int) -> bool:
        return any(each.decision.step <= end for each in self._doubts)

    def _settle(self, consensus: Consensus, held: int | None) -> int:
        """Brings `settled` up to date. Returns how many of the leader's moves are shown."""
        leader, closed, likely = consensus.leader, consensus.closed, consensus.agreed(LIKELY)
        played: Sequence[Move] = [each.move for each in leader.played]
        count = consensus.turn_start(consensus.agreed(SURE))
        if count < closed:
            # What the table has not settled within a lap, and nobody is asked about, it will not settle.
            lap = [place + 1 for place, each in enumerate(leader.played) if each.ends][
                -len(leader.state.players) - 1 :
            ]
            over = consensus.round_end + 1 if consensus.round_end is not None else 0
            asked = min((each.decision.step for each in self._doubts), default=closed)
            count = max(
                count,
                consensus.turn_start(
                    min(asked, max(over, lap[0] if len(lap) > len(leader.state.players) else 0))
                ),
            )
        pairs = enumerate(zip(self.settled, played, strict=False))
        same = next((place for place, (old, new) in pairs if old != new), min(len(self.settled), len(played)))
        count = max(count, consensus.turn_start(same))
        shown = max(likely, closed)
        if (
            likely < closed == len(played)
            and consensus.weight(lambda leaf: leaf.turn >= leader.turn) < LIKELY
        ):
            shown = max(closed - 1, count)
        elif likely < closed:
            shown = self._open_turn(consensus)
        if held is not None:
            shown = held
            count = held if count >= held or consensus.agreed(SURE) >= held else count
        elif leader.state.winner:
            count = shown = len(played)
        self.settled = list(played[:count])
        return max(shown, count)

    def _open_turn(self, consensus: Consensus) -> int:
        """While an earlier turn is in doubt, this one is shown as far as it is not."""
        steps = (each.decision.step for each in self._doubts if each.decision.step >= consensus.closed)
        return min(len(consensus.leader.played), min(steps, default=len(consensus.leader.played)))
