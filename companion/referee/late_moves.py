"""Piles and towers that tell more about a turn after it has entered the journal."""

from collections.abc import Container
from itertools import islice

from companion.referee.case import Case
from companion.referee.first_step import route, stands
from companion.referee.journal import Line, PastTurn, bare, ends_round
from companion.referee.memory.piles import Change, Looks
from companion.rules import moves
from companion.rules.cards import SWAP_CARD
from companion.rules.discarding import most_discards
from companion.rules.drawing import MOST_SWAPPED
from companion.rules.engine import apply_all
from companion.rules.moves import Move
from companion.rules.state import State, Step
from companion.rules.track import Action

_FIRST_STEP = (moves.Roll, moves.MoveTo, moves.Choose)


def mend_piles(case: Case, called: Container[object]) -> None:
    """`called` holds the keys of the fouls that stand."""
    journal, latest = case.journal, next(case.journal.turns(), None)
    for player in journal.state.players:
        pile, placed = case.memory.pile(player), case.memory.placed(player)
        if placed.new and latest and latest.last.awaited and latest.last.move == moves.PlaySkip(player.name):
            placed.known, latest.last.awaited = placed.known + 1, False
        elif placed.new and player.skipped and len(placed.skips) == 1:
            placed.known = 1
        changes = pile.changes()
        if ("pile", player.name) in called and changes and changes[-1].looks is Looks.TAKEN:
            pile.account()
        elif changes and (turn := journal.last_turn(player.name)):
            is_latest = latest is not None and turn.last is latest.last
            if done := _names_discard(case, turn, changes) or (
                is_latest and _discards_more(case, turn, changes)
            ):
                pile.account(done, unseen_beneath=done > 1 or turn.last.shaky)
    for turn in islice(journal.turns(), 1, len(journal.state.players) + 1):
        if turn.last.awaited and case.memory.pile(turn.last.before.current).visible:
            turn.last.awaited = False


def _names_discard(case: Case, turn: PastTurn, changes: list[Change]) -> int:
    """How many of a pile's changes only show the discard that is in the journal already."""
    line, first = turn.last, changes[0]
    if not isinstance(line.move, moves.Discard):
        return 0
    logged, its_turn = line.move.cards[-1], _is_playing(case, turn.player)
    if line.awaited:
        shows = (
            n for n, c in enumerate(changes, 1) if c.looks is not Looks.TAKEN and logged in (None, c.card)
        )
        done = next(shows, 0)
        if done and (its_turn or any(each.player.name == turn.player for each in case.pending)):
            # The card on top may as well be the discard of the turn since.
            line.awaited = False
            return done
    elif first.looks is Looks.NAMED:
        done = int(logged is None and line.shaky)
    else:
        was = case.memory.pile(line.before.current).stack[-1:]
        done = int(first.sight.reread and was == (logged,) and not its_turn)
    if done:
        case.journal.rewrite([line], [moves.Discard((*line.move.cards[:-1], changes[done - 1].card))])
        line.awaited = False
        line.shaky &= changes[done - 1].card is None or changes[done - 1].looks is Looks.LIKELY_PUT
    return done


def _is_playing(case: Case, name: str) -> bool:
    state = case.journal.state
    begun = state.step is not Step.ROLL or stands(case.blank(), state.current)
    return state.turn == name and bool(begun or not case.memory.tower(state.current).visible)


def _discards_more(case: Case, turn: PastTurn, changes: list[Change]) -> int:
    """The last player's pile gets another card before the next has begun: their discard was not the last."""
    state, line, change = case.journal.state, turn.last, changes[-1]
    if change.looks in (Looks.TAKEN, Looks.NAMED) or change.sight.reread or line.awaited:
        return 0
    own = case.memory.pile(state.current)
    if state.setup.has_board:
        waits = not _is_playing(case, state.current.name)
    else:
        discarded = own.seen_at <= line.at or any(each.looks is not Looks.TAKEN for each in own.changes())
        waits = state.turn != turn.player and not discarded
    if not waits or (change.looks is Looks.LIKELY_PUT and not state.setup.has_board and not line.shaky):
        return 0
    move, journal = line.move, case.journal
    if isinstance(move, moves.PlayMaster) and move.card == SWAP_CARD:
        return len(changes)
    if not isinstance(move, moves.Discard):
        return 0
    swap = next((each for each in turn.lines if isinstance(each.move, moves.Swap)), None)
    unseen = max(case.memory.broken, own.stirred) > line.at or own.unwatched(line.at)
    watched = state.setup.has_board or not unseen
    taken_back = changes[0].looks is Looks.TAKEN
    if swap and isinstance(swap.move, moves.Swap) and not taken_back:
        journal.rewrite([swap], [moves.Swap((*swap.move.cards, *move.cards)[-MOST_SWAPPED:])])
    elif len(move.cards) < most_discards(line.before) and not taken_back:
        return len(changes) * journal.rewrite([line], [moves.Discard((*move.cards, change.card))])
    elif not (
        line.shaky or (taken_back and watched) or (state.setup.has_board and case.memory.broken > line.at)
    ):
        return 0
    line.at = change.at
    journal.rewrite([line], [moves.Discard((change.card,))])
    return len(changes)


