"""Where the fields and piles of an invented board lie, in millimetres from its top left corner."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from companion.table.layout import LEVEL_FIELDS, TRACK_FIELDS, ActionName, Field

Points = NDArray[np.float64]

# Invented, as the printed order is unknown. Like the real track it has three joker fields.
INVENTED_TRACK: tuple[ActionName, ...] = (
    *("choice", "draw1", "swap", "draw2", "ask", "joker", "draw1"),
    *("again", "show", "draw1", "all", "swap", "draw2", "ask"),
    *("choice", "joker", "draw1", "again", "all", "swap", "draw1"),
    *("show", "draw2", "joker", "ask", "draw1", "again", "all"),
)
PILE_MM = (62.0, 93.0)  # A printed pile field: a card and a little room.


@dataclass(frozen=True)
class PrintedPile:
    at: tuple[float, float]
    upright: bool


@dataclass(frozen=True)
class BoardPlan:
    size: tuple[float, float]
    track: tuple[Field, ...]
    levels: tuple[Field, ...]
    discards: tuple[PrintedPile, ...]  # Clockwise from the top left.
    draw: PrintedPile
    jokers: PrintedPile


def plan_board(
    actions: tuple[ActionName, ...] = INVENTED_TRACK,
    *,
    radius: float = 19.0,
    gap: float = 6.0,
    aspect: float = 1.35,
    squareness: float = 2.6,
    start_ratio: float = 1.7,
    start_turn: float = 0.0,
) -> BoardPlan:
    """A track on a superellipse, `start_turn` of the way round from the top, with the levels inside it."""
    radii = np.full(TRACK_FIELDS, radius)
    radii[0] *= start_ratio
    steps = radii + np.roll(radii, -1) + gap
    loop = _superellipse(aspect, squareness)
    loop *= steps.sum() / _lengths(loop)[-1]
    half = loop.max(axis=0)
    middle = half + radii[0] + PILE_MM[0] + 16
    track = _along(loop, start_turn + (np.cumsum(steps) - steps) / steps.sum()) + middle

    level_radius = radius * 1.6
    inner = loop * (half - radii[0] - level_radius - 2) / half
    levels = _along(inner, start_turn + (np.arange(LEVEL_FIELDS) + 0.5) / LEVEL_FIELDS) + middle

    def pile(x: float, y: float, upright: bool) -> PrintedPile:
        return PrintedPile((float(middle[0] + x), float(middle[1] + y)), upright)

    edge_x, edge_y = middle - PILE_MM[0] / 2 - 11
    side, beside = half[0] * 0.5, PILE_MM[0] / 2 + 4
    return BoardPlan(
        size=(float(2 * middle[0]), float(2 * middle[1])),
        track=tuple(
            Field((float(x), float(y)), float(r), action)
            for (x, y), r, action in zip(track, radii, actions, strict=True)
        ),
        levels=tuple(Field((float(x), float(y)), level_radius) for x, y in levels),
        discards=(
            *(pile(-side, -edge_y, False), pile(side, -edge_y, False), pile(edge_x, 0, True)),
            *(pile(side, edge_y, False), pile(-side, edge_y, False), pile(-edge_x, 0, True)),
        ),
        draw=pile(-beside, 0, True),
        jokers=pile(beside, 0, True),
    )


def random_plan(rng: np.random.Generator) -> BoardPlan:
    order = 1 + rng.permutation(TRACK_FIELDS - 1)
    return plan_board(
        (INVENTED_TRACK[0], *(INVENTED_TRACK[i] for i in order)),
        radius=rng.uniform(17, 22),
        gap=rng.uniform(3, 12),
        aspect=rng.uniform(1.1, 1.5),
        squareness=rng.uniform(2, 4),
        start_ratio=rng.uniform(1.5, 1.8),
        start_turn=rng.integers(8) / 8,
    )


def _superellipse(aspect: float, squareness: float) -> Points:
    """Clockwise on screen from the top, and closed."""
    angles = np.linspace(0, 2 * np.pi, 721)
    circle = np.stack([np.sin(angles), -np.cos(angles)], axis=1)
    reach = (np.abs(circle) ** squareness).sum(axis=1, keepdims=True) ** (1 / squareness)
    return np.asarray(circle / reach * (aspect, 1))


def _lengths(loop: Points) -> Points:
    return np.concatenate([[0], np.cumsum(np.linalg.norm(np.diff(loop, axis=0), axis=1))])


def _along(loop: Points, shares: Points) -> Points:
    lengths = _lengths(loop)
    return np.stack([np.interp(shares % 1 * lengths[-1], lengths, axis) for axis in loop.T], axis=1)
