"""Moves that were undone on the screen, and must be taken back on the table before play is followed again."""

from collections.abc import Iterator

from companion.referee.evidence.cards import FollowedCard
from companion.referee.evidence.piles import Top
from companion.referee.evidence.record import Evidence
from companion.referee.field_names import name_fields
from companion.referee.hypothesis import bare, seat_of
from companion.referee.ruling import Remedy, RemedyKind
from companion.rules import moves
from companion.rules.cards import SKIP
from companion.rules.moves import Move
from companion.rules.state import State


def remedies_for(move: Move, before: State, after: State) -> Iterator[Remedy]:
    name = before.current.name
    match bare(move):
        case moves.Discard(cards) | moves.Swap(cards) if any(cards):
            yield Remedy(RemedyKind.TAKE_FROM_PILE, name, tuple(filter(None, cards)), name)
        case moves.PlaySkip(target):
            yield Remedy(RemedyKind.TAKE_SKIP, name, (SKIP,), target)
        case moves.Add(card, owner):
            yield Remedy(RemedyKind.TAKE_FROM_GROUP, name, (card.plain,), owner)
        case moves.Lay(groups):
            yield Remedy(RemedyKind.TAKE_LEVEL, name, tuple(card.plain for group in groups for card in group))
        case moves.MoveTo() | moves.Choose():
            fields = (before.current.field or 0,)
            named = name_fields(before, after.player(name).field or 0, fields)
            yield Remedy(RemedyKind.MOVE_TOWER, name, fields=fields, named_fields=named)


def is_open(remedy: Remedy, state: State, evidence: Evidence) -> bool:
    if {remedy.player, remedy.owner or remedy.player} - set(state.names):
        return False
    owner = state.player(remedy.owner or remedy.player)
    if remedy.do is RemedyKind.MOVE_TOWER:
        tower = evidence.towers.get(owner.colour or "")
        return tower is not None and tower.read not in ((), remedy.fields) and owner.field in remedy.fields
    if not 0 <= (seat := seat_of(owner)) < len(evidence.piles):
        return False
    if remedy.do is RemedyKind.TAKE_SKIP:
        return bool(evidence.seats[seat].lying(SKIP, evidence.now)) and not owner.skipped
    if remedy.do is RemedyKind.TAKE_FROM_PILE:
        return any(top.belief.best in remedy.cards for top in evidence.piles[seat].tops[-1:])
    return bool(surplus_cards(remedy, state, evidence))


def surplus_cards(remedy: Remedy, state: State, evidence: Evidence) -> list[FollowedCard]:
    """Those of a remedy's cards that still lie before their owner, beyond what the game has there."""
    owner = state.player(remedy.owner or remedy.player)
    laid = [card.plain for group in owner.groups for card in group.cards]
    lying = [
        card for card in evidence.cards.values() if card.seat == seat_of(owner) and card.lies(evidence.now)
    ]
    return [
        card
        for wanted in set(remedy.cards)
        for card in [each for each in lying if each.belief.best == wanted][laid.count(wanted) :]
        if remedy.do in (RemedyKind.TAKE_LEVEL, RemedyKind.TAKE_FROM_GROUP)
    ]


def has_played_on(evidence: Evidence, time: float) -> bool:
    """Whether a pile has shown a card since then that it never had before."""

    def is_new(top: Top, tops: list[Top]) -> bool:
        earlier = (each.belief.best for each in tops if each.span.at <= time)
        return top.span.at > time and top.belief.clear is not None and top.belief.best not in earlier

    return any(is_new(pile.tops[-1], pile.tops) for pile in evidence.piles if pile.tops)
