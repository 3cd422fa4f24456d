"""Measures a deck's card, and the places of its marks, from photos of cards that lie apart."""

import cmath
import statistics
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain, starmap

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.table.deck import MarkPlace
from companion.vision.marks import Mark

_MOST_PLACES = 9
# The stack of cards is drawn with a corner mark this tall, and reaches this many of them past the marks.
_STACK_UNIT_PX = 16
_STACK_REACH = 4


@dataclass(frozen=True)
class CardShape:
    """In millimetres."""

    width: float
    length: float
    places: tuple[MarkPlace, ...]


@dataclass(frozen=True)
class _Sample:
    """The marks of one card. `turn` takes the card's frame, in heights of its smallest mark, to pixels."""

    picture: NDArray[np.uint8]
    marks: list[Mark]
    at: complex
    turn: complex

    @property
    def points(self) -> NDArray[np.complex128]:
        return np.array([(mark.at - self.at) / self.turn for mark in self.marks])


def measure_shape(
    sheets: Iterable[tuple[NDArray[np.uint8], Sequence[Mark]]], length_mm: float
) -> CardShape | None:
    """None if too few cards agree. A photo has no scale of its own, so the card's length is given."""
    # A loop's variable would hold each picture while the next is decoded and searched.
    samples = list(chain.from_iterable(starmap(_samples, sheets)))
    if len(samples) < 4:
        return None
    [(count, _)] = Counter(len(sample.marks) for sample in samples).most_common(1)
    samples = _aligned([sample for sample in samples if len(sample.marks) == count])
    if len(samples) < 3 or count > _MOST_PLACES:
        return None
    points = np.array([sample.points for sample in samples])
    places = np.median(points.real, axis=0) + 1j * np.median(points.imag, axis=0)
    heights = np.median(
        [[mark.height / abs(sample.turn) for mark in sample.marks] for sample in samples], axis=0
    )
    facings = np.median(
        [[(_forward(mark) / sample.turn).real for mark in sample.marks] for sample in samples], axis=0
    )
    left, right, top, bottom = _edges(samples, places, heights)
    unit = length_mm / (bottom - top)
    places = (places - complex(left + right, top + bottom) / 2) * unit
    found = [
        MarkPlace(round(place.real, 1), round(place.imag, 1), round(height * unit, 1), facing < 0)
        for place, height, facing in zip(places.tolist(), heights.tolist(), facings.tolist(), strict=True)
    ]
    return CardShape(
        round((right - left) * unit, 1), length_mm, tuple(sorted(found, key=lambda place: place.height))
    )


def _samples(picture: NDArray[np.uint8], marks: Sequence[Mark]) -> list[_Sample]:
    """A photo has each number once, so marks that read alike are one card. 6 and 9 are left out."""
    cards = defaultdict(list)
    for mark in marks:
        if mark.is_numeral and mark.kind not in (0, 6, 9) and mark.chances.max() > 0.5:
            cards[mark.kind].append(mark)
    if not cards:
        return []
    smallest = [min(mark.height for mark in card) for card in cards.values()]
    picture, corner = _part_with(picture, [mark for card in cards.values() for mark in card], max(smallest))
    samples = []
    for card in ([replace(mark, at=mark.at - corner) for mark in card] for card in cards.values()):
        heading = cmath.sqrt(sum(mark.axis**2 for mark in card))
        facing = sum(mark.height * (_forward(mark) / heading).real for mark in card)
        turn = heading / abs(heading) * statistics.median(smallest) * (1 if facing >= 0 else -1)
        samples.append(_Sample(picture, card, sum(mark.at for mark in card) / len(card), turn))
    return samples


def _part_with(
    picture: NDArray[np.uint8], marks: Sequence[Mark], unit: float
) -> tuple[NDArray[np.uint8], complex]:
    """A copy of the part with the marks' cards, so that the rest can be freed, and its top left corner."""
    points = np.array([(mark.at.real, mark.at.imag) for mark in marks])
    margin = 2 * _STACK_REACH * unit
    left, top = (points.min(axis=0) - margin).clip(0).astype(int)
    right, bottom = (points.max(axis=0) + margin).astype(int)
    return picture[top:bottom, left:right].copy(), complex(left, top)


def _forward(mark: Mark) -> complex:
    return mark.axis if mark.upright >= 0 else -mark.axis


def _aligned(samples: list[_Sample]) -> list[_Sample]:
    """The samples that match the most typical one, fitted to it and with their marks in its order."""
    points = np.array([sample.points for sample in samples])
    misfits = np.abs(points[:, None, :, None] - points[None, :, None, :]).min(axis=3).max(axis=2)
    typical = int(np.median(misfits, axis=1).argmin())
    model = points[typical]
    aligned = []
    for sample, own, misfit in zip(samples, points, misfits[typical], strict=True):
        order = np.abs(model[:, None] - own).argmin(axis=1)
        if misfit < 1:
            correction = np.vdot(model, own[order]) / np.vdot(model, model) if len(model) > 1 else 1
            marks = [sample.marks[index] for index in order]
            aligned.append(_Sample(sample.picture, marks, sample.at, sample.turn * complex(correction)))
    return aligned


def _edges(
    samples: Sequence[_Sample], places: NDArray[np.complex128], heights: NDArray[np.float64]
) -> tuple[float, float, float, float]:
    """Left, right, top and bottom. With all cards stacked, their edges add up and the table's do not."""
    half_width, half_length = (
        np.abs(places.real).max() + _STACK_REACH,
        np.abs(places.imag).max() + _STACK_REACH,
    )
    size = (round(2 * half_width * _STACK_UNIT_PX), round(2 * half_length * _STACK_UNIT_PX))
    corner = complex(half_width, half_length)
    stack = np.array([_straightened(sample, corner, size) for sample in samples], np.float32)
    edges = []
    for along, across, half, other_half, cards in (
        (places.real, places.imag, half_width, half_length, stack),
        (places.imag, places.real, half_length, half_width, stack.transpose(0, 2, 1, 3)),
    ):
        first, last = (
            (np.array([across.min() - 0.4, across.max() + 0.4]) + other_half) * _STACK_UNIT_PX
        ).astype(int)
        line = cards[:, first:last].mean(axis=1)
        steps = np.median(np.linalg.norm(line[:, 3:] - line[:, :-3], axis=2), axis=0)
        positions = (np.arange(len(steps)) + 1.5) / _STACK_UNIT_PX - half
        for side in (-1, 1):
            beyond = side * positions > (side * along + 0.78 * heights).max()
            edges.append(_outermost_edge(positions[beyond][::side], steps[beyond][::side]))
    return edges[0], edges[1], edges[2], edges[3]


def _straightened(sample: _Sample, corner: complex, size: tuple[int, int]) -> NDArray[np.uint8]:
    step, origin = sample.turn / _STACK_UNIT_PX, sample.at - sample.turn * corner
    affine = np.array([[step.real, -step.imag, origin.real], [step.imag, step.real, origin.imag]])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return np.asarray(
        cv2.warpAffine(sample.picture, affine, size, flags=flags, borderMode=cv2.BORDER_REPLICATE), np.uint8
    )


def _outermost_edge(positions: NDArray[np.float64], steps: NDArray[np.float32]) -> float:
    """The first strong step going outwards, or one just past it: a printed border has two."""
    peaks = (steps >= 0.4 * steps.max()) & (steps >= np.roll(steps, 1)) & (steps >= np.roll(steps, -1))
    found = positions[peaks]
    return float(found[np.abs(found - found[0]) < 0.55][-1])
