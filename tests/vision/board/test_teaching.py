from dataclasses import replace
from math import dist

import cv2
import numpy as np
import pytest
from msgspec import structs

from companion.camera.photo import read_photo
from companion.errors import BadInputError
from companion.sim.board_scene import Overhead
from companion.store.layout_file import read_layout
from companion.table.layout import Field, Pile, Places, Seat
from companion.table.layout_flaws import LayoutFlaw, LayoutFlawKind
from companion.vision.board.checks import check_places
from companion.vision.board.lens import flattened
from companion.vision.board.lookalikes import group_lookalikes, with_actions
from companion.vision.board.ordering import ordered_clockwise
from companion.vision.board.proposal import propose_fields
from companion.vision.board.seating import propose_seating
from companion.vision.board.teaching import teach_table
from companion.vision.board.tracker import TableTracker
from companion.wording.table_setup import describe
from tests.vision.board.scenes import PX_PER_MM, SEATS, farthest_mm, photo

WIDE_AND_TILTED = Overhead(tilt=(0.15, -0.22), barrel=0.2, focal=0.8)


def test_fields_are_proposed_without_a_tap_and_each_action_is_named_once(scene):
    turned = replace(scene, board_turn=2.8, camera=WIDE_AND_TILTED)
    picture, true = photo(turned), turned.places
    proposal = propose_fields(picture)
    assert farthest_mm(proposal.track + proposal.levels, true.fields) < 3
    groups = group_lookalikes(picture, proposal.track)
    assert len(groups) <= 11
    named = with_actions(proposal.track, groups, [true.track[group[0]].action for group in groups])
    assert [field.action for field in named] == [field.action for field in true.track]


def test_the_measuring_board_is_proposed_without_a_tap(shared):
    folder = shared / "photos/board/teach"
    proposal = propose_fields(read_photo(folder / "empty.jpg"))
    assert farthest_mm(proposal.track + proposal.levels, read_layout(folder / "layout.json")[0].fields) < 4


@pytest.mark.parametrize("way", [1, -1])
def test_six_taps_trace_a_track_whose_fields_cannot_be_seen(scene, way):
    track, blank = scene.places.track, np.full((120, 160, 3), 90, np.uint8)
    assert propose_fields(blank).track == ()
    proposal = propose_fields(blank, [track[way * number].at for number in (0, 5, 9, 14, 19, 23)])
    assert farthest_mm(proposal.track, track) < 15


def test_shuffled_fields_are_put_in_order_even_on_a_winding_track(scene):
    outer = [(100 * np.cos(a), 100 * np.sin(a)) for a in np.linspace(0.5, 5.8, 17)]
    inner = [(55 * np.cos(a), 55 * np.sin(a)) for a in np.linspace(5.8, 0.5, 11)]
    for track in (scene.places.track, tuple(Field(at, 10) for at in outer + inner)):
        shuffled = [track[i] for i in np.random.default_rng(0).permutation(28)]
        assert ordered_clockwise(shuffled, track[0].at) == track


def test_the_boards_edge_is_found(scene, profile):
    assert max(map(dist, profile.places.board, scene.places.board)) < 3


