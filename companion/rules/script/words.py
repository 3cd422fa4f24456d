"""Splits a script's line into words, quoted as in a shell, and reads the words that statements share."""

import re
from collections.abc import Iterable, Sequence

from companion.errors import BadInputError
from companion.rules.notation import excerpt, parse_number
from companion.rules.setup import name_key
from companion.rules.track import FIELDS, Action, Track

# Word processors and phones turn quotation marks into these.
_OPENING, _CLOSING = "\u2018\u201a\u201c\u201e", "\u2019\u2018\u201d\u201c"
_PIECE = re.compile(
    rf"""(?P<gap>[\s,]+) | (?P<comment>\#.*) | (?P<bar>\|)
       | '(?P<single>[^']*)' | "(?P<double>(?:[^"\\]|\\.)*)" | \\(?P<escaped>.)
       | [{_OPENING}](?P<curly>[^{_CLOSING}]*)[{_CLOSING}]
       | (?P<bare>[^\s,\#|'"\\{_OPENING}]+)""",
    re.VERBOSE,
)
_NEEDS_CARE = re.compile(rf"""[,\#|'"\\{_OPENING}]""")


def split_words(line: str) -> list[str]:
    """Commas count as spaces, `|` is a word of its own, and `#` begins a comment."""
    if not _NEEDS_CARE.search(line):
        return line.split()
    words: list[list[str]] = []
    position, joins = 0, False
    while position < len(line):
        found = _PIECE.match(line, position)
        if not found or not found.lastgroup:
            raise BadInputError('a quotation mark is not closed; write an apostrophe like this: "O\'Brien"')
        position, sort, text = found.end(), found.lastgroup, found[found.lastgroup]
        if sort not in ("gap", "comment"):
            if not joins or sort == "bar":
                words.append([])
            words[-1].append(re.sub(r'\\(["\\])', r"\1", text) if sort == "double" else text)
        joins = sort not in ("gap", "bar")
    return ["".join(pieces) for pieces in words]


def quoted(word: str) -> str:
    if word.split() == [word] and not _NEEDS_CARE.search(word):
        return word
    return "'" + word.replace("'", "'\"'\"'") + "'"


class Names:
    """The players that a script has introduced so far, found in any letter case."""

    def __init__(self, names: Iterable[str]) -> None:
        self._names = {name_key(name): name for name in names}

    def add(self, name: str) -> None:
        self._names[name_key(name)] = name

    def __contains__(self, word: str) -> bool:
        return name_key(word) in self._names

    def find(self, word: str) -> str:
        if word not in self:
            known = ", ".join(map(quoted, list(self._names.values())[:12]))
            raise BadInputError(f"{excerpt(word)} is not a player: there are {known}")
        return self._names[name_key(word)]


def exactly(words: Sequence[str], count: int, example: str) -> Sequence[str]:
    if len(words) != count:
        raise BadInputError(f"write this statement like: {example}")
    return words


def one_of(word: str, choices: Iterable[str], what: str) -> str:
    known = list(choices)
    if word.lower() not in known:
        raise BadInputError(f"{excerpt(word)} is not {what}: use {', '.join(known)}")
    return word.lower()


def parse_action(word: str) -> Action:
    return Action(one_of(word, Action, "an action"))


def parse_field(word: str) -> int:
    return parse_number(word, FIELDS, "a field")


def parse_track(words: Sequence[str]) -> Track:
    track = tuple(map(parse_action, words))
    if len(track) != len(FIELDS):
        raise BadInputError(f"a track has {len(FIELDS)} actions, not {len(track)}")
    return track
