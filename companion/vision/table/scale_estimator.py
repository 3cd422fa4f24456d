"""Measures the table's scale and tilt on its cards, until enough of them look as large as they should."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from msgspec.structs import replace

from companion.table.deck import DeckProfile
from companion.table.geometry import Point
from companion.table.layout import Lens, TableProfile
from companion.table.view import Layout, SeenCard
from companion.vision.board.lens import Points, flattened, lens_from_plane, straightened, unsqueezed
from companion.vision.card_finder import CardFinder
from companion.vision.found import FoundCard
from companion.vision.plane import Complexes, Sighting, fit_plane
from companion.vision.table.grid import Box
from companion.vision.table.kinds import ChangeKind
from companion.vision.table.overview import Overview

_TOLERANCE = 0.03  # Of any length. Cards are read well within this.
_SURE = 0.9
_OPEN, _MOSTLY_OPEN = 0.75, 0.5
_WIDE_MM = 120  # Cards that spread this far both ways tell the plane.
_LEAST_CARD_SHARE = 0.25  # Of a patch. Searching other things at every scale takes seconds.
_PATCHES_A_LOOK, _MOST_TRIES = 3, 30


@dataclass(frozen=True)
class PatchReading:
    """What the card reader made of one patch, at the scale that it was given."""

    box: Box
    px_per_mm: float
    layout: Layout

    @property
    def at(self) -> Point:
        left, top, right, bottom = self.box
        return (left + right) / 2, (top + bottom) / 2

    @property
    def fits(self) -> bool:
        is_open = any(_is_clear(card, _OPEN) for group in self.layout.groups for card in group.cards)
        return is_open and abs(math.log((self.layout.px_per_mm or 1) / self.px_per_mm)) < _TOLERANCE


class ScaleEstimator:
    """A board's edge tells where the horizon is, but hardly how much the slant foreshortens."""

    def __init__(self, table: TableProfile, deck: DeckProfile) -> None:
        self._deck, self._has_plane = deck, table.lens.flatten != Lens().flatten
        self._card_finder: CardFinder | None = None
        self._tries = 0
        self._fitting: list[Point] = []
        self._sightings: list[Sighting] = []  # In pixels of the taught picture.

    def measure(
        self, overview: Overview, looks: Sequence[PatchReading], mirrored: bool
    ) -> TableProfile | None:
        """The table with another scale or plane, if the cards call for that."""
        table = overview.located.reference.profile
        if not self._deck.places or self._is_settled(overview):
            return None
        # An arm comes from outside the picture, and the cards that it holds are not on the table.
        width, height = overview.grid.picture_size
        lying = [look for look in looks if min(*look.box[:2], width - look.box[2], height - look.box[3]) > 0]
        self._fitting += [look.at for look in lying if look.fits]
        if self._is_settled(overview):
            return None
        has_scale = bool(self._fitting or self._sightings)
        likely = [
            look for look in lying if look.layout.groups or (not has_scale and _shows_a_card(overview, look))
        ]
        likely.sort(key=lambda look: (not look.layout.groups, look.box[2] - look.box[0]))
        new: list[Sighting] = []
        for look in likely[: _PATCHES_A_LOOK if has_scale else None]:
            new += self._sight(overview, look, mirrored)
            if new and not has_scale:
                break
        self._tries += has_scale and bool(likely)
        if not new:
            return None
        # The reader takes a card for less squeezed than it is, so a later sighting replaces an earlier.
        reach = self._deck.width * overview.px_per_mm / 2
        kept = [
            old for old in self._sightings if all(abs(old[1].mean() - at.mean()) > reach for _, at in new)
        ]
        self._sightings = kept + new
        if table.places.px_per_mm and _misfit(self._sightings, table) < _TOLERANCE:
            return None
        self._fitting = []
        return self._fitted(table)

    def _is_settled(self, overview: Overview) -> bool:
        if not (self._fitting and overview.located.places.px_per_mm):
            return self._tries >= _MOST_TRIES
        _, sides, _ = cv2.minAreaRect(np.array(self._fitting, np.float32))
        is_wide = min(sides) > _WIDE_MM * overview.px_per_mm
        is_level = overview.located.skew(self._fitting[0]) < 1 + _TOLERANCE
        return (is_wide and (is_level or bool(self._sightings))) or self._tries >= _MOST_TRIES

    def _sight(self, overview: Overview, look: PatchReading, mirrored: bool) -> list[Sighting]:
        self._card_finder = card_finder = self._card_finder or CardFinder(self._deck)
        view = overview.from_above(look.box)
        # At a wrong scale, the reader cannot have told which way round the camera is.
        for flipped in (mirrored,) if self._fitting or self._sightings else (mirrored, not mirrored):
            search = card_finder.search(np.ascontiguousarray(view.picture[:, :: -1 if flipped else 1]))
            findings = (
                card_finder.at_scale(search, look.px_per_mm) if look.fits else card_finder.in_photo(search)
            )
            sightings = []
            for card in findings.cards if findings else ():
                printed, seen = card.sighting
                if _is_clear(card, _MOSTLY_OPEN) and len(printed) > 2:
                    if flipped:
                        printed, seen = -printed.conj(), view.picture.shape[1] - 1 - seen.conj()
                    taught = overview.located.table.to_reference(view.to_frame(_pairs(seen)))
                    sightings.append((printed, taught @ np.array([1, 1j])))
            if sightings:
                return sightings
        return []

    def _fitted(self, table: TableProfile) -> TableProfile:
        lens, (width, height) = table.lens, table.size
        if not self._has_plane:
            unit = np.hypot(width, height) / 2 * np.array([1, 1j])
            middle = complex(width, height) / 2
            straight = [
                (printed, straightened(_pairs(seen), table.size, lens.bend) @ unit + middle)
                for printed, seen in self._sightings
            ]
            plane = fit_plane(straight, (height, width))
            lens = lens_from_plane(lambda at: _pairs(plane.flat(at @ unit + middle) / unit[0]), lens.bend)
        lens = unsqueezed(lens, _squeeze(self._sightings, table, lens))
        sizes = [_shape(card, table, lens)[0] for card in self._sightings]
        return replace(table, lens=lens, places=replace(table.places, px_per_mm=float(np.median(sizes))))


