"""Cuts endless, varied batches for both networks out of a pool of scenes."""

import math
from collections import deque
from collections.abc import Sequence
from itertools import permutations

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from companion.sim.canvas import Picture
from companion.vision.dice import FINDER_SIDE, FINDER_STRIDE, NOT_A_DIE, Places, Pyramid
from companion.vision.network import Floats
from training.dice.scenes import SCENE, DiceScene

PATCH = 80  # pixels
_CHANNEL_ORDERS = np.eye(3)[list(permutations(range(3)))]
# A crop shows a die if it is this close, in sides and in log size, and no die if it is that far.
_CLOSE = (0.36, 0.42)
_FAR = (0.55, 0.65)
_HARD_PLACES = 3000
_REVISITED_SHARE = 0.25

Row = tuple[int, float, float, float, float]  # scene index, x, y, side, and how far crops stray in sides
Sample = tuple[Picture, int, tuple[float, float, float]]


def recolour(picture: Picture, rng: Generator) -> Picture:
    order = _CHANNEL_ORDERS[rng.integers(6) if rng.random() < 0.4 else 0]
    saturation, gain = rng.uniform(0.7, 1.15), rng.uniform(0.7, 1.2)
    return np.asarray(cv2.transform(picture, gain * (saturation * order + (1 - saturation) / 3)), np.uint8)


def finder_batch(scenes: Sequence[DiceScene], rng: Generator, count: int) -> tuple[Picture, Floats]:
    """Patches, and for each the maps that the finder should give."""
    patches, maps = zip(*(_patch(scenes[i], rng) for i in rng.integers(len(scenes), size=count)), strict=True)
    return np.stack(patches), np.stack(maps)


def _patch(scene: DiceScene, rng: Generator) -> tuple[Picture, Floats]:
    span = scene.side * PATCH / (10 * 2 ** rng.random()) * np.exp(rng.normal(0, 0.05, 2))
    width, height = np.minimum(span, SCENE).astype(int)
    left, top = rng.integers(SCENE - width + 1), rng.integers(SCENE - height + 1)
    part = scene.picture[top : top + height, left : left + width]
    patch = np.asarray(cv2.resize(part, (PATCH, PATCH), interpolation=cv2.INTER_AREA), np.uint8)
    middles = (scene.dice[:, :2] - (left, top) + 0.5) * PATCH / (width, height) - 0.5
    sides = scene.dice[:, 2] * PATCH / math.sqrt(width * height)
    if rng.random() < 0.5:
        patch, middles = patch.transpose(1, 0, 2), middles[:, ::-1]
    for axis in np.flatnonzero(rng.random(2) < 0.5):
        patch = np.flip(patch, 1 - int(axis))
        middles[:, axis] = PATCH - 1 - middles[:, axis]
    return recolour(np.ascontiguousarray(patch), rng), _maps(middles, sides)


