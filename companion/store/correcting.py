"""What becomes of a game's later moves when an earlier one is corrected."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from companion.rules import moves, refusals
from companion.rules.engine import apply
from companion.rules.faults import Refusal
from companion.rules.state import State
from companion.rules.track import START_FIELD
from companion.store.entries import Entry, entries_of

# These mean the same in whichever round a correction makes them fall.
_TIMELESS = (
    moves.NameLevel,
    moves.SetTrack,
    moves.SetLevelsOnly,
    moves.SetLevel,
    moves.Join,
    moves.Leave,
    moves.Reseat,
)


class CorrectionCost(NamedTuple):
    """Of a correction: how many later moves stop counting, and which finished rounds lose their result."""

    moves: int
    rounds: tuple[int, ...]


def corrected(
    state: State, entries: Sequence[Entry], replacing: int, played: Sequence[moves.Move | str], keep: bool
) -> list[Entry] | Refusal:
    """`entries` follow `state`. Puts moves in place of the first `replacing` of them, and replays the rest.

    With `keep`, a finished round ends as it did, unless one of the new moves itself ends it.
    """
    new = entries_of(state, played)
    if isinstance(new, Refusal):
        return new
    if new:
        earlier = (move for each in entries[:replacing] for move in (*each.corrected, each.move))
        new[0] = replace(new[0], corrected=tuple(earlier))
    endings = _endings(entries) if keep else {}
    for place, entry in enumerate(entries):
        now = new[-1].state if new else state
        if place >= replacing:
            again = _replayed(entry, now)
            if again.ending and endings.get(again.round, again.ending) != again.ending:
                again = replace(again, state=now, misfit=refusals.RoundKept(again.round))
            new.append(again)
        if keep and entry.ending:
            new += _bridge(new[-1].state if new else state, entry, goes_on=place + 1 < len(entries))
    return new


def cost_of(
    state: State, entries: Sequence[Entry], move: moves.Move | None, keep: bool
) -> CorrectionCost | Refusal:
    """Of putting a move in place of the first of the entries that follow `state`, or of deleting it."""
    new = corrected(state, entries, 1, [move] if move else [], keep)
    if isinstance(new, Refusal):
        return new
    # A round that the new move itself ends has the result that the players asked for.
    before, after = _endings(entries), _endings(new)
    asked = _endings(new[:1]) if move else {}
    rounds = tuple(each for each in before if before[each] != after.get(each) and each not in asked)
    return CorrectionCost(max(0, _misfits(new) - _misfits(entries[1:])), rounds)


def _endings(entries: Sequence[Entry]) -> dict[int, moves.EndRound]:
    return {entry.round: entry.ending for entry in entries if entry.ending}


def _misfits(entries: Sequence[Entry]) -> int:
    return sum(entry.misfit is not None for entry in entries)


def _replayed(entry: Entry, state: State) -> Entry:
    """A move is never credited to another player or round than the one that it was made in."""
    result: State | Refusal
    if state.winner or isinstance(entry.move, _TIMELESS):
        result = apply(state, entry.move)
    elif entry.round != state.round:
        result = refusals.OtherRound(entry.round)
    elif isinstance(entry.move, moves.TurnMove) and entry.turn and entry.turn != state.turn:
        result = refusals.OutOfTurn(entry.turn, state.current.name)
    else:
        result = apply(state, entry.move)
    if isinstance(result, Refusal):
        return replace(entry, state=state, misfit=result)
    return replace(entry, state=result, misfit=None)


def _bridge(state: State, last: Entry, *, goes_on: bool) -> list[Entry]:
    """Ends the round as `last` once did, and begins the next as it began. These moves join the history."""
    entries: list[Entry] = []

    def make(move: moves.Move) -> State:
        made = entries_of(state, [move])
        entries.extend([] if isinstance(made, Refusal) else made)
        return entries[-1].state if entries else state

    if last.ending and state.round == last.round:
        out, laid = last.ending.out, tuple(name for name in last.ending.laid if name in state.names)
        state = make(moves.EndRound(out if out in state.names else None, laid))
    if state.round == last.state.round:
        for move in _towers_back(state, last.state):
            state = make(move)
        if goes_on and state.dealer != last.state.dealer:
            state = make(moves.SetDealer(last.state.dealer))
        if goes_on and last.state.turn and state.turn != last.state.turn:
            make(moves.SetTurn(last.state.turn))
    return entries


def _towers_back(state: State, then: State) -> Iterator[moves.Move]:
    fields = {each.name: each.field for each in then.players if each.field is not None}
    astray = [each for each in state.players if fields.get(each.name, each.field) != each.field]
    # The start field has room for all, so a tower that is in another's way waits there.
    for player in astray:
        if player.field != START_FIELD and player.field in fields.values():
            yield moves.SetField(player.name, START_FIELD)
    yield from (moves.SetField(player.name, fields[player.name]) for player in astray)
