import threading
import time

import numpy as np
import pytest

from companion.camera import reconnecting
from companion.camera.protocol import CameraError, CameraTrouble, Frame
from companion.camera.reconnecting import ReconnectingCamera
from companion.wording.camera import advice
from tests.camera.conftest import trouble_of

pytestmark = pytest.mark.usefixtures("impatient")


class Device:
    description = "a test camera"

    def __init__(self, before_frame=lambda: None):
        self.before_frame = before_frame
        self.closed = threading.Event()

    def frame(self):
        self.before_frame()
        return Frame(np.zeros((2, 2), np.uint8), 7.0)

    def close(self):
        self.closed.set()


def plugged_in_turn(*outcomes):
    upcoming = iter(outcomes)

    def connect():
        outcome = next(upcoming)
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    return ReconnectingCamera(connect, "auto")


@pytest.fixture
def stuck(monkeypatch):
    """Never set while the test runs: waiting for it is a driver call that does not return."""
    monkeypatch.setattr(reconnecting, "CALL_SECONDS", 0.3)
    event = threading.Event()
    yield event
    event.set()


def test_a_missing_and_then_busy_camera_is_retried_with_pauses():
    device = Device()
    camera = plugged_in_turn(CameraError(CameraTrouble.MISSING), CameraError(CameraTrouble.BUSY), device)
    start = time.monotonic()
    assert [trouble_of(camera.frame), trouble_of(camera.frame)] == [CameraTrouble.MISSING, CameraTrouble.BUSY]
    assert camera.frame().seconds == 7
    assert time.monotonic() - start >= 2 * reconnecting.RETRY_SECONDS
    assert camera.description == "a test camera"
    camera.close()
    assert device.closed.wait(10)


def test_a_capture_that_never_returns_is_abandoned(stuck):
    hanging = Device(stuck.wait)
    camera = plugged_in_turn(hanging, CameraError(CameraTrouble.BUSY), Device())
    assert [trouble_of(camera.frame), trouble_of(camera.frame)] == [
        CameraTrouble.HANGING,
        CameraTrouble.HANGING,
    ]
    assert camera.frame().seconds == 7
    stuck.set()
    assert hanging.closed.wait(10)


def test_stuck_threads_do_not_pile_up(stuck):
    opened = []
    camera = ReconnectingCamera(lambda: opened.append(1) or Device(stuck.wait), "auto")
    assert {trouble_of(camera.frame) for _ in range(6)} == {CameraTrouble.HANGING}
    assert len(opened) == reconnecting.MOST_STUCK


def test_any_error_of_a_driver_becomes_advice_and_closes_the_camera():
    broken = Device(lambda: 1 / 0)
    camera = plugged_in_turn(broken, Device())
    with pytest.raises(CameraError) as caught:
        camera.frame()
    assert "does not work (division by zero)" in advice(caught.value)
    assert broken.closed.wait(10)
    assert camera.frame().seconds == 7


def test_an_evening_without_a_camera_is_logged_once(caplog):
    camera = plugged_in_turn(*[CameraError(CameraTrouble.MISSING)] * 5)
    for _ in range(5):
        trouble_of(camera.frame)
    assert len(caplog.records) == 1


@pytest.mark.parametrize("trouble", CameraTrouble)
def test_every_trouble_has_a_cause_and_a_remedy(trouble):
    assert advice(CameraError(trouble, "{detail}")).count(".") >= 2
