"""Wipes the status bar from a phone's screenshot: its clock and battery are numerals on white."""

import numpy as np
from numpy.typing import NDArray

# In widths of the picture.
_TALLEST_BAR = 0.15
# In grey levels. No photographed surface is this even from side to side.
_EVEN = 1


def without_status_bar(picture: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """A bar is one drawn colour, under little text, and ends in a straight line across the whole picture."""
    rows, columns = picture.shape[:2]
    top = picture[: rows // 2, :: max(1, columns // 200)]
    if len(top) < 12:
        return picture
    colour = np.median(top[0], axis=0)
    if _even_shares(top[:1], colour)[0] <= 0.95:
        return picture
    shares = _even_shares(top, colour)
    end = int((shares < 0.3).argmax())
    is_bar = end > 8 and shares[end - 8 : end].max() > 0.95 and shares[end:][:8].min() < 0.25
    if not is_bar:
        return picture
    wiped = picture.copy()
    wiped[: min(end, round(_TALLEST_BAR * columns))] = colour
    return wiped


def _even_shares(rows: NDArray[np.uint8], colour: NDArray[np.float64]) -> NDArray[np.float64]:
    blue, green, red = (np.abs(rows[..., channel] - colour[channel]) <= _EVEN for channel in range(3))
    return np.asarray((blue & green & red).mean(axis=1))
