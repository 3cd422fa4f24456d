"""Remembers a place in a way that outlasts a nudge."""

from dataclasses import dataclass
from math import dist

from companion.table.geometry import Point
from companion.vision.board.located import LocatedTable


@dataclass(frozen=True)
class Anchor:
    """A point of the taught picture, both as the board and as the table top would carry it."""

    on_board: Point
    on_table: Point
    prefers_board: bool

    @classmethod
    def at(cls, point: Point, located: LocatedTable) -> "Anchor":
        (bx, by), (tx, ty) = (
            layer.to_reference(point)[0].tolist() for layer in (located.board, located.table)
        )
        return cls((bx, by), (tx, ty), located.on_board(point))

    def now(self, located: LocatedTable) -> Point:
        return located.from_reference(
            self.on_board if self.prefers_board else self.on_table, self.prefers_board
        )

    def distance(self, point: Point, located: LocatedTable) -> float:
        """In pixels. A thing near the board's edge may have gone with either."""
        places = located.from_reference(self.on_board, True), located.from_reference(self.on_table, False)
        return min(dist(point, place) for place in places)
