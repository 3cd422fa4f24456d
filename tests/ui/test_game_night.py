"""A family's first evening, by touch alone and from simulated pixels through the real models."""

from companion.rules import Step, parse_cards
from companion.sim.scene import PileCard, Scene, SeatScene
from companion.sim.studio import Setup, Studio
from companion.store.games import GameStore
from tools.still_camera import StillCamera


def piles(*piles, **board):
    discards = (tuple(PileCard(card, n) for n, card in enumerate(parse_cards(pile))) for pile in piles)
    return Scene(tuple(SeatScene(1, (), pile) for pile in discards), **board)


def start(play, camera):
    finger = play("none")
    finger.shell.services.camera = "auto"
    finger.game.live.use_camera(camera)
    return finger


def seat_two(finger, studio):
    finger.tap("Seats -", "Seats -")
    for proposed, real in zip(finger.shell.page.seats.places.discards, studio.places.discards, strict=True):
        finger.touch_picture(proposed.at, real.at)
    finger.tap("Done")


def win(finger, name):
    """A short game, whose two rounds are entered by touch."""
    finger.tap("menu", "Record the round", f"{name} out", "Done", "Next round")
    finger.tap("menu", "Record the round", f"{name} out", "Done")
    assert finger.game.state.winner == name
    finger.tap("Home")


def test_the_board_game_and_a_card_game_are_set_up_and_played_on_one_evening(play):
    from tools.tours.with_camera import name_next_field

    board, cards = Studio(Setup(seats=2)), Studio(Setup(seats=2, board=False, size=(2000, 1500)))
    camera = StillCamera(board.empty())
    finger = start(play, camera)
    finger.tap("English", "Board game", "8 jokers", "We know them", "Board", "Take the picture", "Next")
    while finger.sees("What does this field do?"):
        name_next_field(finger, board.places)
    finger.tap("Done", "Seats and piles")
    seat_two(finger, board)
    finger.tap("Play")
    for seat, name in enumerate(("Ann", "Ben"), 1):
        finger.tap(f"Player {seat}", "Change the name")
        finger.type(name)
        finger.tap("Done")
    finger.tap("To level 4", "Start")
    finger.wait(lambda: finger.game.snapshot.view)
    camera.show(board.picture(piles("", "g9", dice=(3, 5), track={"red": (3,), "blue": (0,)})))
    finger.wait(lambda: finger.game.state.step is not Step.ROLL)
    win(finger, "Ben")

    camera.show(cards.empty())
    finger.tap("New game", "Add a box", "Card game", "7 jokers")
    assert not finger.button("Board")
    finger.tap("Seats and piles", "Take the picture")
    seat_two(finger, cards)
    finger.tap("Play", "Start")
    first, second = finger.game.state.players
    before, after = (("", "g9"), ("r4", "g9")) if first.seat == 1 else (("g9", ""), ("g9", "r4"))
    finger.wait(lambda: finger.game.snapshot.view)
    camera.show(cards.picture(piles(*before)))
    finger.wait(lambda: any(pile.top for pile in finger.game.snapshot.view.discards))
    camera.show(cards.picture(piles(*after)))
    finger.wait(lambda: finger.game.state.current.name == second.name, "the discard")
    win(finger, "Ann")

    camera.show(cards.empty())
    finger.tap("Rematch")
    win(finger, "Ann")
    finger.tap("Players")
    assert finger.sees("Ann has won most.")
    assert [game.edition for game in GameStore().games()] == ["cards", "cards", "board"]

    finger = start(play, camera)
    finger.tap("New game", "Card game", "Start")
    assert (finger.taps, set(finger.game.state.names)) == (3, {"Ann", "Ben"})
    finger.wait(lambda: finger.game.snapshot.view)
    assert (len(finger.game.snapshot.view.discards), finger.game.snapshot.view.stones) == (2, None)
