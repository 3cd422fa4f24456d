"""The peak memory of `level8 play` with 12-megapixel frames: python -m benchmarks.ui_memory

The real screens follow a rendered six-player game, check a level, and teach the board and the deck. Another
process renders the frames, so the simulator's memory is not counted. It fails above 600 MB, or
above 400 MB while it follows the game.
"""

import os
import re
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import islice
from multiprocessing import get_context
from pathlib import Path
from typing import TYPE_CHECKING

import cv2

from companion.camera.photo import read_photo
from companion.cli.play import running_play

if TYPE_CHECKING:
    from tools.finger import Finger

LIMIT_MB, FOLLOWING_LIMIT_MB = 600, 400
WIDTH, HEIGHT = 4608, 2592
PLAYERS = 6
SHOTS = 24


def render(home: Path) -> None:
    """Saves a table and a game, and the pictures that the camera is to give."""
    from companion.cli.checkup.sample import sample_scene
    from companion.rules import Action
    from companion.sim.layouts import teaching_photos
    from companion.sim.scene_maker import SceneMaker
    from companion.sim.setups import invented_setup
    from companion.sim.studio import Setup, Studio
    from companion.store.games import GameStore
    from companion.store.profiles import save_table

    studio = Studio(Setup(PLAYERS, size=(WIDTH, HEIGHT)))
    table = studio.profile()
    setup = invented_setup("board", PLAYERS, 1, tuple(map(Action, table.actions)))
    save_table(table)
    GameStore().start(setup)
    (home / "game").mkdir()
    scenes = [shot.scene for shot in islice(SceneMaker(setup, 1), SHOTS)] + [sample_scene(PLAYERS)]
    for number, scene in enumerate(scenes):
        cv2.imwrite(str(home / "game" / f"{number:02}.jpg"), studio.picture(scene))
    cv2.imwrite(str(home / "empty.jpg"), studio.empty())
    for number, (_name, sheet, _shows) in enumerate(teaching_photos()):
        down, across = HEIGHT - sheet.shape[0], WIDTH - sheet.shape[1]
        picture = cv2.copyMakeBorder(sheet, 0, down, 0, across, cv2.BORDER_REPLICATE)
        cv2.imwrite(str(home / f"deck{number}.jpg"), picture)


def activities(finger: "Finger", home: Path) -> Iterator[str]:
    from tools.still_camera import StillCamera
    from tools.tours.with_camera import name_next_field

    services = finger.shell.services
    yield "the home screen"
    last = read_photo(home / "game" / f"{SHOTS}.jpg")[::64, ::64].copy()
    finger.tap("Resume", "camera")
    finger.wait(
        lambda: (seen := services.game.live._runner._picture) is not None and (seen[::64, ::64] == last).all()
    )
    yield f"following a game ({len(services.game.snapshot.history)} moves)"
    finger.tap("back", "menu", "Check a level")
    finger.read("Tap the place")
    yield "checking a level"
    camera = StillCamera(read_photo(home / "empty.jpg"))
    services.game.live.use_camera(camera)
    table = services.preferences.table
    assert table is not None
    finger.tap("back", "menu", "Set-up", "Board", "New picture", "Take the picture", "Next")
    while finger.sees("What does this field do?"):
        name_next_field(finger, table.places)
    finger.tap("Done", "Replace")
    yield "teaching the board"
    finger.tap("Deck", "Teach my deck")
    for path in sorted(home.glob("deck*.jpg")):
        camera.show(read_photo(path))
        finger.tap("Take the picture")
    finger.tap("Learn the deck", "Done")
    yield f"teaching the deck ({len(services.preferences.deck.faces)} faces)"


def peak_megabytes() -> float:
    """Since the last call."""
    status = Path("/proc/self/status").read_text()
    Path("/proc/self/clear_refs").write_text("5")
    return int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) * 1024 / 1e6


def main() -> None:
    os.environ.setdefault("SDL_VIDEODRIVER", "offscreen")
    peaks = []
    with tempfile.TemporaryDirectory() as folder:
        os.environ["LEVEL8_HOME"], home = folder, Path(folder)
        with ProcessPoolExecutor(1, get_context("spawn")) as other:
            other.submit(render, home).result()
        with running_play(str(home / "game"), table="simulated") as screen:
            from tools.finger import Finger

            finger = Finger(screen.shell, paint=True, patience=900)
            finger.settle()
            for activity in activities(finger, home):
                peaks.append(peak_megabytes())
                print(f"{peaks[-1]:4.0f} MB  {activity}", flush=True)
    sys.exit(max(peaks) > LIMIT_MB or peaks[1] > FOLLOWING_LIMIT_MB)


if __name__ == "__main__":
    main()
