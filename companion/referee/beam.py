"""Keeps the likeliest hypotheses from instant to instant: extends them, merges them, and drops the rest."""

from collections.abc import Hashable
from heapq import heappop, heappush
from itertools import count
from math import exp, inf, log
from typing import NamedTuple

from msgspec.structs import replace

from companion.referee import priors
from companion.referee.evidence.record import Evidence, Instant
from companion.referee.evidence_window import EvidenceWindow
from companion.referee.hypothesis import Hypothesis, Phase
from companion.referee.play.rounds import round_over, unexpected_sweep
from companion.referee.play.successors import successors
from companion.referee.play.taps import follow_tap
from companion.referee.ruling import Option, Topic
from companion.referee.start import after_undo

# A hypothesis is dropped this far behind the leader, and the longer it has trailed, the sooner.
_WIDTH, _LEAST_WIDTH, _NARROWING, _TRAILING = 11.0, 6.0, 1.3, 3.0
_MOST_KEPT = 16
_MOST_EXTENDED = 80
# A better look at an old card goes back so many instants at most: two laps of a six-player board game.
_MOST_REVISED = 80


class BeamState(NamedTuple):
    """The beam after one instant. `starts` stand at the start of a turn, `leaves` are that turn so far."""

    time: float
    starts: list[Hypothesis]
    leaves: list[Hypothesis]


class Beam:
    """It keeps its front at each instant, so late evidence is a matter of going back to the time before."""

    def __init__(self, roots: list[Hypothesis], time: float, evidence: Evidence) -> None:
        self._evidence = evidence
        self._fronts = [BeamState(time, roots, roots)]

    @property
    def leaves(self) -> list[Hypothesis]:
        """The likeliest first. There are none if no hypothesis admits a tap."""
        return self._fronts[-1].leaves

    def ended(self, count: int) -> float | None:
        """When the turn ended with which the leader had made so many moves."""
        for h in (front.leaves[0] for front in reversed(self._fronts) if front.leaves):
            if max((place for place, each in enumerate(h.played, 1) if each.ends), default=0) == count:
                return h.ended
        return None

    def before_turn(self, turn: int) -> float:
        """A time at which no hypothesis had come to that turn, nor to the one before."""
        earlier = (each for each in reversed(self._fronts) if each.leaves)
        return next((each.time for each in earlier if all(h.turn < turn - 1 for h in each.leaves)), -inf)

    def rewind(self, time: float) -> None:
        while len(self._fronts) > 1 and self._fronts[-1].time > time:
            self._fronts.pop()

    def update(self, revised: float, until: float = inf) -> bool:
        """The evidence has changed after `revised`, or with -inf anywhere. False if no instant is new."""
        fronts, last = self._fronts, self._fronts[-1]
        if revised > -inf and len(fronts) > _MOST_REVISED:
            revised = max(revised, fronts[-_MOST_REVISED].time)
        self.rewind(revised)
        for instant in [each for each in self._evidence.instants if fronts[-1].time < each.time <= until]:
            fronts.append(self._extend(fronts[-1], instant))
        return fronts[-1] is not last

    def _extend(self, front: BeamState, instant: Instant) -> BeamState:
        if instant.undone is not None:
            resumed = [each for leaf in front.leaves for each in after_undo(leaf, instant, self._evidence)]
            front = BeamState(instant.time, resumed, resumed)
            # What was undone still lies on the table, and is not to be played again.
            if instant.undone:
                return front
        open_, closing = (
            EvidenceWindow(self._evidence, instant, self._fronts[0].time, closing=c) for c in (False, True)
        )
        order, queue = count(), list[tuple[float, int, Hypothesis]]()
        for h in _heard(front, open_, closing):
            heappush(queue, (h.cost, next(order), h))
        # For each future: the likeliest hypothesis with it, all of them merged, and the first one's leaves.
        found: dict[Hashable, tuple[Hypothesis, Hypothesis, list[Hypothesis]]] = {}
        # A sweep is cheap to weigh, and spares explaining each vanished group as play.
        swept = min((entry for entry in queue if entry[2].phase is Phase.DEALING), default=None)
        best = successors(swept[2], open_, closing).staying[0].cost if swept else inf
        open_.ceiling = closing.ceiling = best + _WIDTH
        while queue and len(found) < _MOST_EXTENDED:
            cost, _, h = heappop(queue)
            if cost > best + _WIDTH:
                break
            if (known := found.get(future := h.future)) and (known[2] or h.assumed):
                found[future] = known[0], _merged(known[1], h), known[2]
                continue
            staying, moved_on = successors(h, open_, closing)
            leaves = [each for each in staying if not each.assumed]
            found[future] = h, h, leaves
            best = min([best, *(each.cost for each in leaves)])
            open_.ceiling = closing.ceiling = best + _WIDTH
            for each in moved_on:
                if each.cost <= best + _WIDTH:
                    heappush(queue, (each.cost, next(order), each))
        return _pruned(
            instant.time,
            [
                (whole, [_like(leaf, first, whole) for leaf in leaves])
                for first, whole, leaves in found.values()
                if leaves
            ],
        )


