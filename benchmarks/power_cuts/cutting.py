"""Opens the folder as each power cut could leave it."""

import os
import tempfile
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple
from unittest.mock import patch

from benchmarks.power_cuts.disk import Disk, Image, Sync, image_of, unpack
from benchmarks.power_cuts.scenes import prepare
from benchmarks.power_cuts.tracing import Call, Interpreter, trace
from companion.errors import BadInputError
from companion.store.games import GameStore
from companion.store.profiles import DECKS, TABLES
from companion.store.settings import load_settings

FAILURES = ("neither old nor new", "lost after it returned")


class Recording(NamedTuple):
    before: Sequence[Call]
    calls: Sequence[Call]
    folders: set[int]

    def disk(self) -> Disk:
        disk = Disk()
        disk.folders = self.folders
        for call in self.before:
            assert not isinstance(call, str)
            disk.do(call)
        return disk


def record(scene: str, script: str) -> Recording:
    with tempfile.TemporaryDirectory() as scratch:
        root, file, folders = Path(scratch).resolve() / "disk", Path(scratch) / "game.l8", Disk().folders
        root.mkdir()
        file.write_text(script)
        prepare(scene, root / "home")
        interpreter = Interpreter(root, folders)
        before = list(interpreter.existing(image_of(root)))
        lines = trace(["-m", "benchmarks.power_cuts.scenes", scene, str(file)], root)
        recording = Recording(before, [call for line in lines for call in interpreter.calls(line)], folders)
        disk = recording.disk()
        for call in recording.calls:
            if not isinstance(call, str):
                disk.do(call)
        assert dict(disk.whole()) == dict(image_of(root)), "the trace has missed a write"
    return recording


def cut_everywhere(recording: Recording, samples: int) -> Counter[str]:
    """`samples` is how many random combinations, and how many torn ones, each cut gets."""
    disk, random, count = recording.disk(), Random(0), Counter[str]()
    old = state_of(disk.whole())
    met: dict[Image, object] = {}

    def cut() -> list[Image]:
        images = list(dict.fromkeys(disk.after_a_cut(random, samples)))
        met.update({image: state_of(image) for image in images if image not in met})
        count["cuts"] += 1
        return images

    for call in recording.calls:
        if not isinstance(call, str):
            disk.do(call)
            count["syncs" if isinstance(call, Sync) else "writes"] += 1
            cut()
            continue
        new = state_of(disk.whole())
        assert new != old, f"the step {call!r} has changed nothing"
        count["lost after it returned"] += sum(met[image] != new for image in cut())
        count["neither old nor new"] += sum(state not in (old, new) for state in met.values())
        count.update({"steps": 1, "folders opened": len(met)})
        old = new
        met.clear()
    return count


def state_of(image: Image) -> object:
    """All that the program finds on starting. A file that it sets aside as damaged counts too."""
    with tempfile.TemporaryDirectory() as folder, patch.dict(os.environ, LEVEL8_HOME=f"{folder}/home"):
        unpack(image, Path(folder))
        try:
            store = GameStore()
            games = [
                (saved.id, [change[:4] for change in store.open(saved.id).log]) for saved in store.games()
            ]
            profiles = [kind.load(name) for kind in (DECKS, TABLES) for name in kind.taught()]
        except BadInputError as error:
            return str(error)
        aside = [path.read_bytes() for path in Path(folder).glob("home/games.damaged-*.sqlite")]
        return games, profiles, load_settings(), aside
