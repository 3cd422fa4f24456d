"""Finds dice anywhere in a picture and reads their top faces.

A small finder proposes places in a shrunken picture. A reader then looks at each place in full detail,
corrects its middle and size, looks again, and gives a value or "not a die".
"""

import math
from collections.abc import Iterator

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from companion.table.view import SeenDie
from companion.vision.network import Floats, Network

Picture = NDArray[np.uint8]
Places = NDArray[np.float64]  # one row each: x and y of the top face's middle, and its side, in pixels

FINDER_STRIDE = 4
FINDER_SIDE = 14  # pixels; the finder knows sides from 8 to 25
CROP = 40  # pixels
CROP_SPAN = 1.7  # sides
NOT_A_DIE = 0  # the reader's other classes are the values

_FINDER_GRID = 8  # its input's height and width are multiples of this
_SIDE_MM = (12, 20)
_SMALLEST_FOUND = 9.5  # pixels at the finder
_SMALLEST_READ = 19  # pixels in the picture: below that, pips run together
_SMALLEST_SHARE = 1 / 110  # of the picture's width: a 16 mm die on a table of 1.8 m
_LARGEST_SHARE = 1 / 3  # of its height
_SIDE_TOLERANCE = 1.35  # a top face is nearer the camera than the table, and a tilt changes the scale

_LEAST_HEAT = 0.12
_MOST_PLACES = 96
_WORTH_A_SECOND_LOOK = 0.1
_LEAST_BELIEF = 0.9  # that it is a die at all
# With no scale, any art may be a die's size. A die must then show a clear value, or a likely one among
# clear dice of like size.
_CLEAR, _LIKELY = 0.9, 0.55
_LIKE_SIZE = 1.4
_SURE = 0.98
_SAME_DIE = 0.7  # sides between two middles; those of touching dice are a whole side apart
_SIDE_FACE = 1.0  # a doubtful or smaller face this near another is the side of a die seen at a slant
_SMALLER = 0.88
_VOTING_ANGLES = (0.8, 2.0, 3.5, 5.1)  # radians; no two alike after a quarter turn


class Pyramid:
    """A picture and its halvings, so that a large die is shrunk without aliasing."""

    def __init__(self, picture: Picture) -> None:
        self._levels = [picture]

    def crop(self, x: float, y: float, side: float, angle: float = 0.0, squash: float = 1.0) -> Picture:
        """The reader's view of a place. `squash` stretches the picture's x, and mirrors it if negative."""
        step = side * CROP_SPAN / CROP
        level = max(0, math.floor(math.log2(step / 1.1)))
        while len(self._levels) <= level:
            self._levels.append(shrink(self._levels[-1], 0.5))
        x, y, step = (x + 0.5) / 2**level - 0.5, (y + 0.5) / 2**level - 0.5, step / 2**level
        cos, sin, middle = step * math.cos(angle), step * math.sin(angle), (CROP - 1) / 2
        to_picture = np.array(
            [
                [cos * squash, -sin * squash, x - middle * squash * (cos - sin)],
                [sin, cos, y - middle * (sin + cos)],
            ]
        )
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        crop = cv2.warpAffine(
            self._levels[level], to_picture, (CROP, CROP), flags=flags, borderMode=cv2.BORDER_REPLICATE
        )
        return np.asarray(crop, np.uint8)


class DiceReader:
    """Reads six-sided dice with pips, of any colour."""

    def __init__(self) -> None:
        self._finder = Network("dice_finder")
        self._reader = Network("dice_reader")

    def read(self, picture: Picture, px_per_mm: float | None = None) -> tuple[SeenDie, ...]:
        """The dice from left to right. `at` is the middle of the top face and `size` its side, in pixels.

        `confidence` is the chance that this is a die and shows this value.
        """
        pyramid = Pyramid(picture)
        places = propose(self._finder, picture, px_per_mm)
        chances, places = self._look(pyramid, places)
        places = places[_distinct(places, _belief(chances), _WORTH_A_SECOND_LOOK, _SAME_DIE / 2)]
        chances, places = self._look(pyramid, places)

        doubtful = chances.max(axis=1) < _SURE
        votes = [self._look(pyramid, places[doubtful], angle)[0] for angle in _VOTING_ANGLES]
        chances[doubtful] = np.mean([chances[doubtful], *votes], axis=0)

        belief = _belief(chances) * _is_die(chances, places[:, 2], px_per_mm)
        apart = np.where(chances.max(axis=1) < _SURE, _SIDE_FACE, _SAME_DIE)
        faces = [_seen(places[i], chances[i]) for i in _distinct(places, belief, _LIKELY, apart)]
        dice = (face for face in faces if not any(_is_side_of(face, top) for top in faces))
        return tuple(sorted(dice, key=lambda die: die.at))

    def _look(self, pyramid: Pyramid, places: Places, angle: float = 0.0) -> tuple[Floats, Places]:
        """Each place's chances by class, and the place as the reader would correct it."""
        if not len(places):
            return np.zeros((0, 7), np.float32), places
        crops = np.stack([pyramid.crop(x, y, side, angle) for x, y, side in places])
        logits, correction = self._reader(crops)
        odds = np.exp(logits - logits.max(axis=1, keepdims=True))
        correction = np.clip(correction, -0.5, 0.5)
        turn = np.array([[math.cos(angle), math.sin(angle)], [-math.sin(angle), math.cos(angle)]])
        middles = places[:, :2] + correction[:, :2] @ turn * places[:, 2:]
        sides = places[:, 2:] * np.exp(correction[:, 2:])
        return odds / odds.sum(axis=1, keepdims=True), np.hstack([middles, sides])


