"""The notice for players who sit where the camera has not been taught a seat."""

from collections.abc import Mapping

from kivy.uix.widget import Widget

from companion.presenter.views import Mood, Notice
from companion.ui.kit.banner import Banner
from companion.ui.kit.boxes import bar, sized
from companion.ui.kit.buttons import Button
from companion.ui.screens.set_up import SetUp
from companion.ui.screens.table_steps import SeatsStep
from companion.ui.shell import Shell
from companion.wording.cards import all_of
from companion.wording.language import _

# More names would not fit beside the button.
MOST_NAMED = 2


def seat_notice(shell: Shell, seats: Mapping[str, int]) -> Widget | None:
    """`seats` has each player's seat. None if the camera sees them all, or follows no game anyway."""
    table = shell.services.preferences.table
    if table is None or not shell.services.has_camera:
        return None
    taught = min(len(table.places.seats), len(table.places.discards))
    unseen = [name for name, seat in seats.items() if seat > taught]
    if not unseen:
        return None

    def teach_seats() -> None:
        # Under the step lies the set-up, which holds back fouls meanwhile.
        set_up = SetUp(shell)
        shell.open(set_up)
        shell.open(SeatsStep(shell, set_up.close))

    notice = Banner(Notice("", _playing_by_touch(unseen), Mood.DOUBT, "finger"))
    button = sized(Button(_("Seats and piles"), teach_seats, points=17), width=170 if shell.wide else 130)
    return bar(notice, button, height=54 if shell.wide else 90)


def _playing_by_touch(names: list[str]) -> str:
    if len(names) == 1:
        return _("{name} plays by touch: the camera does not know that seat.").format(name=names[0])
    who = all_of(names) if len(names) <= MOST_NAMED else _("{count} players").format(count=len(names))
    return _("{names} play by touch: the camera does not know their seats.").format(names=who)
