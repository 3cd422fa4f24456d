"""Draws dice: a ray-cast rounded cube with its side faces, recessed pips, highlights and shadow."""

import math
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.sim.canvas import Picture
from companion.sim.die_looks import DieLook, Lighting, Shade
from companion.sim.die_shape import Floats, Hits, cast_rays, length, pip_offsets, pips_at
from companion.table.geometry import Point

# Dice smaller than this many pixels are rendered at twice the size, for smooth edges.
_SUPERSAMPLE_BELOW = 44
_GLINTING_SHARE = 0.4  # of glossy dice


@dataclass(frozen=True)
class DiePose:
    """How a die lies in a picture, in pixels."""

    at: Point  # the middle of the top face
    side: float
    angle: float = 0.0  # radians
    lean: Point = (0.0, 0.0)  # from the base to the top face, in sides: away from the camera

    @property
    def base(self) -> Point:
        return self.at[0] - self.lean[0] * self.side, self.at[1] - self.lean[1] * self.side


def draw_die(
    picture: Picture,
    value: int,
    pose: DiePose,
    look: DieLook | None = None,
    lighting: Lighting | None = None,
    seed: int = 0,
) -> None:
    """Draws a die and its shadow in place. The seed picks its side faces, marbling and glints."""
    look, lighting = look or DieLook(), lighting or Lighting()
    draw_shadow(picture, pose, look, lighting)
    draw_body(picture, value, pose, look, lighting, np.random.default_rng(seed))


def draw_shadow(picture: Picture, pose: DiePose, look: DieLook, lighting: Lighting) -> None:
    x, y, z = lighting.lamps[0]
    reach = -np.array([x, y]) / z * pose.side * 0.6
    foot = _corners(pose, 0.5 * look.shape.sphere_radius / math.sqrt(3) + 0.03) + pose.base
    outline = np.vstack([foot, foot + reach])
    blur = pose.side * (0.03 + 0.35 * lighting.lamp_size)
    corner = np.floor(outline.min(axis=0) - 2.5 * blur).astype(int)
    width, height = np.ceil(outline.max(axis=0) + 2.5 * blur).astype(int) - corner
    mask = np.zeros((height, width), np.uint8)
    cv2.fillConvexPoly(mask, cv2.convexHull(np.rint(outline - corner).astype(np.int32)), (255,))
    cover = cv2.GaussianBlur(mask, (0, 0), blur).astype(np.float32)[..., None] * (lighting.shadow / 255)
    _blend(picture, corner, cover * np.array(look.body, np.float32) * (0.5 * look.translucency), cover)


def draw_body(
    picture: Picture,
    value: int,
    pose: DiePose,
    look: DieLook,
    lighting: Lighting,
    rng: np.random.Generator,
) -> None:
    """Draws the die alone. Value 0 is a blank cube, such as a wooden counter."""
    square = _corners(pose, 0.5)
    outline = np.vstack([square + pose.at, square + pose.base])
    corner = np.floor(outline.min(axis=0)).astype(int)
    width, height = (int(n) for n in np.ceil(outline.max(axis=0)) - corner + 1)
    samples = 2 if pose.side < _SUPERSAMPLE_BELOW else 1
    grid = (height * samples, width * samples)

    cos, sin = math.cos(pose.angle), math.sin(pose.angle)
    to_die = np.array([[cos, sin, 0], [-sin, cos, 0], [0, 0, 1]], np.float32)
    rows, columns = (np.indices(grid, np.float32).reshape(2, -1) + 0.5) / samples - 0.5
    left, top = (float(n) for n in corner - pose.at)
    starts = np.stack(
        [(columns + left) * (2 / pose.side), (rows + top) * (2 / pose.side), np.ones_like(rows)]
    )
    sight = to_die @ np.array([*pose.lean, -1], np.float32)
    sight /= length(sight)
    hits = cast_rays(look.shape, to_die @ starts, sight)

    lamps = np.array(lighting.lamps, np.float32) @ to_die.T
    body = _body_colour(look, hits, grid, rng) * _inner_light(look, hits, value, sight)
    sprite = np.zeros((grid[0] * grid[1], 4), np.float32)
    sprite[hits.rays, :3] = _shade(look, hits, body, value, sight, lamps, lighting, rng).T
    sprite[hits.rays, 3] = 1
    small = cv2.resize(sprite.reshape(*grid, 4), (width, height), interpolation=cv2.INTER_AREA)
    _blend(picture, corner, np.asarray(small[..., :3], np.float32), np.asarray(small[..., 3:], np.float32))


