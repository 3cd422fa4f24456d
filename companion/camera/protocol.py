"""What every camera offers, and what can go wrong with one."""

from dataclasses import dataclass
from enum import Enum
from typing import Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

Picture: TypeAlias = NDArray[np.uint8]


class CameraTrouble(Enum):
    MISSING = "missing"
    BUSY = "busy"
    HANGING = "hanging"
    FORBIDDEN = "forbidden"
    NO_LIBRARY = "no library"
    NO_MEMORY = "no memory"
    UNREADABLE = "unreadable"
    UNREACHABLE = "unreachable"
    PASSWORD = "wrong password"
    NO_STREAM = "no stream"
    FAILED = "failed"


class CameraError(Exception):
    """There is no picture now. The next call may bring one."""

    def __init__(self, trouble: CameraTrouble, detail: str = "") -> None:
        super().__init__(f"{trouble.value}: {detail}" if detail else trouble.value)
        self.trouble = trouble
        self.detail = detail


class EndOfFramesError(Exception):
    """A photo, folder or video has no more to show."""


@dataclass(frozen=True, slots=True)
class Frame:
    preview: Picture
    """The whole view, small and grey, for finding motion."""
    seconds: float
    """On a clock that never jumps; in a file, since its start."""
    name: str = ""
    """The file's name, or the place in a video."""
    at_rest: bool = False
    """A photo: known to be still, and the only frame of that moment."""


class Camera(Protocol):
    """Opens on first use. One thread at a time uses it."""

    @property
    def description(self) -> str: ...

    def frame(self) -> Frame:
        """Waits for the next frame."""

    def picture(self) -> Picture:
        """The last frame in full size, as BGR. Not to be written to: a camera may give it out again."""

    def close(self) -> None: ...
