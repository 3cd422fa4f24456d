"""Frees closed pages, which are cyclic garbage, in frames that have nothing else to do."""

import gc
from collections.abc import Callable

from kivy.clock import Clock

_CHECK_SECONDS = 0.4
# The last is high, so that Python starts a full collection by itself only if the screen never rests.
_THRESHOLDS = (700, 10, 30)


class Collector:
    def __init__(self, at_rest: Callable[[], bool]) -> None:
        # A full collection would go through every imported module, and take a tenth of a second.
        if not gc.get_freeze_count():
            gc.freeze()
        gc.set_threshold(*_THRESHOLDS)
        self._at_rest = at_rest
        # Late in the frame, when its touches and news are known.
        self._collect_soon = Clock.create_trigger(self._collect, -1)
        self._checking = Clock.schedule_interval(self._collect_soon, _CHECK_SECONDS)

    def close(self) -> None:
        self._checking.cancel()
        self._collect_soon.cancel()

    def _collect(self, _seconds: float) -> None:
        _, _, ageings = gc.get_count()
        if ageings and self._at_rest():
            gc.collect()
