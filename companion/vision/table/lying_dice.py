"""The dice on the table, and since when each has lain there."""

from dataclasses import dataclass, replace

from companion.table.outlines import disc
from companion.table.table_view import LyingDie
from companion.table.view import SeenDie
from companion.vision.board.prints import is_printed_die
from companion.vision.dice import DiceReader
from companion.vision.table.anchor import Anchor
from companion.vision.table.grid import Mask, blobs
from companion.vision.table.overview import Overview

_REACH_MM = 12  # From any changed part of a die to its middle.
_MARGIN_MM = 12
_SAME_PLACE_MM = 5
_SURE_ON_A_CARD = 0.97  # Dice seldom come to lie on cards, whose marks may pass for pips.


@dataclass(frozen=True)
class _Known:
    lying: LyingDie
    anchor: Anchor
    in_sight: bool = True


class LyingDice:
    """A die that is covered is remembered, so that it does not seem freshly rolled when it shows again."""

    def __init__(self) -> None:
        self._reader = DiceReader()
        self._known: list[_Known] = []

    @property
    def dice(self) -> list[LyingDie]:
        return [known.lying for known in self._known if known.in_sight]

    def update(self, overview: Overview, stale: Mask, hidden: Mask, cards: Mask, number: int) -> None:
        grid, located = overview.grid, overview.located
        due = grid.grown(stale, _REACH_MM)
        signs = overview.faint & ~hidden
        if stale.all():  # Searching every card would cost a fifth of all the work, for a rare die.
            signs &= ~grid.grown(cards, _REACH_MM / 2)
        reach = _REACH_MM * overview.px_per_mm
        kept, doubtful = [], []
        for known in self._known:
            at = known.anchor.now(located)
            if grid.share(hidden, disc(at, reach)):
                kept.append(replace(known, in_sight=False))
            elif grid.share(due, (at,)) or not known.in_sight:
                doubtful.append(known)
                place = grid.fill([disc(at, reach)])
                due, signs = due | place, signs | place
            else:
                kept.append(known)

        for die in self._read(overview, due & grid.grown(signs, _REACH_MM)):
            near = _SAME_PLACE_MM * overview.px_per_mm
            taken = any(known.anchor.distance(die.at, located) < 2 * near for known in kept)
            is_mark = die.confidence < _SURE_ON_A_CARD and grid.share(cards, (die.at,))
            if taken or is_mark or grid.share(hidden, disc(die.at, reach)):
                continue
            same = (
                known.lying.since
                for known in doubtful
                if known.lying.die.value == die.value and known.anchor.distance(die.at, located) < near
            )
            kept.append(_Known(LyingDie(die, next(same, number)), Anchor.at(die.at, located)))
        self._known = kept

    def _read(self, overview: Overview, where: Mask) -> list[SeenDie]:
        dice = []
        for blob in blobs(where):
            left, top, right, bottom = overview.grid.box(blob, _MARGIN_MM)
            px_per_mm = overview.px_per_mm_at(((left + right) / 2, (top + bottom) / 2))
            for die in self._reader.read(overview.located.frame[top:bottom, left:right], px_per_mm):
                placed = replace(die, at=(die.at[0] + left, die.at[1] + top))
                if overview.grid.holds(blob, placed.at) and not is_printed_die(overview.located, placed):
                    dice.append(placed)
        return dice
