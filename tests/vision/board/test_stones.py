import json
from dataclasses import replace

import numpy as np
import pytest

from companion.camera.photo import read_photo
from companion.errors import BadInputError
from companion.sim.stones import STONE_PAINTS, StoneKind, draw_stone
from companion.store.layout_file import read_layout
from companion.table.layout import Places
from companion.table.view import SeenStones
from companion.vision.board.stone_colours import name_colours
from companion.vision.board.stones import StoneReader
from companion.vision.board.teaching import teach_table
from companion.vision.board.tracker import TableTracker
from tests.vision.board.scenes import PX_PER_MM, photo

SIX = ("red", "orange", "yellow", "green", "blue", "black")
START = SeenStones(dict.fromkeys(SIX, (0,)), dict.fromkeys(SIX, 1))
# Each tower stands on a field of about its own colour, and black's stones on dark blue.
UNDER_WAY = SeenStones(
    {
        "red": (10,),
        "green": (7,),
        "blue": (3, 12),
        "violet": (8,),
        "yellow": (5,),
        "black": (0,),
        "white": (27,),
    },
    {"red": 2, "green": 2, "blue": 5, "violet": 8, "yellow": 3, "black": 4, "white": 9},
)


def read(profile, frame, **options):
    return StoneReader(profile).read(TableTracker(profile).locate(frame), **options)


def around(field):
    (x, y), r = field.at, field.radius
    return round(x - r), round(y - r), round(x + r), round(y + r)


@pytest.mark.parametrize(
    ("stones", "turn"), [(SeenStones(), 0), (START, 0), (UNDER_WAY, 0), (UNDER_WAY, 3.1)]
)
def test_positions_are_read(scene, profile, stones, turn):
    assert read(profile, photo(replace(scene, board_turn=turn), stones, seed=4)) == stones


@pytest.mark.parametrize("shape", ["stacking", "dome", "pawn", "block"])
def test_stones_of_other_shapes_are_read(scene, profile, shape):
    assert read(profile, photo(replace(scene, kind=StoneKind(shape, 11)), UNDER_WAY, seed=2)) == UNDER_WAY


@pytest.mark.parametrize("lamp", [(0.62, 0.85, 1.0), (1.0, 0.92, 0.8), (0.45, 0.45, 0.45)])
def test_another_lamp_changes_nothing(scene, profile, lamp):
    side_light = np.linspace(0.7, 1.1, scene.size[0])[:, None] * lamp
    frame = np.clip(photo(scene, START) * side_light, 0, 255).astype(np.uint8)
    assert read(profile, frame) == START


def test_a_die_on_a_field_is_no_stone(scene, profile):
    assert read(profile, photo(scene, dice_on=range(1, 28, 2))) == SeenStones()


@pytest.mark.parametrize("cover", [(240, 240, 240), (130, 160, 215)])
def test_fields_under_a_card_or_a_hand_are_unknown(scene, profile, cover):
    frame = photo(scene, UNDER_WAY)
    for field in (scene.places.track[7], scene.places.levels[4]):
        left, top, right, bottom = around(field)
        frame[top - 4 : bottom + 4, left - 12 : right + 12] = cover
    seen = read(profile, frame)
    assert (seen.hidden_fields, seen.hidden_levels) == ({7}, {5})
    assert "green" not in seen.track and "blue" not in seen.levels
    assert seen.track["blue"] == (3, 12)


def test_a_level_stone_under_another_is_not_reported(scene, profile):
    frame = scene.picture(np.random.default_rng(0))
    top = draw_stone(frame, scene.places.levels[2].at, PX_PER_MM, STONE_PAINTS["red"], lean=(0.1, 0.1))
    draw_stone(frame, top, PX_PER_MM, STONE_PAINTS["blue"], lean=(0.1, 0.1))
    assert read(profile, frame, colours=["red", "blue"]).levels == {"blue": 3}


def test_a_stone_beside_the_track_is_on_no_field(scene, profile):
    frame = scene.picture(np.random.default_rng(0))
    x, y = scene.places.track[14].at
    draw_stone(frame, (x, y + 36 * PX_PER_MM), PX_PER_MM, STONE_PAINTS["red"])
    assert read(profile, frame) == SeenStones()


def test_a_lost_board_hides_every_field(scene, profile):
    seen = read(profile, scene.surface)
    assert (len(seen.hidden_fields), len(seen.hidden_levels), seen.track) == (28, 9, {})


def test_only_changed_fields_are_read_again(scene, profile):
    tracker, reader, track = TableTracker(profile), StoneReader(profile), scene.places.track
    reader.read(tracker.locate(photo(scene, SeenStones({"red": (3,), "blue": (15,)}))))
    later = tracker.locate(photo(scene, SeenStones({"red": (5,), "blue": (18,)})))
    assert reader.read(later, changed=[around(track[3]), around(track[5])]).track == {
        "red": (5,),
        "blue": (15,),
    }


def test_learning_lets_a_tower_in_an_odd_paint_be_read(scene, profile):
    odd = replace(scene, paints={"green": (190, 190, 20), "blue": (200, 90, 20)})
    tracker, colours = TableTracker(profile), ["green", "blue"]
    start = SeenStones(dict.fromkeys(colours, (0,)), dict.fromkeys(colours, 1))
    learned = StoneReader(profile).learn_colours(tracker.locate(photo(odd, start)), colours)
    assert {colour.name for colour in learned.stone_colours} == set(colours)
    alone = tracker.locate(photo(odd, SeenStones({"green": (9,)}), seed=1))
    assert StoneReader(learned).read(alone, colours).track == {"green": (9,)}


def test_a_stone_of_nobodys_colour_leaves_its_field_unknown(scene, profile):
    seen = read(profile, photo(scene, SeenStones({"red": (3,), "green": (9,)})), colours=["red", "blue"])
    assert (seen.track, seen.hidden_fields) == ({"red": (3,)}, {9})
    with pytest.raises(BadInputError, match="'pink' is no stone colour"):
        read(profile, photo(scene), colours=["pink"])


def test_two_level_stones_never_share_a_name_that_only_one_can_have():
    red, reddish_orange = (0.1, 0.1, 0.85), (0.1, 0.24, 0.95)
    assert name_colours([reddish_orange], [True], SIX, {}) == ["red"]
    assert name_colours([red, reddish_orange], [True, True], SIX, {}) == ["red", "orange"]


def test_a_card_table_has_no_stones(scene):
    cards = teach_table("cards", scene.surface, Places())
    assert read(cards, scene.surface) == SeenStones()


def test_measuring_photos_are_read(shared):
    folder = shared / "photos/board"
    taught = teach_table(
        "b", read_photo(folder / "teach/empty.jpg"), read_layout(folder / "teach/layout.json")[0]
    )
    tracker, reader = TableTracker(taught), StoneReader(taught)
    for name, label in list(json.loads((folder / "labels.json").read_text()).items())[:5]:
        seen = reader.read(tracker.locate(read_photo(folder / name)))
        assert {colour: list(fields) for colour, fields in seen.track.items()} == label["track"], name
        assert seen.levels == label["levels"], name
