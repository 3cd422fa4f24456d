"""Runs the stone model, and names each change that it sees: a stone, a die, or something unknown."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from math import dist

import cv2
import numpy as np
from numpy.typing import ArrayLike

from companion.table.view import SeenDie
from companion.vision.board.lens import Points
from companion.vision.board.light import Floats, Picture
from companion.vision.board.stone_input import (
    CHANGED,
    COVERED,
    FIELD_RADIUS_PX,
    LOG_RADIUS,
    STONE,
    STRIDE,
    TO_FOOT,
    TO_TOP,
    USUAL_STONE_PX,
    WHITE,
)
from companion.vision.network import Network

SURE, LIKELY, _FAINTEST = 0.8, 0.5, 0.2  # Chances.
SMALLEST_STONE_PX = 60  # In area, at a third of a field's width.
_PLAIN = 0.42  # Of the board's white. Embossing shades a top by less than this, and a die's pips by more.
# Of white too. Shadows can outline a patch of bare board, so a top that differs less from it is doubted.
_UNCHANGED = 0.055
_LOST_RIM = 2  # Times the contrast that is left where it was.
_BODY_RADII = 1.6  # A pawn's foot is this much wider than its head.


@dataclass(frozen=True)
class FoundStone:
    """A stone or a tower, in pixels of the model's input."""

    top: Points
    foot: Points
    radius: float
    chance: float
    bgr: Floats  # Of its top, as shares of the board's white.
    beneath: Floats  # The same of the print that its top covers.
    is_plain: bool  # Its whole top has changed, and is of one paint.


@dataclass(frozen=True)
class StoneFindings:
    """The masks are as large as the model's input."""

    stones: list[FoundStone]
    changed: Picture  # Where any thing lies. Shadows and sheen are no things.
    covered: Picture  # Where that is larger than a stone.
    unknown: Picture  # Where that is neither a stone nor a die.

    @property
    def is_sure(self) -> bool:
        """Whether all that changed is a sure stone, a die or a cover."""
        strange = np.count_nonzero(self.unknown & ~self.covered) > SMALLEST_STONE_PX
        return not strange and all(stone.chance >= SURE for stone in self.stones)


class StoneFinder:
    def __init__(self) -> None:
        self._network = Network("stones")

    def find(self, pair: Picture, dice: Sequence[SeenDie] = ()) -> StoneFindings:
        """`dice` are those that the dice reader found, in the pixels of `pair`."""
        cells = self._network(pair[None])[0][0]
        stone, covered, changed = 1 / (1 + np.exp(-np.clip(cells[[STONE, COVERED, CHANGED]], -30, 30)))
        change, cover = _mask(changed), _mask(covered)
        unexplained = change.copy()
        for die in dice:
            _stroke(unexplained, die.at, die.at, die.size, 0)
        stones = []
        # The second search sees only what the first leaves unexplained.
        for found in chain(_voted(pair, cells, np.minimum(stone, changed)), _lumps(pair, unexplained)):
            # What touches a cover may be a fingertip, or a stone that is held.
            if _pixels_within(cover, found.top, _BODY_RADII * found.radius).any():
                continue
            is_plain = found.is_plain and bool(_pixels_within(change, found.top, found.radius / 2).all())
            is_die = any(dist(found.top, d.at) < 0.75 * d.size and d.confidence > found.chance for d in dice)
            # A die's top is never plain. Print round a see-through stone may pass for pips, though.
            if not is_die or (found.is_plain and found.chance >= SURE):
                stones.append(replace(found, is_plain=is_plain))
            elif found.chance >= SURE:  # Two models are sure of different things, so its field is unknown.
                stones.append(replace(found, chance=0, is_plain=False))
            _stroke(unexplained, found.foot, found.top, _BODY_RADII * found.radius, 0)
        return StoneFindings(stones, change, cover, unexplained | cover)

    def vacated(self, pair: Picture, findings: StoneFindings) -> Picture:
        """Where a stone stood in the taught picture and has since left: the same search, the other way."""
        mask = np.zeros_like(findings.changed)
        for gone in self.find(np.roll(pair, 3, axis=2)).stones:
            reach = _BODY_RADII * gone.radius
            is_covered = _pixels_within(findings.covered, gone.top, 2 * reach).any()
            # A printed disc under a faint stone would pass for one that has gone.
            is_taken = any(stone.is_plain and dist(stone.top, gone.top) < reach for stone in findings.stones)
            is_stone = gone.chance >= SURE and gone.is_plain
            if is_stone and not (is_covered or is_taken) and _has_lost_its_rim(pair, gone):
                _stroke(mask, gone.foot, gone.top, reach, 255)
        return mask