def _corners(pose: DiePose, half: float) -> NDArray[np.float64]:
    angles = pose.angle + math.pi / 4 + np.arange(4) * math.pi / 2
    return np.asarray(np.stack([np.cos(angles), np.sin(angles)], axis=1) * half * math.sqrt(2) * pose.side)


def _blend(picture: Picture, corner: NDArray[np.int_], colour: Floats, cover: Floats) -> None:
    """Lay `colour`, already multiplied by `cover`, over the part of the picture that it meets."""
    x, y = corner
    left, top = max(x, 0), max(y, 0)
    right, bottom = min(x + cover.shape[1], picture.shape[1]), min(y + cover.shape[0], picture.shape[0])
    if left < right and top < bottom:
        part = np.s_[top - y : bottom - y, left - x : right - x]
        under = picture[top:bottom, left:right]
        under[:] = np.clip(under * (1 - cover[part]) + colour[part] * 255 + 0.5, 0, 255)


def _column(colour: Shade) -> Floats:
    return np.array(colour, np.float32)[:, None]


def _body_colour(look: DieLook, hits: Hits, grid: tuple[int, int], rng: np.random.Generator) -> Floats:
    def noise(fewest_cells: int, most_cells: int) -> Floats:
        cells = rng.standard_normal(tuple(rng.integers(fewest_cells, most_cells, 2)), np.float32)
        return np.asarray(cv2.resize(cells, grid[::-1], interpolation=cv2.INTER_CUBIC).ravel()[hits.rays])

    colour = _column(look.body)
    if look.vein != look.body:
        share = np.clip(0.4 + (noise(2, 5) + 0.3 * noise(4, 12)) * rng.uniform(0.5, 2.5), 0, 1)
        colour = colour + (_column(look.vein) - colour) * share
    if look.pearl:
        colour = colour * (1 + look.pearl * (np.sin(2.5 * noise(2, 7)) + 0.4 * noise(6, 20)))
    if look.speckle:
        colour = colour + look.speckle * noise(25, 50)
    return np.asarray(colour, np.float32)


def _inner_light(look: DieLook, hits: Hits, value: int, sight: Floats) -> Floats:
    """A translucent die shows the pips of its underside faintly, and glows along its inner edges."""
    if not look.translucency:
        return np.ones(1, np.float32)
    x, y, z = hits.point
    bent = (z + 1) * 0.6  # refraction steepens the ray
    across, down = (x + sight[0] * bent) * 1.1, (y + sight[1] * bent) * 1.1
    underside = np.full(len(x), (7 - value) % 7)
    ghost = np.clip(2.6 - 2 * length(pip_offsets(look.shape, across, down, underside)), 0, 1)
    walls = np.clip((np.maximum(np.abs(across), np.abs(down)) - 0.75) * 6, 0, 1)
    ghost_light = 0.3 if sum(look.pip) > sum(look.body) else -0.25
    return np.asarray(
        1 + look.translucency * (ghost_light * ghost + 0.3 * walls * np.sin(3 * across + 2 * down))
    )


