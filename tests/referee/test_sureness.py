"""The referee knows how sure it is: it guesses no card, no culprit and no winner, and overrules nothing."""

import json
import shutil
from dataclasses import replace

import pytest

from companion.referee.ruling import Topic
from companion.rules import moves, parse_card, parse_cards, refusals
from companion.sim.scene import SpotKind, TableSpot
from companion.table.view import Reading
from companion.wording.rulings import foul_text, remedy_text
from tests.referee.tables import BOARD, CARDS, Table, after_a_lap, reading
from tests.referee.test_restarts import LEVEL, SavedTable


def chances(**cards):
    return [Reading(parse_card(card), chance) for card, chance in cards.items()]


def test_a_weak_reading_that_fits_does_not_hide_a_strong_one_that_does_not():
    table = after_a_lap()
    before = table.log
    table.misread = reading("b8", *chances(b8=0.89, b6=0.03))
    table.lay("Ann", "r3 g4 b5 b8", LEVEL[1])
    table.put("Ann", "r2")
    question = table.ruling.question
    assert (table.log, question.topic, str(question.options[0])) == (before, Topic.WHICH_CARD, "b8")
    table.referee.answer(question.id, parse_card("b8"))
    table.look()
    assert isinstance(table.foul.refusal, refusals.DoesNotFit)


def test_a_colour_that_nothing_depends_on_is_a_question_mark():
    table = after_a_lap()
    table.misread = reading("o6", *chances(r6=0.5, o6=0.49))
    table.lay("Ann", "r3 g4 b5 o6", LEVEL[1])
    table.put("Ann", "r2")
    assert table.log.endswith("add ?6 Ann.1; discard r2")
    table.restart()
    table.put("Ben", "g2")
    assert (table.log.endswith("discard r2; discard g2"), table.quiet) == (True, True)


def test_the_number_of_a_card_in_a_colour_group_is_a_question_mark(tmp_path):
    table = SavedTable(CARDS + "start Ann level 3", tmp_path / "games.sqlite")
    table.misread = reading("y6", *chances(y9=0.5, y6=0.49))
    table.lay("Ann", LEVEL[0], "y1 y6 y12 y14")
    table.put("Ann", "r1")
    assert (table.saved[1], table.quiet) == ("lay r3 g4 b5 | y1 y? y12 y14", True)


def test_of_two_readings_that_both_fit_differently_neither_is_logged_without_a_question():
    table = after_a_lap()
    before = table.log
    table.misread = reading("J", *chances(o6=0.5, J=0.49))
    table.lay("Ann", "r3 g4 b5 J", LEVEL[1])
    table.put("Ann", "r2")
    assert table.log == before
    table.referee.answer(table.ruling.question.id, parse_card("J"))
    assert table.log.endswith("add J=6 Ann.1; discard r2")


def test_a_run_is_rather_laid_in_order_than_not():
    table = Table(CARDS)
    table.misread = reading("o5", *chances(o6=0.5, o5=0.49))
    table.lay("Ann", "b3 r4 o5 J g7", LEVEL[1])
    table.put("Ann", "r1")
    assert (table.state.player("Ann").groups[0].cards[2].number, table.quiet) == (5, True)


def test_a_discard_with_two_readings_is_a_question_mark():
    def unclear(view):
        pile = view.discards[0]
        top = pile.top and replace(pile.top, readings=tuple(chances(r1=0.5, o1=0.49)))
        return replace(view, discards=(replace(pile, top=top), *view.discards[1:]))

    table = Table(CARDS)
    table.misread = unclear
    table.put("Ann", "r1")
    assert (table.log, table.quiet) == ("discard ?", True)


def test_nobody_is_blamed_for_a_card_that_lay_there_before_the_referee_looked():
    table = after_a_lap()
    table.lay("Ann", "r3 g4 b5 o9", LEVEL[1])
    table.put("Ann", "r2")
    table.restart()
    table.rest(30)
    foul = table.foul
    assert (foul.player, type(foul.refusal)) == ("", refusals.DoesNotFit)
    assert "Ben" not in foul_text(foul) + remedy_text(foul.remedies[0])


def test_nobody_is_blamed_for_a_card_that_either_player_may_have_added():
    table = after_a_lap()
    table.put("Ann", "r2")
    table.lay("Ben", "r7 g8 b9", "y1 o2 v3")
    table.put("Ben", "g2")
    table.put("Cy", "b2")
    table.change(glasses=(TableSpot(SpotKind.GROUP, 0, 0),))
    table.lay("Ann", "r3 g4 b5 o9", LEVEL[1])
    table.put("Ann", "r14")
    table.put("Ben", "g14")
    table.change(glasses=())
    assert table.foul.player == ""


