from dataclasses import replace

import cv2
import numpy as np
import pytest

from companion.referee.verdict import VerdictKind, judge
from companion.rules.cards import NUMBERS, TAKE_CARD, Card, Colour, Face
from companion.rules.notation import parse_cards, parse_level
from companion.sim import layouts
from companion.sim.deck_design import BLOCKS, CLASSIC, INKS, PICTURES, PIPS, SHAPES, WHITE_ON_COLOUR
from companion.sim.layouts import render_sheet
from companion.store.profiles import load_deck
from companion.table.deck_flaws import DeckFlawKind
from companion.vision.cards import CardReader
from companion.vision.teach_deck.teaching import Photo, teach_deck
from tests.vision.test_cards import laid, names, render
from tests.vision.test_slanted_photos import slanted


def sheet(colour, numbers=NUMBERS, design=CLASSIC):
    cards = [number if isinstance(number, Card) else Card(colour, number) for number in numbers]
    return Photo(colour.value, render_sheet(cards, seed=len(colour), design=design, px_per_mm=2))


def teach(*photos):
    return teach_deck("mine", photos, load_deck("any"))


@pytest.mark.parametrize(
    "design", [WHITE_ON_COLOUR, SHAPES, PICTURES, BLOCKS, PIPS], ids=lambda design: design.look.name
)
def test_an_unknown_design_is_measured_and_then_read(design):
    lesson = teach(sheet(Colour.ORANGE, design=design), sheet(Colour.BLUE, design=design))
    assert lesson.flaws == ()
    assert lesson.deck.colours == (Colour.ORANGE, Colour.BLUE)
    assert lesson.deck.width == pytest.approx(design.width, abs=3)
    for place in design.small_places:
        assert min(np.hypot(place.x - its.x, place.y - its.y) for its in lesson.deck.places) < 2.5
    text = "o5 b6 o7 | b9 b13 b15"
    assert names(CardReader(lesson.deck).read(render(text, seed=7, design=design))) == laid(text)


def test_a_master_card_is_learned_from_its_photo():
    photo = Photo("take", render_sheet([TAKE_CARD] * 2, px_per_mm=2), Face.TAKE)
    deck = teach(sheet(Colour.RED), photo).deck
    assert names(CardReader(deck).read(render("r4 Take J", seed=8))) == laid("r4 Take J")


def assert_teaches_green(photo, gain=1):
    lesson = teach(photo)
    assert lesson.flaws == ()
    layout = CardReader(lesson.deck).read(cv2.convertScaleAbs(render("g1 g6 g9 g15", seed=3), alpha=gain))
    assert (names(layout), layout.mirrored) == (laid("g1 g6 g9 g15"), False)
    assert all(card.readings[0].chance > 0.9 for card in layout.groups[0].cards)


@pytest.mark.parametrize(
    "spoil",
    [lambda picture: slanted(picture, 25), lambda picture: cv2.flip(picture, 1)],
    ids=["slanted", "mirrored"],
)
def test_a_photo_from_a_chair_or_a_front_camera_teaches_the_same(spoil):
    photo = sheet(Colour.GREEN)
    assert_teaches_green(replace(photo, picture=spoil(photo.picture)))


@pytest.mark.parametrize("gain", [1, 1.7], ids=["pale", "burnt out"])
def test_white_cards_on_a_white_table_are_found(monkeypatch, gain):
    with monkeypatch.context() as patch:
        patch.setattr(layouts, "random_surface", lambda _, *size: np.full((*size, 3), 248, np.uint8))
        photo = sheet(Colour.GREEN)
    assert_teaches_green(replace(photo, picture=cv2.convertScaleAbs(photo.picture, alpha=gain)), gain)


