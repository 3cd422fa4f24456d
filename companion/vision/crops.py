"""Cuts out the small upright squares that the reader looks at. Training cuts them the same way."""

import math

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

CROP_PX = 48
# A crop is this many mark heights wide: enough to show the card's edge beside a corner mark.
CROP_HEIGHTS = 2.4


def crop_axes(height: float, angle: float) -> NDArray[np.float64]:
    """The 2 x 2 map from the crop's pixels to the picture's."""
    step = height * CROP_HEIGHTS / CROP_PX
    cos, sin = step * math.cos(angle), step * math.sin(angle)
    return np.array([[cos, -sin], [sin, cos]])


def cut(picture: NDArray[np.uint8], at: ArrayLike, axes: NDArray[np.float64]) -> NDArray[np.uint8]:
    # Sampling a large mark finely and then shrinking it keeps thin lines from aliasing.
    fineness = min(4, math.ceil(math.hypot(*axes[0]) / 1.4))
    size, fine = CROP_PX * fineness, axes / fineness
    affine = np.column_stack([fine, np.asarray(at) - fine.sum(axis=1) * (size - 1) / 2])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    crop = cv2.warpAffine(picture, affine, (size, size), flags=flags, borderMode=cv2.BORDER_REPLICATE)
    if fineness > 1:
        crop = cv2.resize(crop, (CROP_PX, CROP_PX), interpolation=cv2.INTER_AREA)
    return np.asarray(crop, np.uint8)
