import time

import cv2
import numpy as np
import pytest

from companion.camera import files
from companion.camera.protocol import CameraError, CameraTrouble, EndOfFramesError
from companion.camera.sources import open_camera
from companion.errors import BadInputError
from companion.wording.camera import advice
from tests.camera.conftest import assert_alike


def save(path, picture):
    path.write_bytes(cv2.imencode(".png", picture)[1].tobytes())


def frames(camera):
    try:
        while True:
            yield camera.frame()
    except EndOfFramesError:
        return


def test_a_photo_is_one_frame_at_rest(tmp_path, red_and_blue):
    save(tmp_path / "täble.png", red_and_blue)
    camera = open_camera(str(tmp_path / "täble.png"))
    [frame] = frames(camera)
    assert (frame.name, frame.at_rest, frame.preview.shape) == ("täble.png", True, (426, 640))
    assert_alike(camera.picture(), red_and_blue)


def test_a_folder_gives_every_photo_in_name_order(tmp_path):
    names = ["002.png", "9.PNG", "10.png", "a.png", "B.png"]
    for shade, name in enumerate(names):
        save(tmp_path / name, np.full((8, 8, 3), shade, np.uint8))
    (tmp_path / "._10.png").write_text("macOS leaves these")
    (tmp_path / "notes.txt").write_text("no photo")
    camera = open_camera(tmp_path)
    seen = [(frame.name, camera.picture()[0, 0, 0], frame.seconds) for frame in frames(camera)]
    assert seen == [(name, shade, 2.0 * shade) for shade, name in enumerate(names)]


def test_a_damaged_photo_does_not_end_its_folder(tmp_path, red_and_blue):
    (tmp_path / "1.png").write_bytes(b"")
    save(tmp_path / "2.png", red_and_blue)
    camera = open_camera(tmp_path)
    with pytest.raises(CameraError) as caught:
        camera.frame()
    assert caught.value.trouble is CameraTrouble.UNREADABLE
    assert "1.png: the file is empty" in advice(caught.value)
    assert camera.frame().name == "2.png"


def test_a_video_is_thinned_to_ten_frames_a_second(tmp_path, red_and_blue):
    path, picture = tmp_path / "Spiel: übung.AVI", cv2.resize(red_and_blue, (192, 128))
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), 30, (192, 128))
    for index in range(15):
        writer.write(picture if index < 12 else np.zeros_like(picture))
    writer.release()
    camera = open_camera(path)
    seen = [(frame, camera.picture()) for frame in frames(camera)]
    assert [frame.seconds for frame, _ in seen] == pytest.approx([0, 0.1, 0.2, 0.3, 0.4])
    assert not any(frame.at_rest for frame, _ in seen)
    assert_alike(seen[3][1], picture)
    assert_alike(seen[4][1], np.zeros_like(picture))


def test_paced_files_keep_their_own_speed(tmp_path, red_and_blue, monkeypatch):
    monkeypatch.setattr(files, "PHOTO_SECONDS", 0.1)
    for name in "abc":
        save(tmp_path / f"{name}.png", red_and_blue[:8, :8])
    start = time.monotonic()
    assert len(list(frames(open_camera(tmp_path, paced=True)))) == 3
    assert time.monotonic() - start >= 0.2


@pytest.mark.parametrize(
    ("name", "cause"), [("film.mp4", "not a video"), ("photo.jpg", "not a picture"), ("", "no photos")]
)
def test_a_bad_file_is_one_line(tmp_path, capfd, name, cause):
    if name:
        (tmp_path / name).write_text("words " * 100)
    with pytest.raises(BadInputError, match=cause):
        open_camera(tmp_path / name)
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize("source", ["", "webcam", "usb:x", "usb:-1", "x" * 5000, "~nobody-at-all/a.jpg"])
def test_an_unknown_source_is_told_the_choices(source):
    with pytest.raises(BadInputError, match="use auto, picamera, usb"):
        open_camera(source)
