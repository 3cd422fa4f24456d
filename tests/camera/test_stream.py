import logging
import struct
from urllib.parse import quote_plus

import numpy as np
import pytest

from companion.camera import mjpeg, stream
from companion.camera.address import hide_passwords, parse_address
from companion.camera.mjpeg import jpegs_in
from companion.camera.protocol import CameraError, CameraTrouble
from companion.camera.sources import open_camera
from companion.errors import BadInputError
from companion.store.settings import Settings, save_settings
from companion.wording.camera import advice
from tests.camera.conftest import assert_alike, trouble_of
from tests.camera.phone import encoded, serving

pytestmark = pytest.mark.usefixtures("impatient")


@pytest.fixture
def phone(red_and_blue, monkeypatch):
    monkeypatch.setattr(stream, "FRAME_SECONDS", 0)
    with serving(red_and_blue) as phone:
        yield phone


def test_red_and_blue_are_not_swapped_and_no_proxy_sees_them(phone, red_and_blue, monkeypatch):
    with serving(np.zeros_like(red_and_blue)) as proxy:
        monkeypatch.setenv("http_proxy", f"http://{proxy.host}")
        monkeypatch.setenv("no_proxy", "")
        camera = open_camera(f" HTTP://{phone.host}/video ")
        assert camera.frame().preview.shape == (426, 640)
    assert_alike(camera.picture(), red_and_blue)
    camera.close()
    assert phone.hung_up.wait(60)


