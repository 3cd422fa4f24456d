"""Things that are not dice but resemble them: counters, printed fields, tiles, words, knots and dots."""

import math
import string

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from companion.sim.canvas import Bgr, Picture, hsv, paste, placement, random_colour, rounded_mask
from companion.vision.dice import shrink

_SPRITE = 72
_MIDDLE = _SPRITE // 2
# Nothing that is just a dot or a ring: on a square, that would be a die.
_SIGNS = string.digits * 3 + "ABEFGHJKLMNRSVWXZ+?!*#%&<>=/()"
_FONTS = (cv2.FONT_HERSHEY_SIMPLEX, cv2.FONT_HERSHEY_DUPLEX, cv2.FONT_HERSHEY_TRIPLEX)


def draw_lookalike(picture: Picture, at: tuple[float, float], size: float, rng: Generator) -> None:
    kinds = (_disc, _disc, _tile, _tile, _tile_block, _slab, _dots, _finger, _word, _word, _knot, _burst)
    sprite = kinds[rng.integers(len(kinds))](rng)
    scale = size / _SPRITE
    if scale < 0.5:
        sprite, scale = np.asarray(cv2.pyrDown(sprite), np.uint8), 2 * scale
    angle = rng.uniform(0, math.tau)
    x, y = rng.normal(0, 0.06 * size, 2)
    if rng.random() < 0.35:  # its side shows
        side = (sprite * (*[rng.uniform(0.5, 0.9)] * 3, 1)).astype(np.uint8)
        paste(picture, side, placement(sprite, (at[0] + 2 * x, at[1] + 2 * y), angle, scale))
    paste(picture, sprite, placement(sprite, at, angle, scale), (x, y), max(0, rng.uniform(-0.3, 0.6)))


def draw_edges(picture: Picture, rng: Generator) -> None:
    """Long bands and lines, like the walls of a box or the edge of a board."""
    for _ in range(rng.integers(1, 4)):
        start, end = rng.integers(-60, len(picture) + 60, (2, 2)).tolist()
        cv2.line(picture, start, end, _colour(rng), int(np.exp(rng.uniform(0, 4))), cv2.LINE_AA)


def _colour(rng: Generator) -> Bgr:
    kind = rng.random()
    if kind < 0.25:
        return hsv(rng.uniform(20, 60), rng.uniform(0, 0.2), rng.uniform(0.7, 1))
    if kind < 0.45:
        return hsv(rng.uniform(0, 360), rng.uniform(0, 0.3), rng.uniform(0.03, 0.5))
    return hsv(rng.uniform(0, 360), rng.uniform(0.5, 1), rng.uniform(0.4, 1))


def _filled(mask: Picture, colour: Bgr) -> tuple[Picture, Picture]:
    return np.full((*mask.shape, 3), colour, np.uint8), mask


def _disc(rng: Generator) -> Picture:
    face, mask = _filled(rounded_mask(_SPRITE, _SPRITE, _MIDDLE), _colour(rng))
    if rng.random() < 0.5:
        cv2.circle(face, (_MIDDLE, _MIDDLE), _MIDDLE - 2, _colour(rng), int(rng.integers(2, 6)), cv2.LINE_AA)
    if rng.random() < 0.55:
        _sign(face, rng)
    if rng.random() < 0.45:  # a stone on a field, or a hole in a button
        middle = (_MIDDLE + rng.normal(0, 4, 2)).astype(int).tolist()
        thickness = int(rng.choice([-1, -1, -1, 2]))
        cv2.circle(face, middle, int(rng.integers(6, 27)), _colour(rng), thickness, cv2.LINE_AA)
    return np.dstack([face, mask])


