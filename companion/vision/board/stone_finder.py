"""Runs the stone model, and turns its cells into stones."""

from dataclasses import dataclass

import numpy as np

from companion.vision.board.lens import Points
from companion.vision.board.light import Floats, Picture
from companion.vision.board.stone_input import (
    COVERED,
    LOG_RADIUS,
    STONE,
    STRIDE,
    TO_FOOT,
    TO_TOP,
    USUAL_STONE_PX,
    WHITE,
)
from companion.vision.network import Network, as_batch

_FAINTEST = 0.2
# Grey levels. Shadows can outline a patch of bare board, so a top that differs less from it is doubted.
_UNCHANGED = 12


@dataclass(frozen=True)
class Stone:
    """A stone or a tower, in pixels of the model's input."""

    top: Points
    foot: Points
    radius: float
    chance: float
    bgr: Floats  # Of its top, as shares of the board's white.


class StoneFinder:
    def __init__(self) -> None:
        self._network = Network("stones")

    def find(self, pair: Picture) -> tuple[list[Stone], Floats]:
        """The stones, and for each cell the chance that something covers the board there."""
        cells = self._network(as_batch(pair[None]))[0][0]
        chances, covered = 1 / (1 + np.exp(-np.clip(cells[[STONE, COVERED]], -30, 30)))
        rows, columns = np.nonzero(chances > _FAINTEST)
        votes, weights = cells[:, rows, columns].T, chances[rows, columns]
        tops = (np.stack([columns, rows], axis=1) + votes[:, TO_TOP]) * STRIDE + (STRIDE - 1) / 2
        radii = USUAL_STONE_PX * np.exp(np.clip(votes[:, LOG_RADIUS], -1, 1))
        free = np.ones(len(weights), bool)
        stones = []
        for best in np.argsort(-weights):
            if not free[best]:
                continue
            gaps = np.linalg.norm(tops - tops[best], axis=1) / radii[best]
            voters = free & (gaps < 0.5)
            free &= gaps > 1.15
            top = np.average(tops[voters], axis=0, weights=weights[voters] ** 2)
            foot = top + STRIDE * np.average(votes[voters, TO_FOOT], axis=0, weights=weights[voters] ** 2)
            radius = float(radii[best])
            pixels = _top_pixels(pair, top, radius)
            unchanged = np.percentile(np.abs(pixels[:, :3] - pixels[:, 3:]).max(axis=1), 80) < _UNCHANGED
            chance = float(weights[best] ** 3 if unchanged else weights[best])
            # The median shrugs off a highlight.
            bgr = np.asarray(np.median(pixels[:, :3], axis=0) / WHITE, np.float32)
            stones.append(Stone(top, foot, radius, chance, bgr))
        return [stone for stone in stones if stone.chance > _FAINTEST], np.asarray(covered, np.float32)


def _top_pixels(pair: Picture, top: Points, radius: float) -> Floats:
    reach = np.arange(-int(radius), int(radius) + 1)
    offsets = np.stack(np.meshgrid(reach, reach), axis=2).reshape(-1, 2)
    pixels = np.rint(top + offsets[np.hypot(*offsets.T) <= 0.55 * radius]).astype(int)
    x, y = np.clip(pixels, 0, np.array(pair.shape[1::-1]) - 1).T
    return np.asarray(pair[y, x], np.float32)
