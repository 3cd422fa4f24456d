"""A table profile made ready for use: its picture decoded, and the board told from the table top."""

from functools import cached_property
from math import dist, prod

import cv2
import numpy as np

from companion.errors import BadInputError
from companion.table.geometry import Outline, Point
from companion.table.layout import Places, TableProfile
from companion.vision.board.checks import refuse_fatal_flaws
from companion.vision.board.lens import Points, bent, straightened
from companion.vision.board.light import Picture
from companion.vision.board.resample import Halvings, Window, size_of
from companion.vision.jpeg import decode_jpeg

# In field radii. Where the board's edge is unknown, a pile this near the fields counts as printed on it.
_PRINTED_PILE_REACH = 7.0
_PILE_RADIUS = 2.8
# The largest photo that a table can be taught from.
_MOST_PIXELS = 120_000_000
# In lengths of a card: its shadow and the pile under it, and the table that tells what they hide.
_CARD_RIM, _AROUND_CARD = 0.08, 0.28
# A field's radius, or else the picture's long side. At half of these, a printed die and a weave still show.
_FINE_FIELD_PX, _FINE_TABLE_PX = 40, 2000
_GUESS_SIZE = (96, 72)


class Reference:
    """`picture` is kept at half its size where that is fine enough to follow the table, unless `whole`."""

    def __init__(self, profile: TableProfile, whole: bool = False) -> None:
        self.profile = profile
        picture = decode_reference(profile)
        self.board = _as_bent(board_outline(profile.places), profile)
        for card in profile.covered:
            self._paint_over(picture, card)
        radius = profile.places.field_radius
        is_fine = radius > _FINE_FIELD_PX if radius else max(profile.size) > _FINE_TABLE_PX
        self.picture = Halvings(picture, int(is_fine and not whole))

    def on_board(self, point: Point) -> bool:
        return len(self.board) > 0 and cv2.pointPolygonTest(self.board.astype(np.float32), point, False) >= 0

    def _paint_over(self, picture: Picture, card: Outline) -> None:
        """With the usual colour round it, as a guess at the board or the table top beneath."""
        length = dist(card[1], card[2])
        reach = np.min(card, axis=0) - _AROUND_CARD * length, np.max(card, axis=0) + _AROUND_CARD * length
        (left, top), (right, bottom) = np.clip(reach, 0, self.profile.size).astype(int).tolist()
        part = picture[top:bottom, left:right]
        if not part.size:
            return
        window = Window((left, top), size_of(part), 1)
        hidden = cv2.distanceTransform(~window.mask(card), cv2.DIST_L2, 3) < _CARD_RIM * length
        board = window.mask(self.board) > 0 if len(self.board) else np.zeros_like(hidden)
        for layer in (board, ~board):
            if (layer & ~hidden).any():
                part[layer & hidden] = np.median(part[layer & ~hidden][::7], axis=0)

    @cached_property
    def bare_table(self) -> Halvings:
        """With a guess, from the colours around it, at the table top that the board hides."""
        dropped = 2 * self.picture.finest  # It is only compared cell by cell.
        picture = self.picture.level(dropped)
        whole = Window((0, 0), size_of(picture), 0.5**dropped)
        mask = whole.mask(self.board)
        coarse = self.picture.level(max(0, (min(self.profile.size) // max(_GUESS_SIZE)).bit_length() - 1))
        thumbnail, hidden = (
            cv2.resize(each, _GUESS_SIZE, interpolation=cv2.INTER_AREA) for each in (coarse, mask)
        )
        filled = cv2.inpaint(thumbnail, cv2.dilate(hidden, np.ones((3, 3), np.uint8)), 2, cv2.INPAINT_TELEA)
        beside = ~whole.mask(self.board, 3 - dropped)
        bare = np.asarray(cv2.copyTo(picture, beside, cv2.resize(filled, whole.size)), np.uint8)
        return self.picture.showing(bare, dropped)


def decode_reference(profile: TableProfile) -> Picture:
    refuse_fatal_flaws(profile.places, profile.size, profile.name)
    picture = decode_jpeg(profile.reference, min(prod(profile.size), _MOST_PIXELS))
    if picture is None or size_of(picture) != profile.size:
        raise BadInputError(f"the picture in the table profile {profile.name!r} is damaged: teach it again")
    return picture


def board_outline(places: Places) -> Points:
    """The taught edge, or else what surely belongs to the board. Empty for a card table."""
    radius = places.field_radius
    if radius is None or places.board:
        return np.array(places.board if radius else (), float).reshape(-1, 2)
    fields = fields_outline(places, 0.5 * radius)
    piles = [pile.at for pile in (*places.discards, places.draw, places.jokers) if pile]
    reach = -_PRINTED_PILE_REACH * radius
    printed = [at for at in piles if cv2.pointPolygonTest(fields.astype(np.float32), at, True) > reach]
    return _hull([fields, *(_ring(at, _PILE_RADIUS * radius) for at in printed)])


def fields_outline(places: Places, margin: float) -> Points:
    return _hull([_ring(field.at, field.radius + margin) for field in places.fields])


def _as_bent(corners: Points, profile: TableProfile) -> Points:
    """With points along each side, as the lens bows it."""
    straight = straightened(corners, profile.size, profile.lens.bend)
    sides = np.linspace(straight, np.roll(straight, -1, axis=0), 6, endpoint=False, axis=1)
    return bent(sides.reshape(-1, 2), profile.size, profile.lens.bend)


def _ring(at: Point, radius: float) -> Points:
    angles = np.arange(12) * np.pi / 6
    return np.asarray(np.stack([np.cos(angles), np.sin(angles)], axis=1) * radius + at)


def _hull(parts: list[Points]) -> Points:
    return np.asarray(cv2.convexHull(np.vstack(parts).astype(np.float32)), float).reshape(-1, 2)
