"""Compares a mark with the examples taught from the owner's own deck."""

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.errors import BadInputError
from companion.rules.cards import Face
from companion.table.deck import DeckProfile, Example
from companion.vision.crops import CROP_PX, crop_axes, cut
from companion.vision.finder import Spot
from companion.vision.marks import Mark, MarkReader

Shown = int | Face | None

# A likeness is a cosine between the reader's features. One this much lower is e times less likely.
_LIKENESS_SPREAD = 0.025
# How much the reader's own opinion still counts beside the examples.
_READER_WEIGHT = 0.35
# Below this a mark resembles no example at all.
_STRANGE = 0.72


def example_of(picture: NDArray[np.uint8], spot: Spot, shows: Shown) -> Example:
    crop = cut(picture, (spot.x, spot.y), crop_axes(spot.height, spot.angle))
    return Example(shows, cv2.imencode(".jpg", crop, [cv2.IMWRITE_JPEG_QUALITY, 92])[1].tobytes())


class Examples:
    def __init__(self, deck: DeckProfile, reader: MarkReader) -> None:
        self._features = reader.features([_decode(example, deck) for example in deck.examples])
        self._rows: dict[Shown, list[int]] = {}
        for row, example in enumerate(deck.examples):
            self._rows.setdefault(example.shows, []).append(row)

    def weigh(self, mark: Mark, vote: dict[Shown, float]) -> dict[Shown, float]:
        """The reader's vote, weighed by how much the mark resembles each taught number and face."""
        if not self._rows:
            return vote
        likeness = self._likeness(mark)
        likeness[None] = _STRANGE
        # 6 and 9 look alike, and are told apart afterwards.
        likeness[6] = likeness[9] = max(likeness.get(6, 0), likeness.get(9, 0))
        best = max(likeness.values())
        odds = {
            shown: (vote.get(shown, vote[None]) + 1e-3) ** _READER_WEIGHT
            * float(np.exp((likeness[shown] - best) / _LIKENESS_SPREAD))
            if shown in likeness
            # A face that was not taught is left to the reader.
            else vote[shown] ** 2
            for shown in vote | likeness
        }
        return {shown: share / sum(odds.values()) for shown, share in odds.items()}

    def is_ignored(self, mark: Mark) -> bool:
        """Whether it is more like something taught to be ignored than like any card's mark."""
        if None not in self._rows:
            return False
        likeness = self._likeness(mark)
        return likeness.pop(None) > max(_STRANGE, *likeness.values(), 0) + 2 * _LIKENESS_SPREAD

    def _likeness(self, mark: Mark) -> dict[Shown, float]:
        cosines = (self._features @ mark.features).tolist()
        return {shown: max(cosines[row] for row in rows) for shown, rows in self._rows.items()}


def _decode(example: Example, deck: DeckProfile) -> NDArray[np.uint8]:
    crop = (
        cv2.imdecode(np.frombuffer(example.picture, np.uint8), cv2.IMREAD_COLOR) if example.picture else None
    )
    if crop is None or crop.shape[:2] != (CROP_PX, CROP_PX):
        raise BadInputError(f"the deck {deck.name} holds a damaged example: teach it again")
    return np.asarray(crop, np.uint8)
