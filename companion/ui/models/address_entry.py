"""A camera's address, user name or password being typed: exactly as typed, with every sign of ASCII."""

from collections.abc import Callable

from companion.ui.art.typefaces import unshowable
from companion.ui.models.name_entry import NameEntry

# An address on the home network is mostly digits.
LAYERS = {
    "123": "1234567890.:/?=&-_@%+,;~!*$#[]",
    "abc": "abcdefghijklmnopqrstuvwxyz./-_",
    "#+!": "!\"#$%&'()*+<>@\\^`{|}äöüßéèà§€£",
}
LONGEST = 300


class AddressEntry(NameEntry):
    layers = LAYERS

    def __init__(
        self, text: str, objection: Callable[[str], str | None], changed: Callable[[], None]
    ) -> None:
        super().__init__(text, objection, changed)
        self.capitals, self.layer = False, "123" if text.startswith("http") else "abc"

    def type(self, letters: str) -> None:
        if len(self.text + letters) <= LONGEST and not unshowable(letters):
            self.text, self.objection, self.capitals = self.text + letters, "", False
        self._changed()

    def erase(self) -> None:
        self.text, self.objection = self.text[:-1], ""
        self._changed()

    def accepted(self) -> str | None:
        self.objection = self._objection_to(self.text) or ""
        self._changed()
        return None if self.objection else self.text
