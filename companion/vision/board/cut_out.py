"""A board without the table and the room round it: cut out to be shared, and found on another table."""

from typing import Any

import cv2
import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from companion.table.geometry import Point
from companion.table.layout import Places, TableProfile
from companion.vision.board.edges import find_board
from companion.vision.board.lens import Points, flattened, unflattened
from companion.vision.board.light import Picture
from companion.vision.board.reference import Reference
from companion.vision.board.resample import PointMap, Window
from companion.vision.board.tracker import TableTracker

_JPEG_QUALITY = 92
_LONGEST_SIDE_PX = 2400  # Finer than any camera that sees a whole table sees its board.
_BLANK = 128
_RIM_PX = 2  # The traced edge may be off by this much.


def cut_out_board(table: TableProfile) -> TableProfile:
    """As if seen from right above, since the lens was measured on the whole picture."""
    # Without the piles, which count as board where its edge is unknown.
    bare = Places(table.places.track, table.places.levels, board=table.places.board)
    reference = Reference(replace(table, places=bare), whole=True)

    def flat(pixels: Points) -> Points:
        return flattened(pixels, table.size, table.lens)

    edge = flat(np.clip(reference.board, 0, table.size))
    extent = np.vstack([edge, flat(np.array([field.at for field in table.places.fields]))])
    window = Window.around(extent, 16, min(1, _LONGEST_SIDE_PX / max(1, np.ptp(extent, axis=0).max())))
    picture, in_view = window.cut(reference.picture, lambda at: unflattened(at, table.size, table.lens))
    on_board = cv2.erode(window.mask(edge) & in_view, np.ones((2 * _RIM_PX + 1,) * 2, np.uint8))
    picture[on_board == 0] = _BLANK
    corners = cv2.approxPolyDP(window.inwards(edge).astype(np.float32), _RIM_PX, True).reshape(-1, 2)
    fields = _fields_moved(table.places, lambda at: window.inwards(flat(at)))
    places = Places(
        fields.track, fields.levels, board=tuple(map(_point, corners)), px_per_mm=fields.px_per_mm
    )
    _, jpeg = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, _JPEG_QUALITY])
    return TableProfile(
        name=table.name, reference=jpeg.tobytes(), size=window.size, places=places, board_only=True
    )


def find_fields(table: TableProfile, picture: Picture) -> Places | None:
    """The fields of a table's board, with their actions, in a picture of another. None if it is not there."""
    if not table.has_board:
        return None
    tracker = TableTracker(table if table.board_only else cut_out_board(table))
    tracker.locate(picture)
    located = tracker.locate(picture)  # From so rough a guess, the first look may be off by a few pixels.
    if located.board_lost:
        return None
    places = _fields_moved(located.reference.profile.places, located.board.to_frame)
    return replace(places, board=find_board(picture, places.fields))


def _fields_moved(places: Places, move: PointMap) -> Places:
    fields = Places(places.track, places.levels, px_per_mm=places.px_per_mm)
    return fields.moved(lambda at: _point(move(np.array([at]))[0]))


def _point(at: NDArray[Any]) -> Point:
    return float(at[0]), float(at[1])
