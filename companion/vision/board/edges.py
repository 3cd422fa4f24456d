"""Finds the board's edge in the picture of the empty table, and traces the sides of a rectangle."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.table.geometry import Outline
from companion.table.layout import Field
from companion.vision.board.lens import Points, line_through
from companion.vision.board.light import Floats, Picture
from companion.vision.board.resample import Window, size_of

_FIELD_RADIUS_PX = 4.5  # For telling board from table by colour, which is slow.
# In field radii from the fields' middles: guesses at how far the board reaches, and the bounds of belief.
_LIKELY_RIMS = (6.5, 4.0, 9.0, 2.5)
_LEAST_RIM, _WIDEST_RIM = 1.5, 14.0
_STATIONS = 48  # Along each side.
_PROFILE = 81  # Samples across it.
_LEAST_STEP = 7.0  # Grey levels.


def find_board(picture: Picture, fields: Sequence[Field]) -> Outline:
    """The four corners, clockwise, or none if the board's edge cannot be made out."""
    if len(fields) < 3:
        return ()
    radius = float(np.median([field.radius for field in fields]))
    at = np.array([field.at for field in fields])
    for rim in _LIKELY_RIMS:
        rough = _rough_corners(picture, at, radius, rim)
        corners = () if rough is None else _true_corners(picture, rough, radius)
        outline = np.array(corners, np.float32)
        if corners and min(cv2.pointPolygonTest(outline, tuple(p), True) for p in at) > _LEAST_RIM * radius:
            return corners
    return ()


def _true_corners(picture: Picture, rough: Points, radius: float) -> Outline:
    sides = trace_sides(picture, rough, 1.5 * radius)
    ends = list(zip(rough, np.roll(rough, -1, axis=0), strict=True))
    size = np.array(size_of(picture))
    lines = []
    for side, (start, end) in zip(sides, ends, strict=True):
        cut_off = (np.minimum((start + end) / 2, size - (start + end) / 2) < radius).any()
        if not len(side) and not cut_off:
            return ()
        # A bent side points at each of its corners with the part next to it.
        halves = np.array_split(side, 2) if len(side) else [np.array([start, end])] * 2
        lines.append([line_through(half) for half in halves])
    corners = np.array([np.cross(lines[i - 1][1], lines[i][0]) for i in range(4)])
    corners = corners[:, :2] / (corners[:, 2:] + 1e-12)
    if np.linalg.norm(corners - rough, axis=1).max() > 4 * radius:
        return ()
    return tuple((round(float(x), 1), round(float(y), 1)) for x, y in corners)


def trace_sides(picture: Picture, corners: Points, leeway: float) -> list[Points]:
    """Points on the edge near each side of clockwise corners, if there is one. A lens may have bowed it."""
    return [_trace(picture, corners[i], corners[(i + 1) % 4], leeway) for i in range(4)]


