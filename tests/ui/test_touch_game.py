"""Games without a camera, by touch in the real window."""

import pytest

from companion.rules import Action, Step, moves, parse_level, parse_move
from companion.sim.events import EventKind
from companion.sim.players import SimulatedGame
from companion.sim.setups import invented_setup
from companion.store.boxes import GameBox
from companion.store.games import GameStore
from companion.store.settings import Settings, load_settings, save_settings
from companion.wording.actions import action_name
from companion.wording.cards import meaning_name
from companion.wording.levels import kind_name

CARDS = "edition cards-2016\nplayers Ann Ben Cy\n"
BOARD = "edition board\nplayers Ann Ben\ntrack choice " + "draw1 draw2 joker " * 9 + "\n"


def tap_cards(finger, *groups):
    for number, cards in enumerate(groups, 1):
        finger.tap(f"group {number}")
        for card in cards:
            finger.tap(f"group {number}", *([card.colour.value] if card.is_number else []), str(card.plain))


def tap_move(finger, move, after):
    """Enters a simulated player's move, and answers what is asked as that player means it."""
    state = finger.game.state
    match move:
        case moves.Roll((first, second)):
            finger.tap("Enter the dice", f"die {first}", f"die {second}")
        case moves.MoveTo(field):
            offers = [each for each in finger.words() if each.endswith(action_name(state.setup.track[field]))]
            ahead = [(state.current.field + n) % 28 for n in range(1, 28)]
            steps = [each for each in ahead if each not in state.taken_fields].index(field) + 1
            finger.tap(next(text for text in offers if text.startswith(f"{steps}:")))
        case moves.Choose(action):
            finger.tap("Name an action", action_name(action))
        case moves.Swap(cards):
            finger.tap(f"Swap {len(cards)}")
        case moves.Lay():
            groups = [group.in_order for group in after.player(state.turn).groups]
            finger.tap("Lay level")
            tap_cards(finger, *groups)
            finger.tap("Done")
            kinds = ", ".join(kind_name(group.kind) for group in after.player(state.turn).groups)
            finger.tap(*[kinds] * bool(finger.button(kinds)))
            for card in (card for cards in groups for card in cards if card.is_declared):
                meaning = meaning_name(card.number or card.colour)
                finger.tap(*[meaning] * (finger.sees("stand for?") and bool(finger.button(meaning))))
        case moves.Add(card, owner, group):
            finger.tap("Add a card", f"{owner}.{group + 1}")
            finger.tap(str(card if finger.button(str(card)) else card.plain))
        case moves.Discard(cards):
            finger.tap("Discard" if len(cards) == 1 else "Discard two")


def test_a_whole_board_game_by_touch(switch_on, new_game):
    easy = ("set2+run3", "run3", "set2+set2", "colour4") * 2
    save_settings(Settings(boxes=(GameBox(level_lists={1: easy}),), sound=False))
    track = invented_setup("board", 2, seed=3).track
    finger = switch_on()
    new_game(finger, "board")
    finger.tap("Join a game under way")
    for name in ("Player 1", "Player 2"):
        finger.tap(name, *["Level +"] * 4, "Done")
    finger.tap("Start", "Enter the fields", "Joker", "field before")
    assert not finger.button("Done")
    finger.tap(*map(action_name, track), "Done")
    setup = finger.game.state.setup
    assert setup.track == track == tuple(load_settings().settings.box.track)
    for event in SimulatedGame(setup, 3):
        if event.move and event.what not in (
            EventKind.DEAL,
            EventKind.DRAW,
            EventKind.TAKE,
            EventKind.RESHUFFLE,
            EventKind.JOKER,
        ):
            finger.tap(*["Next round"] * bool(finger.button("Next round")))
            tap_move(finger, event.move, event.state)
            shown = [(each.level, each.hand, each.field) for each in finger.game.state.players]
            assert shown == [(each.level, each.hand, each.field) for each in event.state.players], event.move
    assert finger.sees(f"{event.state.winner} wins!")
    assert GameStore().games()[0].winner == event.state.winner
    finger.tap("Home")
    assert not finger.button("Resume")


