"""Stones that do not stand where the game has them. They get a reminder, never a foul."""

from collections.abc import Iterator
from typing import Literal

from companion.referee.consensus import SURE, Consensus
from companion.referee.field_names import name_fields
from companion.referee.hypothesis import Phase
from companion.referee.ruling import Piece, Reminder
from companion.rules import moves
from companion.rules.state import Player, State
from companion.table.view import SeenStones


def reminders(consensus: Consensus, state: State, stones: SeenStones | None) -> Iterator[Reminder]:
    """Nobody is told to move a stone on a guess. Until the deal, a level stone is not forgotten yet."""
    leader = consensus.leader
    if stones is None or state.winner or leader.phase is Phase.OUT or state.round != leader.state.round:
        return
    before = {each.name: each.before for each in state.last_round.advances} if state.last_round else {}
    fouling = {breach.player for breach in leader.breaches if isinstance(breach.move, moves.MoveTo)}
    for player in leader.state.players:
        level, fields = stones.levels.get(player.colour or ""), stones.track.get(player.colour or "")
        waits = leader.phase is Phase.DEALING and level == before.get(player.name)
        if level and level != player.level and not waits and _is_agreed(consensus, player, "level"):
            yield Reminder(Piece.LEVEL_STONE, player.name, level, player.level)
        is_astray = fields == (leader.misplaced.get(player.name),) != (player.field,)
        if fields and is_astray and player.name not in fouling and _is_agreed(consensus, player, "field"):
            [named_field] = name_fields(state, fields[0], [player.field or 0])
            yield Reminder(Piece.TOWER, player.name, fields[0], named_field.field, named_field)


def _is_agreed(consensus: Consensus, player: Player, fact: Literal["level", "field"]) -> bool:
    ours = getattr(player, fact)
    return consensus.weight(lambda leaf: getattr(leaf.state.player(player.name), fact) == ours) >= SURE
