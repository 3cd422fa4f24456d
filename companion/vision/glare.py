"""Finds glare that could hide a whole card."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.table.deck import DeckProfile
from companion.vision.fitting import CardPose

_BURNT_OUT = 252
_SAMPLES_PER_CARD_WIDTH = 14


def glare_patches(
    picture: NDArray[np.uint8],
    marks: list[complex],
    cards: Sequence[CardPose],
    deck: DeckProfile,
    px_per_mm: float,
) -> list[CardPose]:
    """Burnt-out patches, about as long as a card is wide or longer, in which no mark was read."""
    step = max(1, round(deck.width * px_per_mm / _SAMPLES_PER_CARD_WIDTH))
    samples = picture[::step, ::step]
    is_burnt = np.minimum(np.minimum(samples[..., 0], samples[..., 1]), samples[..., 2]) >= _BURNT_OUT
    if not is_burnt.any():
        return []
    burnt = np.negative(is_burnt.view(np.uint8))
    # Glare that surrounds a card would wipe it out too, so this is a white table.
    if any(_burnt_share(burnt, card, deck, step) > 0.8 for card in cards):
        return []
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


def _burnt_share(burnt: cv2.typing.MatLike, card: CardPose, deck: DeckProfile, step: int) -> float:
    """Of a ring just outside the card."""
    ring = np.exp(2j * np.pi * np.arange(24) / 24)
    ring *= 0.6 / np.maximum(np.abs(ring.real), np.abs(ring.imag))
    points = (card.at + card.turn * (ring.real * deck.width + 1j * ring.imag * deck.length)) / step
    rows, columns = burnt.shape
    return float(
        (
            burnt[points.imag.clip(0, rows - 1).astype(int), points.real.clip(0, columns - 1).astype(int)] > 0
        ).mean()
    )
