"""A household's boxes: the first start, the set-up's ticks, and which deck and table a game gets."""

import shutil
from functools import partial
from pathlib import Path

import numpy as np
import pytest
from msgspec.structs import replace

from companion.camera.protocol import CameraError, CameraTrouble
from companion.cli.play import only_play
from companion.rules import parse_cards
from companion.sim.layouts import render_level
from companion.store.boxes import GameBox
from companion.store.profiles import DECKS, TABLES, load_deck, save_deck, save_table
from companion.store.settings import Settings, load_settings, save_settings
from companion.table.layout import Field
from companion.web.addresses import parse_listen_address
from tests.store.samples import deck, jpeg, table
from tests.web.client import ask
from tools.screenshots import SIZES, stops
from tools.still_camera import StillCamera

BOARD = GameBox(number=1, jokers=8, table="Board", level_lists={1: ("set4",)})
CARDS = GameBox(number=2, edition="cards", jokers=7, deck="Ours", table="Kitchen")
SECOND = GameBox(number=3, edition="cards", jokers=6, table="Garden", level_lists={1: ("run9",)})
BARE = np.full((600, 800, 3), 170, np.uint8)


@pytest.fixture
def household():
    levels = tuple(Field((5 * number, 30), 2) for number in range(1, 10))
    save_table(replace(table("Board"), places=replace(table().places, levels=levels)))
    save_table(table("Kitchen"))
    save_table(table("Garden"))
    save_deck(deck("Ours"))
    save_settings(Settings(boxes=(BOARD, CARDS, SECOND)))


def in_use(finger):
    finger.settle()
    preferences = finger.shell.services.preferences
    return preferences.box.number, preferences.deck.name, preferences.table and preferences.table.name


def checked(finger):
    checklist = finger.shell.page.checklist
    return [task.value for task in checklist.tasks if checklist.is_checked(task)]


def test_the_first_start_asks_for_the_language_the_box_and_its_jokers(play):
    finger = play("none")
    finger.tap("Deutsch", "Brettspiel", "8 Joker", "Beim Spielen erklären")
    assert finger.shell.page.checklist.tasks == ["board", "levels"]
    settings = load_settings().settings
    assert (settings.language, settings.guided, settings.boxes) == ("de", True, (GameBox(jokers=8),))
    finger.tap("Spielen", "Los", "Nur Level")
    assert finger.game.state.setup.jokers == 8
    assert play("none").button("Neues Spiel")


def test_a_first_start_that_is_put_off_asks_for_the_box_at_the_first_game(play):
    finger = play("none")
    finger.tap("English", "Board game", "9 jokers", "back", "back", "Later")
    assert not load_settings().settings.boxes
    finger = play("none")
    finger.tap("New game", "Card game 2016", "Another number -", "OK", "We know them", "Play", "Start")
    setup = finger.game.state.setup
    assert (setup.edition, setup.jokers, load_settings().settings.guided) == ("cards-2016", 3, False)


def test_the_first_releases_folder_resumes_its_game_and_asks_for_the_jokers_once(play, home):
    shutil.copytree(Path(__file__).parents[1] / "store/version1", home, dirs_exist_ok=True)
    stored = (home / "settings.json").read_text()
    (home / "settings.json").write_text(stored.replace('"de"', '"en"').replace("180", "0"))
    finger = play("none")
    assert in_use(finger) == (1, "Omas Karten", "Kitchen")
    assert finger.sees("Board game, round 1")
    finger.tap("New game", "Board game", "8 jokers", "back", "Board game", "Start")
    setup = finger.game.state.setup
    assert (setup.jokers, str(setup.level_list(1)[7]), setup.track[2]) == (8, "set5", "swap")


