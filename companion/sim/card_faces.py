"""Prints the faces of a simulated deck."""

from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.random import Generator

from companion.rules.cards import Card, Colour, Face
from companion.sim import signs
from companion.sim.canvas import Bgr, Picture, paste, placement, random_colour, rounded_mask
from companion.sim.deck_design import DeckDesign, FaceStyle
from companion.sim.lettering import GLYPH_PX, Finish, filled, mix
from companion.sim.surfaces import patterned
from companion.table.deck import MarkPlace

_WHITE_NUMERALS = (FaceStyle.WHITE_ON_COLOUR, FaceStyle.OVAL, FaceStyle.BADGES, FaceStyle.BLOCKS)


@dataclass(frozen=True)
class PrintedMark:
    """`shows` is a number, "star", "arrow", "sign", or "print" for a numeral that is on no playing card."""

    shows: int | str
    place: MarkPlace
    width: float
    ink: Bgr | None = None


class Sheet:
    """One piece of card being printed on, in millimetres from its middle."""

    def __init__(self, width: float, length: float, radius: float, paper: Bgr, px_per_mm: float) -> None:
        self.width, self.length, self.px_per_mm = width, length, px_per_mm
        self._alpha = rounded_mask(round(width * px_per_mm), round(length * px_per_mm), radius * px_per_mm)
        self.picture = filled(self._alpha, paper)
        self.marks: list[PrintedMark] = []

    def sprite(self) -> Picture:
        return np.asarray(cv2.merge([self.picture, self._alpha]), np.uint8)

    def pixel(self, x: float, y: float) -> tuple[int, int]:
        rows, columns = self._alpha.shape
        return round(columns / 2 + x * self.px_per_mm), round(rows / 2 + y * self.px_per_mm)

    def panel(self, border: float, paint: Bgr | Picture) -> None:
        """Paints all but a border."""
        edge = round(border * self.px_per_mm)
        rows, columns = self._alpha.shape
        mask = np.pad(rounded_mask(columns - 2 * edge, rows - 2 * edge, 2 * self.px_per_mm), edge)
        self.picture = mix(self.picture, filled(mask, paint), mask)

    def ellipse(self, x: float, y: float, radii: tuple[float, float], colour: Bgr, tilt: float = 0) -> None:
        axes = [round(radius * self.px_per_mm) for radius in radii]
        cv2.ellipse(self.picture, self.pixel(x, y), axes, tilt, 0, 360, colour, -1, cv2.LINE_AA)

    def stamp(self, glyph: Picture, place: MarkPlace) -> None:
        scale = place.height * self.px_per_mm / GLYPH_PX
        if scale < 0.8:
            blurred = cv2.GaussianBlur(glyph, (0, 0), min(0.36 / scale, 2.5))
            glyph = np.asarray(blurred, np.uint8)
        at = self.pixel(place.x, place.y)
        paste(self.picture, glyph, placement(glyph, at, np.pi * place.upside_down, scale))

    def mark(self, glyph: Picture, place: MarkPlace, shows: int | str, ink: Bgr | None = None) -> None:
        self.stamp(glyph, place)
        width = cv2.boundingRect(np.ascontiguousarray(glyph[..., 3]))[2] / GLYPH_PX * place.height
        self.marks.append(PrintedMark(shows, place, width, ink))


def print_face(design: DeckDesign, card: Card, px_per_mm: float) -> Sheet:
    sheet = Sheet(design.width, design.length, design.corner_radius, design.paper, px_per_mm)
    _print_ground(sheet, design, card)
    if card.is_number:
        _print_number(sheet, design, card)
    else:
        _print_sign(sheet, design, card.face)
    return sheet


def _print_ground(sheet: Sheet, design: DeckDesign, card: Card) -> None:
    style = np.random.default_rng(design.seed)
    ink = design.inks[card.colour] if card.is_number and card.colour else (45, 40, 40)
    if design.look in (FaceStyle.WHITE_ON_COLOUR, FaceStyle.OVAL):
        sheet.panel(style.choice([0, 2, 3, 3.5]), ink)
        if design.look is FaceStyle.OVAL:
            sheet.ellipse(0, 0, (0.35 * design.width, 0.38 * design.length), design.paper, tilt=28)
    elif design.look is FaceStyle.PICTURES:
        _print_picture(sheet, design, np.random.default_rng([design.seed, card.number or 0]), style)
    elif design.look is FaceStyle.TILE:
        _mould_tile(sheet, design, style)
    elif design.look is FaceStyle.BLOCKS:
        _print_blocks(sheet, design, ink if card.is_number else random_colour(style), design.seed)
    elif design.look is FaceStyle.PIPS:
        _print_pips(sheet, design, card, ink)
    elif style.random() < 0.6:
        sheet.ellipse(0, 0, (21, 21), _shaded(design.paper, style.uniform(0.94, 1)))


def _print_picture(sheet: Sheet, design: DeckDesign, rng: Generator, style: Generator) -> None:
    art = cv2.resize(patterned(rng, 260, 170), sheet.picture.shape[1::-1], interpolation=cv2.INTER_AREA)
    sheet.panel(style.uniform(1, 3), np.asarray(art, np.uint8))
    for _ in range(4):
        figure = signs.doodle(rng, Finish(outline=0.02), random_colour(rng))
        sheet.stamp(figure, MarkPlace(rng.uniform(-12, 12), rng.uniform(-18, 18), rng.uniform(15, 35)))
    clearing = style.uniform(0.85, 1.1)
    for place in design.places:
        sheet.ellipse(place.x, place.y, (clearing * place.height,) * 2, design.paper)


