"""A joker that is put on a squared-up joker changes nothing that the camera could see."""

from itertools import takewhile

from companion.referee import priors, rates
from companion.referee.evidence.record import Subject
from companion.referee.evidence_window import EvidenceWindow
from companion.referee.hypothesis import Hypothesis, InGroup
from companion.referee.play.places import group_at, vacant
from companion.referee.ruling import Topic
from companion.rules import moves
from companion.rules.cards import JOKER
from companion.rules.levels import Kind
from companion.rules.track import Action


def follow_hidden_jokers(h: Hypothesis, now: EvidenceWindow) -> list[Hypothesis]:
    for number in h.doubled:
        card, slot = now.evidence.cards.get(number), h.roles.get(number)
        if card and isinstance(slot, InGroup) and not card.shape(now.time).squared:
            # The group is spread out again, and shows whether it has that joker.
            lacks = any(each.is_joker for each in vacant(h, now, slot.key))
            h = h.but(rates.CARD_MISSED if lacks else 0, doubled=h.doubled - {number})
    if not (now.closing and h.state.current.laid):
        return [h]
    begun = max(h.ended, h.ready)
    touched = [
        (card.id, slot)
        for card in now.cards
        if card.touched and isinstance(slot := h.roles.get(card.id), InGroup) and slot.card.is_joker
        if any(
            begun < span.at and span.after < now.time and card.shape(span.after).squared
            for span in card.touched
        )
    ]
    this_turn = [each.move for each in takewhile(lambda each: not each.ends, reversed(h.played))]
    # A card that was seen to be added accounts for the arm.
    added_to = {(move.owner, move.group) for move in this_turn if isinstance(move, moves.Add)}
    touched = [(number, slot) for number, slot in touched if slot.key not in added_to]
    if not touched:
        return [h]
    has_one = h.state.action is Action.JOKER and not any(
        isinstance(move, moves.Lay) or (isinstance(move, moves.Add) and move.card.is_joker)
        for move in this_turn
    )
    subject = Subject(Topic.JOKER_ADDED, h.turn, h.state.current.name)
    drafts = [now.deciding(h, subject, False, (True, False)).but(priors.ALIKE_ON_ALIKE * has_one)]
    for number, slot in touched:
        yes = now.deciding(h, subject, True, (True, False)).but(doubled=h.doubled | {number})
        cost, group = priors.JOKER_ON_JOKER if has_one else priors.DRAWN_JOKER_ON_JOKER, group_at(h, slot.key)
        ends = group.open_numbers if group.kind is Kind.RUN else ()
        nearest = sorted(ends, key=lambda end: abs(end - (slot.card.number or end)))
        for far, joker in enumerate(map(JOKER.declared, nearest) if ends else [JOKER]):
            drafts += yes.plays(moves.Add(joker, *slot.key), cost=cost + far * priors.JOKER_AT_WRONG_END)
    return drafts
