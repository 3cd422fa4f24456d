"""Each kind of foul is called with its reason and place, and never locks the game."""

import pytest

from companion.referee.ruling import RemedyKind
from companion.rules import faults, moves, parse_cards, refusals
from companion.sim.scene import Arm, Lie, SpotKind, TableSpot
from tests.referee.tables import BOARD, CARDS, Table, after_a_lap


@pytest.mark.parametrize(
    ("dice", "field", "reached"),
    [((1, 2), 4, (1, 2)), ((4, 1), 4, (1, 5)), ((1, 1), 4, (1, 2))],
    ids=["a wrong field", "a miscounted jump", "a misplayed double"],
)
def test_a_tower_that_the_roll_does_not_reach(dice, field, reached):
    table = Table(BOARD)
    table.roll(*dice)
    table.stones("Ann", field)
    foul = table.foul
    assert isinstance(foul.refusal, refusals.FieldNotReached)
    assert (foul.player, sorted(foul.remedies[0].fields)) == ("Ann", list(reached))
    assert foul.culprits
    table.put("Ann", "r1")
    assert table.foul == foul
    table.stones("Ann", 1)
    assert (table.ruling.fouls, table.state.player("Ann").field, table.state.turn) == ((), 1, "Ben")


def test_dice_that_lie_untouched_show_that_no_further_turn_was_lost():
    """The roll reaches the `again` field 8, from which another would reach 11."""
    table = Table(BOARD + "start Ann field 4")
    table.roll(4, 1)
    table.blind = True
    table.stones("Ann", 11)
    table.blind = False
    table.put("Ann", "r1")
    assert isinstance(table.foul.move, moves.MoveTo)


@pytest.mark.parametrize("discarded", [False, True])
def test_a_misread_tower_is_corrected_while_the_camera_still_misreads_it(discarded):
    table = Table(BOARD)
    table.roll(1, 2)
    table.stones("Ann", 4)
    if discarded:
        table.put("Ann", "r1")
    table.referee.tower_misread(table.foul.id, 2)
    table.look()
    if not discarded:
        table.put("Ann", "r1")
    assert (table.log, table.ruling.fouls, table.ruling.reminders) == ("roll 1 2; move 2; discard r1", (), ())


def test_a_tower_can_be_put_right_after_a_restart():
    table = Table(BOARD)
    table.roll(1, 2)
    table.stones("Ann", 4)
    table.put("Ann", "r1")
    table.restart(memo=True)
    assert isinstance(table.foul.move, moves.MoveTo)
    table.stones("Ann", 2)
    assert (table.log, table.ruling.reminders) == ("roll 1 2; move 2; discard r1", ())


@pytest.mark.parametrize(
    ("groups", "fault"),
    [
        (["r3 g4 b5", "y10 o11 v13"], faults.CardFault),
        (["r3 g4 b5"], faults.MissingPart),
        (["r3 g4 b5", "y10 o11"], faults.TooShort),
        (["r3 g4 b5", "y10 o11 v12", "r8 g8"], faults.ExtraGroup),
    ],
)
def test_a_wrong_level_is_called_on_the_discard(groups, fault):
    table = Table(CARDS)
    table.lay("Ann", *groups)
    assert not table.fouls
    table.put("Ann", "r1")
    assert isinstance(table.foul.refusal, fault)
    assert [remedy.do for remedy in table.foul.remedies] == [RemedyKind.TAKE_LEVEL]
    table.lay("Ann")
    assert (table.ruling.fouls, table.log, len(table.fouls)) == ((), "discard r1", 1)


def test_a_wrong_level_is_called_after_a_long_stillness():
    table = Table(CARDS)
    table.lay("Ann", "r3 g4 b5", "y10 o11 v13")
    table.rest(30)
    assert table.foul.player == "Ann"


def test_a_wrong_level_is_called_on_a_tap():
    table = Table(CARDS)
    table.lay("Ann", "r3 g4 b5", "y10 o11 v13")
    table.referee.judge_now()
    table.look()
    assert table.foul.player == "Ann"


def test_a_partial_level_is_called_beside_a_resting_forearm():
    table = Table(CARDS)
    table.change(arms=(Arm(0, TableSpot(SpotKind.SEAT, 0)),))
    table.rest(2)
    table.draw()
    table.lay("Ann", "r3 g4 b5")
    table.put("Ann", "r1")
    assert isinstance(table.foul.refusal, faults.MissingPart)


def test_a_level_is_not_partial_while_an_arm_may_hide_the_rest():
    table = Table(CARDS)
    table.lay("Ann", "r3 g4 b5")
    table.change(arms=(Arm(0, TableSpot(SpotKind.GROUP, 0, 1)),))
    table.lay("Ann", "r3 g4 b5", "y10 o11 v12")
    table.put("Ann", "r1")
    table.change(arms=())
    assert (table.log, table.quiet) == ("lay r3 g4 b5 | y10 o11 v12; discard r1", True)


