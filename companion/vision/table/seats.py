"""Gives groups to the seats, and puts them in the order in which their owner sees them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.rules.cards import SKIP
from companion.table.geometry import Outline, Point, middle
from companion.table.table_view import SeatView
from companion.table.view import Doubt, SeenCard, SeenGroup
from companion.vision.table.lying_cards import Cluster

_STRAY_MM = 70  # Cards this far outside a seat's outline are still that player's.
_NEIGHBOUR_MM = 30  # Groups with a narrower gap may have been meant as one.


def distance_to(outline: Outline, point: Point) -> float:
    """Below 0 inside the outline."""
    return -float(cv2.pointPolygonTest(_as_array(outline), point, True))


@lru_cache(maxsize=256)
def _as_array(outline: Outline) -> NDArray[np.float32]:
    return np.array(outline, np.float32)


@dataclass(frozen=True)
class Seats:
    outlines: tuple[Outline, ...]
    table_middle: Point
    px_per_mm: float
    mirrored: bool = False

    def outside_mm(self, cluster: Cluster) -> float:
        """How far the cluster's middle lies from the nearest seat."""
        return min((distance_to(seat, cluster.at) for seat in self.outlines), default=np.inf) / self.px_per_mm

    def owner(self, cluster: Cluster, before: Sequence[SeatView]) -> int | None:
        """The seat that holds most of it. A group that grows into a neighbour's space stays its owner's."""
        distances = [[distance_to(seat, at) for at in cluster.middles] for seat in self.outlines]
        near = [seat for seat, row in enumerate(distances) if min(row) < _STRAY_MM * self.px_per_mm]
        for seat in near if len(near) > 1 and before else ():
            if any(_continues(cluster, group) for group in before[seat].groups):
                return seat
        return min(near, key=lambda seat: sum(max(each, 0) for each in distances[seat]), default=None)

    def view(self, seat: int, clusters: Sequence[Cluster], hidden: bool) -> SeatView:
        rightwards = self._rightwards(self.outlines[seat])
        ordered = sorted(clusters, key=lambda cluster: (complex(*cluster.at) / rightwards).real)
        grouped = [cluster for cluster in ordered if len(cluster.cards) > 1]
        groups = tuple(SeenGroup(self._in_reading_order(cluster.cards, rightwards)) for cluster in grouped)
        singles = [cluster.cards[0] for cluster in ordered if len(cluster.cards) == 1]
        skip = next((card for card in singles if card.card == SKIP), None)
        return SeatView(
            groups=groups,
            lone=tuple(card for card in singles if card is not skip),
            skip=skip,
            neighbours=tuple(
                (first, second)
                for first, second in combinations(range(len(groups)), 2)
                if _gap(groups[first], groups[second]) < _NEIGHBOUR_MM * self.px_per_mm
            ),
            doubts=tuple(Doubt(card, i) for i, cluster in enumerate(grouped) for card in cluster.doubts),
            hidden=hidden,
            outline=self.outlines[seat],
        )

    def _in_reading_order(self, cards: tuple[SeenCard, ...], rightwards: complex) -> tuple[SeenCard, ...]:
        """A row from the player's left, and a column from its far end."""
        span = (complex(*cards[-1].at) - complex(*cards[0].at)) / rightwards
        nearer = -span.imag if self.mirrored else span.imag
        return cards if (span.real if abs(span.real) > abs(nearer) / 2 else nearer) >= 0 else cards[::-1]

    def _rightwards(self, outline: Outline) -> complex:
        """A player sits at the seat's longest side, facing the middle of the table."""
        corners = [complex(*corner) for corner in outline]
        along = max((b - a for a, b in zip(corners, corners[1:] + corners[:1], strict=True)), key=abs)
        facing = complex(*self.table_middle) - complex(*middle(outline))
        if not along or not facing:
            return 1
        along /= abs(along)
        rightwards = (-1j if self.mirrored else 1j) * facing / abs(facing)
        agreement = (rightwards / along).real
        # A seat that is deeper than wide does not say where its player sits.
        return rightwards if abs(agreement) < 0.5 else along if agreement > 0 else -along


def _continues(cluster: Cluster, group: SeenGroup) -> bool:
    staying = sum(any(distance_to(old.outline, new.at) < 0 for new in cluster.cards) for old in group.cards)
    return 2 * staying > len(group.cards)


def _gap(one: SeenGroup, other: SeenGroup) -> float:
    first, second = (
        np.asarray(cv2.convexHull(np.array([c for card in group.cards for c in card.outline], np.float32)))[
            :, 0
        ]
        for group in (one, other)
    )
    return min(
        -cv2.pointPolygonTest(hull, corner, True)
        for hull, corners in ((first, second), (second, first))
        for corner in corners.tolist()
    )
