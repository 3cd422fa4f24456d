"""Going out, moving up, the next deal, and the end of the game."""

import pytest

from companion.referee.ruling import Piece, Reminder, Topic, Wait
from companion.sim.scene import Spot, Where
from tests.referee.tables import BOARD, CARDS, Table, overlooking

LEVEL = ("r3 g4 b5", "y10 o11 v12")
LEVEL_7 = ("r3 g3 b3", "y1 y5 y7 y9 y10")


def gone_out(script=CARDS + "start Ann hand 6"):
    table = Table(script)
    if table.setup.has_board:
        table.roll(1, 2)
        table.stones("Ann", 1)
    table.lay("Ann", *LEVEL)
    table.put("Ann", "r1")
    return table


def levels(table):
    return [player.level for player in table.state.players]


def test_going_out_is_provisional_until_the_cards_are_swept_up():
    table = gone_out()
    assert (table.ruling.going_out.out, table.ruling.waiting.what, table.state.round) == (
        "Ann",
        Wait.SWEEP,
        1,
    )
    table.sweep()
    assert (table.state.round, levels(table), table.state.dealer) == (2, [3, 1, 1], "Ann")
    assert table.ruling.waiting.what is Wait.DEAL
    table.put("Ann", "g9")
    table.put("Ben", "g1")
    assert table.log.endswith("discard r1; turnup g9; discard g1")
    assert table.quiet


def test_a_round_begins_although_its_first_card_was_never_seen():
    table = gone_out()
    table.sweep()
    table.draw()
    table.change_seat("Ann", skip=True)
    assert table.log.endswith("discard r1; skip Ann")


def test_play_goes_on_although_the_count_says_out():
    table = gone_out()
    table.put("Ben", "g1")
    question = table.ruling.question
    assert (question.topic, question.player) == (Topic.CARDS_LEFT, "Ann")
    table.referee.answer(question.id, 2)
    assert (table.state.round, table.state.turn, table.state.player("Ann").hand) == (1, "Cy", 2)


def test_the_cards_are_swept_although_the_count_says_nobody_is_out():
    table = gone_out(CARDS)
    table.sweep()
    assert table.ruling.question.topic is Topic.WHO_WENT_OUT
    table.referee.answer(table.ruling.question.id, "Ann")
    while question := table.ruling.question:
        assert question.topic is Topic.HAD_LAID
        table.referee.answer(question.id, question.player == "Cy")
    assert (table.state.round, levels(table)) == (2, [3, 1, 2])


def test_level_stones_that_were_forgotten_or_moved_too_far_get_a_reminder():
    table = gone_out(BOARD + "start Ann hand 6")
    table.sweep()
    assert table.ruling.reminders == ()
    table.level_stone("Ben", 2)
    table.put("Ann", "g9")
    assert table.ruling.reminders == (
        Reminder(Piece.LEVEL_STONE, "Ann", seen=1, wanted=3),
        Reminder(Piece.LEVEL_STONE, "Ben", seen=2, wanted=1),
    )
    table.level_stone("Ann", 3)
    table.level_stone("Ben", 1)
    assert (table.ruling.reminders, table.quiet) == ((), True)


def test_laying_the_last_level_wins_at_once():
    table = Table(CARDS + "start Ann level 8")
    table.lay("Ann", "r1 g1", "r3 g3 b3", "r9 g9 b9 y9")
    assert table.state.winner == "Ann"


def test_going_out_on_level_seven_wins_once_play_has_stopped():
    table = Table(CARDS + "start Ann level 7 hand 8")
    table.lay("Ann", *LEVEL_7)
    table.put("Ann", "r1")
    table.rest(15)
    assert table.state.winner is None
    table.rest(15)
    assert (table.state.winner, table.quiet) == ("Ann", True)


def test_a_win_that_the_count_has_missed_is_asked_about():
    table = Table(CARDS + "start Ann level 7 hand 9")
    table.lay("Ann", *LEVEL_7)
    table.put("Ann", "r1")
    table.rest(30)
    question = table.ruling.question
    assert (question.topic, question.player) == (Topic.CARDS_LEFT, "Ann")
    table.referee.answer(question.id, 0)
    assert table.state.winner == "Ann"


def test_a_winning_discard_that_was_hidden_is_asked_about():
    table = Table(CARDS + "start Ann level 7 hand 9")
    table.lay("Ann", *LEVEL_7)
    for name, card in (("Ann", "r1"), ("Ben", "g1"), ("Cy", "b1")):
        table.put(name, card)
    table.change(glasses=(Spot(Where.PILE, 0),))
    table.lay("Ann", "r3 g3 b3 o3", LEVEL_7[1])
    table.put("Ann", "r2")
    table.rest(30)
    question = table.ruling.question
    assert (question.topic, table.state.winner) == (Topic.CARDS_LEFT, None)
    table.referee.answer(question.id, 0)
    assert table.state.winner == "Ann"


def test_a_win_waits_while_the_next_player_takes_a_discard():
    table = Table(CARDS + "start Ann level 7 hand 8")
    table.lay("Ann", *LEVEL_7)
    table.put("Ann", "r1")
    table.rest(15)
    table.take("Cy")
    table.rest(15)
    assert table.state.winner is None


@pytest.mark.parametrize(("laid", "level"), [(True, 2), (False, 1)])
def test_a_level_that_was_never_accepted_is_asked_about_when_the_round_ends(laid, level):
    table = Table(CARDS + "start Ben hand 6")
    table.misread = overlooking("v12")
    table.change(glasses=(Spot(Where.GROUP, 0, 2),))
    table.lay("Ann", *LEVEL)
    table.put("Ann", "r1")
    table.lay("Ben", "r7 g8 b9", "y1 o2 v3")
    table.put("Ben", "g1")
    table.sweep()
    question = table.ruling.question
    assert (question.topic, question.player) == (Topic.HAD_LAID, "Ann")
    table.referee.answer(question.id, laid)
    assert levels(table) == [level, 3, 1]
