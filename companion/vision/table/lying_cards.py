"""The face-up cards on the table. Only patches that changed are read again."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations, compress, count
from math import dist

import numpy as np

from companion.table.deck import DeckProfile
from companion.table.geometry import Outline, Point, middle
from companion.table.outlines import overlap
from companion.table.table_view import TableView
from companion.table.view import Doubt, Layout, SeenCard, SeenGroup
from companion.vision.cards import CardReader
from companion.vision.layouts import moved
from companion.vision.table.grid import Blob, Box, Mask, blobs
from companion.vision.table.overview import Overview
from companion.vision.table.scale_estimator import PatchReading

_SOLID_MM = 24  # Thicker than a stone or a die.
_JOIN_MM = 8  # Half the widest gap within a group.
# Of white cards on a pale table only the marks show. Grown by this much, those of one card meet.
_FAINT_JOIN_MM = 30
_SHADOW_MM = 12
_MARGIN_MM = 6
_OPEN, _HALF_COVERED = 0.75, 0.5
_CLEAR = 0.8
_SAME_CARD_MM = 6
_LEVEL_CARD_MM = 90
_CERTAIN = 0.9995
_UNDER_A_COVER = 0.4  # The chance that a card lies there.
_MOST_BARE = 0.45  # Of a card's outline.


@dataclass(frozen=True, eq=False)
class Cluster:
    """Cards that touch: a group, a pile or a lone card. `doubts` are cards that are probably not there."""

    cards: tuple[SeenCard, ...]
    doubts: tuple[SeenCard, ...] = ()

    @cached_property
    def middles(self) -> tuple[Point, ...]:
        return tuple(card.at for card in self.cards)

    @cached_property
    def at(self) -> Point:
        return middle(self.middles)

    @cached_property
    def spread(self) -> float:
        """The largest distance between the middles of two of its cards."""
        return max((dist(a, b) for a, b in combinations(self.middles, 2)), default=0)

    @property
    def is_clear(self) -> bool:
        return all(card.readings and card.presence * card.readings[0].chance > _CLEAR for card in self.cards)

    @property
    def outlines(self) -> list[Outline]:
        return [card.outline for card in self.cards]


class LyingCards:
    def __init__(self, deck: DeckProfile) -> None:
        self._reader = CardReader(deck)
        self.clusters: list[Cluster] = []
        self.looks: list[PatchReading] = []  # Those of the last update.
        self._layouts: list[Layout] = []  # The same, in pixels of the frame.
        self.mirrored = False
        self._updates = 0

    def outlines(self) -> list[Outline]:
        return [outline for cluster in self.clusters for outline in cluster.outlines]

    def layout(self, overview: Overview, view: TableView) -> Layout:
        """What the last update read, but for the table's own print and what the view hides."""
        grid, seats = overview.grid, [seat.outline for seat in view.seats]
        cards = {
            c.outline: c
            for each in self.clusters
            if not any(map(view.hides, each.outlines))
            for c in each.cards
        }
        on_cards = grid.fill(cards) if self._reader.deck.places else overview.faint
        covers = [
            cover for cover in view.hidden if any(overlap(cover, o) for o in (*seats, *self.outlines()))
        ]
        whole = Layout(
            doubts=tuple(Doubt(SeenCard((), cover, _UNDER_A_COVER), None) for cover in covers),
            px_per_mm=overview.px_per_mm,
            mirrored=self.mirrored and bool(cards),
        )
        for part in self._layouts:
            # Patches' boxes overlap, but each card was kept from one of them only.
            kept = [
                [cards.pop(c.outline) for c in group.cards if c.outline in cards] for group in part.groups
            ]
            numbers = {old: new for new, old in enumerate(compress(count(), kept), len(whole.groups))}
            marks = [
                mark
                for mark in part.marks
                if grid.share(on_cards, (mark.at,))
                and all(dist(mark.at, m.at) > grid.cell_px for m in whole.marks)
            ]
            doubts = [
                replace(doubt, group=None if doubt.group is None else numbers[doubt.group])
                for doubt in part.doubts
                if doubt.group in numbers or (doubt.group is None and _may_be_real(doubt.card, overview))
            ]
            pairs = [(numbers[a], numbers[b]) for a, b in part.neighbours if {a, b} <= {*numbers}]
            whole = replace(
                whole,
                groups=(*whole.groups, *(SeenGroup(tuple(group)) for group in kept if group)),
                marks=(*whole.marks, *marks),
                neighbours=(*whole.neighbours, *pairs),
                doubts=(*whole.doubts, *doubts),
                grey=whole.grey or (part.grey and any(kept)),
            )
        return whole

    def update(self, overview: Overview, stale: Mask, moving: Mask) -> Mask:
        """Reads the stale patches. Returns those that must wait for a movement to end."""
        grid = overview.grid
        self.clusters = [c for c in self.clusters if not any(grid.share(stale, o) for o in c.outlines)]
        waiting = grid.blank()
        self._updates += 1
        self.looks, self._layouts = [], []
        for patch in self._patches(overview):
            if not patch.share(stale):
                continue
            self.clusters = [c for c in self.clusters if not _holds(overview, patch, c)]
            if patch.share(moving):
                patch.add_to(waiting)
            else:
                found = self._read(overview, grid.box(patch, _MARGIN_MM + self._updates % 3))
                real = filter(None, (_without_phantoms(cluster, overview) for cluster in found))
                self.clusters += [cluster for cluster in real if _holds(overview, patch, cluster)]
        return waiting

    def _patches(self, overview: Overview) -> list[Blob]:
        """Parts of the table that may hold cards, and that no group reaches out of."""
        grid = overview.grid
        solid = grid.thicker_than(grid.bridged(overview.clear, 8), _SOLID_MM) | grid.fill(self.outlines())
        near_solid = grid.grown(solid, _JOIN_MM)
        # A thin corner mark is only faint. So is the rim of a die's shadow, but that lies beside the die.
        thin = overview.faint & overview.edges & ~grid.grown(overview.clear, _SHADOW_MM)
        specks = (overview.clear | thin) & ~near_solid & ~overview.near_fields
        faint = grid.blank()
        for blob in blobs(grid.grown(specks, _FAINT_JOIN_MM)):
            extent_mm = max(blob.mask.shape) * grid.cell_mm - 2 * _FAINT_JOIN_MM
            if blob.share(overview.clear) and (extent_mm > self._reader.deck.width / 2 or blob.share(solid)):
                blob.add_to(faint)
        return list(blobs(near_solid | faint))

    def _read(self, overview: Overview, box: Box) -> list[Cluster]:
        view = overview.from_above(box)
        px_per_mm = view.px_per_mm or overview.px_per_mm
        layout = self._reader.read(view.picture, px_per_mm)
        self.looks.append(PatchReading(box, px_per_mm, layout))
        self.mirrored = layout.mirrored if layout.groups else self.mirrored
        in_frame = moved(
            layout, lambda at: np.array(view.to_frame(np.c_[at.real, at.imag])) @ np.array([1, 1j])
        )
        self._layouts.append(in_frame)
        return _clusters(in_frame)


