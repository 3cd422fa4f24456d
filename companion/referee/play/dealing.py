"""Whether a new round has been dealt."""

from collections.abc import Iterator
from itertools import takewhile
from math import inf

from companion.referee import priors
from companion.referee.evidence.record import TICK, TableCondition
from companion.referee.evidence_window import EvidenceWindow
from companion.referee.hypothesis import TURNS_A_ROUND, Hypothesis, Phase, seat_of
from companion.referee.play.level_reading import in_rows, possible_beliefs, valid_readings
from companion.referee.play.places import new_cards
from companion.referee.play.rounds import moved_or_skipped, remains, shown_top
from companion.rules import moves
from companion.rules.state import Player


def follow_dealing(h: Hypothesis, now: EvidenceWindow) -> tuple[Hypothesis, list[Hypothesis]]:
    """What it costs to go on waiting for the deal, and the ways in which the round has begun."""
    state, shuffling = h.state, now.instant.condition.shuffling
    if state.winner:
        # After a win people show their cards and tidy up, but take no further turns.
        goes_on = any(moved_or_skipped(h, now, player) for player in state.players) or (
            sum(_shows_new_card(h, now, player) for player in state.players) > 1
        )
        return h.but(priors.PLAY_AFTER_THE_END * goes_on), []
    fresh = [player for player in state.players if _shows_new_card(h, now, player)]
    moved = sum(moved_or_skipped(h, now, player) for player in state.players)
    if shuffling and not moved:
        return h, list(_dealt(h, now, fresh)) if fresh else []
    laid = (
        card for card in now.cards if card.born.at > max(h.ended, h.swept + TICK) and card.seat is not None
    )
    cost = priors.FOUL * len(fresh) + (priors.FOUL if shuffling else priors.PLAY_AFTER_THE_END) * moved
    cost += priors.SHOWN_AFTER_THE_END * bool(now.fresh(h, "dice", now.evidence.dice.throws))
    cost += priors.SHOWN_AFTER_THE_END * any(card.belief.best for card in laid)
    cost += _stones_cost(h, now) if fresh else 0
    return h.but(cost), list(_dealt(h, now, fresh)) if cost or fresh else []


def _shows_new_card(h: Hypothesis, now: EvidenceWindow, player: Player) -> bool:
    top = shown_top(now, player)
    is_new = top is not None and top.looks is not None and top.span.at > max(h.ended, h.swept)
    return is_new and seat_of(player) not in now.instant.condition.face_down


def _dealt(h: Hypothesis, now: EvidenceWindow, fresh: list[Player]) -> Iterator[Hypothesis]:
    state, dealer, over = h.state, h.state.player(h.state.dealer), max(h.ended, h.swept)
    is_first_view = over == -inf and now.time == now.evidence.instants[0].time
    joining = is_first_view and state.round == 1 and any(each.hand for each in state.setup.players)
    cost = priors.OUT_OF_ORDER * now.instant.condition.shuffling + _stones_cost(h, now)
    cost += priors.LEFT_LYING * remains(h, now, h.before).groups if h.before else 0
    begun = h.next_turn(now.time, now.time - TICK, assumed=False).but(
        cost,
        phase=Phase.PLAYING,
        turn=state.round * TURNS_A_ROUND,
        roles={},
        stacks={},
        doubled=frozenset(),
        awaited=frozenset(),
        before=None,
        floor=over,
    )
    for throw in (each for each in now.fresh(h, "dice", now.evidence.dice.throws) if each.span.at < now.time):
        begun = begun.using("dice", throw.id)
    for player in state.players:
        begun = _cleared(begun, now, player, over, joining=joining and player is not dealer)
    begun = _adopting_levels(begun, now) if joining else begun
    seat, top, alone = seat_of(dealer), shown_top(now, dealer), fresh == [dealer]
    if dealer in fresh and top:
        stacks = {**begun.stacks, seat: (top.id,) if alone else (None, top.id)}
        # The card may have lain there before the draw pile did.
        is_early = top.span.at < now.time and _condition_at(now, top.span.at).shuffling
        seen = begun.using(("pile", seat), top.id, -priors.FOUL * is_early, stacks=stacks)
        card = top.belief.clear if alone else None
        seen = seen.but(began=now.time) if alone else seen
        yield from (seen.plays(moves.TurnUp(card), ends=True) if card else []) or [seen]
    if not (alone or (joining and dealer in fresh)):
        # The first player may take the card that was turned up before the camera has seen it.
        stacks = {**begun.stacks, seat: (None,)}
        yield begun.but(priors.DEAL_UNSEEN, stacks=stacks, assumed=not joining, began=over)


def _condition_at(now: EvidenceWindow, time: float) -> TableCondition:
    return next(each.condition for each in reversed(now.evidence.instants) if each.time <= time)


def _cleared(h: Hypothesis, now: EvidenceWindow, player: Player, over: float, *, joining: bool) -> Hypothesis:
    """What a pile and a seat have shown before now is no part of the new round, and should be gone."""
    seat, seats = seat_of(player), now.evidence.seats
    for placing in now.fresh(h, ("seat", seat), seats[seat].placings) if 0 <= seat < len(seats) else ():
        if placing.span.at < now.time or joining:
            is_new = placing.more and placing.span.at > over and not joining
            h = h.using(("seat", seat), placing.id, priors.FOUL * is_new)
    old = [each for each in now.tops(h, player) if each.span.at < now.time or not each.looks or joining]
    h = h.using(("pile", seat), old[-1].id) if old else h
    lying = list(takewhile(lambda top: top.belief.best and top.span.at > over, reversed(old)))
    h = h.but(0 if joining else priors.FOUL * len(lying))
    top, pile = shown_top(now, player), now.pile(player)
    if pile and top and top.looks and (top.span.at < now.time or joining):
        is_left = not (lying or pile.sight.between(now.time - TICK, now.time))
        return h.but(priors.LEFT_LYING * is_left, stacks={**h.stacks, seat: (None, top.id)})
    return h


def _stones_cost(h: Hypothesis, now: EvidenceWindow) -> float:
    advances = h.state.last_round.advances if h.state.last_round and h.before else ()
    cost = 0.0
    for advance in (each for each in advances if each.name in h.state.names):
        player = h.state.player(advance.name)
        seen = now.instant.condition.levels.get(player.colour or "", player.level)
        if seen != player.level:
            cost += priors.STONE_FORGOTTEN if seen == advance.before else priors.STONE_MISPLACED
    return cost


def _adopting_levels(h: Hypothesis, now: EvidenceWindow) -> Hypothesis:
    """The hands of a game that is joined were counted without the cards that lie already."""
    for player in h.state.players:
        cards = [card for card in new_cards(h, now) if card.seat == seat_of(player)]
        if cards and (level := h.state.level_of(player.name)):
            readings = valid_readings(
                h.state, level, in_rows(cards, now), possible_beliefs(h.state, cards, now), now
            )
            if reading := min(readings, key=lambda each: each.cost, default=None):
                [h] = h.plays(moves.SetGroups(player.name, reading.laid), ends=True) or [h]
    return h
