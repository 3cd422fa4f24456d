"""Real table tops, clutter and arms to lay the rendered cards on. The model card credits their sources."""

import json
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from companion.sim.canvas import Picture, paste, placement

_NARROWEST_PX = 70


class RealTables:
    """The folder holds cards/ (photos, with each card's box in labels.json), tables/ and hands/."""

    def __init__(self, folder: Path) -> None:
        labels = json.loads((folder / "cards/labels.json").read_text())
        self._tops = [_read(path) for path in sorted(folder.glob("tables/*.[jp][pn]g"))] * 10
        for name, label in labels.items():
            self._tops += _beside_cards(_read(folder / "cards" / name), [c["box"] for c in label["cards"]])
        self._palms = [_read(path) for path in sorted(folder.glob("hands/*.png"))]

    def surface(self, rng: Generator, size: int) -> Picture:
        top = self._tops[rng.integers(len(self._tops))]
        x, y = size * rng.uniform(0.2, 0.8, 2)
        affine = placement(top, (x, y), rng.uniform(0, 7), rng.uniform(0.6, 1.8))
        picture = np.asarray(
            cv2.warpAffine(top, affine, (size, size), borderMode=cv2.BORDER_REFLECT), np.uint8
        )
        if rng.random() < 0.1:
            palm = self._palms[rng.integers(len(self._palms))]
            paste(picture, palm, placement(palm, (y, x), rng.uniform(0, 7), rng.uniform(2, 5)))
        return picture


def _read(path: Path) -> Picture:
    return np.asarray(cv2.imread(str(path), cv2.IMREAD_UNCHANGED), np.uint8)


def _beside_cards(photo: Picture, boxes: list[list[int]]) -> list[Picture]:
    """The strips that hold no card, since the cards' own numerals have no labels."""
    left, top = np.min(boxes, axis=0)[:2]
    right, bottom = np.max(boxes, axis=0)[2:]
    strips = (photo[:top], photo[bottom:], photo[:, :left], photo[:, right:])
    return [strip.copy() for strip in strips if min(strip.shape[:2]) > _NARROWEST_PX]
