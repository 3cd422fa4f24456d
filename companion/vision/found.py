"""A card as it is found, by the taught faces or by the general reader's marks."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from companion.table.view import Reading
from companion.vision.fitting import CardPose
from companion.vision.plane import Sighting

# Less likely readings are not listed.
LISTED = 0.01


@dataclass(frozen=True, eq=False)
class FoundCard:
    """`marks` are the places of those that are whole and in view. A back or a level card is `ignored`.

    `hidden_by` is where another card would lie, if a card is what hides a part of this one.
    """

    pose: CardPose
    readings: tuple[Reading, ...]
    presence: float
    openness: float
    marks: tuple[complex, ...]
    sighting: Sighting
    ignored: bool = False
    hidden_by: CardPose | None = None
    # The share of its face in view that looks as taught, where there is a face to ask.
    cleanness: float | None = None


@dataclass(frozen=True)
class CardFindings:
    """Every card that may lie in `picture`."""

    picture: NDArray[np.uint8]
    cards: Sequence[FoundCard]
    px_per_mm: float
    grey: bool
    unknown: tuple[CardPose, ...] = ()

    @property
    def merit(self) -> float:
        """Roughly, how many cards are accounted for. Two halves of one count less than the whole."""
        cards = [card for card in self.cards if card.presence > 0.15 and not card.ignored]
        read = [card for card in cards if card.readings and card.presence >= 0.5]
        worth = sum(
            c.presence * c.readings[0].chance * (c.cleanness or 1) ** 3 * c.openness**1.3 for c in read
        )
        return max(0.0, float(worth) - 0.1 * (len(cards) - len(read)))


def against(chance: float, odds: float) -> float:
    """The chance after evidence that multiplies its odds."""
    return chance * odds / (1 - chance + chance * odds)


def listed(readings: Iterable[Reading]) -> tuple[Reading, ...]:
    """The plausible ones, best first. None, if the card is more likely something else."""
    plausible = sorted((each for each in readings if each.chance >= LISTED), key=lambda each: -each.chance)
    return tuple(plausible) if sum(each.chance for each in plausible) > 0.5 else ()
