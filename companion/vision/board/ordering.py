"""Puts fields in their order round the board."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.table.geometry import Point
from companion.table.layout import Field


def ordered_clockwise(fields: Sequence[Field], start: Point) -> tuple[Field, ...]:
    """Fields in any order as the shortest loop through them, clockwise from the one nearest to `start`."""
    if len(fields) < 3:
        return tuple(sorted(fields, key=lambda field: float(np.hypot(*np.subtract(field.at, start)))))
    at = np.array([complex(*field.at) for field in fields])
    # Sorting by angle is right for a round track, and going to the nearest field for one that winds.
    tours = [np.argsort(np.angle(at - at.mean())), *(_greedy_tour(at, first) for first in range(len(at)))]
    order = min(
        (_uncrossed(at, tour) for tour in tours), key=lambda o: np.abs(at[o] - at[np.roll(o, 1)]).sum()
    )
    if not is_clockwise([fields[i].at for i in order]):
        order = order[::-1]
    return tuple(fields[i] for i in np.roll(order, -int(np.abs(at[order] - complex(*start)).argmin())))


def is_clockwise(points: Sequence[Point]) -> bool:
    return cv2.contourArea(np.array(points, np.float32), oriented=True) >= 0


def _greedy_tour(at: NDArray[np.complex128], first: int) -> NDArray[np.intp]:
    tour = [first]
    while len(tour) < len(at):
        distances = np.abs(at - at[tour[-1]])
        distances[tour] = np.inf
        tour.append(int(distances.argmin()))
    return np.array(tour)


def _uncrossed(at: NDArray[np.complex128], order: NDArray[np.intp]) -> NDArray[np.intp]:
    """Reverses stretches of the tour for as long as that shortens it."""
    while True:
        here, following = at[order], at[np.roll(order, -1)]
        steps = np.abs(following - here)
        saving = (
            steps + steps[:, None] - np.abs(here - here[:, None]) - np.abs(following - following[:, None])
        )
        saving = np.triu(saving, 2)
        if not saving.max() > 1e-6:
            return order
        first, second = divmod(int(saving.argmax()), len(at))
        order[first + 1 : second + 1] = order[second:first:-1].copy()
