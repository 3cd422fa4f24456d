"""What else comes between the camera and the table: arms, cards, mugs, shadows and tinted light."""

from collections.abc import Callable
from functools import partial

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from companion.sim.board_pen import BoardPen, Points, rounded_box, rounded_shape, turned
from companion.sim.canvas import Picture, hsv, placement, random_colour, smooth_noise
from training.real_photos import RealPhotos

# Draws with the first pen and masks with the second, and returns its height in millimetres.
_Drawing = Callable[[BoardPen, BoardPen, Generator, Points], float]


def cover(
    picture: Picture,
    rng: Generator,
    at: Points,
    px_per_mm: float,
    real: RealPhotos | None,
    cards: bool = True,
) -> Picture:
    """Draws something opaque near `at`, with its shadow, and returns its mask."""
    layer, mask = picture.copy(), np.zeros(picture.shape[:2], np.uint8)
    kinds: list[_Drawing] = [_arm, _arm, *[_card] * 2 * cards, _mug]
    if real:
        kinds += [partial(_real_arm, real)] * 4 + [partial(_scrap, real)]
    draw = kinds[rng.integers(len(kinds))]
    height_mm = draw(BoardPen(layer, px_per_mm), BoardPen(mask, px_per_mm), rng, at / px_per_mm)
    cast = rng.normal(0, 0.6, 2) * height_mm * px_per_mm
    darken(picture, mask, cast, 1 + height_mm * rng.uniform(0.05, 0.4), rng.uniform(0.1, 0.6))
    alpha = cv2.GaussianBlur(mask, (0, 0), rng.uniform(0.4, 1 + height_mm / 15)).astype(np.float32) / 255
    if height_mm >= 10 and rng.random() < 0.4:
        # It moves, and is smeared along its way.
        way = (1, int(rng.integers(5, 36)))[:: rng.choice([1, -1])]
        layer, alpha = (
            np.asarray(cv2.blur(layer, way), np.uint8),
            np.asarray(cv2.blur(alpha, way), np.float32),
        )
    picture[:] = cv2.blendLinear(layer, picture, alpha, 1 - alpha)
    return mask


def shade(picture: Picture, rng: Generator, at: Points, px_per_mm: float) -> None:
    """The shadow of an arm that is itself out of view. It hides nothing."""
    mask = np.zeros(picture.shape[:2], np.uint8)
    _arm(BoardPen(picture.copy(), px_per_mm), BoardPen(mask, px_per_mm), rng, at / px_per_mm)
    darken(picture, mask, np.zeros(2), rng.uniform(2, 25), rng.uniform(0.15, 0.62), rng.normal(1, 0.08, 3))


