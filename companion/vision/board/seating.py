"""Proposes seats and piles, for the owner to drag into place."""

from itertools import pairwise, permutations

import cv2
import numpy as np
from msgspec.structs import replace

from companion.errors import BadInputError
from companion.table.layout import MOST_SEATS, Pile, Places, Seat
from companion.vision.board.lens import Points
from companion.vision.board.light import Picture
from companion.vision.board.printed_piles import find_printed_piles
from companion.vision.board.reference import board_outline
from companion.vision.board.resample import size_of

# Where each seat begins on the way round the table: 0 is the top left corner, 1 the top right, and so on.
_CUTS = {
    2: (-0.5, 1.5),
    3: (-0.25, 1.25, 2.5),
    4: (0, 1, 2, 3),
    5: (0, 1, 2, 2.5, 3),
    6: (0, 0.5, 1, 2, 2.5, 3),
}
_MIDDLE_SHARE = 0.24  # Of a card table's short side, each way from its middle, is left to the piles.
_SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])


def propose_seating(picture: Picture, places: Places, seats: int) -> Places:
    """Shares out the room round the board, or round the piles of a card game, clockwise from the top."""
    if seats not in _CUTS:
        raise BadInputError(f"a table has 2 to {MOST_SEATS} seats, not {seats}")
    size = np.array(size_of(picture)) - 1.0
    board = board_outline(places)
    if len(board):
        low, high = np.clip([board.min(axis=0), board.max(axis=0)], 0, size)
        middle, half = (low + high) / 2, (high - low) / 2
    else:
        middle, half = size / 2, size / 2 - size.min() * (0.5 - _MIDDLE_SHARE)
    inner, outer = middle + _SQUARE * half, (_SQUARE + 1) * size / 2

    def shared_out(turn: int) -> list[Points]:
        cuts = np.array([*_CUTS[seats], _CUTS[seats][0] + 4]) + turn
        stops = [[a, *range(int(np.floor(a)) + 1, int(np.ceil(b))), b] for a, b in pairwise(cuts)]
        return [np.vstack([_round(outer, each), _round(inner, each[::-1])]) for each in stops]

    # The seating with the roomiest smallest seat; of two about as good, the one that favours the long sides.
    long_sides = int(size[1] > size[0])
    outlines = max(
        ((shared_out(turn), 1.5 if turn == long_sides else 1) for turn in range(4)),
        key=lambda option: option[1] * min(cv2.contourArea(o.astype(np.float32)) for o in option[0]),
    )[0]
    # Each pile lies a little inside the middle of its seat's inner edge.
    fronts = np.array([_halfway(outline[len(outline) // 2 :]) for outline in outlines])
    discards = middle + (fronts - middle) * (0.85 if len(board) else 0.75)
    centre = middle + np.array([(-1, 0), (1, 0)]) * half.min() * 0.13 if len(board) else middle[None]
    if len(board):
        discards, centre = _onto_printed(picture, places, discards, centre)
    return replace(
        places,
        seats=tuple(Seat(tuple(_pile(corner).at for corner in outline)) for outline in outlines),
        discards=tuple(map(_pile, discards)),
        draw=_pile(centre[0]),
        jokers=_pile(centre[1]) if len(board) else None,
    )


def _onto_printed(
    picture: Picture, places: Places, discards: Points, centre: Points
) -> tuple[Points, Points]:
    printed = find_printed_piles(picture, places)
    track = np.array([field.at for field in places.track or places.levels], np.float32)
    within = np.array([cv2.pointPolygonTest(track, tuple(at), False) > 0 for at in printed], bool)
    return _nearest(discards, printed[~within]), _nearest(centre, printed[within])


def _nearest(wanted: Points, printed: Points) -> Points:
    """Another printed place for each wanted one, if there are enough."""
    squared = ((wanted[:, None] - printed) ** 2).sum(axis=2)
    choices = permutations(range(len(printed)), len(wanted))
    best = min(choices, key=lambda choice: sum(squared[pair] for pair in enumerate(choice)), default=None)
    return wanted if best is None else printed[list(best)]


def _round(corners: Points, stops: list[float]) -> Points:
    return np.stack([np.interp(stops, range(4), axis, period=4) for axis in corners.T], axis=1)


def _halfway(path: Points) -> Points:
    along = np.append(0, np.cumsum(np.hypot(*np.diff(path, axis=0).T)))
    return np.array([np.interp(along[-1] / 2, along, axis) for axis in path.T])


def _pile(at: Points) -> Pile:
    return Pile((round(float(at[0]), 1), round(float(at[1]), 1)))
