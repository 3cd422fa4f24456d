"""What is wrong with the picture of the table, and what a family can do about it."""

from companion.table.table_view import Advice, PictureFlaw
from companion.wording.language import _


def advice(given: Advice, player: str | None = None) -> str:
    """`player` is whoever sits at the advice's seat."""
    if given.flaw is PictureFlaw.GLARE and player:
        return _("Glare hides the cards before {player}. Move the cards or the lamp a little.").format(
            player=player
        )
    return {
        PictureFlaw.DARK: _("It is too dark to read the cards. Switch on a lamp."),
        PictureFlaw.GLARE: _("Glare hides this place. Move the cards or the lamp a little."),
        PictureFlaw.BLURRED: _(
            "The picture is out of focus. Wipe the lens, and focus the camera on the table."
        ),
        PictureFlaw.FAR: _(
            "The camera is too far away to read the cards. Lower it, or play closer together."
        ),
    }[given.flaw]


def mirrored() -> str:
    return _("The picture is mirrored, and was read that way round.")


def mirrored_camera() -> str:
    return _(
        "The picture was mirrored, and is put right from now on. If the table is taught, teach it again."
    )
