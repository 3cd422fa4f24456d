"""The board game's first step: which roll and which field the dice and stones show."""

from collections.abc import Iterator, Sequence

from companion.referee import priors, rates
from companion.referee.evidence.board import Stand, Throw, neighbours
from companion.referee.evidence.record import FoulAnswer, Subject
from companion.referee.evidence_window import C, EvidenceWindow
from companion.referee.hypothesis import Breach, Hypothesis
from companion.referee.ruling import Topic
from companion.rules import moves
from companion.rules.engine import apply_all
from companion.rules.legal import legal_moves
from companion.rules.moves import Move
from companion.rules.refusals import FieldNotReached
from companion.rules.state import Player, State, Step
from companion.rules.track import Action, Dice, fields_reached, free_fields, next_field_with

BOARD_STEPS = (Step.ROLL, Step.MOVE, Step.CHOOSE)
# Dice that are more likely than this to be misread are written as `?`.
_NAMED_DOUBT = 0.05


def route(state: State, dice: Dice | None, field: int, via: Sequence[int] = ()) -> list[Move] | None:
    """The moves that bring the tower to `field`. A `choice` field among `via` was seen on the way."""
    track, taken, start = state.setup.track or (), state.taken_fields, state.current.field or 0

    def jumps_there(origin: int) -> bool:
        action = track[field]
        return action is not Action.CHOICE and next_field_with(track, action, origin, taken) == field

    if state.step is Step.CHOOSE:
        return [moves.Choose(track[field])] if jumps_there(start) else None
    roll: list[Move] = [moves.Roll(dice)] if state.step is Step.ROLL else []
    reached = fields_reached(start, dice if roll else state.dice, taken)
    choices = [each for each in reached if track[each] is Action.CHOICE and jumps_there(each)]
    passed = [each for each in choices if each in via]
    if field in reached and not passed:
        return [*roll, moves.MoveTo(field)]
    return [*roll, moves.MoveTo((passed or choices)[0]), moves.Choose(track[field])] if choices else None


def follow_board(h: Hypothesis, now: EvidenceWindow, *, goes_on: bool) -> list[Hypothesis]:
    """If the turn `goes_on` beyond its first step, a field that nobody saw is guessed."""
    state = h.state
    moving = state.step in BOARD_STEPS and state.setup.track is not None
    for player in state.players:
        for stand in _stands(h, now, player) if player.name != state.turn or not moving else ():
            h = _not_a_move(h, now, player, stand) if now.is_due(stand.span) else h
    throws = now.fresh(h, "dice", now.evidence.dice.throws)
    if not moving or state.step is not Step.ROLL:
        for throw in (each for each in throws if now.is_due(each.span)):
            h = h.using("dice", throw.id, 0 if "dice" in h.awaited else priors.ROLLED_AGAIN)
        throws = []
    if not moving:
        return [h]
    player, starts = state.current, [h]
    if player.name in h.misplaced and state.step is Step.ROLL:
        starts += h.plays(moves.SetField(player.name, h.misplaced[player.name]), cost=priors.FIELD_CHANGED)
    drafts = (
        moved
        for start in starts
        for some_throws in _prefixes(throws, now)
        for trail in _prefixes(_stands(h, now, player), now)
        for moved in _move(start, now, some_throws, trail, goes_on)
    )
    return now.likeliest(each for draft in now.likeliest(drafts) for each in _arrived(draft, now, goes_on))


def _stands(h: Hypothesis, now: EvidenceWindow, player: Player) -> list[Stand]:
    return now.fresh(h, ("tower", player.colour), now.tower(player).stands)


def _prefixes(changes: list[C], now: EvidenceWindow) -> list[list[C]]:
    return [changes] if not changes or now.is_due(changes[-1].span) else [changes, changes[:-1]]