def _maps(middles: NDArray[np.float64], sides: NDArray[np.float64]) -> Floats:
    cells = np.arange(PATCH // FINDER_STRIDE)
    if not len(sides):
        return np.zeros((4, len(cells), len(cells)), np.float32)
    across = middles[:, 0, None] / FINDER_STRIDE - cells
    down = middles[:, 1, None] / FINDER_STRIDE - cells
    squared = across[:, None, :] ** 2 + down[:, :, None] ** 2
    nearest = squared.argmin(axis=0)
    # Flat on top, so that the cell nearest to the middle reaches 1 wherever the middle falls.
    spread = 0.15 * sides[nearest] / FINDER_STRIDE
    heat = np.exp(-np.maximum(squared.min(axis=0) - 0.5, 0) / (2 * spread**2))
    maps = [heat, across[nearest, cells], down[nearest, cells[:, None]], np.log(sides / FINDER_SIDE)[nearest]]
    return np.array(maps, np.float32)


class ReaderBatches:
    """Crops of dice, of places that fooled the finder, of look-alikes, and of near misses."""

    def __init__(self, scenes: Sequence[DiceScene], proposals: Sequence[Places], rng: Generator) -> None:
        self._scenes, self._rng = scenes, rng
        self._pyramids = [Pyramid(scene.picture) for scene in scenes]
        self._dice = _listed([scene.dice for scene in scenes])
        self._lookalikes = _listed([scene.lookalikes for scene in scenes])
        self._mistakes = _listed(
            [
                places[[_is_far(scene.dice, *place) for place in places]]
                for scene, places in zip(scenes, proposals, strict=True)
            ]
        )

        self._drawn: list[Row | None] = []
        self._hard: deque[Row] = deque(maxlen=_HARD_PLACES)

    def revisit(self, wrong: NDArray[np.bool_]) -> None:
        """Notes which crops of the last batch were misread, so that their places come up again."""
        self._hard.extend(row for row, missed in zip(self._drawn, wrong, strict=True) if row and missed)

    def draw(self, count: int) -> tuple[Picture, NDArray[np.int64], Floats]:
        """Crops, their classes, and the corrections that would centre each die."""
        samples: list[Sample] = []
        self._drawn = []
        while len(samples) < count:
            again = self._rng.random() < _REVISITED_SHARE * len(self._hard) / _HARD_PLACES
            row = self._hard[int(self._rng.integers(len(self._hard)))] if again else self._pick()
            if sample := self._sample(row):
                samples.append(sample)
                # A place that nobody could read must not keep itself on the list for ever.
                self._drawn.append(None if again else row)
        crops, classes, corrections = zip(*samples, strict=True)
        return np.stack(crops), np.array(classes, np.int64), np.array(corrections, np.float32)

    def _pick(self) -> Row:
        kind = self._rng.random()
        if kind < 0.52:
            places, jitter = self._dice, 0.06 if kind < 0.38 else 0.15
        elif kind < 0.57:
            places, jitter = self._dice, 0.6
        else:
            fooled = kind > 0.65 and len(self._mistakes) > 0
            places, jitter = self._mistakes if fooled else self._lookalikes, 0.1
        index, x, y, side = places[self._rng.integers(len(places))].tolist()
        return int(index), x, y, side, jitter

    def _sample(self, row: Row) -> Sample | None:
        rng = self._rng
        index, x, y, side, jitter = row
        dx, dy, zoom, stretch = rng.standard_normal(4).tolist()
        x, y, side = x + dx * jitter * side, y + dy * jitter * side, side * math.exp(zoom * jitter)
        angle, squash = rng.uniform(0, math.tau), math.exp(0.08 * stretch) * (1 if rng.random() < 0.5 else -1)

        scene = self._scenes[index]
        value, correction = NOT_A_DIE, (0.0, 0.0, 0.0)
        if not _is_far(scene.dice, x, y, side):
            nearest = int(np.hypot(scene.dice[:, 0] - x, scene.dice[:, 1] - y).argmin())
            die_x, die_y, die_side = scene.dice[nearest].tolist()
            across, down = (die_x - x) / side / squash, (die_y - y) / side
            growth = math.log(die_side / side / math.sqrt(abs(squash)))
            if math.hypot(across, down) > _CLOSE[0] or abs(growth) > _CLOSE[1]:
                return None
            cos, sin = math.cos(angle), math.sin(angle)
            value = scene.values[nearest]
            correction = (cos * across + sin * down, cos * down - sin * across, growth)
        crop = self._pyramids[index].crop(x, y, side, angle, squash)
        return recolour(crop, rng), value, correction


def _listed(places_by_scene: Sequence[Places]) -> NDArray[np.float64]:
    """Rows of scene index, x, y and side."""
    return np.vstack([np.insert(places, 0, index, axis=1) for index, places in enumerate(places_by_scene)])


def _is_far(dice: Places, x: float, y: float, side: float) -> bool:
    return all(
        math.hypot(die_x - x, die_y - y) > _FAR[0] * die_side or abs(math.log(die_side / side)) > _FAR[1]
        for die_x, die_y, die_side in dice.tolist()
    )
