"""The geometry of a die seen from above: where each ray meets it, and where its pips are.

Lengths are half-sides, so the die fills the cube from -1 to 1, and z points up from the table.
Vectors are arrays whose first axis is x, y, z.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]

_PATTERNS = (
    "... ... ...",
    "... .o. ...",
    "o.. ... ..o",
    "o.. .o. ..o",
    "o.o ... o.o",
    "o.o .o. o.o",
    "o.o o.o o.o",
)
# Indexed by value, row and column. Value 0 is a blank face.
_HAS_PIP = np.array([[[cell == "o" for cell in row] for row in face.split()] for face in _PATTERNS])
_MARCHING_STEPS = 4
_TOUCHING = 0.02


@dataclass(frozen=True)
class DieShape:
    """A cube with rounded edges, whose corners are cut off by a sphere."""

    edge_radius: float = 0.14
    sphere_radius: float = 1.55  # 1.41 leaves round faces, 1.73 sharp corners
    pip_radius: float = 0.19
    pip_spacing: float = 0.5
    six_width: float = 1.0  # the distance between a six's rows, as a share of a four's
    ace_radius: float = 0.19


@dataclass(frozen=True)
class Hits:
    """The rays that met the die: their indices, and the point and outward normal of each."""

    rays: NDArray[np.intp]
    point: Floats
    normal: Floats


def length(vectors: Floats) -> Floats:
    return np.asarray(np.sqrt((vectors * vectors).sum(axis=0)) + np.float32(1e-6))


def cast_rays(shape: DieShape, starts: Floats, direction: Floats) -> Hits:
    """Follow parallel rays, of one unit `direction`, from points in the plane of the top face."""
    direction = np.where(np.abs(direction) < 1e-4, np.float32(1e-4), direction)[:, None]
    middle, reach = -starts / direction, 1 / np.abs(direction)
    along = (starts * direction).sum(axis=0)
    chord = along**2 - (starts * starts).sum(axis=0) + shape.sphere_radius**2
    half_chord = np.sqrt(np.maximum(chord, 0))
    enter = np.maximum((middle - reach).max(axis=0), -along - half_chord)
    leave = np.minimum((middle + reach).min(axis=0), -along + half_chord)
    rays = np.flatnonzero(enter < leave)
    point = starts.take(rays, axis=1) + direction * enter[rays]

    # Cube and sphere are solved exactly; only the rounded edges need marching.
    core = 1 - shape.edge_radius
    for _ in range(_MARCHING_STEPS):
        gap = length(np.maximum(np.abs(point) - core, 0)) - shape.edge_radius
        point += direction * (1.3 * np.maximum(gap, 0))
    met = np.flatnonzero(gap < _TOUCHING)
    point = point.take(met, axis=1)

    beyond = np.copysign(np.maximum(np.abs(point) - core, 0), point)
    from_core, from_centre = length(beyond), length(point)
    nearer_sphere = (from_centre - shape.sphere_radius) - (from_core - shape.edge_radius)
    roundness = np.clip(0.5 + nearer_sphere / 0.07, 0, 1)
    normal = beyond * ((1 - roundness) / from_core) + point * (roundness / from_centre)
    return Hits(rays[met], point, normal / length(normal))


def pip_offsets(shape: DieShape, across: Floats, down: Floats, values: NDArray[np.intp]) -> Floats:
    """For points on faces of these values: the way from the nearest pip, in pip radii (2 x N)."""
    spacing = np.float32(shape.pip_spacing)
    width = np.where(values == 6, spacing * np.float32(shape.six_width), spacing)
    column = np.clip(np.rint(across / width), -1, 1) * (values != 1)
    row = np.clip(np.rint(down / spacing), -1, 1) * (values != 1)
    present = _HAS_PIP.ravel()[values * 9 + (row * 3 + column + 4).astype(np.intp)]
    radius = np.where(values == 1, np.float32(shape.ace_radius), np.float32(shape.pip_radius))
    offsets = np.stack([across - column * width, down - row * spacing]) / radius
    return np.where(present, offsets, np.float32(9))


def pips_at(shape: DieShape, point: Floats, top: int, sides: tuple[int, int]) -> tuple[Floats, Floats]:
    """For points on the die: the distance from the nearest pip and the way from it, in pip radii."""
    x, y, z = point
    on_top = z >= np.maximum(np.abs(x), np.abs(y))
    on_x = ~on_top & (np.abs(x) > np.abs(y))
    on_y = ~on_top & ~on_x
    values = top * on_top + sides[0] * on_x + sides[1] * on_y
    across, down = pip_offsets(shape, np.where(on_x, z, x), np.where(on_y, z, y), values)
    way = np.stack([across * ~on_x, down * ~on_y, across * on_x + down * on_y])
    return length(way), way
