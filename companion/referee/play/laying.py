"""What the cards before a player who has not laid may be: their level, a part of it, or a wrong one."""

from collections.abc import Iterator, Sequence

from companion.referee import priors, rates
from companion.referee.evidence.beliefs import Belief
from companion.referee.evidence.cards import FollowedCard
from companion.referee.evidence.record import Subject
from companion.referee.evidence_window import EvidenceWindow
from companion.referee.hypothesis import Aside, Breach, Hypothesis, InGroup, seat_of
from companion.referee.play.level_reading import (
    LevelReading,
    cards_to_offer,
    in_rows,
    plain_reading,
    possible_beliefs,
    spent_cards,
    valid_readings,
)
from companion.referee.play.places import new_cards, playing
from companion.referee.ruling import Laying, Topic
from companion.rules import faults, moves, parse_card, refusals
from companion.rules.cards import JOKER, NUMBERS, Card
from companion.rules.engine import apply
from companion.rules.levels import Kind, Level
from companion.rules.matching import Fit, check_level, level_faults, ways_to_fill
from companion.rules.state import Player, Step

Groups = tuple[tuple[Card, ...], ...]


def follow_level(h: Hypothesis, now: EvidenceWindow) -> list[Hypothesis]:
    player = h.state.current
    cards = [card for card in new_cards(h, now) if card.seat == seat_of(player)]
    if player.laid or not cards:
        return [h]
    level = h.state.level_of(player.name)
    if level is None:
        return [h.with_roles((card.id, Aside.IDLE) for card in cards)]
    # Cards that only show now may belong to a later turn.
    due = [card for card in cards if now.is_due(card.born)]
    return [each for some in (cards, due)[: 1 + (due != cards)] for each in _with_cards(h, now, level, some)]


def _with_cards(
    h: Hypothesis, now: EvidenceWindow, level: Level, cards: list[FollowedCard]
) -> Iterator[Hypothesis]:
    if not cards:
        yield h
        return
    rows, beliefs = in_rows(cards, now), possible_beliefs(h.state, cards, now)
    grouped = [row for row in rows if len(row) > 1]
    played = playing(h, now, cards) if any(card.id not in h.roles for card in cards) else h
    for some in (rows, grouped)[: 1 + (grouped != rows)]:
        for reading in valid_readings(h.state, level, some, beliefs, now):
            yield from _lay(
                _taking(played, reading, [card for row in some for card in row]), now, level, reading
            )
    yield from _not_valid(played, now, level, plain_reading(rows, beliefs, now), cards)


def _taking(h: Hypothesis, reading: LevelReading, cards: Sequence[FollowedCard]) -> Hypothesis:
    spent = spent_cards(h.state)
    for card in cards:
        meant = reading.cards.get(card.id)
        offered = cards_to_offer(card.belief, [meant], spent) if meant and meant.is_half_known else ()
        h = h.deciding(Subject(Topic.WHICH_CARD, card.id), {meant: 1.0}, offered)
    return h.with_roles(
        ((card.id, Aside.NO_PART) for card in cards if card.id not in reading.cards), reading.cost
    )


def _lay(h: Hypothesis, now: EvidenceWindow, level: Level, reading: LevelReading) -> Iterator[Hypothesis]:
    player, jokers = h.state.current, h.state.setup.house.joker_groups
    ways = ways_to_fill(level, reading.laid, joker_groups=jokers)
    for kinds in ways:
        meant = h
        if ways[1:]:
            subject = Subject(Topic.GROUP_KINDS, h.turn, player.name)
            meant = now.deciding(h, subject, kinds, tuple(ways))
        for declared, groups, fit in _declared(meant, now, level, reading, reading.laid, kinds):
            move = moves.Lay(groups, kinds if ways[1:] else None)
            laid = declared.but(laying=Laying(player.name, level, groups, fit))
            for each in play_counting(laid, move, sum(map(len, groups))):
                yield _bound(each, player, reading)
            refusal = (
                apply(h.state, move) if not now.closing and sum(map(len, groups)) >= player.hand else None
            )
            if isinstance(refusal, refusals.NoCardToDiscard):
                yield from wrong_level(laid, now, player, reading, refusal, h.turn, priors.LEVEL_TRIED_OUT)


def _declared(
    h: Hypothesis,
    now: EvidenceWindow,
    level: Level,
    reading: LevelReading,
    groups: Groups,
    kinds: tuple[Kind, ...],
) -> Iterator[tuple[Hypothesis, Groups, Fit]]:
    """Each meaning of the jokers whose place leaves a choice."""
    fit = check_level(level, groups, kinds=kinds)
    if not isinstance(fit, Fit):
        return
    if not (unclear := fit.unclear):
        yield h, groups, fit
        return
    number, index = unclear.group or 0, unclear.index or 0
    subject = Subject(
        Topic.JOKER_MEANING,
        reading.groups[number][min(index, len(reading.groups[number]) - 1)].id,
        h.state.current.name,
    )
    for meaning in unclear.meanings:
        cards = (*groups[number][:index], unclear.card.declared(meaning), *groups[number][index + 1 :])
        decided = now.deciding(h, subject, meaning, unclear.meanings)
        yield from _declared(
            decided, now, level, reading, (*groups[:number], cards, *groups[number + 1 :]), kinds
        )


def play_counting(h: Hypothesis, move: moves.TurnMove, count: int) -> list[Hypothesis]:
    """Plays `count` cards. If the hand is too small for that, it was miscounted."""
    result = h.play(move)
    if isinstance(result, Hypothesis):
        return [result]
    if not isinstance(result, refusals.TooFewCards | refusals.NoCardToDiscard):
        return []
    hand = count + (h.state.step is not Step.DRAW)
    return h.plays(moves.SetHand(h.state.current.name, hand), move, cost=priors.MISCOUNT)


