"""Between the rounds: going out, the sweep, who moves up, and the next deal."""

from collections.abc import Iterator
from itertools import combinations, islice, takewhile
from typing import NamedTuple

from companion.referee import priors
from companion.referee.evidence.piles import Top
from companion.referee.evidence.record import TICK, Subject
from companion.referee.evidence_window import EvidenceWindow
from companion.referee.hypothesis import Aside, Hypothesis, InGroup, Phase, seat_of
from companion.referee.play.places import new_cards
from companion.referee.ruling import Topic
from companion.rules import moves
from companion.rules.state import Player, State

_MOST_OUTCOMES = 8


class Remains(NamedTuple):
    """How many groups and piles of a round are gone, and how many of either still lie there."""

    groups_gone: int
    piles_gone: int
    groups: int
    piles: int


def shown_top(now: EvidenceWindow, player: Player) -> Top | None:
    """The last that a pile has shown by now."""
    pile = now.pile(player)
    return next((top for top in reversed(pile.tops) if top.span.at <= now.time), None) if pile else None


def remains(h: Hypothesis, now: EvidenceWindow, state: State) -> Remains:
    lying = {slot.key for card in now.cards if isinstance(slot := h.roles.get(card.id), InGroup)}
    read = {card.belief.best for card in now.cards if card.id not in h.roles}
    groups = [
        (player.name, number) in lying or any(card.is_number and card in read for card in group.cards)
        for player in state.players
        if now.pile(player)
        for number, group in enumerate(player.groups)
    ]
    gone = left = 0
    for player in state.players:
        stack, top = h.stacks.get(seat_of(player), ()), shown_top(now, player)
        if stack and top:
            is_cleared = not top.looks or seat_of(player) in now.instant.condition.face_down
            gone += is_cleared
            left += not is_cleared and (top.id == stack[-1] or top.belief.best == stack[-1])
    return Remains(groups.count(False), gone, groups.count(True), left)


def bare_table_cost(h: Hypothesis, now: EvidenceWindow) -> float:
    """Of holding that play goes on although nothing of the round is left."""
    if any(
        stack and (top := shown_top(now, p)) and top.looks
        for p in h.state.players
        if (stack := h.stacks.get(seat_of(p)))
    ):
        return 0
    left = remains(h, now, h.state)
    return priors.SWEPT_UNEXPECTEDLY + priors.FOUL if left.groups_gone and not left.groups else 0


def follow_out(h: Hypothesis, now: EvidenceWindow) -> tuple[Hypothesis, list[Hypothesis]]:
    """What it costs to go on waiting for the sweep, and the ways in which the round is over."""
    before, instant = h.before or h.state, now.instant
    left, out = remains(h, now, before), h.state.player(before.current.name)
    stone_moved = instant.condition.levels.get(out.colour or "") == out.level
    signs = left.groups_gone + left.piles_gone
    waiting = h.but(_play_cost(h, now, before) + priors.CARD_ASIDE * signs + priors.FOUL * stone_moved)
    waiting = waiting.but(assumed=h.assumed and not (instant.still and h.state.winner))
    over = []
    if stone_moved or left.groups_gone or left.piles_gone > 1:
        over.append(h.but(0 if stone_moved else priors.ENDED_UNDER_COVER * (left.groups + left.piles)))
    elif h.state.winner and instant.still:
        # Nobody sweeps after the last round. But whoever has laid a wrong last level stops playing too.
        is_out = h.state.last_round is not None and h.state.last_round.out is not None
        over.append(waiting.but(-priors.LONG_PAUSE * is_out))
    return waiting, [each for draft in over for each in round_over(draft, now)]


def _play_cost(h: Hypothesis, now: EvidenceWindow, state: State) -> float:
    """Of all that has happened since the last discard, if the round is over."""
    cost = priors.PLAY_AFTER_THE_END * bool(now.fresh(h, "dice", now.evidence.dice.throws))
    for player in state.players:
        stack = h.stacks.get(seat_of(player), ())
        beneath = [now.belief(entry).best for entry in stack[-3:] if entry is not None]
        for top in now.tops(h, player):
            is_new = top.belief.best and top.belief.best not in beneath
            cost += priors.PLAY_AFTER_THE_END if is_new else priors.SHOWN_AFTER_THE_END * bool(stack)
        cost += priors.PLAY_AFTER_THE_END * moved_or_skipped(h, now, player)
    cost += priors.SHOWN_AFTER_THE_END * any(card.id not in h.roles for card in new_cards(h, now))
    draws = now.evidence.draw.between(h.ended, now.time)
    return cost + priors.DRAW_AFTER_THE_END * any(each.since > h.ended and not each.lost for each in draws)


