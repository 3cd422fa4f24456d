"""From a picture to the cards and groups in it, however the camera was held."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from companion.table.deck import DeckProfile
from companion.table.view import Layout
from companion.vision.card_finder import CardFinder
from companion.vision.found import CardFindings
from companion.vision.layouts import arrange, moved, unflipped
from companion.vision.loose_marks import loose_marks
from companion.vision.plane import Complexes, Plane, TopView, fit_plane
from companion.vision.screenshot import without_status_bar
from companion.vision.search import MarkSearch

Picture = NDArray[np.uint8]

# Log-odds: enough to say which way round one photo is, and to stop asking that of a camera.
_DECISIVE, _SETTLED = 3.0, 25.0
# Below these a photo is not even tried the other way round.
_UNLIKELY = -1.2
# Up to this, cards are read from the picture as it is.
_MOST_DISTORTION = 1.07
_SLANT_ROUNDS = 2


class _Attempt(NamedTuple):
    """What was found in the picture, or in its view from above, and the way back from there."""

    findings: CardFindings
    to_photo: Callable[[Complexes], Complexes]


class CardReader:
    def __init__(self, deck: DeckProfile) -> None:
        self.deck = deck
        self._card_finder = CardFinder(deck)
        self._camera_mirror_odds = 0.0

    def read(self, picture: Picture, px_per_mm: float | None = None) -> Layout:
        """Reads a BGR picture. With a scale it is a level part of one camera's view, and else any photo."""
        search = self._card_finder.search(picture if px_per_mm else without_status_bar(picture))
        odds = self._mirror_odds(search, px_per_mm)
        layout = self._read(search, odds, px_per_mm)
        # Letters and other print may look like mirrored numerals, so only cards tell of the camera.
        if px_per_mm and any(card.readings for group in layout.groups for card in group.cards):
            self._camera_mirror_odds = odds
        return layout

    def _read(self, search: MarkSearch, odds: float, px_per_mm: float | None) -> Layout:
        picture = search.picture
        if not self.deck.places:
            its = self._flipped(search) if odds > _DECISIVE else search
            layout = loose_marks(its.picture, its.at_every_scale(), self.deck)
            return layout if its is search else unflipped(layout, picture.shape[1])
        plain = self._look(search, px_per_mm) if odds <= _DECISIVE else None
        is_blank = plain is None and odds < _DECISIVE and search.is_blank
        if odds >= (_DECISIVE if px_per_mm else _UNLIKELY) and not is_blank:
            flipped = self._look(self._flipped(search), px_per_mm)
            # Many numerals pass for their mirror image or another's, so the whole cards have a say.
            gain = math.log((_merit(flipped) + 1) / (_merit(plain) + 1))
            if odds > _DECISIVE or odds + 15 * gain > 1:
                return unflipped(self._layout(flipped, px_per_mm), picture.shape[1])
        return self._layout(plain, px_per_mm)

    def _flipped(self, search: MarkSearch) -> MarkSearch:
        return self._card_finder.search(np.ascontiguousarray(search.picture[:, ::-1]))

    def _mirror_odds(self, search: MarkSearch, px_per_mm: float | None) -> float:
        if px_per_mm and self.deck.places:
            odds = self._camera_mirror_odds
            if abs(odds) < _SETTLED:
                odds += self._card_finder.mirror_odds(search, search.small(self.deck, px_per_mm))
            return odds
        odds = 0.0
        for spots in search.at_each_zoom(dearest=False):
            odds += self._card_finder.mirror_odds(search, spots)
            if abs(odds) > _DECISIVE:
                break
        return odds

    def _layout(self, look: _Attempt | None, px_per_mm: float | None) -> Layout:
        if look is None:
            return Layout()
        if px_per_mm:
            return arrange(look.findings, self.deck)
        layout = moved(arrange(self._card_finder.with_unknown_cards(look.findings), self.deck), look.to_photo)
        # At some scale anything passes for an unreadable card, such as a few dice.
        readable = any(card.readings for group in layout.groups for card in group.cards)
        return layout if readable or self.deck.has_taught_faces else Layout()

    def _look(self, search: MarkSearch, px_per_mm: float | None) -> _Attempt | None:
        if px_per_mm:
            return _Attempt(self._card_finder.at_scale(search, px_per_mm), np.asarray)
        findings = self._card_finder.in_photo(search)
        if findings is None:
            return None
        best = _Attempt(findings, np.asarray)
        # Marks give the plane even where the slant has hidden every card, and cards then give it exactly.
        best = self._from_above(
            search.picture, best, *self._card_finder.plane_by_marks(search, findings.px_per_mm)
        )
        for _ in range(_SLANT_ROUNDS):
            before, best = (
                best,
                self._from_above(search.picture, best, *_plane_by_cards(best, search.picture)),
            )
            if best is before:
                break
        return best

    def _from_above(self, photo: Picture, best: _Attempt, plane: Plane, distortion: float) -> _Attempt:
        """The photo read on that plane, unless there is no need or that is no better."""
        if distortion <= _MOST_DISTORTION:
            return best
        view = TopView.of(photo, plane)
        findings = self._card_finder.in_photo(self._card_finder.search(view.picture))
        if findings is None or findings.merit < best.findings.merit + 0.03:
            return best
        return _Attempt(findings, view.to_original)


def _merit(look: _Attempt | None) -> float:
    return look.findings.merit if look else 0


def _plane_by_cards(look: _Attempt, photo: Picture) -> tuple[Plane, float]:
    """The photo's plane, and how distorted the cards still are in the picture that they were found in."""
    size, own = ((len(picture), picture.shape[1]) for picture in (photo, look.findings.picture))
    cards = [
        card.sighting for card in look.findings.cards if card.presence > 0.5 and len(card.sighting[0]) > 1
    ]
    if not cards:
        return Plane(size), 1
    left = fit_plane(cards, own).distortion(np.concatenate([seen for _, seen in cards]))
    if left <= _MOST_DISTORTION:
        return Plane(size), left
    return fit_plane([(printed, look.to_photo(seen)) for printed, seen in cards], size), left
