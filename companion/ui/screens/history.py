"""The game's moves, newest first, with undo, redo and correction."""

from functools import partial

from kivy.uix.widget import Widget

from companion.live.snapshot import LiveSnapshot
from companion.presenter.views import Mood, Notice
from companion.ui.kit.banner import Banner
from companion.ui.kit.boxes import Column, Text, bar, sized
from companion.ui.kit.buttons import Button
from companion.ui.kit.paging import Paging
from companion.ui.kit.pen import Box, Pen
from companion.ui.screens.correction import Correction
from companion.ui.screens.dialogs import Dialog, Option
from companion.ui.screens.move_entry import MoveEntry
from companion.ui.screens.player_sheet import GameSheet
from companion.ui.shell import Shell
from companion.ui.theme import GOLD, MUTED, PANEL, RED, u
from companion.wording.language import _, ngettext
from companion.wording.moves import move_text
from companion.wording.refusals import refusal_text


class HistoryPage(GameSheet):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._paging = Paging(self._room, self.changed)

    def shown(self) -> object:
        snapshot = self.game.snapshot
        return snapshot.state_id, snapshot.dropped

    def title(self) -> str:
        return _("History")

    def tools(self) -> list[Widget | None]:
        snapshot, width = self.game.snapshot, 170 if self.wide else 60
        words = (_("Undo"), _("Redo")) if self.wide else ("", "")
        return [
            sized(
                Button(words[0], self.game.undo, "undo", name="undo", enabled=snapshot.can_undo), width=width
            ),
            sized(
                Button(words[1], self.game.redo, "redo", name="redo", enabled=snapshot.can_redo), width=width
            ),
        ]

    def content(self) -> list[Widget | None]:
        snapshot = self.game.snapshot
        count, warning = len(snapshot.history), _dropped(snapshot)
        if not count:
            return [Text(_("Nothing has happened yet."), 22, align="center", colour=MUTED)]
        indices, (newer, older) = self._paging.shown(range(count)[::-1]), self._paging.buttons(count)
        place = _("Moves {first} to {last} of {count}").format(
            first=indices[-1] + 1, last=indices[0] + 1, count=count
        )
        return [
            sized(Banner(warning), height=104) if warning else None,
            Column(*(self._row(snapshot, index) for index in indices), Widget(size_hint_y=0.001), gap=4),
            bar(newer, Text(place, align="center", colour=MUTED), older),
        ]

    def _room(self) -> int:
        return (6 if self.wide else 11) - (2 if self.game.snapshot.dropped else 0)

    def _row(self, snapshot: LiveSnapshot, index: int) -> Widget:
        played = snapshot.history[index]
        text = _entry_text(snapshot, index)

        def paint(pen: Pen, box: Box) -> None:
            left, rest = box.cut_left(u(30), u(8))
            pen.text(str(played.round), left, 20, GOLD, bold=True)
            rest, right = rest.cut_left(rest.width - u(30))
            pen.text(text if len(text) < 130 else text[:128] + "…", rest, 17, align="left")
            pen.icon(
                "warning" if played.misfit else "pencil",
                right.middle,
                u(22),
                GOLD if played.misfit else MUTED,
            )

        offer = partial(self._offer_correction, snapshot, index)
        return Button(text, offer, name=f"move {index + 1}", paint=paint, fill=PANEL, size_hint_max_y=u(58))

    def _offer_correction(self, snapshot: LiveSnapshot, index: int) -> None:
        if self.game.snapshot.history[: index + 1] != snapshot.history[: index + 1]:
            return
        played, correction = snapshot.history[index], Correction(self.shell, index)
        editor = MoveEntry(self.shell, correction.before, correction.propose).editor_for(played.move)
        options = [
            Option(_("Cancel")),
            Option(_("Delete"), partial(correction.propose, None), "bin", RED),
            Option(_("Change"), editor, "pencil", GOLD, enabled=editor is not None),
        ]
        text = _entry_text(snapshot, index) + (f" {refusal_text(played.misfit)}" if played.misfit else "")
        self.shell.open(Dialog(self.shell, _("Round {number}").format(number=played.round), text, options))


def _entry_text(snapshot: LiveSnapshot, index: int) -> str:
    played = snapshot.history[index]
    return move_text(played.move, played.turn, snapshot.history[index - 1].state if index else None)


def _dropped(snapshot: LiveSnapshot) -> Notice | None:
    if not snapshot.dropped:
        return None
    count, first = len(snapshot.dropped), snapshot.dropped[0]
    title = ngettext("{count} later move no longer fits", "{count} later moves no longer fit", count)
    return Notice(title.format(count=count), move_text(first.move, first.turn), Mood.DOUBT, "warning")
