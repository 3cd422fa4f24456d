"""Going out, moving up, and the next deal."""

import pytest

from companion.referee.ruling import Piece, Reminder, Topic, Wait
from companion.sim.scene import SpotKind, TableSpot
from tests.referee.tables import BOARD, CARDS, Table, overlooking

LEVEL = ("r3 g4 b5", "y10 o11 v12")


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


def test_a_sweep_of_many_groups_in_lost_frames_is_not_taken_for_play():
    table = Table(CARDS + "".join(f"start {name} level 2\n" for name in ("Ann", "Ben", "Cy")))
    for name, (one, other) in zip(("Ann", "Ben", "Cy"), ("rg", "oy", "bv"), strict=True):
        table.lay(name, *(f"{one}{number} {other}{number}" for number in range(1, 5)))
        table.put(name, f"{one}12")
    table.blind = True
    table.sweep()
    table.blind = False
    table.look()
    assert (table.ruling.question.topic, table.fouls) == (Topic.WHO_WENT_OUT, {})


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


def test_a_round_whose_end_is_undone_after_the_sweep_is_asked_about():
    table = gone_out()
    table.sweep()
    table.undo()
    assert (table.state.round, table.ruling.question.topic) == (1, Topic.WHO_WENT_OUT)


def ended_over_a_hidden_level(script=CARDS, level=LEVEL, hidden="v12"):
    """A glass hides a card of Ann's level, and Ben goes out."""
    table = Table(script + "\nstart Ben hand 6")
    table.misread = overlooking(hidden)
    table.change(glasses=(TableSpot(SpotKind.GROUP, 0, len(level)),))
    for name, field, groups, card in (("Ann", 1, level, "r2"), ("Ben", 4, ("r7 g8 J", "y1 o2 v3"), "g2")):
        if table.setup.has_board:
            table.roll(1, 6)
            table.stones(name, field)
        table.lay(name, *groups)
        table.put(name, card)
    table.sweep()
    table.change(glasses=())
    question = table.ruling.question
    assert (question.topic, question.player) == (Topic.HAD_LAID, "Ann")
    return table


@pytest.mark.parametrize(("laid", "level"), [(True, 2), (False, 1)])
def test_a_level_that_was_never_accepted_is_asked_about_when_the_round_ends(laid, level):
    table = ended_over_a_hidden_level()
    table.referee.answer(table.ruling.question.id, laid)
    assert levels(table) == [level, 3, 1]


def test_an_overlooked_last_level_wins():
    table = ended_over_a_hidden_level(CARDS + "start Ann level 8", ("r1 g1", "r3 g3 b3", "r9 g9 b9 y9"), "y9")
    table.referee.answer(table.ruling.question.id, True)
    assert table.state.winner == "Ann"


def test_the_level_stone_shows_that_an_overlooked_level_had_lain():
    table = ended_over_a_hidden_level(BOARD)
    table.level_stone("Ben", 3)
    table.level_stone("Ann", 2)
    table.put("Ben", "g9")
    assert (levels(table), table.ruling.reminders, table.ruling.question) == ([2, 3, 1], (), None)


@pytest.mark.parametrize(
    ("groups", "level"), [(("r1 g1", "r4 g4", "r6 g6", "r8 g8"), 2), (("r4 g5 b6", "y7 o8 v9"), 1)]
)
def test_the_level_that_is_laid_next_shows_whether_an_overlooked_one_had_lain(groups, level):
    table = ended_over_a_hidden_level()
    for name, card in (("Ann", "g9"), ("Ben", "g3"), ("Cy", "b2")):
        table.put(name, card)
    table.lay("Ann", *groups)
    table.put("Ann", "r12")
    ann = table.state.player("Ann")
    assert (ann.level, ann.laid, table.fouls, table.ruling.question) == (level, True, {}, None)
