"""The true answer to a question, and the turn and the matter that the question is about."""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from benchmarks.refereeing.turns import Matter
from companion.referee.ruling import Option, Question, Topic
from companion.rules import moves
from companion.rules.cards import Card
from companion.sim.events import TURN_ENDS, Event, EventKind
from companion.table.geometry import Outline

# The card that really lies, or lay, where a view had one. None for a phantom.
CardAt = Callable[[Outline], Card | None]


class TurnEvent(NamedTuple):
    turn: int
    event: Event
    # It adds a card to a squared-up group.
    is_stacked: bool = False


class Answer(NamedTuple):
    """The first of `options` that is offered is right."""

    options: Sequence[Option]
    turn: int | None = None
    matters: tuple[Matter, ...] = ()


def true_answer(
    question: Question, steps: Sequence[TurnEvent], card_at: CardAt, shown: Collection[Card | None]
) -> Answer:
    """To any question but that about a foul. `shown` are the laid cards that the camera reads."""
    name, state, recent = question.player, steps[-1].event.state, steps[::-1]
    own = [step for step in recent if step.event.player == name and step.event.what is not EventKind.FOUL]
    if question.turns_ago and steps[-1].event.what not in TURN_ENDS and not state.winner:
        own = [step for step in own if step.turn < steps[-1].turn]
    match question.topic:
        case Topic.WHO_WENT_OUT:
            out = state.last_round.out if state.last_round else None
            return Answer([out], _last(recent, *TURN_ENDS), tuple(Matter))
        case Topic.HAD_LAID:
            advances = state.last_round.advances if state.last_round else ()
            laid = any(each.name == name and each.after > each.before for each in advances)
            return Answer([laid], _last(own, EventKind.LAY) if laid else None, (Matter.CARDS,))
        case Topic.CARDS_LEFT:
            last = next((step for step in own if step.event.what in TURN_ENDS), steps[-1])
            return Answer([len(last.event.pieces.hands[name])])
        case Topic.WHO_ADDED:
            card = question.card and question.card.plain
            adds = [
                step
                for step in recent
                if isinstance(add := step.event.move, moves.Add)
                and (add.card.plain, add.owner) == (card, name)
            ]
            return Answer([step.event.player for step in adds], _last(adds, EventKind.ADD), (Matter.CARDS,))
        case Topic.JOKER_ADDED:
            turn = _last(own, *TURN_ENDS)
            added = [step.event.move for step in own if step.turn == turn and step.is_stacked]
            return Answer(
                [any(isinstance(m, moves.Add) and m.card.is_joker for m in added)], turn, (Matter.CARDS,)
            )
        case Topic.WHICH_FIELD:
            turns = [
                step.turn for step in recent if (step.event.player, step.event.what) == (name, EventKind.MOVE)
            ]
            turn = turns[question.later_moves] if question.later_moves < len(turns) else -1
            own = [step for step in recent if step.turn == turn]
            moved = [step for step in own if step.event.what in (EventKind.MOVE, EventKind.CHOOSE)]
            return Answer(
                [step.event.pieces.towers[name] for step in moved[:1]],
                _last(own, EventKind.MOVE),
                (Matter.FIELD,),
            )
        case Topic.GROUP_KINDS:
            kinds = tuple(group.kind for group in state.player(name).groups)
            return Answer([kinds], _last(own, EventKind.LAY), (Matter.JOKER,))
        case Topic.JOKER_MEANING:
            return _joker_meaning(name, own)
        case Topic.COVERED_CARD:
            groups = steps[-1].event.pieces.groups[name]
            first = next(filter(None, map(card_at, question.place)), None)
            under = [group[0].plain for group in groups if group[1:] and group[1].plain == first]
            return Answer(
                sorted(under, key=lambda card: card in shown)[:1] or [None],
                _last(own, EventKind.LAY),
                (Matter.CARDS,),
            )
        case _:
            return _which_card(next(filter(None, map(card_at, question.place)), None), recent)


def _last(recent: Sequence[TurnEvent], *whats: EventKind) -> int | None:
    return next((step.turn for step in recent if step.event.what in whats), None)


def _joker_meaning(name: str, own: Sequence[TurnEvent]) -> Answer:
    for turn, event, _ in own:
        if isinstance(event.move, moves.Add) and event.move.card.is_joker:
            groups = event.state.player(event.move.owner).groups
            jokers = [groups[event.move.group].cards[-1]]
        elif isinstance(event.move, moves.Lay):
            jokers = [
                card for group in event.state.player(name).groups for card in group.cards if card.is_joker
            ]
        else:
            continue
        return Answer([joker.number or joker.colour for joker in jokers], turn, (Matter.JOKER,))
    return Answer([])


def _which_card(card: Card | None, recent: Sequence[TurnEvent]) -> Answer:
    for turn, event, _ in recent if card else ():
        match event.move:
            case moves.Lay(groups) if any(card in group for group in groups):
                return Answer([card], turn, (Matter.CARDS,))
            case moves.Add(added) if added.plain == card:
                return Answer([card], turn, (Matter.CARDS,))
            case moves.Discard(cards) | moves.Swap(cards) if card in cards:
                return Answer([card], turn, (Matter.DISCARD,))
    return Answer([card])
