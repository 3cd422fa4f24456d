"""Proposes the track and the level fields from a picture of the empty board."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import dist

import cv2
import numpy as np

from companion.table.geometry import Point
from companion.table.layout import LEVEL_FIELDS, TRACK_FIELDS, Field
from companion.vision.board.lens import Points
from companion.vision.board.light import Picture
from companion.vision.board.ordering import is_clockwise, ordered_clockwise
from companion.vision.board.rings import Rings, find_rings
from companion.vision.board.track_search import best_loop

FEWEST_TAPS_TO_TRACE = 4
_CONVINCING = 0.2  # A loop's mean score. Patterned tablecloths stay below it.
_START_WEIGHT = 0.1  # A start field that is off by one spoils every number, so its own edge counts extra.
_SIZE_SPREAD = 1.2  # Of like fields under a tilted camera or a wide lens, either way.


@dataclass(frozen=True)
class FieldProposal:
    """Either may be empty. No field has an action yet."""

    track: tuple[Field, ...] = ()
    levels: tuple[Field, ...] = ()


def propose_fields(picture: Picture, taps: Sequence[Point] = ()) -> FieldProposal:
    """Needs no taps where the fields have clear edges. Else: the start field, then others along the track.

    With four taps or more there is always a track, at worst evenly spaced along a curve through them.
    """
    rings = find_rings(picture)
    track = _found_track(rings, taps) if len(taps) < TRACK_FIELDS else ()
    if not track and len(taps) >= FEWEST_TAPS_TO_TRACE:
        track = _traced_track(rings, np.array(taps, float))
    if not track:
        return FieldProposal()
    track = track if is_clockwise([field.at for field in track]) else (track[0], *track[:0:-1])
    return FieldProposal(track, _level_fields(rings, track))


def _found_track(rings: Rings, taps: Sequence[Point]) -> tuple[Field, ...]:
    track: tuple[Field, ...] = ()
    best_score = _CONVINCING
    for radius in _common_radii(rings, TRACK_FIELDS - 1):
        ordinary = rings.sized(radius / _SIZE_SPREAD, radius * _SIZE_SPREAD).strongest(70, 0.45)
        starts = rings.sized(radius * (0.85 if taps else 1.25), radius * 2.6)
        if taps:
            starts = starts.only(np.hypot(*(starts.at - taps[0]).T) < starts.radius)
        starts = starts.strongest(3 if taps else 12, 0.3)
        for start, strength in zip(_fields(starts), starts.strength, strict=True):
            bonus = _START_WEIGHT * float(strength)
            loop = best_loop(start, ordinary, best_score - bonus)
            if loop and all(any(dist(field.at, tap) < 2 * field.radius for field in loop[1]) for tap in taps):
                best_score, track = loop[0] + bonus, loop[1]
    if not track:
        return ()
    return _centred(rings, track if taps else _from_roomiest(track))


def _from_roomiest(track: tuple[Field, ...]) -> tuple[Field, ...]:
    """The start field keeps its neighbours farthest apart, which tells even where its own edge is faint."""
    at = np.array([complex(*field.at) for field in track])
    before, after = np.roll(at, 1), np.roll(at, -1)
    usual = (np.abs(before - np.roll(at, 2)) + np.abs(after - np.roll(at, -2))) / 2
    room = (np.abs(at - before) + np.abs(after - at)) / 2 / usual
    start = int(room.argmax())
    if start == 0 or room[start] < room[0] + 0.1:
        return track
    radius = track[start - 1].radius + float((room[start] - 1) * usual[start])
    ordinary = Field(track[0].at, track[1].radius)
    return (Field(track[start].at, radius), *track[start + 1 :], ordinary, *track[1:start])


def _centred(rings: Rings, fields: Sequence[Field]) -> tuple[Field, ...]:
    """A field that is not round draws several rings, each off its middle towards another corner."""

    def centred(field: Field) -> Field:
        near = rings.sized(field.radius / 1.3, field.radius * 1.3)
        near = near.only(np.hypot(*(near.at - field.at).T) < 0.8 * field.radius)
        if not len(near):
            return field
        x, y, radius = np.average(np.column_stack([near.at, near.radius]), axis=0, weights=near.strength**3)
        return Field((round(float(x), 1), round(float(y), 1)), round(float(radius), 1))

    return tuple(map(centred, fields))


def _common_radii(rings: Rings, count: int) -> list[float]:
    """The two sizes at which `count` rings are strongest."""

    def support(radius: float) -> float:
        return float(rings.sized(radius / 1.1, radius * 1.1).strongest(count, 0.8).strength.sum())

    radii: list[float] = []
    for radius in sorted(set(rings.radius.tolist()), key=support, reverse=True):
        if all(abs(np.log(radius / other)) > 0.25 for other in radii):
            radii.append(radius)
    return radii[:2]


def _traced_track(rings: Rings, taps: Points) -> tuple[Field, ...]:
    curve = _closed_curve(taps)
    along = np.append(0, np.cumsum(np.hypot(*np.diff(curve, axis=0).T)))
    if along[-1] < TRACK_FIELDS:
        return ()
    # The start field takes about half a step more than the others.
    step = along[-1] / (TRACK_FIELDS + 0.6)
    stops = np.append(0, (np.arange(1, TRACK_FIELDS) + 0.3) * step)
    evenly = np.stack([np.interp(stops, along, axis) for axis in curve.T], axis=1)
    track: list[Field] = []
    for x, y in taps if len(taps) == TRACK_FIELDS else evenly:
        radius = step * (0.42 if track else 0.65)
        near = rings.sized(radius / 1.4, radius * 1.3)
        near = near.only((np.hypot(*(near.at - (x, y)).T) < 0.45 * step) & (near.strength > 0.3))
        track += _fields(near.strongest(1, 0)) or [Field((float(x), float(y)), float(radius))]
    return tuple(track)


def _closed_curve(points: Points) -> Points:
    """A periodic cubic spline, which keeps to an oval far better than straight lines do."""
    count, following = len(points), np.roll(points, -1, axis=0)
    chords = np.hypot(*(following - points).T)[:, None] + 1e-6
    before, slopes = np.roll(chords, 1), (following - points) / chords
    one = np.eye(count)
    system = (
        before * np.roll(one, -1, axis=1) + 2 * (before + chords) * one + chords * np.roll(one, 1, axis=1)
    )
    bends = np.linalg.solve(system, 6 * (slopes - np.roll(slopes, 1, axis=0)))
    t = np.linspace(0, 1, 20, endpoint=False)[:, None, None]
    bow = ((1 - t) ** 3 - (1 - t)) * bends + (t**3 - t) * np.roll(bends, -1, axis=0)
    curve = (1 - t) * points + t * following + bow * chords**2 / 6
    return np.vstack([curve.transpose(1, 0, 2).reshape(-1, 2), points[0]])


def _level_fields(rings: Rings, track: tuple[Field, ...]) -> tuple[Field, ...]:
    """Nine like rings inside the track, clockwise from the start field's side."""
    at, radii = np.array([field.at for field in track]), np.array([field.radius for field in track])
    outline = at.astype(np.float32)
    rings = rings.sized(0.8 * float(np.median(radii)), 2.8 * float(np.median(radii)))
    clear = (np.linalg.norm(rings.at[:, None] - at, axis=2) > 0.8 * (rings.radius[:, None] + radii)).all(
        axis=1
    )
    inside = np.array([cv2.pointPolygonTest(outline, tuple(point), False) > 0 for point in rings.at], bool)
    rings = rings.only(clear & inside)
    for radius in _common_radii(rings, LEVEL_FIELDS)[:1]:
        levels = _fields(rings.sized(radius / 1.15, radius * 1.15).strongest(LEVEL_FIELDS, 0.8))
        if len(levels) == LEVEL_FIELDS:
            loop = ordered_clockwise(_centred(rings, levels), track[0].at)
            middle = complex(*np.mean([field.at for field in loop], axis=0))
            past_start = np.angle((complex(*loop[0].at) - middle) / (complex(*track[0].at) - middle)) >= 0
            return loop if past_start else loop[1:] + loop[:1]
    return ()


def _fields(rings: Rings) -> list[Field]:
    return [Field((float(x), float(y)), float(r)) for (x, y), r in zip(rings.at, rings.radius, strict=True)]
