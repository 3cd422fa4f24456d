"""A photo with things drawn over it, which reports touches in the picture's own pixels."""

from collections.abc import Callable, Sequence
from math import dist
from statistics import median
from typing import Any

from kivy.graphics.texture import Texture

from companion.presenter.views import Mood
from companion.table.geometry import Point, middle
from companion.ui.kit.pen import Box, Drawn, Pen
from companion.ui.kit.pieces import CARD_ASPECT, draw_card, numeral
from companion.ui.models.photo import Outlined, ShownPhoto
from companion.ui.theme import BRIGHT_RED, CREAM, DARK, GOLD, MOOD_FILLS, MOOD_ICONS, SLATE, ink_on, u

DRAG_UNITS = 8


def texture_of(photo: ShownPhoto, spare: Any = None) -> Any:
    """The `spare` one is filled anew if it has the right size."""
    if spare is None or spare.size != photo.pixels:
        spare = Texture.create(size=photo.pixels, colorfmt="rgba")
        spare.flip_vertical()
    spare.blit_buffer(photo.rgba, colorfmt="rgba")
    return spare


class PictureView(Drawn):
    """`tapped(point)` and `dragged(start, point, finished)` are called if they are set.

    The whole photo is shown, unless there is a `focus`: then the part round that point fills the widget.
    """

    def __init__(
        self,
        photo: ShownPhoto | None = None,
        cards: Sequence[Outlined] = (),
        *,
        focus: Point | None = None,
        badges: bool = True,
        **properties: Any,
    ) -> None:
        self._focus, self._badges = focus, badges
        self.photo: ShownPhoto | None = None
        self.cards = cards
        self.overlay: Callable[[Pen], None] | None = None
        self.tapped: Callable[[Point], object] | None = None
        self.dragged: Callable[[Point, Point, bool], object] | None = None
        self._texture: Any = None
        super().__init__(**properties)
        self.show(photo, cards)

    def show(self, photo: ShownPhoto | None, cards: Sequence[Outlined] = ()) -> None:
        if photo is not None and photo is not self.photo:
            self._texture = texture_of(photo, self._texture)
        self.photo, self.cards = photo, cards
        self.redraw()

    @property
    def zoom(self) -> float:
        """Screen pixels for one of the picture's."""
        if self.photo is None:
            return 1.0
        fit = max if self._focus else min
        return float(fit(self.width / self.photo.size[0], self.height / self.photo.size[1]))

    def _centre(self) -> Point:
        if self.photo is None:
            return 0, 0
        (left, top), (width, height) = self.photo.origin, self.photo.size
        if self._focus is None:
            return left + width / 2, top + height / 2
        (x, y), across, down = self._focus, self.width / self.zoom / 2, self.height / self.zoom / 2
        return min(max(x, left + across), left + width - across), min(max(y, top + down), top + height - down)

    def on_screen(self, point: Point) -> Point:
        x, y = self._centre()
        return self.center_x + (point[0] - x) * self.zoom, self.center_y - (point[1] - y) * self.zoom

    def in_picture(self, point: Point) -> Point:
        """A point beside the photo counts as on its edge."""
        (x, y), (width, height) = self._centre(), self.photo.size if self.photo else (0, 0)
        across, down = (point[0] - self.center_x) / self.zoom, (self.center_y - point[1]) / self.zoom
        return x + max(-width / 2, min(width / 2, across)), y + max(-height / 2, min(height / 2, down))

    def draw(self, pen: Pen) -> None:
        pen.box(self.box, DARK)
        if self.photo is None:
            pen.icon("camera", self.box.middle, u(64), SLATE)
            return
        self._draw_photo(pen, self.photo)
        self._draw_cards(pen)
        if self.overlay:
            self.overlay(pen)

    def _draw_photo(self, pen: Pen, photo: ShownPhoto) -> None:
        width, height = photo.size[0] * self.zoom, photo.size[1] * self.zoom
        if self._focus is None:
            pen.texture(self._texture, Box.around(self.box.middle, width, height))
            return
        (left, top), texels = self.on_screen(photo.origin), photo.pixels[0] / width
        part = self.x - left, self.y - (top - height), self.width, self.height
        pen.texture(self._texture.get_region(*(round(each * texels) for each in part)), self.box)

    def draw_frame(self, pen: Pen, start: Point, end: Point) -> None:
        (left, low), (right, high) = self.on_screen(start), self.on_screen(end)
        pen.line([(left, low), (right, low), (right, high), (left, high)], GOLD, u(3), close=True)

    def _draw_cards(self, pen: Pen) -> None:
        cards = sorted(self.cards, key=lambda card: card.mood is not Mood.PLAIN)
        outlines = [[self._inside(self.on_screen(point)) for point in card.outline] for card in cards]
        for card, outline in zip(cards, outlines, strict=True):
            colour = {Mood.BAD: BRIGHT_RED, Mood.DOUBT: GOLD}.get(card.mood, CREAM)
            width = u(1.5 if card.mood is Mood.PLAIN else 5)
            pen.line(outline, DARK, width + u(2), close=True)
            pen.line(outline, colour, width, close=True)
        middles = [self._inside(self.on_screen(card.showing or middle(card.outline))) for card in cards]
        named = [at for card, at in zip(cards, middles, strict=True) if card.named]
        nearest = [min((dist(a, b) for b in named if b is not a), default=u(40)) for a in named]
        height = round(min(u(32), max(u(20), 1.25 * median(nearest or [0]))))
        for card, at, outline in zip(cards, middles, outlines, strict=True):
            if card.named:
                draw_card(pen, Box.around(at, CARD_ASPECT * height, height), card.card)
            if card.group:
                pin = self._inside(min(outline, key=lambda corner: corner[0] - corner[1]), u(11))
                pen.disc(pin, u(22), DARK)
                numeral(pen, str(card.group), pin, u(16), CREAM)
            if self._badges and card.mood is not Mood.PLAIN:
                badge = self._inside((at[0], at[1] + height / 2 + u(14)), u(13))
                pen.disc(badge, u(26), MOOD_FILLS[card.mood])
                pen.icon(MOOD_ICONS[card.mood], badge, u(20), ink_on(MOOD_FILLS[card.mood]))

    def _inside(self, point: Point, margin: float = 2) -> Point:
        x = min(max(point[0], self.x + margin), self.right - margin)
        return x, min(max(point[1], self.y + margin), self.top - margin)

    def on_touch_down(self, touch: Any) -> bool:
        if self.photo is None or touch.is_mouse_scrolling or not self.collide_point(*touch.pos):
            return False
        touch.grab(self)
        return True

    def on_touch_move(self, touch: Any) -> bool:
        if touch.grab_current is not self:
            return False
        if self.dragged and (touch.ud.get("dragged") or dist(touch.pos, touch.opos) > u(DRAG_UNITS)):
            touch.ud["dragged"] = True
            self.dragged(self.in_picture(touch.opos), self.in_picture(touch.pos), False)
        return True

    def on_touch_up(self, touch: Any) -> bool:
        if touch.grab_current is not self:
            return False
        touch.ungrab(self)
        if self.dragged and touch.ud.get("dragged"):
            self.dragged(self.in_picture(touch.opos), self.in_picture(touch.pos), True)
        elif self.tapped and not touch.ud.get("again"):
            self.tapped(self.in_picture(touch.pos))
        return True
