"""A small colour picture of the table, compared with the empty table and with the one before."""

import math
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.table.geometry import Outline, Point
from companion.table.layout import Field, TableProfile
from companion.vision.board.light import light_change
from companion.vision.board.located import FlatView, LocatedTable
from companion.vision.board.resample import Halvings, grey, size_of
from companion.vision.board.tracker import TableTracker
from companion.vision.percentiles import percentile
from companion.vision.table.differences import Differences, changes
from companion.vision.table.grid import Box, Grid, Mask, Picture, mask_of
from companion.vision.table.kinds import ChangeKind
from companion.vision.table.naming import ChangeNamer
from companion.vision.table.shadows import LEAST_SHADOW_SQUARE_MM, relit, shading
from companion.vision.table.sharp_edges import SharpEdges

_CELL_MM = 2.5  # A corner mark still covers several cells.
_MOST_CELLS = 800  # Along the picture's long side.
_GUESSED_WIDTH_MM = 1300  # Of the picture, until cards or a board give its scale.
_DARKER_THAN_CARDS = 0.72
_MOST_SKEW = 1.05  # Up to this ratio of a circle's axes, cards are read from the picture as it is.
_SAME_GRID = 0.1  # A scale that was off by more than this share needs another grid.
_SAME_PATTERN = 0.85  # Correlation.
_FIELD_RADII = 1.4
_SAME_LIGHT = 3  # Grey levels by which most of the table may differ.
_UPHEAVAL = 0.06  # A change of this share of the picture may be a nudge too small for the quick check.


@dataclass(frozen=True)
class Overview:
    """`clear` is what differs from the empty table by more than a shadow does, and `faint` includes shadows.

    `edges` are sharp ones that the empty table lacks. After a nudge, all has `changed`.
    `picture` is the one `taken` with its soft shadows lifted. `kinds` holds each cell's `ChangeKind`.
    """

    located: LocatedTable
    grid: Grid
    taken: Picture
    picture: Picture
    empty: Picture
    changed: Mask
    clear: Mask
    faint: Mask
    edges: Mask
    kinds: Picture

    def shows(self, kind: ChangeKind) -> Mask:
        return mask_of(self.kinds == int(kind))

    def px_per_mm_at(self, point: Point) -> float:
        return _scale(self.located, point)

    def from_above(self, box: Box) -> FlatView:
        left, top, right, bottom = box
        centre = (left + right) / 2, (top + bottom) / 2
        if self.located.skew(centre) > _MOST_SKEW:
            return self.located.from_above(box)
        part = self.located.frame[top:bottom, left:right]
        return FlatView(part, self.px_per_mm_at(centre), lambda points: np.add(points, (left, top)))

    def shows_table(self, outline: Outline) -> bool:
        """Whether the taught pattern is seen all over a place, however dimly."""
        inside = self.grid.fill([outline]) > 0
        now, empty = (
            picture[inside].astype(np.float32).mean(axis=1) for picture in (self.picture, self.empty)
        )
        return (
            len(now) > 1 and min(now.std(), empty.std()) > 1 and np.corrcoef(now, empty)[0, 1] > _SAME_PATTERN
        )

    @cached_property
    def bare(self) -> Mask:
        """Where the table shows, and is too dark for a white card to lie there unseen."""
        shades = grey(self.picture)
        dark = mask_of(shades < math.ceil(_DARKER_THAN_CARDS * percentile(shades[::3, ::3], 99.5)))
        # A card's picture may have the colour of a shadow on the table, but a shadow brings no edges.
        return dark & ~self.clear & ~(self.faint & self.edges)

    @property
    def near_fields(self) -> Mask:
        """Where stones stand, or lean to."""
        return _near_fields(self.located.places.fields, self.grid)

    @property
    def px_per_mm(self) -> float:
        return self.grid.cell_px / self.grid.cell_mm


