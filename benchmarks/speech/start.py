"""How soon a line starts: python -m benchmarks.speech.start

A simulated board game is entered move by move, with every line spoken by the best engine installed. The time
runs from the move to the first sample at the player, for which a script stands in. Each move waits until the
voice is idle. Also timed: making a line's first phrase afresh, as is needed in a game's first seconds.
It fails if any takes over 0.5 s.
"""

import os
import sys
import tempfile
import time
from contextlib import closing
from itertools import islice
from pathlib import Path
from statistics import median

from benchmarks.speech.calls import sample_lines
from companion.live.loop import Live
from companion.presenter.presenter import Presenter
from companion.sim.players import SimulatedGame
from companion.sim.setups import invented_setup
from companion.store.settings import Settings
from companion.voice.announcer import SpeechAnnouncer
from companion.voice.phrases import phrases
from companion.voice.speaker import Speaker
from companion.voice.synthesis import installed_engines

LIMIT_SECONDS = 0.5
MOVES, CALLS = 300, 21
SECONDS_TO_FIRST_GAME, PATIENCE_SECONDS = 5, 300
PLAYER = '#!/bin/sh\nhead -c1 >/dev/null\ndate +%s.%N >>"$0.log"\ncat >/dev/null\n'


def in_a_game(folder: Path) -> list[float]:
    log, player = folder / "aplay.log", folder / "aplay"
    player.write_text(PLAYER)
    player.chmod(0o755)
    os.environ["PATH"] = f"{folder}:{os.environ['PATH']}"
    setup, settings, delays = invented_setup("board", 6, 1), Settings(speech="everything"), []
    with (
        Live() as live,
        closing(Presenter(live)) as presenter,
        closing(SpeechAnnouncer(presenter, lambda: settings, Speaker("aplay"))) as announcer,
    ):
        announcer.catch_up(PATIENCE_SECONDS)
        time.sleep(SECONDS_TO_FIRST_GAME)
        for move in (None, *islice((event.move for event in SimulatedGame(setup, 1) if event.move), MOVES)):
            log.write_text("")
            entered = time.time()
            if move:
                live.play(move, presenter.snapshot.state_id)
            else:
                presenter.start(setup)
            live.caught_up().result()
            announcer.catch_up(PATIENCE_SECONDS)
            delays += [float(begun) - entered for begun in log.read_text().split()[:1]]
    return delays


def of_calls() -> tuple[str, list[float]]:
    delays = []
    with closing(next(installed_engines("en"))) as engine:
        engine.pronounce("Hello.")
        for line in sample_lines(CALLS, 1):
            begun = time.perf_counter()
            engine.pronounce(phrases(line)[0])
            delays.append(time.perf_counter() - begun)
    return engine.name, delays


def main() -> int:
    name, calls = of_calls()
    with tempfile.TemporaryDirectory() as folder:
        game = in_a_game(Path(folder))
    for what, delays in (("from a move to its line", game), ("a first phrase made afresh", calls)):
        print(f"{name}, {what}: median {median(delays):.3f} s, worst {max(delays):.3f} s of {len(delays)}")
    return int(max(game + calls) > LIMIT_SECONDS)


if __name__ == "__main__":
    sys.exit(main())
