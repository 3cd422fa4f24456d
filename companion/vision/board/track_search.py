"""Picks, from many rings, the 27 that lead round from a start field and back to it."""

import cmath
from dataclasses import dataclass
from heapq import nlargest

import numpy as np

from companion.table.layout import TRACK_FIELDS, Field
from companion.vision.board.rings import Rings

_BEAM = 60
_WIDEST_GAP = 2.4  # Between neighbouring fields' edges, in radii.
_GUESS_COST = 0.25  # For a field that was not found, and is put midway between its neighbours.


@dataclass(frozen=True)
class _Path:
    score: float
    fields: tuple[Field, ...]
    used: int  # A bit for each ring.
    last: int
    heading: complex | None = None
    gap: float | None = None  # The running mean.


def best_loop(start: Field, rings: Rings, to_beat: float) -> tuple[float, tuple[Field, ...]] | None:
    """A beam search for strong rings, even gaps and gentle turns. Either way round.

    None if no loop's mean score exceeds `to_beat`.
    """
    rings = rings.only(np.hypot(*(rings.at - start.at).T) > 0.8 * (rings.radius + start.radius))
    if not len(rings):
        return None
    fields = [Field((float(x), float(y)), float(r)) for (x, y), r in zip(rings.at, rings.radius, strict=True)]
    fields.append(start)
    strengths, home = [*rings.strength.tolist(), 0.0], len(fields) - 1
    radius = float(np.median(rings.radius))
    at, radii = np.array([complex(*f.at) for f in fields]), np.append(np.full(home, radius), start.radius)
    gaps = (np.abs(at - at[:, None]) - radii - radii[:, None]) / radius
    # From each ring: where a path may go, over how many steps, and the gap that each step leaves.
    ways = [
        [(int(to), 1, float(row[to])) for to in np.flatnonzero((row > -0.4) & (row < _WIDEST_GAP))]
        + [(int(to), 2, float(row[to] / 2 - 1)) for to in np.flatnonzero((row > 1.7) & (row < 5))]
        for row in gaps
    ]
    by_length: list[dict[tuple[int, int, int], _Path]] = [{} for _ in range(TRACK_FIELDS + 2)]
    by_length[1][home, home, 0] = _Path(0, (start,), 0, home)
    for length in range(1, TRACK_FIELDS + 1):
        least = to_beat * TRACK_FIELDS - sum(nlargest(TRACK_FIELDS - length, strengths))
        hopeful = (path for path in by_length[length].values() if path.score > least)
        for path in nlargest(_BEAM, hopeful, key=lambda path: path.score):
            for to, steps, gap in ways[path.last]:
                reached = length + steps
                closes = reached == TRACK_FIELDS + 1
                if path.used >> to & 1 or reached > TRACK_FIELDS + 1 or closes != (to == home):
                    continue
                longer = _extended(path, to, fields[to], steps, gap, strengths[to])
                key = path.last, to, longer.used & -longer.used
                if key not in by_length[reached] or by_length[reached][key].score < longer.score:
                    by_length[reached][key] = longer
    best = max(by_length[-1].values(), key=lambda path: path.score, default=None)
    if best is None or best.score <= to_beat * TRACK_FIELDS:
        return None
    return best.score / TRACK_FIELDS, best.fields[:-1]


def _extended(path: _Path, to: int, field: Field, steps: int, gap: float, strength: float) -> _Path:
    previous = path.fields[-1]
    heading = complex(*field.at) - complex(*previous.at)
    turn = abs(cmath.phase(heading / path.heading)) if path.heading else 0.0
    uneven = 0.0 if path.gap is None else abs(gap - path.gap)
    score = path.score + strength - 0.12 * turn**2 - 0.3 * steps * uneven - _GUESS_COST * (steps - 1)
    added: tuple[Field, ...] = (field,)
    if steps == 2:
        share = 0.5 + (previous.radius - field.radius) / 2 / abs(heading)
        middle = complex(*previous.at) + heading * share
        added = (Field((middle.real, middle.imag), min(field.radius, previous.radius)), field)
    mean_gap = gap if path.gap is None else 0.6 * path.gap + 0.4 * gap
    return _Path(score, path.fields + added, path.used | 1 << to, to, heading, mean_gap)
