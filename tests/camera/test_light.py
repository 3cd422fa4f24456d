import numpy as np
import pytest

from companion.camera.light import LightWatch

RANDOM = np.random.default_rng(1)
TABLE = np.kron(RANDOM.uniform(40, 170, (9, 16, 3)), np.ones((10, 10, 1)))


def seen(scene):
    return np.clip(scene + RANDOM.normal(0, 4, scene.shape), 0, 255).astype(np.uint8)


def noticed_after(scenes):
    watch = LightWatch(seen(TABLE))
    return next((i / 10 for i, scene in enumerate(scenes) if watch.has_changed(seen(scene), i / 10)), None)


def with_arms():
    scene = TABLE.copy()
    scene[:, :60] = 220
    return scene


@pytest.mark.parametrize(
    "scene",
    [TABLE * 1.4, TABLE * 0.6, TABLE * (0.8, 1, 1.15), TABLE[::-1, ::-1]],
    ids=["a lamp on", "a lamp off", "a warm lamp", "the camera turned"],
)
def test_a_lasting_change_is_noticed(scene):
    assert noticed_after([scene] * 30) == 1.5


@pytest.mark.parametrize(
    "scenes",
    [[TABLE] * 100, [with_arms()] * 100, [TABLE * 0.5] * 10 + [TABLE] * 30, [TABLE * 0.5, TABLE * 0.7] * 30],
    ids=["noise", "resting arms", "a passing shadow", "a light that is still changing"],
)
def test_what_passes_or_is_local_is_not(scenes):
    assert noticed_after(scenes) is None


def test_dusk_is_noticed_though_no_frame_differs_from_the_last():
    assert noticed_after([TABLE * 0.998**step for step in range(200)]) is not None
