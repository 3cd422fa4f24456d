"""Whole games as TableViews, with misreads, hidden places and lost frames.

python -m benchmarks.refereeing.views [--games 300] [--worse 1]
"""

import sys
import time
from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace
from random import Random

import click

from benchmarks.refereeing.onlooker import Onlooker
from benchmarks.refereeing.tally import Tally, report
from companion.referee.referee import Referee
from companion.rules import Setup
from companion.sim.director import Director, Shot
from companion.sim.events import What
from companion.sim.fouls import possible_fouls
from companion.sim.scene import Spot, Where
from companion.sim.setups import invented_setup
from companion.sim.views import ViewMaker, changed_spots
from companion.sim.views_errors import Errors
from companion.table.table_view import TableView

# Each at least as often as `benchmarks.refereeing.pixels` measures it.
ERRORS = Errors(
    misread=0.0001,
    unclear=0.004,
    unreadable=0.0005,
    missed=0.001,
    phantom=0.0002,
    die_misread=0.0005,
    die_missed=0.06,
    die_phantom=0.01,
    tower_misread=0.0025,
    tower_missed=0.015,
)
# The seeds below this were used to tune the referee.
FIRST_SEED = 700_000
FOULS_PER_TURN = 0.04
_REACHING_SECONDS, _SETTLING_SECONDS = (0.5, 1.2), 0.4
EDITIONS = ("board", "cards", "board", "cards-2016")


@dataclass(frozen=True)
class Mishaps:
    """Chances for each scene. A loss of frames goes on to the next scene with the chance `lost_again`."""

    lost: float = 0.002
    lost_again: float = 0.4
    # The arm also crosses the player's own pile, or lingers over some other place after the move.
    own_pile_crossed: float = 0.5
    hidden: float = 0.05


class ViewGame:
    """A referee that watches one simulated game."""

    def __init__(self, setup: Setup, seed: int, errors: Errors, mishaps: Mishaps) -> None:
        self.referee = Referee(setup)
        self.onlooker = Onlooker(setup, self.referee)
        self._maker, self._mishaps, self._random = ViewMaker(errors, seed), mishaps, Random(f"mishaps {seed}")
        self._seconds, self._unbroken = 0.0, False
        self._last: Shot | None = None
        self._moving: list[Spot] = []

    def show(self, shot: Shot) -> None:
        random, mishaps, last = self._random, self._mishaps, self._last
        lost = last is not None and random.random() < (mishaps.lost if self._unbroken else mishaps.lost_again)
        lost &= shot.seconds < 20
        self._last = shot
        self.onlooker.witness(shot, lost=lost)
        self._moving += changed_spots(last.scene, shot.scene) if last else []
        if lost:
            self._seconds, self._unbroken, self._moving = self._seconds + shot.seconds + 1, False, []
            return
        if (self._moving or not shot.seconds) and last and self._unbroken:
            crossed = [Spot(Where.PILE, shot.seat)] * (random.random() < mishaps.own_pile_crossed)
            self._see(shot, [*self._moving, *crossed])
        self._seconds += random.uniform(*_REACHING_SECONDS)
        if not shot.seconds:
            return
        self._seconds += _SETTLING_SECONDS
        self._moving = []
        if random.random() < mishaps.hidden and not (shot.event and shot.event.foul):
            where = random.choice((Where.PILE, Where.GROUP, Where.FIELD))
            seat, field = random.randrange(len(shot.scene.seats)), random.randrange(28)
            self._moving = [
                Spot(where, 0, field)
                if where is Where.FIELD
                else Spot(where, seat, where is Where.GROUP and field % 2)
            ]
        view = self._see(shot, self._moving)
        self._seconds += shot.seconds
        if shot.seconds > 5:
            self.referee.wait(self._seconds)
            view = self._look_again(shot, self._moving, view)
        self.onlooker.react(view)

    def _see(self, shot: Shot, moving: list[Spot]) -> TableView:
        view = self._maker.view(shot.scene, self._seconds, moving)
        self.onlooker.glance(view)
        self.referee.see(view, unbroken=self._unbroken)
        self._unbroken = True
        return self._look_again(shot, moving, view)

    def _look_again(self, shot: Shot, moving: list[Spot], view: TableView) -> TableView:
        while self.referee.doubts:
            for place in self.referee.doubts:
                self._maker.look_again(place)
            self._seconds += 0.1
            view = self._maker.view(shot.scene, self._seconds, moving)
            self.referee.see(view)
        return view


def with_fouls(director: Director, setup: Setup, seed: int, per_turn: float) -> Iterable[Shot]:
    """The director's shots, with a foul of any kind asked for now and then."""
    random = Random(f"fouls {seed}")
    for shot in director:
        if shot.event and shot.event.what is What.DISCARD and random.random() < per_turn:
            director.request_foul(random.choice(possible_fouls(setup)))
        yield shot


def play(seed: int, errors: Errors = ERRORS, mishaps: Mishaps | None = None) -> Tally:
    setup = invented_setup(EDITIONS[seed % len(EDITIONS)], 2 + seed % 5, seed)
    game = ViewGame(setup, seed, errors, mishaps or Mishaps())
    for shot in with_fouls(Director(setup, seed), setup, seed, FOULS_PER_TURN):
        game.show(shot)
    return game.onlooker.score(whole=True)


@click.command()
@click.option("--games", default=300, show_default=True)
@click.option("--first-seed", default=FIRST_SEED, show_default=True)
@click.option("--misses", is_flag=True, help="List each thing that went wrong.")
@click.option(
    "--worse", default=1.0, show_default=True, help="Multiply the misreads and lost frames by this."
)
def main(games: int, first_seed: int, misses: bool, worse: float) -> None:
    """Follow whole games from TableViews."""
    rates = {name: rate * worse for name, rate in asdict(ERRORS).items() if name != "repeated"}
    errors, mishaps = replace(ERRORS, **rates), Mishaps(lost=Mishaps.lost * worse)
    total, began = Tally(), time.process_time()
    for seed in range(first_seed, first_seed + games):
        total.add(play(seed, errors, mishaps), f"seed {seed}")
    if misses:
        print(*total.misses, sep="\n")
    print(f"{errors}\n{mishaps}\n{time.process_time() - began:.0f} s of processor time")
    sys.exit(not report(total, right_games=0.99))


if __name__ == "__main__":
    main()
