"""Where a plane of the reference picture lies in a frame."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from companion.vision.board.lens import Points, Size, bent, projected, straightened

_POINT_ERROR = 0.0006  # Of a tracked point, in half diagonals: about half a pixel at 1600 x 1200.
# How far each number may stray when the points say little: eight of the homography, then the bends.
_LEEWAY = np.array([1, 1, 1, 1, 1, 1, 0.05, 0.05, 0.02, 0.02])


@dataclass(frozen=True)
class Registration:
    """A homography between straightened pictures. Each has its own bend: a profile may change cameras."""

    homography: NDArray[np.float64]
    reference_size: Size
    frame_size: Size
    reference_bend: float
    frame_bend: float
    taught_bend: float

    @classmethod
    def unmoved(cls, size: Size, bend: float) -> "Registration":
        return cls(np.eye(3), size, size, bend, bend, bend)

    def to_frame(self, pixels: ArrayLike) -> Points:
        straight = straightened(pixels, self.reference_size, self.reference_bend)
        return bent(projected(straight, self.homography), self.frame_size, self.frame_bend)

    def to_reference(self, pixels: ArrayLike) -> Points:
        straight = straightened(pixels, self.frame_size, self.frame_bend)
        back = projected(straight, self._inverse)
        return bent(back, self.reference_size, self.reference_bend)

    @cached_property
    def _inverse(self) -> NDArray[np.float64]:
        return np.asarray(np.linalg.inv(self.homography), np.float64)

    def distance(self, other: "Registration", pixels: ArrayLike) -> float:
        """How far apart, in reference pixels, the two put the farthest of these reference pixels."""
        there_and_back = replace(other, frame_size=self.frame_size).to_reference(self.to_frame(pixels))
        return float(np.linalg.norm(there_and_back - np.reshape(pixels, (-1, 2)), axis=1).max())

    def refitted(self, in_reference: Points, in_frame: Points) -> "Registration":
        """Gauss-Newton on pairs of points. An untaught bend shows itself once the board has moved far."""
        bends = self.reference_bend, self.frame_bend
        start = np.append(self.homography.ravel()[:8] / self.homography[2, 2], bends)
        expected = np.append(start[:8], [self.taught_bend] * 2)
        unit = _POINT_ERROR * np.hypot(*self.frame_size) / 2

        def built(numbers: NDArray[np.float64]) -> Registration:
            return replace(
                self,
                homography=np.append(numbers[:8], 1).reshape(3, 3),
                reference_bend=float(np.clip(numbers[8], -0.6, 0.3)),
                frame_bend=float(np.clip(numbers[9], -0.6, 0.3)),
            )

        def errors(numbers: NDArray[np.float64]) -> NDArray[np.float64]:
            return np.asarray((built(numbers).to_frame(in_reference) - in_frame).ravel() / unit)

        numbers = start
        for step in range(4):
            error = errors(numbers)
            slopes = np.stack([(errors(numbers + 1e-6 * way) - error) / 1e-6 for way in np.eye(10)], axis=1)
            weighted = slopes.T / (1 + (error / 2) ** 2 * (step > 0))
            pull = weighted @ error + (numbers - expected) / _LEEWAY**2
            numbers = numbers - np.linalg.solve(weighted @ slopes + np.diag(_LEEWAY**-2), pull)
        return built(numbers)

    @property
    def is_plausible(self) -> bool:
        """Neither mirrored nor squeezed, as no camera over a table could see it."""
        if not np.isfinite(self.homography).all() or abs(self.homography[2, 2]) < 1e-6:
            return False
        matrix = self.homography / self.homography[2, 2]
        local = matrix[:2, :2] - np.outer(matrix[:2, 2], matrix[2, :2])
        longest, shortest = np.linalg.svd(local, compute_uv=False)
        return bool(np.linalg.det(local) > 0 and shortest > 0.15 and longest < min(6, 1.8 * shortest))
