"""Checks a table's places before they are saved."""

from collections.abc import Iterator
from itertools import combinations
from math import dist
from statistics import median

import cv2
import numpy as np

from companion.errors import BadInputError
from companion.table.geometry import Point, middle
from companion.table.layout import Field, Places
from companion.table.layout_flaws import JOKER_FIELDS, LayoutFlaw, LayoutFlawKind
from companion.vision.board.lens import Size
from companion.vision.board.light import Picture
from companion.vision.board.ordering import is_clockwise
from companion.vision.board.resample import Window
from companion.vision.board.rings import find_rings

_SMALLEST_FIELD_PX = 8  # Radius. The stone model is trained at 14.
_WIDEST_BOARD = 100  # In field radii: nearly 2 m. It bounds the stone model's work.


def check_places(places: Places, size: Size) -> tuple[LayoutFlaw, ...]:
    """The fatal ones first, and of each kind only the first."""
    flaws = [*_field_flaws(places, size), *_track_flaws(places.track), *_seat_flaws(places, size)]
    piles = (*places.discards, places.draw, places.jokers)
    if any(pile and not _within(pile.at, size) for pile in piles):
        flaws.append(LayoutFlaw(LayoutFlawKind.PILE_OUTSIDE))
    firsts = {flaw.kind: flaw for flaw in reversed(flaws)}
    return tuple(sorted(firsts.values(), key=lambda flaw: flaw.kind.value))


def refuse_fatal_flaws(places: Places, size: Size, table: str) -> None:
    for flaw in _field_flaws(places, size):
        cause = " ".join([flaw.kind.name.lower().replace("_", " "), *map(str, flaw.numbers)])
        raise BadInputError(f"the places of the table {table!r} do not fit its picture: {cause}")


def shows_track(picture: Picture, track: tuple[Field, ...]) -> bool:
    """Whether round things lie at a third of the fields or more. Not all fields need have a clear edge."""
    middles = find_rings(picture).at.tolist() if track else []
    seen = sum(any(dist(at, field.at) < field.radius / 4 for at in middles) for field in track)
    return seen >= len(track) / 3


def _field_flaws(places: Places, size: Size) -> Iterator[LayoutFlaw]:
    for number, field in enumerate(places.track):
        if not _within(field.at, size):
            yield LayoutFlaw(LayoutFlawKind.FIELD_OUTSIDE, (number,))
    for (a, first), (b, second) in combinations(enumerate(places.track), 2):
        if _overlap(first, second):
            yield LayoutFlaw(LayoutFlawKind.FIELDS_OVERLAP, (a, b))
    for level, field in enumerate(places.levels, 1):
        if not _within(field.at, size):
            yield LayoutFlaw(LayoutFlawKind.LEVEL_OUTSIDE, (level,))
        if any(_overlap(field, other) for other in places.track + places.levels[level:]):
            yield LayoutFlaw(LayoutFlawKind.LEVEL_OVERLAPS, (level,))
    if radius := places.field_radius:
        extent = max(dist(a.at, b.at) + a.radius + b.radius for a, b in combinations(places.fields, 2))
        if radius < max(_SMALLEST_FIELD_PX, extent / _WIDEST_BOARD):
            yield LayoutFlaw(LayoutFlawKind.FIELDS_TOO_SMALL)


def _track_flaws(track: tuple[Field, ...]) -> Iterator[LayoutFlaw]:
    if not track:
        return
    steps = [dist(a.at, b.at) for a, b in zip(track, track[1:] + track[:1], strict=True)]
    for number, step in enumerate(steps):
        if step > 1.8 * median(steps):
            yield LayoutFlaw(LayoutFlawKind.TRACK_JUMPS, (number, (number + 1) % len(track)))
    if not is_clockwise([field.at for field in track]):
        yield LayoutFlaw(LayoutFlawKind.TRACK_ANTICLOCKWISE)
    actions = [field.action for field in track]
    if None in actions:
        yield LayoutFlaw(LayoutFlawKind.NO_ACTION, (actions.index(None),))
    elif actions.count("joker") != JOKER_FIELDS:
        yield LayoutFlaw(LayoutFlawKind.JOKER_COUNT, (actions.count("joker"),))


def _seat_flaws(places: Places, size: Size) -> Iterator[LayoutFlaw]:
    window = Window.around([(0, 0), size], 0, 200 / max(size))
    masks = [window.mask(seat.outline) > 0 for seat in places.seats]
    for number, (seat, mask) in enumerate(zip(places.seats, masks, strict=True), 1):
        if cv2.contourArea(np.array(seat.outline, np.float32)) < 0.01 * size[0] * size[1]:
            yield LayoutFlaw(LayoutFlawKind.SEAT_WITHOUT_ROOM, (number,))
        elif not mask.any():
            yield LayoutFlaw(LayoutFlawKind.SEAT_OUTSIDE, (number,))
    for (a, first), (b, second) in combinations(enumerate(masks, 1), 2):
        if (first & second).sum() > 0.25 * min(first.sum(), second.sum()):
            yield LayoutFlaw(LayoutFlawKind.SEATS_OVERLAP, (a, b))
    if len(places.seats) > 2 and not is_clockwise([middle(seat.outline) for seat in places.seats]):
        yield LayoutFlaw(LayoutFlawKind.SEATS_ANTICLOCKWISE)


def _within(point: Point, size: Size) -> bool:
    return 0 <= point[0] < size[0] and 0 <= point[1] < size[1]


def _overlap(first: Field, second: Field) -> bool:
    """So far that a stone could not be told to stand on one of them."""
    return dist(first.at, second.at) < 0.5 * (first.radius + second.radius)