def test_a_film_that_is_resumed_after_a_foul_does_not_blame_the_next_player(level8, shared, tmp_path):
    film, deck = shared / "films/cards-3", shared / "photos/fans/teach"
    sheets = [deck / f"{colour}.jpg" for colour in ("red", "orange", "yellow", "green", "blue", "violet")]
    others = [f"--{name}={deck / name}.jpg" for name in ("joker", "skip", "ignore")]
    assert level8("teach", "deck", "filmed", *sheets, *others).returncode == 0
    assert level8("teach", "table", "t", film / "empty.jpg", "--layout", film / "layout.json").returncode == 0
    played = "turnup o3; lay r12 b12 | g6 y6 v6 | o9 J b9; discard y1; lay b3 r4 o5 J g7 y8 v9; add g12 Fay.1"
    played += "; discard r15; discard b1; discard g13; discard o7"
    (tmp_path / "game.l8").write_text((film / "game.l8").read_text() + "\n" + played.replace("; ", "\n"))
    (tmp_path / "frames").mkdir()
    for number in range(30):
        shutil.copy(film / "frames/009.jpg", tmp_path / f"frames/{number:02}.jpg")
    source = ("--camera", tmp_path / "frames", "--game", tmp_path / "game.l8")
    done = level8("watch", *source, "--table", "t", "--deck", "filmed", "--json")
    [foul] = [line for line in map(json.loads, done.stdout.splitlines()) if "foul" in line]
    assert foul["player"] is None


def test_a_level_with_more_copies_than_the_deck_holds_is_not_overruled():
    table = Table(CARDS + "start Ann level 2")
    table.misread = reading("b12", *chances(r12=0.99))
    table.lay("Ann", "r12 b12", "r4 g4", "r6 g6", "r8 g8")
    for name, card in (("Ann", "r1"), ("Ben", "g1"), ("Cy", "b1")):
        table.put(name, card)
    assert not table.fouls
    table.referee.settle()
    assert "overrule" not in table.log
    assert table.state.laid_cards.count(parse_card("r12")) == 1


def test_a_tower_that_is_left_on_a_wrong_field_is_not_overruled():
    table = Table(BOARD)
    table.roll(1, 2)
    table.stones("Ann", 4)
    for name, field, card in (("Ann", 4, "r1"), ("Ben", 10, "g1"), ("Cy", 21, "b1"), ("Ann", 11, "r2")):
        if card != "r1":
            table.roll(1, 6)
            table.stones(name, field)
        table.put(name, card)
    table.referee.settle()
    assert not any(isinstance(move, moves.Overrule) for move in table.referee.moves)
    assert (table.state.turn, table.state.player("Ann").field, table.ruling.fouls) == ("Ben", 11, ())


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        (("r3 g4 b5 o9", LEVEL[1]), LEVEL),
        (("r3 g4 b5", "y10 o11"), LEVEL),
        (("r3 g4 b5", "y10 o11 v12", "r8 g8"), LEVEL),
    ],
    ids=["a misfit", "a card taken", "a group too many"],
)
def test_a_foul_that_is_let_stand_and_put_right_all_the_same_is_nobody_elses(wrong, right, tmp_path):
    table = SavedTable(CARDS, tmp_path / "games.sqlite")
    table.lay("Ann", *LEVEL)
    for name, card in (("Ann", "r1"), ("Ben", "g1"), ("Cy", "b1")):
        table.put(name, card)
    table.lay("Ann", *wrong)
    table.put("Ann", "r2")
    table.tap("let_stand", table.foul.id)
    assert table.saved[-2].startswith("overrule")
    table.lay("Ann", *right)
    table.put("Ben", "g2")
    assert (table.saved[-3:], len(table.fouls)) == (["discard b1", "discard r2", "discard g2"], 1)


def test_a_wrong_level_that_is_let_stand_and_taken_back_is_nobody_elses(tmp_path):
    table = SavedTable(CARDS, tmp_path / "games.sqlite")
    table.lay("Ann", "r3 g4 b5", "y10 o11 v13")
    table.put("Ann", "r1")
    table.tap("let_stand", table.foul.id)
    table.lay("Ann")
    table.put("Ben", "g1")
    assert (table.saved[1:], len(table.fouls)) == (["discard r1", "discard g1"], 1)


@pytest.mark.parametrize(
    ("script", "owner"), [(CARDS, "Cy"), (BOARD, "Cy")], ids=["out of turn", "wrong pile"]
)
def test_a_stray_discard_that_is_let_stand_counts(script, owner, tmp_path):
    table = SavedTable(script, tmp_path / "games.sqlite")
    if table.setup.has_board:
        table.roll(1, 2)
        table.stones("Ann", 1)
    table.put(owner, "b1")
    table.tap("let_stand", table.foul.id)
    assert "discard b1" in table.saved[-1]
    assert (table.state.turn, table.ruling.fouls) == ("Ben" if table.setup.has_board else "Ann", ())


