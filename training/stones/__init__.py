"""Trains models/stones.onnx on invented boards, with real arms and clutter if there are any."""

import time

import numpy as np
import torch

from companion.vision.network import as_batch
from training.loop import Losses, fit
from training.onnx_files import export, resume
from training.real_photos import RealPhotos
from training.stones.network import StoneNet, losses
from training.stones.samples import CROP, random_crop
from training.stones.scenes import StoneScene, random_scenes

_BATCH = 32
_RENDERING_SHARE = 0.2
_MOST_SCENES = 16_000  # About 3 GB.
# Benchmarks and tests draw their boards from seeds below this.
_FIRST_SEED = 1_000_000


def train(minutes: float, from_nothing: bool, real: RealPhotos | None) -> None:
    """Renders and trains for `minutes` of processor time in all."""
    # Going on from earlier weights takes boards that they have not seen.
    seed = _FIRST_SEED + (0 if from_nothing else 1 + time.time_ns() % 1_000_000)
    rng = np.random.default_rng(seed)
    torch.manual_seed(seed)
    network = StoneNet()
    if not from_nothing:
        resume(network, "stones")

    scenes: list[StoneScene] = []
    until = time.process_time() + 60 * minutes * _RENDERING_SHARE
    while not scenes or (time.process_time() < until and len(scenes) < _MOST_SCENES):
        scenes += random_scenes(rng, real)
    print(f"seed {seed}: {len(scenes)} scenes, {sum(len(s.stones) for s in scenes)} stones", flush=True)

    def step() -> Losses:
        crops = [random_crop(scenes[i], rng) for i in rng.integers(len(scenes), size=_BATCH)]
        pairs, answers = (np.stack(part) for part in zip(*crops, strict=True))
        batch = torch.from_numpy(as_batch(pairs)).contiguous(memory_format=torch.channels_last)
        return losses(network(batch), torch.from_numpy(answers))

    def save() -> None:
        export(network, "stones", (6, CROP, CROP), ["cells"], any_size=True)

    fit(network, step, minutes * (1 - _RENDERING_SHARE), 4e-3 if from_nothing else 1.5e-3, save)
