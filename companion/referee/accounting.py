"""Once the players have spoken about a place, what the camera shows there is no longer news."""

from companion.referee.journal import Line, bare
from companion.referee.memory.table import TableMemory
from companion.referee.ruling import Do, Foul
from companion.rules import moves
from companion.rules.state import State


def account_for_move(memory: TableMemory, line: Line) -> None:
    """A tapped move is what its place shows, however that was read, or else is awaited there."""
    player = line.before.current
    match bare(line.move):
        case moves.Discard() | moves.Swap():
            line.awaited = not any(change.sight.top for change in memory.pile(player).changes())
            memory.pile(player).account(unseen_beneath=True)
        case moves.PlaySkip(target):
            placed = memory.placed(line.before.player(target))
            line.awaited, placed.known = not placed.new, len(placed.skips)
        case moves.Roll():
            memory.rolls.account(memory.now)
        case moves.MoveTo() | moves.Choose():
            memory.tower(player).account()


def account_for_foul(memory: TableMemory, state: State, foul: Foul) -> None:
    for remedy in foul.remedies:
        if remedy.do is Do.TAKE_FROM_PILE:
            memory.pile(state.player(remedy.owner)).account(unseen_beneath=True)
        elif remedy.do is Do.TAKE_SKIP:
            placed = memory.placed(state.player(remedy.owner))
            placed.known = len(placed.skips)
