"""The pieces of the play screen: players, laid groups and buttons."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from kivy.uix.widget import Widget

from companion.presenter.views import GroupView, Mood, Notice, Offer, PlayerView
from companion.rules import Level
from companion.ui.kit.boxes import Drawing, Row
from companion.ui.kit.buttons import Button
from companion.ui.kit.lettering import set_text
from companion.ui.kit.pen import Box, Pen
from companion.ui.kit.pieces import card_boxes, draw_cards, draw_level, draw_level_number, draw_stone
from companion.ui.kit.scroll import FittedRows
from companion.ui.theme import (
    BRIGHT_GREEN,
    BRIGHT_RED,
    CREAM,
    DARK,
    GOLD,
    MUTED,
    PANEL,
    RAISED,
    RED,
    u,
)
from companion.wording.language import _
from companion.wording.levels import level_name

# More groups than this are drawn small, three to a row, so that a full table needs little scrolling.
MOST_LARGE_GROUPS = 6
# Only a script can give a longer one. That takes the room of the level's words.
LONGEST_SHORT_NAME = 20
CARDS_IN_A_ROW = {False: 13, True: 19}


def draw_status(pen: Pen, box: Box, message: Notice) -> None:
    colour = {Mood.PLAIN: MUTED, Mood.BAD: CREAM}.get(message.mood, GOLD)
    if message.mood is Mood.BAD:
        pen.box(box, RED, u(8))
        box = box.inset(u(4), 0)
    left, rest = box.inset(u(4), u(2)).cut_left(u(26), u(6))
    pen.icon(message.icon or "eye", left.middle, u(22), colour)
    pen.text(message.text, rest, 17, colour, align="left")


def player_button(player: PlayerView, action: Callable[[], object]) -> Button:
    fill, paint = RAISED if player.in_turn else PANEL, partial(_draw_player, player=player)
    return Button(player.name, action, paint=paint, fill=fill, chosen=player.in_turn)


def _draw_player(pen: Pen, box: Box, player: PlayerView) -> None:
    """The name has a line of its own, so that a long one is whole. Below are the level and the hand."""
    worded = box.height >= u(88)
    box = Box.around(box.middle, box.width - u(4), min(box.height, u(116 if worded else 72)))
    if worded and len(player.name) <= LONGEST_SHORT_NAME:
        box, words = box.cut_top(box.height - u(36 if box.height >= u(110) else 22), u(2))
        pen.text(
            player.level_text or _("Copy it from your level card"), words, 16, MUTED, align="left", top=True
        )
    upper, lower = box.cut_top(box.height - min(0.5 * box.height, u(36)), u(1))
    left, upper = upper.cut_left(side := min(upper.height, u(40)), u(6))
    draw_stone(pen, left.middle, side, player.colour, player.symbol)
    if player.hand is None:
        upper, right = upper.cut_left(upper.width - side - u(4), u(4))
        draw_level_number(pen, right.middle, side, player.number)
    else:
        lower, counts = lower.cut_left(lower.width - u(68), u(2))
        sign, hand = counts.cut_left(u(20), u(2))
        if player.skipped:
            pen.icon("skip", sign.middle, u(21), BRIGHT_RED)
        cards, count = hand.cut_left(u(18), u(1))
        pen.icon("cards", cards.middle, u(17), MUTED)
        pen.text(str(player.hand), count, 19, bold=True, align="left")
    pen.text(player.name, upper, 24, bold=True, align="left")
    if player.laid and player.hand is not None:
        tick, words = lower.cut_left(u(20), u(5))
        pen.disc(tick.middle, u(19), BRIGHT_GREEN)
        pen.icon("tick", tick.middle, u(14), DARK)
        pen.text(_("Laid"), words, 18, BRIGHT_GREEN, bold=True, align="left")
    else:
        draw_level(pen, lower, player.level, 0)


def goal_drawing(number: int, level: Level | None) -> Widget:
    def paint(pen: Pen, box: Box) -> None:
        pen.box(box, PANEL)
        inside = Box.around(box.middle, box.width - u(32), min(box.height - u(16), u(210)))
        title, rest = inside.cut_top(0.24 * inside.height, u(6))
        cards, words = rest.cut_top(0.58 * rest.height, u(6))
        pen.text(_("Level {number}").format(number=number), title, 32, GOLD, bold=True)
        draw_level(pen, cards, level)
        pen.text(level_name(level) if level else _("Copy it from your level card"), words, 24)

    return Drawing(paint)


def group_list(
    groups: Sequence[GroupView], tapped: Callable[[GroupView], object], symbols: Mapping[str, str | None]
) -> FittedRows:
    """`symbols` are the players', by colour."""
    many = len(groups) > MOST_LARGE_GROUPS
    rows: list[list[GroupView]] = []
    for group in groups:
        row = [*rows[-1], group] if rows else []
        if 0 < len(row) <= 2 + many and sum(_span(each) for each in row) <= CARDS_IN_A_ROW[many]:
            rows[-1] = row
        else:
            rows.append([group])

    def button(group: GroupView) -> Button:
        name = f"{group.owner}.{'?' if group.number is None else group.number + 1}"
        return Button(
            action=partial(tapped, group),
            name=name,
            fill=PANEL,
            size_hint_x=_span(group),
            paint=partial(_draw_group, group=group, symbol=symbols.get(group.colour)),
        )

    return FittedRows(
        [Row(*map(button, row), gap=4) for row in rows], 54, 300 if len(rows) < 3 else 150, gap=4
    )


def _span(group: GroupView) -> int:
    """In cards. The words under a short group need the room of six."""
    return max(6, len(group.cards))


def _draw_group(pen: Pen, box: Box, group: GroupView, symbol: str | None) -> None:
    """The cards, over the owner's stone and what they accept. The name is added where there is room."""
    line = u(24 if box.height > u(80) else 18 if box.height > u(50) else 15)
    height = min(card_boxes(box, [len(group.cards)])[0][0].height, u(84), box.height - line)
    cards, words = Box.around(box.middle, box.width, height + line).cut_top(height, u(1))
    draw_cards(pen, cards, group.cards)
    text, room = group.accepts or _("being laid"), words.width - line
    for candidate in (f"{group.owner}: {text}", text):
        setting = set_text(candidate, room, words.height, u(18), u(15 if candidate != text else 12), False)
        if not setting.cut:
            break
    left, words = words.moved((room - setting.width) / 2, 0).cut_left(line)
    draw_stone(pen, (left.middle[0] - u(2), left.middle[1]), 0.8 * line + u(1), group.colour, symbol)
    pen.text(candidate, words, 18, align="left")


def offer_buttons(offers: Sequence[Offer], choose: Callable[[int], object]) -> list[Widget]:
    return [
        Button(
            offer.text,
            partial(choose, index),
            "" if len(offers) > 3 else offer.icon,
            fill=GOLD if offer.main else RAISED,
            points=17 if len(offers) > 2 else 19,
            paint=partial(draw_explained, icon=offer.icon, title=offer.text, text=offer.detail)
            if offer.detail
            else None,
        )
        for index, offer in enumerate(offers)
    ]


def draw_explained(pen: Pen, box: Box, icon: str, title: str, text: str) -> None:
    head, body = box.inset(u(3), u(1)).cut_top(u(34), u(2))
    left, head = head.cut_left(u(34), u(8))
    pen.disc(left.middle, u(34), GOLD)
    pen.icon(icon, left.middle, u(23), DARK)
    pen.text(title, head, 21, CREAM, bold=True, align="left")
    pen.text(text, body, 17, align="left", top=True)
