"""Deletes one move from the first tenth of a finished game, and counts what that costs.

python -m benchmarks.corrections
"""

from random import Random

from companion.rules.editions import EDITIONS
from companion.rules.faults import Refusal
from companion.sim.events import EventKind
from companion.sim.players import SimulatedGame
from companion.sim.setups import invented_setup
from companion.store.correcting import CorrectionCost, cost_of
from companion.store.game import Game

GAMES, TRIES_A_GAME = 4, 10


def main() -> None:
    random = Random(0)
    costs: dict[bool, list[tuple[CorrectionCost, int]]] = {True: [], False: []}
    for setup in (invented_setup(edition, 3, seed) for edition in EDITIONS for seed in range(GAMES)):
        game = Game(setup)
        played = (each.move for each in SimulatedGame(setup) if each.move and each.what is not EventKind.FOUL)
        entries = game.play(*played).now.entries
        for index in random.sample(range(len(entries) // 10), TRIES_A_GAME):
            for keep, found in costs.items():
                cost = cost_of(game.state_before(index), entries[index:], None, keep)
                assert not isinstance(cost, Refusal)
                found.append((cost, len(entries)))
    for keep, found in costs.items():
        print(
            f"{'Keeping results' if keep else 'Recounting'}, of {len(found)}:",
            f"{sum(cost.moves > length / 2 for cost, length in found)} void over half of the game,",
            f"{sum(bool(cost.rounds) for cost, _ in found)} change a round's result;",
            f"the worst voids {max(cost.moves / length for cost, length in found):.0%}",
        )


if __name__ == "__main__":
    main()
