"""Judges levels by trying every value of every joker in every order of the groups. Slow but plain."""

from functools import cache
from itertools import permutations, product

SHOWN_ON_JOKER = {"J": range(1, 16), "J1-5": range(1, 6), "J6-10": range(6, 11), "J11-15": range(11, 16)}
COLOURS = ["red", "orange", "yellow", "green", "blue", "violet"]


def values(card, kind):
    if card.face == "number":
        return [card.colour if kind == "colour" else card.number]
    if card.face not in SHOWN_ON_JOKER:
        return []
    if kind == "colour":
        return [] if card.number else [colour for colour in COLOURS if card.colour in (None, colour)]
    return (
        []
        if card.colour
        else [number for number in SHOWN_ON_JOKER[card.face] if card.number in (None, number)]
    )


@cache
def readings(cards, kind):
    """Every way for up to 15 cards to be such a group, as the sorted values of its cards."""
    found = set()
    for choice in map(sorted, product(*(values(card, kind) for card in cards))):
        if choice == (
            list(range(choice[0], choice[0] + len(cards))) if kind == "run" else choice[:1] * len(cards)
        ):
            found.add(tuple(choice))
    return found


def first_order(level, groups, joker_groups=True):
    """The group for each part, or None if the groups do not make the level."""
    if len(groups) != len(level.parts):
        return None
    for order in permutations(range(len(groups))):
        if all(
            len(groups[number]) >= part.size
            and readings(groups[number], part.kind)
            and (joker_groups or any(card.face == "number" for card in groups[number]))
            for number, part in zip(order, level.parts, strict=True)
        ):
            return order
    return None
