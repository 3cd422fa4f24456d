"""The pool of scenes: dice on tables, cards and boards, and as many scenes with no dice at all."""

from collections.abc import Iterator

import numpy as np
from numpy.random import Generator
from tqdm import trange

from companion.sim.board import random_board
from companion.sim.canvas import Picture
from companion.sim.optics import photograph
from companion.sim.stones import STONE_PAINTS, draw_stone, random_kind, random_paint
from companion.vision.dice import shrink
from training.dice.scenes import SCENE, DiceScene, lookalike_scene, random_scene, scene_without_dice
from training.marks.pool import load_pool
from training.real_photos import RealPhotos

_VIEWS_OF_A_BOARD = 16
_LEAST_CARD_SCENES = 2000


def render_pool(rng: Generator, dice_scenes: int, real: RealPhotos | None) -> list[DiceScene]:
    cards, boards = load_pool(_LEAST_CARD_SCENES).scenes, _board_views(rng)

    def card_view() -> Picture:
        if rng.random() < 0.75:
            return cards[rng.integers(len(cards))]
        # From afar, whole cards and tiles are as small as dice.
        rows = [np.hstack([cards[i] for i in row]) for row in rng.integers(len(cards), size=(2, 2))]
        return shrink(np.vstack(rows), 0.5)

    scenes = []
    for index in trange(dice_scenes, desc="rendering dice", disable=None):
        kind = rng.random()
        if real and kind > 0.75:
            backdrop: Picture | None = real.view(rng, SCENE, SCENE)
        else:
            backdrop = card_view() if kind < 0.15 else next(boards) if kind < 0.3 else None
        scenes.append(random_scene(rng, backdrop))
        scenes.append(scene_without_dice(rng, card_view()))
        if real:
            scenes.append(scene_without_dice(rng, real.view(rng, SCENE, SCENE)))
        if index % 2:
            scenes.append(scene_without_dice(rng, photograph(next(boards), rng)))
        else:
            scenes.append(lookalike_scene(rng))
    return scenes


def _board_views(rng: Generator) -> Iterator[Picture]:
    """Parts of invented boards, with stones on a third of their fields."""
    while True:
        board, kind, lean = random_board(rng, rng.uniform(1.2, 2.6)), random_kind(rng), rng.normal(0, 0.25, 2)
        picture, fields = board.picture.copy(), board.places.fields
        for field in fields:
            if rng.random() < 1 / 3:
                at = field.at + rng.normal(0, 0.2 * field.radius, 2)
                paint = random_paint(rng, str(rng.choice(list(STONE_PAINTS))))
                draw_stone(
                    picture, at, board.px_per_mm, paint, kind, stacked=int(rng.integers(1, 3)), lean=lean
                )
        for index in rng.integers(len(fields), size=_VIEWS_OF_A_BOARD):
            corner = fields[index].at - rng.uniform(0, SCENE, 2)
            left, top = np.clip(corner, 0, np.array(picture.shape[1::-1]) - SCENE).astype(int)
            yield picture[top : top + SCENE, left : left + SCENE]
