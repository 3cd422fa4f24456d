"""What a front end may ask for.

A command names the `revision` of the view that it was made from, and is dropped unless the game is still at
that revision. Each one that reaches the game raises the revision, so none counts twice.
"""

from typing import TypeAlias

from msgspec import Struct

from companion.rules.cards import Card
from companion.rules.moves import Move
from companion.rules.script import write_move


class Request(Struct, frozen=True, tag=True):
    revision: int


class PlayMove(Request, frozen=True):
    """`statement` is a line of a script, such as "discard b12"."""

    statement: str


class RollForMe(Request, frozen=True):
    """The companion rolls the dice."""


class Undo(Request, frozen=True):
    pass


class Redo(Request, frozen=True):
    pass


class CorrectMove(Request, frozen=True):
    """Puts `statement` in place of that entry of the history, or with None deletes it."""

    index: int
    statement: str | None
    keep_results: bool = True


class ConfirmRound(Request, frozen=True):
    """The player who seems to have gone out really has."""


class NotOut(Request, frozen=True):
    pass


class NextRound(Request, frozen=True):
    """The table has read how the round ended."""


class PutOffLevel(Request, frozen=True):
    """The question about an unknown level waits until the next round."""

    side: int
    number: int


class AnswerQuestion(Request, frozen=True):
    """`option` counts from 0."""

    question: int
    option: int


class NameCard(Request, frozen=True):
    """Answers a question about a card with one that is not among its options."""

    question: int
    card: Card


class PutRight(Request, frozen=True):
    foul: int


class LetStand(Request, frozen=True):
    foul: int


class CorrectReading(Request, frozen=True):
    """The card `card_id` of a foul is really `card`, or none. Without an id, the dice were misread."""

    foul: int
    card_id: int | None = None
    card: Card | None = None


class CorrectTower(Request, frozen=True):
    """The tower of a foul really stands on `field`."""

    foul: int
    field: int


class JudgeNow(Request, frozen=True):
    """The player is done laying."""


class TipUnderstood(Request, frozen=True):
    lesson: str


class SetPaused(Request, frozen=True):
    paused: bool


Command: TypeAlias = (
    PlayMove
    | RollForMe
    | Undo
    | Redo
    | CorrectMove
    | ConfirmRound
    | NotOut
    | NextRound
    | PutOffLevel
    | AnswerQuestion
    | NameCard
    | PutRight
    | LetStand
    | CorrectReading
    | CorrectTower
    | JudgeNow
    | TipUnderstood
    | SetPaused
)


def playing(revision: int, move: Move) -> PlayMove:
    return PlayMove(revision, write_move(move))
