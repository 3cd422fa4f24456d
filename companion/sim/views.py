"""Makes `TableView`s of scenes without any pixels, with the errors of a real reader put in at random.

Each seat has a strip of its own, one millimetre to the pixel. A card, die or tower is read the same way at
every look, until it is moved or covered by a card, or the light changes.
"""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from math import dist
from random import Random
from typing import Any, TypeVar

from companion.rules.cards import SKIP, Card
from companion.rules.levels import WREATH
from companion.rules.track import FIELDS, PIPS
from companion.sim.scene import LaidGroup, Lie, PileCard, Scene, SpotKind, TableSpot
from companion.sim.views_errors import CardReading, Errors, phantom_card, read_card, read_die
from companion.table.geometry import Outline, middle
from companion.table.outlines import contains
from companion.table.table_view import LyingDie, PileState, PileView, SeatView, TableView
from companion.table.view import Doubt, SeenCard, SeenDie, SeenGroup, SeenStones

T = TypeVar("T")

FLAWLESS = Errors()
_WIDTH, _LENGTH, _PITCH, _LINE = 56, 87, 20, 97
_STRIP, _SLOT = 500, 480
# The slot, beyond any level's groups, of the cards that are shown or wait before a player.
_LOOSE = 9
# Where something on the board looks like a die.
_PRINT = (1050.0, -450.0)
_PHANTOM_DIE_CHANCES = (0.7, 0.85)
# Vision reports a card from this presence on.
_PRESENT = 0.5
_DICE, _DRAW = TableSpot(SpotKind.DICE), TableSpot(SpotKind.DRAW)


def _box(x: float, y: float, width: float = _WIDTH, length: float = _LENGTH) -> Outline:
    return (x, y), (x + width, y), (x + width, y + length), (x, y + length)


_FIELDS = tuple(_box(100 * field, -200, 40, 40) for field in FIELDS)
_LEVEL_FIELDS = tuple(_box(100 * level, -300, 60, 60) for level in range(WREATH))
_HEAP = (SeenGroup((SeenCard((), _box(-700, 200)), SeenCard((), _box(-690, 220)))),)


def outline_of(spot: TableSpot) -> Outline:
    if spot.where is SpotKind.FIELD:
        return _FIELDS[spot.index]
    if spot.where is SpotKind.GROUP:
        return _box(spot.index * _SLOT - 60, spot.seat * _STRIP - 30, _SLOT - 20, 3 * _LINE)
    if spot.where is SpotKind.DICE:
        return _box(-100, -700, 1200, 300)
    if spot.where is SpotKind.DRAW:
        return _box(-700, 0)
    return _box(-330 if spot.where is SpotKind.PILE else -1000, spot.seat * _STRIP - 30, 130, 160)