def _not_a_move(h: Hypothesis, now: EvidenceWindow, player: Player, stand: Stand) -> Hypothesis:
    """The tower is back where it belongs, was knocked, or is misread."""
    misplaced = {name: field for name, field in h.misplaced.items() if name != player.name}
    if stand.fields == (player.field,):
        for breach in h.breaches:
            if isinstance(breach.move, moves.MoveTo) and breach.player == player.name:
                h = now.closing_foul(h, breach)
        return h.using(("tower", player.colour), stand.id, misplaced=misplaced)
    if len(stand.fields) == 1:
        misplaced[player.name] = stand.fields[0]
    slipped = not stand.handled and stand.fields[0] in neighbours(player.field or 0)
    cost = priors.CARD_ASIDE if slipped else priors.TOWER_KNOCKED
    return h.using(("tower", player.colour), stand.id, cost, misplaced=misplaced)


def _move(
    h: Hypothesis, now: EvidenceWindow, throws: list[Throw], trail: list[Stand], goes_on: bool
) -> Iterator[Hypothesis]:
    """Accounts for exactly these throws and stands."""
    player = h.state.current
    if back := [place for place, stand in enumerate(trail) if stand.fields == (player.field,)]:
        # Wherever it stood before, it was put back to be moved anew. Or a `choice` field has sent it round.
        is_lap = back[-1] == len(trail) - 1 > 0 and len(trail[-2].fields) == 1
        if is_lap and (track := h.state.setup.track) and track[trail[-2].fields[0]] is Action.CHOICE:
            yield from (
                each
                for each in _moved(_throwing(h, throws), now, throws, trail, goes_on)
                if not each.breaches
            )
        left = any(stand.fields != (player.field,) for stand in trail[: back[-1]])
        h = _not_a_move(h.but(priors.TOWER_PUT_BACK * left), now, player, trail[back[-1]])
        trail = trail[back[-1] + 1 :]
    h = _throwing(h, throws)
    if not trail or len(trail[-1].fields) == 1:
        unmoved = h
        for stand in trail:
            unmoved = _not_a_move(unmoved, now, player, stand)
        yield from _not_arrived(unmoved, now, throws[-1] if throws else None, (), goes_on)
    if trail:
        yield from _moved(h, now, throws, trail, goes_on)


def _throwing(h: Hypothesis, throws: list[Throw]) -> Hypothesis:
    return h.using("dice", throws[-1].id, priors.ROLLED_AGAIN * (len(throws) - 1)) if throws else h


def _moved(
    h: Hypothesis, now: EvidenceWindow, throws: list[Throw], trail: list[Stand], goes_on: bool
) -> Iterator[Hypothesis]:
    player = h.state.current
    last, misplaced = trail[-1], {name: field for name, field in h.misplaced.items() if name != player.name}
    throw = next((each for each in reversed(throws) if each.span.after < last.span.at), None)
    cost = (0 if last.handled else rates.ARM_MISSED) + (priors.ROLLED_AGAIN if throws and not throw else 0)
    cost += rates.TOWER_REAPPEARS if now.time <= last.unseen_at else 0
    breaches = tuple(
        b for b in h.breaches if not (isinstance(b.move, moves.MoveTo) and b.player == player.name)
    )
    h = h.using(
        ("tower", player.colour), last.id, misplaced=misplaced, ready=last.span.after, breaches=breaches
    )
    h = h.acting(*last.span, cost)
    if len(last.fields) == 1:
        yield from _arrive(h, now, throw, trail)
    if len(last.fields) > 1 or (now.closing and _is_out_of_sight(h, now)):
        yield from _not_arrived(h, now, throw, last.fields, goes_on)


def _dice(throw: Throw | None) -> Dice | None:
    return (throw.values[0], throw.values[1]) if throw and len(throw.values) == 2 else None


def _written(
    state: State, way: list[Move], throw: Throw | None, by: float, shown: Sequence[int] = ()
) -> list[Move]:
    """A die in doubt helps to find the field, but is written down only if a `shown` field bears it out.

    Two stones that mark other fields than the dice reach put both in doubt.
    """
    named = throw is not None and throw.doubt <= _NAMED_DOUBT and throw.whole_at <= by
    if throw and named and (move := next((each for each in way if isinstance(each, moves.MoveTo)), None)):
        start, taken = state.current.field or 0, state.taken_fields
        named = all(free_fields(start, taken)[pips - 1] in (move.field, *shown) for pips in throw.unsure)
        named &= len(set(throw.values)) > 1 or not throw.unsure or bool(shown)
        named &= set(shown) <= set(fields_reached(start, _dice(throw), taken))
    return [moves.Roll(None) if isinstance(move, moves.Roll) and not named else move for move in way]


