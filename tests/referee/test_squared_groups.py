"""Groups that are pushed together show only their top card, and all jokers look alike."""

import pytest

from companion.referee.ruling import Topic
from companion.rules import parse_cards
from companion.sim.scene import Arm, Lie, Spot, Where
from tests.referee.tables import BOARD, CARDS, Table


def on_a_joker_field():
    """Ann's first group lies squared up under a joker, and she has just got another."""
    table = Table(BOARD + "start Ann field 9")
    table.roll(1, 5)
    table.stones("Ann", 10)
    table.lay("Ann", "r3 g4 J", "y10 o11 v12")
    table.put("Ann", "r1")
    table.tidy("Ann", 0, lie=Lie.SQUARED)
    for name, field, card in (("Ben", 4, "g1"), ("Cy", 21, "b1")):
        table.roll(1, 5)
        table.stones(name, field)
        table.put(name, card)
    table.roll(2, 5)
    table.stones("Ann", 12)
    return table


@pytest.mark.parametrize(("added", "played"), [(True, "add J=6 Ann.1; discard r2"), (False, "discard r2")])
def test_a_hand_over_a_squared_up_joker_may_have_added_another(added, played):
    table = on_a_joker_field()
    table.change(arms=(Arm(0, Spot(Where.GROUP, 0, 0)),))
    table.change(arms=())
    table.put("Ann", "r2")
    question = table.ruling.question
    assert (question.topic, question.player) == (Topic.JOKER_ADDED, "Ann")
    table.referee.answer(question.id, added)
    assert table.log.endswith(f"move 12; {played}")


def test_nothing_is_asked_if_no_hand_came_near():
    table = on_a_joker_field()
    table.put("Ann", "r2")
    assert (table.state.turn, table.quiet) == ("Ben", True)


def test_a_joker_added_on_top_is_not_one_from_beneath():
    table = Table(CARDS)
    table.lay("Ann", "r3 J b5", "y10 o11 v12")
    for name, card in (("Ann", "r1"), ("Ben", "g1"), ("Cy", "b1")):
        table.put(name, card)
    table.tidy("Ann", 0, lie=Lie.SQUARED)
    table.tidy("Ann", 0, cards=parse_cards("r3 J b5 J"))
    table.put("Ann", "r2")
    assert [len(group.cards) for group in table.state.player("Ann").groups] == [4, 3]
    assert not table.fouls
