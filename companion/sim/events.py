"""What happens at a simulated table, one physical step at a time."""

from enum import Enum, auto

from msgspec import Struct

from companion.rules.faults import Refusal
from companion.rules.moves import Move
from companion.rules.state import State
from companion.sim.pieces import Pieces


class EventKind(Enum):
    DEAL = auto()
    ROLL = auto()
    MOVE = auto()
    CHOOSE = auto()
    # Cards go onto the player's pile for a swap; their replacements follow as draws.
    SWAP = auto()
    # One card from the draw pile, a discard pile, the joker pile, or another player.
    DRAW = auto()
    TAKE = auto()
    JOKER = auto()
    GIVE_CARD = auto()
    SHOW = auto()
    RESHUFFLE = auto()
    LAPSE = auto()
    LAY = auto()
    ADD = auto()
    DISCARD = auto()
    SKIP = auto()
    # A Skip has cost its turn, and goes under the draw pile.
    SKIP_SPENT = auto()
    MASTER = auto()
    PASS = auto()
    # Nobody can get rid of any more cards, so the table agrees to end the round.
    STALEMATE = auto()
    SWEEP = auto()
    FOUL = auto()
    PUT_RIGHT = auto()


TURN_ENDS = (EventKind.DISCARD, EventKind.SKIP, EventKind.MASTER, EventKind.PASS)


class FoulKind(Enum):
    WRONG_FIELD = auto()
    MISCOUNTED_JUMP = auto()
    MISPLAYED_DOUBLE = auto()
    WRONG_LEVEL = auto()
    PARTIAL_LEVEL = auto()
    SURPLUS_LEVEL = auto()
    MISFIT_CARD = auto()
    ADD_BEFORE_LAYING = auto()
    LAID_CARD_TAKEN = auto()
    JOKER_SWAPPED = auto()
    NO_DISCARD = auto()
    WRONG_PILE = auto()
    OUT_OF_TURN = auto()
    SECOND_SKIP = auto()


class Event(Struct, frozen=True):
    """`pieces` and `state` are as the step leaves them. `move` is None where the rules hear of nothing.

    The rules count an action's draws at once and begin the next round at once, so `state` can be ahead.
    A FOUL's `move` is not applied, and `refusal` is the rules' answer to it. `foul` is set from then
    until PUT_RIGHT, which for wrong cards comes after the turn's discard.
    """

    what: EventKind
    player: str
    move: Move | None
    state: State
    pieces: Pieces
    foul: FoulKind | None = None
    refusal: Refusal | None = None
