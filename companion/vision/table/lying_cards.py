"""The face-up cards on the table. Only patches that changed are read again."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations
from math import dist

import numpy as np

from companion.table.deck import DeckProfile
from companion.table.geometry import Outline, Point, middle
from companion.table.view import Layout, SeenCard
from companion.vision.board.lens import flattened
from companion.vision.board.located import LocatedTable
from companion.vision.cards import CardReader
from companion.vision.table.grid import Blob, Box, Mask, blobs
from companion.vision.table.overview import Overview

_SOLID_MM = 24  # Thicker than a stone or a die.
_JOIN_MM = 8  # Half the widest gap within a group.
# Of white cards on a pale table only the marks show. Grown by this much, those of one card meet.
_FAINT_JOIN_MM = 30
_SHADOW_MM = 12
_MARGIN_MM = 6
_MOST_SKEW = 1.05  # Up to this ratio of a circle's axes, cards are read from the picture as it is.
_OPEN, _HALF_COVERED = 0.75, 0.5
_LEVEL_CARD_MM = 90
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
    def outlines(self) -> list[Outline]:
        return [card.outline for card in self.cards]


class LyingCards:
    def __init__(self, deck: DeckProfile) -> None:
        self._reader = CardReader(deck)
        self.clusters: list[Cluster] = []
        self._looks = 0

    def outlines(self) -> list[Outline]:
        return [outline for cluster in self.clusters for outline in cluster.outlines]

    def update(self, overview: Overview, stale: Mask, moving: Mask) -> Mask:
        """Reads the stale patches. Returns those that must wait for a movement to end."""
        grid = overview.grid
        self.clusters = [c for c in self.clusters if not any(grid.share(stale, o) for o in c.outlines)]
        waiting = grid.blank()
        self._looks += 1
        for patch in self._patches(overview):
            if not patch.share(stale):
                continue
            self.clusters = [c for c in self.clusters if not _holds(overview, patch, c)]
            if patch.share(moving):
                patch.add_to(waiting)
            else:
                found = self._read(overview, grid.box(patch, _MARGIN_MM + self._looks % 3))
                real = filter(None, (_without_phantoms(cluster, overview) for cluster in found))
                self.clusters += [cluster for cluster in real if _holds(overview, patch, cluster)]
        return waiting

    def measure_scale(self, overview: Overview, stale: Mask) -> float | None:
        """By what factor the cards are larger than the overview assumes. None until one lies open."""
        factors = []
        for patch in self._patches(overview):
            if patch.share(stale):
                left, top, right, bottom = overview.grid.box(patch, _MARGIN_MM)
                layout = self._reader.read(overview.located.frame[top:bottom, left:right])
                cards = [card for group in layout.groups for card in group.cards]
                if layout.px_per_mm and any(card.openness > _OPEN for card in cards):
                    factors.append(
                        layout.px_per_mm / overview.px_per_mm_at(((left + right) / 2, (top + bottom) / 2))
                    )
        return float(np.median(factors)) if factors else None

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
        left, top, right, bottom = box
        centre = (left + right) / 2, (top + bottom) / 2
        px_per_mm = overview.px_per_mm_at(centre)
        if _skew(overview.located, centre) > _MOST_SKEW:
            flat = overview.located.from_above(box)
            return _clusters(self._reader.read(flat.picture, px_per_mm), flat.to_frame)
        layout = self._reader.read(overview.located.frame[top:bottom, left:right], px_per_mm)
        return _clusters(layout, lambda outline: tuple((x + left, y + top) for x, y in outline))


def _holds(overview: Overview, patch: Blob, cluster: Cluster) -> bool:
    return 2 * sum(overview.grid.holds(patch, at) for at in cluster.middles) >= len(cluster.cards)


def _without_phantoms(cluster: Cluster, overview: Overview) -> Cluster | None:
    """A die, a stone or a printed numeral may pass for a mark, but then the table shows all around it."""

    def real(cards: tuple[SeenCard, ...]) -> tuple[SeenCard, ...]:
        return tuple(
            card
            for card in cards
            if card.openness > _OPEN or overview.grid.share(overview.bare, card.outline) < _MOST_BARE
        )

    cards = real(cluster.cards)
    # One of any cards lies on top. The rows of a level card pass for a few that are all mostly covered.
    kept = Cluster(cards, real(cluster.doubts))
    is_small = kept.spread < _LEVEL_CARD_MM * overview.px_per_mm
    return None if is_small and all(card.openness <= _HALF_COVERED for card in cards) else kept


def _skew(located: LocatedTable, at: Point) -> float:
    profile = located.reference.profile
    steps = located.table.to_reference(np.add(at, [(0, 0), (1, 0), (0, 1)]))
    flat = flattened(steps, profile.size, profile.lens)
    return float(np.linalg.cond(flat[1:] - flat[0]))


def _clusters(layout: Layout, to_frame: Callable[[Outline], Outline]) -> list[Cluster]:
    def placed(card: SeenCard) -> SeenCard:
        showing = card.showing and to_frame((card.showing,))[0]
        return replace(card, outline=to_frame(card.outline), showing=showing)

    return [
        Cluster(
            tuple(map(placed, group.cards)),
            tuple(placed(doubt.card) for doubt in layout.doubts if doubt.group == index),
        )
        for index, group in enumerate(layout.groups)
    ]
