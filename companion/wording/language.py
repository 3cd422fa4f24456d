"""The language that messages are worded in. English until `use_language` is called."""

import gettext
from functools import cache
from pathlib import Path

LOCALES = Path(__file__).parent / "locales"
LANGUAGES = {"de": "Deutsch", "en": "English", "it": "Italiano", "nl": "Nederlands"}

_catalogue: gettext.NullTranslations = gettext.NullTranslations()


@cache
def catalogue_of(code: str) -> gettext.NullTranslations:
    return gettext.translation("companion", LOCALES, [code], fallback=True)


def use_language(code: str) -> None:
    global _catalogue
    _catalogue = catalogue_of(code)


def _(message: str) -> str:
    return _catalogue.gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _catalogue.ngettext(singular, plural, count)
