"""Brings a frame's fields onto the taught picture, and into its light."""

from collections.abc import Sequence
from dataclasses import replace
from math import dist

import cv2
import numpy as np

from companion.table.layout import TableProfile
from companion.table.view import SeenDie
from companion.vision.board.lens import Points
from companion.vision.board.light import Picture, light_change, white_of
from companion.vision.board.located import LocatedTable
from companion.vision.board.reference import decode_reference
from companion.vision.board.resample import Window
from companion.vision.board.stone_input import FIELD_RADIUS_PX, SIDE_MULTIPLE, WHITE, side_by_side

_CONTEXT_PX = 24  # Around the fields, for leaning towers and for telling a finger from a stone.


class FieldPictures:
    """`middles` and `radii` are the fields', in the pixels of the stone model's input."""

    def __init__(self, profile: TableProfile, field_radius: float) -> None:
        reference = decode_reference(profile)
        fields, zoom = profile.places.fields, FIELD_RADIUS_PX / field_radius
        reach = [np.add(field.at, side * field.radius) for field in fields for side in (-1, 1)]
        self._window = Window.around(reach, _CONTEXT_PX / zoom, zoom, SIDE_MULTIPLE)
        self.middles = self._window.inwards([field.at for field in fields])
        self.radii = np.array([field.radius for field in fields]) * zoom
        self._empty, self._taught = self._window.cut(reference)
        # Only the fields and their surroundings surely move with the board, and so tell of the light.
        self._printed = np.zeros_like(self._taught)
        for middle, radius in zip(np.rint(self.middles).astype(int), self.radii, strict=True):
            cv2.circle(self._printed, middle.tolist(), round(radius + FIELD_RADIUS_PX), (255,), -1)
        self._white = white_of(Window.around(reach, 0, min(1, 2 * zoom)).cut(reference)[0])

    def place_die(self, located: LocatedTable, die: SeenDie, corner: Points) -> SeenDie:
        """In the pixels of the input that has this corner."""
        ends = located.board.to_reference(np.add(die.at, [(0, 0), (die.size, 0)]))
        (x, y), beside = (self._window.inwards(ends) - corner).tolist()
        return replace(die, at=(x, y), size=dist((x, y), beside))

    def learn(self, pair: Picture, corner: Points, mask: Picture) -> None:
        """Takes what the input's frame shows on the mask as the empty board."""
        (left, top), (height, width) = corner.astype(int), mask.shape
        shown = np.clip(pair[..., :3] * (self._white / WHITE), 0, 255).astype(np.uint8)
        cv2.copyTo(shown, mask, self._empty[top : top + height, left : left + width])

    def of(self, located: LocatedTable, fields: Sequence[int]) -> tuple[Picture, Picture, Points]:
        """The model's input round these fields, a mask of what is in view there, and its corner."""
        frame, in_view = self._window.cut(located.frame, located.board.to_frame)
        in_view &= self._taught
        light = light_change(self._empty, frame, in_view & self._printed)

        middles, reach = self.middles[list(fields)], self.radii[list(fields), None] + _CONTEXT_PX
        low = np.maximum((middles - reach).min(axis=0) // SIDE_MULTIPLE, 0)
        high = np.ceil((middles + reach).max(axis=0) / SIDE_MULTIPLE)
        (left, top), (right, bottom) = (np.array([low, high]) * SIDE_MULTIPLE).astype(int)
        part = np.s_[top:bottom, left:right]
        pair = side_by_side(light.undo(frame, part), light.recolour(self._empty[part]), self._white)
        return pair, in_view[part], np.array([left, top], float)
