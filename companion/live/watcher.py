"""From a camera's frames to views of the table, with the second looks that the referee asks for."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

from companion.camera.protocol import Camera, Frame, Picture
from companion.referee.rates import SPELL_SECONDS
from companion.referee.referee import Referee
from companion.table.geometry import Outline
from companion.table.table_view import TableView

# How often the referee hears that time passes at a still table.
_TICK_SECONDS = 1.0


class ViewReader(Protocol):
    """What the loop needs of `companion.vision.table.reader.TableReader`."""

    @property
    def picture(self) -> Picture | None: ...

    def see(
        self, preview: Picture, seconds: float, picture: Callable[[], Picture], at_rest: bool = False
    ) -> TableView | None: ...

    def look_again(self, place: Outline | None = None) -> None: ...

    def zones(self) -> tuple[Outline, ...]: ...

    def stages(self) -> dict[str, Picture]: ...


@dataclass(frozen=True, eq=False, slots=True)
class Sight:
    """A view with the picture it was read from. Without a view, only time has passed."""

    seconds: float
    view: TableView | None = None
    picture: Picture | None = None
    unbroken: bool = True

    def show_to(self, referee: Referee) -> Sequence[Outline]:
        if self.view is None:
            referee.wait(self.seconds)
        else:
            referee.see(self.view, unbroken=self.unbroken)
        return referee.doubts


class Watcher:
    """`judge` hears of each sight, and answers with the places to look at again."""

    def __init__(self, reader: ViewReader, judge: Callable[[Sight], Sequence[Outline]]) -> None:
        self.reader = reader
        self._judge = judge
        self._last_frame: float | None = None
        self._last_told = 0.0
        self._unbroken = False

    def interrupt(self) -> None:
        """Frames were missed, so the whole table is read anew."""
        self._last_frame, self._unbroken = None, False
        self.reader.look_again()

    def watch(self, frame: Frame, camera: Camera) -> None:
        seconds, last = frame.seconds, self._last_frame
        self._unbroken &= not frame.at_rest and last is not None and 0 <= seconds - last < SPELL_SECONDS
        self._last_frame = seconds
        view = self.reader.see(frame.preview, seconds, camera.picture, frame.at_rest)
        if view is None and abs(seconds - self._last_told) < _TICK_SECONDS:
            return
        while self._tell(seconds, view) and frame.at_rest:
            view = self.reader.see(frame.preview, seconds, camera.picture, at_rest=True)

    def _tell(self, seconds: float, view: TableView | None) -> bool:
        doubts = self._judge(Sight(seconds, view, self.reader.picture, self._unbroken))
        self._last_told = seconds
        self._unbroken |= view is not None
        for place in doubts:
            self.reader.look_again(place)
        return bool(doubts)
