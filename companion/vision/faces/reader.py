"""The cards that a deck's taught faces find in a picture, each with its chances."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.rules.cards import COLOURS, Card, Colour
from companion.table.deck import DeckProfile, MarkPlace
from companion.table.view import Reading
from companion.vision.faces.aligning import CELL_PX, FacePose
from companion.vision.faces.bank import FaceBank
from companion.vision.faces.colouring import STEP_PX, ColourNamer
from companion.vision.faces.explaining import Explained, Explanation
from companion.vision.faces.hints import hints
from companion.vision.faces.naming import FaceNamer
from companion.vision.faces.pictures import Picture
from companion.vision.faces.sizing import measure_scale, mirror_odds
from companion.vision.finder import FAINT, MarkSpot, resized
from companion.vision.fitting import CardPose
from companion.vision.found import FoundCard, against, listed
from companion.vision.inks import STRAY, UNTAUGHT_SHARE, chances_of, is_grey
from companion.vision.search import MarkSearch

# How many independent samples a window holds. It sets how sure a difference in likeness makes a reading.
_SAMPLES = 22.0
# At this likeness a card is as likely one that was never taught, and the odds fall by e in this step.
_FAMILIAR, _FAMILIAR_STEP = 0.74, 0.03
# A card that is less clean than this, and lacks a mark, has something lying on it.
_PLAINLY_HIDDEN = 0.6
# In marks' worth: about a fifth of a card.
_LEAST_HIDDEN = 10
_OTHER_PRINT_ODDS = 0.1


class FaceReader:
    def __init__(self, deck: DeckProfile) -> None:
        self.bank = FaceBank(deck)
        self.namer, self.colour_namer = FaceNamer(self.bank, self.bank.is_new), ColourNamer(self.bank)
        self.bank.prepare()

    def scale(self, search: MarkSearch) -> float | None:
        return measure_scale(search.picture, search.at_each_zoom(), self.bank, self.namer)

    def mirror_odds(self, picture: Picture, spots: Sequence[MarkSpot]) -> float:
        return mirror_odds(picture, spots, self.bank)

    def read(self, search: MarkSearch, px_per_mm: float) -> "FaceFindings":
        zoom = self.bank.px_per_mm / px_per_mm
        spots = search.small(self.bank.deck, px_per_mm, FAINT)
        explanation = Explanation(resized(search.picture, zoom), self.bank, self.namer)

        def hinted() -> Iterator[tuple[int, FacePose]]:
            is_explained = partial(_explains, explanation, zoom)
            return hints(search.at_scale(self.bank.deck, px_per_mm, is_explained), zoom, self.bank)

        points = [complex(spot.x + 0.5, spot.y + 0.5) * zoom - 0.5 - 0.5j for spot in spots]
        explanation.explain(np.array(points), hinted)
        return FaceFindings(self, explanation, zoom)


@lru_cache(maxsize=2)
def _prepared(key: "_Key") -> FaceReader:
    return FaceReader(key.deck)


def face_reader(deck: DeckProfile) -> FaceReader:
    """Screens and the game each make their own card reader, but the faces are prepared only once."""
    return _prepared(_Key(deck))


class _Key:
    def __init__(self, deck: DeckProfile) -> None:
        self.deck = deck

    def __hash__(self) -> int:
        return hash(self.deck.faces)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Key) and self.deck == other.deck


class FaceFindings:
    """`cards` include things to ignore, and are in pixels of the picture that was given."""

    def __init__(self, reader: FaceReader, explanation: Explanation, zoom: float) -> None:
        self._reader, self._explanation, self._zoom = reader, explanation, zoom
        bank = reader.bank
        places = np.array([complex(place.x, place.y) for place in bank.deck.places]) * bank.px_per_mm
        marks = [at for card in explanation.cards[:6] for at in card.placing(places).tolist()]
        self.grey = is_grey(explanation.picture, marks, 2 * bank.mark_px)
        lying = [card for card in explanation.cards if card.presence > 0.9 and card.cleanness > 0.5]
        self._places = [at / zoom for card in lying for at in card.placing(places).tolist()]
        self.cards = [self._found(card, bank) for card in explanation.cards]

    def explains(self, spot: MarkSpot) -> bool:
        """A worn or bent mark that does not agree is still its card's, and no card of its own."""
        at = complex(spot.x, spot.y)
        is_own = any(abs(at - mark) < spot.height for mark in self._places)
        return is_own or _explains(self._explanation, self._zoom, spot)

    def _found(self, card: Explained, bank: FaceBank) -> FoundCard:
        deck, placing = bank.deck, card.placing
        on_card = FacePose(
            (placing.at + 0.5 + 0.5j) / self._zoom - 0.5 - 0.5j,
            placing.turn * bank.px_per_mm / self._zoom,
            placing.shear * bank.px_per_mm / self._zoom,
        )
        marks = np.array([complex(place.x, place.y) for place in deck.places if _shows(card, place, bank)])
        chances = self._chances(card, bank)
        presence = card.presence
        # A numeral in an ink that the deck lacks, with little of a card round it, is print on something else.
        if card.cleanness < 0.5 and sum(chances.values()) <= UNTAUGHT_SHARE:
            presence = against(presence, _OTHER_PRINT_ODDS)
        is_hidden = card.cleanness < _PLAINLY_HIDDEN and len(marks) < len(deck.places)
        points = _agreeing_corners(card, bank)
        return FoundCard(
            pose=CardPose(on_card.at, on_card.turn),
            readings=listed(Reading(shown, chance) for shown, chance in chances.items() if shown),
            presence=presence,
            openness=len(marks) / len(deck.places),
            marks=tuple(on_card(marks).tolist()),
            sighting=(points, on_card(points)),
            cleanness=card.cleanness,
            ignored=chances.get(None, 0) > 0.5,
            hidden_by=_hidden_by(self._explanation.unexplained(card), on_card, bank) if is_hidden else None,
        )

    def _chances(self, card: Explained, bank: FaceBank) -> dict[Card | None, float]:
        evidence, count = card.comparison.evidence, len(bank.cards)
        odds = np.exp(_SAMPLES * (evidence - evidence.max())).reshape(2, count).max(axis=0)
        # Faces of one number vouch for each other, so the best of them stands for it.
        kinds: dict[Card | None, float] = defaultdict(float)
        for index in np.flatnonzero(odds > 1e-4).tolist():
            kind = bank.kinds[index]
            kinds[kind] = max(kinds[kind], float(odds[index]))
        likeness = float(card.comparison.likeness[evidence.argmax()])
        taught = _logistic((likeness - _FAMILIAR) / _FAMILIAR_STEP) / sum(kinds.values())
        chances: dict[Card | None, float] = {}
        for kind, its in kinds.items():
            if kind and kind.number and its > 0.005 and not self.grey:
                colours = self._colours(card, kind.number)
                chances |= {
                    kind._replace(colour=colour): its * taught * share for colour, share in colours.items()
                }
            else:
                chances[kind] = its * taught
        return chances

    def _colours(self, card: Explained, number: int) -> dict[Colour, float]:
        colour_namer = self._reader.colour_namer
        seen = np.asarray(card.placing.cut(self._explanation.picture, colour_namer.size, STEP_PX), np.uint8)
        distances = colour_namer.distances(number, seen, card.in_view, card.showing)
        chances = chances_of(distances, colour_namer.shape_costs(card.fine, card.in_view))
        # The owner may have left a colour out, and its cards must not pass for those of the nearest.
        may_be_untaught = min(distances.values()) > STRAY * (1 if len(distances) < len(COLOURS) else 1.25)
        return {
            colour: share * (UNTAUGHT_SHARE if may_be_untaught else 1) for colour, share in chances.items()
        }


