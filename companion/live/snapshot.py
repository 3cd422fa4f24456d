"""Everything that a screen shows of the running game, at one moment."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from companion.camera.protocol import CameraError
from companion.live.pictures import FoulPicture
from companion.referee.ruling import Question, Ruling
from companion.rules.faults import Refusal
from companion.rules.moves import Move
from companion.rules.state import State
from companion.store.entries import Entry
from companion.store.games import StoreTrouble
from companion.table.table_view import TableView


@dataclass(frozen=True, eq=False, slots=True)
class LiveSnapshot:
    """`state_id` changes whenever the game does. A tap names it, and is dropped if it has changed since."""

    state_id: int = 0
    # How often a game was opened, and how often this one had a change undone.
    opening: int = 0
    undos: int = 0
    ruling: Ruling | None = None
    questions: tuple[Question, ...] = ()
    game_id: int | None = None
    history: tuple[Entry, ...] = ()
    can_undo: bool = False
    can_redo: bool = False
    # The last tap, if the rules refused it.
    refusal: tuple[Move, Refusal] | None = None
    # The moves that the last correction has left unfit.
    dropped: tuple[Entry, ...] = ()
    pictures: Mapping[int, FoulPicture] = field(default_factory=dict)
    view: TableView | None = None
    paused: bool = False
    checking: bool = False
    has_camera: bool = False
    watching: bool = False
    camera_error: CameraError | None = None
    storage_trouble: StoreTrouble | None = None
    # The cause of an error in any stage. The loop goes on.
    failure: str | None = None

    @property
    def state(self) -> State | None:
        return self.ruling.state if self.ruling else None

    @property
    def moves(self) -> list[Move]:
        """All that count, the provisional ones too."""
        logged = (entry.move for entry in self.history if not entry.misfit)
        return [*logged, *(self.ruling.provisional if self.ruling else ())]
