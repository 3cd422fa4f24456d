"""A covered card shows a strip with two marks, and only its neighbours tell which way it extends."""

import numpy as np

from companion.store.profiles import load_deck
from companion.vision.fitting import fit_cards
from companion.vision.mark_classes import CUT_OFF
from companion.vision.marks import Mark
from companion.vision.stacking import settle

STRIP_MM = 28


def marks_of(number, x, places, hint=1.0):
    """`hint` is how clearly the marks point across to their card's middle: the wrong way if negative."""
    chances = np.eye(CUT_OFF + 1, dtype=np.float32)[number]
    for place in places:
        at = complex(place.x, place.y)
        inward = -complex(hint * place.x, place.y) / abs(at)
        upright = -8 if place.upside_down else 8
        yield Mark(x + at, place.height, 1, upright, inward, chances, np.zeros(3), np.zeros(1))


def test_neighbouring_strips_that_hint_the_wrong_way_are_turned_together():
    deck = load_deck("level8")
    left = [place for place in deck.small_places if place.x < 0]
    hints = {2: 0.4, 3: -0.2, 4: 0.1}
    marks = [mark for n, hint in hints.items() for mark in marks_of(n, n * STRIP_MM, left, hint)]
    marks += marks_of(5, 5 * STRIP_MM, deck.small_places)
    fits = settle(fit_cards(marks, deck, 1, 1.18), deck)
    assert sorted(round(fit.pose.at.real / STRIP_MM, 1) for fit in fits) == [2, 3, 4, 5]
