"""One frame, with the taught table found in it."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from msgspec.structs import replace
from numpy.typing import ArrayLike

from companion.table.geometry import Point
from companion.table.layout import Field, Pile, Places, Seat
from companion.vision.board.lens import Points, flattened, unflattened
from companion.vision.board.light import LightChange, Picture, light_change
from companion.vision.board.reference import Reference
from companion.vision.board.registration import Registration
from companion.vision.board.resample import Box, Halvings, PointMap, Window, stretch_of

_THUMBNAIL_DIAGONAL_PX = 320


@dataclass(frozen=True)
class FlatView:
    """A part of a frame as if seen from right above, through a lens that bends nothing."""

    picture: Picture
    px_per_mm: float | None
    _to_frame: PointMap

    def to_frame(self, points: ArrayLike) -> tuple[Point, ...]:
        return _tuples(self._to_frame(np.asarray(points, float)))


@dataclass(frozen=True)
class LocatedTable:
    """While the board is lost, its places are the last known. Movements are since the frame before."""

    reference: Reference
    halvings: Halvings  # Of the frame.
    board: Registration
    table: Registration
    board_lost: bool = False
    board_moved: bool = False
    camera_moved: bool = False

    @property
    def frame(self) -> Picture:
        return self.halvings.level(0)

    def unmoved_in(self, frame: Halvings) -> "LocatedTable":
        """A later frame, in which everything lies as in this one."""
        later = LocatedTable(self.reference, frame, self.board, self.table, self.board_lost)
        vars(later)["places"] = self.places
        return later

    @cached_property
    def places(self) -> Places:
        """In the frame's pixels."""
        taught = self.reference.profile.places

        def fields(old: tuple[Field, ...]) -> tuple[Field, ...]:
            if not old:
                return ()
            at = np.array([field.at for field in old])
            middle, right, down = (
                self.board.to_frame(at + step) for step in np.array([(0, 0), (1, 0), (0, 1)])
            )
            stretches = np.sqrt(np.abs(np.linalg.det(np.stack([right - middle, down - middle], axis=1))))
            moved = zip(old, _tuples(middle), stretches, strict=True)
            return tuple(replace(field, at=at, radius=field.radius * float(by)) for field, at, by in moved)

        def pile(old: Pile) -> Pile:
            return Pile(self.from_reference(old.at, self.reference.on_board(old.at)))

        return Places(
            track=fields(taught.track),
            levels=fields(taught.levels),
            seats=tuple(Seat(_tuples(self.table.to_frame(seat.outline))) for seat in taught.seats),
            discards=tuple(map(pile, taught.discards)),
            draw=taught.draw and pile(taught.draw),
            jokers=taught.jokers and pile(taught.jokers),
            board=_tuples(self.board.to_frame(self.reference.board)),
            px_per_mm=self.px_per_mm if taught.px_per_mm else None,
        )

    @property
    def px_per_mm(self) -> float | None:
        """In the middle of the frame."""
        return self.px_per_mm_at((self.frame.shape[1] / 2, self.frame.shape[0] / 2))

    def px_per_mm_at(self, point: Point) -> float | None:
        taught = self.reference.profile.px_per_mm
        return taught and taught / stretch_of(self.flat, point)

    def on_board(self, point: Point) -> bool:
        return self.reference.on_board(_tuples(self.board.to_reference(point))[0])

    def from_reference(self, point: Point, on_board: bool) -> Point:
        return _tuples((self.board if on_board else self.table).to_frame(point))[0]

    def flat(self, pixels: Points) -> Points:
        """As seen from right above, at the taught scale."""
        profile = self.reference.profile
        return flattened(self.table.to_reference(pixels), profile.size, profile.lens)

    def skew(self, point: Point) -> float:
        """The ratio of the axes of a circle that lies on the table there."""
        flat = self.flat(np.add(point, [(0, 0), (1, 0), (0, 1)]))
        return float(np.linalg.cond(flat[1:] - flat[0]))

    def from_above(self, box: Box) -> FlatView:
        """All of `box`, as fine as the frame is in its middle."""
        left, top, right, bottom = box
        rim = [
            (left + x * (right - left) / 4, top + y * (bottom - top) / 4) for x in range(5) for y in range(5)
        ]
        zoom = 1 / stretch_of(self.flat, ((left + right) / 2, (top + bottom) / 2))
        window = Window.around(self.flat(np.array(rim)), 0, zoom)
        taught = self.reference.profile.px_per_mm
        picture, _ = window.cut(self.halvings, self._from_flat)
        return FlatView(picture, taught and taught * zoom, lambda at: self._from_flat(window.outwards(at)))

    def empty(self, box: Box | None = None, shrink: float = 1) -> tuple[Picture, Picture]:
        """How `box` would look with nothing on the table, and a mask of where that is known.

        Unknown are what the reference did not show, and the table top that a moved board has uncovered.
        """
        width, height = self.halvings.size
        left, top, right, bottom = box or (0, 0, width, height)
        size = max(1, round((right - left) / shrink)), max(1, round((bottom - top) / shrink))
        window = Window((left, top), size, 1 / shrink)
        shares = left / width, top / height, right / width, bottom / height
        picture, known = self._table_layer(window)
        picture = self._table_light.part(*shares).apply(picture)
        if len(self.reference.board):
            x, y, across, down = cv2.boundingRect(self._on_board(window))
            if across:
                part, corner = np.s_[y : y + down, x : x + across], (left + x * shrink, top + y * shrink)
                board, on_board = self._board_layer(Window(corner, (across, down), window.zoom))
                ends = np.array([corner, np.add(corner, (across * shrink, down * shrink))]) / (width, height)
                cv2.copyTo(self._board_light.part(*ends.ravel()).apply(board), on_board, picture[part])
                known[part] = self._with_board(known[part], on_board)
        return picture, known

    def taught(self, window: Window) -> tuple[Picture, Picture]:
        """As `empty`, but in the light that the table was taught in."""
        picture, known = window.cut(self.reference.picture, self.table.to_reference)
        if len(self.reference.board):
            known &= ~window.mask(self.table.to_frame(self.reference.board))
            board, on_board = self._board_layer(window)
            cv2.copyTo(board, on_board, picture)
            known = self._with_board(known, on_board)
        return picture, known

    def _with_board(self, known: Picture, on_board: Picture) -> Picture:
        return known & ~on_board if self.board_lost else known | on_board

    def _table_layer(self, window: Window) -> tuple[Picture, Picture]:
        if not len(self.reference.board):
            return window.cut(self.reference.picture, self.table.to_reference)
        picture, in_view = window.cut(self.reference.bare_table, self.table.to_reference)
        return picture, in_view & ~window.mask(self.table.to_frame(self.reference.board))

    def _board_layer(self, window: Window) -> tuple[Picture, Picture]:
        picture, in_view = window.cut(self.reference.picture, self.board.to_reference)
        return picture, in_view & self._on_board(window)

    def _on_board(self, window: Window) -> Picture:
        """A little wider than the board, so that its edge comes along and is the reference's own."""
        return window.mask(self.board.to_frame(self.reference.board), int(4 * window.zoom) + 1)

    @cached_property
    def _thumbnail(self) -> tuple[Window, Picture]:
        size = self.halvings.size
        window = Window.around([(0, 0), size], 0, _THUMBNAIL_DIAGONAL_PX / float(np.hypot(*size)))
        return window, window.cut(self.halvings)[0]

    @cached_property
    def _table_light(self) -> LightChange:
        window, thumbnail = self._thumbnail
        picture, known = self._table_layer(window)
        return light_change(picture, thumbnail, known)

    @cached_property
    def _board_light(self) -> LightChange:
        window, thumbnail = self._thumbnail
        picture, on_board = self._board_layer(window)
        return light_change(picture, thumbnail, on_board)

    def _from_flat(self, points: Points) -> Points:
        profile = self.reference.profile
        return self.table.to_frame(unflattened(points, profile.size, profile.lens))


def _tuples(points: Points) -> tuple[Point, ...]:
    return tuple((x, y) for x, y in np.asarray(points, float).tolist())
