"""Cards that come into view after their turn has ended, or turn out to have been misread."""

from collections.abc import Sequence
from math import inf

from msgspec.structs import replace

from companion.referee.card_play import add_move, cards_played, lay_move
from companion.referee.case import Case
from companion.referee.draft import Drafted
from companion.referee.first_step import stands
from companion.referee.journal import Journal, Line, PastTurn, bare
from companion.referee.level_reading import read_level
from companion.referee.lying import Exchange, Extra
from companion.referee.memory.cards import KnownCard
from companion.referee.ruling import Option, Question, Topic
from companion.rules import moves
from companion.rules.cards import Card
from companion.rules.moves import Move
from companion.rules.state import Step
from companion.rules.track import Action

# Within this of a discard, a card still belongs to that turn: the next player has yet to draw.
_AFTERTHOUGHT_SECONDS = 3


def place_late_cards(case: Case) -> None:
    while not case.journal.held and not case.journal.state.winner and _place_one(case):
        case.survey(case.journal.playing).bind()


def doubt_adder(case: Case, line: Line) -> None:
    """Asks who added a card, if it may have come in the turn of more than one player."""
    card, journal, move = line.card, case.journal, bare(line.move)
    if card is None or not isinstance(move, moves.Add) or journal.held:
        return
    watched = case.memory.broken <= card.absent and card.since - line.at <= _AFTERTHOUGHT_SECONDS
    windows = {
        turn.player: (turn.began, turn.ended)
        for turn in reversed(_turns_of(case, card))
        if turn.last.before.current.laid and not (watched and turn.began >= line.at)
    }
    current = journal.state.current
    begun = not journal.state.setup.has_board or stands(case.blank(), current)
    if current.laid and begun and card.since >= journal.began and not watched:
        windows.setdefault(current.name, (journal.began, inf))
    names = tuple(dict.fromkeys((line.player, *windows)))

    def settle(name: Option) -> None:
        if name != line.player and name in windows and journal.rewrite([line], []):
            began, ended = windows[str(name)]
            card.absent, card.since = began, (began + min(ended, began + 1)) / 2

    if len(names) > 1:
        case.ask(Question(Topic.WHO_ADDED, names, move.owner, move.card, (card.outline,)), settle, line)


def _place_one(case: Case) -> bool:
    state = case.journal.state
    lying = case.survey(state)
    return (
        any(_reread(case, exchange) for exchange in lying.exchanges)
        or any(_lay_late(case, name) for name in lying.loose if not state.player(name).laid)
        or any(_add_late(case, extra) or _other_meaning(case, extra) for extra in lying.extras)
    )


def _turns_of(case: Case, card: KnownCard) -> list[PastTurn]:
    """The finished turns in which a card may have been played, the last one first."""
    turns = []
    for turn in case.journal.turns():
        if turn.ended <= card.absent:
            break
        if turn.began <= card.since:
            turns.append(turn)
    return turns


def _afterthought(case: Case, card: KnownCard) -> list[PastTurn]:
    """The last turn, if the card followed its discard before the next player could have begun."""
    state, memory, last = case.journal.state, case.memory, next(case.journal.turns(), None)
    if last is None or card.since < last.ended or state.step not in (Step.ROLL, Step.DRAW):
        return []
    if state.setup.has_board:
        idle = memory.tower(state.current).visible and not stands(case.blank(), state.current)
        return [last] if idle and not any(roll.at > last.ended for roll in memory.rolls.fresh) else []
    seen_late = memory.pile(last.last.before.current).hidden_before(last.ended) > _AFTERTHOUGHT_SECONDS
    soon = memory.broken <= last.ended and card.since - last.ended <= _AFTERTHOUGHT_SECONDS and not seen_late
    return [last] if soon and memory.drawn <= last.ended else []


