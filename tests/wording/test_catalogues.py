import gettext
from string import Formatter

import pytest

from companion.wording.language import LOCALES
from tools import catalogues

pytestmark = pytest.mark.parametrize("language", catalogues.TRANSLATED)


@pytest.fixture(scope="module")
def messages():
    return catalogues.messages()


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def placeholders(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name is not None}


def test_every_message_is_translated(language, messages):
    assert catalogues.untranslated(catalogues.updated(language, messages)) == []


def test_translations_name_the_same_facts(language):
    for message in list(catalogues.read_catalogue(language))[1:]:
        for original, translation in zip(forms(message.id), forms(message.string), strict=True):
            assert placeholders(translation) == placeholders(original), original


def test_the_compiled_catalogue_is_up_to_date(language):
    compiled = gettext.translation("companion", LOCALES, [language])
    for message in list(catalogues.read_catalogue(language))[1:]:
        if message.pluralizable:
            assert [compiled.ngettext(*message.id, count) for count in (1, 2)] == forms(message.string)
        else:
            assert compiled.gettext(message.id) == message.string
