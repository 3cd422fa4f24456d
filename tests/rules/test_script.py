import json
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.errors import BadInputError
from companion.rules import (
    Entrant,
    Refusal,
    Setup,
    apply,
    legal_moves,
    moves,
    parse_move,
    parse_script,
    replay,
    write_move,
    write_script,
)
from companion.rules.names import name_key
from companion.rules.script import summary
from companion.wording.moves import move_text
from companion.wording.refusals import refusal_text
from tests.rules.games import BOARD, CARDS, TRACK, played

BOARD_STATEMENTS = f"roll 3 5; roll ?; move 3; move 5; choose joker; swap r3 ?; set field Ann 4; set {TRACK}"
CARD_STATEMENTS = (
    "skip Ben; skip Cy; play Take; play Keep; play Swap r1 ?; set skipped Ben on; set skipped Ben off"
)
STATEMENTS = """
    take Ben; draw; lay r4 g4 b4 | r7 g8 J; lay run r4 r5 r6 | run J=7 g8 g9; add J=10 Ann.2;
    add r10 Ann.2; add J Ben.1; discard b12; discard ?; discard r1 g2; discard ? by Ben on Cy; pass;
    pickup J Ann.2; pickup r4 Ann.1 for y4; overrule discard r1 on Ben; turnup r1; reshuffle; lapse Ann;
    lapse Ben; endround; endround out Ann; endround laid Cy; endround out Ann laid Ben Cy; takeback Ann;
    takeback r10 Ann.2; takeback J Ann.2; takeback r4 Ann.1; set level Ann 1; set hand Ann 0;
    set hand Ben 1; set pile Ann r1 ?; set pile Ann; set groups Ben; set groups Ben r1 r2 r3;
    set turn Ben; set dealer Ann; set levels-only on; set levels-only off; set side 2 level 3 run7+set2;
    join Dora:2 after Ann level 3 hand 7 seat 4 colour red; leave Cy; reseat Cy Ben Ann;
    reseat Ann:2 Ben:? Cy:1"""
GAMES = [
    (BOARD, f"{STATEMENTS}; {BOARD_STATEMENTS}"),
    (f"{CARDS}; master deck", f"{STATEMENTS}; {CARD_STATEMENTS}"),
]


def test_the_shared_scripts_reach_their_expected_states(shared):
    def holds(expected, got):
        return (
            all(holds(v, got[k]) for k, v in expected.items())
            if isinstance(expected, dict)
            else expected == got
        )

    scripts = sorted((shared / "cases/games").glob("*.l8"))
    assert scripts
    for path in scripts:
        result = replay(text := path.read_text())
        got = {**summary(result.state), "refused": result.line and {"line": result.line}}
        assert holds(json.loads(text.rsplit("# expect:", 1)[1]), got), path.name


def test_every_move_reads_back_and_has_words():
    seen = set()
    for game, statements in GAMES:
        state = played(game)
        for statement in map(str.strip, statements.split(";")):
            move = parse_move(statement, state)
            assert write_move(move) == statement
            assert move_text(move, "Ann").endswith(".")
            seen.add(type(move))
    assert seen == {*moves.Move.__subclasses__(), *moves.TurnMove.__subclasses__()} - {moves.TurnMove}


@pytest.mark.parametrize(("game", "statements"), GAMES, ids=["board", "cards"])
def test_no_jumble_of_moves_and_corrections_breaks_the_engine(game, statements):
    random, first = Random(0), played(game)
    pool = [parse_move(statement.strip(), first) for statement in statements.split(";")]
    pool += [moves.Overrule(move) for move in pool if isinstance(move, moves.TurnMove)]
    for _ in range(150):
        state, accepted = first, []
        for _ in range(60):
            legal = legal_moves(state).moves
            assert legal or state.winner
            move = random.choice(legal if legal and random.random() < 0.3 else pool)
            result = apply(state, move)
            if isinstance(result, Refusal):
                assert move not in legal
                assert refusal_text(result)
            else:
                state = result
                accepted.append(move)
                assert min(player.hand for player in state.players) >= 0
        assert replay(write_script(first.setup, accepted)).state == state


names = st.text(
    st.sampled_from("aB1 ,.:|#?'\"\\[]{}\u00e9\u2018\u2019\u201c\u00a0\U0001f600"), min_size=1, max_size=6
)


