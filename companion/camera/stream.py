"""An MJPEG stream over http, as an old phone with a camera app serves it."""

import io
import threading
import time
import urllib.request
from http import HTTPStatus
from http.client import HTTPException, HTTPResponse
from urllib.error import HTTPError

import cv2
import numpy as np
from PIL import Image

from companion.camera import jpeg
from companion.camera.address import Address
from companion.camera.mjpeg import jpegs_in
from companion.camera.preview import FRAME_SECONDS, preview_of
from companion.camera.protocol import CameraError, CameraTrouble, Frame, Picture

# Wi-Fi pauses for a second or two.
SILENT_SECONDS = 5.0
# An older frame no longer shows the table as it is.
FRESH_SECONDS = 0.5
MOST_PIXELS = 50_000_000


class StreamCamera:
    """A thread takes every frame off the network and keeps the newest, so none waits while one is read."""

    def __init__(self, address: Address) -> None:
        self.description = address.shown
        self._arrived = threading.Condition()
        self._newest: tuple[bytes, float] | None = None
        self._ending: CameraTrouble | None = None
        self._taken: Picture | None = None
        self._due = 0.0
        threading.Thread(target=self._receive, args=(_request(address),), name="stream", daemon=True).start()

    def frame(self) -> Frame:
        time.sleep(max(0.0, self._due - time.monotonic()))
        self._due = time.monotonic() + FRAME_SECONDS
        for _ in range(jpeg.MOST_BROKEN_FRAMES):
            content, seconds = self._take()
            self._taken = np.frombuffer(content, np.uint8)
            side = _longer_side(content)
            if side and (small := jpeg.decode(self._taken, jpeg.reduced_flag(side))) is not None:
                return Frame(preview_of(small), seconds)
            self._taken = None
        raise CameraError(CameraTrouble.NO_STREAM, self.description)

    def picture(self) -> Picture:
        while self._taken is None or (picture := jpeg.decode(self._taken, cv2.IMREAD_COLOR)) is None:
            self.frame()
        return picture

    def close(self) -> None:
        """The thread hangs up at its next bytes, or its time-out."""
        self._end(CameraTrouble.UNREACHABLE)

    def _take(self) -> tuple[bytes, float]:
        with self._arrived:
            if self._newest and time.monotonic() - self._newest[1] > FRESH_SECONDS:
                self._newest = None
            self._arrived.wait_for(lambda: self._newest or self._ending, SILENT_SECONDS)
            newest, self._newest = self._newest, None
        if newest is None:
            raise CameraError(self._ending or CameraTrouble.UNREACHABLE, self.description)
        return newest

    def _receive(self, response: HTTPResponse) -> None:
        ending = CameraTrouble.NO_STREAM
        try:
            with response:
                for content in jpegs_in(iter(lambda: b"" if self._ending else response.read1(1 << 16), b"")):
                    ending = CameraTrouble.UNREACHABLE
                    with self._arrived:
                        self._newest = content, time.monotonic()
                        self._arrived.notify()
        except (OSError, HTTPException, ValueError):
            ending = CameraTrouble.UNREACHABLE
        self._end(ending)

    def _end(self, ending: CameraTrouble) -> None:
        with self._arrived:
            self._ending = ending
            self._arrived.notify()


def _request(address: Address) -> HTTPResponse:
    """No error is passed on as it is: its text could hold the address with a password."""
    logins = urllib.request.HTTPPasswordMgrWithPriorAuth()
    if address.user or address.password:
        logins.add_password(None, address.url, address.user, address.password, is_authenticated=True)
    opener = urllib.request.build_opener(
        urllib.request.ProxyHandler({}),  # The table's picture stays in the home network.
        urllib.request.HTTPDigestAuthHandler(logins),
        urllib.request.HTTPBasicAuthHandler(logins),
    )
    try:
        response: HTTPResponse = opener.open(address.url, timeout=SILENT_SECONDS)
    except HTTPError as error:
        error.close()
        refused = error.code in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN)
        raise CameraError(
            CameraTrouble.PASSWORD if refused else CameraTrouble.NO_STREAM, address.shown
        ) from None
    except OSError:
        raise CameraError(CameraTrouble.UNREACHABLE, address.shown) from None
    except UnicodeError:  # Digest logins are ASCII.
        raise CameraError(CameraTrouble.PASSWORD, address.shown) from None
    except (HTTPException, ValueError):
        raise CameraError(CameraTrouble.NO_STREAM, address.shown) from None
    # The app's own page, or a single photo.
    if response.headers.get("Content-Type", "").lower().startswith(("text/html", "image/")):
        response.close()
        raise CameraError(CameraTrouble.NO_STREAM, address.shown)
    return response


def _longer_side(content: bytes) -> int | None:
    """None for a frame that is broken, or too large to decode."""
    try:
        size = Image.open(io.BytesIO(content), formats=["JPEG"]).size
    except (OSError, Image.DecompressionBombError):
        return None
    return max(size) if size[0] * size[1] <= MOST_PIXELS else None