@pytest.mark.usefixtures("household")
def test_each_game_gets_its_own_boxs_deck_table_and_levels(play):
    finger = play("none")
    finger.tap("New game", "Card game (2)", "Start")
    setup = finger.game.state.setup
    assert (in_use(finger), setup.jokers, str(setup.level_list(1)[0])) == ((3, "level8", "Garden"), 6, "run9")
    garden = finger.game.snapshot.game_id
    finger.shell.go_home()
    finger.tap("New game", "Card game", "Start")
    assert (in_use(finger), str(finger.game.state.setup.level_list(1)[0])) == (
        (2, "Ours", "Kitchen"),
        "run3+run3",
    )
    finger.shell.go_home()
    finger.tap("Set-up", "Board game")
    assert in_use(finger) == (1, "level8", "Board")
    finger = play("none")
    assert in_use(finger) == (2, "Ours", "Kitchen")
    finger.tap("Set-up", "Board game", "back", "back", "Resume")
    assert in_use(finger) == (2, "Ours", "Kitchen")
    finger.game.resume(garden)
    finger.settle()
    assert in_use(finger) == (3, "level8", "Garden")


@pytest.mark.usefixtures("household")
def test_a_table_on_the_command_line_serves_only_the_boxes_that_it_fits(play):
    finger = play("none", None, "Garden")
    finger.tap("New game", "Board game")
    assert in_use(finger) == (1, "level8", "Board")
    finger.tap("back", "Card game")
    assert in_use(finger) == (2, "Ours", "Garden")
    assert load_settings().settings.boxes == (BOARD, CARDS, SECOND)


@pytest.mark.usefixtures("household")
def test_a_card_game_from_before_boxes_is_never_read_on_the_board(play, save_game):
    save_settings(Settings(boxes=(BOARD,)))
    save_game("edition cards-2016\nplayers Ann Ben\njokers 5\n")
    finger = play("none")
    assert in_use(finger) == (2, "level8", None)
    assert finger.shell.services.preferences.settings.boxes == (
        BOARD,
        GameBox(number=2, edition="cards-2016", jokers=5),
    )


@pytest.mark.usefixtures("household")
def test_a_box_whose_deck_is_damaged_still_plays_and_keeps_its_name(play):
    DECKS.locate("Ours").write_text("{")
    finger = play("none")
    finger.tap("New game", "Card game")
    assert finger.sees("Your deck cannot be opened")
    finger.tap("OK", "Start")
    assert (in_use(finger), load_settings().settings.box.deck) == ((2, "level8", "Kitchen"), "Ours")


@pytest.mark.usefixtures("household")
def test_a_box_is_renamed_and_removed_but_not_under_a_game(play):
    finger = play("none")
    finger.tap("Set-up", "Card game (2)", "this box", "Change the name")
    finger.type("Card Game")
    assert finger.sees("Another box has that name already.")
    finger.tap(
        *["backspace"] * 5, "Done", "back", "Play", "Start", "menu", "Set-up", "this box", "Remove this box"
    )
    assert finger.sees("A game with this box is under way")
    finger.shell.go_home()
    finger.tap("Set-up", "Card game", "this box", "Remove this box", "Remove")
    assert load_settings().settings.boxes == (BOARD, replace(SECOND, name="Card"))
    assert (in_use(finger), "Kitchen" in TABLES.taught()) == ((3, "level8", "Garden"), True)
    finger.tap("Set-up", "Add a box", "Card game", "7 jokers")
    assert in_use(finger) == (4, "level8", None)


@pytest.mark.usefixtures("household")
def test_a_box_is_offered_only_the_tables_of_its_kind(switch_on):
    finger = switch_on(StillCamera(BARE))
    finger.tap("Set-up", "Card game", "Seats and piles")
    assert [name for name in TABLES.taught() if finger.button(f"Table: {name}")] == ["Garden", "Kitchen"]


def test_a_tick_needs_a_check_and_lapses_with_what_was_checked(switch_on):
    save_settings(Settings(boxes=(GameBox(edition="cards"),)))
    finger = switch_on(camera := StillCamera(BARE))
    finger.tap("Set-up", "Card game", "Camera", "Later", "Deck", "Check the picture")
    assert not finger.button("Yes, that is right")
    finger.tap("Later", "Level card", "Later")
    assert (checked(finger), finger.shell.page.checklist.following) == ([], "seats")
    camera.show(render_level([parse_cards("r8 g8 y8")], seed=1))
    finger.tap("Camera", "Check the picture", "Done", "Deck", "Check the picture", "Yes, that is right")
    assert checked(finger) == ["camera", "deck"]
    finger.shell.services.camera = "usb"
    assert checked(finger) == ["deck"]


