"""How the verdict on a photo of a level is shown, on the screen and on a phone alike."""

from typing import NamedTuple

from companion.presenter.hints import repair_hint
from companion.presenter.views import Mood, Notice
from companion.referee.verdict import Verdict, VerdictKind
from companion.table.view import Layout, SeenCard
from companion.wording.language import _
from companion.wording.picture import mirrored
from companion.wording.verdicts import verdict_text

MOODS = {VerdictKind.VALID: Mood.GOOD, VerdictKind.INVALID: Mood.BAD, VerdictKind.UNSURE: Mood.DOUBT}


class MarkedCard(NamedTuple):
    """Any mood but the plain one marks a culprit. A group's first card has the number that the text uses."""

    seen: SeenCard
    mood: Mood
    group: int | None


def verdict_notice(verdict: Verdict, layout: Layout, gentle: bool) -> Notice:
    remarks = [mirrored()] * layout.mirrored
    if gentle and verdict.outcome is VerdictKind.INVALID:
        hint = repair_hint(verdict.level, [[seen.card for seen in group.cards] for group in layout.groups])
        return Notice(_("A hint"), " ".join([hint or verdict_text(verdict), *remarks]), Mood.DOUBT, "bulb")
    titles = {
        VerdictKind.VALID: _("Valid"),
        VerdictKind.INVALID: _("Not valid"),
        VerdictKind.UNSURE: _("Not sure"),
    }
    texts = [verdict_text(verdict), *remarks]
    return Notice(titles[verdict.outcome], " ".join(texts), MOODS[verdict.outcome])


def marked_cards(verdict: Verdict, layout: Layout, gentle: bool) -> list[MarkedCard]:
    mood = Mood.DOUBT if gentle else MOODS[verdict.outcome]
    numbers = {group.cards[0]: number for number, group in enumerate(layout.groups, 1)}
    cards = dict.fromkeys([*(seen for group in layout.groups for seen in group.cards), *verdict.culprits])
    return [
        MarkedCard(seen, mood if seen in verdict.culprits else Mood.PLAIN, numbers.get(seen))
        for seen in cards
    ]