def _field_cost(h: Hypothesis, now: EvidenceWindow, throw: Throw | None) -> float:
    if _dice(throw) or h.state.dice:
        return priors.ONE_OF_TWO_FIELDS
    if throw or h.state.step is not Step.ROLL:
        return priors.ONE_OF_NINE_FIELDS
    if any(each.id == h.used.get("dice") and each.seen_at >= now.time for each in now.evidence.dice.throws):
        return priors.ONE_OF_NINE_FIELDS + priors.DICE_LEFT_LYING
    return priors.ONE_OF_NINE_FIELDS + (0 if now.instant.lost else priors.DICE_OUT_OF_VIEW)


def _arrive(
    h: Hypothesis, now: EvidenceWindow, throw: Throw | None, trail: list[Stand]
) -> Iterator[Hypothesis]:
    """The tower is seen on a field: rightly, misread, after misread dice, or by a foul."""
    *earlier, last = trail
    state, dice, [field] = h.state, _dice(throw), last.fields
    stops = [each.fields[0] for each in earlier if len(each.fields) == 1]
    # A field that was marked beside the one that was taken has not been on the way.
    via = stops + [each for stand in earlier if field not in stand.fields for each in stand.fields]

    marked = next((each.fields for each in reversed(earlier) if len(each.fields) == 2), ())

    def going(start: Hypothesis, rolled: Dice | None, to: int, cost: float) -> list[Hypothesis]:
        if not (way := route(start.state, rolled, to, via)):
            return []
        on_the_way = [move.field for move in way if isinstance(move, moves.MoveTo)]
        cost += priors.FIELD_CHANGED * sum(stop not in on_the_way for stop in stops)
        cost += priors.FIELD_NOT_MARKED if marked and on_the_way and on_the_way[0] not in marked else 0
        cost += priors.JUMP_UNSEEN if on_the_way and on_the_way[0] not in (to, *via) else 0
        return _deciding(start, now, to).plays(
            *_written(start.state, way, throw, last.span.at, marked), cost=cost
        )

    usual = _field_cost(h, now, throw)
    if fair := going(h, dice, field, usual):
        yield from fair
        if min(each.cost for each in fair) < h.cost + priors.FIELD_NOT_MARKED:
            return
    astray = h.but(misplaced={**h.misplaced, state.current.name: field})
    for other in () if last.named else neighbours(field):
        yield from going(astray, dice, other, usual + rates.TOWER_MISREAD)
    if fair:
        return
    # Players who have put a tower right have agreed that this was not its field.
    may_stay = not _is_put_right(now, last.id)
    # Or it was misread a lap ago, when the dice did not give that away.
    for home in neighbours(state.current.field or 0) if may_stay and state.step is Step.ROLL else ():
        for start in h.plays(moves.SetField(state.current.name, home)):
            yield from going(start, dice, field, usual + rates.TOWER_MISREAD)
    # The dice prove nothing unless they lay there first, and every tower that is jumped stands in its place.
    proves = throw is not None and throw.whole_at < last.span.at and not h.misplaced
    if may_stay and throw and dice:
        doubt = rates.cost(throw.doubt) if proves else priors.DICE_OUT_OF_VIEW
        yield from going(h, None, field, doubt + priors.ONE_OF_NINE_FIELDS)
        astray = astray.but(rates.cost(1 - throw.doubt) if proves else 0)
    yield from _wrong_field(astray, now, dice if proves else None, last)


def _wrong_field(h: Hypothesis, now: EvidenceWindow, dice: Dice | None, stand: Stand) -> Iterator[Hypothesis]:
    """The game goes on from each field that the tower may be put right to."""
    name, move = h.state.current.name, moves.MoveTo(stand.fields[0])
    roll = [moves.Roll(dice)] if h.state.step is Step.ROLL else []
    refusal = apply_all(h.state, [*roll, move])
    if not isinstance(refusal, FieldNotReached):
        return
    breach = Breach(stand.id, name, move, refusal, h.turn)
    for rolled in h.plays(*roll):
        standing = {player: field for player, field in h.misplaced.items() if player != name}
        yield from now.overruling(rolled.but(misplaced=standing), breach)
        for field in refusal.reached:
            # Until the players say that they have put it right, only the place of the tower is in question.
            said = _is_put_right(now, stand.id)
            decided = _deciding(rolled, now, field if said else move.field, urgent=said)
            fouled = now.fouling(decided, breach, priors.TOWER_FOUL)
            yield from fouled.plays(moves.MoveTo(field), cost=-rates.cost(len(refusal.reached)))


