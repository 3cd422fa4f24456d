"""Which face a card shows, once its pose is known: all faces are compared where they differ."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.vision.faces.bank import FaceBank
from companion.vision.network import Floats

Reals = NDArray[np.float64]

# A face is cut from its photo, and laid on the card, to within this many pixels.
_SHIFT_PX = 2
_WHOLE_LENGTH_PX, _WHOLE_SAMPLES = 56, 600
# Below this a window shows something else, such as a finger, and says nothing.
_UNLIKE = 0.5
# Even the right face is never quite the same, so likenesses near 1 must not be told apart too finely.
_WEAR = 0.04


@dataclass(frozen=True)
class Comparison:
    """For each face, as taught and then half-turned: its evidence, and its best window's likeness."""

    evidence: Reals
    likeness: Reals


class _Window:
    """One part of the card in all faces, both ways up."""

    def __init__(self, faces: Floats, weights: Floats, shift: int, samples: int) -> None:
        # Neighbours say much the same, so every other pixel will do, and of those the weightiest.
        rows, columns = np.indices(weights.shape)
        weights = (weights * ((rows + columns) % 2)).ravel()
        self._pixels = np.sort(np.argsort(-weights)[:samples])
        self._weights = (weights[self._pixels] / (weights[self._pixels].sum() + 1e-9)).astype(np.float32)
        self._faces = np.ascontiguousarray(faces.reshape(len(faces), -1)[:, self._pixels])
        self._squares = self._faces**2
        self._side, stride = 2 * shift + 1, faces.shape[2] + 2 * shift
        shifts = (stride * np.arange(self._side)[:, None] + np.arange(self._side)).reshape(-1, 1)
        self._shifted = shifts + stride * rows.ravel()[self._pixels] + columns.ravel()[self._pixels]

    def likeness(self, padded: Floats, in_view: Floats) -> tuple[Floats, float]:
        """Of each face at its best shift, and the share of what tells faces apart that is in view."""
        weights = self._weights * in_view.ravel()[self._pixels]
        share = float(weights.sum())
        if share < 0.2:
            return np.zeros(len(self._faces), np.float32), 0
        shifted = padded.ravel()[self._shifted]
        weighted = shifted * weights
        blank = 0.004 * share
        both = self._faces @ weighted.T / np.sqrt(np.einsum("ij,ij->i", weighted, shifted) + blank)
        scales = 1 / np.sqrt(self._squares @ weights + blank)
        likeness = both.max(axis=1) * scales
        # Only the close rivals are worth placing between the pixels.
        rivals = np.flatnonzero(likeness > max(_UNLIKE, likeness.max() - 0.25))
        likeness[rivals] = _peaks(both[rivals], self._side) * scales[rivals]
        return likeness, share


class FaceNamer:
    def __init__(self, bank: FaceBank, wanted: Sequence[bool] | None = None) -> None:
        """Only the `wanted` faces are compared, and the others get no evidence."""
        self._wanted = np.tile(np.ones(len(bank.cards), bool) if wanted is None else wanted, 2)
        faces = np.array([face.fine for face in bank.prints])
        faces = np.concatenate([faces, faces[:, ::-1, ::-1]])
        weights = _telling(bank, faces)
        self._windows = []
        for at, height in _small_places(bank):
            reach = complex(0.75, 0.7) * height + 1 + 1j
            x, y = np.arange(bank.size[0]) - at.real, np.arange(bank.size[1])[:, None] - at.imag
            near = np.exp(-((x / reach.real) ** 4) - (y / reach.imag) ** 4).astype(np.float32)
            self._windows.append(
                _Window(faces[self._wanted], weights * near, _SHIFT_PX, round(0.9 * height**2) + 1)
            )
        self._small = (round(bank.size[0] * _WHOLE_LENGTH_PX / bank.size[1]), _WHOLE_LENGTH_PX)
        small = np.array([self._shrunk(face) for face in faces])
        self._whole = _Window(small[self._wanted], _telling(bank, small), 1, _WHOLE_SAMPLES)
        self._inside = bank.inside

    def compare(self, seen: Floats, in_view: Floats) -> Comparison:
        """Both are in the frame of a face: the picture's structure, and 1 where no other card covers it."""
        seen = seen * self._inside
        padded = _padded(seen, _SHIFT_PX)
        looks = [window.likeness(padded, in_view) for window in self._windows]
        looks.append(
            self._whole.likeness(
                _padded(self._shrunk(seen), 1), np.asarray(cv2.resize(in_view, self._small), np.float32)
            )
        )
        likeness, shares = (
            np.array([look[0] for look in looks], np.float64),
            np.array([look[1] for look in looks]),
        )
        evidence, best = np.zeros((2, len(self._wanted)))
        evidence[self._wanted] = shares @ _log_likelihood(np.maximum(likeness, _UNLIKE))
        best[self._wanted] = (likeness * (shares[:, None] > 0.5)).max(axis=0)
        return Comparison(evidence, best)

    def _shrunk(self, values: Floats) -> Floats:
        smooth = cv2.GaussianBlur(values, (5, 5), 1.2)
        return np.asarray(cv2.resize(smooth, self._small, interpolation=cv2.INTER_LINEAR), np.float32)


def _padded(values: Floats, width: int) -> Floats:
    return np.asarray(cv2.copyMakeBorder(values, width, width, width, width, cv2.BORDER_CONSTANT), np.float32)


def _log_likelihood(likeness: Reals) -> Reals:
    """The log-likelihood, for each independent sample, of a fit whose noise is unknown."""
    return np.asarray(0.5 * np.log((1 + _WEAR - _UNLIKE**2) / (1 + _WEAR - np.minimum(likeness, 1) ** 2)))


def _peaks(grids: Floats, side: int) -> Floats:
    """The top of each face's grid of shifts, between its points too."""
    best = grids.argmax(axis=1)
    faces, (row, column) = np.arange(len(grids)), np.divmod(best, side)
    top = grids[faces, best]
    peak = top.copy()
    for step, place in ((1, column), (side, row)):
        within = step * ((place > 0) & (place < side - 1))
        before, after = grids[faces, best - within], grids[faces, best + within]
        peak += (after - before) ** 2 / (8 * (2 * top - before - after) + 1e-6)
    return np.asarray(peak, np.float32)


def _small_places(bank: FaceBank) -> list[tuple[complex, float]]:
    """In pixels of a face, and also where a half-turn puts them."""
    found: list[tuple[complex, float]] = []
    for place in bank.deck.small_places:
        for side in (1, -1):
            at, height = (
                bank.middle + side * bank.px_per_mm * complex(place.x, place.y),
                place.height * bank.px_per_mm,
            )
            if all(abs(at - other) > height / 2 for other, _ in found):
                found.append((at, height))
    return found


def _telling(bank: FaceBank, faces: Floats) -> Floats:
    """How much each pixel differs between the numbers of one colour. Frames and symbols do not."""
    colours = defaultdict(list)
    for index, card in enumerate(bank.cards):
        if card and card.colour:
            colours[card.colour].append(index)
    spread = sum((faces[own].var(axis=0) for own in colours.values()), np.zeros_like(faces[0]))
    spread = cv2.GaussianBlur(spread + spread[::-1, ::-1], (0, 0), len(spread) / 100)
    return np.asarray(spread + 0.05 * spread.max() + 1e-6, np.float32)
