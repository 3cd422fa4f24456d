"""What the screens make of a taught board and its seats."""

from math import dist

import pytest
from msgspec.structs import replace

from companion.rules import Step, moves, parse_cards
from companion.sim.scene import PileCard, Scene, SeatScene
from companion.sim.studio import Setup, Studio
from companion.store.profiles import load_table
from companion.table.geometry import middle
from tools.box_taps import new_game
from tools.still_camera import StillCamera

BY_TOUCH = "Cy plays by touch"


@pytest.fixture(scope="module")
def studio():
    return Studio(Setup(seats=2))


@pytest.fixture(scope="module")
def table(studio):
    return replace(studio.profile(), name="home")


def game(table, more=""):
    return (
        f"edition board\nplayers Ann Ben\ntrack {' '.join(table.actions)}\n"
        f"seat Ann 1 red\nseat Ben 2 blue\nstart Ann field 2\nstart Ben field 20\n{more}"
    )


def scene(red, dice=()):
    turned_up = SeatScene(1, (), (PileCard(parse_cards("g9")[0], 0),))
    return Scene((SeatScene(1), turned_up), dice=dice, track={"red": (red,), "blue": (20,)})


@pytest.fixture
def tower_foul(resume, studio, table):
    """Ann rolls 3 and 5 on field 2, and her tower is seen on field 16."""
    camera = StillCamera(studio.picture(scene(2)))
    finger = resume(game(table), camera=camera, table=table)
    finger.wait(lambda: finger.game.snapshot.view)
    camera.show(studio.picture(scene(2, (3, 5))))
    finger.wait(lambda: finger.game.state.step is Step.MOVE)
    camera.show(studio.picture(scene(16, (3, 5))))
    finger.read("Foul")
    return finger


def test_a_misread_tower_is_put_on_its_field(tower_foul):
    tower_foul.tap("The camera misread", "back")
    assert tower_foul.sees("Foul")
    tower_foul.tap("The camera misread", "field 7")
    assert not tower_foul.game.ruling.fouls
    assert tower_foul.game.state.player("Ann").field == 7
    assert not any(isinstance(move, moves.Overrule) for move in tower_foul.game.ruling.provisional)


def test_with_misread_dice_the_tower_stays(tower_foul):
    tower_foul.tap("The camera misread", "The dice")
    assert not tower_foul.game.ruling.fouls
    assert tower_foul.game.state.player("Ann").field == 16


def test_a_misplaced_tower_fills_its_picture(tower_foul):
    from companion.ui.kit.picture import PictureView

    tower_foul.wait(lambda: any(each.photo for each in tower_foul.widgets(PictureView)))
    [picture] = tower_foul.widgets(PictureView)
    [culprit] = picture.cards
    assert dist(picture.on_screen(middle(culprit.outline)), picture.center) < 3
    left, top = picture.on_screen((0, 0))
    right, bottom = picture.on_screen(picture.photo.size)
    assert max(left - picture.x, bottom - picture.y, picture.right - right, picture.top - top) < 1


@pytest.mark.parametrize(("turn", "step"), [(1, 7), (1j, 14), (-1, 21), (-1j, 0)])
def test_the_drawn_track_starts_where_the_taught_one_does(window, table, turn, step):
    from companion.ui.screens.track import start_step

    def turned(point):
        at = complex(*point) * turn
        return at.real, at.imag

    assert start_step(table.places.moved(turned).track) % 28 == step


def test_a_player_without_a_taught_seat_is_told_and_gets_one(switch_on, studio, table):
    finger = switch_on(StillCamera(studio.empty()), table)
    new_game(finger)
    assert not finger.sees("by touch")
    finger.tap("Add a player")
    finger.type("Cy")
    assert finger.sees(BY_TOUCH)
    finger.tap("Seats and piles", "Seats +", "Done")
    assert len(load_table("home").places.seats) == 3
    assert finger.button("Cy")
    assert not finger.sees(BY_TOUCH)


def test_a_player_who_joins_without_a_taught_seat_is_told(resume, studio, table):
    finger = resume(game(table), camera=StillCamera(studio.picture(scene(2))), table=table)
    finger.tap("menu", "Seats", "Add a player")
    finger.type("Cy")
    assert finger.sees(BY_TOUCH)


def test_without_a_camera_no_seat_is_missed(switch_on, table):
    finger = switch_on(table=table)
    new_game(finger)
    finger.tap("Add a player")
    finger.type("Cy")
    assert not finger.sees(BY_TOUCH)