def _print_blocks(sheet: Sheet, design: DeckDesign, ink: Bgr, seed: int) -> None:
    style = np.random.default_rng([seed, 1])
    border, reach, lean = style.uniform(0, 2.5), style.uniform(0.62, 0.95), style.uniform(-2, 2)
    banded = style.random() < 0.25
    for place in design.small_places:
        side, end = np.sign(place.x), np.sign(place.y)
        outer_x, outer_y = design.width / 2 - border, design.length / 2 - border
        inner_x = -outer_x if banded else abs(place.x) - reach * place.height * design.lettering.stretch - 1
        inner_y = abs(place.y) - reach * place.height
        block = [(outer_x, outer_y), (inner_x - lean, outer_y), (inner_x, inner_y), (outer_x, inner_y - lean)]
        points = np.array([sheet.pixel(side * x, end * y) for x, y in block], np.int32)
        cv2.fillPoly(sheet.picture, [points], ink, cv2.LINE_AA)
    if design.small_places == design.places:
        word = "".join(style.choice(list("ABDEGHKMNPRU"), 6))
        sheet.stamp(Finish().apply(design.lettering.mask(word), (40, 40, 40)), MarkPlace(0, 0, 3.5))


def _print_pips(sheet: Sheet, design: DeckDesign, card: Card, ink: Bgr) -> None:
    count = card.number or 0
    rows, pip = -(-count // 2), Finish().apply(_shape_of(card.colour, design), ink)
    for index in range(count):
        x = 0 if index == count - 1 and count % 2 else (index % 2 - 0.5) * 0.34 * design.width
        y = ((index // 2 + 0.5) / rows - 0.5) * 0.8 * design.length
        sheet.stamp(pip, MarkPlace(x, y, min(12, 55 / rows)))


def _shape_of(colour: Colour | None, design: DeckDesign) -> Picture:
    return signs.shape(list(Colour).index(colour or Colour.BLACK) + design.seed)


def _mould_tile(sheet: Sheet, design: DeckDesign, style: Generator) -> None:
    sheet.picture = filled(sheet.picture, _shaded(design.paper, style.uniform(0.85, 1)))
    sheet.panel(style.uniform(0.6, 2), design.paper)
    place, radius = design.places[0], design.width * style.uniform(0.34, 0.42)
    sheet.ellipse(place.x, place.y, (radius, radius), _shaded(design.paper, style.uniform(0.88, 1)))
    dx, dy = style.uniform(-0.7, 0.7, 2)
    sheet.ellipse(place.x + dx, place.y + dy, (radius - 0.7, radius - 0.7), design.paper)
    word = "".join(style.choice(list("abdeghkmnopru"), 8)).title()
    relief = Finish().apply(design.lettering.mask(word), _shaded(design.paper, style.uniform(0.7, 0.95)))
    sheet.stamp(relief, MarkPlace(0, 0.33 * design.length, design.width / 9))


def _print_number(sheet: Sheet, design: DeckDesign, card: Card) -> None:
    colour, number = card.colour or Colour.BLACK, card.number or 0
    ink, mask = design.inks[colour], design.lettering.mask(str(number))
    glyph = design.finish.apply(mask, design.paper if design.look in _WHITE_NUMERALS else ink)
    for place in design.places:
        if design.look in (FaceStyle.BADGES, FaceStyle.EMBLEMS, FaceStyle.PIPS):
            shape = Finish().apply(_shape_of(colour, design), ink)
            if design.look is FaceStyle.BADGES:
                sheet.stamp(shape, _beside(place, scale=2))
            else:
                down = 0.95 if design.look is FaceStyle.PIPS else 1.2
                sheet.mark(shape, _beside(place, scale=0.7, down=down), "sign")
        on_oval = design.look in (FaceStyle.OVAL, FaceStyle.BLOCKS) and place.x == 0
        sheet.mark(design.finish.apply(mask, ink) if on_oval else glyph, place, number, ink)


def _print_sign(sheet: Sheet, design: DeckDesign, face: Face) -> None:
    style = np.random.default_rng([design.seed, list(Face).index(face)])
    finish = replace(design.finish, inner_line=0, shadow=(0, 0)) if style.random() < 0.6 else design.finish
    ink = list(design.inks.values())[style.integers(len(design.inks))]
    if design.look is FaceStyle.TILE:
        glyph, shows = signs.face(style, ink), "sign"
    elif face is Face.JOKER:
        glyph, shows = signs.star(style, finish), "star"
    elif face is Face.SKIP:
        glyph, shows = signs.arrow(style, finish), "arrow"
    elif face is Face.TAKE or style.random() < 0.4:
        glyph, shows = signs.doodle(style, finish, ink), "sign"
    else:
        paint = (design.paper, (30, 30, 30))[style.integers(2)] if design.look in _WHITE_NUMERALS else ink
        letter = design.lettering.mask(str(style.choice([*"AJKQWRX!?%&#@*", "+2", "+4"])))
        glyph, shows = finish.apply(letter if style.random() < 0.6 else signs.figure(style), paint), "sign"
    scale = style.uniform(1.25, 1.6) if design.look is FaceStyle.TILE else style.uniform(1, 1.3)
    for place in design.places:
        sheet.mark(glyph, _beside(place, scale), shows)


def _beside(place: MarkPlace, scale: float, down: float = 0) -> MarkPlace:
    """A place `scale` times as large, `down` heights below the given one."""
    shift = down * place.height * (-1 if place.upside_down else 1)
    return MarkPlace(place.x, place.y + shift, place.height * scale, place.upside_down)


def _shaded(colour: Bgr, share: float) -> Bgr:
    return int(colour[0] * share), int(colour[1] * share), int(colour[2] * share)
