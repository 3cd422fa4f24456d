"""Random scenes of dice among other things, with the truth about each die."""

import math
from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.random import Generator

from companion.sim.canvas import Picture, hsv
from companion.sim.dice import DiePose, draw_body, draw_shadow
from companion.sim.die_looks import DieLook, random_die_look, random_lighting
from companion.sim.optics import photograph
from companion.sim.surfaces import random_surface
from companion.vision.dice import Places
from training.dice.lookalikes import draw_edges, draw_lookalike

SCENE = 320  # pixels
_SIDES = (23, 42)
_STEEPEST_LEAN = 1.15  # 49 degrees from above


@dataclass(frozen=True)
class DiceScene:
    picture: Picture
    side: float  # of a middling die here, in pixels
    dice: Places
    values: tuple[int, ...]
    lookalikes: Places


def random_scene(rng: Generator, backdrop: Picture | None = None) -> DiceScene:
    """Dice on a copy of `backdrop`, or on a bare table."""
    side = rng.uniform(*_SIDES)
    picture = _bare_table(rng) if backdrop is None else backdrop.copy()
    if rng.random() < 0.4:
        draw_edges(picture, rng)
    lookalikes = _strew_lookalikes(picture, side, int(rng.integers(1, 9)), rng)

    slant, bearing = min(abs(rng.normal(0.3, 0.45)), _STEEPEST_LEAN), rng.uniform(0, math.tau)
    lean = (slant * math.cos(bearing), slant * math.sin(bearing))
    poses = _scatter(rng, side, lean, int(rng.integers(5, 16)))
    values = [int(value) for value in rng.choice(7, len(poses), p=[0.04] + [0.16] * 6)]
    _draw_dice(picture, poses, values, rng)
    places = np.array([(*pose.at, pose.side) for pose in poses])
    blank = np.array(values) == 0
    shown = tuple(value for value in values if value)
    scene = DiceScene(picture, side, places[~blank], shown, np.vstack([lookalikes, places[blank]]))
    if rng.random() < 0.7:
        scene = _foreshortened(scene, slant, bearing)
    return replace(scene, picture=photograph(scene.picture, rng, harshness=min(1.15, side / 30)))


def _foreshortened(scene: DiceScene, slant: float, bearing: float) -> DiceScene:
    """As a camera sees it that is tilted towards the dice: top faces are then wider than deep."""
    across, growth = np.array([-math.sin(bearing), math.cos(bearing)]), math.hypot(1, slant)
    stretch = np.eye(2) + (growth - 1) * np.outer(across, across)
    shift = (np.eye(2) - stretch) @ (SCENE / 2, SCENE / 2)
    affine = np.column_stack([stretch, shift])
    picture = cv2.warpAffine(scene.picture, affine, (SCENE, SCENE), borderMode=cv2.BORDER_REPLICATE)
    dice, lookalikes = (
        np.column_stack([places[:, :2] @ stretch + shift, places[:, 2] * math.sqrt(growth)])
        for places in (scene.dice, scene.lookalikes)
    )
    in_view = (np.abs(dice[:, :2] - SCENE / 2) < SCENE / 2 - 0.3 * dice[:, 2:]).all(axis=1)
    values = tuple(scene.values[die] for die in np.flatnonzero(in_view))
    side = scene.side * math.sqrt(growth)
    return DiceScene(np.asarray(picture, np.uint8), side, dice[in_view], values, lookalikes)


def scene_without_dice(rng: Generator, photo: Picture) -> DiceScene:
    return DiceScene(photo, rng.uniform(*_SIDES), np.zeros((0, 3)), (), np.zeros((0, 3)))


def lookalike_scene(rng: Generator) -> DiceScene:
    """Look-alikes alone, which are much quicker to draw than dice."""
    side, picture = rng.uniform(*_SIDES), _bare_table(rng)
    lookalikes = _strew_lookalikes(picture, side, 16, rng)
    return DiceScene(photograph(picture, rng), side, np.zeros((0, 3)), (), lookalikes)


def _strew_lookalikes(picture: Picture, side: float, count: int, rng: Generator) -> Places:
    places = np.hstack([rng.uniform(0, SCENE, (count, 2)), side * rng.uniform(0.7, 1.7, (count, 1))])
    for x, y, size in places:
        draw_lookalike(picture, (x, y), size, rng)
    return places


def _bare_table(rng: Generator) -> Picture:
    if rng.random() < 0.25:
        pale = hsv(rng.uniform(0, 360), rng.uniform(0, 0.1), rng.uniform(0.5, 0.95))
        return np.full((SCENE, SCENE, 3), pale, np.uint8)
    return random_surface(rng, SCENE, SCENE)


def _scatter(rng: Generator, side: float, lean: tuple[float, float], count: int) -> list[DiePose]:
    """Dice that lie apart or touch, the farthest from the camera first."""
    huddle = rng.uniform(0, 0.9)
    poses: list[DiePose] = []
    for _ in range(6 * count):
        size, angle = side * math.exp(rng.uniform(-0.2, 0.2)), rng.uniform(0, math.tau)
        x, y = rng.uniform(0, SCENE, 2).tolist()
        if poses and rng.random() < huddle:
            other = poses[rng.integers(len(poses))]
            way, gap = rng.uniform(0, math.tau), (size + other.side) / 2 * rng.uniform(1, 1.35)
            if rng.random() < 0.3:  # face to face
                angle, way = other.angle + rng.normal(0, 0.05), other.angle + rng.normal(0, 0.15)
            x, y = other.at[0] + gap * math.cos(way), other.at[1] + gap * math.sin(way)
        pose = DiePose((x, y), size, angle, lean)
        in_view = size / 2 < min(x, y) and max(x, y) < SCENE - size / 2
        if len(poses) < count and in_view and not any(_collide(pose, other) for other in poses):
            poses.append(pose)
    return sorted(poses, key=lambda pose: -(pose.at[0] * lean[0] + pose.at[1] * lean[1]))


def _collide(one: DiePose, other: DiePose) -> bool:
    if math.dist(one.at, other.at) > one.side + other.side:
        return False
    first, second = ((pose.at, (0.95 * pose.side,) * 2, math.degrees(pose.angle)) for pose in (one, other))
    return cv2.rotatedRectangleIntersection(first, second)[0] != cv2.INTERSECT_NONE


def _look(rng: Generator) -> DieLook:
    """One die in six has worn or gilded pips, which stand out less."""
    look = random_die_look(rng)
    if rng.random() < 1 / 6 and look.vein == look.body:
        kept = max(0.45, 0.25 / math.dist(look.pip, look.body))
        blue, green, red = (body + kept * (pip - body) for pip, body in zip(look.pip, look.body, strict=True))
        return replace(look, pip=(blue, green, red), ace=(blue, green, red))
    return look


def _draw_dice(picture: Picture, poses: list[DiePose], values: list[int], rng: Generator) -> None:
    lighting = random_lighting(rng)
    looks: list[DieLook] = []
    for pose in poses:
        looks.append(looks[-1] if looks and rng.random() < 0.15 else _look(rng))
        draw_shadow(picture, pose, looks[-1], lighting)
    for pose, value, look in zip(poses, values, looks, strict=True):
        draw_body(picture, value, pose, look, lighting, rng)
