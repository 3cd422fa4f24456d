import errno
import gc
import sys
import threading
from pathlib import Path
from unittest.mock import MagicMock

import pytest

from companion.camera import pi, pi_controls, reconnecting
from companion.camera.pi import PiCamera
from companion.camera.protocol import CameraTrouble
from companion.camera.sources import open_camera
from tests.camera.conftest import assert_alike, trouble_of
from tests.camera.optics import assert_well_exposed, bare_table, with_cards
from tests.camera.pi_sensor import FIXED_FOCUS_CONTROLS, RIGHT_EXPOSURE, Sensor, real_picamera2


@pytest.fixture(scope="module")
def library():
    return real_picamera2()


@pytest.fixture
def sensor(library, red_and_blue, monkeypatch, impatient):
    sensor = Sensor(library, red_and_blue)
    monkeypatch.setitem(sys.modules, "picamera2", sensor.as_module())
    monkeypatch.setattr(pi, "time", sensor.as_clock())
    return sensor


@pytest.mark.parametrize("forced_format", [None, "BGR888", "XBGR8888", "YUV420"])
def test_the_whole_view_with_red_and_blue_not_swapped(sensor, forced_format):
    sensor.forced_format = forced_format
    camera = PiCamera()
    assert camera.frame().preview.shape == (360, 640)
    frames = sensor.frames
    assert_alike(camera.picture(), sensor.scene)
    assert sensor.frames == frames, "the picture is of the frame that was found to be still"
    assert sensor.configuration["sensor"] == {"output_size": (1152, 648), "bit_depth": 10}
    camera.frame()
    camera.close()
    assert sensor.unreleased == 0
    sensor.camera.close.assert_called_once()


@pytest.mark.parametrize(("mains_hz", "period", "exposure"), [(50, 10_000, 30_000), (60, 8333, 24_999)])
def test_all_is_held_once_settled_and_exposure_spans_whole_flickers(sensor, mains_hz, period, exposure):
    PiCamera(mains_hz)
    held = {"ExposureTime": exposure, "AeFlickerPeriod": period, "AwbEnable": False}
    held |= {"ColourGains": (2.1, 1.6), "AfMode": 0, "LensPosition": 1.3}
    assert {name: sensor.controls[name] for name in held} == held
    assert sensor.exposure == pytest.approx(RIGHT_EXPOSURE, rel=0.02)


def test_an_arm_changes_nothing_but_a_lamp_settles_it_again(sensor):
    camera = PiCamera()
    table, settled = sensor.scene.copy(), sensor.exposure
    sensor.scene[:, :400] = 250
    for _ in range(20):
        camera.frame()
    assert sensor.exposure == settled
    sensor.scene, sensor.lamp = table, 0.5
    for _ in range(20):
        camera.frame()
    assert sensor.controls["ExposureTime"] == 60_000
    assert_alike(camera.picture(), table)


def test_a_fixed_focus_module_is_told_nothing_of_focus(sensor):
    sensor.camera.camera_controls = FIXED_FOCUS_CONTROLS
    assert_alike(PiCamera().picture(), sensor.scene)


def test_a_loose_cable_and_back(sensor):
    camera = open_camera("picamera")
    camera.frame()
    sensor.hangs = True
    assert [trouble_of(camera.frame), trouble_of(camera.frame)] == [CameraTrouble.HANGING] * 2
    sensor.camera.cancel_all_and_flush.assert_called()
    sensor.camera.stop.assert_not_called()
    sensor.hangs = False
    assert_alike(camera.picture(), sensor.scene)
    assert camera.description == "imx708"
    camera.close()


def test_what_goes_wrong_on_opening(sensor):
    sensor.camera.configure.side_effect = OSError(errno.ENOMEM, "Cannot allocate memory")
    assert trouble_of(PiCamera) is CameraTrouble.NO_MEMORY
    sensor.camera.close.assert_called_once()

    # As picamera2 up to 0.3.34 raises it.
    busy = RuntimeError("Camera __init__ sequence did not complete.")
    busy.__context__ = RuntimeError("Failed to acquire camera: Device or resource busy")
    for error, trouble in [(busy, CameraTrouble.BUSY), (IndexError(), CameraTrouble.MISSING)]:
        sensor.camera_class.side_effect = error
        assert trouble_of(PiCamera) is trouble

    sensor.camera_class.side_effect = None
    for cameras in ([], [{"Id": "/base/scb/pcie/usb@0,0-1.2:1.0-046d:0825", "Num": 0}]):
        sensor.camera_class.global_camera_info.return_value = cameras
        assert trouble_of(PiCamera) is CameraTrouble.MISSING