def _bound(h: Hypothesis, player: Player, reading: LevelReading) -> Hypothesis:
    groups = h.state.player(player.name).groups[-len(reading.groups) :]
    first = len(h.state.player(player.name).groups) - len(groups)
    return h.with_roles(
        (card.id, InGroup((player.name, first + number), laid))
        for number, (cards, group) in enumerate(zip(reading.groups, groups, strict=False))
        for card, laid in zip(cards, group.cards, strict=False)
    )


def _not_valid(
    h: Hypothesis, now: EvidenceWindow, level: Level, reading: LevelReading, cards: list[FollowedCard]
) -> Iterator[Hypothesis]:
    player, state = h.state.current, h.state
    found = (
        level_faults(level, reading.laid, joker_groups=state.setup.house.joker_groups)
        if reading.groups
        else []
    )
    if not found:
        idle = h.with_roles(((card.id, Aside.IDLE) for card in cards), reading.cost + priors.ANYTHING)
        yield idle if reading.groups else _taking(h, reading, cards)
        return
    shown = tuple(tuple(card.belief.best for card in group) for group in reading.groups)
    is_short = all(isinstance(fault, faults.MissingPart | faults.TooShort) for fault in found)
    h = h.with_roles((card.id, Aside.IDLE) for card in cards)
    h = h.but(laying=Laying(player.name, level, shown, faults=tuple(found)))
    judged = now.closing or now.instant.still or now.instant.done
    if not judged:
        yield h.but(reading.cost + (priors.LEVEL_UNFINISHED if is_short else priors.LEVEL_TRIED_OUT))
    elif max(map(len, reading.groups)) < 2:
        yield h.but(reading.cost + priors.CARD_ASIDE * len(reading.groups))
    elif is_short and seat_of(player) in now.instant.condition.partly_hidden:
        awaited = h.awaited | {("level", seat_of(player))}
        yield _taking(h, reading, cards).but(priors.LEVEL_HALF_HIDDEN, awaited=awaited)
    else:
        h, fault = _taking(h, reading, cards), found[0]
        if (
            isinstance(fault, faults.TooShort)
            and fault.missing == len(found) == 1
            and fault.group is not None
        ):
            subject = Subject(Topic.COVERED_CARD, reading.groups[fault.group][0].id, player.name)
            yield from _with_covered_card(h, now, level, reading, subject, fault)
            h = now.deciding(
                h.but(priors.ONE_CARD_AS_GROUP * (len(reading.groups[fault.group]) == 1)), subject, None
            )
        yield from wrong_level(h, now, player, reading, fault, h.turn)


def _with_covered_card(
    h: Hypothesis,
    now: EvidenceWindow,
    level: Level,
    reading: LevelReading,
    subject: Subject,
    fault: faults.TooShort,
) -> Iterator[Hypothesis]:
    """The steps of a fan give away any card that is overlooked, but for the lowest."""
    group, answer = fault.group or 0, now.evidence.answers.get(subject)
    if answer == str(None):
        return
    if answer:
        card = parse_card(answer)
        covered = reading._replace(covered=(group, card))
        h = h.deciding(subject, {card: 1.0})
        if wrong := level_faults(level, covered.laid, joker_groups=h.state.setup.house.joker_groups):
            yield from wrong_level(h, now, h.state.current, covered, wrong[0], h.turn)
        yield from _lay(h, now, level, covered)
        return
    halves = [Card(fault.colour)] if fault.colour else [Card(None, each) for each in fault.numbers or NUMBERS]
    spent = spent_cards(h.state) | set(reading.cards.values())
    offered = cards_to_offer(Belief(), halves if fault.colour or fault.numbers else (), spent)
    foul = Subject(Topic.FOUL, min(card.id for cards in reading.groups for card in cards))
    if now.evidence.answers.get(foul) == str(False):
        missed = 0.0
    elif len(reading.groups[group]) == 1:
        missed = priors.PAIR_HALF_SEEN
    else:
        missed = rates.CARD_MISSED + rates.cost(now.evidence.dimness)
    for half in halves:
        decided = h.deciding(subject, {half: 1 - priors.JOKER_SHARE, JOKER: priors.JOKER_SHARE}, offered)
        guessed = decided.but(missed + rates.cost(1 / len(halves)))
        yield from _lay(guessed, now, level, reading._replace(covered=(group, half)))


def wrong_level(
    h: Hypothesis,
    now: EvidenceWindow,
    player: Player,
    reading: LevelReading,
    fault: faults.Refusal,
    turn: int,
    cost: float = priors.FOUL,
) -> Iterator[Hypothesis]:
    """Also for a group that is laid beside a level."""
    if any(isinstance(each.move, moves.Lay) and each.player == player.name for each in h.breaches):
        yield h
        return
    ids = culprits = tuple(card.id for group in reading.groups for card in group)
    if isinstance(fault, faults.LevelFault) and fault.group is not None:
        culprits = tuple(card.id for card in reading.groups[fault.group])
        culprits = culprits if fault.index is None else culprits[fault.index : fault.index + 1]
    breach = Breach(min(ids), player.name, moves.Lay(reading.laid), fault, turn, ids, culprits)
    if player.name == h.state.turn:
        yield from (_bound(each, player, reading) for each in now.overruling(h, breach))
    yield now.fouling(h.with_roles((number, Aside.IDLE) for number in ids), breach, cost)
