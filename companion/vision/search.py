"""Looks for marks: at one scale if it is known, and else at whichever the picture turns out to have."""

import statistics
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from companion.table.deck import DeckProfile
from companion.vision.finder import Finder, Spot
from companion.vision.identity import is_central
from companion.vision.marks import Mark, MarkReader

# The deck's smallest marks are brought to this height: enough for the finder, and no dearer than needed.
_WORKING_HEIGHT_PX = 14.5
# The picture's long side in each search for an unknown scale. The finder spans the steps between them.
_LONG_SIDES_PX = (640, 280, 1500, 3400)
_MOST_ZOOM = 1.6
_SAMPLE_SPOTS = 8
_CREDIBLE = 0.12


class MarkSearch:
    """Belongs to one picture, and finds and reads nothing twice."""

    def __init__(self, picture: NDArray[np.uint8], finder: Finder, reader: MarkReader) -> None:
        self._picture, self._finder, self._reader = picture, finder, reader
        self._found: dict[float, list[Spot]] = {}

    def at_scale(self, deck: DeckProfile, px_per_mm: float) -> list[Mark]:
        smallest = min(place.height for place in deck.places) * px_per_mm
        zoom = min(_WORKING_HEIGHT_PX / smallest, _MOST_ZOOM, _LONG_SIDES_PX[-1] / max(self._picture.shape))
        zoom = next((done for done in self._found if 0.92 < done / zoom < 1.9), zoom)
        # Centre marks are read later, where a card's pose says they are.
        spots = [spot for spot in self._spots(zoom) if 0.5 < spot.height / smallest < 1.95]
        return distinct(self._reader.read(self._picture, spots))

    def likely_scales(self, deck: DeckProfile) -> Iterator[float]:
        """Estimates of pixels per millimetre from the heights of the clearest marks, cheapest first."""
        for zoom in self._zooms():
            sample = self._reader.glance(self._picture, self._spots(zoom)[:_SAMPLE_SPOTS])
            scales = [_scale_of(mark, deck) for mark in sample if mark.whole > 0.8]
            if scales:
                yield statistics.median(scales)

    def at_every_scale(self) -> list[Mark]:
        marks: list[Mark] = []
        for zoom in self._zooms():
            heights = [mark.height * max(self._found) for mark in marks if mark.whole > 0.5]
            if zoom * max(self._picture.shape) > 2000 and heights and min(heights) > 16:
                break
            known = [mark for mark in marks if mark.whole > 0.9]
            spots = [spot for spot in self._spots(zoom) if not any(_is_at(mark, spot) for mark in known)]
            marks += self._reader.read(self._picture, spots)
        return distinct(marks)

    def _zooms(self) -> list[float]:
        return list(
            dict.fromkeys(min(side / max(self._picture.shape), _MOST_ZOOM) for side in _LONG_SIDES_PX)
        )

    def _spots(self, zoom: float) -> list[Spot]:
        if zoom not in self._found:
            self._found[zoom] = self._finder.find(self._picture, zoom)
        return self._found[zoom]


def distinct(marks: Sequence[Mark]) -> list[Mark]:
    """The credible marks, each once. A 13 outranks the 1 and the 3 found within it."""
    kept: list[Mark] = []
    for mark in sorted(
        marks, key=lambda mark: -mark.whole * mark.height * (1.5 if 10 <= mark.kind <= 15 else 1)
    ):
        if mark.on_card > _CREDIBLE and all(abs(mark.at - other.at) > 0.7 * other.height for other in kept):
            kept.append(mark)
    return kept


def _is_at(mark: Mark, spot: Spot) -> bool:
    return abs(mark.at - complex(spot.x, spot.y)) < 0.4 * mark.height and spot.height < 1.4 * mark.height


def _scale_of(mark: Mark, deck: DeckProfile) -> float:
    central = abs(mark.inward) < 0.4
    places = [place for place in deck.places if is_central(place) == central] or deck.places
    return mark.height / places[0].height / (1 if mark.is_numeral else 1.15)
