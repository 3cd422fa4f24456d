"""All that the referee knows of a game: the remembered table, the journal, and what is still open."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import count
from math import inf

from companion.referee.draft import Draft, Drafted, Used
from companion.referee.first_step import stands
from companion.referee.journal import Journal, Line
from companion.referee.lying import Surveyor
from companion.referee.memory.piles import Looks
from companion.referee.memory.table import TableMemory
from companion.referee.offence import Offence
from companion.referee.ruling import Option, Question
from companion.referee.search import Search
from companion.rules import moves
from companion.rules.state import State

_question_ids = count(1)


@dataclass(frozen=True, eq=False, slots=True)
class Inquiry:
    """A question, and what an answer does. `line` is the move that was made on a guess meanwhile."""

    question: Question
    settle: Callable[[Option], object]
    line: Line | None = None
    # The yes or no that the table has come to show, if any.
    shown: Callable[[], bool | None] | None = None


class Case:
    def __init__(self, state: State) -> None:
        self.memory = TableMemory()
        self.survey = Surveyor(self.memory)
        self.journal = Journal(state)
        self.inquiries: list[Inquiry] = []
        # Towers that stood on a wrong field when their turn ended, by player.
        self.misplaced: dict[str, Offence] = {}
        # The turns that are not in the journal yet. All but the last have an assumed end.
        self.pending: list[Draft] = []
        # After an assumed end, it takes a seen one to be sure again whose turn it is.
        self.sure = True
        self._moved = -inf
        self._vanished: str | None = None

    @property
    def used(self) -> Used:
        return Used(self.journal.began, self._moved, vanished=self._vanished)

    @property
    def search(self) -> Search:
        return Search(self.memory, self.survey, self.sure)

    @property
    def state(self) -> State:
        """The state to show: with the pending moves, and short of a going out that is not confirmed."""
        return self.pending[-1].state if self.pending else self.journal.playing

    def blank(self) -> Draft:
        state = self.journal.playing
        return Draft(self.memory, self.survey, state, state, self.used)

    def ask(
        self,
        question: Question,
        settle: Callable[[Option], object],
        line: Line | None = None,
        shown: Callable[[], bool | None] | None = None,
    ) -> Inquiry:
        self.inquiries.append(Inquiry(numbered(question), settle, line, shown))
        return self.inquiries[-1]

    def answer(self, inquiry: Inquiry, option: Option) -> None:
        self.inquiries.remove(inquiry)
        self.pending = []
        inquiry.settle(option)

    def answer_from_table(self) -> None:
        for inquiry in list(self.inquiries):
            if inquiry.shown and inquiry in self.inquiries and (shown := inquiry.shown()) is not None:
                self.answer(inquiry, shown)

    def withdraw(self, line: Line) -> None:
        """The table has settled what was asked about this move."""
        self.inquiries = [inquiry for inquiry in self.inquiries if inquiry.line is not line]

    def note(self, line: Line, drafted: Drafted) -> None:
        line.card, line.shaky, line.awaited = drafted.card, drafted.shaky, drafted.awaited
        if guess := drafted.guess:
            self.ask(guess.question, lambda option: self.journal.rewrite([line], guess.instead(option)), line)

    def commit(self, turns: Sequence[Draft]) -> None:
        """Enters turns into the journal, and marks their evidence as accounted for."""
        memory, journal = self.memory, self.journal
        for turn in turns:
            for drafted in turn.moves:
                line = journal.append(drafted.move, memory.now if turn.ended is None else turn.ended)
                assert isinstance(line, Line)
                self.note(line, drafted)
                journal.hold_last()
            name = turn.player.name
            if any(isinstance(each.move, moves.Roll) for each in turn.moves):
                self.misplaced.pop(name, None)
            for offence in turn.offences:
                if isinstance(offence.foul.move, moves.MoveTo):
                    self.misplaced[name] = offence
            self.sure = not turn.cost
        last = turns[-1]
        for player in last.start.players:
            pile, done = memory.pile(player), last.used.piles.get(player.name, 0)
            if player.colour and last.ended is not None and not stands(last, last.state.player(player.name)):
                # A card on the pile of a player who has not moved will never be their discard.
                later = enumerate(pile.changes(), 1)
                done = max([done, *(n for n, c in later if c.looks is Looks.PUT and c.at < last.ended)])
            gap = any(turn.gap and turn.player.name == player.name for turn in turns)
            logged = last.state.player(player.name).pile[-1:]
            pile.account(done, unseen_beneath=gap, discard=logged[0] if logged else None)
            memory.tower(player).account(last.used.towers.get(player.name, -inf))
            memory.placed(player).known += player.name in last.used.skips
        memory.rolls.account(last.used.rolls)
        self._moved, self._vanished, self.pending = last.used.moved, last.used.vanished, []
        self.survey(journal.playing).bind()

    def commit_pending(self) -> None:
        if self.pending:
            self.commit(self.pending)

    def forget_turn(self) -> None:
        """The journal was changed from outside."""
        self.pending, self._moved, self._vanished = [], -inf, None
        lines = set(self.journal.lines)
        self.inquiries = [each for each in self.inquiries if each.line is None or each.line in lines]


def numbered(question: Question) -> Question:
    return replace(question, id=next(_question_ids))
