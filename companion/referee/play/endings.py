"""How a turn may have ended: by a discard or a Skip that was seen, or in a way that nobody saw."""

from bisect import bisect
from collections.abc import Iterator
from math import inf

from companion.referee import priors, rates
from companion.referee.evidence.piles import CardsBeforeSeat, Top
from companion.referee.evidence.record import TICK, Subject
from companion.referee.evidence.sight import HiddenSpan, Span, Visibility
from companion.referee.evidence_window import SOME, EvidenceWindow
from companion.referee.hypothesis import UNSEEN, Aside, Hypothesis, Phase, seat_of
from companion.referee.play.piles import draw_cost, named, put, stray_breach
from companion.referee.play.places import further_draws_cost, having_drawn, row_of
from companion.referee.ruling import Option, Topic
from companion.rules import moves
from companion.rules.cards import KEEP_CARD, SKIP, SWAP_CARD, TAKE_CARD
from companion.rules.discarding import most_discards
from companion.rules.setup import Master
from companion.rules.state import Player, Step
from companion.rules.track import Action

CARDS_LEFT = (0, 1, 2, 3)
# What a hand that was wrongly counted as empty holds.
_STILL_HELD: dict[Option, float] = {1: 0.6, 2: 0.25, 3: 0.15}
_MOST_MISCOUNTED = 2


def may_have_ended(h: Hypothesis, now: EvidenceWindow, worth: float) -> bool:
    """Whether the table shows an end of this turn, or assuming one might cost less than it is `worth`."""
    player = h.state.current
    if any(not now.is_due(top.span) for top in now.tops(h, player)) or _placings(h, now):
        return True
    if h.state.setup.master is not Master.NONE or any(
        now.stands(top.id) for each in h.state.players for top in now.tops(h, each)
    ):
        return True
    skips = () if h.state.setup.has_board else (_unseen_skip(h, now, each) for each in h.state.players)
    return _unseen_discard(h, now)[0] < worth or any(cost < worth for cost in skips)


def endings(h: Hypothesis, now: EvidenceWindow, limit: float) -> Iterator[Hypothesis]:
    """An end that nobody saw is assumed only up to a cost of `limit`."""
    if h.state.step not in (Step.DRAW, Step.PLAY):
        return
    h, player = having_drawn(h, now, now.time), h.state.current
    if h.discarded:
        yield from _end(h, now, moves.Discard((None,)), h.discarded)
        return
    if h.swapped and h.state.setup.master is not Master.NONE:
        yield from _last_of_swap(h, now)
        return
    for owner in h.state.players:
        for top in (each for each in now.tops(h, owner) if each.looks):
            if owner.name == player.name:
                yield from _discard(h, now, top)
            elif now.stands(top.id) and (breach := stray_breach(h, now, owner, top)).player == player.name:
                for each in now.overruling(put(h, now, owner, top), breach):
                    yield _next(each, now, player.name, top.span)
    for target, placing in _placings(h, now):
        move = moves.PlaySkip(target.name) if placing.card == SKIP else moves.PlayMaster(KEEP_CARD)
        if placing.card == SKIP or target.name == player.name:
            left_lying = priors.OUT_OF_ORDER * (len(placing.outlines) > 1 and not target.skipped)
            placed = h.using(("seat", seat_of(target)), placing.id, _order(h, now, placing.span) + left_lying)
            yield from _end(
                placed, now, moves.Overrule(move) if now.stands(placing.id) else move, placing.span
            )
    yield from _unseen(h, now, min(limit, now.ceiling) - h.cost)


def passed_over(h: Hypothesis, now: EvidenceWindow) -> Iterator[Hypothesis]:
    """Another player has simply gone on."""
    for player in h.state.players:
        tops = [top for top in now.tops(h, player) if top.looks and top.span.at == now.time]
        stands = now.fresh(h, ("tower", player.colour), now.tower(player).stands)
        if player.name != h.state.turn and (tops or stands):
            allowed = tops and now.stands(tops[0].id) and h.state.step in (Step.ROLL, Step.DRAW)
            for each in h.plays(moves.SetTurn(player.name), cost=0 if allowed else priors.PASSED_OVER):
                yield each.next_turn(now.time, h.began, assumed=True)


def _placings(h: Hypothesis, now: EvidenceWindow) -> list[tuple[Player, CardsBeforeSeat]]:
    seats = now.evidence.seats
    return [
        (player, placing)
        for player in (h.state.players if not h.state.setup.has_board else ())
        if 0 <= (seat := seat_of(player)) < len(seats)
        for placing in now.fresh(h, ("seat", seat), seats[seat].placings)
        if placing.more and not now.is_due(placing.span)
    ]


def _order(h: Hypothesis, now: EvidenceWindow, span: Span) -> float:
    """What an arm reached for later than for the discard belongs to the next turn."""
    is_later = h.latest >= now.time == span.at and h.active > span.after
    return priors.OUT_OF_ORDER if is_later and not now.instant.lost else 0


