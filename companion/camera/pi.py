"""A Raspberry Pi camera module, through picamera2."""

import errno
import logging
import math
import os
import time
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any

import cv2
import numpy as np

from companion.camera import pi_controls, progress
from companion.camera.exposure import HeldExposure
from companion.camera.pi_controls import Values
from companion.camera.pixel_formats import BGR, to_bgr
from companion.camera.preview import preview_size, small_of
from companion.camera.protocol import CameraError, CameraTrouble, Frame, Picture

# With a loose ribbon cable no error reaches Python: frames just stop.
CAPTURE_SECONDS = 2.0
# A control waits for a free request, and then for the sensor or the lens.
_MOST_DELAY_FRAMES = 12
_LENS_FRAMES = 6

_log = logging.getLogger(__name__)


class PiCamera:
    """Streams the whole view twice, small and in full. The full one is copied only when asked for."""

    def __init__(self, mains_hz: int = 50) -> None:
        self._mains_hz = mains_hz
        self._request: Any = None
        self._automatic: Values = {}
        self._camera = _acquire()
        try:
            self.description = str(self._camera.camera_properties.get("Model", "Pi camera"))
            self._start()
            self._exposure = HeldExposure(self, time.monotonic)
        except Exception as error:
            self.close()
            if isinstance(error, OSError) and error.errno == errno.ENOMEM:
                raise CameraError(CameraTrouble.NO_MEMORY) from error
            raise

    def frame(self) -> Frame:
        small = self._exposure.next_view()
        return Frame(np.asarray(cv2.cvtColor(small, cv2.COLOR_BGR2GRAY), np.uint8), time.monotonic())

    def picture(self) -> Picture:
        if self._request is None:
            self.frame()
        picture = self._stream("main")
        self._release()
        return picture

    def close(self) -> None:
        # Not picamera2's stop(), which waits for ever if its event thread has died. Its close() stops too.
        for step in (self._release, self._camera.cancel_all_and_flush, self._camera.close):
            with suppress(Exception):  # After a time-out any step may fail, and the rest must still run.
                step()

    def look(self) -> Picture:
        self._capture()
        if self._streams["lores"]:
            return self._stream("lores")
        return small_of(self._stream("main"))

    def settle(self) -> None:
        self._set(pi_controls.automatic_light())
        self._automatic = self._until(pi_controls.light_has_settled, pi_controls.MOST_LIGHT_FRAMES)
        self._set(pi_controls.held_colours(self._automatic))
        self.expose(1.0)

    def expose(self, share: float) -> float:
        if not {"ExposureTime", "AnalogueGain"} <= self._automatic.keys() & self._offered.keys():
            return 1.0
        least_gain = float(self._offered["AnalogueGain"][0])
        controls = pi_controls.held_exposure(self._automatic, share, least_gain, self._mains_hz)
        _log.info("camera: holding %s", controls)
        self._set(controls)
        light = pi_controls.light_of(controls)
        self._until(
            lambda history: math.isclose(pi_controls.light_of(history[-1]), light, rel_tol=0.03),
            _MOST_DELAY_FRAMES,
        )
        return share

    def focus(self) -> bool:
        if "AfMode" not in self._offered:
            return True
        self._set(pi_controls.focus_once())
        metadata = self._until(pi_controls.scan_has_ended, pi_controls.MOST_FOCUS_FRAMES)
        self._set(pi_controls.held_focus(metadata))
        for _ in range(_LENS_FRAMES):
            self._capture()
        return pi_controls.is_focused(metadata)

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
        self._offered: Values = self._camera.camera_controls
        self._set(pi_controls.lasting(self._mains_hz))
        self._camera.start()

    def _set(self, controls: Values) -> None:
        self._camera.set_controls({name: value for name, value in controls.items() if name in self._offered})

    def _until(self, reached: Callable[[Sequence[Values]], bool], most_frames: int) -> Values:
        """Takes frames until their metadata shows what is waited for, and returns the last one's."""
        history: list[Values] = []
        while not history or (len(history) < most_frames and not reached(history)):
            self._capture()
            history.append(self._request.get_metadata())
        return history[-1]

    def _capture(self) -> None:
        """Keeps the request, so that `picture` shows the very moment that was found to be still."""
        self._release()
        try:
            self._request = self._camera.capture_request(wait=CAPTURE_SECONDS)
        except TimeoutError:
            raise CameraError(CameraTrouble.HANGING) from None
        progress.report()

    def _release(self) -> None:
        request, self._request = self._request, None
        if request is not None:
            request.release()

    def _stream(self, name: str) -> Picture:
        stream = self._streams[name]
        return to_bgr(self._request.make_array(name), stream["format"], stream["size"][0])


def _acquire() -> Any:
    os.environ.setdefault("LIBCAMERA_LOG_LEVELS", "*:ERROR")
    # It would log each try at a busy camera, and its errors reach us as exceptions anyway.
    logging.getLogger("picamera2").setLevel(logging.CRITICAL)
    try:
        from picamera2 import Picamera2
    except (ImportError, ValueError) as error:  # ValueError: its simplejpeg was built for another numpy.
        raise CameraError(CameraTrouble.NO_LIBRARY, str(error)) from None
    modules = [index for index, info in enumerate(Picamera2.global_camera_info()) if "/usb" not in info["Id"]]
    if not modules:
        raise CameraError(CameraTrouble.MISSING)
    try:
        return Picamera2(modules[0])
    except IndexError:
        raise CameraError(CameraTrouble.MISSING) from None
    except RuntimeError as error:
        _close_leaked_pipe(error)
        if any("busy" in str(cause).lower() for cause in _causes(error)):
            raise CameraError(CameraTrouble.BUSY) from None
        raise


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    """Up to 0.3.34, picamera2 raises without `from`."""
    while error:
        yield error
        error = error.__cause__ or error.__context__


def _close_leaked_pipe(error: Exception) -> None:
    """A Picamera2 that fails to open never closes this. Retrying would use up the files in half an hour."""
    for frame, _ in traceback.walk_tb(error.__traceback__):
        if pipe := getattr(frame.f_locals.get("self"), "notifyme_w", None):
            os.close(pipe)
            return
