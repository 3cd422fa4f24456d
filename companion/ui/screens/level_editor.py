"""Copying a level from the level card: one or two taps for each of its groups."""

from collections.abc import Callable
from functools import partial

from kivy.uix.widget import Widget

from companion.rules.levels import MOST_PARTS, PART_SIZES, Kind, Level, Part
from companion.ui.kit.boxes import Column, Drawing, Row, Text, grid, sized
from companion.ui.kit.buttons import Button, choice, done_button, icon_button
from companion.ui.kit.pieces import level_painter
from companion.ui.page import TitledPage
from companion.ui.screens.dialogs import closing
from companion.ui.screens.level_card_panel import LevelCardPanel
from companion.ui.shell import Shell
from companion.ui.theme import MUTED, PANEL
from companion.wording.language import _
from companion.wording.levels import level_name


class LevelEditor(TitledPage):
    """While `copying`, a picture of the level card stands beside it."""

    def __init__(
        self,
        shell: Shell,
        title: str,
        level: Level | None,
        done: Callable[[Level], object],
        *,
        copying: bool = True,
    ) -> None:
        super().__init__(shell)
        self._title, self._done = title, done
        self.parts = level.parts if level else ()
        self.kind = Kind.SET
        self.card = LevelCardPanel(self) if copying else None

    def closed(self) -> None:
        if self.card:
            self.card.picture.close()

    def title(self) -> str:
        return self._title

    def tools(self) -> list[Widget | None]:
        finish = partial(closing, self, self._done, Level(self.parts))
        return [done_button(finish, enabled=bool(self.parts))]

    def content(self) -> list[Widget | None]:
        level = Level(self.parts)
        shown = Column(Text(_("Tap the kind of each group, then its number of cards."), 20, colour=MUTED))
        if self.parts:
            shown = Column(
                Drawing(level_painter(level), size_hint_y=1.6), Text(level_name(level), align="center")
            )
        erase = icon_button(
            "backspace", partial(self._set, self.parts[:-1]), enabled=bool(self.parts), repeats=True
        )
        kinds = {Kind.SET: _("Same number"), Kind.RUN: _("Run"), Kind.COLOUR: _("Same colour")}
        room = len(self.parts) < MOST_PARTS
        sizes = [
            Button(
                str(size),
                partial(self._set, (*self.parts, Part(self.kind, size))),
                points=28,
                enabled=room,
                repeats=True,
            )
            for size in PART_SIZES
        ]
        editor = Column(
            sized(Row(shown, erase, pad=10, fill=PANEL), height=150 if self.wide or self.card else 210),
            sized(choice(kinds, self.kind, self._choose), height=60),
            grid(sizes, 7 if self.wide or self.card else 4, gap=4),
        )
        return [self.split(self.card.widget(), editor, 0.42 if self.wide else 0.52) if self.card else editor]

    def _choose(self, kind: Kind) -> None:
        self.kind = kind
        self.changed()

    def _set(self, parts: tuple[Part, ...]) -> None:
        self.parts = parts
        self.changed()
