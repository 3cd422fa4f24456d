"""Brings the translations in step with the code: python -m tools.catalogues

It adds new messages to each .po file, drops those that are gone, compiles the .mo files that the program
loads, and lists what is still untranslated.
"""

import io
import re
import sys
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from companion.wording.language import LANGUAGES, LOCALES

PACKAGE = LOCALES.parents[1]
TRANSLATED = [code for code in LANGUAGES if code != "en"]
HEADER = "# Translated by a language model, in the terms of the rulebooks."
# Fixed, so that the files change only when a message does.
DATE = datetime(2026, 1, 1, tzinfo=UTC)
# Babel would give Italian a third form, for millions.
PLURALS = "nplurals=2; plural=(n != 1);"
_IN_KV = re.compile(r"""\b_\("(?:[^"\\]|\\.)*"\)""")

MessageId = str | tuple[str, str]


def messages() -> dict[MessageId, str]:
    """Each message of the code, with the first file that uses it."""
    found: dict[MessageId, str] = {}
    for path in sorted([*PACKAGE.rglob("*.py"), *PACKAGE.rglob("*.kv")]):
        for message in _messages_in(path):
            found.setdefault(message, path.relative_to(PACKAGE.parent).as_posix())
    return found


def _messages_in(path: Path) -> Iterator[MessageId]:
    source = path.read_text(encoding="utf-8")
    if path.suffix == ".kv":
        source = "\n".join(_IN_KV.findall(source))
    if '_("' in source or "_(\n" in source or "ngettext(" in source:
        for _line, message, _comments, _context in extract("python", io.BytesIO(source.encode())):
            yield message if isinstance(message, str) else (str(message[0]), str(message[1]))


def po_path(language: str) -> Path:
    return LOCALES / language / "LC_MESSAGES" / "companion.po"


def read_catalogue(language: str) -> Catalog:
    if not po_path(language).exists():
        return Catalog(language)
    with po_path(language).open("rb") as file:
        return read_po(file, language)


def updated(language: str, wanted: dict[MessageId, str]) -> Catalog:
    old = read_catalogue(language)
    new = Catalog(
        language, None, HEADER, "level8-companion", "", creation_date=DATE, revision_date=DATE, fuzzy=False
    )
    new.msgid_bugs_address = new.last_translator = ""
    new.language_team = language
    new.mime_headers = [("Plural-Forms", PLURALS)]
    for message, file in wanted.items():
        known = old.get(message)
        blank = "" if isinstance(message, str) else ("", "")
        new.add(message, known.string if known and known.id == message else blank, [(file, 0)])
    return new


def untranslated(catalogue: Catalog) -> list[object]:
    return [
        each.id
        for each in catalogue
        if each.id and (not each.string or (each.pluralizable and not all(each.string)))
    ]


def write_catalogue(catalogue: Catalog) -> None:
    path = po_path(str(catalogue.locale))
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        write_po(file, catalogue, width=0, include_lineno=False)
    with path.with_suffix(".mo").open("wb") as file:
        write_mo(file, catalogue)


def main() -> int:
    wanted, missing = messages(), 0
    for language in TRANSLATED:
        catalogue = updated(language, wanted)
        write_catalogue(catalogue)
        for message in untranslated(catalogue):
            print(f"{language}: {message}")
            missing += 1
    print(f"{len(wanted)} messages, {missing} translations missing")
    return int(missing > 0)


if __name__ == "__main__":
    sys.exit(main())
