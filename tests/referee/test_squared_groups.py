"""Groups that are pushed together show only their top card, and all jokers look alike."""

import pytest

from companion.referee.ruling import Topic
from companion.rules import parse_cards
from companion.sim.scene import Arm, Lie, SpotKind, TableSpot
from tests.referee.tables import BOARD, CARDS, Table, after_a_lap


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


def asked_about_a_joker():
    table = on_a_joker_field()
    table.change(arms=(Arm(0, TableSpot(SpotKind.GROUP, 0, 0)),))
    table.change(arms=())
    table.put("Ann", "r2")
    return table


def play_until_ann(table):
    for name, field, card in (("Ben", 10, "g2"), ("Cy", 22, "b2")):
        table.roll(1, 6)
        table.stones(name, field)
        table.put(name, card)
    table.roll(1, 2)
    table.stones("Ann", 13)


@pytest.mark.parametrize(("added", "played"), [(True, "add J=6 Ann.1; discard r2"), (False, "discard r2")])
def test_an_arm_over_a_squared_up_joker_may_have_added_another(added, played):
    table = asked_about_a_joker()
    question = table.ruling.question
    assert (question.topic, question.player) == (Topic.JOKER_ADDED, "Ann")
    table.referee.answer(question.id, added)
    assert table.log.endswith(f"move 12; {played}")


def test_nothing_is_asked_if_no_arm_came_near():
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


@pytest.mark.parametrize(("cards", "jokers"), [("r3 g4 J J", 1), ("r3 g4 J", 0)])
def test_spreading_the_group_out_answers_the_question(cards, jokers):
    table = asked_about_a_joker()
    table.tidy("Ann", 0, cards=parse_cards(cards), lie=Lie.SPREAD)
    table.look()
    assert (table.log.count("add J"), table.ruling.question) == (jokers, None)


@pytest.mark.parametrize(
    ("card", "foul", "asking"), [("b6", False, False), ("b7", False, False), ("b14", True, True)]
)
def test_the_next_card_that_fits_answers_the_question_and_a_misfit_is_a_foul(card, foul, asking):
    table = asked_about_a_joker()
    play_until_ann(table)
    table.tidy("Ann", 0, cards=parse_cards(f"r3 g4 J {card}"))
    table.put("Ann", "r5")
    assert (bool(table.fouls), bool(table.ruling.question)) == (foul, asking)


@pytest.mark.parametrize("while_off", [False, True])
def test_a_card_is_added_to_a_squared_up_group_after_a_restart(while_off):
    table = after_a_lap()
    table.tidy("Ann", 0, lie=Lie.SQUARED)
    table.restart()
    table.blind = while_off
    table.tidy("Ann", 0, cards=parse_cards("r3 g4 b5 o6"))
    if while_off:
        table.blind = False
        table.restart()
    table.put("Ann", "r2")
    assert table.log.endswith("add o6 Ann.1; discard r2")
    table.tidy("Ann", 0, lie=Lie.SPREAD)
    table.put("Ben", "g2")
    assert (table.state.turn, table.quiet) == ("Cy", True)


def test_a_misfit_on_a_squared_up_group_is_a_foul_after_a_restart():
    table = after_a_lap()
    table.tidy("Ann", 0, lie=Lie.SQUARED)
    table.restart()
    table.tidy("Ann", 0, cards=parse_cards("r3 g4 b5 o9"))
    table.put("Ann", "r2")
    assert table.foul.player == "Ann"


def test_a_squared_up_joker_keeps_its_meaning_over_a_restart():
    table = on_a_joker_field()
    table.put("Ann", "r2")
    table.restart()
    play_until_ann(table)
    table.tidy("Ann", 0, cards=parse_cards("r3 g4 J b6"))
    table.put("Ann", "r5")
    assert table.log.endswith("add b6 Ann.1; discard r5")
