"""Tells a shadow from a thing: it dims all colours alike, and the lit table fades into it with no edge."""

import cv2
import numpy as np

from companion.vision.board.light import Floats
from companion.vision.board.resample import size_of
from companion.vision.finder import resized
from companion.vision.table.differences import new_edges
from companion.vision.table.grid import Grid, Picture

_CELL_MM = 10  # Coarse enough to average a cloth's weave.
# As logarithms of brightness: what is no shadow yet, and the most by which one deepens over two cells.
_EVEN, _STEEPEST = 0.04, 0.2
_TINT, _TINT_SHARE = 4, 0.06  # Grey levels, and a share of the brightness, by which a colour may stray.
LEAST_SHADOW_SQUARE_MM = 100**2  # Two cards, since a white one in a shadow may pass for the lit table.
_NEARLY_WHITE, _GLARE_CELLS = 248, 17
_DARK = 6  # Grey levels, added so that noise on black is no change of light.


def shading(before: Picture, now: Picture, grid: Grid) -> Floats | None:
    """The factor by which light has changed at each cell, or None if it is even."""
    step = max(1, round(_CELL_MM / grid.cell_mm))
    least = grid.cells(LEAST_SHADOW_SQUARE_MM) / step**2
    old, new = (_coarse(picture, step).astype(np.float32) for picture in (before, now))
    old_level, new_level = (cv2.transform(picture, np.full((1, 3), 1 / 3)) for picture in (old, new))
    ratio = (new_level + _DARK) / (old_level + _DARK)
    depth = np.log(ratio)
    tint = np.abs(new + _DARK - (old + _DARK) * ratio[..., None])
    soft = np.maximum.reduce(cv2.split(tint)) < _TINT + _TINT_SHARE * np.maximum(new_level, old_level)
    soft &= cv2.morphologyEx(depth, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)) < _STEEPEST
    if np.count_nonzero(soft & (abs(depth) > 2 * _EVEN)) < least:
        return None

    soft &= _coarse(new_edges(now, before), step) < 255 / 4
    # Glare fades too, but it fades into white cards just as well.
    burnt = (new_level > _NEARLY_WHITE).astype(np.uint8)
    soft &= (depth < _EVEN) | (cv2.dilate(burnt, np.ones((_GLARE_CELLS,) * 2, np.uint8)) == 0)
    count, parts = cv2.connectedComponents(soft.astype(np.uint8), connectivity=4)
    lit = np.bincount(parts[soft & (abs(depth) < _EVEN)], minlength=count)
    table = (lit > least)[parts]
    if np.count_nonzero(table & (abs(depth) > 2 * _EVEN)) < least:
        return None
    return np.asarray(cv2.resize(np.exp(_spread(depth, table.astype(np.float32))), size_of(now)), np.float32)


def relit(picture: Picture, factor: Floats) -> Picture:
    return np.asarray(
        cv2.multiply(picture, cv2.cvtColor(factor, cv2.COLOR_GRAY2BGR), dtype=cv2.CV_8U), np.uint8
    )


def _coarse(picture: Picture, step: int) -> Picture:
    return resized(picture, 1 / step)


def _spread(values: Floats, known: Floats) -> Floats:
    """Smoothed, and carried on under whatever hides the table. The nearest known cells count most."""
    total, weight = np.zeros_like(values), np.full_like(values, 1e-9)
    for cells, say in ((1, 1), (2, 0.03), (4, 1e-3), (8, 3e-5)):
        total += say * cv2.GaussianBlur(values * known, (0, 0), cells)
        weight += say * cv2.GaussianBlur(known, (0, 0), cells)
    return total / weight
