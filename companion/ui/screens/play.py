"""The game in play. Whose turn it is and the ladder are always in view, round the presenter's scene."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from kivy.uix.widget import Widget

from companion.presenter import events
from companion.presenter.commands import SetPaused
from companion.presenter.views import GameView, Mood, Notice, Offer, SceneKind
from companion.ui.kit.banner import Banner
from companion.ui.kit.boxes import Column, Drawing, Row, Text, bar, grid, sized
from companion.ui.kit.buttons import Button, icon_button
from companion.ui.models.photo import PhotoMaker
from companion.ui.page import Page, View
from companion.ui.screens import results, rulings, table_parts
from companion.ui.screens.camera_view import CameraView
from companion.ui.screens.celebration import Celebration
from companion.ui.screens.game_menu import GameMenu
from companion.ui.screens.ladder import Ladder, ladder_stones
from companion.ui.screens.level_question import level_question
from companion.ui.screens.move_entry import MoveEntry
from companion.ui.screens.rematch import rematch
from companion.ui.screens.story import StoryPage
from companion.ui.screens.turn_scene import TurnScene, enter_move, player_button
from companion.ui.screens.turn_sign import TurnSign
from companion.ui.shell import Shell
from companion.ui.theme import GOLD, MUTED, RAISED, u
from companion.wording.language import _

# What a scene shows, and its buttons.
Parts = tuple[Iterable[Widget | None], Sequence[Widget]]


class Play(Page):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.game = shell.services.game
        self._photos = PhotoMaker(shell.services.jobs, self.changed)
        self.game.listeners.append(self._follow)

    def closed(self) -> None:
        self.game.listeners.remove(self._follow)

    def build(self) -> None:
        shell = self.shell
        self.sign, self.ladder = sized(TurnSign(), height=84), Ladder()
        self._turn, self._body, self._foot = TurnScene(shell), Column(gap=4), Row(gap=4)
        self._shown: object = None
        self._undo = icon_button("undo", self.game.undo)
        self._camera = icon_button("camera", lambda: shell.open(CameraView(shell)))
        foot = bar(
            icon_button("menu", lambda: shell.open(GameMenu(shell))),
            self._undo,
            self._camera,
            self._foot,
            gap=4,
        )
        self.view = View(page=self, gap=6)
        if self.wide:
            self.view.orientation = "horizontal"
            self.view.hold(Column(self.sign, self._body, foot, gap=6), sized(self.ladder, width=112))
        else:
            self.view.hold(self.sign, sized(self.ladder, height=96), self._body, foot)

    def refresh(self) -> None:
        view = self.game.view
        self._undo.enabled = view is not None and view.can_undo
        self._camera.enabled = self.shell.services.has_camera
        if view is None:
            self._show(None, lambda: ((), ()))
            return
        self.sign.show(view.headline, next((p for p in view.players if p.name == view.headline.player), None))
        self.ladder.show(ladder_stones(view), view.goal)
        self._show_scene(view)
        if view.scene is SceneKind.TURN:
            self._turn.show(view)
            self._foot.show(view.status, _status_line)

    def _show_scene(self, view: GameView) -> None:
        """Each scene names what it depends on. The commands in a view are left out, as they change often."""
        shell, scene, foul, question = self.shell, view.scene, view.foul, view.question
        if scene is SceneKind.FOUL and foul:
            seen = self.game.snapshot.pictures.get(foul.id)
            photo = self._photos.photo(seen.picture) if seen else None
            shown = foul.id, foul.title, foul.text, foul.steps, foul.track, photo
            self._show(shown, partial(rulings.foul_scene, shell, foul, seen, photo))
        elif scene is SceneKind.QUESTION and question:
            self._show((question.id, question.text), partial(rulings.question_scene, shell, view, question))
        elif scene is SceneKind.ROUND_END and (end := view.round_end):
            self._show((end.advances, end.advice, end.provisional), partial(self._round_end, view))
        elif scene is SceneKind.LEVEL_TO_ASK and (asked := view.level_question):
            self._show(asked, partial(level_question, shell, view.state.setup.edition, asked))
        elif scene is SceneKind.LEVELS_ONLY:
            notice = view.notice if view.notice and view.notice.icon == "undo" else None
            if warning := self.game.update.storage_warning:
                notice = Notice("", warning, Mood.BAD, "warning")
            self._show((view.players, notice), partial(self._levels, view, notice))
        elif scene is SceneKind.VICTORY:
            self._show((scene, view.players), partial(self._victory, view))
        else:
            self._show(scene, self._paused if scene is SceneKind.PAUSE else lambda: ([self._turn.widget], ()))

    def _show(self, shown: object, make: Callable[[], Parts]) -> None:
        """A wide screen has room for the scene's buttons at the foot."""
        if shown == self._shown:
            return
        self._shown = shown
        body, buttons = make()
        self._body.hold(*body)
        self._foot.show(object(), lambda _new: buttons if self.wide else ())
        if buttons and not self.wide:
            self._body.add([bar(*buttons, height=66, gap=4)])

    def _follow(self) -> None:
        self.changed()
        if self.view is None or self.shell.page is not self:
            return
        kinds = {type(event) for event in self.game.events}
        if events.GameWon in kinds:
            Celebration(self.view, 90, 4.5)
        elif events.RoundEnded in kinds:
            Celebration(self.view, 45, 2.2)
        elif events.LevelLaid in kinds:
            Celebration(self.view, 30, 1.8, medal_on=self._turn.stage)

    def _levels(self, view: GameView, notice: Notice | None) -> Parts:
        record = partial(enter_move, self.shell, MoveEntry.round)
        columns = 2 if self.wide and len(view.players) > 3 else 1
        players = grid((player_button(self.shell, each) for each in view.players), columns, gap=4)
        banner = sized(Banner(notice), height=56) if notice else None
        return [players, banner], [Button(_("Record the round"), record, "flag", fill=GOLD, points=24)]

    def _paused(self) -> Parts:
        sign = Drawing(lambda pen, box: pen.icon("pause", box.middle, u(110), MUTED))
        text = Text(_("The game is paused. Leave the cards as they lie."), 24, align="center")
        go_on = Button(_("Play on"), partial(self.game.send, SetPaused, False), "play", fill=GOLD, points=24)
        return [sign, sized(text, height=110)], [go_on]

    def _round_end(self, view: GameView) -> Parts:
        assert view.round_end is not None
        buttons = [self._button(offer) for offer in view.round_end.offers]
        return results.round_end(view.round_end, view.players, self.wide), buttons

    def _button(self, offer: Offer) -> Button:
        assert offer.command is not None
        send = partial(self.game.send, type(offer.command))
        return Button(offer.text, send, offer.icon, fill=GOLD if offer.main else RAISED)

    def _victory(self, view: GameView) -> Parts:
        def go_home() -> None:
            self.game.leave()
            self.shell.go_home()

        winner = next(each for each in view.players if each.name == view.state.winner)
        buttons = [
            Button(_("Home"), go_home, "home"),
            Button(_("The story"), lambda: self.shell.open(StoryPage(self.shell, view.game_id)), "chart"),
            Button(_("Rematch"), partial(rematch, self.shell), "again", fill=GOLD),
        ]
        return [results.victory(winner, view.players, self.wide)], buttons


def _status_line(status: Notice) -> list[Widget]:
    return [Drawing(partial(table_parts.draw_status, message=status))]