def _tile(rng: Generator) -> Picture:
    height = int(_SPRITE * max(1, rng.uniform(0.8, 1.6)))
    face, mask = _filled(rounded_mask(_SPRITE, height, rng.uniform(0, 18)), _colour(rng))
    if rng.random() < 0.85:
        _sign(face[: rng.choice([_SPRITE * 3 // 4, height])], rng)
    if height > 1.3 * _SPRITE and rng.random() < 0.6:  # a playing card from afar
        ink = _colour(rng)
        for x in (4, _SPRITE - 16):
            for y in (16, height - 6):
                cv2.putText(face, str(rng.integers(10)), (x, y), _FONTS[1], 0.5, ink, 2, cv2.LINE_AA)
    return np.dstack([face, mask])


def _tile_block(rng: Generator) -> Picture:
    """Numbered tiles side by side, whose numerals lie like pips when seen from afar."""
    rows, columns, paper = rng.integers(1, 3), rng.integers(1, 4), _colour(rng)
    height = int(_SPRITE * rng.uniform(1, 1.5))
    tiles = []
    for _ in range(rows * columns):
        face, mask = _filled(rounded_mask(_SPRITE, height, 8), paper)
        _sign(face[:_SPRITE], rng)
        tiles.append(np.dstack([face, mask]))
    block = np.vstack([np.hstack(tiles[row::rows]) for row in range(rows)])
    return shrink(block, _SPRITE * rng.uniform(1, 1.4) / max(block.shape))


def _word(rng: Generator) -> Picture:
    """Print with nothing behind it: plain, outlined, or faint as if embossed."""
    letters = string.ascii_letters + "mmnniiuu" if rng.random() < 0.6 else _SIGNS + "+" * 10
    text = "".join(rng.choice(list(letters), rng.integers(2, 8)))
    font, thickness, scale = _FONTS[rng.integers(len(_FONTS))], int(rng.integers(2, 6)), rng.uniform(1, 2.4)
    (width, height), _ = cv2.getTextSize(text, font, scale, thickness)
    face, mask = _filled(np.zeros((2 * height + 8, width + 16), np.uint8), _colour(rng))
    cv2.putText(mask, text, (8, height * 3 // 2), font, scale, (255,), thickness, cv2.LINE_AA)
    if rng.random() < 0.4:
        face[mask > 127] = _colour(rng)
        mask = np.asarray(cv2.dilate(mask, np.ones((rng.integers(3, 8),) * 2, np.uint8)), np.uint8)
    return np.dstack([face, (mask * min(1, rng.uniform(0.1, 1.5))).astype(np.uint8)])


def _burst(rng: Generator) -> Picture:
    """A star of many colours on paper, as on a joker."""
    face, mask = _filled(rounded_mask(2 * _SPRITE, 2 * _SPRITE, 8), _colour(rng))
    rays = _star(rng) * rng.uniform(1.2, 1.6) + _SPRITE
    cv2.fillPoly(face, [(rays + rng.normal(0, 2, 2)).astype(np.int32)], _colour(rng), cv2.LINE_AA)
    for index, ray in enumerate(rays):
        wedge = np.array([(_SPRITE, _SPRITE), rays[index - 1], ray], np.int32)
        cv2.fillPoly(face, [wedge], hsv(360 * index / len(rays), 0.9, 0.9), cv2.LINE_AA)
    return np.dstack([face, mask])


def _knot(rng: Generator) -> Picture:
    """A dark spot in a faint halo: a knot in wood, a stain or a screw."""
    face, mask = _filled(np.zeros((_SPRITE, _SPRITE), np.uint8), hsv(25, rng.random(), rng.uniform(0, 0.3)))
    for low, high, strength in ((12, 32, rng.uniform(0, 70)), (3, 12, rng.uniform(120, 255))):
        axes = rng.integers(low, high, 2).tolist()
        cv2.ellipse(mask, (_MIDDLE, _MIDDLE), axes, 0, 0, 360, (strength,), -1, cv2.LINE_AA)
    return np.dstack([face, cv2.GaussianBlur(mask, (0, 0), rng.uniform(0.5, 2.5))])


def _slab(rng: Generator) -> Picture:
    """Something much larger than a die, with dots, signs or lines of print near its corners."""
    width, height = (int(n) for n in rng.integers(2 * _SPRITE, 3 * _SPRITE, 2))
    face, mask = _filled(rounded_mask(width, height, rng.uniform(2, 20)), _colour(rng))
    ink = _colour(rng)
    if rng.random() < 0.3:
        for y in range(20, height, int(rng.integers(12, 30))):
            words = "".join(rng.choice(list(string.ascii_lowercase + "  12345678"), 24))
            cv2.putText(face, words, (8, y), _FONTS[0], 0.45, ink, 1, cv2.LINE_AA)
        return np.dstack([face, mask])
    for rows in (np.s_[:_SPRITE], np.s_[-_SPRITE:]):
        for columns in (np.s_[:_SPRITE], np.s_[-_SPRITE:]):
            if rng.random() < 0.25:
                radius = int(rng.integers(5, 22))
                cv2.circle(face[rows, columns], (_MIDDLE, _MIDDLE), radius, ink, -1, cv2.LINE_AA)
            else:
                _sign(face[rows, columns], rng)
    return np.dstack([face, mask])


def _dots(rng: Generator) -> Picture:
    """Dots in a grid with no die under them: crumbs, polka dots, the holes of a coaster."""
    face, mask = _filled(np.zeros((2 * _SPRITE, 2 * _SPRITE), np.uint8), random_colour(rng))
    pitch, share = int(rng.integers(18, 44)), rng.uniform(0.2, 1.3)
    radius = int(pitch * rng.uniform(0.12, 0.42))
    for x in range(pitch // 2, 2 * _SPRITE - radius, pitch):
        for y in range(pitch // 2, 2 * _SPRITE - radius, pitch):
            if rng.random() < share:
                cv2.circle(mask, (x, y), radius, (255,), -1, cv2.LINE_AA)
    return np.dstack([face, mask])


def _finger(rng: Generator) -> Picture:
    hue, saturation, value = rng.uniform(8, 30), rng.uniform(0.25, 0.6), rng.uniform(0.3, 0.95)
    face, mask = _filled(rounded_mask(_SPRITE, 3 * _SPRITE, _MIDDLE), hsv(hue, saturation, value))
    nail = _colour(rng) if rng.random() < 0.3 else hsv(hue - 8, 0.7 * saturation, value + 0.08)
    cv2.ellipse(face, (_MIDDLE, 34), (20, 25), 0, 0, 360, nail, -1, cv2.LINE_AA)
    roundness = 1 - 0.4 * np.linspace(-1, 1, _SPRITE)[:, None] ** 2
    return np.dstack([(face * roundness).astype(np.uint8), mask])


def _sign(face: Picture, rng: Generator) -> None:
    """Prints a star, or one to three characters, in the middle."""
    height, width = face.shape[:2]
    ink = _colour(rng)
    if rng.random() < 0.2:
        star = _star(rng) + np.array([width, height]) / 2
        cv2.fillPoly(face, [star.astype(np.int32)], ink, cv2.LINE_AA)
        return
    text = "".join(rng.choice(list(_SIGNS), rng.choice([1, 1, 2, 2, 3])))
    font, thickness = _FONTS[rng.integers(len(_FONTS))], int(rng.integers(2, 6))
    scale = rng.uniform(0.9, 2.2) / len(text) ** 0.6
    (text_width, text_height), _ = cv2.getTextSize(text, font, scale, thickness)
    origin = (width - text_width) // 2, (height + text_height) // 2
    cv2.putText(face, text, origin, font, scale, ink, thickness, cv2.LINE_AA)


def _star(rng: Generator) -> NDArray[np.float64]:
    """Its corners, round (0, 0)."""
    points = 2 * int(rng.integers(4, 12))
    angles = np.arange(points) * math.tau / points
    radii = rng.uniform(15, 30) * np.where(np.arange(points) % 2, rng.uniform(0.35, 0.7), 1)
    return np.stack([radii * np.cos(angles), radii * np.sin(angles)], axis=1)
