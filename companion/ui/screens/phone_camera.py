"""Entering the address of a phone that serves as the camera."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from kivy.uix.widget import Widget

from companion.camera.address import DOT, EXAMPLE, Address, hide_passwords, is_address, parse_address
from companion.errors import BadInputError
from companion.ui.kit.boxes import Column, Paragraph, Text, sized
from companion.ui.kit.buttons import Button, done_button
from companion.ui.kit.pen import Box, Pen
from companion.ui.models.address_entry import AddressEntry
from companion.ui.page import TitledPage
from companion.ui.screens.dialogs import closing
from companion.ui.screens.keyboard import Keyboard
from companion.ui.shell import Shell
from companion.ui.theme import CREAM, MUTED, PANEL, u
from companion.wording.language import _

SCHEME = "http://"


class PhoneCamera(TitledPage):
    """The password has a field of its own, so that it is hidden from its first letter."""

    def __init__(self, shell: Shell, done: Callable[[str], object]) -> None:
        super().__init__(shell)
        self._done = done
        self._address = Address("")
        for source in (shell.services.preferences.settings.camera, shell.services.camera):
            with suppress(BadInputError):
                self._address = parse_address(source)

    def title(self) -> str:
        return _("A phone as the camera")

    def tools(self) -> list[Widget | None]:
        use = partial(closing, self, self._done, self._address.source)
        return [done_button(use, enabled=bool(self._address.url))]

    def content(self) -> list[Widget | None]:
        address = self._address
        advice = _("Start an app on the phone that streams MJPEG, and enter the address that it shows.")
        optional = _("Only if the app asks for one")
        return [
            Paragraph(advice, 18),
            _field(_("Address"), address.shown, _example(), self._enter_address),
            _field(_("User name"), address.user, optional, self._enter_user),
            _field(_("Password"), DOT * 8 * bool(address.password), optional, self._enter_password),
            Widget(),
        ]

    def _enter_address(self, title: str) -> None:
        def objection(text: str) -> str | None:
            return None if _typed_address(text) else _example()

        def entered(text: str) -> None:
            if typed := _typed_address(text):
                self._address = typed if typed.user else replace(self._address, url=typed.url)
                self.changed()

        text = self._address.url or SCHEME
        self.shell.open(Keyboard(self.shell, title, text, objection, entered, AddressEntry, hide_passwords))

    def _enter_user(self, title: str) -> None:
        self._ask(title, self._address.user, lambda text: self._change(user=text.strip()), str)

    def _enter_password(self, title: str) -> None:
        self._ask(title, "", lambda text: self._change(password=text), lambda text: DOT * len(text))

    def _ask(self, title: str, text: str, done: Callable[[str], None], show: Callable[[str], str]) -> None:
        self.shell.open(Keyboard(self.shell, title, text, lambda _text: None, done, AddressEntry, show))

    def _change(self, **fields: str) -> None:
        self._address = replace(self._address, **fields)
        self.changed()


def _example() -> str:
    return _("For example {address}").format(address=EXAMPLE)


def _typed_address(text: str) -> Address | None:
    """With http:// left out, or typed after the one that is offered."""
    bare = text.strip().removeprefix(SCHEME).strip()
    try:
        return parse_address(bare if is_address(bare) else SCHEME + bare)
    except BadInputError:
        return None


def _field(label: str, value: str, hint: str, enter: Callable[[str], None]) -> Widget:
    def paint(pen: Pen, box: Box) -> None:
        rest, icon = box.inset(u(8), 0).cut_left(box.width - u(52), u(8))
        pen.text(value or hint, rest, 22 if value else 18, CREAM if value else MUTED, align="left")
        pen.icon("pencil", icon.middle, u(24))

    button = Button(action=partial(enter, label), name=label, paint=paint, fill=PANEL)
    return sized(Column(sized(Text(label, colour=MUTED), height=28), button, gap=2), height=88)
