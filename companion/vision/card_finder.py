"""Finds the cards in a picture in two ways.

The owner's taught faces come first. The general reader has what they leave, which is everything for a
deck without faces.
"""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from companion.table.deck import DeckProfile
from companion.table.view import Reading
from companion.vision.faces.reader import face_reader
from companion.vision.faces.remembered import as_corrected
from companion.vision.finder import MarkFinder, MarkSpot
from companion.vision.fitting import PoseFit
from companion.vision.found import CardFindings, FoundCard, against
from companion.vision.identity import identify
from companion.vision.inks import is_grey
from companion.vision.marks import MarkReader
from companion.vision.mirror import reader_mirror_odds
from companion.vision.placing import CardPlacer, Placed
from companion.vision.plane import Plane
from companion.vision.search import MarkSearch
from companion.vision.slant import plane_of_marks
from companion.vision.unknown_cards import unknown_cards

_MIRROR_SPOTS = 10
# At a wrong scale no card is this clean.
_OPEN_AND_CLEAN = 0.7
# What is left of the general reader's word for a card whose taught face does not match, and of its odds.
_CONTRADICTED, _CONTRADICTED_ODDS = 0.6, 0.3


class CardFinder:
    def __init__(self, deck: DeckProfile) -> None:
        self.deck = deck
        self._finder, self._reader = MarkFinder(), MarkReader()
        self._placer = CardPlacer(deck, self._reader)
        faces = face_reader(deck) if deck.faces else None
        self._faces = faces if deck.has_taught_faces else None
        self._corrections = None if deck.has_taught_faces else faces
        self._taught = {face.card for face in deck.faces}

    def search(self, picture: NDArray[np.uint8]) -> MarkSearch:
        return MarkSearch(picture, self._finder, self._reader)

    def mirror_odds(self, search: MarkSearch, spots: Sequence[MarkSpot]) -> float:
        if self._faces:
            return self._faces.mirror_odds(search.picture, spots[: 2 * _MIRROR_SPOTS])
        return reader_mirror_odds(search.picture, spots[:_MIRROR_SPOTS], self._reader)

    def in_photo(self, search: MarkSearch) -> CardFindings | None:
        """None if there is no card to give the scale."""
        px_per_mm = self._faces.scale(search) if self._faces else None
        first = self.at_scale(search, px_per_mm) if px_per_mm else None
        if first and any(card.readings and (card.cleanness or 0) > _OPEN_AND_CLEAN for card in first.cards):
            return first
        placed = self._placer.place(search)
        if placed is None or (first and abs(math.log(placed.px_per_mm / first.px_per_mm)) < 0.1):
            return first
        if not self._faces:
            return self._findings(search, placed, [], False)
        # A large mark in the middle may have been taken for a small one.
        second = self.at_scale(search, placed.px_per_mm)
        return first if first and first.merit > second.merit else second

    def at_scale(self, search: MarkSearch, px_per_mm: float) -> CardFindings:
        if not self._faces:
            return self._findings(search, self._placer.place_at(search, px_per_mm), [], False)
        faces = self._faces.read(search, px_per_mm)
        lying = [card for card in faces.cards if card.presence >= 0.5]
        if sizes := [abs(card.pose.turn) for card in lying]:
            px_per_mm = float(np.median(sizes))
        placed = self._placer.place_at(search, px_per_mm, faces.explains, [card.pose for card in lying])
        return self._findings(search, replace(placed, px_per_mm=px_per_mm), faces.cards, faces.grey)

    def with_unknown_cards(self, findings: CardFindings) -> CardFindings:
        """Adds what has a card's size and shape, where the faces can say that it is none of theirs."""
        return replace(findings, unknown=unknown_cards(findings, self.deck)) if self._faces else findings

    def plane_by_marks(self, search: MarkSearch, px_per_mm: float) -> tuple[Plane, float]:
        """The photo's plane, and how distorted it makes the cards."""
        marks = search.at_scale(self.deck, px_per_mm, lambda spot: False)
        return plane_of_marks(marks, self.deck, (len(search.picture), search.picture.shape[1]))

    def _findings(
        self, search: MarkSearch, placed: Placed, by_faces: list[FoundCard], grey: bool
    ) -> CardFindings:
        if not by_faces:
            points = [mark.at for fit in placed.present for mark in fit.marks.values()]
            grey = is_grey(search.picture, points[:20], self.deck.mark_height * placed.px_per_mm)
        by_marks = [self._found(fit, presence, grey) for fit, presence in placed.presences.items()]
        if self._corrections:
            by_marks = [as_corrected(card, search.picture, self._corrections, grey) for card in by_marks]
        return CardFindings(search.picture, [*by_faces, *by_marks], placed.px_per_mm, grey)

    def _found(self, fit: PoseFit, presence: float, grey: bool) -> FoundCard:
        readings = identify(fit, self.deck, self._placer.examples, grey)
        is_untaught = readings and not readings[0].card.is_number and readings[0].card not in self._taught
        if self._faces and not is_untaught:
            presence = against(presence, _CONTRADICTED_ODDS)
            readings = tuple(Reading(each.card, each.chance * _CONTRADICTED) for each in readings)
        return FoundCard(
            pose=fit.pose,
            readings=readings,
            presence=presence,
            openness=sum(mark.whole > 0.5 for mark in fit.marks.values()) / len(self.deck.places),
            marks=tuple(mark.at for mark in fit.marks.values() if mark.whole > 0.3),
            sighting=fit.sighting(self.deck),
        )
