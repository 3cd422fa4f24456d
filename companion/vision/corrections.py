"""Learns from a card that the players corrected: it is kept as one more face of the deck."""

import cv2
import numpy as np
from msgspec.structs import replace

from companion.rules.cards import Card
from companion.table.deck import DECK_VERSION, MOST_FACES, DeckProfile, TaughtFace
from companion.table.geometry import Outline
from companion.vision.card_finder import CardFinder
from companion.vision.faces.pictures import Picture, cut_face, decode_face, encode_face
from companion.vision.faces.structure import coarse, structure
from companion.vision.fitting import CardPose

# The oldest make room for new ones.
MOST_LEARNED = 24
# Round a mark, in its heights: enough for two digits, and too little for the next card's edge.
_REACH = 0.85
_PX_PER_MM = 3.0


def with_correction(deck: DeckProfile, picture: Picture, outline: Outline, card: Card) -> DeckProfile:
    """`outline` is that of the misread card in the picture, and `card` what it really is."""
    if not deck.places:
        return deck
    # The outline undoes slant and mirroring. Then the finder says which marks are in view, and its own.
    side = round(3 * deck.length * _PX_PER_MM)
    at, px_per_mm = complex(side, side) / 2, _PX_PER_MM
    level = np.array(CardPose(at, px_per_mm).outline(deck), np.float32)
    homography = cv2.getPerspectiveTransform(np.array(outline, np.float32), level)
    part = np.asarray(cv2.warpPerspective(picture, homography, (side, side), flags=cv2.INTER_CUBIC), np.uint8)
    card_finder = CardFinder(deck)
    near = [
        each
        for each in card_finder.at_scale(card_finder.search(part), px_per_mm).cards
        if each.marks and abs(each.pose.at - at) < deck.width * px_per_mm / 4
    ]
    if not near:
        return deck
    found = min(near, key=lambda each: abs(each.pose.at - at))
    seen = cut_face(
        part, np.array([complex(*each) for each in found.pose.outline(deck)]), deck.length / deck.width
    )
    in_view = _in_view(found.pose, found.marks, deck, seen) if found.openness < 1 else np.ones(seen.shape[:2])
    face = seen * in_view[..., None] + _ground(deck, card.plain, seen, in_view) * (1 - in_view[..., None])
    learned = [
        *(each for each in deck.faces if each.learned),
        TaughtFace.of(card.plain, encode_face(face.astype(np.uint8)), True),
    ]
    taught = [each for each in deck.faces if not each.learned]
    faces = (*taught, *learned[-MOST_LEARNED:])[:MOST_FACES]
    return replace(deck, version=DECK_VERSION, faces=faces)


def _in_view(
    pose: CardPose, marks: tuple[complex, ...], deck: DeckProfile, face: Picture
) -> cv2.typing.MatLike:
    """Round the small marks. A large one that shows in part is mostly another card."""
    mask, scale = np.zeros(face.shape[:2], np.float32), len(face) / deck.length
    for mark in map(pose.local, marks):
        if any(abs(mark - complex(place.x, place.y)) < place.height for place in deck.small_places):
            at = complex(face.shape[1], len(face)) / 2 + mark * scale
            cv2.circle(
                mask, (round(at.real), round(at.imag)), round(_REACH * deck.mark_height * scale), (1,), -1
            )
    return cv2.GaussianBlur(mask, (0, 0), 2)


def _ground(deck: DeckProfile, card: Card, seen: Picture, in_view: cv2.typing.MatLike) -> cv2.typing.MatLike:
    """What stands for the covered part, in the same light: the card's taught face, or else plain paper."""
    taught = next((face for face in deck.faces if face.card == card and not face.learned), None)
    shown = in_view >= in_view.max() / 2
    if taught is None:
        return np.full(seen.shape, np.median(seen[shown], axis=0))
    face = np.asarray(cv2.resize(decode_face(taught, deck), seen.shape[1::-1]), np.uint8)
    marks = coarse(structure(seen)) * in_view
    face = max(
        (face, cv2.flip(face, -1).astype(np.uint8)),
        key=lambda way: float((coarse(structure(way)) * marks).sum()),
    )
    gains = np.percentile(seen[shown], 90, axis=0) / (np.percentile(face[shown], 90, axis=0) + 1)
    return np.asarray((face * gains).clip(0, 255))
