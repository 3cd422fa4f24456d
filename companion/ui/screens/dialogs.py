"""Small questions and notices over the page, and plain lists to choose from."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from kivy.uix.anchorlayout import AnchorLayout
from kivy.uix.widget import Widget

from companion.ui.kit.boxes import Drawing, Paragraph, Stack, bar, grid, in_rows, sized
from companion.ui.kit.buttons import Button
from companion.ui.kit.pen import Drawn, Pen
from companion.ui.kit.scroll import FittedRows
from companion.ui.models.background import Trouble
from companion.ui.models.viewfinder import trouble_text
from companion.ui.page import Page, TitledPage
from companion.ui.shell import Shell
from companion.ui.theme import GOLD, PANEL, RAISED, RED, SHADE, Rgba
from companion.wording.language import _

LONGEST_DETAIL = 420


class Option(NamedTuple):
    text: str
    action: Callable[[], object] | None = None
    icon: str = ""
    fill: Rgba = RAISED
    enabled: bool = True

    def button(self, points: int) -> Button:
        return Button(self.text, self.action, self.icon, fill=self.fill, enabled=self.enabled, points=points)


class Backdrop(Drawn, AnchorLayout):
    def draw(self, pen: Pen) -> None:
        pen.box(self.box, SHADE, 0)


class Dialog(Page):
    """Any of its options closes it. "Cancel" is added unless one of them does nothing else."""

    floats = True

    def __init__(
        self, shell: Shell, title: str, text: str, options: Sequence[Option], icon: str = ""
    ) -> None:
        super().__init__(shell)
        if not any(option.enabled and option.action is None for option in options):
            options = [Option(_("Cancel")), *options]
        self.title, self.options, self.icon = title, options, icon
        self.text = text if len(text) <= LONGEST_DETAIL else text[:LONGEST_DETAIL] + "…"

    def build(self) -> None:
        buttons = [_button(self, option) for option in self.options]
        in_a_row = len(buttons) <= (3 if self.wide else 2)
        sign = Drawing(lambda pen, box: pen.icon(self.icon, box.middle, box.height, GOLD))
        card = Stack(
            sized(sign, height=44) if self.icon else None,
            Paragraph(self.title, 26, bold=True, align="center"),
            Paragraph(self.text, 18, align="center") if self.text else None,
            bar(*buttons, height=60) if in_a_row else grid(buttons, 2 if self.wide else 1, 60),
            gap=14,
            pad=20,
            fill=PANEL,
        )
        self.view = Backdrop()
        self.view.add_widget(sized(card, width=620 if self.wide else 450))


class Menu(TitledPage):
    """A page of options. Choosing one closes it."""

    def __init__(self, shell: Shell, title: str, options: Sequence[Option], text: str = "") -> None:
        super().__init__(shell)
        self._title, self._options, self._text = title, options, text

    def title(self) -> str:
        return self._title

    def content(self) -> list[Widget | None]:
        buttons = [_button(self, option, points=24) for option in self._options]
        text = Paragraph(self._text, 20) if self._text else None
        return [text, FittedRows(in_rows(buttons, 2 if self.wide else 1), 62, 130)]


def _button(page: Page, option: Option, points: int = 19) -> Button:
    return option._replace(action=partial(closing, page, option.action)).button(points)


def closing(page: Page, action: Callable[..., object] | None, *arguments: object) -> None:
    """Closes the page first, so that the action may open another in its place."""
    page.close()
    if action:
        action(*arguments)


def tell(shell: Shell, title: str, text: str = "", icon: str = "warning") -> None:
    shell.open(Dialog(shell, title, text, [Option(_("OK"), fill=GOLD)], icon))


def confirm(shell: Shell, title: str, text: str, yes: str, action: Callable[[], object]) -> None:
    shell.open(Dialog(shell, title, text, [Option(yes, action, fill=RED)]))


def tell_trouble(shell: Shell, trouble: Trouble) -> None:
    tell(shell, _("That did not work"), trouble_text(trouble))
