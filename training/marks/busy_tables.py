"""Table tops full of things that look a little like marks."""

import math

import cv2
import numpy as np
from numpy.random import Generator

from companion.sim.canvas import Picture, hsv, smooth_noise
from companion.sim.surfaces import wood


def busy_table(rng: Generator, size: int) -> Picture:
    return (_yarn, _yarn, _knotty_wood, _leaves)[rng.integers(4)](rng, size)


def _yarn(rng: Generator, size: int) -> Picture:
    """A coarse weave: thick stitches in mottled shades, crossed by thin pale threads."""
    hue, saturation, pitch = rng.uniform(0, 360), rng.uniform(0, 0.75) ** 2, rng.uniform(7, 24)
    along, bright = np.exp(1j * rng.uniform(0, math.pi)), rng.uniform(0.45, 0.95)
    picture = np.full((size, size, 3), hsv(hue, saturation, bright * rng.uniform(0.1, 0.6)), np.uint8)
    mottle = smooth_noise(rng, size, size, pitch * 1.5, 3) * rng.uniform(0.1, 0.45)
    threads, wander = rng.random() < 0.7, rng.uniform(0.05, 0.25)
    steps = range(-int(0.75 * size / pitch), int(0.75 * size / pitch))
    for at in (
        complex(size, size) / 2 + along * pitch * complex(1.6 * i + 0.8 * j % 1.6, j)
        for i in steps
        for j in steps
    ):
        at += pitch * wander * complex(*rng.normal(size=2))
        if 0 <= at.real < size and 0 <= at.imag < size:
            value = bright * min(1.05, math.exp(mottle[int(at.imag), int(at.real)] + rng.normal(-0.1, 0.15)))
            centre, tilt = (int(at.real), int(at.imag)), np.angle(along, deg=True) + rng.normal(0, 14)
            axes = (int(pitch * rng.uniform(0.6, 1)), int(pitch * rng.uniform(0.3, 0.55)))
            cv2.ellipse(picture, centre, axes, tilt, 0, 360, hsv(hue, saturation, value), -1, cv2.LINE_AA)
            if threads:
                bow = (int(pitch * rng.uniform(0.1, 0.6)), int(pitch * 0.6))
                cv2.ellipse(
                    picture,
                    centre,
                    bow,
                    tilt,
                    90,
                    270,
                    hsv(hue, saturation, bright),
                    1 + int(pitch / 11),
                    cv2.LINE_AA,
                )
    return _roughened(picture, rng)


def _knotty_wood(rng: Generator, size: int) -> Picture:
    shade = np.ones((size, size), np.float32)
    y, x = np.mgrid[:size, :size].astype(np.float32)
    wobble = smooth_noise(rng, size, size, 7) * 0.12
    for _ in range(rng.integers(2, 7)):
        middle, radii = rng.uniform(0, size, 2), rng.uniform(5, 22) * rng.uniform(0.7, 1.4, 2)
        out = np.hypot((x - middle[0]) / radii[0], (y - middle[1]) / radii[1]) + wobble
        rings = 0.7 + 0.3 * np.cos(out * rng.uniform(4, 12) + rng.uniform(0, 7))
        shade *= 1 - rng.uniform(0.4, 0.95) * rings * np.exp(-(out**4) / 3)
    return _roughened((wood(rng, size, size) * shade[..., None]).astype(np.uint8), rng)


def _leaves(rng: Generator, size: int) -> Picture:
    """Shapes of every size on top of each other, which is much like any photograph."""
    hue, variety, saturation = rng.uniform(0, 360), rng.choice([10, 40, 180]), rng.random()
    picture = np.zeros((size, size, 3), np.uint8)
    for radius in sorted(2.5 / rng.uniform(0.0005, 1, 700) ** 0.6, reverse=True):
        corners = rng.uniform(0, size, 2) + rng.normal(0, radius, (rng.integers(3, 7), 2))
        colour = hsv(hue + rng.normal(0, variety), saturation * rng.random(), rng.random())
        cv2.fillPoly(picture, [corners.astype(np.int32)], colour, cv2.LINE_AA)
    return _roughened(picture, rng)


def _roughened(picture: Picture, rng: Generator) -> Picture:
    fibres = 1 + rng.uniform(0.02, 0.14) * smooth_noise(
        rng, len(picture), len(picture), 1.7, rng.uniform(1, 4)
    )
    soft = cv2.GaussianBlur(picture, (0, 0), rng.uniform(0.4, 1.4))
    return np.asarray(cv2.multiply(soft, cv2.merge([fibres] * 3), dtype=cv2.CV_8U), np.uint8)