def _rough_corners(picture: Picture, fields: Points, radius: float, rim: float) -> Points | None:
    reach = (_WIDEST_RIM + 2) * radius
    low, high = (
        np.maximum(fields.min(axis=0) - reach, 0),
        np.minimum(fields.max(axis=0) + reach, size_of(picture)),
    )
    window = Window.around(
        [low, high], 0, min(_FIELD_RADIUS_PX / radius, 360 / float(np.abs(high - low).max() + 1))
    )
    small, _ = window.cut(picture)
    among = window.mask(cv2.convexHull(fields.astype(np.float32)))
    away = cv2.distanceTransform(~among, cv2.DIST_L2, 3) / window.zoom / radius
    labels = np.where(away < rim, cv2.GC_PR_FGD, cv2.GC_PR_BGD).astype(np.uint8)
    labels[away > _WIDEST_RIM] = cv2.GC_BGD
    labels[away < 1.2] = cv2.GC_FGD
    if min(np.count_nonzero(away > rim), np.count_nonzero(among)) < 100:
        return None
    cv2.setRNGSeed(0)
    cv2.grabCut(small, labels, (0, 0, 0, 0), np.zeros((1, 65)), np.zeros((1, 65)), 3, cv2.GC_INIT_WITH_MASK)
    board = cv2.morphologyEx(labels & 1, cv2.MORPH_OPEN, np.ones((3, 3), np.uint8))
    contours, _ = cv2.findContours(board, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    if not contours:
        return None
    hull = cv2.convexHull(max(contours, key=cv2.contourArea))
    corners = window.outwards(cv2.approxPolyN(hull, 4, ensure_convex=True))
    if len(corners) != 4:
        return None
    corners = corners if cv2.contourArea(corners.astype(np.float32), oriented=True) > 0 else corners[::-1]
    return np.roll(corners, -int(corners.sum(axis=1).argmin()), axis=0)


def _trace(picture: Picture, start: Points, end: Points, leeway: float) -> Points:
    length = float(np.linalg.norm(end - start))
    if length < _STATIONS:
        return np.empty((0, 2))
    across = np.array([start[1] - end[1], end[0] - start[0]]) / length * (leeway + 0.03 * length)
    shares = np.linspace(0.05, 0.95, _STATIONS)

    def in_picture(along: Points, offsets: Points) -> Points:
        return np.asarray(start + along[..., None] * (end - start) + offsets[..., None] * across)

    grid = in_picture(np.linspace(0.05, 0.95, 5 * _STATIONS)[:, None], np.linspace(-1, 1, _PROFILE)[None])
    x, y = (np.ascontiguousarray(grid[..., axis], np.float32) for axis in (0, 1))
    strip = cv2.remap(picture, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE).astype(np.float32)
    strip = strip.reshape(_STATIONS, 5, _PROFILE, 3).mean(axis=1)
    offsets, clear = _steps(strip)

    # The parabola through three stations that most others agree with.
    powers = np.vander(shares, 3)
    thirds = np.random.default_rng(0).integers(_STATIONS // 3, size=(200, 3)) + np.arange(3) * (
        _STATIONS // 3
    )
    curves = np.linalg.solve(powers[thirds], offsets[thirds][..., None])[..., 0] @ powers.T
    agreeing = clear & (np.abs(curves - offsets) < 2 / _PROFILE)
    best = agreeing[agreeing.sum(axis=1).argmax()]
    return in_picture(shares[best], offsets[best]) if best.mean() > 0.5 else np.empty((0, 2))


def _steps(strip: Floats) -> tuple[Points, NDArray[np.bool_]]:
    """Where each row, running inwards from -1 to 1, changes colour most, and whether it does so clearly."""
    # The median wipes out thin lines, such as a border printed just inside the edge, and keeps steps.
    padded = np.pad(strip, ((0, 0), (4, 4), (0, 0)), "edge")
    smooth = np.median(np.lib.stride_tricks.sliding_window_view(padded, 9, axis=1), axis=3)
    kernel = np.array([[-1.0] * 5 + [0] + [1.0] * 5]) / 5
    steps = cv2.filter2D(smooth, -1, kernel, borderType=cv2.BORDER_REPLICATE)
    heights = np.linalg.norm(steps, axis=2)
    rows = np.arange(len(strip))[:, None]
    rough = (heights * np.linalg.norm(np.gradient(smooth, axis=1), axis=2))[:, 4:-3].argmax(axis=1)[
        :, None
    ] + 4
    # Such a line still pulls the median's step inwards, so the very edge is sought a little outside it.
    slopes = np.maximum((np.gradient(strip, axis=1) * steps[rows, rough]).sum(axis=2), 1e-6)
    peaks = rough - 3 + slopes[rows, rough + np.arange(-3, 1)].argmax(axis=1)[:, None]
    around = slopes[rows, peaks + np.arange(-1, 2)]
    exact = peaks[:, 0] + around @ (-1, 0, 1) / around.sum(axis=1)
    return exact / (_PROFILE - 1) * 2 - 1, heights[rows, rough][:, 0] > _LEAST_STEP
