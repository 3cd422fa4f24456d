"""What a new top of a pile may be, short of the discard: a draw, a swap, a stray card, or the same card."""

from collections.abc import Iterator
from math import inf, log

from companion.referee import priors
from companion.referee.evidence.beliefs import ALL_CARDS, NAMED
from companion.referee.evidence.piles import Top
from companion.referee.evidence_window import EvidenceWindow
from companion.referee.hypothesis import UNSEEN, Breach, Hypothesis, Stack, seat_of
from companion.referee.play.places import new_cards
from companion.rules import moves, refusals
from companion.rules.cards import Card
from companion.rules.deck import impossible_card
from companion.rules.drawing import MOST_SWAPPED
from companion.rules.setup import Master
from companion.rules.state import Player, Step

# Deeper cards are not remembered.
_DEEPEST = 12


def follow_piles(h: Hypothesis, now: EvidenceWindow) -> list[Hypothesis]:
    drafts = [h]
    if h.vanished and h.state.step in (Step.DRAW, Step.PLAY):
        taken = h.but(vanished=None, drawn=True).plays(moves.Take(h.vanished))
        drafts = taken or [h.but(priors.OUT_OF_ORDER, vanished=None)]
    for owner in h.state.players:
        for top in now.tops(h, owner):
            explained = [each for draft in drafts for each in _explain(draft, now, owner, top)]
            drafts = now.likeliest(explained if now.is_due(top.span) else [*drafts, *explained])
    return drafts


def put(
    h: Hypothesis, now: EvidenceWindow, owner: Player, top: Top, *, unseen_beneath: bool = False
) -> Hypothesis:
    """With `top` as a new card on that pile, at the cost of all that speaks against this."""
    seat = seat_of(owner)
    stack, card = h.stacks.get(seat, ()), top.belief.clear
    known = [now.belief(entry).best for entry in stack if entry is not None]
    cost = priors.COVERS_EXACTLY if top.in_place else 0
    clear = [now.belief(entry).clear for entry in stack if entry is not None]
    if card and card in clear[-2:] and not (known[-1] != card and known[-1] in top.under):
        cost += priors.OUT_OF_ORDER if card.is_number else priors.ALIKE_ON_ALIKE
    if top.span.after == -inf and stack[-1:] == (None,):
        cost += priors.TAKE
    unknown = tuple(each for each in top.under if each not in known)
    between = (None, *unknown, None) if unknown else (None,) * unseen_beneath
    return _restacked(h, seat, top, (*stack, *between, top.id), cost)


def named(h: Hypothesis, top: Top) -> Card | None:
    """Nothing that follows depends on a discard, so one that is in doubt is `?`."""
    card = top.belief.best
    is_sure = card and top.belief.chance(card) >= NAMED and not impossible_card(h.state, [card])
    return card if is_sure else None


def swap_cards(h: Hypothesis, now: EvidenceWindow) -> list[Hypothesis]:
    """The cards of a `swap` field have all been put away."""
    if h.state.step is not Step.SWAP:
        return [h]
    cards = tuple(named(h, now.top(number)) for number in h.swapped)
    return h.plays(moves.Swap(cards or (None,)))


def draw_cost(h: Hypothesis, now: EvidenceWindow, at: float, *, expected: bool) -> float:
    """The draw of a swap comes after the last card that is put away, and before the discard."""
    spells = now.evidence.draw.between(now.top(h.swapped[-1]).span.at, at)
    is_blind = any(spell.lost or spell.until == inf for spell in spells)
    return 0 if is_blind or bool(spells) == expected else priors.SWAP_OUT_OF_STEP


def _restacked(h: Hypothesis, seat: int, top: Top, stack: Stack, cost: float) -> Hypothesis:
    stack = stack if len(stack) <= _DEEPEST else (None, *stack[-_DEEPEST:])
    stacks = {**h.stacks, seat: stack}
    return h.using(("pile", seat), top.id, cost, stacks=stacks, awaited=h.awaited - {("pile", seat)})


def _likeness(now: EvidenceWindow, entry: int | Card, top: Top) -> float:
    """In favour of `top` being that card, and not any other."""
    return log(max(len(ALL_CARDS) * now.belief(entry).agreement(top.belief), 1e-4))


def _most_put_away(h: Hypothesis) -> int:
    """How many cards a swap may put on the pile within the turn. The last card of Master's Swap ends it."""
    if h.state.step is Step.SWAP:
        return min(MOST_SWAPPED, h.state.current.hand)
    return 0 if h.state.setup.master is Master.NONE else MOST_SWAPPED - 1


def _explain(h: Hypothesis, now: EvidenceWindow, owner: Player, top: Top) -> Iterator[Hypothesis]:
    seat, own = seat_of(owner), owner.name == h.state.turn
    stack, due = h.stacks.get(seat, ()), now.is_due(top.span)
    if not top.looks and not stack:
        yield _restacked(h, seat, top, (), 0) if due else h
        return
    yield from _uncovered(h, now, owner, top)
    if own and top.looks and len(h.swapped) < _most_put_away(h):
        cost = 0 if h.state.step is Step.SWAP else priors.MASTER_TAKE
        cost = priors.FURTHER_SWAPPED + draw_cost(h, now, top.span.at, expected=False) if h.swapped else cost
        swapping = put(h, now, owner, top, unseen_beneath=True).acting(*top.span, cost + _order(h, top))
        yield swapping.but(swapped=(*h.swapped, top.id), ready=top.span.after)
    if not due:
        return
    if top.looks and stack:
        yield _restacked(h, seat, top, (*stack[:-1], top.id), _same_cost(h, now, seat, top))
    if top.looks and not top.belief.best and not own:
        # It shows no card's face, so it may be anything that was put down there.
        yield _restacked(h, seat, top, (*stack, top.id), priors.LEFT_LYING)
    elif top.looks and not own:
        yield _stray(put(h, now, owner, top), now, owner, top)
    else:
        yield _restacked(
            h,
            seat,
            top,
            (None, top.id) if top.looks else (),
            priors.DISCARD_IGNORED if top.looks else priors.ANYTHING,
        )


