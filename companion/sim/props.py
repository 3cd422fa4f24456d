"""What gets between the camera and the game: arms and drinking glasses. Sprites of one pixel a millimetre."""

import cv2
import numpy as np
from numpy.random import Generator

from companion.sim.canvas import Picture, hsv, smooth_noise
from companion.sim.surfaces import cloth

ARM_MM = (170, 1150)  # Width and length, up to the shoulder of someone leaning across the table.
PALM_MM = (85, 130)  # Where the middle of the palm is in the sprite.
GLASS_MM = 76

# From the knuckle to the tip, and the width, measured from the palm.
_FINGERS = (
    ((-29, -35), (-38, -100), 18),
    ((-9, -40), (-11, -116), 19),
    ((11, -38), (16, -108), 18),
    ((29, -30), (41, -84), 16),
    ((-30, 25), (-68, -28), 22),
)


def draw_arm(rng: Generator) -> Picture:
    """A right arm from above, fingers up, with any skin, and a sleeve of any length."""
    width, length = ARM_MM
    x, y = PALM_MM
    body = np.zeros((length, width), np.uint8)
    cv2.ellipse(body, (x, y), (42, 54), 0, 0, 360, (255,), -1, cv2.LINE_AA)
    spread = rng.uniform(0.7, 1)
    for (ax, ay), (bx, by), thickness in _FINGERS:
        cv2.line(body, (x + ax, y + ay), (x + round(bx * spread), y + by), (255,), thickness, cv2.LINE_AA)
    _taper(body, y + 30, 28, 56)
    cuff = y + int(rng.choice([75, 90, 140, 330]))
    sleeve = np.zeros_like(body)
    _taper(sleeve, cuff, 40, 70)
    body = np.maximum(body, sleeve)

    darkness = rng.random()
    skin = np.full((length, width, 3), hsv(rng.uniform(14, 28), 0.3 + 0.3 * darkness, 0.92 - 0.55 * darkness))
    colour = np.where(sleeve[..., None] > 127, cloth(rng, length, width), skin)
    roundness = np.minimum(cv2.distanceTransform(body, cv2.DIST_L2, 3) / 22, 1) ** 0.5
    folds = smooth_noise(rng, length, width, 14, 3) * np.where(sleeve > 127, 0.07, 0.015)
    shaded = np.clip(colour * (0.68 + 0.32 * roundness + folds)[..., None], 0, 255).astype(np.uint8)
    return np.dstack([shaded, cv2.GaussianBlur(body, (0, 0), 0.7)])


def _taper(mask: Picture, top: int, narrow: int, wide: int) -> None:
    x, end = PALM_MM[0], len(mask)
    side = np.array([(narrow, top), ((narrow + wide) // 2, top + 220), (wide, end)])
    cv2.fillPoly(mask, [np.vstack([side, side[::-1] * (-1, 1)]) + np.array([x, 0])], (255,), cv2.LINE_AA)


def draw_glass(rng: Generator) -> Picture:
    """A tumbler of juice, tea or cola."""
    y, x = np.indices((GLASS_MM, GLASS_MM)) - (GLASS_MM - 1) / 2
    radius = np.hypot(x, y) / (GLASS_MM / 2)
    drink = hsv(rng.uniform(-10, 45), rng.uniform(0.6, 0.95), rng.uniform(0.25, 0.9))
    wall = np.clip((radius - 0.78) * 20, 0, 1)
    rim = np.exp(-(((radius - 0.95) / 0.03) ** 2))
    glint = np.exp(-((x + 11) ** 2 + (y + 13) ** 2) / 22)
    white = np.clip(0.7 * wall + 0.3 * rim + 0.7 * glint, 0, 1)[..., None]
    alpha = (0.93 - 0.45 * wall + 0.4 * rim) * np.clip((1 - radius) * GLASS_MM / 2, 0, 1)
    return np.dstack([np.array(drink) * (1 - white) + 245 * white, 255 * alpha]).astype(np.uint8)
