"""Draws what each stage of reading the stones saw."""

import cv2
import numpy as np

from companion.vision.board.light import Picture
from companion.vision.board.stone_finder import StoneFindings

_RED, _GREEN = (0, 0, 255), (0, 255, 0)


def draw_stages(pair: Picture, findings: StoneFindings) -> Picture:
    """The taught picture and the frame in one light; below, what changed, and the stones and the unknown."""
    # An arm may hold cards.
    frame, taught = np.where(findings.covered[..., None] > 0, np.uint8(128), pair[..., :3]), pair[..., 3:]
    changed = np.where(findings.changed[..., None] > 0, frame, frame // 4)
    named = np.where(
        findings.unknown[..., None] > 0, frame // 2 + np.array(_RED, np.uint8) // 2, frame
    ).copy()
    for stone in findings.stones:
        top, foot = (np.rint(at).astype(int).tolist() for at in (stone.top, stone.foot))
        cv2.circle(named, top, round(stone.radius), _GREEN, 1, cv2.LINE_AA)
        cv2.line(named, top, foot, _GREEN, 1, cv2.LINE_AA)
    return np.vstack([np.hstack([taught, frame]), np.hstack([changed, named])])
