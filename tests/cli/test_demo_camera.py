from itertools import islice

import pytest

from companion.cli.demo_camera import visible_fouls
from companion.referee.play.towers import route
from companion.sim.events import EventKind, FoulKind
from companion.sim.scene_maker import SceneMaker
from companion.sim.setups import invented_setup


@pytest.mark.parametrize("seed", range(3))
def test_the_demo_commits_a_towers_foul_only_where_a_camera_can_tell(seed):
    scene_maker, fouls = SceneMaker(invented_setup("board", 3, seed), seed), []
    for shot in islice(scene_maker, 600):
        if shot.event and shot.event.what is EventKind.FOUL:
            fouls.append(shot)
        elif shot.event and FoulKind.WRONG_FIELD in visible_fouls(shot) and shot.event.what is EventKind.ROLL:
            scene_maker.game.withdraw_requests()
            scene_maker.request_foul(FoulKind.WRONG_FIELD)
        elif shot.event:
            scene_maker.game.withdraw_requests()
    assert len(fouls) > 10
    for shot in fouls:
        assert len(shot.scene.dice) == 2
        assert route(shot.event.state, None, shot.event.move.field) is None
