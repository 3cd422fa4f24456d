"""Finds the screen. Left to itself, Kivy would run unseen where there is none."""

import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

CONNECTORS = Path("/sys/class/drm")


class Display(NamedTuple):
    driver: str
    """For SDL_VIDEODRIVER."""
    detail: str


def find_display() -> Display | None:
    wished = os.environ.get("SDL_VIDEODRIVER", "")
    if wished.lower() not in ("", "x11", "kmsdrm", "wayland"):
        return Display(wished, "as SDL_VIDEODRIVER says")
    # Kivy's SDL has no Wayland driver. A Wayland desktop offers X11 too.
    if wished.lower() != "kmsdrm" and os.environ.get("DISPLAY"):
        return Display("x11", f"the desktop at {os.environ['DISPLAY']}")
    if wished.lower() in ("", "kmsdrm") and (screen := connected_screen()):
        return Display("KMSDRM", screen)
    return None


def connected_screen() -> str | None:
    for connector in sorted(CONNECTORS.glob("card*-*")):
        with suppress(OSError, IndexError):
            if (connector / "status").read_text().strip() == "connected":
                return f"{connector.name.partition('-')[2]}, {(connector / 'modes').read_text().split()[0]}"
    return None


def show_window(rotation: int, size: tuple[int, int], fullscreen: bool) -> None:
    from companion.ui.window import open_window

    if "kivy.core.window" in sys.modules:
        return  # The demo and the owner's screens take turns in one window.
    display = find_display()
    open_window(display and display.driver, size, fullscreen=fullscreen, rotation=rotation)
