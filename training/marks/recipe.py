"""How long, how fast and on how many scenes the finder and the reader train."""

from pathlib import Path

import numpy as np

from training.loop import fit
from training.marks import finder, reader
from training.marks.pool import Pool, load_pool, with_false_alarms
from training.onnx_files import export, resume

_SCENES_A_MINUTE = 300
# The pool takes 0.3 MB a scene.
_MOST_SCENES = 40_000


def train_finder(minutes: float, from_nothing: bool, real: Path | None) -> None:
    network, rng, pool = finder.MarkFinderNet(), np.random.default_rng(), _pool(minutes, real)
    rate = _prepare(network, "finder", from_nothing)
    steps = fit(
        network,
        lambda: finder.losses(network, pool, rng),
        minutes,
        rate,
        lambda: export(network, "finder", finder.SHAPE, finder.OUTPUTS, any_size=True),
    )
    print(f"finder: {steps * finder.BATCH} samples")


def train_reader(minutes: float, from_nothing: bool, real: Path | None) -> None:
    network, rng, pool = (
        reader.MarkReaderNet(),
        np.random.default_rng(),
        with_false_alarms(_pool(minutes, real)),
    )
    rate = _prepare(network, "reader", from_nothing)
    steps = fit(
        network,
        lambda: reader.losses(network, pool, rng),
        minutes,
        rate,
        lambda: export(network, "reader", reader.SHAPE, reader.OUTPUTS),
    )
    print(f"reader: {steps * reader.BATCH} samples")


def _pool(minutes: float, real: Path | None) -> Pool:
    return load_pool(min(_MOST_SCENES, max(1, round(minutes * _SCENES_A_MINUTE))), real)


def _prepare(network: finder.MarkFinderNet | reader.MarkReaderNet, name: str, from_nothing: bool) -> float:
    """Loads the weights to start from, and returns the learning rate."""
    if from_nothing:
        return 3e-3
    resume(network, name)
    # The first layers are long settled, and the dearest to train.
    network.stem.requires_grad_(False)
    return 3e-4