def test_a_card_that_does_not_fit():
    table = after_a_lap()
    table.lay("Ann", "r3 g4 b5 o9", "y10 o11 v12")
    table.put("Ann", "r2")
    assert isinstance(table.foul.refusal, refusals.DoesNotFit)
    assert table.foul.remedies[0].cards == parse_cards("o9")
    table.lay("Ann", "r3 g4 b5", "y10 o11 v12")
    assert (table.ruling.fouls, table.state.player("Ann").hand) == ((), 4)


def test_a_foul_that_the_players_let_stand_enters_the_game():
    table = after_a_lap()
    table.lay("Ann", "r3 g4 b5 o9", "y10 o11 v12")
    table.put("Ann", "r2")
    table.referee.let_stand(table.foul.id)
    table.put("Ben", "g2")
    assert table.log.endswith("overrule add o9 Ann.1; discard r2; discard g2")
    assert (table.ruling.fouls, table.state.player("Ann").hand) == ((), 3)


def test_adding_before_ones_own_level_lies():
    table = after_a_lap()
    table.put("Ann", "r2")
    table.draw()
    table.lay("Ann", "r3 g4 b5 o6", "y10 o11 v12")
    table.put("Ben", "g2")
    assert (table.foul.player, table.foul.refusal) == ("Ben", refusals.NotLaid("Ben"))


def test_a_laid_card_is_taken_back():
    table = after_a_lap()
    table.lay("Ann", "r3 g4 b5", "y10 o11")
    table.put("Ann", "r2")
    assert isinstance(table.foul.refusal, refusals.LaidCardStays)
    table.lay("Ann", "r3 g4 b5", "y10 o11 v12")
    assert table.ruling.fouls == ()


@pytest.mark.parametrize("lie", [Lie.SPREAD, Lie.SQUARED])
def test_a_laid_joker_is_swapped(lie):
    table = Table(CARDS)
    table.lay("Ann", "r3 J b5", "y10 o11 v12")
    table.put("Ann", "r1")
    table.tidy("Ann", 0, lie=lie)
    table.lay("Ann", "r3 g4 b5", "y10 o11 v12")
    table.put("Ben", "g1")
    assert isinstance(table.foul.refusal, refusals.LaidCardStays)
    assert table.foul.player == "Ben"


def test_no_card_is_left_to_discard():
    table = after_a_lap(CARDS + "start Ann hand 7")
    table.lay("Ann", "r3 g4 b5 o6 y7", "y10 o11 v12")
    table.rest(30)
    assert isinstance(table.foul.refusal, refusals.NoCardToDiscard)


def in_the_second_turn(script):
    table = Table(script)
    if table.setup.has_board:
        table.stones("Ann", 1)
    table.put("Ann", "r1")
    return table


def test_a_discard_on_anothers_pile():
    table = in_the_second_turn(BOARD)
    table.roll(1, 6)
    table.stones("Ben", 4)
    table.put("Cy", "g1")
    assert table.foul.refusal == refusals.WrongPile("Ben", "Cy")
    table.take("Cy")
    table.put("Ben", "g1")
    assert table.ruling.fouls == ()
    assert table.log.endswith("discard r1; roll 1 6; move 4; discard g1")


def test_after_laying_a_new_card_on_a_pile_of_unseen_cards_is_no_draw():
    table = Table(BOARD)
    table.stones("Ann", 5)
    table.put("Ann", "r2")
    table.draw()
    table.put("Ann", "r1")
    table.stones("Ben", 4)
    table.lay("Ben", "r7 g8 b9", "y1 o2 v3")
    table.put("Ann", "g1")
    assert table.foul.refusal == refusals.WrongPile("Ben", "Ann")


@pytest.mark.parametrize("script", [CARDS, BOARD], ids=["cards", "board"])
def test_a_discard_out_of_turn(script):
    table = in_the_second_turn(script)
    table.put("Cy", "b1")
    assert table.foul.refusal == refusals.OutOfTurn("Cy", "Ben")
    table.take("Cy")
    assert (table.ruling.fouls, table.state.turn) == ((), "Ben")


def test_no_discard_is_out_of_turn_after_frames_were_lost():
    table = in_the_second_turn(CARDS)
    table.blind = True
    table.draw()
    table.blind = False
    table.put("Cy", "b1")
    assert table.quiet


def test_a_second_skip_on_one_player():
    table = Table(CARDS)
    table.change_seat("Cy", skip=True)
    table.change_seat("Cy", shown=parse_cards("S"))
    assert (table.foul.player, table.foul.refusal) == ("Ben", refusals.AlreadySkipped("Cy"))
