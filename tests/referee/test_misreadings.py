"""What the camera overlooks or imagines for a while brings no false foul and no wrong move."""

from dataclasses import replace
from itertools import count

from companion.referee.ruling import Wait
from companion.rules import parse_card, parse_cards, refusals, write_move
from companion.sim.scene import Lie, SpotKind, TableSpot
from companion.table.table_view import LyingDie
from companion.table.view import Reading, SeenCard, SeenDie
from tests.referee.tables import BOARD, CARDS, Table, after_a_lap


def flawless(view):
    return view


def without_tower(colour):
    def misread(view):
        track = {each: fields for each, fields in view.stones.track.items() if each != colour}
        return replace(view, stones=replace(view.stones, track=track))

    return misread


def test_a_field_that_was_only_guessed_proves_no_foul_of_the_next_player():
    table = Table(BOARD)
    table.roll(6, 1)
    table.stones("Ann", 7)
    table.misread = without_tower("red")
    table.stones("Ann", 12)
    table.put("Ann", "r1")
    table.roll(4, 4)
    table.stones("Ben", 11)
    table.put("Ben", "g1")
    assert not table.fouls
    assert table.state.player("Ben").field == 11


def test_a_tower_that_is_overlooked_on_an_again_field_is_followed_to_its_next():
    table = Table(BOARD + "start Ann field 4")
    table.roll(4, 1)
    table.stones("Ann", 5, 8)
    table.misread = without_tower("red")
    table.stones("Ann", 8)
    table.put("Ann", "r1")
    table.roll(2, 3)
    table.misread = flawless
    table.stones("Ann", 10)
    table.put("Ann", "r2")
    assert table.log == "roll 4 1; move 8; discard r1; roll 2 3; move 10; discard r2"
    assert table.quiet


def test_a_third_die_that_comes_with_the_second_leaves_the_roll_unproven():
    table = Table(BOARD)
    table.roll(2)
    table.misread = lambda view: replace(
        view, dice=(*view.dice, *(LyingDie(SeenDie(1, (0, 0), 16, 0.9), d.since) for d in view.dice[1:]))
    )
    table.change(dice=(2, 5))
    table.stones("Ann", 2)
    table.put("Ann", "r1")
    assert table.log == "roll ?; move 2; discard r1"
    assert table.quiet


def test_a_die_of_the_last_turn_that_is_found_late_is_no_new_roll():
    table = Table(BOARD)
    table.roll(2)
    table.stones("Ann", 2)
    table.put("Ann", "r1")
    table.change(dice=(2, 5))
    table.roll()
    table.stones("Ben", 4)
    table.put("Ben", "g1")
    assert table.log.endswith("discard r1; roll ?; move 4; discard g1")
    assert table.quiet


def test_a_phantom_does_not_take_the_place_of_a_joker_on_a_second_line():
    def with_phantom(view):
        first, *others = view.seats[0].groups
        outline = tuple((x - 20, y) for x, y in first.cards[0].outline)
        phantom = SeenCard((Reading(parse_card("v8"), 0.5),), outline, 0.6, openness=0.2)
        seat = replace(view.seats[0], groups=(replace(first, cards=(phantom, *first.cards)), *others))
        return replace(view, seats=(seat, *view.seats[1:]))

    table = Table(CARDS + "start Ann level 5")
    table.lay("Ann", "y1 b2 v3 v4 J y6 v7")
    table.put("Ann", "r1")
    table.tidy("Ann", 0, lie=Lie.WRAPPED)
    table.misread = with_phantom
    table.put("Ben", "g1")
    assert table.log == "lay y1 b2 v3 v4 J y6 v7; discard r1; discard g1"


def test_a_pile_that_was_covered_before_the_level_was_laid_hid_no_discard():
    table = Table(CARDS)
    for name, card in (("Ann", "r2"), ("Ben", "g2"), ("Cy", "b2")):
        table.put(name, card)
    table.change(glasses=(TableSpot(SpotKind.PILE, 0),))
    table.look()
    table.change(glasses=())
    table.lay("Ann", "r3 g4 b5", "y10 o11 v12")
    table.put("Ben", "r1")
    assert table.foul.player == "Ann"


def test_frames_that_were_lost_before_the_level_was_laid_hid_no_turns():
    table = Table(CARDS)
    table.lay("Ann", "r3 g4 b5")
    table.lay("Ann", "r3 g4 b5", "y10 o11 v12")
    table.put("Ben", "r1")
    assert table.state.turn == "Ann"


