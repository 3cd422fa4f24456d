"""Hands are counted, never seen. Asks how many cards are left when the count and the table disagree."""

from collections.abc import Callable

from companion.referee.case import Case
from companion.referee.journal import Line, ends_round
from companion.referee.memory.piles import Looks
from companion.referee.ruling import Option, Question, Topic
from companion.referee.turns import new_cards
from companion.rules import moves
from companion.rules.engine import apply, apply_all
from companion.rules.levels import LAST_LEVEL
from companion.rules.state import State

# Nobody sweeps the table after the last round. The game is over once play has stopped for this long.
_WIN_SECONDS = 25
_MOST_MISCOUNTED = 2
_CARDS_LEFT = (0, 1, 2, 3)
_ABOUT_HANDS = (Topic.CARDS_LEFT, Topic.WHO_ADDED)


class Miscounts:
    def __init__(self, case: Case, end_round: Callable[[], None]) -> None:
        self._case, self._end_round = case, end_round
        self._doubted: Line | None = None
        # A winning discard that nobody saw.
        self._assumed: Line | None = None

    def doubt_pause(self) -> None:
        self._doubt_win()
        self._doubt_last_discard()

    def not_out(self) -> None:
        """The player who was counted out still holds cards. One is assumed until they say how many."""
        journal = self._case.journal
        line = journal.lines[-1]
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
                self._end_round()

        self._doubted = line
        self._case.withdraw(line)
        self._case.ask(Question(Topic.CARDS_LEFT, _CARDS_LEFT, line.player), settle, line)

    def _doubt_win(self) -> None:
        """Nobody sweeps after a win, so only the pause shows that a hand was counted too high."""
        case, turn = self._case, next(self._case.journal.turns(), None)
        if turn is None or turn.last is self._doubted or case.inquiries:
            return
        player, paused = case.journal.state.player(turn.player), case.memory.now - turn.ended
        may_win = player.laid and player.level == LAST_LEVEL - 1 and player.hand <= _MOST_MISCOUNTED
        if may_win and paused >= _WIN_SECONDS and not any(t.moves or new_cards(t) for t in case.pending):
            self.ask_cards_left(turn.last)

    def _doubt_last_discard(self) -> None:
        """Nor does anything follow a winning discard that the camera has missed."""
        case = self._case
        turn = case.pending[0] if len(case.pending) == 1 else None
        if turn is None or turn.offences or not turn.player.laid or turn.player.hand != 1:
            return
        pile, added = case.memory.pile(turn.player), [each.card.since for each in turn.moves if each.card]
        missed = not pile.visible or pile.stirred > turn.used.began
        reached = pile.stirred if pile.hidden_from is None else pile.hidden_from
        if added and missed and case.memory.now - max(reached, *added) >= _WIN_SECONDS:
            ended = case.search.assumed(case.journal.state, case.used)
            if ended.state.winner and not ended.recounted:
                case.commit([ended])
                self._assumed = case.journal.lines[-1]
                self.ask_cards_left(self._assumed)

    def find_last_discard(self, line: Line) -> None:
        """An assumed winning discard needs no answer once it is seen."""
        case, pile = self._case, self._case.memory.pile(line.before.current)
        puts = (change for change in reversed(pile.changes()) if change.looks is Looks.PUT)
        if line is self._assumed and (put := next(puts, None)):
            case.journal.rewrite([line], [moves.Discard((put.card,))])
            line.at, line.awaited, self._assumed = put.at, False, None
            pile.account()
            case.withdraw(line)

    def has_stopped(self, line: Line) -> bool:
        """Whether no card has been played for long after that discard, and no hand is in question."""
        case, memory = self._case, self._case.memory
        changes = [change.at for player in line.before.players for change in memory.pile(player).changes()]
        laid = [card.since for row in memory.rows.rows if row.seat is not None for card in row.cards]
        doubted = any(each.question.topic in _ABOUT_HANDS for each in case.inquiries)
        return not doubted and memory.now - max([line.at, *changes, *laid]) >= _WIN_SECONDS

    def goes_on(self, line: Line) -> bool:
        """Whether another turn follows the discard that went out."""
        case = self._case
        state = apply_all(line.before, [moves.SetHand(line.player, line.before.current.hand + 1), line.move])
        if not isinstance(state, State) or ends_round(line.before, state):
            return False
        turn = case.search.explain(state, case.used)[0]
        moved = any(isinstance(each.move, moves.MoveTo) for each in turn.moves)
        # A level alone may only be shown, as the one that came too late.
        laid = case.memory.drawn > line.at and any(isinstance(each.move, moves.Lay) for each in turn.moves)
        return not turn.cost and (moved or laid or turn.ended is not None)


def _left_after(line: Line, discard: moves.Move) -> int:
    """How many cards the count leaves the player, if the discard is made in place of that line."""
    after = apply(line.before, discard)
    goes_on = isinstance(after, State) and not ends_round(line.before, after)
    return after.player(line.player).hand if isinstance(after, State) and goes_on else 0
