"""The end of a round: going out, the sweep, and what to ask when they disagree."""

from enum import Enum, auto
from functools import partial
from itertools import takewhile

from companion.referee.case import Case, Inquiry
from companion.referee.dealing import Deal, old_tops
from companion.referee.journal import Line, ends_round
from companion.referee.lying import counting
from companion.referee.ruling import Option, Question, Topic
from companion.referee.turns import new_cards
from companion.rules import moves
from companion.rules.engine import apply, apply_all
from companion.rules.levels import LAST_LEVEL
from companion.rules.state import Player, State
from companion.table.table_view import PileState

# Nobody sweeps the table after the last round. The game is over once play has stopped for this long.
WIN_SECONDS = 25
_MOST_MISCOUNTED = 2
_CARDS_LEFT = (0, 1, 2, 3)
# One turn draws at most this many cards from the discard piles.
_MOST_TAKEN = 2


class Phase(Enum):
    PLAYING = auto()
    # The cards are gone, and it is not known who went out.
    ASKING = auto()
    DEALING = auto()


class Rounds:
    def __init__(self, case: Case) -> None:
        self.phase = Phase.PLAYING
        self._case = case
        self._deal = Deal(case)
        # The players with cards before them that were never accepted as a level.
        self._maybe_laid: set[str] = set()
        # Those of them who seem to have a whole level lying there when the round ends.
        self._overlooked: list[str] = []
        self._outcome: Inquiry | None = None
        self._doubted: Line | None = None

    def follow(self) -> bool:
        """Whether a round is being played, so that there are turns to look for."""
        case = self._case
        if self.phase is Phase.PLAYING and not case.journal.held and self._is_swept(case.state):
            self._swept()
        if case.journal.held:
            self._follow_going_out()
        if self.phase is Phase.ASKING:
            self._follow_sweep()
        if self.phase is Phase.DEALING and self._deal.follow():
            self.phase = Phase.PLAYING
        if self._playing:
            self._maybe_laid = set(case.survey(case.state).loose)
            self._doubt_win()
            self._doubt_last_discard()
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
            case.ask(Question(Topic.HAD_LAID, (True, False), name), partial(self._move_up, name))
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

    def not_out(self) -> None:
        """The player who was counted out still holds cards. One is assumed until they say how many."""
        journal = self._case.journal
        line, self._overlooked = journal.lines[-1], []
        hand = line.before.current.hand
        if journal.held and journal.insert(line, [moves.SetHand(line.player, hand + 1)]):
            self.ask_cards_left(line, journal.lines[-2])

    def ask_cards_left(self, line: Line, recount: Line | None = None) -> None:
        """`line` is a discard. `recount` is the guess at the hand that was put before it, if any."""
        journal = self._case.journal
        counted, left = (recount or line).before.current.hand, _left_after(recount or line, line.move)

        def settle(cards: Option) -> None:
            assert isinstance(cards, int)
            if line not in journal.lines:
                return
            if not cards:
                journal.cut(journal.lines.index(line) + 1)
            recounted = [moves.SetHand(line.player, counted + cards - left)] if cards != left else []
            if recount:
                journal.rewrite([recount], recounted)
            elif recounted:
                journal.insert(line, recounted)
            self._case.forget_turn()
            if ends_round(line.before, journal.state):
                self.confirm()

        self._case.withdraw(line)
        self._case.ask(Question(Topic.CARDS_LEFT, _CARDS_LEFT, line.player), settle, line)

    def _doubt_win(self) -> None:
        """Nobody sweeps after a win, so only the pause shows that a hand was counted too high."""
        case, turn = self._case, next(self._case.journal.turns(), None)
        if turn is None or turn.last is self._doubted or case.inquiries:
            return
        player, paused = case.journal.state.player(turn.player), case.memory.now - turn.ended
        may_win = player.laid and player.level == LAST_LEVEL - 1 and player.hand <= _MOST_MISCOUNTED
        if may_win and paused >= WIN_SECONDS and not any(t.moves or new_cards(t) for t in case.pending):
            self._doubted = turn.last
            self.ask_cards_left(turn.last)

    def _doubt_last_discard(self) -> None:
        """Nor does anything follow a winning discard that the camera has missed."""
        case = self._case
        turn = case.pending[0] if len(case.pending) == 1 else None
        if turn is None or turn.offences or not turn.player.laid or turn.player.hand != 1:
            return
        pile, added = case.memory.pile(turn.player), [each.card.since for each in turn.moves if each.card]
        missed = not pile.visible or pile.stirred > turn.used.began
        if added and missed and case.memory.now - max(added) >= WIN_SECONDS:
            ended = case.search.assumed(case.journal.state, case.used)
            if ended.state.winner and not ended.recounted:
                case.commit([ended])
                self.ask_cards_left(case.journal.lines[-1])

    def _move_up(self, name: str, laid: Option) -> None:
        journal = self._case.journal
        if laid and name in journal.state.names and not (player := journal.state.player(name)).laid:
            journal.append(moves.SetLevel(name, min(player.level + 1, LAST_LEVEL)), self._case.memory.now)

    def _note_overlooked(self, line: Line) -> None:
        """Cards that are laid out after the last discard are only being shown."""
        state = line.before
        for name, rows in self._case.survey(state).loose.items():
            level, lay = state.level_of(name), sum(c.since < line.at for row in rows for c in counting(row))
            if (
                level
                and lay >= level.size - 1
                and not state.player(name).laid
                and name not in self._overlooked
            ):
                self._overlooked.append(name)

    def _follow_going_out(self) -> None:
        case, journal = self._case, self._case.journal
        line, after, stones = journal.lines[-1], journal.state, case.memory.stones.seen
        lying, out = case.survey(line.before), after.player(line.player)
        gone = sum(not rows for rows in lying.rows.values())
        stone_moved = stones is not None and stones.levels.get(out.colour or "") == out.level
        piles = (case.memory.pile(player) for player in after.players)
        stirred = max([line.at, *(change.at for pile in piles for change in pile.changes())])
        rests = after.winner and case.memory.now - stirred >= WIN_SECONDS and not case.inquiries
        self._note_overlooked(line)
        swept = (2 * gone > len(lying.rows) > 0 and self._cleared(line.before)) or self._is_swept(line.before)
        rivals = any(each.laid and each.name != line.player for each in line.before.players)
        if swept and rivals and not (stone_moved or case.sure) and line.move == moves.Discard((None,)):
            journal.cut(len(journal.lines) - 1)
            case.forget_turn()
            self._swept()
        elif swept or stone_moved or rests:
            self.confirm()
        elif self._goes_on(line):
            self.not_out()

    def _goes_on(self, line: Line) -> bool:
        case = self._case
        state = apply_all(line.before, [moves.SetHand(line.player, line.before.current.hand + 1), line.move])
        if not isinstance(state, State) or ends_round(line.before, state):
            return False
        turn = case.search.explain(state, case.used)[0]
        moved = any(isinstance(each.move, moves.MoveTo) for each in turn.moves)
        return not turn.cost and (moved or turn.ended is not None)

    def _cleared(self, state: State) -> int:
        """How many piles have lost all their cards or been turned over."""
        piles = [self._case.memory.pile(player) for player in state.players]
        return sum(bool(p.stack) and p.state in (PileState.EMPTY, PileState.FACE_DOWN) for p in piles)

    def _is_swept(self, state: State) -> bool:
        memory = self._case.memory
        lying, piles = self._case.survey(state), [memory.pile(player) for player in state.players]
        watched = {key: rows for key, rows in lying.rows.items() if memory.seat(state.player(key[0]))}
        if any(row.visible or row.fading for rows in watched.values() for row in rows):
            return False
        gone = [key for key, rows in watched.items() if not rows]
        remain = sum(p.visible and p.top is not None and p.top.card in p.stack[-2:] for p in piles)
        if watched:
            return 2 * len(gone) > len(watched) and (not remain or len({owner for owner, _ in gone}) > 1)
        cleared, draw = self._cleared(state), memory.view.draw
        no_draw_pile = draw is not None and draw.state is PileState.EMPTY
        return not remain and (cleared > _MOST_TAKEN or (cleared > 1 and no_draw_pile))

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
            for card in (card for row in memory.rows.rows for card in row.cards if card.since < memory.now):
                card.dismissed = True
            memory.rows.revise()

    @staticmethod
    def _from_turn(state: State) -> list[Player]:
        first = state.players.index(state.current)
        return [*state.players[first:], *state.players[:first]]


def _left_after(line: Line, discard: moves.Move) -> int:
    """How many cards the count leaves the player, if the discard is made in place of that line."""
    after = apply(line.before, discard)
    goes_on = isinstance(after, State) and not ends_round(line.before, after)
    return after.player(line.player).hand if isinstance(after, State) and goes_on else 0
