"""Reads the marks at given spots."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from companion.vision.crops import crop_axes, cut
from companion.vision.finder import MarkSpot
from companion.vision.mark_classes import CUT_OFF, NO_MARK, SIGN
from companion.vision.network import Floats, Network

_BATCH = 64
# A mark gets a second look if the first was less sure than this, or was this far askew.
_SURE = 0.97
_ASKEW_RADIANS = 0.3


@dataclass(frozen=True, eq=False)
class Mark:
    """Points and directions are complex numbers, x + iy, in pixels of the picture.

    `axis` is the direction of the text's line, up to a half-turn. `upright` is the log-odds that it is the
    right one of the two, with a 9 counted as an upside-down 6. `inward` points to the middle of the card,
    and is short for a centre mark. `ink` is red, green and blue as shares of the card's white.
    """

    at: complex
    height: float
    axis: complex
    upright: float
    inward: complex
    chances: Floats
    ink: Floats
    features: Floats

    @cached_property
    def kind(self) -> int:
        return int(self.chances.argmax())

    @cached_property
    def on_card(self) -> float:
        return 1 - float(self.chances[NO_MARK])

    @cached_property
    def whole(self) -> float:
        return max(0.0, self.on_card - float(self.chances[CUT_OFF]))

    @cached_property
    def shapes(self) -> Floats:
        """The chance of each whole reading, with 9 counted as 6."""
        shapes = self.chances.copy()
        shapes[6] += shapes[9]
        shapes[9] = shapes[NO_MARK] = shapes[CUT_OFF] = 0
        return shapes

    @cached_property
    def clarity(self) -> float:
        return float(self.shapes.max())

    @cached_property
    def is_numeral(self) -> bool:
        return self.kind < SIGN

    def spot(self, turn: float = 0) -> MarkSpot:
        return MarkSpot(self.at.real, self.at.imag, self.height, cmath.phase(self.axis) + turn)


class MarkReader:
    def __init__(self) -> None:
        self._network = Network("reader")

    def read(self, picture: NDArray[np.uint8], spots: Sequence[MarkSpot]) -> list[Mark]:
        """One mark for each spot. A doubtful one is read again, straightened and from its other side."""
        marks = self.read_once(picture, spots)
        again = [index for index, mark in enumerate(marks) if _needs_second_look(mark, spots[index])]
        seconds = self.read_once(picture, [marks[index].spot(math.pi) for index in again])
        for index, second in zip(again, seconds, strict=True):
            first = marks[index]
            marks[index] = second if _is_askew(first, spots[index]) else _agree(first, second)
        return marks

    def read_once(self, picture: NDArray[np.uint8], spots: Sequence[MarkSpot]) -> list[Mark]:
        crops = [cut(picture, (spot.x, spot.y), crop_axes(spot.height, spot.angle)) for spot in spots]
        return [_mark(spot, *outputs) for spot, outputs in zip(spots, self._run(crops), strict=True)]

    def clarities(self, crops: Sequence[NDArray[np.uint8]]) -> Floats:
        return np.array([_mark(MarkSpot(0, 0, 1, 0), *outputs).clarity for outputs in self._run(crops)])

    def features(self, crops: Sequence[NDArray[np.uint8]]) -> Floats:
        return np.array([_unit(outputs[-1]) for outputs in self._run(crops)])

    def _run(self, crops: Sequence[NDArray[np.uint8]]) -> list[tuple[Floats, ...]]:
        batches = (np.stack(crops[first : first + _BATCH]) for first in range(0, len(crops), _BATCH))
        return [row for batch in batches for row in zip(*self._network(batch), strict=True)]


def _mark(spot: MarkSpot, *outputs: Floats) -> Mark:
    classes, ink, axis, inward, upright, placing, features = outputs
    chances = np.exp(classes - classes.max())
    growth, right, down = placing.tolist()
    crop = cmath.rect(1, spot.angle)
    turn = math.atan2(axis[0], axis[1]) / 2 if chances.argmax() < SIGN else 0.0
    height = spot.height * math.exp(min(max(growth, -0.4), 0.4))
    return Mark(
        at=complex(spot.x, spot.y) + crop * complex(right, down) * height,
        height=height,
        axis=crop * cmath.rect(1, turn),
        upright=float(upright[0]),
        inward=crop * complex(*inward.tolist()),
        chances=chances / chances.sum(),
        ink=ink[::-1],
        features=_unit(features),
    )


def _needs_second_look(mark: Mark, spot: MarkSpot) -> bool:
    return mark.whole > 0.03 and (mark.chances.max() < _SURE or _is_askew(mark, spot))


def _is_askew(mark: Mark, spot: MarkSpot) -> bool:
    return abs(cmath.phase(mark.axis / cmath.rect(1, spot.angle))) > _ASKEW_RADIANS


def _agree(first: Mark, second: Mark) -> Mark:
    """The mean of two looks a half-turn apart. Chances are averaged, so that a disagreement stays a doubt."""
    return replace(
        second,
        upright=(second.upright - first.upright) / 2,
        inward=(first.inward + second.inward) / 2,
        chances=(first.chances + second.chances) / 2,
        ink=(first.ink + second.ink) / 2,
        features=_unit(first.features + second.features),
    )


def _unit(features: Floats) -> Floats:
    return features / np.float32(np.linalg.norm(features) + 1e-6)
