"""Between pixels and the flat table: a wide lens bends lines, and a tilted camera makes them converge."""

import math
from collections.abc import Callable, Sequence

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from companion.table.layout import Lens

Points = NDArray[np.float64]  # N x 2.
Size = tuple[int, int]  # Width and height.

# Focal lengths in half diagonals, from the Camera Module 3's angles of view: standard and wide.
_USUAL_FOCAL, _WIDE_FOCAL = 1.33, 0.72
_WIDE_BEND = -0.08
_BOTH_AXES = np.ones((2, 1))


def straightened(pixels: ArrayLike, size: Size, bend: float) -> Points:
    """Pixels in the coordinates of `Lens`, where straight lines are straight."""
    middle, reach = _middle_and_reach(size)
    centred = (np.asarray(pixels, float).reshape(-1, 2) - middle) / reach
    return np.asarray(centred / np.maximum(1 + bend * _squared(centred), 0.05) if bend else centred)


def bent(points: Points, size: Size, bend: float) -> Points:
    """The inverse of `straightened`."""
    middle, reach = _middle_and_reach(size)
    centred = points * 2 / (1 + np.sqrt(np.maximum(1 - 4 * bend * _squared(points), 0))) if bend else points
    return np.asarray(centred * reach + middle)


def projected(points: Points, homography: ArrayLike) -> Points:
    if not len(points):
        return points
    moved = cv2.perspectiveTransform(
        np.asarray(points, float)[None], np.asarray(homography, float).reshape(3, 3)
    )
    return np.asarray(moved[0], float)


def flattened(pixels: ArrayLike, size: Size, lens: Lens) -> Points:
    """Where pixels lie on the table, in units of one pixel in the middle of the picture."""
    return np.asarray(
        projected(straightened(pixels, size, lens.bend), lens.flatten) * (math.hypot(*size) / 2)
    )


def unflattened(points: Points, size: Size, lens: Lens) -> Points:
    raised = projected(points / (math.hypot(*size) / 2), np.linalg.inv(np.reshape(lens.flatten, (3, 3))))
    return bent(raised, size, lens.bend)


def lens_from_rectangle(edges: Sequence[Points], size: Size) -> Lens:
    """From points along the four sides, in order, of something known to be a rectangle."""
    bend = _straightest_bend(edges, size)
    lines = [line_through(straightened(edge, size, bend)) for edge in edges]
    vanishing = np.cross(lines[0], lines[2]), np.cross(lines[1], lines[3])
    horizon = np.cross(*vanishing)
    if not abs(horizon[2]) > 1.2 * np.hypot(*horizon[:2]):  # It would run through the picture's corner.
        return Lens(bend)

    # The corners' right angles tell the focal length, unless the camera tilts along one side only.
    expected = _WIDE_FOCAL if bend < _WIDE_BEND else _USUAL_FOCAL

    def misfit(focal: float) -> float:
        first, second = ((_levelling(horizon, focal) @ point)[:2] for point in vanishing)
        skew = first @ second / np.linalg.norm(first) / np.linalg.norm(second)
        return float((skew / 0.004) ** 2 + (np.log(focal / expected) / 0.3) ** 2)

    return _lens(bend, _levelling(horizon, min(np.geomspace(0.5, 3, 40), key=misfit)))


def lens_from_plane(flat: Callable[[Points], Points], bend: float) -> Lens:
    """`flat` takes straightened points to the table, at any scale, and keeps the picture's middle."""
    square = 0.3 * np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
    matrix = np.asarray(cv2.getPerspectiveTransform(*np.array([square, flat(square)], np.float32)), float)
    matrix[:2] /= np.sqrt(np.linalg.det(matrix[:2, :2]))
    return _lens(bend, matrix)


def unsqueezed(lens: Lens, squeeze: complex) -> Lens:
    """For a table on which this lens still shows each step u as u + squeeze * conj(u)."""
    x, y = squeeze.real, squeeze.imag
    mend = np.array([[1 - x, -y, 0], [-y, 1 + x, 0], [0, 0, np.sqrt(1 - x * x - y * y)]])
    return _lens(lens.bend, mend / mend[2, 2] @ np.reshape(lens.flatten, (3, 3)))


def _lens(bend: float, flatten: NDArray[np.float64]) -> Lens:
    a, b, c, d, e, f, g, h, i = (round(float(value), 6) for value in flatten.ravel())
    return Lens(bend, (a, b, c, d, e, f, g, h, i))


def line_through(points: Points) -> NDArray[np.float64]:
    """(a, b, c) of the nearest line ax + by + c = 0, with a unit normal."""
    middle = points.mean(axis=0)
    normal = np.linalg.eigh((points - middle).T @ (points - middle))[1][:, 0]
    return np.append(normal, -normal @ middle)


def _straightest_bend(edges: Sequence[Points], size: Size) -> float:
    def crookedness(bend: float) -> float:
        sides = [straightened(edge, size, bend) for edge in edges]
        gaps = [np.column_stack([side, np.ones(len(side))]) @ line_through(side) for side in sides]
        spread = np.vstack(sides).std(axis=0).sum()
        return float(np.abs(np.concatenate(gaps)).mean() / spread)

    if min(map(len, edges)) < 8:
        return 0.0
    best = min(np.arange(-0.4, 0.1, 0.005), key=crookedness)
    return round(float(best), 3) if crookedness(best) < 0.7 * crookedness(0) else 0.0


def _levelling(horizon: NDArray[np.float64], focal: float) -> NDArray[np.float64]:
    """Turns the camera to look straight down, keeping the place and scale of the picture's middle."""
    normal = horizon * (focal, focal, 1) * np.sign(horizon[2])
    x, y, z = normal / np.linalg.norm(normal)
    rotation = np.array(
        [[1 - x * x / (1 + z), -x * y / (1 + z), -x], [-x * y / (1 + z), 1 - y * y / (1 + z), -y], [x, y, z]]
    )
    matrix = rotation @ np.diag([1 / focal, 1 / focal, 1]) / z
    matrix[:2] -= np.outer(matrix[:2, 2], matrix[2])
    matrix[:2] /= np.sqrt(np.linalg.det(matrix[:2, :2]))
    return np.asarray(matrix)


def _middle_and_reach(size: Size) -> tuple[tuple[float, float], float]:
    width, height = size
    return ((width - 1) / 2, (height - 1) / 2), math.hypot(width, height) / 2


def _squared(points: Points) -> Points:
    return np.asarray((points * points) @ _BOTH_AXES)
