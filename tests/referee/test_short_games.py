"""Games to level 4 or 6, followed to the wreath."""

import pytest
from msgspec.structs import replace

from benchmarks.refereeing.rates import ERRORS, Mishaps
from benchmarks.refereeing.views import ViewGame
from companion.sim.scene_maker import SceneMaker
from companion.sim.setups import invented_setup
from tests.referee.tables import CARDS, Table


@pytest.mark.parametrize(
    ("edition", "goal", "head_start"), [("cards", 4, 1), ("board", 4, 1), ("cards", 6, 5)]
)
def test_a_short_game_is_refereed_to_its_end(edition, goal, head_start):
    setup = invented_setup(edition, 3, goal)
    setup = replace(
        setup, goal=goal, players=(replace(setup.players[0], level=head_start), *setup.players[1:])
    )
    game = ViewGame(setup, goal, ERRORS, Mishaps())
    shots = list(SceneMaker(setup, goal))
    for shot in shots:
        game.show(shot)
    truth = next(shot.event.state for shot in reversed(shots) if shot.event)
    tally, state = game.scorer.score(), game.referee.ruling.state
    assert truth.winner is not None
    assert [(each.name, each.level) for each in state.players] == [(e.name, e.level) for e in truth.players]
    assert (state.winner, tally["false fouls"]) == (truth.winner, 0)


def test_laying_the_goal_wins_at_once_and_needs_no_card_for_the_discard():
    table = Table(CARDS + "goal 4\nstart Ann level 4 hand 7")
    table.lay("Ann", "r1 g2 b3 y4 o5 v6", "r9 g9")
    assert (table.state.winner, table.quiet) == ("Ann", True)


def test_going_out_just_below_the_goal_wins_once_play_has_stopped():
    table = Table(CARDS + "goal 4\nstart Ann level 3 hand 7")
    table.lay("Ann", "r3 g4 b5", "y1 y5 y7 y9")
    table.put("Ann", "r1")
    table.rest(30)
    assert (table.state.winner, table.quiet) == ("Ann", True)
