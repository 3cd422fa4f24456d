"""Reads the statements of a script that are moves."""

import re
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from companion.errors import BadInputError
from companion.rules import moves
from companion.rules.cards import COLOURS, Card
from companion.rules.engine import is_foreign
from companion.rules.levels import Kind
from companion.rules.notation import (
    UNSEEN,
    excerpt,
    parse_card,
    parse_kind,
    parse_laid_cards,
    parse_level,
    parse_number,
    parse_seen_cards,
)
from companion.rules.script.header import parse_entrant, parse_side, parse_switch, with_details
from companion.rules.script.words import Names, exactly, one_of, parse_action, parse_field, parse_track
from companion.rules.setup import HAND_SIZES, LEVELS, SEATS, Setup
from companion.rules.track import PIPS

Words = Sequence[str]
Groups = tuple[tuple[Card, ...], ...]

_GROUP = re.compile(r"(.+)\.([0-9]{1,6})", re.DOTALL)


class MoveReader:
    """Knows the game's deck and players, since anything foreign to them is bad input, not a foul."""

    def __init__(self, setup: Setup, names: Names) -> None:
        self._setup, self._names = setup, names

    def read(self, words: Words) -> moves.Move:
        move = _READERS[move_keyword(words[0])](self, words[1:])
        if is_foreign(move, self._setup.has_board):
            raise BadInputError(
                f"{excerpt(' '.join(words))} is not part of the edition {self._setup.edition}"
            )
        return move

    def _player(self, words: Words, example: str) -> str:
        return self._names.find(*exactly(words, 1, example))

    def _check(self, cards: Sequence[Card | None]) -> None:
        for card in cards:
            if card and not self._setup.has(card):
                raise BadInputError(f"this game's deck has no card {card.plain}")

    def _seen(self, words: Words) -> tuple[Card | None, ...]:
        self._check(cards := parse_seen_cards(" ".join(words), COLOURS))
        return cards

    def _card(self, words: Words) -> Card:
        self._check([card := parse_card(" ".join(words), COLOURS)])
        return card

    def _groups(self, words: Words) -> tuple[Groups, tuple[Kind, ...] | None]:
        groups, kinds = [], []
        for text in " ".join(words).split("|") if words else ():
            first, _, rest = text.strip().partition(" ")
            if kind := parse_kind(first):
                kinds.append(kind)
            self._check(cards := parse_laid_cards(rest if kind else text, COLOURS))
            if not cards:
                raise BadInputError("a group has no cards; write groups like: r4 g4 b4 | r7 g8 J")
            groups.append(cards)
        if 0 < len(kinds) < len(groups):
            raise BadInputError("name the kind of every group or of none, like: run r4 r5 r6 | set g2 b2")
        return tuple(groups), tuple(kinds) or None

    def _card_and_group(self, words: Words, example: str) -> tuple[Card, str, int]:
        found = _GROUP.fullmatch(words[-1]) if len(words) > 1 else None
        if not found:
            raise BadInputError(f"write this statement like: {example}")
        cards = parse_laid_cards(" ".join(words[:-1]), COLOURS)
        self._check(cards)
        return (
            cards[0] if len(cards) == 1 else self._card(words[:-1]),
            self._names.find(found[1]),
            int(found[2]) - 1,
        )

    def _roll(self, words: Words) -> moves.Move:
        if list(words) in ([UNSEEN], [UNSEEN, UNSEEN]):
            return moves.Roll(None)
        first, second = (parse_number(word, PIPS, "a die") for word in exactly(words, 2, "roll 3 5"))
        return moves.Roll((first, second))

    def _discard(self, words: Words) -> moves.Move:
        players = {}
        for keyword in ("on", "by"):
            if len(words) > 2 and words[-2].lower() == keyword:
                players[keyword], words = self._names.find(words[-1]), words[:-2]
        if not words:
            raise BadInputError("write this statement like: discard b12")
        return moves.Discard(self._seen(words), players.get("by"), players.get("on"))

    def _play(self, words: Words) -> moves.Move:
        cards = self._seen(words)
        if not cards or cards[0] is None:
            raise BadInputError("write this statement like: play Swap r3 g9")
        return moves.PlayMaster(cards[0], cards[1:])

    def _pick_up(self, words: Words) -> moves.Move:
        cut = next((place for place, word in enumerate(words) if word.lower() == "for"), len(words))
        replacement = self._card(words[cut + 1 :]) if cut < len(words) else None
        return moves.PickUp(*self._card_and_group(words[:cut], "pickup J Ann.1 for r7"), replacement)

    def _overrule(self, words: Words) -> moves.Move:
        move = self.read(words) if words and words[0].lower() != "overrule" else None
        if not isinstance(move, moves.TurnMove):
            raise BadInputError("only a move of a turn can be overruled, like: overrule move 9")
        return moves.Overrule(move)

    def _end_round(self, words: Words) -> moves.Move:
        out = None
        if len(words) > 1 and words[0].lower() == "out":
            out, words = self._names.find(words[1]), words[2:]
        if words and words[0].lower() != "laid":
            raise BadInputError("write this statement like: endround out Ann laid Ben Cy")
        return moves.EndRound(out, tuple(map(self._names.find, words[1:])))

    def _take_back(self, words: Words) -> moves.Move:
        if len(words) == 1:
            return moves.TakeBackLevel(self._names.find(words[0]))
        return moves.TakeBackCard(*self._card_and_group(words, "takeback y4 Ann.1"))

    def _set(self, words: Words) -> moves.Move:
        of_players = ("level", "hand", "field", "skipped", "pile", "groups")
        subjects = (*of_players, "turn", "dealer", "track", "side", "levels-only")
        subject, rest = one_of(words[0] if words else "", subjects, "something to set"), words[1:]
        if subject == "track":
            return moves.SetTrack(parse_track(rest))
        if subject == "levels-only":
            return moves.SetLevelsOnly(parse_switch(*exactly(rest, 1, "set levels-only on")))
        if subject == "side":
            side, _, number = exactly(rest[:3], 3, "set side 2 level 3 run7")
            level = parse_level(" ".join(rest[3:]))
            return moves.NameLevel(parse_side(side), parse_number(number, LEVELS, "a level"), level)
        if subject in ("turn", "dealer"):
            name = self._player(rest, f"set {subject} Ann")
            return moves.SetTurn(name) if subject == "turn" else moves.SetDealer(name)
        return self._set_for_player(subject, self._player(rest[:1], f"set {subject} Ann ..."), rest[1:])

    def _set_for_player(self, subject: str, name: str, words: Words) -> moves.Move:
        if subject == "pile":
            return moves.SetPile(name, self._seen(words))
        if subject == "groups":
            return moves.SetGroups(name, *self._groups(words))
        (word,) = exactly(words, 1, "set hand Ann 7")
        if subject == "level":
            return moves.SetLevel(name, parse_number(word, LEVELS, "a level"))
        if subject == "hand":
            return moves.SetHand(name, parse_number(word, HAND_SIZES, "a hand"))
        if subject == "field":
            return moves.SetField(name, parse_field(word))
        return moves.SetSkipped(name, parse_switch(word))

    def _join(self, words: Words) -> moves.Move:
        if len(words) < 3 or words[1].lower() != "after":
            raise BadInputError("write this statement like: join Dora:2 after Ann level 3")
        entrant = with_details(parse_entrant(words[0]), words[3:], self._setup.has_board)
        after = self._names.find(words[2])
        return moves.Join(replace(entrant, name=self._names.add(entrant.name)), after)

    def _reseat(self, words: Words) -> moves.Move:
        if all(word in self._names for word in words):
            return moves.Reseat(tuple(map(self._names.find, words)))
        pairs = [word.rpartition(":") for word in words]
        order = tuple(self._names.find(name or seat) for name, _, seat in pairs)
        seats = tuple(None if seat == UNSEEN else parse_number(seat, SEATS, "a seat") for _, _, seat in pairs)
        return moves.Reseat(order, seats)


