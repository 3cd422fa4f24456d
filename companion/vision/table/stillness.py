"""Tells from the small grey preview where something moves, and when a place has come to rest."""

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.vision.table.grid import Mask, Picture, mask_of

REST_SECONDS = 0.28  # Three frames without a change. An arm seldom pauses for longer in mid-move.
# While something moves elsewhere, places that came to rest wait this long, and are then read together.
_PATIENCE_SECONDS = 0.75
_CELL_PX = 4
_SHADOW_PX = 21  # Wider than the edge of a thing, even a blurred one.
_LEAST_STEP = 9  # Grey levels, after smoothing: several times a camera's noise in good light.
_NOISE_STEPS = 7  # In poor light, this many times the usual difference between two frames.
_SAMPLE = np.s_[::9, ::9]


class Stillness:
    def __init__(self, preview: Picture) -> None:
        self._last = _smoothed(preview)
        self.shape = preview.shape
        self._size = max(1, preview.shape[1] // _CELL_PX), max(1, preview.shape[0] // _CELL_PX)
        self._moved_at = np.full(self._size[::-1], -np.inf)
        self._unread = np.zeros(self._size[::-1], bool)
        self._now = 0.0

    @property
    def unread(self) -> Mask:
        """Where something has moved since the table was last read, over the whole picture."""
        return mask_of(self._unread)

    @property
    def due(self) -> bool:
        """Whether it is time to read the places that have come to rest."""
        if not self._unread.any():
            return False
        rested = self._now - self._moved_at[self._unread]
        return bool(rested.min() >= REST_SECONDS or rested.max() >= _PATIENCE_SECONDS)

    def watch(self, preview: Picture, seconds: float) -> bool:
        """Takes the next frame. True if a place has begun to move."""
        if seconds < self._now:  # Another source, with a clock of its own.
            self._moved_at += seconds - self._now
        self._now = seconds
        frame = _smoothed(preview)
        # Exposure and flicker change all of the picture by one factor.
        gain = float(np.median((frame[_SAMPLE] + 1.0) / (self._last[_SAMPLE] + 1.0)))
        steps = cv2.absdiff(frame, cv2.convertScaleAbs(self._last, alpha=gain))
        least = max(_LEAST_STEP, _NOISE_STEPS * min(float(np.median(steps[_SAMPLE])), 3))
        if cv2.minMaxLoc(steps)[1] <= least:
            return False
        moving = self._beyond(steps, least)
        if moving.any():
            # A soft shadow changes a place by the same factor as all that is round it.
            now, before = (cv2.blur(picture, (_SHADOW_PX,) * 2) for picture in (frame, self._last))
            shaded = cv2.multiply(self._last, cv2.divide(now, before, dtype=cv2.CV_32F), dtype=cv2.CV_8U)
            moving &= self._beyond(cv2.absdiff(frame, shaded), least / 2)
        if not moving.any():
            return False  # The older frame is kept, so that a slow movement adds up until it shows.
        # All of it: places that changed by just too little would be tipped over by noise, one after another.
        self._last = frame
        self._moved_at[moving] = seconds
        begun = bool((moving & ~self._unread).any())
        self._unread |= moving
        return begun

    def take_rested(self) -> None:
        """Counts the places that are at rest as read."""
        self._unread &= self._now - self._moved_at < REST_SECONDS

    def _beyond(self, steps: cv2.typing.MatLike, least: float) -> NDArray[np.bool_]:
        _, stepped = cv2.threshold(steps, least, 255, cv2.THRESH_BINARY)
        halved = cv2.resize(stepped, np.multiply(self._size, 2).tolist(), interpolation=cv2.INTER_AREA)
        return np.asarray(cv2.resize(halved, self._size, interpolation=cv2.INTER_AREA) > 24)


def _smoothed(preview: Picture) -> Picture:
    return np.asarray(cv2.blur(preview, (3, 3)), np.uint8)
