from dataclasses import replace

import cv2
import numpy as np
import pytest

from companion.rules.notation import parse_cards
from companion.sim.canvas import paste, placement
from companion.sim.card_faces import print_face
from companion.sim.deck_design import CLASSIC
from companion.sim.dice import DiePose, draw_die
from companion.sim.optics import photograph
from companion.sim.scene import Arm, SpotKind, TableSpot
from companion.store.profiles import load_deck
from companion.vision.board.teaching import teach_table
from companion.vision.photo import PhotoReader
from tests.vision.table.tables import BOARD_TABLE, TURN, furnished


def with_pieces(picture, places, card, pile, value, level):
    picture = picture.copy()
    sprite = print_face(CLASSIC, *parse_cards(card), places.px_per_mm).sprite()
    paste(picture, sprite, placement(sprite, getattr(places, pile).at, 0.02 * value))
    draw_die(picture, value, DiePose(places.levels[level].at, 16 * places.px_per_mm, 0.3 * value))
    return picture


@pytest.fixture(scope="module")
def illustrated():
    """A board that is printed with the pictures of a card and a die."""
    studio, _ = furnished(BOARD_TABLE)
    empty = with_pieces(studio.empty(), studio.places, "v7", "jokers", 5, level=2)
    return empty, studio.places, PhotoReader(load_deck("level8"), teach_table("t", empty, studio.places))


@pytest.mark.parametrize(("pile", "level"), [("draw", 5), ("jokers", 2)], ids=["beside it", "right on it"])
def test_pieces_are_read_and_the_boards_print_is_not(illustrated, pile, level):
    empty, places, reader = illustrated
    picture = with_pieces(empty, places, "r12", pile, 2, level)
    view = reader.read(photograph(picture, np.random.default_rng(0), 0.4))
    assert [str(seen.card) for group in view.layout.groups for seen in group.cards] == ["r12"]
    assert {mark.number for mark in view.layout.marks} == {12}
    assert [die.value for die in view.dice] == [2]


def test_each_photo_of_a_board_is_read_by_itself_whichever_way_round():
    studio, profile = furnished(BOARD_TABLE)
    reader, picture = PhotoReader(load_deck("level8"), profile), studio.picture(TURN)
    for mirrored in (True, False):
        view = reader.read(cv2.flip(picture, 1) if mirrored else picture)
        assert (view.stones.track, view.stones.levels) == (TURN.track, TURN.levels)
        assert (view.layout.mirrored, sorted(die.value for die in view.dice)) == (mirrored, [2, 5])


def test_a_group_under_an_arm_is_a_doubt_and_no_group():
    studio, profile = furnished(BOARD_TABLE)
    picture = studio.picture(replace(TURN, arms=(Arm(0, TableSpot(SpotKind.GROUP, 0), reach=0.9),)))
    layout = PhotoReader(load_deck("level8"), profile).read(picture).layout
    assert not {"r3", "g4", "b5"} & {str(seen.card) for group in layout.groups for seen in group.cards}
    assert any(not doubt.card.readings for doubt in layout.doubts)


def test_a_board_is_read_with_no_knowledge_of_the_deck():
    studio, profile = furnished(BOARD_TABLE)
    view = PhotoReader(load_deck("any"), profile).read(studio.picture(TURN))
    assert {3, 4, 5, 13, 14} <= {mark.number for mark in view.layout.marks}
    assert view.stones.track == TURN.track