def test_the_real_class_on_a_busy_camera_is_retried_without_using_up_files(library, monkeypatch, caplog):
    def acquire():
        raise RuntimeError("Failed to acquire camera: Device or resource busy")

    real, device = library.Picamera2, MagicMock(id="/base/imx708@1a", acquire=acquire)
    monkeypatch.setattr(real._cm, "_cms", MagicMock(cameras=[device]))
    monkeypatch.setattr(real, "_get_raw_modes", lambda _: [{"format": "SRGGB10", "size": (4608, 2592)}])
    monkeypatch.setitem(sys.modules, "picamera2", library)

    def open_files():
        gc.collect()
        return len(list(Path("/proc/self/fd").iterdir()))

    before = open_files()
    assert {trouble_of(PiCamera) for _ in range(20)} == {CameraTrouble.BUSY}
    assert open_files() <= before
    assert not caplog.records


def test_without_the_library(monkeypatch):
    monkeypatch.setitem(sys.modules, "picamera2", None)
    assert trouble_of(PiCamera) is CameraTrouble.NO_LIBRARY


def test_a_large_sensor_is_binned_rather_than_cropped():
    modes = [
        {"size": (9152, 6944), "bit_depth": 10, "crop_limits": (0, 0, 9152, 6944)},
        {"size": (4800, 3500), "bit_depth": 10, "crop_limits": (2176, 1722, 4800, 3500)},
        {"size": (4624, 3472), "bit_depth": 10, "crop_limits": (0, 0, 9248, 6944)},
    ]
    assert pi_controls.widest_mode(modes) is modes[2]


@pytest.mark.parametrize("frames", [48, 130])
def test_a_whole_focus_scan_is_waited_for(sensor, frames):
    sensor.scan_frames = frames
    PiCamera()
    assert sensor.lens == sensor.distance_dioptres


def test_a_bare_dark_table_and_then_its_first_cards(sensor):
    sensor.scene, sensor.distance_dioptres = bare_table((1152, 648)), 1.8
    camera = PiCamera()
    assert sensor.lens == pi_controls.USUAL_LENS_POSITION
    assert sensor.exposure > 4 * RIGHT_EXPOSURE
    sensor.scene = with_cards(sensor.scene)
    camera.frame()
    assert_well_exposed(camera.picture())
    assert sensor.controls["ExposureTime"] % 10_000 == 0
    for _ in range(40):
        camera.frame()
    assert (sensor.lens, sensor.scans) == (1.8, 2)


def test_settling_may_outlast_the_time_out_as_long_as_frames_come(sensor, monkeypatch):
    """Each wait for the camera runs out after five more frames, however fast the machine is."""
    taken = threading.Semaphore(0)
    allowed = threading.Semaphore(0)

    def on_frame():
        taken.release()
        assert allowed.acquire(timeout=60)

    def wait(answers, _seconds):
        for _ in range(5):
            while not (taken.acquire(timeout=0.01) or answers[0].done()):
                pass
            if not answers[0].done():
                allowed.release()

    sensor.on_frame = on_frame
    monkeypatch.setattr(reconnecting, "wait", wait)
    camera = open_camera("picamera")
    camera.frame()
    sensor.lamp = 0.4
    for _ in range(20):
        camera.frame()
    assert sensor.scans == 2
    sensor.camera_class.assert_called_once()
    camera.close()


def test_an_exposure_shorter_than_a_flicker_is_kept():
    controls = pi_controls.held_exposure({"ExposureTime": 4000, "AnalogueGain": 1.0}, 1, 1.0, 50)
    assert controls == {"ExposureTime": 4000, "AnalogueGain": 1.0}


def test_digital_gain_is_made_up_for():
    metadata = {"ExposureTime": 100_000, "AnalogueGain": 6.0, "DigitalGain": 2.0}
    assert pi_controls.held_exposure(metadata, 1, 1.0, 50) == {"ExposureTime": 100_000, "AnalogueGain": 12.0}
