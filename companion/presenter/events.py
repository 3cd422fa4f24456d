"""What has just happened. An event holds the facts, and its `text` says them in the listener's language."""

from typing import TypeAlias

from msgspec import Struct

from companion.referee.ruling import Foul, Question, Reminder, Waiting
from companion.rules.levels import Level
from companion.rules.moves import Move
from companion.rules.state import RoundResult
from companion.rules.track import Action, Dice
from companion.table.table_view import PictureFlaw


class Happening(Struct, frozen=True, kw_only=True, tag=True):
    """`id` rises from each event to the next."""

    id: int = 0
    text: str = ""


class TurnBegan(Happening, frozen=True):
    player: str


class Reach(Struct, frozen=True):
    """A field, and how many steps lead there."""

    field: int
    steps: int
    action: Action


class DiceRolled(Happening, frozen=True):
    player: str
    dice: Dice
    reached: tuple[Reach, ...]


class LevelLaid(Happening, frozen=True):
    """It comes as soon as the cards are valid, before the discard."""

    player: str
    number: int
    level: Level | None


class FoulCalled(Happening, frozen=True):
    """`kept` is the file of its picture."""

    foul: Foul
    remedies: tuple[str, ...] = ()
    kept: str | None = None
    reason: str = ""


class QuestionAsked(Happening, frozen=True):
    """Several may stand at once. A view shows the first."""

    question: Question
    options: tuple[str, ...] = ()


class SkipPlayed(Happening, frozen=True):
    player: str
    target: str


class TurnMissed(Happening, frozen=True):
    """A Skip has taken effect."""

    player: str


class MoveUndone(Happening, frozen=True):
    """`move` is None if a correction was undone."""

    player: str | None
    move: Move | None


class RoundEnded(Happening, frozen=True):
    """Says who moves up. It comes once, as soon as somebody seems to have gone out."""

    result: RoundResult


class GameWon(Happening, frozen=True):
    player: str


class MoveLogged(Happening, frozen=True):
    """The move is no longer provisional. `player` was in turn."""

    player: str | None
    move: Move


class MoveWithdrawn(Happening, frozen=True):
    """A move has left the log's end, by an undo or for what the camera saw later."""

    player: str | None
    move: Move


class Reminded(Happening, frozen=True):
    reminder: Reminder


class ViewHindered(Happening, frozen=True):
    """Something keeps the camera from following. With neither fact, the picture is mirrored."""

    flaw: PictureFlaw | None = None
    waiting: Waiting | None = None


class CameraLost(Happening, frozen=True):
    pass


Event: TypeAlias = (
    TurnBegan
    | DiceRolled
    | LevelLaid
    | FoulCalled
    | QuestionAsked
    | SkipPlayed
    | TurnMissed
    | MoveUndone
    | RoundEnded
    | GameWon
    | MoveLogged
    | MoveWithdrawn
    | Reminded
    | ViewHindered
    | CameraLost
)
