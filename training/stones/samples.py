"""Crops of scenes, with what the model should answer in each cell."""

import cv2
import numpy as np
from numpy.random import Generator

from companion.sim.board_pen import Points
from companion.sim.canvas import Picture
from companion.vision.board.light import Floats
from companion.vision.board.stone_input import (
    CHANGED,
    CHANNELS,
    COVERED,
    LOG_RADIUS,
    STONE,
    STRIDE,
    TO_FOOT,
    TO_TOP,
    USUAL_STONE_PX,
)
from training.stones.scenes import StoneScene

CROP = 64
IGNORED = -1
_CELLS = CROP // STRIDE
_CENTRES = np.indices((_CELLS, _CELLS)).T * STRIDE + (STRIDE - 1) / 2


def random_crop(scene: StoneScene, rng: Generator) -> tuple[Picture, Floats]:
    """Mirrored or turned, and sometimes with its colours swapped."""
    top, left = rng.integers(np.array(scene.masks.shape[:2]) - CROP + 1)
    window = np.s_[top : top + CROP, left : left + CROP]
    pair, masks = scene.pair[window], scene.masks[window]
    stones = scene.stones - (left, top, left, top, 0, 0)
    stones = stones[(np.abs(stones[:, :2] - CROP / 2) < CROP / 2 + 8).all(axis=1)]
    if rng.random() < 0.5:
        pair, masks, stones = pair.swapaxes(0, 1), masks.swapaxes(0, 1), stones[:, [1, 0, 3, 2, 4, 5]]
    for axis in np.flatnonzero(rng.random(2) < 0.5).tolist():
        pair, masks = np.flip(pair, 1 - axis), np.flip(masks, 1 - axis)
        stones[:, [axis, axis + 2]] = CROP - 1 - stones[:, [axis, axis + 2]]
    if rng.random() < 0.3:
        order = rng.permutation(3)
        pair = pair[..., [*order, *(order + 3)]]
    return pair, _answers(stones, masks)


def _answers(stones: Points, masks: Picture) -> Floats:
    answers = np.zeros((CHANNELS, _CELLS, _CELLS), np.float32)
    shares = cv2.resize(np.ascontiguousarray(masks), (_CELLS, _CELLS), interpolation=cv2.INTER_AREA)
    answers[[COVERED, CHANGED]] = shares.transpose(2, 0, 1) / 255
    stones = stones[stones[:, 5] > 0.25]
    if not len(stones):
        return answers
    distances = np.linalg.norm(_CENTRES[:, :, None] - stones[:, :2], axis=3)
    nearest, distance = stones[distances.argmin(axis=2)], distances.min(axis=2)
    top, foot, radius, in_view = nearest[..., :2], nearest[..., 2:4], nearest[..., 4], nearest[..., 5]
    whole = (in_view > 0.6) & (np.abs(top - CROP / 2) < CROP / 2 - 2).all(axis=2)
    # Every point lies within 2.9 px of a cell's middle, so each stone gets a cell.
    answers[STONE][distance < np.maximum(4, 0.75 * radius)] = IGNORED
    answers[STONE][whole & (distance < np.maximum(2.9, 0.45 * radius))] = 1
    answers[LOG_RADIUS] = np.log(radius / USUAL_STONE_PX)
    answers[TO_TOP] = (top - _CENTRES).transpose(2, 0, 1) / STRIDE
    answers[TO_FOOT] = (foot - top).transpose(2, 0, 1) / STRIDE
    return answers