def moved_or_skipped(h: Hypothesis, now: EvidenceWindow, player: Player) -> bool:
    seat, seats = seat_of(player), now.evidence.seats
    stands = now.fresh(h, ("tower", player.colour), now.tower(player).stands)
    placings = now.fresh(h, ("seat", seat), seats[seat].placings) if 0 <= seat < len(seats) else []
    return any(each.handled and each.fields != (player.field,) for each in stands[-1:]) or any(
        each.more and each.span.at > h.ended for each in placings[-1:]
    )


def round_over(h: Hypothesis, now: EvidenceWindow) -> list[Hypothesis]:
    """A level that was in doubt to the end may have lain or not."""
    before = h.before or h.state
    drafts = [h.but(phase=Phase.DEALING, breaches=(), assumed=False, swept=now.time - TICK)]
    for player in () if h.state.winner else before.players:
        subject = Subject(Topic.HAD_LAID, before.round, player.name)
        others = []
        if player.name != before.turn and _is_level_in_doubt(h, now, player):
            move: moves.Move = moves.SetLevel(player.name, player.level + (not player.laid))
            if player.level == before.setup.goal:
                move = moves.EndRound(None, (player.name,))
            for each in drafts:
                others += now.deciding(each, subject, not player.laid, (True, False)).plays(move, ends=True)
        drafts = [now.deciding(each, subject, player.laid, (True, False)) for each in drafts]
        drafts += (each.but(priors.LAID_UNSEEN, phase=Phase.DEALING, before=before) for each in others)
    return drafts


def _is_level_in_doubt(h: Hypothesis, now: EvidenceWindow, player: Player) -> bool:
    """It has a card that nobody has seen, is half hidden, or is wrong and was never put right."""
    if player.laid:
        slots = ((card, h.roles.get(card.id)) for card in now.evidence.cards.values() if not card.belief.best)
        return any(isinstance(slot, InGroup) and slot.key[0] == player.name for _, slot in slots)
    is_wrong = any(isinstance(each.move, moves.Lay) and each.player == player.name for each in h.breaches)
    return is_wrong or ("level", seat_of(player)) in h.awaited


def unexpected_sweep(h: Hypothesis, now: EvidenceWindow) -> Iterator[Hypothesis]:
    """The cards are gone although, by the count, nobody has gone out."""
    state = h.state
    left = remains(h, now, state)
    if left.groups_gone <= left.groups and left.piles_gone < 2:
        return
    cost = priors.SWEPT_UNEXPECTEDLY + priors.LEFT_LYING * (left.groups + left.piles)
    first = state.players.index(state.current)
    players = [*state.players[first:], *state.players[:first]]
    names = (*(player.name for player in players), None)
    lying = {
        card.seat
        for card in now.evidence.cards.values()
        if h.roles.get(card.id) is Aside.IDLE and card.lies(h.ended)
    }
    for out in names:
        is_likely = out is not None and state.player(out).laid
        went = now.deciding(h, Subject(Topic.WHO_WENT_OUT, state.round), out, names, urgent=True)
        went = went.but(cost + (0 if is_likely else priors.OUT_WITHOUT_LEVEL))
        # Those whose turns came before the last may have laid unseen.
        earlier = list(takewhile(lambda each: each.name != out, players)) if out else []  # noqa: B023
        doubtful = [
            each.name
            for each in players
            if not each.laid
            and each.name != out
            and (each in earlier or seat_of(each) in lying or not now.pile(each))
        ]
        subsets = (some for size in range(len(doubtful) + 1) for some in combinations(doubtful, size))
        ways = sorted((_with_laid(went, now, out, some) for some in subsets), key=lambda way: way[0].cost)
        for decided, laid in islice(ways, _MOST_OUTCOMES):
            for each in decided.plays(moves.EndRound(out, laid)):
                over = each.next_turn(now.time - TICK, now.time, assumed=False)
                yield over.but(phase=Phase.DEALING, breaches=(), swept=now.time - TICK)


def _with_laid(
    h: Hypothesis, now: EvidenceWindow, out: str | None, unseen: tuple[str, ...]
) -> tuple[Hypothesis, tuple[str, ...]]:
    laid = tuple(
        each.name for each in h.state.players if each.name != out and (each.laid or each.name in unseen)
    )
    for name in h.state.names:
        subject = Subject(Topic.HAD_LAID, h.state.round, name)
        h = now.deciding(h, subject, name in laid or name == out, (True, False))
    return h.but(priors.LAID_UNSEEN * len(unseen)), laid
