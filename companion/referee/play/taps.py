"""A move by touch, which outranks the camera."""

from companion.referee.evidence.record import TICK
from companion.referee.evidence_window import EvidenceWindow
from companion.referee.hypothesis import Hypothesis, Phase, bare, seat_of
from companion.referee.play.piles import named, put
from companion.rules import moves
from companion.rules.script import parse_move


def follow_tap(h: Hypothesis, now: EvidenceWindow, statement: str, turn: str) -> list[Hypothesis]:
    """`turn` is whose the screen showed. What this turn had wrong so far is judged anew."""
    if h.state.turn != turn or h.phase is Phase.OUT:
        return []
    player, move = h.state.current, parse_move(statement, h.state)
    open_fouls = [breach for breach in h.breaches if breach.turn == h.turn and breach.cards]
    judged = {number for breach in open_fouls for number in breach.cards}
    h = h.but(
        assumed=False,
        breaches=tuple(breach for breach in h.breaches if breach not in open_fouls),
        roles={number: role for number, role in h.roles.items() if number not in judged},
    )
    match bare(move):
        case moves.Discard(cards) | moves.Swap(cards) if cards:
            late = [top for top in now.tops(h, player) if top.looks]
            if late and move == moves.Discard((None,)) and late[0].span.after < now.time:
                move, h = moves.Discard((named(h, late[0]),)), put(h, now, player, late[0])
            else:
                seat = seat_of(player)
                stacks = {**h.stacks, seat: (*h.stacks.get(seat, ()), *cards)}
                h = h.but(stacks=stacks, awaited=h.awaited | {("pile", seat)})
        case moves.Take(str() as owner):
            seat = seat_of(h.state.player(owner))
            stacks = {**h.stacks, seat: h.stacks.get(seat, ())[:-1]}
            h = h.but(stacks=stacks, awaited=h.awaited | {("pile", seat)}, drawn=True)
        case moves.PlaySkip(target):
            h = h.but(awaited=h.awaited | {("seat", seat_of(h.state.player(target)))})
        case moves.Roll():
            h = h.but(awaited=h.awaited | {"dice"})
    tapped = h.plays(move, ends=True)
    if isinstance(bare(move), moves.Discard | moves.PlaySkip | moves.PlayMaster | moves.Pass | moves.SetTurn):
        tapped = [each.next_turn(now.time, now.time - TICK, assumed=False) for each in tapped]
    return [
        each.but(ended=now.time, awaited=each.awaited - {"dice"} if each.turn > h.turn else each.awaited)
        for each in tapped
    ]
