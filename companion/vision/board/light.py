"""How the light has changed since the empty table was photographed."""

from dataclasses import dataclass, field, replace
from functools import cache
from itertools import permutations

import cv2
import numpy as np
from numpy.typing import NDArray

Picture = NDArray[np.uint8]
Floats = NDArray[np.float32]

_SAMPLES = 1200
_CLIPPED = 250
# Powers of x and y. Brightness may vary freely over the table, and the lamp's colour from side to side.
_SHADING = [(i, j) for i in range(5) for j in range(5 - i) if i + j > 1]
_TINT = [(0, 0), (1, 0), (0, 1)]
# Each step of the fit trusts only samples that it explains to about this share of their brightness.
_TOLERANCES = (0.2, 0.12, 0.08, 0.05, 0.04)
_GRID = 24
# The six ways to mix one channel into another that leave greys alone.
_MIXINGS = np.array([np.outer(to, of - to) for to, of in permutations(np.eye(3, dtype=np.float32), 2)])


@dataclass(frozen=True)
class LightChange:
    """frame = (mixing @ reference) * gain + veil, where the gain is a coarse map over the whole picture.

    A camera's white balance changes saturation and hues too. `mixing` does that, and leaves greys alone.
    """

    gain: Floats
    veil: float = 0.0
    mixing: Floats = field(default_factory=lambda: np.eye(3, dtype=np.float32))

    def apply(self, reference: Picture) -> Picture:
        gain = cv2.resize(self.gain, reference.shape[1::-1])
        lit = cv2.multiply(self.recolour(reference), gain, dtype=cv2.CV_32F)
        return np.asarray(cv2.addWeighted(lit, 1, lit, 0, self.veil, dtype=cv2.CV_8U), np.uint8)

    def recolour(self, reference: Picture) -> Picture:
        return np.asarray(cv2.transform(reference, self.mixing), np.uint8)

    def undo(self, frame: Picture, part: tuple[slice, slice]) -> Floats:
        """A part of the frame in the recoloured reference's light, since lost colour cannot be put back."""
        return np.asarray(
            (frame[part] - np.float32(self.veil)) / cv2.resize(self.gain, frame.shape[1::-1])[part]
        )

    def part(self, left: float, top: float, right: float, bottom: float) -> "LightChange":
        """The same change for a part of the picture, given in shares of its width and height."""
        steps = (np.arange(_GRID, dtype=np.float32) + 0.5) / _GRID
        across = ((left + steps * (right - left)) * _GRID - 0.5).astype(np.float32)
        down = ((top + steps * (bottom - top)) * _GRID - 0.5).astype(np.float32)
        x, y = np.meshgrid(across, down)
        gain = cv2.remap(self.gain, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
        return replace(self, gain=np.asarray(gain, np.float32))


def light_change(reference: Picture, frame: Picture, valid: Picture | None = None) -> LightChange:
    """Fitted to two aligned pictures. Cards, stones and arms do not follow the fit, and drop out of it."""
    height, width = frame.shape[:2]
    step = max(1, round((height * width / _SAMPLES) ** 0.5))
    grid = np.s_[step // 2 :: step, step // 2 :: step]
    before, after = (cv2.blur(picture, (3, 3))[grid].astype(np.float32) for picture in (reference, frame))
    usable = np.maximum(before, after).max(axis=2) < _CLIPPED
    if valid is not None:
        usable &= cv2.erode(valid, np.ones((3, 3), np.uint8))[grid] > 0
    if usable.sum() < 20:
        return LightChange(np.ones((_GRID, _GRID, 3), np.float32))
    y, x = (np.array(np.nonzero(usable)) * step + step // 2 + 0.5) / [[height], [width]]
    weights, veil, mixing = _fit(_terms(x, y), before[usable], after[usable].ravel())
    gain = np.exp(np.clip(_grid_terms() @ weights, -3, 3)).reshape(_GRID, _GRID, 3)
    return LightChange(gain.astype(np.float32), veil, mixing)


def white_of(picture: Picture) -> Floats:
    """What white looks like in a picture of the board, judged by its brightest nearly grey print."""
    pixels = picture.reshape(-1, 3)[:: max(1, picture.size // 600_000)].astype(np.float32)
    brightest = float(np.percentile(np.maximum.reduce(list(pixels.T)), 99.7))
    floor = np.minimum.reduce(list(pixels.T))
    palest = pixels[floor >= np.percentile(floor, 99.6)].mean(axis=0) + 1
    blue, green, red = np.log(palest)
    # Lamps vary from warm to cool, but hardly from green to pink: any other cast is the print's own.
    warmth, tint = (red - blue) / 2, green - (red + blue) / 2
    is_white = abs(tint) < 0.12 and -0.15 < warmth < 0.3 and palest.max() > 0.7 * brightest
    cast = np.exp([-warmth, tint / 2, warmth]) if is_white else np.ones(3)
    return np.asarray(cast / cast.max() * max(brightest, 40), np.float32)


def _terms(x: NDArray[np.floating], y: NDArray[np.floating]) -> Floats:
    """One row for each channel of each place."""
    x, y = 2 * x - 1, 2 * y - 1
    across, down = (np.vander(axis, 5, increasing=True) for axis in (x, y))
    shading, tint = (np.stack([across[:, i] * down[:, j] for i, j in p], axis=1) for p in (_SHADING, _TINT))
    terms = np.zeros((len(x), 3, 3 * len(_TINT) + len(_SHADING)), np.float32)
    for channel in range(3):
        terms[:, channel, channel : 3 * len(_TINT) : 3], terms[:, channel, 3 * len(_TINT) :] = tint, shading
    return terms.reshape(3 * len(x), -1)


@cache
def _grid_terms() -> Floats:
    y, x = (np.indices((_GRID, _GRID)).reshape(2, -1) + 0.5) / _GRID
    return _terms(x, y)


def _fit(terms: Floats, before: Floats, after: Floats) -> tuple[Floats, float, Floats]:
    """Gauss-Newton with Cauchy weights, from each channel's median gain. Gives gain, veil and mixing."""
    mixed_in = (_MIXINGS @ before.T).T.reshape(-1, len(_MIXINGS))
    # Where the samples say little, as on a plain table, these hold the light even and the rest at nothing.
    stiffness = np.array([0.001] * 3 + [0.1] * 6 + [0.3] * len(_SHADING) + [0.0005] + [0.3] * len(_MIXINGS))
    fitted = np.zeros(len(stiffness), np.float32)
    weights, veil, shares = np.split(fitted, [terms.shape[1], terms.shape[1] + 1])
    weights[:3] = np.median(np.log((after.reshape(-1, 3) + 4) / (before + 4)), axis=0)
    terms, mixed_in = np.ascontiguousarray(terms.T), np.ascontiguousarray(mixed_in.T)
    slopes = np.empty((len(fitted), len(after)), np.float32)
    for tolerance in _TOLERANCES:
        gain = np.exp(np.clip(weights @ terms, -3, 3))
        lit = (before.ravel() + shares @ mixed_in) * gain
        scale = np.abs(lit + veil) + 25
        error = (after - lit - veil) / scale
        worst = np.maximum.reduce([np.abs(error[channel::3]) for channel in range(3)])
        root = (1 / (1 + (worst / tolerance) ** 2)).repeat(3)  # Of each sample's weight.
        share = root / scale
        np.multiply(terms, lit * share, out=slopes[: len(terms)])
        slopes[len(terms)] = share
        np.multiply(mixed_in, gain * share, out=slopes[len(terms) + 1 :])
        pull = slopes @ (error * root) - stiffness * fitted
        fitted += np.linalg.solve(slopes @ slopes.T + np.diag(stiffness), pull)
    return weights, float(veil[0]), np.eye(3, dtype=np.float32) + np.tensordot(shares, _MIXINGS, 1)
