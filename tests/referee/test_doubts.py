"""What is likely but not sure is asked about, and what the table will tell is not."""

from dataclasses import replace

import pytest

from companion.referee.ruling import Topic
from companion.rules import faults, parse_card, parse_cards, refusals
from companion.sim.scene import LaidGroup, Lie, SpotKind, TableSpot
from companion.wording.rulings import question_text
from tests.referee.tables import BOARD, CARDS, Table, after_a_lap, overlooking, reading
from tests.referee.test_restarts import LEVEL, SavedTable
from tests.referee.test_sureness import chances

PAIRS = ("r1 g1", "r2 g2", "r3 g3", "r4 g4")


def unclear_dice(view):
    return replace(view, dice=tuple(replace(d, die=replace(d.die, confidence=0.92)) for d in view.dice))


def without_tower(colour):
    def misread(view):
        track = {each: fields for each, fields in view.stones.track.items() if each != colour}
        return replace(view, stones=replace(view.stones, track=track))

    return misread


@pytest.mark.parametrize("is_killed", [False, True])
@pytest.mark.parametrize("is_so", [False, True])
def test_a_wrong_field_after_unclear_dice_is_asked_about(is_so, is_killed, tmp_path):
    table = SavedTable(BOARD, tmp_path / "games.sqlite")
    table.misread = unclear_dice
    table.roll(1, 2)
    table.stones("Ann", 4)
    if is_killed:
        table.kill()
    question = table.ruling.question
    assert "wrong field? The camera read the dice as 1 and 2." in question_text(question)
    assert not table.fouls
    table.tap("answer", question.id, is_so)
    assert ([foul.player for foul in table.ruling.fouls], table.ruling.question) == (["Ann"] * is_so, None)
    table.stones("Ann", 2 if is_so else 4)
    table.put("Ann", "r1")
    assert (table.saved[-2:], table.ruling.fouls) == ([f"move {2 if is_so else 4}", "discard r1"], ())


def test_a_tower_that_is_put_back_to_its_start_is_no_further_foul():
    table = Table(BOARD)
    table.roll(1, 2)
    table.stones("Ann", 4)
    table.stones("Ann", 0)
    assert table.ruling.fouls == ()
    table.stones("Ann", 2)
    table.put("Ann", "r1")
    assert (table.log, len(table.fouls)) == ("roll 1 2; move 2; discard r1", 1)


def test_the_next_move_of_an_overlooked_tower_tells_where_it_stood():
    table = Table(BOARD)
    table.roll(1, 2)
    table.misread = without_tower("red")
    table.stones("Ann", 2)
    table.put("Ann", "r1")
    for name, field, card in (("Ben", 4, "g1"), ("Cy", 21, "b1")):
        table.roll(1, 2)
        table.stones(name, field)
        table.put(name, card)
    table.roll(1, 1)
    table.misread = lambda view: view
    table.stones("Ann", 5)
    assert (table.log.startswith("roll 1 2; move 2; discard r1"), table.quiet) == (True, True)


@pytest.mark.parametrize(
    ("answer", "fault"), [("r4", None), ("r9", faults.CardFault), (None, faults.TooShort)]
)
def test_a_pair_that_shows_one_card_is_asked_about(answer, fault):
    table = Table(CARDS + "start Ann level 2")
    table.misread = overlooking("r4")
    table.lay("Ann", *PAIRS)
    table.put("Ann", "b9")
    question = table.ruling.question
    assert (question.topic, str(question.card), table.fouls) == (Topic.COVERED_CARD, "g4", {})
    assert table.referee.answer(question.id, answer and parse_card(answer))
    if fault:
        assert isinstance(table.foul.refusal, fault)
    else:
        assert (table.state.player("Ann").hand, table.ruling.fouls, table.ruling.question) == (2, (), None)


def test_naming_a_card_that_was_read_elsewhere_brings_the_same_foul_before_and_after_a_kill(tmp_path):
    table = SavedTable(CARDS, tmp_path / "games.sqlite")
    table.lay("Ann", *LEVEL)
    for name, card in (("Ann", "r1"), ("Ben", "g1"), ("Cy", "b1")):
        table.put(name, card)
    table.misread = reading("o14")
    table.lay("Ann", "r3 g4 b5 o14", LEVEL[1])
    table.put("Ann", "r2")
    table.tap("answer", table.ruling.question.id, parse_card("r3"))
    assert (table.foul.player, table.saved[1]) == ("Ann", "lay ?3 g4 b5 | y10 o11 v12")
    table.kill()


