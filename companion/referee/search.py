"""Finds the likeliest run of turns that leads from the game's state to the table as it lies.

Turns whose end was seen cost nothing. Others are assumed, at a cost, only to explain what came after them.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import zip_longest
from math import inf
from typing import NamedTuple

from companion.referee.draft import Draft, Used
from companion.referee.first_step import BOARD_STEPS, stands
from companion.referee.level_reading import read_level
from companion.referee.lying import Surveyor
from companion.referee.memory.piles import SPELL_SECONDS, Looks
from companion.referee.memory.table import TableMemory
from companion.referee.turns import Assume, draft_turn, may_have_ended, next_up
from companion.rules import moves
from companion.rules.moves import Move
from companion.rules.state import State, Step
from companion.rules.track import Action

# What an assumption costs. Only the order matters, among these and the costs below.
_HINTED = 1  # The pile shows something that may be the discard.
_OUT_OF_SIGHT = 2
_ON_ITS_LIKE = 3  # A joker on a joker, or a card taken and discarded again.
_VANISHED = 6  # The discard was taken before it was seen.
_UNSEEN_SKIP = 9
_UNSEEN_FIELD = 8
_FORGOT_TO_MOVE = 45
_PASSED_OVER = 50
# A turn ended although it was seen not to. One turn after it is a foul; with two, play has simply gone on.
_PLAYED_ON = 70
_PLAYED_ON_THE_BOARD = 110

# What it costs to leave something on the table unexplained.
_NEW_ROLL = 1.5
_CARD_ADDED = 5
_TAKEN_BACK = 7
_LEVEL_LAID = 10
_TURN_PLAYED = 40

# More turns than this are not caught up in one go.
_LONGEST = 30
# While no frame is missing, no more turns than this end unseen in one go.
_MOST_OVERLOOKED = 2


class _Sign(NamedTuple):
    """Something that another player's turn would explain, and when it was seen."""

    cost: float
    at: float


