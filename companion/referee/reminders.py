"""Stones that do not stand where the game has them. They get a reminder, never a foul."""

from collections.abc import Iterator

from companion.referee.case import Case
from companion.referee.first_step import BOARD_STEPS
from companion.referee.ruling import Piece, Reminder


def reminders(case: Case, *, dealing: bool) -> Iterator[Reminder]:
    """Between the rounds, a level stone that has not been moved yet is not forgotten yet."""
    stones, state = case.memory.stones.seen, case.state
    if stones is None or case.journal.held or state.winner:
        return
    before = {each.name: each.before for each in state.last_round.advances} if state.last_round else {}
    for player in state.players:
        level, tower = stones.levels.get(player.colour or ""), case.memory.tower(player)
        fields = tower.fields if tower.visible else ()
        if level not in (None, player.level) and not (dealing and level == before.get(player.name)):
            yield Reminder(Piece.LEVEL_STONE, player.name, level or 0, player.level)
        moving = player.name == state.turn and state.step in BOARD_STEPS
        if len(fields) == 1 and player.field not in (None, fields[0]) and not moving:
            yield Reminder(Piece.TOWER, player.name, fields[0], player.field or 0)