def test_from_first_switch_on_to_the_wreath_with_levels_only(switch_on, new_game):
    finger = switch_on()
    new_game(finger, "board")
    finger.tap("Player 1", "Change the name")
    finger.type("Ann")
    finger.tap("Two stars", "green", "Done", "Add a player")
    finger.type("Cy")
    finger.tap("Start", "Levels only")
    for round_number in range(1, 4):
        assert finger.sees(f"Round {round_number}")
        finger.tap(*["Later"] * bool(finger.button("Later")))
        finger.tap("Record the round", "Cy laid", "Ann out", "Done")
        assert finger.sees(f"Ann moves up from level {2 * round_number - 1} to level {2 * round_number + 1}.")
        assert finger.sees("Player 2 stays on level 1 and may keep up to 4 cards.")
        assert finger.sees("Ann deals, and Player 2 begins.")
        finger.tap("Next round")
    finger.tap("Later", "Record the round", "Ann out", "Done")
    assert finger.sees("Ann wins!")

    finger = switch_on()
    finger.tap("Past games")
    assert finger.sees("Ann won")
    finger.tap("back")
    new_game(finger, "board")
    finger.tap("Start", "Levels only")
    ann = finger.game.state.player("Ann")
    assert (finger.game.state.names, ann.side, ann.colour, ann.level) == (
        ("Cy", "Ann", "Player 2"),
        2,
        "green",
        1,
    )


def test_on_screen_dice_offer_the_two_fields_with_their_actions(resume):
    finger = resume(BOARD)
    finger.tap("Roll for me")
    assert finger.game.state.step is Step.MOVE
    finger.tap("undo", "Enter the dice", "die 3", "die 3")
    assert finger.sees("Take a joker.")
    finger.tap("6: Joker")
    assert (finger.game.state.current.field, finger.game.state.action) == (6, Action.JOKER)


def test_a_wrong_level_is_explained_and_can_be_let_stand(resume):
    finger = resume(CARDS)
    wrong = ("Lay level", "r1", "r2", "r3", "r6", "r8", "r9", "Done")
    finger.tap(*wrong)
    assert finger.sees("needs a 7 between 6 and 8")
    finger.tap("Take it back")
    assert not finger.game.state.current.laid
    finger.tap(*wrong, "Let it stand")
    assert finger.game.state.current.laid


def test_an_unclear_joker_is_asked_about(resume):
    finger = resume(CARDS)
    finger.tap("Lay level", "r1", "r2", "r3", "r7", "J", "r6", "Done", "8")
    assert finger.sees("Valid")
    assert finger.sees("takes 5 or 9")


def test_a_past_move_is_corrected_and_the_rest_replays(resume):
    finger = resume(CARDS + "discard r7\nskip Cy\n")
    finger.tap("menu", "History", "move 1", "Change", "blue", "b9")
    assert finger.sees("Ann discards: blue 9.")
    assert finger.sees("Ben puts a Skip before Cy.")
    finger.tap("undo")
    assert finger.sees("Ann discards: red 7.")
    finger.tap("redo")
    assert finger.sees("Ann discards: blue 9.")


def test_moves_that_no_longer_fit_are_named(resume):
    finger = resume(CARDS + "lay r1 r2 r3 | g1 g2 g3\nadd r4 Ann.1\n")
    finger.tap("menu", "History", "move 1", "Delete")
    assert finger.sees("1 later move stops counting.")
    finger.tap("Cancel")
    assert len(finger.game.snapshot.history) == 2
    finger.tap("move 1", "Delete", "Delete")
    assert finger.sees("1 later move no longer fits")


@pytest.mark.parametrize(("choice", "round_"), [("Keep results", 2), ("Recount", 1)])
def test_a_finished_round_keeps_its_result_unless_the_players_choose_otherwise(resume, choice, round_):
    finger = resume(CARDS + "lay o1 o2 o3 o4 o5 | v9 v10 v11 v12 v13\ndiscard g1\ndiscard r2\n")
    finger.tap("menu", "History", "move 1", "Delete")
    assert finger.sees("Keep results: Nothing is lost.")
    assert finger.sees("Recount: 1 later move stops counting. 1 finished round loses its result.")
    assert finger.blemishes() == []
    finger.tap(choice)
    assert finger.game.state.round == round_


def test_a_cost_is_shown_anew_if_play_has_gone_on_meanwhile(resume):
    finger = resume(CARDS + "lay r1 r2 r3 | g1 g2 g3\nadd r4 Ann.1\n")
    finger.tap("menu", "History", "move 1", "Delete")
    finger.game.play(parse_move("add r5 Ann.1", finger.game.state))
    finger.settle()
    finger.tap("Delete")
    assert finger.sees("2 later moves stop counting.")


