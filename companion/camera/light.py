"""Notices when held exposure, white balance and focus no longer suit the view."""

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.camera.protocol import Picture

# As logarithms of pixel values. 0.12 is a third more light: less than any lamp adds, more than noise.
CHANGED = 0.12
STEADY = 0.04
# Longer than someone takes to lean across the table.
STEADY_SECONDS = 1.5

_CELLS = (32, 18)
_BLACK = 10.0  # Keeps the noise of dark cells from looking like a large ratio.


class LightWatch:
    """Arms and cards change a few cells of the view. A lamp, dusk or a moved camera changes most."""

    def __init__(self, settled: Picture) -> None:
        self._settled = self._steady = _cells(settled)
        self._steady_since: float | None = None

    def differs(self, picture: Picture) -> bool:
        return _difference(_cells(picture), self._settled) >= CHANGED

    def has_changed(self, picture: Picture, seconds: float) -> bool:
        """Whether the view differs from the settled one, and has stayed as it now is."""
        cells = _cells(picture)
        if _difference(cells, self._settled) < CHANGED:
            self._steady_since = None
            return False
        if self._steady_since is None or _difference(cells, self._steady) > STEADY:
            self._steady, self._steady_since = cells, seconds
        return seconds - self._steady_since >= STEADY_SECONDS


def _cells(picture: Picture) -> NDArray[np.float32]:
    cells = cv2.resize(picture, _CELLS, interpolation=cv2.INTER_AREA)
    return np.asarray(np.log(cells + _BLACK), np.float32)


def _difference(cells: NDArray[np.float32], others: NDArray[np.float32]) -> float:
    return float(np.median(np.abs(cells - others).max(axis=2)))
