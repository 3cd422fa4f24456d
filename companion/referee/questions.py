"""Asks where hypotheses differ in something that matters, once the table has had its chance to settle it."""

import dataclasses
from collections.abc import Collection, Iterator
from typing import NamedTuple
from zlib import crc32

from msgspec.structs import replace

from companion.referee.consensus import CERTAIN, SURE, Consensus
from companion.referee.evidence.beliefs import cards_like
from companion.referee.evidence.record import Evidence, Subject
from companion.referee.evidence_window import SOME
from companion.referee.field_names import name_fields
from companion.referee.hypothesis import TURNS_A_ROUND, Decision, Hypothesis, Phase
from companion.referee.ruling import Foul, Option, Question, Topic
from companion.rules.cards import JOKER, Card
from companion.table.geometry import Outline
from companion.table.table_view import TableView

# A question that has been asked stays until this much of the weight agrees.
_SETTLED = 0.95
# A subject that less of the weight knows of at all is not worth asking about.
_KNOWN = 0.3
_OFFERED = 0.01
_MOST_CARDS_OFFERED = 15
# More would crowd other hypotheses out of the beam for a whole lap.
_MOST_FIELDS_AWAITED = 3
_OF_ROUNDS = (Topic.WHO_WENT_OUT, Topic.HAD_LAID)
_OF_CARDS = (Topic.WHICH_CARD, Topic.WHO_ADDED, Topic.JOKER_MEANING, Topic.COVERED_CARD)


class OpenPoint(NamedTuple):
    """`decision` is that of the likeliest hypothesis that has one. Until it is `ripe`, nobody is asked."""

    subject: Subject
    decision: Decision
    weights: dict[Option, float]
    ripe: bool


def question_id(subject: Subject) -> int:
    return crc32(f"{subject.topic.name} {subject.number} {subject.player}".encode())


def doubts(consensus: Consensus, evidence: Evidence, asked: Collection[int]) -> list[OpenPoint]:
    """In the order in which they are to be asked."""
    weights: dict[Subject, dict[Option, float]] = {}
    first: dict[Subject, Decision] = {}
    for leaf, weight in consensus.weighed:
        for subject, decision in leaf.decisions.items():
            known = first.setdefault(subject, decision)
            if decision.options and decision.options != known.options:
                first[subject] = replace(
                    known, options=tuple(dict.fromkeys((*known.options, *decision.options)))
                )
            sums = weights.setdefault(subject, {})
            for option, share in decision.weights.items():
                sums[option] = sums.get(option, 0) + weight * share
    found = (
        _doubt(consensus, evidence, asked, subject, first[subject], weights[subject]) for subject in weights
    )
    return sorted(filter(None, found), key=lambda each: (each.subject.topic.value, each.decision.step))


def _doubt(
    consensus: Consensus,
    evidence: Evidence,
    asked: Collection[int],
    subject: Subject,
    decision: Decision,
    weights: dict[Option, float],
) -> OpenPoint | None:
    leader, topic, known, most = consensus.leader, subject.topic, sum(weights.values()), max(weights.values())
    is_calm = bool(evidence.instants) and (evidence.instants[-1].still or evidence.instants[-1].done)
    if most >= CERTAIN or evidence.answers.get(subject, SOME) != SOME:
        return None
    round_ = (leader.before or leader.state).round if leader.phase is Phase.OUT else leader.state.round
    if topic in _OF_ROUNDS:
        is_over = subject.number < round_ - 1
    elif topic is Topic.WHICH_FIELD:
        is_over = False  # Towers stay where they are.
    else:
        is_over = decision.turn // TURNS_A_ROUND < round_ or leader.phase is Phase.DEALING
    # Nobody sweeps after a win, so only the pause can show that a hand was miscounted.
    if topic is Topic.CARDS_LEFT and is_calm and decision.turn >= leader.turn - 1:
        wins = consensus.weight(lambda leaf: leaf.state.winner and subject in leaf.decisions)
        if 1 - CERTAIN < wins < CERTAIN:
            return OpenPoint(subject, decision, weights, ripe=True)
    card = evidence.cards.get(subject.number) if topic is Topic.WHICH_CARD else None
    if card and card.looks.named:
        return None
    is_asked = question_id(subject) in asked
    if (
        (is_over and not leader.state.winner)
        or known < _KNOWN
        or most / known >= (_SETTLED if is_asked else SURE)
    ):
        return None
    if topic is Topic.CARDS_LEFT and not decision.urgent:
        return None
    may_end = any(each.level >= leader.state.setup.goal for each in leader.state.players)
    if topic is Topic.WHICH_FIELD and not may_end and len(weights) <= _MOST_FIELDS_AWAITED:
        # A tower that is out of sight mostly shows again, or its next move tells where it stood.
        is_past = any(turn < leader.turn for turn in _later_moves(subject, leader))
    else:
        is_past = leader.phase is Phase.PLAYING and decision.turn < leader.turn
        is_past |= consensus.is_going_out or leader.phase is Phase.DEALING
    return OpenPoint(subject, decision, weights, is_asked or is_calm or decision.urgent or is_past)


