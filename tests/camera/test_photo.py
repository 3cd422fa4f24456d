import io
import struct
import zlib

import cv2
import numpy as np
import pillow_heif
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageOps

from companion.camera.photo import read_photo
from companion.errors import BadInputError

pillow_heif.register_heif_opener()


def quarters():
    """Red, green, blue and white: any flip, turn or swap of channels shows."""
    rgb = np.full((64, 96, 3), 240, np.uint8)
    rgb[:32, :48], rgb[:32, 48:], rgb[32:, :48] = (220, 20, 20), (20, 180, 20), (20, 20, 220)
    return Image.fromarray(rgb)


def saved(image, kind, **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def assert_shows(picture, image):
    expected = np.asarray(image.convert("RGB"))[..., ::-1]
    assert (picture.shape, picture.dtype) == (expected.shape, np.uint8)
    assert picture.flags.c_contiguous and picture.flags.writeable
    assert np.abs(picture.astype(int) - expected).mean() < 6


@pytest.fixture
def read(tmp_path):
    def read(content):
        path = tmp_path / "Würfel 骰子.jpg"
        path.write_bytes(content)
        return read_photo(path)

    return read


@pytest.mark.parametrize(
    ("kind", "mode"),
    [
        *[(kind, "RGB") for kind in ("JPEG", "PNG", "WEBP", "HEIF", "BMP", "TIFF")],
        *[("JPEG", mode) for mode in ("L", "CMYK")],
        *[("PNG", mode) for mode in ("L", "LA", "P", "RGBA")],
        ("WEBP", "RGBA"),
    ],
)
def test_formats_and_modes_whatever_the_file_is_called(read, kind, mode):
    image = quarters().convert(mode)
    assert_shows(read(saved(image, kind)), image)


@pytest.mark.parametrize("mode", ["RGB", "L"])
def test_sixteen_bits_are_scaled_not_clipped(read, mode):
    image = quarters().convert(mode)
    pixels = np.asarray(image).astype(np.uint16) * 257
    _, png = cv2.imencode(".png", pixels[..., ::-1] if mode == "RGB" else pixels)
    assert_shows(read(png.tobytes()), image)


def test_what_is_transparent_is_not_seen(read):
    image = quarters().convert("RGBA")
    image.putalpha(0)
    assert np.ptp(read(saved(image, "PNG"))) == 0


@pytest.mark.parametrize("orientation", range(1, 9))
@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "HEIF", "TIFF"])
def test_exif_rotation_is_applied_once(read, kind, orientation):
    image = quarters()
    exif = image.getexif()
    exif[0x0112] = orientation
    upright = ImageOps.exif_transpose(image)
    assert_shows(read(saved(image, kind, exif=exif.tobytes())), upright)


def test_a_phone_jpeg_with_a_second_picture_and_a_film_appended(read):
    content = saved(quarters(), "MPO", save_all=True, append_images=[Image.new("RGB", (8, 8))])
    assert_shows(read(content + b"\0\0\0\x18ftypmp42"), quarters())


def test_broken_exif_is_ignored(read):
    assert_shows(read(saved(quarters(), "JPEG", exif=b"Exif\0\0II*\0\xff\xff\xff\x7f")), quarters())


def test_fifty_megapixels(read):
    picture = read(saved(quarters().resize((8160, 6144), Image.Resampling.NEAREST), "JPEG"))
    assert picture.shape == (6144, 8160, 3)
    assert np.abs(picture[-1, 0].astype(int) - (220, 20, 20)).max() < 6


def test_over_the_limit_is_refused_from_the_header_alone(read):
    png = saved(quarters(), "PNG")
    header = b"IHDR" + struct.pack(">II", 12000, 10001) + png[24:29]
    with pytest.raises(BadInputError, match="over the limit of 120 megapixels"):
        read(png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:])


@pytest.mark.parametrize("kept", [0.05, 0.5, 0.95])
@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "HEIF"])
def test_a_cut_off_file_is_refused(read, kind, kept):
    content = saved(Image.effect_noise((96, 64), 60).convert("RGB"), kind)
    with pytest.raises(BadInputError, match="cut off"):
        read(content[: int(len(content) * kept)])


@pytest.mark.parametrize(("content", "cause"), [(b"", "is empty"), (b"<html>", "not a picture")])
def test_what_is_no_picture_is_named(read, content, cause):
    with pytest.raises(BadInputError, match=f"Würfel.*{cause}"):
        read(content)


def test_a_missing_file_and_a_folder(tmp_path):
    with pytest.raises(BadInputError, match="no such file"):
        read_photo(tmp_path / "gone.jpg")
    with pytest.raises(BadInputError, match="a folder"):
        read_photo(tmp_path)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
@settings(max_examples=40)
@given(place=st.floats(0, 1, exclude_max=True), byte=st.integers(0, 255))
def test_a_damaged_byte_gives_a_picture_or_one_line(read, kind, place, byte):
    content = bytearray(saved(quarters(), kind))
    content[int(place * len(content))] = byte
    try:
        assert read(content).shape[2] == 3
    except BadInputError as error:
        assert "\n" not in str(error)
