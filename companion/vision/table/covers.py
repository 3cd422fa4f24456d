"""Explains what lies on the table besides face-up cards: arms, glasses, glare, and cards face down."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from companion.table.deck import DeckProfile
from companion.table.geometry import Outline
from companion.table.outlines import disc
from companion.vision.table.grid import Blob, Grid, Mask, blobs
from companion.vision.table.overview import Overview

_CARD_RIM_MM = 5  # For a card's shadow, and the error of its outline.
_THINNEST_FINGER_MM = 10
_WIDEST_ARM_MM = 100
# Anything thinner is a stone, a die or the corner of a card that peeps out of a pile.
_THINNEST_COVER_MM = 32
_LEAST_SHARP_SHARE = 0.25  # Of a thing's rim. A shadow or a sheen has no sharp edge at all.
_BURNT_OUT = 250
_LEAST_GLARE_MM = 18
_MOST_CARDS_FACE_DOWN = 3.5  # In area: a level card, its indicator and a hand put down.
_SQUARE_SHARE = 0.72  # Of a rim that runs along two directions at a right angle. A circle reaches a third.
_SQUARE_RADIANS = 0.22


@dataclass(frozen=True)
class Covers:
    """`mask` is all that may hide a card, and includes the glare."""

    mask: Mask
    glare: tuple[Outline, ...]
    face_down: tuple[Outline, ...]


def find_covers(overview: Overview, cards: Mask, deck: DeckProfile) -> Covers:
    grid = overview.grid
    free = ~grid.grown(cards, _CARD_RIM_MM)
    clear, edges = overview.clear & free, overview.edges & free
    # An arm may have the colour of a shadow on the table. It is then what lies between its two edges.
    between = grid.bridged(edges & grid.grown(overview.faint, 3), _WIDEST_ARM_MM) & overview.faint
    solid = grid.thicker_than(grid.bridged(clear | between, 8) & free, _THINNEST_FINGER_MM)
    cores = grid.shrunk(solid, _THINNEST_COVER_MM / 2)
    sharp = grid.grown(overview.edges, 5)
    fields = grid.fill(disc(field.at, 1.25 * field.radius) for field in overview.located.places.fields)
    burnt = grid.thicker_than(_burnt_out(overview) & free, _LEAST_GLARE_MM)

    mask, glare, face_down = grid.blank(), [], []
    for blob in _blobs_with(solid, cores | burnt):
        rim = blob.contour()[:, 0]
        exposed = rim[grid.shrunk(free, 3)[rim[:, 1], rim[:, 0]] > 0]
        if blob.share(burnt) > 0.05 and not _is_cards(blob, grid, deck):
            glare.append(grid.outline(blob))
            blob.add_to(mask)
        elif _is_cards(blob, grid, deck):
            face_down.append(grid.outline(blob))
        elif blob.share(fields) < 0.7 and np.count_nonzero(
            sharp[exposed[:, 1], exposed[:, 0]]
        ) > _LEAST_SHARP_SHARE * len(exposed):
            blob.add_to(mask)
    return Covers(mask, tuple(glare), tuple(face_down))


def _blobs_with(mask: Mask, marks: Mask) -> list[Blob]:
    return [blob for blob in blobs(mask, 20) if blob.share(marks)]


def _burnt_out(overview: Overview) -> Mask:
    return np.asarray(cv2.inRange(overview.picture, np.full(3, _BURNT_OUT), np.full(3, 255)), np.uint8)


def _is_cards(blob: Blob, grid: Grid, deck: DeckProfile) -> bool:
    """Whether the blob is as large as a card or a few, and has their straight sides and right angles."""
    contour = blob.contour()
    if not 0.6 < cv2.contourArea(contour) / grid.cells(deck.width * deck.length) < _MOST_CARDS_FACE_DOWN:
        return False
    corners = cv2.approxPolyDP(contour, 3.5 / grid.cell_mm, True)[:, 0] @ np.array([1, 1j])
    sides = corners - np.roll(corners, 1)
    turns = (np.angle(sides[:, None] / sides) + math.pi / 4) % (math.pi / 2) - math.pi / 4
    return bool(((abs(turns) < _SQUARE_RADIANS) @ abs(sides)).max() > _SQUARE_SHARE * abs(sides).sum())