def mend_skip(case: Case) -> None:
    """A Skip does not show who played it. What follows may show that a turn had ended unseen before it."""
    journal, search, used = case.journal, case.search, case.used
    turn = next(journal.turns(), None)
    if turn is None or journal.held or turn.last is not journal.lines[-1] or turn.last.awaited:
        return
    if not isinstance(skip := turn.last.move, moves.PlaySkip) or not (
        least := search.cost(journal.state, used)
    ):
        return
    best = None
    for end, cost in search.unseen_ends(turn.last.before, turn.began):
        after = apply_all(turn.last.before, [end, skip])
        same_round = isinstance(after, State) and not ends_round(turn.last.before, after)
        if isinstance(after, State) and same_round and (cost := cost + search.cost(after, used)) < least:
            best, least = end, cost
    if best:
        journal.insert(turn.last, [best])


def mend_towers(case: Case) -> None:
    for player in case.journal.state.players:
        tower = case.memory.tower(player)
        if not (tower.trail and tower.visible and len(tower.fields) == 1):
            continue
        turn = case.journal.last_turn(player.name)
        lines = [line for line in turn.lines if isinstance(bare(line.move), _FIRST_STEP)] if turn else []
        if tower.fields != (player.field,):
            if turn and lines and _moved_since(case, turn, lines, tower.fields[0]):
                tower.account()
        elif case.journal.state.turn != player.name or not stands(case.blank(), player):
            tower.account()
            _confirm(case, lines)


def _moved_since(case: Case, turn: PastTurn, lines: list[Line], field: int) -> bool:
    """Whether the tower's place puts a foul right, or is where it had gone unseen."""
    journal, name, start = case.journal, turn.player, lines[0].before
    dice = lines[0].move.dice if isinstance(lines[0].move, moves.Roll) else start.dice
    way, in_turn = route(start, dice, field), journal.state.turn == name
    rolled = in_turn and any(roll.at > turn.ended for roll in case.memory.rolls.fresh)
    # After a restart, only the log shows that the field was disputed.
    disputed = isinstance(lines[-1].move, moves.Overrule) and way is not None and dice and not in_turn
    if name in case.misplaced or disputed:
        if way is None or rolled:
            return False
        # The draws that were made stand, but a further turn that has not begun does not.
        further = Action.AGAIN is turn.last.before.action and turn.last is journal.lines[-1]
        case.misplaced.pop(name, None)
        same = further or _hands(start, way) == _hands(start, [line.move for line in lines])
        return (same and journal.rewrite(lines, way)) or _set_field(case, name, field)
    guessed = any(line.shaky for line in lines)
    stand = case.memory.tower(start.current).trail[-1]
    if not guessed and (in_turn or stand.after >= turn.ended or turn.last is not next(journal.turns()).last):
        return False
    if guessed and (rolled or (in_turn and len(case.memory.tower(start.current).trail) > 1)):
        return False
    way = way or route(start, None, field)
    done = (way is not None and journal.rewrite(lines, way)) or (guessed and _set_field(case, name, field))
    if done:
        _confirm(case, lines)
    return done


def _confirm(case: Case, lines: list[Line]) -> None:
    for line in lines:
        line.shaky = False
        case.withdraw(line)


def _set_field(case: Case, name: str, field: int) -> bool:
    return isinstance(case.journal.append(moves.SetField(name, field), case.memory.now), Line)


def _hands(state: State, way: list[Move]) -> object:
    after = apply_all(state, way)
    return isinstance(after, State) and ([player.hand for player in after.players], after.step)
