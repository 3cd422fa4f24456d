"""What is new is told once, as facts."""

from dataclasses import replace

import msgspec
import pytest
from msgspec import structs

from companion.camera.protocol import CameraError, CameraTrouble
from companion.presenter import commands, events
from companion.referee.ruling import Foul, Laying, Question, Ruling, Topic
from companion.rules import Action, apply, moves, parse_cards, parse_level, write_move
from companion.rules.editions import EDITIONS
from companion.rules.matching import check_level
from companion.sim.players import SimulatedGame
from companion.sim.setups import invented_setup
from tests.presenter.conftest import BOARD, CARDS

LAY = "lay r1 r2 r3 | b4 b5 b6"


def told(news):
    return [event.text for event in news if not isinstance(event, events.MoveLogged | events.MoveWithdrawn)]


@pytest.mark.parametrize(
    ("script", "before", "statement", "texts"),
    [
        (CARDS, [], "discard r1", ["Ben, your turn"]),
        (CARDS, [], LAY, ["Ann has laid the level."]),
        (CARDS, [LAY], "add r4 Ann.1", []),
        (CARDS, [], "skip Ben", ["Ann puts a Skip before Ben.", "Ben misses this turn.", "Cy, your turn"]),
        (CARDS, [], "skip Cy", ["Ann puts a Skip before Cy.", "Ben, your turn"]),
        (CARDS, ["skip Cy"], "discard r1", ["Cy misses this turn.", "Ann, your turn"]),
        (
            CARDS + "\nstart Ann hand 6",
            [LAY],
            "discard g9",
            ["Ann moves up from level 1 to level 3.", "Ben, your turn"],
        ),
        (BOARD, [], "roll 1 5", ["1: Draw one or 5: Swap"]),
        (BOARD, ["roll 3 4", "move 3"], "discard r1", ["Ann, your turn"]),
    ],
)
def test_a_move_has_its_news(front, script, before, statement, texts):
    front.start(script)
    front.play(*before)
    assert told(front.play(statement)) == texts


def test_the_dice_reach_fields_by_steps_that_jump_a_tower(front):
    front.start(BOARD + "\nstart Ben field 1")
    rolled = front.play("roll 1 1")[-1]
    assert rolled.reached == (events.Reach(2, 1, Action.SWAP), events.Reach(3, 2, Action.AGAIN))


def test_the_winner_is_told_last(front):
    front.start(CARDS + "\nstart Ann level 8")
    last = front.play(LAY)[-1]
    assert (type(last), last.player, front.game.scene) == (events.GameWon, "Ann", "victory")


def test_an_undo_is_told_and_stays_on_show_until_play_goes_on(presenter, front):
    front.start(BOARD)
    front.play("roll 1 5", "move 1")
    presenter.send(commands.Undo(front.game.revision))
    undone = "Undone: Ann moves 1 field, to \u201cDraw one\u201d."
    assert (told(front.news()), front.game.notice.text) == ([undone], undone)
    front.play("move 5")
    assert front.game.notice.title == "Swap"


def test_a_skip_stays_on_show_until_play_goes_on(front):
    front.play("skip Ben")
    assert front.game.notice.text == "Ann puts a Skip before Ben. Ben misses this turn."
    front.play("discard r1")
    assert front.game.notice is None


def test_a_game_that_is_opened_has_only_its_turn_to_tell(front):
    front.play(LAY)
    assert told(front.start()) == ["Ann, your turn"]


def test_ids_rise(front):
    ids = [event.id for event in front.play(LAY, "skip Ben", "discard r9")]
    assert len(ids) > 5
    assert ids == sorted(set(ids))


def test_what_stands_is_told_once_and_travels_as_json(presenter, front):
    state, wrong = front.game.state, moves.Lay((parse_cards("r1 r2 r4"),))
    foul, question = (
        Foul("", wrong, apply(state, wrong), (), id=7),
        Question(Topic.HAD_LAID, (True, False), "Ben"),
    )
    standing = replace(
        presenter.snapshot,
        ruling=Ruling(state, fouls=(foul,), question=question),
        questions=(question,),
        watching=True,
        camera_error=CameraError(CameraTrouble.MISSING),
    )
    for _ in range(2):
        presenter.follow(replace(standing))
    sent = msgspec.json.decode(msgspec.json.encode(front.news()))
    assert [each["type"] for each in sent] == ["FoulCalled", "QuestionAsked", "CameraLost"]
    assert front.game.foul.player is None


def test_a_level_is_told_when_it_becomes_valid_and_not_again_when_it_is_logged(presenter, front):
    level, groups = parse_level("run3+run3"), (parse_cards("r1 r2 r3"), parse_cards("b4 b5 b6"))
    laying = Laying("Ann", level, groups, check_level(level, groups))
    presenter.follow(replace(presenter.snapshot, ruling=Ruling(front.game.state, laying=laying)))
    assert told(front.news()) == ["Ann has laid the level."]
    assert told(front.play(LAY)) == []


@pytest.mark.parametrize("edition", EDITIONS)
def test_through_a_simulated_game_each_round_and_the_winner_are_told_once(front, edition):
    setup = structs.replace(invented_setup(edition, 3, 2), goal=4)
    front.presenter.start(setup)
    news = front.news()
    for event in SimulatedGame(setup, 2):
        news += front.play(write_move(event.move)) if event.move else []
        assert msgspec.json.decode(msgspec.json.encode(front.game))["state"]["turn"] == event.state.turn
    rounds = [each.result.round for each in news if isinstance(each, events.RoundEnded)]
    assert rounds == list(range(1, event.state.round + 1))
    assert [each.player for each in news if isinstance(each, events.GameWon)] == [event.state.winner]
    assert all(each.text for each in news)
