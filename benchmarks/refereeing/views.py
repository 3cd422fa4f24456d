"""Whole games as TableViews, with misreads, hidden places and lost frames.

python -m benchmarks.refereeing.views [--games 300] [--worse 1] [--misses]
python -m benchmarks.refereeing.views --first-seed 7 --games 1 --trace 40 43
"""

import sys
import time
from collections.abc import Iterable
from dataclasses import replace
from random import Random

import click

from benchmarks.refereeing.rates import ERRORS, Mishaps
from benchmarks.refereeing.scorer import Scorer
from benchmarks.refereeing.tally import Tally, report, report_referee_time
from benchmarks.refereeing.tracing import Tracer
from companion.referee.referee import Referee
from companion.rules import Setup
from companion.sim.events import EventKind
from companion.sim.fouls import possible_fouls
from companion.sim.scene import Arm, Scene, SpotKind, TableSpot
from companion.sim.scene_maker import SceneMaker, Shot
from companion.sim.setups import invented_setup
from companion.sim.views import ViewMaker, changed_spots
from companion.sim.views_errors import Errors
from companion.table.table_view import TableView

# The referee is tuned on the seeds below this.
FIRST_SEED = 900_000
FOULS_PER_TURN = 0.04
EDITIONS = ("board", "cards", "board", "cards-2016")
_REACHING_SECONDS, _SETTLING_SECONDS, _LOOK_SECONDS = (0.5, 1.2), 0.4, 0.1
# No loss of frames swallows a longer rest.
_LONGEST_LOSS_SECONDS = 20


class ViewGame:
    """A referee that watches one simulated game. What it asks for changes neither the game nor the errors."""

    def __init__(self, setup: Setup, seed: int, errors: Errors, mishaps: Mishaps) -> None:
        self._maker, self._mishaps, self._random = ViewMaker(errors, seed), mishaps, Random(f"mishaps {seed}")
        self.referee = Referee(setup)
        self.scorer = Scorer(setup, self.referee, self._maker.card_at)
        self.tracer: Tracer | None = None
        self._seconds, self._unbroken = 0.0, False
        self._last: Shot | None = None
        self._moving: list[TableSpot] = []

    def show(self, shot: Shot) -> None:
        random, mishaps, last = self._random, self._mishaps, self._last
        lost = last is not None and random.random() < (mishaps.lost if self._unbroken else mishaps.lost_again)
        lost &= shot.seconds < _LONGEST_LOSS_SECONDS
        self._last = shot
        if self.tracer:
            self.tracer.shot(self.scorer.turn, shot, lost=lost)
        self.scorer.note_shot(shot, lost=lost)
        self._moving += changed_spots(last.scene, shot.scene) if last else []
        if lost:
            self._seconds, self._unbroken, self._moving = self._seconds + shot.seconds + 1, False, []
            return
        if (self._moving or not shot.seconds) and last and self._unbroken:
            crossed = [TableSpot(SpotKind.PILE, shot.seat)] * (random.random() < mishaps.own_pile_crossed)
            self._look(shot.scene, [*self._moving, *crossed], until=self._seconds + _REACHING_SECONDS[0])
        self._seconds += random.uniform(*_REACHING_SECONDS)
        if shot.seconds:
            self._rest(shot)

    def _rest(self, shot: Shot) -> None:
        scene, self._moving = shot.scene, []
        if self._random.random() < self._mishaps.hidden and not (shot.event and shot.event.foul):
            self._moving = [self._any_spot(scene)]
            scene = replace(scene, arms=(*scene.arms, Arm(shot.seat, self._moving[0])))
        self._seconds += _SETTLING_SECONDS
        end = self._seconds + shot.seconds
        view = self._look(scene, [], until=end)
        if shot.seconds > 1:
            self.referee.wait(self._seconds + shot.seconds - 0.5)
            self._seconds = max(self._seconds, end - 0.5)
            view = self._look(scene, [], until=end) if self.referee.doubts else view
        self.scorer.react(view)
        self._seconds = max(self._seconds, end)
        if self.tracer:
            self.tracer.ruling(self.referee)

    def _any_spot(self, scene: Scene) -> TableSpot:
        where = self._random.choice((SpotKind.PILE, SpotKind.GROUP, SpotKind.FIELD))
        seat, field = self._random.randrange(len(scene.seats)), self._random.randrange(28)
        return (
            TableSpot(where, 0, field)
            if where is SpotKind.FIELD
            else TableSpot(where, seat, field % 2 * (where is SpotKind.GROUP))
        )

    def _look(self, scene: Scene, moving: list[TableSpot], until: float) -> TableView:
        """One view, and as many second looks as the referee asks for and there is time for."""
        seconds = self._seconds
        while True:
            for place in self.referee.doubts:
                self._maker.look_again(place)
            view = self._maker.view(scene, seconds, moving)
            began = time.process_time()
            self.referee.see(view, unbroken=self._unbroken)
            self.scorer.time_view(time.process_time() - began)
            self._unbroken = True
            if self.tracer:
                self.tracer.view(view, self.referee)
            self.scorer.note_view(view)
            seconds += _LOOK_SECONDS
            if not self.referee.doubts or seconds >= until:
                return view


def with_fouls(scene_maker: SceneMaker, setup: Setup, seed: int, per_turn: float) -> Iterable[Shot]:
    """The game's shots, with a foul of any kind asked for now and then."""
    random = Random(f"fouls {seed}")
    for shot in scene_maker:
        if shot.event and shot.event.what is EventKind.DISCARD and random.random() < per_turn:
            scene_maker.request_foul(random.choice(possible_fouls(setup)))
        yield shot


def play(seed: int, worse: float = 1, traced: range | None = None) -> Tally:
    setup = invented_setup(EDITIONS[seed % len(EDITIONS)], 2 + seed % 5, seed)
    game = ViewGame(setup, seed, ERRORS.times(worse), Mishaps().times(worse))
    if traced is not None:
        game.tracer = Tracer(setup, traced)
        game.scorer.narrate = game.tracer.say
    for shot in with_fouls(SceneMaker(setup, seed), setup, seed, FOULS_PER_TURN):
        game.show(shot)
    return game.scorer.score()


@click.command(help=__doc__)
@click.option("--games", default=300, show_default=True)
@click.option("--first-seed", default=FIRST_SEED, show_default=True)
@click.option("--misses", is_flag=True, help="List each thing that went wrong.")
@click.option("--worse", default=1.0, show_default=True, help="Multiply every error and mishap by this.")
@click.option("--trace", nargs=2, type=int, help="Print the play, views and rulings from this turn to that.")
def main(games: int, first_seed: int, misses: bool, worse: float, trace: tuple[int, int] | None) -> None:
    total, began = Tally(), time.process_time()
    for seed in range(first_seed, first_seed + games):
        total.add(play(seed, worse, trace and range(trace[0], trace[1] + 1)), f"seed {seed}")
    if misses:
        print(*total.misses, sep="\n")
    if not trace:
        reached = [report(total, most_wrong=0.001 * max(worse, 1)), report_referee_time(total)]
        print(f"{time.process_time() - began:.0f} s of processor time")
        sys.exit(not all(reached))


if __name__ == "__main__":
    main()
