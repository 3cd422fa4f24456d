"""The demo's simulated table, beside the real screens."""

from collections.abc import Callable
from functools import partial
from typing import Protocol

from companion.ui.kit.buttons import option
from companion.ui.models.photo import Photo
from companion.ui.page import Page
from companion.ui.shell import Shell
from companion.wording.language import _

SPEEDS = (1, 2, 4)


class SimulatedTable(Protocol):
    """Its attributes are read and written from the thread that draws."""

    photo: Photo | None
    paused: bool
    speed: int
    foul_wanted: bool
    on_frame: Callable[[], object]


class DemoTable(Page):
    def __init__(self, table: SimulatedTable, shell: Shell) -> None:
        super().__init__(shell)
        self.table = table
        table.on_frame = partial(shell.services.chores.post, self.changed)

    def refresh(self) -> None:
        table, ids = self.table, self.ids
        if table.photo is not ids.picture.photo:
            ids.picture.show(table.photo)
        ids.pause.icon = "play" if table.paused else "pause"
        ids.foul.enabled = not table.foul_wanted
        ids.foul.text = _("A foul is coming…") if table.foul_wanted else _("Commit a foul")
        ids.speeds.show(
            table.speed, lambda now: [option(f"{n}x", partial(self.set, speed=n), n == now) for n in SPEEDS]
        )

    def set(self, **values: object) -> None:
        for name, value in values.items():
            setattr(self.table, name, value)
        self.changed()
