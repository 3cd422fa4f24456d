"""Trouble with the saved games in words."""

from companion.store.games import StoreTrouble, StoreTroubleKind
from companion.wording.language import _


def trouble_text(trouble: StoreTrouble) -> str:
    return {
        StoreTroubleKind.SET_ASIDE: _(
            "The saved games were damaged. What could be read is kept, and the file is now {path}."
        ),
        StoreTroubleKind.NOT_MENDED: _(
            "The saved games are damaged, and the disk is too full or read-only to mend them. "
            "They are mended as soon as it can be written. Until then, new moves are not saved."
        ),
        StoreTroubleKind.DISK_FULL: _(
            "The disk is full. The game goes on, but is not saved until there is room."
        ),
        StoreTroubleKind.UNWRITABLE: _("{path} cannot be written. The game goes on, but is not being saved."),
        StoreTroubleKind.UNREADABLE: _("The saved games in {path} cannot be read."),
    }[trouble.kind].format(path=trouble.path)
