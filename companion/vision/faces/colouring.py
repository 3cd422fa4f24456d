"""Which colour a number card has: its ink beside that of each colour's face, and any shape of its own."""

import math
from collections import defaultdict
from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.rules.cards import Colour
from companion.vision.faces.bank import FaceBank
from companion.vision.faces.pictures import Picture
from companion.vision.inks import ink_distance
from companion.vision.network import Floats

# Colour is blurred and stored coarsely, so it is compared at this step.
STEP_PX = 2
_MOST_SAMPLES = 500
_SHAPE_WEIGHT, _MOST_SHAPE_COST = 25.0, 9.0


@dataclass(frozen=True)
class _InkSamples:
    """The pixels of one number's faces that show its ink and its white, and their weights as either."""

    pixels: NDArray[np.intp]
    faces: Floats
    ink: Floats
    white: Floats


class ColourNamer:
    def __init__(self, bank: FaceBank) -> None:
        self._bank = bank
        self.size = (bank.size[0] // STEP_PX, bank.size[1] // STEP_PX)
        self._inside = cv2.erode(self._shrunk(bank.inside), np.ones((3, 3))).ravel()
        self._of_number: dict[int, list[int]] = defaultdict(list)
        of_colour: dict[Colour, list[int]] = defaultdict(list)
        for index, card in enumerate(bank.cards):
            if card and card.colour and card.number:
                self._of_number[card.number].append(index)
                of_colour[card.colour].append(index)
        self._near_marks = self._marks_mask()
        self._samples = cache(self._sample)
        self._shapes, self._shape_weights = self._find_shapes(of_colour)

    def distances(self, number: int, seen: Picture, in_view: Floats, showing: Floats) -> dict[Colour, float]:
        """From the card's ink to that of each face with its number, on the same pixels: those that agree."""
        samples = self._samples(number)
        agreement = np.clip(cv2.resize(showing, self.size).take(samples.pixels), -1, 0.5)
        own = np.square(self._shrunk(in_view).take(samples.pixels) ** 2) * np.exp(4 * agreement) + np.float32(
            1e-7
        )
        pixels = np.concatenate([seen.reshape(1, -1, 3).take(samples.pixels, axis=1), samples.faces])
        its, *taught = _ratios(pixels, samples.ink * own, samples.white * own)
        distances: dict[Colour, float] = {}
        for index, ink in zip(self._of_number[number], taught, strict=True):
            if colour := self._bank.deck.faces[index].colour:
                distances[colour] = min(ink_distance(its, ink), distances.get(colour, np.inf))
        return distances

    def shape_costs(self, fine: Floats, in_view: Floats) -> dict[Colour, float]:
        """Zero for every colour of a deck that prints the same on all of them."""
        if not self._shapes:
            return {}
        seen, weights = self._shrunk(fine).ravel(), self._shape_weights * self._shrunk(in_view).ravel()
        likeness = {
            colour: float(
                weights @ (seen * shape) / np.sqrt((weights @ seen**2 + 0.01) * (weights @ shape**2 + 0.01))
            )
            for colour, shape in self._shapes.items()
        }
        best = max(likeness.values(), default=0)
        return {
            colour: min(_SHAPE_WEIGHT * max(best, 0) ** 2 * (best - its), _MOST_SHAPE_COST)
            for colour, its in likeness.items()
        }

    def plain_ink(self, index: int) -> list[float]:
        """Red, green and blue of a number card's ink at its purest, beside its marks."""
        card = self._bank.cards[index]
        samples = self._samples(card and card.number)
        pixels = self._against_white(index)[samples.pixels]
        ink = samples.ink * (self._near_marks[samples.pixels] + 0.01) * (1 - pixels.min(axis=1)).clip(0)
        return _ratios(pixels[None], (ink / (ink.max() + 1e-9)) ** 3, samples.white)[0]

    def _sample(self, number: int) -> _InkSamples:
        """Where the colours of this number differ, and where they all are white."""
        faces = np.array([self._against_white(index) for index in self._of_number[number]])
        planes = np.ascontiguousarray(faces.transpose(2, 0, 1))
        chroma, palest = planes - planes.mean(axis=0), planes.min(axis=0)
        inked = (chroma**2).sum(axis=0).mean(axis=0) + 0.004 * (1 - palest).mean(axis=0) ** 2
        ink = (chroma.var(axis=1).sum(axis=0) + 0.02 * inked) * (self._near_marks + 0.2) * self._inside
        ink = (ink / (ink.max() + 1e-9)) ** 1.5
        white = palest.mean(axis=0).clip(0, 1) ** 12 * self._inside
        # The light at the ink is what matters, and a shadow may lie across the card.
        beside = cv2.GaussianBlur(ink.reshape(self.size[::-1]), (0, 0), self._bank.mark_px / STEP_PX).ravel()
        white *= beside + 0.01 * beside.max()
        white /= white.max() + 1e-12
        # At an even step, so that whichever corner is in view has some.
        pixels = np.concatenate([_thinned(np.flatnonzero(its >= 0.03 * its.max())) for its in (ink, white)])
        return _InkSamples(
            pixels, faces[:, pixels], ink[pixels].astype(np.float32), white[pixels].astype(np.float32)
        )

    def _find_shapes(self, of_colour: dict[Colour, list[int]]) -> tuple[dict[Colour, Floats], Floats]:
        """What all cards of a colour share, and where that differs more between colours than within one."""
        faces = {
            colour: np.array([self._shrunk(self._bank.prints[index].fine).ravel() for index in own])
            for colour, own in of_colour.items()
        }
        shapes = {colour: own.mean(axis=0) for colour, own in faces.items()}
        if len(shapes) < 2:
            return {}, np.zeros_like(self._inside)
        within = np.mean([own.var(axis=0) for own in faces.values()], axis=0)
        # A paler ink has the same shape, only fainter.
        means = np.array(list(shapes.values()))
        means *= np.linalg.norm(means, axis=1).mean() / (np.linalg.norm(means, axis=1, keepdims=True) + 1e-9)
        between = (means.var(axis=0) - within).reshape(self.size[::-1])
        weights = np.asarray(np.maximum(cv2.GaussianBlur(between, (0, 0), 1.5) - 0.01, 0).ravel(), np.float32)
        return shapes if weights.sum() > 0.05 else {}, weights

    def _marks_mask(self) -> Floats:
        bank, mask = self._bank, np.zeros(self.size[::-1], np.float32)
        for place in bank.deck.small_places:
            at = (bank.middle + bank.px_per_mm * complex(place.x, place.y)) / STEP_PX
            cv2.circle(mask, (round(at.real), round(at.imag)), round(1.2 * bank.mark_px / STEP_PX), (1,), -1)
        return mask.ravel()

    def _against_white(self, face: int) -> Floats:
        picture = self._shrunk(self._bank.pictures[face])
        pixels = picture.reshape(-1, 3)
        palest = np.minimum(np.minimum(pixels[:, 0], pixels[:, 1]), pixels[:, 2]) * self._inside
        rank = math.ceil(0.95 * (len(palest) - 1))
        white = pixels[palest >= np.partition(palest, rank)[rank]].mean(axis=0) + 1
        return np.asarray(cv2.transform(picture, np.diag(1 / white)), np.float32).reshape(-1, 3)

    def _shrunk(self, values: Picture | Floats) -> Floats:
        return np.asarray(cv2.resize(values, self.size, interpolation=cv2.INTER_AREA), np.float32)


def _thinned(pixels: NDArray[np.intp]) -> NDArray[np.intp]:
    return pixels[:: 1 + len(pixels) // _MOST_SAMPLES]


def _ratios(pixels: Floats, ink: Floats, white: Floats) -> list[list[float]]:
    """For each picture's pixels, red, green and blue of its ink as shares of its white."""
    # Whatever strays into the white is darker than it.
    palest = np.minimum(np.minimum(pixels[..., 0], pixels[..., 1]), pixels[..., 2])
    paleness = np.minimum(palest / (palest @ white / (white.sum() + 1e-20) + 1e-6)[:, None], 1.5) ** 2
    whites = (white * np.square(paleness**2) + 1e-30)[:, None]
    shares = ink @ pixels / (ink.sum() + 1e-20) / ((whites @ pixels)[:, 0] / whites.sum(axis=2) + 1e-6)
    return [list(share) for share in shares[:, ::-1].tolist()]
