"""Watches a whole game of the demo, and times the thread that draws: python -m benchmarks.ui_frames

It asks for fouls and opens other screens meanwhile. "Our code" is all of a frame except OpenGL's drawing and
the wait for the next one: events, view models, building and laying out widgets, and preparing texts and
pictures. It fails if that ever exceeds 100 ms.
"""

import os
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import cycle
from typing import TYPE_CHECKING

import click
import numpy as np

from companion.cli.demo import running_demo
from companion.rules import State
from companion.ui.window import FRAMES_PER_SECOND

if TYPE_CHECKING:
    from companion.cli.demo_camera import DemoCamera
    from tools.finger import Finger

LIMIT_MS = 100
MOVES_BETWEEN_FOULS = 25
SECONDS_BETWEEN_TAPS = 3
TAPS = ("menu", "History", "back", "camera", "back", "menu", "Rules", "back", "Ann", "back", "pause", "play")


@dataclass
class FrameTimes:
    """Times are milliseconds on the clock, and of the thread's processor time."""

    ours: list[tuple[float, float]] = field(default_factory=list)
    drawing: list[tuple[float, float]] = field(default_factory=list)
    fouls_asked: int = 0
    fouls: set[int] = field(default_factory=set)
    questions: set[int] = field(default_factory=set)


def _timed(work: Callable[[], object]) -> tuple[float, float]:
    began, used = time.perf_counter(), time.thread_time()
    work()
    return 1000 * (time.perf_counter() - began), 1000 * (time.thread_time() - used)


def _taps(finger: "Finger") -> Iterator[None]:
    """One step for each frame. A button that is not on the screen is waited for."""
    for label in cycle(TAPS):
        due = time.monotonic() + SECONDS_BETWEEN_TAPS
        while time.monotonic() < due or not (button := finger.button(label)):
            yield
        finger.touch(button.to_window(*button.center))


def watch(finger: "Finger", camera: "DemoCamera", seconds: float) -> FrameTimes:
    from kivy.core.window import Window

    def frame() -> None:
        next(taps)
        finger.frame()

    game, taps, tally = finger.shell.services.game, _taps(finger), FrameTimes()
    end = time.monotonic() + seconds
    while (now := time.monotonic()) < end and not camera.ended and not (game.state and game.state.winner):
        if (
            len(game.snapshot.history) > (tally.fouls_asked + 1) * MOVES_BETWEEN_FOULS
            and not camera.foul_wanted
        ):
            camera.foul_wanted = True
            tally.fouls_asked += 1
        tally.ours.append(_timed(frame))
        if Window.canvas.needs_redraw:
            tally.drawing.append(_timed(lambda: (Window.dispatch("on_draw"), Window.dispatch("on_flip"))))
        if ruling := game.ruling:
            tally.fouls.update(foul.id for foul in ruling.fouls)
            tally.questions.update([ruling.question.id] if ruling.question else [])
        time.sleep(max(0, now + 1 / FRAMES_PER_SECOND - time.monotonic()))
    tally.fouls_asked -= camera.foul_wanted
    return tally


def _standing(state: State | None) -> str:
    levels = ", ".join(f"{each.name} {each.level}" for each in state.players) if state else ""
    return f"round {state and state.round}, winner {state and state.winner}, levels {levels}"


@click.command()
@click.option("--seconds", default=3600, show_default=True, help="It stops earlier when the game ends.")
@click.option("--edition", default="board", show_default=True)
@click.option("--players", default=3, show_default=True)
@click.option("--seed", default=1, show_default=True)
def main(seconds: int, edition: str, players: int, seed: int) -> None:
    os.environ.setdefault("SDL_VIDEODRIVER", "offscreen")
    with running_demo(edition, players, seed) as (screen, camera):
        from tools.finger import Finger

        camera.speed = 4
        tally, game = watch(Finger(screen.shell), camera, seconds), screen.services.game
    click.echo(f"the table:  {_standing(camera.truth)}; {tally.fouls_asked} fouls committed")
    click.echo(
        f"the screen: {_standing(game.state)}; {len(tally.fouls)} fouls, {len(tally.questions)} questions"
    )
    click.echo(f"{len(tally.ours)} frames, {len(tally.drawing)} drawn, {len(game.snapshot.history)} moves")
    ours = np.array(tally.ours)
    rows = {"our code, clock": ours[:, 0], "our code, processor": ours[:, 1]}
    for name, times in {**rows, "OpenGL, clock": np.array(tally.drawing)[:, 0]}.items():
        median, high, longest = np.percentile(times, [50, 99, 100])
        click.echo(f"{name:20} median {median:5.1f} ms   99% {high:5.1f} ms   longest {longest:5.1f} ms")
    sys.exit(bool(ours[:, 0].max() > LIMIT_MS))


if __name__ == "__main__":
    main()
