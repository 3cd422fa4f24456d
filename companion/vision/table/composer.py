"""Puts what was read in its places, and leaves out what an arm or a movement makes doubtful."""

from collections.abc import Sequence

from companion.table.geometry import Outline, Point, middle
from companion.table.layout import Places
from companion.table.outlines import disc
from companion.table.table_view import LyingDie, PileView, SeatView, TableView
from companion.table.view import SeenGroup, SeenStones
from companion.vision.table.fields import stones_in_view
from companion.vision.table.grid import Mask, blobs
from companion.vision.table.lying_cards import Cluster, LyingCards
from companion.vision.table.overview import Overview
from companion.vision.table.piles import PileArea, share_out
from companion.vision.table.seats import Seats
from companion.vision.table.stray_piles import StrayPiles

_TOUCH_MM = 9  # Covers stop a little short of the cards that they touch.
_COVER_RIM_MM = 3  # The error of a cover's outline, so that all of an arm is blanked in pictures.
_DAZZLE_MM = 25  # Round a spot of glare, marks are washed out.
_OUT_OF_VIEW_MM = 12  # A card that reaches further out of the picture may have others beyond it.
_LANE = (0.22, 0.8)  # The part of the way from the draw pile to a seat's middle on which piles lie.


class ViewComposer:
    def __init__(self, places: Places) -> None:
        self._discards = [PileArea() for _ in places.discards]
        self._draw, self._jokers = (
            PileArea(exact=True) if pile else None for pile in (places.draw, places.jokers)
        )
        self._strays = StrayPiles()
        self._seat_views: tuple[SeatView, ...] = ()

    def compose(
        self,
        overview: Overview,
        cards: LyingCards,
        dice: Sequence[LyingDie],
        stones: SeenStones | None,
        covered: Mask,
        spots: Mask,
        moving: Mask,
        number: int,
    ) -> TableView:
        grid, located = overview.grid, overview.located
        places, clusters = located.places, cards.clusters
        hidden = covered | moving
        touched = grid.grown(hidden, _TOUCH_MM)
        dazzled = grid.grown(spots, _DAZZLE_MM)

        def hides(outline: Outline) -> bool:
            return grid.share(hidden, outline) > 0 or grid.share(spots, outline) > 0

        def is_held(cluster: Cluster) -> bool:
            doubtful = touched if cluster.is_clear else touched | dazzled
            return _is_cut_off(cluster, overview) or any(grid.share(doubtful, o) for o in cluster.outlines)

        held = list(filter(is_held, clusters))
        if held:
            hidden = hidden | grid.grown(grid.fill(o for cluster in held for o in cluster.outlines), 3)
        free = [cluster for cluster in clusters if cluster not in held]

        seats = Seats(
            tuple(seat.outline for seat in places.seats),
            _table_middle(overview),
            overview.px_per_mm,
            cards.mirrored,
        )
        piles = self._follow_piles(overview, seats)
        on_piles = share_out(piles, free, seats)
        owners = {c: seats.owner(c, self._seat_views) for c in free if c not in on_piles.values()}
        hidden_seats = list(map(hides, seats.outlines))
        wandering = [seat for seat, pile in enumerate(self._discards) if pile.lane]
        on_piles |= self._strays.find(
            {seat: on_piles.get(seat) for seat in wandering},
            {seat: [c for c, owner in owners.items() if owner == seat] for seat in wandering},
            hidden_seats,
            seats.px_per_mm,
        )
        owners = {c: owner for c, owner in owners.items() if c not in on_piles.values()}
        pile_views = [
            PileView(outline=disc(pile.spot, 1))
            if located.board_lost and located.on_board(pile.spot)
            else pile.view(on_piles.get(index), overview, hides, number)
            for index, pile in enumerate(piles)
        ]
        self._seat_views = tuple(
            seats.view(seat, [cluster for cluster, owner in owners.items() if owner == seat], is_hidden)
            for seat, is_hidden in enumerate(hidden_seats)
        )
        fields, levels = (tuple(disc(f.at, f.radius) for f in row) for row in (places.track, places.levels))
        if stones is not None:
            stones = stones_in_view(stones, overview, covered | spots, moving)
        return TableView(
            seats=self._seat_views,
            discards=tuple(pile_views[: len(self._discards)]),
            draw=pile_views[len(self._discards)] if self._draw else None,
            jokers=pile_views[-1] if self._jokers else None,
            elsewhere=tuple(SeenGroup(cluster.cards) for cluster, owner in owners.items() if owner is None),
            dice=tuple(lying for lying in dice if not hides(disc(lying.die.at, lying.die.size))),
            stones=stones,
            fields=fields,
            level_fields=levels,
            hidden=tuple(grid.outline(blob) for blob in blobs(grid.grown(hidden, _COVER_RIM_MM))),
            board_lost=located.board_lost,
            number=number,
            size=grid.picture_size,
            px_per_mm=overview.px_per_mm,
        )

    def _follow_piles(self, overview: Overview, seats: Seats) -> list[PileArea]:
        places = overview.located.places
        for seat, (pile, place) in enumerate(zip(self._discards, places.discards, strict=True)):
            wanders = seat < len(seats.outlines) and not overview.located.on_board(place.at)
            pile.follow(
                overview, place.at, _lane(seats.table_middle, seats.outlines[seat]) if wanders else None
            )
        piles = list(self._discards)
        for shared, spot in ((self._draw, places.draw), (self._jokers, places.jokers)):
            if shared and spot:
                shared.follow(overview, spot.at, None)
                piles.append(shared)
        return piles


def _table_middle(overview: Overview) -> Point:
    draw, (width, height) = overview.located.places.draw, overview.grid.picture_size
    return draw.at if draw else (width / 2, height / 2)


def _lane(start: Point, seat: Outline) -> tuple[Point, Point]:
    (x, y), (far_x, far_y) = start, middle(seat)
    near, far = ((x + way * (far_x - x), y + way * (far_y - y)) for way in _LANE)
    return near, far


def _is_cut_off(cluster: Cluster, overview: Overview) -> bool:
    width, height = overview.grid.picture_size
    beyond = max(max(-x, -y, x - width, y - height) for outline in cluster.outlines for x, y in outline)
    return beyond > _OUT_OF_VIEW_MM * overview.px_per_mm
