import cv2
import numpy as np
import pytest

from companion.sim.dice import DiePose, draw_die
from companion.sim.die_looks import DieLook, Lighting, random_die_look

MATT = DieLook(gloss=0)
NO_SHADOW = Lighting(shadow=0)


def drawn(value, pose, look=MATT, seed=0):
    picture = np.full((200, 200, 3), 255, np.uint8)
    draw_die(picture, value, pose, look, NO_SHADOW, seed)
    return picture


def pip_middles(picture):
    return cv2.connectedComponentsWithStats((picture[..., 1] < 60).astype(np.uint8))[3][1:]


@pytest.mark.parametrize("value", range(1, 7))
def test_the_top_face_has_its_pips_round_the_given_middle(value):
    pips = pip_middles(drawn(value, DiePose((90.5, 110.0), 60, angle=0.5)))
    assert len(pips) == value
    assert pips.mean(axis=0) == pytest.approx((90.5, 110), abs=0.4)


def test_a_die_off_to_the_right_shows_its_left_side_with_a_face_that_adjoins_the_top():
    pose = DiePose((140, 100), 80, lean=(0.7, 0))
    on_the_side = {int((pip_middles(drawn(2, pose, seed=seed))[:, 0] < 100).sum()) for seed in range(24)}
    assert on_the_side == {1, 3, 4, 6}


def test_the_same_seed_gives_the_same_pixels():
    pose = DiePose((100, 100), 30, 1.0, (0.3, 0.2))
    for seed in range(10):
        look = random_die_look(np.random.default_rng(seed))
        assert np.array_equal(drawn(5, pose, look, seed), drawn(5, pose, look, seed))


def test_a_die_is_cut_off_at_the_edge_of_the_picture():
    assert len(pip_middles(drawn(4, DiePose((0, 199), 60)))) == 1
    assert drawn(4, DiePose((-300, 500), 60)).min() == 255
