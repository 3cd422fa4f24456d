"""The sheet of a deck's faces, where a tap corrects one."""

from collections.abc import Callable
from functools import partial

from kivy.uix.widget import Widget

from companion.rules.cards import JOKER, MASTER_CARDS, SKIP, Card, Colour
from companion.table.deck import DeckProfile, TaughtFace
from companion.ui.kit.boxes import Paragraph, bar, in_rows
from companion.ui.kit.buttons import Button, Tappable, done_button
from companion.ui.kit.pen import Box, Pen
from companion.ui.kit.picture import PictureView, texture_of
from companion.ui.kit.pieces import CARD_ASPECT, draw_card
from companion.ui.kit.scroll import FittedRows
from companion.ui.models.deck_choice import DeckChoice
from companion.ui.models.face_sheet import LEARNED, FaceSheet, Shown, Tab, thumbnails
from companion.ui.page import TitledPage
from companion.ui.screens.card_picker import card_keys, draw_shape
from companion.ui.screens.dialogs import closing, tell_trouble
from companion.ui.shell import Shell
from companion.ui.theme import MUTED, PAINTS, PANEL, RAISED, u
from companion.wording.language import _


def open_faces(shell: Shell, deck: DeckProfile, done: Callable[[DeckProfile], object]) -> None:
    """`done` gets the deck as it was corrected. Going back changes nothing."""
    shell.services.jobs.compute(
        partial(thumbnails, deck),
        lambda photos: shell.open(Faces(shell, FaceSheet(deck, photos), done)),
        partial(tell_trouble, shell),
    )


class FaceKey(Tappable):
    """A face, with the card that it is taken for beside it."""

    redraw_on = ("pressed",)

    def __init__(self, shown: Shown, action: Callable[[], object]) -> None:
        self._card, self._aspect = shown.face.card, shown.photo.size[0] / shown.photo.size[1]
        self._texture = texture_of(shown.photo)
        super().__init__(action=action, name=f"face {self._card or '?'}")

    def draw(self, pen: Pen) -> None:
        pen.box(self.box, RAISED if self.pressed else PANEL)
        room = self.box.inset(u(4))
        height = min(room.height, (room.width - u(4)) / (self._aspect + 0.5 * CARD_ASPECT))
        both = Box.around(room.middle, height * (self._aspect + 0.5 * CARD_ASPECT) + u(4), height)
        face, rest = both.cut_left(height * self._aspect, u(4))
        pen.texture(self._texture, face)
        if self._card:
            draw_card(pen, Box.around(rest.middle, rest.width, height / 2), self._card)
        else:
            pen.icon("cross", rest.middle, rest.width, MUTED)


class Faces(TitledPage):
    def __init__(self, shell: Shell, sheet: FaceSheet, done: Callable[[DeckProfile], object]) -> None:
        super().__init__(shell)
        self.sheet, self._done = sheet, done
        sheet.changed = self.changed

    def title(self) -> str:
        return _("Your cards")

    def tools(self) -> list[Widget | None]:
        return [done_button(lambda: closing(self, self._done, self.sheet.deck))]

    def content(self) -> list[Widget | None]:
        keys = [FaceKey(shown, partial(self._correct, shown)) for shown in self.sheet.shown]
        advice = _("Tap a card that has the wrong name.")
        if self.sheet.tab == LEARNED:
            advice = _("These were learned from your corrections. Tap one to change or remove it.")
        return [
            bar(*map(self._tab, self.sheet.tabs), gap=4),
            FittedRows(in_rows(keys, 5 if self.wide else 3, 4), 84, 150, 4) if keys else Widget(),
            Paragraph(advice, 16, colour=MUTED),
        ]

    def _tab(self, tab: Tab) -> Button:
        turn, chosen = partial(self.sheet.turn_to, tab), tab == self.sheet.tab
        if isinstance(tab, Colour):
            paint = partial(draw_shape, colour=tab, chosen=chosen)
            return Button(action=turn, name=tab.value, fill=PAINTS[tab], chosen=chosen, paint=paint)
        return Button("", turn, "pencil" if tab == LEARNED else "star", name=tab, chosen=chosen)

    def _correct(self, shown: Shown) -> None:
        self.shell.open(FaceName(self.shell, self.sheet, shown))


class FaceName(TitledPage):
    def __init__(self, shell: Shell, sheet: FaceSheet, shown: Shown) -> None:
        super().__init__(shell)
        self._sheet, self._shown = sheet, shown
        self._deck = deck_choice(sheet.deck, shown.face.card)
        self._deck.changed = self.changed

    def title(self) -> str:
        return _("Which card is it really?")

    def content(self) -> list[Widget | None]:
        face: TaughtFace = self._shown.face
        rename = partial(closing, self, self._sheet.rename, face)
        choices = bar(
            None if face.learned else Button(_("A back or level card"), partial(rename, None), points=17),
            Button(_("Remove"), partial(closing, self, self._sheet.remove, face), "bin", points=17),
        )
        keys = card_keys(self._deck, rename, 6)
        return [self.split(PictureView(self._shown.photo), keys, 0.22 if self.wide else 0.3), choices]


def deck_choice(deck: DeckProfile, near: Card | None) -> DeckChoice:
    """Master's cards are offered where the deck has some."""
    has_master = any(face.card in MASTER_CARDS for face in deck.faces)
    others = (JOKER, SKIP, *MASTER_CARDS * has_master)
    return DeckChoice(deck.colours, others, near.colour if near and near.colour else deck.colours[0])
