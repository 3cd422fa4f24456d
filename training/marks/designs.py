"""A new deck design for every scene, so that the models learn numerals and not one box."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.random import Generator

from companion.rules.cards import Colour
from companion.sim.canvas import Bgr, hsv
from companion.sim.deck_design import INKS, DeckDesign, Look, corners
from companion.sim.lettering import Finish, Lettering
from companion.table.deck import MarkPlace

Families = Sequence[Sequence[Path]]

_NEAR_2016 = 0.38
_LOOKS = {
    Look.INK_ON_PAPER: 0.1,
    Look.WHITE_ON_COLOUR: 0.12,
    Look.OVAL: 0.13,
    Look.BADGES: 0.1,
    Look.EMBLEMS: 0.12,
    Look.PICTURES: 0.09,
    Look.TILE: 0.34,
}


def random_design(rng: Generator, families: Families) -> DeckDesign:
    near_2016 = rng.random() < _NEAR_2016
    look = Look.INK_ON_PAPER if near_2016 else list(_LOOKS)[rng.choice(len(_LOOKS), p=list(_LOOKS.values()))]
    if look is Look.TILE:
        width, length = 26.0, rng.uniform(33, 40)
        places: tuple[MarkPlace, ...] = (
            MarkPlace(0, -length * rng.uniform(0.13, 0.23), rng.uniform(8.5, 12.5)),
        )
    else:
        width, length = rng.uniform(54, 60), rng.uniform(85, 90)
        places = _card_places(rng, width, length, look, near_2016)
    plain = look is Look.TILE or (not near_2016 and rng.random() < 0.5)
    return DeckDesign(
        look=look,
        width=width,
        length=length,
        corner_radius=rng.uniform(0.8, 2.5) if look is Look.TILE else rng.uniform(2.5, 5.5),
        places=places,
        paper=hsv(
            rng.uniform(30, 60), rng.uniform(0, 0.16 if look is Look.TILE else 0.05), rng.uniform(0.9, 1)
        ),
        inks=_inks(rng, near_2016),
        lettering=_lettering(rng, families, look, near_2016),
        finish=Finish() if plain else _finish(rng),
        seed=int(rng.integers(1000, 2**31)),
    )


def _card_places(
    rng: Generator, width: float, length: float, look: Look, near_2016: bool
) -> tuple[MarkPlace, ...]:
    height = rng.uniform(7, 9) if near_2016 else rng.uniform(6, 11)
    bordered = 2.0 if look in (Look.WHITE_ON_COLOUR, Look.OVAL) else 0.0
    side, end = height * rng.uniform(0.95, 1.25) + bordered, height * rng.uniform(0.95, 1.4) + bordered
    count = 4 if near_2016 or (look is not Look.OVAL and rng.random() < 0.55) else 2
    places = corners(width / 2 - side, length / 2 - end, height, count)
    if look is Look.PICTURES or (look is Look.EMBLEMS and rng.random() < 0.6):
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


def _lettering(rng: Generator, families: Families, look: Look, near_2016: bool) -> Lettering:
    faces = families[int(rng.integers(len(families)))]
    heavy = rng.random() < (0.75 if near_2016 or look is Look.TILE else 0.5)
    marked = rng.random() < (0.25 if look is Look.TILE else 0.5 if near_2016 else 0.75)
    return Lettering(
        font=faces[int(rng.integers(len(faces) // 2 if heavy else 0, len(faces)))],
        stretch=rng.uniform(0.72, 1.08),
        slant=rng.uniform(0.05, 0.25) if not near_2016 and rng.random() < 0.15 else 0,
        boldening=rng.choice([0, 0, 0, 0.02, 0.035]),
        tracking=rng.uniform(-0.1, 0.04),
        six_sign=str(rng.choice(["line", "line", "line", "dot"])) if marked else "",
    )


def _finish(rng: Generator) -> Finish:
    reach, towards = rng.choice([0, 0.03, 0.05, 0.08]), rng.uniform(0.2, 2.6)
    return Finish(
        inner_line=rng.choice([0, 0.02, 0.02, 0.035]),
        outline=rng.choice([0, 0.02, 0.02, 0.035, 0.055]),
        shadow=(reach * np.cos(towards), reach * np.sin(towards)),
        dark=hsv(rng.uniform(0, 360), rng.uniform(0, 0.4), rng.uniform(0.05, 0.4)),
        sheen=rng.choice([0, 0, 0.25]),
    )
