"""The typefaces that training draws numerals in: open Google Fonts families, fetched with `npm pack`.

They are never shipped. The simulator's own typeface (Roboto Slab) and the held-out ones stay out of
training, so that the demo and the benchmarks run on numerals that the models have not seen.
"""

import re
import subprocess
import tarfile
import tomllib
from collections.abc import Iterable
from pathlib import Path

from training import WORK

_FOLDER = WORK / "fonts"
_FACE = re.compile(r"-latin-[4-9]00-normal\.woff$")

_FAMILIES = tomllib.loads(Path(__file__).with_suffix(".toml").read_text())


def training_families() -> list[list[Path]]:
    return _fetch(_FAMILIES["slab"]) * 2 + _fetch(_FAMILIES["other"])


def held_out_families() -> list[list[Path]]:
    return _fetch(_FAMILIES["held_out"])


def _fetch(families: Iterable[str]) -> list[list[Path]]:
    """Each family's faces, from regular to black."""
    _FOLDER.mkdir(parents=True, exist_ok=True)
    folders = [_FOLDER / family for family in families]
    missing = [f"@fontsource/{folder.name}" for folder in folders if not folder.is_dir()]
    if missing:
        subprocess.run(
            ["npm", "pack", "--silent", *missing], cwd=_FOLDER, check=True, stdout=subprocess.DEVNULL
        )
        for archive in _FOLDER.glob("fontsource-*.tgz"):
            _unpack(archive)
    return [sorted(folder.iterdir()) for folder in folders]


def _unpack(archive: Path) -> None:
    folder = _FOLDER / archive.name.removeprefix("fontsource-").rsplit("-", 1)[0]
    folder.mkdir(exist_ok=True)
    with tarfile.open(archive) as packed:
        for member in packed:
            if _FACE.search(member.name) and (face := packed.extractfile(member)):
                (folder / Path(member.name).name).write_bytes(face.read())
    archive.unlink()
