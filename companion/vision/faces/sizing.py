"""The scale of a picture, from the first taught face that fits it. It also tells if it is mirrored."""

import cmath
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from companion.vision.faces.aligning import FacePose
from companion.vision.faces.bank import FaceBank
from companion.vision.faces.keypoints import TURNS, describe, likenesses, mirrored, smoothed
from companion.vision.faces.naming import FaceNamer
from companion.vision.faces.pictures import Picture
from companion.vision.faces.structure import coarse, structure
from companion.vision.faces.trials import CLEAN, Trials
from companion.vision.finder import MarkSpot, resized
from companion.vision.network import Floats

_SPOTS_A_ZOOM, _TRIED_A_ZOOM = 40, 10
# In marks' worth of print that agrees, times its share of the face.
_LEAST_MERIT, _GOOD_MERIT = 0.3, 2.0


@dataclass(frozen=True)
class _ScaleFit:
    px_per_mm: float
    merit: float
    is_sure: bool


def measure_scale(
    picture: Picture, searches: Iterable[Sequence[MarkSpot]], bank: FaceBank, namer: FaceNamer
) -> float | None:
    """`searches` are the finder's spots at one zoom after another, and are only made as far as needed."""
    fits: list[_ScaleFit] = []
    for spots in searches if len(bank.marks.at) else ():
        spots = spots[:_SPOTS_A_ZOOM]
        alike = likenesses(_descriptions(picture, spots, bank), bank.marks.descriptions)
        # Only a small mark's height is known.
        alike *= 1 - 0.5 * (bank.marks.height == 0)
        best = alike.max(axis=(1, 2))
        for index in np.argsort(-best)[:_TRIED_A_ZOOM]:
            turn, anchor = divmod(int(alike[index].argmax()), len(bank.marks.at))
            fits.append(_fit(picture, spots[index], 2 * math.pi * turn / TURNS, anchor, bank, namer))
            if fits[-1].is_sure:
                return fits[-1].px_per_mm
        if sum(fit.merit > _GOOD_MERIT for fit in fits) > 2:
            break
    best_fit = max(fits, key=lambda fit: fit.merit, default=None)
    return best_fit.px_per_mm if best_fit and best_fit.merit > _LEAST_MERIT else None


def mirror_odds(picture: Picture, spots: Sequence[MarkSpot], bank: FaceBank) -> float:
    """The log-odds, roughly, that the marks at these spots are mirror images of the taught ones."""
    if not spots or not len(bank.marks.at):
        return 0
    seen = _descriptions(picture, spots, bank)
    plain, flipped = (
        likenesses(its, bank.marks.descriptions).max(axis=(1, 2)) for its in (seen, mirrored(seen))
    )
    return float(10 * (np.maximum(flipped, 0.7) - np.maximum(plain, 0.7)).sum())


def _usual_height(bank: FaceBank) -> float:
    heights = bank.marks.height[bank.marks.height > 0]
    return float(np.median(heights)) if len(heights) else bank.mark_px


def _descriptions(picture: Picture, spots: Sequence[MarkSpot], bank: FaceBank) -> Floats:
    """Each spot at the scale that would make it one of the small marks."""
    side = 2 * math.ceil(bank.radius) + 16
    patches = [_around(picture, spot, _usual_height(bank) / spot.height, side) for spot in spots]
    points = complex(side - 1, side - 1) / 2 + 1j * side * np.arange(len(spots))
    strip = np.vstack(patches) if patches else np.zeros((1, 1, 3), np.uint8)
    return describe(smoothed(coarse(structure(strip)), bank.radius), points, bank.radius)


def _around(picture: Picture, spot: MarkSpot, zoom: float, side: int) -> Picture:
    reach = side / zoom / 2 + 2
    left, top = (max(0, int(middle - reach)) for middle in (spot.x, spot.y))
    part = picture[top : int(spot.y + reach) + 1, left : int(spot.x + reach) + 1]
    # Halving first keeps thin lines from aliasing.
    shrink = 2.0 ** min(0, math.ceil(math.log2(zoom * 0.7)))
    at = (complex(spot.x - left, spot.y - top) + 0.5 + 0.5j) * shrink - 0.5 - 0.5j
    return np.asarray(FacePose(at, shrink / zoom).cut(resized(part, shrink), (side, side)), np.uint8)


def _fit(
    picture: Picture, spot: MarkSpot, angle: float, anchor: int, bank: FaceBank, namer: FaceNamer
) -> _ScaleFit:
    """A mark's height gives the scale to a tenth, so the face is tried a little smaller and larger too."""
    zoom, turn = _usual_height(bank) / spot.height, cmath.rect(1, angle)
    on_face = complex(bank.marks.at[anchor])
    middle = complex(spot.x, spot.y) - turn * on_face / zoom
    side = round(1.5 * bank.size[1])
    x, y = min(max(middle.real, 0), picture.shape[1] - 1), min(max(middle.imag, 0), len(picture) - 1)
    patch = Trials(_around(picture, MarkSpot(x, y, 0, 0), zoom, side), bank, namer)
    at = complex(side - 1, side - 1) / 2 + complex(spot.x - x, spot.y - y) * zoom
    trials = (
        patch.lay(int(bank.marks.face[anchor]), FacePose(at - growth * turn * on_face, growth * turn))
        for growth in (1, 0.92, 1.08, 0.85, 1.17)
    )
    trial = max(trials, key=lambda trial: trial.support * trial.cleanness)
    px_per_mm = abs(trial.placing.turn) * bank.px_per_mm / zoom
    return _ScaleFit(
        px_per_mm, trial.support * trial.cleanness, trial.cleanness > CLEAN and trial.support > 2
    )
