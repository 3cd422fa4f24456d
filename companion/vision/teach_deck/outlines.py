"""Finds the cards in a teaching photo: rectangles of one size that lie on one plane and look alike."""

import cmath
import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.table.deck import DeckProfile
from companion.table.outlines import contains
from companion.vision.finder import MarkFinder
from companion.vision.marks import MarkReader
from companion.vision.placing import CardPlacer
from companion.vision.plane import Complexes, Plane, TopView, fit_plane
from companion.vision.rectangles import Edges, Rectangle, rectangles, upright
from companion.vision.search import MarkSearch
from companion.vision.teach_deck.look_alikes import look_alikes

_LONG_SIDE_PX = 1100
_LEAST_SUPPORT = 0.55
# Seen from a chair, the far cards have about half the area of the near ones.
_AREA_RATIO, _ASPECT_RATIO = 1.7, 1.22
_MOST_OVERLAP = 0.08
_USUAL_ASPECT = 87 / 56
_UNIT_CARD = np.array([-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j]) / 2
# From the middle of a corner mark to the card's edge, in the mark's heights.
_MARGIN_HEIGHTS = 1.15


@dataclass(frozen=True)
class Outlines:
    """Each card's corners, clockwise from a short side: in the photo, and as seen from above."""

    in_photo: list[Complexes]
    from_above: list[Complexes]

    @property
    def aspect(self) -> float:
        sides = np.array([np.abs(np.roll(card, -1) - card) for card in self.from_above])
        return float(np.median(sides[:, 1::2].sum(axis=1) / sides[:, ::2].sum(axis=1)))


def find_outlines(photo: NDArray[np.uint8], deck: DeckProfile | None = None, alike: bool = True) -> Outlines:
    """Without a `deck` to give their shape there must be several cards, or a mat would pass for one."""
    aspect = deck.length / deck.width if deck else None
    zoom = min(1, _LONG_SIDE_PX / max(photo.shape))
    if min(photo.shape[:2]) * zoom < 32:
        return Outlines([], [])
    picture = np.asarray(cv2.resize(photo, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA), np.uint8)
    size = (len(picture), picture.shape[1])
    edges = Edges(picture)
    cards = [edges.snapped(card) for card in _cards_among(rectangles(picture, edges), aspect)]
    if alike and not _hold_the_marks(cards, picture):
        cards = max(
            cards,
            _fitted_to_marks(picture, deck) if deck else _round_marks(picture),
            key=lambda its: sum(abs(card[2] - card[0]) ** 2 for card in its),
        )
    if not cards:
        return Outlines([], [])
    shape = 56 * (_UNIT_CARD.real + 1j * _UNIT_CARD.imag * (aspect or _USUAL_ASPECT))
    plane = fit_plane([(shape, card) for card in cards], size, 0.02 if aspect else 0.06)
    if plane.distortion(np.concatenate(cards)) < 1.04:
        plane = Plane(size)
    view = TopView.of(picture, plane)
    flat = [view.from_original(card) for card in cards]
    if alike:
        flat = look_alikes(view.picture, flat)
    return Outlines(
        [np.asarray((view.to_original(card) + 0.5 + 0.5j) / zoom - 0.5 - 0.5j) for card in flat], flat
    )


def _cards_among(found: Sequence[Rectangle], aspect: float | None) -> list[Complexes]:
    """Those of one size and shape that cover most of the photo."""
    sound = [
        each
        for each in found
        if each.support >= _LEAST_SUPPORT and _is_near(each.aspect, aspect or each.aspect, _ASPECT_RATIO)
    ]
    kinds = {(round(math.log(each.area) / 0.15), round(math.log(each.aspect) / 0.08)): each for each in sound}
    best = max(
        (_like(model, sound) for model in kinds.values()),
        key=lambda cards: _merit(cards, 0.3 if aspect else 1),
        default=[],
    )
    return [card.corners @ np.array([1, 1j]) for card in best]


def _like(model: Rectangle, found: Sequence[Rectangle]) -> list[Rectangle]:
    alike = [
        each
        for each in found
        if _is_near(each.area, model.area, _AREA_RATIO) and _is_near(each.aspect, model.aspect, _ASPECT_RATIO)
    ]
    chosen: list[Rectangle] = []
    # Of a card's edge and a frame printed within it, the outer one wins.
    for each in sorted(alike, key=lambda each: -(each.support**2) * each.area**0.7):
        if all(each.overlap(other) < _MOST_OVERLAP for other in chosen):
            chosen.append(each)
    return chosen


def _merit(cards: Sequence[Rectangle], lone_cost: float) -> float:
    area = float(np.median([card.area for card in cards]))
    return area * sum(card.support**2 for card in cards) * (1 - lone_cost / len(cards)) ** 2


def _hold_the_marks(cards: Sequence[Complexes], picture: NDArray[np.uint8]) -> bool:
    """If most marks lie outside them, these are a few large numerals and no cards."""
    spots = [(spot.x, spot.y) for spot in MarkFinder().find(picture, 0.7) if spot.heat > 0.5]
    outlines = [tuple((corner.real, corner.imag) for corner in card) for card in cards]
    return bool(cards) and 2 * sum(any(contains(its, at) for its in outlines) for at in spots) >= len(spots)


def _fitted_to_marks(picture: NDArray[np.uint8], deck: DeckProfile) -> list[Complexes]:
    """Where busy cards lie on a busy cloth: most of a card's marks, at the deck's distances."""
    reader = MarkReader()
    placed = CardPlacer(deck, reader).place(MarkSearch(picture, MarkFinder(), reader))
    fits = [fit for fit in (placed.present if placed else ()) if len(fit.marks) > 0.7 * len(deck.places)]
    return [np.array([complex(*corner) for corner in fit.pose.outline(deck)]) for fit in fits]


def _round_marks(picture: NDArray[np.uint8]) -> list[Complexes]:
    """Where white on white leaves no edge at all: each number lies once, so like marks are one card."""
    numbers = defaultdict(list)
    for mark in MarkSearch(picture, MarkFinder(), MarkReader()).at_every_scale():
        if mark.is_numeral and mark.kind not in (6, 9) and mark.clarity > 0.8:
            numbers[mark.kind].append(mark)
    cards = []
    for marks in numbers.values():
        if len(marks) == max(2, *map(len, numbers.values())):
            heading = cmath.sqrt(sum(mark.axis**2 for mark in marks))
            points = np.array([mark.at / heading for mark in marks])
            low, high = (complex(end(points.real), end(points.imag)) for end in (min, max))
            span = high - low + 2 * (1 + 1j) * _MARGIN_HEIGHTS * min(m.height for m in marks) / abs(heading)
            box = (
                (low + high) / 2 + _UNIT_CARD.real * span.real + 1j * _UNIT_CARD.imag * span.imag
            ) * heading
            cards.append(
                upright(np.column_stack([box.real, box.imag]).astype(np.float32)) @ np.array([1, 1j])
            )
    return cards


def _is_near(first: float, second: float, ratio: float) -> bool:
    return 1 / ratio < first / second < ratio
