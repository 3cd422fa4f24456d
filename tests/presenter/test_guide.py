"""The guided game explains each thing once, when it comes up."""

from itertools import groupby, islice

import pytest

from companion.presenter.guide import Guide, GuideTopic
from companion.presenter.situation import Manner
from companion.sim.players import SimulatedGame
from companion.sim.setups import invented_setup
from tests.presenter.conftest import BOARD


@pytest.mark.parametrize(
    ("edition", "first", "never"),
    [
        ("board", [GuideTopic.DEAL, GuideTopic.DICE], GuideTopic.SKIP),
        ("cards", [GuideTopic.DEAL], GuideTopic.DICE),
    ],
)
def test_without_a_tap_no_lesson_comes_twice(edition, first, never):
    guide, shown = Guide(), []
    for event in islice(SimulatedGame(invented_setup(edition, 3, 1), 1), 600):
        guide = guide.following(event.state)
        shown.append(guide.lesson)
    lessons = [lesson for lesson, _run in groupby(shown) if lesson]
    assert lessons[: len(first)] == first
    assert len(lessons) == len(set(lessons))
    assert {GuideTopic.GOAL, GuideTopic.DISCARD, GuideTopic.ADD, GuideTopic.GOING_OUT} <= set(lessons)
    assert never not in lessons


def test_a_tap_brings_the_next_lesson_and_a_doubled_tap_skips_none(presenter, front):
    presenter.set_manner(Manner(guided=True, explained=("deal", "goal")))
    front.start(BOARD)
    assert front.game.tip is None
    front.play("roll 2 2")
    tip = front.game.tip
    for _ in range(2):
        presenter.send(tip.offer.command)
    assert (tip.title, front.game.tip.title) == ("Two dice, two fields", "A double")
    assert front.game.explained == ("deal", "dice", "goal")


def test_it_can_be_switched_off_and_begun_anew(presenter, front):
    presenter.set_manner(Manner(guided=True))
    presenter.send(front.game.tip.offer.command)
    presenter.set_manner(Manner())
    assert front.game.tip is None
    presenter.set_manner(Manner(guided=True))
    assert front.game.tip.title == "Dealing"
