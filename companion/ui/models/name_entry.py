"""A short text being typed."""

import unicodedata
from collections.abc import Callable

from companion.rules.names import visible
from companion.ui.art.typefaces import unshowable
from companion.wording.language import _

# In the order of the alphabet, which a child knows and a portrait screen has room for.
LAYERS = {
    "abc": "abcdefghijklmnopqrstuvwxyz-'.ß",
    "äé": "äöüàáâãåæçèéêëìíîïñòóôõøùúûýłş",
    "123": "1234567890()[]&!?_+#☺♥★♪☀☂♞✿😀🐱",
}
LONGEST_NAME = 20


def name_objection(name: str) -> str | None:
    """Why a name could not be shown as it was typed."""
    if not name:
        return _("Type a name first.")
    if len(name) > LONGEST_NAME:
        return _("A name has at most {count} letters.").format(count=LONGEST_NAME)
    if missing := unshowable(name):
        sign = unicodedata.name(missing[0], f"U+{ord(missing[0]):04X}").lower()
        return _("This screen cannot show one of the letters ({sign}).").format(sign=sign)
    return None


class NameEntry:
    layers = LAYERS

    def __init__(
        self, text: str, objection: Callable[[str], str | None], changed: Callable[[], None]
    ) -> None:
        self.text = text
        self.objection = ""
        self.capitals = not text
        self.layer = next(iter(self.layers))
        self._objection_to, self._changed = objection, changed

    @property
    def keys(self) -> tuple[str, ...]:
        letters = self.layers[self.layer]
        return tuple(key.upper() if self.capitals and key != "ß" else key for key in letters)

    @property
    def next_layer(self) -> str:
        names = list(self.layers)
        return names[(names.index(self.layer) + 1) % len(names)]

    def type(self, letters: str) -> None:
        # Keyboards send a selector after an emoji, which only asks for colour.
        text = unicodedata.normalize("NFC", self.text + letters.replace("\ufe0f", ""))
        self.objection = name_objection(text) or ""
        if not self.objection:
            self.text, self.capitals = text, text[-1] in " -"
        self._changed()

    def erase(self) -> None:
        self.text, self.objection = self.text[:-1], ""
        self.capitals = not self.text
        self._changed()

    def shift(self) -> None:
        self.capitals = not self.capitals
        self._changed()

    def turn_layer(self) -> None:
        self.layer = self.next_layer
        self._changed()

    def accepted(self) -> str | None:
        """The finished text, or None if there is an objection to it."""
        text = " ".join(self.text.split()) if visible(self.text) else ""
        self.objection = name_objection(text) or self._objection_to(text) or ""
        self._changed()
        return None if self.objection else text
