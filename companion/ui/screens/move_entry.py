"""Entering a move by touch, for the turn in play or in place of a past one."""

from collections.abc import Callable, Sequence
from functools import partial

from kivy.uix.widget import Widget
from msgspec.structs import replace

from companion.presenter.fields import reach, reach_text
from companion.presenter.move_doubts import MoveDoubt, Objection, examine
from companion.presenter.players import group_views
from companion.presenter.views import GroupView
from companion.rules import Card, State, Step, accepted_cards, legal_moves, moves
from companion.ui.kit.boxes import in_rows
from companion.ui.kit.buttons import Button
from companion.ui.kit.scroll import FittedRows
from companion.ui.models.deck_choice import DeckChoice
from companion.ui.models.tapped_cards import TappedCards
from companion.ui.page import TitledPage
from companion.ui.screens.card_picker import CardPicker
from companion.ui.screens.dialogs import Dialog, Menu, Option, closing, tell
from companion.ui.screens.move_sheets import AddToGroup, DiceEntry, LayLevel, RoundEntry
from companion.ui.screens.table_parts import draw_explained, group_list
from companion.ui.shell import Shell
from companion.ui.theme import GOLD, RAISED
from companion.wording.actions import action_text
from companion.wording.language import _
from companion.wording.moves import move_text


class MoveEntry:
    """Each method opens what is needed to complete one kind of move in `state`, and ends in `submit`."""

    def __init__(self, shell: Shell, state: State, submit: Callable[[moves.Move], object]) -> None:
        self.shell, self.state, self._submit = shell, state, submit

    def offer(self, move: moves.Move) -> None:
        """Submits the move, once any doubt about it is settled."""
        gentle = self.shell.services.preferences.settings.gentle
        found = examine(self.state, move, gentle)
        if found is None:
            self._submit(move)
        elif isinstance(found, MoveDoubt):
            self._menu(found.question, found.answers)
        else:
            self._object(move, found)

    def _object(self, move: moves.Move, objection: Objection) -> None:
        options = []
        if objection.overruled:
            options.append(Option(_("Let it stand"), partial(self._submit, objection.overruled)))
        if isinstance(move, moves.Lay | moves.SetGroups):
            # One slip of the finger must not cost all the cards that were entered.
            options.append(Option(_("Change"), self.editor_for(move), fill=GOLD))
        if objection.overruled:
            options.append(Option(_("Take it back"), fill=RAISED if len(options) > 1 else GOLD))
        if options:
            gentle = self.shell.services.preferences.settings.gentle
            title, icon = (_("A hint"), "bulb") if gentle else (_("Against the rules"), "warning")
            self.shell.open(Dialog(self.shell, title, objection.reason, options, icon))
        else:
            tell(self.shell, _("That is not possible"), objection.reason)

    def dice(self) -> None:
        self.shell.open(DiceEntry(self.shell, lambda dice: self.offer(moves.Roll(dice))))

    def field(self) -> None:
        self.shell.open(FieldEntry(self.shell, self.state, self.offer))

    def lay(self, groups: Sequence[Sequence[Card]] = (), player: str | None = None) -> None:
        """With `player`, it enters what lies before them already."""
        setup, level = self.state.setup, self.state.level_of(player or self.state.current.name)
        if level is None:
            tell(self.shell, _("That is not possible"), _("Copy the level from the level card first."))
            return
        deck = DeckChoice.of(setup)
        copies, gentle = setup.copies(Card(deck.colour, 1)), self.shell.services.preferences.settings.gentle
        cards = TappedCards(
            level, groups, joker_groups=setup.house.joker_groups, copies=copies, gentle=gentle
        )
        make = partial(moves.SetGroups, player) if player else moves.Lay
        self.shell.open(LayLevel(self.shell, cards, deck, lambda laid: self.offer(make(laid))))

    def add(self) -> None:
        self.shell.open(GroupEntry(self.shell, group_views(self.state), self.add_to))

    def add_to(self, group: GroupView) -> None:
        number = group.number
        if number is None:
            return

        def add(card: Card | None) -> None:
            if card:
                self.offer(moves.Add(card, group.owner, number))

        fitting = accepted_cards(self.state)[group.owner, number]
        other = partial(self.card, _("Which card is added?"), add)
        self.shell.open(AddToGroup(self.shell, group, fitting, add, other))

    def card(self, title: str, pick: Callable[[Card | None], object], *, unseen: bool = False) -> None:
        self.shell.open(CardPicker(self.shell, title, DeckChoice.of(self.state.setup, unseen=unseen), pick))

    def skip(self) -> None:
        targets = legal_moves(self.state).skip_targets
        view = self.shell.services.game.view
        symbols = {each.name: each.symbol or "" for each in view.players} if view else {}
        options = [
            Option(name, partial(self.offer, moves.PlaySkip(name)), symbols.get(name, "")) for name in targets
        ]
        self.shell.open(Menu(self.shell, _("Who misses a turn?"), options))

    def master(self) -> None:
        self._legal(_("Which card is played?"), moves.PlayMaster)

    def round(self) -> None:
        self.shell.open(RoundEntry(self.shell, self.state, self.offer))

    def editor_for(self, move: moves.Move) -> Callable[[], object] | None:
        """What enters another move in place of this one."""
        move = move.move if isinstance(move, moves.Overrule) else move
        title = _("Which card was it?")
        match move:
            case moves.Lay(groups) | moves.SetGroups(groups=groups):
                player = move.player if isinstance(move, moves.SetGroups) else None
                return partial(self.lay, [[card.plain for card in cards] for cards in groups], player)
            case moves.Add() | moves.TurnUp():
                return partial(
                    self.card, title, lambda card: self.offer(replace(move, card=card)) if card else None
                )
            case moves.Discard():
                return partial(self.card, title, lambda card: self.offer(moves.Discard((card,))), unseen=True)
            case moves.Swap() | moves.Take() | moves.PlayMaster():
                return partial(self._legal, _("What happened?"), type(move))
        editors: dict[type[moves.Move], Callable[[], object]] = {
            moves.Roll: self.dice,
            moves.MoveTo: self.field,
            moves.Choose: self.field,
            moves.PlaySkip: self.skip,
            moves.EndRound: self.round,
        }
        return editors.get(type(move))

    def _legal(self, title: str, kind: type[moves.Move]) -> None:
        found = (move for move in legal_moves(self.state) if isinstance(move, kind))
        self._menu(title, {move_text(move, self.state.turn): move for move in found})

    def _menu(self, title: str, answers: dict[str, moves.Move]) -> None:
        options = [Option(text, partial(self.offer, move)) for text, move in answers.items()]
        self.shell.open(Menu(self.shell, title, options))


