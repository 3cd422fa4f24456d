"""Crowded parts of boards beside their empty selves, as the stone model will be shown them."""

from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from companion.rules.setup import STONE_COLOURS
from companion.sim.board_pen import BoardPen, Ink, Points
from companion.sim.canvas import Picture, hsv, random_colour, smooth_noise
from companion.sim.dice import DiePose, draw_body, draw_shadow
from companion.sim.die_looks import DieLook, random_die_look, random_lighting
from companion.sim.optics import add_glare, record
from companion.sim.stones import any_kind, draw_stone, random_paint, silhouette, spots_on
from companion.table.layout import Field
from companion.vision.board.stone_input import FIELD_RADIUS_PX
from training import clutter
from training.real_photos import RealPhotos
from training.stones.prints import PX_PER_MM, SIDE, BoardPrint, random_prints

_COVERED, _OTHER = -1, -2


@dataclass(frozen=True)
class StoneScene:
    pair: Picture  # H x W x 6.
    masks: Picture  # H x W x 2, 0-255: covered, and changed.
    stones: Points  # A row each: top x, y, foot x, y, radius, and the share of its top in view.


def random_scenes(rng: Generator, real: RealPhotos | None) -> list[StoneScene]:
    return [_Game(board, rng, real).scene() for board in random_prints(rng, real)]


