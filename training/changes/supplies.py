"""Table tops, boards, decks and arms, drawn once and then used in many scenes."""

from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator

from companion.rules.cards import JOKER, SKIP, Card
from companion.sim import deck_design
from companion.sim.board import random_board
from companion.sim.canvas import Picture, random_colour
from companion.sim.card_faces import Sheet, print_face
from companion.sim.other_cards import print_back, print_level_card
from companion.sim.props import draw_arm, draw_glass
from companion.sim.surfaces import random_surface
from training.real_photos import RealPhotos

PX_PER_MM = 0.5  # Twice as fine as the model's input.
SIDE = 224
_DESIGNS = (
    *[deck_design.CLASSIC] * 4,
    deck_design.WHITE_ON_COLOUR,
    deck_design.SHAPES,
    deck_design.PICTURES,
    deck_design.BLOCKS,
    deck_design.PIPS,
    replace(deck_design.WHITE_ON_COLOUR, look=deck_design.FaceStyle.OVAL),
)


class Supplies:
    """Sprites are BGRA, at one pixel a millimetre."""

    def __init__(self, rng: Generator, real: RealPhotos | None) -> None:
        self.real = real
        self.tops = [self._top(rng) for _ in range(500)]
        self.boards = [random_board(rng, PX_PER_MM).picture for _ in range(40)]
        self.decks = [self._deck(rng) for _ in range(120)]
        self.arms = [draw_arm(rng) for _ in range(80)]
        self.glasses = [draw_glass(rng) for _ in range(40)]

    def _top(self, rng: Generator) -> Picture:
        side = int(SIDE * rng.uniform(1, 2.5))
        real = self.real if rng.random() < 0.25 else None
        top = real.view(rng, side, side) if real else random_surface(rng, side, side)
        if rng.random() < 0.1:
            rows, columns = np.indices((side, side)) // rng.integers(6, 50)
            top[(rows + columns) % 2 == 0] = random_colour(rng)
        return np.asarray(cv2.resize(top, (SIDE, SIDE), interpolation=cv2.INTER_AREA), np.uint8)

    def _deck(self, rng: Generator) -> list[Picture]:
        """A back, a level card, and faces."""
        design = replace(_DESIGNS[rng.integers(len(_DESIGNS))], seed=int(rng.integers(10**6, 10**7)))
        colours = list(design.inks)
        cards = [Card(colour=colours[rng.integers(6)], number=int(rng.integers(1, 16))) for _ in range(6)]
        sheets = [print_back(design, 1), print_level_card(design, 1)]
        sheets += [print_face(design, card, 1) for card in (*cards, (JOKER, SKIP)[rng.integers(2)])]
        if rng.random() < 0.5:
            self._paint_over(sheets[0], rng)
        for sheet in sheets[2:] if rng.random() < 0.12 else ():
            self._paint_over(sheet, rng)
        return [sheet.sprite() for sheet in sheets]

    def _paint_over(self, sheet: Sheet, rng: Generator) -> None:
        height, width = sheet.picture.shape[:2]
        art = self.real.view(rng, width, height) if self.real and rng.random() < 0.5 else random_colour(rng)
        sheet.panel(rng.choice([0, 2, 3, 4]), art)
        if rng.random() < 0.6:
            sheet.ellipse(
                0, 0, (rng.uniform(8, 22), rng.uniform(8, 36)), random_colour(rng), rng.uniform(0, 1)
            )
