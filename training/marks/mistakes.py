"""The finder's false alarms in the training scenes, which the reader must learn to turn down."""

import numpy as np

from companion.sim.canvas import Picture
from companion.vision.finder import LIKELY, MarkFinder, MarkSpot
from companion.vision.mark_classes import NO_MARK
from training.marks.scenes import TRUTH, Truths

_MOST_A_SCENE = 14
# At the second, the finder takes whole cards and tiles for marks.
_ZOOMS = (1.0, 0.35)


def false_alarms(finder: MarkFinder, scene: Picture, truths: Truths) -> Truths:
    marks = truths[truths["kind"] != NO_MARK]
    spots = [
        spot
        for zoom in _ZOOMS
        for spot in finder.find(scene, zoom)
        if spot.heat > LIKELY and not _is_mark(spot, marks)
    ]
    spots = sorted(spots, key=lambda spot: -spot.heat)[:_MOST_A_SCENE]
    alarms = np.zeros(len(spots), TRUTH)
    for alarm, spot in zip(alarms, spots, strict=True):
        # A piece of a larger mark may be called either cut off or no mark.
        piece = (np.linalg.norm(marks["at"] - (spot.x, spot.y), axis=1) < 0.9 * marks["height"]).any()
        alarm["at"], alarm["height"], alarm["angle"] = (spot.x, spot.y), spot.height, spot.angle
        alarm["kind"], alarm["visible"], alarm["ink"] = NO_MARK, 0.5 if piece else 1, np.nan
    return alarms


def _is_mark(spot: MarkSpot, marks: Truths) -> bool:
    near = np.linalg.norm(marks["at"] - (spot.x, spot.y), axis=1) < 0.5 * np.maximum(
        marks["height"], spot.height
    )
    sized = np.abs(np.log(marks["height"] / spot.height)) < 0.6
    return bool((near & sized & (marks["visible"] > 0.62)).any())
