"""What no move accounts for: laid cards that are gone, loose cards, Skips, and fouls that are put right."""

from collections.abc import Iterator
from math import inf

from companion.referee import priors, rates
from companion.referee.evidence.cards import FollowedCard
from companion.referee.evidence_window import EvidenceWindow
from companion.referee.hypothesis import Aside, Breach, GroupKey, Hypothesis, InGroup, seat_of
from companion.referee.play.laying import wrong_level
from companion.referee.play.level_reading import in_rows, plain_reading, possible_beliefs
from companion.referee.play.places import absent_cost, group_at, new_cards, playing, row_of, vacant
from companion.rules import moves, refusals
from companion.rules.cards import SKIP
from companion.rules.matching import level_faults
from companion.rules.setup import Master
from companion.rules.state import Player
from companion.rules.track import Action

_SHOWN_CARDS = 3
# A sweep takes every group at once, and the ways to explain that as play are not worth counting.
_MOST_WAYS = 3


def with_returned(h: Hypothesis, now: EvidenceWindow) -> Hypothesis:
    """A laid card that was put back has closed its foul, even if it is gone again by now."""
    for breach in h.breaches:
        left = now.evidence.cards.get(-breach.id)
        if isinstance(move := breach.move, moves.PickUp) and left and left.gone:
            key = (move.owner, move.group)
            for card in now.gone:
                is_beside = any(getattr(h.roles.get(n), "key", None) == key for n in card.shapes[0].ids)
                is_back = card.born.at > left.gone.at and card.belief.best == move.card.plain
                if is_back and is_beside and card.id not in h.roles:
                    h = now.closing_foul(h, breach).with_roles([(card.id, InGroup(key, move.card))])
                    break
    return h


def follow_gone(h: Hypothesis, now: EvidenceWindow) -> list[Hypothesis]:
    by_group: dict[GroupKey, list[FollowedCard]] = {}
    for card in now.gone:
        if isinstance(slot := h.roles.get(card.id), InGroup):
            by_group.setdefault(slot.key, []).append(card)
        elif slot is None and _was_uncovered(h, now, card):
            h = h.with_roles([(card.id, Aside.NO_PART)], priors.OUT_OF_ORDER)
    drafts, spans = [h], (card.gone for cards in by_group.values() for card in cards)
    if len(by_group) > _MOST_WAYS and not any(span and now.is_due(span) for span in spans):
        return drafts
    for key, cards in by_group.items():
        drafts = now.likeliest(each for draft in drafts for each in _gone(draft, now, key, cards))[
            :_MOST_WAYS
        ]
    return drafts


def _was_uncovered(h: Hypothesis, now: EvidenceWindow, card: FollowedCard) -> bool:
    """It came out from under something in a group, so it was hardly just tried out in this turn."""
    is_late = h.floor < card.born.after < h.began < card.born.at
    is_laid = any(isinstance(h.roles.get(number), InGroup) for number in card.shapes[0].ids)
    return is_late and is_laid and card.plainly and card.gone is not None and now.is_due(card.gone)


def _gone(
    h: Hypothesis, now: EvidenceWindow, key: GroupKey, cards: list[FollowedCard]
) -> Iterator[Hypothesis]:
    spans = [card.gone for card in cards if card.gone]
    if not all(map(now.is_due, spans)):
        yield h
    lacking = [each.plain for each in vacant(h, now, key)]
    taken = [
        (c, slot.card)
        for c in cards
        if isinstance(slot := h.roles[c.id], InGroup) and slot.card.plain in lacking
    ]
    h = h.with_roles((card.id, Aside.NO_PART) for card in cards)
    if not taken:
        yield h
        return
    card, laid = taken[-1]
    if laid.is_number and any(each.replaces == card.id for each in now.cards):
        yield h.but(priors.COVERS_A_CARD)
    else:
        yield h.but(rates.ROW_MISLEADS if card.plainly else priors.CARD_ASIDE)
    move = moves.PickUp(laid, *key)
    ids = tuple(each.id for each, _ in taken)
    # The card's own id may name the foul of adding it.
    breach = Breach(
        -card.id, h.state.current.name, move, refusals.LaidCardStays(laid, *key), h.turn, ids, ids
    )
    h = h.acting(*spans[-1], h.hurried if spans[-1].at == h.ended else 0)
    if now.stands(breach.id):
        yield from h.plays(*(moves.Overrule(moves.PickUp(each, *key)) for _, each in taken))
    # A whole group that is gone may have been squared up, with a top card that is overlooked.
    is_whole = 1 < len(taken) == len(group_at(h, key).cards)
    yield now.fouling(h, breach, priors.FOUL + priors.WHOLE_GROUP_TAKEN * is_whole)


