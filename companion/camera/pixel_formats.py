"""picamera2's arrays as BGR."""

import cv2
import numpy as np

from companion.camera.protocol import CameraError, CameraTrouble, Picture

# picamera2 names a format by its bits, so its RGB888 lies in memory as B, G, R.
BGR = "RGB888"

_REORDERED = {"BGR888": cv2.COLOR_RGB2BGR, "XRGB8888": cv2.COLOR_BGRA2BGR, "XBGR8888": cv2.COLOR_RGBA2BGR}


def to_bgr(pixels: Picture, pixel_format: str, width: int) -> Picture:
    if pixel_format == BGR:
        return pixels
    if pixel_format in _REORDERED:
        return np.asarray(cv2.cvtColor(pixels, _REORDERED[pixel_format]), np.uint8)
    height = len(pixels) * 2 // 3
    if pixel_format == "YUV420":
        blue, red = pixels[height:].reshape(2, height // 2, -1)
    elif pixel_format == "NV12":
        blue, red = pixels[height:, 0::2], pixels[height:, 1::2]
    else:
        raise CameraError(CameraTrouble.FAILED, f"unknown pixel format {pixel_format}")
    # Rows come with padding. They span 0-255 as in a JPEG, where OpenCV's YUV conversions expect 16-235.
    chroma = [cv2.resize(plane[:, : width // 2], (width, height)) for plane in (red, blue)]
    return np.asarray(
        cv2.cvtColor(cv2.merge([pixels[:height, :width], *chroma]), cv2.COLOR_YCrCb2BGR), np.uint8
    )
