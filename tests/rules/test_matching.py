from random import Random

import pytest

from companion.rules import faults
from companion.rules.cards import COLOURS, JOKER, MASTER_JOKERS, NUMBER_CARDS, SKIP, Card, Colour
from companion.rules.groups import Group, meanings
from companion.rules.levels import Kind, Level, Part
from companion.rules.matching import Fit, check_level, is_level, level_faults, ways_to_fill
from companion.rules.notation import parse_card, parse_cards, parse_level, write_cards
from companion.wording.levels import fault_text, fit_text
from tests.rules import oracle


def layout(level, groups):
    return parse_level(level), [parse_cards(group) for group in groups.split("|")]


def near_group(random, part):
    """A right group, then spoiled a little: purely random cards would hardly ever be valid."""
    size = part.size + random.choice([0, 0, 0, 0, 0, 1, 1, -1])
    low, colour = random.randint(1, 16 - size), random.choice(COLOURS)
    cards = [
        Card(colour, random.randint(1, 15))
        if part.kind is Kind.COLOUR
        else Card(random.choice(COLOURS[:2]), low + place * (part.kind is Kind.RUN))
        for place in range(size)
    ]
    for place in random.sample(range(size), min(size, random.choice([0, 1, 1, 2, 3]))):
        joker = random.choice([JOKER] * 9 + list(MASTER_JOKERS))
        declared = joker.declared(random.choice([cards[place].number] * 4 + [colour, random.randint(1, 15)]))
        cards[place] = random.choice([joker] * 20 + [declared] * 4 + [SKIP, *random.sample(NUMBER_CARDS, 2)])
    return tuple(random.choice([cards, cards[::-1], random.sample(cards, size)]))


def test_verdicts_and_orders_agree_with_brute_force():
    random, valid = Random(0), 0
    for _ in range(1500):
        parts = [Part(random.choice(list(Kind)), random.randint(2, 5)) for _ in range(random.randint(1, 4))]
        level, joker_groups = Level(tuple(parts)), random.random() < 0.8
        laid = random.choice([parts] * 18 + [parts[1:], parts + parts[:1]])
        groups = [near_group(random, part) for part in laid]
        random.shuffle(groups)
        order, result = (
            oracle.first_order(level, groups, joker_groups),
            check_level(level, groups, joker_groups=joker_groups),
        )
        assert (
            is_level(level, groups, joker_groups=joker_groups)
            == isinstance(result, Fit)
            == (order is not None)
        )
        assert bool(ways_to_fill(level, groups, joker_groups=joker_groups)) == (order is not None)
        if order is None:
            assert fault_text(result)
            assert (
                not isinstance(result, faults.CardFault) or groups[result.group][result.index] == result.card
            )
        else:
            valid += 1
            assert [result.parts[number] for number in order] == parts
            assert fit_text(level, result)
            assert not level_faults(level, groups, joker_groups=joker_groups)
    assert 300 < valid < 1200


def test_meanings_and_additions_agree_with_brute_force():
    random = Random(1)
    for _ in range(600):
        kind = random.choice(list(Kind))
        cards = near_group(random, Part(kind, random.randint(2, 7)))
        found, possible = meanings(cards, kind), oracle.readings(cards, kind)
        read = {
            tuple(sorted(card.colour if kind is Kind.COLOUR else card.number for card in g.cards))
            for g in found
        }
        # Only a joker's place in a run narrows the meanings down, and then to one.
        assert read == possible or (kind is Kind.RUN and len(read) == 1 and read < possible)
        for group in found[:1]:
            for card in random.sample(NUMBER_CARDS, 20):
                assert isinstance(group.add(card), Group) == bool(oracle.readings((*group.cards, card), kind))


@pytest.mark.parametrize(
    ("cards", "spans"),
    [
        ("J g5 b6", [(4, 6)]),
        ("g5 b6 J", [(5, 7)]),
        ("y12 y11 J", [(10, 12)]),
        ("J J r7", [(5, 7)]),
        ("r7 J J", [(7, 9)]),
        ("r4 b6 J", [(4, 6)]),
        ("r14 g15 J", [(13, 15)]),
        ("J r1 g2", [(1, 3)]),
        ("r7 g8 J=6", [(6, 8)]),
        ("J=4 J J", [(4, 6)]),
        ("r4 J b5", [(3, 5), (4, 6)]),
        ("r14 J J", [(12, 14), (13, 15)]),
        ("r6 g7 J1-5", [(5, 7)]),
        ("r8 g9 J1-5", []),
        ("r1 r2 r3 r4 r5 r6 r7 r8 r9 r10 r11 r12 r13 r14 J J", [(1, 15)]),
        ("r1 r2 r3 r4 r5 r6 r7 r8 r9 r10 r11 r12 r13 r14 r15 J=3", []),
    ],
)
def test_what_a_run_with_jokers_spans(cards, spans):
    assert [(group.low, group.high) for group in meanings(parse_cards(cards), Kind.RUN)] == spans


