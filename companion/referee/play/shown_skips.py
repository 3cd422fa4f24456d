"""A Skip among the cards that are shown for Master's Take is not played."""

from companion.referee.evidence.piles import CardsBeforeSeat
from companion.referee.evidence_window import EvidenceWindow
from companion.referee.hypothesis import Hypothesis
from companion.referee.play.places import row_of
from companion.rules.cards import SKIP
from companion.rules.setup import Master


def _is_shown(h: Hypothesis, now: EvidenceWindow, seat: int, placing: CardsBeforeSeat) -> bool:
    """It came to the seat together with other cards that are added to no group."""
    if h.state.setup.master is Master.NONE or placing.card != SKIP or not placing.more:
        return False
    came = {
        card.id: card
        for card in now.evidence.cards.values()
        if card.seat == seat and card.born.at == placing.span.at
    }
    return any(card.belief.best != SKIP and set(row_of(card, now)) <= came.keys() for card in came.values())


def pass_over_shown_skips(h: Hypothesis, now: EvidenceWindow) -> Hypothesis:
    for seat, record in enumerate(now.evidence.seats):
        for placing in now.fresh(h, ("seat", seat), record.placings):
            h = h.using(("seat", seat), placing.id) if _is_shown(h, now, seat, placing) else h
    return h
