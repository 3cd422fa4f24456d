"""What the camera sees of the game, on request."""

from companion.ui.kit.banner import Banner
from companion.ui.models.message import Message
from companion.ui.models.photo import Darkroom
from companion.ui.models.play_view import status
from companion.ui.models.trials import seen_cards
from companion.ui.models.viewfinder import trouble_text
from companion.ui.page import Page
from companion.ui.shell import Shell
from companion.wording.language import _


class CameraView(Page):
    """In a game it shows the last picture that was read, with hands and what they hold painted over."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.game = shell.services.game
        self.game.listeners.append(self.changed)
        self._darkroom = Darkroom(shell.services.chores, self.changed)

    def closed(self) -> None:
        self.game.listeners.remove(self.changed)

    def refresh(self) -> None:
        snapshot, ruling = self.game.snapshot, self.game.ruling
        view = snapshot.view
        if snapshot.picture is not None and view is not None:
            stray = [card.outline for group in view.elsewhere for card in group.cards]
            photo = self._darkroom.photo(snapshot.picture, (*view.hidden, *stray), keep_last=True)
            self.ids.picture.show(photo, seen_cards(view))
        if snapshot.camera_error:
            message = Message("", trouble_text(snapshot.camera_error), icon="no camera")
        elif snapshot.failure:
            message = Message("", snapshot.failure, icon="warning")
        else:
            message = status(snapshot, ruling, True) if ruling else Message("", _("Looking…"))
        self.ids.advice.show(message, lambda shown: [Banner(shown)])
