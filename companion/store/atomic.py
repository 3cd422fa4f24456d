"""Writes a file so that a power cut or a full disk leaves either the old one or the new one."""

import errno
import os
import secrets
from contextlib import suppress
from pathlib import Path

from companion.errors import BadInputError


class StorageError(BadInputError):
    """Something could not be saved. What was saved before is unharmed."""


def write_atomically(path: Path, content: bytes) -> None:
    draft = path.with_name(f".{secrets.token_hex(6)}.draft")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise StorageError(f"cannot save {path}: {describe(error)}") from error
    _sync_folder(path.parent)


def describe(error: OSError) -> str:
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        return "the disk is full"
    if error.errno in (errno.EEXIST, errno.ENOTDIR):
        return "a file is in the way of its folder"
    return (error.strerror or str(error)).lower()


def _sync_folder(folder: Path) -> None:
    """Makes the new name survive a power cut, on the file systems that allow it."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
