import pytest

from companion.referee.verdict import Cause, VerdictKind, judge
from companion.rules.cards import Card
from companion.rules.notation import parse_card, parse_level
from companion.store.profiles import load_deck
from companion.table.view import Doubt, Layout, Reading, SeenCard, SeenGroup
from companion.wording.verdicts import verdict_text

OUTLINE = ((0, 0), (1, 0), (1, 1), (0, 1))


def seen(text, presence=1.0):
    """r7 is clear, r7/r1 has a runner-up at 0.3, r7~ may be no card, 7 is grey, and ? is unreadable."""
    names = [] if text == "?" else text.rstrip("~").split("/")
    cards = [Card(None, int(name)) if name.isdigit() else parse_card(name) for name in names]
    chances = (0.7, 0.3) if len(cards) == 2 else (1.0,)
    return SeenCard(tuple(map(Reading, cards, chances)), OUTLINE, 0.6 if "~" in text else presence)


def verdict_on(level, text, deck="level8", **facts):
    groups = tuple(SeenGroup(tuple(map(seen, group.split()))) for group in text.split("|") if group)
    return judge(Layout(groups, **facts), parse_level(level), load_deck(deck))


@pytest.mark.parametrize(
    ("level", "cards", "outcome"),
    [
        ("set3+run3", "r8 g8 J | b12 y13 v14", VerdictKind.VALID),
        ("run3", "r6 g8 b9", VerdictKind.INVALID),
        ("run3", "r6/o6 g7 b8", VerdictKind.VALID),
        ("run3", "r6/o6 g8 b9", VerdictKind.INVALID),
        ("run3+set3", "r6 g8 b9 | r2 g2 ?", VerdictKind.INVALID),
        ("set3", "r2 g2 b2 y2~", VerdictKind.VALID),
        ("set3", "r2 g2 b2 | y9", VerdictKind.INVALID),
        ("run3+run3", "r1 g2 b3 y9 r11 g12", VerdictKind.INVALID),
    ],
)
def test_a_doubt_that_changes_nothing_leaves_the_verdict_sure(level, cards, outcome):
    assert verdict_on(level, cards).outcome is outcome


@pytest.mark.parametrize(
    ("level", "cards", "cause", "culprit"),
    [
        ("run3", "r6/r1 g7 b8", Cause.OTHER_READING, "r6"),
        ("run3", "r6 g1/g7 b8", Cause.OTHER_READING, "g1"),
        ("run3", "r6 g1/g7 b3/b8", Cause.OTHER_READING, "g1"),
        ("colour3", "r1 r5 r9/o9", Cause.OTHER_READING, "r9"),
        ("run3", "r6 ? b8", Cause.UNREADABLE, "None"),
        ("run3", "r6 g7 b8 | ?", Cause.UNREADABLE, "None"),
        ("run3", "r6 g7 b8~", Cause.MAYBE_NO_CARD, "b8"),
        ("run3", "r6 g7 b8 | y1~", Cause.MAYBE_NO_CARD, "y1"),
        ("set3", "r6 r6 b6", Cause.TOO_MANY_COPIES, "r6"),
        ("run3+set2", "r1 g2 b3 y9 r9", Cause.GROUPS_TOUCH, "r1"),
    ],
)
def test_a_doubt_that_would_change_the_verdict_names_its_card(level, cards, cause, culprit):
    verdict = verdict_on(level, cards)
    assert (verdict.outcome, verdict.cause, str(verdict.culprits[0].card)) == (
        VerdictKind.UNSURE,
        cause,
        culprit,
    )


def test_only_groups_that_nearly_touch_may_be_joined():
    assert verdict_on("run4", "r1 g2 | b3 y4").outcome is VerdictKind.INVALID
    assert verdict_on("run4", "r1 g2 | b3 y4", neighbours=((0, 1),)).cause is Cause.GROUPS_TOUCH


def test_a_card_may_lie_under_glare():
    glare = Doubt(seen("?", presence=0.4), group=0)
    verdict = verdict_on("run4", "r1 g2 y4", doubts=(glare,))
    assert (verdict.cause, verdict.culprits) == (Cause.MAYBE_A_CARD, (glare.card,))


def test_a_deck_with_two_copies_may_show_both():
    assert verdict_on("set3", "r6 r6 b6", deck="tiles").outcome is VerdictKind.VALID


def test_a_grey_picture_judges_numbers_and_proves_no_colour():
    assert verdict_on("set2+run3", "4 4 | 6 7 8", grey=True).outcome is VerdictKind.VALID
    assert verdict_on("colour3", "1 5 9", grey=True).cause is Cause.GREY
    assert verdict_on("colour4", "1 5 9", grey=True).outcome is VerdictKind.INVALID
    assert "The 5 (colour unclear) does not fit" in verdict_text(verdict_on("set3", "4 4 5", grey=True))


def test_a_misfit_is_pointed_at_and_told_how_to_mend():
    verdict = verdict_on("set2+run4", "r2 g2 | b5 y6 g8 r9")
    assert "needs a 7 between 6 and 8" in verdict_text(verdict)
    assert (verdict.group, len(verdict.culprits)) == (1, 1)


@pytest.mark.parametrize(("deck", "cause"), [("level8", Cause.NO_CARDS), ("any", Cause.UNKNOWN_DECK)])
def test_no_groups_are_never_a_foul(deck, cause):
    assert verdict_on("run3", "", deck).cause is cause
