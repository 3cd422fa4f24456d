"""Makes `TableView`s of scenes without any pixels, with the errors of a real reader put in at random.

Each seat has a strip of its own, one millimetre to the pixel. Like the real reader, it reads a place only
when that has changed, has been uncovered, or is asked for.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from random import Random
from typing import Any, TypeVar

from companion.rules.cards import SKIP, Card
from companion.rules.levels import WREATH
from companion.rules.track import FIELDS, PIPS
from companion.sim.scene import Discard, LaidGroup, Lie, Scene, Spot, Where
from companion.sim.views_errors import Errors, phantom_reading, read_card
from companion.table.geometry import Outline, middle
from companion.table.outlines import contains
from companion.table.table_view import LyingDie, PileState, PileView, SeatView, TableView
from companion.table.view import SeenCard, SeenDie, SeenGroup, SeenStones

T = TypeVar("T")

FLAWLESS = Errors()
_WIDTH, _LENGTH, _PITCH, _LINE = 56, 87, 20, 97
_STRIP, _SLOT = 500, 480
# The slot, beyond any level's groups, of the cards that are shown or wait before a player.
_LOOSE = 9
# Where something on the board looks like a die.
_PRINT = (1050.0, -450.0)


def _box(x: float, y: float, width: float = _WIDTH, length: float = _LENGTH) -> Outline:
    return (x, y), (x + width, y), (x + width, y + length), (x, y + length)


_FIELDS = tuple(_box(100 * field, -200, 40, 40) for field in FIELDS)
_LEVEL_FIELDS = tuple(_box(100 * level, -300, 60, 60) for level in range(WREATH))


def outline_of(spot: Spot) -> Outline:
    if spot.where is Where.FIELD:
        return _FIELDS[spot.index]
    if spot.where is Where.GROUP:
        return _box(spot.index * _SLOT - 60, spot.seat * _STRIP - 30, _SLOT - 20, 3 * _LINE)
    if spot.where is Where.DICE:
        return _box(-100, -700, 1200, 300)
    if spot.where is Where.DRAW:
        return _box(-700, 0)
    return _box(-330 if spot.where is Where.PILE else -1000, spot.seat * _STRIP - 30, 130, 160)


@dataclass(slots=True)
class _Reading:
    shows: Hashable
    luck: Random
    seed: float
    result: Any
    stale: bool = False


class ViewMaker:
    def __init__(self, errors: Errors = FLAWLESS, seed: int = 0) -> None:
        self._errors, self._seed = errors, seed
        self._changes: Counter[Hashable] = Counter()
        self._readings: dict[Hashable, _Reading] = {}
        self._wanted: list[Outline] = []
        self._since: dict[Hashable, tuple[Hashable, int]] = {}
        self._number = -1
        self._light: Hashable = None

    def look_again(self, place: Outline | None = None) -> None:
        """At one place, or at the whole table."""
        if place is None:
            self._readings = {}
        else:
            self._wanted.append(place)

    def view(self, scene: Scene, seconds: float, moving: Iterable[Spot] = ()) -> TableView:
        """Nothing is seen of the `moving` places, nor of those under an arm or a glass."""
        self._number += 1
        hidden = {*moving, *scene.glasses, *(arm.over for arm in scene.arms)}
        hidden = {replace(spot, seat=0, index=0) if spot.where is Where.DICE else spot for spot in hidden}
        if (light := (scene.lamp, scene.glare, scene.camera_nudges)) != self._light:
            self._light, self._readings = light, {}
        for key, reading in self._readings.items():
            spot = key[0] if isinstance(key, tuple) else key
            if isinstance(spot, Spot) and (spot in hidden or (self._wanted and self._is_wanted(spot))):
                reading.stale = True
        seats = range(len(scene.seats))
        draw = PileState.FACE_DOWN if scene.draw else PileState.EMPTY
        heap = (SeenGroup((SeenCard((), _box(-700, 200)), SeenCard((), _box(-690, 220)))),)
        view = TableView(
            seats=tuple(self._seat(scene, number, hidden) for number in seats),
            discards=tuple(self._pile(scene, number, hidden) for number in seats),
            draw=PileView(PileState.UNKNOWN if Spot(Where.DRAW) in hidden else draw),
            elsewhere=heap if scene.swept else (),
            dice=() if Spot(Where.DICE) in hidden else self._dice(scene),
            stones=self._stones(scene, hidden) if scene.track else None,
            fields=_FIELDS if scene.track else (),
            level_fields=_LEVEL_FIELDS if scene.track else (),
            hidden=tuple(map(outline_of, hidden)),
            number=self._number,
            seconds=seconds,
        )
        self._wanted = []
        return view

    def _is_wanted(self, spot: Spot) -> bool:
        return any(contains(outline_of(spot), middle(place)) for place in self._wanted)

    def _read(self, key: Hashable, shows: Hashable, read: Callable[[Random], T]) -> T:
        last = self._readings.get(key)
        if last is None or last.shows != shows:
            # Each sight has its own luck, so that two referees meet the same errors wherever else they look.
            self._changes[key] += 1
            luck = Random(f"views {self._seed} {key} {self._changes[key]}")
            seed = luck.random()
            last = self._readings[key] = _Reading(shows, luck, seed, read(Random(seed)))
        elif last.stale:
            last.seed = last.seed if last.luck.random() < self._errors.repeated else last.luck.random()
            last.result, last.stale = read(Random(last.seed)), False
        result: T = last.result
        return result

    def _first_seen(self, key: Hashable, lies: Hashable) -> int:
        if key not in self._since or self._since[key][0] != lies:
            self._since[key] = lies, self._number
        return self._since[key][1]

    def _cards(
        self, lying: Sequence[tuple[Card, Outline]], random: Random, glare: bool = False
    ) -> list[SeenCard]:
        """The last card lies on top. Glare wipes out the first."""
        read = [read_card(card, self._errors, random) for card, _ in lying]
        read[:1] = [()] if glare and read else read[:1]
        cards = [
            SeenCard(readings, outline, openness=1 if index == len(lying) - 1 else 0.4)
            for index, ((_, outline), readings) in enumerate(zip(lying, read, strict=True))
            if readings is not None
        ]
        if len(cards) > 1 and random.random() < self._errors.phantom * len(cards):
            x, y = cards[0].outline[0]
            cards.insert(0, SeenCard(phantom_reading(random), _box(x - _PITCH, y), 0.6, openness=0.2))
        return cards

    def _seat(self, scene: Scene, number: int, hidden: set[Spot]) -> SeatView:
        seat, rows = scene.seats[number], []
        for index, group in enumerate(seat.groups):
            if (spot := Spot(Where.GROUP, number, index)) not in hidden:
                rows += self._group(scene, spot, group)
        loose, spot = (*([SKIP] * seat.skip), *seat.shown), Spot(Where.GROUP, number, _LOOSE)
        if loose and spot not in hidden:
            lying = [(card, _box(_LOOSE * _SLOT + 70 * n, number * _STRIP)) for n, card in enumerate(loose)]
            rows += [(card,) for card in self._read(spot, loose, lambda random: self._cards(lying, random))]
        lone = [row[0] for row in rows if len(row) == 1]
        skip = next((seen for seen in lone if seen.card == SKIP), None)
        return SeatView(
            groups=tuple(SeenGroup(row) for row in rows if len(row) > 1),
            lone=tuple(seen for seen in lone if seen is not skip),
            skip=skip,
            hidden=any(spot.seat == number and spot.where in (Where.GROUP, Where.SEAT) for spot in hidden),
        )

    def _group(self, scene: Scene, spot: Spot, group: LaidGroup) -> list[tuple[SeenCard, ...]]:
        def read(random: Random) -> list[tuple[SeenCard, ...]]:
            cards, half = group.cards, (len(group.cards) + 1) // 2
            lines = {Lie.SQUARED: [cards[-1:]], Lie.WRAPPED: [cards[:half], cards[half:]]}.get(
                group.lie, [cards]
            )
            # A group grows about its middle, so every card moves a little when one is added.
            x = (
                spot.index * _SLOT
                + 150
                - len(lines[0]) * _PITCH / 2
                + 11 * (group.slides % 4)
                + 20 * (scene.camera_nudges % 2)
            )
            lying = [
                [
                    (card, _box(x + n * _PITCH, spot.seat * _STRIP + row * _LINE))
                    for n, card in enumerate(line)
                ]
                for row, line in enumerate(lines)
            ]
            return [tuple(self._cards(line, random, spot in scene.glare)) for line in lying]

        return self._read(spot, group, read)

    def _pile(self, scene: Scene, number: int, hidden: set[Spot]) -> PileView:
        spot, pile = Spot(Where.PILE, number), scene.seats[number].pile
        if spot in hidden:
            return PileView(PileState.UNKNOWN, outline=outline_of(spot))

        def lies(discard: Discard) -> tuple[Card, Outline]:
            return discard.card, _box(-300 + discard.throw * 7 % 19, number * _STRIP + discard.throw * 5 % 17)

        def read(random: Random) -> PileView:
            if not pile:
                return PileView(PileState.EMPTY, outline=outline_of(spot))
            tops = self._cards([lies(pile[-1])], random, spot in scene.glare)
            if not tops:
                return PileView(PileState.FACE_DOWN, outline=outline_of(spot))
            # Of an untidy pile, the card beneath shows a corner about half the time.
            under = self._cards([lies(each) for each in pile[-2:-1] if pile[-1].throw % 2], random)
            since = self._first_seen(spot, (pile[-1], tops[0].card))
            return PileView(PileState.FACE_UP, tops[0], tuple(under), since, tops[0].outline)

        return self._read(spot, pile[-2:], read)

    def _dice(self, scene: Scene) -> tuple[LyingDie, ...]:
        def read(random: Random) -> tuple[LyingDie, ...]:
            dice = []
            for index, value in enumerate(scene.dice):
                value = (
                    random.choice([p for p in PIPS if p != value])
                    if random.random() < self._errors.die_misread
                    else value
                )
                at = (scene.rolls * 137 % 1000, -650.0 + 100 * index)
                if random.random() >= self._errors.die_missed:
                    dice.append(LyingDie(SeenDie(value, at, 16, 0.99), self._first_seen(index, (at, value))))
            if random.random() < self._errors.die_phantom * len(scene.dice):
                dice.append(LyingDie(SeenDie(1, _PRINT, 16, 0.9), self._first_seen("print", _PRINT)))
            return tuple(dice)

        return self._read(Spot(Where.DICE), (scene.dice, scene.rolls), read)

    def _stones(self, scene: Scene, hidden: set[Spot]) -> SeenStones:
        covered = frozenset(spot.index for spot in hidden if spot.where is Where.FIELD)

        def read(field: int, random: Random) -> int | None:
            if random.random() < self._errors.tower_misread:
                return (field + random.choice((-1, 1))) % len(FIELDS)
            return None if random.random() < self._errors.tower_missed else field

        track = {}
        for colour, fields in scene.track.items():
            seen = [
                self._read(
                    (Spot(Where.FIELD, 0, field), colour), (fields, scene.rolls // 8), partial(read, field)
                )
                for field in fields
                if field not in covered
            ]
            if found := tuple(field for field in seen if field is not None):
                track[colour] = found
        return SeenStones(track, scene.levels, covered)


def changed_spots(before: Scene, after: Scene) -> list[Spot]:
    """The places that a hand covers on the way from one scene to the next."""
    spots = []
    for number, (old, new) in enumerate(zip(before.seats, after.seats, strict=True)):
        if old is not new:
            spots += [Spot(Where.PILE, number)] * (old.pile != new.pile)
            spots += [Spot(Where.GROUP, number, _LOOSE)] * ((old.skip, old.shown) != (new.skip, new.shown))
            differing = (n for n in range(_LOOSE) if old.groups[n : n + 1] != new.groups[n : n + 1])
            spots += [Spot(Where.GROUP, number, index) for index in differing]
    for colour, fields in after.track.items():
        if fields != before.track.get(colour):
            spots += [Spot(Where.FIELD, 0, field) for field in (*fields, *before.track.get(colour, ()))]
    return spots + [Spot(Where.DICE)] * ((before.dice, before.rolls) != (after.dice, after.rolls))
