"""The reader: what one crop shows, its ink, and how the mark and its card lie."""

import math

import numpy as np
import torch
from numpy.random import Generator
from torch import nn
from torch.nn import functional

from companion.vision.crops import CROP_PX, crop_axes, cut
from companion.vision.mark_classes import CUT_OFF, NO_MARK, SIGN
from training.layers import ConvUnit
from training.loop import Losses
from training.marks.pool import Pool
from training.marks.scenes import Truths

OUTPUTS = ("classes", "ink", "axis", "inward", "upright", "placing", "features")
SHAPE = (3, CROP_PX, CROP_PX)
BATCH = 96

# With less than the first share in view a mark is cut off, and with more than the second it must be read.
# Between them, either is right.
_HIDDEN, _IN_VIEW = 0.62, 0.88


class MarkReaderNet(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.stem = nn.Sequential(ConvUnit(3, 32, 2), ConvUnit(32, 32))
        self.body = nn.Sequential(
            ConvUnit(32, 64, 2), ConvUnit(64, 64), ConvUnit(64, 128, 2), ConvUnit(128, 128)
        )
        self.features = nn.Linear(128 * (CROP_PX // 8) ** 2, 128)
        self.head = nn.Linear(128, 32)
        nn.init.zeros_(self.head.weight)

    def forward(self, x: torch.Tensor) -> tuple[torch.Tensor, ...]:
        features = torch.relu(self.features(self.body(self.stem(x)).flatten(1)))
        # The shipped weights depend on this order.
        classes, ink, axis, inward, cut_off, upright, placing = self.head(features).split(
            [20, 3, 2, 2, 1, 1, 3], 1
        )
        return torch.cat([classes, cut_off], 1), ink, axis, inward, upright, placing, features


def losses(reader: MarkReaderNet, pool: Pool, rng: Generator) -> Losses:
    chosen = rng.integers(len(pool.truths), size=BATCH)
    truths = pool.truths[chosen]
    crops, wanted = _look_askew(pool, truths, pool.owners[chosen].tolist(), rng)
    classes, ink, axis, inward, upright, placing, _ = reader(crops)
    kind, visible = torch.tensor(truths["kind"].copy()), torch.tensor(truths["visible"].copy())
    on_card = kind != NO_MARK
    allowed = torch.zeros_like(classes, dtype=torch.bool)
    allowed[torch.arange(BATCH), kind] = (visible > _HIDDEN) | ~on_card
    allowed[:, CUT_OFF] = visible < _IN_VIEW
    chances = classes.log_softmax(1)
    whole = on_card & (visible > _IN_VIEW)
    numeral = whole & (kind < SIGN)
    # A 9 counts as an upside-down 6: this output is about the shape alone, and the card's pose decides.
    six_side = (wanted["turn"].cos() > 0) ^ (kind == 9)
    flips = functional.binary_cross_entropy_with_logits(upright[:, 0], six_side.float(), reduction="none")
    doubled = torch.stack([(2 * wanted["turn"]).sin(), (2 * wanted["turn"]).cos()], 1)
    return {
        "class": -chances.masked_fill(~allowed, -1e4).logsumexp(1).mean() - 0.003 * chances.mean(),
        "ink": 3 * _error(ink, torch.tensor(truths["ink"].copy()).nan_to_num(), numeral),
        "axis": _error(axis, doubled, numeral),
        "inward": _error(inward, wanted["inward"], whole),
        "upright": 0.3 * (flips * numeral * (1 + 2 * ((kind == 6) | (kind == 9)))).mean(),
        "placing": 2 * _error(placing, wanted["placing"], whole),
    }


def _error(got: torch.Tensor, wanted: torch.Tensor, counted: torch.Tensor) -> torch.Tensor:
    return (functional.smooth_l1_loss(got, wanted, reduction="none", beta=0.1).mean(1) * counted).mean()


def _look_askew(
    pool: Pool, truths: Truths, scenes: list[int], rng: Generator
) -> tuple[torch.Tensor, dict[str, torch.Tensor]]:
    """Crops as a slightly wrong finder and a tilted camera would give them, with the corrections."""
    crops, turns, inwards, placings = [], [], [], []
    for truth, scene in zip(truths, scenes, strict=True):
        aimless = rng.random() < (0.6 if truth["kind"] >= SIGN else 0.07)
        turn = rng.uniform(0, math.pi) if aimless else rng.normal(0, 0.13)
        turn += math.pi * rng.integers(2)
        growth, shift = rng.normal(0, 0.12), rng.normal(0, 0.07, 2)
        axes = crop_axes(truth["height"] * math.exp(-growth), truth["angle"] - turn)
        unit = axes / math.hypot(*axes[0])
        skewed = axes @ (np.eye(2) + rng.normal(0, 0.045, (2, 2)))
        crops.append(cut(pool.scenes[scene], truth["at"] - unit @ shift * truth["height"], skewed))
        turns.append(turn)
        inwards.append(truth["inward"] @ unit)
        placings.append([growth, *shift])
    batch = torch.from_numpy(np.stack(crops)).permute(0, 3, 1, 2) / 255
    gains = np.exp(rng.normal(0.05, 0.15, (len(crops), 1, 1, 1)) + rng.normal(0, 0.03, (len(crops), 3, 1, 1)))
    batch = (batch * torch.tensor(gains, dtype=torch.float32)).clamp_(max=1)
    wanted = {"turn": turns, "inward": inwards, "placing": placings}
    return batch, {name: torch.tensor(np.array(rows), dtype=torch.float32) for name, rows in wanted.items()}
