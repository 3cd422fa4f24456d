"""Times the table reader of whichever checkout is on the path, so it uses only what every release has."""

import pickle
import sys
import time
from typing import Any

import msgspec
import numpy as np

from companion.cli.allocator import return_large_blocks
from companion.store.profiles import load_deck
from companion.table.layout import Places
from companion.vision.board.teaching import teach_table
from companion.vision.table.reader import TableReader


class TimedReader:
    def __init__(self, deck: str, picture_file: str) -> None:
        self._deck, self._file = load_deck(deck), picture_file

    def teach(self, places: bytes) -> None:
        self._table = teach_table("benchmark", np.load(self._file), msgspec.json.decode(places, type=Places))

    def begin(self, colours: list[str] | None) -> None:
        self._reader, self._seconds = TableReader(self._table, self._deck, colours), 0.0

    def settle(self, preview: Any) -> tuple[float, float, int]:
        """Time on the clock and on the processor for the frame that is read at rest, and the laid cards."""
        picture = np.load(self._file)
        for _ in range(30):
            self._seconds += 0.1
            wall, core = time.perf_counter(), time.process_time()
            view = self._reader.see(preview, self._seconds, lambda: picture)
            if view and not view.moving:
                spent = time.perf_counter() - wall, time.process_time() - core
                return *spent, sum(len(group.cards) for seat in view.seats for group in seat.groups)
        raise SystemExit("the table was never seen at rest")


def main() -> None:
    return_large_blocks()  # As `level8 play` does.
    reader = TimedReader(*sys.argv[1:])
    while call := pickle.load(sys.stdin.buffer):
        pickle.dump(getattr(reader, call[0])(*call[1:]), sys.stdout.buffer)
        sys.stdout.flush()


if __name__ == "__main__":
    main()
