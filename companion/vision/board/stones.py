"""Reads which stones stand on which fields.

A field that differs from the taught picture is never empty: it holds a stone or a die, or else is unknown.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from msgspec import structs

from companion.errors import BadInputError
from companion.rules.setup import STONE_COLOURS
from companion.table.layout import Field, StoneColour, TableProfile
from companion.table.view import SeenDie, SeenStones
from companion.vision.board.field_pictures import FieldPictures
from companion.vision.board.light import Picture
from companion.vision.board.located import LocatedTable
from companion.vision.board.resample import Box
from companion.vision.board.stone_colours import are_alike, name_as_filter, name_colours
from companion.vision.board.stone_finder import (
    LIKELY,
    SMALLEST_STONE_PX,
    SURE,
    FoundStone,
    StoneFinder,
    StoneFindings,
)
from companion.vision.board.stone_input import FIELD_RADIUS_PX
from companion.vision.board.stone_stages import draw_stages

_OVERHANG_PX = 0.45 * FIELD_RADIUS_PX  # A stone whose foot is farther outside every field stands beside them.
_LIKE_SIZE = 1.3  # A slanting view changes sizes by this much.
_LEANING_RADII = 1.5  # A change this near a field's middle may be a tower that stands on it.

_Named = tuple[int, FoundStone, str | None]


@dataclass(frozen=True)
class _Seen:
    """One field."""

    stones: tuple[FoundStone, ...] = ()
    hidden: bool = True


class StoneReader:
    """Remembers each field, so that only those in changed places need reading again."""

    def __init__(self, profile: TableProfile) -> None:
        self._profile = profile
        self._seen = [_Seen()] * len(profile.places.fields)
        self._last: tuple[Picture, StoneFindings] | None = None
        if radius := profile.places.field_radius:
            self._pictures, self._finder = FieldPictures(profile, radius), StoneFinder()

    def read(
        self,
        located: LocatedTable,
        colours: Sequence[str] | None = None,
        changed: Sequence[Box] | None = None,
        dice: Sequence[SeenDie] = (),
    ) -> SeenStones:
        """The whole board's stones, of the players' `colours` if those are known.

        Given `changed`, other fields stay as last read. A die that is not in `dice` hides its field.
        """
        self._update(located, changed, dice)
        track_fields = len(self._profile.places.track)
        unknown = {field for field, seen in enumerate(self._seen) if seen.hidden}
        track: dict[str, tuple[int, ...]] = {}
        levels: dict[str, int] = {}
        named = self._named(colours)
        # A colour is in play if one of its stones is sure, or two are likely.
        likely = Counter(name for _, stone, name in named if stone.chance >= LIKELY)
        playing = {name for _, stone, name in named if stone.chance >= SURE or likely[name] > 1}
        playing.update(colours or ())
        sure = [stone for _, stone, _ in named if stone.chance >= SURE]
        for field, stone, name in named:
            on_track = field < track_fields
            others = track.get(name or "", ()) if on_track else (name in levels)
            # Everyone has a tower and a level stone, so a faint one is believed where it is the only one.
            is_missing = stone.chance > 0 and not (others or self._seen[field].hidden)
            # In a game, a twin beside a player's tower is more likely a die that was not read.
            is_twin = not (colours and others) and any(_is_twin(stone, other) for other in sure)
            believed = stone.chance >= LIKELY or is_missing or is_twin
            if name is None or name not in playing or not believed:
                unknown.add(field)
            elif on_track:
                track[name] = tuple(sorted({*track.get(name, ()), field}))
            elif name in levels and levels[name] != field - track_fields + 1:
                unknown.add(field)
            else:
                levels[name] = field - track_fields + 1
        return SeenStones(
            track,
            levels,
            hidden_fields=frozenset(field for field in unknown if field < track_fields),
            hidden_levels=frozenset(field - track_fields + 1 for field in unknown if field >= track_fields),
        )

    def stages(self) -> Picture | None:
        """What each stage saw at the last look, side by side."""
        return draw_stages(*self._last) if self._last else None

    def learn_colours(self, located: LocatedTable, colours: Sequence[str]) -> TableProfile:
        """Learns the look of each of these colours that is on the board. Returns the profile to save."""
        self._update(located, None)
        named = self._named(colours)
        for colour in colours:
            if stones := [stone for _, stone, name in named if name == colour and stone.chance >= LIKELY]:
                self._learn(colour, stones)
        return self._profile

    def learn_shown(self, located: LocatedTable, colour: str) -> TableProfile | None:
        """Gives the stones on the fields this name, whatever their paint. None unless all are alike."""
        self._update(located, None)
        stones = [stone for seen in self._seen for stone in seen.stones if stone.chance >= LIKELY]
        if not stones or not are_alike([stone.bgr for stone in stones]):
            return None
        # These very stones may have been shown under another name before.
        others = (old for old in self._profile.stone_colours if not are_alike([old.bgr, stones[0].bgr], True))
        self._profile = structs.replace(self._profile, stone_colours=tuple(others))
        self._learn(colour, stones)
        return self._profile

    def _learn(self, colour: str, stones: Sequence[FoundStone]) -> None:
        look = np.median([stone.bgr for stone in stones], axis=0)
        blue, green, red = (round(float(share), 3) for share in look)
        learned = {old.name: old for old in self._profile.stone_colours}
        learned[colour] = StoneColour(colour, (blue, green, red))
        self._profile = structs.replace(self._profile, stone_colours=tuple(learned.values()))

    def _named(self, colours: Sequence[str] | None) -> list[_Named]:
        """Each stone with its field and colour, likeliest first."""
        if strange := set(colours or ()) - set(STONE_COLOURS):
            raise BadInputError(
                f"{min(strange)!r} is no stone colour: choose from {', '.join(STONE_COLOURS)}"
            )
        placed = [(field, stone) for field, seen in enumerate(self._seen) for stone in seen.stones]
        placed.sort(key=lambda entry: -entry[1].chance)
        names = name_colours(
            [stone.bgr for _, stone in placed],
            [field >= len(self._profile.places.track) for field, _ in placed],
            list(dict.fromkeys(colours or STONE_COLOURS)),
            {colour.name: colour.bgr for colour in self._profile.stone_colours},
        )
        named = [(field, stone, name) for (field, stone), name in zip(placed, names, strict=True)]
        return _without_tinted(named, len(self._profile.places.track), colours or ())

    def _update(
        self, located: LocatedTable, changed: Sequence[Box] | None, dice: Sequence[SeenDie] = ()
    ) -> None:
        if located.board_lost or not self._seen:
            self._seen, self._last = [_Seen()] * len(self._seen), None
            return
        fields = located.places.fields
        everything = changed is None or located.board_moved or located.camera_moved
        due = [
            number
            for number, field in enumerate(fields)
            if everything or self._seen[number].hidden or _is_near(field, changed or ())
        ]
        if due:
            self._look(located, due, dice)

    def _look(self, located: LocatedTable, due: list[int], dice: Sequence[SeenDie]) -> None:
        pair, in_view, corner = self._pictures.of(located, due)
        placed = [self._pictures.place_die(located, die, corner) for die in dice]
        findings = self._finder.find(pair, placed)
        if not findings.is_sure and (bare := self._finder.vacated(pair, findings)).any():
            self._pictures.learn(pair, corner, bare)
            pair, in_view, corner = self._pictures.of(located, due)
            findings = self._finder.find(pair, placed)
        findings = replace(findings, unknown=findings.unknown | ~in_view)
        self._last = pair, findings

        middles, radii = self._pictures.middles - corner, self._pictures.radii
        standing: dict[int, list[FoundStone]] = {number: [] for number in due}
        for stone in findings.stones:
            outside = np.linalg.norm(middles - stone.foot, axis=1) - radii
            if outside.min() < _OVERHANG_PX and (number := int(outside.argmin())) in standing:
                standing[number].append(stone)
        unknown = np.argwhere(findings.unknown[::2, ::2])[:, ::-1] * 2
        for number, stones in standing.items():
            area = 4 * np.count_nonzero(np.linalg.norm(unknown - middles[number], axis=1) < radii[number])
            self._seen[number] = _Seen(tuple(stones), bool(area > SMALLEST_STONE_PX))


def _without_tinted(named: list[_Named], track_fields: int, colours: Sequence[str]) -> list[_Named]:
    """A yellow see-through stone on a blue field looks green. So a stone loses its name if that colour can
    do without it, while another colour lacks just such a stone and would look so there."""
    counts = Counter((name, field < track_fields) for field, _, name in named if name)
    in_play = sorted({*colours, *(name for name, _ in counts)})

    def is_tinted(on_track: bool, stone: FoundStone, name: str) -> bool:
        is_spare = counts[name, on_track] > 1 or not (name in colours or counts[name, not on_track])
        other = name_as_filter(stone.bgr, stone.beneath, in_play) if is_spare else None
        return other is not None and not counts[other, on_track]

    return [
        (field, stone, None if name and is_tinted(field < track_fields, stone, name) else name)
        for field, stone, name in named
    ]


def _is_twin(thing: FoundStone, stone: FoundStone) -> bool:
    """A plain thing with the very paint and size of a stone is another, however strange its make."""
    like_size = 1 / _LIKE_SIZE < thing.radius / stone.radius < _LIKE_SIZE
    return thing.is_plain and like_size and are_alike([thing.bgr, stone.bgr], very=True)


def _is_near(field: Field, boxes: Sequence[Box]) -> bool:
    (x, y), reach = field.at, field.radius * _LEANING_RADII
    return any(
        np.hypot(max(left - x, 0, x - right), max(top - y, 0, y - bottom)) < reach
        for left, top, right, bottom in boxes
    )
