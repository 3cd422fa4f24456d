"""An invented board on a table under a camera, with stones on it. For testing how the board is seen."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from companion.sim.board import InventedBoard
from companion.sim.board_pen import Ink, Points
from companion.sim.canvas import Affine, Picture, paste, placement
from companion.sim.dice import DiePose, draw_die
from companion.sim.stones import STONE_PAINTS, USUAL_STONES, StoneKind, draw_stone, spots_on
from companion.table.geometry import Point
from companion.table.layout import LEVEL_FIELDS, TRACK_FIELDS, Places
from companion.table.view import SeenStones

_DIE_MM = 16
_MESH = 8
_FLOOR = (70, 74, 78)


@dataclass(frozen=True)
class Overhead:
    """A camera over the table's middle. Unless it is moved, its picture is the table's own."""

    shift: Point = (0, 0)  # In pixels.
    turn: float = 0.0
    zoom: float = 1.0
    tilt: Point = (0, 0)  # Radians, towards the right and the bottom.
    barrel: float = 0.0  # The picture's corners show what lies this share farther out.
    focal: float = 1.33  # In half diagonals.

    def to_table(self, pixels: ArrayLike, size: tuple[int, int]) -> Points:
        middle, half = (np.array(size) - 1) / 2, np.hypot(*size) / 2
        centred = (np.reshape(pixels, (-1, 2)) - middle) / half
        centred = centred * (1 + self.barrel * (centred**2).sum(axis=1, keepdims=True))
        turning = cv2.Rodrigues(np.array([-self.tilt[1], self.tilt[0], self.turn]))[0]
        rays = np.column_stack([centred, np.full(len(centred), self.focal)]) @ turning.T
        flat = rays[:, :2] / rays[:, 2:] - turning[:2, 2] / turning[2, 2]
        return np.asarray(flat * self.focal * half / self.zoom + middle + self.shift)

    def to_picture(self, point: Point, size: tuple[int, int]) -> Point:
        guess = np.array(size) / 2
        for _ in range(8):
            here, *beside = self.to_table(guess + np.array([(0, 0), (1, 0), (0, 1)]), size)
            guess = guess + np.linalg.solve((np.array(beside) - here).T, point - here)
        return float(guess[0]), float(guess[1])

    def see(self, table: Picture) -> Picture:
        height, width = table.shape[:2]
        # The map is smooth, so it is computed on a mesh that reaches a little past the picture.
        knots = (np.indices((width // _MESH + 3, height // _MESH + 3)).T - 0.5) * _MESH - 0.5
        source = self.to_table(knots, (width, height)).reshape(knots.shape)
        x, y = (
            cv2.resize(np.ascontiguousarray(axis.T, np.float32), None, fx=_MESH, fy=_MESH)[_MESH:, _MESH:][
                :height, :width
            ]
            for axis in source.T
        )
        return np.asarray(cv2.remap(table, x, y, cv2.INTER_LINEAR, borderValue=_FLOOR), np.uint8)


@dataclass(frozen=True)
class BoardScene:
    board: InventedBoard
    surface: Picture  # At the board's scale.
    camera: Overhead = Overhead()
    board_shift: Point = (0, 0)  # From the table's middle, in pixels.
    board_turn: float = 0.0
    kind: StoneKind = USUAL_STONES
    paints: Mapping[str, Ink] = field(default_factory=STONE_PAINTS.copy)

    @property
    def size(self) -> tuple[int, int]:
        return self.surface.shape[1], self.surface.shape[0]

    @property
    def places(self) -> Places:
        """Truly, in the camera's picture."""
        return self._on_table.moved(lambda at: self.camera.to_picture(at, self.size))

    def picture(
        self, rng: Generator, stones: SeenStones | None = None, dice_on: Sequence[int] = ()
    ) -> Picture:
        """Before light and noise. `dice_on` names track fields."""
        table, places, scale = self.surface.copy(), self._on_table, self.board.px_per_mm
        sprite = np.asarray(cv2.cvtColor(self.board.picture, cv2.COLOR_BGR2BGRA), np.uint8)
        paste(table, sprite, self._placing, (scale, scale), 0.3)
        height = self.camera.focal * np.hypot(*self.size) / 2
        under_camera = np.array(self.size) / 2 + self.camera.shift - np.tan(self.camera.tilt) * height
        shadow, radius = rng.normal(0, 0.35, 2), self.kind.radius_mm * scale
        for number, colours in _by_field(stones or SeenStones()).items():
            spot = places.fields[number]
            feet = spots_on(spot, len(colours), radius, rng.uniform(0, 7))
            feet = feet + rng.uniform(-1, 1, 2) * spot.radius * (0.3 if len(colours) == 1 else 0.03)
            for at, (colour, stacked) in sorted(
                zip(feet, colours, strict=True), key=lambda stone: -np.linalg.norm(stone[0] - under_camera)
            ):
                lean, paint = (at - under_camera) / height, self.paints[colour]
                draw_stone(table, at, scale, paint, self.kind, stacked=stacked, lean=lean, shadow=shadow)
        for number in dice_on:
            pose = DiePose(places.track[number].at, _DIE_MM * scale, rng.uniform(0, 7))
            draw_die(table, int(rng.integers(1, 7)), pose)
        return table if self.camera == Overhead() else self.camera.see(table)

    @property
    def _placing(self) -> Affine:
        x, y = (np.array(self.size) - 1) / 2 + self.board_shift
        return placement(self.board.picture, (x, y), self.board_turn)

    @property
    def _on_table(self) -> Places:
        placing = self._placing

        def move(at: Point) -> Point:
            x, y = placing @ (*at, 1)
            return float(x), float(y)

        return self.board.places.moved(move)


def random_position(rng: Generator, colours: Sequence[str]) -> SeenStones:
    """Some towers still at the start, perhaps one split by a roll, and the level stones close together."""
    free = (1 + rng.permutation(TRACK_FIELDS - 1)).tolist()
    at_start = rng.choice([0, 0, 0, 0.3, 1])
    track: dict[str, tuple[int, ...]] = {c: (0 if rng.random() < at_start else free.pop(),) for c in colours}
    if rng.random() < 0.4:
        track[colours[0]] = tuple(sorted(free[:2]))
    lowest = int(rng.integers(1, LEVEL_FIELDS))
    return SeenStones(track, {c: min(LEVEL_FIELDS, lowest + int(rng.integers(3))) for c in colours})


def _by_field(stones: SeenStones) -> dict[int, list[tuple[str, int]]]:
    """Each stone's colour and height, with the level fields numbered on from the track."""
    standing: dict[int, list[tuple[str, int]]] = {}
    for colour, fields in stones.track.items():
        for number in fields:
            standing.setdefault(number, []).append((colour, 2 // len(fields)))
    for colour, level in stones.levels.items():
        standing.setdefault(TRACK_FIELDS + level - 1, []).append((colour, 1))
    return standing
