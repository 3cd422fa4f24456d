"""The touchscreen's line to the presenter: the newest view, and the taps that go back."""

from collections.abc import Callable, Sequence
from functools import partial

from companion.live.snapshot import LiveSnapshot
from companion.presenter import commands
from companion.presenter.events import Event
from companion.presenter.presenter import Presenter
from companion.presenter.views import GameView, Update
from companion.referee.ruling import Ruling
from companion.rules import Setup, State
from companion.rules.moves import Move, SetTrack
from companion.rules.track import Track


class ShownGame:
    """Lives on the thread that draws, to which `post` hands a call. `listeners` hear of every update."""

    def __init__(
        self, presenter: Presenter, language: str, post: Callable[[Callable[[], object]], object]
    ) -> None:
        self.presenter, self.live = presenter, presenter.live
        self.update = Update(None)
        self.listeners: list[Callable[[], object]] = []
        # A game that has been left stays off the screen while the next one is being opened.
        self._left: int | None = None
        self.listener = presenter.listen(language, lambda update: post(partial(self._receive, update)))

    @property
    def view(self) -> GameView | None:
        game = self.update.game
        return None if game is None or game.opening == self._left else game

    @property
    def events(self) -> tuple[Event, ...]:
        """Those of the update that the listeners are hearing of."""
        return self.update.events

    @property
    def state(self) -> State | None:
        return self.view.state if self.view else None

    @property
    def symbols(self) -> dict[str, str | None]:
        """The players', by colour."""
        return {player.colour: player.symbol for player in self.view.players} if self.view else {}

    @property
    def snapshot(self) -> LiveSnapshot:
        return self.presenter.snapshot

    @property
    def ruling(self) -> Ruling | None:
        return self.snapshot.ruling

    def start(self, setup: Setup, first_moves: Sequence[Move] = ()) -> None:
        self._left = self.snapshot.opening
        self.presenter.start(setup, first_moves)

    def resume(self, game_id: int | None = None) -> None:
        """That game is played on. Without an id, the newest unfinished one waits in a pause."""
        self._left = None if game_id is None else self.snapshot.opening
        self.presenter.resume(game_id, paused=game_id is None)

    def play_on(self) -> None:
        self.presenter.pause(False)

    def leave(self) -> None:
        """The players have stopped. A game that is over makes way for the newest unfinished one."""
        self.presenter.pause(True)
        if self.state and self.state.winner:
            self.resume()

    def send(self, make: Callable[..., commands.Command], *facts: object) -> None:
        """The command is for the view on the screen, and is dropped if the game has moved on."""
        if self.view:
            self.presenter.send(make(self.view.revision, *facts))

    def play(self, move: Move) -> None:
        self.send(commands.playing, move)

    def use_track(self, track: Track) -> None:
        """A board that is taught in the middle of a game holds for that game too."""
        setup = self.state.setup if self.state and not self.state.winner else None
        if setup and setup.has_board and setup.track != track:
            self.play(SetTrack(track))

    def undo(self) -> None:
        self.send(commands.Undo)

    def redo(self) -> None:
        self.send(commands.Redo)

    def hold_fouls(self, hold: bool) -> None:
        self.presenter.borrow_camera(hold)

    def _receive(self, update: Update) -> None:
        self.update = update
        for listener in list(self.listeners):
            listener()