def _lay_late(case: Case, name: str) -> bool:
    state, turn = case.journal.state, case.journal.last_turn(name)
    if turn is None:
        return False
    rows = case.survey(state).loose[name]
    cards = [card for row in rows for card in row.cards]
    in_time = [
        c.absent < turn.ended or any(t.last is turn.last for t in _afterthought(case, c)) for c in cards
    ]
    # A wrong level that is mended after its discard stands from that turn, unless the next has come.
    if not (all(in_time) if state.turn == name else any(in_time)):
        return False
    reading = read_level(turn.last.before, name, rows, case.memory.view.px_per_mm)
    if not (reading and reading.valid):
        return False
    return _insert(case, turn, lay_move(turn.last.before, reading)) is not None


def _add_late(case: Case, extra: Extra) -> bool:
    if extra.apart and shown_since(case, extra.card.absent):
        return False
    for turn in _turns_of(case, extra.card) or _afterthought(case, extra.card):
        before = turn.last.before
        joins = tuple(join for join in extra.joins if join[0][1] < len(before.player(join[0][0]).groups))
        lying = case.survey(case.journal.state)
        drafted = add_move(before, lying, Extra(extra.card, extra.row, joins, extra.apart))
        if before.current.laid and drafted and (line := _insert(case, turn, drafted)):
            doubt_adder(case, line)
            return True
    return False


def shown_since(case: Case, time: float) -> bool:
    """Whether hand cards may have been laid out for a `show` since then."""
    states = [turn.state for turn in case.pending]
    for turn in case.journal.turns():
        if turn.ended <= time:
            break
        states.append(turn.last.before)
    return case.journal.playing.action is Action.SHOW or any(state.action is Action.SHOW for state in states)


def insert_played(journal: Journal, last: Line, played: Sequence[Move]) -> bool:
    """The turn did end with `last`, so there was a card to end it with, whatever the count says."""
    before, count = last.before, sum(cards_played(bare(move)) for move in played)
    drawing = before.step is Step.DRAW
    ways = [played]
    if count and before.current.hand + drawing <= count + 1:
        ways += [[moves.SetHand(last.player, count + spare - drawing), *played] for spare in (1, 2)]
    return any(journal.insert(last, way) for way in ways)


def _insert(case: Case, turn: PastTurn, drafted: Drafted) -> Line | None:
    journal, move = case.journal, drafted.move
    assert isinstance(move, moves.Lay | moves.Add)
    index = journal.lines.index(turn.last)
    if not (insert_played(journal, turn.last, [move]) or journal.insert(turn.last, [moves.Overrule(move)])):
        return None
    line = next(line for line in journal.lines[index:] if bare(line.move) is move)
    case.note(line, drafted)
    return line


def _other_meaning(case: Case, extra: Extra) -> bool:
    """A card that fits a group only under another answer to an open question gives that answer."""
    journal = case.journal
    if (
        not case.inquiries
        or not extra.card.clear
        or add_move(journal.state, case.survey(journal.state), extra)
    ):
        return False
    for inquiry in case.inquiries:
        if inquiry.line and inquiry.question.topic in (Topic.JOKER_MEANING, Topic.GROUP_KINDS):
            guess = inquiry.line.move
            for option in inquiry.question.options:
                inquiry.settle(option)
                lying = case.survey(journal.state)
                if any(e.card is extra.card and add_move(journal.state, lying, e) for e in lying.extras):
                    case.withdraw(inquiry.line)
                    return True
            journal.rewrite([inquiry.line], [guess])
    return False


def _reread(case: Case, exchange: Exchange) -> bool:
    """Two clear readings outvote the single one that the move was made on."""
    card, old = exchange.card, exchange.old
    if not (card.card and card.confirmed) or card.counted_votes > (0 if old.is_joker else 1):
        return False

    def renamed(cards: tuple[Card, ...]) -> tuple[Card, ...]:
        return tuple(card.card or each if each in (old, old.plain) else each for each in cards)

    for turn in case.journal.turns():
        for line in turn.lines:
            move = bare(line.move)
            if isinstance(move, moves.Add) and (move.owner, move.group) == exchange.key:
                move = replace(move, card=renamed((move.card,))[0])
            elif isinstance(move, moves.Lay) and line.player == exchange.key[0]:
                move = replace(move, groups=tuple(map(renamed, move.groups)))
            if move != bare(line.move):
                return case.journal.rewrite([line], [move])
    return False
