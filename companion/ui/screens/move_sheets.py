"""The pages on which dice, a level, an added card or a round's outcome are entered."""

from collections.abc import Callable, Sequence
from functools import partial

from kivy.uix.widget import Widget

from companion.presenter.views import GroupView
from companion.rules import Card, Fit, State, moves
from companion.rules.track import PIPS, Dice
from companion.ui.kit.boxes import Column, Drawing, Text, bar, grid, in_rows, sized
from companion.ui.kit.buttons import Button, choice, done_button
from companion.ui.kit.pen import Box, Pen
from companion.ui.kit.pieces import draw_cards, draw_die, draw_stone
from companion.ui.kit.scroll import FittedRows
from companion.ui.models.deck_choice import DeckChoice
from companion.ui.models.round_outcome import PlayerOutcome, RoundOutcome
from companion.ui.models.tapped_cards import TappedCards
from companion.ui.page import TitledPage
from companion.ui.screens.card_entry import fill_card_entry
from companion.ui.screens.card_picker import CardKey
from companion.ui.screens.dialogs import closing
from companion.ui.screens.level_lists import draw_named_level
from companion.ui.shell import Shell
from companion.ui.theme import GOLD, RAISED, u
from companion.wording.language import _


class DiceEntry(TitledPage):
    def __init__(self, shell: Shell, done: Callable[[Dice | None], object]) -> None:
        super().__init__(shell)
        self._done = done
        self.first: int | None = None

    def title(self) -> str:
        return _("The second die") if self.first else _("The first die")

    def tools(self) -> list[Widget | None]:
        first = Button("", self._forget, name="first die", paint=partial(draw_die, value=self.first))
        unseen = Button(_("Not seen"), partial(closing, self, self._done, None))
        return [sized(first, width=60) if self.first else sized(unseen, width=150)]

    def content(self) -> list[Widget | None]:
        def paint(pen: Pen, box: Box, pips: int) -> None:
            draw_die(pen, box.inset(u(22)), pips)

        keys = [
            Button("", partial(self._tap, n), name=f"die {n}", paint=partial(paint, pips=n), repeats=True)
            for n in PIPS
        ]
        return [grid(keys, 3 if self.wide else 2)]

    def _forget(self) -> None:
        self.first = None
        self.changed()

    def _tap(self, pips: int) -> None:
        if self.first:
            closing(self, self._done, (self.first, pips))
        self.first = pips
        self.changed()


class LayLevel(TitledPage):
    def __init__(
        self,
        shell: Shell,
        cards: TappedCards,
        deck: DeckChoice,
        done: Callable[[tuple[tuple[Card, ...], ...]], object],
    ) -> None:
        super().__init__(shell)
        self.cards, self.deck, self._done = cards, deck, done
        cards.changed = deck.changed = self.changed

    def title(self) -> str:
        return _("Lay level")

    def tools(self) -> list[Widget | None]:
        fill = GOLD if isinstance(self.cards.result, Fit) else RAISED
        finish = partial(closing, self, self._done, self.cards.laid)
        return [done_button(finish, fill=fill, enabled=bool(self.cards.laid))]

    def content(self) -> list[Widget | None]:
        holder = Column()
        level = sized(Drawing(partial(draw_named_level, level=self.cards.level)), height=80)
        fill_card_entry(holder, self.cards, self.deck, self.wide, level)
        return [holder]


class AddToGroup(TitledPage):
    """Offers the cards that fit. `other` is for one that does not, which the table may let stand."""

    def __init__(
        self,
        shell: Shell,
        group: GroupView,
        fitting: Sequence[Card],
        add: Callable[[Card], object],
        other: Callable[[], object],
    ) -> None:
        super().__init__(shell)
        self._group, self._fitting, self._add, self._other = group, fitting, add, other

    def title(self) -> str:
        return _("Which card is added?")

    def tools(self) -> list[Widget | None]:
        return [sized(Button(_("Another"), partial(closing, self, self._other)), width=130)]

    def content(self) -> list[Widget | None]:
        keys = [CardKey(card, partial(closing, self, self._add, card)) for card in self._fitting]
        return [
            sized(Drawing(partial(draw_cards, cards=self._group.cards)), height=90),
            sized(Text(f"{self._group.owner}: {self._group.accepts}", 21, align="center"), height=40),
            FittedRows(in_rows(keys, max(1, min(len(keys), 8 if self.wide else 4)), gap=4), 80, 230, gap=4),
        ]


class RoundEntry(TitledPage):
    def __init__(self, shell: Shell, state: State, done: Callable[[moves.Move], object]) -> None:
        super().__init__(shell)
        self.outcome, self._done = RoundOutcome(state, self.changed), done

    def title(self) -> str:
        return _("How did the round end?")

    def tools(self) -> list[Widget | None]:
        finish = partial(closing, self, self._done, self.outcome.move)
        return [done_button(finish, enabled=self.outcome.complete)]

    def content(self) -> list[Widget | None]:
        outcome = self.outcome
        outcomes = {
            PlayerOutcome.STAYED: _("Not laid"),
            PlayerOutcome.LAID: _("Laid"),
            PlayerOutcome.OUT: _("Went out"),
        }
        rows: list[Widget | None] = []
        for name, own in outcome.outcomes.items():
            colour = outcome.colours[name]
            symbol = self.shell.services.game.symbols.get(colour)
            who = Drawing(partial(draw_name, name=name, colour=colour, symbol=symbol))
            buttons = choice(outcomes, own, partial(outcome.set, name))
            for button, value in zip(reversed(buttons.children), outcomes, strict=True):
                button.name = f"{name} {value.name.lower()}"
            if self.wide:
                buttons.size_hint_x = 1.6
                rows.append(bar(who, sized(buttons, height=58), height=58))
            else:
                rows.append(sized(Column(who, sized(buttons, height=58), gap=4), height=102))
        return [*rows, Widget()]


def draw_name(pen: Pen, box: Box, name: str, colour: str, symbol: str | None = None) -> None:
    left, rest = box.cut_left(u(36), u(10))
    draw_stone(pen, left.middle, u(34), colour, symbol)
    pen.text(name, rest, 23, bold=True, align="left")
