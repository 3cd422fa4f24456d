from companion.rules import Card, Colour
from companion.wording.cards import card_names


def test_a_card_that_is_half_read_says_which_half_is_missing():
    cards = Card(Colour.RED, 7), Card(None, 7), Card(Colour.RED)
    assert card_names(cards) == "red 7, 7 (colour unclear), card (red, number unclear)"
