"""Where the cards lie in a picture, and how sure that is."""

import cmath
import math
import statistics
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from companion.table.deck import DeckProfile
from companion.vision.examples import Examples
from companion.vision.finder import MarkSpot
from companion.vision.fitting import CardPose, PoseFit, fit_cards
from companion.vision.identity import is_central
from companion.vision.mark_classes import SIGN
from companion.vision.marks import Mark, MarkReader
from companion.vision.search import MarkSearch
from companion.vision.stacking import around, bare_places, settle
from companion.vision.tiles import align_tiles

# By what factor a card's scale may differ from one guessed from the marks' heights, and from one measured.
_GUESSED_SLACK, _MEASURED_SLACK = 1.4, 1.18
# A given scale counts as much as this many pairs of marks: a taught deck's size is only roughly known.
_GIVEN_SCALE_VOTES = 3
_UNEXPLAINED = 0.4
_ODD_SIGN = 0.3


@dataclass(frozen=True)
class Placed:
    """`presences` holds every pose that was fitted, with the chance that it is a card."""

    presences: dict[PoseFit, float]
    px_per_mm: float

    @property
    def present(self) -> list[PoseFit]:
        return [fit for fit, presence in self.presences.items() if presence >= 0.5]


class CardPlacer:
    def __init__(self, deck: DeckProfile, reader: MarkReader) -> None:
        self.deck, self._reader = deck, reader
        self.examples = Examples(deck, reader)

    def place(self, search: MarkSearch) -> Placed | None:
        """At whatever scale the picture has. None if there is no card to give it."""
        tried = []
        for guess in search.likely_scales(self.deck):
            placed = self.place_at(search, guess, votes=0)
            # Marks were sought at the guess, so a far-off one has left some out.
            is_far_off = abs(math.log(placed.px_per_mm / guess)) > math.log(_MEASURED_SLACK)
            tried.append(self.place_at(search, placed.px_per_mm, votes=0) if is_far_off else placed)
            # A group's top card lies open, and no wrong scale fits three of its marks.
            if any(len(fit.marks) >= min(3, len(self.deck.places)) for fit in tried[-1].present):
                return tried[-1]
        return max(
            (placed for placed in tried if placed.present),
            key=lambda placed: sum(fit.score for fit in placed.present),
            default=None,
        )

    def place_at(
        self,
        search: MarkSearch,
        guess: float,
        explained: Callable[[MarkSpot], bool] = lambda spot: False,
        known: Sequence[CardPose] = (),
        votes: int = _GIVEN_SCALE_VOTES,
    ) -> Placed:
        """The `known` cards were found otherwise: they have `explained` some spots, and may cover others."""
        marks = self.examples.sift(search.at_scale(self.deck, guess, explained))
        scale = self._measure_scale(marks, guess, votes)
        fits = settle(fit_cards(marks, self.deck, scale, _MEASURED_SLACK), self.deck)
        if len(self.deck.places) == 1:
            fits = align_tiles(fits, self.deck)
        blanks = self._look_at_bare_places(search.picture, fits, known)
        return Placed({fit: _presence(fit, blanks[fit], self.deck) for fit in fits}, scale)

    def _measure_scale(self, marks: Sequence[Mark], guess: float, votes: int) -> float:
        """Distances between marks give the scale better than their heights do."""
        scales = [guess] * votes
        if len(self.deck.places) > 1:
            fits = fit_cards(marks, self.deck, guess, _GUESSED_SLACK)
            scales += [abs(fit.pose.turn) for fit in fits for _ in range((len(fit.marks) - 1) ** 2)]
        by_height = [
            mark.height / self.deck.mark_height for mark in marks if mark.is_numeral and mark.whole > 0.9
        ]
        return statistics.median(scales or by_height or [guess])

    def _look_at_bare_places(
        self, picture: NDArray[np.uint8], fits: Sequence[PoseFit], known: Sequence[CardPose]
    ) -> dict[PoseFit, int]:
        """Adds the marks that the finder passed over, and counts each card's places that stay blank."""
        rows, columns = picture.shape[:2]
        wanted, spots = [], []
        for fit in fits:
            # A card whose mark shows within a known one would lie on top of it.
            above = [
                pose for pose in known if not any(pose.covers(m.at, self.deck) for m in fit.marks.values())
            ]
            for index in bare_places(fit, around(fit, fits, self.deck), self.deck):
                place = self.deck.places[index]
                at = fit.pose.locate(place)
                is_covered = any(pose.covers(at, self.deck, 0.6 * place.height) for pose in above)
                if 0 < at.real < columns and 0 < at.imag < rows and not is_covered:
                    wanted.append((fit, index))
                    spots.append(
                        MarkSpot(
                            at.real, at.imag, place.height * abs(fit.pose.turn), cmath.phase(fit.pose.turn)
                        )
                    )
        owned = [mark.at for fit in fits for mark in fit.marks.values()]
        blanks = dict.fromkeys(fits, 0)
        for (fit, index), mark in zip(wanted, self._reader.read_once(picture, spots), strict=True):
            if _confirms(mark, fit) and all(abs(mark.at - at) > mark.height / 2 for at in owned):
                fit.marks[index] = mark
            else:
                blanks[fit] += 1
        return blanks


def _confirms(mark: Mark, fit: PoseFit) -> bool:
    # Asked about a bare place, the reader leans to calling it some sign.
    is_whole = mark.whole > (0.9 if mark.kind == SIGN else 0.5)
    return is_whole and any(mark.shapes @ other.shapes > 0.02 for other in fit.marks.values())


def _presence(fit: PoseFit, blanks: int, deck: DeckProfile) -> float:
    """Each mark speaks for the card, and each uncovered place without one against it."""
    if len(deck.places) == 1:
        mark = fit.marks[0]
        return (mark.on_card if mark.clarity > 0.6 else mark.clarity) * min(1.0, fit.score / 2)
    weights = np.array([0.5 if is_central(deck.places[index]) else 1 for index in fit.marks])
    votes = weights @ np.array([mark.shapes for mark in fit.marks.values()])
    # Any blot passes for a sign, so it says little unless the deck is known to have odd ones.
    votes[SIGN] *= 1 if deck.examples else _ODD_SIGN
    agreed = votes.max()
    support = agreed + 0.3 * weights @ np.array([mark.on_card - mark.whole for mark in fit.marks.values()])
    # Two clear marks that agree are never nothing, however badly the rest fits.
    return max(1 / (1 + math.exp(3.2 + 1.3 * blanks - 4.6 * support)), _UNEXPLAINED * bool(agreed > 1.9))
