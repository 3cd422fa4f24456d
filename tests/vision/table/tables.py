"""Small simulated tables, read through the shipped models."""

from copy import deepcopy
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from companion.camera.preview import FRAME_SECONDS, preview_of
from companion.rules.notation import parse_cards
from companion.sim.scene import LaidGroup, PileCard, Scene, SeatScene
from companion.sim.studio import Setup, Studio
from companion.store.profiles import load_deck
from companion.vision.table.reader import TableReader


@dataclass(frozen=True)
class Furniture:
    seats: int
    board: bool
    seed: int = 0


CARD_TABLE = Furniture(seats=4, board=False)
BOARD_TABLE = Furniture(seats=2, board=True)


@cache
def _unused(furniture):
    studio = Studio(Setup(furniture.seats, furniture.board, furniture.seed))
    return studio, studio.profile()


def furnished(furniture):
    """A copy, since a studio's noise depends on what it drew before, and so would on the order of tests."""
    studio, profile = _unused(furniture)
    return deepcopy(studio), profile


def seat(*groups, pile="", **more):
    laid = tuple(LaidGroup(parse_cards(group)) for group in groups)
    return SeatScene(groups=laid, pile=tuple(map(PileCard, parse_cards(pile) if pile else ())), **more)


def with_seat(scene, index, new):
    return replace(scene, seats=(*scene.seats[:index], new, *scene.seats[index + 1 :]))


def groups(seat_view):
    return [" ".join(str(seen.card) for seen in group.cards) for group in seat_view.groups]


def tops(view):
    return [str(pile.top.card) if pile.top else pile.state.value for pile in view.discards]


def cards_in(view):
    laid = [(groups(s), [str(seen.card) for seen in s.lone], s.skip is not None) for s in view.seats]
    return laid, tops(view), view.elsewhere


ROUND = Scene(
    (
        seat("r3 g4 b5", "y12 J v12", pile="r1 o8 g13", level=1),
        seat("b1 b2 b7 b11", pile="y14"),
        seat(),
        seat(pile="o2 v15"),
    )
)
TURN = Scene(
    (seat("r3 g4 b5", pile="g13"), seat(pile="y14")),
    jokers=4,
    dice=(2, 5),
    track={"red": (4,), "yellow": (9, 12)},
    levels={"red": 1, "yellow": 3},
)


class Table:
    """A reader above a studio."""

    def __init__(self, furniture=CARD_TABLE, profile=None):
        self.studio, taught = furnished(furniture)
        self.reader = TableReader(profile or taught, load_deck("level8"))
        self.seconds = 0.0
        self._noise = np.random.default_rng(0)

    def read(self, scene):
        return self.reader.read(self.studio.picture(scene), self.seconds)

    def film(self, scene, frames=1, flicker=0.0):
        """The views that a live camera's noisy frames bring."""
        picture = self.studio.picture(scene)
        preview, views = preview_of(picture), []
        for _ in range(frames):
            self.seconds += FRAME_SECONDS
            noise = 3 * self._noise.standard_normal(preview.shape, np.float32)
            noisy = np.clip(preview * np.float32(self._noise.normal(1, flicker)) + noise, 0, 255)
            views.append(self.reader.see(noisy.astype(np.uint8), self.seconds, lambda: picture))
        return [view for view in views if view]
