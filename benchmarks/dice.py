"""Reading rendered dice of every make on invented boards and among cards, none of which the models saw.

python -m benchmarks.dice [PICTURES]
"""

import math
import sys
from collections import Counter

import numpy as np
from numpy.random import Generator

from companion.rules.cards import JOKER, NUMBER_CARDS, SKIP
from companion.rules.setup import STONE_COLOURS
from companion.sim.board import random_board
from companion.sim.board_scene import BoardScene, random_position
from companion.sim.canvas import Picture
from companion.sim.dice import DiePose, draw_die
from companion.sim.die_looks import random_die_look, random_lighting
from companion.sim.layouts import render_level
from companion.sim.optics import photograph
from companion.sim.stones import random_kind
from companion.sim.surfaces import random_surface
from companion.vision.dice import DiceReader
from companion.vision.network import Network

_CONFIDENT = 0.8
_HARSHNESS = 0.6


def board_with_stones(rng: Generator, px_per_mm: float) -> Picture:
    board = random_board(rng, px_per_mm)
    surface = random_surface(rng, round(620 * px_per_mm), round(800 * px_per_mm))
    scene = BoardScene(board, surface, kind=random_kind(rng, board.plan.track[1].radius))
    return scene.picture(rng, random_position(rng, STONE_COLOURS[-4:]))


def laid_cards(rng: Generator, px_per_mm: float) -> Picture:
    deck = list(NUMBER_CARDS)
    groups = [[deck[i] for i in group] for group in rng.integers(len(deck), size=(2, 4))]
    return render_level(
        [*groups, [JOKER], [SKIP]], int(rng.integers(2**31)), px_per_mm=px_per_mm, harshness=0
    )


def roll(picture: Picture, px_per_mm: float, rng: Generator) -> list[tuple[int, DiePose]]:
    """Draws two dice of one make, one in each half of the picture."""
    look, lighting, side = random_die_look(rng), random_lighting(rng), rng.uniform(14, 20) * px_per_mm
    height, width = picture.shape[:2]
    dice = []
    for left in (0, width / 2):
        x, y = left + rng.uniform(side, width / 2 - side), rng.uniform(side, height - side)
        value = int(rng.integers(1, 7))
        pose = DiePose((x, y), side, rng.uniform(0, math.tau), (x / width - 0.5, (y - height / 2) / width))
        draw_die(picture, value, pose, look, lighting, int(rng.integers(2**31)))
        dice.append((value, pose))
    return dice


def main(pictures: int = 100) -> None:
    rng, reader, count = np.random.default_rng(6), DiceReader(), Counter[str]()
    for index in range(pictures):
        px_per_mm = rng.uniform(1.4, 2.4)
        picture = (board_with_stones, laid_cards)[index % 2](rng, px_per_mm)
        truth = roll(picture, px_per_mm, rng)
        for die in reader.read(photograph(picture, rng, _HARSHNESS), px_per_mm):
            there = [value for value, pose in truth if math.dist(die.at, pose.at) < pose.side / 2]
            outcome = "phantom" if not there else "right" if there == [die.value] else "wrong"
            count[outcome] += 1
            count[f"confident {outcome}"] += die.confidence >= _CONFIDENT

    print(
        f"{2 * pictures} dice in {pictures} pictures; {2 * pictures - count['right'] - count['wrong']} missed"
    )
    for outcome in ("right", "wrong", "phantom"):
        print(f"{outcome}: {count[outcome]}, of which confident: {count[f'confident {outcome}']}")
    print(f"multiply-adds a picture: {Network.multiply_adds / pictures / 1e9:.2f}G")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
