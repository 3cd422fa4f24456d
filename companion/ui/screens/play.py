"""The game in play. What it shows follows from the latest snapshot alone, so it clears by itself."""

from collections.abc import Callable, Iterable
from functools import partial

from kivy.uix.widget import Widget

from companion.referee.ruling import Ruling
from companion.rules import Level, State, Step, moves
from companion.ui.kit.banner import Banner
from companion.ui.kit.boxes import Drawing, Text, bar, grid, sized
from companion.ui.kit.buttons import Button
from companion.ui.models import play_view
from companion.ui.models.message import Message
from companion.ui.models.photo import Darkroom
from companion.ui.models.play_view import Deed, Entry, Goal, GroupView, Headline, PlayerLine, TrackView
from companion.ui.models.scenes import Climb, RoundView, Scene, Scenes, climbs, round_view
from companion.ui.page import Page
from companion.ui.screens import results, rulings, table_parts
from companion.ui.screens.camera_view import CameraView
from companion.ui.screens.dialogs import tell
from companion.ui.screens.game_menu import GameMenu
from companion.ui.screens.level_editor import LevelEditor
from companion.ui.screens.move_entry import MoveEntry
from companion.ui.screens.player_sheet import PlayerSheet, name_level
from companion.ui.screens.track import TrackDrawing
from companion.ui.shell import Shell
from companion.ui.theme import GOLD, MUTED, Tone, u
from companion.wording.language import _

Widgets = Iterable[Widget | None]


