"""Holds a camera's settings, so that an arm changes no colour, with the exposure set for the cards' white."""

from collections.abc import Callable
from typing import Protocol

import numpy as np

from companion.camera.light import STEADY_SECONDS, LightWatch
from companion.camera.protocol import Picture
from companion.camera.white import white_level

# Pixel values. Some webcams go no higher than 235, and a Pi's tone curve is almost flat from there.
DIM, WHITE, BURNT = 160, 210, 233
GAMMA = 2.2
# A camera makes any table a middle grey. Black cloth reflects a fortieth of what a card does,
# and on a white table the cards themselves become that grey.
LEAST_SHARE, MOST_SHARE = 1 / 16, 4.0
# A view whose brightest part is below this cannot be told from a room without light.
_BLACK = 45
_MOST_STEPS = 8


class Adjustable(Protocol):
    """Each method returns only when the next frame shows its effect."""

    def look(self) -> Picture:
        """The next frame, small and in colour."""

    def settle(self) -> None:
        """Lets the camera find its exposure and white balance, and holds them."""

    def expose(self, share: float) -> float:
        """Lets in that share of the light that `settle` did. Returns the share that it could set."""

    def focus(self) -> bool:
        """Focuses and holds. False if there was nothing to focus on."""


class HeldExposure:
    """A camera exposes for the table, which on a dark one burns out the cards that come later.

    So the first frame with a burnt card lowers the exposure, and is never given out. The exposure stays
    when the cards go. Cards that stay dim, as on a pale table, raise it.
    """

    def __init__(self, camera: Adjustable, clock: Callable[[], float]) -> None:
        self._camera, self._clock = camera, clock
        self._may_focus = False
        self._settle()

    def next_view(self) -> Picture:
        view = self._camera.look()
        white = white_level(view)
        if self._light.has_changed(view, self._clock()):
            return self._settle()
        if white is not None and white >= BURNT and self._can_darken:
            # A lamp has changed the colours too.
            return self._settle() if self._light.differs(view) else self._adjust(view)
        too_dim = self._can_brighten and _is_dim(view, white)
        unfocused = white is not None and self._may_focus
        if not (too_dim or unfocused):
            self._well_at = self._clock()
        if self._clock() - self._well_at < STEADY_SECONDS:
            return view
        if unfocused:
            self._may_focus = False
            self._camera.focus()
        return self._adjust(self._camera.look())

    def _settle(self) -> Picture:
        self._camera.settle()
        self._share = 1.0
        view = self._adjust(self._camera.look())
        # A bare table may be too plain to focus on. The first cards are not.
        self._may_focus = not self._camera.focus() and white_level(view) is None
        return self._hold(self._camera.look())

    def _adjust(self, view: Picture) -> Picture:
        self._can_darken = self._can_brighten = True
        # Once a share has burnt the cards, going back to it would never end.
        ceiling = MOST_SHARE
        for _ in range(_MOST_STEPS):
            white = white_level(view)
            if white is not None and white >= BURNT:
                ceiling = 0.9 * self._share
            wished = min(max(self._share * _correction(view, white), LEAST_SHARE), max(ceiling, LEAST_SHARE))
            if abs(wished / self._share - 1) < 0.1:
                break
            before, self._share = self._share, self._camera.expose(wished)
            if self._share == before:
                break
            view = self._camera.look()
        # What could not be put right now is not tried again at every frame.
        white = white_level(view)
        self._can_darken = white is None or white < BURNT
        self._can_brighten = not _is_dim(view, white)
        return self._hold(view)

    def _hold(self, view: Picture) -> Picture:
        self._light, self._well_at = LightWatch(view), self._clock()
        return view


def _is_dim(view: Picture, white: float | None) -> bool:
    return white < DIM if white is not None else bool(np.percentile(view[::4, ::4], 99.8) < _BLACK)


def _correction(view: Picture, white: float | None) -> float:
    if white is None:
        return 2.0 if _is_dim(view, white) else 1.0
    # How far white is burnt out cannot be seen.
    return 0.5 if white >= BURNT else float((WHITE / white) ** GAMMA)