def _has_lost_its_rim(pair: Picture, stone: FoundStone) -> bool:
    """Both pictures differ where a stone came or went, but only the one that holds it has its outline."""
    rays = np.exp(2j * np.pi * np.arange(24) / 24)[:, None] * np.linspace(0.7, 1.2, 6) * stone.radius
    x, y = (
        np.float32(at) + way.astype(np.float32)
        for at, way in zip(stone.top, (rays.real, rays.imag), strict=True)
    )
    now, taught = (
        np.percentile(np.ptp(cv2.remap(half.copy(), x, y, cv2.INTER_LINEAR), axis=1).max(axis=1), 25)
        for half in np.dsplit(pair, 2)
    )
    return bool(taught > _LOST_RIM * now)


def _mask(chances: Floats) -> Picture:
    return 255 * (cv2.resize(chances, None, fx=STRIDE, fy=STRIDE) > 0.5).view(np.uint8)


def _stroke(mask: Picture, foot: ArrayLike, top: ArrayLike, reach: float, shade: int) -> None:
    start, end = np.rint(np.array([foot, top])).astype(int).tolist()
    cv2.line(mask, start, end, (shade,), max(1, round(2 * reach)))


def _voted(pair: Picture, cells: Floats, chances: Floats) -> Iterator[FoundStone]:
    """The cells on a stone's top vote for its place."""
    rows, columns = np.nonzero(chances > _FAINTEST)
    votes, weights = cells[:, rows, columns].T, chances[rows, columns]
    tops = (np.stack([columns, rows], axis=1) + votes[:, TO_TOP]) * STRIDE + (STRIDE - 1) / 2
    radii = USUAL_STONE_PX * np.exp(np.clip(votes[:, LOG_RADIUS], -1, 1))
    free = np.ones(len(weights), bool)
    for best in np.argsort(-weights):
        if not free[best]:
            continue
        gaps = np.linalg.norm(tops - tops[best], axis=1) / radii[best]
        voters = free & (gaps < 0.5)
        free &= gaps > 1.15
        top = np.average(tops[voters], axis=0, weights=weights[voters] ** 2)
        foot = top + STRIDE * np.average(votes[voters, TO_FOOT], axis=0, weights=weights[voters] ** 2)
        stone = _measured(pair, top, np.asarray(foot), float(radii[best]), float(weights[best]))
        if stone.chance > _FAINTEST:
            yield stone


def _lumps(pair: Picture, unexplained: Picture) -> Iterator[FoundStone]:
    """Changes of a stone's size and shape, which the model took for none."""
    _, _, stats, middles = cv2.connectedComponentsWithStats(unexplained)
    for (*_, width, height, area), middle in zip(stats[1:], middles[1:], strict=True):
        radius = float(np.sqrt(area / np.pi))
        if area > SMALLEST_STONE_PX and max(width, height) < min(3 * radius, 2 * FIELD_RADIUS_PX):
            yield _measured(pair, middle, middle, radius, 0)


def _measured(pair: Picture, top: Points, foot: Points, radius: float, chance: float) -> FoundStone:
    pixels, taught = np.hsplit(_pixels_within(pair, top, 0.55 * radius) / WHITE, 2)
    if np.percentile(np.abs(pixels - taught).max(axis=1), 80) < _UNCHANGED:
        chance **= 3
    # The median shrugs off a highlight, and print that shows through.
    bgr = np.asarray(np.median(pixels, axis=0), np.float32)
    is_plain = np.abs(pixels - bgr).max() < _PLAIN
    return FoundStone(top, foot, radius, chance, bgr, np.median(taught, axis=0), bool(is_plain))


def _pixels_within(picture: Picture, middle: Points, radius: float) -> Floats:
    reach = np.arange(-int(radius), int(radius) + 1)
    offsets = np.stack(np.meshgrid(reach, reach), axis=2).reshape(-1, 2)
    pixels = np.rint(middle + offsets[np.hypot(*offsets.T) <= radius]).astype(int)
    x, y = np.clip(pixels, 0, np.array(picture.shape[1::-1]) - 1).T
    return np.asarray(picture[y, x], np.float32)
