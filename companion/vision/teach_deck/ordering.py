"""Numbers the cards of each colour's photo by the order in which they lie.

The order decides. Two readings check it: the general reader, and the cards of the other colours.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from companion.rules.cards import HIGHEST
from companion.table.deck import DeckProfile
from companion.vision.teach_deck.sheets import LaidFace

# Cards x numbers, with a column 0 that is not used.
Chances = NDArray[np.float64]

# No reading can rule a number out, least of all a reader that has never seen this typeface.
_FLOOR = 0.03
_MISSING_COST = 2.5
# For a photo that is not the right way up.
_TURNED_COST = 3.0
_CLEAR = 0.8


@dataclass(frozen=True)
class Numbering:
    """For each card: the number of its place in the order, and the one that it is taken for."""

    by_order: list[int]
    numbers: list[int]


def read_chances(faces: Sequence[LaidFace], deck: DeckProfile) -> Chances:
    """What the general reader makes of the marks at the deck's places. It does not tell 6 from 9."""
    chances = np.zeros((len(faces), HIGHEST + 1))
    for row, face in zip(chances, faces, strict=True):
        mm = deck.length / len(face.picture)
        for mark in face.marks:
            at = (mark.at - face.middle) * mm
            if any(abs(at - complex(place.x, place.y)) < 0.6 * place.height for place in deck.places):
                row += mark.shapes[: HIGHEST + 1] / len(deck.places)
        row[9] = row[6]
    return np.minimum(chances, 1)


def number_cards(
    faces: Sequence[LaidFace], read: Chances, highest: int, votes: Chances | None = None
) -> Numbering:
    """`votes` are the other colours'. The photo may be turned, and gaps up to `highest` cost nothing."""
    logs = np.log(read + _FLOOR) if votes is None else np.log(read + _FLOOR) / 2 + np.log(votes + _FLOOR)
    choices = _choices(len(faces))
    gaps = _MISSING_COST * np.maximum(choices[:, -1] - highest, 0) + 1e-3 * choices.sum(axis=1)
    heading = sum((face.across / abs(face.across)) ** 4 for face in faces) ** 0.25
    best, places = -np.inf, np.zeros(len(faces), int)
    for quarter in range(4):
        order = _rows(faces, heading / abs(heading) * 1j**quarter)
        merits = logs[order, choices].sum(axis=1) - gaps - _TURNED_COST * bool(quarter)
        if merits.max() > best:
            best, places[order] = merits.max(), choices[merits.argmax()]
    read_as = _clear(read, places)
    # The reader may take every 3 of a typeface for a 5, so only cards in each other's places count.
    at_place = dict(zip(places.tolist(), read_as.tolist(), strict=True))
    numbers = np.where([at_place.get(its, 0) not in (0, its) for its in read_as.tolist()], read_as, places)
    if votes is not None:
        # The other colours share its typeface. If the reader sees it in its place, they are astray.
        voted = _clear(votes, places)
        numbers = np.where((voted > 0) & (voted != places) & (read_as != places), voted, numbers)
    return Numbering(places.tolist(), numbers.tolist())


def _clear(chances: Chances, places: NDArray[np.intp]) -> NDArray[np.intp]:
    """Each card's number where the reading is clear, and else 0. In a tie, as of 6 and 9, its place's."""
    own, best = chances[np.arange(len(places)), places], chances.max(axis=1)
    return np.asarray(np.where(own > 0.9 * best, places, chances.argmax(axis=1)) * (best > _CLEAR))


@cache
def _choices(count: int) -> NDArray[np.intp]:
    """Trying every choice of numbers is cheap: there are at most 6,435."""
    return np.array(list(combinations(range(1, HIGHEST + 1), count)))


def _rows(faces: Sequence[LaidFace], rightwards: complex) -> list[int]:
    at = [face.at / rightwards for face in faces]
    rows: list[list[int]] = []
    for index in sorted(range(len(faces)), key=lambda index: at[index].imag):
        if not rows or at[index].imag - at[rows[-1][-1]].imag > 0.6 * abs(faces[index].across):
            rows.append([])
        rows[-1].append(index)
    return [index for row in rows for index in sorted(row, key=lambda index: at[index].real)]
