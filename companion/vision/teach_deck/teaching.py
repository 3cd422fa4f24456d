"""From photos of each colour, of the other cards and of things to ignore, to a deck profile."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, permutations
from typing import Protocol

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from companion.rules.cards import HIGHEST, Colour, Face
from companion.table.deck import DeckProfile, Example, Ink
from companion.table.deck_flaws import DeckFlaw, Problem
from companion.vision.examples import as_sign, example_of
from companion.vision.finder import Spot
from companion.vision.fitting import Fit
from companion.vision.identity import identify
from companion.vision.inks import STRAY, TOO_CLOSE, ink_distance, is_grey
from companion.vision.mark_classes import ARROW, STAR
from companion.vision.marks import Mark, MarkReader
from companion.vision.placing import CardPlacer, Placed
from companion.vision.teach_deck.measuring import measure_shape
from companion.vision.teach_deck.ordering import Numbers, reading_order

_MOST_IGNORED = 30
# A sign has no axis, so it is met at any angle.
_SIGN_TURNS = 8


class AnyPhoto(Protocol):
    """`shows` is NUMBER for one colour's cards in rising order, and None for things to ignore.

    The picture may be decoded each time that it is asked for, to spare memory.
    """

    @property
    def name(self) -> str: ...
    @property
    def picture(self) -> NDArray[np.uint8]: ...
    @property
    def shows(self) -> Face | None: ...


@dataclass(frozen=True)
class Photo:
    name: str
    picture: NDArray[np.uint8]
    shows: Face | None = Face.NUMBER


@dataclass(frozen=True)
class Lesson:
    """`deck` is None if nothing could be learned. With flaws, it holds what the sound cards taught."""

    deck: DeckProfile | None
    flaws: tuple[DeckFlaw, ...]


@dataclass(frozen=True)
class _Sheet:
    photo: AnyPhoto
    cards: dict[int, Fit]
    ink: Ink


class _SignReader(MarkReader):
    """For photos of cards that lie apart, where no mark is cut off however odd it looks."""

    def glance(self, picture: NDArray[np.uint8], spots: Sequence[Spot]) -> list[Mark]:
        return [as_sign(mark) for mark in super().glance(picture, spots)]


def teach_deck(name: str, photos: Sequence[AnyPhoto], template: DeckProfile) -> Lesson:
    """The template gives what photos cannot: the card's length, its copies, and inks to name colours by."""
    numbered = [photo for photo in photos if photo.shows is Face.NUMBER]
    loose = CardPlacer(replace(template, examples=()))
    # Three photos hold enough cards to measure, and searching every scale is the slow part.
    shape = measure_shape((_with_marks(photo, loose) for photo in numbered[:3]), template.length)
    if shape is None:
        return Lesson(None, (DeckFlaw(Problem.NO_CARDS, numbered[0].name),))
    draft = replace(loose.deck, name=name, width=shape.width, places=shape.places, highest=HIGHEST)
    placer, flaws = CardPlacer(draft), list[DeckFlaw]()
    sheets = [sheet for photo in numbered if (sheet := _read_sheet(photo, placer, flaws))]
    if not sheets:
        return Lesson(None, tuple(flaws))
    colours = _name_colours(sheets, template)
    examples = [example for turn, sheet in enumerate(sheets) for example in _number_examples(sheet, turn)]
    for photo in photos:
        if photo.shows is not Face.NUMBER:
            examples += _other_examples(photo, CardPlacer(draft, _SignReader()), flaws)
    highest = max(max(sheet.cards) for sheet in sheets)
    flaws += _flaws_between(sheets, colours, highest)
    inks = {
        colour: sheet.ink
        for colour in Colour
        for its, sheet in zip(colours, sheets, strict=True)
        if its is colour
    }
    return Lesson(replace(draft, inks=inks, highest=highest, examples=tuple(examples)), tuple(flaws))


def _with_marks(photo: AnyPhoto, placer: CardPlacer) -> tuple[NDArray[np.uint8], list[Mark]]:
    picture = photo.picture
    return picture, placer.search(picture).at_every_scale()


