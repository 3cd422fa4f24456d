"""What went wrong for users of similar products. Those of light and place are in `test_pixels`."""

import pytest

from companion.referee.ruling import Topic, Wait
from companion.rules import parse_card
from companion.sim.scene import Arm, SpotKind, TableSpot
from companion.table.view import Reading
from tests.referee.tables import BOARD, CARDS, Table, after_a_lap, overlooking, reading


def clearly(card):
    return Reading(parse_card(card), 0.99)


def test_glare_wipes_out_a_card_and_nothing_is_guessed():
    table = Table(CARDS)
    table.change(glare=(TableSpot(SpotKind.GROUP, 0, 0),))
    table.lay("Ann", "r3 g4 b5", "y10 o11 v12")
    waiting = table.ruling.waiting
    assert (waiting.what, len(waiting.place)) == (Wait.UNCLEAR_CARD, 1)
    table.put("Ann", "r1")
    question = table.ruling.question
    assert (question.topic, question.place) == (Topic.WHICH_CARD, waiting.place)
    assert table.log == ""
    table.change(glare=())
    assert table.log == "lay r3 g4 b5 | y10 o11 v12; discard r1"
    assert (table.ruling.question, table.fouls) == (None, {})


@pytest.mark.parametrize("card", ["b5", "y7"], ids=["within the fan", "on top"])
def test_a_card_that_the_camera_overlooks_is_asked_for_and_no_foul(card):
    table = Table(CARDS)
    table.misread = overlooking(card)
    table.lay("Ann", "r3 g4 b5 o6 y7" if card == "b5" else "b5 o6 y7", "y10 o11 v12")
    table.put("Ann", "r1")
    question = table.ruling.question
    assert (question.topic, table.fouls) == (Topic.WHICH_CARD, {})
    table.referee.answer(question.id, parse_card(card))
    assert parse_card(card) in table.state.laid_cards


def test_a_correction_stays_while_the_same_frames_keep_coming():
    table = Table(CARDS)
    table.misread = reading("r3", clearly("r8"))
    table.lay("Ann", "r3 g4 b5", "y10 o11 v12")
    table.put("Ann", "r1")
    [wrong] = [each for each in table.foul.cards if str(each.card) == "r8"]
    table.referee.misread(table.foul.id, wrong.id, parse_card("r3"))
    for _ in range(10):
        table.look()
    assert table.log == "lay r3 g4 b5 | y10 o11 v12; discard r1"
    assert (table.ruling.fouls, len(table.fouls)) == ((), 1)


def test_undo_while_the_cards_stay_says_what_to_take_back():
    table = after_a_lap()
    table.put("Ann", "r2")
    kept = table.referee.moves[:-1]
    table.referee.follow(kept, undone=True)
    for _ in range(10):
        table.look()
    waiting = table.ruling.waiting
    assert (table.referee.moves, waiting.what) == (kept, Wait.TAKING_BACK)
    assert [remedy.cards for remedy in waiting.remedies] == [(parse_card("r2"),)]
    table.take("Ann")
    table.put("Ann", "r9")
    assert table.log.endswith("discard b1; discard r9")
    assert table.quiet


def test_all_frames_of_a_board_turn_are_lost():
    table = Table(BOARD)
    table.blind = True
    table.roll(1, 3)
    table.stones("Ann", 4)
    table.lay("Ann", "r3 g4 b5", "y10 o11 v12")
    table.put("Ann", "r1")
    table.blind = False
    table.roll(5, 6)
    table.stones("Ben", 10)
    table.put("Ben", "g1")
    assert table.log.startswith("roll ?; move 4; lay r3 g4 b5 | y10 o11 v12; discard r1; roll")
    assert table.log.endswith("move 10; discard g1")
    assert table.quiet


def test_all_frames_of_a_card_turn_are_lost():
    table = after_a_lap()
    table.blind = True
    table.lay("Ann", "r3 g4 b5 o6", "y10 o11 v12")
    table.put("Ann", "r2")
    table.blind = False
    table.put("Ben", "g2")
    assert table.log.endswith("add o6 Ann.1; discard r2; discard g2")
    assert table.quiet


