"""The benchmark's score of a referee that says what a test tells it to."""

from itertools import takewhile

import pytest

from benchmarks.refereeing.scorer import Scorer
from companion.referee.ruling import Question, Ruling, Topic
from companion.rules import moves, new_game
from companion.sim.events import EventKind
from companion.sim.scene_maker import SceneMaker
from companion.sim.setups import invented_setup
from companion.sim.views import ViewMaker

SETUP = invented_setup("board", 3)
SHOTS = list(takewhile(lambda shot: not shot.event or shot.event.state.round == 1, SceneMaker(SETUP, seed=1)))
SHOTS = SHOTS[
    : max(n for n, shot in enumerate(SHOTS) if shot.event and shot.event.what is EventKind.DISCARD) + 1
]
PLAYED = [shot.event.move for shot in SHOTS if shot.event and shot.event.move]
DISCARD = next(n for n, move in enumerate(PLAYED) if isinstance(move, moves.Discard))


class Scripted:
    def __init__(self, log):
        self.moves, self.ruling = log, Ruling(new_game(SETUP))

    def answer(self, question_id, option):
        self.ruling = Ruling(self.ruling.state)


def score(first_discard, question=None):
    """The question comes right after the first turn."""
    referee, maker = Scripted([*PLAYED[:DISCARD], first_discard, *PLAYED[DISCARD + 1 :]]), ViewMaker()
    scorer = Scorer(SETUP, referee, lambda outline: PLAYED[DISCARD].cards[0])
    for shot in SHOTS:
        scorer.note_shot(shot)
        if shot.event and shot.event.move is PLAYED[DISCARD]:
            referee.ruling = Ruling(referee.ruling.state, question=question)
        scorer.react(maker.view(shot.scene, 0))
    return scorer.score()


def test_the_true_log_has_no_wrong_turn():
    tally = score(PLAYED[DISCARD])
    assert tally["turns"] > 3
    assert tally["wrong turns"] == tally["? for discard in plain view"] == tally["turns with a tap"] == 0


@pytest.mark.parametrize(
    ("question", "wrong"),
    [
        (None, 1),
        (Question(Topic.WHICH_FIELD, (1, 2), "Ann"), 1),
        (Question(Topic.WHICH_CARD, (None,), "Ann", place=(((0, 0),),)), 0),
    ],
)
def test_only_a_question_about_it_excuses_a_wrong_discard(question, wrong):
    other = next(move for move in PLAYED[DISCARD + 1 :] if isinstance(move, moves.Discard))
    assert score(other, question)["wrong turns"] == wrong


def test_an_unknown_discard_in_plain_view_is_counted_apart():
    tally = score(moves.Discard((None,)))
    assert (tally["wrong turns"], tally["? for discard in plain view"]) == (0, 1)


def test_an_overrule_that_nobody_asked_for_is_a_wrong_turn():
    assert score(moves.Overrule(PLAYED[DISCARD]))["wrong overrule"] == 1