def _same_cost(h: Hypothesis, now: EvidenceWindow, seat: int, top: Top) -> float:
    """The top card was nudged or misread, or is seen for the first time."""
    entry = h.stacks[seat][-1]
    if ("pile", seat) in h.awaited:
        return 0
    if entry is None:
        return 0 if top.span.after == -inf else priors.RESHUFFLED
    moved = entry == UNSEEN or (not top.in_place and top.span.after > -inf and isinstance(entry, int))
    if (card := now.belief(entry).best) and card.is_number and card in top.under:
        return priors.ANYTHING
    return max(0, (priors.NUDGED if moved else priors.COVERS_EXACTLY) - _likeness(now, entry, top))


def _order(h: Hypothesis, top: Top) -> float:
    return priors.OUT_OF_ORDER if top.span.at <= h.ready else 0


def _uncovered(h: Hypothesis, now: EvidenceWindow, owner: Player, top: Top) -> Iterator[Hypothesis]:
    """Cards have left the pile: a stray one was taken back, or the player in turn has drawn."""
    seat, state = seat_of(owner), h.state
    stack = h.stacks.get(seat, ())
    if not stack:
        return
    stray = next((breach for breach in h.breaches if breach.id == stack[-1]), None)
    takes = 1 if state.step is Step.DRAW else state.takes if state.step is Step.PLAY else 0
    # An arm takes one card at a time. More that seem gone were never there, or left unseen.
    takes = takes if now.instant.lost else min(takes, 1)
    allowed, ways = takes + bool(stray), []
    for place in range(len(stack) - 1, -2, -1) if top.looks else [-1]:
        entry = stack[place] if place >= 0 else None
        count = sum(each is not None for each in stack[place + 1 :])
        cost = priors.FURTHER_CARD_GONE * max(0, max(count, 1) - max(allowed, 1))
        if not top.looks:
            ways.append((min(cost, priors.RESHUFFLED), count, stack[:0]))
        elif place >= 0 and entry is None:
            ways.append((cost + priors.TAKE, count, (*stack[: place + 1], top.id)))
        elif entry is not None and place < len(stack) - 1:
            ways.append(
                (cost + max(0, priors.TAKE - _likeness(now, entry, top)), count, (*stack[:place], top.id))
            )
    if not ways:
        return
    cost, count, rest = min(ways, key=lambda way: way[0])
    if stack[-1] is not None and now.belief(stack[-1]).best in top.under:
        cost += priors.OUT_OF_ORDER
    cost += priors.TAKEN_AT_ONCE * (stack[-1] == UNSEEN)
    h, count = _restacked(h, seat, top, rest, cost), max(count, 1)
    if stray:
        h, count = now.closing_foul(h, stray), count - 1
    if count and not takes:
        yield from [h.but(priors.ANYTHING)] if now.is_due(top.span) else []
    elif count:
        if top.span.at == now.time and now.closing:
            h = h.but(priors.ALIKE_ON_ALIKE if now.instant.lost else priors.HURRY)
        cost = _order(h, top) + priors.TAKE_AS_FALLBACK.get(state.action, 0)
        h = h.acting(*top.span, cost).but(taken=stack[-1], ready=max(h.ready, top.span.after), drawn=True)
        # A draw that only showed later may have been anybody's, and no hand depends on it.
        yield from h.plays(*[moves.Take(owner.name)] * min(count, takes)) if top.span.at <= now.time else [h]
    else:
        yield h


def stray_breach(h: Hypothesis, now: EvidenceWindow, owner: Player, top: Top) -> Breach:
    """Until a turn has visibly begun, a discard out of turn looks like one on the wrong pile."""
    name, cards = h.state.current.name, (named(h, top),)
    has_played = any(card.id not in h.roles and card.born.at < top.span.at for card in new_cards(h, now))
    if (h.state.step in (Step.PLAY, Step.SWAP) or has_played) and owner.name not in h.misplaced:
        move = moves.Discard(cards, pile=owner.name)
        return Breach(top.id, name, move, refusals.WrongPile(name, owner.name), h.turn)
    player = owner.name if h.state.setup.has_board else ""
    return Breach(
        top.id, player, moves.Discard(cards, by=owner.name), refusals.OutOfTurn(owner.name, name), h.turn
    )


def _stray(h: Hypothesis, now: EvidenceWindow, owner: Player, top: Top) -> Hypothesis:
    further = any(isinstance(breach.move, moves.Discard) for breach in h.breaches)
    cost = priors.STRAY_DISCARD + (priors.FURTHER_STRAY if further else 0)
    return now.fouling(h, stray_breach(h, now, owner, top), cost)
