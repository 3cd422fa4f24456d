"""A small picture of what each stage saw. Hidden places are blanked, since an arm may hold cards."""

from collections.abc import Mapping

import cv2
import numpy as np

from companion.table.geometry import Outline
from companion.table.outlines import disc
from companion.table.table_view import TableView
from companion.vision.finder import resized
from companion.vision.table.grid import Mask, Picture
from companion.vision.table.overview import Overview

# Blue, green and red.
_HIDDEN, _CARD, _PLACE, _CHANGED = (150, 90, 40), (0, 200, 0), (0, 230, 255), (0, 0, 255)
_FAINT, _CLEAR = (90, 90, 90), (255, 255, 255)
_KINDS = np.array([(0, 0, 0), _CARD, _PLACE, _HIDDEN, _CLEAR], np.uint8)
_SHEET_CELL, _SHEET_COLUMNS = (640, 480), 3


def stage_pictures(overview: Overview, view: TableView) -> dict[str, Picture]:
    grid, places = overview.grid, overview.located.places
    hidden = grid.fill(view.hidden)

    def painted(picture: Picture, *layers: tuple[Mask, tuple[int, int, int]]) -> Picture:
        picture = picture.copy()
        for mask, colour in (*layers, (hidden, _HIDDEN)):
            picture[mask > 0] = colour
        return picture

    def rims(outlines: list[Outline]) -> Mask:
        mask = grid.blank()
        corners = [
            np.rint(np.divide(outline, grid.cell_px)).astype(np.int32) for outline in outlines if outline
        ]
        cv2.polylines(mask, corners, True, (255,))
        return mask

    groups = [*view.elsewhere, *(group for seat in view.seats for group in seat.groups)]
    cards = [card for group in groups for card in group.cards]
    cards += [card for seat in view.seats for card in (*seat.lone, seat.skip) if card]
    cards += [pile.top for pile in (*view.discards, view.draw, view.jokers) if pile and pile.top]
    taught = [places.board, *(seat.outline for seat in places.seats), *view.fields, *view.level_fields]
    dice = [disc(lying.die.at, lying.die.size) for lying in view.dice]
    black = np.zeros_like(overview.picture)
    return {
        "1-located": painted(overview.taken, (rims(taught), _PLACE)),
        "2-empty": overview.empty,
        "3-relit": painted(overview.picture),
        "4-different": painted(black, (overview.faint, _FAINT), (overview.clear, _CLEAR)),
        "5-changed": painted(overview.picture, (overview.changed & overview.faint, _CHANGED)),
        "6-kinds": _KINDS[overview.kinds],
        "7-named": painted(
            overview.picture, (rims([card.outline for card in cards]), _CARD), (rims(dice), _PLACE)
        ),
    }


def sheet_of(stages: Mapping[str, Picture]) -> Picture:
    """All the stages in one picture, each under its name."""
    width, height = _SHEET_CELL
    sheet = np.zeros((-(-len(stages) // _SHEET_COLUMNS) * height, _SHEET_COLUMNS * width, 3), np.uint8)
    for index, (name, stage) in enumerate(stages.items()):
        top, left = index // _SHEET_COLUMNS * height, index % _SHEET_COLUMNS * width
        fitted = resized(stage, min((width - 8) / stage.shape[1], (height - 36) / stage.shape[0]))
        sheet[top + 30 : top + 30 + len(fitted), left : left + fitted.shape[1]] = fitted
        cv2.putText(sheet, name, (left + 4, top + 22), cv2.FONT_HERSHEY_SIMPLEX, 0.7, _CLEAR, 1, cv2.LINE_AA)
    return sheet
