"""Tells the piles from laid cards, and finds the top card of each."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from math import dist

from companion.rules.cards import SKIP
from companion.table.geometry import Outline, Point, middle
from companion.table.outlines import disc
from companion.table.table_view import PileState, PileView
from companion.table.view import SeenCard
from companion.vision.table.anchor import Anchor
from companion.vision.table.lying_cards import Cluster
from companion.vision.table.overview import Overview
from companion.vision.table.seats import Seats, distance_to

_ON_THE_SPOT_MM = 45  # Less than a card's width, so that a pile beside this one is not taken for it.
_BESIDE_THE_SPOT_MM = 85
_LANE_MM = 130  # How far a wandering pile may lie from the line between the draw pile and its seat.
_UNTIDIEST_MM = 75  # Between the middles of any two cards of a pile.
_PILE_RADIUS_MM = 40
_UNMOVED_MM = 1.6  # At a card's corners. A second reading of one card agrees better than this.
# The top card shows most of its marks, and more of them than any card below it.
_LEAST_OPENNESS = 0.55


@dataclass
class PileArea:
    """A pile that is not printed on a board has a `lane`, along which it may lie anywhere."""

    spot: Point = (0, 0)
    lane: tuple[Point, Point] | None = None
    exact: bool = False  # The draw and joker piles take only what lies right on them.
    _top: SeenCard | None = None
    _corners: tuple[Anchor, ...] = ()
    _since: int = 0
    _last_at: Point | None = None

    def follow(self, overview: Overview, spot: Point, lane: tuple[Point, Point] | None) -> None:
        self.spot, self.lane = spot, lane
        self._last_at = (
            middle(tuple(c.now(overview.located) for c in self._corners)) if self._corners else None
        )

    def cost(self, cluster: Cluster, seats: Seats) -> float | None:
        """How unlikely it is that the cluster is this pile, in millimetres. None if it cannot be."""
        from_spot = dist(cluster.at, self.spot) / seats.px_per_mm
        if self.exact:
            return from_spot - _LANE_MM if from_spot < _ON_THE_SPOT_MM else None
        if cluster.spread > _UNTIDIEST_MM * seats.px_per_mm and from_spot > _ON_THE_SPOT_MM:
            return None
        if self._last_at and dist(cluster.at, self._last_at) < _ON_THE_SPOT_MM * seats.px_per_mm:
            return -_ON_THE_SPOT_MM
        if not self.lane and from_spot >= _BESIDE_THE_SPOT_MM:
            return None
        outside = seats.outside_mm(cluster)
        if from_spot < (_BESIDE_THE_SPOT_MM if outside > 0 else _ON_THE_SPOT_MM):
            return from_spot / 4
        is_waiting_skip = [card.card for card in cluster.cards] == [SKIP] and outside < _PILE_RADIUS_MM
        if not self.lane or outside <= 0 or is_waiting_skip:
            return None
        from_lane = distance_to(self.lane, cluster.at) / seats.px_per_mm
        return from_lane + from_spot / 8 if from_lane < _LANE_MM else None

    def view(
        self, cluster: Cluster | None, overview: Overview, hides: Callable[[Outline], bool], number: int
    ) -> PileView:
        if cluster:
            top = _top_card(cluster)
            if top is not self._top and not self._lies_as_before(top, overview):
                self._since = number
            if top is not self._top:
                self._top, self._corners = top, tuple(Anchor.at(c, overview.located) for c in top.outline)
                self._last_at = top.at
            under = tuple(card for card in cluster.cards if card.outline != top.outline)
            return PileView(PileState.FACE_UP, top, under, self._since, top.outline)

        at = self._last_at or self.spot
        outline = disc(at, _PILE_RADIUS_MM * overview.px_per_mm)
        anywhere = self.lane and not self._last_at
        if hides(outline) or (anywhere and self.lane and hides(self.lane)):
            return PileView(PileState.UNKNOWN, since=self._since, outline=outline)
        heart = disc(at, 0.7 * _PILE_RADIUS_MM * overview.px_per_mm)
        if overview.grid.share(overview.clear | overview.edges, heart) > 0.25:
            return PileView(PileState.FACE_DOWN, since=self._since, outline=outline)
        self._top, self._corners, self._last_at = None, (), None
        return PileView(PileState.EMPTY, since=self._since, outline=outline)

    def _lies_as_before(self, top: SeenCard, overview: Overview) -> bool:
        if self._top is None or self._top.card != top.card:
            return False
        located = overview.located
        slack = _UNMOVED_MM * overview.px_per_mm * (2 if located.board_moved or located.camera_moved else 1)
        return all(
            min(old.distance(corner, located) for old in self._corners) < slack for corner in top.outline
        )


def share_out(piles: Sequence[PileArea], clusters: Sequence[Cluster], seats: Seats) -> dict[int, Cluster]:
    """Each pile's cluster, by the pile's index. The likeliest pairs are made first."""
    costs = [
        (cost, index, order)
        for index, pile in enumerate(piles)
        for order, cluster in enumerate(clusters)
        if (cost := pile.cost(cluster, seats)) is not None
    ]
    taken: dict[int, Cluster] = {}
    for _, index, order in sorted(costs):
        if index not in taken and clusters[order] not in taken.values():
            taken[index] = clusters[order]
    return taken


def _top_card(cluster: Cluster) -> SeenCard:
    """Without readings if no card clearly lies on top."""
    top, *below = sorted(cluster.cards, key=lambda card: -card.openness)
    tied = any(card.openness == top.openness and card.card != top.card for card in below)
    return replace(top, readings=()) if tied or top.openness < _LEAST_OPENNESS else top
