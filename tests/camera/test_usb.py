from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from companion.camera import sources, usb
from companion.camera.protocol import CameraError, CameraTrouble
from companion.camera.sources import open_camera
from companion.camera.usb import UsbCamera
from tests.camera.conftest import assert_alike, trouble_of
from tests.camera.optics import assert_well_exposed, bare_table, with_cards
from tests.camera.webcam import APERTURE_PRIORITY, AUTO_WB, EXPOSURE, MANUAL, MJPG, MODE, YUYV, Webcam

SIZE = (1280, 720)

pytestmark = pytest.mark.usefixtures("impatient")


@pytest.fixture
def webcam(tmp_path, monkeypatch, red_and_blue):
    def no_module(mains_hz):
        raise CameraError(CameraTrouble.NO_LIBRARY)

    webcam = Webcam(tmp_path, cv2.resize(red_and_blue, SIZE))
    monkeypatch.setattr(usb, "DEVICES", tmp_path)
    monkeypatch.setattr(usb, "FRAME_SECONDS", 0)
    monkeypatch.setattr(usb, "time", SimpleNamespace(monotonic=lambda: webcam.frames / 10))
    monkeypatch.setattr(cv2, "VideoCapture", webcam.open)
    monkeypatch.setattr(sources, "PiCamera", no_module)
    monkeypatch.setattr(sources, "BOARD_MODEL", tmp_path / "model")
    return webcam


@pytest.mark.parametrize(
    ("source", "formats", "size"), [("USB:8", (YUYV, MJPG), SIZE), ("auto", (YUYV,), (800, 450))]
)
def test_the_largest_picture_with_red_and_blue_not_swapped(webcam, source, formats, size):
    webcam.formats = formats
    camera = open_camera(source)
    assert camera.frame().preview.shape == (360, 640)
    assert_alike(camera.picture(), cv2.resize(webcam.scene, size))


def test_frames_that_waited_in_the_driver_and_broken_ones_are_passed_over(webcam):
    camera = open_camera("usb")
    camera.frame()
    webcam.frames += 5  # The caller was busy.
    webcam.buffered = [np.zeros_like(webcam.scene)] * 2
    assert camera.frame().preview.min() > 20
    webcam.broken_frames = 2
    assert camera.frame().preview.min() > 20


def test_unplugged_and_back(webcam):
    camera = open_camera("usb")
    camera.frame()
    webcam.node.unlink()
    assert [trouble_of(camera.frame), trouble_of(camera.frame)] == [
        CameraTrouble.MISSING,
        CameraTrouble.MISSING,
    ]
    webcam.node.touch()
    camera.frame()
    assert camera.description == "Acme Cam"


def test_busy(webcam):
    webcam.busy = True
    assert trouble_of(open_camera("usb").frame) is CameraTrouble.BUSY


def test_neither_a_silent_webcam_nor_a_codec_is_called_busy(webcam):
    webcam.stalls = True
    assert trouble_of(open_camera("usb").frame) is CameraTrouble.HANGING
    webcam.node.with_name("video10").touch()
    assert trouble_of(open_camera("usb:10").frame) is CameraTrouble.MISSING


def test_cards_on_a_dark_table_are_exposed_for_and_a_sleeve_changes_nothing(webcam):
    webcam.scene = bare_table(SIZE)
    camera = UsbCamera(webcam.link)
    webcam.scene = with_cards(webcam.scene)
    camera.frame()
    assert_well_exposed(camera.picture())
    held = dict(webcam.controls)
    assert (held[MODE], held[AUTO_WB], held[EXPOSURE] % 100) == (MANUAL, 0, 0)
    webcam.scene[:, -300:] = 250
    for _ in range(20):
        camera.frame()
    assert webcam.controls == held
    camera.close()
    assert (webcam.controls[MODE], webcam.controls[AUTO_WB]) == (APERTURE_PRIORITY, 1)


def test_another_lamp_settles_exposure_and_white_balance_again(webcam):
    webcam.scene = with_cards(bare_table(SIZE))
    camera = UsbCamera(webcam.link)
    webcam.lamp, webcam.lamp_kelvin = 2.5, 5500
    camera.frame()
    assert_well_exposed(camera.picture())


@pytest.mark.parametrize("has_controls", [False, True], ids=["no controls", "controls that it ignores"])
def test_a_webcam_that_cannot_be_held_keeps_its_automatics(webcam, has_controls):
    webcam.obeys, webcam.controls = False, webcam.controls if has_controls else {}
    camera = UsbCamera(webcam.link)
    assert_alike(camera.picture(), webcam.scene)
    webcam.scene = with_cards(bare_table(SIZE))
    for _ in range(3):
        frames = webcam.frames
        camera.frame()
    assert webcam.frames == frames + 1, "it is not tried again at every frame"


def test_only_on_a_pi_is_a_missing_picamera2_blamed(webcam):
    webcam.link.unlink()
    assert trouble_of(open_camera("auto").frame) is CameraTrouble.MISSING
    sources.BOARD_MODEL.write_bytes(b"Raspberry Pi 5 Model B Rev 1.0\0")
    assert trouble_of(open_camera("auto").frame) is CameraTrouble.NO_LIBRARY
