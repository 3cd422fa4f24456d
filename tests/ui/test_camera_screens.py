"""Set-up, checking a level and a refereed round, from simulated pixels through the real models."""

import io
import os
import sqlite3
import threading
from collections import defaultdict
from dataclasses import replace
from functools import partial
from math import dist

import numpy as np
import pytest

from companion.camera.protocol import CameraError, CameraTrouble
from companion.presenter.views import Mood
from companion.rules import Card, parse_cards
from companion.rules.cards import COLOURS, NUMBERS
from companion.sim.layouts import render_level, render_sheet
from companion.sim.scene import LaidGroup, PileCard, Scene, SeatScene
from companion.sim.studio import Setup, Studio
from companion.store.profiles import DECKS, load_deck, load_table
from companion.store.settings import Settings, load_settings, save_settings
from companion.table.geometry import middle
from companion.vision.network import Network
from tools.box_taps import open_set_up
from tools.still_camera import StillCamera

GAME = "edition cards-2016\nplayers Ann Ben\nseat Ann 1\nseat Ben 2\nstart Ann hand 7\n"


@pytest.fixture(scope="module")
def card_table():
    studio = Studio(Setup(seats=2, board=False, size=(2000, 1500)))
    return studio, studio.profile()


def seat(groups="", pile=""):
    laid = tuple(LaidGroup(parse_cards(text)) for text in groups.split("|") if text)
    return SeatScene(1, laid, tuple(PileCard(card, throw) for throw, card in enumerate(parse_cards(pile))))


def test_a_mirrored_camera_is_put_right_by_checking_the_picture(switch_on, card_table):
    picture = card_table[0].picture(Scene((seat("r2 g4 b7", "y13"), seat(pile="o12"))))
    finger = switch_on(StillCamera(picture[:, ::-1].copy()))
    open_set_up(finger, "cards")
    finger.tap("Camera", "Check the picture")
    trial = finger.shell.page.trial
    assert trial.report.mirrored
    finger.tap("Check the picture")
    assert trial.report.message.mood is Mood.GOOD
    assert load_settings().settings.mirrored_camera is not None


def test_the_board_is_taught_in_few_taps_and_set_up_resumes(switch_on):
    from tools.tours.with_camera import name_next_field

    studio = Studio(Setup())
    truth, camera = studio.places, StillCamera(studio.empty())
    finger = switch_on(camera)
    open_set_up(finger, "board")
    finger.tap("Board", "Take the picture")
    board = finger.shell.page.board
    x, y = board.places.track[5].at
    finger.touch_picture((x, y), (x + 40, y))
    assert dist(board.places.track[5].at, (x + 40, y)) < 3
    finger.touch_picture((x + 40, y), (x, y))
    finger.tap("Next")
    while finger.sees("What does this field do?"):
        name_next_field(finger, truth)
    finger.tap("Done")
    assert finger.taps <= 40
    assert load_table("Board game").actions == tuple(field.action for field in truth.track)

    finger = switch_on(camera, load_table(load_settings().settings.box.table))
    finger.tap("Set-up", "Board game", "Seats and piles", "Seats -", "Seats +")
    pile = finger.shell.page.seats.places.discards[0].at
    finger.touch_picture(pile, (pile[0] + 60, pile[1]))
    finger.tap("Done")
    assert dist(load_table("Board game").places.discards[0].at, (pile[0] + 60, pile[1])) < 6
    finger.tap("Test", "Check the picture")
    assert finger.sees("Lay out what is missing")
    camera.show(
        studio.picture(Scene((seat("r8 g8 J"), seat(), seat(), seat()), dice=(3, 5), track={"red": (4,)}))
    )
    finger.tap("Check the picture")
    assert finger.sees("Cards: 3\nTowers: 1")
    finger.tap("My stones", "white")
    finger.wait(lambda: finger.sees("Learned."))
    assert [colour.name for colour in load_table("Board game").stone_colours] == ["white"]
    assert [colour for _at, colour in finger.shell.page.teaching.report.stones] == ["white"]
    finger.tap("Done", "Check the picture", "Yes, that is right")

    finger = switch_on(camera, load_table("Board game"))
    finger.tap("Set-up", "Board game")
    checklist = finger.shell.page.checklist
    assert [task for task in checklist.tasks if not checklist.is_checked(task)] == ["levels"]
    finger.tap("Seats and piles", "Seats -", "Done")
    assert [task for task in checklist.tasks if not checklist.is_checked(task)] == ["levels", "test"]


