"""Explains a picture card by card, from the top of each fan down.

A face is clean if it agrees with the picture wherever no card found so far lies on it. The top card is
clean at once, and taking it makes the one below clean. What is never clean is taken last, and doubted.
"""

import cmath
import math
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import takewhile

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.vision.faces.aligning import FacePose
from companion.vision.faces.bank import Anchors, FaceBank
from companion.vision.faces.keypoints import blobs, describe, smoothed
from companion.vision.faces.mistakes import are_marks_of, has_two_inks
from companion.vision.faces.naming import Comparison, FaceNamer
from companion.vision.faces.pictures import Picture
from companion.vision.faces.proposing import propose
from companion.vision.faces.trials import CLEAN, Trial, Trials
from companion.vision.network import Floats
from companion.vision.plane import Complexes

# A pose less clean than the first is not worth mending, and one as clean as the second may replace it.
_PLAUSIBLE, _NEARLY_CLEAN = 0.4, 0.65
# In radians: how far one mark may be wrong about its card's turn.
_SWING = 0.3
_LEAST_PRESENCE = 0.1
# Of a card that nothing covers, beside what agrees.
_OPEN_CLASH = 0.12
_PLAINLY_OWN = 0.2
_TRIES_A_POINT = 4
# In a row. Proposals come best first, so the rest are the table's grain.
_FAILURES = 6
# The finder's spots are seldom anything but marks. Blobs are everywhere, and one alone proves nothing.
_LEAST_MARK_MERIT, _LEAST_BLOB_MERIT = 0.15, 0.45
_UNSEEN_COST = 0.3
# One keypoint alone stays below this merit.
_SECONDED = 0.5
_BLOBS = 30


@dataclass(frozen=True)
class Explained:
    """A card that was taken. `in_view` and `fine` are in its face's frame, and `showing` has its cells."""

    face: int
    placing: FacePose
    comparison: Comparison
    presence: float
    cleanness: float
    fine: Floats
    in_view: Floats
    showing: Floats


