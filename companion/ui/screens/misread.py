"""Correcting a card that the camera misread."""

from collections.abc import Callable, Sequence
from functools import partial

from kivy.uix.widget import Widget

from companion.referee.ruling import ReadCard
from companion.rules import Card
from companion.ui.kit.boxes import Column, Row, Text, bar, grid, sized
from companion.ui.kit.buttons import Button
from companion.ui.kit.pen import Box, Pen
from companion.ui.kit.pieces import draw_cards
from companion.ui.models.deck_choice import DeckChoice
from companion.ui.page import TitledPage
from companion.ui.screens.card_picker import CardKey, card_keys
from companion.ui.screens.dialogs import closing
from companion.ui.shell import Shell
from companion.ui.theme import GOLD, MUTED, RAISED
from companion.wording.language import _

MOST_RIVALS = 3


class Misread(TitledPage):
    """The culprit is chosen already, so naming what it really is takes one more tap."""

    def __init__(
        self,
        shell: Shell,
        cards: Sequence[ReadCard],
        chosen: ReadCard,
        deck: DeckChoice,
        correct: Callable[[ReadCard, Card | None], object],
        *,
        or_none: bool = False,
        overlooked: Callable[[], object] | None = None,
    ) -> None:
        super().__init__(shell)
        self._overlooked = overlooked
        self._cards, self.chosen, self.deck, self._tell, self._or_none = cards, chosen, deck, correct, or_none
        self.deck.changed = self.changed

    def title(self) -> str:
        return _("Which card is it really?")

    def tools(self) -> list[Widget | None]:
        if self._overlooked:
            missing = Button(_("One is missing"), partial(closing, self, self._overlooked), points=17)
            return [sized(missing, width=150)]
        return [
            sized(Button(_("No card"), partial(self._correct, None), points=17), width=130)
        ] * self._or_none

    def content(self) -> list[Widget | None]:
        def paint(pen: Pen, box: Box, card: Card | None) -> None:
            draw_cards(pen, box, [card])

        read = [
            Button(
                action=partial(self._choose, each),
                name=f"read {each.card}",
                chosen=each is self.chosen,
                fill=GOLD if each is self.chosen else RAISED,
                paint=partial(paint, card=each.card),
            )
            for each in self._cards
        ]
        rivals = [CardKey(card, partial(self._correct, card)) for card in self.chosen.rivals[:MOST_RIVALS]]
        keys = card_keys(self.deck, self._correct, 9 if self.wide else 6)
        likely = None
        if rivals:
            likely = Text(_("Perhaps:"), colour=MUTED, align="right" if not self.wide else "center")
            likely = (
                sized(Column(sized(likely, height=50), *rivals), width=90)
                if self.wide
                else bar(likely, *rivals, height=70)
            )
        return [grid(read, 14 if self.wide else 8, 62, gap=4), (Row if self.wide else Column)(likely, keys)]

    def _choose(self, card: ReadCard) -> None:
        self.chosen = card
        self.deck.choose_colour(card.card.colour if card.card and card.card.colour else self.deck.colour)

    def _correct(self, card: Card | None) -> None:
        closing(self, self._tell, self.chosen, card)
