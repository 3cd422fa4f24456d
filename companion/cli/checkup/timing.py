"""Times the reading of the built-in table. Drawing it is not counted."""

import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from statistics import median

from companion.camera.preview import FRAME_SECONDS, preview_of
from companion.cli.checkup.sample import sample_scene
from companion.sim.scene import PileCard, Scene
from companion.sim.studio import Setup, Studio
from companion.store.profiles import DECKS, load_deck
from companion.vision.table.reader import TableReader

CAMERA_MODULE_3 = (4608, 2592)
_STILL_FRAMES = 30


@dataclass(frozen=True)
class Timing:
    cards_laid: int
    cards_read: int
    table_seconds: float
    move_seconds: float
    slowest_move_seconds: float
    still_core_share: float


class _Stopwatch:
    def __init__(self, studio: Studio) -> None:
        self._studio = studio
        self._reader = TableReader(studio.profile(), load_deck(DECKS.built_in()["level8"]))
        self._seconds = 0.0
        self.cards_read = 0

    def watch(self, scene: Scene) -> tuple[float, float]:
        """Shows the scene a while: the time of its costliest frame, and the core time of them all."""
        picture = self._studio.picture(scene)
        preview = preview_of(picture)
        longest, core = 0.0, time.process_time()
        for _ in range(_STILL_FRAMES):
            self._seconds += FRAME_SECONDS
            start = time.perf_counter()
            view = self._reader.see(preview, self._seconds, lambda: picture)
            longest = max(longest, time.perf_counter() - start)
            if view and not view.moving:
                self.cards_read = sum(len(group.cards) for seat in view.seats for group in seat.groups)
        return longest, time.process_time() - core


def time_reading(players: int, size: tuple[int, int]) -> Timing:
    scene, stopwatch = sample_scene(players), _Stopwatch(Studio(Setup(players, size=size)))
    table_seconds, _ = stopwatch.watch(scene)
    cards_read = stopwatch.cards_read
    _, still_core_seconds = stopwatch.watch(scene)
    moves = [stopwatch.watch(after)[0] for after in _turns(scene)]
    return Timing(
        cards_laid=sum(len(group.cards) for seat in scene.seats for group in seat.groups),
        cards_read=cards_read,
        table_seconds=table_seconds,
        move_seconds=median(moves),
        slowest_move_seconds=max(moves),
        still_core_share=still_core_seconds / (_STILL_FRAMES * FRAME_SECONDS),
    )


def _turns(scene: Scene) -> Iterator[Scene]:
    """Each player rolls, moves the tower, and discards."""
    for turn, (colour, (field,)) in enumerate(scene.track.items()):
        yield (scene := replace(scene, dice=(1 + turn, 2), rolls=scene.rolls + 1))
        yield (scene := replace(scene, track={**scene.track, colour: (field + 2,)}))
        seats = list(scene.seats)
        taken = seats[turn - 1].pile[-1].card
        seats[turn] = replace(seats[turn], pile=(*seats[turn].pile, PileCard(taken)))
        yield (scene := replace(scene, seats=tuple(seats)))