def test_a_tower_that_is_overlooked_once_is_looked_for_again():
    table = Table(BOARD)
    table.roll(1, 2)
    misreadings = [without_tower("red")] * 2
    table.misread = lambda view: (misreadings.pop() if misreadings else flawless)(view)
    table.stones("Ann", 2)
    assert table.state.player("Ann").field == 2


def test_each_roll_goes_to_its_turn_while_a_tower_is_out_of_sight():
    table = Table(BOARD)
    table.roll(1, 2)
    table.misread = without_tower("red")
    table.stones("Ann", 2)
    table.put("Ann", "r1")
    table.roll(6, 1)
    table.stones("Ben", 4)
    table.put("Ben", "g1")
    shown = map(write_move, table.ruling.provisional)
    assert ([move for move in shown if "roll" in move], table.log) == (["roll 1 2", "roll 6 1"], "")


def test_a_joker_that_is_added_where_another_groups_joker_lay_is_new():
    def side_by_side(view):
        """One fan after the other, so that a longer first group pushes the second along."""
        places = count(0, 20)

        def moved(card):
            left = next(places) - card.outline[0][0]
            return replace(card, outline=tuple((x + left, y) for x, y in card.outline))

        groups = tuple(replace(each, cards=tuple(map(moved, each.cards))) for each in view.seats[0].groups)
        return replace(view, seats=(replace(view.seats[0], groups=groups), *view.seats[1:]))

    table = Table(CARDS)
    table.misread = side_by_side
    table.lay("Ann", "y1 g2 g3", "J g4 b5")
    table.put("Ann", "r1")
    table.lay("Ben", "r7 g8 b9", "y11 o12 v13")
    table.blind = True
    table.lay("Ann", "y1 g2 g3 J", "J g4 b5")
    table.blind = False
    table.look()
    table.put("Ben", "g1")
    assert table.log.endswith("add J=4 Ann.1; discard g1")


def test_a_card_soon_after_a_discard_that_was_seen_late_is_the_next_players():
    table = after_a_lap()
    table.change(glasses=(TableSpot(SpotKind.PILE, 0),))
    table.put("Ann", "r2")
    table.draw()
    table.rest(5)
    table.change(glasses=())
    table.lay("Ann", "r3 g4 b5 o6", "y10 o11 v12")
    table.put("Ben", "g2")
    assert (table.foul.player, type(table.foul.refusal)) == ("Ben", refusals.NotLaid)


def test_a_level_that_stays_half_hidden_after_its_turn_is_waited_for():
    table = Table(CARDS)
    table.lay("Ann", "r3 g4 b5")
    table.change(glasses=(TableSpot(SpotKind.GROUP, 0, 1),))
    table.lay("Ann", "r3 g4 b5", "y10 o11 v12")
    table.put("Ann", "r1")
    assert (table.ruling.waiting.what, table.ruling.waiting.player) == (Wait.UNCLEAR_CARD, "Ann")
    table.change(glasses=())
    assert (table.state.player("Ann").laid, table.ruling.waiting.what, table.quiet) == (True, Wait.PLAY, True)


def test_jokers_that_go_far_to_a_second_line_are_not_counted_twice():
    def second_line_far_off(view):
        def moved(card):
            return replace(card, outline=tuple((x + 200 * view.px_per_mm, y) for x, y in card.outline))

        def placed(group):
            far = len(view.seats[0].groups) > 1 and any(seen.card.is_joker for seen in group.cards)
            return replace(group, cards=tuple(map(moved, group.cards))) if far else group

        groups = tuple(map(placed, view.seats[0].groups))
        return replace(view, seats=(replace(view.seats[0], groups=groups), *view.seats[1:]))

    table = Table(CARDS + "start Ann level 5")
    table.misread = second_line_far_off
    table.lay("Ann", "v5 v6 y7 g8 y9 v10 J J")
    for name, card in (("Ann", "r1"), ("Ben", "g1"), ("Cy", "b1")):
        table.put(name, card)
    table.tidy("Ann", 0, lie=Lie.WRAPPED)
    table.tidy("Ann", 0, cards=parse_cards("v5 v6 y7 g8 y9 v10 J J g13"))
    table.put("Ann", "r2")
    assert table.log.endswith("discard b1; add g13 Ann.1; discard r2")
