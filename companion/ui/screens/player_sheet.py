"""Setting by hand what the table knows better about one player, and changing who sits where."""

from collections.abc import Callable
from functools import partial

from kivy.uix.widget import Widget

from companion.presenter.players import stone_colours
from companion.rules import Entrant, Level, State, moves
from companion.rules.editions import PLAYER_COUNTS
from companion.rules.setup import HAND_SIZES
from companion.rules.track import FIELDS, free_fields
from companion.ui.kit.boxes import Column, Drawing, Paragraph, bar, grid, sized
from companion.ui.kit.buttons import Button, icon_button, stepper, switch
from companion.ui.kit.scroll import FittedRows
from companion.ui.models.seating import joining, moved_on, seats_of
from companion.ui.page import TitledPage
from companion.ui.screens.dialogs import Menu, Option, closing, confirm
from companion.ui.screens.level_editor import LevelEditor
from companion.ui.screens.level_lists import draw_named_level
from companion.ui.screens.move_entry import MoveEntry
from companion.ui.screens.move_sheets import draw_name
from companion.ui.screens.people_parts import choose_person
from companion.ui.screens.seat_notice import seat_notice
from companion.ui.shell import Shell
from companion.ui.theme import MUTED, PANEL, TOUCH
from companion.wording.language import _


def name_level(shell: Shell, side: int, number: int, level: Level) -> None:
    """It holds for this game, and is remembered for the next ones."""
    if state := shell.services.game.state:
        shell.services.preferences.confirm_levels(state.setup.edition, side, {number: level})
        shell.services.game.play(moves.NameLevel(side, number, level))


class GameSheet(TitledPage):
    """A page that follows the game."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.game = shell.services.game
        self.game.listeners.append(self._follow)
        self._shown: object = None

    def closed(self) -> None:
        self.game.listeners.remove(self._follow)

    def shown(self) -> object:
        """What of the snapshot the page depends on."""
        return self.game.state

    def offer(self, move: moves.Move) -> None:
        if self.game.state:
            MoveEntry(self.shell, self.game.state, self.game.play).offer(move)

    def _follow(self) -> None:
        if self._shown != self.shown():
            self._shown = self.shown()
            self.changed()


class PlayerSheet(GameSheet):
    def __init__(self, shell: Shell, name: str) -> None:
        super().__init__(shell)
        self.name = name

    def title(self) -> str:
        return self.name

    def content(self) -> list[Widget | None]:
        state, name = self.game.state, self.name
        if state is None or name not in state.names or state.winner:
            return []
        player, level = state.player(name), state.level_of(name)
        editor = partial(name_level, self.shell, player.side, player.level)
        title = _("Level {number}").format(number=player.level)
        shown = Button(
            _("Copy it from your level card"),
            lambda: self.shell.open(LevelEditor(self.shell, title, level, editor)),
            "pencil",
            fill=PANEL,
            paint=partial(draw_named_level, level=level) if level else None,
        )
        counts = Column(
            sized(shown, height=120),
            stepper(
                _("Level"),
                player.level,
                state.setup.levels_played,
                lambda n: self.offer(moves.SetLevel(name, n)),
            ),
            stepper(
                _("Cards in hand"), player.hand, HAND_SIZES, lambda n: self.offer(moves.SetHand(name, n))
            ),
            self._field_or_skip(state),
            Widget(),
        )
        return [
            self.split(
                counts, Column(grid(self._buttons(state), 1, 56), Widget()), 0.52 if self.wide else 0.48
            )
        ]

    def _field_or_skip(self, state: State) -> Widget:
        name, field = self.name, state.player(self.name).field
        if field is None:
            skipped = state.player(name).skipped
            return switch(_("A Skip lies here"), skipped, lambda on: self.offer(moves.SetSkipped(name, on)))
        free = free_fields(field, [each.field for each in state.players if each.field])

        def step(wanted: int) -> None:
            self.offer(moves.SetField(name, free[0] if wanted > field else free[-1]))

        return stepper(_("Fields from the start"), field, range(-1, len(FIELDS) + 1), step)

    def _buttons(self, state: State) -> list[Widget]:
        name = self.name

        def does(move: moves.Move) -> Callable[[], None]:
            return partial(closing, self, self.offer, move)

        enter = partial(MoveEntry(self.shell, state, self.game.play).lay, player=name)
        question = _("{name} leaves the game?").format(name=name)
        text = _("Their cards go under the draw pile.")
        leave = partial(confirm, self.shell, question, text, _("Leave"), does(moves.Leave(name)))
        return [
            Button(_("Plays next"), does(moves.SetTurn(name)), "play"),
            Button(_("Is the dealer"), does(moves.SetDealer(name)), "cards", enabled=state.dealer != name),
            Button(_("Enter what lies on the table"), enter, "pencil"),
            Button(
                _("Takes the level back"),
                does(moves.TakeBackLevel(name)),
                "undo",
                enabled=state.player(name).laid,
            ),
            Button(_("Leaves the game"), leave, "door", enabled=len(state.players) - 1 in PLAYER_COUNTS),
        ]


class SeatsPage(GameSheet):
    def title(self) -> str:
        return _("Seats")

    def tools(self) -> list[Widget | None]:
        room = self.game.state is not None and len(self.game.state.players) + 1 in PLAYER_COUNTS
        return [sized(Button(_("Add a player"), self._add, "plus", enabled=room), width=230)]

    def content(self) -> list[Widget | None]:
        state = self.game.state
        if state is None:
            return []
        colours, rows = stone_colours(state), []
        seats = seats_of(state)
        for player in sorted(state.players, key=lambda each: seats[each.name]):
            seat = _("Seat {number}").format(number=seats[player.name])
            rows.append(
                bar(
                    Drawing(
                        partial(
                            draw_name,
                            name=player.name,
                            colour=colours[player.name],
                            symbol=self.game.symbols.get(colours[player.name]),
                        )
                    ),
                    sized(
                        Button(seat, partial(self._choose, state, player.name), name=f"seat {player.name}"),
                        width=130,
                    ),
                    icon_button("pencil", partial(self._edit, player.name), name=f"edit {player.name}"),
                    height=54,
                )
            )
        advice = _("Seats count clockwise. Laid cards and the discard pile move with their player.")
        levels_only = self.game.view and self.game.view.levels_only
        notice = None if levels_only else seat_notice(self.shell, seats)
        return [notice or Paragraph(advice, 16, colour=MUTED), FittedRows(rows, TOUCH, 54, gap=6)]

    def _edit(self, name: str) -> None:
        self.shell.open(PlayerSheet(self.shell, name))

    def _choose(self, state: State, name: str) -> None:
        options = []
        for seat in range(1, PLAYER_COUNTS[-1] + 1):
            holder = next((each for each, own in seats_of(state).items() if own == seat), None)
            text = _("Seat {number}").format(number=seat) + (f": {holder}" if holder else "")
            options.append(
                Option(text, partial(self.offer, moved_on(state, name, seat)), enabled=holder != name)
            )
        self.shell.open(Menu(self.shell, _("Where does {name} sit now?").format(name=name), options))

    def _add(self) -> None:
        choose_person(self.shell, self.game.state.names if self.game.state else (), self._join)

    def _join(self, name: str) -> None:
        household = self.shell.services.household
        household.add(name)
        person = household.people.find(name)
        if self.game.state:
            entrant = Entrant(person.name, person.side, colour=person.colour) if person else Entrant(name)
            self.offer(joining(self.game.state, entrant))
