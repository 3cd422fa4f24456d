"""Turns what a user typed after --camera into a camera."""

import os
import re
from pathlib import Path

from companion.camera.address import hide_passwords, is_address, parse_address
from companion.camera.files import open_files
from companion.camera.pi import PiCamera
from companion.camera.protocol import Camera, CameraError, CameraTrouble
from companion.camera.reconnecting import ReconnectingCamera
from companion.camera.usb import UsbCamera, find_webcam
from companion.errors import BadInputError

BOARD_MODEL = Path("/proc/device-tree/model")


def open_camera(source: str | Path, *, paced: bool = False, mains_hz: int = 50) -> Camera:
    """`source` is auto, picamera, usb, usb:N, a stream's address, or a photo, folder or video.

    A live camera is not touched until its first frame. `paced` plays files at their own speed.
    """
    word = source.strip().lower() if isinstance(source, str) else None
    if word == "auto":
        return ReconnectingCamera(lambda: _any_camera(mains_hz), word)
    if word == "picamera":
        return ReconnectingCamera(lambda: PiCamera(mains_hz), word)
    if word and (usb := re.fullmatch(r"usb(?::\s*([0-9]{1,3}))?", word)):
        number = int(usb[1]) if usb[1] else None
        return ReconnectingCamera(lambda: UsbCamera(find_webcam(number), mains_hz), word)
    if isinstance(source, str) and is_address(source):
        from companion.camera.stream import StreamCamera  # The web client is slow to load.

        address = parse_address(source)
        return ReconnectingCamera(lambda: StreamCamera(address), address.shown)
    path = Path(os.path.expanduser(source))  # noqa: PTH111 - pathlib raises for an unknown user
    if str(path).startswith(("/dev/video", "/dev/v4l/")):
        return ReconnectingCamera(lambda: UsbCamera(path, mains_hz), str(path))
    if word == "" or not _exists(path):
        raise BadInputError(
            f"no camera or file is called {hide_passwords(str(source))!r}; "
            "use auto, picamera, usb, usb:N, an address with http://, or the path of a photo, folder or video"
        )
    return open_files(path, paced)


def pi_model() -> str | None:
    """Such as "Raspberry Pi 5 Model B Rev 1.0". None on any other machine."""
    model = BOARD_MODEL.read_text("ascii", "replace").strip("\0") if _exists(BOARD_MODEL) else ""
    return model if "Raspberry Pi" in model else None


def _any_camera(mains_hz: int) -> Camera:
    try:
        return PiCamera(mains_hz)
    except CameraError as error:
        if error.trouble not in (CameraTrouble.MISSING, CameraTrouble.NO_LIBRARY):
            raise
        without_module = error
    try:
        return UsbCamera(find_webcam(None), mains_hz)
    except CameraError as error:
        # Only on a Pi is a missing picamera2 the likely cause.
        if error.trouble is CameraTrouble.MISSING and pi_model():
            raise without_module from None
        raise


def _exists(path: Path) -> bool:
    try:
        return path.exists()
    except OSError:
        return False