def propose(
    finder: Network, picture: Picture, px_per_mm: float | None = None, least_heat: float = _LEAST_HEAT
) -> Places:
    """Places that may hold a die, the likeliest first."""
    found = [np.zeros((0, 4))]
    shrunk, reached = picture, 1.0
    for scale in _search_scales(picture, px_per_mm):
        shrunk, reached = shrink(shrunk, scale / reached), scale
        found.append(_peaks(finder, shrunk, scale, least_heat))
    peaks = np.vstack(found)
    peaks = peaks[np.argsort(-peaks[:, 3])[: 4 * _MOST_PLACES]]
    heat = peaks[:, 3] * _fits_scale(peaks[:, 2], px_per_mm)
    return peaks[_distinct(peaks[:, :3], heat, least_heat, _SAME_DIE / 2)[:_MOST_PLACES], :3]


def shrink(picture: Picture, scale: float) -> Picture:
    if min(picture.shape[:2]) * scale < 1:
        return picture[:1, :1]
    return np.asarray(cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA), np.uint8)


def _search_scales(picture: Picture, px_per_mm: float | None) -> Iterator[float]:
    if px_per_mm is not None:
        yield min(1, _SMALLEST_FOUND / (_SIDE_MM[0] * px_per_mm))
        return
    short, long = sorted(picture.shape[:2])
    side = max(_SMALLEST_READ, long * _SMALLEST_SHARE)
    while side < short * _LARGEST_SHARE:
        yield _SMALLEST_FOUND / side
        side *= 2


def _peaks(finder: Network, shrunk: Picture, scale: float, least_heat: float) -> NDArray[np.float64]:
    """Rows of x, y, side and heat, in the pixels of the picture before it was shrunk."""
    below, beside = (-length % _FINDER_GRID for length in shrunk.shape[:2])
    padded = np.asarray(cv2.copyMakeBorder(shrunk, 0, below, 0, beside, cv2.BORDER_REPLICATE), np.uint8)
    logit, across, down, log_side = finder(padded[None])[0][0]
    is_peak = logit >= cv2.dilate(logit, np.ones((3, 3), np.uint8))
    cells = np.nonzero(is_peak & (logit > math.log(least_heat / (1 - least_heat))))
    x = ((cells[1] + across[cells]) * FINDER_STRIDE + 0.5) / scale - 0.5
    y = ((cells[0] + down[cells]) * FINDER_STRIDE + 0.5) / scale - 0.5
    side = FINDER_SIDE * np.exp(np.clip(log_side[cells], -0.7, 0.7)) / scale
    return np.stack([x, y, side, 1 / (1 + np.exp(-logit[cells]))], axis=1)


def _fits_scale(sides: NDArray[np.float64], px_per_mm: float | None) -> NDArray[np.bool_]:
    if px_per_mm is None:
        return np.ones(len(sides), bool)
    millimetres = sides / px_per_mm
    return (millimetres > _SIDE_MM[0] / _SIDE_TOLERANCE) & (millimetres < _SIDE_MM[1] * _SIDE_TOLERANCE)


def _is_die(chances: Floats, sides: NDArray[np.float64], px_per_mm: float | None) -> NDArray[np.bool_]:
    if px_per_mm is not None:
        return (_belief(chances) >= _LEAST_BELIEF) & _fits_scale(sides, px_per_mm)
    confidence = chances[:, 1:].max(axis=1)
    in_company = (np.abs(np.log(sides[:, None] / sides[confidence >= _CLEAR])) < math.log(_LIKE_SIZE)).any(
        axis=1
    )
    return np.asarray(in_company & (confidence >= _LIKELY))


def _is_side_of(face: SeenDie, top: SeenDie) -> bool:
    is_near = math.dist(face.at, top.at) < _SIDE_FACE * (face.size + top.size) / 2
    return is_near and face.size < _SMALLER * top.size


def _belief(chances: Floats) -> NDArray[np.float64]:
    return 1 - chances[:, NOT_A_DIE].astype(np.float64)


def _distinct(places: Places, scores: NDArray[np.float64], least: float, apart: ArrayLike) -> list[int]:
    """Indices of the places that score at least `least` and lie `apart` sides from any better one."""
    kept: list[int] = []
    sides_apart = np.broadcast_to(apart, len(places))
    for i in np.argsort(-scores)[: np.count_nonzero(scores >= least)]:
        gaps = np.hypot(*(places[kept, :2] - places[i, :2]).T)
        if np.all(gaps >= sides_apart[i] * (places[kept, 2] + places[i, 2]) / 2):
            kept.append(int(i))
    return kept


def _seen(place: NDArray[np.float64], chances: Floats) -> SeenDie:
    x, y, side = (float(number) for number in place)
    value = 1 + int(chances[1:].argmax())
    return SeenDie(value, (x, y), side, float(chances[value]))
