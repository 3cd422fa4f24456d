"""Trains the dice finder and the dice reader on a pool of scenes."""

import os
from collections.abc import Sequence
from unittest.mock import patch

import torch
from numpy.random import Generator
from torch.nn import functional

from companion.sim.canvas import Picture
from companion.vision.dice import CROP, NOT_A_DIE, propose
from companion.vision.network import Network
from training.dice.batches import PATCH, ReaderBatches, finder_batch
from training.dice.networks import DiceFinderNet, DiceReaderNet
from training.dice.scenes import DiceScene
from training.loop import Losses, fit
from training.onnx_files import CANDIDATES, export, resume

_FINDER_BATCH = 16
_READER_BATCH = 64
# Lower than in use, so that the reader also meets what only nearly fools the finder.
_MINED_HEAT = 0.09


def train_finder(scenes: Sequence[DiceScene], minutes: float, from_nothing: bool, rng: Generator) -> None:
    finder = DiceFinderNet()
    if not from_nothing:
        resume(finder, "dice_finder")

    def step() -> Losses:
        patches, maps = finder_batch(scenes, rng, _FINDER_BATCH)
        with _quickest_precision():
            given = finder(_tensor(patches)).float()
        wanted = torch.from_numpy(maps)
        heat = wanted[:, 0]
        surprise = functional.binary_cross_entropy_with_logits(given[:, 0], heat, reduction="none")
        focus = (given[:, 0].sigmoid() - heat).square()
        near = heat * (heat > 0.3)
        misplaced = (given[:, 1:] - wanted[:, 1:]).abs() * torch.tensor([0.5, 0.5, 2.0])[:, None, None]
        return {
            "heat": 3 * (surprise * focus).sum() / (heat.sum() + 1),
            "place": 0.5 * (misplaced.sum(1) * near).sum() / (near.sum() + 1),
        }

    def save() -> None:
        export(finder, "dice_finder", (3, PATCH, PATCH), ["maps"], any_size=True)

    steps = fit(finder, step, minutes, 6e-3 if from_nothing else 1.5e-3, save)
    print(f"The dice finder saw {steps * _FINDER_BATCH} patches.")


def train_reader(scenes: Sequence[DiceScene], minutes: float, from_nothing: bool, rng: Generator) -> None:
    reader = DiceReaderNet()
    if not from_nothing:
        resume(reader, "dice_reader")
    with patch.dict(os.environ, LEVEL8_MODELS=str(CANDIDATES)):
        finder = Network("dice_finder")
    proposals = [propose(finder, scene.picture, least_heat=_MINED_HEAT) for scene in scenes]
    batches = ReaderBatches(scenes, proposals, rng)

    def step() -> Losses:
        crops, classes, corrections = batches.draw(_READER_BATCH)
        with _quickest_precision():
            logits, given = (output.float() for output in reader(_tensor(crops)))
        batches.revisit(logits.detach().softmax(1).numpy()[range(_READER_BATCH), classes] < 0.7)
        is_die = torch.from_numpy(classes != NOT_A_DIE)
        misplaced = (given - torch.from_numpy(corrections)).abs().sum(1)
        return {
            "class": functional.cross_entropy(logits, torch.from_numpy(classes), label_smoothing=0.005),
            "place": 2 * (misplaced * is_die).mean(),
        }

    def save() -> None:
        export(reader, "dice_reader", (3, CROP, CROP), ["logits", "correction"])

    steps = fit(reader, step, minutes, 3e-3 if from_nothing else 8e-4, save)
    print(f"The dice reader saw {steps * _READER_BATCH} crops.")


def _quickest_precision() -> torch.autocast:
    """16-bit floats train 1.7 times as fast where the processor has them, and far slower elsewhere."""
    return torch.autocast("cpu", enabled=torch.cpu._is_avx512_bf16_supported())


def _tensor(pictures: Picture) -> torch.Tensor:
    return torch.from_numpy(pictures).permute(0, 3, 1, 2) / 255
