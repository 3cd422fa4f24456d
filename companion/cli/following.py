"""Takes `level8 watch` through a camera's frames, one after the other, so that none is skipped."""

from collections.abc import Sequence
from pathlib import Path

from companion.camera.protocol import Camera, CameraError, EndOfFramesError
from companion.cli.event_printer import EventPrinter
from companion.cli.status import Status
from companion.errors import BadInputError
from companion.live.pictures import jpeg
from companion.live.recording import Recorder
from companion.live.watcher import Sight, ViewReader, Watcher
from companion.presenter.presenter import Presenter
from companion.store.atomic import write_atomically
from companion.table.geometry import Outline
from companion.wording.camera import advice


class FrameFollower:
    def __init__(
        self,
        presenter: Presenter,
        reader: ViewReader,
        printer: EventPrinter,
        recorder: Recorder | None,
        stages: Path | None,
    ) -> None:
        self._live, self._reader, self._printer = presenter.live, reader, printer
        self._recorder, self._stages = recorder, stages
        self._listener = presenter.listen("en", printer.hear)

    def follow(self, camera: Camera) -> Status:
        """Returns when the source ends, or on Ctrl-C, with all moves settled and told."""
        watcher, status = Watcher(self._reader, self._judge), Status.DONE
        while True:
            try:
                self._watch_one(watcher, camera)
            except CameraError as error:
                self._printer.warn(advice(error))
                watcher.interrupt()
            except EndOfFramesError:
                break
            except KeyboardInterrupt:
                status = Status.INTERRUPTED
                break
        if status is Status.DONE and not self._printer.frame:
            raise BadInputError(f"{camera.description}: no picture could be read")
        self._live.settle()
        self._live.caught_up().result()
        self._catch_up()
        return status

    def _watch_one(self, watcher: Watcher, camera: Camera) -> None:
        frame, before = camera.frame(), self._reader.picture
        self._printer.frame = frame.name or f"{frame.seconds:.1f}"
        watcher.watch(frame, camera)
        picture, view = self._reader.picture, self._live.snapshot.view
        if self._stages and picture is not before:
            for name, stage in self._reader.stages().items():
                write_atomically(self._stages / f"{name}.jpg", jpeg(stage))
        if self._recorder and view and picture is not None and (frame.at_rest or picture is not before):
            self._recorder.add(picture, view, self._reader.zones())
            if self._recorder.stopped:
                self._printer.warn(f"the recording has stopped: {self._recorder.stopped}")
                self._recorder = None

    def _judge(self, sight: Sight) -> Sequence[Outline]:
        doubts = self._live.judge(sight)
        self._catch_up()
        return doubts

    def _catch_up(self) -> None:
        self._listener.catch_up()
        if self._printer.broken:
            raise self._printer.broken
        if failure := self._live.snapshot.failure:
            self._printer.warn(failure)
