import pytest

from companion.rules import (
    Action,
    Entrant,
    Setup,
    Step,
    accepted_cards,
    apply,
    faults,
    legal_moves,
    moves,
    new_game,
    parse_level,
    refusals,
)
from companion.rules.editions import EDITIONS, Standing
from companion.rules.notation import write_cards
from companion.wording.refusals import refusal_text
from tests.rules.games import BOARD, CARDS, hands, levels, played, refusal_of

LAID = f"{CARDS}; lay r4 g5 b6 | y10 y11 y12"
GO_OUT = "lay o1 o2 o3 o4 o5 | v9 v10 v11 v12 v13"
MASTER = f"{CARDS}; master specials"


@pytest.mark.parametrize(
    ("before", "statement", "refusal", "words"),
    [
        (BOARD, "discard r1", refusals.OutOfOrder, "Ann must roll"),
        (f"{BOARD}; roll 1 2", "roll 1 2", refusals.OutOfOrder, "choose a field"),
        (f"{BOARD}; roll 4 2; move 4", "discard r1", refusals.OutOfOrder, "swap first"),
        (
            f"{BOARD}; start Ben field 3; roll 3 5",
            "move 5",
            refusals.FieldNotReached,
            "4 or 6, not to 5. Field 3 is",
        ),
        (f"{BOARD}; roll 3 3", "move 9", refusals.FieldNotReached, "double 3 moves 3 or 6"),
        (f"{BOARD}; roll ?", "move 7", refusals.FieldNotReached, "No roll"),
        (f"{BOARD}; start Ann field 8; roll 1 2; move 9", "choose choice", refusals.ChoiceOfChoice, "other"),
        (
            f"{BOARD}; start Ann field 8; start Ben field 5; start Cy field 14; roll 1 2; move 9",
            "choose all",
            refusals.NoFreeField,
            "Everyone draws",
        ),
        (f"{BOARD}; roll 4 2; move 4", "swap r1 r2 r3 r4", refusals.SwapCount, "1 to 3"),
        (f"{BOARD}; start Ann hand 1; roll 4 2; move 4", "swap ? ?", refusals.SwapCount, "1 card"),
        (f"{BOARD}; roll 4 2; move 4", "swap r1 r1", refusals.NoSuchCopy, "only one red 1"),
        (f"{BOARD}; roll 5 2; move 5", "take Cy", refusals.NothingToTake, "may not take"),
        (f"{BOARD}; roll 1 2; move 1", "discard r1 r2", refusals.DiscardCount, "exactly one"),
        ("edition board; players Ann Ben; track ?", "roll 1 2", refusals.UnknownTrack, "Teach"),
        (f"{CARDS}; take Cy", "draw", refusals.NothingToTake, "may not take"),
        (LAID, "take Cy", refusals.NothingToTake, "may not take"),
        (LAID, "discard r4", refusals.NoSuchCopy, "red 4"),
        (LAID, "lay r1 r2 r3", refusals.AlreadyLaid, "lies already"),
        (LAID, "add r7 Ann.3", refusals.NoSuchGroup, "no group 3"),
        (LAID, "add r7 Ann.0", refusals.NoSuchGroup, "no group 0"),
        (LAID, "add r8 Ann.1", refusals.DoesNotFit, "Group 1 of Ann: The run needs a 7 between 6 and 8"),
        (LAID, "add J Ann.1", refusals.DoesNotFit, "stands for: 3 or 7"),
        (LAID, "pickup b6 Ann.1", refusals.LaidCardStays, "Put the blue 6 back"),
        (LAID, "pickup b7 Ann.1", refusals.NotInGroup, "no blue 7"),
        (f"{LAID}; discard r1", "add r7 Ann.1", refusals.NotLaid, "Ben must lay"),
        (CARDS, "lay r4 J b5 | y1 y2 y3", faults.UnclearJoker, "3 or 6"),
        (f"{CARDS}; rule joker-groups off", "lay J=1 J J | y1 y2 y3", faults.OnlyJokers, "number card"),
        (f"{CARDS}; jokers 2", "lay r1 J J | y1 y2 J", refusals.NoSuchCopy, "only 2"),
        (f"{CARDS}; start Ann hand 4", "lay r1 r2 r3 | y1 y2 y3", refusals.TooFewCards, "holds 5 cards"),
        (f"{CARDS}; start Ann hand 5", "lay r1 r2 r3 | y1 y2 y3", refusals.NoCardToDiscard, "keep one"),
        (CARDS, "discard r1 by Ben", refusals.OutOfTurn, "turn of Ann"),
        (CARDS, "discard r1 on Ben", refusals.WrongPile, "own pile"),
        (CARDS, "skip Ann", refusals.SkipOnSelf, "another player"),
        (f"{CARDS}; skip Cy", "skip Cy", refusals.AlreadySkipped, "before Cy"),
        (CARDS, "pass", refusals.MustDiscard, "must discard"),
        (CARDS, "lapse Ann", refusals.NoDrawToLapse, "not due"),
        (f"{CARDS}; turnup r1", "turnup r2", refusals.NothingToTurnUp, "Cy"),
        (MASTER, "play r1", refusals.NotPlayable, "red 1"),
        (MASTER, "play Swap", refusals.SwapCount, "1 to 3"),
        (MASTER, "play Keep r1", refusals.SwapCount, "No cards"),
        (f"{CARDS}; start Ann level 7; endround out Ann", "set turn Ben", refusals.GameOver, "Ann has won"),
    ],
)
def test_refusals(before, statement, refusal, words):
    found = refusal_of(played(before), statement)
    assert type(found) is refusal
    assert words in refusal_text(found)


