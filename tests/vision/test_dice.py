import json
import math

import cv2
import numpy as np
import pytest

from companion.rules.cards import JOKER, SKIP, Card, Colour
from companion.sim.board import default_board
from companion.sim.board_scene import BoardScene, random_position
from companion.sim.dice import DiePose, draw_die
from companion.sim.die_looks import DieLook
from companion.sim.layouts import render_level
from companion.sim.optics import photograph
from companion.sim.surfaces import wood
from companion.vision.dice import DiceReader
from companion.vision.network import Network

WHITE, RED, BLACK, BLUE = (0.95, 0.95, 0.95), (0.1, 0.1, 0.75), (0.12, 0.12, 0.12), (0.7, 0.35, 0.05)
LOOKS = {
    "ivory": DieLook(),
    "red on black": DieLook(body=BLACK, vein=BLACK, pip=RED, ace=RED),
    "marbled": DieLook(body=BLUE, vein=BLACK, pip=WHITE, ace=WHITE, pearl=0.3),
    "translucent": DieLook(body=RED, vein=RED, pip=WHITE, ace=WHITE, translucency=1),
}


@pytest.fixture(scope="module")
def reader():
    return DiceReader()


def table_with(poses, look=None, size=(300, 480)):
    """The dice show 1, 2, 3 and so on."""
    rng = np.random.default_rng(0)
    picture = wood(rng, *size)
    for value, pose in enumerate(poses, 1):
        draw_die(picture, value, pose, look, seed=value)
    return photograph(picture, rng, 0.5)


def row(side=32, lean=(0.1, 0.2)):
    return [DiePose((50 + 75 * i, 80 + 25 * i), side, 0.4 * i, lean) for i in range(6)]


def values(dice):
    return [die.value for die in dice]


@pytest.mark.parametrize("px_per_mm", [2, None])
@pytest.mark.parametrize("look", LOOKS)
def test_every_value_is_read_with_its_place_and_size(reader, look, px_per_mm):
    dice = reader.read(table_with(row(), LOOKS[look]), px_per_mm)
    assert values(dice) == [1, 2, 3, 4, 5, 6]
    for die, pose in zip(dice, row(), strict=True):
        assert math.dist(die.at, pose.at) < 3
        assert die.size == pytest.approx(pose.side, rel=0.2)
        assert die.confidence > 0.8


def test_pips_on_side_faces_are_not_counted(reader):
    assert values(reader.read(table_with(row(lean=(0.3, 0.65))), 2)) == [1, 2, 3, 4, 5, 6]


def test_dice_that_touch_are_read_apart(reader):
    poses = [DiePose((100 + 33 * i, 150), 32) for i in range(6)]
    assert values(reader.read(table_with(poses), 2)) == [1, 2, 3, 4, 5, 6]


@pytest.mark.parametrize(("millimetres", "px_per_mm"), [(14, 1.4), (20, 1.4), (12, 4), (20, 4)])
def test_small_and_large_dice_under_any_camera(reader, millimetres, px_per_mm):
    poses = [DiePose((90 + 150 * i, 150), millimetres * px_per_mm, i) for i in range(3)]
    assert values(reader.read(table_with(poses), px_per_mm)) == [1, 2, 3]


def test_a_close_up_is_a_die_unless_the_scale_says_it_is_too_large(reader):
    picture = table_with([DiePose((400, 300), 170, 0.3)], size=(600, 800))
    assert values(reader.read(picture)) == [1]
    assert reader.read(picture, 2) == ()


def test_a_die_in_the_very_corner_is_read(reader):
    assert values(reader.read(table_with([DiePose((18, 18), 32), DiePose((461, 281), 32)]), 2)) == [1, 2]


@pytest.mark.parametrize("seed", range(3))
def test_cards_are_not_dice(reader, seed):
    groups = [[Card(Colour.RED, 8), JOKER, Card(Colour.BLUE, 11)], [SKIP], [JOKER], [Card(Colour.GREEN, 1)]]
    assert reader.read(render_level(groups, seed, px_per_mm=2)) == ()


@pytest.mark.parametrize("px_per_mm", [1.6, None])
def test_only_the_dice_are_found_among_fields_and_stones(reader, px_per_mm):
    rng = np.random.default_rng(1)
    scene = BoardScene(default_board(1.6), wood(rng, 900, 1100))
    picture = scene.picture(rng, random_position(rng, ["red", "white", "black", "yellow"]))
    for value, at in ((1, (480, 400)), (6, (620, 500))):
        draw_die(picture, value, DiePose(at, 16 * 1.6, value))
    assert values(reader.read(photograph(picture, rng, 0.5), px_per_mm)) == [1, 6]


@pytest.mark.parametrize("px_per_mm", [None, 0.1, 2, 500])
@pytest.mark.parametrize("size", [(1, 1), (2, 900), (61, 67)])
def test_tiny_and_blank_pictures_hold_no_dice(reader, size, px_per_mm):
    assert reader.read(np.zeros((*size, 3), np.uint8), px_per_mm) == ()


@pytest.mark.parametrize(
    ("size", "px_per_mm", "most"), [((750, 1000), None, 0.7e9), ((1260, 2240), 1.4, 1.5e9)]
)
def test_the_work_fits_a_raspberry_pi(reader, size, px_per_mm, most):
    picture, before = table_with(row(26)[:2], size=size), Network.multiply_adds
    assert values(reader.read(picture, px_per_mm)) == [1, 2]
    assert Network.multiply_adds - before < most


def test_real_photos(reader, shared):
    folder = shared / "photos" / "dice"
    right = []
    for name, label in list(json.loads((folder / "labels.json").read_text()).items())[::5]:
        dice = reader.read(cv2.imread(str(folder / name)))
        for truth in label["dice"]:
            outline = np.array(truth["outline"], np.float32)
            inside = [die for die in dice if cv2.pointPolygonTest(outline, die.at, False) > 0]
            right.append(truth["value"] in values(inside))
    assert np.mean(right) >= 0.98
