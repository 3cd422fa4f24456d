"""Discards that land among a player's own cards, and not where the camera looks for their pile."""

from companion.referee import priors
from companion.referee.evidence.cards import FollowedCard
from companion.referee.evidence_window import EvidenceWindow
from companion.referee.hypothesis import Aside, Hypothesis, InGroup, seat_of
from companion.referee.play.places import new_cards, row_of
from companion.referee.play.rounds import shown_top


def stray_discard(h: Hypothesis, now: EvidenceWindow) -> FollowedCard | None:
    """The card that has just come to the seat in turn, if it is in no group and that seat's pile is empty."""
    player = h.state.current
    if (top := shown_top(now, player)) is None or top.looks:
        return None
    return next(
        (
            card
            for card in new_cards(h, now)
            if card.seat == seat_of(player) and card.born.at == now.time > h.ended
            if not any(isinstance(h.roles.get(number), InGroup) for number in row_of(card, now))
            if sum(_is_new(h, now, number) for number in row_of(card, now)) == 1
        ),
        None,
    )


def follow_stray_discard(h: Hypothesis, now: EvidenceWindow) -> list[Hypothesis]:
    """Whoever has discarded there once is likely to do so again."""
    if not (now.closing and (card := stray_discard(h, now))):
        return [h]
    place = ("discards", card.seat)
    cost = priors.DISCARDS_AT_SEAT_AGAIN if place in h.awaited else priors.DISCARDS_AT_SEAT
    piled = h.with_roles(((number, Aside.NO_PART) for number in row_of(card, now)), cost)
    return [h, piled.but(awaited=h.awaited | {place}, discarded=card.born)]


def _is_new(h: Hypothesis, now: EvidenceWindow, number: int) -> bool:
    card = now.evidence.cards.get(number)
    return card is not None and card.born.at > h.ended and not now.predates_start(card.born)
