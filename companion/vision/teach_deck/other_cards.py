"""The faces of jokers, Skips, Master's cards and things to ignore."""

from collections.abc import Iterable, Sequence

import cv2
import numpy as np

from companion.rules.cards import Card, Face
from companion.table.deck import DeckProfile, TaughtFace
from companion.table.deck_flaws import DeckFlaw, DeckFlawKind
from companion.vision.faces.bank import FaceBank
from companion.vision.faces.naming import FaceNamer
from companion.vision.faces.pictures import encode_face
from companion.vision.faces.structure import structure
from companion.vision.mark_classes import ARROW, STAR
from companion.vision.teach_deck.sheets import LaidFace, read

_MOST_OF_A_KIND, _MOST_IGNORED, _MOST_IN_ALL = 8, 30, 60
# Two photos of one print reach this share of the evidence that a face has for itself. Shared art does not.
_SAME_PRINT = 0.5
_SIGNS: dict[Face | None, int] = {Face.JOKER: STAR, Face.SKIP: ARROW}


def other_faces(
    photos: Iterable[tuple[str, Face | None, Sequence[LaidFace]]],
    deck: DeckProfile,
    mirrored: bool,
    flaws: list[DeckFlaw],
) -> list[TaughtFace]:
    """`deck` holds the number cards. Each photo comes with its name and what it shows."""
    bank = FaceBank(deck)
    namer = FaceNamer(bank)
    kept: dict[Face | None, list[LaidFace]] = {}
    swapped: dict[Face | None, str] = {}
    for name, shows, laid in photos:
        faces = [face.mirrored() if mirrored else face for face in laid]
        if not faces and shows:
            flaws.append(DeckFlaw(DeckFlawKind.NO_CARDS, name))
        numbers = [face for face in faces if _is_number_card(face, bank, namer)]
        if shows and 2 * len(numbers) > len(faces):
            flaws.append(DeckFlaw(DeckFlawKind.OTHER_CARDS, name))
            continue
        if shows in _SIGNS and _show_other_sign(faces, _SIGNS[shows]):
            swapped[shows] = name
        kept.setdefault(shows, []).extend(faces)
    # A joker may well have an arrow on it, unless the Skip has the star.
    if len(swapped) == len(_SIGNS.keys() & kept.keys()):
        flaws += [DeckFlaw(DeckFlawKind.OTHER_CARDS, name) for name in swapped.values()]
    taught = [
        TaughtFace.of(Card(face=shows) if shows else None, encode_face(face.picture))
        for shows in sorted(kept, key=lambda shows: shows is None)
        for face in _distinct(kept[shows])[: _MOST_OF_A_KIND if shows else _MOST_IGNORED]
    ]
    return taught[:_MOST_IN_ALL]


def _is_number_card(face: LaidFace, bank: FaceBank, namer: FaceNamer) -> bool:
    fine = structure(np.asarray(cv2.resize(face.picture, bank.size, interpolation=cv2.INTER_AREA), np.uint8))
    own, perfect = (
        namer.compare(its, np.ones_like(fine)).evidence.max() for its in (fine, bank.prints[0].fine)
    )
    return bool(own > _SAME_PRINT * perfect)


def _show_other_sign(faces: Sequence[LaidFace], own: int) -> bool:
    kinds = [mark.kind for face in read(faces[:3]) for mark in face.marks if mark.clarity > 0.9]
    others = [kind for kind in kinds if kind in _SIGNS.values() and kind != own]
    return len(others) > max(0.8 * len(kinds), len(faces[:3]))


def _distinct(faces: Sequence[LaidFace]) -> list[LaidFace]:
    """Three jokers of one print teach no more than one does."""
    kept: list[LaidFace] = []
    for face in faces:
        small = cv2.pyrDown(face.picture)[5:-5, 5:-5]
        likenesses = (
            cv2.matchTemplate(
                cv2.pyrDown(other.picture), np.ascontiguousarray(its), cv2.TM_CCOEFF_NORMED
            ).max()
            for other in kept
            for its in (small, small[::-1, ::-1])
        )
        if max(likenesses, default=0) < 0.97:
            kept.append(face)
    return kept
