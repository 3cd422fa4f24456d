"""A deck's taught faces, prepared once at the scale that pictures are read at."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.rules.cards import Card
from companion.table.deck import DeckProfile
from companion.vision.faces.aligning import CELL_PX, FaceStructure
from companion.vision.faces.keypoints import LEAST_RADIUS_PX, blobs, describe, smoothed
from companion.vision.faces.pictures import MARGIN_PX, Picture, decode_face, with_margin
from companion.vision.faces.structure import structure
from companion.vision.finder import LIKELY, MarkFinder, MarkSpot
from companion.vision.network import Floats
from companion.vision.plane import Complexes
from companion.vision.search import WORKING_HEIGHT_PX

# Small marks are read at the finder's working height, if that leaves the card's length between these.
_TALLEST_MARK_PX = 26
_SHORTEST_PX, _LONGEST_PX = 152, 232
# An outline is never exact, so the table may show this far into a face.
_RIM_MM = 1.3
_EDGE_PX, _OFF_PX, _SYMMETRIC = 5, 8, 0.3
_FACES_A_SEARCH = 12
_OTHER_SPOTS = 3
_SAME_PRINT = 0.9
_BLOBS_A_PLACE, _BLOBS_A_FACE = 2, 8


@dataclass(frozen=True)
class Anchors:
    """Keypoints on the faces. `at` is in pixels from the face's middle, and `of_face` is padded with -1."""

    face: NDArray[np.intp]
    at: Complexes
    height: Floats
    descriptions: Floats
    of_face: NDArray[np.intp]


