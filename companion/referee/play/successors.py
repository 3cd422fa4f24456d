"""All the ways in which one hypothesis can go on at one instant."""

from collections.abc import Callable
from typing import NamedTuple

from companion.referee import priors
from companion.referee.evidence_window import EvidenceWindow
from companion.referee.hypothesis import Hypothesis, Phase
from companion.referee.play.adding import follow_adds
from companion.referee.play.dealing import follow_dealing
from companion.referee.play.endings import endings, may_have_ended, passed_over
from companion.referee.play.hidden_jokers import follow_hidden_jokers
from companion.referee.play.laying import follow_level
from companion.referee.play.leftovers import (
    follow_gone,
    follow_loose,
    follow_skips,
    with_returned,
    without_righted,
)
from companion.referee.play.piles import follow_piles, swap_cards
from companion.referee.play.places import further_draws_cost, new_cards, recognise
from companion.referee.play.rounds import bare_table_cost, follow_out
from companion.referee.play.shown_skips import pass_over_shown_skips
from companion.referee.play.stray_discards import follow_stray_discard, stray_discard
from companion.referee.play.towers import follow_board
from companion.rules.state import Step

# An end that nobody saw is tried if it costs no more than this beyond what the open turn cannot explain.
_WORTH_TRYING = 3.0

Stage = Callable[[Hypothesis, EvidenceWindow], list[Hypothesis]]


class Successors(NamedTuple):
    """Those that stay in their turn explain all evidence up to the instant. The others need not yet."""

    staying: list[Hypothesis]
    moved_on: list[Hypothesis]


def successors(h: Hypothesis, open_: EvidenceWindow, closing: EvidenceWindow) -> Successors:
    if h.phase is not Phase.PLAYING:
        waiting, moved_on = (follow_out if h.phase is Phase.OUT else follow_dealing)(h, open_)
        return Successors([waiting], moved_on)
    drafts = _turn(h, open_)
    staying = [
        each.but(bare_table_cost(each, open_) + further_draws_cost(each, open_))
        for each in drafts
        if each.phase is Phase.PLAYING
    ]
    # Laying the last level, and by a house rule any last card, ends the round with no discard.
    moved_on = [
        each.next_turn(open_.time, open_.time, assumed=False) for each in drafts if each.phase is Phase.OUT
    ]
    worth = min([*(each.cost for each in staying), open_.ceiling]) - h.cost + _WORTH_TRYING
    if may_have_ended(h, closing, worth) or stray_discard(h, closing):
        for draft in (each for each in _turn(h, closing) if each.phase is Phase.PLAYING):
            moved_on += endings(draft, closing, h.cost + worth + _WORTH_TRYING)
    if worth > priors.PASSED_OVER or closing.evidence.words:
        moved_on += passed_over(h, closing)
    return Successors(staying, moved_on)


def _turn(h: Hypothesis, now: EvidenceWindow) -> list[Hypothesis]:
    """Each stage accounts for one sort of place, in the order in which a turn comes to them."""
    h = follow_skips(pass_over_shown_skips(recognise(with_returned(h, now), now), now), now)
    has_cards = any(card.id not in h.roles for card in new_cards(h, now))
    drafts = [h]
    if h.state.setup.has_board:
        goes_on = now.closing or has_cards or any(now.tops(h, player) for player in h.state.players)
        drafts = follow_board(h, now, goes_on=goes_on)
    stages: list[Stage] = [follow_piles, swap_cards] if now.closing or has_cards else [follow_piles]
    for stage in (
        *stages,
        follow_stray_discard,
        _level,
        follow_adds,
        follow_hidden_jokers,
        follow_gone,
        follow_loose,
    ):
        drafts = now.likeliest(
            each for d in drafts for each in (stage(d, now) if d.phase is Phase.PLAYING else [d])
        )
    return [without_righted(each, now) if each.phase is Phase.PLAYING else each for each in drafts]


def _level(h: Hypothesis, now: EvidenceWindow) -> list[Hypothesis]:
    return follow_level(h, now) if h.state.step in (Step.DRAW, Step.PLAY) else [h]
