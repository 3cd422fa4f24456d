from dataclasses import replace

import cv2
import numpy as np
import pytest

from companion.rules.notation import parse_cards
from companion.sim.motion import between
from companion.sim.scene import Arm, LaidGroup, PileCard, Scene, SeatScene, SpotKind, TableSpot
from companion.sim.studio import Setup, Studio
from companion.table.outlines import contains

SMALL = Setup(seats=2, size=(800, 600))
BEFORE = Scene((SeatScene(1, (LaidGroup(parse_cards("r3 g4 b5")),)), SeatScene(2)), dice=(1, 2))
AFTER = replace(BEFORE, seats=(BEFORE.seats[0], SeatScene(2, pile=(PileCard(*parse_cards("y7")),))))


def test_redrawing_parts_gives_the_picture_that_drawing_all_gives():
    studio = Studio(SMALL)
    for scene in (BEFORE, *between(BEFORE, AFTER)):
        picture = studio.picture(scene)
    beyond_noise = cv2.blur(cv2.absdiff(picture, Studio(SMALL).picture(AFTER)), (5, 5))
    assert beyond_noise.max() < 12


def test_only_the_place_that_changed_is_drawn_again():
    studio = Studio(SMALL)
    before = studio.picture(BEFORE).copy()
    redrawn = (studio.picture(AFTER) != before).any(axis=2)
    x, y = np.rint(studio.locate(AFTER, TableSpot(SpotKind.PILE, 1))).astype(int)
    assert redrawn[y, x]
    assert redrawn.mean() < 0.15


def test_an_arm_reaches_for_the_place_that_changes():
    *moving, last = between(BEFORE, AFTER)
    assert last == AFTER
    assert {replace(scene.arms[0], reach=1) for scene in moving} == {Arm(1, TableSpot(SpotKind.PILE, 1))}


@pytest.mark.parametrize("seats", range(2, 7))
def test_groups_lie_in_their_seats_and_all_seats_are_in_view(seats):
    studio = Studio(Setup(seats, board=False, seed=seats, size=(640, 400)))
    scene = Scene((BEFORE.seats[0],) * seats)
    for index, seat in enumerate(studio.places.seats):
        assert contains(seat.outline, studio.locate(scene, TableSpot(SpotKind.GROUP, index)))
        assert all(0 < x < 640 and 0 < y < 400 for x, y in seat.outline)