_READERS: dict[str, Callable[[MoveReader, Words], moves.Move]] = {
    "roll": MoveReader._roll,
    "move": lambda reader, words: moves.MoveTo(parse_field(*exactly(words, 1, "move 8"))),
    "choose": lambda reader, words: moves.Choose(parse_action(*exactly(words, 1, "choose joker"))),
    "swap": lambda reader, words: moves.Swap(reader._seen(words)),
    "take": lambda reader, words: moves.Take(reader._player(words, "take Ben")),
    "draw": lambda reader, words: moves.Take(*exactly(words, 0, "draw")),
    "lay": lambda reader, words: moves.Lay(*reader._groups(words or [""])),
    "add": lambda reader, words: moves.Add(*reader._card_and_group(words, "add y4 Ann.1")),
    "discard": MoveReader._discard,
    "skip": lambda reader, words: moves.PlaySkip(reader._player(words, "skip Ben")),
    "play": MoveReader._play,
    "pass": lambda reader, words: moves.Pass(*exactly(words, 0, "pass")),
    "pickup": MoveReader._pick_up,
    "overrule": MoveReader._overrule,
    "turnup": lambda reader, words: moves.TurnUp(reader._card(words)),
    "reshuffle": lambda reader, words: moves.Reshuffle(*exactly(words, 0, "reshuffle")),
    "lapse": lambda reader, words: moves.Lapse(reader._player(words, "lapse Ann")),
    "endround": MoveReader._end_round,
    "takeback": MoveReader._take_back,
    "set": MoveReader._set,
    "join": MoveReader._join,
    "leave": lambda reader, words: moves.Leave(reader._player(words, "leave Ann")),
    "reseat": MoveReader._reseat,
}


def move_keyword(word: str) -> str:
    if word.lower() not in _READERS:
        raise BadInputError(f"{excerpt(word)} is not a statement")
    return word.lower()
