"""How long the thread that draws is busy in each frame of the demo: python -m benchmarks.ui_frames

"Our code" is all of a frame except OpenGL's drawing and the wait for the next one: events, view models,
building and laying out widgets, and preparing texts and pictures. It fails if that ever exceeds 100 ms.
"""

import os
import sys
import time
from collections.abc import Callable

import click
import numpy as np

from companion.cli.demo import running_demo

LIMIT_MS = 100
SECONDS_BETWEEN_FOULS = 40


def _timed(work: Callable[[], object]) -> tuple[float, float]:
    """Milliseconds on the clock, and of this thread's processor time."""
    began, used = time.perf_counter(), time.thread_time()
    work()
    return 1000 * (time.perf_counter() - began), 1000 * (time.thread_time() - used)


@click.command()
@click.option("--seconds", default=120, show_default=True, help="It stops earlier if the game is won.")
@click.option("--edition", default="board", show_default=True)
@click.option("--players", default=4, show_default=True)
def main(seconds: int, edition: str, players: int) -> None:
    os.environ.setdefault("SDL_VIDEODRIVER", "offscreen")
    with running_demo(edition, players, 0) as (screen, camera):
        from kivy.core.window import Window

        from companion.ui.window import FRAMES_PER_SECOND
        from tools.finger import Finger

        finger, game = Finger(screen.shell), screen.services.game
        camera.speed = 4
        ours, drawing = [], []
        began = last_foul = time.monotonic()
        while (now := time.monotonic()) < began + seconds and not (game.state and game.state.winner):
            if now > last_foul + SECONDS_BETWEEN_FOULS:
                camera.foul_wanted, last_foul = True, now
            ours.append(_timed(finger.frame))
            if Window.canvas.needs_redraw:
                drawing.append(_timed(lambda: (Window.dispatch("on_draw"), Window.dispatch("on_flip"))))
            time.sleep(max(0, now + 1 / FRAMES_PER_SECOND - time.monotonic()))
        click.echo(
            f"{len(ours)} frames, {len(drawing)} of them drawn, over {len(game.snapshot.history)} moves"
        )
    rows = {"our code, clock": np.array(ours)[:, 0], "our code, processor": np.array(ours)[:, 1]}
    for name, times in {**rows, "OpenGL, clock": np.array(drawing)[:, 0]}.items():
        median, high, longest = np.percentile(times, [50, 99, 100])
        click.echo(f"{name:20} median {median:5.1f} ms   99% {high:5.1f} ms   longest {longest:5.1f} ms")
    sys.exit(bool(rows["our code, clock"].max() > LIMIT_MS))


if __name__ == "__main__":
    main()