def follow_loose(h: Hypothesis, now: EvidenceWindow) -> list[Hypothesis]:
    """Cards that are in no group: shown for an action, put aside, or a level that an arm hid at its time."""
    drafts, cards = [h], [card for card in new_cards(h, now) if now.is_due(card.born)]
    for seat in {card.seat for card in cards}:
        owner = next((player for player in h.state.players if seat_of(player) == seat), None)
        here = [card for card in cards if card.seat == seat]
        drafts = [each for draft in drafts for each in _loose(draft, now, owner, here)]
    return drafts


def _loose(
    h: Hypothesis, now: EvidenceWindow, owner: Player | None, cards: list[FollowedCard]
) -> Iterator[Hypothesis]:
    state, new = h.state, [card for card in cards if card.id not in h.roles]
    idle = h.with_roles((card.id, Aside.IDLE) for card in new)
    if owner is None:
        yield idle
        return
    rows = [row for row in in_rows(cards, now) if len(row) > 1]
    if rows and owner.name == state.turn and owner.laid and new:
        reading = plain_reading(rows, possible_beliefs(state, cards, now), now)
        if max(map(len, reading.groups), default=0) > 1:
            played = playing(idle, now, new).but(reading.cost)
            yield from wrong_level(played, now, owner, reading, refusals.AlreadyLaid(owner.name), h.turn)
    if rows and not new and not owner.laid and owner.name != state.turn:
        yield from _now_in_view(h, now, owner, cards)
        return
    may_show = state.action is Action.SHOW or state.setup.master is not Master.NONE
    if may_show and len(new) <= _SHOWN_CARDS and owner.name != state.turn:
        yield idle.acting(*new[-1].born) if new else idle
        return
    row_cost = priors.ANYTHING if owner.name == state.turn else priors.ROW_ASIDE
    cost = sum(
        min(
            priors.CARD_ASIDE if len(row_of(row[0], now)) < 2 else row_cost,
            sum(absent_cost(c, c.belief, now) for c in row),
        )
        for row in in_rows(new, now)
    )
    yield idle.but(cost)


def _now_in_view(
    h: Hypothesis, now: EvidenceWindow, owner: Player, cards: list[FollowedCard]
) -> Iterator[Hypothesis]:
    """A level that was half hidden when its turn ended is judged once all of it shows."""
    level, seat = h.state.level_of(owner.name), seat_of(owner)
    if level and ("level", seat) in h.awaited and seat not in now.instant.condition.partly_hidden:
        reading = plain_reading(in_rows(cards, now), possible_beliefs(h.state, cards, now), now)
        h = h.but(awaited=h.awaited - {("level", seat)})
        if reading.groups and (found := level_faults(level, reading.laid)):
            yield from wrong_level(h, now, owner, reading, found[0], h.turn - 1)
            return
    yield h


def follow_skips(h: Hypothesis, now: EvidenceWindow) -> Hypothesis:
    """Skips and Keep cards that came or went without ending a turn."""
    for player in h.state.players if not h.state.setup.has_board else ():
        place = ("seat", seat_of(player))
        placings = now.evidence.seats[place[1]].placings if 0 <= place[1] < len(now.evidence.seats) else ()
        for placing in now.fresh(h, place, placings):
            if not now.is_due(placing.span):
                break
            known = player.skipped if placing.card == SKIP else player.has_keep_card
            if placing.more and known and len(placing.outlines) > 1:
                move, refusal = moves.PlaySkip(player.name), refusals.AlreadySkipped(player.name)
                breach = Breach(placing.id, h.state.current.name, move, refusal, h.turn)
                h = now.fouling(h, breach, priors.FOUL).acting(*placing.span)
            elif placing.more and not known and place not in h.awaited:
                h = h.but(priors.CARD_ASIDE if placing.span.after == -inf else priors.ANYTHING)
            h = h.using(place, placing.id, awaited=h.awaited - {place})
    return h


def without_righted(h: Hypothesis, now: EvidenceWindow) -> Hypothesis:
    for breach in h.breaches:
        if not _lies(h, now, breach):
            h = now.closing_foul(h, breach)
    return h


def _lies(h: Hypothesis, now: EvidenceWindow, breach: Breach) -> bool:
    """Whether the table still shows a foul. A tower's is closed when the tower moves."""
    cards = now.evidence.cards
    lying = sum(number in cards and cards[number].lies(now.time) for number in breach.cards)
    match breach.move:
        case moves.Lay():
            return lying > 1 and not any(isinstance(h.roles.get(number), InGroup) for number in breach.cards)
        case moves.Add() | moves.PickUp(replacement=tuple()):
            return bool(lying)
        case moves.PickUp(card, owner, group):
            laid = len(h.state.player(owner).groups) > group
            return laid and any(each.plain == card.plain for each in vacant(h, now, (owner, group)))
        case moves.Discard():
            return any(stack[-1:] == (breach.id,) for stack in h.stacks.values())
        case moves.PlaySkip(target):
            return len(now.evidence.seats[seat_of(h.state.player(target))].lying(SKIP, now.time)) > 1
    return True