def test_a_deck_is_taught_and_a_missing_card_is_named(switch_on):
    sheets = [[Card(colour, n) for n in NUMBERS if (colour, n) != (COLOURS[0], 7)] for colour in COLOURS]
    camera = StillCamera(np.full((900, 1200, 3), 150, np.uint8))
    finger = switch_on(camera)
    open_set_up(finger, "cards")
    finger.tap("Deck", "Teach my deck", "Take the picture")
    draft = finger.shell.page.draft
    assert (finger.sees("Red: no cards were found."), draft.soundness) == (True, {})
    for seed, cards in enumerate(sheets):
        assert not finger.button("Learn the deck")
        camera.show(render_sheet(cards, seed))
        finger.tap(COLOURS[seed].value, "Take the picture")
        assert finger.sees("Only 14 of 15 cards were found.") == (seed == 0)
    assert list(draft.soundness.values()) == [False, *[True] * 5]
    finger.tap("Learn the deck")
    assert finger.sees("Red: the 7 is missing.")
    assert not DECKS.taught()
    finger.tap("Keep it anyway")
    first, second = finger.shell.page.sheet.deck.faces[:2]
    finger.tap("face r8", "r7", "face r1", "r2")
    assert not DECKS.taught()
    finger.tap("Done")
    faces = load_deck(load_settings().settings.box.deck).faces
    assert [str(face.card) for face in faces[:8]] == ["r2", "r1", "r3", "r4", "r5", "r6", "r7", "r9"]
    assert (len(faces), faces[0].picture, faces[1].picture) == (89, first.picture, second.picture)
    assert finger.sees("Not checked yet")


def test_cards_of_another_colour_get_no_tick(switch_on):
    red, orange, _yellow, _green, blue, _violet = (
        partial(render_sheet, [Card(colour, n) for n in NUMBERS]) for colour in COLOURS
    )
    camera = StillCamera(blue())
    finger = switch_on(camera)
    open_set_up(finger, "cards")
    finger.tap("Deck", "Teach my deck", "Take the picture")
    draft = finger.shell.page.draft
    assert (finger.sees("These cards look blue."), *draft.soundness.values()) == (True, False)
    camera.show(red())
    finger.tap("Take the picture")
    camera.show(orange())
    finger.tap("Take the picture", "Take the picture")
    assert finger.sees("These cards look orange.")
    assert (draft.shot.colour, *draft.soundness.values()) == ("yellow", True, True, False)


def test_a_corrected_card_is_learned_until_that_is_undone(switch_on):
    finger = switch_on(
        StillCamera(render_level([parse_cards("r8 g8 y8"), parse_cards("b11 y12 v14")], seed=1))
    )
    finger.tap("Check a level", "correct a card", "v13")
    assert finger.sees("Valid")
    assert [str(face.card) for face in load_deck(load_settings().settings.box.deck).faces] == ["v13"]
    finger.tap("Look again")
    assert finger.sees("Valid")
    finger.tap(
        "back", "Set-up", "Board game", "Deck", "See my cards and corrections", "face v13", "Remove", "Done"
    )
    assert not load_deck(load_settings().settings.box.deck).faces
    finger.tap("back", "back", "Check a level")
    assert finger.sees("Not valid")


def test_a_gentle_check_names_the_smallest_change(switch_on):
    save_settings(Settings(gentle=True))
    finger = switch_on(
        StillCamera(render_level([parse_cards("r8 g8 y8"), parse_cards("b11 y12 v14")], seed=1))
    )
    for button in ("Check a level", "tap cards"):
        finger.tap(button)
        assert (finger.sees("A hint"), finger.sees("Not valid")) == (True, False)
        assert finger.sees("needs one more card: number 13, or a joker.")


def test_a_level_is_checked_in_a_photo_and_its_culprit_marked(switch_on):
    finger = switch_on(
        StillCamera(render_level([parse_cards("r8 g8 y8"), parse_cards("b11 y12 v14")], seed=1))
    )
    finger.tap("Check a level")
    assert finger.sees("Not valid")
    assert finger.sees("needs a 13 between 12 and 14")
    assert [str(card.card) for card in finger.shell.page.seen.cards if card.mood is Mood.BAD] == ["v14"]
    finger.tap("level", "Another level", "3", "Same colour", "2", "Done")
    assert finger.sees("this group takes only")


def test_a_real_photo_given_as_the_camera_is_judged(play, shared):
    finger = play(str(shared / "photos/tiles/rummy-18.jpg"), "tiles")
    finger.tap("level", "Another level", "3", "3", "4", "Run", "4", "Done")
    assert finger.sees("Valid")
    assert len(finger.shell.page.seen.cards) == 14


def test_a_tapped_seat_is_checked_and_no_foul_is_called_meanwhile(resume, card_table):
    studio, table = card_table
    camera = StillCamera(studio.picture(Scene((seat(), seat(pile="g9")))))
    finger = resume(GAME, camera=camera, table=table)
    finger.tap("menu", "Check a level")
    camera.show(studio.picture(Scene((seat("r1 g2 b3|y7 y8 y9"), seat("r5 g5", "g9")))))
    finger.tap("Look again")
    assert finger.sees("Tap the place where the level lies")
    finger.touch_picture(middle(table.places.seats[0].outline))
    assert finger.sees("Valid")
    assert not finger.game.ruling.fouls
    assert not finger.game.state.player("Ann").laid


