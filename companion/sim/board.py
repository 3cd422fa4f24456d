"""Invented boards for the demo, the tests and the training. The real board is unknown to us."""

from dataclasses import dataclass

import numpy as np

from companion.sim.board_art import BoardStyle, paint_board, random_style
from companion.sim.board_plan import INVENTED_TRACK, BoardPlan, plan_board, random_plan
from companion.sim.canvas import Picture
from companion.table.layout import ActionName, Pile, Places


@dataclass(frozen=True)
class InventedBoard:
    picture: Picture  # The print alone, edge to edge.
    places: Places  # In the picture's pixels. A board has no seats.
    plan: BoardPlan  # The same in millimetres.
    px_per_mm: float


def default_board(px_per_mm: float, actions: tuple[ActionName, ...] = INVENTED_TRACK) -> InventedBoard:
    """The demo's board."""
    return _printed(plan_board(actions), BoardStyle(), px_per_mm, np.random.default_rng(8))


def random_board(rng: np.random.Generator, px_per_mm: float) -> InventedBoard:
    return _printed(random_plan(rng), random_style(rng), px_per_mm, rng)


def _printed(plan: BoardPlan, style: BoardStyle, px_per_mm: float, rng: np.random.Generator) -> InventedBoard:
    width, height = plan.size
    in_mm = Places(
        track=plan.track,
        levels=plan.levels,
        discards=tuple(Pile(pile.at) for pile in plan.discards),
        draw=Pile(plan.draw.at),
        jokers=Pile(plan.jokers.at),
        board=((0, 0), (width, 0), (width, height), (0, height)),
        px_per_mm=1,
    )
    places = in_mm.moved(lambda at: (at[0] * px_per_mm, at[1] * px_per_mm))
    return InventedBoard(paint_board(plan, style, px_per_mm, rng), places, plan, px_per_mm)
