"""A joker that is put on a squared-up group with a joker on top changes nothing that the camera sees."""

from functools import partial

from companion.referee.case import Case
from companion.referee.journal import PastTurn, bare
from companion.referee.late_cards import insert_played
from companion.referee.lying import Key
from companion.referee.memory.rows import Row
from companion.referee.ruling import Option, Question, Topic
from companion.rules import moves
from companion.rules.cards import JOKER, Card
from companion.rules.faults import UnclearJoker
from companion.rules.groups import Group
from companion.rules.track import Action


def doubt_hidden_joker(case: Case) -> None:
    """Asks if the last player, who has laid and has just got a joker, reached for such a group."""
    turn = next(case.journal.turns(), None)
    if turn is None or case.journal.held or not _holds_joker(turn):
        return
    lying = case.survey(turn.last.before)
    for key, rows in lying.rows.items():
        for row in filter(partial(_may_hide_joker, case, turn), rows):
            top = next((lying.found[card][1] for card in reversed(row.cards) if card in lying.found), JOKER)
            if joker := _next_joker(lying.groups[key], top):
                question = Question(Topic.JOKER_ADDED, (True, False), turn.player, place=tuple(row.outlines))
                settle = partial(_settle, case, turn, joker, key)
                case.ask(question, settle, turn.last, partial(_hides_joker, case, joker, key))


def may_follow_joker(case: Case, row: Row, group: Group, card: Card) -> bool:
    """Whether a card would go on from a joker that is still being asked about."""
    asked = row.squared and any(each.question.topic is Topic.JOKER_ADDED for each in case.inquiries)
    longer = (group.add(JOKER.declared(number)) for number in group.open_numbers) if asked else ()
    return any(isinstance(each, Group) and isinstance(each.add(card), Group) for each in longer)


def _hides_joker(case: Case, joker: Card, key: Key) -> bool | None:
    """No, once the group is spread out or another card has taken the joker's place."""
    lying = case.survey(case.journal.playing)
    group, rows = lying.groups.get(key), lying.rows.get(key, [])
    spread = rows and not any(row.squared for row in rows)
    return False if group is None or spread or not isinstance(group.add(joker), Group) else None


def _holds_joker(turn: PastTurn) -> bool:
    played = [bare(line.move) for line in turn.lines]
    cards = [move.card for move in played if isinstance(move, moves.Add)]
    cards += [card for move in played if isinstance(move, moves.Discard) for card in move.cards if card]
    state = turn.last.before
    return state.action is Action.JOKER and state.current.laid and not any(card.is_joker for card in cards)


def _may_hide_joker(case: Case, turn: PastTurn, row: Row) -> bool:
    earlier = [known.card for known in row.cards if known.since <= turn.began]
    on_top = earlier[-1] if earlier and row.squared else None
    return bool(on_top and on_top.is_joker) and case.memory.cover.hid(row.outlines, case.used.moved)


def _next_joker(group: Group, top: Card) -> Card | None:
    """In a run, it goes on from the card on top."""
    longer = group.add(JOKER)
    if isinstance(longer, UnclearJoker):
        numbers = (each for each in longer.meanings if isinstance(each, int))
        number = min(numbers, key=lambda each: abs(each - (top.number or 0)), default=None)
        return JOKER.declared(number) if number else None
    return JOKER if isinstance(longer, Group) else None


def _settle(case: Case, turn: PastTurn, joker: Card, key: Key, added: Option) -> None:
    if added and turn.last in case.journal.lines:
        insert_played(case.journal, turn.last, [moves.Add(joker, *key)])
        case.withdraw(turn.last)