class ViewMaker:
    def __init__(self, errors: Errors = FLAWLESS, seed: int = 0) -> None:
        self._errors, self._seed = errors, seed
        self._readings: dict[Hashable, tuple[Hashable, Any]] = {}
        self._since: dict[Hashable, tuple[Hashable, int]] = {}
        self._truth: dict[Outline, Card | None] = {}
        self._arrivals: dict[str, tuple[tuple[int, ...], int]] = {}
        self._number = -1
        self._light: Hashable = None

    def card_at(self, outline: Outline) -> Card | None:
        """The card that last lay there, whether it was read or missed. None for a phantom."""
        if outline in self._truth:
            return self._truth[outline]
        newest_first = reversed(self._truth.items())
        near = (card for at, card in newest_first if dist(middle(at), middle(outline)) < _PITCH / 2)
        return next(filter(None, near), None)

    def look_again(self, place: Outline | None = None) -> None:
        """At one place, or at the whole table. The new readings equal the old ones."""
        for key in [*self._readings]:
            if place is None or (isinstance(key, TableSpot) and contains(outline_of(key), middle(place))):
                del self._readings[key]

    def view(self, scene: Scene, seconds: float, moving: Iterable[TableSpot] = ()) -> TableView:
        """Nothing is seen of the `moving` places, nor of those under an arm or a glass."""
        self._number += 1
        stirred = {*moving}
        hidden = {*stirred, *scene.glasses, *(arm.over for arm in scene.arms)}
        hidden = {_DICE if spot.where is SpotKind.DICE else spot for spot in hidden}
        self._light = scene.lamp, scene.camera_nudges
        for spot in hidden:
            self._readings.pop(spot, None)
        seats = range(len(scene.seats))
        draw = PileState.FACE_DOWN if scene.draw else PileState.EMPTY
        return TableView(
            seats=tuple(self._seat(scene, number, hidden) for number in seats),
            discards=tuple(self._pile(scene, number, hidden) for number in seats),
            draw=PileView(PileState.UNKNOWN if _DRAW in hidden else draw),
            elsewhere=_HEAP if scene.swept else (),
            dice=() if _DICE in hidden else self._dice(scene),
            stones=self._stones(scene, hidden) if scene.track else None,
            fields=_FIELDS if scene.track else (),
            level_fields=_LEVEL_FIELDS if scene.track else (),
            hidden=tuple(sorted(map(outline_of, hidden))),
            moving=bool(stirred),
            number=self._number,
            seconds=seconds,
        )

    def _random_for(self, *lies: object) -> Random:
        """The same for as long as a thing lies the same way in the same light."""
        return Random(f"views {self._seed} {self._light} {lies}")

    def _read(self, key: Hashable, shows: Hashable, read: Callable[[], T]) -> T:
        last = self._readings.get(key)
        if last is None or last[0] != (self._light, shows):
            last = self._readings[key] = (self._light, shows), read()
        result: T = last[1]
        return result

    def _first_seen(self, key: Hashable, lies: Hashable) -> int:
        if key not in self._since or self._since[key][0] != lies:
            self._since[key] = lies, self._number
        return self._since[key][1]

    def _cards(self, lying: Sequence[tuple[Card, Outline]], lies: object, glare: bool) -> list[SeenCard]:
        """The last card lies on top. Glare wipes out the first."""
        cards = []
        for index, (card, outline) in enumerate(lying):
            copy = sum(other == card for other, _ in lying[:index])
            is_open = index == len(lying) - 1
            luck = self._random_for(lies, str(card), copy, is_open)
            read = read_card(card, self._errors, luck)
            if len(lying) > 1 and (phantom := phantom_card(self._errors, luck)):
                beside = _box(outline[0][0] - _PITCH / 2, outline[0][1] + 5)
                cards.append(SeenCard(phantom.readings, beside, phantom.presence, openness=0.2))
                self._truth[beside] = None
            if read := CardReading(()) if glare and not index else read:
                cards.append(SeenCard(read.readings, outline, read.presence, 1 if is_open else 0.4))
            self._truth.pop(outline, None)
            self._truth[outline] = card
        return cards

    def _seat(self, scene: Scene, number: int, hidden: set[TableSpot]) -> SeatView:
        seat, rows = scene.seats[number], []
        for index, group in enumerate(seat.groups):
            if (spot := TableSpot(SpotKind.GROUP, number, index)) not in hidden:
                rows += self._read(
                    spot, (group, spot in scene.glare), partial(self._group, scene, spot, group)
                )
        loose = (*([SKIP] * seat.skip), *seat.shown)
        if loose and (spot := TableSpot(SpotKind.GROUP, number, _LOOSE)) not in hidden:
            rows += self._read(spot, loose, partial(self._loose, scene, number, loose))
        return _seat_view(
            rows, any(s.seat == number and s.where in (SpotKind.GROUP, SpotKind.SEAT) for s in hidden)
        )

    def _loose(self, scene: Scene, seat: int, cards: Sequence[Card]) -> list[list[SeenCard]]:
        """Cards that are shown, or wait before a player."""
        lies = seat, scene.round, scene.seats[seat].pile[-1:]
        boxes = (_box(_LOOSE * _SLOT + 70 * n, seat * _STRIP) for n in range(len(cards)))
        return [
            self._cards([lying], (lies, n), glare=False)
            for n, lying in enumerate(zip(cards, boxes, strict=True))
        ]

    def _group(self, scene: Scene, spot: TableSpot, group: LaidGroup) -> list[list[SeenCard]]:
        cards, half = group.cards, (len(group.cards) + 1) // 2
        lines = {Lie.SQUARED: [cards[-1:]], Lie.WRAPPED: [cards[:half], cards[half:]]}.get(group.lie, [cards])
        # A group grows about its middle, so every card moves a little when one is added.
        x = spot.index * _SLOT + 150 - len(lines[0]) * _PITCH / 2
        x += 11 * (group.slides % 4) + 20 * (scene.camera_nudges % 2)
        return [
            self._cards(
                [
                    (card, _box(x + n * _PITCH, spot.seat * _STRIP + row * _LINE))
                    for n, card in enumerate(line)
                ],
                (spot.seat, spot.index, scene.round, group.slides),
                spot in scene.glare,
            )
            for row, line in enumerate(lines)
        ]

    def _pile(self, scene: Scene, number: int, hidden: set[TableSpot]) -> PileView:
        spot, pile = TableSpot(SpotKind.PILE, number), scene.seats[number].pile
        if spot in hidden:
            return PileView(PileState.UNKNOWN, outline=outline_of(spot))

        def seen(discard: PileCard, glare: bool, on_top: bool = True) -> list[SeenCard]:
            outline = _box(-300 + discard.throw * 7 % 19, number * _STRIP + discard.throw * 5 % 17)
            cards = self._cards([(discard.card, outline)], (number, discard.throw, on_top), glare)
            return [card for card in cards if card.presence >= _PRESENT]

        def read() -> PileView:
            if not pile:
                return PileView(PileState.EMPTY, outline=outline_of(spot))
            # Of an untidy pile, the card beneath shows a corner about half the time.
            peeping = [
                card for each in pile[-2:-1] if pile[-1].throw % 2 for card in seen(each, False, on_top=False)
            ]
            if not (tops := seen(pile[-1], spot in scene.glare)):
                return PileView(PileState.FACE_DOWN, outline=outline_of(spot))
            under = tuple(replace(card, openness=0.2) for card in peeping)
            since = self._first_seen(spot, (pile[-1], tops[0].card))
            return PileView(PileState.FACE_UP, tops[0], under, since, tops[0].outline)

        return self._read(spot, (pile[-2:], spot in scene.glare), read)

    def _dice(self, scene: Scene) -> tuple[LyingDie, ...]:
        def read() -> tuple[LyingDie, ...]:
            dice = []
            for index, pips in enumerate(scene.dice):
                at = (scene.rolls * 137 % 1000, -650.0 + 100 * index)
                if seen := read_die(pips, self._errors, self._random_for("die", scene.rolls, index)):
                    since = self._first_seen(("die", index), (at, seen[0]))
                    dice.append(LyingDie(SeenDie(seen[0], at, 16, seen[1]), since))
            luck = self._random_for("print", scene.rolls)
            if scene.dice and luck.random() < self._errors.die_phantom:
                die = SeenDie(luck.choice(PIPS), _PRINT, 16, luck.uniform(*_PHANTOM_DIE_CHANCES))
                dice.append(LyingDie(die, self._first_seen("print", (scene.rolls, die.value))))
            return tuple(dice)

        return self._read(_DICE, (scene.dice, scene.rolls), read)

    def _stones(self, scene: Scene, hidden: set[TableSpot]) -> SeenStones:
        covered = frozenset(spot.index for spot in hidden if spot.where is SpotKind.FIELD)

        def read(colour: str, fields: tuple[int, ...]) -> list[tuple[int, int]]:
            """Each stone's field, and where it is seen."""
            if self._arrivals.get(colour, ((), 0))[0] != fields:
                self._arrivals[colour] = fields, scene.rolls
            seen = []
            for field in fields:
                luck = self._random_for(colour, field, self._arrivals[colour])
                if luck.random() < self._errors.tower_misread:
                    seen.append((field, (field + luck.choice((-1, 1))) % len(FIELDS)))
                elif luck.random() >= self._errors.tower_missed:
                    seen.append((field, field))
            return seen

        track = {}
        for colour, fields in scene.track.items():
            stones = self._read(colour, fields, partial(read, colour, fields))
            if found := tuple(seen for field, seen in stones if not {field, seen} & covered):
                track[colour] = found
        return SeenStones(track, scene.levels, covered)


