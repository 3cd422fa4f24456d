"""Fair play is followed with no tap."""

from dataclasses import replace

import pytest

from companion.referee.ruling import Topic, Wait
from companion.rules import Step, parse_cards
from companion.sim.scene import Lie, SpotKind, TableSpot
from tests.referee.tables import BOARD, CARDS, Table, after_a_lap


def test_a_board_turn_is_provisional_until_its_discard():
    table = Table(BOARD)
    table.roll(1, 3)
    table.stones("Ann", 1, 4)
    assert table.ruling.waiting.what is Wait.CHOICE_OF_FIELD
    table.stones("Ann", 4)
    table.lay("Ann", "r3 g4 b5", "y10 J v12")
    assert table.ruling.laying.fit
    assert table.log == ""
    table.put("Ann", "r1")
    assert table.log == "roll 1 3; move 4; lay r3 g4 b5 | y10 J v12; discard r1"
    assert (table.state.turn, table.state.player("Ann").hand) == ("Ben", 4)
    assert table.quiet


@pytest.mark.parametrize("stops", [(7, 12), (12,)])
def test_a_choice_field_is_followed_to_its_jump(stops):
    table = Table(BOARD)
    table.roll(6, 1)
    for field in stops:
        table.stones("Ann", field)
    table.put("Ann", "r1")
    assert table.log == "roll 6 1; move 7; choose joker; discard r1"
    assert table.quiet


def test_an_again_field_brings_a_further_turn():
    table = Table(BOARD + "start Ann field 4")
    table.roll(4, 1)
    table.stones("Ann", 8)
    table.put("Ann", "r1")
    table.roll(2, 3)
    table.stones("Ann", 10)
    table.put("Ann", "r2")
    assert table.log == "roll 4 1; move 8; discard r1; roll 2 3; move 10; discard r2"
    assert table.state.turn == "Ben"


def test_a_tower_that_was_knocked_before_the_roll_has_not_moved():
    table = Table(BOARD)
    table.stones("Ann", 1)
    table.put("Ann", "r1")
    table.stones("Ben", 4)
    table.roll(2, 6)
    table.stones("Ben", 9)
    table.put("Ben", "g1")
    assert table.log.endswith("discard r1; roll 2 6; move 9; discard g1")
    assert table.quiet


def test_a_joker_on_a_joker_leaves_the_turn_open_until_the_next_move():
    table = Table(CARDS)
    for name, card in (("Ann", "J"), ("Ben", "g1"), ("Cy", "b1"), ("Ann", "J")):
        table.put(name, card)
    waiting = table.ruling.waiting
    assert (waiting.what, waiting.player, waiting.other) == (Wait.EITHER_TURN, "Ann", "Ben")
    table.put("Ben", "g2")
    assert table.log.endswith("discard b1; discard J; discard g2")
    assert table.quiet


def test_a_discard_under_a_glass_is_entered_when_the_next_turn_shows_it_is_over():
    table = Table(CARDS)
    table.change(glasses=(TableSpot(SpotKind.PILE, 0),))
    table.put("Ann", "r1")
    table.put("Ben", "g1")
    assert table.log == "discard ?; discard g1"
    table.change(glasses=())
    assert table.log == "discard r1; discard g1"
    assert table.quiet


def test_a_card_added_under_a_glass_finds_its_turn_later():
    table = after_a_lap()
    table.change(glasses=(TableSpot(SpotKind.GROUP, 0, 0),))
    table.lay("Ann", "r3 g4 b5 o6", "y10 o11 v12")
    table.put("Ann", "r2")
    table.put("Ben", "g2")
    table.change(glasses=())
    assert table.log.endswith("add o6 Ann.1; discard r2; discard g2")
    assert table.quiet


def test_it_is_asked_who_added_a_card_that_either_may_have():
    table = after_a_lap()
    table.put("Ann", "r2")
    table.lay("Ben", "r7 g8 b9", "y1 o2 v3")
    table.put("Ben", "g2")
    table.put("Cy", "b2")
    table.change(glasses=(TableSpot(SpotKind.GROUP, 0, 0),))
    table.lay("Ann", "r3 g4 b5 o6", "y10 o11 v12")
    table.put("Ann", "r14")
    table.put("Ben", "g14")
    table.change(glasses=())
    question = table.ruling.question
    assert (question.topic, set(question.options)) == (Topic.WHO_ADDED, {"Ann", "Ben"})
    table.referee.answer(question.id, "Ann")
    assert table.log.endswith("add o6 Ann.1; discard r14; discard g14")


