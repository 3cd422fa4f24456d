"""How a game went: everyone's climb up the levels, and who went out when."""

from collections.abc import Sequence

from msgspec import Struct

from companion.rules.state import RoundResult, State
from companion.store.entries import Entry, round_results


class PlayerClimb(Struct, frozen=True):
    """`steps` pairs the number of rounds played with the level then. A corrected level gives two pairs."""

    name: str
    colour: str | None
    steps: tuple[tuple[int, int], ...]
    times_out: int
    left: bool

    @property
    def level(self) -> int:
        return self.steps[-1][1]


class Story(Struct, frozen=True):
    """`climbs` has the highest first, and those who left last. `state` is the game's latest."""

    state: State
    rounds: tuple[RoundResult, ...]
    climbs: tuple[PlayerClimb, ...]


def story_of(state: State, entries: Sequence[Entry]) -> Story:
    rounds = tuple(round_results(entries))
    colours = {each.name: each.colour for each in state.setup.players}
    colours |= {each.name: each.colour for entry in entries for each in entry.state.players}
    climbs = []
    for name, colour in colours.items():
        steps: list[tuple[int, int]] = []
        for result in rounds:
            for advance in (each for each in result.advances if each.name == name):
                steps += [(result.round - 1, advance.before), (result.round, advance.after)]
        if name in state.names:
            steps.append((len(rounds), state.player(name).level))
        if steps:
            times_out = sum(result.out == name for result in rounds)
            climbs.append(
                PlayerClimb(name, colour, tuple(dict.fromkeys(steps)), times_out, name not in state.names)
            )
    return Story(state, rounds, tuple(sorted(climbs, key=lambda each: (each.left, -each.level))))
