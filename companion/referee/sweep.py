"""Notices that a round's cards have been swept up."""

from companion.referee.case import Case
from companion.rules.state import State
from companion.table.table_view import PileState

# One turn draws at most this many cards from the discard piles.
_MOST_TAKEN = 2


def is_being_swept(case: Case, state: State) -> bool:
    """Less is enough where the count says that someone is out."""
    groups = case.survey(state).rows.values()
    most_gone = 2 * sum(not rows for rows in groups) > len(groups)
    return (most_gone and _cleared(case, state) > 0) or is_swept(case, state)


def _cleared(case: Case, state: State) -> int:
    """How many piles have lost all their cards or been turned over."""
    piles = [case.memory.pile(player) for player in state.players]
    return sum(bool(p.stack) and p.state in (PileState.EMPTY, PileState.FACE_DOWN) for p in piles)


def is_swept(case: Case, state: State) -> bool:
    memory = case.memory
    lying, piles = case.survey(state), [memory.pile(player) for player in state.players]
    watched = {key: rows for key, rows in lying.rows.items() if memory.seat(state.player(key[0]))}
    if any(row.visible or row.fading for rows in watched.values() for row in rows):
        return False
    gone = [key for key, rows in watched.items() if not rows]
    remain = sum(p.visible and p.top is not None and p.top.card in p.stack[-2:] for p in piles)
    if watched:
        return 2 * len(gone) > len(watched) and (not remain or len({owner for owner, _ in gone}) > 1)
    cleared, draw = _cleared(case, state), memory.view.draw
    no_draw_pile = draw is not None and draw.state is PileState.EMPTY
    return not remain and (cleared > _MOST_TAKEN or (cleared > 1 and no_draw_pile))