def _discard(h: Hypothesis, now: EvidenceWindow, top: Top) -> Iterator[Hypothesis]:
    player, state, card = h.state.current, h.state, named(h, top)
    cost = _order(h, now, top.span)
    spell_cost = _spell_cost(h, now)
    # The cards that were put away lie under this one.
    is_swap = state.action is Action.SWAP and not h.swapped
    if top.span.at > now.time:
        cost += min(spell_cost, priors.ENDED_UNDER_ONE_ARM)
        # After a lap out of sight, it may as well be a later discard of the same player.
        tops = (
            each for pile in now.evidence.piles for each in pile.tops if now.time < each.span.at < top.span.at
        )
        card = card if sum(1 for _ in tops) < len(state.players) else None
    if card and h.taken is not None and now.belief(h.taken).best == card:
        cost += priors.TAKEN_AND_DISCARDED
    if h.swapped:
        cost += draw_cost(h, now, now.time, expected=True)
    elif is_swap:
        cost += min(spell_cost, priors.SWAP_OUT_OF_STEP)
    double = most_discards(state) > 1 and player.hand > 1
    discarded = put(h, now, player, top, unseen_beneath=double or is_swap).but(cost)
    yield from _end(discarded.but(priors.ONE_OF_TWO_DISCARDS * double), now, moves.Discard((card,)), top.span)
    if double:
        yield from _end(discarded, now, moves.Discard((None, card)), top.span)
    if state.setup.master is not Master.NONE:
        # Master's Swap goes under the draw pile, so all that shows of it is the cards that were put away.
        swap = moves.PlayMaster(SWAP_CARD, (card,))
        swapped = put(h, now, player, top, unseen_beneath=True).but(cost + priors.MASTER_TAKE)
        yield from _end(swapped, now, swap, top.span)


def _last_of_swap(h: Hypothesis, now: EvidenceWindow) -> Iterator[Hypothesis]:
    """The cards of Master's Swap were put away one by one."""
    player, earlier = h.state.current, [named(h, now.top(number)) for number in h.swapped]
    for top in (each for each in now.tops(h, player) if each.looks):
        cost = priors.FURTHER_SWAPPED + draw_cost(h, now, top.span.at, expected=False)
        swap = moves.PlayMaster(SWAP_CARD, (*earlier, named(h, top)))
        yield from _end(put(h, now, player, top).but(cost + _order(h, now, top.span)), now, swap, top.span)


def _hidden(sight: Visibility, h: Hypothesis, now: EvidenceWindow) -> list[HiddenSpan]:
    """When a place was out of sight since the turn's last action."""
    begun = max(h.began, h.active)
    return [
        HiddenSpan(max(each.since, begun), min(each.until, now.time), each.lost)
        for each in sight.between(begun, now.time)
    ]


def _spell_cost(h: Hypothesis, now: EvidenceWindow) -> float:
    pile = now.pile(h.state.current)
    if pile is None:
        return priors.ENDED_UNDER_COVER
    spells = _hidden(pile.sight, h, now)
    return min((_chance_in(h, spell) for spell in spells), default=inf)


def _chance_in(h: Hypothesis, spell: HiddenSpan) -> float:
    if spell.lost:
        return priors.ENDED_IN_LOST_FRAMES + (priors.WHOLE_TURN_LOST if spell.until <= h.ended else 0)
    is_long = spell.until - spell.since >= rates.SPELL_SECONDS
    return priors.ENDED_UNDER_COVER if is_long else priors.ENDED_UNDER_ONE_ARM


def _unseen_discard(h: Hypothesis, now: EvidenceWindow) -> tuple[float, bool]:
    """Its cost, and whether the pile has shown since that the card is no longer there."""
    player, cost = h.state.current, _spell_cost(h, now)
    pile = now.pile(player)
    if (
        pile is None
        or pile.sight.is_unseen_since(now.time)
        or any(not now.is_due(top.span) for top in now.tops(h, player))
    ):
        return min(cost, priors.PASSED_OVER), False
    return min(cost + priors.TAKEN_AT_ONCE, priors.PASSED_OVER + priors.ENDED_UNDER_COVER), True


def _unseen(h: Hypothesis, now: EvidenceWindow, most: float) -> Iterator[Hypothesis]:
    state, player, seat = h.state, h.state.current, seat_of(h.state.current)
    cost, vanished = _unseen_discard(h, now)
    stacks = h.stacks if vanished else {**h.stacks, seat: (*h.stacks.get(seat, ()), UNSEEN)}
    for each in _end(h.but(cost, stacks=stacks), now, moves.Discard((None,)), None) if cost < most else ():
        # Nobody takes the discard that has ended the round.
        after_end = priors.DRAW_AFTER_THE_END * (vanished and each.phase is not Phase.PLAYING)
        yield each.but(after_end, vanished=player.name if vanished and cost < priors.PASSED_OVER else None)
    if state.setup.has_board:
        return
    for target in state.players:
        if (cost := _unseen_skip(h, now, target)) < most:
            yield from _end(h.but(cost), now, moves.PlaySkip(target.name), None)
    if state.setup.master is not Master.NONE:
        is_shown = any(
            h.roles.get(c.id) is Aside.IDLE and c.born.at > h.ended for c in now.evidence.cards.values()
        )
        is_shown |= any(c.id not in h.roles and c.born.at == now.time and c.seat != seat for c in now.cards)
        cost = priors.ENDED_UNDER_COVER if is_shown else priors.MASTER_TAKE
        yield from _end(h.but(cost), now, moves.PlayMaster(TAKE_CARD), None)