def test_without_a_camera_the_set_up_shrinks_to_what_is_entered_by_touch(switch_on):
    class Unplugged(StillCamera):
        def picture(self):
            raise CameraError(CameraTrouble.MISSING)

    save_settings(Settings(boxes=(GameBox(edition="cards"),)))
    finger = switch_on(Unplugged(BARE))
    finger.tap("Set-up", "Card game", "Camera", "We have no camera")
    assert (finger.shell.page.checklist.tasks, load_settings().settings.camera) == (["levels"], "none")


def test_blank_levels_get_no_tick_and_are_copied_one_after_the_other(switch_on):
    save_settings(Settings(boxes=(GameBox(),)))
    finger = switch_on()
    finger.tap("Set-up", "Board game", "Level card")
    assert not finger.button("Matches my card")
    finger.tap("Copy the missing levels", "3", "Done", "4", "Done", "back", "Later")
    assert finger.sees("Not checked. Levels known: 3 of 8")
    finger.tap("Level card", "Copy the missing levels", "5", "Done", "6", "Done", "7", "Done", "8", "Done")
    finger.tap("Matches my card")
    assert checked(finger) == ["levels"]
    assert load_settings().settings.box.level_lists[1][1:] == (
        "set2+set2+set3",
        *(f"set{n}" for n in range(3, 9)),
    )


def test_the_level_cards_picture_is_enlarged_turned_and_kept_for_the_next_level(switch_on):
    from companion.ui.kit.picture import PictureView

    def shown():
        photo = next(finger.widgets(PictureView)).photo
        return np.frombuffer(photo.rgba, np.uint8).reshape(*photo.pixels[::-1], 4)[..., 0]

    picture = np.zeros((1000, 2000, 3), np.uint8)
    picture[100:500, 1400:1600] = 255
    save_settings(Settings(boxes=(GameBox(),)))
    finger = switch_on(StillCamera(picture))
    finger.tap("Set-up", "Board game", "Level card", "Copy the missing levels")
    assert not list(finger.widgets(PictureView))
    finger.tap("Take the picture")
    finger.touch_picture((1600, 300))
    finger.tap("turn the picture", "3", "Done")
    assert finger.sees("Level 4")
    assert (shown().shape, shown()[:190].min(), shown()[210:].max()) == ((400, 400), 255, 0)


def test_a_phones_picture_of_the_level_card_appears_beside_the_editor(offscreen, use):
    from companion.ui.kit.picture import PictureView

    save_settings(Settings(boxes=(GameBox(),)))
    finger = use(partial(only_play, "none", share=parse_listen_address("127.0.0.1:0")))
    finger.tap("Set-up", "Board game", "Level card", "level 5", "From a phone")
    link = finger.shell.services.share.invitation().phones
    assert ask(link, "level-card", jpeg(200, 300)).status == 200
    finger.read("Level 5")
    assert next(finger.widgets(PictureView)).photo.size == (200, 300)


@pytest.mark.usefixtures("household")
def test_a_level_is_checked_with_the_deck_of_the_box_that_it_is_from(switch_on):
    save_deck(replace(load_deck("level8"), name="Ours"))
    finger = switch_on(StillCamera(BARE))
    finger.tap("Check a level", "Card game")
    assert (in_use(finger)[1], str(finger.shell.page.seen.level)) == ("Ours", "run3+run3")


def test_the_settings_for_speech_and_help(switch_on):
    save_settings(Settings(explained=("turn",)))
    finger = switch_on()
    finger.tap("Settings", "Everything", "Gentle: a hint in place of a foul", "Explain the game as we play")
    finger.tap("Phones may ask what a level still needs")
    assert load_settings().settings == Settings(
        speech="everything", gentle=True, guided=True, phone_hints=False
    )
    finger.tap("Off")
    assert not finger.button("Everything")


@pytest.mark.parametrize("tour", ["first_evening", "settings_and_rules"])
@pytest.mark.parametrize(("language", "size"), [("de", "800x480"), ("it", "720x1280")])
def test_no_screen_of_the_first_evening_has_a_blemish(window, tour, language, size):
    from tools.tours import TOURS

    found = {name: finger.blemishes() for name, _, finger in stops(TOURS[tour], language, [SIZES[size]])}
    assert len(found) > 5
    assert {name: blemishes for name, blemishes in found.items() if blemishes} == {}