class FaceBank:
    def __init__(self, deck: DeckProfile) -> None:
        self.deck = deck
        self.cards: list[Card | None] = [face.card for face in deck.faces]
        # What structure alone can tell: each card without its colour.
        self.kinds = [card and card._replace(colour=None) for card in self.cards]
        shortest = min(_SHORTEST_PX / deck.length, _TALLEST_MARK_PX / deck.mark_height)
        scale = min(max(WORKING_HEIGHT_PX / deck.mark_height, shortest), _LONGEST_PX / deck.length)
        # Whole cells of four pixels.
        width, length = (4 * min(max(round(side * scale / 4), 8), 80) for side in (deck.width, deck.length))
        self.size, self.px_per_mm = (width, length), length / deck.length
        self.mark_px = deck.mark_height * self.px_per_mm
        self.radius = max(LEAST_RADIUS_PX, 0.72 * self.mark_px)
        pictures = (
            cv2.resize(decode_face(face, deck), self.size, interpolation=cv2.INTER_AREA)
            for face in deck.faces
        )
        self.pictures = [_centred(np.asarray(picture, np.uint8)) for picture in pictures]
        self.inside = _inside(self.size, _RIM_MM * self.px_per_mm)
        # The rim is filled from within, or the table would reach into the structure.
        _, nearest = cv2.distanceTransformWithLabels(
            (self.inside == 0).astype(np.uint8), cv2.DIST_L2, 3, labelType=cv2.DIST_LABEL_PIXEL
        )
        filled = np.flatnonzero(self.inside)[nearest - 1]
        self.prints = [
            FaceStructure(structure(picture.reshape(-1, 3).take(filled, axis=0)) * self.inside, self.inside)
            for picture in self.pictures
        ]

    def prepare(self) -> None:
        """Does now what the first picture would otherwise wait for."""
        _ = self.odd_blobs, [face.levels for face in compress(self.prints, self.is_new)]

    @property
    def middle(self) -> complex:
        return complex(self.size[0] - 1, self.size[1] - 1) / 2

    @cached_property
    def marks(self) -> Anchors:
        """Where the finder fires on the faces, as it will on the table."""
        step, zoom = self.size[1] + 2 * MARGIN_PX, min(1, WORKING_HEIGHT_PX / self.mark_px)
        spots: list[list[MarkSpot]] = [[] for _ in self.pictures]
        new = np.flatnonzero(self.is_new).tolist()
        for first in range(0, len(new), _FACES_A_SEARCH):
            faces = new[first : first + _FACES_A_SEARCH]
            for spot in MarkFinder().find(np.vstack([with_margin(self.pictures[i]) for i in faces]), zoom):
                if 0.55 < spot.height / self.mark_px < 1.9:
                    on_face = replace(spot, x=spot.x - MARGIN_PX, y=spot.y % step - MARGIN_PX)
                    spots[faces[int(spot.y // step)]].append(on_face)
        return self._anchors([self._chosen(own) for own in spots])

    @cached_property
    def is_new(self) -> list[bool]:
        """False for a face whose print an earlier one has too, in another colour. One of them will do."""
        kept: dict[Card | None, list[Floats]] = defaultdict(list)
        is_new: list[bool] = []
        for kind, face in zip(self.kinds, self.prints, strict=True):
            others, own = kept[kind], cv2.pyrDown(face.fine)
            is_known = any(
                cv2.matchTemplate(other, own[2:-2, 2:-2], cv2.TM_CCORR_NORMED).max() >= _SAME_PRINT
                for other in others
            )
            is_new.append(not is_known or self.deck.faces[len(is_new)].learned)
            if is_new[-1]:
                others.append(np.asarray(own, np.float32))
        return is_new

    def _chosen(self, spots: Sequence[MarkSpot]) -> list[tuple[complex, float]]:
        """The hottest at each small mark with its height, and a few others, such as symbols, without."""
        at_marks = [
            next((spot for spot in spots if abs(complex(spot.x, spot.y) - at) < 0.6 * self.mark_px), None)
            for at in self.small_marks
        ]
        others = [spot for spot in spots if spot.heat > LIKELY and spot not in at_marks][:_OTHER_SPOTS]
        return [
            *((complex(spot.x, spot.y), spot.height) for spot in dict.fromkeys(at_marks) if spot),
            *((complex(spot.x, spot.y), 0) for spot in others),
        ]

    @cached_property
    def mark_cells(self) -> NDArray[np.intp]:
        """Where each small mark lies among a face's cells."""
        x, y = (
            axis.clip(0, side - 1) // CELL_PX
            for axis, side in zip((self.small_marks.real, self.small_marks.imag), self.size, strict=True)
        )
        return np.asarray(y * (self.size[0] // CELL_PX) + x, np.intp)

    @cached_property
    def small_marks(self) -> Complexes:
        """In pixels of a face."""
        return np.array([self.middle + complex(at.x, at.y) * self.px_per_mm for at in self.deck.small_places])

    @cached_property
    def blobs(self) -> Anchors:
        """One face stands for each number."""
        numbers = [card and card.number for card in self.cards]
        return self._blobs_of([not its or its not in numbers[:index] for index, its in enumerate(numbers)])

    @cached_property
    def odd_blobs(self) -> Anchors:
        """Of the faces that the finder may pass over: any but number cards on which it found the marks."""
        counts = np.bincount(self.marks.face, self.marks.height > 0, len(self.cards))
        plain = np.array([bool(card and card.number) for card in self.cards]) & (
            2 * counts > len(self.deck.small_places)
        )
        return self._blobs_of((~plain & (self.blobs.of_face[:, 0] >= 0)).tolist())

    def _blobs_of(self, wanted: Sequence[bool]) -> Anchors:
        """The strongest at each small mark, which may be all that is in view, and some of the rest."""
        found: list[list[tuple[complex, float]]] = []
        for face, is_wanted in enumerate(wanted):
            if not is_wanted:
                found.append([])
                continue
            points = blobs(self._smooth(face), self.inside[::2, ::2] > 0, 200)
            near = np.abs(points - self.small_marks[:, None]) < 0.7 * self.mark_px
            chosen = [at for own in near for at in points[own][:_BLOBS_A_PLACE]]
            rest = points[~near.any(axis=0)][: max(_BLOBS_A_PLACE, _BLOBS_A_FACE - len(chosen))]
            found.append([(at, 0.0) for at in (*chosen, *rest)])
        return self._anchors(found)

    def _smooth(self, face: int) -> Floats:
        return smoothed(self.prints[face].coarse, self.radius)

    def _anchors(self, found: Sequence[Sequence[tuple[complex, float]]]) -> Anchors:
        points = [np.array([at for at, _ in own], np.complex128) for own in found]
        face = np.repeat(np.arange(len(found)), [len(own) for own in found])
        of_face = np.full((len(found), max(1, *map(len, found))), -1)
        for index, row in enumerate(of_face):
            row[: len(found[index])] = np.flatnonzero(face == index)
        descriptions = [
            describe(self._smooth(index) if len(own) else self.inside, own, self.radius)
            for index, own in enumerate(points)
        ]
        heights = np.array([height for own in found for _, height in own], np.float32)
        return Anchors(
            face, np.concatenate(points) - self.middle, heights, np.concatenate(descriptions), of_face
        )


def _centred(face: Picture) -> Picture:
    """An outline is a little off, but marks that look the same after a half-turn give the true middle."""
    fine = structure(face)[_EDGE_PX:-_EDGE_PX, _EDGE_PX:-_EDGE_PX]
    # A print's convolution with itself is how well it matches its own half-turn, at every shift.
    rows, columns = fine.shape
    padded = np.zeros([cv2.getOptimalDFTSize(side + _OFF_PX + 1) for side in fine.shape], np.float32)
    padded[:rows, :columns] = fine
    spectrum = cv2.dft(padded)
    matches = cv2.idft(cv2.mulSpectrums(spectrum, spectrum, 0), flags=cv2.DFT_SCALE | cv2.DFT_REAL_OUTPUT)
    near = matches[rows - 1 - _OFF_PX : rows + _OFF_PX, columns - 1 - _OFF_PX : columns + _OFF_PX]
    _, best, _, place = cv2.minMaxLoc(np.ascontiguousarray(near))
    if best <= _SYMMETRIC * cv2.norm(fine, cv2.NORM_L2SQR):
        return face
    across, down = (_shifting(halves - _OFF_PX) for halves in place)
    return np.asarray(cv2.sepFilter2D(face, -1, across, down, borderType=cv2.BORDER_REPLICATE), np.uint8)


def _shifting(halves: int) -> Floats:
    """A kernel that takes each pixel from this many half pixels further on, by cubic interpolation."""
    reach = (abs(halves) + 1) // 2 + halves % 2
    kernel, at = np.zeros(2 * reach + 1, np.float32), reach + halves // 2
    if halves % 2:
        kernel[at - 1 : at + 3] = np.array([-3, 19, 19, -3]) / 32
    else:
        kernel[at] = 1
    return kernel


def _inside(size: tuple[int, int], rim: float) -> Floats:
    """1 on the card, and 0 on its rim and round corners."""
    radius = 0.06 * size[0]
    x, y = (
        np.maximum(np.abs(np.arange(side) - (side - 1) / 2) - side / 2 + rim + radius, 0) for side in size
    )
    return np.asarray(np.hypot(x, y[:, None]) < radius, np.float32)