class _Game:
    def __init__(self, board: BoardPrint, rng: Generator, real: RealPhotos | None) -> None:
        self.board, self.rng, self.real = board, rng, real
        self.picture = board.picture.copy()
        # Who owns each pixel: a stone's top by its number from 1, or one of the other kinds of thing.
        self.owners = np.zeros((SIDE, SIDE), np.int16)
        self.stones: list[list[float]] = []
        self.lean = rng.normal(0, 0.3, 2)

    def scene(self) -> StoneScene:
        rng = self.rng
        for field in sorted(self.board.fields, key=lambda field: -float(self.lean @ field.at)):
            roomy, chance = field.radius > 1.2 * self.board.radius, rng.random()
            if chance < 0.05:
                self._die(field.at + rng.normal(0, field.radius * 0.4, 2))
            elif chance < (0.92 if roomy else 0.6):
                self._stones(field, int(rng.integers(1, 7)) if roomy else 1 + (rng.random() < 0.1))
        if rng.random() < 0.35:
            clutter.shade(self.picture, rng, self._anywhere(), PX_PER_MM)
        if rng.random() < 0.45:
            self.owners[clutter.cover(self.picture, rng, self._anywhere(), PX_PER_MM, self.real) > 127] = (
                _COVERED
            )
        if rng.random() < 0.12:
            self._glare()
        return self._photographed()

    def _anywhere(self) -> Points:
        return self.rng.uniform(0, SIDE, 2)

    def _die(self, at: Points) -> None:
        rng = self.rng
        lean = (self.lean[0], self.lean[1])
        pose = DiePose((at[0], at[1]), rng.uniform(12, 20) * PX_PER_MM, rng.uniform(0, 7), lean)
        look, lighting = random_die_look(rng) if rng.random() < 0.6 else DieLook(), random_lighting(rng)
        draw_shadow(self.picture, pose, look, lighting)
        before = self.picture.copy()
        draw_body(self.picture, int(rng.integers(1, 7)), pose, look, lighting, rng)
        self.owners[cv2.cvtColor(cv2.absdiff(before, self.picture), cv2.COLOR_BGR2GRAY) > 0] = _OTHER

    def _paint(self, field: Field) -> Ink:
        rng, chance = self.rng, self.rng.random()
        if chance < 0.12:
            x, y = np.clip(field.at + field.radius * np.array([0.7, 0.2]), 0, SIDE - 1).astype(int)
            return tuple(
                np.clip(self.board.picture[y, x] * rng.uniform(0.8, 1.15) + rng.normal(0, 9, 3), 0, 255)
            )
        if chance < 0.25:
            return random_colour(rng)
        if chance < 0.4:  # Black, as a lamp shows it.
            return hsv(rng.uniform(0, 360), rng.uniform(0, 0.35), rng.uniform(0.08, 0.5))
        return random_paint(rng, rng.choice(STONE_COLOURS))

    def _stones(self, field: Field, count: int) -> None:
        rng = self.rng
        kind = any_kind(rng, self.board.radius / PX_PER_MM)
        if count > 1:
            kind = replace(
                kind, radius_mm=min(kind.radius_mm, field.radius * (0.37 if count > 3 else 0.5) / PX_PER_MM)
            )
        radius = kind.radius_mm * PX_PER_MM
        feet = spots_on(field, count, radius, rng.uniform(0, 7))
        feet = feet + rng.normal(0, field.radius * 0.27 if count == 1 else radius * 0.07, feet.shape)
        shadow, shade = rng.normal(0, 0.6, 2), rng.uniform(0.02, 0.6) * (1 - kind.clarity)
        stacked = 2 if rng.random() < (0.5 if count == 1 else 0.2) else 1
        for foot in sorted(feet, key=lambda at: -float(self.lean @ at)):
            paint, at, turn = self._paint(field), foot, rng.uniform(0, 7)
            # Some are stacked askew, or on another player's stone.
            for layer in [1, 1] if rng.random() < 0.13 else [stacked]:
                top = draw_stone(
                    *(self.picture, at, PX_PER_MM, paint, kind),
                    stacked=layer, lean=self.lean, shadow=shadow, shade=shade, turn=turn,
                )  # fmt: skip
                body = np.rint(silhouette(kind, at, top, radius, turn)).astype(np.int32)
                cv2.fillPoly(self.owners, [body], (_OTHER,))
                at = top + rng.uniform(-0.3, 0.3, 2) * radius
                paint = paint if rng.random() < 0.7 else self._paint(field)
            seen_radius = radius * (0.68 if kind.shape == "pawn" else 1)
            self.stones.append([*top, *foot, seen_radius, 0])
            cv2.circle(
                self.owners, np.rint(top).astype(int).tolist(), round(seen_radius), (len(self.stones),), -1
            )

    def _glare(self) -> None:
        (x, y), radius, strength = self._anywhere(), self.rng.uniform(20, 110), self.rng.uniform(0.1, 1.3)
        add_glare(self.picture, (x, y), radius, strength)
        if strength > 0.75:
            blind = radius * np.sqrt(np.log(strength / 0.75))
            cv2.circle(self.owners, (round(x), round(y)), round(blind), (_COVERED,), -1)

    def _taught(self) -> Picture:
        """The empty board with its own shadows and sheen, and a little out of register."""
        rng, empty = self.rng, self.board.picture.copy()
        if rng.random() < 0.12:
            clutter.shade(empty, rng, self._anywhere(), PX_PER_MM)
        if rng.random() < 0.1:
            x, y = self._anywhere()
            add_glare(empty, (x, y), rng.uniform(30, 110), rng.uniform(0.1, 0.45))
        if rng.random() < 0.15:  # A stone was left on it. Its place differs, but holds no stone.
            at, kind = self._anywhere(), any_kind(rng)
            draw_stone(empty, at, PX_PER_MM, random_colour(rng), kind)
            gone = BoardPen(np.zeros((SIDE, SIDE), np.uint8))
            gone.fill(silhouette(kind, at, at, kind.radius_mm * PX_PER_MM, 0), (255,))
            self.owners[(gone.picture > 127) & (self.owners == 0)] = _OTHER
        corners = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32) * SIDE
        astray = rng.normal(0, 1, (4, 2)) * 0.6 + rng.normal(0, 1, 2)
        astray = corners + (astray * rng.choice([0.3, 0.8, 1.6])).astype(np.float32)
        slip = cv2.getPerspectiveTransform(corners, astray)
        return np.asarray(cv2.warpPerspective(empty, slip, (SIDE, SIDE), borderMode=cv2.BORDER_REPLICATE))

    def _photographed(self) -> StoneScene:
        rng = self.rng
        # The taught radius is only roughly right, and a slanting view makes the board wider than deep.
        scale = FIELD_RADIUS_PX / self.board.radius * rng.uniform(0.85, 1.2)
        slant = np.exp(rng.uniform(0, 0.22) * (rng.random() < 0.4))
        size = np.rint(SIDE * scale * np.array([slant, 1 / slant])).astype(int)
        lamp = clutter.colour_change(rng, 1.5) * rng.uniform(0.7, 1.05)
        harshness, haze = rng.uniform(0.2, 1.1), 50 * rng.random() ** 3
        crispness, shots = max(0, rng.uniform(-1.2, 1.5)), []
        for picture in (self.picture, self._taught()):
            # Between the two lies only what matching the light leaves over.
            lit = cv2.transform(picture, np.column_stack([lamp * (1 - haze / 255), np.full(3, haze)]))
            shot = record(_mismatched(np.asarray(lit, np.uint8), rng), rng, harshness)
            if rng.random() < 0.2:
                shot = np.asarray(cv2.GaussianBlur(shot, (0, 0), rng.uniform(0.8, 2)))
            # A picture that needed no shrinking keeps its camera's sharpening.
            shot = _resized(shot, size)
            soft = cv2.GaussianBlur(shot, (0, 0), 0.9)
            shots.append(cv2.addWeighted(shot, 1 + crispness, soft, -crispness, 0))

        stones = np.array(self.stones).reshape(-1, 6)
        areas = np.bincount(self.owners.clip(0).ravel(), minlength=len(stones) + 1)[1:]
        stones[:, 5] = areas / (np.pi * stones[:, 4] ** 2)
        stones[:, :4] = (stones[:, :4] + 0.5) * np.tile(size / SIDE, 2) - 0.5
        stones[:, 4] *= scale
        masks = np.dstack([self.owners == _COVERED, self.owners != 0])
        return StoneScene(np.dstack(shots), _resized(masks.astype(np.uint8) * 255, size), stones)


def _mismatched(picture: Picture, rng: Generator) -> Picture:
    strength = rng.choice([0.2, 0.6, 1.4])
    curve = 150 * (np.arange(256) / 150) ** np.exp(rng.normal(0, 0.08 * strength)) + rng.normal(
        0, 4 * strength
    )
    toned = cv2.LUT(
        cv2.transform(picture, clutter.colour_change(rng, strength)), curve.clip(0, 255).astype(np.uint8)
    )
    shade = np.exp(smooth_noise(rng, 12, 12, rng.uniform(3, 10)) * 0.06 * strength)
    gain = cv2.resize(cv2.merge([shade.astype(np.float32)] * 3), (SIDE, SIDE))
    return np.asarray(cv2.multiply(toned, gain, dtype=cv2.CV_8U), np.uint8)


def _resized(picture: Picture, size: NDArray[np.int_]) -> Picture:
    return np.asarray(cv2.resize(picture, size.tolist(), interpolation=cv2.INTER_AREA))
