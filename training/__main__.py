"""python -m training: renders scenes, trains the models and exports them to ONNX."""

from pathlib import Path

import click
import onnx

from training import changes, dice, stones
from training.eight_bits import calibration_pictures, in_eight_bits
from training.marks.recipe import train_finder, train_reader
from training.onnx_files import CANDIDATES, newest_weights
from training.real_photos import RealPhotos

# Processor minutes for a run that goes on from the shipped weights.
MINUTES = {"finder": 7, "reader": 25, "dice": 45, "stones": 20, "changes": 14}


@click.command()
@click.argument("models", nargs=-1, type=click.Choice([*MINUTES, "eight-bits"]))
@click.option(
    "--longer", type=click.FloatRange(0, min_open=True), default=1.0, help="Multiplies the minutes."
)
@click.option("--from-nothing", is_flag=True, help="Start from random weights, not from the newest models.")
@click.option(
    "--real",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Real tables, clutter and arms to mix with the rendered scenes: see docs/training.md.",
)
def main(models: tuple[str, ...], longer: float, from_nothing: bool, real: Path | None) -> None:
    """Train the named models, or all of them. eight-bits only converts the newest finder."""
    for name in (name for name in models or MINUTES if name in MINUTES):
        minutes = MINUTES[name] * longer
        if name in ("finder", "reader"):
            (train_finder if name == "finder" else train_reader)(minutes, from_nothing, real)
        else:
            train = {"dice": dice.train, "stones": stones.train, "changes": changes.train}[name]
            train(minutes, from_nothing, RealPhotos(real) if real else None)
    if not models or {"finder", "eight-bits"} & set(models):
        CANDIDATES.mkdir(parents=True, exist_ok=True)
        finder = in_eight_bits(onnx.load(newest_weights("finder")), calibration_pictures(real))
        onnx.save(finder, CANDIDATES / "finder.onnx")
    click.echo(f"The new models are in {CANDIDATES}. Measure them before you copy them to models/.")


if __name__ == "__main__":
    main()
