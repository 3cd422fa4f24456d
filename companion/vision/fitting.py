"""Finds the card poses that explain a set of marks.

Single marks, and pairs of marks at the deck's distances, propose poses. The pose that explains the most
takes its marks, then the next best, and so on. This is what counts identical jokers and tells 6 from 9.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from companion.table.deck import DeckProfile, MarkPlace
from companion.table.geometry import Outline
from companion.vision.mark_classes import CUT_OFF, NO_MARK
from companion.vision.marks import Mark

Complexes = NDArray[np.complex128]
Reals = NDArray[np.float64]

# A mark that fits a place perfectly gains this much; each misfit costs half its squared spread.
_GAIN = 7.0
# Two-digit numbers sit further in than one digit does, and an untaught deck's places are only roughly known.
_PLACE_SPREAD_MM = 2.6
_AXIS_SPREAD_RADIANS = 0.17
_LOG_HEIGHT_SPREAD = 0.25
_INK_SPREAD = 0.16
# The reader's sense of where the card's middle lies can fail between close edges, so it never rules out.
_MOST_INWARD_COST = 3.5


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
class Fit:
    """A pose and its marks, by the index of their place. `rivals` put the same marks in other places."""

    pose: CardPose
    marks: dict[int, Mark]
    score: float
    rivals: list["Fit"] = field(default_factory=list)


def fit_cards(marks: Sequence[Mark], deck: DeckProfile, px_per_mm: float, slack: float) -> list[Fit]:
    """A card's scale may differ from `px_per_mm` by the factor `slack`."""
    if not marks:
        return []
    problem = _Problem(marks, deck, px_per_mm)
    at, turn, seeds = (
        np.concatenate(parts) for parts in zip(problem.singles(), problem.pairs(slack), strict=True)
    )
    matches, gains = problem.match(at, turn, seeds)
    size_cost = 0.5 * (np.log(np.abs(turn) / px_per_mm) / (0.6 * np.log(slack))) ** 2
    free, fits = np.ones(len(marks), bool), []
    while True:
        held = (gains > 0) & free[matches]
        seated = ((matches[:, None, :] == seeds[:, :, None]) & held[:, None, :]).any(axis=2).all(axis=1)
        scores = np.where(seated, (gains * held).sum(axis=1) - size_cost, 0)
        best = int(scores.argmax())
        if scores[best] <= 0:
            return fits
        taken = matches[best, held[best]]
        same_marks = (np.isin(matches, taken) & held).sum(axis=1) == len(taken)
        rivals: list[Fit] = []
        for index in sorted(np.flatnonzero(same_marks & (scores > 0)), key=lambda index: -scores[index]):
            placed = {
                int(k): marks[matches[index, k]]
                for k in np.flatnonzero(held[index])
                if matches[index, k] in taken
            }
            pose = refined(CardPose(complex(at[index]), complex(turn[index])), placed, deck)
            if all(abs(rival.pose.local(pose.at)) > deck.width / 5 for rival in rivals):
                rivals.append(Fit(pose, placed, float(scores[index]), rivals))
        fits.append(rivals[0])
        free[taken] = False


def refined(pose: CardPose, marks: dict[int, Mark], deck: DeckProfile) -> CardPose:
    """The least-squares pose. One mark alone cannot improve on the given one."""
    if len(marks) < 2:
        return pose
    places = np.array([complex(deck.places[index].x, deck.places[index].y) for index in marks])
    points = np.array([mark.at for mark in marks.values()])
    spread = places - places.mean()
    turn = np.vdot(spread, points - points.mean()) / np.vdot(spread, spread)
    return CardPose(complex(points.mean() - turn * places.mean()), complex(turn))


