"""Times a whole six-player table, a usual move and `level8 watch` here and in another commit.

    python -m benchmarks.side_by_side OTHER [--films FOLDER --deck-photos FOLDER]

OTHER is a commit or a folder with its files. Each side teaches its own decks and tables, from the same
pictures. It takes about three minutes of one core.
"""

import statistics
import subprocess
import tempfile
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

import click
import cv2
import msgspec
import numpy as np

from benchmarks.full_tables import full_table
from benchmarks.side_by_side.checkout import Checkout
from benchmarks.speed import usual_moves
from companion.camera.preview import preview_of
from companion.sim.deck_design import CLASSIC
from companion.sim.layouts import teaching_photos

ROOT = Path(__file__).parents[2]
WHOLE_READINGS = 2
_FOLDER = click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path)
# For each side: time on the clock, processor time, and laid cards.
Readings = list[list[tuple[float, float, int]]]


@click.command(help=__doc__)
@click.argument("other")
@click.option("--tables", default=4, show_default=True)
@click.option("--films", type=_FOLDER, help="A folder of films, each with its frames, game and empty table.")
@click.option("--deck-photos", type=_FOLDER, help="The photos that teach the films' deck.")
@click.option("--keep", type=_FOLDER, help="Keep what was taught here, for the next run.")
def main(other: str, tables: int, films: Path | None, deck_photos: Path | None, keep: Path | None) -> None:
    if films and not deck_photos:
        raise click.UsageError("--films needs --deck-photos")
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        homes = keep or scratch
        sides = [Checkout(_code_of(other, scratch), homes / "other"), Checkout(ROOT, homes / "here")]
        if tables:
            time_tables(sides, tables, scratch)
        if films and deck_photos:
            time_films(sides, films, deck_photos)


def _code_of(other: str, scratch: Path) -> Path:
    if Path(other).is_dir():
        return Path(other).resolve()
    (code := scratch / "code").mkdir()
    archive = subprocess.run(["git", "archive", other], cwd=ROOT, check=True, stdout=subprocess.PIPE).stdout
    subprocess.run(["tar", "-x"], cwd=code, input=archive, check=True)
    return code


def time_tables(sides: Sequence[Checkout], tables: int, scratch: Path) -> None:
    for name, sheet, _ in teaching_photos():
        cv2.imwrite(str(scratch / f"{name}.jpg"), sheet)
    for side in sides:
        side.teach_deck("rendered", scratch)
    file = scratch / "picture.npy"
    wholes: Readings = []
    moves: Readings = []
    with ExitStack() as stack:
        readers = [stack.enter_context(side.reader("rendered", file)) for side in sides]
        for seed in range(1000, 1000 + tables):
            studio, _, scene = full_table(seed, CLASSIC)
            np.save(file, studio.empty())
            for reader in readers:
                reader("teach", msgspec.json.encode(studio.places))
            np.save(file, picture := studio.picture(scene))
            for _ in range(WHOLE_READINGS):
                for reader in readers:
                    reader("begin", list(scene.track) or None)
                wholes.append([reader("settle", preview_of(picture)) for reader in readers])
            for after in usual_moves(scene):
                np.save(file, picture := studio.picture(after))
                moves.append([reader("settle", preview_of(picture)) for reader in readers])
    for name, readings in (("a whole table", wholes), ("a usual move", moves)):
        for index, clock in enumerate(("on the clock", "as processor time")):
            medians = (statistics.median(each[index] for each in own) for own in zip(*readings, strict=True))
            _report(f"{name}, median of {len(readings)} {clock}", *medians)
    there, here = (sum(each[2] for each in own) for own in zip(*wholes, *moves, strict=True))
    print(f"laid cards in all those views: {there} there, {here} here")


def time_films(sides: Sequence[Checkout], films: Path, deck_photos: Path) -> None:
    seconds = []
    for side in sides:
        side.teach_deck("filmed", deck_photos)
    for number, film in enumerate(sorted(game.parent for game in films.glob("*/game.l8"))):
        options = ("--game", film / "game.l8", "--table", film.name, "--deck", "filmed", "--json")
        for side in sides:
            side.teach_table(film)
            if not number:  # Compiles the bytecode.
                side.level8("watch", "--camera", film / "empty.jpg", *options)
        seconds.append([side.level8("watch", "--camera", film / "frames", *options) for side in sides])
    _report(f"watch over {len(seconds)} films, as processor time", *np.sum(seconds, axis=0))


def _report(name: str, there: float, here: float) -> None:
    print(f"{name}: {there:.3f} s there, {here:.3f} s here, {there / here:.2f} times as fast", flush=True)


if __name__ == "__main__":
    main()