def _read_sheet(photo: AnyPhoto, placer: CardPlacer, flaws: list[DeckFlaw]) -> _Sheet | None:
    picture = photo.picture
    placed = placer.place(picture)
    read = {fit: _numbers(fit, placer) for fit in _open_cards(placed, placer.deck)}
    if not 0 < len(read) <= HIGHEST:
        flaws.append(DeckFlaw(Problem.TOO_MANY_CARDS if read else Problem.NO_CARDS, photo.name))
        return None
    if is_grey(picture, [fit.pose.at for fit in read], 64):
        flaws.append(DeckFlaw(Problem.NO_COLOUR, photo.name))
        return None
    cards = {number: fit for fit, number in reading_order(read, placer.deck)}
    clear = {
        number: max(read[fit], key=read[fit].__getitem__)
        for number, fit in cards.items()
        if max(read[fit].values(), default=0) > 0.8
    }
    # A 5 that reads as 6 beside a true 6 is a hard typeface. With no 6 in its place, it is the 6.
    misplaced = {number: seen for number, seen in clear.items() if seen != number and clear.get(seen) != seen}
    if misplaced:
        flaws.append(DeckFlaw(Problem.MISPLACED, photo.name, tuple(sorted(misplaced.values()))))
    inks = {
        number: np.median([mark.ink for mark in fit.marks.values()], axis=0) for number, fit in cards.items()
    }
    red, green, blue = np.median(list(inks.values()), axis=0).clip(0, 2).tolist()
    ink = (round(red, 3), round(green, 3), round(blue, 3))
    if strays := tuple(number for number in cards if ink_distance(inks[number].tolist(), ink) > STRAY):
        flaws.append(DeckFlaw(Problem.STRAY_COLOUR, photo.name, strays))
    return _Sheet(photo, {misplaced.get(number, number): fit for number, fit in cards.items()}, ink)


def _open_cards(placed: Placed | None, deck: DeckProfile) -> list[Fit]:
    fits = placed.present if placed else []
    return [fit for fit in fits if sum(mark.clarity for mark in fit.marks.values()) > 0.55 * len(deck.places)]


def _numbers(fit: Fit, placer: CardPlacer) -> Numbers:
    readings = identify(fit, placer.deck, placer.examples, grey=True)
    return {reading.card.number: reading.chance for reading in readings if reading.card.number}


def _name_colours(sheets: Sequence[_Sheet], template: DeckProfile) -> tuple[Colour, ...]:
    costs = [
        {colour: ink_distance(sheet.ink, ink) ** 2 for colour, ink in template.inks.items()}
        for sheet in sheets
    ]
    choices = permutations(template.inks, len(sheets))
    return min(
        choices, key=lambda colours: sum(cost[colour] for cost, colour in zip(costs, colours, strict=True))
    )


def _flaws_between(sheets: Sequence[_Sheet], colours: Sequence[Colour], highest: int) -> list[DeckFlaw]:
    flaws = [
        DeckFlaw(Problem.MISSING, sheet.photo.name, missing, colour)
        for sheet, colour in zip(sheets, colours, strict=True)
        if (missing := tuple(number for number in range(1, highest + 1) if number not in sheet.cards))
    ]
    return flaws + [
        DeckFlaw(Problem.COLOURS_CLOSE, first.photo.name, other=second.photo.name)
        for first, second in combinations(sheets, 2)
        if ink_distance(first.ink, second.ink) < TOO_CLOSE
    ]


def _number_examples(sheet: _Sheet, turn: int) -> Iterator[Example]:
    """Two marks of each card, and other places in each colour's photo."""
    picture = sheet.photo.picture
    for number, fit in sheet.cards.items():
        marks = [fit.marks[index] for index in sorted(fit.marks)]
        for index in sorted({2 * turn % len(marks), (2 * turn + 1) % len(marks)}):
            yield example_of(picture, marks[index].spot(), number)


def _other_examples(photo: AnyPhoto, placer: CardPlacer, flaws: list[DeckFlaw]) -> list[Example]:
    picture = photo.picture
    if photo.shows is None:
        marks = sorted(placer.search(picture).at_every_scale(), key=lambda mark: -mark.on_card)
        return [example_of(picture, mark.spot(), None) for mark in marks[:_MOST_IGNORED]]
    placed = placer.place(picture)
    marks = [mark for fit in _open_cards(placed, placer.deck) for mark in fit.marks.values()]
    if not marks:
        flaws.append(DeckFlaw(Problem.NO_CARDS, photo.name))
        return []
    if _show_other_cards(marks, photo.shows):
        flaws.append(DeckFlaw(Problem.OTHER_CARDS, photo.name))
    return [
        example_of(picture, marks[index % len(marks)].spot(math.pi * index / _SIGN_TURNS), photo.shows)
        for index in range(2 * _SIGN_TURNS)
    ]


def _show_other_cards(marks: Sequence[Mark], face: Face) -> bool:
    """Clearly the other face's sign, or many numbers. A joker may well show a number or two."""
    kinds = [mark.kind for mark in marks if mark.clarity > 0.9]
    others = kinds.count({Face.JOKER: ARROW, Face.SKIP: STAR}.get(face, -1))
    return others > 0.8 * len(marks) or len({kind for kind in kinds if kind <= HIGHEST}) > 5
