"""Where the beam starts: a part of the log that is taken as true, and a time."""

from collections.abc import Hashable, Sequence
from math import inf

from msgspec import Struct

from companion.referee import priors
from companion.referee.evidence.record import TICK, Evidence, Instant, Subject
from companion.referee.hypothesis import TURNS_A_ROUND, Hypothesis, InGroup, Phase, Played, Stack, seat_of
from companion.referee.play.towers import BOARD_STEPS
from companion.referee.ruling import Topic
from companion.rules import moves
from companion.rules.engine import apply
from companion.rules.faults import Refusal
from companion.rules.moves import Move
from companion.rules.state import State

_SHOW_PLAY = (moves.TurnMove, moves.TurnUp, moves.SetGroups, moves.SetTurn)


class Start(Struct, frozen=True):
    """The first `count` moves account for all evidence up to `time`, but for the top cards of `unsettled`.

    Cards that came by `floor` belong to an earlier round.
    """

    count: int
    time: float = -inf
    floor: float = -inf
    unsettled: frozenset[str] = frozenset()
    # Who may or may not have laid in the last round, and what the log assumes.
    unsure_levels: tuple[tuple[Subject, bool], ...] = ()


def replayed(state: State, played: Sequence[Move]) -> list[Played]:
    """Moves that the rules refuse are left out."""
    log = []
    for move in played:
        if not isinstance(after := apply(state, move), Refusal):
            log.append(Played(move, state := after, ends=True))
    return log


def first_hypotheses(
    first: State, log: Sequence[Played], start: Start, evidence: Evidence
) -> list[Hypothesis]:
    """The likeliest comes first."""
    state = log[-1].state if log else first
    phase = Phase.PLAYING if _has_begun(first, log) and not state.winner else Phase.DEALING
    roots = [_at_table(state, phase, start, evidence)]
    for subject, assumed in start.unsure_levels:
        other = moves.SetLevel(subject.player, state.player(subject.player).level + (-1 if assumed else 1))
        roots = [
            each
            for h in roots
            for option, played, cost in ((assumed, (), 0.0), (not assumed, (other,), priors.LAID_UNSEEN))
            if evidence.answers.get(subject, str(option)) == str(option)
            for each in h.deciding(subject, {option: 1.0}, (True, False), True).plays(
                *played, cost=cost, ends=True
            )
        ]
    return roots


def kinds_of(played: Sequence[Played]) -> tuple[str, ...]:
    return tuple(type(each.move).__name__ for each in played)


def after_undo(h: Hypothesis, instant: Instant, evidence: Evidence) -> list[Hypothesis]:
    """Without its last moves, if those are the undone ones. Its doubts about the earlier ones stay."""
    count = len(h.played) - len(instant.undone or ())
    if count < 1 or kinds_of(h.played[count:]) != instant.undone or h.phase is not Phase.PLAYING:
        return []
    last = h.played[count - 1]._replace(ends=True)
    laid = {
        InGroup((player.name, number), card)
        for player in last.state.players
        for number, group in enumerate(player.groups)
        for card in group.cards
    }
    # A card that is held to be a foul has no move of its own.
    fouled = {card for breach in h.breaches for card in breach.cards}
    decisions = {
        subject: each
        for subject, each in h.decisions.items()
        if each.step < count or (subject.topic is Topic.WHICH_CARD and subject.number in fouled)
    }
    resumed = _at_table(last.state, h.phase, Start(count, instant.time, h.floor, instant.unsettled), evidence)
    return [
        resumed.but(
            h.cost,
            turn=h.turn,
            swept=h.swept,
            played=(*h.played[: count - 1], last),
            roles={
                card: role for card, role in h.roles.items() if not isinstance(role, InGroup) or role in laid
            },
            breaches=h.breaches,
            decisions=decisions,
        )
    ]


def _at_table(state: State, phase: Phase, start: Start, evidence: Evidence) -> Hypothesis:
    used: dict[Hashable, int] = {}
    stacks: dict[int, Stack] = {}
    misplaced: dict[str, int] = {}
    for player in state.players:
        seat, stack = seat_of(player), player.pile
        tops = (
            [top for top in evidence.piles[seat].tops if top.span.at <= start.time]
            if 0 <= seat < len(evidence.piles)
            else []
        )
        stacks[seat] = stack
        if tops and player.name in start.unsettled:
            used["pile", seat] = tops[-1].id - 1
        elif tops:
            # The log outranks what the camera reads there.
            used["pile", seat], stacks[seat] = (
                tops[-1].id,
                (*stack[:-1], tops[-1].id) if tops[-1].looks else (),
            )
        tower = evidence.towers.get(player.colour or "")
        if stands := [each for each in tower.stands if each.span.at <= start.time] if tower else []:
            # A tower that is out of sight may have moved on since it was last seen.
            is_shown = tower is not None and not any(
                each.until > start.time for each in tower.sight.between(start.time, start.time + TICK)
            )
            is_elsewhere = is_shown and stands[-1].fields != (player.field,)
            has_moved = (
                is_elsewhere
                and phase is Phase.PLAYING
                and player.name == state.turn
                and state.step in BOARD_STEPS
            )
            used["tower", player.colour] = stands[-1].id - has_moved
            misplaced |= {player.name: stands[-1].fields[0]} if is_elsewhere and not has_moved else {}
    for seat, record in enumerate(evidence.seats):
        used["seat", seat] = max(
            (each.id for each in record.placings if each.span.at <= start.time), default=0
        )
    used["dice"] = max((each.id for each in evidence.dice.throws if each.span.at <= start.time), default=0)
    return Hypothesis(
        state,
        state.round * TURNS_A_ROUND,
        phase,
        used=used,
        stacks=stacks,
        misplaced=misplaced,
        floor=start.floor,
        ended=start.time,
        began=start.time,
    )


def _has_begun(first: State, log: Sequence[Played]) -> bool:
    """Whether the log has anything of its last round."""
    for index in range(len(log) - 1, -1, -1):
        if (log[index - 1].state if index else first).round != log[-1].state.round:
            break
        if isinstance(log[index].move, _SHOW_PLAY):
            return True
    return False
