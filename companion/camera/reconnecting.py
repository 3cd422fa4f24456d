"""Keeps a live camera going: gives up on calls that hang, and opens the camera again after any trouble."""

import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import suppress
from queue import SimpleQueue
from typing import Any, TypeVar

from companion.camera import progress
from companion.camera.protocol import Camera, CameraError, CameraTrouble, Frame, Picture

# How long a camera may show no sign of life. Opening a Pi's and listing its modes can take 10 s.
OPEN_SECONDS = 20.0
CALL_SECONDS = 8.0
RETRY_SECONDS = 2.0
# A thread that is stuck in a driver cannot be ended, so only a few are ever left behind.
MOST_STUCK = 3

_Result = TypeVar("_Result")
_log = logging.getLogger(__name__)


class _Connection:
    """One opening of a camera, on a thread of its own that can be abandoned."""

    def __init__(self, connect: Callable[[], Camera]) -> None:
        self._calls: SimpleQueue[tuple[Callable[[Camera], Any], Future[Any]] | None] = SimpleQueue()
        self._steps = 0
        self.thread = threading.Thread(target=self._serve, args=(connect,), name="camera", daemon=True)
        self.thread.start()

    def call(self, function: Callable[[Camera], _Result], seconds: float) -> _Result:
        """Gives up when `seconds` have passed without progress."""
        answer: Future[_Result] = Future()
        self._calls.put((function, answer))
        steps = None
        while steps != self._steps and not answer.done():
            steps = self._steps
            wait([answer], seconds)
        try:
            return answer.result(0)
        except CameraError:
            raise
        except TimeoutError:
            raise CameraError(CameraTrouble.HANGING) from None
        except Exception as error:  # Drivers raise whatever they like, and none of it may end a game.
            raise CameraError(CameraTrouble.FAILED, " ".join(str(error).split()) or repr(error)) from error

    def end(self) -> None:
        self._calls.put(None)

    def _step(self) -> None:
        self._steps += 1

    def _serve(self, connect: Callable[[], Camera]) -> None:
        progress.report_to(self._step)
        camera = None
        for function, answer in iter(self._calls.get, None):
            try:
                camera = camera or connect()
                answer.set_result(function(camera))
            except Exception as error:
                answer.set_exception(error)
            del answer  # It may hold a full picture.
        if camera:
            with suppress(Exception):
                camera.close()


class ReconnectingCamera:
    """After a CameraError, call again: the pause between tries is kept here."""

    def __init__(self, connect: Callable[[], Camera], description: str) -> None:
        self.description = description
        self._connect = connect
        self._connection: _Connection | None = None
        self._ending: list[threading.Thread] = []
        self._trouble: CameraTrouble | None = None
        self._retry_at = 0.0

    def frame(self) -> Frame:
        return self._call(lambda camera: camera.frame())

    def picture(self) -> Picture:
        return self._call(lambda camera: camera.picture())

    def close(self) -> None:
        self._disconnect()
        for thread in self._ending:
            thread.join(RETRY_SECONDS)

    def _call(self, function: Callable[[Camera], _Result]) -> _Result:
        try:
            result = (self._connection or self._reconnect()).call(function, CALL_SECONDS)
        except CameraError as error:
            if error.trouble is not self._trouble:
                _log.warning("camera: %s", error, exc_info=error.__cause__)
            self._trouble = error.trouble
            self._retry_at = time.monotonic() + RETRY_SECONDS
            self._disconnect()
            raise
        if self._trouble:
            _log.info("camera: %s works again", self.description)
            self._trouble = None
        return result

    def _reconnect(self) -> _Connection:
        time.sleep(max(0.0, self._retry_at - time.monotonic()))
        self._ending = [thread for thread in self._ending if thread.is_alive()]
        if len(self._ending) >= MOST_STUCK:
            raise CameraError(CameraTrouble.HANGING)
        self._connection = connection = _Connection(self._connect)
        try:
            self.description = connection.call(lambda camera: camera.description, OPEN_SECONDS)
        except CameraError as error:
            if error.trouble is CameraTrouble.BUSY and self._ending:
                # No other program has it: our own stuck call does.
                raise CameraError(CameraTrouble.HANGING) from error
            raise
        return connection

    def _disconnect(self) -> None:
        connection, self._connection = self._connection, None
        if connection:
            connection.end()
            self._ending.append(connection.thread)
