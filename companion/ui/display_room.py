"""Asks SDL how much room the display has for a window, which Kivy cannot tell."""

import ctypes
from importlib.util import find_spec
from pathlib import Path

_SDL_INIT_VIDEO = 0x20


def display_room() -> tuple[int, int] | None:
    """Without the desktop's panels. None if SDL cannot say."""
    kivy = find_spec("kivy")
    folder = Path(kivy.origin).parent if kivy and kivy.origin else None
    # Through Kivy's own extension, to reach the very SDL that it is linked with.
    extension = next(folder.glob("core/window/_window_sdl2*.so"), None) if folder else None
    if extension is None:
        return None
    area = (ctypes.c_int * 4)()
    try:
        sdl = ctypes.CDLL(str(extension))
        if sdl.SDL_InitSubSystem(_SDL_INIT_VIDEO):
            return None
        failed = sdl.SDL_GetDisplayUsableBounds(0, area)
        sdl.SDL_QuitSubSystem(_SDL_INIT_VIDEO)
    except (OSError, AttributeError):
        return None
    _left, _top, width, height = area
    return None if failed or min(width, height) <= 0 else (width, height)