@dataclass(frozen=True, slots=True)
class Search:
    """Unless the referee is `sure` whose turn it is, any turn may have passed unseen."""

    memory: TableMemory
    survey: Surveyor
    sure: bool

    def explain(self, state: State, used: Used) -> list[Draft]:
        """The last turn is still open, unless the round ends."""
        return self._weigh(state, used)[1]

    def cost(self, state: State, used: Used) -> float:
        """How unlikely the best explanation is."""
        return self._weigh(state, used)[0]

    def unseen_ends(self, state: State, began: float) -> Iterator[tuple[Move, float]]:
        """The moves with which a turn of a card game may have ended unseen since then, and their costs."""
        if self.memory.broken >= began or self.memory.pile(state.current).unwatched(began):
            yield moves.Discard((None,)), _VANISHED
        neighbour = next_up(state)
        if self.memory.broken >= began or self.memory.placed(neighbour).covered > began:
            yield moves.PlaySkip(neighbour.name), _UNSEEN_SKIP

    def assumed(self, state: State, used: Used) -> Draft:
        """The present turn, ended by a discard whether or not one was seen."""
        return draft_turn(self._blank(state, used), Assume.DISCARD)

    def _weigh(self, state: State, used: Used) -> tuple[float, list[Draft]]:
        watched = self.sure and self.memory.broken < used.began
        return self._best(state, used, _MOST_OVERLOOKED if watched else len(state.players), inf, _LONGEST)

    def _blank(self, state: State, used: Used, over_by: float = inf) -> Draft:
        return Draft(self.memory, self.survey, state, state, used, over_by)

    def _best(
        self, state: State, used: Used, spare: int, limit: float, depth: int
    ) -> tuple[float, list[Draft]]:
        seen = draft_turn(self._blank(state, used))
        signs = list(self._signs_of_others(self._blank(state, used), seen))
        doubt = sum(sign.cost for sign in signs)
        if seen.ended is None:
            doubt += self._unexplained(seen)
            cost, turns = doubt, [seen]
        else:
            cost, turns = self._going_on(seen, spare, limit - doubt, depth)
            cost += doubt
        if doubt and spare:
            further = stands(seen, seen.player) if seen.state.action is Action.AGAIN else []
            if later := [sign.at for sign in signs] + [stand.at for stand in further]:
                seen = draft_turn(self._blank(state, used, min(later)))
            for turn in self._assumptions(seen, used, min(cost, limit)):
                rival = self._going_on(turn, spare - 1, min(cost, limit), depth)
                if rival[0] < cost:
                    cost, turns = rival
        return cost, turns

    def _going_on(self, turn: Draft, spare: int, limit: float, depth: int) -> tuple[float, list[Draft]]:
        if turn.ends_round or not depth:
            # A round that is assumed to end explains nothing that came after.
            return turn.cost + (_VANISHED if turn.cost else 0), [turn]
        cost, rest = self._best(turn.state, turn.used, spare, limit - turn.cost, depth - 1)
        return turn.cost + cost, [turn, *rest]

    def _assumptions(self, seen: Draft, used: Used, limit: float) -> Iterator[Draft]:
        played = self._last_play(seen)
        unwatched = (seen.broken and (played == used.began or self.memory.broken > played)) or not self.sure
        options = [(Assume.DISCARD, "", self._cost_of_discard(seen, played, unwatched))]
        options += [(Assume.SKIP, *each) for each in self._unseen_skips(seen, played, unwatched).items()]
        for assume, target, cost in options:
            blank = self._blank(seen.start, used, seen.over_by)
            if cost < limit and (turn := draft_turn(blank, assume, target)).ended is not None:
                turn.cost = cost
                yield turn
        cost = _PASSED_OVER if unwatched else _PLAYED_ON_THE_BOARD
        if seen.start.step is Step.ROLL and cost < limit:
            turn = self._blank(seen.start, used)
            turn.play(moves.SetTurn(seen.start.left_of(seen.player.name).name))
            turn.cost, turn.ended = cost, used.began
            yield turn

    def _unseen_skips(self, seen: Draft, played: float, unwatched: bool) -> dict[str, float]:
        """Who may have got a Skip: one that was cleared away at once, or that lies there unread."""
        state, costs = seen.start, dict[str, float]()
        if state.setup.has_board or len(state.players) < 3:
            return costs
        if unwatched or self.memory.placed(next_up(state)).covered > played:
            costs[next_up(state).name] = _UNSEEN_SKIP
        for name, rows in self.survey(state).loose.items():
            lone = (row.cards[0] for row in rows if len(row.cards) == 1)
            if any(not card.clear and seen.used.began < card.since <= seen.over_by for card in lone):
                costs[name] = _OUT_OF_SIGHT
        return costs

    def _cost_of_discard(self, seen: Draft, played: float, unwatched: bool) -> float:
        pile, began = self.memory.pile(seen.player), seen.used.began
        changed = [change for change in pile.changes() if change.at >= began and change.sight.top]
        if seen.state.step in BOARD_STEPS:
            tower = self.memory.tower(seen.player)
            if not tower.visible or stands(seen, seen.player) or seen.state.step is Step.CHOOSE:
                return _UNSEEN_FIELD
            return _FORGOT_TO_MOVE if any(change.looks is Looks.PUT for change in changed) else inf
        if may_have_ended(seen) or (changed and seen.state.action is Action.SWAP and seen.pile_in_sight):
            return _HINTED
        if not seen.pile_in_sight:
            return _OUT_OF_SIGHT
        if pile.stirred > began or (pile.top and pile.top.card and not pile.top.card.is_number):
            return _ON_ITS_LIKE
        # In the board game the next player's stones show that this turn is over.
        if unwatched or seen.start.setup.has_board:
            return _VANISHED
        return _VANISHED if pile.unwatched(max(played, self._drawn(seen)), seen.over_by) else _PLAYED_ON

    def _drawn(self, turn: Draft) -> float:
        """When the hand was back from the draw pile. On its way there it hid no discard."""
        reached = self.memory.first_draw(turn.used.began)
        took = any(isinstance(each.move, moves.Take) for each in turn.moves)
        return -inf if took or reached >= turn.over_by else reached + 2 * SPELL_SECONDS

    def _last_play(self, turn: Draft) -> float:
        """When the turn was last seen to go on. A card that the next player may have added shows nothing."""
        if next_up(turn.start).laid:
            return turn.used.began
        played = self.survey(turn.state).found.keys() - self.survey(turn.start).found.keys()
        return max([turn.used.began, *(card.absent for card in played if card.absent < turn.over_by)])

    def _signs_of_others(self, blank: Draft, turn: Draft) -> Iterator[_Sign]:
        """What the others did while the turn was still open. On the board, the stones keep the order."""
        state, ended = blank.state, turn.ended is not None
        if ended and state.setup.has_board:
            return
        until, lying = turn.open_at if ended else inf, self.survey(state)
        discards = [each.move.cards[-1] for each in turn.moves if isinstance(each.move, moves.Discard)]
        for other in state.players:
            if other.name == blank.player.name:
                continue
            if state.setup.has_board and (moved := stands(turn, other)):
                yield _Sign(_TURN_PLAYED, moved[0].at)
            changes = [change for change in blank.changes(other) if change.at <= until]
            for change, later in zip_longest(changes, changes[1:]):
                if change.looks is not Looks.PUT:
                    continue
                if not (ended and later and later.looks is Looks.TAKEN):
                    yield _Sign(_TURN_PLAYED, change.at)
                elif change.card not in discards:
                    yield _Sign(_TAKEN_BACK, change.at)
            rows = lying.loose.get(other.name, [])
            cards = [card for row in rows for card in row.cards]
            if not other.laid and any(card.absent >= blank.used.began for card in cards):
                reading = read_level(state, other.name, rows, self.memory.view.px_per_mm)
                if reading and reading.valid and (at := max(card.since for card in cards)) <= until:
                    yield _Sign(_LEVEL_LAID, at)

    def _unexplained(self, turn: Draft) -> float:
        state, name, cost = turn.state, turn.player.name, 0.0
        lying = self.survey(state)
        if state.setup.has_board:
            rolled = any(roll.at > turn.used.rolls for roll in self.memory.rolls.fresh)
            if state.step not in BOARD_STEPS:
                cost += _NEW_ROLL * rolled + _TURN_PLAYED * bool(stands(turn, turn.player))
            elif self.memory.tower(turn.player).visible and not stands(turn, turn.player):
                cost += _TURN_PLAYED * any(change.looks is Looks.PUT for change in turn.changes(turn.player))
        elif self.memory.placed(turn.player).new and name not in turn.used.skips:
            cost += _LEVEL_LAID
        if not turn.player.laid and name not in lying.loose:
            cost += _CARD_ADDED * any(extra.card.since > turn.used.began for extra in lying.extras)
        return cost


def count_certain(turns: list[Draft]) -> int:
    """How many of the turns can enter the journal. An assumed end waits until later turns bear it out."""
    certain, assumed = 0, False
    for count, turn in enumerate(turns, 1):
        # In the card games a bare discard may as well be one out of turn, which is about to be taken back.
        bare = all(isinstance(each.move, moves.Take | moves.Discard) for each in turn.moves)
        doubted = assumed and bare and not _has_strays(turn)
        if turn.ends_round or (turn.ended is not None and turn.cost <= _HINTED and not doubted):
            certain = count
        assumed = turn.cost >= _VANISHED and not turn.broken
    return certain


def _has_strays(turn: Draft) -> bool:
    lying = turn.survey(turn.state)
    return bool(lying.extras or lying.loose or lying.exchanges)