def test_a_suggested_level_is_confirmed_once(switch_on, new_game):
    finger = switch_on()
    new_game(finger, "cards")
    finger.tap("Player 1", "Two stars", "Done", "Start")
    assert finger.sees("Level 1 on the two-star side")
    finger.tap("No", "4", "Run", "5", "Done")
    finger = switch_on()
    new_game(finger, "cards")
    finger.tap("Start")
    assert finger.sees("Player 1, your turn")
    assert finger.game.state.level_of("Player 1") == parse_level("set4+run5")


def test_joining_a_game_under_way(switch_on, new_game):
    finger = switch_on()
    new_game(finger, "cards-2016")
    finger.tap("Join a game under way", "Player 2")
    finger.tap("Level +", "Level +", "Cards in hand -", "Plays next", "Done", "Start")
    state = finger.game.state
    assert (state.turn, state.current.level, state.current.hand) == ("Player 2", 3, 9)
    finger.tap("Player 1", "Enter what lies on the table", "r1", "r2", "r3", "r7", "r8", "r9", "Done")
    assert finger.game.state.player("Player 1").laid


def test_players_change_seats_leave_and_join(resume):
    finger = resume(CARDS)
    finger.tap("menu", "Seats", "seat Ann", "Seat 2: Ben")
    assert finger.game.state.names == ("Ben", "Ann", "Cy")
    finger.tap("edit Cy", "Leaves the game", "Leave", "Add a player", "Somebody new")
    finger.type("Ann")
    assert finger.sees("Somebody has that name already.")
    finger.type("a")
    assert finger.game.state.names == ("Ben", "Ann", "Anna")


def test_leaving_asks_first_and_a_pause_hides_the_moves(resume):
    finger = resume(CARDS)
    finger.tap("menu", "Pause")
    assert not finger.button("Discard")
    finger.tap("Play on", "menu", "Leave the game", "Cancel", "back", "Discard")
    finger.tap("menu", "Leave the game", "Leave", "Resume")
    assert finger.sees("Ben, your turn")


def test_a_tap_that_arrives_twice_counts_once(resume):
    finger = resume(CARDS)
    at = finger.button("Discard").center
    for seconds in (1e6, 1e6 + 0.02):
        finger.touch(at, seconds=seconds)
        finger.settle()
    assert finger.game.state.turn == "Ben"


def test_an_unexpected_error_is_logged_and_returns_to_the_game(resume, caplog):
    finger = resume(CARDS + "discard r7\n")
    finger.tap("menu", "History")
    finger.screen.handle_exception(ZeroDivisionError("a slip"))
    finger.tap("OK")
    assert finger.sees("Ben, your turn")
    assert "a slip" in caplog.text


def test_settings_take_effect_and_are_kept(switch_on):
    switched_off = []
    finger = switch_on(shut_down=lambda: switched_off.append(True))
    finger.shell.services.quit = lambda: switched_off.append("closed")
    finger.tap("Settings", "Off", "Deutsch", "Ausschalten")
    assert not switched_off
    finger.tap("Ausschalten")
    assert switched_off == [True, "closed"]
    assert switch_on().button("Neues Spiel")
    assert not load_settings().settings.sound


def test_a_game_is_deleted_only_when_confirmed(resume):
    finger = resume(CARDS)
    finger.tap("menu", "Leave the game", "Leave", "Past games", "bin", "Cancel")
    assert GameStore().games()
    finger.tap("bin", "Delete", "back")
    assert not GameStore().games()
    assert not finger.button("Resume")


def test_the_question_about_an_unknown_board_can_be_cancelled(switch_on, new_game):
    finger = switch_on()
    new_game(finger, "board")
    finger.tap("Start")
    assert finger.sees("The board is not known yet")
    finger.tap("Cancel")
    assert finger.button("Start")
    assert finger.game.state is None


def test_a_name_is_kept_as_typed_but_not_twice(switch_on, new_game):
    save_settings(Settings(last_game="format 1\nedition cards-2016\nplayers A:2:1 'Mary Lou' 'Mary  Lou'"))
    finger = switch_on()
    new_game(finger, "cards-2016")
    finger.tap("Add a player")
    finger.type("Mary  Lou")
    assert finger.sees("Somebody has that name already.")
    finger.tap("back", "Start")
    assert GameStore().resume().state.names == ("A:2", "Mary Lou")
