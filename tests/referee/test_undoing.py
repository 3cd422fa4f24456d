"""An undo or a correction of one move makes no fact of what is still in doubt about another."""

import pytest

from companion.referee.ruling import Topic, Wait
from companion.rules import moves, parse_card, refusals
from companion.sim.scene import SpotKind, TableSpot
from tests.referee.tables import BOARD, CARDS, overlooking, reading
from tests.referee.test_restarts import LEVEL, SavedTable
from tests.referee.test_sureness import chances


@pytest.fixture
def table(tmp_path):
    table = SavedTable(CARDS, tmp_path / "games.sqlite")
    table.lay("Ann", *LEVEL)
    for name, card in (("Ann", "r1"), ("Ben", "g1"), ("Cy", "b1")):
        table.put(name, card)
    return table


def add_an_unclear_card(table):
    table.misread = reading("b8", *chances(b8=0.89, b6=0.03))
    table.lay("Ann", "r3 g4 b5 b8", LEVEL[1])
    table.put("Ann", "r2")


def undo(table):
    table.session.undo()
    table.session.save()


@pytest.mark.parametrize("is_killed", [False, True])
@pytest.mark.parametrize("is_answered_first", [False, True])
def test_a_question_outlasts_the_undo_of_a_later_move(table, is_killed, is_answered_first):
    add_an_unclear_card(table)
    table.put("Ben", "g2")
    question = table.ruling.question
    undo(table)
    if is_killed:
        table.kill()
    assert (table.ruling.question.id, table.ruling.waiting.what) == (question.id, Wait.TAKING_BACK)
    if is_answered_first:
        table.tap("answer", question.id, parse_card("b8"))
    table.take("Ben")
    table.put("Ben", "g7")
    if not is_answered_first:
        table.tap("answer", question.id, parse_card("b8"))
    table.look()
    assert (table.foul.player, type(table.foul.refusal)) == ("Ann", refusals.DoesNotFit)
    assert table.saved[-3:] == ["discard b1", "discard r2", "discard g7"]


def test_a_question_outlasts_the_undo_of_a_later_level(table):
    add_an_unclear_card(table)
    table.lay("Ben", "r7 g8 b9", "y1 o2 v3")
    table.put("Ben", "g2")
    undo(table)
    undo(table)
    table.take("Ben")
    table.lay("Ben")
    table.put("Ben", "g7")
    table.tap("answer", table.ruling.question.id, parse_card("b6"))
    assert (table.saved[-3:], table.fouls) == (["add b6 Ann.1", "discard r2", "discard g7"], {})


def test_a_question_returns_when_the_discard_of_its_turn_is_made_anew(table):
    add_an_unclear_card(table)
    undo(table)
    table.take("Ann")
    table.put("Ann", "r9")
    table.tap("answer", table.ruling.question.id, parse_card("b6"))
    assert table.saved[-3:] == ["discard b1", "add b6 Ann.1", "discard r9"]


def test_a_question_goes_with_the_move_that_it_is_about(table):
    add_an_unclear_card(table)
    undo(table)
    undo(table)
    table.take("Ann")
    table.lay("Ann", *LEVEL)
    table.put("Ann", "r9")
    assert (table.saved[-2:], table.ruling.question) == (["discard b1", "discard r9"], None)


@pytest.fixture
def level_in_doubt(tmp_path):
    """Ben has gone out while a glass hid a part of Ann's level. The next round is one lap old."""
    table = SavedTable(CARDS + "start Ben hand 6", tmp_path / "games.sqlite")
    table.misread = overlooking("v12")
    table.change(glasses=(TableSpot(SpotKind.GROUP, 0, 2),))
    table.lay("Ann", *LEVEL)
    table.put("Ann", "r2")
    table.lay("Ben", "r7 g8 J", "y1 o2 v3")
    table.put("Ben", "g2")
    table.sweep()
    table.change(glasses=())
    for name, card in (("Ann", "g9"), ("Ben", "g3"), ("Cy", "b3")):
        table.put(name, card)
    return table


@pytest.mark.parametrize(("had_laid", "level"), [(True, 2), (False, 1)])
@pytest.mark.parametrize("change", ["redo", "correction"])
def test_a_level_in_doubt_outlasts_a_change_of_the_log(level_in_doubt, change, had_laid, level):
    table = level_in_doubt
    if change == "redo":
        undo(table)
        table.session.redo()
    else:
        assert table.session.correct(1, moves.Discard((parse_card("g14"),)), keep_results=True) is None
    table.put("Ann", "r4")
    assert table.ruling.question.topic is Topic.HAD_LAID
    table.tap("answer", table.ruling.question.id, had_laid)
    assert table.state.player("Ann").level == level


def test_a_foul_keeps_its_player_after_the_undo_of_a_later_move(table):
    table.lay("Ann", "r3 g4 b5 b8", LEVEL[1])
    table.put("Ann", "r2")
    table.put("Ben", "g2")
    undo(table)
    table.take("Ben")
    table.look()
    assert table.foul.player == "Ann"


@pytest.mark.parametrize(("had_laid", "level"), [(True, 2), (False, 1)])
def test_a_level_in_doubt_outlasts_an_undo_in_the_next_round(level_in_doubt, had_laid, level):
    table = level_in_doubt
    undo(table)
    table.take("Cy")
    table.put("Cy", "b4")
    assert table.ruling.question.topic is Topic.HAD_LAID
    table.tap("answer", table.ruling.question.id, had_laid)
    assert (table.state.player("Ann").level, table.saved[-2:]) == (level, ["discard g3", "discard b4"])


def test_an_unseen_tower_is_still_asked_about_after_an_undo(tmp_path):
    table = SavedTable(BOARD, tmp_path / "games.sqlite")
    table.roll(1, 2)
    table.stones("Ann", 9)
    table.tap("put_right", table.foul.id)
    table.put("Ann", "r1")
    table.roll(1, 2)
    table.stones("Ben", 4)
    table.put("Ben", "g1")
    undo(table)
    table.take("Ben")
    table.put("Ben", "g2")
    table.tap("answer", table.ruling.question.id, 2)
    assert table.saved[1:] == ["roll 1 2", "move 2", "discard r1", "roll 1 2", "move 4", "discard g2"]


def test_a_turn_in_doubt_outlasts_the_correction_of_an_earlier_move(table):
    add_an_unclear_card(table)
    assert table.session.correct(3, moves.Discard((parse_card("g14"),)), keep_results=True) is None
    table.put("Ben", "g2")
    assert table.ruling.question.player == "Ann"
    table.tap("answer", table.ruling.question.id, parse_card("b6"))
    assert table.saved[3:] == ["discard g14", "discard b1", "add b6 Ann.1", "discard r2", "discard g2"]


def test_what_is_to_be_taken_back_outlasts_a_kill(table):
    table.put("Ann", "r2")
    undo(table)
    table.kill()
    assert table.ruling.waiting.what is Wait.TAKING_BACK
    table.take("Ann")
    table.put("Ann", "r9")
    assert (table.saved[-2:], table.quiet) == (["discard b1", "discard r9"], True)
