"""Whole simulated games from TableViews, with misreads, hidden places, lost frames and fouls."""

import pytest

from benchmarks.refereeing.tally import Tally
from benchmarks.refereeing.views import play
from companion.sim.events import Foul

SEEDS = range(10)


@pytest.fixture(scope="module")
def tally():
    total = Tally()
    for seed in SEEDS:
        total.add(play(seed), f"seed {seed}")
    return total


def test_every_game_ends_with_the_right_winner_and_levels(tally):
    assert tally["right games"] == len(SEEDS), tally.misses


def test_turns_are_followed_with_few_taps_and_errors(tally):
    """Ten games are too few to hold the referee to its targets, which the benchmark does."""
    assert tally["turns with a tap"] <= 0.02 * tally["turns"], tally.misses
    assert tally["false fouls"] <= 0.01 * tally["turns"], tally.misses
    assert tally["wrong moves"] <= 0.01 * tally["turns"], tally.misses


def test_visible_fouls_are_called(tally):
    visible, called = (sum(tally[f"{what} {foul.name}"] for foul in Foul) for what in ("visible", "called"))
    assert visible > 10
    assert called >= 0.9 * visible, tally.misses
