"""Invented games for the simulated players: names, a track, and levels where an edition's are unknown."""

from random import Random

from companion.rules.editions import EDITIONS, SIDES
from companion.rules.notation import parse_level
from companion.rules.setup import Entrant, Setup
from companion.rules.track import Action, Track

NAMES = ("Ann", "Ben", "Cy", "Dora", "Emil", "Fay")
STONES = ("red", "blue", "yellow", "green", "violet", "orange")

# Of the real board we know only that three fields are `joker`.
_FIELD_COUNTS = {
    Action.DRAW1: 6,
    Action.DRAW2: 3,
    Action.AGAIN: 3,
    Action.SWAP: 3,
    Action.ALL: 2,
    Action.JOKER: 3,
    Action.ASK: 3,
    Action.SHOW: 2,
    Action.CHOICE: 3,
}
_INVENTED_LEVELS = (
    "set3+run3 set2+set2+set3 run3+colour4 run6 set3+colour4 run7 set3+set4 set4+run4",
    "set3+run5 set2+set3+set3 run4+colour4 run7 set3+colour5 run8 set4+set4 set4+run5",
)


def random_track(random: Random) -> Track:
    actions = [action for action, count in _FIELD_COUNTS.items() for _ in range(count)]
    random.shuffle(actions)
    return tuple(actions)


def invented_setup(edition: str, players: int, seed: int = 0, track: Track | None = None) -> Setup:
    """A game that can be played to its end. About one player in three takes the two-star side."""
    random, has_board = Random(seed), EDITIONS[edition].has_board
    entrants = tuple(
        Entrant(name, random.choice((1, 1, 2)), seat=seat, colour=colour if has_board else None)
        for seat, (name, colour) in enumerate(zip(NAMES[:players], STONES, strict=False), 1)
    )
    levels = tuple(
        tuple(
            listed or parse_level(invented)
            for listed, invented in zip(
                EDITIONS[edition].levels(side, suggestions=True), text.split(), strict=True
            )
        )
        for side, text in zip(SIDES, _INVENTED_LEVELS, strict=True)
    )
    return Setup(edition, entrants, levels, (track or random_track(random)) if has_board else None)
