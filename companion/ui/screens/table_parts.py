"""The pieces of the play screen: headline, players, laid groups and buttons."""

from collections.abc import Callable, Sequence
from functools import partial

from kivy.uix.widget import Widget

from companion.ui.kit.boxes import Drawing, Row
from companion.ui.kit.buttons import Button
from companion.ui.kit.lettering import set_text
from companion.ui.kit.pen import Box, Pen
from companion.ui.kit.pieces import card_boxes, draw_cards, draw_level, draw_level_number, draw_stone
from companion.ui.kit.scroll import Shelves
from companion.ui.models.message import Message
from companion.ui.models.play_view import Deed, Goal, GroupView, Headline, PlayerLine
from companion.ui.theme import BRIGHT_GREEN, BRIGHT_RED, CREAM, DARK, GOLD, MUTED, PANEL, RAISED, RED, Tone, u
from companion.wording.language import _
from companion.wording.levels import level_name

# More groups than this are drawn small, three to a row, so that a full table needs little scrolling.
MOST_LARGE_GROUPS = 6
CARDS_IN_A_ROW = {False: 14, True: 20}


def draw_headline(pen: Pen, box: Box, headline: Headline) -> None:
    if headline.colour:
        left, box = box.cut_left(u(52), u(10))
        draw_stone(pen, left.middle, u(52), headline.colour)
    title, text = box.cut_top(0.62 * box.height) if headline.text else (box, box)
    pen.text(headline.title, title, 36, bold=True, align="left")
    pen.text(headline.text, text, 19, GOLD, align="left")


def draw_status(pen: Pen, box: Box, message: Message) -> None:
    colour = {Tone.PLAIN: MUTED, Tone.BAD: CREAM}.get(message.tone, GOLD)
    if message.tone is Tone.BAD:
        pen.box(box, RED, u(8))
        box = box.inset(u(4), 0)
    left, rest = box.cut_left(u(26), u(6))
    pen.icon(message.icon or "eye", left.middle, u(22), colour)
    pen.text(message.text, rest, 17, colour, align="left")


def player_button(line: PlayerLine, action: Callable[[], object]) -> Button:
    fill = RAISED if line.in_turn else PANEL
    return Button(line.name, action, paint=partial(_draw_player, line=line), fill=fill, chosen=line.in_turn)


def _draw_player(pen: Pen, box: Box, line: PlayerLine) -> None:
    worded = box.height >= u(104)
    box = Box.around(box.middle, box.width - u(4), u(104) if worded else min(box.height, u(76)))
    if worded:
        box, words = box.cut_top(u(76), u(2))
        pen.text(level_name(line.level) if line.level else "", words, 16, MUTED, align="left")
    side = min(u(52), box.height - u(4))
    box, right = box.cut_left(box.width - side - u(4), u(4))
    draw_level_number(pen, right.middle, side, line.number)
    upper, lower = box.cut_top(0.5 * box.height, u(1))
    left, upper = upper.cut_left(upper.height, u(6))
    draw_stone(pen, left.middle, left.height - u(2), line.colour)
    if line.hand is not None:
        upper, hand = upper.cut_left(upper.width - u(52), u(3))
        sign, count = hand.cut_left(u(20), u(2))
        pen.icon("cards", sign.middle, u(19), MUTED)
        pen.text(str(line.hand), count, 20, bold=True, align="left")
        lower, signs = lower.cut_left(lower.width - u(50))
        if line.laid:
            pen.disc((signs.x + u(13), signs.middle[1]), u(21), BRIGHT_GREEN)
            pen.icon("tick", (signs.x + u(13), signs.middle[1]), u(16), DARK)
        if line.skipped:
            pen.icon("skip", (signs.x + u(37), signs.middle[1]), u(23), BRIGHT_RED)
    pen.text(line.name, upper, 24, bold=True, align="left")
    draw_level(pen, lower, line.level, 0)


def goal_drawing(goal: Goal) -> Widget:
    def paint(pen: Pen, box: Box) -> None:
        pen.box(box, PANEL)
        inside = Box.around(box.middle, box.width - u(32), min(box.height - u(16), u(200)))
        title, rest = inside.cut_top(0.24 * inside.height, u(4))
        cards, words = rest.cut_top(0.6 * rest.height, u(4))
        pen.text(_("Level {number}").format(number=goal.number), title, 28, GOLD, bold=True)
        draw_level(pen, cards, goal.level)
        pen.text(level_name(goal.level) if goal.level else _("Copy it from your level card"), words, 20)

    return Drawing(paint)


def group_list(groups: Sequence[GroupView], tapped: Callable[[GroupView], object]) -> Shelves:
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
            paint=partial(_draw_group, group=group),
        )

    return Shelves([Row(*map(button, row), gap=4) for row in rows], 54, 300 if len(rows) < 3 else 150, gap=4)


def _span(group: GroupView) -> int:
    """In cards. The words under a short group need the room of six."""
    return max(6, len(group.cards))


def _draw_group(pen: Pen, box: Box, group: GroupView) -> None:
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
    draw_stone(pen, (left.middle[0] - u(2), left.middle[1]), 0.8 * line + u(1), group.colour)
    pen.text(candidate, words, 18, align="left")


def deed_buttons(deeds: Sequence[Deed], do: Callable[[Deed], object]) -> list[Widget]:
    crowded = len(deeds) > 2
    return [
        Button(
            deed.text,
            partial(do, deed),
            "" if crowded and len(deeds) > 3 else deed.icon,
            fill=GOLD if deed.main else RAISED,
            points=17 if crowded else 19,
            paint=partial(draw_explained, icon=deed.icon, title=deed.text, text=deed.detail)
            if deed.detail
            else None,
        )
        for deed in deeds
    ]


def draw_explained(pen: Pen, box: Box, icon: str, title: str, text: str) -> None:
    head, body = box.inset(u(3), u(1)).cut_top(u(34), u(2))
    left, head = head.cut_left(u(34), u(8))
    pen.disc(left.middle, u(34), GOLD)
    pen.icon(icon, left.middle, u(23), DARK)
    pen.text(title, head, 21, CREAM, bold=True, align="left")
    pen.text(text, body, 17, align="left", top=True)
