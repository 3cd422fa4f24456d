"""Finds the card-sized frames that a board prints for its piles."""

import cv2
import numpy as np

from companion.table.layout import Places
from companion.vision.board.lens import Points, projected
from companion.vision.board.light import Floats, Picture
from companion.vision.board.resample import Window

_FIELD_RADIUS_PX = 8
_WIDTHS = np.geomspace(2.2, 4.8, 12)  # In field radii: a card's width, on boards with large and small fields.
_ASPECT = 1.5
_CLEAR = 0.5  # The least share of each side that must be drawn.
_MOST = 8  # Six discard piles, the draw pile and the jokers.


def find_printed_piles(picture: Picture, places: Places) -> Points:
    """Their middles. Needs the board's four corners, as the frames are sought square to its sides."""
    if len(places.board) != 4 or places.field_radius is None:
        return np.empty((0, 2))
    corners = np.array(places.board, np.float32)
    top, right, bottom, left = np.linalg.norm(np.roll(corners, -1, axis=0) - corners, axis=1)
    size = np.clip(
        np.array([top + bottom, left + right]) / 2 * _FIELD_RADIUS_PX / places.field_radius, 64, 800
    )
    square = (np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * size).astype(np.float32)
    to_picture = cv2.getPerspectiveTransform(square, corners)
    board, _ = Window.around(square, 0, 1).cut(picture, lambda points: projected(points, to_picture))
    dx, dy = (np.abs(cv2.Sobel(board, cv2.CV_32F, order, 1 - order)).max(axis=2) for order in (1, 0))
    upright, level = ((a > 2 * b + 20).astype(np.float32) for a, b in ((dx, dy), (dy, dx)))
    upright, level = (
        np.asarray(cv2.dilate(e, np.ones(k)), np.float32) for e, k in ((upright, (1, 3)), (level, (3, 1)))
    )
    free = np.ones(board.shape[:2], np.float32)
    for x, y in projected(np.array([field.at for field in places.fields]), np.linalg.inv(to_picture)):
        cv2.circle(free, (round(x), round(y)), 2 * _FIELD_RADIUS_PX, (0,), -1)

    def frames(width: int, height: int) -> Floats:
        sides, ends = cv2.blur(upright, (1, height - 4)), cv2.blur(level, (width - 4, 1))
        edges = [np.roll(sides, way * (width // 2), axis=1) for way in (-1, 1)]
        edges += [np.roll(ends, way * (height // 2), axis=0) for way in (-1, 1)]
        return np.asarray(np.min(edges, axis=0) * free, np.float32)

    found: list[tuple[float, list[tuple[int, int]]]] = []
    for width in np.rint(_WIDTHS * _FIELD_RADIUS_PX).astype(int).tolist():
        score = np.maximum(frames(width, round(width * _ASPECT)), frames(round(width * _ASPECT), width))
        score = np.asarray(cv2.blur(score, (3, 3)), np.float32)
        total = 0.0
        middles: list[tuple[int, int]] = []
        while len(middles) < _MOST and score.max() > _CLEAR:
            y, x = divmod(int(score.argmax()), score.shape[1])
            total += float(score[y, x])
            middles.append((x, y))
            cv2.circle(score, (x, y), round(0.9 * width), (0,), -1)
        found.append((total, middles))
    return projected(np.array(max(found)[1], float).reshape(-1, 2), to_picture)
