"""Our own drawings of cards, levels, dice and stones."""

from collections.abc import Callable, Sequence
from functools import partial

from companion.rules.cards import JOKER_NUMBERS, Card, Face
from companion.rules.levels import WREATH, Kind, Level, Part
from companion.table.geometry import Point
from companion.ui.kit.pen import Box, Pen
from companion.ui.theme import (
    ANY_COLOUR,
    BRIGHT_RED,
    CREAM,
    DARK,
    GOLD,
    MUTED,
    PAINTS,
    RED,
    SHAPES,
    SLATE,
    Rgba,
    faded,
    ink_on,
    u,
)

CARD_ASPECT = 0.7
SIGNS = {Face.SKIP: "skip", Face.TAKE: "show", Face.SWAP: "swap", Face.KEEP: "cards"}
PIPS = {
    1: [(0, 0)],
    2: [(-1, 1), (1, -1)],
    3: [(-1, 1), (0, 0), (1, -1)],
    4: [(-1, 1), (1, 1), (-1, -1), (1, -1)],
    5: [(-1, 1), (1, 1), (0, 0), (-1, -1), (1, -1)],
    6: [(x, y) for x in (-1, 1) for y in (-1, 0, 1)],
}


def numeral(pen: Pen, text: str, middle: Point, height: float, colour: Rgba) -> None:
    """A few figures, sized in pixels and never shrunk."""
    pen.text(text, Box.around(middle, 100 * height), height * 100 / u(100), colour, bold=True)


def draw_card(pen: Pen, box: Box, card: Card | None) -> None:
    """A declared joker shows what it stands for. None is a card that nobody saw."""
    height, (x, y) = box.height, box.middle
    upper, lower = (x, y + 0.17 * height), (x, y - 0.24 * height)
    fill = PAINTS[card.colour] if card and card.colour else DARK if card and not card.is_number else SLATE
    pen.box(box, CREAM, 0.14 * height)
    pen.box(box.inset(max(1, round(0.04 * height))), fill, 0.11 * height)
    if card is None:
        pen.icon("question", box.middle, 0.55 * height)
    elif card.is_number:
        numeral(pen, str(card.number or "?"), upper, 0.48 * height, ink_on(fill))
        pen.icon(SHAPES[card.colour] if card.colour else "question", lower, 0.25 * height, ink_on(fill))
    elif not card.is_joker:
        pen.icon(SIGNS[card.face], box.middle, 0.5 * height)
    elif card.colour:
        pen.icon("star", upper, 0.42 * height, ink_on(fill))
        pen.icon(SHAPES[card.colour], lower, 0.25 * height, ink_on(fill))
    elif card.number or card.face is not Face.JOKER:
        span = JOKER_NUMBERS[card.face]
        text, size = (str(card.number), 0.48) if card.number else (f"{span[0]}-{span[-1]}", 0.24)
        numeral(pen, text, upper, size * height, GOLD)
        pen.icon("star", lower, 0.3 * height, GOLD)
    else:
        pen.icon("star", box.middle, 0.54 * height, GOLD)


def card_boxes(box: Box, counts: Sequence[int], align: float = 0.5) -> list[list[Box]]:
    """Places for groups of cards in one line, as large as fit. `align` is 0 for left and 1 for right."""
    step, gap = CARD_ASPECT + 0.03, 0.3
    length = step * sum(counts) + gap * (len(counts) - 1)
    height = int(min(box.height, box.width / length)) if length > 0 else 0
    x, y = box.x + (box.width - length * height) * align, box.middle[1] - height / 2
    groups = []
    for count in counts:
        groups.append([Box(x + n * step * height, y, CARD_ASPECT * height, height) for n in range(count)])
        x += (count * step + gap) * height
    return groups


def draw_cards(pen: Pen, box: Box, cards: Sequence[Card | None]) -> None:
    for card, place in zip(cards, card_boxes(box, [len(cards)])[0], strict=True):
        draw_card(pen, place, card)


def mark_card(pen: Pen, box: Box, gentle: bool) -> None:
    corner = box.x + box.width - u(3), box.y + box.height - u(5)
    pen.box(box.inset(-u(3)), GOLD if gentle else BRIGHT_RED, 0.2 * box.height, u(4))
    if not gentle:
        pen.disc(corner, u(20), RED)
        pen.icon("cross", corner, u(16))


def draw_level(pen: Pen, box: Box, level: Level | None, align: float = 0.5) -> None:
    """A pattern has no numbers and no card's colour, since any will do.

    A set's cards bear equals signs, a run's rise like stairs, and a colour group's have one coat of paint.
    """
    if level is None:
        [[first, _, last]] = card_boxes(box, [3], align)
        blank = first._replace(width=last.x + last.width - first.x)
        pen.box(blank, faded(MUTED, 0.7), 0.14 * blank.height, max(1, round(0.04 * blank.height)))
        pen.icon("pencil", blank.middle, 0.62 * blank.height, MUTED)
        return
    for part, boxes in zip(
        level.parts, card_boxes(box, [each.size for each in level.parts], align), strict=True
    ):
        for index, place in enumerate(boxes):
            _draw_pattern_card(pen, place, part, index)


def _draw_pattern_card(pen: Pen, box: Box, part: Part, index: int) -> None:
    height = box.height
    if part.kind is Kind.RUN:
        card = box._replace(height=height * (0.5 + 0.5 * index / (part.size - 1)))
        pen.box(card, CREAM, 0.14 * height)
        if height >= u(24):
            pen.icon("rising", (card.middle[0], card.y + card.height - 0.26 * height), 0.42 * height, DARK)
    else:
        pen.box(box, CREAM if part.kind is Kind.SET else ANY_COLOUR, 0.14 * height)
        pen.icon("equal" if part.kind is Kind.SET else "brush", box.middle, 0.5 * height, DARK)


def level_painter(level: Level | None, align: float = 0.5) -> Callable[[Pen, Box], None]:
    return partial(draw_level, level=level, align=align)


def draw_die(pen: Pen, box: Box, value: int | None) -> None:
    side, (x, y) = min(box.width, box.height), box.middle
    pen.box(Box.around((x, y), side), CREAM, 0.2 * side)
    if value is None:
        pen.icon("question", (x, y), 0.7 * side, SLATE)
    for across, up in PIPS.get(value or 0, []):
        pen.icon("disc", (x + across * 0.26 * side, y + up * 0.26 * side), 0.25 * side, DARK)


def draw_stone(pen: Pen, middle: Point, diameter: float, colour: str, symbol: str | None = None) -> None:
    pen.disc(middle, diameter, CREAM)
    pen.disc(middle, diameter - 2 * max(1, round(0.06 * diameter)), PAINTS[colour])
    pen.icon(symbol or SHAPES[colour], middle, (0.68 if symbol else 0.5) * diameter, ink_on(PAINTS[colour]))


def draw_level_number(pen: Pen, middle: Point, diameter: float, level: int, *, lit: bool = True) -> None:
    """A level field. The last is the wreath."""
    pen.disc(middle, diameter, GOLD if lit else faded(MUTED, 0.25))
    if level == WREATH:
        pen.icon("wreath", middle, 0.9 * diameter, DARK if lit else CREAM)
    else:
        numeral(pen, str(level), middle, 0.72 * diameter, DARK if lit else CREAM)


def draw_start_flag(pen: Pen, at: Point, diameter: float) -> None:
    pen.disc(at, diameter, CREAM)
    pen.icon("flag", at, 0.66 * diameter, DARK)