def test_a_level_that_the_next_player_added_to_before_any_discard_was_seen():
    table = Table(CARDS)
    table.lay("Ann", "r3 g4 b5", "y10 o11 v12")
    table.blind = True
    table.put("Ann", "r7")
    table.take("Ann")
    table.blind = False
    table.lay("Ben", "r7 g8 b9", "y1 o2 v3")
    table.lay("Ann", "r3 g4 b5 o6", "y10 o11 v12")
    table.put("Ben", "g2")
    assert [player.hand for player in table.state.players] == [4, 3, 10]
    assert (table.state.turn, table.quiet) == ("Cy", True)


def test_a_skip_goes_to_the_player_whose_turn_it_really_was():
    table = Table(CARDS)
    table.blind = True
    table.put("Ann", "r7")
    table.take("Ann")
    table.blind = False
    table.change_seat("Ann", skip=True)
    table.put("Cy", "b2")
    table.change_seat("Ann", skip=False)
    table.put("Ben", "g2")
    assert table.log == "discard ?; take Ann; skip Ann; discard b2; discard g2"
    assert table.quiet


def test_a_draw_that_may_have_been_the_last_players_is_not_settled():
    table = Table(CARDS)
    table.blind = True
    table.take("Cy")
    table.blind = False
    table.put("Ann", "r1")
    table.referee.settle()
    assert (table.state.turn, table.state.step, table.state.player("Ben").hand) == ("Ben", Step.DRAW, 10)


def test_after_a_restart_the_place_is_found_from_the_table():
    table = after_a_lap()
    table.blind = True
    table.lay("Ann", "r3 g4 b5 o6", "y10 o11 v12")
    table.put("Ann", "r2")
    table.put("Ben", "g2")
    table.blind = False
    table.restart()
    assert table.log.endswith("discard b1; add o6 Ann.1; discard r2; discard g2")
    assert (table.state.turn, table.fouls) == ("Cy", {})


def test_a_stone_that_only_marked_a_choice_field_has_not_jumped_from_it():
    table = Table(BOARD + "start Ann field 6")
    table.roll(1, 6)
    table.stones("Ann", 7, 12)
    table.stones("Ann", 12)
    table.put("Ann", "r1")
    assert table.log == "roll 1 6; move 12; discard r1"


def test_a_joker_is_added_in_its_own_turn_although_another_moves_to_a_second_line():
    table = Table(CARDS + "start Ann level 5")
    table.lay("Ann", "J b6 v7 b8 J o10 g11")
    table.tidy("Ann", 0, lie=Lie.WRAPPED, cards=parse_cards("J b6 v7 b8 J o10 g11 r12 r13"))
    for name, card in (("Ann", "r1"), ("Ben", "g1"), ("Cy", "b1")):
        table.put(name, card)
    table.tidy("Ann", 0, cards=parse_cards("J J b6 v7 b8 J o10 g11 r12 r13"))
    table.put("Ann", "r2")
    assert "discard b1; add J=4 Ann.1" in table.log


def test_play_that_goes_on_after_a_discard_out_of_turn_is_followed():
    table = Table(CARDS)
    table.put("Ann", "r1")
    table.put("Cy", "b1")
    assert (table.foul.player, table.foul.refusal.player) == ("", "Cy")
    table.put("Ann", "r2")
    table.put("Ben", "g2")
    assert (table.state.turn, table.ruling.fouls) == ("Cy", ())


def test_a_level_laid_after_a_hidden_discard_is_the_next_players_turn():
    table = Table(CARDS)
    table.change(glasses=(TableSpot(SpotKind.PILE, 0),))
    table.put("Ann", "r1")
    table.rest(5)
    table.lay("Ben", "r7 g8 b9", "y1 o2 v3")
    table.change(glasses=())
    table.put("Ben", "g1")
    assert (table.log, table.quiet) == ("discard r1; lay r7 g8 b9 | y1 o2 v3; discard g1", True)


def test_a_skip_that_cannot_be_read_explains_the_turn_that_is_left_out():
    def unread_skip(view):
        seats = (
            replace(seat, skip=None, lone=(replace(seat.skip, readings=()),)) if seat.skip else seat
            for seat in view.seats
        )
        return replace(view, seats=tuple(seats))

    table = Table(CARDS)
    table.misread = unread_skip
    table.change_seat("Ben", skip=True)
    table.put("Cy", "b1")
    assert (table.log, table.fouls) == ("skip Ben; discard b1", {})
