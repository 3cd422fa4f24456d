"""What a new card in or beside a group may be: added, a misfit, a laid card that is misread, or none."""

from collections.abc import Iterator
from functools import lru_cache

from companion.referee import priors, rates
from companion.referee.evidence.beliefs import Belief
from companion.referee.evidence.cards import FollowedCard
from companion.referee.evidence.record import Subject
from companion.referee.evidence_window import MARGIN, EvidenceWindow
from companion.referee.hypothesis import (
    Aside,
    Breach,
    GroupKey,
    Hypothesis,
    InGroup,
    Phase,
    seat_of,
)
from companion.referee.play.laying import play_counting
from companion.referee.play.level_reading import cards_to_offer, possible_beliefs, spent_cards
from companion.referee.play.places import (
    PlaceInRow,
    absent_cost,
    group_at,
    joins,
    new_cards,
    number_by_place,
    playing,
    present_cost,
    shown_cards,
    vacant,
)
from companion.referee.ruling import Topic
from companion.rules import moves, refusals
from companion.rules.cards import JOKER, MASTER_JOKERS, Card
from companion.rules.engine import apply
from companion.rules.faults import Refusal
from companion.rules.groups import Group
from companion.rules.levels import Kind
from companion.rules.state import Step


def follow_adds(h: Hypothesis, now: EvidenceWindow) -> list[Hypothesis]:
    """The cards nearest to their group come first, since the others may fit only after them."""
    found = [
        (card, each) for card in new_cards(h, now) if card.id not in h.roles and (each := joins(h, now, card))
    ]
    drafts = [h]
    for card, _ in sorted(found, key=lambda pair: (min(join.away for join in pair[1]), pair[0].born.at)):
        drafts = now.likeliest(each for draft in drafts for each in _explain(draft, now, card))
    return drafts


def _explain(h: Hypothesis, now: EvidenceWindow, card: FollowedCard) -> Iterator[Hypothesis]:
    found = joins(h, now, card) if h.phase is Phase.PLAYING else []
    due = now.is_due(card.born)
    if not due or all(join.apart for join in found):
        yield h.but(priors.FOUL * (due and any(join.unseen for join in found)))
    belief, subject = possible_beliefs(h.state, [card], now)[card.id], Subject(Topic.WHICH_CARD, card.id)
    if due and found:
        absent = absent_cost(card, belief, now)
        yield h.deciding(subject, {None: 1.0}).with_roles([(card.id, Aside.NO_PART)], absent)
    for join in found:
        for laid in vacant(h, now, join.key) if due and not join.apart else ():
            # What a player has tapped outranks what the camera reads in its place.
            cost = rates.cost(card.belief.likeness(laid))
            was_seen = card.replaces or InGroup(join.key, laid) in h.roles.values()
            cost = cost if was_seen else min(cost, priors.CARD_ASIDE)
            if cost < MARGIN + priors.FOUL and not card.covers and (card.replaces or laid.is_number):
                found_again = h.deciding(subject, {laid.plain: 1.0}) if card.replaces else h
                yield found_again.with_roles([(card.id, InGroup(join.key, laid))], cost)
        if due and isinstance(slot := h.roles.get(card.covers or 0), InGroup) and slot.card.is_number:
            same = h.deciding(subject, {slot.card: 1.0})
            yield same.with_roles([(card.id, slot)], rates.cost(card.belief.likeness(slot.card)))
        if h.state.step in (Step.DRAW, Step.PLAY):
            cost = present_cost(card, now) + (priors.BESIDE_ITS_GROUP if join.apart else 0)
            yield from _played(playing(h.but(cost), now, [card]), now, card, belief, join)


def _played(
    h: Hypothesis, now: EvidenceWindow, card: FollowedCard, belief: Belief, join: PlaceInRow
) -> Iterator[Hypothesis]:
    player, group = h.state.current, group_at(h, join.key)
    subject, spent = Subject(Topic.WHICH_CARD, card.id), spent_cards(h.state)
    ways = [
        (belief.named_by(sort, spent) if sort.is_number else (sort, belief.chance(sort.plain)), end)
        for sort, end in _fitting(group)
        if h.state.setup.has(sort)
    ]
    fitting = sum(chance for (_, chance), _ in ways)
    cheapest = min([priors.FOUL + rates.cost(1 - fitting), *(rates.cost(chance) for (_, chance), _ in ways)])
    offered = cards_to_offer(belief, [sort for sort, _ in _fitting(group)], spent)
    for (added, chance), end in ways:
        if rates.cost(chance) < cheapest + MARGIN - 2:
            cost = rates.cost(chance) + _end_cost(h, now, card, join, added, end)
            yield from _add(
                h.deciding(subject, {added.plain: 1.0}, offered).but(cost), now, card, join, added, end
            )
    misfit = max(
        (c for c in belief.chances if c not in offered and c not in spent), key=belief.chance, default=None
    )
    if (
        not join.apart
        and priors.FOUL + rates.cost(1 - fitting) < cheapest + MARGIN
        and misfit
        and belief.chance(misfit) > belief.rest * 2
    ):
        unfit = h.deciding(subject, {misfit: 1.0}, offered).but(rates.cost(1 - fitting))
        refusal = apply(h.state, moves.Add(misfit, *join.key))
        if not player.laid and now.predates_start(card.born):
            fault = group.add(misfit)
            refusal = refusal if isinstance(fault, Group) else refusals.DoesNotFit(*join.key, group, fault)
        if isinstance(refusal, refusals.DoesNotFit | refusals.NotLaid):
            unfit = unfit.but(priors.CARD_ASIDE * isinstance(refusal, refusals.NotLaid))
            yield from _foul(unfit, now, card, moves.Add(misfit, *join.key), refusal)
    old = h.roles.get(card.replaces or 0)
    if (
        isinstance(old, InGroup)
        and belief.best
        and old.key == join.key
        and old.card in vacant(h, now, join.key)
    ):
        cost = rates.cost(1 - belief.likeness(old.card)) + (priors.CARD_ASIDE if old.card.is_number else 0)
        is_same_sort = belief.best.number == old.card.number or belief.best.colour is old.card.colour
        cost += 0 if is_same_sort else priors.SWAPPED_FOR_ANY
        swapping = h.deciding(subject, {belief.best: 1.0}, offered).with_roles(
            [(card.replaces or 0, Aside.NO_PART)], cost
        )
        move = moves.PickUp(old.card, *join.key, belief.best)
        yield from _foul(swapping, now, card, move, refusals.LaidCardStays(old.card, *join.key))