class OverviewMaker:
    """Follows the table from picture to picture."""

    def __init__(self, profile: TableProfile) -> None:
        self.tracker = TableTracker(profile)
        self._last: Overview | None = None
        self._empty = self._known = self._furniture = self._furnished = np.zeros((0, 0), np.uint8)
        self._edges: SharpEdges | None = None
        # With the empty table, and with its furniture.
        self._comparers: list[tuple[Differences, ChangeNamer]] = []

    def forget(self) -> None:
        self.tracker.forget()
        self._last = None

    def overview_of(self, picture: Picture) -> Overview:
        last, frame = self._last, Halvings(picture)
        if last is None or last.grid.picture_size != frame.size:
            return self._start(self.tracker.locate(frame))
        small = _shrink(frame, last.grid)
        before = last.taken
        same_light = percentile(np.asarray(cv2.absdiff(small, before), np.uint8)[::6, ::6], 80) <= _SAME_LIGHT
        if not same_light:
            light = light_change(before, small)
            before = light.apply(before)
            if self._furnished.any():
                self._furniture = light.apply(self._furniture)
        changed = changes(small, before)
        stirred = np.count_nonzero(changed)
        if stirred > last.grid.cells(LEAST_SHADOW_SQUARE_MM):
            shade = shading(before, small, last.grid)
            changed = changed if shade is None else changed & changes(small, relit(before, shade))

        settled = same_light and stirred < _UPHEAVAL * changed.size
        if settled and not self._has_moved(small, last):
            located = last.located.unmoved_in(frame)
            drift = _light_drift(self._empty, small, ~last.faint & self._known)
            if (drift != 1).any():
                self._empty = np.asarray(cv2.transform(self._empty, np.diag(drift)), np.uint8)
        else:
            located = self.tracker.locate(frame)
            if located.camera_moved:
                return self._start(located)
            self._empty, self._known = located.empty(shrink=last.grid.cell_px)
            self._note_edges(small, located, last.grid)
            if located.board_moved or located.board_lost != last.located.board_lost:
                changed |= last.grid.fill([located.places.board, last.located.places.board])
        return self._compare(located, last.grid, small, changed)

    def use_measures(self, overview: Overview, profile: TableProfile) -> Overview:
        """The same picture, once the cards have told another scale or plane."""
        self.tracker.use_measures(profile)
        located = replace(overview.located)  # It has kept its places at the old scale.
        if abs((located.px_per_mm or 0) / overview.px_per_mm - 1) > _SAME_GRID:
            return self._start(located)
        self._last = replace(overview, located=located)
        return self._last

    def take_as_table(self, overview: Overview, mask: Mask) -> Overview:
        """Takes what lies on the mask as part of the table from now on, such as a new cloth or a bowl."""
        if not self._furnished.any():
            self._furniture = self._empty.copy()
        cv2.copyTo(overview.picture, mask, self._furniture)
        self._furnished |= mask
        return self._compare(overview.located, overview.grid, overview.taken, overview.changed)

    def _has_moved(self, small: Picture, last: Overview) -> bool:
        if self._edges and self._edges.lie_still(small):
            return False
        self._note_edges(small, last.located, last.grid)
        return self.tracker.has_moved(grey(small))

    def _note_edges(self, small: Picture, located: LocatedTable, grid: Grid) -> None:
        """Those of the board, or else all."""
        where = _near_fields(located.places.fields, grid) if located.places.fields else None
        self._edges = None if located.board_lost else SharpEdges(small, where)

    def _start(self, located: LocatedTable) -> Overview:
        width, height = size_of(located.frame)
        px_per_mm = _scale(located, (width / 2, height / 2))
        cell_px = max(_CELL_MM * px_per_mm, max(width, height) / _MOST_CELLS, 1)
        grid = Grid((width, height), cell_px, cell_px / px_per_mm)
        self._empty, self._known = located.empty(shrink=cell_px)
        self._furnished = grid.blank()
        self._comparers = [(Differences(), ChangeNamer(grid)) for _ in range(2)]
        small = _shrink(located.halvings, grid)
        self._note_edges(small, located, grid)
        return self._compare(located, grid, small, ~grid.blank())

    def _compare(self, located: LocatedTable, grid: Grid, taken: Picture, changed: Mask) -> Overview:
        shade = shading(self._empty, taken, grid)
        small = taken if shade is None else relit(taken, np.reciprocal(shade))
        (differences, namer), (other_differences, other_namer) = self._comparers
        masks = differences.of(small, self._empty) & self._known
        kinds = namer.kinds(taken, self._where_known(self._empty, taken))
        if self._furnished.any():
            furnished = np.asarray(cv2.copyTo(self._furniture, self._furnished, self._empty.copy()), np.uint8)
            other_kinds = other_namer.kinds(taken, self._where_known(furnished, taken))
            kinds = np.where((self._furnished > 0) & (kinds != ChangeKind.TABLE), other_kinds, kinds)
            masks &= other_differences.of(small, self._furniture) | ~self._furnished
        clear, faint, edges = masks
        self._last = Overview(located, grid, taken, small, self._empty, changed, clear, faint, edges, kinds)
        return self._last

    def _where_known(self, empty: Picture, taken: Picture) -> Picture:
        """Where the empty table is not known, nothing differs from it."""
        if self._known.all():
            return empty
        return np.asarray(cv2.copyTo(empty, self._known, taken.copy()), np.uint8)


@lru_cache(maxsize=1)
def _near_fields(fields: tuple[Field, ...], grid: Grid) -> Mask:
    mask, cell = grid.blank(), grid.cell_px
    for field in fields:
        x, y = field.at
        cv2.circle(
            mask, (int(x / cell), int(y / cell)), round(_FIELD_RADII * field.radius / cell), (255,), -1
        )
    mask.flags.writeable = False
    return mask


def _scale(located: LocatedTable, point: Point) -> float:
    return located.px_per_mm_at(point) or max(size_of(located.frame)) / _GUESSED_WIDTH_MM


def _shrink(frame: Halvings, grid: Grid) -> Picture:
    near = frame.level(int(np.log2(grid.cell_px) + 0.4))
    return np.asarray(cv2.resize(near, grid.size), np.uint8)


def _light_drift(empty: Picture, small: Picture, bare: Mask) -> NDArray[np.float64]:
    """Daylight fades too slowly for any two pictures to differ."""
    sample = np.s_[::8, ::8]
    where = bare[sample] > 0
    if np.count_nonzero(where) < 100:
        return np.ones(3)
    drift = np.median((small[sample][where] + 1.0) / (empty[sample][where] + 1.0), axis=0)
    return np.where(abs(drift - 1) > 0.02, drift, 1)
