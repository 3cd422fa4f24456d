"""The faces in one teaching photo, straightened and read by the general reader as far as it can."""

import cmath
from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from companion.table.deck import DeckProfile
from companion.vision.faces.pictures import FACE_LENGTH_PX, MARGIN_PX, Picture, cut_face, with_margin
from companion.vision.faces.structure import structure
from companion.vision.finder import LIKELY, MarkFinder, MarkSpot
from companion.vision.marks import Mark, MarkReader
from companion.vision.mirror import reader_mirror_odds
from companion.vision.network import Floats
from companion.vision.search import distinct
from companion.vision.teach_deck.outlines import find_outlines

# The finder spans marks from a twentieth of the card's length to half of it at these zooms.
_ZOOMS = (0.8, 0.3)
_MOST_SPOTS = 7
_MOST_CARDS = 40


@dataclass(frozen=True, eq=False)
class LaidFace:
    """`at` and `across` say where it lay, and how its short side did. `marks` are in pixels of `picture`."""

    picture: Picture
    at: complex
    across: complex
    marks: tuple[Mark, ...] = ()

    @property
    def middle(self) -> complex:
        return complex(self.picture.shape[1] - 1, len(self.picture) - 1) / 2

    def half_turned(self) -> "LaidFace":
        marks = (replace(mark, at=2 * self.middle - mark.at, axis=-mark.axis) for mark in self.marks)
        return LaidFace(np.ascontiguousarray(self.picture[::-1, ::-1]), self.at, -self.across, tuple(marks))

    def mirrored(self) -> "LaidFace":
        return LaidFace(
            np.ascontiguousarray(self.picture[:, ::-1]), -self.at.conjugate(), self.across.conjugate()
        )


def faces_in(photo: Picture, deck: DeckProfile | None = None, alike: bool = True) -> list[LaidFace]:
    """All one way up as they lay, and not yet read."""
    outlines = find_outlines(photo, deck, alike)
    sides = [complex(card[1] - card[0] + card[2] - card[3]) / 2 for card in outlines.from_above]
    usual = cmath.sqrt(sum(side**2 for side in sides) + 1e-9)
    faces = []
    for corners, flat, side in list(zip(outlines.in_photo, outlines.from_above, sides, strict=True))[
        :_MOST_CARDS
    ]:
        face = LaidFace(
            cut_face(photo, corners, deck.length / deck.width if deck else outlines.aspect),
            complex(flat.mean()),
            side,
        )
        faces.append(face if (side / usual).real >= 0 else face.half_turned())
    return [face for face in faces if _is_printed(face.picture)]


def is_mirrored(faces: Sequence[LaidFace]) -> bool:
    reader, sample = MarkReader(), faces[:: 1 + len(faces) // 12]
    return sum(reader_mirror_odds(face.picture, _spots(face.picture)[:3], reader) for face in sample) > 5


def read(faces: Sequence[LaidFace]) -> list[LaidFace]:
    reader = MarkReader()
    return [
        replace(face, marks=tuple(distinct(reader.read(face.picture, _spots(face.picture)))))
        for face in faces
    ]


def upright(faces: Sequence[LaidFace], model: Sequence[LaidFace]) -> list[LaidFace]:
    """All the way up that the model's faces mostly are. Faces that look the same both ways stay."""
    usual = np.mean([_layout(face.picture) for face in model], axis=0)
    lopsided = usual - usual[::-1, ::-1]
    is_lopsided = (lopsided**2).sum() > 0.5 * (usual**2).sum()
    if is_lopsided:
        return [
            face if (_layout(face.picture) * lopsided).sum() > 0 else face.half_turned() for face in faces
        ]
    return list(faces)


def is_upside_down(faces: Sequence[LaidFace]) -> bool:
    """By the numerals, of which a 6 or a 9 stands either way."""
    marks = [mark for face in faces for mark in face.marks if mark.is_numeral and mark.kind not in (6, 9)]
    return sum(mark.height * mark.clarity * mark.axis.real * np.tanh(mark.upright) for mark in marks) < 0


def _layout(picture: Picture) -> Floats:
    busy = cv2.resize(np.abs(structure(picture))[8:-8, 8:-8], (8, 12), interpolation=cv2.INTER_AREA)
    return np.asarray(busy - busy.mean(), np.float32)


def _is_printed(picture: Picture) -> bool:
    inset = FACE_LENGTH_PX // 30
    return bool((np.abs(structure(picture))[inset:-inset, inset:-inset] > 0.5).mean() > 0.002)


def _spots(picture: Picture) -> list[MarkSpot]:
    padded = with_margin(picture)
    spots = [
        spot
        for zoom in _ZOOMS
        for spot in MarkFinder().find(padded, zoom)[:_MOST_SPOTS]
        if spot.heat > LIKELY
    ]
    return [replace(spot, x=spot.x - MARGIN_PX, y=spot.y - MARGIN_PX) for spot in spots]