def darken(
    picture: Picture, mask: Picture, cast: Points, blur: float, darkness: float, tint: ArrayLike = (1, 1, 1)
) -> None:
    size = mask.shape[::-1]
    small = cv2.warpAffine(mask, np.column_stack([np.eye(2), cast]) / 4, (size[0] // 4, size[1] // 4))
    lost = cv2.GaussianBlur(small, (0, 0), blur / 4)[..., None] * np.multiply(tint, darkness / 255)
    picture[:] = cv2.multiply(picture, cv2.resize((1 - lost).astype(np.float32), size), dtype=cv2.CV_8U)


def colour_change(rng: Generator, strength: float) -> Points:
    """A matrix that shifts white, saturation and hues."""
    saturation, hues = np.exp(rng.normal(-0.03, 0.1) * strength), rng.normal(0, 0.04 * strength, (3, 3))
    mixing = saturation * np.eye(3) + (1 - saturation) / 3 + hues - hues.mean(axis=1, keepdims=True)
    return np.asarray(mixing * np.exp(rng.normal(0, 0.03 * strength, (3, 1))))


def _skin(rng: Generator, beneath: Picture) -> Points:
    """Of any person, or of the very colour that it lies on."""
    if rng.random() < 0.15:
        return np.asarray(np.array(cv2.mean(beneath)[:3]) * rng.uniform(0.8, 1.2) + 8)
    return np.array(hsv(rng.uniform(-5, 32), rng.uniform(0.12, 0.62), rng.uniform(0.2, 0.97)), float)


def _real_arm(real: RealPhotos, ink: BoardPen, mask: BoardPen, rng: Generator, at: Points) -> float:
    """A photographed palm in another skin, on a drawn arm, perhaps in a sleeve of real cloth."""
    palm, skin = real.palm(rng), _skin(rng, ink.picture)
    size, inside = mask.picture.shape[::-1], palm[..., 3] > 127
    placing = placement(
        palm, tuple(at * ink.px_per_mm), rng.uniform(0, 7), rng.uniform(1.9, 3.4) * ink.px_per_mm
    )
    shades = (palm[..., :3] / palm[inside, :3].mean(axis=0)) ** rng.uniform(0.4, 1.3)
    shades[cv2.erode(palm[..., 3], np.ones((3, 3), np.uint8)) < 128] = rng.uniform(0.7, 1)
    painted = np.clip(shades * skin, 0, 255).astype(np.uint8)
    ink.picture[:] = cv2.warpAffine(painted, placing, size, borderMode=cv2.BORDER_REPLICATE)
    rows, columns = np.nonzero(inside)
    wrist = np.array([columns[rows > rows.max() - 4].mean(), rows.max()])
    arm = (
        np.column_stack([wrist + np.array([(0, 4), (0, 25), (0, 200)]), np.ones(3)])
        @ placing.T
        / ink.px_per_mm
    )
    outline = cv2.warpAffine(cv2.GaussianBlur(palm[..., 3], (0, 0), 0.7), placing, size)
    mask.picture[outline > 140] = 255
    mask.line(arm, (255,), 56)
    for width, light in ((58, 0.75), (46, 0.9), (30, 1)):
        ink.line(arm, tuple(skin * light), width)
    if rng.random() < 0.5:
        sleeve = BoardPen(np.zeros_like(mask.picture), ink.px_per_mm)
        sleeve.line(arm[1:], (255,), rng.uniform(70, 110))
        cv2.copyTo(real.view(rng, *size), sleeve.picture, ink.picture)
        mask.picture |= sleeve.picture
    return rng.uniform(10, 50)


def _scrap(real: RealPhotos, ink: BoardPen, mask: BoardPen, rng: Generator, at: Points) -> float:
    """A thing of any shape and pattern, larger than a stone."""
    outline = rounded_shape(rng.uniform(1, 6), corners=int(rng.integers(4, 14))) * rng.uniform(22, 70, 2)
    mask.fill(turned(outline, rng.uniform(0, 7)) + at, (255,))
    ink.picture[:] = real.view(rng, *mask.picture.shape[::-1])
    return rng.uniform(0, 15)


def _arm(ink: BoardPen, mask: BoardPen, rng: Generator, at: Points) -> float:
    turn, size = rng.uniform(0, 2 * np.pi), rng.uniform(0.7, 1.25)
    skin = _skin(rng, ink.picture)

    def limb(points: list[tuple[float, float]], width: float, colour: Points) -> None:
        path = turned(points, turn) * size + at
        mask.line(path, (255,), width * size)
        for share, light in ((1, 0.72), (0.82, 0.88), (0.55, 1)):
            ink.line(path, tuple(colour * light), width * size * share)

    spread, nail = rng.uniform(0, 0.3), skin * 0.6 + rng.choice([90, 90, 0]) * rng.uniform(0.8, 1.1, 3)
    for finger in (-1.5, -0.5, 0.5, 1.5):
        length = rng.uniform(20, 80)
        tip = (finger * (18 + spread * length), 50 - length)
        limb([(finger * 18, 60), tip], rng.uniform(15, 19), skin)
        ink.fill(turned(rounded_shape(2.5) * (4.5, 6) + tip, turn) * size + at, tuple(nail))
    limb([(30, 115), (rng.uniform(40, 80), rng.uniform(45, 80))], 21, skin)
    limb([(0, 85), (0, 110)], 76, skin)
    limb([(0, 120), (0, 400)], 58, skin)
    if rng.random() < 0.6:
        limb([(0, rng.uniform(175, 230)), (0, 400)], 80, np.array(random_colour(rng), float))
    height, width = mask.picture.shape
    grain = np.exp(smooth_noise(rng, height, width, rng.uniform(5, 25)) * rng.uniform(0.01, 0.07))
    ink.picture[:] = cv2.multiply(ink.picture, cv2.merge([grain, grain, grain]), dtype=cv2.CV_8U)
    return rng.uniform(10, 50)


def _card(ink: BoardPen, mask: BoardPen, rng: Generator, at: Points) -> float:
    turn, paper = rng.uniform(0, 2 * np.pi), tuple(rng.uniform(225, 250) + rng.uniform(-5, 5, 3))
    for _ in range(rng.choice([1, 1, 2, 3])):
        at, turn = at + turned((14, 0), turn), turn + rng.normal(0, 0.1)
        outline = turned(rounded_box(56, 87, 4), turn) + at
        mask.fill(outline, (255,))
        ink.fill(outline, paper)
        ink.line(outline, (170, 170, 170), 0.4, closed=True)
        colour = hsv(rng.uniform(0, 360), rng.uniform(0.6, 1), rng.uniform(0.5, 1))
        if rng.random() < 0.45:
            ground = hsv(225, 0.7, rng.uniform(0.25, 0.5)) if rng.random() < 0.6 else random_colour(rng)
            border = rng.uniform(0, 7)
            ink.fill(turned(rounded_box(56 - border, 87 - border, 3), turn) + at, ground)
        round_sign, number = rng.random() < 0.25, str(rng.integers(1, 16))
        for x, y, tall in ((0, 0, 20), (-19, -34, 8), (19, -34, 8), (-19, 34, 8), (19, 34, 8)):
            spot = turned((x, y), turn) + at
            if round_sign:
                ink.fill(rounded_shape(rng.uniform(0.8, 2.5), turn) * tall * 0.6 + spot, colour)
            else:
                ink.write(number, spot, tall, colour, turn)
    return rng.uniform(0, 4)


def _mug(ink: BoardPen, mask: BoardPen, rng: Generator, at: Points) -> float:
    outline = rounded_shape(rng.choice([2, 2, 6]), rng.uniform(0, 3)) * rng.uniform(28, 45)
    mask.fill(outline + at, (255,))
    ink.fill(outline + at, random_colour(rng))
    ink.fill(outline * rng.uniform(0.7, 0.92) + at + rng.normal(0, 1.5, 2), random_colour(rng))
    return 30.0
