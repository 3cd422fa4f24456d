"""Simulated players with real hands play seeded whole games, and the engine is checked at every step.

python -m benchmarks.whole_games [--games 1000]
"""

import sys
import time
from collections import Counter
from random import Random

import click
from msgspec.structs import replace
from tqdm import tqdm

from companion.rules import HouseRules, Master, Setup, State, apply, legal_moves, replay, write_script
from companion.rules.editions import EDITIONS, PLAYER_COUNTS
from companion.rules.moves import Move
from companion.sim.events import Event, EventKind
from companion.sim.fouls import RECIPES, possible_fouls
from companion.sim.pieces import whole_deck
from companion.sim.players import SimulatedGame
from companion.sim.setups import invented_setup

FOULS_A_GAME = 6
CROWDED_CARDS = 88
# After these steps no draw is under way, so the engine's count must equal the real hands.
SETTLED = {
    EventKind.DEAL,
    EventKind.ROLL,
    EventKind.LAY,
    EventKind.ADD,
    EventKind.DISCARD,
    EventKind.SKIP,
    EventKind.PASS,
    EventKind.PUT_RIGHT,
}
FAILURES = (
    "wrong hand sizes",
    "wrong piles",
    "cards not conserved",
    "dead ends",
    "legal moves refused",
    "fouls misjudged",
    "replays that differ",
)


def varied_setup(edition: str, seed: int) -> Setup:
    """Every player count in turn; now and then a house rule, the other box, Master's cards or huge hands."""
    random = Random(seed)
    setup = invented_setup(edition, PLAYER_COUNTS[seed % len(PLAYER_COUNTS)], seed)
    if random.random() < 0.1:
        # Nearly all cards are dealt, so that piles run out and draws lapse.
        hand = CROWDED_CARDS // len(setup.players)
        setup = replace(setup, players=tuple(replace(entrant, hand=hand) for entrant in setup.players))
    return replace(
        setup,
        house=HouseRules(joker_groups=random.random() > 0.2, last_discard=random.random() > 0.2),
        jokers=random.choice(EDITIONS[edition].jokers),
        master=Master.NONE if setup.has_board or random.random() > 0.2 else random.choice(list(Master)[1:]),
    )


def audit_game(edition: str, seed: int) -> Counter[str]:
    """Counts what happened in one game, and each of `FAILURES`."""
    setup = varied_setup(edition, seed)
    game, deck, count = SimulatedGame(setup, seed), Counter(whole_deck(setup)), Counter(games=1)
    for foul in Random(seed).sample(possible_fouls(setup), FOULS_A_GAME):
        game.request_foul(foul)
    played: list[Move] = []
    round_dealt = 0
    for event in game:
        count["cards not conserved"] += not dict.__eq__(Counter(event.pieces.all_cards()), deck)
        count[event.what.name.lower()] += 1
        round_dealt += event.what is EventKind.DEAL
        if event.what is EventKind.FOUL and event.foul:
            count[f"foul {event.foul.name.lower()}"] += 1
            count["fouls misjudged"] += not isinstance(event.refusal, RECIPES[event.foul].refused_as)
        elif event.move:
            played.append(event.move)
            _audit_legal_moves(event.state, count)
        if event.what in SETTLED and not event.foul and event.state.round == round_dealt:
            _audit_counts(event, count)
    count["moves"] += len(played)
    count["replays that differ"] += replay(write_script(setup, played)).state != game.state
    return count


def _audit_legal_moves(state: State, count: Counter[str]) -> None:
    legal = legal_moves(state).moves
    count["dead ends"] += not legal and not state.winner
    count["legal moves tried"] += len(legal)
    count["legal moves refused"] += sum(type(apply(state, move)) is not State for move in legal)


def _audit_counts(event: Event, count: Counter[str]) -> None:
    for player in event.state.players:
        count["wrong hand sizes"] += player.hand != len(event.pieces.hands[player.name])
        count["wrong piles"] += player.pile != event.pieces.piles[player.name]


@click.command(help=__doc__)
@click.option("--games", default=1000, show_default=True, help="For each edition.")
def main(games: int) -> None:
    failures = 0
    for edition in EDITIONS:
        began, total = time.process_time(), Counter[str]()
        for seed in tqdm(range(games), edition, disable=None, leave=False):
            total.update(audit_game(edition, seed))
        failures += sum(total[key] for key in FAILURES)
        seen = ("games", "moves", "legal moves tried", "foul", "reshuffle", "lapse", "pass", "stalemate")
        print(f"{edition} ({time.process_time() - began:.0f} s of CPU)")
        print("  " + ", ".join(f"{key}: {total[key]}" for key in seen))
        print(
            "  " + ", ".join(f"{key[5:]}: {total[key]}" for key in sorted(total) if key.startswith("foul "))
        )
        print("  " + ", ".join(f"{key}: {total[key]}" for key in FAILURES))
    sys.exit(bool(failures))


if __name__ == "__main__":
    main()
