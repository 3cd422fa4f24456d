"""Finds the card to blame in a group that does not fill a part, and how far off the group is."""

from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from companion.rules import faults
from companion.rules.cards import HIGHEST, LOWEST, NUMBERS, Card, Colour, Face
from companion.rules.groups import Group, can_be, meanings, unfit_for
from companion.rules.levels import Kind, Part

# A run with no more numbers missing than this more likely has a gap than joins 15 to 1.
SMALL_GAP = 2


class Nearest(NamedTuple):
    """The group that the cards come closest to, how many of them are wrong in it, and the first fault."""

    group: Group
    wrong: int
    fault: faults.CardFault | None


@lru_cache(maxsize=4096)
def nearest(cards: tuple[Card, ...], kind: Kind) -> Nearest:
    if found := meanings(cards, kind):
        return Nearest(found[0], 0, None)
    unfit = {index: fault for index, card in enumerate(cards) if (fault := unfit_for(kind, card))}
    rest = {index: card for index, card in enumerate(cards) if index not in unfit}
    group, wrong, fault = _NEAREST[kind](rest)
    if unfit:
        index = min(unfit)
        fault = replace(unfit[index], index=index)
    return Nearest(replace(group, cards=cards), wrong + len(unfit), fault)


def fault_in(cards: tuple[Card, ...], part: Part, joker_groups: bool) -> faults.LevelFault | None:
    group, _, fault = nearest(cards, part.kind)
    if fault:
        return fault
    if len(cards) < part.size:
        options = meanings(cards, part.kind)
        if len(options) != 1:
            return faults.TooShort(part, part.size - len(cards))
        return faults.TooShort(part, part.size - len(cards), group.open_numbers, group.colour)
    if not joker_groups and not any(card.is_number for card in cards):
        return faults.OnlyJokers()
    return None


def distance(cards: tuple[Card, ...], part: Part) -> int:
    """How many cards must be replaced, removed or added for the group to fill the part."""
    return nearest(cards, part.kind).wrong + max(0, part.size - len(cards))


def _weight(card: Card) -> int:
    # A printed number or colour outvotes a declared one.
    return 3 if card.is_number else 2


def _nearest_set(cards: dict[int, Card]) -> Nearest:
    candidates = [card.number for card in cards.values() if card.number] or NUMBERS
    number = max(
        dict.fromkeys(candidates), key=lambda n: sum(_weight(c) for c in cards.values() if can_be(c, n))
    )
    wrong = [index for index, card in cards.items() if not can_be(card, number)]
    fault = faults.WrongNumber(cards[wrong[0]], number, index=wrong[0]) if wrong else None
    return Nearest(Group(Kind.SET, (), number, number), len(wrong), fault)


def _nearest_colour(cards: dict[int, Card]) -> Nearest:
    candidates = [card.colour for card in cards.values() if card.colour] or [Colour.RED]
    colour = max(
        dict.fromkeys(candidates), key=lambda c: sum(_weight(k) for k in cards.values() if k.colour is c)
    )
    wrong = [index for index, card in cards.items() if card.colour not in (None, colour)]
    fault = faults.WrongColour(cards[wrong[0]], colour, index=wrong[0]) if wrong else None
    return Nearest(Group(Kind.COLOUR, (), colour=colour), len(wrong), fault)


def _nearest_run(cards: dict[int, Card]) -> Nearest:
    if found := meanings(tuple(cards.values()), Kind.RUN):
        return Nearest(found[0], 0, None)
    places: dict[int, int] = {}
    repeats = []
    for index, card in sorted(cards.items(), key=lambda item: not item[1].is_number):
        if card.number and places.setdefault(card.number, index) != index:
            repeats.append(faults.RepeatedNumber(card, card.number, index=index))
    free = [index for index, card in cards.items() if not card.number]
    core = _longest_stretch(sorted(places), len(free))
    group = Group(Kind.RUN, (), core[0], core[-1]) if core else Group(Kind.RUN, (), LOWEST, LOWEST)
    # A card beyond a gap is not wrong if replacing another one bridges the gap.
    length = min(len(cards), len(NUMBERS))
    held = max(sum(low <= number < low + length for number in places) for low in NUMBERS)
    wrong = len(repeats) + len(places) - held
    if repeats:
        return Nearest(group, wrong, repeats[0])
    if len(core) < len(places):
        return Nearest(group, wrong, _break_in_run(cards, places, core, len(free)))
    limited = [index for index in free if cards[index].face is not Face.JOKER]
    if not limited:
        return Nearest(group, 0, None)
    index = min(limited, key=lambda i: any(can_be(cards[i], n) for n in range(group.low - 1, group.high + 2)))
    return Nearest(group, 1, faults.JokerOutOfRange(cards[index], index=index))


def _longest_stretch(numbers: list[int], jokers: int) -> list[int]:
    """The most of the rising `numbers` that the jokers can join up."""
    stretches = (
        numbers[start:end] for start in range(len(numbers)) for end in range(start + 1, len(numbers) + 1)
    )
    joined = (stretch for stretch in stretches if _holes(stretch) <= jokers)
    return max(joined, key=lambda stretch: (len(stretch), -_holes(stretch)), default=[])


def _holes(rising: list[int]) -> int:
    return rising[-1] - rising[0] + 1 - len(rising)


def _break_in_run(
    cards: dict[int, Card], places: dict[int, int], core: list[int], jokers: int
) -> faults.CardFault:
    numbers = sorted(places)
    stray = min((n for n in numbers if n not in core), key=lambda n: max(core[0] - n, n - core[-1]))
    index = places[stray]
    turned = (numbers[cut:] + [n + HIGHEST for n in numbers[:cut]] for cut in range(1, len(numbers)))
    if _holes(numbers) - jokers > SMALL_GAP and any(_holes(rising) <= jokers for rising in turned):
        return faults.WrapsAround(cards[index], index=index)
    below, above = (core[-1], stray) if stray > core[-1] else (stray, core[0])
    return faults.Gap(cards[index], below, above, jokers - _holes(core), index=index)


_NEAREST = {Kind.SET: _nearest_set, Kind.RUN: _nearest_run, Kind.COLOUR: _nearest_colour}