def test_a_card_that_the_camera_overlooked_can_be_named_after_the_foul_is_called():
    table = Table(CARDS)
    table.misread = overlooking("r3")
    table.lay("Ann", *LEVEL)
    table.put("Ann", "b9")
    table.referee.misread(table.foul.id)
    assert (table.ruling.question.topic, table.ruling.fouls) == (Topic.COVERED_CARD, ())
    table.referee.answer(table.ruling.question.id, parse_card("r3"))
    assert (table.log, table.ruling.question) == ("lay g4 b5 r3 | y10 o11 v12; discard b9", None)


def test_an_unread_card_may_be_named_although_it_does_not_fit():
    table = after_a_lap()
    table.misread = reading("o14")
    table.lay("Ann", "r3 g4 b5 o14", LEVEL[1])
    table.put("Ann", "r2")
    question, misfit = table.ruling.question, parse_card("o14")
    assert misfit not in question.options
    assert table.referee.answer(question.id, misfit)
    assert (table.foul.player, table.foul.move.card) == ("Ann", misfit)


def test_nobody_is_blamed_for_an_unclear_card_that_reads_as_nothing_that_fits():
    table = after_a_lap()
    table.misread = reading("g14", *chances(g14=0.77, b14=0.12))
    table.lay("Ann", "r3 g4 b5 g14", LEVEL[1])
    table.put("Ann", "r2")
    assert (table.fouls, bool(table.ruling.question)) == ({}, True)


def test_a_joker_that_is_swapped_at_the_end_of_a_set_is_called():
    table = Table(CARDS + "start Ann level 2")
    table.lay("Ann", *PAIRS[:3], "r4 J")
    for name, card in (("Ann", "b9"), ("Ben", "g9"), ("Cy", "y9")):
        table.put(name, card)
    table.lay("Ann", *PAIRS)
    table.put("Ann", "o9")
    assert (table.foul.player, type(table.foul.refusal)) == ("Ann", refusals.LaidCardStays)


def test_a_card_that_is_overlooked_where_a_group_is_wrapped_was_not_taken():
    table = Table(CARDS + "start Ann level 5")
    table.lay("Ann", "r1 g2 b3 y4 o5 v6 r7")
    table.put("Ann", "b9")
    table.misread = overlooking("o5")
    table.tidy("Ann", 0, lie=Lie.WRAPPED, slides=1)
    table.put("Ben", "g9")
    assert table.quiet


@pytest.mark.parametrize("is_resumed", [False, True])
def test_discards_among_a_players_own_cards_are_no_level(is_resumed):
    table, pile = Table(CARDS), []
    for lap, own in enumerate(("r1", "g9", "b14", "o6")):
        pile.append(own)
        table.draw()
        table.change_seat("Ann", groups=(LaidGroup(parse_cards(" ".join(pile))),))
        for name, colour in (("Ben", "y"), ("Cy", "v")):
            table.draw()
            table.put(name, f"{colour}{lap + 2}")
        if is_resumed and lap == 1:
            table.restart()
    assert (table.log.count("discard ?"), table.log.count("discard"), table.quiet) == (4, 12, True)


def test_a_card_that_came_from_under_a_glass_and_is_taken_was_not_just_tried_out():
    table = after_a_lap()
    table.change(glasses=(TableSpot(SpotKind.GROUP, 0, 0),))
    table.lay("Ann", "r3 g4 b5 o6", LEVEL[1])
    table.put("Ann", "r2")
    table.draw()
    table.change(glasses=())
    table.lay("Ann", *LEVEL)
    table.put("Ben", "g2")
    foul = table.ruling.question.foul if table.ruling.question else table.foul
    assert (foul.player, type(foul.refusal)) == ("Ben", refusals.LaidCardStays)


def test_a_joker_that_is_put_back_and_swapped_again_is_the_next_players_foul():
    table = Table(CARDS + "start Ann level 2")
    whole = (*PAIRS[:3], "r4 J")
    table.lay("Ann", *whole)
    table.put("Ann", "b9")
    table.lay("Ann", *PAIRS)
    table.put("Ben", "g9")
    table.lay("Ann", *whole)
    table.lay("Ann", *PAIRS[:3], "r4 b4")
    table.put("Cy", "y9")
    assert (table.foul.player, type(table.foul.refusal)) == ("Cy", refusals.LaidCardStays)
