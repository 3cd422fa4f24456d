"""How the light has changed since the empty table was photographed."""

from dataclasses import dataclass, field, replace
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
        return _bytes(np.asarray(lit) + np.float32(self.veil))

    def recolour(self, reference: Picture) -> Picture:
        return np.asarray(cv2.transform(reference, self.mixing), np.uint8)

    def undo(self, frame: Picture) -> Floats:
        """The frame in the light of the recoloured reference, since lost colour cannot be put back."""
        return np.asarray((frame - np.float32(self.veil)) / cv2.resize(self.gain, frame.shape[1::-1]))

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
    y, x = (np.indices((_GRID, _GRID)).reshape(2, -1) + 0.5) / _GRID
    gain = np.exp(np.clip(_terms(x, y) @ weights, -3, 3)).reshape(_GRID, _GRID, 3)
    return LightChange(gain.astype(np.float32), veil, mixing)


def white_of(picture: Picture) -> Floats:
    """What white looks like in a picture of the board, judged by its brightest nearly grey print."""
    pixels = picture.reshape(-1, 3)[:: max(1, picture.size // 600_000)].astype(np.float32)
    brightest = float(np.percentile(pixels.max(axis=1), 99.7))
    floor = pixels.min(axis=1)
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
    return np.hstack([np.kron(tint, np.eye(3)), np.repeat(shading, 3, axis=0)]).astype(np.float32)


def _fit(terms: Floats, before: Floats, after: Floats) -> tuple[Floats, float, Floats]:
    """Gauss-Newton with Cauchy weights, from each channel's median gain. Gives gain, veil and mixing."""
    mixed_in = (_MIXINGS @ before.T).T.reshape(-1, len(_MIXINGS))
    # Where the samples say little, as on a plain table, these hold the light even and the rest at nothing.
    stiffness = np.array([0.001] * 3 + [0.1] * 6 + [0.3] * len(_SHADING) + [0.0005] + [0.3] * len(_MIXINGS))
    fitted = np.zeros(len(stiffness), np.float32)
    weights, veil, shares = np.split(fitted, [terms.shape[1], terms.shape[1] + 1])
    weights[:3] = np.median(np.log((after.reshape(-1, 3) + 4) / (before + 4)), axis=0)
    for tolerance in _TOLERANCES:
        gain = np.exp(np.clip(terms @ weights, -3, 3))
        lit = (before.ravel() + mixed_in @ shares) * gain
        scale = np.abs(lit + veil) + 25
        error = (after - lit - veil) / scale
        trust = 1 / (1 + (np.abs(error).reshape(-1, 3).max(axis=1).repeat(3) / tolerance) ** 2) ** 2
        slopes = np.column_stack([terms * lit[:, None], np.ones_like(lit), mixed_in * gain[:, None]])
        slopes /= scale[:, None]
        weighted = slopes.T * trust
        fitted += np.linalg.solve(
            weighted @ slopes + np.diag(stiffness), weighted @ error - stiffness * fitted
        )
    return weights, float(veil[0]), np.eye(3, dtype=np.float32) + np.tensordot(shares, _MIXINGS, 1)


def _bytes(picture: NDArray[np.floating]) -> Picture:
    return np.clip(picture + 0.5, 0, 255).astype(np.uint8)
