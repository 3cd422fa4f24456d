"""What makes the play screen a game: the turn, the ladder, the moments, and the guide."""

from functools import partial

import pytest

from companion.cli.play import only_play
from companion.referee.ruling import Question, Topic
from companion.rules import moves, parse_card, parse_level
from companion.store.games import GameStore
from companion.store.settings import Settings, save_settings
from companion.web.addresses import ListenAddress
from tests.web.client import ask

CARDS = "edition cards-2016\nplayers Ann Ben Cy\n"
LAY = ("Lay level", "r1", "r2", "r3", "group 2", "r7", "r8")


def rungs(finger):
    return [each.rung + 1 for each in finger.shell.page.ladder.stones]


def drawn_over(finger):
    return len(finger.shell.page.view.canvas.after.children)


def test_stones_climb_the_ladder_under_confetti_that_takes_no_taps(resume):
    finger = resume(CARDS + "start Cy level 3\n")
    assert (rungs(finger), drawn_over(finger)) == ([1, 1, 3], 0)
    finger.game.play(moves.EndRound("Ben", ("Cy",)))
    finger.wait(lambda: drawn_over(finger))
    finger.tap("Next round")
    finger.skip_animations()
    assert (rungs(finger), drawn_over(finger)) == ([1, 3, 4], 0)
    assert finger.sees("your turn")


def test_after_the_wreath_come_the_story_and_a_rematch_in_one_tap(resume):
    finger = resume(CARDS + "goal 4\nstart Ann level 4\n")
    finger.game.play(moves.EndRound("Ann"))
    finger.read("Ann wins!")
    assert rungs(finger) == [5, 1, 1]
    finger.tap("The story")
    assert finger.sees("Who went out when")
    finger.tap("back", "Rematch")
    assert (finger.game.view.scene, finger.game.view.goal, len(GameStore().games())) == ("turn", 4, 2)


def test_a_level_that_was_put_off_can_still_be_laid(resume):
    finger = resume("edition cards\nplayers Ann:2 Ben\nlevels 2" + " ?" * 8)
    finger.tap("Later", "Lay level", "3", "Done", "r7", "green", "g7", "J", "Done")
    assert finger.game.state.level_of("Ann") == parse_level("set3")
    assert finger.game.state.player("Ann").laid


def test_a_wrong_level_gets_a_hint_at_a_gentle_table(resume):
    save_settings(Settings(gentle=True))
    finger = resume(CARDS)
    finger.tap(*LAY, "r12")
    assert (finger.sees("A hint"), finger.sees("Not valid")) == (True, False)
    finger.tap("Done")
    assert finger.sees("A hint")
    assert finger.sees("Replace the red 12 with number 6 or 9")


def test_the_guide_goes_on_where_it_was_after_a_restart_and_in_the_next_game(resume, switch_on):
    save_settings(Settings(guided=True))
    finger = resume(CARDS)
    assert finger.sees("Everybody gets 10 cards.")
    finger.tap("Got it")
    finger = switch_on()
    finger.tap("Resume")
    assert finger.sees("Climb the ladder")
    for _ in range(4):
        finger.game.play(moves.EndRound("Ann"))
        finger.settle()
    finger = resume(f"edition board\nplayers Ann Ben\ntrack {'draw1 ' * 28}\nroll 2 3\n")
    assert finger.sees("Two dice, two fields")


def test_the_sign_asks_for_the_level_only_until_it_lies(resume):
    finger = resume(CARDS + "draw\n")
    assert finger.sees("Lay or add cards")
    finger.tap(*LAY, "r9", "Done")
    assert finger.sees("Add cards if you can, then discard.")


def test_a_saved_game_rests_until_it_is_resumed_and_no_page_stops_it(save_game, switch_on):
    save_game(CARDS)
    finger = switch_on()
    assert finger.game.snapshot.paused
    finger.tap("Resume")
    finger.shell.go_home()
    finger.settle()
    assert not finger.game.snapshot.paused
    finger.tap("Resume", "menu", "Leave the game", "Leave")
    assert finger.game.snapshot.paused


@pytest.mark.parametrize("name", ["Wolfeschlegelsteinha", "Donaudampfschiff" * 3])
def test_a_long_name_is_whole(resume, name):
    finger = resume(f"edition cards-2016\nplayers {name} Ben\n")
    assert finger.blemishes() == []


def test_the_demo_opens_in_the_same_window_and_leads_back(offscreen, use, save_game):
    from kivy.core.window import Window

    from tools.finger import Finger

    def swapped(finger):
        finger.wait(lambda: Window.children[0] is not finger.shell)
        return Finger(Window.children[0])

    save_game(CARDS)
    save_settings(Settings())
    own = use(partial(only_play, "none", share=ListenAddress("127.0.0.1", 0)))
    link = own.shell.services.share.invitation().phones
    own.shell.services.open_demo()
    demo = swapped(own)
    demo.wait(lambda: demo.button("end the demo"))
    assert ask(link, "hello").status == 200
    demo.touch(demo.button("end the demo").center)
    back = swapped(demo)
    assert (back.shell.services.share.invitation().phones, ask(link, "hello").status) == (link, 200)
    back.tap("Resume")
    assert back.sees("Ann, your turn")


@pytest.mark.parametrize("goal", [4, 8])
def test_the_home_screen_s_stairs_end_at_the_goal(switch_on, save_game, goal):
    save_game(f"{CARDS}goal {goal}")
    assert [word for word in switch_on().words() if word.isdigit()][-goal:] == [
        str(n + 1) for n in range(goal)
    ]


def test_each_game_keeps_to_whether_only_its_levels_are_tracked(switch_on, new_game):
    def resumed(number):
        finger = switch_on()
        finger.game.resume(number)
        finger.settle()
        return finger.game.view.levels_only, finger.game.snapshot.paused

    finger = switch_on()
    new_game(finger, "cards-2016")
    finger.tap("Track levels only", "Start")
    finger = switch_on()
    new_game(finger, "cards-2016")
    assert finger.shell.page.draft.levels_only
    finger.tap("Track levels only", "Start")
    assert [resumed(1), resumed(2)] == [(True, True), (False, False)]
    finger = switch_on()
    finger.tap("Resume", "menu", "Track levels only")
    assert [resumed(1), resumed(2)] == [(True, True), (True, True)]


def test_a_game_of_the_first_release_keeps_the_setting_that_it_was_played_with(
    switch_on, save_game, new_game
):
    old = save_game(CARDS)
    save_settings(Settings(levels_only=True))
    finger = switch_on()
    new_game(finger, "cards-2016")
    finger.tap("Track levels only", "Start")
    assert not finger.game.view.levels_only
    finger.game.resume(old.id)
    finger.settle()
    assert finger.game.view.levels_only


def test_an_unread_card_can_be_named_although_it_does_not_fit(resume, monkeypatch):
    from tools.tours.staging import show

    finger, answers = resume(CARDS), []
    monkeypatch.setattr(finger.game.live, "answer", lambda *facts: answers.append(facts[:2]))
    asked = Question(Topic.WHICH_CARD, (parse_card("r7"), None), "Ann", place=(((0, 0),),), id=4)
    show(finger, finger.game.state, {"question": asked})
    finger.tap("Another card", "blue", "b12")
    assert answers == [(4, parse_card("b12"))]
    show(finger, finger.game.state, {"question": Question(Topic.HAD_LAID, (True, False), "Ann", id=5)})
    assert finger.button("Yes") and not finger.button("Another card")
