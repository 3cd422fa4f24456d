"""The small stream, in which motion is looked for."""

import cv2
import numpy as np

from companion.camera.protocol import Picture

# A 16 mm die on a 160 cm table still covers 6 pixels. A multiple of 128, which a Pi's camera does not pad.
PREVIEW_WIDTH = 640
FRAME_SECONDS = 0.1


def preview_size(width: int, height: int) -> tuple[int, int]:
    scale = min(1.0, PREVIEW_WIDTH / max(width, height))
    return max(2, 2 * round(width * scale / 2)), max(2, 2 * round(height * scale / 2))


def small_of(picture: Picture) -> Picture:
    """In the preview's size, and still in colour."""
    size = preview_size(picture.shape[1], picture.shape[0])
    return np.asarray(cv2.resize(picture, size, interpolation=cv2.INTER_AREA), np.uint8)


def preview_of(picture: Picture) -> Picture:
    width, height = preview_size(picture.shape[1], picture.shape[0])
    # Sampling at twice the size and halving averages enough noise away, at a tenth of a true area's cost.
    doubled = cv2.cvtColor(cv2.resize(picture, (2 * width, 2 * height)), cv2.COLOR_BGR2GRAY)
    return np.asarray(cv2.resize(doubled, (width, height), interpolation=cv2.INTER_AREA), np.uint8)


def rough_preview_of(picture: Picture) -> Picture:
    """For a picture of the table at rest, in which nobody looks for motion."""
    size = preview_size(picture.shape[1], picture.shape[0])
    small = cv2.resize(picture, size, interpolation=cv2.INTER_NEAREST)
    return np.asarray(cv2.cvtColor(small, cv2.COLOR_BGR2GRAY), np.uint8)
