"""Real photos of playing cards, clutter and arms. The model card credits their sources."""

from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from companion.sim.canvas import Picture


class RealPhotos:
    """The folder holds cards/ and tables/, which show no die and no stone, and hands/ with their masks."""

    def __init__(self, folder: Path) -> None:
        self._photos = [_read(path) for path in sorted(folder.glob("[ct]*/*.[jp][pn]g"))]
        self._palms = [_read(path) for path in sorted(folder.glob("hands/*.png"))]

    def view(self, rng: Generator, width: int, height: int) -> Picture:
        """A part of a photo at any size and turn. Half are in other colours, and so pass for painted art."""
        photo = self._photos[rng.integers(len(self._photos))][..., :3]
        zoom = 2 ** rng.uniform(-1, 1.5)
        if zoom < 0.7:
            photo, zoom = np.asarray(cv2.pyrDown(photo), np.uint8), 2 * zoom
        middle = np.array(photo.shape[1::-1]) * rng.uniform(0.3, 0.7, 2)
        placing = cv2.getRotationMatrix2D(middle.tolist(), rng.uniform(0, 360), zoom)
        placing[:, 2] += (width / 2, height / 2) - middle
        view = cv2.warpAffine(photo, placing, (width, height), borderMode=cv2.BORDER_REFLECT)
        if rng.random() < 0.5:
            saturation = rng.uniform(0.8, 2.2)
            mixing = saturation * np.eye(3)[rng.permutation(3)] + (1 - saturation) / 3
            view = cv2.transform(view, mixing * rng.uniform(0.7, 1.3, (3, 1)))
        return np.asarray(view, np.uint8)

    def palm(self, rng: Generator) -> Picture:
        """BGRA, fingers up, at about 0.4 pixels to the millimetre."""
        return self._palms[rng.integers(len(self._palms))]


def _read(path: Path) -> Picture:
    return np.asarray(cv2.imread(str(path), cv2.IMREAD_UNCHANGED), np.uint8)
