"""Lays one taught face on the picture, moves it until it fits, and says where the two agree."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.vision.faces.structure import coarse
from companion.vision.network import Floats
from companion.vision.plane import Complexes

CELL_PX = 4
_PATCH_PX = 12
# Of the structure's square: a cell with this much holds print, and one with much less is blank.
_PRINTED = 0.06
# Scratches and sheen stay below this, so only more speaks fully against a face.
_NO_WEAR = 0.16
# How far a pose may stray from the proposed one: in pixels, then in shares of size, turn and shear.
_PRIOR = np.diag(np.array([4, 4, 0.04, 0.15, 0.025, 0.025]) ** -2.0)
# Neighbouring samples repeat each other, so each counts for less than its noise suggests.
_SAMPLE_WEIGHT = 4.0
_ONES = np.ones(_PATCH_PX**2, np.float32)


@dataclass(frozen=True, slots=True)
class FacePose:
    """Takes a point z, in pixels from the face's middle, to at + turn * z + shear * conj(z)."""

    at: complex
    turn: complex
    shear: complex = 0

    def __call__(self, points: Complexes) -> Complexes:
        return self.at + self.turn * points + self.shear * points.conj()

    def half_turned(self) -> "FacePose":
        return FacePose(self.at, -self.turn, -self.shear)

    def matrix(self, size: tuple[int, int], step: float = 1) -> NDArray[np.float64]:
        """From the pixels of a face of this size, each `step` wide, to those of the picture."""
        right, down = step * (self.turn + self.shear), 1j * step * (self.turn - self.shear)
        origin = self.at - right * (size[0] - 1) / 2 - down * (size[1] - 1) / 2
        return np.array([[right.real, down.real, origin.real], [right.imag, down.imag, origin.imag]])

    def cut(self, picture: cv2.typing.MatLike, size: tuple[int, int], step: float = 1) -> cv2.typing.MatLike:
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        return cv2.warpAffine(picture, self.matrix(size, step), size, flags=flags)


@dataclass(frozen=True)
class _PatchSamples:
    """The printed patches of a face: patches x points, and what each says about a move."""

    points: Floats  # x, y and 1 of each, in rows.
    values: Floats
    energies: Floats
    slopes: Floats
    stiffness: Floats


