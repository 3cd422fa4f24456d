"""The end of a round: going out, the sweep, and what to ask when they disagree."""

from enum import Enum, auto
from itertools import takewhile

from companion.referee.case import Case, Inquiry
from companion.referee.dealing import Deal, old_tops
from companion.referee.journal import ends_round
from companion.referee.lying import counting
from companion.referee.memory.cards import KnownCard
from companion.referee.miscounts import Miscounts
from companion.referee.overlooked_levels import ask_had_laid, overlooked_levels
from companion.referee.ruling import Option, Question, Topic
from companion.referee.sweep import is_being_swept, is_swept
from companion.rules import moves
from companion.rules.engine import apply
from companion.rules.state import Player, State


class Phase(Enum):
    PLAYING = auto()
    # The cards are gone, and it is not known who went out.
    ASKING = auto()
    DEALING = auto()


class Rounds:
    def __init__(self, case: Case) -> None:
        self.phase = Phase.PLAYING
        self.miscounts = Miscounts(case, self.confirm)
        self._case = case
        self._deal = Deal(case)
        # The players with cards before them that were never accepted as a level.
        self._maybe_laid: set[str] = set()
        # Those of them who seem to have a whole level lying there when the round ends.
        self._overlooked: list[str] = []
        self._outcome: Inquiry | None = None
        self._left_lying: list[KnownCard] = []

    def follow(self) -> bool:
        """Whether a round is being played, so that there are turns to look for."""
        case = self._case
        if self.phase is Phase.PLAYING and not case.journal.held and is_swept(case, case.state):
            self._swept()
        if case.journal.held:
            self._follow_going_out()
        if self.phase is Phase.ASKING:
            self._follow_sweep()
        if self.phase is Phase.DEALING and self._deal.follow():
            self.phase = Phase.PLAYING
        if self._playing:
            self._maybe_laid = set(case.survey(case.state).loose)
            self.miscounts.doubt_pause()
        return self._playing

    @property
    def _playing(self) -> bool:
        journal = self._case.journal
        return self.phase is Phase.PLAYING and not journal.held and not journal.state.winner

    def confirm(self) -> None:
        """The round is over, and what lies on the table belongs to it."""
        case = self._case
        overlooked = self._overlooked if case.journal.held and not case.journal.state.winner else []
        case.journal.held, case.inquiries, case.misplaced = False, [], {}
        for name in overlooked:
            ask_had_laid(case, name)
        self._overlooked = []
        case.forget_turn()
        self._await_deal(Phase.DEALING)

    def await_first_deal(self) -> None:
        self.phase, self._deal = Phase.DEALING, Deal(self._case)

    def play_on(self) -> None:
        """A tap has shown that a round is being played."""
        if self.phase is Phase.DEALING:
            for player in self._case.journal.state.players:
                self._case.memory.pile(player).account(unseen_beneath=True)
        self._case.inquiries = [each for each in self._case.inquiries if each is not self._outcome]
        self.phase = Phase.PLAYING

    def reopen(self) -> None:
        """The round's end was undone. If its cards are gone, the players must say how it ended."""
        case = self._case
        for card in self._left_lying:
            card.dismissed = False
        case.memory.rows.revise()
        case.inquiries = [each for each in case.inquiries if each.question.topic is not Topic.HAD_LAID]
        case.sure &= not is_swept(case, case.journal.state)
        self.play_on()

    def not_out(self) -> None:
        self._overlooked = []
        self.miscounts.not_out()

    def _follow_going_out(self) -> None:
        case, journal = self._case, self._case.journal
        line, after, stones = journal.lines[-1], journal.state, case.memory.stones.seen
        out = after.player(line.player)
        stone_moved = stones is not None and stones.levels.get(out.colour or "") == out.level
        self.miscounts.find_last_discard(line)
        rests = after.winner and self.miscounts.has_stopped(line)
        self._overlooked = list(dict.fromkeys([*self._overlooked, *overlooked_levels(case, line)]))
        swept = is_being_swept(case, line.before)
        rivals = any(each.laid and each.name != line.player for each in line.before.players)
        if swept and rivals and not (stone_moved or case.sure) and line.move == moves.Discard((None,)):
            journal.cut(len(journal.lines) - 1)
            case.forget_turn()
            self._swept()
        elif swept or stone_moved or rests:
            self.confirm()
        elif self.miscounts.goes_on(line):
            self.not_out()

    def _swept(self) -> None:
        """The cards are gone although, by the count, nobody has gone out."""
        case, journal = self._case, self._case.journal
        case.commit_pending()
        last = [turn.last for turn, _ in zip(journal.turns(), range(2), strict=False)]
        for inquiry in case.inquiries:
            if inquiry.question.topic is Topic.CARDS_LEFT and inquiry.line in last:
                inquiry.settle(0)
                return
        after = apply(journal.state, moves.Discard((None,)))
        if case.sure and isinstance(after, State) and ends_round(journal.state, after):
            journal.append(moves.Discard((None,)), case.memory.now)
            self.confirm()
            return
        self._await_deal(Phase.ASKING)
        names = tuple(player.name for player in self._from_turn(journal.state))
        case.inquiries = []
        state = journal.state
        self._outcome = case.ask(
            Question(Topic.WHO_WENT_OUT, (*names, None)), lambda out: self._went_out(state, out)
        )

    def _went_out(self, state: State, out: Option) -> None:
        """Asks after each player who may have laid unseen, then ends the round."""
        name = out if isinstance(out, str) else None
        before = takewhile(lambda player: player.name != name, self._from_turn(state) if name else ())
        unseen = {player.name for player in before} | self._maybe_laid
        unseen |= {player.name for player in state.players if not self._case.memory.seat(player)}
        doubtful = [each.name for each in state.players if each.name in unseen - {name} and not each.laid]

        def go_on(laid: tuple[str, ...], rest: list[str]) -> None:
            if rest:
                self._outcome = self._case.ask(
                    Question(Topic.HAD_LAID, (True, False), rest[0]),
                    lambda yes: go_on((*laid, rest[0]) if yes else laid, rest[1:]),
                )
            else:
                self._end(state, moves.EndRound(name, laid))

        go_on(tuple(each.name for each in state.players if each.laid and each.name != name), doubtful)

    def _end(self, state: State, outcome: moves.EndRound) -> None:
        case, journal = self._case, self._case.journal
        if self.phase is not Phase.ASKING:
            # The next round has begun on a guess.
            guess = next((line for line in journal.lines if line.before is state), None)
            if guess and guess.move != outcome and not journal.rewrite([guess], [outcome]):
                journal.cut(journal.lines.index(guess))
                journal.append(outcome, case.memory.now)
                case.forget_turn()
                case.sure = False
            return
        journal.append(outcome, case.memory.now)
        for player in state.players:
            tower = case.memory.tower(player)
            if len(tower.fields) == 1 and tower.fields != (player.field,):
                journal.append(moves.SetField(player.name, tower.fields[0]), case.memory.now)
        case.misplaced, self.phase = {}, Phase.DEALING
        case.forget_turn()

    def _follow_sweep(self) -> None:
        """While nobody answers, the cards may come back, or the stones and the deal show the outcome."""
        case, state = self._case, self._case.journal.state
        fresh = self._deal.fresh_tops()
        if any(row.visible for rows in case.survey(state).rows.values() for row in rows):
            self.play_on()
        elif fresh and self._outcome in case.inquiries and self._outcome.question.topic is Topic.WHO_WENT_OUT:
            stones = case.memory.stones.seen
            gains = {
                p.name: stones.levels.get(p.colour or "", p.level) - p.level for p in state.players if stones
            }
            outs = [name for name, gain in gains.items() if gain == 2]
            if len(outs) == 1 and [player.name for player in fresh] == outs:
                laid = (p.name for p in state.players if p.name != outs[0] and (p.laid or gains[p.name] == 1))
                case.inquiries = []
                self._end(state, moves.EndRound(outs[0], tuple(laid)))
            elif len(fresh) > 1:
                laid_names = [player.name for player in self._from_turn(state) if player.laid]
                out = next(iter([*outs, *laid_names]), state.turn)
                self._end(state, moves.EndRound(out, tuple(name for name in laid_names if name != out)))

    def _await_deal(self, phase: Phase) -> None:
        memory = self._case.memory
        self.phase, self._deal = phase, Deal(self._case, old_tops(self._case))
        if phase is Phase.DEALING:
            cards = (card for row in memory.rows.rows for card in counting(row))
            self._left_lying = [card for card in cards if card.since < memory.now]
            for card in self._left_lying:
                card.dismissed = True
            memory.rows.revise()

    @staticmethod
    def _from_turn(state: State) -> list[Player]:
        first = state.players.index(state.current)
        return [*state.players[first:], *state.players[:first]]
