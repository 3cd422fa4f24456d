"""Crowded boards beside their empty selves, as the stone model will be shown them."""

from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.random import Generator

from companion.rules.setup import STONE_COLOURS
from companion.sim.board import InventedBoard, random_board
from companion.sim.board_pen import Ink, Points
from companion.sim.canvas import Picture, random_colour
from companion.sim.dice import DiePose, draw_die
from companion.sim.die_looks import random_die_look, random_lighting
from companion.sim.optics import add_glare, photograph
from companion.sim.stones import draw_stone, random_kind, random_paint, spots_on
from companion.table.layout import Field
from companion.vision.board.light import light_change, white_of
from companion.vision.board.stone_input import FIELD_RADIUS_PX, side_by_side
from training.stones import clutter

_PX_PER_MM = 1.45  # About twice as fine as the model's input.
_COVERED = -1


@dataclass(frozen=True)
class Scene:
    pair: Picture  # H x W x 6.
    covered: Picture  # H x W, 0-255.
    stones: Points  # A row each: top x, y, foot x, y, radius, and the share of its top in view.
    fields: Points


def random_scenes(rng: Generator, count: int) -> list[Scene]:
    """Several games on one new board."""
    board = random_board(rng, _PX_PER_MM)
    spots = np.array([field.at for field in board.places.fields])
    left, top = np.maximum(spots.min(axis=0) - 70, 0).astype(int)
    right, bottom = (spots.max(axis=0) + 70).astype(int)
    places = board.places.moved(lambda at: (at[0] - left, at[1] - top))
    board = replace(board, picture=board.picture[top:bottom, left:right].copy(), places=places)
    return [_Game(board, rng).scene() for _ in range(count)]


