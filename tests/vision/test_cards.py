"""Rendered pictures through the shipped models. The simulator's typeface is new to them."""

import math
from dataclasses import replace

import cv2
import numpy as np
import pytest

from companion.camera.photo import read_photo
from companion.referee.verdict import VerdictKind, judge
from companion.rules.notation import parse_cards, parse_level
from companion.sim.arrangements import Arrangement
from companion.sim.deck_design import CLASSIC
from companion.sim.layouts import render_level, render_sheet
from companion.sim.optics import add_glare
from companion.sim.surfaces import random_surface
from companion.store.profiles import load_deck
from companion.vision.cards import CardReader


@pytest.fixture(scope="module")
def reader():
    return CardReader(load_deck("level8"))


def render(text, **how):
    return render_level([parse_cards(group) for group in text.split("|")], **how)


def either_way(groups):
    return sorted(min(cards, cards[::-1]) for cards in groups)


def names(layout):
    return either_way([str(card.card) for card in group.cards] for group in layout.groups)


def laid(text):
    return either_way(group.split() for group in text.split("|"))


@pytest.mark.parametrize("arrangement", Arrangement)
@pytest.mark.parametrize(("seed", "px_per_mm"), [(1, 1.9), (2, 3.3)])
def test_groups_are_read_in_order_among_backs_and_level_cards(reader, arrangement, seed, px_per_mm):
    text = "r12 J y14 o15 | g5 b5 S"
    layout = reader.read(render(text, seed=seed, arrangement=arrangement, px_per_mm=px_per_mm))
    assert names(layout) == laid(text)
    assert layout.px_per_mm == pytest.approx(px_per_mm, rel=0.05)


@pytest.mark.parametrize("seat", range(6))
@pytest.mark.parametrize("six_sign", ["", "line"])
def test_six_and_nine_are_told_apart_from_every_seat(reader, seat, six_sign):
    design = replace(CLASSIC, lettering=replace(CLASSIC.lettering, six_sign=six_sign))
    picture = render("r6 g9 b9 v6", seed=seat, design=design, angle=seat * math.pi / 3)
    assert names(reader.read(picture)) == laid("r6 g9 b9 v6")


@pytest.mark.parametrize("arrangement", [Arrangement.ROW, Arrangement.FAN, Arrangement.COLUMN])
def test_jokers_in_a_row_are_counted(reader, arrangement):
    assert names(reader.read(render("b3 J J J g7", seed=3, arrangement=arrangement))) == laid("b3 J J J g7")


@pytest.mark.parametrize("gains", [(0.62, 0.85, 1.0), (1.0, 0.92, 0.8), (0.45, 0.45, 0.45)])
def test_the_lamp_does_not_change_the_colours(reader, gains):
    text = "r1 o2 y3 | g4 b5 v6"
    assert names(reader.read((render(text, seed=4, harshness=0.2) * gains).astype(np.uint8))) == laid(text)


@pytest.mark.parametrize("wiped", range(4))
def test_glare_that_wipes_out_a_card_makes_the_verdict_unsure(reader, wiped):
    picture = render("r3 g4 b5 y6", seed=5, arrangement=Arrangement.SIDE_BY_SIDE, px_per_mm=2)
    card = reader.read(picture).groups[0].cards[wiped]
    picture = (picture * 0.85).astype(np.uint8)
    for share in (0.15, 0.5, 0.85):
        top, foot = np.mean(card.outline[:2], axis=0), np.mean(card.outline[2:], axis=0)
        add_glare(picture, tuple(top + share * (foot - top)), 30, 30)
    verdict = judge(reader.read(picture), parse_level("run4"), reader.deck)
    assert verdict.outcome is VerdictKind.UNSURE
    assert math.dist(verdict.culprits[0].at, card.at) < 50


def test_a_grey_picture_has_numbers_and_no_colours(reader):
    grey = cv2.cvtColor(cv2.cvtColor(render("r3 g4 b5", seed=6), cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)
    layout = reader.read(grey)
    assert layout.grey
    assert names(layout) == laid("3 4 5")
    assert {mark.colour for mark in layout.marks} == {None}


@pytest.mark.parametrize("seed", range(6))
def test_a_table_without_face_up_cards_has_none(reader, seed):
    assert reader.read(random_surface(np.random.default_rng(seed), 480, 640)).groups == ()
    assert reader.read(render_sheet([None, None], seed, px_per_mm=2)).groups == ()


@pytest.mark.parametrize("shape", [(1, 1), (2, 900), (900, 3), (31, 33)])
@pytest.mark.parametrize("deck", ["level8", "tiles", "any"])
def test_a_sliver_of_a_picture_is_empty(shape, deck):
    assert CardReader(load_deck(deck)).read(np.full((*shape, 3), 128, np.uint8)).marks == ()


def test_with_no_layout_assumed_every_numeral_is_a_mark():
    layout = CardReader(load_deck("any")).read(render_sheet(parse_cards("r7 b12"), px_per_mm=2))
    assert (
        sorted((mark.number, mark.colour) for mark in layout.marks) == [(7, "red")] * 5 + [(12, "blue")] * 5
    )


@pytest.mark.parametrize("seed", range(4))
def test_an_open_card_that_looks_the_same_upside_down_is_one_card(reader, seed):
    picture = render_sheet(parse_cards("J g8 J r8"), seed, px_per_mm=2)
    cards = [str(card.card) for group in reader.read(picture).groups for card in group.cards]
    assert sorted(cards) == ["J", "J", "g8", "r8"]


@pytest.mark.parametrize(
    ("photo", "group"),
    [
        pytest.param("rummy-13.jpg", "r6 b6 J", id="a round sign at the end of a row"),
        pytest.param("rummy-35.jpg", "k11 r11 o11", id="a row near a slanted camera"),
    ],
)
def test_real_tiles_stay_in_their_row(shared, photo, group):
    layout = CardReader(load_deck("tiles")).read(read_photo(shared / "photos" / "tiles" / photo))
    assert laid(group)[0] in names(layout)


def test_real_dice_are_no_unreadable_cards(reader, shared):
    assert reader.read(read_photo(shared / "photos" / "dice" / "IMG_20191208_111228.jpg")).groups == ()
