"""Tries faces on one picture, and weighs each against what the cards found so far leave in view."""

from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from companion.vision.faces.aligning import CELL_PX, FacePose
from companion.vision.faces.bank import FaceBank
from companion.vision.faces.coverage import Cells, Coverage
from companion.vision.faces.mistakes import has_two_inks
from companion.vision.faces.naming import Comparison, FaceNamer
from companion.vision.faces.pictures import Picture
from companion.vision.faces.structure import coarse, structure
from companion.vision.network import Floats
from companion.vision.plane import Complexes

# The share of a face's print in view that agrees.
CLEAN, _SPOTLESS = 0.8, 0.88
_FACES_TRIED = 4
# In marks' worth of agreeing print. Less is found in any texture.
_LEAST_SUPPORT = 0.45
_LEAST_PEAK = 0.55


@dataclass(eq=False)
class Trial:
    """A face laid on the picture. `support` and `clash` are in marks' worth."""

    face: int
    placing: FacePose
    agree: Floats
    against: Floats
    cells: Cells
    support: float = 0
    clash: float = 0

    @property
    def cleanness(self) -> float:
        return self.support / (self.support + self.clash + 0.05)


class Trials:
    """The picture has the bank's scale."""

    def __init__(self, picture: Picture, bank: FaceBank, namer: FaceNamer) -> None:
        self.picture, self._bank, self._namer = picture, bank, namer
        self.fine = structure(picture)
        self.coarse = coarse(self.fine)
        self.coverage = Coverage(*picture.shape[:2])
        self.grid = (bank.size[0] // CELL_PX, bank.size[1] // CELL_PX)
        self._cells_a_mark = (bank.mark_px / CELL_PX) ** 2

    def lay(self, face: int, start: FacePose, either_way: bool = True) -> Trial:
        taught = self._bank.prints[face]
        if either_way:
            half = (taught.size[0] // 2, taught.size[1] // 2)
            start = taught.way_up(self.coarse, start, self.coverage.in_view(start, half, 2))
        placing = taught.align(self.fine, self.coarse, start)
        agree, against = taught.compare(self.fine, placing)
        trial = Trial(face, placing, agree.ravel(), against.ravel(), self.cells(placing))
        self.weigh(trial)
        return trial

    def cells(self, placing: FacePose) -> Cells:
        """Those of the coverage under the cells of a face that lies there."""
        return self.coverage.cells_of_face(placing, _cell_points(*self.grid))

    def weigh(self, trial: Trial) -> None:
        free, covered = self.coverage.is_free(trial.cells), self.coverage.excuses(trial.cells)
        shown = trial.agree * free
        support = float(shown.sum())
        # What shows within another card lies on top of it, and then that card excuses nothing.
        on_top = float(shown @ covered) / (support + 1e-6)
        trial.support = support / self._cells_a_mark
        trial.clash = (
            float(trial.against.sum() - (trial.against @ covered) * (1 - on_top)) / self._cells_a_mark
        )

    def is_worth_naming(self, trial: Trial) -> bool:
        """Whether it agrees over a whole mark somewhere, and not just in scraps."""
        if trial.support < _LEAST_SUPPORT:
            return False
        balance = (trial.agree - trial.against) * self.coverage.is_free(trial.cells)
        return bool(cv2.GaussianBlur(balance.reshape(self.grid[::-1]), (0, 0), 1.3).max() > _LEAST_PEAK)

    def is_clean(self, trial: Trial) -> bool:
        card = self._bank.cards[trial.face]
        if trial.cleanness <= CLEAN or not (card and card.number):
            return trial.cleanness > CLEAN
        # However much of a large picture agrees, another card's corner may lie on one of its own.
        cells = self._bank.mark_cells
        if ((trial.agree[cells] < 0.5) & (self.coverage.excuses(trial.cells[cells]) == 0)).any():
            return False
        marks = self.marks_in_view(trial)
        return len(marks) < 3 or not has_two_inks(self.picture, marks, self._bank.mark_px)

    def marks_in_view(self, trial: Trial) -> Complexes:
        cells = self._bank.mark_cells
        shown = (trial.agree[cells] > trial.against[cells]) & self.coverage.is_free(trial.cells[cells])
        return trial.placing(self._bank.small_marks[shown] - self._bank.middle)

    def compare(self, placing: FacePose) -> tuple[Floats, Floats, Comparison]:
        size = self._bank.size
        fine, in_view = (
            np.asarray(placing.cut(self.fine, size), np.float32),
            self.coverage.in_view(placing, size),
        )
        return fine, in_view, self._namer.compare(fine, in_view)

    def with_own_face(self, trial: Trial, comparison: Comparison) -> Trial:
        """The face that was proposed need not be the card's own, which alone fits all over."""
        evidence, best = comparison.evidence, trial
        for index in np.argsort(-evidence)[:_FACES_TRIED].tolist():
            if best.cleanness < _SPOTLESS and index != trial.face and evidence[index] > 0.7 * evidence.max():
                half_turned, face = divmod(index, len(self._bank.cards))
                other = self.lay(face, trial.placing.half_turned() if half_turned else trial.placing, False)
                best = max(best, other, key=lambda each: each.support - each.clash)
        return best


@cache
def _cell_points(columns: int, rows: int) -> Floats:
    y, x = np.indices((rows, columns)).reshape(2, -1)
    points = (x - (columns - 1) / 2) * CELL_PX, (y - (rows - 1) / 2) * CELL_PX, np.ones(len(x))
    return np.array(points, np.float32)