def _explains(explanation: Explanation, zoom: float, spot: MarkSpot) -> bool:
    return not explanation.coverage.is_free_at(complex(spot.x, spot.y) * zoom)


def _shows(card: Explained, place: MarkPlace, bank: FaceBank) -> bool:
    """On a card that agrees all over, a place without print counts too: a joker may have none there."""
    at = bank.middle + bank.px_per_mm * complex(place.x, place.y)
    row, column = (
        int(min(max(side, 0), most - 1))
        for side, most in zip((at.imag, at.real), bank.size[::-1], strict=True)
    )
    balance = float(card.showing[row // CELL_PX, column // CELL_PX])
    return bool(card.in_view[row, column]) and balance > 0.05 - 0.25 * (card.cleanness > 0.8)


def _agreeing_corners(card: Explained, bank: FaceBank) -> NDArray[np.complex128]:
    """The corners, in millimetres, of the part that agrees: only there is the pose known."""
    left, top, width, height = cv2.boundingRect((card.showing >= min(0.3, card.showing.max())).view(np.uint8))
    x, y = (
        np.array([low, low + size - 1]) * CELL_PX + CELL_PX / 2
        for low, size in ((left, width), (top, height))
    )
    return np.asarray(((x + 1j * y[:, None]).ravel() - bank.middle) / bank.px_per_mm, np.complex128)


def _hidden_by(cells: NDArray[np.bool_], on_card: FacePose, bank: FaceBank) -> CardPose | None:
    """Towards the part that is neither as taught nor under a known card."""
    # Another card's margin and shadow are thin. What could be a card is not.
    hidden = cv2.morphologyEx(cells.astype(np.uint8), cv2.MORPH_OPEN, np.ones((4, 4), np.uint8))
    rows, columns = np.nonzero(hidden)
    if len(rows) * (CELL_PX / bank.mark_px) ** 2 < _LEAST_HIDDEN:
        return None
    towards = (complex(columns.mean(), rows.mean()) * CELL_PX - bank.middle) / bank.px_per_mm
    return CardPose(on_card.at + 2 * on_card.turn * towards, on_card.turn)


def _logistic(odds: float) -> float:
    return 0.5 + 0.5 * math.tanh(odds / 2)