def _shade(
    look: DieLook,
    hits: Hits,
    body: Floats,
    value: int,
    sight: Floats,
    lamps: Floats,
    lighting: Lighting,
    rng: np.random.Generator,
) -> Floats:
    distance, way = pips_at(look.shape, hits.point, value, _side_values(value * look.side_pips, rng))
    paint = np.clip((look.painted - distance) * 8 + 0.5, 0, 1)
    colour = body + (_column(look.ace if value == 1 else look.pip) - body) * paint
    hollow = np.clip((1.1 - distance) * 8, 0, 1)
    normal = hits.normal - way * (hollow * look.pip_depth)
    normal /= length(normal)

    direct = np.maximum(lamps @ normal, 0).mean(axis=0) / lamps[:, 2].mean()
    sky = 0.72 + 0.28 * normal[2]
    colour *= (lighting.ambient * sky + (1 - lighting.ambient) * direct) * (
        1 - 0.12 * look.pip_depth * hollow
    )

    facing = -(sight @ normal)
    mirrored = sight[:, None] + 2 * facing * normal
    shine = np.exp(np.maximum((lamps @ mirrored - 1) * (2 / lighting.lamp_size**2), -20)).sum(axis=0)
    # A flat face mirrors a lamp only as a veil: a die that is all glare cannot be read by anyone.
    flat = np.clip((normal[2] - 0.99) * 100, 0, 1) * (1 - hollow)
    shine = np.minimum(1.3 * shine, 1.1 - 0.85 * flat) + 0.35 * np.clip(1 - facing, 0, 1) ** 3
    white = look.gloss * (shine + _rim_glints(hits, rng))
    if look.gloss and rng.random() < _GLINTING_SHARE:
        white += _pip_glints(hits, distance, way, value, rng)
    return np.asarray(colour + (1 - colour) * np.minimum(white, 0.95))


def _rim_glints(hits: Hits, rng: np.random.Generator) -> Floats:
    x, y, _ = hits.point
    rim = np.clip(1 - np.abs(hits.normal[2] - 0.94) / 0.05, 0, 1)
    strength = rng.uniform(-0.4, 0.7) + x * rng.normal(0, 0.4) + y * rng.normal(0, 0.4)
    return np.asarray(rim * np.clip(strength, 0, 1))


def _pip_glints(hits: Hits, distance: Floats, way: Floats, value: int, rng: np.random.Generator) -> Floats:
    """Polishing leaves a face sunken round its pips, so a lamp overhead draws bright arcs beside them."""
    x, y, z = hits.point
    bearing = np.arctan2(way[1], way[0]) + rng.uniform(0, math.tau)
    arcs = (
        rng.uniform(-0.1, 0.9) + rng.random() * np.cos(bearing) + rng.uniform(-0.9, 0.9) * np.cos(2 * bearing)
    )
    width = rng.uniform(0.12, 0.4)
    middle = 1 + width * rng.uniform(0.4, 1.6) + rng.uniform(0, 0.2) * np.sin(2 * bearing)
    middle += rng.uniform(0, 1) / max(value, 1)  # a lone pip's hollow spreads over the face
    ring = np.clip(1.4 - np.abs(distance - middle) / width, 0, 1)
    patch = np.clip(
        1.5 - np.hypot(x - rng.normal(0, 0.3), y - rng.normal(0, 0.3)) * rng.uniform(0, 1.5), 0, 1
    )
    sparks = np.clip(
        1.5 - np.hypot(way[0] - rng.normal(0, 0.3), np.abs(way[1]) - rng.uniform(0, 0.5)) * 5, 0, 1
    )
    glints = ring * patch * np.clip(arcs, 0, 1) * rng.uniform(0.4, 1) + sparks * rng.uniform(0, 0.7)
    return np.asarray(glints * (z > 0.9))


def _side_values(top: int, rng: np.random.Generator) -> tuple[int, int]:
    """Two faces that can adjoin the top one and each other: opposite faces add up to seven."""
    if top == 0:
        return 0, 0
    first, *others = (int(n) for n in rng.permutation(6) + 1 if n not in (top, 7 - top))
    return first, next(n for n in others if n != 7 - first)
