"""Poses that were fitted wrongly, as they came up in rendered pictures. A pixel is a millimetre here."""

import numpy as np

from companion.store.profiles import load_deck
from companion.vision.fitting import CardPose, PoseFit
from companion.vision.mark_classes import CUT_OFF, NO_MARK, STAR
from companion.vision.marks import Mark
from companion.vision.stacking import settle

DECK = load_deck("level8")
CORNERS = [DECK.places.index(place) for place in DECK.small_places]
TOP = [index for index in CORNERS if DECK.places[index].y < 0]


def mark(at, kind, chance=1.0):
    chances = np.zeros(CUT_OFF + 1, np.float32)
    chances[[kind, NO_MARK]] = chance, 1 - chance
    return Mark(at, 8, 1, 5, 0, chances, np.zeros(3), np.zeros(1))


def fit(pose, marks, score):
    found = PoseFit(pose, marks, score)
    found.rivals.append(found)
    return found


def card(at, kind, places, score):
    pose = CardPose(at, 1)
    return fit(pose, {index: mark(pose.locate(DECK.places[index]), kind) for index in places}, score)


def test_the_centre_stars_of_two_jokers_are_no_third_joker():
    jokers = [card(at, STAR, CORNERS, 20) for at in (0, 57)]
    phantom = fit(CardPose(28 + 34j, 1), dict(zip(TOP, [mark(0, STAR), mark(57, STAR)], strict=True)), 2)
    assert settle([*jokers, phantom], DECK) == jokers


def test_a_stray_mark_does_not_turn_a_strip_round():
    strip = card(0, 9, TOP, 13.5)
    turned = CardPose(2j * DECK.places[TOP[0]].y, -1)
    strip.rivals.append(PoseFit(turned, dict(zip(TOP[::-1], strip.marks.values(), strict=True)), 0.8))
    stray = fit(CardPose(turned.at + 19 - 34j, 1), {CORNERS[0]: mark(turned.at, 9, 0.25)}, 3)
    [nine] = [found for found in settle([strip, stray], DECK) if len(found.marks) > 1]
    assert nine.pose.turn.real > 0


def test_a_doubtful_mark_does_not_draw_its_card_into_another():
    four = card(0, 4, TOP, 13.5)
    clear, doubtful = (card(0, 13, [index], 5) for index in set(CORNERS) - set(TOP))
    [(index, its)] = doubtful.marks.items()
    doubtful.marks[index] = mark(its.at, 13, 0.88)
    settled = settle([four, doubtful, clear], DECK)
    assert all(len({its.kind for its in found.marks.values()}) == 1 for found in settled)
    assert four in settled
