"""The play screen in an ordinary turn: the table, the buttons, and the players."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from kivy.uix.widget import Widget

from companion.presenter.commands import TipUnderstood
from companion.presenter.views import Form, GameView, GroupView, Mood, PlayerView, Tip, TrackView
from companion.rules import Level, State, Step, apply, moves
from companion.ui.kit.banner import Banner
from companion.ui.kit.boxes import Column, Row, bar, in_rows
from companion.ui.screens import table_parts
from companion.ui.screens.dialogs import tell
from companion.ui.screens.level_editor import LevelEditor
from companion.ui.screens.move_entry import MoveEntry
from companion.ui.screens.player_sheet import PlayerSheet, name_level
from companion.ui.screens.tip_card import tip_card
from companion.ui.screens.track import TrackDrawing
from companion.ui.shell import Shell
from companion.ui.theme import u
from companion.wording.language import _


class TurnScene:
    """Each part is built anew only when what it shows has changed."""

    def __init__(self, shell: Shell) -> None:
        self._shell, self._game = shell, shell.services.game
        self.stage, self._notice, self._offers = Row(), bar(), bar(gap=4)
        self._players = Column(gap=3)
        table = Column(self.stage, self._notice, self._offers, gap=4)
        if shell.wide:
            table.size_hint_x = 1.85
        else:
            self._players.size_hint_y = None
        self.widget = (Row if shell.wide else Column)(table, self._players, gap=6)

    def show(self, view: GameView) -> None:
        notice, explained = view.notice, any(offer.detail for offer in view.offers)
        self.stage.show((_on_stage(view), self._game.symbols), lambda shown: [self._stage(*shown)])
        self._notice.show(notice, lambda shown: [Banner(shown)] if shown else [])
        self._notice.height = u(
            0 if not notice else 50 if explained else 92 if notice.mood is Mood.GOOD else 80
        )
        faces = tuple((offer.text, offer.icon, offer.detail, offer.main) for offer in view.offers)
        self._offers.show(faces, lambda _faces: table_parts.offer_buttons(view.offers, self._choose_offer))
        self._offers.height = u((100 if notice else 116) if explained else 54)
        if view.tip:
            self._players.show(view.tip.title, lambda _title: self._tip(view.tip))
        else:
            self._players.show(view.players, self._player_rows)
        if not self._shell.wide:
            rows = (len(view.players) + 1) // 2
            self._players.height = u(250 if view.tip else 80 + 40 * rows)

    def _stage(
        self, shown: TrackView | tuple[GroupView, ...] | PlayerView, symbols: dict[str, str | None]
    ) -> Widget:
        if isinstance(shown, TrackView):
            return TrackDrawing(shown, self._shell.services.preferences.table, symbols)
        if isinstance(shown, PlayerView):
            return table_parts.goal_drawing(shown.number, shown.level)
        return table_parts.group_list(shown, self._tap_group, symbols)

    def _player_rows(self, players: Sequence[PlayerView]) -> Iterable[Widget]:
        buttons = [player_button(self._shell, each) for each in players]
        return buttons if self._shell.wide else in_rows(buttons, 2, gap=3)

    def _tip(self, tip: Tip | None) -> Iterable[Widget]:
        if tip and isinstance(command := tip.offer.command, TipUnderstood):
            yield tip_card(tip, partial(self._game.send, TipUnderstood, command.lesson))

    def _tap_group(self, group: GroupView) -> None:
        if self._game.state and self._game.state.step in (Step.DRAW, Step.PLAY):
            enter_move(self._shell, lambda entry: entry.add_to(group))

    def _choose_offer(self, index: int) -> None:
        view = self._game.view
        if view is None or index >= len(view.offers):
            return
        offer = view.offers[index]
        if offer.command:
            self._game.presenter.send(offer.command)
        elif offer.form is Form.LAY and view.state.level_of(view.state.current.name) is None:
            self._lay_unknown_level(view)
        elif offer.form:
            enter_move(self._shell, getattr(MoveEntry, offer.form.value))

    def _lay_unknown_level(self, view: GameView) -> None:
        player = view.state.current

        def named(level: Level) -> None:
            name_level(self._shell, player.side, player.level, level)
            known = apply(view.state, moves.NameLevel(player.side, player.level, level))
            if isinstance(known, State):
                enter_move(self._shell, MoveEntry.lay, known)

        title = _("Level {number}").format(number=player.level)
        self._shell.open(LevelEditor(self._shell, title, None, named))


def _on_stage(view: GameView) -> TrackView | tuple[GroupView, ...] | PlayerView:
    """The track while a field matters; else the groups, once there are any; else the track or the level."""
    laying = any(group.number is None for group in view.groups)
    if view.track and (not view.groups or (view.track.reached and not laying)):
        return view.track
    return view.groups or next(player for player in view.players if player.in_turn)


def player_button(shell: Shell, player: PlayerView) -> Widget:
    return table_parts.player_button(player, lambda: shell.open(PlayerSheet(shell, player.name)))


def enter_move(shell: Shell, begin: Callable[[MoveEntry], object], state: State | None = None) -> None:
    """The move is dropped, with a word, if its turn ends while it is being entered."""
    game = shell.services.game
    state = state or game.state

    def submit(move: moves.Move) -> None:
        now = game.state
        if state and now and (now.round, now.turn) == (state.round, state.turn):
            game.play(move)
        else:
            tell(shell, _("The game has moved on"), _("The camera saw this turn end meanwhile."))

    if state:
        begin(MoveEntry(shell, state, submit))
