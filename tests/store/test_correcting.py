from random import Random

from benchmarks.kills import recorded_game
from companion.rules import moves, refusals, replay
from companion.store.correcting import CorrectionCost, cost_of
from companion.store.game import Game
from tests.store.test_game import GO_OUT, SETUP, correct, play


def test_deleting_any_move_spares_the_other_rounds_and_costs_what_was_said():
    (setup, played), random = recorded_game(), Random(0)
    game = Game(setup)
    before = game.play(*played).now
    for index in random.sample(range(len(played)), 25):
        cost = cost_of(game.state_before(index), before.entries[index:], None, keep=True)
        now = game.correct(index).now
        assert (now.rounds, now.state.winner) == (before.rounds, before.state.winner)
        assert {now.entries[place].round for place in now.misfits} <= {before.entries[index].round}
        assert cost == CorrectionCost(len(now.misfits), ())
        assert replay(game.export()).state == now.state
        assert game.undo().now.entries == before.entries


def test_a_later_move_may_not_end_a_kept_round_another_way():
    game = play(Game(SETUP), "lay o1 o2 o3 | v9 v10 v11", "discard g1", "endround out Ben", "discard r2")
    before = game.now.rounds
    now = correct(game, 0, GO_OUT[0]).now
    assert (now.entries[1].misfit, now.misfits, now.rounds) == (refusals.RoundKept(1), [1], before)


def test_correcting_the_result_itself_holds_and_later_rounds_build_on_it():
    game = play(Game(SETUP), "endround out Ann", "endround out Ann laid Ben")
    assert cost_of(
        game.state_before(0), game.now.entries, moves.EndRound("Ben"), keep=False
    ) == CorrectionCost(0, ())
    now = correct(game, 0, "endround out Ben").now
    assert [player.level for player in now.state.players] == [3, 4]
