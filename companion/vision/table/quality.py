"""Finds the flaws of a picture that the players can mend."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from companion.table.deck import DeckProfile
from companion.table.geometry import Outline, middle
from companion.table.outlines import overlap
from companion.table.table_view import Advice, PictureFlaw
from companion.table.view import Layout
from companion.vision.board.resample import grey
from companion.vision.percentiles import percentile
from companion.vision.table.covers import Covers
from companion.vision.table.grid import Picture
from companion.vision.table.overview import Overview

# Grey levels of the brightest things in view, with cards on the table and with none.
_DARKEST_CARDS, _DARKEST_TABLE = 70, 30
_SMALLEST_MARK_PX = 11  # Below this, misreads rise quickly. It is 1.4 px/mm for an 8 mm numeral.
_MOST_BLUR = 0.125  # The spread of an edge, in mark heights: 1 mm for an 8 mm numeral.
_USUAL_MARK_MM = 8.0
_BRIGHTNESS_SAMPLES = 160  # Across the picture.
_CARDS_FOR_FOCUS = 3
_LEAST_CONTRAST = 40


def judge_picture(
    overview: Overview, cards: Sequence[Outline], covers: Covers, zones: Sequence[Outline], deck: DeckProfile
) -> tuple[Advice, ...]:
    """`zones` are where the game is played: glare anywhere else does no harm."""
    seats = [seat.outline for seat in overview.located.places.seats]
    px_per_mm = overview.px_per_mm if overview.located.places.px_per_mm else None
    advice = _flaws_all_over(overview.located.frame, [*cards, *covers.face_down], px_per_mm, deck)
    for glare in covers.glare:
        if any(overlap(glare, zone) for zone in zones):
            seat = next((i for i, outline in enumerate(seats) if overlap((middle(glare),), outline)), None)
            advice.append(Advice(PictureFlaw.GLARE, glare, seat))
    return tuple(advice)


def judge_aim(picture: Picture, layout: Layout, deck: DeckProfile) -> tuple[Advice, ...]:
    """For aiming the camera before a table is taught, from the layout of a few cards laid out for that."""
    cards = [card.outline for group in layout.groups for card in group.cards]
    glare = (Advice(PictureFlaw.GLARE, doubt.card.outline) for doubt in layout.doubts if doubt.is_glare)
    return (*_flaws_all_over(picture, cards, layout.px_per_mm if cards else None, deck), *glare)


def _flaws_all_over(
    picture: Picture, cards: Sequence[Outline], px_per_mm: float | None, deck: DeckProfile
) -> list[Advice]:
    advice = [Advice(PictureFlaw.DARK)] if is_dark(picture, bool(cards)) else []
    if px_per_mm and is_far(px_per_mm, deck):
        advice.append(Advice(PictureFlaw.FAR))
    elif px_per_mm and is_blurred(blur_mm(picture, cards, px_per_mm, deck), deck):
        advice.append(Advice(PictureFlaw.BLURRED))
    return advice


def is_dark(picture: Picture, with_cards: bool) -> bool:
    step = max(1, picture.shape[1] // _BRIGHTNESS_SAMPLES)
    brightest = max(percentile(picture[::step, ::step, channel], 99.8) for channel in range(3))
    return brightest < (_DARKEST_CARDS if with_cards else _DARKEST_TABLE)


def is_black(picture: Picture) -> bool:
    """Too dark to tell even whether anything has changed."""
    return is_dark(picture, with_cards=False)


def is_far(px_per_mm: float, deck: DeckProfile) -> bool:
    return px_per_mm * _mark_mm(deck) < _SMALLEST_MARK_PX


def is_blurred(blur_mm: float, deck: DeckProfile) -> bool:
    return blur_mm > _MOST_BLUR * _mark_mm(deck)


def _mark_mm(deck: DeckProfile) -> float:
    return min((place.height for place in deck.places), default=_USUAL_MARK_MM)


def blur_mm(picture: Picture, things: Sequence[Outline], px_per_mm: float, deck: DeckProfile) -> float:
    """The spread of the sharpest edge on a few cards, or 0 if there is none to judge by."""
    spreads = []
    reach = round(0.65 * deck.width * px_per_mm)
    for outline in things[:: max(1, len(things) // _CARDS_FOR_FOCUS)]:
        x, y = (round(n) for n in middle(outline))
        part = picture[max(y - reach, 0) : y + reach, max(x - reach, 0) : x + reach]
        if min(part.shape[:2]) < 8:
            continue
        shades = grey(part)
        darkest, brightest = (percentile(shades[::2, ::2], percent) for percent in (1, 99))
        if brightest - darkest > _LEAST_CONTRAST:
            # A step blurred by a bell curve of spread s is steepest at its height / (s * sqrt(2 pi)).
            across, down = (axis[::2, ::2].astype(np.float32) for axis in cv2.spatialGradient(shades))
            slopes = cv2.magnitude(across, down).ravel()
            rank = round(0.997 * (len(slopes) - 1))
            steepest = max(float(np.partition(slopes, rank)[rank]) / 8, 1)
            spreads.append((brightest - darkest) / steepest / math.sqrt(math.tau))
    return min(spreads, default=0) / px_per_mm