@pytest.mark.parametrize("is_seen", [True, False])
def test_a_tower_that_is_put_right_gets_the_action_of_its_right_field(is_seen, tmp_path):
    """Field 9 is `draw2`, and both fields that the roll reaches draw one card."""
    table = SavedTable(BOARD, tmp_path / "games.sqlite")
    table.roll(1, 2)
    table.stones("Ann", 9)
    table.tap("put_right", table.foul.id)
    assert (table.state.player("Ann").hand, table.ruling.fouls) == (10, ())
    if is_seen:
        table.stones("Ann", 2)
    else:
        table.tap("answer", table.ruling.question.id, 2)
    table.put("Ann", "r1")
    assert (table.saved[1:], table.state.player("Ann").hand) == (["roll 1 2", "move 2", "discard r1"], 10)


def test_the_field_of_a_tower_that_was_put_right_is_not_offered():
    table = Table(BOARD)
    table.roll(1, 2)
    table.stones("Ann", 4)
    table.referee.put_right(table.foul.id)
    assert set(table.ruling.question.options) == {1, 2}


def test_no_field_is_asked_for_while_the_tower_stands_on_a_wrong_one():
    """The roll reaches the `choice` field, from which the tower could go on to many."""
    table = Table(BOARD)
    table.roll(1, 6)
    table.stones("Ann", 2)
    table.put("Ann", "r1")
    assert (table.foul.player, table.questions) == ("Ann", {})


def test_a_tower_that_is_let_stand_gets_the_action_of_its_field(tmp_path):
    table = SavedTable(BOARD, tmp_path / "games.sqlite")
    table.roll(1, 2)
    table.stones("Ann", 9)
    table.tap("let_stand", table.foul.id)
    table.put("Ann", "r1")
    assert (table.saved[2], table.state.player("Ann").hand) == ("overrule move 9", 11)


def test_no_winner_is_named_once_the_next_player_has_drawn(tmp_path):
    table = SavedTable(CARDS + "start Ann level 7 hand 8", tmp_path / "games.sqlite")
    table.lay("Ann", "r3 g3 b3", "y1 y5 y7 y9 y10")
    table.put("Ann", "r1")
    table.draw()
    table.rest(60)
    assert (table.state.winner, table.ruling.question.topic) == (None, Topic.CARDS_LEFT)


def test_no_winner_is_named_on_a_card_that_may_be_misread(tmp_path):
    table = SavedTable(CARDS + "start Ann level 8", tmp_path / "games.sqlite")
    table.misread = reading("y6", *chances(y6=0.89, y9=0.03))
    table.lay("Ann", "r1 g1", "r3 g3 b3", "r9 g9 b9 y6")
    table.rest(60)
    assert (table.state.winner, table.ruling.question.topic) == (None, Topic.WHICH_CARD)


@pytest.mark.parametrize("cards", ["r1 r2", "r1 r2 r3"])
def test_the_cards_of_masters_swap_may_be_put_away_one_by_one(cards):
    table = Table(CARDS + "master specials")
    table.draw()
    for card in cards.split():
        table.put("Ann", card)
    for _ in cards.split():
        table.draw()
    for name, card in (("Ben", "g1"), ("Cy", "b1"), ("Ann", "y1"), ("Ben", "g2")):
        table.draw()
        table.put(name, card)
    assert table.log.startswith(f"play Swap {cards}; discard g1")
    assert ([player.hand for player in table.state.players], table.quiet) == ([10, 10, 10], True)


def test_a_card_on_the_last_players_pile_after_a_draw_is_no_swap():
    table = Table(CARDS + "master specials")
    for card in ("r1", "r2"):
        table.draw()
        table.put("Ann", card)
    assert isinstance(table.foul.move, moves.Discard)


@pytest.mark.parametrize("shown", ["o5 v12 y2", "o5 S y2"])
def test_masters_take_leaves_no_card_on_a_pile(shown):
    table = Table(CARDS + "master specials")
    table.change_seat("Ben", shown=parse_cards("o4 v11 y1"))
    table.change_seat("Cy", shown=parse_cards(shown))
    table.change_seat("Ben", shown=())
    table.change_seat("Cy", shown=())
    table.put("Ben", "g1")
    assert ([player.hand for player in table.state.players], table.state.turn) == ([11, 10, 10], "Cy")
    assert table.quiet