class _Problem:
    """Marks and places as arrays, so that all poses are proposed and scored at once."""

    def __init__(self, marks: Sequence[Mark], deck: DeckProfile, px_per_mm: float) -> None:
        self.scale = px_per_mm
        self.at = np.array([mark.at for mark in marks])
        self.axis = np.array([mark.axis for mark in marks])
        self.inward = np.array([mark.inward for mark in marks])
        self.numeral = np.array([mark.is_numeral for mark in marks])
        self.cut_off = np.array([mark.chances[CUT_OFF] for mark in marks])
        # A 6 or a 9 is upright either way.
        self.upright = np.array(
            [mark.upright * (mark.is_numeral and mark.kind not in (6, 9)) for mark in marks]
        )
        self.places = np.array([complex(place.x, place.y) for place in deck.places])
        self.flips = np.array([-1 if place.upside_down else 1 for place in deck.places])
        self.towards_middle = -self.places / np.maximum(np.abs(self.places), 3)
        heights = np.array([place.height for place in deck.places]) * px_per_mm
        # Signs are drawn up to half as large again as numerals.
        growth = (
            np.log(np.array([mark.height for mark in marks])[:, None] / heights)
            - 0.15 * ~self.numeral[:, None]
        )
        on_card = np.array([mark.on_card for mark in marks])
        self.worth = _GAIN + 2 * np.log(on_card)[:, None] - 0.5 * (growth / _LOG_HEIGHT_SPREAD) ** 2
        self.discord = _discord(marks, self.numeral)

    def singles(self) -> tuple[Complexes, Complexes, NDArray[np.intp]]:
        mark, place = np.nonzero(self.worth > 0)
        # A sign has no axis, but the way to its card's middle gives a rough one.
        rough = self.inward[mark] * self.towards_middle[place].conj() + 1e-6
        heading = np.where(self.numeral[mark], self.axis[mark], rough / np.abs(rough))
        mark, place = np.tile(mark, 2), np.tile(place, 2)
        turn = np.concatenate([heading, -heading]) * self.scale
        return self.at[mark] - turn * self.places[place], turn, np.column_stack([mark, mark])

    def pairs(self, slack: float) -> tuple[Complexes, Complexes, NDArray[np.intp]]:
        reach = 2 * np.abs(self.places).max() * self.scale * slack
        near = np.abs(self.at[:, None] - self.at) < reach
        first, second = np.nonzero(np.triu(near & (self.discord < _GAIN), 1))
        here, there = np.nonzero(self.places[:, None] != self.places)
        turn = (self.at[second] - self.at[first])[:, None] / (self.places[there] - self.places[here])
        likely = (np.abs(turn) > self.scale / slack) & (np.abs(turn) < self.scale * slack)
        for mark, place in ((first, here), (second, there)):
            likely &= self.worth[mark][:, place] > self._axis_cost(mark[:, None], turn)
        pair, places = np.nonzero(likely)
        turn = turn[pair, places]
        return (
            self.at[first[pair]] - turn * self.places[here[places]],
            turn,
            np.column_stack([first[pair], second[pair]]),
        )

    def match(
        self, at: Complexes, turn: Complexes, seeds: NDArray[np.intp]
    ) -> tuple[NDArray[np.intp], Reals]:
        """For each pose and place, the nearest mark and what it gains there."""
        turn = turn[:, None]
        expected = at[:, None] + turn * self.places
        points = self.at.astype(np.complex64)
        mark = np.stack(
            [np.abs(column[:, None] - points).argmin(axis=1) for column in expected.T.astype(np.complex64)], 1
        )
        heading = turn / np.abs(turn)
        # What is left in view of a covered mark lies off its middle.
        spread = _PLACE_SPREAD_MM * (1 + self.cut_off[mark])
        cost = 0.5 * (np.abs(self.at[mark] - expected) / np.abs(turn) / spread) ** 2
        cost += self._axis_cost(mark, turn)
        cost += np.minimum(
            1.5 * np.abs(self.inward[mark] - heading * self.towards_middle) ** 2, _MOST_INWARD_COST
        )
        # A centre mark may be either way up, since such a card looks the same after a half-turn.
        facing = np.sign((self.axis[mark] * heading.conj()).real) * self.flips * (np.abs(self.places) > 3)
        cost += np.clip(-facing * self.upright[mark], 0, 4)
        cost += self.discord[seeds[:, :1], mark]
        return mark, self.worth[mark, np.arange(len(self.places))] - cost

    def _axis_cost(self, mark: NDArray[np.intp], turn: Complexes) -> Reals:
        askew = np.angle((self.axis[mark] * turn.conj()) ** 2) / 2
        return np.asarray(0.5 * (askew / _AXIS_SPREAD_RADIANS) ** 2 * self.numeral[mark], np.float64)


def _discord(marks: Sequence[Mark], numeral: NDArray[np.bool_]) -> Reals:
    """For each pair of marks, the cost of their being on one card. A misread must not split a card."""
    chances = np.array([mark.chances for mark in marks], np.float64)
    chances[:, 6] += chances[:, 9]
    unknown = chances[:, CUT_OFF] + chances[:, NO_MARK]
    chances[:, [9, CUT_OFF, NO_MARK]] = 0
    same = chances @ chances.T + 0.3 * np.maximum(unknown[:, None], unknown)
    inks = np.array([mark.ink - mark.ink.mean() for mark in marks])
    apart = ((inks[:, None] - inks) ** 2).sum(axis=2) * (numeral[:, None] & numeral)
    discord = -np.log(np.clip(same, 0.02, 1)) + np.minimum(0.5 * apart / _INK_SPREAD**2, 4)
    np.fill_diagonal(discord, 0)
    return np.asarray(discord, np.float64)
