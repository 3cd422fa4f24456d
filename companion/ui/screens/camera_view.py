"""What the camera sees of the game, on request."""

from dataclasses import replace

from companion.live.pictures import TablePicture
from companion.presenter.views import Notice
from companion.table.table_view import TableView
from companion.ui.kit.banner import Banner
from companion.ui.models.background import ignore
from companion.ui.models.photo import LONGEST_SIDE, ShownPhoto
from companion.ui.models.trials import seen_cards
from companion.ui.models.viewfinder import trouble_text
from companion.ui.page import Page
from companion.ui.shell import Shell
from companion.wording.language import _


class CameraView(Page):
    """In a game it shows the last picture that was read, with arms and what they hold painted over."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._game, self._jobs = shell.services.game, shell.services.jobs
        self._shown: tuple[ShownPhoto, TableView] | None = None
        self._asked_for: TableView | None = None
        self._busy = False

    def tick(self) -> None:
        self.changed()

    def refresh(self) -> None:
        snapshot, game = self._game.snapshot, self._game.view
        if snapshot.view is not self._asked_for and not self._busy:
            self._asked_for, self._busy = snapshot.view, True
            self._jobs.wait_for(self._game.live.table_picture(LONGEST_SIDE), self._scale, ignore)
        if self._shown and self._shown[0] is not self.ids.picture.photo:
            self.ids.picture.show(self._shown[0], seen_cards(self._shown[1]))
        if snapshot.camera_error:
            message = Notice("", trouble_text(snapshot.camera_error), icon="no camera")
        elif snapshot.failure:
            message = Notice("", snapshot.failure, icon="warning")
        else:
            message = game.status if game else Notice("", _("Looking…"))
        self.ids.advice.show(message, lambda shown: [Banner(shown)])

    def _scale(self, table: TablePicture | None) -> None:
        def done(shown: tuple[ShownPhoto, TableView]) -> None:
            self._shown, self._busy = shown, False
            self.changed()

        self._busy = table is not None
        if table:
            self._jobs.compute(
                lambda: (replace(ShownPhoto.of(table.picture), size=table.size), table.view), done, ignore
            )
