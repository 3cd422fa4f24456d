"""Which face a card shows, once its pose is known: all faces are compared where they differ."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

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


class _Windows:
    """Some parts of the card in all faces, both ways up. Each has its weights and a count of samples."""

    def __init__(self, faces: Floats, parts: Sequence[tuple[Floats, int]], shift: int) -> None:
        rows, columns = np.indices(faces.shape[1:])
        most = min(max((samples for _, samples in parts), default=1), rows.size)
        self._pixels, self._weights = (
            np.zeros((len(parts), most), np.intp),
            np.zeros((len(parts), most), np.float32),
        )
        for pixels, own, (weights, samples) in zip(self._pixels, self._weights, parts, strict=True):
            # Neighbours say much the same, so every other pixel will do, and of those the weightiest.
            weights = (weights * ((rows + columns) % 2)).ravel()
            chosen = np.sort(np.argsort(-weights)[:samples])
            pixels[: len(chosen)], own[: len(chosen)] = (
                chosen,
                weights[chosen] / (weights[chosen].sum() + 1e-9),
            )
        # Parts x samples x faces.
        self._faces = np.ascontiguousarray(faces.reshape(len(faces), -1).T[self._pixels])
        self._squares = self._faces**2
        self._side, stride = 2 * shift + 1, faces.shape[2] + 2 * shift
        shifts = (stride * np.arange(self._side)[:, None] + np.arange(self._side)).reshape(-1, 1)
        self._shifted = shifts + (stride * rows.take(self._pixels) + columns.take(self._pixels))[:, None]

    def likeness(self, padded: Floats, in_view: Floats) -> tuple[Floats, Floats]:
        """For each part: that of each face at its best shift, and how much of what tells them apart shows."""
        weights = self._weights * in_view.take(self._pixels)
        shares = weights.sum(axis=1)
        shares *= shares >= 0.2
        shown = np.flatnonzero(shares)
        likeness = np.zeros((len(shares), self._faces.shape[2]), np.float32)
        if not len(shown):
            return likeness, shares
        shifted, weights, blank = (
            padded.take(self._shifted[shown]),
            weights[shown],
            0.004 * shares[shown, None],
        )
        weighted = shifted * weights[:, None]
        both = np.array([own @ self._faces[part] for own, part in zip(weighted, shown, strict=True)])
        both /= np.sqrt(np.einsum("ijk,ijk->ij", weighted, shifted) + blank)[..., None]
        energies = np.array([own @ self._squares[part] for own, part in zip(weights, shown, strict=True)])
        scales = 1 / np.sqrt(energies + blank)
        found = both.max(axis=1) * scales
        # Only the close rivals are worth placing between the pixels.
        parts, rivals = np.nonzero(found > np.maximum(_UNLIKE, found.max(axis=1, keepdims=True) - 0.25))
        found[parts, rivals] = _peaks(both[parts, :, rivals], self._side) * scales[parts, rivals]
        likeness[shown] = found
        return likeness, shares


class FaceNamer:
    def __init__(self, bank: FaceBank, wanted: Sequence[bool] | None = None) -> None:
        """Only the `wanted` faces are compared, and the others get no evidence."""
        self._wanted = np.tile(np.ones(len(bank.cards), bool) if wanted is None else wanted, 2)
        faces = np.array([face.fine for face in bank.prints])
        weights, parts = _telling(bank, faces), []
        for at, height in _small_places(bank):
            reach = complex(0.75, 0.7) * height + 1 + 1j
            x, y = np.arange(bank.size[0]) - at.real, np.arange(bank.size[1])[:, None] - at.imag
            near = np.exp(-((x / reach.real) ** 4) - (y / reach.imag) ** 4).astype(np.float32)
            parts.append((weights * near, round(0.9 * height**2) + 1))
        is_wanted = self._wanted[: len(faces)]
        self._windows = _Windows(_both_ways(faces[is_wanted]), parts, _SHIFT_PX)
        self._small = (round(bank.size[0] * _WHOLE_LENGTH_PX / bank.size[1]), _WHOLE_LENGTH_PX)
        small = np.array([self._shrunk(face) for face in faces])
        self._whole = _Windows(_both_ways(small[is_wanted]), [(_telling(bank, small), _WHOLE_SAMPLES)], 1)
        self._inside = bank.inside

    def compare(self, seen: Floats, in_view: Floats) -> Comparison:
        """Both are in the frame of a face: the picture's structure, and 1 where no other card covers it."""
        seen = seen * self._inside
        marks = self._windows.likeness(_padded(seen, _SHIFT_PX), in_view)
        whole = self._whole.likeness(
            _padded(self._shrunk(seen), 1), np.asarray(cv2.resize(in_view, self._small), np.float32)
        )
        likeness, shares = (np.concatenate(pair, dtype=np.float64) for pair in zip(marks, whole, strict=True))
        evidence, best = np.zeros((2, len(self._wanted)))
        evidence[self._wanted] = shares @ _log_likelihood(np.maximum(likeness, _UNLIKE))
        best[self._wanted] = (likeness * (shares[:, None] > 0.5)).max(axis=0)
        return Comparison(evidence, best)

    def _shrunk(self, values: Floats) -> Floats:
        smooth = cv2.GaussianBlur(values, (5, 5), 1.2)
        return np.asarray(cv2.resize(smooth, self._small, interpolation=cv2.INTER_LINEAR), np.float32)


def _both_ways(faces: Floats) -> Floats:
    return np.concatenate([faces, faces[:, ::-1, ::-1]])


def _padded(values: Floats, width: int) -> Floats:
    return np.asarray(cv2.copyMakeBorder(values, width, width, width, width, cv2.BORDER_CONSTANT), np.float32)


def _log_likelihood(likeness: Reals) -> Reals:
    """The log-likelihood, for each independent sample, of a fit whose noise is unknown."""
    return np.asarray(0.5 * np.log((1 + _WEAR - _UNLIKE**2) / (1 + _WEAR - np.minimum(likeness, 1) ** 2)))


def _peaks(grids: Floats, side: int) -> Floats:
    """The top of each face's grid of shifts, between its points too."""
    best = grids.argmax(axis=1)
    around = grids.take(_neighbours(side).take(best, axis=1) + np.arange(0, grids.size, side * side))
    top, before, after = around[0], around[1:3], around[3:]
    rises = (after - before) ** 2 / (8 * (2 * top - before - after) + 1e-6)
    return np.asarray(top + rises[0] + rises[1], np.float32)


@cache
def _neighbours(side: int) -> NDArray[np.intp]:
    """Each point of a grid, those left of and above it, and those right of and below it, if it has both."""
    points = np.arange(side * side)
    steps = np.array(
        [step * (place % (side - 1) > 0) for step, place in ((1, points % side), (side, points // side))]
    )
    return np.vstack([points, points - steps, points + steps])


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
