"""Finds the cards that lay on the table when it was taught, so that they are not taken for its pattern."""

from math import dist

import cv2
import numpy as np
from msgspec.structs import replace

from companion.table.deck import DeckProfile
from companion.table.geometry import Outline, middle
from companion.table.layout import MOST_COVERED, TableProfile
from companion.table.outlines import contains
from companion.vision.board.light import Picture
from companion.vision.board.reference import board_outline
from companion.vision.board.resample import size_of
from companion.vision.cards import CardReader
from companion.vision.finder import resized
from companion.vision.rectangles import Corners, Edges, rectangles

_SEARCH_PX = 1400
# The taught scale may be wrong, so a card's length is a share of the picture's, from 2.6 m down to 45 cm.
_LENGTHS = (1 / 30, 1 / 5)
_ASPECTS = (1.2, 1.95)
_LEAST_SUPPORT = 0.8
_PALER = 12  # Grey levels by which a card's margin outshines the table in its darkest colour.
_SURE = 0.9


def with_cards_noted(table: TableProfile, picture: Picture, deck: DeckProfile) -> TableProfile:
    """A board's print has frames and perhaps cards, so there only a face that lies on a pile counts."""
    places = table.places
    board = tuple((x, y) for x, y in board_outline(places).tolist())
    spots = [pile.at for pile in (*places.discards, places.draw, places.jokers) if pile]

    def on_board(outline: Outline) -> bool:
        return bool(board) and contains(board, middle(outline))

    def on_pile(outline: Outline) -> bool:
        return any(dist(middle(outline), at) < dist(outline[0], outline[1]) for at in spots)

    covered = [face for face in _faces(picture, table.px_per_mm, deck) if not on_board(face) or on_pile(face)]
    for shape in _card_shapes(picture):
        if not on_board(shape) and not any(all(_is_near(old, at) for at in shape) for old in covered):
            covered.append(shape)
    return replace(table, covered=tuple(covered[:MOST_COVERED]))


def _faces(picture: Picture, px_per_mm: float | None, deck: DeckProfile) -> list[Outline]:
    groups = [group.cards for group in CardReader(deck).read(picture, px_per_mm).groups]
    return [
        card.outline
        for cards in groups
        if any(card.readings and card.presence > _SURE and card.openness > 0.75 for card in cards)
        for card in cards
    ]


def _card_shapes(picture: Picture) -> list[Outline]:
    """Largest first. Backs and level cards have no marks, but all have a pale margin."""
    zoom = min(1.0, _SEARCH_PX / max(size_of(picture)))
    small = resized(picture, zoom)
    whiteness = np.minimum.reduce(cv2.split(small))
    shapes = [
        found
        for found in rectangles(small, Edges(small))
        if found.support > _LEAST_SUPPORT
        and _ASPECTS[0] < found.aspect < _ASPECTS[1]
        and _LENGTHS[0] < (found.area * found.aspect) ** 0.5 / max(small.shape) < _LENGTHS[1]
        and _has_pale_margin(whiteness, found.corners)
    ]
    shapes.sort(key=lambda found: -found.area)
    return [tuple((x, y) for x, y in (found.corners / zoom).tolist()) for found in shapes]


def _has_pale_margin(whiteness: Picture, corners: Corners) -> bool:
    centre = corners.mean(axis=0)
    rim = np.linspace(corners, np.roll(corners, -1, axis=0), 12)[1:-1].reshape(-1, 2) - centre

    def along(share: float) -> Picture:
        x, y = np.clip(np.rint(centre + share * rim), 0, np.array(size_of(whiteness)) - 1).astype(int).T
        return np.asarray(whiteness[y, x])

    margin = np.max([along(share) for share in (0.9, 0.94, 0.98, 1.02)], axis=0)
    return bool(np.percentile(margin.astype(int) - along(1.25), 35) > _PALER)


def _is_near(outline: Outline, point: tuple[float, float]) -> bool:
    reach = dist(outline[0], outline[1]) / 10
    return cv2.pointPolygonTest(np.array(outline, np.float32), point, True) > -reach
