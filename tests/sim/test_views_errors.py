from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from benchmarks.refereeing.rates import ERRORS
from companion.rules import parse_card, parse_cards
from companion.sim.scene import LaidGroup, PileCard, Scene, SeatScene, SpotKind, TableSpot
from companion.sim.views import ViewMaker
from companion.sim.views_errors import read_card


def test_a_chance_is_worth_what_it_was_on_the_real_photos():
    card, random, given, wrong = parse_card("b8"), Random(0), Counter(), Counter()
    for _ in range(20_000):
        if (read := read_card(card, ERRORS.times(10), random)) and read.readings:
            chance = read.presence * read.readings[0].chance
            band = next((band for band in ERRORS.doubtful_cards if band.low <= chance < band.high), None)
            given[band] += 1
            wrong[band] += read.readings[0].card != card
            assert sum(each.chance for each in read.readings) <= 1
    for band in ERRORS.doubtful_cards:
        assert given[band] == pytest.approx(200_000 * band.share, rel=0.15)
        assert wrong[band] / given[band] == pytest.approx(band.wrong, rel=0.25)


def test_an_unchanged_place_repeats_its_errors_at_every_look():
    seat = SeatScene(1, (LaidGroup(parse_cards("r1 g2 b3 y4 o5 v6 r7")),), (PileCard(parse_card("g9")),))
    scene, maker = Scene((seat,), dice=(2, 5), track={"red": (4,)}), ViewMaker(ERRORS.times(15), seed=1)
    first = maker.view(scene, 0)
    assert first.seats != ViewMaker().view(scene, 0).seats
    maker.view(scene, 1, [TableSpot(where) for where in (SpotKind.GROUP, SpotKind.PILE, SpotKind.DICE)])
    uncovered = maker.view(scene, 2)
    maker.look_again()
    for view in (uncovered, maker.view(scene, 3)):
        assert replace(view, number=0, seconds=0) == first
