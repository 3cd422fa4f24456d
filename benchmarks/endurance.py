"""An evening of board games in fast motion, from pixels through the live loop: python -m benchmarks.endurance

The camera fails once an hour. Memory is the process's resident size, which includes the simulator.
"""

import os
import sys
import tempfile
import threading
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from statistics import median

import click

from benchmarks.refereeing.filming import StudioCamera
from benchmarks.refereeing.views import with_fouls
from companion.camera.preview import FRAME_SECONDS
from companion.camera.protocol import CameraError, CameraTrouble, EndOfFramesError, Frame
from companion.cli.allocator import return_large_blocks
from companion.live.loop import Live
from companion.live.snapshot import LiveSnapshot
from companion.rules import Action
from companion.sim.scene_maker import SceneMaker
from companion.sim.setups import invented_setup
from companion.sim.studio import Setup, Studio
from companion.store.games import GameStore
from companion.store.profiles import load_deck

PLAYERS = 4
FOULS_PER_TURN = 0.1
MOST_GROWTH = 0.1
# People take this much longer than the simulator's players, which makes a turn about 45 s.
_PACE = 3
_SETTLING_FRAMES = 6
_HOUR = 3600
# The first eighth of the evening warms up. The second is compared with the last.
_PARTS = 8


class Evening(StudioCamera):
    """Plays one game after another under the camera, and answers each question with its first option."""

    def __init__(self, hours: float, games: GameStore) -> None:
        studio = Studio(Setup(seats=PLAYERS))
        super().__init__(studio)
        self.live, self.table = Live(games), studio.profile()
        self.live.subscribe(self._hear)
        self.over = threading.Event()
        self.megabytes: list[list[float]] = [[] for _ in range(_PARTS)]
        self.failures: set[str] = set()
        self._length, self._next_failure = hours * _HOUR, _HOUR / 2
        self._strides = self._play()

    def frame(self) -> Frame:
        if self.seconds >= self._length:
            self.over.set()
            raise EndOfFramesError
        self.megabytes[int(_PARTS * self.seconds / self._length)].append(_resident_megabytes())
        self.stride = next(self._strides)
        if self.seconds >= self._next_failure:
            self._next_failure += _HOUR
            raise CameraError(CameraTrouble.MISSING)
        return super().frame()

    def _play(self) -> Iterator[float]:
        for seed in count(100_000):
            setup = invented_setup("board", PLAYERS, seed, tuple(map(Action, self.table.actions)))
            self.live.new_game(setup)
            for shot in with_fouls(SceneMaker(setup, seed), setup, seed, FOULS_PER_TURN):
                if shot.seconds:
                    self.show(shot.scene)
                    yield from [FRAME_SECONDS] * _SETTLING_FRAMES
                    yield from [1.0] * round(shot.seconds * _PACE)

    def _hear(self, snapshot: LiveSnapshot) -> None:
        self.failures.update(filter(None, [snapshot.failure]))
        if question := snapshot.ruling and snapshot.ruling.question:
            self.live.answer(question.id, question.options[0])


def _resident_megabytes() -> float:
    pages = int(Path("/proc/self/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 1e6


@click.command(help=__doc__)
@click.option("--hours", default=4.0, show_default=True)
def main(hours: float) -> None:
    return_large_blocks()  # As `level8 play` does.
    with tempfile.TemporaryDirectory() as home:
        games = GameStore(Path(home) / "games.sqlite")
        evening = Evening(hours, games)
        with evening.live as live:
            live.use_profiles(evening.table, load_deck("level8"))
            # The camera is asked for frames only while there is a game.
            live.new_game(invented_setup("board", PLAYERS))
            live.use_camera(evening)
            evening.over.wait()
        saved, pictures = games.games(), list(Path(home).glob("fouls/*"))
        disk = sum(path.stat().st_size for path in (games.path, *pictures)) / 1e6
    parts = [median(part) for part in evening.megabytes]
    growth = parts[-1] / parts[1] - 1
    print(f"{sum(bool(game.winner) for game in saved)} games won, {evening.pictures_taken} pictures read")
    print(f"On disk: {disk:.1f} MB, with {len(pictures)} pictures of fouls")
    print("Errors:", "; ".join(evening.failures) or "none")
    print("MB in each eighth of the evening:", *(f"{part:.0f}" for part in parts))
    print(f"Growth from the second to the last: {growth:.1%} (target < {MOST_GROWTH:.0%})")
    sys.exit(growth >= MOST_GROWTH or bool(evening.failures))


if __name__ == "__main__":
    main()