@pytest.mark.parametrize(
    ("before", "move", "refusal"),
    [
        (CARDS, moves.Roll((1, 2)), refusals.ForeignMove()),
        (CARDS, moves.PlaySkip("Zoe"), refusals.UnknownPlayer("Zoe")),
        (BOARD, moves.Roll((1, 7)), refusals.OutOfRange(7, 1, 6)),
        (CARDS, moves.SetLevel("Ann", 9), refusals.OutOfRange(9, 1, 8)),
    ],
)
def test_moves_that_no_script_can_hold_are_refused_too(before, move, refusal):
    assert apply(played(before), move) == refusal
    assert refusal_text(refusal)


@pytest.mark.parametrize(
    ("turn", "after", "piles"),
    [
        ("roll 1 2; move 1", [11, 10, 10], ("Cy",)),
        ("roll 1 2; move 2", [12, 10, 10], ("Cy",)),
        ("roll 3 2; move 3", [11, 10, 10], ("Cy",)),
        ("roll 4 2; move 4; swap r1 ? ?", [11, 10, 10], ()),
        ("roll 5 2; move 5", [11, 11, 11], ()),
        ("roll 6 2; move 6", [11, 10, 10], ("Cy",)),
        ("set field Ann 6; roll 1 2; move 7", [11, 10, 10], ("Cy",)),
        ("roll 4 4; move 8", [11, 10, 10], ()),
        ("set field Ann 8; roll 1 2; move 9; choose draw2", [12, 10, 10], ("Cy",)),
    ],
)
def test_each_action_draws_its_cards(turn, after, piles):
    state = played(BOARD, turn)
    assert (hands(state), legal_moves(state).piles) == (after, piles)


def test_a_screen_is_told_the_fields_and_their_actions():
    assert legal_moves(played(BOARD, "start Ben field 3; roll 3 5")).fields == (
        (4, Action.SWAP),
        (6, Action.JOKER),
    )
    assert [field for field, _ in legal_moves(played(BOARD, "roll ?")).fields] == [
        1,
        2,
        3,
        4,
        5,
        6,
        8,
        10,
        12,
    ]
    choices = dict(
        legal_moves(played(BOARD, "start Ann field 8; start Ben field 15; roll 1 2; move 9")).fields
    )
    assert (len(choices), choices[24]) == (8, Action.JOKER)


def test_a_screen_is_told_what_each_group_accepts():
    state = played(CARDS, "lay r13 g14 b15 | y10 y11 y12")
    assert write_cards(accepted_cards(state)["Ann", 0]) == "r12 o12 g12 b12 v12 J=12"
    assert (legal_moves(state).may_add, legal_moves(state).lay) == (True, None)
    assert str(legal_moves(played(CARDS)).lay) == "run3+run3"


def test_piles_uncover_old_cards_until_a_reshuffle():
    turns = "turnup r9; discard r1; discard r2; discard r3"
    assert write_cards(played(CARDS, turns, "take Cy").player("Cy").pile) == "r9"
    assert write_cards(played(CARDS, turns, "reshuffle").player("Cy").pile) == "r3"


def test_every_take_succeeds_although_an_empty_pile_is_not_offered():
    assert legal_moves(played(CARDS)).piles == ("Cy",)
    assert hands(played(CARDS, "take Ben")) == [11, 10, 10]
    assert hands(played(BOARD, "roll 1 2; move 2; take Cy; take Cy")) == [12, 10, 10]


