"""Renders a photo of a laid-out level, or of the cards that teach a deck."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from companion.rules.cards import JOKER, NUMBERS, SKIP, Card, Face
from companion.sim.arrangements import Arrangement, Pose, arrange
from companion.sim.canvas import Picture, paste, placement
from companion.sim.card_faces import Sheet, print_face
from companion.sim.deck_design import CLASSIC, DeckDesign
from companion.sim.optics import photograph
from companion.sim.other_cards import print_back, print_level_card
from companion.sim.surfaces import random_surface

Laid = list[tuple[Sheet, Pose]]

_APART_MM = 42
_MARGIN_MM = 25
# Cards are printed finer than the photo, as real ones are.
_FINENESS = 1.5


def render_level(
    groups: Sequence[Sequence[Card]],
    seed: int = 0,
    design: DeckDesign = CLASSIC,
    px_per_mm: float = 2.6,
    arrangement: Arrangement | None = None,
    angle: float | None = None,
    harshness: float = 0.6,
) -> Picture:
    """The groups among a back and a level card. What is not given is left to the seed."""
    rng, fine = np.random.default_rng(seed), px_per_mm * _FINENESS
    heaps: list[Laid] = []
    for cards in groups:
        manner = arrangement or list(Arrangement)[rng.integers(4 if len(cards) <= 4 else 3)]
        poses = arrange(manner, len(cards), design, rng)
        laid = [(print_face(design, card, fine), pose) for card, pose in zip(cards, poses, strict=True)]
        heaps.append(laid[:: rng.choice([-1, 1])])
    heaps += [[(printer(design, fine), Pose(0, 0))] for printer in (print_back, print_level_card)]
    table: Laid = []
    for heap in heaps:
        table += _place(heap, table, rng.uniform(0, 2 * math.pi) if angle is None else angle, rng)
    return photograph(_draw(table, px_per_mm, rng), rng, harshness)


def render_sheet(
    cards: Sequence[Card | None], seed: int = 0, design: DeckDesign = CLASSIC, px_per_mm: float = 2.6
) -> Picture:
    """Cards apart in rows of five, as an owner lays them to teach a deck. None is a back or a level card."""
    rng, fine = np.random.default_rng(seed), px_per_mm * _FINENESS
    table: Laid = []
    for index, card in enumerate(cards):
        sheet = (
            print_face(design, card, fine)
            if card
            else (print_back, print_level_card)[index % 2](design, fine)
        )
        spot = Pose(index % 5 * (design.width + 14), index // 5 * (design.length + 12))
        table.append((sheet, spot.then(Pose(*rng.normal(0, [1.5, 1.5, 0.03])))))
    return photograph(_draw(table, px_per_mm, rng), rng, 0.5)


def teaching_photos(design: DeckDesign = CLASSIC, seed: int = 0) -> list[tuple[str, Picture, Face | None]]:
    """Each photo's name, its picture and what it shows."""
    sheets: list[tuple[str, Sequence[Card | None], Face | None]] = [
        *((colour, [Card(colour, number) for number in NUMBERS], Face.NUMBER) for colour in design.inks),
        ("joker", [JOKER] * 3, Face.JOKER),
        ("skip", [SKIP] * 3, Face.SKIP),
        ("ignore", [None] * 2, None),
    ]
    return [
        (name, render_sheet(cards, seed + turn, design), shows)
        for turn, (name, cards, shows) in enumerate(sheets)
    ]


def _place(heap: Laid, table: Laid, angle: float, rng: Generator) -> Laid:
    """The heap, as near the table's middle as leaves it apart from all that lies there."""
    taken, reach = _points(table), 0.0
    while True:
        x, y = rng.normal(0, [1.3, 0.8]) * reach
        origin = Pose(x, y, angle)
        moved = [(sheet, origin.then(pose)) for sheet, pose in heap]
        if not table or np.abs(_points(moved)[:, None] - taken).min() > _APART_MM:
            return moved
        reach += 2


def _points(laid: Laid) -> NDArray[np.complex128]:
    """Points spread over every card, its corners among them."""
    shares = [(x, y) for x in (-0.5, 0, 0.5) for y in (-0.5, -0.17, 0.17, 0.5)]
    spots = (pose.then(Pose(x * sheet.width, y * sheet.length)) for sheet, pose in laid for x, y in shares)
    return np.array([complex(spot.x, spot.y) for spot in spots])


def _draw(table: Laid, px_per_mm: float, rng: Generator) -> Picture:
    points = _points(table)
    width, height = np.ptp(points.real) + 2 * _MARGIN_MM, np.ptp(points.imag) + 2 * _MARGIN_MM
    width, height = max(width, height * 4 / 3), max(height, width * 3 / 4)
    left = (points.real.min() + points.real.max() - width) / 2
    top = (points.imag.min() + points.imag.max() - height) / 2
    picture = random_surface(rng, round(height * px_per_mm), round(width * px_per_mm))
    for sheet, pose in table:
        sprite, at = sheet.sprite(), ((pose.x - left) * px_per_mm, (pose.y - top) * px_per_mm)
        shadow = (0.25 * px_per_mm, 0.35 * px_per_mm)
        paste(picture, sprite, placement(sprite, at, pose.angle, 1 / _FINENESS), shadow, 0.4)
    return picture