def _holds(overview: Overview, patch: Blob, cluster: Cluster) -> bool:
    return 2 * sum(overview.grid.holds(patch, at) for at in cluster.middles) >= len(cluster.cards)


def _may_be_real(card: SeenCard, overview: Overview) -> bool:
    """A die, a stone or a printed numeral may pass for a mark, but then the table shows all around it."""
    # A white strip on a pale table looks bare, but no die or print is this like a card.
    is_sure = card.openness > _OPEN or card.presence > _CERTAIN
    return is_sure or overview.grid.share(overview.bare, card.outline) < _MOST_BARE


def _without_phantoms(cluster: Cluster, overview: Overview) -> Cluster | None:
    def real(cards: tuple[SeenCard, ...]) -> tuple[SeenCard, ...]:
        return tuple(card for card in cards if _may_be_real(card, overview))

    cards = _each_once(real(cluster.cards), _SAME_CARD_MM * overview.px_per_mm)
    # One of any cards lies on top. The rows of a level card pass for a few that are all mostly covered.
    kept = Cluster(cards, real(cluster.doubts))
    is_small = kept.spread < _LEVEL_CARD_MM * overview.px_per_mm
    return None if is_small and all(card.openness <= _HALF_COVERED for card in cards) else kept


def _each_once(cards: tuple[SeenCard, ...], reach: float) -> tuple[SeenCard, ...]:
    """Glare parts a card's marks, and each part may be read as a card."""
    kept: list[SeenCard] = []
    for card in cards:
        twin = next((old for old in kept if old.card == card.card and dist(old.at, card.at) < reach), None)
        if twin and card.card and card.card.is_number:
            surer = max(twin, card, key=lambda each: each.readings[0].chance)
            kept[kept.index(twin)] = replace(surer, openness=min(1, twin.openness + card.openness))
        else:
            kept.append(card)
    return tuple(kept)


def _clusters(layout: Layout) -> list[Cluster]:
    return [
        Cluster(group.cards, tuple(doubt.card for doubt in layout.doubts if doubt.group == index))
        for index, group in enumerate(layout.groups)
    ]
