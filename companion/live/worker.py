"""A thread that runs jobs in order, and outlives any error in them."""

import logging
import threading
from collections.abc import Callable
from concurrent.futures import Future
from queue import Empty, SimpleQueue
from typing import Any, TypeVar

T = TypeVar("T")
_log = logging.getLogger(__name__)

# A camera's call may hang for a few seconds before it times out.
_JOIN_SECONDS = 15


class Worker:
    """Between jobs it calls `idle`, which returns how long to wait for the next job, or None for ever."""

    def __init__(
        self, name: str, failed: Callable[[Exception], None], idle: Callable[[], float | None] = lambda: None
    ) -> None:
        self._jobs: SimpleQueue[tuple[Callable[[], Any], Future[Any]] | None] = SimpleQueue()
        self._failed, self._idle = failed, idle
        self._thread = threading.Thread(target=self._run, name=name, daemon=True)
        self._stopping = False

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        """Finishes the jobs that are waiting. Later ones are cancelled."""
        self._stopping = True
        self._jobs.put(None)
        if self._thread.is_alive() and self._thread is not threading.current_thread():
            self._thread.join(_JOIN_SECONDS)

    def submit(self, job: Callable[[], T]) -> Future[T]:
        """An error of the job is the future's."""
        future: Future[T] = Future()
        if self._stopping:
            future.cancel()
        else:
            self._jobs.put((job, future))
        return future

    def _run(self) -> None:
        pause: float | None = 0
        while True:
            try:
                item = self._jobs.get(timeout=pause)
            except Empty:
                pause = self._rest()
                continue
            if item is None:
                return
            _perform(*item)
            del item  # Its result may be a full picture.
            pause = 0

    def _rest(self) -> float | None:
        try:
            return self._idle()
        except Exception as error:
            _log.exception("%s failed", self._thread.name)
            self._failed(error)
            return 1


def _perform(job: Callable[[], T], future: Future[T]) -> None:
    if future.set_running_or_notify_cancel():
        try:
            future.set_result(job())
        except Exception as error:
            future.set_exception(error)
