"""Notices a mirrored picture, as a phone's front camera and some webcams give."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from companion.vision.crops import crop_axes, cut
from companion.vision.finder import MarkSpot
from companion.vision.marks import MarkReader


def reader_mirror_odds(picture: NDArray[np.uint8], spots: Sequence[MarkSpot], reader: MarkReader) -> float:
    """The log-odds, roughly, by how much clearer the marks at the spots are when they are flipped."""
    crops = [cut(picture, (spot.x, spot.y), crop_axes(spot.height, spot.angle)) for spot in spots]
    plain, flipped = (reader.clarities(its) for its in (crops, [crop[:, ::-1] for crop in crops]))
    return float(2 * (flipped - plain).sum())