def _unseen_skip(h: Hypothesis, now: EvidenceWindow, target: Player) -> float:
    """A Skip lies there and is not read, or was cleared away at once by the player whose turn it cost."""
    seat, costs = seat_of(target), [inf]
    for card in (*now.cards, *now.gone):
        is_idle = h.roles.get(card.id, Aside.IDLE) is Aside.IDLE
        if is_idle and card.seat == seat and card.born.at > h.ended and len(row_of(card, now)) == 1:
            # Nearly every single card that comes to another's seat is a Skip, if it is not what it reads as.
            belief = card.belief
            misread = rates.cost(1 - belief.chance(belief.best or SKIP) * belief.presence) - priors.CARD_ASIDE
            costs.append(max(priors.ENDED_UNDER_COVER, misread))
    if target.name != h.state.turn and 0 <= seat < len(now.evidence.seats):
        sight = now.evidence.seats[seat].sight
        rests = sight.hidden_from is not None and sight.hidden_from <= h.ended
        spells = [
            each for each in _hidden(sight, h, now) if each.lost or rests or not now.has_changed_in(each)
        ]
        costs += [rates.SKIP_MISSED + priors.HURRY * rests] * bool(spells)
        if target.name == h.state.left_of(h.state.current.name).name:
            chances = (min(_chance_in(h, each), priors.HURRY) for each in spells)
            costs += (priors.SKIP_CLEARED_AT_ONCE + each + priors.HURRY * rests for each in chances)
    return min(costs)


def _end(h: Hypothesis, now: EvidenceWindow, move: moves.TurnMove, seen: Span | None) -> Iterator[Hypothesis]:
    """Hands are counted and never seen, so a small one may be a card or two off."""
    player, ended = h.state.current, h.plays(move)
    if not ended and not player.hand:
        ended = h.plays(moves.Pass())
    if not ended or not player.laid:
        yield from (_next(each, now, player.name, seen) for each in ended)
        return
    left = 0 if ended[0].phase is Phase.OUT else ended[0].state.player(player.name).hand
    subject = Subject(Topic.CARDS_LEFT, h.turn, player.name)
    answer = now.evidence.answers.get(subject)
    counts: list[tuple[int, float]] = [(left, 0)]
    if answer is not None:
        counts = [(max(left, 1) if answer == SOME else int(answer), 0)]
    elif left == 0:
        counts.append((1, priors.MISCOUNT))
    elif left <= _MOST_MISCOUNTED and player.level == h.state.setup.goal - 1:
        counts.append((0, priors.WIN_MISCOUNTED))
    for count, cost in counts:
        guessed = count > left and answer in (None, SOME)
        decided = h.deciding(subject, _STILL_HELD if guessed else {count: 1.0}, CARDS_LEFT, guessed)
        recount = [moves.SetHand(player.name, player.hand + count - left)] * (count != left)
        for each in decided.plays(
            *recount, move if player.hand or h.state.step is Step.DRAW else moves.Pass(), cost=cost
        ):
            ended_turn = _next(each, now, player.name, seen)
            yield (
                ended_turn.but(phase=Phase.DEALING, assumed=False, swept=now.time)
                if answer == "0"
                else ended_turn
            )


def _next(h: Hypothesis, now: EvidenceWindow, name: str, seen: Span | None) -> Hypothesis:
    standing = sum(now.stands(breach.id) and breach.turn < h.turn for breach in h.breaches)
    pile = now.pile(h.state.player(name))
    spells = _hidden(pile.sight, h, now) if pile else []
    is_timed = not now.instant.lost and not any(each.lost for each in spells)
    is_quick = is_timed and now.time - h.earliest < rates.TURN_SECONDS
    earliest = (
        seen.after
        if seen
        else min(
            (each.since for each in spells if each.until - each.since >= rates.SPELL_SECONDS),
            default=h.earliest,
        )
    )
    h = h.but(priors.PUT_OFF * standing + priors.TOO_QUICK * is_quick, earliest=earliest)
    if seen and seen.at == now.time:
        hurried = priors.WHOLE_TURN_LOST if now.instant.lost else priors.HURRY
        # A draw while the discard was out of sight may be that of the next player.
        late, early = further_draws_cost(h, now), further_draws_cost(h, now, seen.after + TICK) + hurried
        began = seen.after if early < late else now.time - TICK
        h = h.but(min(late, early)).next_turn(now.time, began, assumed=False, hurried=hurried)
    else:
        h = h.next_turn(now.time, max(h.began, h.active), assumed=True)
    # Among two players, nothing else may tell a turn that ended in a Skip from the next.
    return h if h.state.setup.has_board else h.using("draws", bisect(now.evidence.draws, h.began))
