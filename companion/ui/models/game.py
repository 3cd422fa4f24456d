"""The running game as the screens see it: the loop's latest snapshot, and the taps that go back to it."""

from collections.abc import Callable, Sequence

from companion.live.loop import Live
from companion.live.snapshot import Snapshot
from companion.referee.ruling import Ruling
from companion.rules import Setup, State
from companion.rules.moves import Move, SetTrack
from companion.rules.track import Track


class Game:
    """Lives on the thread that draws. `receive` must be called there."""

    def __init__(self, live: Live, chime: Callable[[str], object]) -> None:
        self.live = live
        self.snapshot: Snapshot = live.snapshot
        self.listeners: list[Callable[[], object]] = []
        self._chime = chime
        self._starting: tuple[Setup, Sequence[Move]] | None = None
        self._holds = 0

    @property
    def ruling(self) -> Ruling | None:
        return None if self._starting else self.snapshot.ruling

    @property
    def state(self) -> State | None:
        return self.ruling.state if self.ruling else None

    def receive(self, snapshot: Snapshot) -> None:
        before, self.snapshot = self.snapshot, snapshot
        if self._starting and _has_begun(snapshot, self._starting[0]):
            first_moves, self._starting = self._starting[1], None
            for move in first_moves:
                self.play(move)
        elif before.ruling and snapshot.ruling and before.game_id == snapshot.game_id:
            for chime in chimes_for(before.ruling, snapshot.ruling)[:1]:
                self._chime(chime)
        if snapshot.watching and snapshot.camera_error and not before.camera_error and not snapshot.paused:
            self._chime("question")
        for listener in list(self.listeners):
            listener()

    def start(self, setup: Setup, first_moves: Sequence[Move] = ()) -> None:
        self._starting = setup, first_moves
        self.live.new_game(setup)

    def resume(self, game_id: int | None = None) -> None:
        """Without an id, the newest unfinished game."""
        self._starting = None
        self.live.resume(game_id)

    def play(self, move: Move) -> None:
        """The loop drops a move that was meant for an older state than its own."""
        self.live.play(move, self.snapshot.state_id)

    def use_track(self, track: Track) -> None:
        """A board that is taught in the middle of a game holds for that game too."""
        setup = self.state.setup if self.state and not self.state.winner else None
        if setup and setup.has_board and setup.track != track:
            self.play(SetTrack(track))

    def undo(self) -> None:
        self.live.undo(self.snapshot.state_id)

    def redo(self) -> None:
        self.live.redo(self.snapshot.state_id)

    def hold_fouls(self, hold: bool) -> None:
        """While a level is checked or the table is set up, what lies there is not judged."""
        self._holds += 1 if hold else -1
        self.live.checking(self._holds > 0)


def _has_begun(snapshot: Snapshot, setup: Setup) -> bool:
    now = snapshot.state and snapshot.state.setup
    return bool(now and not snapshot.history and (now.edition, now.players) == (setup.edition, setup.players))


def chimes_for(before: Ruling, now: Ruling) -> list[str]:
    """The weightiest comes first."""
    old, new = before.state, now.state
    known = {foul.id for foul in before.fouls}
    news = {
        "victory": new.winner and not old.winner,
        "foul": any(foul.id not in known for foul in now.fouls),
        "question": now.question and now.question != before.question,
        "good": new.round > old.round or _levels_laid(now) > _levels_laid(before),
        "turn": new.turn != old.turn,
    }
    return [chime for chime, happened in news.items() if happened]


def _levels_laid(ruling: Ruling) -> int:
    laying = {ruling.laying.player} if ruling.laying and ruling.laying.fit else set()
    return len(laying | {player.name for player in ruling.state.players if player.laid})
