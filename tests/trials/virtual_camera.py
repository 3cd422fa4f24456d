"""Runs the Pi back end on the real picamera2 and libcamera's virtual camera, in a Debian 13 root.

It rewrites libcamera's list of virtual cameras: use a throw-away root. See docs/development.md.
The virtual camera has one NV12 stream and no controls, so modes, the small stream and holding stay untried.
"""

import mmap
import os
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from unittest.mock import MagicMock

import cv2
import numpy as np

from companion.camera.pi import PiCamera
from companion.camera.protocol import CameraError, CameraTrouble
from companion.camera.sources import open_camera

CAMERAS = Path("/usr/share/libcamera/pipeline/virtual/virtual.yaml")
WIDTH, HEIGHT = 1280, 720


def plug_in(scene):
    folder = tempfile.mkdtemp()
    cv2.imwrite(f"{folder}/0.jpg", scene)
    CAMERAS.parent.mkdir(parents=True, exist_ok=True)
    CAMERAS.write_text(
        f'"Virtual0":\n  supported_formats:\n  - width: {WIDTH}\n    height: {HEIGHT}\n'
        f'    frame_rates:\n    - 30\n  frames:\n    path: "{folder}/"\n  model: "virtual"\n'
    )


def adapt_picamera2():
    """Stands in for what only a Pi has: its display libraries, a raw stream and DMA memory."""
    for name in ("av", "kms", "pykms", "pidng", "pidng.camdefs", "pidng.core"):
        sys.modules[name] = MagicMock()
    import libcamera
    import picamera2.picamera2 as library
    from picamera2.allocators.allocator import Allocator, Sync

    class MemorySync(Sync):
        def __init__(self, allocator, buffer, write):
            self.memory = allocator.mapped_buffers[buffer]

        def __enter__(self):
            return self.memory

        def __exit__(self, *error):
            pass

    class MemoryAllocator(Allocator):
        def __init__(self):
            super().__init__()
            self.sync, self.mapped_buffers, self.by_stream = MemorySync, {}, {}

        def allocate(self, configuration, use_case):
            for stream in configuration:
                self.by_stream[stream.stream] = [self.new_buffer(stream) for _ in range(stream.buffer_count)]

        def new_buffer(self, stream):
            luma = stream.stride * stream.size.height
            descriptor = os.memfd_create("frame")
            os.ftruncate(descriptor, luma * 3 // 2)
            planes = [libcamera.FrameBuffer.Plane(), libcamera.FrameBuffer.Plane()]
            for plane, offset, length in zip(planes, (0, luma), (luma, luma // 2), strict=True):
                plane.fd, plane.offset, plane.length = descriptor, offset, length
            buffer = libcamera.FrameBuffer(planes)
            self.mapped_buffers[buffer] = mmap.mmap(descriptor, luma * 3 // 2)
            return buffer

        def buffers(self, stream):
            return self.by_stream[stream]

    library.DmaAllocator = MemoryAllocator
    library.Picamera2._get_raw_modes = lambda self: [{"format": "NV12", "size": (WIDTH, HEIGHT)}]
    library.Picamera2.sensor_modes = [{"format": "NV12"}]
    return library.Picamera2


def expect(trouble, call):
    try:
        call()
    except CameraError as error:
        assert error.trouble is trouble, error
        print(f"ok: {trouble.value}")
    else:
        raise AssertionError(f"expected: {trouble.value}")


def expect_scene(camera, scene):
    # Some openings of the virtual camera bring no frames. The companion tries again, and so does this.
    for _ in range(10):
        with suppress(CameraError):
            camera.frame()
            break
    assert camera.frame().preview.shape == (360, 640)
    error = np.abs(camera.picture().astype(int) - scene).mean()
    assert error < 3, error
    print(f"ok: red and blue from {camera.description}, {error:.1f} grey levels off")


def main():
    scene = np.zeros((HEIGHT, WIDTH, 3), np.uint8)
    scene[:, : WIDTH // 2], scene[:, WIDTH // 2 :] = (30, 30, 200), (200, 30, 30)
    if "--unplugged" in sys.argv:
        CAMERAS.unlink(missing_ok=True)
        adapt_picamera2()
        return expect(CameraTrouble.MISSING, open_camera("picamera").frame)
    plug_in(scene)
    picamera2 = adapt_picamera2()
    camera = open_camera("picamera")
    expect_scene(camera, scene)
    expect(CameraTrouble.BUSY, PiCamera)

    # Like a loose cable, and worse: libcamera stops, and picamera2's event thread may die of it.
    [opened] = picamera2._cm.cameras.values()
    opened.camera.stop()
    expect(CameraTrouble.HANGING, camera.frame)
    expect_scene(camera, scene)
    camera.close()
    assert not picamera2._cm.cameras
    return print("ok: closed")


if __name__ == "__main__":
    main()
