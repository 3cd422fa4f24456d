"""Proposes where faces may lie: a keypoint like one on a face gives a pose, and others may second it."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from companion.vision.faces.bank import Anchors
from companion.vision.faces.keypoints import TURNS, likenesses
from companion.vision.network import Floats
from companion.vision.plane import Complexes

Indices = NDArray[np.intp]
Flags = NDArray[np.bool_]

# Any two scraps of print are this alike at their best turn.
_CHANCE_LIKENESS = 0.45
_LEAST_SEED = 0.53
# One numeral is much like the next, so a keypoint speaks only for the faces that it is nearly most like.
_NEARLY_BEST = 0.78
# A second keypoint may be this many pixels, and this share of its distance, from where the first expects it.
_SLACK_PX, _SLACK = 3.0, 0.3
# And a third this share, once those two have given the pose.
_TIGHT_SLACK = 0.03
_SCALE_SPREAD = 0.04
_SAME_POSE_PX = 7
_MOST_SEEDS = 4000
_BESIDE = np.array([-1, 0, 1])[:, None]


@dataclass(frozen=True)
class FaceProposals:
    """A row for each, and a column for each keypoint of its face.

    `points` are the picture's keypoints that speak for it where `held`. Where `unseen`, it expects one at
    `expected` in vain.
    """

    face: Indices
    at: Complexes
    turn: Complexes
    merit: Floats
    points: Indices
    held: Flags
    expected: Complexes
    unseen: Flags

    def like(self, at: complex, turn: complex) -> Flags:
        """Those with this pose, either way up."""
        return np.asarray((np.abs(self.at - at) < _SAME_POSE_PX) & (np.abs((self.turn / turn).imag) < 0.2))


def propose(
    points: Complexes, descriptions: Floats, anchors: Anchors, least_merit: float
) -> FaceProposals | None:
    if not len(points) or not len(anchors.at):
        return None
    alike = likenesses(descriptions, anchors.descriptions)
    least = np.maximum(_NEARLY_BEST * alike.max(axis=(1, 2)), _CHANCE_LIKENESS + 0.03)
    seed, turn_index, anchor = _seeds(alike, least, anchors)
    if not len(seed):
        return None
    turn = np.exp(2j * np.pi * turn_index / TURNS)
    mates = anchors.of_face[anchors.face[anchor]]
    offsets = anchors.at[mates] - anchors.at[anchor, None]
    expected = points[seed, None] + turn[:, None] * offsets
    nearest = _nearest(points, expected)
    is_near = np.abs(points[nearest] - expected) < _SLACK_PX + _SLACK * np.abs(offsets)
    # A spot that is off its mark's middle is most alike a step beside its true turn.
    rows, columns = np.nonzero(is_near & (mates >= 0))
    near = nearest[rows, columns]
    likeness = alike[near, (turn_index[rows] + _BESIDE) % TURNS, mates[rows, columns]].max(axis=0)
    gains = np.zeros(mates.shape, np.float32)
    gains[rows, columns] = (likeness - _CHANCE_LIKENESS) * (likeness > least[near])
    held, merit = _rigid(offsets, points[nearest] - points[seed, None], gains)
    best = np.zeros(len(points), np.float32)
    np.maximum.at(best, seed, merit)
    kept = merit > np.maximum(0.4 * best[seed], least_merit)
    on_face, nearest, held = anchors.at[mates[kept]], nearest[kept], held[kept]
    at, turn = _fitted(on_face, points[nearest], held, turn[kept])
    return FaceProposals(
        anchors.face[anchor[kept]],
        at,
        turn,
        merit[kept],
        nearest,
        held,
        at[:, None] + turn[:, None] * on_face,
        (mates[kept] >= 0) & ~held,
    )


def _seeds(alike: Floats, least: Floats, anchors: Anchors) -> tuple[Indices, Indices, Indices]:
    """Keypoint, turn and anchor of each likely match. Of the faces that give one pose, the best two stay."""
    found = np.flatnonzero(alike > np.maximum(least, _LEAST_SEED)[:, None, None])
    seed, turn, anchor = np.unravel_index(found, alike.shape)
    own = alike.ravel()[found]
    # A round sign is alike at every turn.
    is_peak = own > np.maximum(alike[seed, turn - 1, anchor], alike[seed, (turn + 1) % TURNS, anchor]) - 0.03
    order = np.flatnonzero(is_peak)[np.argsort(-own[is_peak])]
    place = np.rint(anchors.at[anchor[order]] / (2 * _SAME_POSE_PX))
    poses = ((seed[order] * TURNS + turn[order]) * 64 + place.real) * 64 + place.imag
    grouped = np.argsort(poses, kind="stable")
    is_third = np.zeros(len(order), bool)
    is_third[grouped[2:]] = poses[grouped[2:]] == poses[grouped[:-2]]
    order = order[~is_third][:_MOST_SEEDS]
    return seed[order], turn[order], anchor[order]


def _nearest(points: Complexes, wanted: Complexes) -> Indices:
    pairs = points.view(np.float64).reshape(-1, 2).astype(np.float32)
    places = np.ones((wanted.size, 3), np.float32)
    places[:, :2] = wanted.view(np.float64).reshape(-1, 2)
    terms = np.vstack([pairs.T, (pairs * pairs).sum(axis=1) / -2])
    # A batch at a time, so that its products stay in the processor's cache.
    nearest = [(places[at : at + 1024] @ terms).argmax(axis=1) for at in range(0, len(places), 1024)]
    return np.concatenate(nearest).reshape(wanted.shape)


def _rigid(printed: Complexes, seen: Complexes, gains: Floats) -> tuple[Flags, Floats]:
    """Which keypoints fit one pose exactly, and their merit. Each gives a pose with the seed."""
    held, merit = gains > 0, gains.sum(axis=1)
    rows = np.flatnonzero(held.sum(axis=1) > 1)
    printed, seen, gains = printed[rows].astype(np.complex64), seen[rows].astype(np.complex64), gains[rows]
    lengths = np.abs(printed)
    turns = np.where(lengths > _SAME_POSE_PX, seen / np.where(lengths > 0, printed, 1), 1)
    misses = np.abs(seen[:, None, :] - turns[:, :, None] * printed[:, None, :])
    fits = (misses < _SLACK_PX + _TIGHT_SLACK * lengths[:, None, :]) & held[rows, None, :]
    growths = np.log(np.abs(turns) + 1e-6) / (_SCALE_SPREAD + _SLACK_PX / 2 / np.maximum(lengths, 1))
    merits = (fits * gains[:, None, :]).sum(axis=2) - 0.05 * growths**2
    held[rows], merit[rows] = fits[np.arange(len(rows)), merits.argmax(axis=1)], merits.max(axis=1)
    return held, merit


def _fitted(on_face: Complexes, seen: Complexes, held: Flags, turn: Complexes) -> tuple[Complexes, Complexes]:
    """Least squares, in which the seed's own turn counts as two points 20 pixels apart."""
    counts = np.maximum(held.sum(axis=1), 1)
    middle, at = (held * on_face).sum(axis=1) / counts, (held * seen).sum(axis=1) / counts
    spread = (on_face - middle[:, None]) * held
    turn = ((spread.conj() * seen).sum(axis=1) + 200 * turn) / ((np.abs(spread) ** 2).sum(axis=1) + 200)
    return at - turn * middle, turn