@pytest.mark.parametrize("seen_as", ["r8", "y10"], ids=["a 3 as an 8", "more copies than the deck holds"])
def test_a_laid_card_is_misread_for_a_few_frames(seen_as):
    table = after_a_lap()
    before = table.log
    table.misread = reading("r3", clearly(seen_as))
    table.look()
    table.put("Ann", "r2")
    table.look()
    table.misread = lambda view: view
    table.look()
    assert (table.log, table.quiet) == (f"{before}; discard r2", True)


def test_a_level_is_laid_card_by_card_and_one_is_taken_back():
    table = Table(CARDS)
    for groups in (["r3"], ["r3 g4"], ["r3 g4 b9"], ["r3 g4"], ["r3 g4 b5"], ["r3 g4 b5", "y10 o11"]):
        table.lay("Ann", *groups)
        table.rest(15)
    assert table.ruling.laying.faults
    table.lay("Ann", "r3 g4 b5", "y10 o11 v12")
    table.put("Ann", "r1")
    assert (table.log, table.quiet) == ("lay r3 g4 b5 | y10 o11 v12; discard r1", True)


def test_a_discard_and_the_next_draw_with_no_still_frame_between():
    table = Table(CARDS)
    table.blind = True
    table.put("Ann", "r1")
    table.blind = False
    table.take("Cy")
    table.put("Ben", "g1")
    assert (table.log, table.quiet) == ("discard r1; take Cy; discard g1", True)


def test_an_arm_rests_on_a_group():
    table = after_a_lap()
    before = table.ruling
    table.change(arms=(Arm(1, TableSpot(SpotKind.GROUP, 0, 1)),))
    table.rest(10)
    assert table.ruling == before
    table.change(arms=())
    assert (table.ruling, table.quiet) == (before, True)


@pytest.mark.parametrize(
    ("group", "numbers"),
    [
        ("J r5 g6", [4, 5, 6]),
        ("r5 g6 J", [5, 6, 7]),
        ("g6 r5 J", [4, 5, 6]),
        ("r5 J g7", [5, 6, 7]),
        ("r5 J J g8", [5, 6, 7, 8]),
        ("r14 g15 J", [13, 14, 15]),
        ("J r1 g2", [1, 2, 3]),
    ],
)
def test_a_joker_means_what_its_place_says(group, numbers):
    table = Table(CARDS)
    table.lay("Ann", group, "y10 o11 v12")
    table.put("Ann", "b1")
    assert sorted(card.number for card in table.state.player("Ann").groups[0].cards) == numbers
    assert table.quiet


@pytest.mark.parametrize(("group", "added"), [("J r3 g4 b5", "J=2"), ("r3 g4 b5 J", "J=6")])
def test_an_added_joker_takes_the_end_at_which_it_lies(group, added):
    table = after_a_lap()
    table.lay("Ann", group, "y10 o11 v12")
    table.put("Ann", "r2")
    assert table.log.endswith(f"add {added} Ann.1; discard r2")


def test_a_joker_whose_place_says_nothing_is_asked_about():
    table = Table(CARDS)
    table.lay("Ann", "r5 J g6", "y10 o11 v12")
    table.put("Ann", "b1")
    question = table.ruling.question
    assert (question.topic, set(question.options)) == (Topic.JOKER_MEANING, {4, 7})
    table.referee.answer(question.id, 7)
    assert table.state.player("Ann").groups[0].high == 7


@pytest.mark.parametrize(
    "seen", [["r4 r5 g6 b7", "o3 r4 r5 g6 b7"], ["o3 r4 r5 g6 b7"]], ids=["apart", "at once"]
)
def test_a_four_and_then_a_three_join_five_six_seven(seen):
    table = Table(CARDS)
    table.lay("Ann", "r5 g6 b7", "y10 o11 v12")
    for name, card in (("Ann", "r1"), ("Ben", "g1"), ("Cy", "b1")):
        table.put(name, card)
    for group in seen:
        table.lay("Ann", group, "y10 o11 v12")
    table.put("Ann", "r2")
    assert table.log.endswith("add r4 Ann.1; add o3 Ann.1; discard r2")
    assert table.quiet