def _is_put_right(now: EvidenceWindow, foul_id: int) -> bool:
    return now.evidence.words.get(foul_id) is FoulAnswer.PUT_RIGHT


def _is_out_of_sight(h: Hypothesis, now: EvidenceWindow) -> bool:
    player = h.state.current
    tower, used = now.tower(player), h.used.get(("tower", player.colour), 0)
    following = next((each for each in tower.stands if each.id > used), None)
    return following.span.after < now.time if following else tower.sight.is_unseen_since(now.time)


def _not_arrived(
    h: Hypothesis, now: EvidenceWindow, throw: Throw | None, marked: tuple[int, ...], goes_on: bool
) -> Iterator[Hypothesis]:
    """The tower was not seen to arrive. Its stones may have `marked` the fields to choose from."""
    state, dice = h.state, _dice(throw)
    h = h.acting(*throw.span) if throw else h
    roll = _written(state, [moves.Roll(dice)], throw, now.time) if state.step is Step.ROLL else []
    if not now.closing:
        yield from h.plays(*roll) if dice else [h]
    if not goes_on:
        return
    cost, home = _field_cost(h, now, throw), state.current.field or 0
    was_hidden = now.tower(state.current).sight.between(max(h.ended, h.active), now.time)
    if was_hidden and not marked and (way := route(state, dice, home)):
        # A `choice` field has sent it right round the board.
        yield from _deciding(h, now, home).plays(
            *_written(state, way, throw, now.time), cost=cost + priors.FIELD_CHANGED
        )
    if not (len(marked) > 1 or _is_out_of_sight(h, now)):
        cost += priors.TOWER_NOT_MOVED
    elif len(marked) == 1 or any(not now.is_due(each.span) for each in _stands(h, now, state.current)):
        cost += priors.DICE_OUT_OF_VIEW if now.instant.lost else priors.FIELD_CHANGED
    if state.step is Step.CHOOSE:
        yield h
        return
    reached = fields_reached(state.current.field or 0, dice or state.dice, state.taken_fields)
    if len(marked) > 1 and (among := tuple(field for field in reached if field in marked)):
        reached = among
    for field in reached:
        yield from _deciding(h, now, field, reached).plays(*roll, moves.MoveTo(field), cost=cost)


def _arrived(h: Hypothesis, now: EvidenceWindow, goes_on: bool) -> list[Hypothesis]:
    """A turn that goes on from a `choice` field has jumped somewhere."""
    if h.state.step is not Step.CHOOSE or not goes_on:
        return [h]
    fields = dict(legal_moves(h.state).fields)
    is_known = h.state.current.name in h.misplaced or _is_out_of_sight(h, now)
    cost = priors.ONE_OF_NINE_FIELDS + (0 if is_known else priors.TOWER_NOT_MOVED)
    # Nobody is asked where a tower has gone while it still stands on a wrong field.
    is_foul = any(
        isinstance(each.move, moves.MoveTo) and each.turn == h.turn and not _is_put_right(now, each.id)
        for each in h.breaches
    )
    jumps = [
        each
        for field, action in fields.items()
        for each in (h if is_foul else _deciding(h, now, field, tuple(fields))).plays(
            moves.Choose(action), cost=cost
        )
    ]
    return jumps if now.closing else [h, *jumps]


def _deciding(
    h: Hypothesis, now: EvidenceWindow, field: int, options: tuple[int, ...] = (), *, urgent: bool = False
) -> Hypothesis:
    if (h.state.setup.track or ())[field] is Action.CHOICE and options:
        return h
    subject = Subject(Topic.WHICH_FIELD, h.turn, h.state.current.name)
    return now.deciding(h, subject, field, options, urgent=urgent)
