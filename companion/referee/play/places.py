"""Finds the game's groups among the followed cards, and so which cards are new."""

from collections.abc import Iterable
from math import dist, inf
from typing import NamedTuple

from companion.referee import priors, rates
from companion.referee.evidence.beliefs import Belief
from companion.referee.evidence.cards import FollowedCard
from companion.referee.evidence_window import EvidenceWindow
from companion.referee.hypothesis import Aside, GroupKey, Hypothesis, InGroup, seat_of
from companion.rules.cards import Card
from companion.rules.groups import Group
from companion.rules.levels import Kind
from companion.rules.setup import Master

# From middle to middle: a card on a second line is a card's length away, and a little more.
_BESIDE_MM = 130
# A card that looks this much like one that a group is missing is that one.
_RECOGNISED = 0.2


class PlaceInRow(NamedTuple):
    """A card lies in that group's row, so many cards `away` from it, or else `apart` from it."""

    key: GroupKey
    away: int = 1
    apart: bool = False
    # Nothing else shows of the group, so the card may lie on top of it.
    unseen: bool = False


def group_at(h: Hypothesis, key: GroupKey) -> Group:
    return h.state.player(key[0]).groups[key[1]]


def new_cards(h: Hypothesis, now: EvidenceWindow) -> list[FollowedCard]:
    roles = h.roles
    return [
        card for card in now.cards if roles.get(card.id, Aside.IDLE) is Aside.IDLE and card.born.at > h.floor
    ]


def row_of(card: FollowedCard, now: EvidenceWindow) -> tuple[int, ...]:
    return card.shape(max(now.time, card.born.at)).ids


def shown_cards(h: Hypothesis, now: EvidenceWindow, key: GroupKey) -> list[FollowedCard]:
    """The followed cards that are known to lie in a group."""
    slots = ((card, h.roles.get(card.id)) for card in now.cards)
    return [
        card for card, slot in slots if isinstance(slot, InGroup) and slot.key == key and card.lies(now.time)
    ]


def vacant(h: Hypothesis, now: EvidenceWindow, key: GroupKey) -> list[Card]:
    """The cards of a group that no followed card stands for."""
    cards = list(group_at(h, key).cards)
    held = [slot.card for each in shown_cards(h, now, key) if isinstance(slot := h.roles[each.id], InGroup)]
    # Jokers look alike, so one that has lost its own place in the group takes that of any other.
    for card in sorted(held, key=lambda each: each not in cards):
        alike = card if card in cards else next((each for each in cards if each.plain == card.plain), None)
        if alike:
            cards.remove(alike)
    return cards


def joins(h: Hypothesis, now: EvidenceWindow, card: FollowedCard) -> list[PlaceInRow]:
    ids = row_of(card, now)
    place, found = ids.index(card.id), dict[GroupKey, PlaceInRow]()
    for side in (ids[:place][::-1], ids[place + 1 :]):
        slots = ((away, h.roles.get(number)) for away, number in enumerate(side, 1))
        if nearest := next(
            (PlaceInRow(slot.key, away) for away, slot in slots if isinstance(slot, InGroup)), None
        ):
            found.setdefault(nearest.key, nearest)
    if isinstance(slot := h.roles.get(card.replaces or card.covers or 0), InGroup):
        found.setdefault(slot.key, PlaceInRow(slot.key))
    if found:
        return list(found.values())
    owner = next((player for player in h.state.players if seat_of(player) == card.seat), None)
    if owner and not owner.laid:
        return []
    reach = _BESIDE_MM * now.evidence.px_per_mm
    near = []
    for player in [owner] if owner else h.state.players:
        for key in ((player.name, number) for number in range(len(player.groups))):
            shown = shown_cards(h, now, key)
            if (owner and not shown) or any(dist(card.at, other.at) < reach for other in shown):
                near.append(PlaceInRow(key, len(ids), apart=True, unseen=not shown))
    return near


