"""Explains what lies on the table besides face-up cards: covers such as arms, glare, and cards face down."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from companion.table.deck import DeckProfile
from companion.table.geometry import Outline
from companion.vision.percentiles import percentile
from companion.vision.table.grid import Mask, blobs, mask_of
from companion.vision.table.kinds import ChangeKind
from companion.vision.table.overview import Overview

_CARD_RIM_MM = 5  # For the error of a card's outline.
_THINNEST_FINGER_MM = 10
# Anything thinner is a stone, a die or the corner of a card that peeps out of a pile.
_THINNEST_COVER_MM = 32
_LEAST_GLARE_MM = 18
_BURNT_OUT = 250
_WIDEST_SPOT = 0.8  # Of a card's length. If less is burnt out, one of its ends stays in view.
_MOST_CARDS_FACE_DOWN = 3.5  # In area: a level card, its indicator and a hand put down.
_CARD_SHARE = 0.75
_PAPER = 0.62  # Of the cards' white.


@dataclass(frozen=True)
class Covers:
    """`mask` is all that may hide or hold a card. `spots` of glare hide only what lies right under them."""

    mask: Mask
    spots: Mask
    glare: tuple[Outline, ...]
    face_down: tuple[Outline, ...]


def find_covers(overview: Overview, cards: Mask, deck: DeckProfile) -> Covers:
    """What is neither a card that was read nor a few cards face down is unknown, and so a cover."""
    grid = overview.grid
    mask, spots, glare, face_down = grid.blank(), grid.blank(), [], []
    for blob in blobs(grid.thicker_than(overview.shows(ChangeKind.GLARE), _LEAST_GLARE_MM)):
        burnt = blob.mask & (overview.taken[blob.window].min(axis=2) >= _BURNT_OUT)
        burnt_mm = max(cv2.boundingRect(mask_of(burnt))[2:]) * grid.cell_mm
        blob.add_to(spots if burnt_mm < _WIDEST_SPOT * deck.length else mask)
        glare.append(grid.outline(blob))

    free = ~grid.grown(cards, _CARD_RIM_MM)
    unread = overview.shows(ChangeKind.CARD) & free
    things = grid.thicker_than(unread | overview.shows(ChangeKind.COVER), _THINNEST_FINGER_MM)
    # A long row may look like a forearm, so cards that were read outrank a cover that lies on them alone.
    cores = grid.shrunk((things & free) | _on_white_cards(overview, things, cards), _THINNEST_COVER_MM / 2)
    most_cells = grid.cells(_MOST_CARDS_FACE_DOWN * deck.width * deck.length)
    for blob in (blob for blob in blobs(things) if blob.share(cores)):
        if blob.share(unread) > _CARD_SHARE and blob.mask.sum() < most_cells:
            face_down.append(grid.outline(blob))
        else:
            blob.add_to(mask)
    return Covers(mask, spots, tuple(glare), tuple(face_down))


def _on_white_cards(overview: Overview, things: Mask, cards: Mask) -> Mask:
    """A glass may stand on a group and leave its corner marks in view, but then no paper shows there."""
    on_cards, beside = things & cards, (cards & ~things) > 0
    if not (on_cards.any() and beside.any()):
        return on_cards
    x, y, width, height = cv2.boundingRect(cards)
    blue, green, red = np.moveaxis(overview.picture[y : y + height, x : x + width], 2, 0)
    whiteness = overview.grid.blank()
    whiteness[y : y + height, x : x + width] = np.minimum(np.minimum(blue, green), red)
    usual, white = (percentile(whiteness[beside], percent) for percent in (30, 95))
    if usual <= _PAPER * white:
        return overview.grid.blank()
    stained = on_cards & mask_of(whiteness < math.ceil(_PAPER * white))
    return overview.grid.bridged(stained, _THINNEST_FINGER_MM)
