"""The end of the game, after which nobody sweeps the table."""

from companion.referee.ruling import Topic
from companion.sim.scene import SpotKind, TableSpot
from tests.referee.tables import CARDS, Table

LEVEL_7 = ("r3 g3 b3", "y1 y5 y7 y9 y10")


def discarded_on_level_seven(hand):
    """With a hand of 8, Ann is out by the count."""
    table = Table(CARDS + f"start Ann level 7 hand {hand}")
    table.lay("Ann", *LEVEL_7)
    table.put("Ann", "r1")
    return table


def about_to_win(glasses=()):
    """Ann has added a card, and holds only her discard."""
    table = discarded_on_level_seven(hand=9)
    table.put("Ben", "g1")
    table.put("Cy", "b1")
    table.change(glasses=glasses)
    table.lay("Ann", "r3 g3 b3 o3", LEVEL_7[1])
    return table


def test_laying_the_last_level_wins_at_once():
    table = Table(CARDS + "start Ann level 8")
    table.lay("Ann", "r1 g1", "r3 g3 b3", "r9 g9 b9 y9")
    assert table.state.winner == "Ann"


def test_going_out_on_level_seven_wins_once_play_has_stopped():
    table = discarded_on_level_seven(hand=8)
    table.rest(15)
    assert table.state.winner is None
    table.rest(15)
    assert (table.state.winner, table.quiet) == ("Ann", True)


def test_a_winner_may_take_their_time_over_the_last_discard():
    table = about_to_win()
    table.rest(30)
    table.put("Ann", "r2")
    table.rest(30)
    assert (table.state.winner, table.quiet) == ("Ann", True)


def test_a_win_that_the_count_has_missed_is_asked_about():
    table = discarded_on_level_seven(hand=9)
    table.rest(30)
    question = table.ruling.question
    assert (question.topic, question.player) == (Topic.CARDS_LEFT, "Ann")
    table.referee.answer(question.id, 0)
    assert table.state.winner == "Ann"


def test_the_cards_left_are_asked_for_only_once():
    table = discarded_on_level_seven(hand=8)
    table.referee.not_out()
    table.referee.answer(table.ruling.question.id, 1)
    table.rest(30)
    assert table.ruling.question is None


def test_a_winning_discard_that_was_hidden_is_asked_about():
    table = about_to_win(glasses=(TableSpot(SpotKind.PILE, 0),))
    table.put("Ann", "r2")
    table.rest(30)
    question = table.ruling.question
    assert (question.topic, table.state.winner) == (Topic.CARDS_LEFT, None)
    table.referee.answer(question.id, 0)
    assert table.state.winner == "Ann"


def test_a_winning_discard_that_comes_into_view_needs_no_answer():
    table = about_to_win(glasses=(TableSpot(SpotKind.PILE, 0),))
    table.put("Ann", "r2")
    table.rest(30)
    table.change(glasses=())
    table.rest(30)
    assert (table.state.winner, table.log.split("; ")[-1]) == ("Ann", "discard r2")


def test_a_win_waits_while_the_next_player_takes_a_discard():
    table = discarded_on_level_seven(hand=8)
    table.rest(15)
    table.take("Cy")
    table.rest(15)
    assert table.state.winner is None


def test_nobody_has_won_if_the_next_player_draws_and_lays():
    table = discarded_on_level_seven(hand=8)
    table.draw()
    table.lay("Ben", "r7 g8 b9", "y2 o3 v4")
    table.rest(60)
    assert (table.state.winner, table.ruling.question.topic) == (None, Topic.CARDS_LEFT)


def test_a_level_that_is_only_shown_afterwards_delays_the_win():
    table = discarded_on_level_seven(hand=8)
    table.rest(15)
    table.lay("Ben", "r7 g8 b9", "y2 o3 v4")
    table.rest(15)
    assert table.state.winner is None
    table.rest(15)
    assert (table.state.winner, table.quiet) == ("Ann", True)


def test_play_is_followed_again_after_a_win_is_undone():
    table = discarded_on_level_seven(hand=8)
    table.rest(30)
    table.undo()
    table.take("Ann")
    table.put("Ann", "r2")
    table.rest(30)
    assert (table.state.winner, table.log.split("; ")[-1], table.quiet) == ("Ann", "discard r2", True)
