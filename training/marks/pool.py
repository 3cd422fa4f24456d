"""Scenes rendered once and kept on disk, since rendering costs as much as training on them."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from tqdm import trange

from companion.sim.canvas import Picture
from companion.vision.finder import MarkFinder
from training import WORK
from training.fonts import training_families
from training.marks.mistakes import false_alarms
from training.marks.real_tables import RealTables
from training.marks.scenes import SCENE_PX, Truths, random_scene

_FOLDER = WORK / "marks"
_SHARD_SCENES = 2000


@dataclass(frozen=True)
class Pool:
    """`owners` gives the index of each truth's scene, in rising order."""

    scenes: list[Picture]
    truths: Truths
    owners: NDArray[np.int64]

    def truths_of(self, scene: int) -> Truths:
        first, last = np.searchsorted(self.owners, [scene, scene + 1])
        return self.truths[first:last]


def load_pool(scene_count: int, real: Path | None = None) -> Pool:
    """All scenes on disk, and new ones up to `scene_count`. Delete the folder after changing the renderer."""
    scenes: list[Picture] = []
    truths, owners = [], []
    for shard in range(max(-(-scene_count // _SHARD_SCENES), len(list(_FOLDER.glob("*.npz"))))):
        if not (_FOLDER / f"{shard}.npz").exists():
            _render(shard, RealTables(real) if real else None)
        labels = np.load(_FOLDER / f"{shard}.npz")
        truths.append(labels["truths"])
        owners.append(labels["owners"] + len(scenes))
        scenes.extend(np.asarray(np.load(_FOLDER / f"{shard}.npy", mmap_mode="r")))
    return Pool(scenes, np.concatenate(truths), np.concatenate(owners))


def with_false_alarms(pool: Pool) -> Pool:
    """Adds what the finder in use wrongly finds. It is searched for once and kept."""
    path = _FOLDER / f"alarms-{len(pool.scenes)}.pool"
    if not path.exists():
        finder = MarkFinder()
        scenes = trange(len(pool.scenes), desc="searching for false alarms", disable=None)
        found = [false_alarms(finder, pool.scenes[scene], pool.truths_of(scene)) for scene in scenes]
        with path.open("wb") as file:
            np.savez(file, truths=np.concatenate(found), owners=_owners(found))
    alarms = np.load(path)
    owners = np.concatenate([pool.owners, alarms["owners"]])
    order = np.argsort(owners, kind="stable")
    return Pool(pool.scenes, np.concatenate([pool.truths, alarms["truths"]])[order], owners[order])


def _owners(truths: list[Truths]) -> NDArray[np.int64]:
    return np.repeat(np.arange(len(truths)), [len(rows) for rows in truths])


def _render(shard: int, real: RealTables | None) -> None:
    rng, families = np.random.default_rng([1, shard]), training_families()
    pictures = np.empty((_SHARD_SCENES, SCENE_PX, SCENE_PX, 3), np.uint8)
    truths = []
    for index in trange(_SHARD_SCENES, desc=f"rendering shard {shard}", disable=None):
        pictures[index], truth = random_scene(rng, families, real)
        truths.append(truth)
    _FOLDER.mkdir(parents=True, exist_ok=True)
    np.save(_FOLDER / f"{shard}.npy", pictures)
    np.savez(_FOLDER / f"{shard}.npz", truths=np.concatenate(truths), owners=_owners(truths))
