"""Shadows, glare, cameras that are slanted or mirrored, and a teaching picture that is not empty."""

from dataclasses import replace

import cv2
import numpy as np
import pytest
from msgspec import structs

from companion.camera.preview import preview_of
from companion.sim.scene import Scene
from companion.store.profiles import load_deck
from companion.vision.board.left_lying import with_cards_noted
from companion.vision.board.teaching import teach_table
from companion.vision.table.reader import TableReader
from companion.vision.table.stillness import Stillness
from tests.vision.table.tables import (
    BOARD_TABLE,
    CARD_TABLE,
    ROUND,
    TURN,
    Table,
    furnished,
    groups,
    seat,
    tops,
)

LYING = [["r3 g4 b5", "y12 J v12"], ["b1 b2 b7 b11"], [], []], ["g13", "y14", "empty", "v15"]


def lying(view):
    return [groups(each) for each in view.seats], tops(view)


def bell(picture, x, y, across, down):
    rows, columns = (np.arange(side, dtype=np.float32) for side in picture.shape[:2])
    return np.outer(np.exp(-(((rows - y) / down) ** 2)), np.exp(-(((columns - x) / across) ** 2)))[..., None]


def test_a_soft_shadow_hides_nothing_and_changes_nothing():
    table = Table(replace(CARD_TABLE, seed=6))
    before = table.read(ROUND)
    card, picture = before.seats[0].groups[0].cards[1], table.studio.picture(ROUND)
    shaded = (picture * (1 - 0.5 * bell(picture, *card.at, 260, 900))).astype(np.uint8)
    view = table.reader.read(shaded)
    assert (lying(view), view.hidden) == (LYING, ())
    assert view.seats[0].groups[0].cards[1] is card
    assert not Stillness(preview_of(picture)).watch(preview_of(shaded), 0.1)
    table.reader.look_again()
    assert lying(table.reader.read(shaded)) == LYING


def test_cards_are_read_through_a_small_spot_of_glare():
    table = Table()
    card, picture = table.read(ROUND).seats[1].groups[0].cards[-1], table.studio.picture(ROUND)
    veil = np.minimum(1, 1.1 * bell(picture, *card.at, 70, 70))
    view = table.reader.read((picture + (255 - picture) * veil).astype(np.uint8))
    assert lying(view) == LYING
    assert [advice.seat for advice in view.advice] == [1]


def test_the_cards_tell_the_slant_of_a_table_without_a_board():
    studio, _ = furnished(CARD_TABLE)
    tilt, focal = np.radians(25), 1850
    camera = np.array([[focal, 0, 0], [0, focal * np.cos(tilt), 0], [0, -np.sin(tilt), focal]])
    slant = (
        np.array([[1, 0, 1510], [0, 1, 690], [0, 0, 1]]) @ camera @ [[1, 0, -1200], [0, 1, -900], [0, 0, 1]]
    )

    def slanted(picture):
        return cv2.warpPerspective(picture, slant, (3020, 1710), borderValue=(70, 70, 70))

    places = studio.places.moved(
        lambda at: tuple(cv2.perspectiveTransform(np.array([[at]]), slant)[0, 0].tolist())
    )
    reader = TableReader(teach_table("slanted", slanted(studio.empty()), places), load_deck("level8"))
    assert lying(reader.read(slanted(studio.picture(ROUND)))) == LYING


@pytest.mark.parametrize("error", [0.55, 2])
def test_a_wrong_scale_is_put_right(error):
    _, right = furnished(CARD_TABLE)
    places = structs.replace(right.places, px_per_mm=error * right.px_per_mm)
    view = Table(profile=structs.replace(right, places=places)).read(ROUND)
    assert lying(view) == LYING
    assert view.px_per_mm == pytest.approx(right.px_per_mm, rel=0.05)


@pytest.mark.parametrize("taught_mirrored", [False, True])
def test_a_mirrored_camera_is_noticed_and_groups_keep_their_order(taught_mirrored):
    studio, profile = furnished(replace(CARD_TABLE, seed=2))
    if taught_mirrored:
        places = studio.places.moved(lambda at: (profile.size[0] - 1 - at[0], at[1]))
        profile = teach_table("mirrored", cv2.flip(studio.empty(), 1), places)
    view = TableReader(profile, load_deck("level8")).read(cv2.flip(studio.picture(ROUND), 1))
    assert (lying(view), view.mirrored) == (LYING, True)


@pytest.mark.parametrize("error", [0.3, 0.7, 1.4, 3])
def test_dice_are_read_before_any_card_whatever_scale_was_given(error):
    studio, _ = furnished(BOARD_TABLE)
    places = structs.replace(studio.places, px_per_mm=error * studio.places.field_radius / 19)
    reader = TableReader(teach_table("far off", studio.empty(), places), load_deck("level8"))
    view = reader.read(studio.picture(Scene(draw=False, dice=(2, 5))))
    assert sorted(lying.die.value for lying in view.dice) == [2, 5]


def test_a_camera_that_turns_mirrored_keeps_no_dice_from_before():
    table = Table(BOARD_TABLE)
    table.read(TURN)
    view = table.reader.read(cv2.flip(table.studio.picture(TURN), 1))
    assert view.mirrored
    assert sorted((lying.die.value, lying.since) for lying in view.dice) == [(2, 1), (5, 1)]


def test_a_table_taught_after_the_deal_shows_its_piles_and_then_what_is_under_them():
    studio, _ = furnished(replace(CARD_TABLE, seed=2))
    deck, dealt = load_deck("level8"), Scene((seat(level=1), seat(pile="y14"), seat(), seat()))
    picture = studio.picture(dealt).copy()
    reader = TableReader(with_cards_noted(teach_table("dealt", picture, studio.places), picture, deck), deck)
    first = reader.read(picture)
    assert (tops(first)[1], first.draw.state.value) == ("y14", "face down")
    bare = reader.read(studio.empty())
    assert (tops(bare), bare.draw.state.value, bare.hidden) == (["empty"] * 4, "empty", ())
    assert lying(reader.read(studio.picture(ROUND))) == LYING


def test_a_checked_cloth_holds_no_cards():
    studio, profile = furnished(replace(CARD_TABLE, seed=10))
    assert with_cards_noted(profile, studio.empty(), load_deck("level8")).covered == ()
