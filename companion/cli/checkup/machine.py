"""Checks the display, and the heat and power that a Pi reports."""

import os
import subprocess
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from companion.cli.checkup.finding import Finding, Severity
from companion.cli.display import find_display

SYSTEM = Path("/sys")
GRAPHICS = Path("/dev/dri")
# A Pi slows itself down from 80 degrees.
WARM_CELSIUS, HOT_CELSIUS = 70, 80

# The bits of `vcgencmd get_throttled`. Each returns 16 places higher for "since the start".
_UNDER_VOLTAGE, _TOO_WARM, _EARLIER = 0b0001, 0b1000, 16
# Linux's INPUT_PROP_DIRECT, which tells a touchscreen from a touchpad.
_DIRECT = 0b10


def check_display() -> Iterator[Finding]:
    display = find_display()
    if display is None:
        remedy = "Switch the Pi off and check the display's ribbon and power leads."
        yield Finding("display", Severity.PROBLEM, "No screen was found.", remedy)
    elif display.driver.lower() in ("offscreen", "dummy"):
        detail = f"The window would be invisible: SDL_VIDEODRIVER is {display.driver}."
        yield Finding("display", Severity.WARNING, detail, "Unset SDL_VIDEODRIVER.")
    elif display.driver == "KMSDRM" and not all(os.access(node, os.W_OK) for node in GRAPHICS.glob("[cr]*")):
        remedy = "Run the installer again, then restart the Pi."
        yield Finding("display", Severity.PROBLEM, "This user may not draw on the screen.", remedy)
    elif not _has_touchscreen():
        detail = f"{display.driver}, {display.detail}, without touch."
        yield Finding("display", Severity.WARNING, detail, "Check the touchscreen's cable, or use a mouse.")
    else:
        yield Finding("display", Severity.OK, f"{display.driver}, {display.detail}, with touch.")


def check_heat() -> Iterator[Finding]:
    millidegrees = _number(SYSTEM / "class/thermal/thermal_zone0/temp")
    if millidegrees is None:
        yield Finding("heat", Severity.SKIPPED, "This machine reports no temperature.")
        return
    celsius = millidegrees / 1000
    detail, remedy = (
        f"The processor is at {celsius:.0f} °C",
        "Fit a fan or a heat sink, and keep the vents free.",
    )
    if celsius >= HOT_CELSIUS:
        yield Finding("heat", Severity.PROBLEM, f"{detail}, and slows down.", remedy)
    elif celsius >= WARM_CELSIUS or (_throttling() or 0) >> _EARLIER & _TOO_WARM:
        yield Finding("heat", Severity.WARNING, f"{detail}, and may slow down in a long game.", remedy)
    else:
        yield Finding("heat", Severity.OK, f"{detail}.")


def check_power() -> Iterator[Finding]:
    bits = _throttling()
    remedy = "Use the official supply (27 W for a Pi 5, 15 W for a Pi 4), without an extension to its lead."
    if bits is None:
        yield Finding("power", Severity.SKIPPED, "This machine does not report under-voltage.")
    elif bits & _UNDER_VOLTAGE:
        yield Finding("power", Severity.PROBLEM, "The voltage is too low.", remedy)
    elif bits >> _EARLIER & _UNDER_VOLTAGE:
        yield Finding("power", Severity.WARNING, "The voltage has been too low since the start.", remedy)
    else:
        yield Finding("power", Severity.OK, "No under-voltage.")


def _throttling() -> int | None:
    with suppress(OSError, ValueError, subprocess.SubprocessError):
        answer = subprocess.run(["vcgencmd", "get_throttled"], capture_output=True, check=True, timeout=5)
        return int(answer.stdout.partition(b"=")[2], 16)
    for name in SYSTEM.glob("class/hwmon/*/name"):
        with suppress(OSError):
            if name.read_text().strip() == "rpi_volt":
                return _number(name.with_name("in0_lcrit_alarm"))
    return None


def _has_touchscreen() -> bool:
    return any((_number(path, 16) or 0) & _DIRECT for path in SYSTEM.glob("class/input/input*/properties"))


def _number(path: Path, base: int = 10) -> int | None:
    try:
        return int(path.read_text(), base)
    except (OSError, ValueError):
        return None
