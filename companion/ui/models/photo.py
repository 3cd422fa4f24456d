"""A picture made ready for the screen, and what is drawn over it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple
from weakref import ref

import cv2

from companion.camera.protocol import Picture
from companion.presenter.views import Mood
from companion.rules.cards import Card
from companion.table.geometry import Outline, Point
from companion.table.outlines import bounds
from companion.table.view import SeenCard
from companion.ui.models.background import BackgroundJobs, ignore

# More would not show on a 720-pixel screen, and takes long to hand to the graphics chip.
LONGEST_SIDE = 1024


@dataclass(frozen=True, eq=False)
class ShownPhoto:
    """Places on it are given in pixels of the full picture: it shows the part from `origin` of `size`."""

    rgba: bytes
    pixels: tuple[int, int]
    size: tuple[float, float]
    origin: Point = (0, 0)

    @staticmethod
    def of(picture: Picture, origin: Point = (0, 0), side: int = LONGEST_SIDE) -> "ShownPhoto":
        """Takes a while for a large picture, so it belongs on a worker thread."""
        height, width = picture.shape[:2]
        share = min(1.0, side / max(width, height))
        pixels = max(1, round(width * share)), max(1, round(height * share))
        skip = max(1, int(0.5 / share))
        small = cv2.resize(picture[::skip, ::skip], pixels, interpolation=cv2.INTER_AREA)
        rgba = cv2.cvtColor(small, cv2.COLOR_GRAY2RGBA if small.ndim == 2 else cv2.COLOR_BGR2RGBA)
        return ShownPhoto(rgba.tobytes(), pixels, (width, height), origin)


class PhotoMaker:
    """Makes one picture at a time ready in the background, and says when it is."""

    def __init__(self, jobs: BackgroundJobs, ready: Callable[[], object]) -> None:
        self._jobs, self._ready = jobs, ready
        # The picture is only compared, and must not be kept alive for that.
        self._made: tuple[ref[Picture], ShownPhoto] | None = None
        self._busy = False

    def photo(self, picture: Picture) -> ShownPhoto | None:
        def done(photo: ShownPhoto) -> None:
            self._made, self._busy = (ref(picture), photo), False
            self._ready()

        current = self._made is not None and self._made[0]() is picture
        if not current and not self._busy:
            self._busy = True
            self._jobs.compute(lambda: ShownPhoto.of(picture), done, ignore)
        return self._made[1] if self._made and current else None


class Outlined(NamedTuple):
    """A card found in a photo. Any mood but the plain one marks it as the culprit."""

    outline: Outline
    card: Card | None
    mood: Mood = Mood.PLAIN
    named: bool = True
    showing: Point | None = None
    # The number by which a verdict names its group. Only a group's first card has it.
    group: int | None = None

    @staticmethod
    def of(seen: SeenCard, mood: Mood = Mood.PLAIN) -> "Outlined":
        return Outlined(seen.outline, seen.card, mood, showing=seen.showing)


def cut_out(picture: Picture, middle: Point, width: float, height: float) -> tuple[Picture, Point]:
    """The part round `middle`, slid inside the picture, and its top left corner."""
    rows, columns = picture.shape[:2]
    across, down = min(columns, max(1, round(width))), min(rows, max(1, round(height)))
    left = min(max(0, round(middle[0] - across / 2)), columns - across)
    top = min(max(0, round(middle[1] - down / 2)), rows - down)
    return picture[top : top + down, left : left + across], (left, top)


def photo_around(picture: Picture, points: Sequence[Point], margin: float = 0.12) -> ShownPhoto:
    """A close-up of the points, with `margin` times their extent on every side."""
    left, top, right, bottom = bounds(tuple(points))
    spare = 2 * margin * max(right - left, bottom - top)
    middle = (left + right) / 2, (top + bottom) / 2
    return ShownPhoto.of(*cut_out(picture, middle, right - left + spare, bottom - top + spare))
