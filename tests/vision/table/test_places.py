from dataclasses import replace

import cv2
import numpy as np
from msgspec import structs

from benchmarks.full_tables import taught_deck
from companion.rules.cards import JOKER, SKIP
from companion.sim.deck_design import PICTURES
from companion.sim.scene import PileCard, Scene, SeatScene
from companion.sim.studio import Setup, Studio
from companion.sim.surfaces import plain
from companion.store.profiles import load_deck
from companion.table.table_view import PileState
from companion.vision.table.reader import TableReader
from tests.vision.table.tables import (
    BOARD_TABLE,
    CARD_TABLE,
    ROUND,
    TURN,
    Table,
    cards_in,
    furnished,
    groups,
    seat,
    tops,
    with_seat,
)


def test_groups_go_to_their_seats_and_each_untidy_pile_shows_its_top():
    view = Table().read(ROUND)
    assert [groups(s) for s in view.seats] == [["r3 g4 b5", "y12 J v12"], ["b1 b2 b7 b11"], [], []]
    assert tops(view) == ["g13", "y14", "empty", "v15"]
    assert view.draw.state is PileState.FACE_DOWN
    assert not any(s.lone or s.hidden for s in view.seats)
    assert (view.elsewhere, view.hidden, view.advice) == ((), (), ())


def test_piles_are_found_wherever_a_new_round_puts_them():
    table = Table()
    for number in (2, 3, 4):
        scene = Scene(tuple(seat(pile=card) for card in ("r1", "g2", "b3", "y4")), round=number)
        assert tops(table.read(scene)) == ["r1", "g2", "b3", "y4"]


def test_six_and_nine_are_told_apart_from_every_seat():
    laid = ["r6 r9", "g9 g6", "b6 b9", "v9 v6"]
    view = Table().read(Scene(tuple(seat(cards) for cards in laid)))
    assert [groups(s) for s in view.seats] == [[cards] for cards in laid]


def test_a_run_of_fifteen_is_one_group():
    run = " ".join(f"{'rgbv'[number % 4]}{number}" for number in range(1, 16))
    assert groups(Table().read(Scene((seat(), seat(run), seat(), seat()))).seats[1]) == [run]


def test_a_waiting_skip_is_told_from_a_discarded_one_and_one_on_the_draw_pile():
    view = Table().read(Scene((seat(skip=True), seat(pile="S"), seat(), seat()), skip_on_draw=True))
    assert [s.skip is not None for s in view.seats] == [True, False, False, False]
    assert tops(view) == ["empty", "S", "empty", "empty"]
    assert view.draw.top.card == SKIP


def test_a_joker_discarded_on_a_joker_is_news_and_a_second_look_is_not():
    table = Table()
    first = table.read(with_seat(ROUND, 2, SeatScene(pile=(PileCard(JOKER),))))
    # This throw lands 5 mm aside. Within 1.6 mm it would pass for the same card.
    again = with_seat(ROUND, 2, SeatScene(pile=(PileCard(JOKER), PileCard(JOKER, throw=5))))
    second = table.read(again)
    table.reader.look_again(second.discards[2].outline)
    third = table.read(again)
    assert [view.discards[2].since for view in (first, second, third)] == [0, 1, 1]
    assert third.discards[2].top is not second.discards[2].top
    assert third.discards[0].top is first.discards[0].top


def test_white_cards_on_a_white_table(monkeypatch):
    def white(rng, rows, columns):
        return np.asarray(
            cv2.addWeighted(plain(rng, rows, columns), 0.02, np.full((rows, columns, 3), 244, np.uint8), 1, 0)
        )

    monkeypatch.setattr("companion.sim.studio.wood", white)
    studio = Studio(Setup(seats=4, board=False))
    view = TableReader(studio.profile(), load_deck("level8")).read(studio.picture(ROUND))
    assert cards_in(view) == cards_in(Table().read(ROUND))


def test_a_skip_on_a_table_of_the_cards_own_white():
    studio = Studio(Setup(seats=6, board=False, seed=300_007, size=(3200, 1800)))
    reader = TableReader(studio.profile(), load_deck("level8"))
    view = reader.read(studio.picture(Scene((SeatScene(skip=True),) * 6)))
    assert [each.skip is not None for each in view.seats] == [True] * 6


def test_busy_cards_in_the_colour_of_a_shadow_on_the_table():
    design = replace(PICTURES, seed=100_000)
    studio = Studio(Setup(seed=306, design=design))
    picture = studio.picture(Scene((seat("o7 J", "r5 o5 b5"),))).copy()
    view = TableReader(studio.profile(), taught_deck(design)).read(picture)
    assert groups(view.seats[0]) == ["o7 J", "r5 o5 b5"]


def test_a_table_taught_without_its_scale():
    _, profile = furnished(CARD_TABLE)
    unscaled = structs.replace(profile, places=structs.replace(profile.places, px_per_mm=None))
    view = Table(profile=unscaled).read(ROUND)
    assert cards_in(view) == cards_in(Table().read(ROUND))
    assert abs(view.px_per_mm / profile.px_per_mm - 1) < 0.05


def test_a_table_cloth_that_was_never_taught_hides_nothing():
    _, profile = furnished(CARD_TABLE)
    other = furnished(replace(CARD_TABLE, seed=2))[1]
    view = Table(profile=structs.replace(profile, reference=other.reference)).read(ROUND)
    assert [groups(s) for s in view.seats] == [["r3 g4 b5", "y12 J v12"], ["b1 b2 b7 b11"], [], []]


def test_a_nudged_camera_changes_no_card():
    table = Table()
    assert cards_in(table.read(ROUND)) == cards_in(table.read(replace(ROUND, camera_nudges=1)))


def test_the_board_with_its_piles_dice_and_stones():
    view = Table(BOARD_TABLE).read(TURN)
    assert cards_in(view) == ([(["r3 g4 b5"], [], False), ([], [], False)], ["g13", "y14"], ())
    assert view.jokers.top.card == JOKER
    assert sorted(lying.die.value for lying in view.dice) == [2, 5]
    assert (view.stones.track, view.stones.levels) == (TURN.track, TURN.levels)


def test_a_board_shifted_or_turned_round_is_followed_with_all_that_lies_on_it():
    table = Table(BOARD_TABLE)
    first = table.read(TURN)
    for scene in (replace(TURN, board_nudges=1), replace(TURN, board_nudges=1, board_turned=True)):
        view = table.read(scene)
        assert cards_in(view) == cards_in(first)
        assert view.stones.track == TURN.track
        assert [lying.since for lying in view.dice] == [0, 0]


def test_the_same_roll_twice_is_fresh():
    table = Table(BOARD_TABLE)
    table.read(TURN)
    view = table.read(replace(TURN, rolls=1))
    assert sorted((lying.die.value, lying.since) for lying in view.dice) == [(2, 1), (5, 1)]


def test_a_board_that_is_taken_away_is_lost_and_its_piles_unknown():
    table = Table(BOARD_TABLE)
    table.read(TURN)
    view = table.reader.read(furnished(CARD_TABLE)[0].empty())
    assert (view.board_lost, view.stones, tops(view)) == (True, None, ["unknown", "unknown"])