def _heard(front: BeamState, now: EvidenceWindow, closing: EvidenceWindow) -> list[Hypothesis]:
    """The hypotheses to extend, after what the instant itself says."""
    instant = now.instant
    if instant.tap:
        return [each for leaf in front.leaves for each in follow_tap(leaf, closing, *instant.tap)]
    if instant.confirmed:
        return [each for h in front.starts if h.phase is Phase.OUT for each in round_over(h, now)]
    if (subject := instant.answered) and subject.topic is not Topic.FOUL:
        # The answer may be about the turn that is being played.
        knowing = ((h, (h, *successors(h, now, closing).staying)) for h in front.starts)
        return [
            h if any(subject in each.decisions for each in some) else h.but(priors.CONTRADICTED)
            for h, some in knowing
        ]
    playing = [leaf for leaf in front.leaves[:2] if leaf.phase is Phase.PLAYING]
    return [*front.starts, *(each for leaf in playing for each in unexpected_sweep(leaf, now))]


def _merged(likelier: Hypothesis, other: Hypothesis) -> Hypothesis:
    """Has the moves of the likelier one, and the weight and the doubts of both."""
    if len(other.played) == len(likelier.played) and all(
        a is b or a.move == b.move
        for a, b in zip(reversed(other.played), reversed(likelier.played), strict=True)
    ):
        return likelier
    share = 1 / (1 + exp(other.cost - likelier.cost))
    decisions = dict(likelier.decisions)
    for subject, theirs in other.decisions.items():
        if (mine := decisions.get(subject)) and mine.weights != theirs.weights:
            weights: dict[Option, float] = {
                option: (1 - share) * mine.weights.get(option, 0) + share * theirs.weights.get(option, 0)
                for option in {**mine.weights, **theirs.weights}
            }
            decisions[subject] = replace(mine, weights=weights)
    return likelier.but(log(1 - share), decisions=decisions)


def _like(leaf: Hypothesis, first: Hypothesis, whole: Hypothesis) -> Hypothesis:
    """A leaf of `first`, as one of all that was merged into it."""
    if whole is first:
        return leaf
    own = {
        subject: each for subject, each in leaf.decisions.items() if first.decisions.get(subject) is not each
    }
    return leaf.but(whole.cost - first.cost, decisions=whole.decisions | own)


def _pruned(time: float, found: list[tuple[Hypothesis, list[Hypothesis]]]) -> BeamState:
    ranked = sorted(
        ((min(leaf.cost for leaf in leaves), h, leaves) for h, leaves in found), key=lambda e: e[0]
    )
    starts, kept = list[Hypothesis](), list[Hypothesis]()
    for cost, h, leaves in ranked[:_MOST_KEPT]:
        behind = cost - ranked[0][0]
        if behind <= max(_LEAST_WIDTH, _WIDTH - _NARROWING * h.trailing) and h.trailing < _MOST_REVISED:
            # Waiting for a deal that the table speaks against grows less likely with each instant.
            h = leaves[0] if h.phase is Phase.DEALING and not h.state.winner else h
            starts.append(h.but(trailing=h.trailing + 1 if behind > _TRAILING else 0, assumed=False))
            kept += (leaf for leaf in leaves if leaf.cost <= ranked[0][0] + _WIDTH)
    return BeamState(time, starts, sorted(kept, key=lambda leaf: leaf.cost))
