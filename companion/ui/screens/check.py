"""Check a level: in the camera's picture, or by tapping its cards."""

from functools import partial

from kivy.uix.widget import Widget

from companion.presenter.views import Mood
from companion.referee.ruling import ReadCard
from companion.rules.cards import Card
from companion.rules.levels import Level
from companion.table.geometry import Point
from companion.ui.kit.banner import Banner
from companion.ui.kit.boxes import sized
from companion.ui.kit.buttons import Button, option
from companion.ui.kit.pen import Box, Pen
from companion.ui.models.deck_choice import DeckChoice
from companion.ui.models.level_check import LevelCheck
from companion.ui.models.tapped_cards import TappedCards
from companion.ui.page import Page
from companion.ui.screens.card_entry import fill_card_entry
from companion.ui.screens.dialogs import tell_trouble
from companion.ui.screens.faces import deck_choice
from companion.ui.screens.level_lists import LevelPicker, draw_named_level
from companion.ui.screens.misread import Misread
from companion.ui.shell import Shell
from companion.ui.theme import GOLD, u
from companion.wording.language import _


class Check(Page):
    def __init__(self, shell: Shell, level: Level | None = None) -> None:
        super().__init__(shell)
        services = shell.services
        deck, table = services.preferences.deck, services.preferences.table
        self.edition, usual = services.usual_level()
        gentle = services.preferences.settings.gentle
        self.seen = LevelCheck(level or usual, deck, table, services.viewfinder(), services.jobs, gentle)
        self.tapped = TappedCards(self.seen.level, copies=deck.copies or 8, gentle=gentle)
        self.deck = DeckChoice(deck.colours)
        for model in (self.seen, self.seen.viewfinder, self.tapped, self.deck):
            model.changed = self.changed
        self.by_camera = services.has_camera
        self._frame: tuple[Point, Point] | None = None
        services.game.hold_fouls(True)
        if self.by_camera:
            self.seen.look()

    def closed(self) -> None:
        self.shell.services.game.hold_fouls(False)
        self.seen.forget()

    def build(self) -> None:
        super().build()
        picture = self.ids.picture
        picture.tapped, picture.dragged, picture.overlay = self.seen.tap, self._drag, self._draw_frame
        # Only one of the two is in the view at a time, and Kivy's ids would not keep the other alive.
        self._camera_part, self._tap_part = self.ids.camera_part.__self__, self.ids.tap_part.__self__

    def refresh(self) -> None:
        ids = self.ids
        ids.modes.show(self.by_camera, self._modes)
        ids.body.show(self.by_camera, lambda camera: [self._camera_part if camera else self._tap_part])
        if self.by_camera:
            ids.picture.show(self.seen.photo, self.seen.cards)
            ids.correct.enabled = bool(self.seen.read_cards)
            ids.level.show(self.seen.level, lambda level: [self._level_button(level)])
            ids.verdict.show(self.seen.message, lambda message: [Banner(message)])
        else:
            level = sized(self._level_button(self.tapped.level), height=84)
            fill_card_entry(self._tap_part, self.tapped, self.deck, self.wide, level)

    def correct(self) -> None:
        """The deck learns the card, and the same picture is read again."""
        services, cards, picture = self.shell.services, self.seen.read_cards, self.seen.picture

        def corrected(read: ReadCard, card: Card | None) -> None:
            if card and picture is not None:
                services.learn_card(picture, read.outline, card, partial(tell_trouble, self.shell), learned)

        def learned() -> None:
            self.seen.read_with(services.preferences.deck)

        blamed = [card.outline for card in self.seen.cards if card.mood is not Mood.PLAIN]
        chosen = next((card for card in cards if card.outline in blamed), cards[0])
        deck = deck_choice(services.preferences.deck, chosen.card)
        self.shell.open(Misread(self.shell, cards, chosen, deck, corrected))

    def _modes(self, by_camera: bool) -> list[Widget]:
        words = (_("Camera"), _("Tap cards")) if self.wide else ("", "")
        has_camera = self.shell.services.has_camera
        return [
            option(words[0], self._use_camera, by_camera, icon="camera", name="camera", enabled=has_camera),
            option(words[1], self._use_taps, not by_camera, icon="finger", name="tap cards"),
        ]

    def _level_button(self, level: Level) -> Button:
        picker = partial(LevelPicker, self.shell, self.edition, self._set_level)

        def paint(pen: Pen, box: Box) -> None:
            rest, right = box.cut_left(box.width - u(28))
            draw_named_level(pen, rest.inset(0, u(2)), level=level)
            pen.icon("pencil", right.middle, u(22), GOLD)

        return Button(action=lambda: self.shell.open(picker()), name="level", paint=paint)

    def _set_level(self, level: Level) -> None:
        self.seen.set_level(level)
        self.tapped.set_level(level)

    def _use_camera(self) -> None:
        self.by_camera = True
        self.seen.look()

    def _use_taps(self) -> None:
        """What the camera has read is taken along, so that a misread card can be put right."""
        if self.by_camera and 0 < len(self.seen.groups) <= len(self.seen.level.parts):
            self.tapped.groups = self.seen.groups
        self.by_camera = False
        self.tapped.set_level(self.seen.level)

    def _drag(self, start: Point, end: Point, finished: bool) -> None:
        self._frame = None if finished else (start, end)
        self.ids.picture.redraw()
        if finished:
            self.seen.frame(start, end)

    def _draw_frame(self, pen: Pen) -> None:
        if self._frame:
            self.ids.picture.draw_frame(pen, *self._frame)
