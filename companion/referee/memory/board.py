"""The rolls that were seen, and where each colour's stones have stood."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from math import dist, inf

from companion.referee.memory.cards import VOTES
from companion.referee.memory.cover import Cover
from companion.rules.track import FIELDS, Dice
from companion.table.geometry import Outline
from companion.table.outlines import disc
from companion.table.table_view import LyingDie
from companion.table.view import SeenStones

# Below this the dice reader itself doubts a value.
SURE_DIE = 0.8
_KEPT = 12
# Two dice that are thrown together seldom end up further apart, in die widths.
_SCATTER = 7


@dataclass(frozen=True, slots=True)
class SeenRoll:
    """The dice fell after `after`, and by `at`. A roll that is not `sure` proves no foul."""

    dice: Dice
    after: float
    at: float
    outlines: tuple[Outline, ...]
    sure: bool
    # It was first seen beside a third die, which a second look may not find again.
    crowded: bool = False


class Rolls:
    def __init__(self, cover: Cover) -> None:
        self._cover = cover
        # Those that the game has not accounted for, oldest first.
        self.fresh: list[SeenRoll] = []
        self._lying: tuple[LyingDie, ...] = ()
        self._newest: int | None = None
        # When a single die was first seen, and its `since`. Its partner may turn up turns later.
        self._single = (inf, -1)
        # The places of a new roll that shows a die too few or too many, and how many views have shown that.
        self.odd: tuple[Outline, ...] = ()
        self.odd_views = 0

    def see(self, dice: tuple[LyingDie, ...], now: float) -> None:
        self._count(dice, now)
        if len(dice) > 2:
            dice = _likeliest(dice, self._newest or 0)
        newest = max((each.since for each in dice), default=-1)
        if self._newest is None:
            self._newest, self._lying = newest, dice
        elif len(dice) == 1 and newest > self._single[1]:
            self._single = now, newest
        elif len(dice) == 2 and dice is not self._lying:
            self._two(dice, now, self._newest)
            if all(each.since > self._newest for each in dice):
                self._newest = newest

    def distrust(self) -> None:
        self.fresh = [replace(roll, sure=False) for roll in self.fresh]

    def account(self, until: float) -> None:
        self.fresh = [roll for roll in self.fresh if roll.at > until]
        if self._newest is not None and self._single[0] <= until:
            self._newest = max(self._newest, self._single[1])

    def _count(self, dice: tuple[LyingDie, ...], now: float) -> None:
        rolled = self._newest is not None and any(each.since > self._newest for each in dice)
        just_now = bool(self.fresh) and self.fresh[-1].at == now
        odd = (rolled and len(dice) == 1) or ((rolled or just_now) and len(dice) > 2)
        self.odd_views = self.odd_views + 1 if odd else 0
        reach = _SCATTER if len(dice) == 1 else 1
        self.odd = tuple(disc(each.die.at, reach * each.die.size) for each in dice if odd)

    def _two(self, dice: tuple[LyingDie, ...], now: float, newest: int) -> None:
        values = (dice[0].die.value, dice[1].die.value)
        sure = all(each.die.confidence >= SURE_DIE for each in dice)
        in_place = sum(
            any(dist(each.die.at, old.die.at) < each.die.size / 4 for old in self._lying) for each in dice
        )
        if in_place < 2 and all(each.since > newest for each in dice):
            outlines = tuple(disc(each.die.at, each.die.size) for each in dice)
            single_at, single = self._single
            if single in (each.since for each in dice) and self._cover.watched(list(outlines), single_at):
                # Nothing has moved there since its partner was seen, so the second die was overlooked.
                now = single_at
            after = self._cover.last_seen(list(outlines), now)
            self.fresh = [*self.fresh[-_KEPT:], SeenRoll(values, after, now, outlines, sure, bool(self.odd))]
        elif self.fresh:
            last = self.fresh[-1]
            if sorted(values) != sorted(last.dice):
                # A cocked die was thrown again, or one of the two readings is wrong.
                self.fresh[-1] = replace(last, dice=values, sure=False, crowded=False)
            elif not sure or (last.crowded and last.at == now and not self.odd):
                self.fresh[-1] = replace(last, sure=sure)
        self._lying = dice


def _likeliest(dice: tuple[LyingDie, ...], last_roll: int) -> tuple[LyingDie, ...]:
    """A spare die lies still, and something that only looks like one is read with doubt."""

    def rank(each: LyingDie) -> tuple[bool, int]:
        return each.die.confidence >= SURE_DIE, each.since

    *others, first, second = sorted(dice, key=lambda each: (rank(each), each.die.confidence))
    sure, since = rank(others[-1])
    if sure == rank(first)[0] and (since == first.since or since > last_roll):
        first = replace(first, die=replace(first.die, confidence=0))
    return first, second


@dataclass(frozen=True, slots=True)
class Stand:
    """The fields that hold a colour. The stones came there after `after`, and by `at`."""

    fields: tuple[int, ...]
    after: float
    at: float
    # It shows on the next field although no hand was near: this reading or the last is probably wrong.
    slipped: bool = False


def _are_neighbours(first: tuple[int, ...], second: tuple[int, ...]) -> bool:
    return len(first) == len(second) == 1 and (first[0] - second[0]) % len(FIELDS) in (1, len(FIELDS) - 1)


class Tower:
    def __init__(self) -> None:
        # The stands that the game has not accounted for, oldest first.
        self.trail: list[Stand] = []
        self.fields: tuple[int, ...] = ()
        self.visible = False
        # The fields before the trail.
        self.stood: tuple[int, ...] = ()
        self.seen_at = -inf
        # In how many views since then it was missing although no field was hidden.
        self.overlooked = 0
        # What the camera read when a player corrected it.
        self._misread: tuple[int, ...] = ()
        # When a hand may last have been on it.
        self._handled = -inf

    def see(self, fields: tuple[int, ...], now: float, hidden: Collection[int], *, broken: bool) -> None:
        self.visible = bool(fields)
        self.overlooked = 0 if fields else self.overlooked + (not hidden)
        if broken or any(field in hidden for field in self.fields):
            self._handled = now
        if not fields:
            return
        if fields not in (self.fields, self._misread):
            self._stand_on(fields, now)
        self.seen_at = now

    def _stand_on(self, fields: tuple[int, ...], now: float) -> None:
        slipped = self._handled < self.seen_at and _are_neighbours(self.fields, fields)
        stand, last = Stand(fields, self.seen_at, now, slipped), self.trail[-1] if self.trail else None
        self.fields, self._misread = fields, ()
        # A second look replaces the first, and so does a second slip.
        if last and (last.at == now or (slipped and last.slipped)):
            self.trail.pop()
            if fields == (self.trail[-1].fields if self.trail else self.stood):
                return
            stand = replace(last, fields=fields) if last.at == now else stand
        self.trail = [*self.trail[-_KEPT:], stand]

    def correct(self, field: int) -> None:
        """A player's word outranks the camera until it reads something new."""
        self._misread, self.fields = self._misread or self.fields, (field,)
        last = self.trail.pop() if self.trail else Stand((), -inf, self.seen_at)
        self.trail.append(replace(last, fields=self.fields, slipped=False))

    def account(self, until: float = inf) -> None:
        while self.trail and self.trail[0].at <= until:
            self.stood = self.trail.pop(0).fields

    def reopen(self) -> None:
        """The game has forgotten the move to where the stones stand."""
        if self.fields and not self.trail:
            self.trail, self.stood = [Stand(self.fields, -inf, self.seen_at)], ()


