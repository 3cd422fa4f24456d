"""What a correction costs, in words."""

from companion.store.correcting import CorrectionCost
from companion.wording.language import _, ngettext


def cost_text(cost: CorrectionCost) -> str:
    moves = ngettext("{count} later move stops counting.", "{count} later moves stop counting.", cost.moves)
    rounds = ngettext(
        "{count} finished round loses its result.",
        "{count} finished rounds lose their results.",
        len(cost.rounds),
    )
    parts = ((moves, cost.moves), (rounds, len(cost.rounds)))
    return " ".join(text.format(count=count) for text, count in parts if count) or _("Nothing is lost.")
