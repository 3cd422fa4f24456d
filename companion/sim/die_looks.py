"""What dice are made of, and the light that they lie in."""

import colorsys
import math
from dataclasses import dataclass, field

import numpy as np

from companion.sim.die_shape import DieShape

Shade = tuple[float, float, float]  # BGR, 0 to 1
Direction = tuple[float, float, float]  # x and y as in the picture, z up from the table

# Pips are told from the body by at least this distance in BGR, as on any die that people can read.
_LEAST_CONTRAST = 0.36


@dataclass(frozen=True)
class DieLook:
    """One make of die. The default is the ivory die with black pips that most boxes hold."""

    shape: DieShape = field(default_factory=DieShape)
    body: Shade = (0.82, 0.9, 0.93)
    vein: Shade = (0.82, 0.9, 0.93)  # the second colour of a marbled die
    pip: Shade = (0.06, 0.06, 0.06)
    ace: Shade = (0.06, 0.06, 0.06)
    pearl: float = 0.0  # the strength of light and dark swirls
    speckle: float = 0.0
    translucency: float = 0.0
    gloss: float = 0.3
    pip_depth: float = 0.5  # the slope at a pip's rim; 0 for printed pips
    painted: float = 1.0  # the share of a pip's radius that holds paint
    side_pips: bool = True


@dataclass(frozen=True)
class Lighting:
    """Lamps, the first of which casts the shadow."""

    lamps: tuple[Direction, ...] = ((-0.3, -0.4, 0.87),)
    lamp_size: float = 0.25  # radians
    ambient: float = 0.55
    shadow: float = 0.4


def random_lighting(rng: np.random.Generator) -> Lighting:
    def lamp() -> Direction:
        slant, bearing = rng.uniform(0.05, 0.95), rng.uniform(0, math.tau)
        return math.sin(slant) * math.cos(bearing), math.sin(slant) * math.sin(bearing), math.cos(slant)

    return Lighting(
        lamps=tuple(lamp() for _ in range(rng.integers(1, 4))),
        lamp_size=rng.uniform(0.12, 0.45),
        ambient=rng.uniform(0.3, 0.9),
        shadow=rng.uniform(0.1, 0.6),
    )


def random_die_look(rng: np.random.Generator) -> DieLook:
    """Any die from a games shop: plain, marbled, speckled or translucent, in any colour."""
    body = _random_body(rng)
    vein = _random_body(rng) if rng.random() < 0.3 else body
    pip = _random_pip(rng)
    while min(math.dist(pip, body), math.dist(pip, vein)) < _LEAST_CONTRAST:
        pip = _random_pip(rng)
    red = (0.1, 0.08, 0.75)
    red_ace = rng.random() < 0.12 and min(math.dist(red, body), math.dist(red, vein)) > 0.5
    return DieLook(
        shape=_random_shape(rng),
        body=body,
        vein=vein,
        pip=pip,
        ace=red if red_ace else pip,
        pearl=rng.uniform(0.08, 0.4) * (rng.random() < 0.4) * (1 - min(body)),
        speckle=rng.uniform(0.03, 0.16) * (rng.random() < 0.15),
        translucency=rng.uniform(0.2, 1) * (rng.random() < 0.2 and min(body) < 0.4),
        gloss=rng.uniform(0.15, 1) * (rng.random() < 0.85),
        pip_depth=rng.uniform(0.2, 1) * (rng.random() < 0.85),
        painted=min(1, rng.uniform(0.75, 1.5)),
        side_pips=rng.random() < 0.9,
    )


def _random_shape(rng: np.random.Generator) -> DieShape:
    sphere = rng.uniform(1.36, 1.48) if rng.random() < 0.5 else rng.uniform(1.48, 1.75)
    spacing = rng.uniform(0.39, 0.53) if sphere < 1.48 else rng.uniform(0.44, 0.61)
    radius = spacing * rng.triangular(0.28, 0.45, 0.49)
    return DieShape(
        edge_radius=rng.uniform(0.05, 0.26),
        sphere_radius=sphere,
        pip_radius=radius,
        pip_spacing=spacing,
        six_width=min(1, rng.uniform(0.75, 1.25)),
        ace_radius=radius * (rng.uniform(1.1, 1.8) if rng.random() < 0.15 else 1),
    )


def _from_hsv(hue: float, saturation: float, value: float) -> Shade:
    red, green, blue = colorsys.hsv_to_rgb(hue % 1, saturation, value)
    return blue, green, red


def _random_body(rng: np.random.Generator) -> Shade:
    kind = rng.random()
    if kind < 0.22:  # white and ivory
        return _from_hsv(rng.normal(0.12, 0.05), rng.uniform(0, 0.25), rng.uniform(0.75, 1))
    if kind < 0.42:  # black and smoke
        return _from_hsv(rng.random(), rng.uniform(0, 0.4), rng.uniform(0.05, 0.33))
    return _from_hsv(rng.random(), rng.triangular(0.2, 1, 1), rng.uniform(0.22, 1))


def _random_pip(rng: np.random.Generator) -> Shade:
    kind = rng.random()
    if kind < 0.3:
        return _from_hsv(rng.random(), rng.uniform(0, 0.15), rng.uniform(0.6, 1))
    if kind < 0.6:
        return _from_hsv(rng.random(), rng.uniform(0, 0.4), rng.uniform(0.02, 0.17))
    hue = (rng.normal(0, 0.02), rng.normal(0.13, 0.02), rng.random())[rng.integers(3)]  # red, gold, any
    return _from_hsv(hue, rng.uniform(0.6, 0.95), rng.uniform(0.4, 0.95))
