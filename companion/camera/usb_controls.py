"""Holds a webcam's exposure and white balance, where it allows that.

Many webcams do not report what their automatics chose, and some ignore what they are told. So each value is
searched for by the picture that it gives, and one that cannot be found is left to the webcam.
"""

import math
from collections.abc import Callable

import cv2
import numpy as np

from companion.camera.exposure import GAMMA
from companion.camera.flicker import flicker_microseconds, whole_flickers
from companion.camera.protocol import Picture

# Video4Linux's menu. Most webcams have only "aperture priority" for automatic.
_AUTOMATIC, _MANUAL, _APERTURE_PRIORITY = 0, 1, 3
_MICROSECONDS = 100  # The unit of exposure.
_EXPOSURES = (1, 2000)
_KELVINS = (2000, 8000)
# Frames until a control shows, and until the automatics are given up on.
_DELAY_FRAMES, _MOST_SETTLING_FRAMES = 4, 50
_MOST_HALVINGS = 8
# As logarithms of pixel values. Many webcams can only double or halve their exposure.
_CLOSE, _BEARABLE_BRIGHTNESS, _BEARABLE_TINT = 0.02, math.log(2) / GAMMA / 2 + 0.02, 0.06

Measure = Callable[[Picture], float]


class WebcamControls:
    def __init__(self, capture: cv2.VideoCapture, look: Callable[[], Picture], mains_hz: int) -> None:
        self._capture, self._look, self._mains_hz = capture, look, mains_hz
        self._settled: int | None = None  # Microseconds.

    def look(self) -> Picture:
        return self._look()

    def settle(self) -> None:
        self.release()
        view = self._steady_view()
        self._settled = None
        if self._capture.set(cv2.CAP_PROP_AUTO_WB, 0) and not self._search(
            cv2.CAP_PROP_WB_TEMPERATURE, _KELVINS, _warmth, view, _BEARABLE_TINT
        ):
            self._capture.set(cv2.CAP_PROP_AUTO_WB, 1)
        if self._capture.set(cv2.CAP_PROP_AUTO_EXPOSURE, _MANUAL) and (
            found := self._search(cv2.CAP_PROP_EXPOSURE, _EXPOSURES, _brightness, view, _BEARABLE_BRIGHTNESS)
        ):
            flicker = flicker_microseconds(self._mains_hz)
            self._settled = round(found * _MICROSECONDS / flicker) * flicker or found * _MICROSECONDS
            self.expose(1.0)
        else:
            self._expose_automatically()
            self._steady_view()

    def expose(self, share: float) -> float:
        if not self._settled:
            self.settle()  # An arm may have spoilt the search.
        if not self._settled:
            return 1.0
        microseconds = whole_flickers(self._settled * share, self._mains_hz)
        self._try(cv2.CAP_PROP_EXPOSURE, max(1, round(microseconds / _MICROSECONDS)))
        # The driver clamps to the webcam's range.
        return self._capture.get(cv2.CAP_PROP_EXPOSURE) * _MICROSECONDS / self._settled

    def focus(self) -> bool:
        """Left to the webcam, which does not tell when it has found it."""
        return True

    def release(self) -> None:
        """A webcam keeps its settings for the next program."""
        self._expose_automatically()
        self._capture.set(cv2.CAP_PROP_AUTO_WB, 1)

    def _expose_automatically(self) -> None:
        if not self._capture.set(cv2.CAP_PROP_AUTO_EXPOSURE, _APERTURE_PRIORITY):
            self._capture.set(cv2.CAP_PROP_AUTO_EXPOSURE, _AUTOMATIC)

    def _steady_view(self) -> Picture:
        """A webcam's first frames are dark or green."""
        readings = []
        for count in range(_MOST_SETTLING_FRAMES):
            view = self._look()
            readings.append((_brightness(view), _warmth(view)))
            if count >= 2 * _DELAY_FRAMES and np.ptp(readings[-_DELAY_FRAMES:], axis=0).max() < _CLOSE / 2:
                break
        return view

    def _search(
        self, control: int, limits: tuple[int, int], measure: Measure, wished: Picture, bearable: float
    ) -> int | None:
        """Sets the value that makes the picture measure as `wished` does. The measure must rise with it."""
        (low, high), goal = limits, measure(wished)
        value = min(max(round(self._capture.get(control)), low), high)
        errors: dict[int, float] = {}
        while value not in errors and len(errors) < _MOST_HALVINGS:
            errors[value] = measure(self._try(control, value)) - goal
            if abs(errors[value]) < _CLOSE:
                break
            low, high = (value, high) if errors[value] < 0 else (low, value)
            value = round(math.sqrt(low * high))
        best = min(errors, key=lambda tried: abs(errors[tried]))
        if abs(errors[best]) > bearable:
            return None
        self._try(control, best)
        return best

    def _try(self, control: int, value: int) -> Picture:
        self._capture.set(control, value)
        return [self._look() for _ in range(_DELAY_FRAMES)][-1]


def _brightness(view: Picture) -> float:
    return math.log(1 + sum(cv2.mean(view)[:3]))


def _warmth(view: Picture) -> float:
    """A webcam that is told of bluer light makes its picture redder."""
    blue, _, red, _ = cv2.mean(view)
    return math.log((1 + red) / (1 + blue))