def _seat_view(rows: Sequence[Sequence[SeenCard]], hidden: bool) -> SeatView:
    """As vision does, it keeps a card that is probably not there as a doubt beside its group."""
    groups: list[SeenGroup] = []
    lone: list[SeenCard] = []
    doubts = []
    for row in rows:
        cards = tuple(card for card in row if card.presence >= _PRESENT)
        if len(cards) > 1:
            doubts += [Doubt(card, len(groups)) for card in row if card.presence < _PRESENT]
            groups.append(SeenGroup(cards))
        else:
            lone += cards
    skip = next((seen for seen in lone if seen.card == SKIP), None)
    others = tuple(seen for seen in lone if seen is not skip)
    return SeatView(tuple(groups), others, skip, doubts=tuple(doubts), hidden=hidden)


def changed_spots(before: Scene, after: Scene) -> list[TableSpot]:
    """The places that an arm covers on the way from one scene to the next."""
    spots = []
    for number, (old, new) in enumerate(zip(before.seats, after.seats, strict=True)):
        if old is not new:
            spots += [TableSpot(SpotKind.PILE, number)] * (old.pile != new.pile)
            spots += [TableSpot(SpotKind.GROUP, number, _LOOSE)] * (
                (old.skip, old.shown) != (new.skip, new.shown)
            )
            differing = (n for n in range(_LOOSE) if old.groups[n : n + 1] != new.groups[n : n + 1])
            spots += [TableSpot(SpotKind.GROUP, number, index) for index in differing]
    for colour, fields in after.track.items():
        if fields != before.track.get(colour):
            spots += [
                TableSpot(SpotKind.FIELD, 0, field) for field in (*fields, *before.track.get(colour, ()))
            ]
    return spots + [TableSpot(SpotKind.DICE)] * ((before.dice, before.rolls) != (after.dice, after.rolls))