class Play(Page):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.game = shell.services.game
        self.scenes = Scenes()
        self._darkroom = Darkroom(shell.services.chores, self.changed)
        self.game.listeners.append(self.changed)
        self.pause(False)

    def closed(self) -> None:
        self.game.listeners.remove(self.changed)
        self.game.live.pause(True)
        if self.game.state and self.game.state.winner:
            self.game.resume()

    def pause(self, paused: bool) -> None:
        """The camera rests too while only the levels are tracked."""
        self.game.live.pause(paused or self.shell.services.preferences.settings.levels_only)

    @property
    def levels_only(self) -> bool:
        setup = self.game.state.setup if self.game.state else None
        untaught = setup is not None and setup.has_board and setup.track is None
        return untaught or self.shell.services.preferences.settings.levels_only

    def open_menu(self) -> None:
        self.shell.open(GameMenu(self.shell, self))

    def open_camera(self) -> None:
        self.shell.open(CameraView(self.shell))

    def build(self) -> None:
        super().build()
        self._turn = self.ids.turn.__self__
        if not self.wide:
            # A tall screen has no room beside the name, so the buttons join the status line at the foot.
            foot = [self.ids[name].__self__ for name in ("menu", "status", "undo", "camera")]
            for widget in foot:
                widget.parent.remove_widget(widget)
                widget.size_hint_y = 1
            self.view.add_widget(bar(*foot, height=54))

    def refresh(self) -> None:
        snapshot, ruling, ids = self.game.snapshot, self.game.ruling, self.ids
        ids.undo.enabled = ruling is not None and snapshot.can_undo
        ids.camera.enabled = self.shell.services.has_camera
        if ruling is None:
            ids.body.show(None, lambda _view: [])
            return
        scene = self.scenes.scene(snapshot, ruling, self.levels_only)
        headline = play_view.headline(ruling, self.levels_only)
        status = (
            play_view.status(snapshot, ruling, self.shell.services.has_camera)
            if scene is Scene.TURN
            else None
        )
        ids.status.show(
            status, lambda view: [view and Drawing(partial(table_parts.draw_status, message=view))]
        )
        if scene is Scene.TURN:
            self._show_turn(ruling)
        elif scene is Scene.ROUND_END:
            view = round_view(ruling)
            headline = Headline(view.title)
            ids.body.show(view, self._round_end)
        elif scene is Scene.VICTORY:
            headline = Headline(_("The laurel wreath"))
            ids.body.show((ruling.state.current.name, climbs(ruling.state, snapshot.rounds)), self._victory)
        else:
            headline = play_view.foul_headline(ruling) if scene is Scene.FOUL else headline
            self._show_interruption(scene, ruling)
        ids.headline.show(headline, lambda view: [Drawing(partial(table_parts.draw_headline, headline=view))])

    def _show_interruption(self, scene: Scene, ruling: Ruling) -> None:
        body, state = self.ids.body, ruling.state
        if scene is Scene.FOUL:
            foul = ruling.fouls[0]
            seen = self.game.snapshot.pictures.get(foul.id)
            photo = self._darkroom.photo(seen.picture) if seen else None
            body.show((foul, photo), lambda _view: rulings.foul_scene(self.shell, state, foul, seen, photo))
        elif scene is Scene.QUESTION:
            body.show(ruling.question, partial(rulings.question_scene, self.shell, state))
        elif scene is Scene.LEVEL_TO_ASK:
            body.show(self.scenes.level_to_ask(state), lambda asked: self._ask_level(state, *asked))
        elif scene is Scene.LEVELS_ONLY:
            warning = self.game.snapshot.storage_warning
            body.show((play_view.player_lines(state, True), warning), lambda view: self._levels(*view))
        else:
            body.show(scene, self._paused)

    def _show_turn(self, ruling: Ruling) -> None:
        ids, snapshot = self.ids, self.game.snapshot
        ids.body.show(Scene.TURN, lambda _view: [self._turn])
        ids.stage.show(play_view.stage(ruling), self._stage)
        ids.players.show(play_view.player_lines(ruling.state, False), partial(map, self._player))
        deeds = play_view.deeds(ruling, by_camera=play_view.camera_leads(snapshot, ruling))
        news = play_view.news(snapshot, ruling)
        explained = any(deed.detail for deed in deeds)
        ids.news.show(news, lambda message: [Banner(message)] if message else [])
        ids.news.height = u(0 if news is None else 52 if explained else 124 if news.tone is Tone.GOOD else 84)
        ids.deeds.show(deeds, lambda view: table_parts.deed_buttons(view, self._do))
        ids.deeds.height = u((104 if news else 124) if explained else 56)
        if not self.wide:
            players = len(ruling.state.players)
            ids.players.height = u(min(120 * players, 240 + 18 * players))

    def _stage(self, view: TrackView | Goal | tuple[GroupView, ...]) -> Widgets:
        if isinstance(view, TrackView):
            return [TrackDrawing(view, self.shell.services.preferences.table)]
        if isinstance(view, Goal):
            return [table_parts.goal_drawing(view)]
        return [table_parts.group_list(view, self._tap_group)]

    def _player(self, line: PlayerLine) -> Widget:
        return table_parts.player_button(line, lambda: self.shell.open(PlayerSheet(self.shell, line.name)))

    def _levels(self, lines: tuple[PlayerLine, ...], warning: str | None) -> Widgets:
        record = Button(
            _("Record the round"), partial(self._enter, MoveEntry.round), "flag", fill=GOLD, points=24
        )
        players = grid(map(self._player, lines), 2 if self.wide and len(lines) > 3 else 1)
        banner = sized(Banner(Message("", warning, Tone.BAD, "warning")), height=60) if warning else None
        return [players, banner, sized(record, height=70)]

    def _paused(self, _scene: Scene) -> Widgets:
        sign = Drawing(lambda pen, box: pen.icon("pause", box.middle, u(110), MUTED))
        go_on = Button(_("Play on"), partial(self.pause, False), "play", fill=GOLD, points=24)
        text = Text(_("The game is paused. Leave the cards as they lie."), 24, align="center")
        return [sign, sized(text, height=90), sized(go_on, height=70)]

    def _round_end(self, view: RoundView) -> Widgets:
        live = self.game.live
        buttons = [Button(_("Next round"), self._next_round, "next", fill=GOLD)]
        if view.provisional:
            buttons = [
                Button(_("Not out"), lambda: live.not_out(self.game.snapshot.state_id)),
                Button(
                    _("Correct!"), lambda: live.confirm_round(self.game.snapshot.state_id), "tick", fill=GOLD
                ),
            ]
        return results.round_end(view, buttons, self.wide)

    def _next_round(self) -> None:
        self.scenes.seen_round = self.game.state.last_round if self.game.state else None
        self.changed()

    def _victory(self, view: tuple[str, tuple[Climb, ...]]) -> Widgets:
        home = Button(_("Home"), self.shell.go_home, "home", fill=GOLD)
        return [results.victory(*view, self.wide), bar(home, height=56)]

    def _ask_level(self, state: State, side: int, number: int) -> Widgets:
        suggestion = self.shell.services.preferences.listed_levels(state.setup.edition, side)[
            number - 1
        ].level
        named: Callable[[Level], None] = partial(name_level, self.shell, side, number)
        title = (
            _("Level {number} on the one-star side")
            if side == 1
            else _("Level {number} on the two-star side")
        )
        title = title.format(number=number)
        text = (
            _("Does your level card say the same?")
            if suggestion
            else _("Copy it from your level card, just once.")
        )

        def later() -> None:
            self.scenes.put_off.add((state.round, side, number))
            self.changed()

        def edit() -> None:
            self.shell.open(LevelEditor(self.shell, title, None, named))

        buttons = [Button(_("Later"), later), Button(_("Enter the level"), edit, fill=GOLD)]
        if suggestion:
            buttons[1:] = [
                Button(_("No"), edit),
                Button(_("Yes"), partial(named, suggestion), "tick", fill=GOLD),
            ]
        asked = sized(Banner(Message(title, text, Tone.DOUBT)), height=100 if self.wide else 150)
        return [asked, table_parts.goal_drawing(Goal(number, suggestion)), bar(*buttons, height=60)]

    def _tap_group(self, group: GroupView) -> None:
        if self.game.state and self.game.state.step in (Step.DRAW, Step.PLAY):
            self._enter(lambda entry: entry.add_to(group))

    def _do(self, deed: Deed) -> None:
        does = deed.does
        if does is Entry.JUDGE:
            self.game.live.judge_now()
        elif isinstance(does, Entry):
            self._enter(getattr(MoveEntry, does.name.lower()))
        else:
            self._enter(lambda entry: entry.offer(does))

    def _enter(self, begin: Callable[[MoveEntry], object]) -> None:
        state = self.game.state

        def submit(move: moves.Move) -> None:
            now = self.game.state
            if state and now and (now.round, now.turn) == (state.round, state.turn):
                self.game.play(move)
            else:
                tell(self.shell, _("The game has moved on"), _("The camera saw this turn end meanwhile."))

        if state:
            begin(MoveEntry(self.shell, state, submit))
