"""Reads a recording. Its blanked places would pass for a huge cover, so the empty table is put there."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import cv2
import numpy as np

from companion.camera.protocol import Picture
from companion.live.recording import OUTSIDE
from companion.table.deck import DeckProfile
from companion.table.layout import TableProfile
from companion.table.table_view import TableView
from companion.vision.board.resample import Halvings
from companion.vision.board.tracker import TableTracker
from companion.vision.table.reader import TableReader

# JPEG keeps a flat grey to within this, except along its rim.
_SLACK = 2
_RIM_PX = 8
_LEAST_SHARE = 0.01
_SAMPLE = np.s_[::16, ::16]


class ReplayingReader(TableReader):
    """Any other picture is read as it is."""

    def __init__(self, table: TableProfile, deck: DeckProfile, colours: Sequence[str] | None = None) -> None:
        super().__init__(table, deck, colours)
        self._table = table

    def read(self, picture: Picture, seconds: float = 0.0) -> TableView:
        is_recorded = np.mean(_blanked(picture[_SAMPLE]) > 0) >= _LEAST_SHARE
        return super().read(self._restored(picture) if is_recorded else picture, seconds)

    @cached_property
    def _recorded_table(self) -> TableTracker:
        return TableTracker(self._table)

    def _restored(self, picture: Picture) -> Picture:
        flat = cv2.erode(_blanked(picture), np.ones((_RIM_PX, _RIM_PX), np.uint8))
        if not flat.any():
            return picture
        blanked = cv2.dilate(flat, np.ones((3 * _RIM_PX, 3 * _RIM_PX), np.uint8))
        # The light is fitted to all that is not burnt out, so white leaves the blanked places out of it.
        lit = picture.copy()
        lit[blanked > 0] = 255
        empty, _ = replace(self._recorded_table.locate(picture), halvings=Halvings(lit)).empty()
        return np.asarray(cv2.copyTo(empty, blanked, lit), np.uint8)


def _blanked(picture: Picture) -> Picture:
    grey = np.array(OUTSIDE)
    return np.asarray(cv2.inRange(np.ascontiguousarray(picture), grey - _SLACK, grey + _SLACK), np.uint8)
