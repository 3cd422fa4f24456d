"""What a whole table, a usual move and a still table cost, on six-player tables at 12 megapixels.

    python -m benchmarks.speed [--tables 4]

Moves are filmed at ten frames a second, with the arm that makes them. Their time runs from the frame in which
the place is declared still to the view. Rendering is not counted, nor is the camera's own work.
"""

import statistics
import time
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

import click
import numpy as np
from numpy.typing import NDArray

from benchmarks.full_tables import SEATS, full_table, taught_deck
from companion.camera.preview import FRAME_SECONDS, preview_of
from companion.rules.cards import NUMBER_CARDS
from companion.sim.canvas import Picture
from companion.sim.deck_design import CLASSIC
from companion.sim.motion import between
from companion.sim.scene import PileCard, Scene
from companion.sim.studio import Studio
from companion.vision.network import Network
from companion.vision.table.reader import TableReader

STILL_FRAMES = 100
LONGEST_WAIT_FRAMES = 30
PREVIEW_NOISE = 2.0  # Grey levels.


@dataclass(frozen=True)
class Cost:
    seconds: float
    core_seconds: float
    multiply_adds: int


class Film:
    """Shows a reader one frame after another, and times it."""

    def __init__(self, studio: Studio, reader: TableReader) -> None:
        self._studio, self._reader = studio, reader
        self._rng, self._seconds = np.random.default_rng(0), 0.0

    def play(self, scene: Scene, frames: int = 1) -> Iterator[tuple[Cost, bool]]:
        """Each frame's cost, and whether it gave a view of a table at rest."""
        picture = self._studio.picture(scene)
        preview = preview_of(picture)
        for _ in range(frames):
            yield self._show(picture, preview + self._rng.normal(0, PREVIEW_NOISE, preview.shape))

    def settle(self, scene: Scene) -> tuple[Cost, float, int]:
        """The cost of the frame that was read at rest, the wait for it, and all multiply-adds meanwhile."""
        work = 0
        for waited, (cost, at_rest) in enumerate(self.play(scene, LONGEST_WAIT_FRAMES)):
            work += cost.multiply_adds
            if at_rest:
                return cost, waited * FRAME_SECONDS, work
        raise SystemExit("the table was never seen at rest")

    def _show(self, picture: Picture, noisy: NDArray[np.float64]) -> tuple[Cost, bool]:
        preview = np.clip(noisy, 0, 255).astype(np.uint8)
        self._seconds += FRAME_SECONDS
        wall, core, work = time.perf_counter(), time.process_time(), Network.multiply_adds
        view = self._reader.see(preview, self._seconds, lambda: picture)
        cost = Cost(time.perf_counter() - wall, time.process_time() - core, Network.multiply_adds - work)
        return cost, view is not None and not view.moving


def usual_moves(scene: Scene) -> Iterator[Scene]:
    """A turn for each player: a roll and a tower's move in the board game, a card added, and a discard."""
    used = {card for seat in scene.seats for group in seat.groups for card in group.cards}
    used |= {lying.card for seat in scene.seats for lying in seat.pile}
    spare = [card for card in NUMBER_CARDS if card not in used]
    for turn in range(min(SEATS, len(spare) // 2)):
        if scene.track:
            yield (scene := replace(scene, dice=(1 + turn, 6 - turn), rolls=scene.rolls + 1))
            free = next(field for field in range(turn * 4, 28) if (field,) not in scene.track.values())
            yield (scene := replace(scene, track={**scene.track, list(scene.track)[turn]: (free,)}))
        seat = scene.seats[turn]
        *others, last = seat.groups
        added = replace(seat, groups=(*others, replace(last, cards=(*last.cards, spare.pop()))))
        for after in (added, replace(added, pile=(*seat.pile, PileCard(spare.pop())))):
            yield (scene := replace(scene, seats=(*scene.seats[:turn], after, *scene.seats[turn + 1 :])))


def report(name: str, costs: list[Cost]) -> None:
    seconds, work = [cost.seconds for cost in costs], [cost.multiply_adds / 1e9 for cost in costs]
    core = statistics.median(cost.core_seconds for cost in costs)
    print(
        f"{name} ({len(costs)}): median {statistics.median(seconds):.3f} s ({core:.3f} core-seconds), "
        f"95% {np.percentile(seconds, 95):.3f} s; "
        f"multiply-adds median {statistics.median(work):.1f}G, most {max(work):.1f}G"
    )


@click.command(help=__doc__)
@click.option("--tables", default=4, show_default=True)
def main(tables: int) -> None:
    deck = taught_deck(CLASSIC)
    costs: dict[str, list[Cost]] = defaultdict(list)
    waits = []
    for seed in range(1000, 1000 + tables):
        studio, profile, scene = full_table(seed, CLASSIC)
        film = Film(studio, TableReader(profile, deck, list(scene.track) or None))
        costs["whole table"].append(film.settle(scene)[0])
        costs["still"] += [cost for cost, _ in film.play(scene, STILL_FRAMES)]
        for after in usual_moves(scene):
            *moving, _ = between(scene, after)
            early = sum(cost.multiply_adds for frame in moving for cost, _ in film.play(frame))
            cost, wait, work = film.settle(after)
            costs["usual move"].append(replace(cost, multiply_adds=early + work))
            waits.append(wait)
            scene = after
    still = costs.pop("still")
    for name, measured in costs.items():
        report(name, measured)
    print(f"waiting for stillness: at most {max(waits):.1f} s")
    load = statistics.mean(cost.core_seconds for cost in still) / FRAME_SECONDS
    print(f"still table: {sum(cost.multiply_adds for cost in still)} multiply-adds, {load:.1%} of one core")


if __name__ == "__main__":
    main()
