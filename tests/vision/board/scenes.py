from math import dist

import numpy as np

from companion.sim.optics import photograph
from companion.table.layout import Seat

PX_PER_MM = 1.2
SEATS = (
    Seat(((200, 10), (1080, 10), (1080, 140), (200, 140))),
    Seat(((200, 820), (1080, 820), (1080, 950), (200, 950))),
)


def photo(scene, stones=None, seed=0, dice_on=(), harshness=0.5):
    rng = np.random.default_rng(seed)
    return photograph(scene.picture(rng, stones, dice_on), rng, harshness)


def farthest_mm(found, true):
    """Between two lists of fields or piles."""
    return max(dist(a.at, b.at) for a, b in zip(found, true, strict=True)) / PX_PER_MM
