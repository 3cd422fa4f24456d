"""How the verdict on a photo of a level is shown, on the screen and on a phone alike."""

from typing import NamedTuple

from companion.presenter.hints import Hint, marks_for_hint, repair_hint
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
        text = hint.text if (hint := _hint(verdict, layout)) else verdict_text(verdict)
        return Notice(_("A hint"), " ".join([text, *remarks]), Mood.DOUBT, "bulb")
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
    culprits = verdict.culprits
    if gentle and verdict.outcome is VerdictKind.INVALID and (hint := _hint(verdict, layout)):
        culprits = marks_for_hint([layout.groups[group].cards[n] for group, n in hint.places], culprits)
    cards = dict.fromkeys([*(seen for group in layout.groups for seen in group.cards), *culprits])
    return [MarkedCard(seen, mood if seen in culprits else Mood.PLAIN, numbers.get(seen)) for seen in cards]


def _hint(verdict: Verdict, layout: Layout) -> Hint | None:
    return repair_hint(verdict.level, [[seen.card for seen in group.cards] for group in layout.groups])