@given(
    st.lists(
        names.filter(str.strip) | st.sampled_from(["on", "by", "out", "laid", "for", "a:2"]),
        min_size=3,
        max_size=3,
        unique_by=name_key,
    )
)
def test_any_name_survives_a_script(chosen):
    first, second, third = chosen
    setup = Setup("cards", (Entrant(first, 2, seat=2, colour="red"), Entrant(second, hand=5)))
    card = parse_move("discard r1", played(CARDS)).cards[0]
    listed = (
        moves.Join(Entrant(third), first),
        moves.Add(card, first, 0),
        moves.PickUp(card, second, 1, card),
        moves.Discard((card,), first, second),
        moves.Discard((card,), first),
        moves.EndRound(first, (second, third)),
        moves.TakeBackLevel(third),
        moves.Reseat((third, first, second)),
    )
    script = parse_script(write_script(setup, listed))
    assert (script.setup.players, script.moves) == (setup.players, listed)


def test_a_later_header_statement_adds_to_an_earlier_one():
    ann = played(CARDS, "start Ann level 2 hand 6; start Ann level 7").player("Ann")
    assert (ann.level, ann.hand) == (7, 6)


@pytest.mark.parametrize("word", ["'run3, run3'", "'run3 run3'", "'2 x run 3'", "'Run 3  +  Run 3'"])
def test_a_quoted_level_is_one_level(word):
    assert str(played(CARDS, f"levels 1 {word}" + " run7" * 7).level_of("Ann")) == "run3+run3"


def test_a_script_as_people_type_it():
    clean = (
        "edition cards\nplayers 'Mary Lou:2' Ben\nlevels 2 run3+run3"
        + " run7" * 7
        + "\nlay r4 g5 J=6 | y1 y2 y3\nadd r7 'Mary Lou.1'"
    )
    typed = (
        "\ufeff# Sunday\r\n\r\n  PLAYERS\t\u201cMary Lou:2\u201d, Ben  \r\nEdition Cards # the new box\r\n"
        "levels 2 2x run3, Run 7, 1 x run7"
        + ", run7" * 5
        + '\rLay 4r, green 5, j = 6|Y1 y2 y3\r\nadd red 7 "mary lou".1\r\n'
    )
    assert replay(typed) == replay(clean)


@pytest.mark.parametrize(
    ("script", "line", "cause"),
    [
        ("", 1, "'edition'"),
        ("edition cards; discard r1", 2, "'players'"),
        ("edition poker; players A B", 1, "not an edition"),
        ("editoin cards; players A B", 1, "'editoin' is not a statement"),
        ("edition cards; players Ann", 2, "2 to 6 players"),
        ("edition cards; players Ann ann", 2, "two players are called"),
        ("edition cards; players Ann:3 Ben", 2, "side"),
        ("edition cards; players O'Brien Ben", 2, "quotation mark"),
        ("edition board; players A B; roll 1 2", 3, "'track'"),
        ("edition board; players A B; track draw1", 3, "28 actions"),
        (f"format 2; {CARDS}", 1, "update"),
        (f"{CARDS}; edition cards", 3, "already given"),
        (f"{CARDS}; {TRACK}", 3, "only the board game"),
        (f"{CARDS}; start Ann field 3", 3, "'field'"),
        (f"{CARDS}; start Ann level 9", 3, "from 1 to 8"),
        (f"{CARDS}; start Ann level", 3, "with its value"),
        (f"{CARDS}; levels 1 run3", 3, "8 levels"),
        (f"{CARDS}; seat Ann 1; seat Ben 1", 4, "seat 1"),
        (f"{CARDS}; ; # note; dance", 5, "not a statement"),
        (f"{CARDS}; skip Zoe", 3, "not a player"),
        (f"{CARDS}; discard k7", 3, "not a colour"),
        (f"{CARDS}; discard J1-5", 3, "no card J1-5"),
        (f"{CARDS}; discard", 3, "like: discard"),
        (f"{CARDS}; lay r1 r2 r3 |", 3, "no cards"),
        (f"{CARDS}; add r1 Ann", 3, "like: add"),
        (f"{CARDS}; roll 1 2", 3, "not part of the edition"),
        (f"{CARDS}; discard r1; start Ann level 2", 4, "header"),
        (f"{CARDS}; discard" + " r1" * 2000, 3, "5000 characters"),
        (f"{BOARD}; start Ann field 3; start Ben field 3", 6, "two towers"),
        (f"{BOARD}; roll 0 7", 5, "a die must be"),
        (f"{BOARD}; roll 1 2; move 28", 6, "a field must be"),
        (f"{BOARD}; skip Ben", 5, "not part of the edition"),
        (f"{BOARD}; discard S", 5, "no card S"),
        (
            f"edition board; players A:2 B; {TRACK}; start A level 2; roll 1 2; move 1; lay r1 g1",
            7,
            "levels 2",
        ),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_a_malformed_script_is_bad_input_with_its_line(script, line, cause):
    with pytest.raises(BadInputError, match=f"^line {line}: .*{cause}"):
        replay(script.replace(";", "\n"))
