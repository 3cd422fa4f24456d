from dataclasses import replace

import pytest

from companion.sim.motion import between
from companion.sim.scene import Arm, SpotKind, TableSpot
from companion.vision.network import Network
from tests.vision.table.tables import BOARD_TABLE, ROUND, TURN, Table, cards_in, groups, seat, tops, with_seat

DISCARDED = with_seat(ROUND, 2, seat(pile="r7"))


def watching():
    table = Table()
    [first] = table.film(ROUND, 3)
    return table, first


def test_a_hundred_noisy_flickering_frames_bring_no_view_and_no_inference():
    table, _ = watching()
    work = Network.multiply_adds
    assert table.film(ROUND, 100, flicker=0.03) == []
    assert Network.multiply_adds == work


def test_a_place_is_unknown_while_it_moves_and_only_it_is_read_again():
    table, first = watching()
    moving = [view for scene in between(ROUND, DISCARDED) for view in table.film(scene)]
    assert moving[-1].moving
    assert tops(moving[-1])[2] == "unknown"
    *_, still = table.film(DISCARDED, 5)
    assert (tops(still), still.moving, still.hidden) == (["g13", "y14", "r7", "v15"], False, ())
    assert still.seats[0].groups[0].cards[0] is first.seats[0].groups[0].cards[0]


def test_play_goes_on_within_a_second_while_someone_else_fidgets():
    table, _ = watching()
    views = []
    for frame in range(10):
        views += table.film(
            replace(DISCARDED, arms=(Arm(3, TableSpot(SpotKind.SEAT, 3), reach=1 - frame % 2 / 10),))
        )
    assert tops(views[-1])[2] == "r7"
    assert views[-1].seats[3].hidden


def test_a_lamp_switched_on_changes_no_card():
    table, first = watching()
    views = table.film(replace(ROUND, lamp=True), 6)
    table.reader.look_again()
    views += table.film(replace(ROUND, lamp=True), 6)
    at_rest = [view for view in views if not view.moving]
    assert [cards_in(view) for view in at_rest] == [cards_in(first)] * max(len(at_rest), 1)
    assert [pile.since for pile in at_rest[-1].discards] == [pile.since for pile in first.discards]


@pytest.mark.parametrize("change", [{"lamp": True}, {"board_turned": True}], ids=str)
def test_a_change_all_over_the_picture_comes_to_rest_at_once(change):
    table = Table(BOARD_TABLE)
    table.film(TURN, 3)
    table.film(replace(TURN, **change), 5)
    assert table.film(replace(TURN, **change), 30) == []


def test_a_move_made_as_the_lamp_comes_on_is_seen():
    table, _ = watching()
    *_, view = table.film(replace(with_seat(ROUND, 2, seat("o5 o6")), lamp=True), 6)
    assert groups(view.seats[2]) == ["o5 o6"]
