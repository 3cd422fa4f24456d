"""How people lay the cards of a group."""

import math
from enum import Enum, auto
from typing import NamedTuple

from numpy.random import Generator

from companion.sim.deck_design import DeckDesign, FaceStyle


class Arrangement(Enum):
    ROW = auto()
    FAN = auto()
    COLUMN = auto()
    SIDE_BY_SIDE = auto()


class Pose(NamedTuple):
    """A card's middle in millimetres, and its clockwise turn in radians."""

    x: float
    y: float
    angle: float = 0.0

    def then(self, local: "Pose") -> "Pose":
        """Where `local` lies, if it is measured from this pose."""
        cos, sin = math.cos(self.angle), math.sin(self.angle)
        x, y = self.x + cos * local.x - sin * local.y, self.y + sin * local.x + cos * local.y
        return Pose(x, y, self.angle + local.angle)


def arrange(arrangement: Arrangement, count: int, design: DeckDesign, rng: Generator) -> list[Pose]:
    """Poses about the origin, left to right or top to bottom. Whichever end is drawn last lies on top."""
    tile = design.look is FaceStyle.TILE
    # Enough of a covered card stays in view to show its corner marks.
    strip = design.width / 2 + min(place.x + 0.95 * place.height for place in design.places)
    head = design.length / 2 + min(place.y + 0.85 * place.height for place in design.places)
    if arrangement is Arrangement.SIDE_BY_SIDE or tile:
        step = Pose(design.width * (1.01 + 0.09 * rng.random() ** 2), 0)
    elif arrangement is Arrangement.COLUMN:
        step = Pose(0, head + rng.uniform(1, 16))
    else:
        step = Pose(strip + rng.uniform(1, 15), 0)
    bend = rng.uniform(0.05, 0.2) * min(1, 6 / count) if arrangement is Arrangement.FAN and not tile else 0
    step = Pose(step.x + bend * design.length / 4, step.y + step.x * bend / 2, bend)
    care = 0.25 if tile else 1.0
    poses, pose = [], Pose(0, 0, -bend * (count - 1) / 2)
    for _ in range(count):
        poses.append(pose.then(Pose(*(rng.normal(0, [0.7, 1.0, 0.018]) * care))))
        pose = pose.then(step)
    x, y = sum(pose.x for pose in poses) / count, sum(pose.y for pose in poses) / count
    return [Pose(pose.x - x, pose.y - y, pose.angle) for pose in poses]