def number_by_place(h: Hypothesis, now: EvidenceWindow, card: FollowedCard, key: GroupKey) -> int | None:
    """What a card's place in a run would make it, counting on from the nearest number card."""
    group, cards = group_at(h, key), now.evidence.cards
    if group.kind is not Kind.RUN or len(group.cards) < 2:
        return None
    ids = [n for n in row_of(card, now) if n == card.id or (n in cards and cards[n].missing > now.time)]
    ids = [n for n in ids if h.roles.get(n) is not Aside.NO_PART]
    slots = [
        (place, slot.card)
        for place, n in enumerate(ids)
        if isinstance(slot := h.roles.get(n), InGroup) and slot.key == key
    ]
    known = [(place, laid.number) for place, laid in slots if laid.is_number and laid.number]
    known = known or [(place, laid.number) for place, laid in slots if laid.number]
    if not known:
        return None
    first, last = (known[0][1], known[-1][1]) if known[1:] else (group.cards[0].number, group.cards[1].number)
    place = ids.index(card.id)
    index, number = min(known, key=lambda each: abs(each[0] - place))
    return number + (place - index) * (-1 if (last or 0) < (first or 0) else 1)


def recognise(h: Hypothesis, now: EvidenceWindow) -> Hypothesis:
    """Laid cards that the camera has lost track of, or never saw being laid, are found again at no cost."""
    cards = [card for card in new_cards(h, now) if card.belief.best and card.lies(now.time)]
    if not cards:
        return h
    homes: dict[Card, list[GroupKey]] = {}
    for player in h.state.players:
        for number, group in enumerate(player.groups):
            for laid in group.cards:
                homes.setdefault(laid, []).append((player.name, number))
    for card in cards:
        best = card.belief.best
        for key in homes.get(best, ()) if best and best.is_number else ():
            is_stray = not card.covers and any(
                join.key != key and not join.apart for join in joins(h, now, card)
            )
            if (
                best
                and best in vacant(h, now, key)
                and not (is_stray and len(row_of(card, now)) > 2 and not card.belief.clear)
            ):
                h = h.with_roles([(card.id, InGroup(key, best))])
                break
    for by_place in (True, False) if homes else ():
        for card in (
            each for each in cards if not each.covers and not isinstance(h.roles.get(each.id), InGroup)
        ):
            h = _recognise_in_place(h, now, card, by_place)
    return h


def _recognise_in_place(h: Hypothesis, now: EvidenceWindow, card: FollowedCard, by_place: bool) -> Hypothesis:
    for join in joins(h, now, card):
        for laid in vacant(h, now, join.key):
            if card.belief.likeness(laid) >= _RECOGNISED and (
                not by_place or laid.number == number_by_place(h, now, card, join.key)
            ):
                return h.with_roles([(card.id, InGroup(join.key, laid))])
    return h


def playing(h: Hypothesis, now: EvidenceWindow, cards: Iterable[FollowedCard]) -> Hypothesis:
    """The player in turn has put these cards down, at the cost of all that speaks against the time of it."""
    card = max(cards, key=lambda each: each.born.at)
    cost = priors.OUT_OF_ORDER if card.born.at <= h.ready else 0
    cost += rates.ARM_MISSED if now.time <= card.unseen_at else 0
    cost += h.hurried if card.born.at == h.ended else 0
    return having_drawn(h, now, card.born.at).acting(*card.born, cost)


def having_drawn(h: Hypothesis, now: EvidenceWindow, by: float) -> Hypothesis:
    """In the card games, nothing is played before a draw. A camera that never sees one says nothing of it."""
    if h.drawn or h.state.setup.has_board or not now.evidence.draws_seen:
        return h
    draws = now.evidence.draw.between(h.began, min(by, now.time))
    first = next((at for at in now.evidence.draws if h.began < at < min(by, now.time)), h.began)
    return h.but(0 if draws else rates.DRAW_MISSED, drawn=True, began=first)


def further_draws_cost(h: Hypothesis, now: EvidenceWindow, until: float = inf) -> float:
    """A turn of the card games has one draw. Any other arm over the draw pile was only passing."""
    if h.state.setup.has_board or h.state.setup.master is not Master.NONE:
        return 0
    draws = sum(h.began < at < min(now.time, until) for at in now.evidence.draws)
    return max(0, draws - (not h.drawn)) * rates.cost(now.evidence.crossings)


def absent_cost(card: FollowedCard, belief: Belief, now: EvidenceWindow) -> float:
    """Of holding that no card lies there. `belief` is the card's, less what cannot lie there."""
    if not card.lies(now.time):
        return priors.TAKEN_BACK
    # Phantoms mostly read as a joker, or as a card that lies beside them.
    is_usual = belief is not card.belief or (belief.best is not None and belief.best.is_joker)
    return rates.cost(1 - belief.presence) + (0 if is_usual else priors.NO_CARD)


def present_cost(card: FollowedCard, now: EvidenceWindow) -> float:
    return rates.cost(card.belief.presence) + (priors.CARD_ASIDE if card.missing <= now.time else 0)
