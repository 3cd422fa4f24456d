"""Finds glare that could hide a whole card."""

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.table.deck import DeckProfile
from companion.vision.fitting import CardPose

_BURNT_OUT = 252
_SAMPLES_PER_CARD_WIDTH = 14


def glare_patches(
    picture: NDArray[np.uint8], marks: list[complex], deck: DeckProfile, px_per_mm: float
) -> list[CardPose]:
    """Burnt-out patches, about as long as a card is wide or longer, in which no mark was read."""
    step = max(1, round(deck.width * px_per_mm / _SAMPLES_PER_CARD_WIDTH))
    burnt = cv2.inRange(
        np.ascontiguousarray(picture[::step, ::step]), np.full(3, _BURNT_OUT), np.full(3, 255)
    )
    count, labels, boxes, middles = cv2.connectedComponentsWithStats(
        cv2.erode(burnt, np.ones((3, 3), np.uint8))
    )
    # Paper that is merely overexposed still shows its marks, and the white runs right up to them.
    reach = round(deck.mark_height * px_per_mm / step) + 1
    readable = np.zeros_like(burnt)
    for at in marks:
        cv2.circle(readable, (round(at.real / step), round(at.imag / step)), reach, (1,), -1)
    overexposed = np.bincount(labels[readable > 0], minlength=count) > 0.05 * boxes[:, cv2.CC_STAT_AREA]
    return [
        CardPose(complex(*middles[index] * step), px_per_mm)
        for index in range(1, count)
        if boxes[index, 2:4].max() > 0.6 * _SAMPLES_PER_CARD_WIDTH and not overexposed[index]
    ]
