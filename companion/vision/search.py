"""Looks for marks: at one scale if it is known, and else at whichever the picture turns out to have."""

import statistics
from collections.abc import Callable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from companion.table.deck import DeckProfile
from companion.vision.finder import LIKELY, MarkFinder, MarkSpot
from companion.vision.marks import Mark, MarkReader

# The deck's smallest marks are brought to this height: enough for the finder, and no dearer than needed.
WORKING_HEIGHT_PX = 14.5
# The picture's long side in each search for an unknown scale. The finder spans the steps between them.
_LONG_SIDES_PX = (640, 280, 1500, 3400)
_MOST_ZOOM = 1.4
_SAMPLE_SPOTS = 8
_CREDIBLE = 0.12


class MarkSearch:
    """Belongs to one picture, and finds and reads nothing twice."""

    def __init__(self, picture: NDArray[np.uint8], finder: MarkFinder, reader: MarkReader) -> None:
        self.picture, self._finder, self._reader = picture, finder, reader
        self._found: dict[float, list[MarkSpot]] = {}
        self._read: dict[MarkSpot, Mark] = {}

    def at_scale(
        self, deck: DeckProfile, px_per_mm: float, explained: Callable[[MarkSpot], bool]
    ) -> list[Mark]:
        spots = [spot for spot in self.small(deck, px_per_mm) if not explained(spot)]
        new = [spot for spot in spots if spot not in self._read]
        self._read.update(zip(new, self._reader.read(self.picture, new), strict=True))
        return distinct([self._read[spot] for spot in spots])

    def small(self, deck: DeckProfile, px_per_mm: float, least_heat: float = LIKELY) -> list[MarkSpot]:
        """Where the deck's small marks may be. Centre marks are read later, where a card's pose puts them."""
        smallest = deck.mark_height * px_per_mm
        zoom = min(WORKING_HEIGHT_PX / smallest, _MOST_ZOOM, _LONG_SIDES_PX[-1] / max(self.picture.shape))
        zoom = next((done for done in self._found if 0.92 < done / zoom < 1.9), zoom)
        return [spot for spot in self._spots(zoom, least_heat) if 0.5 < spot.height / smallest < 1.95]

    def at_each_zoom(self, dearest: bool = True) -> Iterator[list[MarkSpot]]:
        """Cheapest first, and each only when it is asked for."""
        return map(self._spots, self._zooms()[: None if dearest else len(_LONG_SIDES_PX) - 1])

    @property
    def is_blank(self) -> bool:
        """Whether no search so far has found anything that is more likely a mark than not."""
        return not any(spot.heat > 0.5 for spots in self._found.values() for spot in spots)

    def likely_scales(self, deck: DeckProfile) -> Iterator[float]:
        """Estimates of pixels per millimetre from the heights of the clearest marks, cheapest first."""
        for zoom in self._zooms():
            sample = self._reader.read_once(self.picture, self._spots(zoom)[:_SAMPLE_SPOTS])
            clear = [mark for mark in sample if mark.clarity > 0.8]
            if clear:
                yield from _scales_of(clear, deck)

    def at_every_scale(self) -> list[Mark]:
        marks: list[Mark] = []
        for zoom in self._zooms():
            heights = [mark.height * max(self._found) for mark in marks if mark.whole > 0.5]
            if zoom * max(self.picture.shape) > 2000 and heights and min(heights) > 16:
                break
            known = [mark for mark in marks if mark.clarity > 0.9]
            spots = [spot for spot in self._spots(zoom) if not any(_is_at(mark, spot) for mark in known)]
            marks += self._reader.read(self.picture, spots)
        # From far away a few tiles pass for one large mark, and from close by a stroke for a small one.
        clear = [mark for mark in marks if mark.clarity > 0.9 and mark.is_numeral]
        whole = [mark for mark in marks if not any(_is_within(mark, large) for large in clear)]
        clear = [mark for mark in whole if mark in clear]
        return distinct([mark for mark in whole if not any(_is_within(small, mark) for small in clear)])

    def _zooms(self) -> list[float]:
        return list(dict.fromkeys(min(side / max(self.picture.shape), _MOST_ZOOM) for side in _LONG_SIDES_PX))

    def _spots(self, zoom: float, least_heat: float = LIKELY) -> list[MarkSpot]:
        if zoom not in self._found:
            self._found[zoom] = self._finder.find(self.picture, zoom)
        return [spot for spot in self._found[zoom] if spot.heat > least_heat]


def distinct(marks: Sequence[Mark]) -> list[Mark]:
    """The credible marks, each once. A 13 outranks the 1 and the 3 found within it."""
    kept: list[Mark] = []
    for mark in sorted(marks, key=lambda mark: -mark.clarity * (1.15 if 10 <= mark.kind <= 15 else 1)):
        apart = all(abs(mark.at - other.at) > 0.7 * max(mark.height, other.height) for other in kept)
        if mark.on_card > _CREDIBLE and apart:
            kept.append(mark)
    return kept


def _is_within(small: Mark, large: Mark) -> bool:
    return small.height < 0.55 * large.height and abs(small.at - large.at) < 0.7 * large.height


def _is_at(mark: Mark, spot: MarkSpot) -> bool:
    return abs(mark.at - complex(spot.x, spot.y)) < 0.4 * mark.height and spot.height < 1.4 * mark.height


def _scales_of(marks: Sequence[Mark], deck: DeckProfile) -> list[float]:
    """Marks of two sizes settle the scale. Marks of one size may be the small ones or the large ones."""
    heights = sorted(mark.height / (1 if mark.is_numeral else 1.15) for mark in marks)
    largest = max(place.height for place in deck.places)
    if deck.small_places == deck.places:
        return [statistics.median(heights) / deck.mark_height]
    height = statistics.median(height for height in heights if height < 1.5 * heights[0])
    central = heights[-1] < 1.5 * heights[0] and statistics.median(abs(mark.inward) for mark in marks) < 0.7
    return [height / size for size in (deck.mark_height, largest)[:: -1 if central else 1]]
