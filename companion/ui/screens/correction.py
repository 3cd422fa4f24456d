"""Shows what changing a past move would cost, before it is changed."""

from functools import partial

from companion.presenter.commands import CorrectMove
from companion.rules import moves, new_game
from companion.rules.faults import Refusal
from companion.rules.script import write_move
from companion.store.correcting import CorrectionCost, cost_of
from companion.ui.screens.dialogs import Dialog, Option, tell, tell_trouble
from companion.ui.shell import Shell
from companion.ui.theme import GOLD, RED
from companion.wording.corrections import cost_text
from companion.wording.language import _
from companion.wording.refusals import refusal_text

FREE = CorrectionCost(0, ())


class Correction:
    """Of one entry of the history as it is now. It is dropped if the game changes up to that entry."""

    def __init__(self, shell: Shell, index: int) -> None:
        self._shell, self._game, self._index = shell, shell.services.game, index
        snapshot = self._game.snapshot
        assert snapshot.state is not None
        self._history = snapshot.history
        self.before = self._history[index - 1].state if index else new_game(snapshot.state.setup)

    def propose(self, move: moves.Move | None) -> None:
        """None deletes the move. What costs nothing is done at once."""
        history, end = self._game.snapshot.history, self._index + 1
        if history[:end] != self._history[:end]:
            return
        self._history = history

        def costs() -> list[CorrectionCost | Refusal]:
            return [cost_of(self.before, history[self._index :], move, keep) for keep in (True, False)]

        jobs = self._shell.services.jobs
        jobs.compute(costs, lambda both: self._ask(move, *both), partial(tell_trouble, self._shell))

    def _ask(
        self, move: moves.Move | None, keeping: CorrectionCost | Refusal, replaying: CorrectionCost | Refusal
    ) -> None:
        if isinstance(keeping, Refusal) or isinstance(replaying, Refusal):
            assert isinstance(keeping, Refusal)
            tell(self._shell, _("That is not possible"), refusal_text(keeping))
            return
        make = partial(self._make, move)
        if replaying == FREE:
            make(False)
            return
        if keeping == replaying:
            text = cost_text(keeping)
            options = [Option(_("Change") if move else _("Delete"), partial(make, True), fill=RED)]
        else:
            keep, replay = _("Keep results"), _("Recount")
            text = f"{keep}: {cost_text(keeping)}\n{replay}: {cost_text(replaying)}"
            options = [
                Option(replay, partial(make, False), fill=RED),
                Option(keep, partial(make, True), fill=GOLD),
            ]
        title = _("Change this move?") if move else _("Delete this move?")
        self._shell.open(Dialog(self._shell, title, text, options, "warning"))

    def _make(self, move: moves.Move | None, keep_results: bool) -> None:
        now = self._game.snapshot
        if now.history == self._history:
            statement = write_move(move) if move else None
            self._game.presenter.send(CorrectMove(now.state_id, self._index, statement, keep_results))
        else:
            self.propose(move)  # Play has gone on, so the cost is another.
