"""Writes a game as a script that reads back to the same moves."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from companion.rules import moves
from companion.rules.editions import SIDES
from companion.rules.levels import LAST_LEVEL
from companion.rules.notation import UNSEEN, write_cards
from companion.rules.script.header import FORMAT, HOUSE_RULES
from companion.rules.script.words import quoted
from companion.rules.setup import Entrant, Master, Setup


def write_script(setup: Setup, played: Iterable[moves.Move] = ()) -> str:
    return write_header(setup) + "".join(f"{write_move(move)}\n" for move in played)


def write_header(setup: Setup) -> str:
    """Always lists the levels, so that the game replays the same when an edition's own list is amended."""
    lines = [f"format {FORMAT}", f"edition {setup.edition}", _line("players", *map(_entrant, setup.players))]
    if setup.has_board:
        lines.append(_line("track", *(setup.track or [UNSEEN])))
    lines += [_line("levels", side, *(level or UNSEEN for level in setup.level_list(side))) for side in SIDES]
    lines += [f"rule {rule} off" for rule, switch in HOUSE_RULES.items() if not getattr(setup.house, switch)]
    if setup.jokers is not None:
        lines.append(f"jokers {setup.jokers}")
    if setup.master is not Master.NONE:
        lines.append(f"master {setup.master}")
    if setup.goal != LAST_LEVEL:
        lines.append(f"goal {setup.goal}")
    if setup.box is not None:
        lines.append(f"box {setup.box}")
    if setup.levels_only is not None:
        lines.append(f"levels-only {_switch(setup.levels_only)}")
    for entrant in setup.players:
        if entrant.seat or entrant.colour:
            lines.append(_line("seat", quoted(entrant.name), entrant.seat or UNSEEN, entrant.colour))
        if details := _details(entrant, ("level", "field", "hand") if setup.has_board else ("level", "hand")):
            lines.append(_line("start", quoted(entrant.name), details))
    return "".join(f"{line}\n" for line in lines)


def write_move(move: moves.Move) -> str:
    """A move as one statement."""
    return _line(*_WORDS[type(move)](move))


def _line(*words: object) -> str:
    return " ".join(str(word) for word in words if word not in (None, ""))


def _switch(on: bool) -> str:
    return "on" if on else "off"


def _entrant(entrant: Entrant) -> str:
    return quoted(
        entrant.name if entrant.side == 1 and ":" not in entrant.name else f"{entrant.name}:{entrant.side}"
    )


def _details(entrant: Entrant, keys: Iterable[str]) -> str:
    plain = Entrant(entrant.name)
    return " ".join(
        f"{key} {getattr(entrant, key)}" for key in keys if getattr(entrant, key) != getattr(plain, key)
    )


def _groups(move: moves.Lay | moves.SetGroups) -> str:
    kinds = move.kinds if move.kinds and len(move.kinds) == len(move.groups) else [None] * len(move.groups)
    return " | ".join(_line(kind, write_cards(cards)) for kind, cards in zip(kinds, move.groups, strict=True))


def _place(move: moves.Add | moves.PickUp | moves.TakeBackCard) -> str:
    return _line(write_cards([move.card]), quoted(f"{move.owner}.{move.group + 1}"))


def _named(keyword: str, *names: str | None) -> str:
    """The keyword with its players, or nothing without any."""
    return _line(keyword, *(quoted(name) for name in names if name)) if any(names) else ""


def _seating(move: moves.Reseat) -> list[str]:
    if not move.seats:
        return list(map(quoted, move.order))
    return [quoted(f"{name}:{seat or UNSEEN}") for name, seat in zip(move.order, move.seats, strict=False)]


_WORDS: dict[type[moves.Move], Callable[[Any], Sequence[object]]] = {
    moves.Roll: lambda move: ("roll", *(move.dice or [UNSEEN])),
    moves.MoveTo: lambda move: ("move", move.field),
    moves.Choose: lambda move: ("choose", move.action),
    moves.Swap: lambda move: ("swap", write_cards(move.cards)),
    moves.Take: lambda move: (_named("take", move.pile) or "draw",),
    moves.Lay: lambda move: ("lay", _groups(move)),
    moves.Add: lambda move: ("add", _place(move)),
    moves.Discard: lambda move: (
        "discard",
        write_cards(move.cards),
        _named("by", move.by),
        _named("on", move.pile),
    ),
    moves.PlaySkip: lambda move: ("skip", quoted(move.target)),
    moves.PlayMaster: lambda move: ("play", move.card, write_cards(move.swapped)),
    moves.Pass: lambda move: ("pass",),
    moves.PickUp: lambda move: ("pickup", _place(move), move.replacement and f"for {move.replacement}"),
    moves.Overrule: lambda move: ("overrule", write_move(move.move).removeprefix("overrule ")),
    moves.TurnUp: lambda move: ("turnup", move.card),
    moves.Reshuffle: lambda move: ("reshuffle",),
    moves.Lapse: lambda move: ("lapse", quoted(move.player)),
    moves.EndRound: lambda move: ("endround", _named("out", move.out), _named("laid", *move.laid)),
    moves.TakeBackLevel: lambda move: ("takeback", quoted(move.player)),
    moves.TakeBackCard: lambda move: ("takeback", _place(move)),
    moves.SetLevel: lambda move: ("set level", quoted(move.player), move.level),
    moves.SetHand: lambda move: ("set hand", quoted(move.player), move.hand),
    moves.SetField: lambda move: ("set field", quoted(move.player), move.field),
    moves.SetSkipped: lambda move: ("set skipped", quoted(move.player), _switch(move.skipped)),
    moves.SetPile: lambda move: ("set pile", quoted(move.player), write_cards(move.cards)),
    moves.SetGroups: lambda move: ("set groups", quoted(move.player), _groups(move)),
    moves.SetTurn: lambda move: ("set turn", quoted(move.player)),
    moves.SetDealer: lambda move: ("set dealer", quoted(move.player)),
    moves.SetTrack: lambda move: ("set track", *move.track),
    moves.SetLevelsOnly: lambda move: ("set levels-only", _switch(move.levels_only)),
    moves.NameLevel: lambda move: ("set side", move.side, "level", move.number, move.level),
    moves.Join: lambda move: (
        _line("join", _entrant(move.entrant), _named("after", move.after)),
        _details(move.entrant, ("level", "field", "hand", "seat", "colour")),
    ),
    moves.Leave: lambda move: ("leave", quoted(move.player)),
    moves.Reseat: lambda move: ("reseat", *_seating(move)),
}
