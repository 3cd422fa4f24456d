"""The rolls that were seen, and where each colour's stones have stood."""

from math import dist, inf

from msgspec import Struct, field

from companion.referee import rates
from companion.referee.evidence.sight import IncomingView, Span, Visibility
from companion.rules.track import FIELDS
from companion.table.geometry import Outline
from companion.table.outlines import disc
from companion.table.table_view import LyingDie

# Two dice that are thrown together seldom end up further apart, in die widths.
_SCATTER = 7
_LOOKS = 3
_SURE = 0.96


class Throw(Struct):
    """The dice of one roll, as far as they were seen. `doubt` is the chance that their values are wrong."""

    id: int
    span: Span
    values: tuple[int, ...] = ()
    doubt: float = 0.0
    # Those of the values that are not read for sure.
    unsure: tuple[int, ...] = ()
    # When both were first seen.
    whole_at: float = inf
    # When they were last seen lying there.
    seen_at: float = -inf


class DiceRecord(Struct):
    throws: list[Throw] = []
    # The dice of the last throw, or those that lay there in the first view.
    thrown: tuple[LyingDie, ...] = ()
    # Dice up to this `since` are older than the last throw.
    older: int = -1
    # The number of the last view. Another reader counts from 0 again.
    number: int | None = None

    def see(self, incoming: IncomingView) -> None:
        view, last = incoming.view, self.number
        self.number = view.number
        if last is None or view.number < last:
            moved = last is not None and not any(self._lies_on(each) for each in view.dice)
            self.thrown, self.older = (), -1 if moved else view.number
        newest = max((each.since for each in self.thrown), default=self.older)
        dice = tuple(each for each in view.dice if each.since > self.older)
        if self.throws and len(self.thrown) > 1 and sum(each.since <= newest for each in dice) > 1:
            self.throws[-1].seen_at = incoming.now
        if not dice or dice == self.thrown:
            return
        fresh = tuple(each for each in dice if each.since > newest)
        stayed = sum(each.since <= newest or self._lies_on(each) for each in dice)
        if fresh and (not stayed or (len(self.thrown) > 1 and len(dice) - stayed > 1)):
            self.older, dice = newest, fresh
            after = incoming.covers.last_seen(
                [disc(each.die.at, each.die.size) for each in dice], incoming.now
            )[0]
            self.throws.append(Throw(next(incoming.ids), incoming.note(Span(after, incoming.now))))
        if self.throws:
            self._read(self.throws[-1], dice, incoming)
        self.thrown = dice if len(dice) > 1 or not stayed else self.thrown

    def _lies_on(self, lying: LyingDie) -> bool:
        return any(dist(lying.die.at, each.die.at) < lying.die.size / 4 for each in self.thrown)

    @staticmethod
    def _read(throw: Throw, dice: tuple[LyingDie, ...], incoming: IncomingView) -> None:
        if len(dice) < 2 and throw.whole_at < incoming.now:
            return
        if len(dice) != 2 and throw.whole_at >= incoming.now and not incoming.view.moving:
            incoming.doubts += [
                disc(each.die.at, each.die.size * (1 if dice[1:] else _SCATTER)) for each in dice
            ]
        ranked = sorted((each.die for each in dice), key=lambda die: -die.confidence)
        pair = ranked[:2]
        values = tuple(each.die.value for each in dice if each.die in pair)
        doubt = sum(rates.share_wrong(rates.DIE_WRONG, die.confidence) for die in pair)
        if len(dice) > 2:
            # Which of them is none, their chances tell.
            second, third = (rates.share_wrong(rates.DIE_WRONG, die.confidence) for die in ranked[1:3])
            doubt += max(second / (second + third), rates.THIRD_DIE)
        if throw.whole_at < incoming.now:
            # A cocked die was thrown again, or one of two readings is wrong.
            doubt = max(doubt, throw.doubt) if sorted(values) == sorted(throw.values) else 0.5
        if len(values) >= len(throw.values) and (sorted(values), doubt) != (
            sorted(throw.values),
            throw.doubt,
        ):
            throw.values = throw.values if sorted(values) == sorted(throw.values) else values
            throw.doubt = doubt
            throw.unsure = tuple(die.value for die in pair if die.confidence < _SURE)
            throw.whole_at = min(throw.whole_at, incoming.now if len(values) == 2 else inf)
            incoming.revise(throw.span.after)


class Stand(Struct):
    """The fields that hold a colour. Unless `handled`, no arm was seen to bring that about."""

    id: int
    span: Span
    fields: tuple[int, ...]
    handled: bool
    # A player has said where the tower is.
    named: bool = False
    # Its field was last seen without it then, and an arm has been there since.
    unseen_at: float = -inf


class TowerRecord(Struct):
    stands: list[Stand] = []
    sight: Visibility = field(default_factory=Visibility)
    # What the camera read last, which a player may have corrected since.
    read: tuple[int, ...] = ()
    handled: bool = False
    # In how many views since then it was missing, although no field was hidden.
    overlooked: int = 0

    def see(self, fields: tuple[int, ...], hidden: frozenset[int], incoming: IncomingView) -> None:
        was_hidden = self.sight.hidden_from is not None
        span = Span(self.sight.see(bool(fields), incoming), incoming.now)
        self.handled |= incoming.lost or not hidden.isdisjoint(self.read)
        if not fields:
            self.overlooked += not hidden
            incoming.doubts += (
                incoming.view.fields if self.read and not hidden and self.overlooked < _LOOKS else ()
            )
            return
        if was_hidden:
            incoming.revise(span.after)
        if fields != self.read:
            handled = self.handled or was_hidden
            if self.stands and self.stands[-1].span.at == incoming.now:
                # A second look replaces the first.
                first = self.stands.pop()
                span, handled = first.span, first.handled
            incoming.note(span)
            if not self.stands or self.stands[-1].fields != fields:
                places = [outline for each in fields for outline in incoming.view.fields[each : each + 1]]
                unseen_at, by_arm = incoming.covers.last_seen(places, incoming.now)
                stand = Stand(
                    next(incoming.ids), span, fields, handled, unseen_at=unseen_at if by_arm else -inf
                )
                self.stands.append(stand)
            incoming.doubts += () if handled else around(fields[0], incoming.view.fields)
        self.read, self.handled, self.overlooked = fields, False, 0


def neighbours(number: int) -> tuple[int, int]:
    return (number - 1) % len(FIELDS), (number + 1) % len(FIELDS)


def around(number: int, fields: tuple[Outline, ...]) -> list[Outline]:
    """A field and its neighbours, one of which holds a tower that is misread there."""
    return [fields[each] for each in (number, *neighbours(number)) if fields]