class FieldEntry(TitledPage):
    """The fields that an unseen roll may have reached, or the actions that may be named."""

    def __init__(self, shell: Shell, state: State, submit: Callable[[moves.Move], object]) -> None:
        super().__init__(shell)
        self._state, self._submit = state, submit

    def title(self) -> str:
        return _("Which action?") if self._state.step is Step.CHOOSE else _("Which field?")

    def content(self) -> list[Widget | None]:
        legal, buttons = legal_moves(self._state), []
        for field, move in zip(reach(self._state), legal.moves, strict=False):
            action, title = field.action, reach_text(field, self._state.step)
            paint = partial(draw_explained, icon=action.value, title=title, text=action_text(action))
            buttons.append(Button(title, partial(closing, self, self._submit, move), paint=paint))
        return [FittedRows(in_rows(buttons, 2 if self.wide else 1, gap=4), 88, 130, gap=4)]


class GroupEntry(TitledPage):
    def __init__(
        self, shell: Shell, groups: Sequence[GroupView], pick: Callable[[GroupView], object]
    ) -> None:
        super().__init__(shell)
        self._groups, self._pick = groups, pick

    def title(self) -> str:
        return _("Add to which group?")

    def content(self) -> list[Widget | None]:
        return [
            group_list(self._groups, partial(closing, self, self._pick), self.shell.services.game.symbols)
        ]
