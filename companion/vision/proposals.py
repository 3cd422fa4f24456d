"""Proposes card poses from single marks and from pairs, and scores how well each mark fits each."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from companion.table.deck import DeckProfile
from companion.vision.mark_classes import CUT_OFF, SIGN
from companion.vision.marks import Mark

Complexes = NDArray[np.complex128]
Indices = NDArray[np.intp]
Flags = NDArray[np.bool_]
Reals = NDArray[np.float64]

# A mark that fits a place perfectly gains this much; each misfit costs half its squared spread.
_GAIN = 7.0
# Two-digit numbers sit further in than one digit does, and an untaught deck's places are only roughly known.
_PLACE_SPREAD_MM = 2.0
_AXIS_SPREAD_RADIANS = 0.17
_LOG_HEIGHT_SPREAD = 0.25
_INK_SPREAD = 0.16
# The reader's sense of where the card's middle lies can fail between close edges, so it never rules out.
_INWARD_WEIGHT, _MOST_INWARD_COST = 3.0, 4.0
_MOST_UPRIGHT_COST = 2.5
_ODD_COST = 6.0
# A sign has no axis of its own, and borrows that of the nearest numeral: loosely, since fans bend.
_BORROWED_AXIS_WEIGHT, _MOST_BORROWED_AXIS_COST = 0.6, 2.0


@dataclass(frozen=True)
class PoseProposals:
    """A row for each pose, and in `matches` and `gains` a column for each place. `seeds` proposed it."""

    at: Complexes
    turn: Complexes
    seeds: Indices
    matches: Indices
    gains: Reals
    costs: Reals

    def standing(self, rows: Indices, held: Flags) -> Flags:
        """Which of these poses still hold the marks that proposed them."""
        seated = (self.matches[rows, None, :] == self.seeds[rows, :, None]) & held[:, None, :]
        return np.asarray(seated.any(axis=2).all(axis=1))


def propose(marks: Sequence[Mark], deck: DeckProfile, px_per_mm: float, slack: float) -> PoseProposals:
    """Each pose twice: with only the marks that proposed it, and refitted to all that it reaches."""
    problem = _Problem(marks, deck, px_per_mm)
    at, turn, seeds = (
        np.concatenate(parts) for parts in zip(problem.singles(), problem.pairs(slack), strict=True)
    )
    matches, gains = problem.match(at, turn, seeds)
    grows = (gains > 0).sum(axis=1) > 2
    grown_at, grown_turn = problem.refit(at[grows], turn[grows], matches[grows], gains[grows] > 0)
    grown_matches, grown_gains = problem.match(grown_at, grown_turn, seeds[grows])
    gains = np.concatenate([gains * (matches[:, :, None] == seeds[:, None, :]).any(axis=2), grown_gains])
    at, turn = np.concatenate([at, grown_at]), np.concatenate([turn, grown_turn])
    matches, held = np.concatenate([matches, grown_matches]), gains > 0
    size_cost = 0.5 * (np.log(np.abs(turn) / px_per_mm + 1e-9) / (0.5 * np.log(slack))) ** 2
    odd = problem.oddly_covered(held) | problem.straddling(matches, held)
    return PoseProposals(
        at, turn, np.concatenate([seeds, seeds[grows]]), matches, gains, size_cost + _ODD_COST * odd
    )


class _Problem:
    """Marks and places as arrays, so that all poses are proposed and scored at once."""

    def __init__(self, marks: Sequence[Mark], deck: DeckProfile, px_per_mm: float) -> None:
        self.scale = px_per_mm
        self.at = np.array([mark.at for mark in marks])
        self.axis = np.array([mark.axis for mark in marks])
        self.inward = np.array([mark.inward for mark in marks])
        self.numeral = np.array([mark.is_numeral for mark in marks])
        self.clear = np.array([mark.clarity > 0.9 and mark.kind != SIGN for mark in marks])
        self._copy_axes(deck.length * px_per_mm if len(deck.places) > 1 else 0)
        self.cut_off = np.array([mark.chances[CUT_OFF] for mark in marks])
        # A 6 or a 9 is upright either way.
        self.upright = np.array(
            [mark.upright * (mark.is_numeral and mark.kind not in (6, 9)) for mark in marks]
        )
        self.places = np.array([complex(place.x, place.y) for place in deck.places])
        self.corners = len(deck.small_places)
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
        self.worth[:, [place not in deck.small_places for place in deck.places]] = -_GAIN
        self.discord = _pair_costs(marks, self.numeral)

    def _copy_axes(self, reach: float) -> None:
        lenders = self.numeral & self.clear
        distances = np.where(lenders, np.abs(self.at[:, None] - self.at), np.inf)
        self.borrowed = ~self.numeral & (distances.min(axis=1) < reach)
        self.axis = np.where(self.borrowed, self.axis[distances.argmin(axis=1)], self.axis)

    def singles(self) -> tuple[Complexes, Complexes, Indices]:
        mark, place = np.nonzero(self.worth > 0)
        # A sign has no axis, but the way to its card's middle gives a rough one.
        rough = self.inward[mark] * self.towards_middle[place].conj() + 1e-6
        heading = np.where((self.numeral | self.borrowed)[mark], self.axis[mark], rough / np.abs(rough))
        mark, place = np.tile(mark, 2), np.tile(place, 2)
        turn = np.concatenate([heading, -heading]) * self.scale
        return self.at[mark] - turn * self.places[place], turn, np.column_stack([mark, mark])

    def pairs(self, slack: float) -> tuple[Complexes, Complexes, Indices]:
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

    def match(self, at: Complexes, turn: Complexes, seeds: Indices) -> tuple[Indices, Reals]:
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
            _INWARD_WEIGHT * np.abs(self.inward[mark] - heading * self.towards_middle) ** 2, _MOST_INWARD_COST
        )
        # A centre mark may be either way up, since such a card looks the same after a half-turn.
        facing = np.sign((self.axis[mark] * heading.conj()).real) * self.flips * (np.abs(self.places) > 3)
        cost += np.clip(-facing * self.upright[mark], 0, _MOST_UPRIGHT_COST)
        cost += self.discord[seeds[:, :1], mark]
        return mark, self.worth[mark, np.arange(len(self.places))] - cost

    def refit(
        self, at: Complexes, turn: Complexes, matches: Indices, held: Flags
    ) -> tuple[Complexes, Complexes]:
        """The least-squares poses, where there are marks enough."""
        counts = np.maximum(held.sum(axis=1), 1)
        place, point = (
            (held * self.places).sum(axis=1) / counts,
            (held * self.at[matches]).sum(axis=1) / counts,
        )
        spread = (self.places - place[:, None]) * held
        fitted = (spread.conj() * self.at[matches]).sum(axis=1) / ((np.abs(spread) ** 2).sum(axis=1) + 1e-9)
        return np.where(counts > 1, point - fitted * place, at), np.where(counts > 1, fitted, turn)

    def oddly_covered(self, held: Flags) -> Flags:
        """Of four corners, all or two neighbours show as a rule. A third can join its card later."""
        counts = held.sum(axis=1)
        opposite = np.abs((held * self.places).sum(axis=1)) < 0.3 * np.abs(self.places).max()
        return np.asarray(((counts == 3) | (opposite & (counts == 2))) & (self.corners == 4))

    def straddling(self, matches: Indices, held: Flags) -> Flags:
        """Whether another card's mark shows between a pose's own, as when two strips pass for one card."""
        straddles = np.zeros(len(held), bool)
        for here, there in combinations(range(len(self.places)), 2):
            side = self.places[there] - self.places[here]
            if min(abs(side.real), abs(side.imag)) < 0.2 * abs(side):
                rows = np.flatnonzero(held[:, here] & held[:, there])
                start, end = self.at[matches[rows, here], None], self.at[matches[rows, there], None]
                along = (self.at[self.clear] - start) / (end - start + 1e-9)
                between = (np.abs(along.real - 0.5) < 0.35) & (
                    np.abs(along.imag * side) < 2 * _PLACE_SPREAD_MM
                )
                straddles[rows] |= between.any(axis=1)
        return straddles

    def _axis_cost(self, mark: Indices, turn: Complexes) -> Reals:
        cost = 0.5 * (np.angle((self.axis[mark] * turn.conj()) ** 2) / 2 / _AXIS_SPREAD_RADIANS) ** 2
        loose = np.minimum(_BORROWED_AXIS_WEIGHT * cost, _MOST_BORROWED_AXIS_COST)
        return np.asarray(cost * self.numeral[mark] + loose * self.borrowed[mark], np.float64)


def _pair_costs(marks: Sequence[Mark], numeral: Flags) -> Reals:
    """For each pair of marks, the cost of their being on one card. A misread must not split a card."""
    shapes = np.array([mark.shapes for mark in marks], np.float64)
    unknown = 1 - shapes.sum(axis=1)
    same = shapes @ shapes.T + 0.3 * np.maximum(unknown[:, None], unknown)
    inks = np.array([mark.ink - mark.ink.mean() for mark in marks])
    apart = ((inks[:, None] - inks) ** 2).sum(axis=2) * (numeral[:, None] & numeral)
    discord = -np.log(np.clip(same, 0.02, 1)) + np.minimum(0.5 * apart / _INK_SPREAD**2, 4)
    np.fill_diagonal(discord, 0)
    return np.asarray(discord, np.float64)
