"""At a gentle table, the mark is on the card that the hint names."""

from dataclasses import replace

import numpy as np
import pytest

from companion.live.pictures import FoulPicture
from companion.presenter.hints import repair_hint
from companion.presenter.photo_verdict import marked_cards, verdict_notice
from companion.presenter.situation import Manner
from companion.referee.ruling import Foul, ReadCard, Ruling
from companion.referee.verdict import judge
from companion.rules import apply, moves, parse_cards, parse_level
from companion.store.profiles import load_deck
from companion.table.outlines import disc
from companion.table.view import Layout, Reading, SeenCard, SeenGroup
from companion.ui.models.tapped_cards import TappedCards

LEVEL = parse_level("run3+run3")
# The rules blame one card, and the smallest change is to exchange two.
GROUPS = parse_cards("r1 r2 g9"), parse_cards("b7 b8 y3")
HINT = "Let the green 9 and the yellow 3 change places."


def outline(group, index):
    return disc((50 + 100 * index, 50 + 400 * group), 30)


@pytest.mark.parametrize(
    ("cards", "places"),
    [
        ("r1 r2 r3 | b4 b5 b6", None),
        ("r1 r2 r3 | b4 b5", ()),
        ("r1 r2 r3 | b9 b4 b5 b6", ((1, 0),)),
        ("r1 r2 g9 | b7 b8 y3", ((0, 2), (1, 2))),
        ("r1 r2 r3 b9 b10 b11", ((0, 3),)),
    ],
)
def test_a_hint_says_where_its_cards_lie(cards, places):
    hint = repair_hint(LEVEL, list(map(parse_cards, cards.split("|"))))
    assert (hint and hint.places) == places


def test_in_a_photo():
    layout = Layout(
        tuple(
            SeenGroup(tuple(SeenCard((Reading(card, 1),), outline(group, n)) for n, card in enumerate(cards)))
            for group, cards in enumerate(GROUPS)
        )
    )
    verdict = judge(layout, LEVEL, load_deck("level8"))
    assert verdict_notice(verdict, layout, gentle=True).text == HINT
    marked = (each for each in marked_cards(verdict, layout, gentle=True) if each.mood == "doubt")
    assert [str(each.seen.card) for each in marked] == ["g9", "y3"]


def test_among_tapped_cards():
    groups = parse_cards("r1 r2 r3"), parse_cards("b2 b4 b6 b7")
    strict, gentle = TappedCards(LEVEL, groups), TappedCards(LEVEL, groups, gentle=True)
    assert gentle.verdict.text.startswith("Replace the blue 2 ")
    assert (strict.culprit, gentle.culprit) == ((1, 1), (1, 0))


def test_in_the_picture_of_a_foul(presenter, front):
    state, wrong = front.game.state, moves.Lay(GROUPS)
    read = (
        ReadCard(3 * group + n, card, outline(group, n))
        for group, cards in enumerate(GROUPS)
        for n, card in enumerate(cards)
    )
    picture = FoulPicture(np.zeros((500, 300, 3), np.uint8), (outline(0, 0),), tuple(read))
    foul = Foul("Ann", wrong, apply(state, wrong), ())
    presenter.set_manner(Manner(gentle=True))
    front.catch_up()
    presenter.follow(
        replace(presenter.snapshot, ruling=Ruling(state, fouls=(foul,)), pictures={foul.id: picture})
    )
    shown = front.game.foul
    assert shown.text.endswith(HINT)
    assert shown.culprits == (outline(0, 2), outline(1, 2))
    assert shown.picture != picture.marked
