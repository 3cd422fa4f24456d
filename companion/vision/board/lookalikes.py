"""Groups fields that show the same sign, so that the owner names each action once."""

from collections.abc import Sequence
from itertools import combinations

import cv2
import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from companion.table.layout import ActionName, Field
from companion.vision.board.light import Picture
from companion.vision.board.resample import Window

_RADIUS_PX = 16
_SIDE = 2 * _RADIUS_PX + 8
_INSIDE = np.hypot(*(np.indices((_SIDE, _SIDE)) - (_SIDE - 1) / 2)) < 0.72 * _RADIUS_PX  # Clear of the rim.
# A group too many costs one more tap, and a wrong field in a group costs a false foul, so both are strict.
_SAME_SIGN = 0.9  # Correlation.
_SAME_COLOUR = 0.07  # Distance between the channels' shares.


def group_lookalikes(picture: Picture, track: Sequence[Field]) -> tuple[tuple[int, ...], ...]:
    """Field numbers, in the order of each group's first. Signs may face any way."""
    patches = [_patch(picture, field) for field in track]
    colours = np.array([np.median(patch[_INSIDE], axis=0) + 12 for patch in patches]).reshape(-1, 3)
    colours /= colours.sum(axis=1, keepdims=True)
    signs = [patch.astype(np.float32).mean(axis=2) for patch in patches]
    groups = [[number] for number in range(len(track))]
    likeness = np.zeros((len(track), len(track)))
    for a, b in combinations(range(len(track)), 2):
        if np.linalg.norm(colours[a] - colours[b]) < _SAME_COLOUR:
            likeness[a, b] = likeness[b, a] = _likeness(signs[a], signs[b])
    while len(groups) > 1:
        first, second = max(combinations(groups, 2), key=lambda pair: likeness[np.ix_(*pair)].mean())
        if likeness[np.ix_(first, second)].mean() < _SAME_SIGN:
            break
        first += second
        groups.remove(second)
    return tuple(tuple(sorted(group)) for group in groups)


def with_actions(
    track: Sequence[Field], groups: Sequence[Sequence[int]], actions: Sequence[ActionName | None]
) -> tuple[Field, ...]:
    """The track with one action for each group."""
    named = {number: action for group, action in zip(groups, actions, strict=True) for number in group}
    return tuple(replace(field, action=named.get(number, field.action)) for number, field in enumerate(track))


def _patch(picture: Picture, field: Field) -> Picture:
    zoom = _RADIUS_PX / field.radius
    left, top = np.array(field.at) + 0.5 - _SIDE / 2 / zoom
    patch, _ = Window((left, top), (_SIDE, _SIDE), zoom).cut(picture)
    return np.asarray(cv2.GaussianBlur(patch, (0, 0), 0.7), np.uint8)


def _likeness(first: NDArray[np.float32], second: NDArray[np.float32]) -> float:
    """The correlation once `second` is turned and fitted onto `first`."""
    plain = [sign[_INSIDE].std() < 4 for sign in (first, second)]
    if any(plain):
        return float(all(plain))
    middle = ((_SIDE - 1) / 2,) * 2

    def correlation(placing: NDArray[np.generic]) -> float:
        moved = cv2.warpAffine(
            second, np.asarray(placing), (_SIDE, _SIDE), flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        )
        a, b = (values - values.mean() for values in (first[_INSIDE], moved[_INSIDE]))
        return float(a @ b / (np.linalg.norm(a) * np.linalg.norm(b) + 1e-6))

    turns = sorted(
        (cv2.getRotationMatrix2D(middle, angle, 1) for angle in range(0, 360, 12)), key=correlation
    )
    best = correlation(turns[-1])
    # The fit takes up a slightly wrong middle or radius, and foreshortening.
    core = np.s_[9:-9, 9:-9]
    for turn in turns[-3:]:
        placing = np.array(turn, np.float32)
        placing[:, 2] += placing[:, :2] @ (9, 9)
        try:
            cv2.findTransformECC(
                first[core], second, placing, cv2.MOTION_AFFINE, (cv2.TERM_CRITERIA_COUNT, 12, 0)
            )
        except cv2.error:  # Unlike signs do not converge.
            continue
        stretches = np.linalg.svd(placing[:, :2], compute_uv=False)
        if stretches[0] < 1.25 * stretches[1] and abs(np.log(stretches.mean())) < 0.2:
            placing[:, 2] -= placing[:, :2] @ (9, 9)
            best = max(best, correlation(placing))
    return best
