"""A new deck design for every scene, so that the models learn numerals and not one box."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from numpy.random import Generator

from companion.rules.cards import Colour
from companion.sim.canvas import Bgr, hsv
from companion.sim.deck_design import INKS, DeckDesign, FaceStyle, corners
from companion.sim.lettering import GLYPH_PX, Finish, Lettering
from companion.table.deck import MarkPlace

Families = Sequence[Sequence[Path]]

_NEAR_2016 = 0.27
_LOOKS = {
    FaceStyle.INK_ON_PAPER: 0.06,
    FaceStyle.WHITE_ON_COLOUR: 0.08,
    FaceStyle.OVAL: 0.09,
    FaceStyle.BADGES: 0.06,
    FaceStyle.EMBLEMS: 0.06,
    FaceStyle.PICTURES: 0.06,
    FaceStyle.TILE: 0.35,
    FaceStyle.BLOCKS: 0.12,
    FaceStyle.PIPS: 0.12,
}


def random_design(rng: Generator, families: Families) -> DeckDesign:
    near_2016 = rng.random() < _NEAR_2016
    look = (
        FaceStyle.INK_ON_PAPER
        if near_2016
        else list(_LOOKS)[rng.choice(len(_LOOKS), p=list(_LOOKS.values()))]
    )
    if look is FaceStyle.TILE:
        width, length = 26.0, rng.uniform(33, 40)
        height = rng.uniform(8.5, 12.5) if rng.random() < 0.55 else rng.uniform(12.5, 20)
        places: tuple[MarkPlace, ...] = (
            MarkPlace(0, -min(length * rng.uniform(0.13, 0.23), (length - height) / 2 - 2.5), height),
        )
    else:
        width, length = rng.uniform(54, 60), rng.uniform(85, 90)
        places = _card_places(rng, width, length, look, near_2016)
    plain = look is FaceStyle.TILE or (not near_2016 and rng.random() < 0.5)
    return DeckDesign(
        look=look,
        width=width,
        length=length,
        corner_radius=rng.uniform(0.8, 2.5) if look is FaceStyle.TILE else rng.uniform(2.5, 5.5),
        places=places,
        paper=hsv(
            rng.uniform(30, 60), rng.uniform(0, 0.16 if look is FaceStyle.TILE else 0.05), rng.uniform(0.9, 1)
        ),
        inks=_inks(rng, near_2016),
        lettering=_fitted(_lettering(rng, families, look, near_2016), look, width, places[0]),
        finish=Finish() if plain else _finish(rng),
        seed=int(rng.integers(1000, 2**31)),
    )


def _card_places(
    rng: Generator, width: float, length: float, look: FaceStyle, near_2016: bool
) -> tuple[MarkPlace, ...]:
    height = rng.uniform(7, 9) if near_2016 else rng.uniform(6, 11)
    if look is FaceStyle.BLOCKS:
        height = rng.uniform(8, 14)
    bordered = 2.0 if look in (FaceStyle.WHITE_ON_COLOUR, FaceStyle.OVAL) else 0.0
    side, end = height * rng.uniform(0.95, 1.25) + bordered, height * rng.uniform(0.95, 1.4) + bordered
    if look in (FaceStyle.BLOCKS, FaceStyle.PIPS):
        side, end = height * rng.uniform(0.6, 0.85), height * rng.uniform(0.8, 1.1)
    count = 4 if near_2016 or (look is not FaceStyle.OVAL and rng.random() < 0.55) else 2
    places = corners(width / 2 - side, length / 2 - end, height, count)
    if look in (FaceStyle.PICTURES, FaceStyle.PIPS) or (
        look in (FaceStyle.EMBLEMS, FaceStyle.BLOCKS) and rng.random() < 0.6
    ):
        return places
    return (*places, MarkPlace(0, 0, rng.uniform(17, 23) if near_2016 else rng.uniform(16, 29)))


def _inks(rng: Generator, near_2016: bool) -> dict[Colour, Bgr]:
    inks = {}
    for colour, ink in (INKS | {Colour.BLACK: (28, 26, 26)}).items():
        faded = rng.uniform(0, 0.08 if near_2016 else 0.25)
        blue, green, red = np.clip(np.array(ink) * (1 - faded) + 255 * faded + rng.normal(0, 14, 3), 0, 255)
        inks[colour] = (int(blue), int(green), int(red))
    if near_2016:
        del inks[Colour.BLACK]
    return inks


def _lettering(rng: Generator, families: Families, look: FaceStyle, near_2016: bool) -> Lettering:
    faces = families[int(rng.integers(len(families)))]
    heavy = rng.random() < (0.75 if near_2016 or look is FaceStyle.TILE else 0.5)
    marked = rng.random() < (0.25 if look is FaceStyle.TILE else 0.5 if near_2016 else 0.75)
    return Lettering(
        font=faces[int(rng.integers(len(faces) // 2 if heavy else 0, len(faces)))],
        stretch=rng.uniform(0.72, 1.08),
        slant=rng.uniform(0.05, 0.25) if not near_2016 and rng.random() < 0.15 else 0,
        boldening=rng.choice([0, 0, 0, 0.02, 0.035]),
        tracking=rng.uniform(-0.1, 0.04),
        six_sign=str(rng.choice(["line", "line", "line", "dot"])) if marked else "",
    )


def _fitted(lettering: Lettering, look: FaceStyle, width: float, place: MarkPlace) -> Lettering:
    """Narrowed until two figures fit between the card's edges."""
    if look not in (FaceStyle.TILE, FaceStyle.BLOCKS, FaceStyle.PIPS):
        return lettering
    room = (width - 2 * abs(place.x) - 3) / place.height
    needed = np.count_nonzero(lettering.mask("12").any(axis=0)) / GLYPH_PX + 0.1
    return replace(lettering, stretch=max(0.4, lettering.stretch * min(1, room / needed)))


def _finish(rng: Generator) -> Finish:
    reach, towards = rng.choice([0, 0.03, 0.05, 0.08]), rng.uniform(0.2, 2.6)
    return Finish(
        inner_line=rng.choice([0, 0.02, 0.02, 0.035]),
        outline=rng.choice([0, 0.02, 0.02, 0.035, 0.055]),
        shadow=(reach * np.cos(towards), reach * np.sin(towards)),
        dark=hsv(rng.uniform(0, 360), rng.uniform(0, 0.4), rng.uniform(0.05, 0.4)),
        sheen=rng.choice([0, 0, 0.25]),
    )
