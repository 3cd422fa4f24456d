"""The editions and their level lists, as data."""

from enum import StrEnum

from msgspec import Struct

from companion.rules.levels import LAST_LEVEL, Level
from companion.rules.notation import parse_level

PLAYER_COUNTS = range(2, 7)
SIDES = (1, 2)
HAND_SIZE = 10
KEPT_CARDS = 4

# The levels of one side of the level card. None is a level that nobody has entered yet.
LevelList = tuple[Level | None, ...]


class Standing(StrEnum):
    CONFIRMED = "confirmed"
    SUGGESTED = "suggested"
    UNKNOWN = "unknown"


class ListedLevel(Struct, frozen=True):
    level: Level | None
    standing: Standing


class Edition(Struct, frozen=True):
    """`jokers` holds the count in each box that is known, the usual one first."""

    name: str
    has_board: bool
    jokers: tuple[int, ...]
    skips: int
    # The levels on each side at which a player who has not laid may keep cards.
    keeping: tuple[range, range]
    sides: tuple[tuple[ListedLevel, ...], ...]

    def levels(self, side: int, *, suggestions: bool) -> LevelList:
        return tuple(
            listed.level if suggestions or listed.standing is Standing.CONFIRMED else None
            for listed in self.sides[side - 1]
        )


def _side(text: str) -> tuple[ListedLevel, ...]:
    """A `?` after a level marks a suggestion. Levels left out at the end are unknown."""
    listed = [
        ListedLevel(parse_level(word.rstrip("?")), Standing.SUGGESTED if "?" in word else Standing.CONFIRMED)
        for word in text.split()
    ]
    return (*listed, *[ListedLevel(None, Standing.UNKNOWN)] * (LAST_LEVEL - len(listed)))


# From the level card pictured in the German rulebook of 2016.
_ONE_STAR = (
    "run3+run3 set2+set2+set2+set2{doubt} run3+colour4 run6+set2 run7"
    " set2+set3+set3 set3+colour5 set2+set3+set4"
)
# From a single fan source, which also shows only three pairs for one-star level 2 of the current box.
_TWO_STARS = _side("run3+run4? set2+set2+set3? run4+colour4? run7? set3+run5? run8? set4+colour4? set4+set4?")
_EVERY_LEVEL, _LATE_LEVELS, _NO_LEVEL = range(1, LAST_LEVEL + 1), range(5, LAST_LEVEL + 1), range(0)

EDITIONS = {
    edition.name: edition
    for edition in (
        Edition(
            "board",
            has_board=True,
            jokers=(8, 9),
            skips=0,
            keeping=(_EVERY_LEVEL, _EVERY_LEVEL),
            sides=(_side("set3+run3 set2+set2+set3?"), _side("set3+run5")),
        ),
        Edition(
            "cards",
            has_board=False,
            jokers=(7,),
            skips=4,
            keeping=(_NO_LEVEL, _LATE_LEVELS),
            sides=(_side(_ONE_STAR.format(doubt="?")), _TWO_STARS),
        ),
        Edition(
            "cards-2016",
            has_board=False,
            jokers=(6, 5),
            skips=3,
            keeping=(_NO_LEVEL, _LATE_LEVELS),
            sides=(_side(_ONE_STAR.format(doubt="")), _TWO_STARS),
        ),
    )
}
