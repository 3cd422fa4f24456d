"""Wraps and shrinks a text until it fits its box. Markup is never on, so users' text stays text."""

from functools import lru_cache
from typing import Any, NamedTuple

from kivy.core.text import Label

from companion.ui.art.typefaces import showable, typeface_for

_LONGEST_WORD = 24


class TextLayout(NamedTuple):
    """A text broken into lines at a size in pixels. `cut` means that some of it had to be left out."""

    lines: tuple[str, ...]
    typeface: str
    size: int
    cut: bool = False

    @property
    def height(self) -> int:
        return len(self.lines) * _extent("Ag", self.typeface, self.size)[1]

    @property
    def width(self) -> int:
        return max(_extent(line, self.typeface, self.size)[0] for line in self.lines)


@lru_cache(maxsize=2048)
def set_text(text: str, width: float, height: float, size: int, smallest: int, bold: bool) -> TextLayout:
    text = showable(text)
    typeface = typeface_for(text, bold)
    smallest = min(smallest, size)
    while True:
        setting = TextLayout(_wrap(text, width, typeface, size), typeface, size)
        # A line's box has spare room above and below its letters.
        if setting.width <= width and setting.height - 0.25 * size <= height:
            return setting
        if size <= smallest:
            broken = setting._replace(lines=_broken(setting, width))
            fits = broken.width <= width and broken.height - 0.25 * size <= height
            return broken if fits else _shortened(broken, width, height)
        size = max(smallest, min(size - 1, round(size * 0.92)))


@lru_cache(maxsize=200)
def rendered(setting: TextLayout, align: str) -> Any:
    """The label is kept, and not just its texture, because Kivy fills the texture from it when drawing."""
    label = Label(
        text="\n".join(setting.lines), font_name=setting.typeface, font_size=setting.size, halign=align
    )
    label.refresh()
    return label


def _wrap(text: str, width: float, typeface: str, size: int) -> tuple[str, ...]:
    lines = []
    space = _extent(" ", typeface, size)[0]
    for paragraph in text.split("\n"):
        line: list[str] = []
        used = 0
        for word in paragraph.split(" "):
            length = _extent(word, typeface, size)[0]
            # Whole lines come out a little wider or narrower than their words, so measure when it is close.
            close = line and used + length > 0.9 * width
            if close and _extent(" ".join([*line, word]), typeface, size)[0] > width:
                lines.append(" ".join(line))
                line, used = [], 0
            line.append(word)
            used += length + space
        lines.append(" ".join(line))
    return tuple(lines)


def _broken(setting: TextLayout, width: float) -> tuple[str, ...]:
    """A word too long for any language is somebody's name, and goes on in the next line."""
    lines = []
    for line in setting.lines:
        letters = max(
            1, int(0.9 * len(line) * width / max(1, _extent(line, setting.typeface, setting.size)[0]))
        )
        too_wide = _extent(line, setting.typeface, setting.size)[0] > width and len(line) > _LONGEST_WORD
        lines += (
            [line[start : start + letters] for start in range(0, len(line), letters)] if too_wide else [line]
        )
    return tuple(lines)


def _shortened(setting: TextLayout, width: float, height: float) -> TextLayout:
    room = max(1, int(height * len(setting.lines) // setting.height))
    lines = list(setting.lines[:room])
    if room < len(setting.lines):
        lines[-1] += "…"
    for index, line in enumerate(lines):
        while len(line) > 2 and _extent(line, setting.typeface, setting.size)[0] > width:
            line = line[:-2] + "…"
        lines[index] = line
    return setting._replace(lines=tuple(lines), cut=True)


@lru_cache(maxsize=16384)
def _extent(text: str, typeface: str, size: int) -> tuple[int, int]:
    width, height = _measuring_label(typeface, size).get_extents(text)
    return width, height


@lru_cache(maxsize=256)
def _measuring_label(typeface: str, size: int) -> Any:
    return Label(font_name=typeface, font_size=size)
