"""Versioned JSON files, read into structs and refused with their cause when they are damaged."""

import json
import re
from pathlib import Path
from typing import TypeVar

import msgspec

from companion.errors import BadInputError
from companion.store.atomic import describe, write_atomically

FORMAT_VERSION = 1
# A table with a 50-megapixel reference picture takes about 20 MB.
MAX_BYTES = 64 * 1024 * 1024

Document = TypeVar("Document", bound=msgspec.Struct)


class NewerFormatError(BadInputError):
    """The file is sound, but a later release wrote it."""


class _Header(msgspec.Struct):
    version: int = FORMAT_VERSION


def read_document(path: Path, kind: type[Document], what: str) -> Document:
    """`what` names the kind of file in errors: "deck profile"."""
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise BadInputError(f"cannot read the {what} {path}: {describe(error)}") from None
    if len(content) > MAX_BYTES:
        raise BadInputError(f"{path} is no {what}: it is larger than {MAX_BYTES >> 20} MB")
    return decode_document(content, kind, f"the {what} {path}")


def decode_document(content: bytes, kind: type[Document], subject: str) -> Document:
    try:
        # Windows editors add a byte-order mark, or save as UTF-16.
        text = content.decode(json.detect_encoding(content))
        if not text.strip():
            raise ValueError("it is empty")
        version = msgspec.json.decode(text, type=_Header).version
        if 1 <= version <= FORMAT_VERSION:
            return msgspec.json.decode(text, type=kind)
        if version < 1:
            raise ValueError(f"there is no format version {version}")
    except UnicodeError:
        raise BadInputError(f"{subject} is damaged: it is not UTF-8 text") from None
    except (ValueError, msgspec.MsgspecError, RecursionError) as error:
        raise BadInputError(f"{subject} is damaged: {_cause(error, text)}") from None
    raise NewerFormatError(f"{subject} has format version {version}: upgrade level8 to open it")


def _cause(error: Exception, text: str) -> str:
    """On one line, and with a line number where the parser counts bytes."""

    def line(byte: re.Match[str]) -> str:
        return "(line {})".format(1 + text.encode().count(b"\n", 0, int(byte[1])))

    return re.sub(r"\(byte (\d+)\)$", line, " ".join(str(error).split())[:200])


def write_document(path: Path, document: msgspec.Struct) -> None:
    content = msgspec.json.encode(document)
    # Never replace a good file with one that would be refused.
    decode_document(content, type(document), f"what was to be saved as {path}")
    write_atomically(path, msgspec.json.format(content, indent=1) + b"\n")