@lru_cache(maxsize=512)
def _fitting(group: Group) -> list[tuple[Card, int | None]]:
    """Each number, colour and joker that a group takes. For a run, with the end that it makes."""
    jokers = (JOKER, *MASTER_JOKERS)
    sorts: list[tuple[Card, int | None]]
    if group.kind is Kind.RUN and not group.is_full:
        sorts = [(Card(None, end), end) for end in group.open_numbers]
        sorts += [(joker.declared(end), end) for joker in jokers for end in group.open_numbers]
    else:
        sorts = [(card, None) for card in (Card(group.colour, group.low or None), *jokers)]
    return [(card, end) for card, end in sorts if isinstance(group.add(card), Group)]


def _end_cost(
    h: Hypothesis, now: EvidenceWindow, card: FollowedCard, join: PlaceInRow, added: Card, end: int | None
) -> float:
    """A card lies at the end of a run that it lengthens."""
    group = group_at(h, join.key)
    if end is None or (added.is_joker and len(group.open_numbers) < 2):
        return 0
    number = None if join.apart else number_by_place(h, now, card, join.key)
    if added.is_joker and number is not None and group.low <= number <= group.high:
        # Jokers look alike, so the new one may have passed for an old one.
        jokers = (each for each in shown_cards(h, now, join.key) if each.belief.best == added.plain)
        places = (number_by_place(h, now, each, join.key) for each in jokers)
        number = next((each for each in places if each in group.open_numbers), number)
    if number is None or 2 * number == group.low + group.high:
        return priors.ONE_OF_TWO_FIELDS if added.is_joker else 0
    if (2 * number > group.low + group.high) == (end > group.high):
        return 0
    return priors.JOKER_AT_WRONG_END if added.is_joker and not card.covers else priors.WRONG_END


def _add(
    h: Hypothesis, now: EvidenceWindow, card: FollowedCard, join: PlaceInRow, added: Card, end: int | None
) -> Iterator[Hypothesis]:
    player, move = h.state.current, moves.Add(added, *join.key)
    if added.is_joker and end is not None:
        subject = Subject(Topic.JOKER_MEANING, card.id, player.name)
        h = now.deciding(h, subject, end, group_at(h, join.key).open_numbers)
    h = now.deciding(h, Subject(Topic.WHO_ADDED, card.id, join.key[0]), player.name)
    for each in play_counting(h, move, 1):
        yield _bound(each, card, join.key)
    refusal = apply(h.state, move) if not player.laid or player.hand < 2 else None
    if isinstance(refusal, refusals.NoCardToDiscard) and not now.closing:
        yield from _foul(h, now, card, move, refusal, priors.LEVEL_TRIED_OUT)
    elif isinstance(refusal, refusals.NotLaid) and not join.apart:
        # Until a level is known to be right or wrong, so is what its owner adds.
        if any(h.roles.get(each.id) is Aside.IDLE and each.seat == seat_of(player) for each in now.cards):
            yield h.with_roles([(card.id, Aside.IDLE)], priors.LEVEL_HALF_HIDDEN)
        elif now.predates_start(card.born):
            yield h.with_roles([(card.id, Aside.IDLE)], priors.FOUL)
        else:
            yield from _foul(h, now, card, move, refusal)


def _bound(h: Hypothesis, card: FollowedCard, key: GroupKey, laid: Card | None = None) -> Hypothesis:
    if h.phase is not Phase.PLAYING:
        return h
    return h.with_roles([(card.id, InGroup(key, laid or group_at(h, key).cards[-1]))])


def _foul(
    h: Hypothesis,
    now: EvidenceWindow,
    card: FollowedCard,
    move: moves.Add | moves.PickUp,
    refusal: Refusal,
    cost: float = priors.FOUL,
) -> Iterator[Hypothesis]:
    """Nobody is named for a card that lay there before the referee began to look."""
    player = "" if now.predates_start(card.born) else h.state.current.name
    # A swap is named after the card that is gone, as is the same foul when it is taken for two moves.
    number = -card.replaces if card.replaces and isinstance(move, moves.PickUp) else card.id
    breach = Breach(number, player, move, refusal, h.turn, (card.id,), (card.id,))
    for each in now.overruling(h, breach) if player else ():
        yield _bound(
            each, card, (move.owner, move.group), move.replacement if isinstance(move, moves.PickUp) else None
        )
    yield now.fouling(h.with_roles([(card.id, Aside.FOUL)]), breach, cost)