def test_a_round_led_by_the_camera_with_a_foul_and_a_correction(resume, card_table):
    studio, table = card_table
    scene = Scene((seat(), seat(pile="g9")))
    camera = StillCamera(studio.picture(scene))
    finger = resume(GAME, camera=camera, table=table)
    finger.wait(lambda: finger.game.snapshot.view)

    def table_shows(*seats, **more):
        camera.show(studio.picture(replace(scene, seats=seats, **more)))

    table_shows(seat("r1 g2 b3|y7 y8"), seat(pile="g9"))
    finger.read("1 card is missing")
    table_shows(seat("r1 g2 b3|y7 y8 v11", "o4"), seat(pile="g9"))
    finger.read("Foul")
    assert finger.sees("between 8 and 11")
    finger.tap("The camera misread")
    assert finger.shell.page.chosen.card == parse_cards("v11")[0]
    finger.tap("v9")
    finger.read("Ben, your turn")
    assert finger.sees("takes 6 or 10")
    finger.wait(lambda: finger.shell.services.preferences.deck.faces)
    assert [str(face.card) for face in load_deck(load_settings().settings.box.deck).faces] == ["v9"]

    table_shows(seat("r1 g2 b3|y7 y8 v11", "o4"), seat(pile="g9 b14"))
    finger.read("Ann, your turn")
    table_shows(seat("r1 g2 b3 r4|y7 y8 v11", "o4 r13"), seat(pile="g9 b14"))
    finger.read("Ann is out!")
    finger.tap("Correct!")
    assert [player.level for player in finger.game.state.players] == [3, 1]


def test_a_card_that_the_camera_overlooked_is_named(resume, card_table):
    studio, table = card_table
    camera = StillCamera(studio.picture(Scene((seat(), seat(pile="g9")))))
    finger = resume(GAME, camera=camera, table=table)
    finger.wait(lambda: finger.game.snapshot.view)
    camera.show(studio.picture(Scene((seat("r1 g2 b3|y7 y8", "o4"), seat(pile="g9")))))
    finger.read("Foul")
    finger.tap("The camera misread", "One is missing")
    finger.read("Which card lies under")
    finger.tap("red 6")
    finger.wait(lambda: finger.game.state.player("Ann").laid)
    assert not finger.game.ruling.fouls


def test_a_gap_that_the_camera_misread_leaves_the_group_whole(resume, card_table):
    studio, table = card_table
    camera = StillCamera(studio.picture(Scene((seat(), seat(pile="g9")))))
    finger = resume(GAME, camera=camera, table=table)
    finger.wait(lambda: finger.game.snapshot.view)
    camera.show(studio.picture(Scene((seat("r1 g2 b3|y7 y8 v9", "o4"), seat(pile="g9")))))
    finger.read("Ben, your turn")
    groups = finger.game.state.player("Ann").groups
    camera.show(studio.picture(Scene((seat("r1 g2 b3|y7 y8", "o4"), seat(pile="g9 b14")))))
    finger.read("Foul")
    finger.tap("The camera misread")
    assert not finger.game.ruling.fouls
    assert finger.game.state.player("Ann").groups == groups


def test_a_failing_camera_leaves_the_game_playable_by_touch(resume, card_table):
    class Loose(StillCamera):
        plugged_in = False

        def frame(self):
            frame = super().frame()
            if not self.plugged_in:
                raise CameraError(CameraTrouble.HANGING)
            return frame

    camera = Loose(card_table[0].picture(Scene((seat(pile="r2"), seat(pile="g9")))))
    finger = resume(GAME, camera=camera, table=card_table[1])
    finger.read("The camera has stopped sending pictures. Play on by touch.")
    finger.tap("Discard")
    assert finger.sees("Ben, your turn")
    finger.tap("menu", "Check a level")
    assert finger.sees("Plug a USB camera in again.")
    finger.tap("tap cards", "r1", "r2", "r3", "r7", "r8", "J")
    assert finger.sees("the joker stands for 9")
    camera.plugged_in = True
    finger.tap("back")
    finger.read("Watching for cards")
    assert finger.sees("Ben, your turn")


def test_neither_models_nor_files_are_touched_by_the_thread_that_draws(resume, card_table, home, monkeypatch):
    studio, table = card_table
    finger = resume(GAME, camera=StillCamera(studio.picture(Scene((seat("r1 r2 r3"), seat())))), table=table)
    users = defaultdict(set)

    def spy(owner, name):
        original = getattr(owner, name)

        def noted(*arguments, **options):
            users[name].add(threading.current_thread())
            return original(*arguments, **options)

        monkeypatch.setattr(owner, name, noted)

    for owner, name in ((Network, "__call__"), (sqlite3, "connect"), (io, "open"), (os, "scandir")):
        spy(owner, name)
    finger.tap("Discard", "menu", "Check a level", "back", "menu", "Set-up", "Seats and piles", "Done")
    finger.tap("Deck", "back", "Import", "back", "back", "menu", "Leave the game", "Leave")
    finger.tap("Past games", "back", "Rules", "back", "Settings", "Italiano")
    assert len(users) == 4
    assert [name for name, threads in users.items() if threading.main_thread() in threads] == []
