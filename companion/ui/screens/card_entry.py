"""The widgets for entering groups of cards by tapping."""

from functools import partial

from kivy.uix.widget import Widget

from companion.rules.cards import Card
from companion.ui.kit.banner import Banner
from companion.ui.kit.boxes import Column, Row, bar, in_rows, sized
from companion.ui.kit.buttons import Button, icon_button
from companion.ui.kit.pen import Box, Pen
from companion.ui.kit.pieces import card_boxes, draw_card, mark_card
from companion.ui.kit.scroll import FittedRows
from companion.ui.models.deck_choice import DeckChoice
from companion.ui.models.tapped_cards import TappedCards
from companion.ui.screens.card_picker import CardKey, card_keys
from companion.ui.theme import MUTED, PANEL, RAISED, u
from companion.wording.language import _


def fill_card_entry(holder: Row, cards: TappedCards, deck: DeckChoice, wide: bool, *beside: Widget) -> None:
    """`beside` goes next to the verdict on a wide screen, and above it on a tall one."""
    deck.gone = cards.used_up
    keys = _editor(cards, wide) if cards.editing else card_keys(deck, cards.add, 6)
    entered, busy = bool(cards.laid), cards.editing or bool(cards.chosen)
    edit = icon_button("pencil", partial(cards.edit, not busy), enabled=entered, chosen=busy)
    erase = icon_button("backspace", cards.erase, enabled=entered and not busy, repeats=True)
    groups = _groups(cards)
    banner = Banner(cards.verdict)
    if wide:
        keys.size_hint_x = 1.65
        holder.hold(bar(*groups, edit, erase, height=76, gap=4), Row(keys, Column(*beside, banner)))
        return
    rows = [Row(*groups[start : start + 2], gap=4) for start in range(0, len(groups), 2)]
    lines = bar(Column(*rows, gap=4), edit, erase, height=max(76, 54 * len(rows)), gap=4)
    holder.hold(*beside, lines, sized(banner, height=150 if len(rows) < 3 else 100), keys)


def _editor(cards: TappedCards, wide: bool) -> Column:
    """The cards entered, large enough to tap, and what can be done with the chosen one."""
    rows = []
    for group, entered in enumerate(cards.groups):
        keys = [
            CardKey(card, partial(cards.choose, (group, index)), chosen=cards.chosen == (group, index))
            for index, card in enumerate(entered)
        ]
        rows += in_rows(keys, 7 if wide else 6, gap=4)
    chosen = cards.chosen is not None
    group = cards.chosen[0] if cards.chosen else 0
    moves = [
        Button(_("To group {group}").format(group=to + 1), partial(cards.remove_chosen, to), enabled=chosen)
        for to in (group - 1, group + 1)
        if 0 <= to < len(cards.groups)
    ]
    replace = Button(_("Replace"), cards.replace_chosen, enabled=chosen)
    remove = Button(_("Remove"), cards.remove_chosen, enabled=chosen)
    return Column(FittedRows(rows, 70, 100, gap=4), bar(replace, remove, *moves, height=60, gap=4), gap=6)


def _groups(cards: TappedCards) -> list[Widget]:
    buttons, culprit = [], cards.culprit
    for place, (group, frames) in enumerate(zip(cards.groups, cards.frames, strict=True)):
        marked = culprit[1] if culprit and culprit[0] == place else None
        active = place == (cards.chosen[0] if cards.chosen else cards.active)
        buttons.append(
            Button(
                action=partial(cards.select, place),
                name=f"group {place + 1}",
                chosen=active,
                fill=RAISED if active else PANEL,
                paint=partial(
                    _draw_group, cards=tuple(group), frames=frames, marked=marked, gentle=cards.gentle
                ),
                size_hint_x=2 + frames**0.9,
            )
        )
    return buttons


def _draw_group(
    pen: Pen, box: Box, cards: tuple[Card, ...], frames: int, marked: int | None, gentle: bool
) -> None:
    """Empty frames show how many cards the part still needs."""
    (places,) = card_boxes(box.inset(u(2), u(4)), [frames])
    for index, place in enumerate(places):
        if index < len(cards):
            draw_card(pen, place, cards[index])
        else:
            pen.box(place, MUTED, 0.14 * place.height, u(1.5))
    if marked is not None:
        mark_card(pen, places[marked], gentle)
