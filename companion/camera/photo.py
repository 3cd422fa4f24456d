"""Reads a photo as phones and editors save it, upright and as BGR."""

import io
import warnings
from pathlib import Path
from typing import BinaryIO

import cv2
import numpy as np
from PIL import ExifTags, Image, UnidentifiedImageError

from companion.camera.protocol import Picture
from companion.errors import BadInputError

MAX_MEGAPIXELS = 120
SUFFIXES = frozenset(
    {".jpg", ".jpeg", ".jfif", ".png", ".webp", ".heic", ".heif", ".bmp", ".tif", ".tiff"},
)

_JPEG_END = b"\xff\xd9"
_FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "TIFF")
# Both white cards and dark backs stand out against it.
_BEHIND_TRANSPARENCY = (128, 128, 128)
# EXIF orientation: whether to mirror left to right, and then how to turn.
_UPRIGHT = {
    2: (True, None),
    3: (False, cv2.ROTATE_180),
    4: (True, cv2.ROTATE_180),
    5: (True, cv2.ROTATE_90_COUNTERCLOCKWISE),
    6: (False, cv2.ROTATE_90_CLOCKWISE),
    7: (True, cv2.ROTATE_90_CLOCKWISE),
    8: (False, cv2.ROTATE_90_COUNTERCLOCKWISE),
}
_REDUCTIONS = {
    1: cv2.IMREAD_COLOR,
    2: cv2.IMREAD_REDUCED_COLOR_2,
    4: cv2.IMREAD_REDUCED_COLOR_4,
    8: cv2.IMREAD_REDUCED_COLOR_8,
}
# What Pillow's and libheif's decoders raise for bytes that they cannot follow.
_DAMAGE = (OSError, ValueError, SyntaxError, EOFError, RuntimeError, TypeError)

# MAX_MEGAPIXELS takes its place: Pillow's own limit would warn about photos that are allowed.
Image.MAX_IMAGE_PIXELS = None


def read_photo(path: Path | str) -> Picture:
    """A grey photo comes back with three equal channels."""
    try:
        with Path(path).open("rb") as file:
            return _decode(file if file.seekable() else io.BytesIO(file.read()))
    except FileNotFoundError:
        cause = "no such file"
    except IsADirectoryError:
        cause = "this is a folder, not a photo"
    except OSError as error:
        cause = f"cannot be read ({error.strerror})"
    except BadInputError as error:
        cause = str(error)
    raise BadInputError(f"{path}: {cause}")


def decode_photo(content: bytes, most_pixels: int) -> Picture:
    """Halved until it has `most_pixels` at most. A JPEG is never held in its full size."""
    picture = _decode(io.BytesIO(content), most_pixels)
    while picture.shape[0] * picture.shape[1] > most_pixels:
        half = max(1, picture.shape[1] // 2), max(1, picture.shape[0] // 2)
        picture = np.asarray(cv2.resize(picture, half, interpolation=cv2.INTER_AREA), np.uint8)
    return picture


def _decode(file: BinaryIO, most_pixels: float = MAX_MEGAPIXELS * 1e6) -> Picture:
    start = file.read(12)
    if not start:
        raise BadInputError("the file is empty")
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # Pillow warns of broken metadata, which we do not need.
            image = Image.open(file, formats=_formats_for(start))
            _refuse_if_huge(image)
            picture = _decode_plain_jpeg(image, file, most_pixels)
            if picture is None:
                image.load()
                picture = _to_bgr(image)
            return _turn_upright(picture, _orientation(image))
    except BadInputError:
        raise
    except _DAMAGE as error:
        if isinstance(error, UnidentifiedImageError) and not _starts_like_a_picture(start):
            raise BadInputError("not a picture (JPEG, PNG, WebP and HEIC can be read)") from None
        raise BadInputError("the picture is cut off or damaged") from None


def _formats_for(start: bytes) -> tuple[str, ...]:
    if start[4:8] != b"ftyp":
        return _FORMATS
    import pillow_heif  # Slow to load, and most photos do without.

    pillow_heif.register_heif_opener()
    return ("HEIF",)


def _starts_like_a_picture(start: bytes) -> bool:
    return start.startswith((b"\xff\xd8", b"\x89PNG")) or start[8:] in (b"WEBP", b"heic", b"heix", b"mif1")


def _refuse_if_huge(image: Image.Image) -> None:
    if image.width * image.height > MAX_MEGAPIXELS * 1e6:
        raise BadInputError(
            f"the picture has {image.width} x {image.height} pixels, "
            f"over the limit of {MAX_MEGAPIXELS} megapixels"
        )


def _decode_plain_jpeg(image: Image.Image, file: BinaryIO, most_pixels: float) -> Picture | None:
    """OpenCV decodes straight to BGR, which saves a third of the time. None leaves the file to Pillow."""
    if image.format not in ("JPEG", "MPO") or image.mode != "RGB":
        return None
    fitting = (flag for by, flag in _REDUCTIONS.items() if image.width * image.height <= most_pixels * by**2)
    flags = next(fitting, _REDUCTIONS[8]) | cv2.IMREAD_IGNORE_ORIENTATION
    file.seek(-len(_JPEG_END), io.SEEK_END)
    if isinstance(file, io.BufferedReader) and file.read() == _JPEG_END:
        # Unlike imdecode, this makes no second copy of the picture. But it would make up a missing end.
        picture = cv2.imread(f"/dev/fd/{file.fileno()}", None, flags)
    else:
        file.seek(0)
        picture = cv2.imdecode(np.frombuffer(file.read(), np.uint8), flags)
    return None if picture is None else np.asarray(picture, np.uint8)


def _to_bgr(image: Image.Image) -> Picture:
    if image.mode.startswith("I"):
        # Pillow's own conversion clips 16-bit grey at 255 and does not scale it.
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if image.has_transparency_data:
        layer = image.convert("RGBA")
        image = Image.new("RGB", image.size, _BEHIND_TRANSPARENCY)
        image.paste(layer, mask=layer)
    elif image.mode != "RGB":
        image = image.convert("RGB")
    picture = np.empty((image.height, image.width, 3), np.uint8)
    # In strips that fit the processor's cache: faster, and no second copy of a large photo.
    rows = max(1, 100_000 // image.width)
    for top in range(0, image.height, rows):
        strip = picture[top : top + rows]
        pixels = image.crop((0, top, image.width, top + len(strip))).tobytes("raw", "BGR")
        strip[:] = np.frombuffer(pixels, np.uint8).reshape(strip.shape)
    return picture


def _orientation(image: Image.Image) -> int:
    try:
        return int(image.getexif().get(ExifTags.Base.Orientation, 1))
    except _DAMAGE:
        return 1


def _turn_upright(picture: Picture, orientation: int) -> Picture:
    mirrored, turn = _UPRIGHT.get(orientation, (False, None))
    if mirrored:
        picture = np.asarray(cv2.flip(picture, 1), np.uint8)
    return picture if turn is None else np.asarray(cv2.rotate(picture, turn), np.uint8)
