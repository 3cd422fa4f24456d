"""Parts of empty boards: invented Level 8 boards, and the print of any other game."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np
from msgspec.structs import replace
from numpy.random import Generator

from companion.sim.board import random_board
from companion.sim.board_pen import BoardPen, Ink, rounded_box, rounded_shape, turned
from companion.sim.canvas import Picture, hsv, random_colour, smooth_noise
from companion.sim.surfaces import random_surface
from companion.table.layout import Field
from training.real_photos import RealPhotos

PX_PER_MM = 1.45  # About twice as fine as the model's input.
SIDE = 288  # Pixels.
_PARTS_OF_A_BOARD = 12


@dataclass(frozen=True)
class BoardPrint:
    picture: Picture
    fields: tuple[Field, ...]
    radius: float  # Of a usual field. The start and the level fields are larger.


def random_prints(rng: Generator, real: RealPhotos | None) -> Iterator[BoardPrint]:
    board = random_board(rng, PX_PER_MM)
    fields, last = board.places.fields, np.array(board.picture.shape[1::-1]) - SIDE
    for _ in range(_PARTS_OF_A_BOARD):
        around = fields[rng.integers(len(fields))].at + rng.normal(0, 30, 2) - SIDE / 2
        left, top = np.clip(around, 0, last).astype(int).tolist()
        moved = (replace(field, at=(field.at[0] - left, field.at[1] - top)) for field in fields)
        picture = board.picture[top : top + SIDE, left : left + SIDE]
        yield BoardPrint(picture, tuple(filter(_is_in_view, moved)), fields[1].radius)
        yield _other_game(rng, real)


def _is_in_view(field: Field) -> bool:
    return min(field.at) >= 0 and max(field.at) < SIDE - 1


def _other_game(rng: Generator, real: RealPhotos | None) -> BoardPrint:
    """Squares or discs in a grid, chequered or many-coloured, plain or with dots and letters, on any art."""
    art = real.view(rng, SIDE, SIDE) if real and rng.random() < 0.6 else random_surface(rng, SIDE, SIDE)
    pen, radius, turn = BoardPen(art), 19 * PX_PER_MM, rng.uniform(0, 7) * (rng.random() < 0.6)
    pitch = radius * rng.choice([rng.uniform(0.9, 1.3), rng.uniform(1.9, 2.6), rng.uniform(1.9, 2.6)])
    width = pitch * min(1, rng.uniform(0.7, 1.4))
    shape = rounded_box(width, width, 1) if rng.random() < 0.75 else rounded_shape() * width / 2
    inks, printed = [_ink(rng) for _ in range(rng.integers(1, 5))], rng.choice([0, 0.5, 0.8, 1, 1])
    sign, signs, lined = _ink(rng), rng.choice(["", "", "dots", "letters"]), rng.random() < 0.4
    for cell in np.indices((15, 15)).reshape(2, -1).T - 7:
        at = turned(cell * pitch, turn) + SIDE / 2
        if np.abs(at - SIDE / 2).max() > SIDE / 2 + pitch or rng.random() >= printed:
            continue
        pen.fill(
            turned(shape, turn) + at, inks[cell.sum() % 2 if len(inks) == 2 else rng.integers(len(inks))]
        )
        if lined:
            pen.line(turned(shape, turn) + at, sign, 1, closed=True)
        if signs == "letters":
            pen.write(str(rng.integers(20)), at, width * 0.4, sign, turn)
        for dot in rng.integers(-1, 2, (rng.integers(7) if signs == "dots" else 0, 2)):
            pen.fill(rounded_shape(corners=12) * width * 0.1 + turned(dot * width * 0.28, turn) + at, sign)
    grain = 1 + rng.uniform(0, 0.06) * smooth_noise(rng, SIDE, SIDE, rng.uniform(2, 30))
    picture = np.asarray(cv2.multiply(art, cv2.merge([grain] * 3), dtype=cv2.CV_8U), np.uint8)
    steps = (np.indices((7, 7)).reshape(2, -1).T - 3) * pitch * np.ceil(1.9 * radius / pitch)
    fields = (Field((x, y), radius) for x, y in (turned(steps, turn) + SIDE / 2).tolist())
    return BoardPrint(picture, tuple(filter(_is_in_view, fields)), radius)


def _ink(rng: Generator) -> Ink:
    hue = rng.uniform(0, 360)
    pale, dark = (
        hsv(hue, rng.uniform(0, 0.4), rng.uniform(0.7, 1)),
        hsv(hue, rng.random(), rng.uniform(0.05, 0.3)),
    )
    return (pale, dark, random_colour(rng))[rng.integers(3)]
