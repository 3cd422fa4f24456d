"""Parts of a table in play beside their empty selves, with the kind of thing at each pixel."""

from typing import TypeVar

import cv2
import numpy as np
from numpy.random import Generator

from companion.sim.board_pen import BoardPen, Points, rounded_box, rounded_shape, turned
from companion.sim.canvas import Picture, paste, placement, random_colour, smooth_noise
from companion.sim.optics import add_glare
from companion.sim.props import PALM_MM
from companion.vision.table.kinds import MM_PER_PX, ChangeKind
from training import clutter
from training.changes.supplies import PX_PER_MM, SIDE, Supplies

_Thing = TypeVar("_Thing")

_BLINDING = 0.85  # A glare of this strength leaves too little contrast to read by.


def random_scene(rng: Generator, supplies: Supplies) -> Picture:
    """Seven channels: the frame, the empty table, and the kinds."""
    return _Table(rng, supplies).scene()


class _Table:
    def __init__(self, rng: Generator, supplies: Supplies) -> None:
        self.rng, self.supplies = rng, supplies
        self.deck = self._any(supplies.decks)
        self.picture = self._top()
        self.kinds = np.zeros((SIDE, SIDE), np.uint8)
        self.cast = rng.normal(0, 0.6, 2)

    def scene(self) -> Picture:
        rng = self.rng
        if on_board := rng.random() < 0.3:
            board = self._any(self.supplies.boards)
            placing = placement(board, self._anywhere(), rng.uniform(0, 7))
            cv2.warpAffine(board, placing, (SIDE, SIDE), self.picture, borderMode=cv2.BORDER_TRANSPARENT)
        empty = self._taught()
        for _ in range(rng.integers(6)):
            self._cards(self._anywhere(), rng.uniform(0, 7))
        for _ in range(rng.integers(5 if on_board else 2)):
            self._pieces()
        self._covers()
        if rng.random() < 0.45:
            self._shadow(self.picture)
        if rng.random() < 0.25:
            self._glass(self._place(on_cards=0.9))
        if rng.random() < 0.3:
            self._glare()
        return self._photographed(empty)

    def _any(self, things: list[_Thing]) -> _Thing:
        return things[self.rng.integers(len(things))]

    def _anywhere(self) -> tuple[float, float]:
        return self.rng.uniform(0, SIDE), self.rng.uniform(0, SIDE)

    def _top(self) -> Picture:
        top = np.rot90(self._any(self.supplies.tops), int(self.rng.integers(4))).copy()
        return np.asarray(cv2.transform(top, np.diag(np.exp(self.rng.normal(0, 0.04, 3)))), np.uint8)

    def _lay(
        self, sprite: Picture, at: Points, turn: float, kind: ChangeKind, height_mm: float, size: float = 1
    ) -> None:
        placing = placement(sprite, (at[0], at[1]), turn, PX_PER_MM * size)
        x, y = self.cast * height_mm * PX_PER_MM
        paste(self.picture, sprite, placing, (x, y), self.rng.uniform(0.1, 0.5) * bool(height_mm))
        self.kinds[cv2.warpAffine(sprite[..., 3].copy(), placing, (SIDE, SIDE)) > 90] = kind

    def _cards(self, at: tuple[float, float] | Points, turn: float) -> None:
        """A row, a fan, a pile, a heap or a lone card."""
        rng = self.rng
        count, faces = (
            rng.choice([1, 1, 2, 3, 4, 5, 7, 10, 15]),
            (self.deck[:1], self.deck[:3], *[self.deck[2:]] * 3),
        )
        step, bend, mess = (
            rng.choice([0, 1, 1, 1, 2.5]) * rng.uniform(8, 26),
            rng.normal(0, 0.08) * (rng.random() < 0.5),
            rng.random() ** 3 * (rng.random() < 0.6),
        )
        shown, place, height_mm = faces[rng.integers(5)], np.array(at), rng.choice([0, 0.5, 1.5])
        for _ in range(count):
            self._lay(self._any(shown), place, turn + rng.normal(0, 0.6 * mess), ChangeKind.CARD, height_mm)
            place = place + (turned((step, 0), turn) + rng.normal(0, 0.2 + 14 * mess, 2)) * PX_PER_MM
            turn += bend

    def _pieces(self) -> None:
        """Dice, or a crowd of stones."""
        rng, mask = self.rng, np.zeros_like(self.kinds)
        middle, radius, spread = (
            np.array(self._anywhere()) / PX_PER_MM,
            rng.uniform(6, 13),
            rng.uniform(10, 40),
        )
        shape, layer = rounded_shape(rng.choice([2, 6]), corners=12) * radius, self.picture.copy()
        for at in middle + rng.normal(0, spread, (rng.integers(1, 6), 2)):
            paint = np.array(random_colour(rng) if rng.random() < 0.7 else [rng.choice([25, 240])] * 3)
            for lift, light in ((0, 0.6), (1, 1)):
                outline = turned(shape, at[0]) + at + lift * rng.normal(0, 3, 2)
                BoardPen(layer, PX_PER_MM).fill(outline, tuple(paint * light))
                BoardPen(mask, PX_PER_MM).fill(outline, (255,))
        clutter.darken(self.picture, mask, self.cast * 8, 2, rng.uniform(0.1, 0.6))
        cv2.copyTo(layer, mask, self.picture)
        self.kinds[mask > 127] = ChangeKind.PIECE

    def _covers(self) -> None:
        rng = self.rng
        for _ in range(rng.choice([0, 1, 1, 2])):
            at, turn, chance = self._place(on_cards=0.4), rng.uniform(0, 7), rng.random()
            if chance < 0.45:
                mask = clutter.cover(self.picture, rng, at, PX_PER_MM, self.supplies.real, cards=False)
                self.kinds[mask > 127] = ChangeKind.COVER
            elif chance < 0.9:
                self._arm(at, turn)
            else:
                self._slab(at, turn)

    def _place(self, on_cards: float) -> Points:
        """Anywhere, or with that chance well inside some cards."""
        inside = cv2.erode((self.kinds == ChangeKind.CARD).astype(np.uint8), np.ones((21, 21), np.uint8))
        places = np.argwhere(inside)[:, ::-1].astype(float)
        if len(places) and self.rng.random() < on_cards:
            return np.asarray(places[self.rng.integers(len(places))])
        return np.array(self._anywhere())

    def _glass(self, at: Points) -> None:
        glass, size = self._any(self.supplies.glasses), self.rng.uniform(0.8, 1.25)
        self._lay(glass, at, self.rng.uniform(0, 7), ChangeKind.COVER, self.rng.uniform(2, 12), size)

    def _arm(self, at: Points, turn: float) -> None:
        rng, arm = self.rng, self._any(self.supplies.arms)[:600]
        if rng.random() < 0.3:  # Of the very colour that it lies on.
            gains = np.divide(cv2.mean(self.picture)[:3], arm[PALM_MM[1], PALM_MM[0], :3] + 1.0)
            arm = np.asarray(cv2.multiply(arm, (*(gains * rng.uniform(0.8, 1.15)), 1.0)), np.uint8)
        size = rng.uniform(0.75, 1.35)
        if rng.random() < 0.2:
            self._cards(at + turned((-10, PALM_MM[1] - 380), turn) * PX_PER_MM * size, turn)
        self._lay(arm, at, turn, ChangeKind.COVER, rng.uniform(5, 35), size)

    def _slab(self, at: Points, turn: float) -> None:
        """A phone, a pad or a box."""
        rng, mask = self.rng, np.zeros_like(self.kinds)
        outline = turned(rounded_box(rng.uniform(70, 200), rng.uniform(135, 260), 5), turn) + at / PX_PER_MM
        BoardPen(mask, PX_PER_MM).fill(outline, (255,))
        paint = random_colour(rng) if rng.random() < 0.4 else (int(rng.choice([20, 20, 45, 90, 235])),) * 3
        BoardPen(self.picture, PX_PER_MM).fill(outline, paint)
        self.kinds[mask > 127] = ChangeKind.COVER

    def _shadow(self, picture: Picture) -> None:
        rng = self.rng
        if rng.random() < 0.5:
            clutter.shade(picture, rng, np.array(self._anywhere()), PX_PER_MM)
            return
        mask, outline = np.zeros_like(self.kinds), rounded_shape(corners=16) * rng.uniform(25, 200, 2)
        BoardPen(mask).fill(turned(outline, rng.uniform(0, 7)) + self._anywhere(), (255,))
        tint = rng.normal(1, 0.05, 3)
        clutter.darken(picture, mask, np.zeros(2), rng.uniform(4, 50), rng.uniform(0.15, 0.68), tint)

    def _glare(self) -> None:
        (x, y), radius, strength = (
            self._place(on_cards=0.6),
            self.rng.uniform(10, 70),
            self.rng.uniform(0.15, 1.8),
        )
        add_glare(self.picture, (x, y), radius, strength)
        if strength > _BLINDING:
            blind = round(radius * np.sqrt(np.log(strength / _BLINDING)))
            cv2.circle(self.kinds, (round(x), round(y)), blind, (ChangeKind.GLARE,), -1)

    def _taught(self) -> Picture:
        """With its own shadows and sheen, and places where a card was painted over or has since gone."""
        rng, table = self.rng, self.picture
        self.picture = empty = table.copy()
        if rng.random() < 0.2:
            self._cards(self._anywhere(), rng.uniform(0, 7))
            if rng.random() < 0.7:
                cv2.copyTo(
                    cv2.blur(table, (45, 45)), cv2.dilate(self.kinds, np.ones((7, 7), np.uint8)), empty
                )
        self.picture, self.kinds[:] = table, ChangeKind.TABLE
        if rng.random() < 0.15:
            self._shadow(empty)
        if rng.random() < 0.1:
            add_glare(empty, self._anywhere(), rng.uniform(15, 70), rng.uniform(0.1, 0.9))
        astray = rng.choice([0.2, 0.5, 1.3])
        slip = placement(empty, tuple((SIDE - 1) / 2 + rng.normal(0, astray, 2)), rng.normal(0, astray / 200))
        return np.asarray(cv2.warpAffine(empty, slip, (SIDE, SIDE), borderMode=cv2.BORDER_REPLICATE))

    def _photographed(self, empty: Picture) -> Picture:
        rng = self.rng
        # The scale may be only guessed, and a slanting view makes the table wider than deep.
        size = np.rint(
            SIDE / (PX_PER_MM * MM_PER_PX) * np.exp(rng.uniform(-0.3, 0.3) + rng.uniform(-0.1, 0.1, 2))
        )
        width, height = size.astype(int).tolist()
        exposure = rng.choice([rng.uniform(0.7, 1.02)] * 4 + [rng.uniform(0.25, 0.7), rng.uniform(1, 1.2)])
        lamp, haze = clutter.colour_change(rng, 1.5) * exposure, 40 * rng.random() ** 3
        noise, shots = rng.uniform(0.3, 2.5), []
        for picture in (self.picture, empty):
            shot = cv2.resize(picture, (width, height), interpolation=cv2.INTER_AREA)
            if rng.random() < 0.4:
                shot = cv2.GaussianBlur(shot, (0, 0), rng.uniform(0.3, 0.8))
            # Between the two lies only what matching the light leaves over.
            left_over = rng.choice([0.1, 0.3, 0.8])
            mixing = clutter.colour_change(rng, left_over) @ lamp * (1 - haze / 255)
            lit = np.asarray(cv2.transform(shot.astype(np.float32), np.c_[mixing, [haze] * 3]), np.float32)
            lit *= np.exp(smooth_noise(rng, height, width, rng.uniform(25, 90)) * 0.07 * left_over)[..., None]
            lit += noise * rng.standard_normal(lit.shape, np.float32)
            shots.append(lit.clip(0, 255).astype(np.uint8))
        kinds = cv2.resize(self.kinds, (width, height), interpolation=cv2.INTER_NEAREST_EXACT)
        return np.dstack([*shots, kinds])
