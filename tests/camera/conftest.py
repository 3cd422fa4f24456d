import numpy as np
import pytest

from companion.camera import reconnecting
from companion.camera.protocol import CameraError


@pytest.fixture
def red_and_blue():
    """A red card left of a blue one. Its width is no multiple of a camera's padding."""
    picture = np.zeros((600, 900, 3), np.uint8)
    picture[:, :450], picture[:, 450:] = (30, 30, 200), (200, 30, 30)
    return picture


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(reconnecting, "RETRY_SECONDS", 0.02)


def assert_alike(picture, expected):
    assert picture.shape == expected.shape
    assert np.abs(picture.astype(int) - expected).mean() < 6


def trouble_of(call):
    with pytest.raises(CameraError) as caught:
        call()
    return caught.value.trouble
