"""The household's boxes, to take one down or to add one."""

from collections.abc import Callable
from functools import partial

from kivy.uix.widget import Widget

from companion.store.boxes import MAX_BOXES, GameBox
from companion.ui.kit.boxes import in_rows
from companion.ui.kit.buttons import Button
from companion.ui.kit.scroll import FittedRows
from companion.ui.models.box_names import box_name, box_summary
from companion.ui.page import TitledPage
from companion.ui.screens.box_art import draw_lid
from companion.ui.screens.box_questions import picture_button
from companion.ui.shell import Shell
from companion.ui.theme import PANEL
from companion.wording.language import _

# So many stand upright in one row of a wide screen.
MOST_UPRIGHT = 3


class BoxChooser(TitledPage):
    """`chosen` is called once the box is in use."""

    def __init__(
        self, shell: Shell, title: str, chosen: Callable[[], object], add: Callable[[], object]
    ) -> None:
        super().__init__(shell)
        self._title, self._chosen, self._add = title, chosen, add

    def title(self) -> str:
        return self._title

    def content(self) -> list[Widget | None]:
        services = self.shell.services
        boxes = services.preferences.settings.boxes
        buttons = [
            picture_button(
                box_name(box, boxes),
                box_summary(box, services.has_camera),
                partial(draw_lid, edition=box.edition),
                partial(self._choose, box),
            )
            for box in boxes
        ]
        if len(boxes) < MAX_BOXES:
            buttons.append(Button(_("Add a box"), self._add, "plus", fill=PANEL, upright=True, points=22))
        if not self.wide:
            return [FittedRows(in_rows(buttons, 1), 130, 240)]
        return [FittedRows(in_rows(buttons, len(buttons) if len(buttons) <= MOST_UPRIGHT else 2), 130, 480)]

    def _choose(self, box: GameBox) -> None:
        def in_use() -> None:
            # Loading takes a moment, in which the page may have been left or tapped again.
            if self.shell.page is self:
                self._chosen()

        self.shell.services.boxes.use(box, in_use)
