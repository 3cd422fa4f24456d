"""One game in play. Every change goes into an append-only log before anyone sees it."""

import threading
import time
from collections.abc import Callable, Sequence
from enum import StrEnum
from typing import NamedTuple

from msgspec import Struct

from companion.rules.faults import Refusal
from companion.rules.moves import Move
from companion.rules.script import write_header, write_move
from companion.rules.setup import Setup
from companion.rules.state import RoundResult, State
from companion.store.entries import Entry, round_results
from companion.store.history import History


class Verb(StrEnum):
    PLAY = "play"
    CORRECT = "correct"
    # A correction after which the finished rounds keep their results.
    AMEND = "amend"
    UNDO = "undo"
    REDO = "redo"


class LogRow(NamedTuple):
    """One row of the log. `statements`, one a line, replace the entries from `start` up to `stop`."""

    verb: str
    start: int
    stop: int
    statements: str
    at: float


class Snapshot(Struct, frozen=True):
    """A game at one moment. `revision` rises with every change, an undo too."""

    state: State
    revision: int
    entries: tuple[Entry, ...]
    can_undo: bool
    can_redo: bool

    @property
    def misfits(self) -> list[int]:
        """The places in `entries` of the moves that corrections have left unfit."""
        return [index for index, entry in enumerate(self.entries) if entry.misfit]

    @property
    def rounds(self) -> list[RoundResult]:
        return round_results(self.entries)


class Outcome(Struct, frozen=True):
    """Neither `done` nor refused means ignored: the request was stale, or there was nothing to do."""

    now: Snapshot
    done: bool = False
    refusal: Refusal | None = None


class Game:
    """`Game(setup)` lives in memory only; `GameStore` hands out games that save themselves.

    Any thread may call it. `seen` is the revision that the caller acted on: if the game has changed
    since, the request is ignored, so a doubled tap or a late camera reading does no harm.
    """

    def __init__(self, setup: Setup, save: Callable[["Game", Snapshot], None] | None = None) -> None:
        self.setup = setup
        self.began = time.time()
        self.log: list[LogRow] = []
        # Its number in the store, and how much of the log is there.
        self.id: int | None = None
        self.saved = 0
        # What the referee knows beyond the log. The store keeps it, and does not read it.
        self.memo = b""
        self._save = save
        self._history = History(setup)
        self._lock = threading.Lock()
        self.now = self._snapshot()

    @property
    def state(self) -> State:
        return self.now.state

    def play(self, *played: Move, seen: int | None = None, replacing: int = 0, memo: bytes = b"") -> Outcome:
        """Makes all the moves or none, in place of the last `replacing` ones."""
        with self._lock:
            end = len(self._history.entries)
            return self._change(Verb.PLAY, end - replacing, end, played, seen, memo)

    def keep_memo(self, memo: bytes) -> None:
        with self._lock:
            self.memo = memo
            if self._save:
                self._save(self, self.now)

    def correct(
        self,
        index: int,
        *played: Move,
        seen: int | None = None,
        replacing: int = 1,
        keep_results: bool = True,
    ) -> Outcome:
        """Puts moves in place of `replacing` entries from `index` on, and replays the rest: see `misfits`.

        With `keep_results`, the rounds that were finished end as they did, whatever no longer fits in them.
        """
        with self._lock:
            return self._change(
                Verb.AMEND if keep_results else Verb.CORRECT, index, index + replacing, played, seen
            )

    def undo(self, *, seen: int | None = None) -> Outcome:
        with self._lock:
            return self._change(Verb.UNDO, 0, 0, (), seen)

    def redo(self, *, seen: int | None = None) -> Outcome:
        with self._lock:
            return self._change(Verb.REDO, 0, 0, (), seen)

    def state_before(self, index: int) -> State:
        """The state that a correction of this entry starts from."""
        return self.now.entries[index - 1].state if index else self._history.first

    def export(self) -> str:
        """A script that replays to the present state. Comments show what was corrected."""
        lines, round_ = [], 0
        for entry in self.now.entries:
            if entry.round != round_ and not entry.misfit:
                round_ = entry.round
                lines.append(f"\n# Round {round_}")
            lines += [f"# corrected: {write_move(move)}" for move in entry.corrected]
            lines.append(("# no longer fits: " if entry.misfit else "") + write_move(entry.move))
        return write_header(self.setup) + "".join(f"{line}\n" for line in lines)

    def restore(self, log: Sequence[LogRow]) -> bool:
        """Replays a stored log, without saving it. False if only its beginning made sense."""
        for change in log:
            played = change.statements.split("\n") if change.statements else []
            if self._perform(change.verb, change.start, change.stop, played) is not True:
                break
            self.log.append(change)
        self.now = self._snapshot()
        return len(self.log) == len(log)

    def _change(
        self, verb: Verb, start: int, stop: int, played: Sequence[Move], seen: int | None, memo: bytes = b""
    ) -> Outcome:
        if seen is not None and seen != len(self.log):
            return Outcome(self.now)
        result = self._perform(verb, start, stop, played)
        if result is not True:
            return Outcome(self.now, refusal=result or None)
        self.log.append(LogRow(verb.value, start, stop, "\n".join(map(write_move, played)), time.time()))
        now, self.memo = self._snapshot(), memo
        if self._save:
            self._save(self, now)
        self.now = now
        return Outcome(now, done=True)

    def _perform(self, verb: str, start: int, stop: int, played: Sequence[Move | str]) -> Refusal | bool:
        history = self._history
        if verb == Verb.UNDO and history.can_undo:
            history.undo()
            return True
        if verb == Verb.REDO and history.can_redo:
            history.redo()
            return True
        if not 0 <= start <= stop <= len(history.entries) or (start == stop and not played):
            return False
        if verb == Verb.PLAY:
            return history.play(start, played) or True
        corrects = verb in (Verb.CORRECT, Verb.AMEND)
        return corrects and (history.correct(start, stop, played, verb == Verb.AMEND) or True)

    def _snapshot(self) -> Snapshot:
        history = self._history
        return Snapshot(
            history.state, len(self.log), tuple(history.entries), history.can_undo, history.can_redo
        )
