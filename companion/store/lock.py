"""Lets one copy of the program at a time play on the user's data."""

import fcntl
import os
import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from companion.errors import BadInputError
from companion.store.atomic import StorageError, describe, make_folder
from companion.store.home import data_home


class AlreadyRunningError(BadInputError):
    pass


@contextmanager
def only_copy() -> Iterator[Callable[[], bool]]:
    """Locks the data folder itself: that needs no disk space, and a crash or power cut leaves no lock.

    Gives a function that tells whether another copy was refused since it was last called.
    """
    home = data_home()
    try:
        make_folder(home)
        descriptor = os.open(home, os.O_RDONLY)
    except OSError as error:
        raise StorageError(f"cannot use the folder {home}: {describe(error)}") from error
    try:
        with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as receiver:
            receiver.setblocking(False)
            # An abstract address, which only Linux has, is no file: it too needs no space and is never left.
            folder = os.fstat(descriptor)
            address = f"\0level8-{folder.st_dev}-{folder.st_ino}"
            try:
                fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                with suppress(OSError):
                    receiver.sendto(b"!", address)
                raise AlreadyRunningError(
                    "another copy is running already; use that one, or close it first"
                ) from None
            with suppress(OSError):
                receiver.bind(address)
            yield lambda: _has_received(receiver)
    finally:
        os.close(descriptor)


def _has_received(receiver: socket.socket) -> bool:
    try:
        return bool(receiver.recv(1))
    except BlockingIOError:
        return False