def lettered(colour, letters):
    """Cards with a letter where others have a numeral, which the general reader cannot read."""
    picture = np.full((480, 720, 3), (70, 100, 130), np.uint8)
    for index, letter in enumerate(letters):
        card = np.full((186, 120, 3), 240, np.uint8)
        for _ in range(2):
            cv2.putText(card, letter, (12, 34), cv2.FONT_HERSHEY_TRIPLEX, 0.9, INKS[colour], 2, cv2.LINE_AA)
            card = cv2.flip(card, -1)
        picture[40 + index // 4 * 210 :, 40 + index % 4 * 160 :][:186, :120] = card
    return Photo(colour.value, cv2.GaussianBlur(picture, (0, 0), 0.7))


def test_order_alone_names_cards_and_the_other_colours_check_it():
    colours = (Colour.RED, Colour.GREEN, Colour.BLUE)
    lesson = teach(*(lettered(colour, "AFKMRWYE") for colour in colours))
    assert lesson.flaws == ()
    layout = CardReader(lesson.deck).read(lettered(Colour.BLUE, "WAE").picture)
    assert sorted(str(card.card) for group in layout.groups for card in group.cards) == ["b1", "b6", "b8"]
    for letters, problem, named in (
        ("AFKRWYE", DeckFlawKind.MISSING, (4,)),
        ("AKFMRWYE", DeckFlawKind.MISPLACED, (2, 3)),
    ):
        [flaw] = teach(
            *(lettered(colour, "AFKMRWYE") for colour in colours[:2]), lettered(Colour.BLUE, letters)
        ).flaws
        assert (flaw.problem, flaw.photo, flaw.numbers) == (problem, "blue", named)


def test_a_card_laid_twice_or_one_too_many_is_blamed_on_its_own_photo():
    good = [lettered(colour, "AFKMRWY") for colour in (Colour.RED, Colour.GREEN)]
    twice, spare = (teach(*good, lettered(Colour.BLUE, its)).flaws for its in ("AFKKRWY", "AFKMRWYE"))
    assert [(flaw.problem, flaw.photo, flaw.numbers) for flaw in twice] == [
        (DeckFlawKind.MISPLACED, "blue", (3,)),
        (DeckFlawKind.MISSING, "blue", (4,)),
    ]
    assert {flaw.photo for flaw in spare} == {"blue"}


@pytest.mark.parametrize(
    ("bgr", "name"),
    [((70, 110, 60), "green"), ((110, 60, 40), "blue"), ((50, 48, 45), "black"), ((30, 185, 240), "yellow")],
)
def test_a_dull_ink_gets_its_everyday_name(bgr, name):
    design = replace(CLASSIC, inks=INKS | {Colour.RED: bgr})
    assert teach(sheet(Colour.RED, range(1, 6), design)).deck.colours == (name,)


def test_a_photo_may_be_turned():
    photo = sheet(Colour.GREEN)
    assert teach(replace(photo, picture=np.ascontiguousarray(np.rot90(photo.picture)))).flaws == ()


@pytest.mark.parametrize(
    ("numbers", "problem", "named"),
    [
        ([number for number in NUMBERS if number != 7], DeckFlawKind.MISSING, (7,)),
        ([1, 2, 4, 3, *range(5, 16)], DeckFlawKind.MISPLACED, (3, 4)),
        ([*range(1, 11), *parse_cards("b11"), *range(12, 16)], DeckFlawKind.STRAY_COLOUR, (11,)),
    ],
)
def test_a_flawed_photo_is_reported_with_its_cards(numbers, problem, named):
    [flaw] = teach(sheet(Colour.RED, numbers)).flaws
    assert (flaw.problem, flaw.photo, flaw.numbers) == (problem, "red", named)


def test_colours_too_close_to_tell_apart_are_reported():
    design = replace(CLASSIC, inks=INKS | {Colour.ORANGE: (25, 35, 232)})
    [flaw] = teach(sheet(Colour.RED, design=design), sheet(Colour.ORANGE, design=design)).flaws
    assert (flaw.problem, flaw.photo, flaw.other) == (DeckFlawKind.COLOURS_CLOSE, "red", "orange")


def test_a_photo_without_cards_teaches_nothing():
    lesson = teach(Photo("table", np.full((300, 400, 3), 120, np.uint8)))
    assert (lesson.deck, lesson.flaws[0].problem) == (None, DeckFlawKind.NO_CARDS)


def test_a_colour_that_was_left_out_does_not_pass_for_the_nearest():
    deck = teach(sheet(Colour.ORANGE)).deck
    reader, level = CardReader(deck), parse_level("colour3")
    outcomes = [
        judge(reader.read(render(text, seed=9)), level, deck).outcome for text in ("o3 o8 o12", "o3 y8 o12")
    ]
    assert outcomes == [VerdictKind.VALID, VerdictKind.UNSURE]


@pytest.mark.parametrize("cards", ["S S S", "b1 b2 b3 b4 b5 b7 b8"])
def test_other_cards_in_the_jokers_photo_are_reported(cards):
    photo = Photo("jokers", render_sheet(parse_cards(cards), px_per_mm=2), Face.JOKER)
    [flaw] = teach(sheet(Colour.RED), photo).flaws
    assert (flaw.problem, flaw.photo) == (DeckFlawKind.OTHER_CARDS, "jokers")
