"""Follows whole filmed games from their pixels.

python -m benchmarks.refereeing.pixels [--turns 1500] [--misses]
python -m benchmarks.refereeing.pixels --first-seed 7 --turns 1 --trace 40 43

What vision made of each game is kept in the folder, until the code or the models that made it change.
So a run that was cut off goes on, and a changed referee is measured in a minute.
"""

import hashlib
import os
import pickle
import sys
import time
from dataclasses import replace
from functools import cache
from itertools import count
from pathlib import Path

import click

from benchmarks.full_tables import taught_deck
from benchmarks.refereeing.filming import FilmedShot, Filming
from benchmarks.refereeing.misreadings import report_rates
from benchmarks.refereeing.rates import ERRORS, Mishaps
from benchmarks.refereeing.screening import FilmedGame
from benchmarks.refereeing.tally import Tally, report, report_referee_time, report_time
from benchmarks.refereeing.tracing import Tracer
from benchmarks.refereeing.views import EDITIONS, FIRST_SEED, with_fouls
from companion.resources import MODELS
from companion.rules import Action, Setup
from companion.sim import deck_design, studio
from companion.sim.scene_maker import SceneMaker
from companion.sim.setups import invented_setup
from companion.store.atomic import write_atomically
from companion.table.deck import DeckProfile
from companion.vision.board.teaching import teach_table
from companion.vision.table.reader import TableReader

# More than at any real table, so that a few games hold every kind.
FOULS_PER_TURN = 0.12
# The simulator's typeface and these designs are kept out of training.
DESIGNS = (deck_design.CLASSIC, deck_design.WHITE_ON_COLOUR, replace(deck_design.PICTURES, seed=700_000))
# Seeds take these in turn. Their lengths share no factor with the editions', so that all pairs come up.
_PLAYERS, _DESIGN_ORDER = (3, 2, 4, 6, 2, 4, 3), (0, 0, 1, 0, 2)
_ROOT = Path(__file__).parents[2]
_MAKERS = (
    *(f"companion/{package}/**/*.py" for package in ("camera", "rules", "sim", "table", "vision")),
    "calibration/**/*.*",
    "companion/live/watcher.py",
    "benchmarks/full_tables.py",
    *(f"benchmarks/refereeing/{module}.py" for module in ("filming", "pixels", "views")),
)


def fingerprint() -> str:
    """Of all the code and models that go into a film's views."""
    sources = [path for pattern in _MAKERS for path in sorted(_ROOT.glob(pattern))]
    folders = (MODELS, Path(os.environ.get("LEVEL8_MODELS", MODELS)))
    models = [path for folder in folders for path in sorted(folder.glob("*.onnx"))]
    return hashlib.sha256(b"".join(path.read_bytes() for path in (*sources, *models))).hexdigest()[:16]


@cache
def _deck(design: int) -> DeckProfile:
    return taught_deck(DESIGNS[design])


def film(seed: int) -> tuple[Setup, list[FilmedShot]]:
    """The deck and the table are taught from pictures, as an owner does it."""
    edition, players = EDITIONS[seed % len(EDITIONS)], _PLAYERS[seed % len(_PLAYERS)]
    design = _DESIGN_ORDER[seed % len(_DESIGN_ORDER)]
    seats, size = (6, (3200, 1800)) if players > 4 else (4, (2400, 1800))
    table = studio.Studio(studio.Setup(seats, edition == "board", seed, size, DESIGNS[design]))
    profile = teach_table("filmed", table.empty(), table.places)
    setup = invented_setup(edition, players, seed, tuple(map(Action, profile.actions)) or None)
    colours = [player.colour for player in setup.players if player.colour]
    filming = Filming(table, TableReader(profile, _deck(design), colours or None))
    shots = with_fouls(SceneMaker(setup, seed, seats), setup, seed, FOULS_PER_TURN)
    return setup, [filming.film(shot) for shot in shots]


def follow(kept: Path, seed: int, traced: range | None) -> Tally:
    if not kept.exists():
        write_atomically(kept, pickle.dumps(film(seed)))
    setup, shots = pickle.loads(kept.read_bytes())
    game = FilmedGame(setup)
    if traced is not None:
        game.tracer = Tracer(setup, traced)
        game.scorer.narrate = game.tracer.say
    for shot in shots:
        game.show(shot)
    return game.scorer.score()


@click.command(help=__doc__)
@click.option("--turns", default=1500, show_default=True, help="Play whole games until there are so many.")
@click.option("--folder", default=Path("out/refereeing"), type=Path, show_default=True)
@click.option("--first-seed", default=FIRST_SEED, show_default=True)
@click.option("--misses", is_flag=True, help="List each thing that went wrong.")
@click.option("--trace", nargs=2, type=int, help="Print the play, views and rulings from this turn to that.")
def main(turns: int, folder: Path, first_seed: int, misses: bool, trace: tuple[int, int] | None) -> None:
    total, folder = Tally(), folder / fingerprint()
    for seed in count(first_seed):
        began = time.process_time()
        tally = follow(folder / f"{seed}.pickle", seed, trace and range(trace[0], trace[1] + 1))
        print(f"seed {seed}: {tally['turns']} turns, {time.process_time() - began:.0f} s", flush=True)
        total.add(tally, f"seed {seed}")
        if total["turns"] >= turns:
            break
    if misses:
        print(*total.misses, sep="\n")
    if trace:
        return
    reached = [
        report(total, most_wrong=0.002),
        report_referee_time(total),
        report_time("From stillness to the answer", total.seconds["answer"], 0.3, 0.8),
        report_time("Waiting for stillness", total.seconds["stillness"], 1, 1),
    ]
    print("Errors of vision:")
    report_rates(total, ERRORS, Mishaps().hidden)
    sys.exit(not all(reached))


if __name__ == "__main__":
    main()
