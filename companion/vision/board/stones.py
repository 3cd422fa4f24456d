"""Reads which stones stand on which fields."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np
from msgspec import structs

from companion.errors import BadInputError
from companion.rules.setup import STONE_COLOURS
from companion.table.layout import Field, StoneColour, TableProfile
from companion.table.view import SeenStones
from companion.vision.board.lens import Points
from companion.vision.board.light import Floats, light_change, white_of
from companion.vision.board.located import LocatedTable
from companion.vision.board.reference import decode_reference
from companion.vision.board.resample import Box, Window
from companion.vision.board.stone_colours import name_colours
from companion.vision.board.stone_finder import Stone, StoneFinder
from companion.vision.board.stone_input import FIELD_RADIUS_PX, SIDE_MULTIPLE, STRIDE, side_by_side

# Chances. A colour is in play if one of its stones is sure, or two are likely.
_SURE, _LIKELY = 0.85, 0.5
_CONTEXT_PX = 24  # Around the fields, for leaning towers and for telling a finger from a stone.
_OVERHANG_PX = 0.45 * FIELD_RADIUS_PX  # A stone whose foot is farther outside every field stands beside them.
_LEANING_RADII = 1.5  # A change this near a field's middle may be a tower that stands on it.
_HIDING_AREA_PX = 110  # A cover this large could hide most of a stone.


@dataclass(frozen=True)
class _Seen:
    """One field."""

    stones: tuple[Stone, ...] = ()
    hidden: bool = True


class StoneReader:
    """Remembers each field, so that only those in changed places need reading again."""

    def __init__(self, profile: TableProfile) -> None:
        self._profile = profile
        self._seen = [_Seen()] * len(profile.places.fields)
        radius = profile.places.field_radius
        if radius is None:
            return
        reference = decode_reference(profile)
        fields, zoom = profile.places.fields, FIELD_RADIUS_PX / radius
        reach = [np.add(field.at, side * field.radius) for field in fields for side in (-1, 1)]
        self._window = Window.around(reach, _CONTEXT_PX / zoom, zoom, SIDE_MULTIPLE)
        self._middles = self._window.inwards([field.at for field in fields])
        self._radii = np.array([field.radius for field in fields]) * zoom
        self._empty, self._taught = self._window.cut(reference)
        # Only the fields and their surroundings surely move with the board, and so tell of the light.
        self._printed = np.zeros_like(self._taught)
        for middle, field_radius in zip(np.rint(self._middles).astype(int), self._radii, strict=True):
            cv2.circle(self._printed, middle.tolist(), round(field_radius + FIELD_RADIUS_PX), (255,), -1)
        self._white = white_of(Window.around(reach, 0, min(1, 2 * zoom)).cut(reference)[0])
        self._finder = StoneFinder()

    def read(
        self,
        located: LocatedTable,
        colours: Sequence[str] | None = None,
        changed: Sequence[Box] | None = None,
    ) -> SeenStones:
        """The whole board's stones, of the players' `colours` if those are known.

        Given `changed`, other fields stay as last read.
        """
        self._update(located, changed)
        track_fields = len(self._profile.places.track)
        unknown = {field for field, seen in enumerate(self._seen) if seen.hidden}
        track: dict[str, tuple[int, ...]] = {}
        levels: dict[str, int] = {}
        named = self._named(colours)
        likely = Counter(name for _, stone, name in named if stone.chance >= _LIKELY)
        playing = {name for _, stone, name in named if stone.chance >= _SURE or likely[name] > 1}
        playing.update(colours or ())
        for field, stone, name in named:
            on_track = field < track_fields
            others = track.get(name or "", ()) if on_track else (name in levels)
            # Everyone has a tower and a level stone, so a faint one is believed where it is the only one.
            believed = stone.chance >= _LIKELY or not (others or self._seen[field].hidden)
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

    def learn_colours(self, located: LocatedTable, colours: Sequence[str]) -> TableProfile:
        """Learns the look of each of these colours that is on the board. Returns the profile to save."""
        self._update(located, None)
        learned = {colour.name: colour for colour in self._profile.stone_colours}
        self._profile = structs.replace(self._profile, stone_colours=())
        named = self._named(colours)
        for colour in colours:
            looks = [stone.bgr for _, stone, name in named if name == colour and stone.chance >= _LIKELY]
            if looks:
                blue, green, red = (round(float(share), 3) for share in np.median(looks, axis=0))
                learned[colour] = StoneColour(colour, (blue, green, red))
        self._profile = structs.replace(self._profile, stone_colours=tuple(learned.values()))
        return self._profile

    def _named(self, colours: Sequence[str] | None) -> list[tuple[int, Stone, str | None]]:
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
        return [(field, stone, name) for (field, stone), name in zip(placed, names, strict=True)]

    def _update(self, located: LocatedTable, changed: Sequence[Box] | None) -> None:
        if located.board_lost or not self._seen:
            self._seen = [_Seen()] * len(self._seen)
            return
        fields = located.places.fields
        everything = changed is None or located.board_moved or located.camera_moved
        due = [
            number
            for number, field in enumerate(fields)
            if everything or self._seen[number].hidden or _is_near(field, changed or ())
        ]
        if due:
            self._look(located, due)

    def _look(self, located: LocatedTable, due: list[int]) -> None:
        frame, in_view = self._window.cut(located.frame, located.board.to_frame)
        in_view &= self._taught
        relit = light_change(self._empty, frame, in_view & self._printed).undo(frame)

        reach = self._radii[due, None] + _CONTEXT_PX
        low = np.maximum((self._middles[due] - reach).min(axis=0) // SIDE_MULTIPLE, 0)
        high = np.ceil((self._middles[due] + reach).max(axis=0) / SIDE_MULTIPLE)
        (left, top), (right, bottom) = (np.array([low, high]) * SIDE_MULTIPLE).astype(int)
        part, corner = np.s_[top:bottom, left:right], np.array([left, top])
        stones, covered = self._finder.find(side_by_side(relit[part], self._empty[part], self._white))
        covered = np.maximum(covered, in_view[part][STRIDE // 2 :: STRIDE, STRIDE // 2 :: STRIDE] == 0)

        standing: dict[int, list[Stone]] = {number: [] for number in due}
        for stone in stones:
            stone = replace(stone, top=stone.top + corner, foot=stone.foot + corner)
            outside = np.linalg.norm(self._middles - stone.foot, axis=1) - self._radii
            if outside.min() < _OVERHANG_PX and (number := int(outside.argmin())) in standing:
                standing[number].append(stone)
        for number, found in standing.items():
            area = _area_within(covered, self._middles[number] - corner, self._radii[number])
            self._seen[number] = _Seen(tuple(found), area > _HIDING_AREA_PX)


def _area_within(cells: Floats, middle: Points, radius: float) -> float:
    rows, columns = np.nonzero(cells > 0.5)
    centres = np.stack([columns, rows], axis=1) * STRIDE + (STRIDE - 1) / 2
    return float((np.linalg.norm(centres - middle, axis=1) < radius).sum() * STRIDE**2)


def _is_near(field: Field, boxes: Sequence[Box]) -> bool:
    (x, y), reach = field.at, field.radius * _LEANING_RADII
    return any(
        np.hypot(max(left - x, 0, x - right), max(top - y, 0, y - bottom)) < reach
        for left, top, right, bottom in boxes
    )
