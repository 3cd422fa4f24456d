"""Finds the card poses that explain a set of marks.

Single marks, and pairs of marks at the deck's distances, propose poses. The pose that fits best
takes its marks, then the next best, and so on. This is what counts identical jokers and tells 6 from 9.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from companion.table.deck import DeckProfile, MarkPlace
from companion.table.geometry import Outline
from companion.vision.marks import Mark
from companion.vision.plane import Sighting
from companion.vision.proposals import propose

# What it takes to believe in one more card, in the proposals' units.
CARD_COST = 4.0


@dataclass(frozen=True, slots=True)
class CardPose:
    """`turn` takes millimetres on the card to pixels from `at`: its length is the scale."""

    at: complex
    turn: complex

    def locate(self, place: MarkPlace) -> complex:
        return self.at + self.turn * complex(place.x, place.y)

    def local(self, point: complex) -> complex:
        return (point - self.at) / self.turn

    def covers(self, point: complex, deck: DeckProfile, margin_mm: float = 0) -> bool:
        local = self.local(point)
        return abs(local.real) < deck.width / 2 + margin_mm and abs(local.imag) < deck.length / 2 + margin_mm

    def outline(self, deck: DeckProfile) -> Outline:
        signs = ((-1, -1), (1, -1), (1, 1), (-1, 1))
        corners = (self.at + self.turn * complex(x * deck.width, y * deck.length) / 2 for x, y in signs)
        return tuple((corner.real, corner.imag) for corner in corners)


@dataclass(eq=False)
class PoseFit:
    """A pose and its marks, by the index of their place. `rivals` put the same marks in other places."""

    pose: CardPose
    marks: dict[int, Mark]
    score: float
    rivals: list["PoseFit"] = field(default_factory=list)

    def sighting(self, deck: DeckProfile) -> Sighting:
        printed = [complex(deck.places[index].x, deck.places[index].y) for index in self.marks]
        return np.array(printed), np.array([mark.at for mark in self.marks.values()])


def fit_cards(marks: Sequence[Mark], deck: DeckProfile, px_per_mm: float, slack: float) -> list[PoseFit]:
    """A card's scale may differ from `px_per_mm` by the factor `slack`."""
    if not marks:
        return []
    proposals = propose(marks, deck, px_per_mm, slack)
    matches, held = proposals.matches, proposals.gains > 0
    scores, merits = np.zeros((2, len(matches)))
    # The poses that hold each mark. Only those change when it is taken.
    rows, owned = np.nonzero(held)[0], matches[held]
    order = np.argsort(owned, kind="stable")
    holders = np.split(rows[order], np.searchsorted(owned[order], np.arange(1, len(marks))))
    fits: list[PoseFit] = []
    changed = np.arange(len(matches))
    while True:
        counts = held[changed].sum(axis=1)
        scores[changed] = own = (proposals.gains[changed] * held[changed]).sum(axis=1) - proposals.costs[
            changed
        ]
        # Judged by their sum, two strips of jokers would pass for one whole joker that fits badly.
        # A mark stands alone only when no other will have it.
        merit = (own - CARD_COST) / np.maximum(counts, 1) + 100 * (counts > 1)
        merits[changed] = np.where(proposals.standing(changed, held[changed]) & (own > 0), merit, -np.inf)
        if not np.isfinite(merits).any():
            return fits
        best = int(merits.argmax())
        taken = matches[best, held[best]]
        changed = np.unique(np.concatenate([holders[mark] for mark in taken]))
        is_taken = (matches[changed, :, None] == taken).any(axis=2) & held[changed]
        same_marks = (is_taken.sum(axis=1) == len(taken)) & (held[changed].sum(axis=1) == len(taken))
        rivals: list[PoseFit] = []
        for index in sorted(
            changed[same_marks & np.isfinite(merits[changed])], key=lambda index: -scores[index]
        ):
            placed = {int(place): marks[matches[index, place]] for place in np.flatnonzero(held[index])}
            pose = refined(
                CardPose(complex(proposals.at[index]), complex(proposals.turn[index])), placed, deck
            )
            if all(abs(rival.pose.local(pose.at)) > deck.width / 5 for rival in rivals):
                rivals.append(PoseFit(pose, placed, float(scores[index]), rivals))
        fits.append(rivals[0])
        held[changed] &= ~is_taken


def refined(pose: CardPose, marks: dict[int, Mark], deck: DeckProfile) -> CardPose:
    """The least-squares pose. One mark alone cannot improve on the given one."""
    if len(marks) < 2:
        return pose
    places = [complex(deck.places[index].x, deck.places[index].y) for index in marks]
    points = [mark.at for mark in marks.values()]
    middle = sum(places) / len(places)
    turn = sum((place - middle).conjugate() * point for place, point in zip(places, points, strict=True))
    turn /= sum(abs(place - middle) ** 2 for place in places)
    return CardPose(sum(points) / len(points) - turn * middle, turn)
