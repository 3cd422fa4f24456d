"""The typefaces that training draws numerals in: open Google Fonts families, fetched with `npm pack`.

They are never shipped. The simulator's own typeface (Roboto Slab) and those in `HELD_OUT` stay out of
training, so that the demo and the benchmarks run on numerals that the models have not seen.
"""

import re
import subprocess
import tarfile
from collections.abc import Iterable
from pathlib import Path

from training import WORK

_FOLDER = WORK / "fonts"
_FACE = re.compile(r"-latin-[4-9]00-normal\.woff$")

# All have lining figures. Slab serifs come first and count double, since the 2016 deck has them.
_SLAB = [
    "alfa-slab-one",
    "aleo",
    "arvo",
    "bevan",
    "bitter",
    "bree-serif",
    "chango",
    "coustard",
    "crete-round",
    "hepta-slab",
    "holtwood-one-sc",
    "kameron",
    "kreon",
    "patua-one",
    "podkova",
    "rokkitt",
    "sanchez",
    "solway",
    "wellfleet",
    "besley",
    "copse",
    "graduate",
    "bowlby-one",
    "josefin-slab",
    "biorhyme",
    "slabo-27px",
    "maiden-orange",
    "trocchi",
    "suez-one",
    "chonburi",
    "enriqueta",
    "glegoo",
    "montagu-slab",
    "scope-one",
    "ultra",
    "rammetto-one",
    "domine",
    "noticia-text",
]
_OTHER = [
    "abril-fatface",
    "anton",
    "archivo",
    "archivo-black",
    "arimo",
    "asap",
    "baloo-2",
    "bangers",
    "barlow",
    "barlow-condensed",
    "bebas-neue",
    "boogaloo",
    "bungee",
    "cabin",
    "carter-one",
    "chewy",
    "comfortaa",
    "comic-neue",
    "concert-one",
    "days-one",
    "dm-sans",
    "dm-serif-display",
    "dosis",
    "exo-2",
    "fira-sans",
    "fira-sans-condensed",
    "fjalla-one",
    "francois-one",
    "fredoka",
    "grandstander",
    "ibm-plex-sans",
    "inter",
    "jost",
    "kanit",
    "lato",
    "league-gothic",
    "league-spartan",
    "lexend",
    "libre-baskerville",
    "libre-franklin",
    "lilita-one",
    "luckiest-guy",
    "manrope",
    "montserrat",
    "noto-serif",
    "nunito",
    "open-sans",
    "oswald",
    "overpass",
    "passion-one",
    "paytone-one",
    "poppins",
    "pt-sans",
    "pt-sans-narrow",
    "pt-serif",
    "quicksand",
    "righteous",
    "roboto",
    "roboto-condensed",
    "rowdies",
    "rubik",
    "russo-one",
    "saira",
    "secular-one",
    "signika",
    "sniglet",
    "source-serif-4",
    "tinos",
    "titan-one",
    "titillium-web",
    "ubuntu",
    "varela-round",
    "work-sans",
    "yanone-kaffeesatz",
]
HELD_OUT = ("mitr", "sarabun", "rasa", "gelasio", "andada-pro", "chivo", "suwannaphum", "hanuman")


def training_families() -> list[list[Path]]:
    return [*fetch(_SLAB) * 2, *fetch(_OTHER)]


def fetch(families: Iterable[str]) -> list[list[Path]]:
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
