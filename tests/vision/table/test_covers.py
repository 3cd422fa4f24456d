from dataclasses import replace

import pytest

from benchmarks.full_tables import taught_deck
from companion.rules.notation import parse_cards
from companion.sim.deck_design import PICTURES
from companion.sim.scene import Arm, Scene, SpotKind, TableSpot
from companion.sim.studio import Setup, Studio
from companion.table.outlines import contains
from companion.table.table_view import PictureFlaw
from companion.vision.table.reader import TableReader
from tests.vision.table.tables import (
    BOARD_TABLE,
    CARD_TABLE,
    ROUND,
    TURN,
    Furniture,
    Table,
    cards_in,
    groups,
    tops,
)


@pytest.mark.parametrize("seed", [0, 2, 10], ids=["wood", "coarse cloth", "checked cloth"])
def test_a_pile_under_an_arm_is_unknown_and_not_empty(seed):
    table = Table(replace(CARD_TABLE, seed=seed))
    view = table.read(
        replace(ROUND, arms=(Arm(2, TableSpot(SpotKind.PILE, 2)), Arm(0, TableSpot(SpotKind.PILE, 0))))
    )
    assert tops(view)[::2] == ["unknown", "unknown"]
    assert groups(view.seats[1]) == ["b1 b2 b7 b11"]


def test_an_arm_resting_on_a_group_hides_it_and_changes_nothing():
    table = Table()
    before = table.read(ROUND)
    resting = replace(ROUND, arms=(Arm(1, TableSpot(SpotKind.GROUP, 1)),))
    for table.seconds in (1, 11):
        view = table.read(resting)
        assert (view.seats[1].groups, view.seats[1].lone, view.seats[1].hidden) == ((), (), True)
        assert view.hides(before.seats[1].groups[0].cards[0].outline)
        assert groups(view.seats[0]) == groups(before.seats[0])
    assert cards_in(table.read(ROUND)) == cards_in(before)


@pytest.mark.parametrize("over", [TableSpot(SpotKind.PILE, 2), TableSpot(SpotKind.DRAW)])
def test_cards_in_a_hand_are_never_reported(over):
    view = Table().read(replace(ROUND, arms=(Arm(2, over, parse_cards("r10 g10 y10")),)))
    assert "10" not in str(cards_in(view))


@pytest.mark.parametrize("seed", [0, 6, 7, 10])
def test_a_glass_hides_the_group_that_it_stands_on(seed):
    view = Table(replace(CARD_TABLE, seed=seed)).read(replace(ROUND, glasses=(TableSpot(SpotKind.GROUP, 1),)))
    assert (view.seats[1].groups, view.seats[1].hidden) == ((), True)
    assert not view.seats[0].hidden


def test_the_picture_on_a_card_is_no_glass():
    design = replace(PICTURES, seed=400_000)
    studio = Studio(Setup(board=False, seed=1, design=design))
    view = TableReader(studio.profile(), taught_deck(design)).read(studio.picture(ROUND))
    assert (tops(view), view.hidden) == (["g13", "y14", "empty", "v15"], ())


def test_glare_on_a_group_is_pointed_at_and_nothing_is_guessed():
    table, spot = Table(), TableSpot(SpotKind.GROUP, 0, 1)
    view = table.read(replace(ROUND, glare=(spot,)))
    [advice] = view.advice
    assert (advice.flaw, advice.seat) == (PictureFlaw.GLARE, 0)
    assert contains(advice.outline, table.studio.locate(ROUND, spot))
    assert "v12" not in str(cards_in(view))


def test_dice_that_an_arm_covered_are_not_freshly_rolled():
    table = Table(BOARD_TABLE)
    table.read(TURN)
    assert len(table.read(replace(TURN, arms=(Arm(0, TableSpot(SpotKind.DICE)),))).dice) < 2
    assert [lying.since for lying in table.read(TURN).dice] == [0, 0]


@pytest.mark.parametrize("roll", [1, 7, 9, 13])
def test_a_dark_die_with_its_shadow_is_no_cover(roll):
    view = Table(Furniture(seats=4, board=True, seed=200_000)).read(Scene(dice=(2, 6), rolls=roll))
    assert (sorted(lying.die.value for lying in view.dice), view.hidden) == ([2, 6], ())


def test_a_tower_under_an_arm_is_hidden_and_not_gone():
    stones = Table(BOARD_TABLE).read(replace(TURN, arms=(Arm(0, TableSpot(SpotKind.FIELD, index=4)),))).stones
    assert 4 in stones.hidden_fields
    assert "red" not in stones.track


def test_a_phone_put_on_a_group_hides_it_however_long_it_lies_there():
    table = Table()
    card = table.read(ROUND).seats[1].groups[0].cards[1]
    picture, (x, y) = table.studio.picture(ROUND).copy(), map(round, card.at)
    picture[y - 100 : y + 140, x - 95 : x + 95] = 20
    for seconds in (1, 300, 600):
        assert table.reader.read(picture, seconds).hides(card.outline)


def test_a_glass_that_is_left_standing_becomes_part_of_the_table():
    table, scene = Table(), replace(ROUND, glasses=(TableSpot(SpotKind.SEAT, 2),))
    assert table.read(scene).seats[2].hidden
    table.seconds = 300
    assert table.read(scene).hidden == table.read(ROUND).hidden == ()


def test_someone_leaning_over_half_the_table_hides_it():
    table = Table()
    table.read(ROUND)
    picture = table.studio.picture(ROUND).copy()
    picture[:750] = (120, 60, 30)
    view = table.reader.read(picture, 1)
    assert (view.seats[0].hidden, tops(view)[0]) == (True, "unknown")