def test_a_picture_taken_in_the_dark_is_refused(profile, empty):
    with pytest.raises(BadInputError, match="blank"):
        teach_table("dark", empty // 40, profile.places)


def test_tilt_and_a_wide_lens_are_undone(scene):
    skewed = replace(scene, camera=WIDE_AND_TILTED)
    picture = photo(skewed)
    profile = teach_table("wide", picture, structs.replace(skewed.places, board=()))

    def unevenness(points):
        true = np.array([pile.at for pile in scene.places.discards])
        scales = np.linalg.norm(points - np.roll(points, 1, 0), axis=1) / np.linalg.norm(
            true - np.roll(true, 1, 0), axis=1
        )
        return scales.max() / scales.min()

    seen = np.array([pile.at for pile in skewed.places.discards])
    assert unevenness(seen) > 1.15
    assert unevenness(flattened(seen, profile.size, profile.lens)) < 1.03

    located = TableTracker(profile).locate(picture)
    for field in skewed.places.track[1::9]:
        assert located.px_per_mm_at(field.at) == pytest.approx(field.radius / 19, rel=0.04)
    view = located.from_above((200, 200, 500, 400))
    middle = view.picture.shape[1] // 2, view.picture.shape[0] // 2
    x, y = view.to_frame([middle])[0]
    assert (
        np.abs(view.picture[middle[::-1]] - cv2.getRectSubPix(picture, (1, 1), (x, y)).astype(int)).max() < 12
    )


@pytest.mark.parametrize("seats", [2, 3, 6])
def test_seats_surround_the_board_and_piles_lie_on_the_printed_ones(scene, profile, empty, seats):
    places = propose_seating(empty, profile.places, seats)
    assert (len(places.seats), len({pile.at for pile in places.discards})) == (seats, seats)
    assert check_places(places, profile.size) == ()
    for pile in places.discards:
        assert min(dist(pile.at, true.at) for true in scene.places.discards) < 6 * PX_PER_MM
    assert farthest_mm([places.draw, places.jokers], [scene.places.draw, scene.places.jokers]) < 6
    for seat in places.seats:
        outline = np.array(seat.outline, np.float32)
        assert all(cv2.pointPolygonTest(outline, field.at, False) < 0 for field in places.fields)


@pytest.mark.parametrize("seats", range(2, 7))
@pytest.mark.parametrize("size", [(1280, 720), (720, 1280)])
def test_a_card_table_gets_seats_and_piles(seats, size):
    places = propose_seating(np.zeros((size[1], size[0], 3), np.uint8), Places(), seats)
    assert (len(places.seats), len(places.discards), places.jokers) == (seats, seats, None)
    assert check_places(places, size) == ()


def swapped(track, a, b):
    fields = list(track)
    fields[a], fields[b] = fields[b], fields[a]
    return tuple(fields)


def edited(fields, index, **changes):
    return (*fields[:index], structs.replace(fields[index], **changes), *fields[index + 1 :])


FLAWS = [
    (lambda p: {"track": edited(p.track, 4, at=(-5, 9))}, LayoutFlawKind.FIELD_OUTSIDE, (4,)),
    (lambda p: {"levels": edited(p.levels, 0, at=(5000, 9))}, LayoutFlawKind.LEVEL_OUTSIDE, (1,)),
    (lambda p: {"track": edited(p.track, 4, at=p.track[5].at)}, LayoutFlawKind.FIELDS_OVERLAP, (4, 5)),
    (lambda p: {"levels": edited(p.levels, 2, at=p.track[5].at)}, LayoutFlawKind.LEVEL_OVERLAPS, (3,)),
    (
        lambda p: {"track": tuple(Field(f.at, 5, f.action) for f in p.track)},
        LayoutFlawKind.FIELDS_TOO_SMALL,
        (),
    ),
    (lambda p: {"seats": (Seat(((0, 0), (9, 9), (20, 20))),)}, LayoutFlawKind.SEAT_WITHOUT_ROOM, (1,)),
    (lambda p: {"track": swapped(p.track, 4, 9)}, LayoutFlawKind.TRACK_JUMPS, (3, 4)),
    (lambda p: {"track": p.track[::-1]}, LayoutFlawKind.TRACK_ANTICLOCKWISE, ()),
    (lambda p: {"track": edited(p.track, 6, action=None)}, LayoutFlawKind.NO_ACTION, (6,)),
    (lambda p: {"track": edited(p.track, 6, action="joker")}, LayoutFlawKind.JOKER_COUNT, (4,)),
    (lambda p: {"seats": (Seat(((-900, 0), (-90, 0), (-90, 900))),)}, LayoutFlawKind.SEAT_OUTSIDE, (1,)),
    (lambda p: {"seats": (SEATS[0], SEATS[0])}, LayoutFlawKind.SEATS_OVERLAP, (1, 2)),
    (
        lambda p: {"seats": (*SEATS, Seat(((1100, 0), (1270, 400), (1100, 800))))},
        LayoutFlawKind.SEATS_ANTICLOCKWISE,
        (),
    ),
    (lambda p: {"draw": Pile((9, 2000))}, LayoutFlawKind.PILE_OUTSIDE, ()),
]


@pytest.mark.parametrize(("change", "kind", "numbers"), FLAWS, ids=[kind.name for _, kind, _ in FLAWS])
def test_flaws_are_found_and_worded(profile, empty, change, kind, numbers):
    places = structs.replace(profile.places, **change(profile.places))
    flaw = check_places(places, profile.size)[0]
    assert flaw == LayoutFlaw(kind, numbers)
    assert all(str(number) in describe(flaw) for number in numbers)
    if flaw.fatal:
        with pytest.raises(BadInputError, match="do not fit"):
            teach_table("flawed", empty, places)