class Explanation:
    """Belongs to one picture, which has the bank's scale."""

    def __init__(self, picture: Picture, bank: FaceBank, namer: FaceNamer) -> None:
        self._bank, self._trials = bank, Trials(picture, bank, namer)
        self.picture, self.coverage = picture, self._trials.coverage
        self._smooth = smoothed(self._trials.coarse, bank.radius)
        self.cards: list[Explained] = []
        self._pending: list[Trial] = []
        self._spots = np.zeros(0, np.complex128)

    def explain(self, marks: Complexes, hinted: Callable[[], Iterable[tuple[int, FacePose]]]) -> None:
        """Proposals come from the finder's spots, then from hints about those still free, then from blobs."""
        self._spots = marks.astype(np.complex128)
        merits = self._follow(marks, self._bank.marks, _LEAST_MARK_MERIT, _FAILURES + len(marks) // 4)
        if any(merit < _SECONDED for merit in merits):
            # The numerals of a level card would each be tried in vain, so such cards come before guesses.
            pending = list(self._pending)
            deque(takewhile(lambda merit: merit >= _SECONDED, self._follow_odd_blobs()), 0)
            self._pending = [trial for trial in self._pending if trial in pending]
            deque(merits, 0)
        for face, start in hinted():
            if not any(_is_same(start, trial.placing) for trial in self._pending):
                self._try(face, start)
        if not self.cards or any(trial.support > 2 for trial in self._pending):
            points = blobs(self._smooth, self.coverage.well_clear(), _BLOBS + 2 * len(marks))
            deque(self._follow(points, self._bank.blobs, _LEAST_BLOB_MERIT, _FAILURES + len(marks) // 4), 0)
        else:
            deque(self._follow_odd_blobs(), 0)
        while self._pending:
            self._take(
                max(self._pending, key=lambda trial: trial.support / (trial.support + trial.clash + 1))
            )

    def unexplained(self, card: Explained) -> NDArray[np.bool_]:
        """Its cells that are neither as taught, nor accounted for by another card."""
        free = self.coverage.is_free(self._trials.cells(card.placing))
        return np.asarray((card.showing < -0.2) & free.reshape(card.showing.shape))

    def _follow_odd_blobs(self) -> Iterator[float]:
        if len(self._bank.odd_blobs.at):
            points = blobs(self._smooth, self.coverage.well_clear(), _BLOBS)
            yield from self._follow(points, self._bank.odd_blobs, _LEAST_BLOB_MERIT, _FAILURES // 2)

    def _follow(
        self, points: Complexes, anchors: Anchors, least_merit: float, patience: int
    ) -> Iterator[float]:
        """Tries the keypoints' proposals, those first whose other keypoints are accounted for.

        It yields each one's merit before trying it.
        """
        proposals = propose(points, describe(self._smooth, points, self._bank.radius), anchors, least_merit)
        if proposals is None:
            return
        tries, untried = np.zeros(len(points), int), np.ones(len(proposals.at), bool)
        at_points, at_expected = self.coverage.cells(points), self.coverage.cells(proposals.expected.T.copy())
        # A row for each of a face's keypoints, since sums along short rows are slow.
        own, held, unseen = proposals.points.T.copy(), proposals.held.T.copy(), proposals.unseen.T.copy()
        merit_each = proposals.merit / np.maximum(held.sum(axis=0), 1)
        taken, failures = -1, 0
        while failures < patience:
            if taken != len(self.cards):
                taken, tries = len(self.cards), np.minimum(tries, _TRIES_A_POINT - 1)
                free = held & self.coverage.is_free(at_points).take(own)
                bare = (unseen & (self.coverage.excuses(at_expected) < 1)).sum(axis=0)
                merits = merit_each * free.sum(axis=0) - _UNSEEN_COST * np.minimum(bare, 3)
            likely = untried & (free & (tries < _TRIES_A_POINT).take(own)).any(axis=0)
            if not likely.any():
                return
            best = int(np.where(likely, merits, -np.inf).argmax())
            yield float(merits[best])
            if taken != len(self.cards):
                continue
            start = FacePose(complex(proposals.at[best]), complex(proposals.turn[best]))
            untried &= ~proposals.like(start.at, start.turn)
            tries[proposals.points[best, proposals.held[best]]] += 1
            may_be_card = self._try(int(proposals.face[best]), start, should_be_clean=not bare[best])
            failures = 0 if may_be_card else failures + (1 if merits[best] > 0 else 2)

    def _try(self, face: int, start: FacePose, should_be_clean: bool = False) -> bool:
        """Whether it may be a card. It `should_be_clean` if each of its marks is in view or under a card."""
        trial = self._trials.lay(face, start)
        if not self._trials.is_worth_naming(trial):
            return False
        if should_be_clean and trial.cleanness <= CLEAN and trial.support > 2:
            trial = self._trials.with_own_face(trial, self._trials.compare(trial.placing)[2])
        if trial.cleanness > CLEAN and not self._trials.is_clean(trial):
            # A corner may be just off, and the whole fan would wait for its top card.
            again = self._trials.lay(trial.face, trial.placing, either_way=False)
            trial = again if self._trials.is_clean(again) else trial
        self._pending.append(trial)
        while clean := [each for each in self._pending if self._trials.is_clean(each)]:
            self._take(max(clean, key=lambda each: each.support))
        return True

    def _fuller(self, trial: Trial) -> Trial:
        """A pose that rests on one mark is easily clean, and askew. One with a second mark is the better."""
        own = self._trials.marks_in_view(trial)
        if len(own) != 1 or len(self._bank.mark_cells) < 3:
            return trial
        mark, placing = complex(own[0]), trial.placing
        rivals = [each for each in self._pending if are_marks_of(own, self._trials.marks_in_view(each), 4)]
        others = placing(self._bank.small_marks - self._bank.middle) - mark
        spots = self._spots[self.coverage.is_free(self.coverage.cells(self._spots))] - mark
        changes = (spots[:, None] / others[np.abs(others) > self._bank.mark_px]).ravel()
        for change in changes[(np.abs(np.abs(changes) - 1) < 0.08) & (np.abs(np.angle(changes)) < _SWING)][
            :3
        ].tolist():
            start = FacePose(mark + (placing.at - mark) * change, placing.turn * change)
            rivals.append(self._trials.lay(trial.face, start, either_way=False))
        fuller = (
            each for each in rivals if each.support > 1.5 * trial.support and each.cleanness > _NEARLY_CLEAN
        )
        return max(fuller, key=lambda each: each.support, default=trial)

    def _halves_of(self, trial: Trial) -> list[Explained]:
        """Half of an open card can pass for a strip under its neighbour, if that is tried first."""
        bank = self._bank
        kin = [card for card in self.cards if bank.kinds[card.face] == bank.kinds[trial.face]]
        if not kin or trial.against.sum() > _OPEN_CLASH * trial.agree.sum():
            return []
        places = bank.small_marks - bank.middle
        own = trial.placing(places)
        halves = [
            card
            for card in kin
            if are_marks_of(
                card.placing(places[card.showing.ravel()[bank.mark_cells] > 0.2]), own, bank.mark_px / 3
            )
        ]
        return [] if not halves or has_two_inks(self.picture, own, bank.mark_px) else halves

    def _is_known(self, trial: Trial) -> bool:
        """Whether it is a card that was taken already."""
        bank = self._bank
        if any(_is_same(trial.placing, card.placing) for card in self.cards):
            return True
        if trial.cleanness < _PLAUSIBLE and self._is_left_over(trial):
            return True
        return trial.cleanness <= CLEAN and any(
            bank.kinds[card.face] == bank.kinds[trial.face]
            and are_marks_of(
                self._trials.marks_in_view(trial),
                card.placing(bank.small_marks[card.showing.ravel()[bank.mark_cells] < 0.2] - bank.middle),
                bank.mark_px,
            )
            for card in self.cards
            if card.presence >= 0.5
        )

    def _is_left_over(self, trial: Trial) -> bool:
        """Such as the 1 of a 13. No two cards show a mark in one place."""
        bank, own = self._bank, self._trials.marks_in_view(trial)
        for card in self.cards:
            showing = card.showing.ravel()[bank.mark_cells]
            marks = card.placing(bank.small_marks[(showing != 0) & (showing > -0.2)] - bank.middle)
            if card.presence >= 0.5 and are_marks_of(own, marks, bank.mark_px / 3):
                return True
        return False

    def _take(self, trial: Trial) -> None:
        self._pending.remove(trial)
        bank, trial = self._bank, self._fuller(trial) if trial.cleanness > _PLAUSIBLE else trial
        fine, in_view, comparison = self._trials.compare(trial.placing)
        if _presence(trial.support, 1, comparison) < _LEAST_PRESENCE:
            return
        if (better := self._trials.with_own_face(trial, comparison)) is not trial:
            has_moved = (
                abs(better.placing.at - trial.placing.at) > 2
                or abs(better.placing.turn - trial.placing.turn) > 0.03
            )
            trial = better
            if has_moved:
                fine, in_view, comparison = self._trials.compare(trial.placing)
        presence = _presence(trial.support, trial.cleanness, comparison)
        if presence < _LEAST_PRESENCE or self._is_known(trial):
            return
        balance = cv2.GaussianBlur(
            (trial.agree - trial.against).reshape(self._trials.grid[::-1]), (0, 0), 1.5
        )
        free = self.coverage.is_free(trial.cells).reshape(balance.shape)
        if halves := self._halves_of(trial):
            self.cards = [card for card in self.cards if all(card is not half for half in halves)]
            free, in_view = np.ones_like(free), np.ones_like(in_view)
        showing = np.asarray(balance * free, np.float32)
        self.cards.append(
            Explained(
                trial.face, trial.placing, comparison, presence, trial.cleanness, fine, in_view, showing
            )
        )
        if presence < 0.5:
            return
        # Something lies on a card that is not clean, perhaps right beside its mark, and is yet to be found.
        own = (balance > (-0.25 if trial.cleanness > CLEAN else _PLAINLY_OWN)) | (trial.agree > 0.7).reshape(
            balance.shape
        )
        self.coverage.add(trial.placing, own)
        for other in list(self._pending):
            if abs(other.placing.at - trial.placing.at) < 1.3 * bank.size[1]:
                self._trials.weigh(other)
                if not self._trials.is_worth_naming(other):
                    self._pending.remove(other)


def _presence(support: float, cleanness: float, comparison: Comparison) -> float:
    """The chance that a card lies there. benchmarks/chances.py measures how honest it is."""
    odds = 28 * (float(comparison.likeness.max()) - 0.84) + 6 * (cleanness - 0.3)
    return 0.5 + 0.5 * math.tanh((odds + 2 * math.log(support / 2 + 1e-3)) / 2)


def _is_same(first: FacePose, second: FacePose) -> bool:
    return abs(first.at - second.at) < 7 and abs(cmath.phase((first.turn / second.turn) ** 2)) < 0.2
