"""Things that look like fouls or moves, and are neither. Those of light and place are in `test_pixels`."""

import pytest

from companion.referee.ruling import Wait
from companion.rules import parse_card, parse_cards
from companion.sim.scene import Lie, PileCard
from tests.referee.tables import BOARD, CARDS, Table, after_a_lap


def test_three_cards_shown_for_a_show_field():
    table = Table(BOARD)
    table.roll(5, 1)
    table.stones("Ann", 6)
    table.lay("Ben", "r2 g13 b6")
    table.change_seat("Cy", shown=parse_cards("o4 v11 y1"))
    table.rest(60)
    table.lay("Ben")
    table.change_seat("Cy", shown=())
    table.put("Ann", "r1")
    assert (table.log, table.quiet) == ("roll 5 1; move 6; discard r1", True)


def test_swapped_cards_land_on_the_pile_before_the_real_discard():
    table = Table(BOARD)
    table.roll(4, 1)
    table.stones("Ann", 5)
    table.put("Ann", "r2")
    table.put("Ann", "g13")
    assert table.state.turn == "Ann"
    table.draw()
    table.put("Ann", "o8")
    assert (table.log, table.quiet) == ("roll 4 1; move 5; swap r2 g13; discard o8", True)


def test_cards_that_were_swapped_away_unseen_are_uncovered_by_later_draws():
    table = Table(BOARD)
    table.roll(4, 1)
    table.stones("Ann", 5)
    table.put("Ann", "r2", "g13", "b7", "y9")
    table.draw()
    table.put("Ann", "o8")
    table.roll(5, 1)
    table.stones("Ben", 9)
    table.take("Ann")
    table.take("Ann")
    table.put("Ben", "g1")
    assert (table.state.turn, table.quiet) == ("Cy", True)


def test_a_discard_is_taken_and_uncovers_an_old_one():
    table = after_a_lap()
    table.put("Ann", "r2")
    table.take("Ann")
    assert table.state.turn == "Ben"
    table.put("Ben", "g2")
    assert table.log.endswith("discard r2; take Ann; discard g2")
    assert table.quiet


def test_an_old_discard_that_lay_exactly_under_the_taken_one_is_no_misreading():
    table = after_a_lap()
    [old] = table.seat("Ann").pile
    table.put("Ann", "r2")
    table.change_seat("Ann", pile=(old, PileCard(parse_card("r2"), old.throw)))
    table.take("Ann")
    table.put("Ben", "g2")
    assert table.log.endswith("discard r2; take Ann; discard g2")


def test_a_card_is_taken_and_discarded_again():
    table = after_a_lap()
    table.take("Ann")
    table.put("Ann", "r1")
    table.put("Ben", "g2")
    assert table.log.endswith("discard r1; discard g2")
    assert (table.state.turn, table.state.player("Ann").hand, table.quiet) == ("Cy", 4, True)


def test_a_reshuffle():
    table = after_a_lap()
    table.put("Ann", "r2")
    before = table.log
    table.change(draw=False)
    for name in ("Ann", "Cy"):
        table.change_seat(name, pile=table.seat(name).pile[-1:])
    table.change(draw=True)
    table.take("Ann")
    table.put("Ben", "g2")
    assert (table.log, table.quiet) == (f"{before}; take Ann; discard g2", True)


def test_a_skip_lies_before_a_player():
    table = Table(CARDS)
    table.change_seat("Cy", skip=True)
    table.rest(60)
    table.put("Ben", "g2")
    table.change_seat("Cy", skip=False)
    table.put("Ann", "r2")
    assert (table.log, table.quiet) == ("skip Cy; discard g2; discard r2", True)


def test_one_die_is_still_rolling():
    table = Table(BOARD)
    table.roll(1)
    assert not table.ruling.provisional
    table.change(dice=(1, 3))
    table.stones("Ann", 4)
    table.put("Ann", "r1")
    assert (table.log, table.quiet) == ("roll 1 3; move 4; discard r1", True)


def test_dice_left_from_the_last_turn_prove_no_foul():
    table = Table(BOARD)
    table.roll(1, 2)
    table.stones("Ann", 1)
    table.put("Ann", "r1")
    table.stones("Ben", 9)
    table.put("Ben", "g1")
    assert table.log.endswith("discard r1; roll ?; move 9; discard g1")
    assert table.quiet


def test_three_dice_that_come_at_once_prove_no_roll():
    table = Table(BOARD)
    table.roll(1, 3, 6)
    table.stones("Ann", 1)
    table.put("Ann", "r1")
    assert (table.log, table.quiet) == ("roll ?; move 1; discard r1", True)


def test_the_same_roll_twice():
    table = Table(BOARD)
    for name, field, card in (("Ann", 1, "r1"), ("Ben", 4, "g1")):
        table.roll(1, 2)
        table.stones(name, field)
        table.put(name, card)
    assert table.log == "roll 1 2; move 1; discard r1; roll 1 2; move 4; discard g1"


def test_the_tower_is_moved_at_once():
    table = Table(BOARD)
    table.roll(2, 3)
    table.stones("Ann", 2)
    assert (table.state.player("Ann").field, table.ruling.waiting.what) == (2, Wait.PLAY)


def test_dice_rolled_out_of_view():
    table = Table(BOARD)
    table.roll()
    table.stones("Ann", 4)
    table.put("Ann", "r1")
    assert (table.log, table.quiet) == ("roll ?; move 4; discard r1", True)


@pytest.mark.parametrize("tidying", [{"slides": 3}, {"lie": Lie.SQUARED}, {"lie": Lie.WRAPPED}], ids=str)
def test_a_group_keeps_its_cards_when_it_is_tidied(tidying):
    table = after_a_lap()
    before = table.log
    table.tidy("Ann", 0, **tidying)
    table.rest(60)
    table.tidy("Ann", 0, cards=parse_cards("r3 g4 b5 o6"))
    table.put("Ann", "r2")
    assert (table.log, table.quiet) == (f"{before}; add o6 Ann.1; discard r2", True)
