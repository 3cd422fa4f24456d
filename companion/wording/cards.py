"""Cards and colours in words."""

from collections.abc import Iterable

from companion.rules.cards import JOKER_NUMBERS, Card, Colour, Face
from companion.wording.language import _


def colour_name(colour: Colour) -> str:
    return {
        Colour.RED: _("red"),
        Colour.ORANGE: _("orange"),
        Colour.YELLOW: _("yellow"),
        Colour.GREEN: _("green"),
        Colour.BLUE: _("blue"),
        Colour.VIOLET: _("violet"),
        Colour.BLACK: _("black"),
    }[colour]


def meaning_name(meaning: int | Colour) -> str:
    """What a joker stands for."""
    return colour_name(meaning) if isinstance(meaning, Colour) else str(meaning)


def card_name(card: Card | None) -> str:
    """A label without an article, such as "red 7", so that it fits into any sentence."""
    if card is None:
        return _("unseen card")
    if card.is_number:
        return _number_card_name(card.colour, card.number)
    if meaning := card.number or card.colour:
        return _("{joker} (as {meaning})").format(joker=card_name(card.plain), meaning=meaning_name(meaning))
    if card.is_joker and card.face is not Face.JOKER:
        numbers = JOKER_NUMBERS[card.face]
        return _("joker {low}-{high}").format(low=numbers[0], high=numbers[-1])
    return {
        Face.JOKER: _("joker"),
        Face.SKIP: _("Skip"),
        Face.TAKE: _("Take card"),
        Face.SWAP: _("Swap card"),
        Face.KEEP: _("Keep card"),
    }[card.face]


def _number_card_name(colour: Colour | None, number: int | None) -> str:
    """The camera may have read only half of it."""
    if colour is None:
        return _("{number} (colour unclear)").format(number=number or "?")
    text = _("{colour} {number}") if number else _("card ({colour}, number unclear)")
    return text.format(colour=colour_name(colour), number=number)


def card_names(cards: Iterable[Card | None]) -> str:
    return ", ".join(map(card_name, cards))


def all_of(items: Iterable[object]) -> str:
    """As in "1, 2 and 3"."""
    return _listed(items, _("{others} and {last}"))


def one_of(items: Iterable[object]) -> str:
    """As in "1, 2 or 3"."""
    return _listed(items, _("{others} or {last}"))


def _listed(items: Iterable[object], pattern: str) -> str:
    words = [str(item) for item in items]
    return pattern.format(others=", ".join(words[:-1]), last=words[-1]) if len(words) > 1 else "".join(words)
