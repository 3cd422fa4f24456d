import pytest

from companion.rules import refusals
from companion.rules.notation import write_cards
from companion.wording.refusals import refusal_text
from tests.rules.games import BOARD, CARDS, hands, levels, played, refusal_of

BOTH_LAID = f"{CARDS}; lay r4 g5 b6 | y10 y11 y12; discard r15; lay o1 o2 o3 | v11 v12 v13"


def run_of(state, name="Ann"):
    return write_cards(state.player(name).groups[0].in_order)


def test_a_wrong_level_goes_back_with_the_cards_added_to_it_and_the_turns_stand():
    turns = BOTH_LAID.replace("lay r4 g5 b6", "overrule lay r4 g5 b9") + "; add r13 Ann.2; discard g1"
    assert hands(played(turns)) == [4, 3, 10]
    state = played(turns, "takeback Ann")
    assert (hands(state), state.player("Ann").laid, state.turn) == ([10, 4, 10], False, "Cy")


def test_a_card_goes_back_with_those_that_leaned_on_it():
    state = played(
        BOTH_LAID, "add r7 Ann.1; add r3 Ann.1; discard g1; discard g2; add J=8 Ann.1; takeback r7 Ann.1"
    )
    assert (run_of(state), hands(state)) == ("r3 r4 g5 b6", [5, 3, 10])


def test_a_misfit_that_was_let_stand_changes_no_meaning_and_can_go_back_alone():
    state = played(BOTH_LAID, "overrule add r9 Ann.1; add r7 Ann.1; takeback r9 Ann.1")
    assert (run_of(state), hands(state)) == ("r4 g5 b6 r7", [4, 4, 10])
    assert (
        run_of(played(BOTH_LAID, "add r7 Ann.1; overrule add r12 Ann.1; takeback r7 Ann.1")) == "r4 g5 b6 r12"
    )


def test_a_card_of_the_level_goes_back_only_if_the_level_can_spare_it():
    state = played(CARDS, "overrule lay r4 g5 b6 r9 | y10 y11 y12; takeback r9 Ann.1")
    assert (run_of(state), hands(state)) == ("r4 g5 b6", [5, 10, 10])
    assert isinstance(refusal_of(state, "takeback b6 Ann.1"), refusals.LevelNeedsCard)


def test_a_misplaced_tower_goes_back_and_the_draws_stand():
    state = played(BOARD, "roll 1 3; overrule move 2; discard r1; set field Ann 1")
    assert (state.player("Ann").field, hands(state), state.turn) == (1, [11, 10, 10], "Ben")
    assert refusal_of(state, "set field Ben 1") == refusals.FieldTaken(1, "Ann")


@pytest.mark.parametrize(
    ("foul", "turn", "after"),
    [
        ("discard r1 on Cy", "Cy", [4, 4, 10]),
        ("discard r1 by Cy", "Ann", [4, 5, 10]),
        ("discard r1 r2", "Cy", [4, 3, 10]),
        ("pickup b6 Ann.1", "Ben", [4, 6, 10]),
        ("pickup b6 Ann.1 for r6", "Ben", [4, 5, 10]),
        ("lay r9 g9 b9", "Ben", [4, 2, 10]),
    ],
)
def test_a_foul_that_is_let_stand(foul, turn, after):
    state = played(BOTH_LAID, f"overrule {foul}")
    assert (state.turn, hands(state)) == (turn, after)


def test_an_empty_hand_that_is_let_stand_goes_out():
    assert levels(played(CARDS, "overrule lay r1 r2 r3 r4 r5 r6 | y1 y2 y3 y4 y5")) == [3, 1, 1]


def test_setting_things_by_hand():
    state = played(CARDS, "set level Ann 5; set hand Ben 3; set groups Ben r1 r2 r3 | g1 g2 J; set turn Ben")
    assert (levels(state), hands(state), state.turn, state.player("Ben").laid) == (
        [5, 1, 1],
        [10, 3, 10],
        "Ben",
        True,
    )
    assert played(CARDS, "set skipped Ben on; discard r1").turn == "Cy"
    assert played(CARDS, "set dealer Ann; endround").dealer == "Ben"


def test_joining_leaving_and_changing_seats():
    state = played(CARDS, "join Dora:2 after Ann level 3; discard r1")
    assert (state.turn, state.current.side, state.current.level) == ("Dora", 2, 3)
    assert played(CARDS, "skip Cy; leave Ben").turn == "Ann"
    assert played(CARDS, "leave Cy; endround").dealer == "Ann"
    state = played(CARDS, "reseat Ann:1 Cy:2 Ben:4; discard r1")
    assert (state.turn, state.player("Ben").seat) == ("Cy", 4)


@pytest.mark.parametrize(
    ("before", "statement", "words"),
    [
        (f"{CARDS}; leave Cy", "leave Ben", "from 2 to 6 players"),
        ("edition cards; players A B C D E F", "join G after A", "from 2 to 6 players"),
        (CARDS, "join ANN after Ben", "Ann has that name"),
        (CARDS, "reseat Ann Ben Ben", "exactly one seat"),
        (CARDS, "reseat Ann:1 Ben:1 Cy:2", "exactly one seat"),
    ],
)
def test_seatings_that_cannot_be(before, statement, words):
    assert words in refusal_text(refusal_of(played(before), statement))