class Stones:
    def __init__(self) -> None:
        self.seen: SeenStones | None = None
        self._towers: dict[str, Tower] = {}

    def tower(self, colour: str | None) -> Tower:
        return self._towers.setdefault(colour or "", Tower())

    def see(self, stones: SeenStones | None, now: float, *, broken: bool) -> None:
        track, hidden = (stones.track, stones.hidden_fields) if stones else ({}, FIELDS)
        for colour in {*track, *self._towers}:
            fields = tuple(sorted(set(track.get(colour, ()))))
            self.tower(colour).see(fields, now, hidden, broken=broken)
        self.seen = stones

    def overlooked(self) -> list[tuple[str, int]]:
        """The towers that deserve another look, each with the looks that it has had."""
        towers = self._towers.items()
        return [(colour, t.overlooked) for colour, t in towers if t.fields and 0 < t.overlooked < VOTES]

    def moved(self, now: float) -> bool:
        return any(tower.trail and tower.trail[-1].at == now for tower in self._towers.values())

    def slipped(self, now: float) -> list[int]:
        """The fields on which a tower has only just shown, with no hand near."""
        last = (tower.trail[-1] for tower in self._towers.values() if tower.trail)
        return [stand.fields[0] for stand in last if stand.slipped and stand.at == now]
