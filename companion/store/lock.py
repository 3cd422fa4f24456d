"""Lets one copy of the program at a time play on the user's data."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager

from companion.errors import BadInputError
from companion.store.atomic import StorageError, describe
from companion.store.home import data_home


class AlreadyRunningError(BadInputError):
    pass


@contextmanager
def only_copy() -> Iterator[None]:
    """Locks the data folder itself: that needs no disk space, and a crash or power cut leaves no lock."""
    home = data_home()
    try:
        home.mkdir(parents=True, exist_ok=True)
        descriptor = os.open(home, os.O_RDONLY)
    except OSError as error:
        raise StorageError(f"cannot use the folder {home}: {describe(error)}") from error
    try:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise AlreadyRunningError(
                "another copy is running already; use that one, or close it first"
            ) from None
        yield
    finally:
        os.close(descriptor)
