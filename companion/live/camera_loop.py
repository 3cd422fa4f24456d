"""The camera's thread: it takes the newest frame, reads it, and waits for the referee. So none goes stale."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress

from companion.camera.mirrored import Unmirrored
from companion.camera.preview import preview_of
from companion.camera.protocol import Camera, CameraError, CameraTrouble, EndOfFramesError, Frame, Picture
from companion.live.watcher import Sight, ViewReader, Watcher
from companion.table.deck import DeckProfile
from companion.table.geometry import Outline
from companion.table.layout import TableProfile

Colours = tuple[str, ...]
MakeReader = Callable[[TableProfile, DeckProfile, Colours], ViewReader]

_ENDED_SECONDS = 1.0


def table_reader(table: TableProfile, deck: DeckProfile, colours: Colours) -> ViewReader:
    # Loading the models takes a second, which the first screen should not wait for.
    from companion.live.replaying import ReplayingReader

    return ReplayingReader(table, deck, colours or None)


class CameraLoop:
    """Only the camera's thread uses it. `tell` hears of the camera's trouble, and of its end with None."""

    def __init__(
        self,
        make_reader: MakeReader,
        judge: Callable[[Sight], Sequence[Outline]],
        tell: Callable[[CameraError | None], None],
    ) -> None:
        self._make_reader, self._judge, self._tell = make_reader, judge, tell
        self._camera: Camera | None = None
        self._profiles: tuple[TableProfile, DeckProfile] | None = None
        # The colours of the players' stones, while there is a game to watch.
        self._colours: Colours | None = None
        self._watcher: Watcher | None = None
        self._built_for: Colours = ()
        self._interrupted = True
        self._troubled = self._mirrored = False

    def use_camera(self, camera: Camera | None) -> None:
        old, self._camera, self._watcher = self._camera, camera, None
        self._note(None)
        if old is not None and old is not camera:
            old.close()

    def unmirror(self, mirrored: bool) -> None:
        self._mirrored, self._watcher = mirrored, None

    def use_profiles(self, table: TableProfile | None, deck: DeckProfile) -> None:
        self._profiles, self._watcher = (table, deck) if table else None, None

    def watch(self, colours: Colours | None) -> None:
        """Starts afresh, or with None stops."""
        self._colours, self._interrupted = colours, True
        if colours is None:
            # Its pictures take up to 120 MB, which checking a level or teaching needs meanwhile.
            self._watcher = None

    def picture(self) -> Picture:
        camera = self._upright_camera()
        if camera is None:
            raise CameraError(CameraTrouble.MISSING)
        try:
            with suppress(EndOfFramesError):
                frame = camera.frame()
                self._interrupted |= frame.at_rest
            picture = camera.picture()
        except CameraError as error:
            self._note(error)
            raise
        self._note(None)
        return picture

    def step(self) -> float | None:
        """Handles one frame. Returns how long there is nothing to do."""
        camera = self._upright_camera()
        if camera is None or self._profiles is None or self._colours is None:
            return None
        if self._watcher is None or self._built_for != self._colours:
            self._watcher = Watcher(self._make_reader(*self._profiles, self._colours), self._judge)
            self._built_for, self._interrupted = self._colours, True
        interrupted, self._interrupted = self._interrupted, True
        if interrupted:
            self._watcher.interrupt()
        try:
            pause = self._watch(self._watcher, camera, interrupted)
        except CameraError as error:
            self._note(error)
            return 0
        self._note(None)
        self._interrupted = False
        return pause

    def _upright_camera(self) -> Camera | None:
        return Unmirrored(self._camera) if self._camera and self._mirrored else self._camera

    def _watch(self, watcher: Watcher, camera: Camera, interrupted: bool) -> float:
        try:
            frame = camera.frame()
        except EndOfFramesError:
            # The table stays as the last picture shows it, and time goes on.
            if interrupted:
                watcher.watch(Frame(preview_of(camera.picture()), time.monotonic(), at_rest=True), camera)
            self._judge(Sight(time.monotonic()))
            return _ENDED_SECONDS
        watcher.watch(frame, camera)
        return 0

    def _note(self, error: CameraError | None) -> None:
        if error or self._troubled:
            self._tell(error)
        self._troubled = error is not None
