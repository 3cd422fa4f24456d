"""Keeps the still frames of a game in a folder, to be replayed as a camera."""

from collections.abc import Iterable
from pathlib import Path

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
        shown = np.zeros(picture.shape[:2], np.uint8)
        fill(shown, [*zones, *(disc(each.die.at, 2 * each.die.size) for each in view.dice)], (1,))
        fill(shown, view.hidden, (0,))
        blanked = np.full_like(picture, BLANK[0])
        np.copyto(blanked, picture, where=shown[..., None].view(bool))
        data = jpeg(blanked)
        self._room -= len(data)
        if self._room < 0:
            self.stopped = "it has reached its size limit"
            return
        try:
            write_atomically(self._folder / f"{self._count:06}.jpg", data)
        except StorageError as error:
            self.stopped = str(error)
        self._count += 1
