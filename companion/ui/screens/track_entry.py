"""Copying the board's fields by touch, for a table without a camera."""

from collections.abc import Callable
from functools import partial

from kivy.uix.widget import Widget

from companion.presenter.views import TrackView
from companion.rules import Action
from companion.rules.track import FIELDS, START_FIELD
from companion.ui.kit.boxes import Column, Text, bar, grid
from companion.ui.kit.buttons import Button, done_button, icon_button
from companion.ui.page import TitledPage
from companion.ui.screens.dialogs import closing
from companion.ui.screens.track import TrackDrawing
from companion.ui.shell import Shell
from companion.wording.actions import action_name
from companion.wording.language import _


def action_keys(pick: Callable[[Action], object]) -> Widget:
    keys = [
        Button(action_name(each), partial(pick, each), each.value, upright=True, repeats=True)
        for each in Action
    ]
    return grid(keys, 3, gap=4)


class TrackEntry(TitledPage):
    def __init__(self, shell: Shell, done: Callable[[], object]) -> None:
        super().__init__(shell)
        self._done = done
        self.actions: list[Action | None] = [*(shell.services.preferences.track or [None] * len(FIELDS))]
        self.field = START_FIELD

    def title(self) -> str:
        return _("What does this field do? ({number} of {count})").format(
            number=self.field + 1, count=len(FIELDS)
        )

    def tools(self) -> list[Widget | None]:
        return [done_button(self._finish, enabled=all(self.actions))]

    def content(self) -> list[Widget | None]:
        track = TrackDrawing(TrackView(tuple(self.actions), ()), pointed=self.field)
        steps = bar(
            icon_button("back", partial(self._step, -1), name="field before", repeats=True),
            Text(_("Begin at the large start field, and go clockwise."), 17, align="center"),
            icon_button("next", partial(self._step, 1), name="next field", repeats=True),
        )
        return [self.split(Column(track, steps), action_keys(self._name), 0.48)]

    def _name(self, action: Action) -> None:
        self.actions[self.field] = action
        self._step(1)

    def _step(self, fields: int) -> None:
        self.field = (self.field + fields) % len(FIELDS)
        self.changed()

    def _finish(self) -> None:
        services, track = self.shell.services, tuple(filter(None, self.actions))
        services.preferences.change_box(track=tuple(action.value for action in track))
        services.boxes.share_track()
        closing(self, self._done)
