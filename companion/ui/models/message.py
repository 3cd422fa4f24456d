"""Something to tell the table."""

from typing import NamedTuple

from companion.ui.theme import Tone


class Message(NamedTuple):
    title: str = ""
    text: str = ""
    tone: Tone = Tone.PLAIN
    icon: str = ""
