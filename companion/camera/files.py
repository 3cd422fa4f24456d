"""Photos, folders of photos and videos as cameras."""

import os
import re
import time
from pathlib import Path

import cv2
import numpy as np

from companion.camera.capture import open_capture
from companion.camera.photo import SUFFIXES, read_photo
from companion.camera.preview import FRAME_SECONDS, preview_of, rough_preview_of
from companion.camera.protocol import Camera, CameraError, CameraTrouble, EndOfFramesError, Frame, Picture
from companion.errors import BadInputError

VIDEO_SUFFIXES = frozenset({".avi", ".h264", ".m4v", ".mjpeg", ".mkv", ".mov", ".mp4", ".mpg", ".webm"})
# Photos carry no time that could be trusted. This is about the pace of a game.
PHOTO_SECONDS = 2.0
_USUAL_VIDEO_RATE = 25.0

# FFmpeg would add its own lines to our one-line errors. OpenCV reads this once, at its first video.
os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")


def open_files(path: Path, paced: bool) -> Camera:
    camera: Camera
    if path.is_dir():
        camera = PhotoCamera(photos_in(path), str(path))
    elif path.suffix.lower() in VIDEO_SUFFIXES:
        camera = VideoCamera(path)
    else:
        read_photo(path)  # A lone photo that cannot be read is bad input, and no passing trouble.
        camera = PhotoCamera([path], str(path))
    return PacedCamera(camera) if paced else camera


def photos_in(folder: Path) -> list[Path]:
    """In name order as a file manager shows it: 2.jpg comes before 10.jpg."""
    try:
        paths = [path for path in folder.iterdir() if path.suffix.lower() in SUFFIXES and path.name[0] != "."]
    except OSError as error:
        raise BadInputError(f"{folder}: cannot be read ({error.strerror})") from None
    if not paths:
        raise BadInputError(f"{folder}: there are no photos in this folder")
    return sorted(paths, key=_name_order)


def _name_order(path: Path) -> tuple[str, str]:
    return re.sub(r"[0-9]+", lambda digits: digits[0].zfill(20), path.name.casefold()), path.name


class PhotoCamera:
    def __init__(self, paths: list[Path], description: str) -> None:
        self.description = description
        self._upcoming = enumerate(paths)
        self._picture: Picture | None = None

    def frame(self) -> Frame:
        upcoming = next(self._upcoming, None)
        if upcoming is None:
            raise EndOfFramesError
        index, path = upcoming
        try:
            self._picture = read_photo(path)
        except BadInputError as error:
            raise CameraError(CameraTrouble.UNREADABLE, str(error)) from error
        return Frame(rough_preview_of(self._picture), index * PHOTO_SECONDS, path.name, at_rest=True)

    def picture(self) -> Picture:
        while self._picture is None:
            self.frame()
        return self._picture

    def close(self) -> None:
        self._upcoming = enumerate(())


class VideoCamera:
    """Thinned out to the rate of a live camera."""

    def __init__(self, path: Path) -> None:
        self.description = str(path)
        if not path.is_file():
            raise BadInputError(f"{path}: no such file")
        # As an absolute path, a name with a colon is not taken for an address.
        self._video = open_capture(path.absolute(), cv2.CAP_FFMPEG)
        self._video.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)
        rate = self._video.get(cv2.CAP_PROP_FPS)
        self._rate = rate if 0 < rate <= 1000 else _USUAL_VIDEO_RATE
        self._step = max(1, round(self._rate * FRAME_SECONDS))
        self._index = 0
        self._begun = False
        try:
            self._picture = self._read()
        except EndOfFramesError:
            raise BadInputError(f"{path}: not a video, or a damaged one") from None

    def frame(self) -> Frame:
        if self._begun:
            for _ in range(self._step - 1):
                self._video.grab()
            self._picture = self._read()
            self._index += self._step
        self._begun = True
        seconds = self._index / self._rate
        return Frame(preview_of(self._picture), seconds, f"{seconds:.1f}s")

    def picture(self) -> Picture:
        return self._picture

    def close(self) -> None:
        self._video.release()

    def _read(self) -> Picture:
        found, picture = self._video.read()
        if not found:
            raise EndOfFramesError
        return np.asarray(picture, np.uint8)


class PacedCamera:
    """Gives a file's frames no faster than they were taken, for someone who watches."""

    def __init__(self, camera: Camera) -> None:
        self.description = camera.description
        self._camera = camera
        self._start = float("-inf")

    def frame(self) -> Frame:
        frame = self._camera.frame()
        # After a delay the film goes on from where it was, and does not race to catch up.
        self._start = max(self._start, time.monotonic() - frame.seconds)
        time.sleep(max(0.0, self._start + frame.seconds - time.monotonic()))
        return frame

    def picture(self) -> Picture:
        return self._camera.picture()

    def close(self) -> None:
        self._camera.close()
