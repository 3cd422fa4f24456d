"""Draws the pictures of the README and the manual: python -m tools.manual_pictures

They are the real screens in the demo's game, read from its pixels by the shipped models.
"""

import os
from pathlib import Path

from PIL import Image

from companion.cli.demo import running_demo
from companion.rules import Step, parse_cards, parse_level
from companion.sim.scene import LaidGroup, Scene, SeatScene
from companion.table.geometry import middle
from tools.screenshots import SIZES, photograph
from tools.still_camera import StillCamera

FOLDER = Path(__file__).parents[1] / "docs" / "screens"
SIZE = SIZES["800x480"]


def main() -> None:
    os.environ["SDL_VIDEODRIVER"] = "offscreen"
    with running_demo("board", 4, 1) as (screen, camera):
        from companion.sim.events import FoulKind
        from companion.ui.screens.check import Check
        from tools.finger import Finger

        def save(name: str) -> None:
            finger.settle()
            finger.skip_animations()
            picture = photograph(SIZE).quantize(
                256, Image.Quantize.MAXCOVERAGE, kmeans=4, dither=Image.Dither.NONE
            )
            picture.save(FOLDER / f"{name}.png", optimize=True)

        shell, game, finger = screen.shell, screen.services.game, Finger(screen.shell, patience=900)
        shell.aside, shell.size_hint, shell.size = None, (None, None), SIZE
        camera.speed = 100
        finger.wait(lambda: game.state and game.state.step is Step.MOVE and game.state.turn == "Cy")
        camera.paused = True
        save("play")
        camera.paused = False
        camera.scene_maker.request_foul(FoulKind.WRONG_LEVEL)
        finger.wait(lambda: game.ruling and game.ruling.fouls)
        camera.paused = True
        save("foul")
        shell.services.open_demo = print
        shell.go_home()
        save("home")
        groups = tuple(LaidGroup(parse_cards(cards)) for cards in ("r8 g8 J", "b11 y12 v13 o14"))
        table = Scene((SeatScene(), SeatScene(), SeatScene(1, groups), SeatScene()))
        game.live.use_camera(StillCamera(camera.studio.picture(table)))
        shell.open(Check(shell, parse_level("set3+run4")))
        finger.settle()
        finger.touch_picture(middle(camera.studio.places.seats[2].outline))
        save("check")


if __name__ == "__main__":
    main()
