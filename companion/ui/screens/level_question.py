"""The question about a level that somebody has reached and nobody has entered."""

from functools import partial

from kivy.uix.widget import Widget

from companion.presenter.commands import PutOffLevel
from companion.presenter.views import LevelQuestion, Mood, Notice
from companion.ui.kit.banner import Banner
from companion.ui.kit.boxes import sized
from companion.ui.kit.buttons import Button
from companion.ui.screens.level_editor import LevelEditor
from companion.ui.screens.player_sheet import name_level
from companion.ui.screens.table_parts import goal_drawing
from companion.ui.shell import Shell
from companion.ui.theme import GOLD
from companion.wording.language import _


def level_question(shell: Shell, edition: str, asked: LevelQuestion) -> tuple[list[Widget], list[Button]]:
    """What is shown, and the answers."""
    suggestion = shell.services.preferences.listed_levels(edition, asked.side)[asked.number - 1].level
    named = partial(name_level, shell, asked.side, asked.number)

    def edit() -> None:
        shell.open(LevelEditor(shell, asked.title, None, named))

    later = Button(_("Later"), partial(shell.services.game.send, PutOffLevel, asked.side, asked.number))
    if suggestion:
        text = _("Does your level card say the same?")
        answers = [
            later,
            Button(_("No"), edit),
            Button(_("Yes"), partial(named, suggestion), "tick", fill=GOLD),
        ]
    else:
        text = _("Copy it from your level card, just once.")
        answers = [later, Button(_("Enter the level"), edit, fill=GOLD)]
    banner = sized(Banner(Notice(asked.title, text, Mood.DOUBT)), height=100 if shell.wide else 150)
    return [banner, goal_drawing(asked.number, suggestion)], answers
