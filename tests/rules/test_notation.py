import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.errors import BadInputError
from companion.rules.cards import COLOURS, JOKER, MASTER_CARDS, MASTER_JOKERS, NUMBERS, SKIP, Card, Colour
from companion.rules.levels import Kind, Level, Part
from companion.rules.notation import parse_cards, parse_level, parse_seen_cards, write_cards

numbers, colours = st.sampled_from(NUMBERS), st.sampled_from(Colour)
cards = st.one_of(
    st.tuples(colours, numbers).map(lambda printed: Card(*printed)),
    st.sampled_from([JOKER, SKIP, *MASTER_CARDS, None]),
    st.builds(Card.declared, st.sampled_from([JOKER, *MASTER_JOKERS]), numbers | colours),
)
parts = st.builds(Part, st.sampled_from(Kind), st.integers(2, 15))


@given(
    st.lists(cards, max_size=8),
    st.sampled_from([str, str.upper, str.lower]),
    st.sampled_from([" ", ",", " , "]),
)
def test_cards_read_back_in_any_case_and_spacing(written, case, gap):
    assert parse_seen_cards(case(write_cards(written)).replace(" ", gap)) == tuple(written)


@given(st.lists(parts, min_size=1, max_size=8))
def test_levels_read_back(listed):
    assert parse_level(str(Level(tuple(listed)))) == Level(tuple(listed))


@given(st.text("rgjJs=?x+-0159 ,setun\u00b2\u0663", max_size=12))
def test_any_text_is_read_or_is_bad_input(text):
    for parse, write in ((parse_seen_cards, write_cards), (parse_level, str)):
        try:
            read = parse(text)
        except BadInputError as error:
            assert "\n" not in str(error)
        else:
            assert parse(write(read)) == read


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("7r 8G, 9 blue", "r7 g8 b9"),
        ("Red 7 purple 8 k1", "r7 v8 k1"),
        ("joker, j = 9, J=Red, skip", "J J=9 J=r S"),
        ("r07\u00a0g8;b9", "r7 g8 b9"),
        ("j6-10=7 take", "J6-10=7 Take"),
    ],
)
def test_cards_as_people_type_them(typed, meant):
    assert write_cards(parse_cards(typed)) == meant


@pytest.mark.parametrize("typed", ["2x run3+color4", "2 \u00d7 RUN 3, colour 4", " run3 run3 + Colour4 "])
def test_levels_as_people_type_them(typed):
    assert str(parse_level(typed)) == "run3+run3+colour4"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("r16", "number '16'"),
        ("J=0", "number '0'"),
        ("r" + "9" * 5000, "no card has the number"),
        ("k7", "'k' is not a colour"),
        ("J=k", "'k' is not a colour"),
        ("r7 8", "'8' is not a card"),
        ("S=4", "not a card"),
        ("?", "must be named"),
    ],
)
def test_a_bad_card_is_named(typed, cause):
    with pytest.raises(BadInputError, match=cause):
        parse_cards(typed, COLOURS)


@pytest.mark.parametrize(
    "typed", ["", "set3+", "+set3", "set", "set1", "run16", "0x set2", "9x set2", "flush5"]
)
def test_bad_levels(typed):
    with pytest.raises(BadInputError):
        parse_level(typed)
