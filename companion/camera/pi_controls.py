"""What a Pi's camera is told: its sensor mode, and how exposure, white balance and focus settle and hold."""

import math
from collections.abc import Sequence
from typing import Any

from companion.camera.preview import FRAME_SECONDS

Values = dict[str, Any]

# Two buffers of more would not fit a Pi 4's camera memory. A 64-megapixel sensor is binned to 16.
MOST_PIXELS = 17_000_000
# Dioptres for a table 90 cm below, when the table is too plain to focus on.
USUAL_LENS_POSITION = 1.1
AGREEING_FRAMES = 4

# libcamera's enumerations, whose numbers are part of its ABI.
_AF_MODE_MANUAL, _AF_MODE_AUTO = 0, 1
_AF_TRIGGER_START = 0
_AF_STATE_SCANNING, _AF_STATE_FAILED = 1, 3
_AE_CONSTRAINT_HIGHLIGHT = 1
_FLICKER_MANUAL = 1
_NOISE_REDUCTION_MINIMAL = 3


def widest_mode(modes: Sequence[Values]) -> Values | None:
    """The sharpest mode that sees the whole view. Many of the smaller ones are crops."""
    usable = [mode for mode in modes if "crop_limits" in mode and math.prod(mode["size"]) <= MOST_PIXELS]
    if not usable:
        return None
    widest = max(math.prod(mode["crop_limits"][2:]) for mode in usable)
    whole = [mode for mode in usable if math.prod(mode["crop_limits"][2:]) >= 0.95 * widest]
    return max(whole, key=lambda mode: (math.prod(mode["size"]), mode["bit_depth"]))


def flicker_microseconds(mains_hz: int) -> int:
    """Lamps brighten twice in each cycle of the mains."""
    return round(1e6 / (2 * mains_hz))


def lasting(mains_hz: int) -> Values:
    frame = round(FRAME_SECONDS * 1e6)
    return {
        "FrameDurationLimits": (frame, frame),
        "AeFlickerMode": _FLICKER_MANUAL,
        "AeFlickerPeriod": flicker_microseconds(mains_hz),
        # White cards on a dark table would be burnt out, and their yellow numerals with them.
        "AeConstraintMode": _AE_CONSTRAINT_HIGHLIGHT,
        # Colour denoising at full size is too slow for a stream.
        "NoiseReductionMode": _NOISE_REDUCTION_MINIMAL,
    }


def automatic() -> Values:
    return {"ExposureTime": 0, "AnalogueGain": 0.0, "AwbEnable": True, "AfMode": _AF_MODE_AUTO}


def focus_once() -> Values:
    return {"AfTrigger": _AF_TRIGGER_START}


def has_settled(history: Sequence[Values]) -> bool:
    """From the metadata of the frames since `automatic`. Controls take a few frames to act at all."""
    if len(history) < 2 * AGREEING_FRAMES:
        return False
    recent = history[-AGREEING_FRAMES:]
    if any(metadata.get("AfState") == _AF_STATE_SCANNING for metadata in recent):
        return False
    return all(max(values) <= 1.02 * min(values) for values in zip(*map(_readings, recent), strict=True))


def held(metadata: Values, mains_hz: int) -> Values:
    """The controls that keep the picture as it was in the frame with this metadata."""
    controls: Values = {}
    if "ExposureTime" in metadata and "AnalogueGain" in metadata:
        exposure, period = metadata["ExposureTime"], flicker_microseconds(mains_hz)
        # A whole number of flickers, which the sensor's line time may have missed by a hair.
        steady = int(exposure / period + 0.02) * period or exposure
        controls |= {"ExposureTime": steady, "AnalogueGain": metadata["AnalogueGain"] * exposure / steady}
    if "ColourGains" in metadata:
        controls |= {"AwbEnable": False, "ColourGains": tuple(metadata["ColourGains"])}
    if "LensPosition" in metadata:
        lost = metadata.get("AfState") in (_AF_STATE_SCANNING, _AF_STATE_FAILED)
        position = USUAL_LENS_POSITION if lost else metadata["LensPosition"]
        controls |= {"AfMode": _AF_MODE_MANUAL, "LensPosition": position}
    return controls


def _readings(metadata: Values) -> tuple[float, ...]:
    light = metadata.get("ExposureTime", 1) * metadata.get("AnalogueGain", 1)
    return (light, *metadata.get("ColourGains", (1, 1)))
