"""Decks and boards go from one owner's screen to another's."""

from math import dist

import pytest

from companion.sim.studio import Setup, Studio
from companion.store.profiles import DECKS, TABLES, load_deck, load_table, save_deck, save_table
from companion.store.sharing import export_profiles
from companion.vision.vetting import shareable
from tests.store.samples import deck, table
from tools.box_taps import open_set_up
from tools.still_camera import StillCamera


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    return tmp_path


def test_a_friends_board_is_found_on_this_table_and_replaces_nothing(switch_on, folder):
    friend = Studio(Setup(seats=4, size=(1600, 1200))).profile("home")
    export_profiles(folder / "box.level8", [save_deck(deck("own"))], [save_table(friend)], shareable)
    save_deck(deck("own", copies=2))
    save_table(table("home"))
    studio = Studio(Setup(seats=2, size=(1920, 1080)))
    camera = StillCamera(studio.empty() // 255)
    finger = switch_on(camera)
    open_set_up(finger, "board")
    finger.tap("Import", "box.level8")
    assert finger.sees("Taught deck: Our cards 2\nTable: Our table 2")
    finger.tap("Use now", "Take the picture")
    assert finger.sees("The imported board cannot be found.")
    camera.show(studio.empty())
    finger.tap("Take the picture", "Done")

    taught = load_table("home 2")
    assert (taught.actions, len(taught.places.seats), taught.size) == (friend.actions, 4, (1920, 1080))
    assert max(dist(a.at, b.at) for a, b in zip(taught.places.fields, studio.places.fields, strict=True)) < 2
    assert (load_table("home"), load_deck("own").copies) == (table("home"), 2)
    finger.tap("back", "Add a box", "Card game", "7 jokers", "Import", "box.level8")
    assert finger.sees("That table is for another kind of box.")
    finger.tap("Use now", "Seats and piles", "Table: Our table")
    preferences = finger.shell.services.preferences
    assert (preferences.table, preferences.deck.name) == (table("home"), "own 2")


def test_an_export_names_what_it_left_out_and_is_listed_under_any_name(switch_on, folder):
    save_deck(deck()).with_name("Broken.json").write_text("{")
    finger = switch_on()
    open_set_up(finger, "board")
    finger.tap("Export", folder.name)
    assert finger.sees("The deck Broken is damaged, and was left out.")
    (folder / "level8-profiles.json").rename(folder / "from Oma")
    DECKS.remove("Ours")
    finger.tap("OK", "Import", "from Oma", "Later")
    assert (load_deck("Ours"), finger.shell.services.preferences.deck.name) == (deck(), "level8")


@pytest.mark.parametrize(
    ("in_use", "answer", "names"),
    [
        (True, ["Replace"], ["home"]),
        (True, ["Keep both"], ["home", "home 2"]),
        (False, [], ["Card game", "home"]),
    ],
)
def test_a_new_picture_replaces_a_table_only_on_request(switch_on, in_use, answer, names):
    save_table(table("home"))
    camera = StillCamera(Studio(Setup(seats=2, board=False, size=(800, 600))).empty())
    finger = switch_on(camera, table("home") if in_use else None)
    open_set_up(finger, "cards")
    finger.tap(
        "Seats and piles", "New picture" if in_use else "Teach or adjust", "Take the picture", "Done", *answer
    )
    assert list(TABLES.taught()) == names
    assert sorted(load_table(name).size for name in names) == [(64, 48), (800, 600)][-len(names) :]