class _Game:
    def __init__(self, board: InventedBoard, rng: Generator) -> None:
        self.board, self.rng = board, rng
        self.picture = board.picture.copy()
        self.size = np.array(self.picture.shape[1::-1])
        # Who owns each pixel: a stone by its number from 1, or _COVERED.
        self.owners = np.zeros(self.picture.shape[:2], np.int16)
        self.stones: list[list[float]] = []
        self.camera = self.size * rng.uniform(-0.1, 1.1, 2)
        self.camera_height = rng.uniform(480, 1100) * _PX_PER_MM

    def scene(self) -> Scene:
        rng, places = self.rng, self.board.places
        for number, field in enumerate(places.fields):
            roomy = number == 0 or number >= len(places.track)
            chance = rng.random()
            if chance < 0.12:
                self._die(field.at + rng.normal(0, field.radius * 0.4, 2))
            elif chance < (0.92 if roomy else 0.7):
                self._stones(field, int(rng.integers(1, 7)) if roomy else 1)
        for _ in range(rng.integers(3)):
            clutter.shade(self.picture, rng, self._near_a_field(), _PX_PER_MM)
        for _ in range(rng.integers(4)):
            self.owners[clutter.cover(self.picture, rng, self._near_a_field(), _PX_PER_MM) > 127] = _COVERED
        if rng.random() < 0.35:
            self._glare()
        return self._photographed()

    def _near_a_field(self) -> Points:
        fields = self.board.places.fields
        return np.asarray(fields[self.rng.integers(len(fields))].at + self.rng.normal(0, 25, 2))

    def _die(self, at: Points) -> None:
        rng = self.rng
        lean = (at - self.camera) / self.camera_height
        pose = DiePose(
            (at[0], at[1]), rng.uniform(12, 20) * _PX_PER_MM, rng.uniform(0, 7), (lean[0], lean[1])
        )
        look = random_die_look(rng) if rng.random() < 0.6 else None
        draw_die(
            self.picture, int(rng.integers(1, 7)), pose, look, random_lighting(rng), int(rng.integers(99))
        )

    def _paint(self, field: Field) -> Ink:
        rng, chance = self.rng, self.rng.random()
        if chance < 0.15:
            x, y = np.rint(field.at + field.radius * np.array([0.7, 0.2])).astype(int)
            return tuple(
                np.clip(self.board.picture[y, x] * rng.uniform(0.8, 1.15) + rng.normal(0, 9, 3), 0, 255)
            )
        if chance < 0.25:
            return random_colour(rng)
        return random_paint(rng, "black" if chance < 0.38 else rng.choice(STONE_COLOURS))

    def _stones(self, field: Field, count: int) -> None:
        rng = self.rng
        kind = random_kind(rng, self.board.plan.track[1].radius)
        if count > 3:
            kind = replace(kind, radius_mm=min(kind.radius_mm, field.radius * 0.37 / _PX_PER_MM))
        radius = kind.radius_mm * _PX_PER_MM
        feet = spots_on(field, count, radius, rng.uniform(0, 7))
        feet = feet + rng.normal(0, field.radius * 0.27 if count == 1 else radius * 0.07, feet.shape)
        shadow, shade = rng.normal(0, 0.45, 2), rng.uniform(0.05, 0.6)
        stacked = 2 if field.action and rng.random() < 0.65 else 1
        for foot in sorted(feet, key=lambda at: -np.linalg.norm(at - self.camera)):
            lean = (foot - self.camera) / self.camera_height
            paint, at, layers = self._paint(field), foot, [stacked]
            if rng.random() < 0.15:  # Stacked askew, or on another player's stone.
                layers = [1, 1]
            for layer in layers:
                top = draw_stone(
                    *(self.picture, at, _PX_PER_MM, paint, kind),
                    stacked=layer, lean=lean, shadow=shadow, shade=shade, turn=rng.uniform(0, 7),
                )  # fmt: skip
                at = top + rng.uniform(-0.3, 0.3, 2) * radius
                paint = paint if field.action else self._paint(field)
            seen_radius = radius * (0.68 if kind.shape == "pawn" else 1)
            self.stones.append([*top, *foot, seen_radius, 0])
            cv2.circle(
                self.owners, np.rint(top).astype(int).tolist(), round(seen_radius), (len(self.stones),), -1
            )

    def _glare(self) -> None:
        (x, y), radius, strength = self._near_a_field(), self.rng.uniform(20, 110), self.rng.uniform(0.1, 1.4)
        add_glare(self.picture, (x, y), radius, strength)
        if strength > 0.75:
            blind = radius * np.sqrt(np.log(strength / 0.75))
            cv2.circle(self.owners, (round(x), round(y)), round(blind), (_COVERED,), -1)

    def _photographed(self) -> Scene:
        rng, places = self.rng, self.board.places
        assert places.field_radius
        # The taught radius is only roughly right.
        scale = FIELD_RADIUS_PX / places.field_radius * rng.uniform(0.87, 1.15)
        empty = self.board.picture.copy()
        if rng.random() < 0.2:
            clutter.shade(empty, rng, self._near_a_field(), _PX_PER_MM)
        if rng.random() < 0.1:
            x, y = self._near_a_field()
            add_glare(empty, (x, y), rng.uniform(30, 110), rng.uniform(0.1, 0.45))
        corners = (np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * self.size).astype(np.float32)
        astray = corners + rng.normal(0, rng.choice([0.3, 0.8, 1.8]), (4, 2)).astype(np.float32)
        slip = cv2.getPerspectiveTransform(corners, astray)
        empty = np.asarray(
            cv2.warpPerspective(empty, slip, self.size.tolist(), borderMode=cv2.BORDER_REPLICATE)
        )
        frame, reference = (self._shot(picture, scale) for picture in (self.picture, empty))
        pair = side_by_side(light_change(reference, frame).undo(frame), reference, white_of(reference))

        stones = np.array(self.stones)
        areas = np.bincount(self.owners.clip(0).ravel(), minlength=len(stones) + 1)[1:]
        stones[:, 5] = areas / (np.pi * stones[:, 4] ** 2)
        stones[:, :4] = (stones[:, :4] + 0.5) * scale - 0.5
        stones[:, 4] *= scale
        covered = _resized((self.owners == _COVERED).astype(np.uint8) * 255, scale)
        return Scene(pair, covered, stones, np.array([field.at for field in places.fields]) * scale)

    def _shot(self, picture: Picture, scale: float) -> Picture:
        shot = photograph(picture, self.rng, self.rng.uniform(0.3, 1.15))
        if self.rng.random() < 0.2:
            shot = np.asarray(cv2.GaussianBlur(shot, (0, 0), self.rng.uniform(0.8, 1.8)))
        return _resized(shot, scale)


def _resized(picture: Picture, scale: float) -> Picture:
    return np.asarray(cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA))
