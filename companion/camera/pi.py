"""A Raspberry Pi camera module, through picamera2."""

import errno
import logging
import os
import time
from contextlib import suppress
from typing import Any

import cv2
import numpy as np

from companion.camera import pi_controls
from companion.camera.light import LightWatch
from companion.camera.pi_controls import Values
from companion.camera.pixel_formats import BGR, to_bgr
from companion.camera.preview import preview_size
from companion.camera.protocol import CameraError, Frame, Picture, Trouble

# With a loose ribbon cable no error reaches Python: frames just stop.
CAPTURE_SECONDS = 2.0
MOST_SETTLING_FRAMES = 40
# Frames that are already on their way when a control is set.
_CONTROL_DELAY_FRAMES = 4

_log = logging.getLogger(__name__)


class PiCamera:
    """Streams the whole view twice, small and in full. The full one is copied only when asked for."""

    def __init__(self, mains_hz: int = 50) -> None:
        self._mains_hz = mains_hz
        self._request: Any = None
        self._camera = _acquire()
        try:
            self.description = str(self._camera.camera_properties.get("Model", "Pi camera"))
            self._start()
            self._light = self._settle()
        except Exception as error:
            self.close()
            if isinstance(error, OSError) and error.errno == errno.ENOMEM:
                raise CameraError(Trouble.NO_MEMORY) from error
            raise

    def frame(self) -> Frame:
        self._capture()
        small = self._small()
        if self._light.has_changed(small, time.monotonic()):
            self._light = self._settle()
            small = self._small()
        return Frame(np.asarray(cv2.cvtColor(small, cv2.COLOR_BGR2GRAY), np.uint8), time.monotonic())

    def picture(self) -> Picture:
        if self._request is None:
            self._capture()
        picture = self._stream("main")
        self._release()
        return picture

    def close(self) -> None:
        # Not picamera2's stop(), which waits for ever if its event thread has died. Its close() stops too.
        for step in (self._release, self._camera.cancel_all_and_flush, self._camera.close):
            with suppress(Exception):  # After a time-out any step may fail, and the rest must still run.
                step()

    def _start(self) -> None:
        mode = pi_controls.widest_mode(self._camera.sensor_modes)
        size = tuple(mode["size"] if mode else self._camera.sensor_resolution)
        configuration = self._camera.create_still_configuration(
            main={"size": size, "format": BGR},
            # Only a Pi's own image processor makes a second stream, and a Pi 4's only as YUV.
            lores={"size": preview_size(*size), "format": "YUV420"} if mode else None,
            sensor={"output_size": size, "bit_depth": mode["bit_depth"]} if mode else {},
            buffer_count=2,
            queue=False,
        )
        self._camera.configure(configuration)
        # libcamera may have changed a size or a format without a word.
        self._streams: Values = self._camera.camera_configuration()
        self._set(pi_controls.lasting(self._mains_hz))
        self._camera.start()

    def _settle(self) -> LightWatch:
        self._set(pi_controls.automatic())
        self._skip(_CONTROL_DELAY_FRAMES)
        self._set(pi_controls.focus_once())
        history: list[Values] = []
        while len(history) < MOST_SETTLING_FRAMES and not pi_controls.has_settled(history):
            self._capture()
            history.append(self._request.get_metadata())
        controls = pi_controls.held(history[-1], self._mains_hz)
        _log.info("camera: holding %s", controls)
        self._set(controls)
        self._skip(_CONTROL_DELAY_FRAMES)
        return LightWatch(self._small())

    def _set(self, controls: Values) -> None:
        offered = self._camera.camera_controls
        self._camera.set_controls({name: value for name, value in controls.items() if name in offered})

    def _skip(self, frames: int) -> None:
        for _ in range(frames):
            self._capture()

    def _capture(self) -> None:
        """Keeps the request, so that `picture` shows the very moment that was found to be still."""
        self._release()
        try:
            self._request = self._camera.capture_request(wait=CAPTURE_SECONDS)
        except TimeoutError:
            raise CameraError(Trouble.HANGING) from None

    def _release(self) -> None:
        request, self._request = self._request, None
        if request is not None:
            request.release()

    def _small(self) -> Picture:
        if self._streams["lores"]:
            return self._stream("lores")
        picture = self._stream("main")
        size = preview_size(picture.shape[1], picture.shape[0])
        return np.asarray(cv2.resize(picture, size, interpolation=cv2.INTER_AREA), np.uint8)

    def _stream(self, name: str) -> Picture:
        stream = self._streams[name]
        return to_bgr(self._request.make_array(name), stream["format"], stream["size"][0])


def _acquire() -> Any:
    os.environ.setdefault("LIBCAMERA_LOG_LEVELS", "*:ERROR")
    try:
        from picamera2 import Picamera2
    except (ImportError, ValueError) as error:  # ValueError: its simplejpeg was built for another numpy.
        raise CameraError(Trouble.NO_LIBRARY, str(error)) from None
    modules = [index for index, info in enumerate(Picamera2.global_camera_info()) if "/usb" not in info["Id"]]
    if not modules:
        raise CameraError(Trouble.MISSING)
    try:
        return Picamera2(modules[0])
    except IndexError:
        raise CameraError(Trouble.MISSING) from None
    except RuntimeError as error:
        if "busy" in str(error.__cause__).lower():
            raise CameraError(Trouble.BUSY) from None
        raise
