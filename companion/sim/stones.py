"""Players' stones as an overhead camera sees them. The real ones' shape is unknown, so there are several."""

from dataclasses import dataclass
from typing import Literal, get_args

import cv2
import numpy as np
from numpy.typing import ArrayLike

from companion.sim.board_pen import Ink, Pen, Points, rounded_shape, star_shape, turned
from companion.sim.canvas import Picture
from companion.table.layout import Field

Shape = Literal["disc", "stacking", "dome", "pawn", "block", "hexagon", "star"]

STONE_PAINTS: dict[str, Ink] = {
    "red": (38, 34, 208),
    "orange": (24, 124, 240),
    "yellow": (32, 206, 244),
    "green": (66, 152, 36),
    "blue": (186, 96, 28),
    "violet": (150, 48, 124),
    "black": (32, 30, 30),
    "white": (232, 237, 238),
}
# Hue in degrees, saturation and value: the span of paints that people would call by each name.
_PAINT_SPANS = {
    "red": ((-10, 0.75, 0.62), (7, 0.95, 0.92)),
    "orange": ((20, 0.78, 0.85), (33, 0.98, 1.0)),
    "yellow": ((45, 0.7, 0.85), (58, 0.98, 1.0)),
    "green": ((100, 0.6, 0.42), (155, 0.95, 0.75)),
    "blue": ((200, 0.65, 0.5), (228, 0.95, 0.88)),
    "violet": ((268, 0.5, 0.45), (305, 0.8, 0.72)),
    "black": ((0, 0.0, 0.07), (360, 0.15, 0.18)),
    "white": ((20, 0.0, 0.88), (70, 0.1, 0.98)),
}


@dataclass(frozen=True)
class StoneKind:
    """What all the stones in one box share."""

    shape: Shape = "disc"
    radius_mm: float = 9.5
    height_mm: float = 10.0
    gloss: float = 0.12
    wall_light: float = 0.66  # The side's brightness, as a share of the top's.


USUAL_STONES = StoneKind()


def random_kind(rng: np.random.Generator, field_radius_mm: float = 19.0) -> StoneKind:
    shapes = get_args(Shape)
    return StoneKind(
        shape="disc" if rng.random() < 0.4 else shapes[rng.integers(len(shapes))],
        radius_mm=field_radius_mm * rng.triangular(0.34, 0.5, 0.8),
        height_mm=rng.uniform(4, 14),
        gloss=rng.uniform(0, 0.7) * (rng.random() < 0.5),
        wall_light=rng.uniform(0.45, 0.9),
    )


def random_paint(rng: np.random.Generator, colour: str) -> Ink:
    hue, saturation, value = rng.uniform(*_PAINT_SPANS[colour])
    paint = cv2.cvtColor(np.array([[[hue % 360, saturation, value]]], np.float32), cv2.COLOR_HSV2BGR)
    return tuple(paint[0, 0] * 255.0)


def spots_on(field: Field, count: int, stone_radius: float, turn: float = 0.0) -> Points:
    """Where `count` stones stand side by side on a field, in the field's own unit."""
    if count == 1:
        return np.array([field.at])
    ring = max(stone_radius * 1.04 / np.sin(np.pi / count), (field.radius - stone_radius) * 0.85)
    return np.asarray(rounded_shape(turn=turn, corners=count) * ring + field.at)


def draw_stone(
    picture: Picture,
    at: ArrayLike,
    px_per_mm: float,
    paint: Ink,
    kind: StoneKind = USUAL_STONES,
    *,
    stacked: int = 1,
    lean: ArrayLike = (0.0, 0.0),
    shadow: ArrayLike = (0.3, 0.4),
    shade: float = 0.4,
    turn: float = 0.0,
) -> Points:
    """Stand a stone, or a tower of `stacked`, with its foot at the pixel `at`. Returns its top's middle.

    `lean` and `shadow` are how far the top and its shadow lie from the foot, per unit of height. For a camera
    above the point c at the height h, `lean` is (at - c) / h.
    """
    foot, radius = np.asarray(at, float), kind.radius_mm * px_per_mm
    height = kind.height_mm * px_per_mm * stacked
    rise, cast = np.asarray(lean) * height, np.asarray(shadow) * height
    reach = radius * 1.8 + max(np.abs(rise).max(), np.abs(cast).max()) + 3
    (left, top), (right, bottom) = np.maximum([foot - reach, foot + reach], 0).astype(int)
    patch, base = picture[top:bottom, left:right], foot - (left, top)
    if patch.size:
        outline = turned(_outline(kind.shape), turn) * radius
        darkness = Pen(np.zeros(patch.shape[:2], np.uint8))
        darkness.fill(_swept(outline + base, outline + base + cast), (255,))
        soft = cv2.GaussianBlur(darkness.picture, (0, 0), 0.4 + radius * 0.14)
        patch[:] = patch * (1 - soft[..., None] * np.float32(shade / 255))
        towards_light = -cast / (np.linalg.norm(cast) + 1e-6)
        _body(Pen(patch), kind, np.asarray(paint, float), outline, base, rise, stacked)
        _shine(patch, kind, base + rise + towards_light * radius * 0.4, radius)
    return np.asarray(foot + rise)


def _outline(shape: Shape) -> Points:
    if shape == "block":
        return rounded_shape(8) * 0.85
    if shape == "hexagon":
        return rounded_shape(corners=6) * 1.05
    return star_shape(5, 0.68) * 1.1 if shape == "star" else rounded_shape()


def _swept(start: Points, end: Points) -> Points:
    return np.asarray(cv2.convexHull(np.vstack([start, end]).astype(np.float32))[:, 0], float)


def _body(
    pen: Pen, kind: StoneKind, paint: Points, outline: Points, base: Points, rise: Points, stacked: int
) -> None:
    wall, top = tuple(paint * kind.wall_light), base + rise
    taper = {"pawn": 0.55, "star": 0.8}.get(kind.shape, 1.0)
    pen.fill(_swept(outline * (0.8 if kind.shape == "star" else 1) + base, outline * taper + top), wall)
    for seam in range(1, stacked):
        pen.line(
            outline * taper + base + rise * seam / stacked, tuple(paint * kind.wall_light * 0.8), 1, True
        )
    # Terraces from the edge inwards: how wide each is, and how bright.
    terraces = {
        "stacking": [(1, 1), (0.72, 0.72), (0.58, 0.97)],
        "dome": [(1 - step * 0.1, 1 - (1 - kind.wall_light) * 0.6**step) for step in range(6)],
        "pawn": [(0.68, kind.wall_light * 0.85), (0.6, 0.9), (0.48, 1)],
    }.get(kind.shape, [(1, 0.92), (0.9, 1)])
    for width, light in terraces:
        pen.fill(outline * width + top, tuple(paint * light))


def _shine(patch: Picture, kind: StoneKind, at: Points, radius: float) -> None:
    if not kind.gloss:
        return
    rows, columns = np.ogrid[: patch.shape[0], : patch.shape[1]]
    curved = kind.shape in ("dome", "pawn")
    width, strength = (radius * 0.2, kind.gloss) if curved else (radius * 0.42, kind.gloss * 0.35)
    glint = strength * np.exp(-((columns - at[0]) ** 2 + (rows - at[1]) ** 2) / width**2)
    patch[:] = patch + glint[..., None] * (255 - patch)
