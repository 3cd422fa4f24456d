"""What looks odd is read again before it becomes a move or a foul."""

from dataclasses import replace

import pytest

from companion.referee.ruling import Topic
from companion.table.table_view import LyingDie
from companion.table.view import SeenDie
from tests.referee.tables import BOARD, CARDS, Table, reading


def for_views(count, misread):
    """Misreads the next views in which nothing moves."""
    left = [misread] * count
    return lambda view: left.pop()(view) if left and not view.moving and not view.hidden else view


def tower_on(colour, field):
    return lambda view: replace(
        view, stones=replace(view.stones, track={**view.stones.track, colour: (field,)})
    )


@pytest.mark.parametrize("views", [1, 99])
def test_a_tower_that_shows_on_the_next_field_with_no_arm_near_has_not_moved(views):
    table = Table(BOARD)
    table.look()
    table.misread = for_views(views, tower_on("red", 1))
    table.look()
    assert (table.state.player("Ann").field, table.quiet) == (0, True)


def test_a_move_of_one_field_counts_although_no_arm_was_seen():
    table = Table(BOARD)
    table.roll(1, 5)
    table.misread = tower_on("red", 1)
    table.look()
    table.put("Ann", "r1")
    assert table.log == "roll 1 5; move 1; discard r1"


def test_a_tower_that_is_misread_twice_is_no_foul():
    table = Table(BOARD)
    table.roll(2, 6)
    table.misread = for_views(2, tower_on("red", 1))
    table.stones("Ann", 2)
    assert (table.state.player("Ann").field, table.quiet) == (2, True)


def test_a_die_that_is_overlooked_is_looked_for():
    table = Table(BOARD)
    table.misread = for_views(1, lambda view: replace(view, dice=view.dice[:1]))
    table.roll(3, 6)
    assert sorted(table.state.dice) == [3, 6]


def test_a_roll_proves_a_foul_once_its_third_die_has_turned_out_to_be_none():
    def with_third(view):
        return replace(view, dice=(*view.dice, LyingDie(SeenDie(1, (0, -600), 16, 0.85), view.dice[0].since)))

    table = Table(BOARD)
    table.misread = for_views(1, with_third)
    table.roll(2, 6)
    table.stones("Ann", 1)
    assert table.foul.player == "Ann"


def test_a_group_that_is_overlooked_a_few_times_makes_no_partial_level():
    def one_group(view):
        return replace(view, seats=(replace(view.seats[0], groups=view.seats[0].groups[:1]), *view.seats[1:]))

    table = Table(CARDS)
    table.misread = one_group
    table.lay("Ann", "r3 g4 b5", "y10 o11 v12")
    thrice = for_views(3, one_group)
    table.misread = lambda view: one_group(view) if view.hidden else thrice(view)
    table.put("Ann", "r1")
    assert (table.log, table.quiet) == ("lay r3 g4 b5 | y10 o11 v12; discard r1", True)


def test_a_card_that_stays_unreadable_in_the_last_level_is_asked_about():
    table = Table(CARDS + "start Ann level 8")
    table.misread = reading("y9")
    table.lay("Ann", "r1 g1", "r3 g3 b3", "r9 g9 b9 y9")
    assert table.quiet
    table.rest(30)
    question = table.ruling.question
    assert question.topic is Topic.WHICH_CARD
    table.referee.answer(question.id, next(card for card in question.options if card and card.number == 9))
    assert table.state.winner == "Ann"
