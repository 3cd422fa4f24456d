import pytest

from companion.rules import parse_card, parse_cards, parse_level
from companion.ui.models.tapped_cards import TappedCards

GAME = "edition cards-2016\nplayers Ann Ben\n"


def written(groups):
    return " | ".join(" ".join(map(str, cards)) for cards in groups)


def entered(level, taps):
    """A tap is a card, "<" to rub one out, or "@2" for the second group."""
    cards = TappedCards(parse_level(level))
    for tap in taps.replace("|", " ").split():
        if tap == "<":
            cards.erase()
        elif tap.startswith("@"):
            cards.select(int(tap[1:]) - 1)
        else:
            cards.add(parse_card(tap))
    return cards


@pytest.mark.parametrize(
    ("level", "groups"),
    [
        ("run3+run3", "b4 b5 b6 b7 | r10 r11 r12"),
        ("run3+run3", "b4 b5 b6 | r7 r8 r9"),
        ("run3+run3", "b4 b6 b5 b8 b7 | r12 r11 r10"),
        ("run3+run3", "b4 b5 b6 | J r11 r12"),
        ("set3+run5", "b4 b5 b6 b7 b8 | r8 g8 y8"),
        ("set3+run3", "r7 g7 b7 y7 | r1 r2 r3 r4"),
        ("set2+set2+set2+set2", "r4 g4 | b4 y4 | r9 g9 b9 | r1 J"),
        ("colour4+set3", "r1 r5 r9 r11 | r3 g3 b3"),
    ],
)
def test_a_legal_level_is_valid_as_it_is_tapped(level, groups):
    cards = entered(level, groups)
    assert (written(cards.laid), cards.verdict.title) == (groups, "Valid")


@pytest.mark.parametrize(
    ("taps", "groups"),
    [
        ("b4 b5 b9 r11 r12 r13", "b4 b5 b9 | r11 r12 r13"),
        ("b4 b5 b6 @2 b7", "b4 b5 b6 | b7"),
        ("b4 b5 b6 @1 r12", "b4 b5 b6 r12"),
        ("b4 b5 b6 r12 < b7", "b4 b5 b6 b7"),
        ("b4 b5 b6 r12 @1 b7 b8", "b4 b5 b6 b7 b8 | r12"),
        ("@2 r1 r2 r3 r9 @1 b4", "b4 | r1 r2 r3 r9"),
        ("b4 @2 r9 < < < b1", "b1"),
    ],
)
def test_the_player_has_the_last_word_on_where_a_card_goes(taps, groups):
    assert written(entered("run3+run3", taps).laid) == groups


def test_empty_frames_follow_the_order_in_which_the_groups_come():
    assert entered("set3+run5", "").frames == [3, 5]
    assert entered("set3+run5", "b4 b5 b6").frames == [5, 3]


def tap_cards(finger, text):
    for card in parse_cards(text):
        finger.tap(card.colour.value, str(card))


def test_a_long_first_group_is_laid_by_touch(resume):
    finger = resume(GAME)
    finger.tap("Lay level")
    tap_cards(finger, "b4 b5 b6 b7 r10 r11 r12")
    finger.tap("Done")
    laid = finger.game.state.players[0].groups
    assert written(group.cards for group in laid) == "b4 b5 b6 b7 | r10 r11 r12"


@pytest.mark.parametrize("size", [(800, 480), (480, 800)])
def test_entered_cards_outlast_a_refusal_and_can_be_edited(resume, size):
    finger = resume(GAME, size=size)
    finger.tap("Lay level")
    tap_cards(finger, "b4 g9 b6 b7 r8 r9 r10 y1")
    finger.tap("Done", "Change", "pencil", "g9")
    assert finger.blemishes() == []
    finger.tap("Replace", "green", "g5", "pencil", "y1", "Remove")
    assert written(finger.shell.page.cards.laid) == "b4 g5 b6 b7 | r8 r9 r10"
    finger.tap("pencil", "b7", "To group 2", "Done")
    laid = finger.game.state.players[0].groups
    assert written(group.cards for group in laid) == "b4 g5 b6 | b7 r8 r9 r10"


def test_the_first_die_can_be_entered_again(resume):
    finger = resume("edition board\nplayers Ann Ben\ntrack choice " + "draw1 draw2 joker " * 9)
    finger.tap("Enter the dice", "die 6", "first die", "die 2", "die 3")
    assert finger.game.state.dice == (2, 3)