def test_frames_that_came_while_the_table_was_read_are_dropped(phone, red_and_blue):
    camera = open_camera(phone.url)
    camera.frame()
    for grey in range(10, 210, 10):
        phone.jpeg = encoded(np.full_like(red_and_blue, grey))
        while phone.sent.acquire(blocking=False):
            pass
        assert phone.sent.acquire(timeout=60) and phone.sent.acquire(timeout=60)
    assert len({int(camera.frame().preview.mean()) // 10 for _ in range(20)}) < 10
    assert camera.picture().mean() == pytest.approx(200, abs=2)


def test_a_dropped_and_a_silent_connection_are_made_again(phone, red_and_blue, monkeypatch):
    def until_trouble():
        while True:
            camera.frame()

    camera = open_camera(phone.url)
    camera.frame()
    phone.serving = False
    assert trouble_of(until_trouble) is CameraTrouble.UNREACHABLE
    phone.serving = True
    camera.frame()
    with monkeypatch.context() as patch:
        patch.setattr(stream, "SILENT_SECONDS", 0.05)
        phone.jpeg = None
        assert trouble_of(until_trouble) is CameraTrouble.UNREACHABLE
    phone.jpeg = encoded(red_and_blue)
    assert_alike(camera.picture(), red_and_blue)


@pytest.mark.parametrize(("scheme", "password"), [("Basic", "s3c/r@t:#?ü"), ("Digest", "s3c/r@t:#?")])
@pytest.mark.parametrize("escape", [str, quote_plus])
def test_a_password_as_it_is_or_escaped(phone, scheme, password, escape):
    phone.scheme, phone.login = scheme, ("ann", password)
    camera = open_camera(f"http://ann:{escape(password)}@{phone.host}/video?size=large")
    camera.frame()
    assert camera.description == phone.url
    camera.close()


@pytest.mark.parametrize(
    ("login", "path", "scheme", "trouble"),
    [
        ("ann:s3cret1@", "/video", "Basic", CameraTrouble.PASSWORD),
        ("ann:s3cret1@", "/video", "Digest", CameraTrouble.PASSWORD),
        ("", "/video?pwd=s3cret", "Basic", CameraTrouble.PASSWORD),
        ("ann:s3cret@", "/", "Basic", CameraTrouble.NO_STREAM),
        ("ann:s3cret@", "/no such?x=s3cret", "Basic", CameraTrouble.NO_STREAM),
    ],
)
def test_each_trouble_is_named_without_the_password(phone, caplog, login, path, scheme, trouble):
    caplog.set_level(logging.DEBUG)
    phone.scheme, phone.login = scheme, ("ann", "s3cret")
    camera = open_camera(f"http://{login}{phone.host}{path}")
    with pytest.raises(CameraError) as caught:
        camera.frame()
    assert caught.value.trouble is trouble
    assert phone.host in advice(caught.value) and phone.host in caplog.text
    assert "s3cret" not in advice(caught.value) + caplog.text + camera.description


def test_a_phone_that_is_off(phone):
    phone.shutdown()
    phone.server_close()
    assert trouble_of(open_camera(phone.url).frame) is CameraTrouble.UNREACHABLE


def test_frames_that_claim_a_gigapixel_are_not_decoded(phone):
    size = phone.jpeg.index(b"\xff\xc0") + 5
    phone.jpeg = phone.jpeg[:size] + struct.pack(">HH", 30_000, 30_000) + phone.jpeg[size + 4 :]
    assert trouble_of(open_camera(phone.url).frame) is CameraTrouble.NO_STREAM


def test_the_commands_use_it_and_never_print_its_password(phone, level8):
    phone.login = ("ann", "s3cret")
    save_settings(Settings(camera=f"http://ann:s3cret@{phone.host}/video"))
    kept = level8("doctor", "--only", "camera")
    assert f"{phone.url}, 900 x 600 pixels" in kept.stdout
    misplaced = level8("play", f"http://ann:s3cret@{phone.host}/video")
    assert misplaced.returncode == 2
    assert "s3cret" not in kept.stdout + kept.stderr + misplaced.stderr


@pytest.mark.parametrize(
    "source",
    [
        "rtsp://ann:s3cret@localhost/live",
        "http:/ann:s3cret@localhost/video",
        "ann:s3cret@localhost:8080/video",
        "localhost:8080/video?user=ann&password=s3cret",
        "http://ann:s3cret",
        "http://ann:s3cret@",
        "http://ann:s3cret@localhost:99999",
        "http://localhost:8080/video?pwd=at@s3cret",
        "http://ann:s3cret\n@local host",
    ],
)
def test_a_mistyped_address_is_one_line_without_its_password(source):
    with pytest.raises(BadInputError) as caught:
        open_camera(source)
    assert "http://" in str(caught.value)
    assert "s3cret" not in str(caught.value) and "\n" not in str(caught.value)


@pytest.mark.parametrize(
    "source",
    ["http://[::1]:81/v", "https://a%40b:p%3A@my-phone.local/v?a=1", "http://:p@phone", "http://phone"],
)
def test_an_address_is_kept_as_it_was_typed(source):
    assert parse_address(source).source == source


def test_only_passwords_are_hidden():
    assert hide_passwords("http://a:pw@phone:81/v?action=stream&pwd=xyz") == (
        "http://a:••@phone:81/v?action=stream&pwd=•••"
    )


@pytest.mark.parametrize("step", [1, 7, 1 << 16])
def test_jpegs_are_found_past_thumbnails_and_cut_off_frames(step):
    noise = np.random.default_rng(0).integers(0, 256, (24, 24, 3), np.uint8)
    plain, thumbnail = encoded(noise), encoded(noise[:8, :8])
    with_thumbnail = plain[:2] + b"\xff\xe1" + struct.pack(">H", len(thumbnail) + 2) + thumbnail + plain[2:]
    content = b"\r\n--any\r\n\r\n".join([b"\xff", with_thumbnail, plain[:-99], plain, plain[:50]])
    chunks = (content[start : start + step] for start in range(0, len(content), step))
    assert list(jpegs_in(chunks)) == [with_thumbnail, plain]


def test_endless_bytes_without_a_picture_end_the_stream(monkeypatch):
    monkeypatch.setattr(mjpeg, "MOST_BYTES", 1 << 20)
    assert list(jpegs_in(iter(lambda: bytes(1 << 16), None))) == []