def _shows_a_card(overview: Overview, look: PatchReading) -> bool:
    left, top, right, bottom = look.box
    box = ((left, top), (right, top), (right, bottom), (left, bottom))
    return overview.grid.share(overview.shows(ChangeKind.CARD), box) > _LEAST_CARD_SHARE


def _is_clear(card: SeenCard | FoundCard, openness: float) -> bool:
    is_read = bool(card.readings) and card.readings[0].chance > _SURE / 2
    return is_read and card.presence > _SURE and card.openness > openness


def _shape(card: Sighting, table: TableProfile, lens: Lens) -> tuple[float, complex]:
    """Its pixels a millimetre as seen from above, and how it is still squeezed, as a `Plane` gives that."""
    printed, seen = card
    flat = flattened(_pairs(seen), table.size, lens) @ np.array([1, 1j])
    terms = np.column_stack([printed, printed.conj(), np.ones(len(printed))])
    turn, shear, _ = np.linalg.lstsq(terms, flat, rcond=None)[0].tolist()
    return abs(turn), shear / turn.conjugate()


def _squeeze(cards: Sequence[Sighting], table: TableProfile, lens: Lens) -> complex:
    return complex(*np.median(_pairs(np.array([_shape(card, table, lens)[1] for card in cards])), axis=0))


def _misfit(cards: Sequence[Sighting], table: TableProfile) -> float:
    """By what share the newest cards are off in size, or the usual card in shape."""
    sizes = np.array([_shape(card, table, table.lens)[0] for card in cards[-_PATCHES_A_LOOK:]])
    off = float(np.abs(np.log(sizes / table.places.px_per_mm)).max())
    return max(off, 2 * abs(_squeeze(cards, table, table.lens)))


def _pairs(points: Complexes) -> Points:
    return np.column_stack([points.real, points.imag])
