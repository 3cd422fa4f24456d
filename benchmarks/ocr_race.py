"""Times `scan`'s reading against RapidOCR's stock models on the same pictures, with both accuracies.

pip install '.[bench]'; python -m benchmarks.ocr_race ../shared/photos/tiles --deck tiles
"""

import json
import statistics
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click
import cv2
import numpy as np
from rapidocr import RapidOCR

from companion.camera.photo import read_photo
from companion.store.profiles import load_deck
from companion.vision.network import Network
from companion.vision.photo import PhotoReader, PhotoView

Tile = dict[str, Any]


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--deck", default="tiles", show_default=True)
@click.option("--every", default=1, help="Take only every Nth picture.")
@click.option("--long-side", type=int, help="Resize the pictures first, such as to 1920 for a webcam's.")
def main(folder: Path, deck: str, every: int, long_side: int | None) -> None:
    """FOLDER holds pictures and labels.json, with the outline and number of each card."""
    labels = list(json.loads((folder / "labels.json").read_text()).items())[::every]
    ours, theirs = PhotoReader(load_deck(deck)), RapidOCR(params={"Global.log_level": "error"})
    warm_up = read_photo(folder / labels[0][0])
    ours.read(warm_up)
    theirs(warm_up)
    Network.multiply_adds = 0
    seconds: dict[str, list[float]] = {"level8": [], "RapidOCR": []}
    right, total = Counter[str](), 0
    for name, label in labels:
        picture = read_photo(folder / name)
        zoom = long_side / max(picture.shape) if long_side else 1
        picture = np.asarray(
            cv2.resize(picture, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_CUBIC), np.uint8
        )
        view = _timed(ours.read, picture, seconds["level8"])
        text = _timed(theirs, picture, seconds["RapidOCR"])
        numbered = [tile for tile in label.get("cards", []) if "number" in tile]
        tiles = [tile | {"outline": np.multiply(tile["outline"], zoom)} for tile in numbered]
        total += len(tiles)
        right["level8"] += sum(_we_read(view, tile) for tile in tiles)
        right["RapidOCR"] += sum(_they_read(text, tile) for tile in tiles)
    for reader, times in seconds.items():
        accuracy = f", {right[reader] / total:.1%} of {total} numbers right" if total else ""
        click.echo(f"{reader}: {statistics.mean(times):.3f} s a picture{accuracy}")
    ratio = sum(seconds["RapidOCR"]) / sum(seconds["level8"])
    work = Network.multiply_adds / len(labels) / 1e9
    click.echo(f"{ratio:.1f} times as fast on {len(labels)} pictures, at {work:.1f}G multiply-adds each")


def _timed(read: Callable[[Any], Any], picture: object, times: list[float]) -> Any:
    began = time.perf_counter()
    result = read(picture)
    times.append(time.perf_counter() - began)
    return result


def _we_read(view: PhotoView, tile: Tile) -> bool:
    outline = np.array(tile["outline"], np.float32)
    inside = {mark.number for mark in view.layout.marks if cv2.pointPolygonTest(outline, mark.at, False) > 0}
    return inside == {tile["number"]}


def _they_read(text: Any, tile: Tile) -> bool:
    """Generous, since OCR runs neighbours together: the number need only occur in a line over the tile."""
    outline = cv2.convexHull(np.array(tile["outline"], np.float32))
    lines = zip(text.boxes, text.txts, strict=True) if text.txts else ()
    return any(
        str(tile["number"]) in words and cv2.intersectConvexConvex(outline, box.astype(np.float32))[0] > 0
        for box, words in lines
    )


if __name__ == "__main__":
    main()