def _later_moves(subject: Subject, h: Hypothesis) -> list[int]:
    """The later turns in which the same tower has moved."""
    same = (each for each in h.decisions if each.topic is Topic.WHICH_FIELD and each.player == subject.player)
    return [each.number for each in same if each.number > subject.number]


def foul_question(foul: Foul, consensus: Consensus) -> tuple[Question, Subject, Decision]:
    subject, turn = Subject(Topic.FOUL, foul.id), consensus.turn_of(foul.id)
    bare = dataclasses.replace(foul, culprits=(), place=(), cards=())
    question = Question(
        Topic.FOUL, (True, False), foul.player, None, foul.culprits, question_id(subject), foul=bare
    )
    return question, subject, Decision({}, turn, consensus.agreed(SURE))


def question_of(doubt: OpenPoint, consensus: Consensus, evidence: Evidence, view: TableView) -> Question:
    subject, decision, topic = doubt.subject, doubt.decision, doubt.subject.topic
    state = consensus.state_after(min(decision.step, len(consensus.leader.played)))
    followed = evidence.cards.get(subject.number) if topic in _OF_CARDS else None
    card = followed.belief.best if followed else None
    place: tuple[Outline, ...] = (followed.outline,) if followed else ()
    options = tuple(_options(doubt))
    if topic is Topic.WHICH_CARD:
        # What the camera has read comes first, if it can be that at all.
        options = tuple(sorted(options, key=lambda option: option is None or option != card))
    player = subject.player or ("" if topic is Topic.WHO_WENT_OUT else state.current.name)
    fields = [each for each in options if isinstance(each, int)] if topic is Topic.WHICH_FIELD else []
    if fields:
        place = tuple(outline for field in fields for outline in view.fields[field : field + 1])
    start = (state.player(player).field or 0) if fields else 0
    ago = 0 if topic in _OF_ROUNDS else max(0, consensus.leader.turn - decision.turn)
    fields_named = name_fields(state, start, fields, clockwise=True)
    later = len(_later_moves(subject, consensus.leader)) if fields else 0
    return Question(topic, options, player, card, place, question_id(subject), ago, fields_named, later)


def _options(doubt: OpenPoint) -> Iterator[Option]:
    weights, topic = doubt.weights, doubt.subject.topic
    held = sorted((each for each in weights if weights[each] >= _OFFERED), key=lambda each: -weights[each])
    if topic in (Topic.WHICH_CARD, Topic.COVERED_CARD):
        offered = doubt.decision.options
        meant = (
            card
            for each in held
            if isinstance(each, Card)
            for card in ([c for c in offered if c in cards_like(each)] if each.is_half_known else [each])
        )
        named = (each for each in (*meant, *offered, *weights) if isinstance(each, Card))
        cards = [*dict.fromkeys(each for each in named if not each.is_half_known)]
        yield from dict.fromkeys((*cards[: _MOST_CARDS_OFFERED - 2], JOKER))
        yield None
    else:
        yield from dict.fromkeys((*doubt.decision.options, *held))
