"""Reads the statements that come before a script's first move."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from msgspec.structs import replace

from companion.errors import BadInputError
from companion.rules.editions import EDITIONS, SIDES, LevelList
from companion.rules.levels import LAST_LEVEL
from companion.rules.notation import UNSEEN, parse_level, parse_number
from companion.rules.script.words import Names, WholeName, exactly, one_of, parse_field, parse_track
from companion.rules.setup import (
    BOX_NUMBERS,
    HAND_SIZES,
    JOKER_COUNTS,
    LEVELS,
    SEATS,
    STONE_COLOURS,
    Entrant,
    Master,
    Setup,
    check_players,
)

# The version of the script format. A script without `format` is of version 1.
FORMAT = 1
HOUSE_RULES = {"joker-groups": "joker_groups", "last-discard": "last_discard"}

Statement = tuple[int, list[str]]


@contextmanager
def on_line(number: int) -> Iterator[None]:
    try:
        yield
    except BadInputError as error:
        raise BadInputError(f"line {number}: {error}") from None


def parse_header(statements: Sequence[Statement], end: int) -> Setup:
    """The statements may come in any order. `end` is the line to blame for one that is missing."""
    by_keyword: dict[str, Statement] = {}
    for line, words in statements:
        if words[0] in by_keyword and words[0] not in _READERS:
            raise BadInputError(
                f"line {line}: '{words[0]}' was already given on line {by_keyword[words[0]][0]}"
            )
        by_keyword[words[0]] = (line, words)
    setup = _edition_and_players(by_keyword, end)
    for line, (keyword, *words) in statements:
        if keyword in _READERS:
            with on_line(line):
                setup = _READERS[keyword](setup, words)
                check_players(setup.players, setup.goal)
    if setup.has_board and "track" not in by_keyword:
        raise BadInputError(f"line {end}: a board game needs a 'track' statement before its first move")
    return setup


def parse_entrant(word: str) -> Entrant:
    """`Ann`, or `Ann:2` for the two-star side. A player called A:2 is `A:2:1`, or `A\\:2`."""
    name, colon, side = word.rpartition(":")
    if colon and side.isdecimal() and not isinstance(word, WholeName):
        return Entrant(name, parse_side(side))
    return Entrant(word)


def parse_side(word: str) -> int:
    return parse_number(word, range(1, len(SIDES) + 1), "a side of the level card")


def with_details(entrant: Entrant, words: Sequence[str], has_board: bool) -> Entrant:
    """Applies pairs of words such as `level 7 hand 6`."""
    readers: dict[str, Callable[[str], object]] = {
        "level": lambda word: parse_number(word, LEVELS, "a level"),
        "hand": lambda word: parse_number(word, HAND_SIZES[1:], "a hand"),
        "seat": lambda word: parse_number(word, SEATS, "a seat"),
        "colour": lambda word: one_of(word, STONE_COLOURS, "a colour of stones"),
        **({"field": parse_field} if has_board else {}),
    }
    keys = [one_of(key, readers, "a player's detail in this edition") for key in words[::2]]
    if len(words) % 2 or len(set(keys)) < len(keys):
        raise BadInputError("give each detail once, with its value, like: level 7 hand 6")
    return replace(entrant, **{key: readers[key](word) for key, word in zip(keys, words[1::2], strict=True)})


def _edition_and_players(by_keyword: dict[str, Statement], end: int) -> Setup:
    if "format" in by_keyword:
        line, words = by_keyword["format"]
        if words[1:] != [str(FORMAT)]:
            raise BadInputError(f"line {line}: this release reads format {FORMAT} only; update it")
    for keyword in ("edition", "players"):
        if keyword not in by_keyword:
            raise BadInputError(
                f"line {end}: the script needs its '{keyword}' statement before the first move"
            )
    line, words = by_keyword["edition"]
    with on_line(line):
        edition = EDITIONS[one_of(exactly(words, 2, "edition cards")[1], EDITIONS, "an edition")]
    line, words = by_keyword["players"]
    with on_line(line):
        levels = tuple(edition.levels(side, suggestions=True) for side in SIDES)
        return Setup(edition.name, tuple(map(parse_entrant, words[1:])), levels)


def _track(setup: Setup, words: list[str]) -> Setup:
    if not setup.has_board:
        raise BadInputError("only the board game has a track")
    return replace(setup, track=None if words == [UNSEEN] else parse_track(words))


def _levels(setup: Setup, words: list[str]) -> Setup:
    side = parse_side(words[0] if words else "")
    # Spaces separate the levels, so those inside one are closed up first. In a quoted level they join parts.
    text = " ".join(re.sub(r"(?<=[0-9])[\s,]+(?=\w)(?![xX])", "+", word) for word in words[1:])
    text = re.sub(r" ?\+ ?", "+", " ".join(text.split()))
    text = re.sub(r"(?<=[A-Za-z*\N{MULTIPLICATION SIGN}]) | (?=[xX*\N{MULTIPLICATION SIGN}])", "", text)
    listed: LevelList = tuple(None if word == UNSEEN else parse_level(word) for word in text.split())
    if len(listed) != LAST_LEVEL:
        raise BadInputError(f"a side has {LAST_LEVEL} levels, not {len(listed)}")
    return replace(setup, levels=tuple(listed if each == side else setup.level_list(each) for each in SIDES))


def _start(setup: Setup, words: list[str]) -> Setup:
    name = Names((each.name for each in setup.players), as_saved=True).find(words[0] if words else "")
    players = (
        with_details(each, words[1:], setup.has_board) if each.name == name else each
        for each in setup.players
    )
    return replace(setup, players=tuple(players))


def _seat(setup: Setup, words: list[str]) -> Setup:
    name, seat, *colour = exactly(words, 3 if len(words) > 2 else 2, "seat Ann 2 red")
    numbered = [] if seat == UNSEEN else ["seat", seat]
    return _start(setup, [name, *numbered, *(["colour", *colour] if colour else [])])


def _rule(setup: Setup, words: list[str]) -> Setup:
    rule, switch = exactly(words, 2, "rule joker-groups off")
    switched = {HOUSE_RULES[one_of(rule, HOUSE_RULES, "a house rule")]: parse_switch(switch)}
    return replace(setup, house=replace(setup.house, **switched))


def parse_switch(word: str) -> bool:
    return one_of(word, ("on", "off"), "a switch") == "on"


def _jokers(setup: Setup, words: list[str]) -> Setup:
    return replace(setup, jokers=parse_number(exactly(words, 1, "jokers 9")[0], JOKER_COUNTS, "the jokers"))


def _goal(setup: Setup, words: list[str]) -> Setup:
    return replace(setup, goal=parse_number(exactly(words, 1, "goal 4")[0], LEVELS, "a level"))


def _box(setup: Setup, words: list[str]) -> Setup:
    return replace(setup, box=parse_number(exactly(words, 1, "box 2")[0], BOX_NUMBERS, "a box's number"))


def _levels_only(setup: Setup, words: list[str]) -> Setup:
    return replace(setup, levels_only=parse_switch(*exactly(words, 1, "levels-only on")))


def _master(setup: Setup, words: list[str]) -> Setup:
    if setup.has_board:
        raise BadInputError("Master's cards can be mixed into the card games only")
    return replace(setup, master=Master(one_of(exactly(words, 1, "master deck")[0], Master, "a Master mix")))


_READERS = {
    "track": _track,
    "levels": _levels,
    "seat": _seat,
    "start": _start,
    "rule": _rule,
    "jokers": _jokers,
    "master": _master,
    "goal": _goal,
    "box": _box,
    "levels-only": _levels_only,
}
HEADER_KEYWORDS = frozenset({"format", "edition", "players", *_READERS})
