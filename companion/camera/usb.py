"""A USB webcam, through OpenCV and Video4Linux."""

import os
import time
from pathlib import Path

import cv2
import numpy as np

from companion.camera import jpeg, progress
from companion.camera.capture import open_capture
from companion.camera.exposure import HeldExposure
from companion.camera.preview import FRAME_SECONDS, small_of
from companion.camera.protocol import CameraError, CameraTrouble, Frame, Picture
from companion.camera.usb_controls import WebcamControls

DEVICES = Path("/dev")
# The driver answers with the nearest size that it has.
WISHED_SIZE = (4656, 3496)

_BUFFERS = 2
_MJPG = cv2.VideoWriter.fourcc(*"MJPG")

# OpenCV would wait 10 s for a frame, by when its thread is given up and still holds the webcam.
os.environ.setdefault("OPENCV_VIDEOIO_V4L_SELECT_TIMEOUT", "5")


def find_webcam(number: int | None) -> Path:
    """/dev/videoN, or else the first webcam. On a Pi most of /dev/video* are codecs."""
    if number is not None:
        return DEVICES / f"video{number}"
    webcams = _webcams()
    if not webcams:
        raise CameraError(CameraTrouble.MISSING)
    return webcams[0]


def _webcams() -> list[Path]:
    return sorted(DEVICES.glob("v4l/by-id/usb-*-video-index0"))


class UsbCamera:
    """Takes frames as JPEGs where it can, and decodes them in full only when asked for a picture."""

    def __init__(self, device: Path, mains_hz: int = 50) -> None:
        self.description = device.name.removeprefix("usb-").removesuffix("-video-index0").replace("_", " ")
        self._device = device
        self._capture = _open(device)
        self._is_jpeg = int(self._capture.get(cv2.CAP_PROP_FOURCC)) == _MJPG
        self._capture.set(cv2.CAP_PROP_CONVERT_RGB, 0 if self._is_jpeg else 1)
        self._reduced = jpeg.reduced_flag(self._capture.get(cv2.CAP_PROP_FRAME_WIDTH))
        self._taken: Picture | None = None
        self._taken_at = time.monotonic()
        self._controls = WebcamControls(self._capture, self._look, mains_hz)
        try:
            self._exposure = HeldExposure(self._controls, time.monotonic)
        except Exception:
            self.close()
            raise

    def frame(self) -> Frame:
        small = self._exposure.next_view()
        return Frame(np.asarray(cv2.cvtColor(small, cv2.COLOR_BGR2GRAY), np.uint8), self._taken_at)

    def picture(self) -> Picture:
        return self._decoded(cv2.IMREAD_COLOR)

    def close(self) -> None:
        self._controls.release()
        self._capture.release()

    def _look(self) -> Picture:
        self._taken = None
        return small_of(self._decoded(self._reduced))

    def _decoded(self, flag: int) -> Picture:
        for _ in range(jpeg.MOST_BROKEN_FRAMES):
            if self._taken is None:
                self._taken = self._take()
            if self._taken is not None:
                picture = jpeg.decode(self._taken, flag) if self._is_jpeg else self._taken
                if picture is not None:
                    return picture
            self._taken = None
        raise CameraError(CameraTrouble.FAILED, "its frames cannot be decoded")

    def _take(self) -> Picture | None:
        due = self._taken_at + FRAME_SECONDS
        # While the caller was busy the driver's buffers filled with frames that are old by now.
        stale = _BUFFERS if time.monotonic() > due else 0
        while stale >= 0 or time.monotonic() < due:
            if not self._capture.grab():
                raise CameraError(CameraTrouble.HANGING if self._device.exists() else CameraTrouble.MISSING)
            stale -= 1
        progress.report()
        self._taken_at = time.monotonic()
        found, pixels = self._capture.retrieve()
        return np.asarray(pixels, np.uint8) if found else None


def _open(device: Path) -> cv2.VideoCapture:
    if not device.exists():
        raise CameraError(CameraTrouble.MISSING)
    if not os.access(device, os.R_OK | os.W_OK):
        raise CameraError(CameraTrouble.FORBIDDEN)
    capture = open_capture(device.resolve(), cv2.CAP_V4L2)
    if not capture.isOpened():
        # OpenCV does not say why. A webcam refuses a second program; a codec's node refuses any.
        is_webcam = device.resolve() in (link.resolve() for link in _webcams())
        raise CameraError(CameraTrouble.BUSY if is_webcam else CameraTrouble.MISSING)
    capture.set(cv2.CAP_PROP_BUFFERSIZE, _BUFFERS)
    capture.set(cv2.CAP_PROP_FOURCC, _MJPG)  # Before the size: the large sizes exist only as JPEG.
    capture.set(cv2.CAP_PROP_FRAME_WIDTH, WISHED_SIZE[0])
    capture.set(cv2.CAP_PROP_FRAME_HEIGHT, WISHED_SIZE[1])
    return capture
