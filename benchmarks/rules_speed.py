"""Times the worst level check, `level8 check` as a whole, and how replaying grows with a game's length.

python -m benchmarks.rules_speed
"""

import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from random import Random

from companion.rules import (
    Card,
    Level,
    Setup,
    check_level,
    moves,
    new_game,
    parse_cards,
    parse_level,
    replay,
    write_script,
)
from companion.rules.cards import JOKER, MASTER_JOKERS, NUMBER_CARDS
from companion.rules.engine import apply_all
from companion.rules.groups import meanings
from companion.rules.levels import MOST_PARTS, PART_SIZES, Kind, Part
from companion.rules.misfits import nearest
from companion.sim.events import EventKind
from companion.sim.players import SimulatedGame
from companion.sim.setups import invented_setup
from companion.store.game import Game

MOST_CHECK_MS = 20
MOST_COMMAND_SECONDS = 0.3
# Ten times the moves may take this many times as long, which leaves room for noise but not for a square.
MOST_GROWTH = 13


def cpu_seconds(job: Callable[[], object]) -> float:
    """The least of three runs, each with empty caches."""
    times = []
    for _ in range(3):
        meanings.cache_clear()
        nearest.cache_clear()
        began = time.process_time()
        job()
        times.append(time.process_time() - began)
    return min(times)


def hard_layouts() -> Iterator[tuple[Level, list[tuple[Card, ...]]]]:
    """Eight parts and mostly jokers, so that almost every order of the groups nearly works."""
    yield parse_level("7x set2 + run15"), [parse_cards("J " * size) for size in range(7, 15)]
    yield parse_level("8x run8"), [parse_cards("J " * size) for size in range(8, 16)]
    random = Random(0)
    for _ in range(300):
        sizes = [random.choice(PART_SIZES) for _ in range(MOST_PARTS)]
        jokers = random.choice([[JOKER], [JOKER, JOKER, *MASTER_JOKERS]])
        share = random.choice((0, 0.1, 0.3, 0.8))
        groups = [
            tuple(random.choice(NUMBER_CARDS if random.random() < share else jokers) for _ in range(size))
            for size in random.sample(sizes, len(sizes))
        ]
        yield Level(tuple(Part(random.choice(list(Kind)), size) for size in sizes)), groups


def long_game() -> tuple[Setup, list[moves.Move]]:
    """The longest of 30 games without its last round, then set back to its start so that it can repeat."""
    setup = invented_setup("board", 6)
    events = max((list(SimulatedGame(setup, seed)) for seed in range(30)), key=len)
    end = max(index for index, event in enumerate(events) if event.what is EventKind.SWEEP)
    played, start = [event.move for event in events[:end] if event.move], new_game(setup)
    for player in start.players:
        played += [
            moves.SetLevel(player.name, 1),
            moves.SetField(player.name, 0),
            moves.SetPile(player.name, player.pile),
        ]
    return setup, [*played, moves.SetDealer(start.dealer), moves.SetTurn(start.current.name)]


def replay_seconds(setup: Setup, played: list[moves.Move]) -> tuple[float, float]:
    """Reading and replaying a script; and reopening a saved game from its log."""
    script, game = write_script(setup, played), Game(setup)
    if replay(script).refusal or not all(game.play(move).done for move in played):
        raise SystemExit("the long game was refused")
    return cpu_seconds(lambda: replay(script)), cpu_seconds(lambda: Game(setup).restore(game.log))


def command_seconds() -> float:
    call = [
        str(Path(sys.executable).with_name("level8")),
        "check",
        "--level",
        "set3+run3",
        "r8 g8 J",
        "b12 y13 v14",
    ]
    times = []
    for _ in range(9):
        began = time.perf_counter()
        subprocess.run(call, check=True, capture_output=True)
        times.append(time.perf_counter() - began)
    return statistics.median(times)


def main() -> None:
    worst = 1000 * max(cpu_seconds(partial(check_level, *layout)) for layout in hard_layouts())
    print(f"worst level check: {worst:.1f} ms of CPU (at most {MOST_CHECK_MS})")
    command = command_seconds()
    print(f"level8 check: {command:.2f} s on the clock (at most {MOST_COMMAND_SECONDS})")
    setup, played = long_game()
    a_move = cpu_seconds(partial(apply_all, new_game(setup), played)) / len(played)
    print(f"apply: {a_move * 1e6:.1f} microseconds a move")
    growths = []
    once, tenfold = replay_seconds(setup, played), replay_seconds(setup, played * 10)
    for name, short, long in zip(("replay", "reopen"), once, tenfold, strict=True):
        growths.append(long / short)
        print(f"{name}: {len(played)} moves {short * 1000:.0f} ms, ten times as many {long * 1000:.0f} ms")
    sys.exit(worst > MOST_CHECK_MS or command > MOST_COMMAND_SECONDS or max(growths) > MOST_GROWTH)


if __name__ == "__main__":
    main()