@pytest.mark.parametrize(
    ("level", "groups", "fault", "group", "index", "words"),
    [
        ("set2+run4", "r2 g2 | r5 g6 b8 y9", faults.Gap, 1, 2, "needs a 7 between 6 and 8"),
        ("run4", "r1 g9 b10 y11", faults.Gap, 0, 0, "red 1 does not fit"),
        ("run3", "r4 J b7", faults.Gap, 0, 2, "too few jokers"),
        ("run3", "b1 r14 g15", faults.WrapsAround, 0, 0, "15 does not join 1"),
        ("run3", "J=5 r5 g6", faults.RepeatedNumber, 0, 0, "already has its 5"),
        ("set3+run3", "r4 g5 b6 | r9 g6 y6", faults.WrongNumber, 1, 0, "only the number 6"),
        ("colour4", "r1 o5 r9 J", faults.WrongColour, 0, 1, "only red"),
        ("set3", "r8 S g8", faults.NotForGroups, 0, 1, "Skip is never"),
        ("set3", "r8 g8 J=r", faults.WrongDeclaration, 0, 2, "number in a set"),
        ("run3", "r8 g9 J1-5", faults.JokerOutOfRange, 0, 2, "numbers that it shows"),
        ("run4", "r4 g5 b6", faults.TooShort, 0, None, "Add 3, 7 or a joker"),
        ("set3+run3", "r4 g5 b6", faults.MissingPart, None, None, "also needs a triple"),
        ("set3", "r4 g5 | r9 g9 b9", faults.ExtraGroup, 0, None, "one group too many"),
    ],
)
def test_a_fault_names_its_group_its_card_and_the_mend(level, groups, fault, group, index, words):
    found = check_level(*layout(level, groups))
    assert (type(found), found.group, found.index) == (fault, group, index)
    assert words in fault_text(found)


def test_the_player_chooses_between_ways_that_differ():
    level, groups = layout("run3+colour3", "r4 r5 r6 | g7 g8 g9")
    assert ways_to_fill(level, groups) == [(Kind.RUN, Kind.COLOUR), (Kind.COLOUR, Kind.RUN)]
    assert check_level(level, groups).groups[1].colour is Colour.GREEN
    assert check_level(level, groups, kinds=(Kind.COLOUR, Kind.RUN)).groups[0].colour is Colour.RED
    assert isinstance(check_level(level, groups, kinds=(Kind.SET, Kind.RUN)), faults.LevelFault)


def test_an_unclear_joker_comes_with_its_choices():
    unclear = check_level(*layout("set2+run3", "r2 g2 | r4 J b5")).unclear
    assert (unclear.group, unclear.index, unclear.meanings) == (1, 1, (3, 6))


@pytest.mark.parametrize(
    ("kind", "cards", "added", "result"),
    [
        (Kind.RUN, "r5 g6 b7", "y4 o3", "o3 y4 r5 g6 b7"),
        (Kind.RUN, "r13 g14 b15", "J", "J=12 r13 g14 b15"),
        (Kind.RUN, "r6 g7 b8", "J1-5", "J1-5=5 r6 g7 b8"),
        (Kind.SET, "r5 g5 J J J J", "b5", "r5 g5 J=5 J=5 J=5 J=5 b5"),
        (Kind.COLOUR, "r5 r9", "J11-15", "r5 r9 J11-15=r"),
    ],
)
def test_adding(kind, cards, added, result):
    (group,) = meanings(parse_cards(cards), kind)
    for card in parse_cards(added):
        group = group.add(card)
    assert write_cards(group.in_order) == result


def test_a_joker_on_a_run_open_at_both_ends_needs_its_end():
    (run,) = meanings(parse_cards("r5 g6 b7"), Kind.RUN)
    assert run.add(parse_card("J")) == faults.UnclearJoker(JOKER, (4, 8))
