"""Percentiles of bytes, by counting. Sorting them takes ten times as long."""

import cv2
import numpy as np
from numpy.typing import NDArray


def percentile(values: NDArray[np.uint8], percent: float) -> int:
    if not values.size:
        return 0
    below = cv2.calcHist([np.ascontiguousarray(values).reshape(1, -1)], [0], None, [256], [0, 256]).cumsum()
    return int(below.searchsorted(percent / 100 * (values.size - 1) + 0.5))
