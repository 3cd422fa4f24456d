"""How one player lays out groups, shown cards and a waiting Skip in a row before them."""

import math
import zlib
from dataclasses import dataclass

import numpy as np

from companion.rules.cards import SKIP, Card
from companion.sim.arrangements import Pose
from companion.sim.deck_design import DeckDesign
from companion.sim.scene import LaidGroup, Lie, SeatScene
from companion.sim.seating import Mat
from companion.sim.things import FlatCard

_GAP_MM = 34
_TIGHT_GAP_MM = 24
_SPARE_CARDS = 3  # Groups get room in steps of this many cards, so that most additions move no neighbour.


def chance(*keys: object) -> np.random.Generator:
    """The same numbers for the same keys, in every run."""
    return np.random.default_rng(zlib.crc32(repr(keys).encode()))


def askew(rng: np.random.Generator, millimetres: float, radians: float) -> Pose:
    x, y, angle = np.clip(rng.standard_normal(3), -2, 2).tolist()
    return Pose(x * millimetres, y * millimetres, angle * radians)


@dataclass(frozen=True)
class _Run:
    cards: tuple[Card, ...]
    step: float
    key: object
    line: int  # Cards in a line.

    def width(self, design: DeckDesign, spare: bool) -> float:
        count = math.ceil(self.line / _SPARE_CARDS) * _SPARE_CARDS if spare else self.line
        return design.width + (count - 1) * self.step


def lay_row(seat: SeatScene, mat: Mat, design: DeckDesign, seed: object) -> list[list[FlatCard]]:
    """The cards of each group, then the shown ones, then the Skip. Later cards lie on top."""
    # Enough of a covered card stays in view to show its corner marks.
    least_step = design.width / 2 + min(place.x + 0.95 * place.height for place in design.places) + 2
    liked_step = least_step + chance(seed).uniform(2, 11)
    room = mat.right - mat.left
    layouts = ((liked_step, _GAP_MM, True), (liked_step, _GAP_MM, False), (least_step, _TIGHT_GAP_MM, False))
    for step, gap, spare in layouts:
        runs = [_run(group, step, (seed, i)) for i, group in enumerate(seat.groups)]
        if seat.shown:
            runs.append(_Run(seat.shown, design.width + 6, (seed, "shown"), len(seat.shown)))
        if seat.skip:
            runs.append(_Run((SKIP,), 0, (seed, "skip"), 1))
        widths = [run.width(design, spare) for run in runs]
        needed = sum(widths) + gap * (len(runs) - 1)
        if needed <= room:
            break
    x = mat.left + min(0, room - needed) / 2
    row = []
    for run, width in zip(runs, widths, strict=True):
        row.append(_spread(run, mat.pose.then(Pose(x + design.width / 2, 0)), design))
        x += width + gap
    return row


def _run(group: LaidGroup, step: float, seed: object) -> _Run:
    line = math.ceil(len(group.cards) / 2) if group.lie is Lie.WRAPPED else len(group.cards)
    return _Run(group.cards, 0 if group.lie is Lie.SQUARED else step, (seed, group.slides), line)


def _spread(run: _Run, start: Pose, design: DeckDesign) -> list[FlatCard]:
    rng = chance(run.key)
    wrapped = run.line < len(run.cards)
    start = start.then(Pose(rng.uniform(-3, 3), -0.48 * design.length if wrapped else rng.uniform(-12, 12)))
    fanned = rng.random() < 0.5 and 0 < run.step < design.width and not wrapped
    # The whole fan opens by no more than a seat is deep enough for.
    bend = min(rng.uniform(0.03, 0.07), 0.36 / max(run.line, 1)) if fanned else 0
    cards = []
    for i, card in enumerate(run.cards):
        line, place = divmod(i, run.line)
        turn = bend * (place - (run.line - 1) / 2)
        sag = run.step * turn**2 / (2 * bend) if bend else 0
        pose = Pose(place * (run.step + bend * design.length / 5), line * (design.length + 3) + sag, turn)
        cards.append(FlatCard(start.then(pose).then(askew(chance(run.key, i), 0.6, 0.014)), card.plain))
    return cards
