"""`level8 play` and `level8 demo` as processes of their own."""

import os
import shutil
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import pytest
from PIL import ImageGrab

from companion.cli.demo import running_demo
from companion.cli.display import connected_screen
from companion.store.games import GameStore
from companion.store.settings import Settings, save_settings
from companion.ui.theme import GOLD
from companion.ui.window import DESKTOP_SIZE

CARDS = "edition cards-2016\nplayers Ann Ben\n"
NO_SCREEN = {"DISPLAY": None, "SDL_VIDEODRIVER": None}


def wait_for(program, condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert program.poll() is None, "the program has ended"
        assert time.monotonic() < deadline
        time.sleep(0.2)


@contextmanager
def running(*command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@pytest.fixture
def display(request):
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        pytest.skip("Xvfb and xdotool are needed")
    screen = "{}x{}x24".format(*getattr(request, "param", DESKTOP_SIZE))
    # Xvfb would reset whenever its last client leaves, and drop any that is just connecting.
    command = ("Xvfb", "-noreset", "-displayfd", "1", "-screen", "0", screen)
    with running(*command, stdout=subprocess.PIPE, text=True) as server:
        yield f":{server.stdout.readline().strip()}"


def is_gold(display, x, y):
    pixel = ImageGrab.grab(xdisplay=display).getpixel((x, y))
    return list(pixel) == pytest.approx([255 * value for value in GOLD[:3]], abs=2)


def test_real_clicks_on_a_turned_screen_and_a_resume_after_a_kill(display, switch_on, save_game):
    save_game(CARDS)
    finger, places = switch_on(size=DESKTOP_SIZE), []
    for label in ("Resume", "Discard"):
        button = finger.button(label)
        places.append((round(DESKTOP_SIZE[0] - button.right + 14), round(button.center_y)))
        finger.tap(*[label] * (label == "Resume"))
    save_settings(Settings(rotation=180, sound=False))
    env = {**os.environ, "DISPLAY": display, "SDL_VIDEODRIVER": "x11"}

    with running(Path(sys.executable).with_name("level8"), "play", "--camera", "none", env=env) as program:
        for x, y in places:
            wait_for(program, partial(is_gold, display, x, y))
            subprocess.run(["xdotool", "mousemove", str(x), str(y), "click", "1"], env=env, check=True)
        wait_for(program, lambda: GameStore().games()[0].moves)
        program.kill()

    save_settings(Settings(sound=False))
    finger = switch_on()
    finger.tap("Resume")
    assert finger.sees("Ben, your turn")
    assert len(finger.game.snapshot.history) == 1


@pytest.mark.parametrize(
    ("display", "size"),
    [((800, 480), "800x480"), ((720, 1280), "720x1280"), ((1400, 900), "1280x720")],
    indirect=["display"],
)
def test_the_window_is_no_larger_than_the_display(display, size, home):
    env = {**os.environ, "DISPLAY": display, "SDL_VIDEODRIVER": "x11"}
    log = home / "logs" / "level8.log"
    with running(Path(sys.executable).with_name("level8"), "play", "--camera", "none", env=env) as program:
        wait_for(program, lambda: log.exists() and "touchscreen is up" in log.read_text())
        window = subprocess.check_output(["xdotool", "search", "--pid", str(program.pid)], env=env, text=True)
        ask = ["xdotool", "getwindowgeometry", window.strip()]
        geometry = subprocess.check_output(ask, env=env, text=True)
    assert f"Geometry: {size}" in geometry
    assert "-" not in geometry


def test_the_demo_calls_a_foul_pauses_and_leaves_the_owners_data_alone(window, offscreen, home):
    from tools.finger import Finger

    with running_demo("cards-2016", 2, 0) as (screen, camera):
        finger = Finger(screen.shell)
        finger.tap("4x", "foul", "menu", "Settings", "Off", "back")
        assert camera.speed == 4
        finger.read("Foul")
        finger.tap("pause")
        paused = camera.truth
        camera.reading_until = 0
        finger.wait(lambda: camera.settled)
        assert camera.truth == paused
        assert finger.sees("Foul")
        finger.tap("play")
        finger.wait(lambda: not finger.sees("Foul") and screen.services.game.state.turn == camera.truth.turn)
    assert list(home.iterdir()) == []


def test_sigterm_ends_it_cleanly(home):
    env = {**os.environ, "SDL_VIDEODRIVER": "offscreen"}
    log = home / "logs" / "level8.log"
    with running(Path(sys.executable).with_name("level8"), "play", "--camera", "none", env=env) as program:
        wait_for(program, lambda: log.exists() and "touchscreen is up" in log.read_text())
        program.send_signal(signal.SIGTERM)
        assert program.wait(60) == 0


@pytest.mark.skipif(connected_screen() is not None, reason="a screen is connected")
@pytest.mark.parametrize("command", ["play", "demo"])
def test_without_a_display_it_says_so(level8, command):
    result = level8(command, env=NO_SCREEN)
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert "no display" in result.stderr


@pytest.mark.parametrize("option", ["--camera", "--deck", "--table", "--level"])
def test_what_is_not_there_is_bad_input(level8, option):
    result = level8("play", option, "nowhere", env={"SDL_VIDEODRIVER": "offscreen"})
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert "nowhere" in result.stderr
