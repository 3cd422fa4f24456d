"""Makes a table profile from the empty table's picture and its places."""

from collections.abc import Sequence

import cv2
import numpy as np
from msgspec.structs import replace

from companion.errors import BadInputError
from companion.table.geometry import Point
from companion.table.layout import USUAL_FIELD_RADIUS_MM, Lens, Places, TableProfile
from companion.vision.board.checks import refuse_fatal_flaws
from companion.vision.board.edges import find_board, trace_sides
from companion.vision.board.lens import lens_from_rectangle
from companion.vision.board.light import Picture
from companion.vision.board.ordering import is_clockwise
from companion.vision.board.reference import fields_outline
from companion.vision.board.resample import Window, size_of

_JPEG_QUALITY = 92
_SIDES_PX = (240, 20_000)
_BLANK = 3  # Grey levels of spread, as with the lens covered or the light off.
_CORNER_ERROR = 0.015  # As a share of the picture's long side.
# No board's fields are this many times wider or narrower than usual. At such a scale no die would be found.
_ODD_FIELDS = 1.5


def teach_table(name: str, picture: Picture, places: Places) -> TableProfile:
    """The camera's tilt and lens are measured on the board's edge."""
    size = size_of(picture)
    if min(size) < _SIDES_PX[0] or max(size) > _SIDES_PX[1]:
        raise BadInputError(
            f"the picture is {size[0]} x {size[1]} pixels: each side needs {_SIDES_PX[0]} to {_SIDES_PX[1]}"
        )
    refuse_fatal_flaws(places, size, name)
    if places.fields and not _shows_anything(picture, places):
        raise BadInputError("the picture is blank where the fields should be")
    radius, scale = places.field_radius, places.px_per_mm
    if radius and scale and not 1 / _ODD_FIELDS < radius / scale / USUAL_FIELD_RADIUS_MM < _ODD_FIELDS:
        places = replace(places, px_per_mm=None)
    if not places.board:
        places = replace(places, board=find_board(picture, places.fields))
    _, jpeg = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, _JPEG_QUALITY])
    lens = _lens(picture, places.board)
    return TableProfile(name=name, reference=jpeg.tobytes(), size=size, places=places, lens=lens)


def _shows_anything(picture: Picture, places: Places) -> bool:
    outline = fields_outline(places, 0)
    content, _ = Window.around(outline, 0, 200 / float(np.ptp(outline, axis=0).max())).cut(picture)
    return bool(content.std(axis=(0, 1)).max() > _BLANK)


def _lens(picture: Picture, rectangle: Sequence[Point]) -> Lens:
    corners = np.array(rectangle, float)
    if len(corners) != 4 or not cv2.isContourConvex(corners.astype(np.float32)):
        return Lens()
    corners = corners if is_clockwise(rectangle) else corners[::-1]
    sides = trace_sides(picture, corners, _CORNER_ERROR * max(size_of(picture)))
    if not all(map(len, sides)):  # The picture cuts the board off.
        return Lens()
    return lens_from_rectangle(sides, size_of(picture))
