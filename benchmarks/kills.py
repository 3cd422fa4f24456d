"""Kills a process with SIGKILL at random moments while it saves games, and checks what survives.

    python -m benchmarks.kills [--kills 2000]

This tests the death of a process. `benchmarks.power_cuts` tests what was not synced.
"""

import os
import select
import signal
import sys
import tempfile
import time
from collections import Counter
from functools import cache
from pathlib import Path
from random import Random

import click

from companion.rules.moves import Move
from companion.rules.setup import Setup
from companion.sim.events import EventKind
from companion.sim.players import SimulatedGame
from companion.sim.setups import invented_setup
from companion.store.games import GameStore

LONGEST_LIFE_SECONDS = 0.15
FAILURES = ("lost moves", "wrong moves", "failed to reopen")


@cache
def recorded_game() -> tuple[Setup, list[Move]]:
    setup = invented_setup("board", 3)
    return setup, [
        event.move for event in SimulatedGame(setup) if event.move and event.what is not EventKind.FOUL
    ]


def play_for_ever(path: Path, pipe: int) -> None:
    """Resumes and plays the recorded game again and again, confirming each move once `play` has returned."""
    (setup, played), store = recorded_game(), GameStore(path)
    while True:
        game = store.resume() or store.start(setup)
        for move in played[len(game.now.entries) :]:
            if not game.play(move).done or store.trouble:
                return
            os.write(pipe, f"{game.id} {len(game.now.entries)}\n".encode())


def kill_once(path: Path, seconds: float, under_way: bool) -> Counter[str]:
    """If `under_way`, the seconds count from the first confirmed move, however busy the machine is."""
    played = recorded_game()[1]
    reading, writing = os.pipe()
    if (child := os.fork()) == 0:
        try:
            play_for_ever(path, writing)
        finally:
            os._exit(1)
    os.close(writing)
    if under_way:
        select.select([reading], [], [])
    time.sleep(seconds)
    os.kill(child, signal.SIGKILL)
    died_by_itself = os.WIFEXITED(os.waitpid(child, 0)[1])
    with os.fdopen(reading) as pipe:
        lines = pipe.readlines()
    count = Counter(
        {"kills": 1, "confirmed moves": len(lines), "inside a commit": int(Path(f"{path}-journal").exists())}
    )
    store = GameStore(path)
    for number, confirmed in {int(game): int(moves) for game, moves in map(str.split, lines)}.items():
        kept = [entry.move for entry in store.open(number).now.entries]
        count["lost moves"] += max(0, confirmed - len(kept))
        count["wrong moves"] += kept != played[: len(kept)]
    store.resume()
    count["failed to reopen"] += bool(store.trouble) or died_by_itself
    return count


def kill_often(folder: Path, kills: int) -> Counter[str]:
    random, total = Random(0), Counter[str]()
    for kill in range(kills):
        # A fresh file now and then, so that some kills fall on its creation and some on reopening it.
        seconds = random.uniform(0, LONGEST_LIFE_SECONDS) * (1 if kill % 10 else 0.1)
        total.update(kill_once(folder / f"games-{kill // 10}.sqlite", seconds, under_way=kill % 10 > 1))
    return total


@click.command(help=__doc__)
@click.option("--kills", default=2000, show_default=True)
def main(kills: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        total = kill_often(Path(folder), kills)
    print(
        ", ".join(
            f"{key}: {total[key]}" for key in ("kills", "inside a commit", "confirmed moves", *FAILURES)
        )
    )
    sys.exit(any(total[key] for key in FAILURES))


if __name__ == "__main__":
    main()
