"""Keeps the still frames of a game in a folder, to be replayed as a camera."""

from collections.abc import Iterable
from pathlib import Path

import cv2
import numpy as np

from companion.camera.photo import SUFFIXES
from companion.camera.protocol import Picture
from companion.errors import BadInputError
from companion.live.pictures import BLANK, fill, jpeg
from companion.store.atomic import StorageError, describe, write_atomically
from companion.table.geometry import Outline
from companion.table.outlines import disc
from companion.table.table_view import TableView

MOST_MEGABYTES = 1000
# Not the colour of an arm that is blanked: a replay must still take that for a cover.
OUTSIDE = (128, 128, 128)


class Recorder:
    """A replay needs a game from its start, so a full recording stops. `stopped` then says why."""

    def __init__(self, folder: Path, script: str, megabytes: float = MOST_MEGABYTES) -> None:
        self.stopped: str | None = None
        self._folder, self._room, self._count = folder, megabytes * 1e6, 0
        try:
            used = folder.exists() and any(
                path.suffix.lower() in SUFFIXES or path.name == "game.l8" for path in folder.iterdir()
            )
        except OSError as error:
            raise BadInputError(f"cannot record to {folder}: {describe(error)}") from None
        if used:
            raise BadInputError(f"{folder} holds pictures or a game already: record to a new folder")
        write_atomically(folder / "game.l8", script.encode())

    def add(self, picture: Picture, view: TableView, zones: Iterable[Outline]) -> None:
        if self.stopped:
            return
        dice = (disc(each.die.at, 2 * each.die.size) for each in view.dice)
        data = jpeg(_blanked(picture, [*zones, *dice], view.hidden))
        self._room -= len(data)
        if self._room < 0:
            self.stopped = "it has reached its size limit"
            return
        try:
            write_atomically(self._folder / f"{self._count:06}.jpg", data)
        except StorageError as error:
            self.stopped = str(error)
        self._count += 1


def _blanked(picture: Picture, zones: list[Outline], hidden: Iterable[Outline]) -> Picture:
    shown, covers, play_area = (np.zeros(picture.shape[:2], np.uint8) for _ in range(3))
    fill(shown, zones, (1,))
    fill(covers, hidden, (1,))
    if corners := [corner for zone in zones for corner in zone]:
        cv2.fillConvexPoly(play_area, cv2.convexHull(np.round(corners).astype(np.int32)), (1,))
    blanked = np.asarray(cv2.copyTo(picture, shown, np.full_like(picture, OUTSIDE[0])), np.uint8)
    blanked[(covers & play_area) > 0] = BLANK
    return blanked
