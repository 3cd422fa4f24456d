"""The furniture of a simulated table, in millimetres from its middle."""

import math
from dataclasses import dataclass

from companion.sim.arrangements import Pose
from companion.sim.board_plan import BoardPlan, PrintedPile
from companion.table.geometry import Outline
from companion.table.layout import Field, Pile, Places, Seat

TABLE_DEPTH_MM = 900
SEAT_DEPTH_MM = 160
# The deepest board that leaves the seats their room.
BOARD_DEPTH_MM = TABLE_DEPTH_MM - 2 * SEAT_DEPTH_MM - 10
# The six places round a table, clockwise from the top left, and which of them are taken by how many players.
_TAKEN = {2: (0, 3), 3: (0, 2, 3), 4: (0, 2, 3, 5), 5: (0, 1, 2, 3, 4), 6: (0, 1, 2, 3, 4, 5)}


@dataclass(frozen=True)
class Mat:
    """Where one player lays cards. From its pose, x runs to the player's right and y towards the player."""

    pose: Pose
    left: float
    right: float
    level_card: Pose
    outline: Outline


@dataclass(frozen=True)
class Seating:
    size: tuple[float, float]
    mats: tuple[Mat, ...]
    printed_piles: tuple[int, ...]  # Which of the board's discard fields each seat uses.

    def pile_before(self, seat: int, way: float) -> Pose:
        """A card game's discard pile: beside the draw pile at a `way` of 0, and before its owner at 1."""
        mat = self.mats[seat].pose
        far = mat.then(Pose(0, -SEAT_DEPTH_MM / 2 - 65))
        near = (125 if len(self.mats) <= 4 else 190) / math.hypot(far.x, far.y)
        share = near + way * (1 - near)
        return Pose(far.x * share, far.y * share, mat.angle)

    def places(self, board: BoardPlan | None) -> Places:
        seats = tuple(Seat(mat.outline) for mat in self.mats)
        if board is None:
            piles = tuple(Pile(self.pile_before(seat, 0.4)[:2]) for seat in range(len(seats)))
            return Places(seats=seats, discards=piles, draw=Pile((0, 0)), px_per_mm=1)
        x, y = board.size[0] / 2, board.size[1] / 2

        def centred(fields: tuple[Field, ...]) -> tuple[Field, ...]:
            return tuple(Field((f.at[0] - x, f.at[1] - y), f.radius, f.action) for f in fields)

        return Places(
            track=centred(board.track),
            levels=centred(board.levels),
            seats=seats,
            discards=tuple(Pile(on_board(board, board.discards[i])[:2]) for i in self.printed_piles),
            draw=Pile(on_board(board, board.draw)[:2]),
            jokers=Pile(on_board(board, board.jokers)[:2]),
            board=((-x, -y), (x, -y), (x, y), (-x, y)),
            px_per_mm=1,
        )


def on_board(board: BoardPlan, pile: PrintedPile) -> Pose:
    """From the board's middle."""
    angle = 0 if pile.upright else math.pi / 2
    return Pose(pile.at[0] - board.size[0] / 2, pile.at[1] - board.size[1] / 2, angle)


def seat_players(count: int) -> Seating:
    """Up to four sit at a table of 120 x 90 cm, one to a side, and more at one of 160 x 90 cm."""
    width = 1200 if count <= 4 else 1600
    x, y = (width - SEAT_DEPTH_MM) / 2, (TABLE_DEPTH_MM - SEAT_DEPTH_MM) / 2
    room = width - 2 * SEAT_DEPTH_MM - 30
    ends = [_mat(Pose(side * x, 0, -side * math.pi / 2), TABLE_DEPTH_MM - 80) for side in (1, -1)]
    if count <= 4:
        top, bottom = ([_mat(Pose(0, side * y, math.pi * (side < 0)), room)] * 2 for side in (-1, 1))
    else:
        top, bottom = (
            [
                _mat(Pose(side * outer * room / 4, side * y, math.pi * (side < 0)), room / 2 - 24, outer)
                for outer in (1, -1)
            ]
            for side in (-1, 1)
        )
    mats = (*top, ends[0], *bottom, ends[1])
    return Seating((width, TABLE_DEPTH_MM), tuple(mats[i] for i in _TAKEN[count]), _TAKEN[count])


def _mat(pose: Pose, width: float, outer_side: int = 0) -> Mat:
    """Two who share a side are short of room, and keep their level cards further in, on their outer side."""
    x, y = width / 2, SEAT_DEPTH_MM / 2
    outline = tuple(pose.then(Pose(a * x, b * y))[:2] for a, b in ((-1, -1), (1, -1), (1, 1), (-1, 1)))
    if outer_side:
        return Mat(pose, -x, x, pose.then(Pose(outer_side * (x - 60) + 31, -y - 70)), outline)
    return Mat(pose, -x, x - 140, pose.then(Pose(x - 30, 0)), outline)