def test_jokers_are_counted_only_in_a_box_whose_count_is_named():
    seven = "lay J=1 J J J | J=5 J J r8"
    unnamed, named = played(CARDS, seven), played(CARDS, "jokers 7", seven)
    assert hands(played(CARDS, seven, "add J Ann.1; discard J")) == [1, 10, 10]
    assert refusal_of(named, "add J Ann.1").copies == 7
    assert [accepted_cards(state)["Ann", 0][-1].is_joker for state in (unnamed, named)] == [True, False]


def test_with_every_pile_empty_the_draw_lapses_and_the_game_goes_on():
    state = played(BOARD, "start Ann hand 1; roll 4 2; move 4; swap r1; lapse Ann; lapse Ann")
    assert (hands(state), list(legal_moves(state))) == ([0, 10, 10], [moves.Pass()])
    assert (apply(state, moves.Pass()).turn, apply(state, moves.Pass()).round) == ("Ben", 1)


def test_nobody_goes_out_without_their_level():
    state = played(CARDS, "start Ann hand 1; draw; lapse Ann; discard r1")
    assert (state.round, state.turn, hands(state)) == (1, "Ben", [0, 10, 10])


@pytest.mark.parametrize("ending", ["lay r1 r2 r3 r4 r5 r6 | y1 y2 y3 y4 y5", f"{GO_OUT}; add r6 Ann.1"])
def test_the_house_rule_that_any_empty_hand_ends_the_round(ending):
    assert levels(played(CARDS, "rule last-discard off", ending)) == [3, 1, 1]


def test_level_eight_may_use_the_last_card_and_moves_nobody_else_up():
    state = played(
        LAID.replace("; lay", "; start Ben level 8 hand 8; lay"),
        "discard r1",
        "lay r2 g2 | r5 o5 b5 | r9 g9 b9 J",
    )
    assert (state.winner, state.turn, levels(state), state.step) == ("Ben", None, [1, 9, 1], Step.OVER)
    assert not legal_moves(state)


def test_going_out_on_seven_still_moves_the_others_up():
    state = played(CARDS, "start Ann level 7; start Ben level 7; endround out Ann laid Ben")
    assert (state.winner, state.round, levels(state)) == ("Ann", 1, [9, 8, 1])


def test_a_table_that_only_tracks_levels_needs_no_track():
    state = played("edition board; players Ann Ben Cy; track ?; endround out Ben laid Cy")
    assert (levels(state), state.dealer, state.turn) == ([1, 3, 2], "Ben", "Cy")
    assert list(legal_moves(state)) == [moves.EndRound(name) for name in ("Ann", "Ben", "Cy")]
    assert played(CARDS, "start Cy level 8; endround laid Ann Cy").winner == "Cy"


@pytest.mark.parametrize(
    ("game", "keeps"),
    [
        (f"{BOARD}; endround out Ann laid Ben", [0, 0, 4]),
        (
            "edition cards; players Ann:2 Ben:2 Cy; start Ann level 4; start Ben level 5;"
            " start Cy level 5; endround",
            [0, 4, 0],
        ),
        (f"{MASTER}; play Keep; {GO_OUT}; discard g1", [3, 0, 0]),
    ],
)
def test_who_may_keep_cards(game, keeps):
    assert [advance.keeps for advance in played(game).last_round.advances] == keeps


def test_masters_cards():
    assert hands(played(MASTER, "play Take; play Swap r1 ?; play Keep")) == [11, 10, 10]
    assert levels(played(MASTER, GO_OUT, "play Take")) == [3, 1, 1]
    assert played(CARDS, "master deck; lay r1 r2 r3 | r1 r2 J1-5").player("Ann").laid
    assert refusal_of(played(CARDS, "master deck; lay r1 r2 r3 | r1 r2 r3"), "discard r1").copies == 2


def test_a_suggested_or_unknown_level_is_asked_for_when_first_needed():
    assert [EDITIONS[name].sides[0][1].standing for name in EDITIONS] == [Standing.SUGGESTED] * 2 + [
        Standing.CONFIRMED
    ]
    state = new_game(Setup("cards", (Entrant("Ann"), Entrant("Ben"))))
    assert state.levels_to_ask() == []
    state = apply(state, moves.EndRound("Ann", ("Ben",)))
    assert (state.turn, state.levels_to_ask()) == ("Ben", [(1, 2)])
    assert refusal_of(state, "lay r1 g1 | r2 g2 | r3 g3") == refusals.UnknownLevel(1, 2)
    state = apply(state, moves.NameLevel(1, 2, parse_level("3x set2")))
    assert (state.levels_to_ask(), str(state.level_of("Ben"))) == ([], "set2+set2+set2")
