import json
from dataclasses import replace

import cv2
import numpy as np
import pytest

from companion.camera.photo import read_photo
from companion.errors import BadInputError
from companion.sim.stones import STONE_PAINTS, USUAL_STONES, StoneKind, draw_stone
from companion.store.layout_file import read_layout
from companion.table.layout import Places
from companion.table.view import SeenDie, SeenStones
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


@pytest.mark.parametrize("make", [{"relief": 0.8}, {"gloss": 0.7}, {"clarity": 0.6, "height_mm": 2}])
def test_embossed_glossy_and_see_through_stones_are_read(scene, profile, make):
    stones = SeenStones({"red": (5,), "green": (7,), "blue": (12,)})
    assert read(profile, photo(replace(scene, kind=replace(USUAL_STONES, **make)), stones)) == stones


@pytest.mark.parametrize("saturation", [0.6, 1.3])
def test_a_change_of_saturation_makes_no_stone(scene, profile, saturation):
    mixing = (saturation * np.eye(3) + (1 - saturation) / 3) * [[1.05], [0.95], [0.8]]
    assert read(profile, cv2.transform(photo(scene, seed=1), mixing)) == SeenStones()


def test_a_shadow_hides_nothing(scene, profile):
    shade = np.ones(scene.size[::-1], np.float32)
    start, end = (np.rint(scene.places.track[field].at).astype(int).tolist() for field in (3, 9))
    cv2.line(shade, start, end, (0.6,), 80)
    frame = (photo(scene, UNDER_WAY) * cv2.GaussianBlur(shade, (0, 0), 8)[..., None]).astype(np.uint8)
    assert read(profile, frame) == UNDER_WAY


def test_a_field_with_a_strange_thing_on_it_is_never_empty(scene, profile):
    frame, fields = photo(scene), {2, 8, 13, 19, 24}
    for field in fields:
        x, y = np.rint(scene.places.track[field].at).astype(int).tolist()
        cv2.drawMarker(frame, (x, y), (30, 30, 30), cv2.MARKER_TILTED_CROSS, 22, 9)
    seen = read(profile, frame)
    assert seen.hidden_fields.union(*seen.track.values()) == fields


@pytest.mark.parametrize("lamp", [(0.62, 0.85, 1.0), (1.0, 0.92, 0.8), (0.45, 0.45, 0.45)])
def test_another_lamp_changes_nothing(scene, profile, lamp):
    side_light = np.linspace(0.7, 1.1, scene.size[0])[:, None] * lamp
    frame = np.clip(photo(scene, START) * side_light, 0, 255).astype(np.uint8)
    assert read(profile, frame) == START


def test_a_die_on_a_field_is_no_stone(scene, profile):
    frame, fields = photo(scene, dice_on=range(1, 28, 2)), frozenset(range(1, 28, 2))
    dice = [SeenDie(1, scene.places.track[field].at, 16 * PX_PER_MM, 1) for field in fields]
    seen = read(profile, frame, dice=dice)
    assert not seen.track and len(seen.hidden_fields) <= 1
    unread = read(profile, frame, colours=["red", "blue"])
    assert unread == SeenStones(hidden_fields=fields)


@pytest.mark.parametrize("cover", [(240, 240, 240), (130, 160, 215)])
def test_fields_under_a_card_or_an_arm_are_unknown(scene, profile, cover):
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


def test_shown_stones_take_the_name_that_their_owner_gives(scene, profile):
    odd, tracker = (
        replace(scene, paints={"red": (190, 130, 250), "blue": (200, 90, 20)}),
        TableTracker(profile),
    )
    pink, both = (
        tracker.locate(photo(odd, SeenStones(track)))
        for track in ({"red": (4, 9)}, {"red": (6,), "blue": (2,)})
    )
    assert StoneReader(profile).learn_shown(both, "orange") is None
    assert StoneReader(profile).learn_shown(tracker.locate(photo(odd)), "orange") is None
    mistaken = StoneReader(profile).learn_shown(pink, "green")
    shown = StoneReader(mistaken).learn_shown(pink, "orange")
    assert [colour.name for colour in shown.stone_colours] == ["orange"]
    # The start of a game learns again, and must keep what was shown.
    started = StoneReader(shown).learn_colours(both, ["orange", "blue"])
    assert StoneReader(started).read(both).track == {"orange": (6,), "blue": (2,)}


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


@pytest.mark.parametrize("name", ["draughts", "markers", "light", "hands"])
def test_real_boards_are_read(shared, name):
    folder = shared / "photos/real-tables" / name
    taught = teach_table(
        name, read_photo(folder / "teach/empty.jpg"), read_layout(folder / "teach/layout.json")[0]
    )
    tracker, reader = TableTracker(taught), StoneReader(taught)
    for photo_name, label in list(json.loads((folder / "labels.json").read_text()).items())[3::12]:
        seen = reader.read(tracker.locate(read_photo(folder / photo_name)))
        free = {*label.get("unscored", ()), *label.get("may_hide", ())}
        got, due = (
            {(colour, field) for colour, fields in track.items() for field in fields if field not in free}
            for track in (seen.track, label["track"])
        )
        assert got <= due and len(due - got) <= len(due) // 10, photo_name
        assert {field for _, field in due - got} <= seen.hidden_fields, photo_name
        assert seen.hidden_fields >= {*label.get("hidden", {}).get("track", ())}, photo_name


def test_the_board_under_stones_of_the_taught_picture_is_learned_once_they_leave(scene):
    before = SeenStones({"red": (3,), "white": (7,), "yellow": (12,)})
    profile = teach_table("set up", photo(scene, before, harshness=0.2), scene.places)
    reader, tracker = StoneReader(profile), TableTracker(profile)
    moved = SeenStones({"red": (5,), "white": (9,), "yellow": (15,)})
    seen = reader.read(tracker.locate(photo(scene, moved, seed=1)))
    # Field 7 is printed with a ring where the stone's rim was, so it may stay unknown.
    assert seen.track == moved.track and seen.hidden_fields <= {7}
    back = SeenStones({"red": (3,), "yellow": (12,)})
    assert reader.read(tracker.locate(photo(scene, back, seed=1))).track == back.track
