"""Finds what has the size and shape of a card, though no reader knows it."""

import numpy as np

from companion.table.deck import DeckProfile
from companion.vision.finder import resized
from companion.vision.fitting import CardPose
from companion.vision.found import CardFindings
from companion.vision.rectangles import Edges, rectangles

_CARD_LENGTH_PX = 64
_LEAST_SUPPORT = 0.9
_SIZE_RATIO = 1.12


def unknown_cards(findings: CardFindings, deck: DeckProfile) -> tuple[CardPose, ...]:
    zoom = min(1.0, _CARD_LENGTH_PX / deck.length / findings.px_per_mm)
    small = resized(findings.picture, zoom)
    known = [card.pose for card in findings.cards if card.presence >= 0.5]
    unknown: list[CardPose] = []
    for found in rectangles(small, Edges(small)) if min(small.shape[:2]) > _CARD_LENGTH_PX / 2 else ():
        corners = found.corners @ np.array([1, 1j]) / zoom
        turn = complex(corners[1] - corners[0] + corners[2] - corners[3]) / 2 / deck.width
        ratios = (abs(turn) / findings.px_per_mm, found.aspect * deck.width / deck.length)
        pose = CardPose(complex(corners.mean()), turn)
        is_new = not any(other.covers(pose.at, deck) for other in (*known, *unknown))
        if (
            is_new
            and found.support > _LEAST_SUPPORT
            and all(1 / _SIZE_RATIO < its < _SIZE_RATIO for its in ratios)
        ):
            unknown.append(pose)
    return tuple(unknown)
