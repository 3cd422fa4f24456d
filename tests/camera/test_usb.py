from unittest.mock import create_autospec

import cv2
import numpy as np
import pytest

from companion.camera import sources, usb
from companion.camera.protocol import CameraError, Trouble
from companion.camera.sources import open_camera
from tests.camera.conftest import assert_alike, trouble_of

REAL_CAPTURE = cv2.VideoCapture

pytestmark = pytest.mark.usefixtures("impatient")


class Webcam:
    """Stands for the driver behind cv2.VideoCapture, with device files in a scratch folder."""

    def __init__(self, devices, scene):
        self.node = devices / "video8"
        self.link = devices / "v4l/by-id/usb-Acme_Cam-video-index0"
        self.link.parent.mkdir(parents=True)
        self.link.symlink_to(self.node)
        self.node.touch()
        self.scene, self.format, self.busy, self.broken_frames = scene, "MJPG", False, 0
        self.buffered, self.settings = [], {}

    def open(self, path, backend):
        assert (path, backend) == (str(self.node), cv2.CAP_V4L2)
        capture = create_autospec(REAL_CAPTURE, instance=True)
        capture.set.side_effect = self.settings.__setitem__
        capture.get.side_effect = {
            cv2.CAP_PROP_FOURCC: float(cv2.VideoWriter.fourcc(*self.format)),
            cv2.CAP_PROP_FRAME_WIDTH: float(self.scene.shape[1]),
        }.get
        capture.grab.side_effect, capture.retrieve.side_effect = self.grab, self.retrieve
        return capture

    def grab(self):
        self.grabbed = self.buffered.pop(0) if self.buffered else self.scene
        return self.node.exists() and not self.busy

    def retrieve(self):
        if self.broken_frames:
            self.broken_frames -= 1
            return True, np.zeros((1, 99), np.uint8)
        if self.settings[cv2.CAP_PROP_CONVERT_RGB]:
            return True, self.grabbed
        return True, cv2.imencode(".jpg", self.grabbed)[1].reshape(1, -1)


@pytest.fixture
def webcam(tmp_path, monkeypatch, red_and_blue):
    def no_module(mains_hz):
        raise CameraError(Trouble.NO_LIBRARY)

    webcam = Webcam(tmp_path, cv2.resize(red_and_blue, (1920, 1080)))
    monkeypatch.setattr(usb, "DEVICES", tmp_path)
    monkeypatch.setattr(usb, "FRAME_SECONDS", 0)
    monkeypatch.setattr(cv2, "VideoCapture", webcam.open)
    monkeypatch.setattr(sources, "PiCamera", no_module)
    monkeypatch.setattr(sources, "BOARD_MODEL", tmp_path / "model")
    return webcam


@pytest.mark.parametrize("source", ["usb", "USB:8", "auto"])
@pytest.mark.parametrize("pixel_format", ["MJPG", "YUYV"])
def test_red_and_blue_are_not_swapped(webcam, source, pixel_format):
    webcam.format = pixel_format
    camera = open_camera(source)
    assert camera.frame().preview.shape == (360, 640)
    assert_alike(camera.picture(), webcam.scene)


def test_frames_that_waited_in_the_driver_and_broken_ones_are_passed_over(webcam):
    camera = open_camera("usb")
    camera.frame()
    webcam.buffered = [np.zeros_like(webcam.scene)] * 2
    assert camera.frame().preview.min() > 20
    webcam.broken_frames = 2
    assert camera.frame().preview.min() > 20


def test_unplugged_and_back(webcam):
    camera = open_camera("usb")
    camera.frame()
    webcam.node.unlink()
    assert [trouble_of(camera.frame), trouble_of(camera.frame)] == [Trouble.MISSING, Trouble.MISSING]
    webcam.node.touch()
    camera.frame()
    assert camera.description == "Acme Cam"


def test_busy(webcam):
    webcam.busy = True
    assert trouble_of(open_camera("usb").frame) is Trouble.BUSY


def test_only_on_a_pi_is_a_missing_picamera2_blamed(webcam):
    webcam.link.unlink()
    assert trouble_of(open_camera("auto").frame) is Trouble.MISSING
    sources.BOARD_MODEL.write_bytes(b"Raspberry Pi 5 Model B Rev 1.0\0")
    assert trouble_of(open_camera("auto").frame) is Trouble.NO_LIBRARY
