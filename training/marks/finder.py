"""The finder: a heat map of marks, with each one's height and axis."""

import math

import numpy as np
import torch
from numpy.random import Generator
from numpy.typing import NDArray
from torch import nn
from torch.nn import functional

from companion.vision.finder import STRIDE, UNIT_HEIGHT_PX
from companion.vision.mark_classes import NO_MARK, SIGN
from training.layers import ConvUnit
from training.loop import Losses
from training.marks.pool import Pool
from training.marks.scenes import SCENE_PX, Truths

OUTPUTS = ("maps",)
_WINDOW_PX = 192
SHAPE = (3, _WINDOW_PX, _WINDOW_PX)
BATCH = 12

# Taller marks are found in a smaller copy of the picture.
_TALLEST_PX = 46


class MarkFinderNet(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.stem = nn.Sequential(ConvUnit(3, 16, 2), ConvUnit(16, 24, 2))
        self.fine = ConvUnit(24, 24)
        self.middle = nn.Sequential(ConvUnit(24, 48, 2), ConvUnit(48, 48))
        self.coarse = nn.Sequential(ConvUnit(48, 96, 2), ConvUnit(96, 96))
        self.context = nn.Sequential(ConvUnit(96, 96, 2), ConvUnit(96, 96))
        self.up_middle = ConvUnit(96, 48, kernel=1)
        self.up_fine = ConvUnit(48, 24)
        self.blend = ConvUnit(24, 24)
        self.head = nn.Conv2d(24, 4, 1)
        nn.init.constant_(self.head.get_parameter("bias")[:1], -4)

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        fine = self.fine(self.stem(x))
        middle = self.middle(fine)
        coarse = self.coarse(middle)
        coarse = coarse + _doubled(self.context(coarse))
        middle = middle + _doubled(self.up_middle(coarse))
        return self.head(self.blend(fine + _doubled(self.up_fine(middle))))


def _doubled(x: torch.Tensor) -> torch.Tensor:
    return functional.interpolate(x, scale_factor=2.0)


def losses(finder: MarkFinderNet, pool: Pool, rng: Generator) -> Losses:
    windows, targets = [], []
    for scene in rng.integers(len(pool.scenes), size=BATCH).tolist():
        left, top = rng.integers(SCENE_PX - _WINDOW_PX + 1, size=2)
        windows.append(pool.scenes[scene][top : top + _WINDOW_PX, left : left + _WINDOW_PX])
        targets.append(_targets(pool.truths_of(scene), left, top))
    maps = finder(torch.from_numpy(np.stack(windows)).permute(0, 3, 1, 2) / 255)
    heat, height, sin, cos, counted, numeral = torch.from_numpy(np.stack(targets)).unbind(1)
    mass = (heat * counted).sum().clamp(min=20)
    surprise = functional.binary_cross_entropy_with_logits(maps[:, 0], heat, reduction="none")
    # Quality focal loss: cells that are nearly right hardly count, and the peak keeps its shape.
    focus = (maps[:, 0].sigmoid() - heat).abs() ** 1.5
    axis = (maps[:, 2] - sin).abs() + (maps[:, 3] - cos).abs()
    return {
        "heat": 4 * (surprise * focus * counted).sum() / mass,
        "height": ((maps[:, 1] - height).abs() * heat * counted).sum() / mass,
        "axis": 0.5 * (axis * heat * counted * numeral).sum() / mass,
    }


def _targets(truths: Truths, left: int, top: int) -> NDArray[np.float32]:
    """Planes: heat, log height, the doubled axis's sine and cosine, counted, and numeral."""
    cells = np.arange(_WINDOW_PX // STRIDE) * STRIDE + (STRIDE - 1) / 2
    planes = np.zeros((6, len(cells), len(cells)), np.float32)
    planes[4] = 1
    for truth in truths[truths["kind"] != NO_MARK]:
        x, y = truth["at"] - (left, top)
        height, angle = float(truth["height"]), float(truth["angle"])
        distance = np.hypot(cells[None, :] - x, cells[:, None] - y)
        if (
            truth["visible"] < 0.8
            or height > _TALLEST_PX
            or min(x, y, _WINDOW_PX - x, _WINDOW_PX - y) < height / 3
        ):
            planes[4][(distance < 0.6 * height) & (planes[0] < 0.05)] = 0
            continue
        heat = np.exp(-0.5 * (distance / max(3.2, 0.15 * height)) ** 2)
        own = (heat > planes[0]) & (heat > 0.01)
        planes[0][own] = heat[own]
        facts = [
            math.log(height / UNIT_HEIGHT_PX),
            math.sin(2 * angle),
            math.cos(2 * angle),
            1,
            truth["kind"] < SIGN,
        ]
        planes[1:, own] = np.array(facts)[:, None]
    return planes
