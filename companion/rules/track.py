"""The board game's loop of fields, and where the dice lead on it."""

from collections.abc import Collection
from enum import StrEnum

FIELDS = range(28)
START_FIELD = 0
PIPS = range(1, 7)


class Action(StrEnum):
    DRAW1 = "draw1"
    DRAW2 = "draw2"
    AGAIN = "again"
    SWAP = "swap"
    ALL = "all"
    JOKER = "joker"
    ASK = "ask"
    SHOW = "show"
    CHOICE = "choice"


Dice = tuple[int, int]
Track = tuple[Action, ...]


def steps_of(dice: Dice | None) -> tuple[int, ...]:
    """How far the two stones move: a double counts once and twice. Unseen dice may have shown anything."""
    if dice is None:
        return tuple(sorted({*PIPS, *(2 * pips for pips in PIPS)}))
    first, second = dice
    return (first, 2 * first) if first == second else dice


def free_fields(start: int, taken: Collection[int]) -> list[int]:
    """The fields clockwise from `start` that count, since no other player's stones are on them."""
    return [field for field in (*FIELDS[start + 1 :], *FIELDS[:start]) if field not in taken]


def fields_reached(start: int, dice: Dice | None, taken: Collection[int]) -> tuple[int, ...]:
    ahead = free_fields(start, taken)
    return tuple(ahead[steps - 1] for steps in steps_of(dice))


def next_field_with(track: Track, action: Action, start: int, taken: Collection[int]) -> int | None:
    return next((field for field in free_fields(start, taken) if track[field] is action), None)
