"""Pictures that are shown or kept. Arms, and what they cover or hold, are blanked in all of them."""

import logging
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from companion.camera.protocol import Picture
from companion.referee.ruling import Foul, ReadCard
from companion.rules.refusals import FieldNotReached
from companion.store.atomic import StorageError, write_atomically
from companion.table.geometry import Outline
from companion.table.outlines import bounds
from companion.table.table_view import TableView

_log = logging.getLogger(__name__)

BLANK = (150, 110, 80)
_MARGIN_MM = 35
# Round a misplaced tower, in widths of its field.
_TOWER_MARGIN = 3
_LONGEST_SIDE = 1000
_JPEG_QUALITY = 90
_MARK = (40, 40, 230)
# At about 100 kB each.
FOULS_KEPT = 100


@dataclass(frozen=True, eq=False)
class FoulPicture:
    """The place of a foul. The outlines are in this picture's pixels."""

    picture: Picture
    culprits: tuple[Outline, ...] = ()
    cards: tuple[ReadCard, ...] = ()
    # The file that it is stored in.
    kept: Path | None = None

    @cached_property
    def marked(self) -> bytes:
        """As a JPEG, with the culprits outlined."""
        marked, outlines = self.picture.copy(), [np.round(each).astype(np.int32) for each in self.culprits]
        cv2.polylines(marked, outlines, True, _MARK, 3, cv2.LINE_AA)
        return jpeg(marked)


class TablePicture(NamedTuple):
    """The whole table, and what was read in it. The view's places are in a picture of `size`."""

    picture: Picture
    view: TableView
    size: tuple[int, int]


def blanked_table(picture: Picture, view: TableView, side: int | None = None) -> TablePicture:
    """With `side`, pixels are left out until it is at most twice that long."""
    step = max(1, max(picture.shape) // side) if side else 1
    shown = picture[::step, ::step].copy()
    # Cards that lie at no seat may be somebody's hand, put down for a moment.
    covered = (*view.hidden, *(card.outline for group in view.elsewhere for card in group.cards))
    fill(shown, (tuple((x / step, y / step) for x, y in outline) for outline in covered), BLANK)
    return TablePicture(shown, view, (picture.shape[1], picture.shape[0]))


def fill(picture: Picture, outlines: Iterable[Outline], colour: tuple[int, ...]) -> None:
    for outline in filter(None, outlines):
        cv2.fillPoly(picture, [np.round(outline).astype(np.int32)], colour)


def jpeg(picture: Picture) -> bytes:
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, _JPEG_QUALITY])[1].tobytes()


def picture_of(foul: Foul, picture: Picture, view: TableView) -> FoulPicture | None:
    # A tower's old field and the dice may lie across the table, and would shrink it to a speck.
    close_up = isinstance(foul.refusal, FieldNotReached) and any(foul.culprits)
    points = [point for outline in (*foul.culprits, *(() if close_up else foul.place)) for point in outline]
    if not points:
        return None
    margin = _TOWER_MARGIN * np.ptp(points, axis=0).max() if close_up else _MARGIN_MM * view.px_per_mm
    left, top, right, bottom = np.maximum(
        np.add(bounds(points), (-margin, -margin, margin, margin)), 0
    ).astype(int)
    part = picture[top:bottom, left:right]
    if not part.size:
        return None
    scale = min(1, _LONGEST_SIDE / max(part.shape))
    crop = np.asarray(cv2.resize(part, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA), np.uint8)

    def moved(outline: Outline) -> Outline:
        return tuple((float((x - left) * scale), float((y - top) * scale)) for x, y in outline)

    fill(crop, map(moved, view.hidden), BLANK)
    cards = tuple(replace(card, outline=moved(card.outline)) for card in foul.cards)
    return FoulPicture(crop, tuple(map(moved, foul.culprits)), cards)


def keep(shown: FoulPicture, folder: Path) -> Path | None:
    """Stores the picture with its culprits marked, and drops the oldest. None if the disk refuses."""
    try:
        # Numbered, not dated: a Raspberry Pi without a network does not know the time.
        kept = sorted(
            (path for path in folder.glob("*.jpg") if path.stem.isdecimal()), key=lambda p: int(p.stem)
        )
        for old in kept[: 1 - FOULS_KEPT]:
            old.unlink()
        path = folder / f"{int(kept[-1].stem) + 1 if kept else 1:06}.jpg"
        write_atomically(path, shown.marked)
    except (OSError, StorageError) as error:
        _log.info("a foul's picture was not stored: %s", error)
        return None
    return path
