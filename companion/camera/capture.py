"""Opens a video or a webcam without OpenCV's own warnings, since the cameras word their errors themselves."""

from pathlib import Path

import cv2

_ERRORS_ONLY = 2


def open_capture(path: Path, backend: int) -> cv2.VideoCapture:
    # OpenCV 4.11 has the function at its top level, and later releases in a module of its own.
    logging = getattr(cv2.utils, "logging", cv2)
    logging.setLogLevel(_ERRORS_ONLY)
    return cv2.VideoCapture(str(path), backend)