class FaceStructure:
    """The structure of one face."""

    def __init__(self, fine: Floats, inside: Floats) -> None:
        self.fine, self._inside = fine, inside
        self.size = (fine.shape[1], len(fine))

    @property
    def coarse(self) -> Floats:
        return coarse(self.fine)

    def way_up(self, rough: Floats, start: FacePose, in_view: Floats) -> FacePose:
        """Corner marks look the same after a half-turn, but a large one in the middle does not.

        `in_view` is in the face's frame, at half its resolution.
        """
        seen = start.cut(rough, (self.size[0] // 2, self.size[1] // 2), 2) * in_view
        plain, turned = (
            cv2.norm(np.maximum(cv2.blur(its * self._halved, (5, 5)), 0))
            for its in (seen, cv2.flip(seen, -1))
        )
        return start.half_turned() if turned > plain else start

    def align(self, fine: Floats, rough: Floats, start: FacePose) -> FacePose:
        """Each patch pulls as far as it already agrees, so the fit spreads from the part that is in view."""
        moved = np.zeros(6)
        placing = start
        for seen, samples, rounds, near_px in (
            (rough, self.levels[0], 6, 1.5),
            (fine, self.levels[1], 2, 1.2),
        ):
            for _ in range(rounds if len(samples.points) else 0):
                step = _step(seen, samples, placing, moved)
                moved += step
                shift, turn, shear = moved.view(np.complex128).tolist()
                placing = FacePose(start.at + start.turn * shift, start.turn * (1 + turn), start.turn * shear)
                shifted, turned, sheared = map(abs, step.view(np.complex128).tolist())
                if shifted + self.size[1] / 2 * max(turned, sheared) < near_px:
                    break
        return placing

    def compare(self, fine: Floats, placing: FacePose) -> tuple[Floats, Floats]:
        """For each cell, from 0 to 1: how much the picture speaks for this face, and how much against."""
        seen = placing.cut(fine, self.size) * self._inside
        both, energy = _cells(seen * self.fine), (_cells(seen * seen) + self._energy) / 2
        likeness = both / (energy + 1e-4)
        agree = np.minimum(np.maximum((likeness - 0.5) / 0.25, 0), 1)
        against = np.minimum(np.maximum((0.5 - likeness) / 0.3, 0), 1)
        # The card's edge against the table is no part of its face, but its structure reaches this far in.
        against *= self._off_edge
        return agree * np.minimum(energy / _PRINTED, 1) ** 2, against * np.minimum(energy / _NO_WEAR, 1) ** 2

    @cached_property
    def _off_edge(self) -> Floats:
        rows, columns = (
            np.pad(np.ones(side // CELL_PX - 4), 2, "linear_ramp") ** 1.5 for side in self.size[::-1]
        )
        return np.outer(rows, columns).astype(np.float32)

    @cached_property
    def _halved(self) -> Floats:
        return np.asarray(
            cv2.resize(self.coarse, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA), np.float32
        )

    @cached_property
    def _energy(self) -> Floats:
        return _cells(self.fine * self.fine)

    @cached_property
    def levels(self) -> tuple[_PatchSamples, _PatchSamples]:
        return _samples(self.coarse, 4, 0.006), _samples(self.fine, 3, 0.04)


def _cells(values: cv2.typing.MatLike) -> Floats:
    cells = cv2.resize(values, None, fx=1 / CELL_PX, fy=1 / CELL_PX, interpolation=cv2.INTER_AREA)
    return np.asarray(cv2.GaussianBlur(cells, (3, 3), 0.6), np.float32)


def _samples(values: Floats, stride: int, least_energy: float) -> _PatchSamples:
    rows, columns = values.shape
    within = np.arange(stride // 2, _PATCH_PX, stride)
    y, x = (
        np.linspace(0, side - _PATCH_PX, -(-side // _PATCH_PX)).astype(int)[:, None] + within
        for side in (rows, columns)
    )
    y, x = (
        axis.reshape(-1, len(within) ** 2) for axis in np.broadcast_arrays(y[:, None, :, None], x[:, None, :])
    )
    energies: Floats = np.asarray((values[y, x] ** 2).mean(axis=1))
    # A busy picture would cost many times what a numeral does, and fit no better.
    printed = np.flatnonzero(energies > least_energy)
    printed = printed[:: 1 + len(printed) // 110]
    y, x = y[printed], x[printed]
    down, right = np.array(np.gradient(values))[:, y, x]
    u, v = x - (columns - 1) / 2, y - (rows - 1) / 2
    slopes = np.stack(
        [right, down, right * u + down * v, down * u - right * v, right * u - down * v, right * v + down * u],
        -1,
    ).astype(np.float32)
    weight = _SAMPLE_WEIGHT / energies[printed, None, None] / 10
    return _PatchSamples(
        np.stack([u, v, np.ones_like(u)], -1).reshape(-1, 3).astype(np.float32),
        values[y, x],
        energies[printed] * len(within) ** 2,
        (slopes * weight).reshape(-1, 6),
        (slopes.transpose(0, 2, 1) @ slopes * weight).reshape(-1, 36),
    )


def _step(
    picture: Floats, samples: _PatchSamples, placing: FacePose, moved: NDArray[np.float64]
) -> NDArray[np.float64]:
    at, right, down = placing.at, placing.turn + placing.shear, 1j * (placing.turn - placing.shear)
    places = samples.points @ np.array([right, down, at], np.complex64).view(np.float32).reshape(3, 2)
    values, taught = samples.values, samples.energies
    seen = cv2.remap(picture, places.reshape(*values.shape, 2), None, cv2.INTER_LINEAR)
    ones = _ONES[: values.shape[1]]
    energies = (seen * seen) @ ones
    likeness = np.maximum((seen * values) @ ones / (energies + taught), 0)
    trust = likeness * likeness * likeness * 8
    gains = np.sqrt(taught / (energies + 0.1 * taught))
    pull = ((values - seen * gains[:, None]) * trust[:, None]).ravel() @ samples.slopes
    stiffness = (trust @ samples.stiffness).reshape(6, 6) + _PRIOR
    return np.asarray(cv2.solve(stiffness, (pull - _PRIOR @ moved)[:, None])[1].ravel(), np.float64)
