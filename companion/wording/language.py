"""The language that messages are worded in. English until `use_language` is called."""

import gettext
from pathlib import Path

LOCALES = Path(__file__).parent / "locales"

_catalogue: gettext.NullTranslations = gettext.NullTranslations()


def use_language(code: str) -> None:
    global _catalogue
    _catalogue = gettext.translation("companion", LOCALES, [code], fallback=True)


def _(message: str) -> str:
    return _catalogue.gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _catalogue.ngettext(singular, plural, count)
