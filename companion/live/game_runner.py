"""The referee's thread: it holds the game, and turns every change into a snapshot."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

from companion.camera.protocol import Picture
from companion.errors import BadInputError
from companion.live.pictures import TablePicture, blanked_table, keep, picture_of
from companion.live.session import Session
from companion.live.snapshot import LiveSnapshot
from companion.live.watcher import Sight
from companion.rules.moves import Move
from companion.store.game import Game
from companion.store.games import GameStore
from companion.table.geometry import Outline

_log = logging.getLogger(__name__)


class GameRunner:
    """Only the referee's thread uses it, except to read `snapshot`."""

    def __init__(self, games: GameStore | None, fouls: Path | None) -> None:
        self.subscribers: list[Callable[[LiveSnapshot], object]] = []
        self.snapshot = LiveSnapshot()
        self.session: Session | None = None
        self._games, self._fouls = games, fouls
        # The snapshot that is being put together, and what its `state_id` stands for.
        self._next = self.snapshot
        self._shown: object = None
        # The last picture that was read. It may show cards in a hand, so it leaves here only blanked.
        self._picture: Picture | None = None

    @property
    def colours(self) -> tuple[str, ...] | None:
        """The colours of the stones in play, or None while the table is not to be watched."""
        if self.session is None or self._next.paused or self._next.checking:
            return None
        return tuple(player.colour for player in self.session.game.state.players if player.colour)

    def run(self, job: Callable[[], object]) -> None:
        """After an error the game goes on from its log, with a new referee."""
        try:
            job()
            self._gather()
        except BadInputError as error:
            self.note(failure=str(error))
        except Exception as error:
            _log.exception("the referee failed")
            self.note(failure=cause_of(error))
            if self.session:
                self.session.restart()
                self._gather()
        if any(
            _differs(getattr(self._next, f.name), getattr(self.snapshot, f.name))
            for f in fields(LiveSnapshot)
        ):
            self.snapshot = self._next
            for deliver in self.subscribers:
                try:
                    deliver(self.snapshot)
                except Exception:
                    _log.exception("a snapshot could not be shown")

    def note(self, **changes: Any) -> None:
        self._next = replace(self._next, **changes)

    def open(self, game: Game | None, first_moves: Sequence[Move] = ()) -> None:
        self.session = Session(game) if game else None
        if self.session:
            for move in first_moves:
                self.session.referee.play(move)
        self.note(opening=self._next.opening + 1, undos=0)
        self.note(refusal=None, dropped=(), pictures={}, view=None, failure=None)

    def see(self, sight: Sight) -> Sequence[Outline]:
        if self.session is None or self.colours is None:
            return ()
        doubts = sight.show_to(self.session.referee)
        if sight.view:
            self._picture = sight.picture
            self.note(view=sight.view, failure=None)
        return doubts

    def table_picture(self, side: int | None) -> TablePicture | None:
        view = self._next.view
        return blanked_table(self._picture, view, side) if view and self._picture is not None else None

    def set_checking(self, checking: bool) -> None:
        self._picture = None if checking else self._picture
        self.note(checking=checking)

    def tap(self, state_id: int | None, act: Callable[[Session], object]) -> None:
        if self.session and state_id in (None, self._next.state_id):
            self.note(refusal=None, dropped=())
            # Even a tap that changes nothing else makes its double stale.
            self._shown = None
            act(self.session)

    def undo(self, session: Session) -> None:
        self.note(undos=self._next.undos + self._next.can_undo)
        session.undo()

    def play(self, session: Session, move: Move) -> None:
        if refusal := session.referee.play(move):
            self.note(refusal=(move, refusal))

    def correct(self, session: Session, index: int, move: Move | None, keep_results: bool) -> None:
        unfit = [entry for entry in session.game.now.entries if entry.misfit]
        refusal = session.correct(index, move, keep_results)
        if refusal and move:
            self.note(refusal=(move, refusal))
        else:
            known = [entry.move for entry in unfit]
            self.note(dropped=tuple(e for e in session.game.now.entries if e.misfit and e.move not in known))

    def _gather(self) -> None:
        session, last = self.session, self._next
        if session:
            session.save()
        ruling, now = (session.referee.ruling, session.game.now) if session else (None, None)
        shown = (
            ruling
            and now
            and (last.opening, session and session.referee, now.revision, ruling.state, ruling.going_out)
        )
        if shown != self._shown:
            self._shown = shown
            self.note(
                state_id=last.state_id + 1,
                game_id=session.game.id if session else None,
                history=now.entries if now else (),
                can_undo=bool(now and ruling and (now.can_undo or ruling.provisional)),
                can_redo=bool(now and now.can_redo),
            )
        pictures = {}
        for foul in ruling.fouls if ruling else ():
            if foul.id in last.pictures:
                pictures[foul.id] = last.pictures[foul.id]
            elif (
                self._picture is not None
                and last.view
                and (shot := picture_of(foul, self._picture, last.view))
            ):
                pictures[foul.id] = replace(shot, kept=keep(shot, self._fouls)) if self._fouls else shot
        trouble = self._games.trouble if self._games else None
        questions = tuple(session.referee.questions) if session else ()
        self.note(ruling=ruling, questions=questions, pictures=pictures, storage_trouble=trouble)


def cause_of(error: Exception) -> str:
    return str(error) if isinstance(error, BadInputError) else f"{type(error).__name__}: {error}"


def _differs(new: object, old: object) -> bool:
    return new is not old and new != old
