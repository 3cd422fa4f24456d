"""Reads game scripts from files, however an editor saved them."""

import codecs
from pathlib import Path
from typing import BinaryIO

from companion.errors import BadInputError
from companion.rules.script import Script, parse_script

MOST_MEGABYTES = 5
MOST_BYTES = MOST_MEGABYTES * 1_000_000


def load_script(path: Path) -> Script:
    try:
        with path.open("rb") as file:
            return read_script(file)
    except OSError as error:
        raise BadInputError(f"cannot read {path}: {error.strerror}") from None


def read_script(file: BinaryIO) -> Script:
    data = file.read(MOST_BYTES + 1)
    if len(data) > MOST_BYTES:
        raise BadInputError(f"the script is larger than {MOST_MEGABYTES} MB")
    return parse_script(_decoded(data))


def _decoded(data: bytes) -> str:
    utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    # Notepad's "ANSI" is Windows-1252 in all the languages that the game is sold in.
    for encoding in ("utf-16",) if utf16 else ("utf-8-sig", "cp1252"):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text.rstrip("\x1a")
    raise BadInputError("the script is not a text file; save it as UTF-8")
