"""The evidence as it bears on one instant."""

from collections.abc import Hashable, Iterable, Sequence
from functools import cached_property
from itertools import takewhile
from math import inf
from typing import Protocol, TypeVar

from companion.referee import priors
from companion.referee.evidence.beliefs import Belief, certain
from companion.referee.evidence.board import TowerRecord
from companion.referee.evidence.cards import FollowedCard
from companion.referee.evidence.piles import PileRecord, Top
from companion.referee.evidence.record import Evidence, FoulAnswer, Instant, Subject
from companion.referee.evidence.sight import HiddenSpan, Span
from companion.referee.hypothesis import Breach, Hypothesis, seat_of
from companion.referee.ruling import Option, Topic
from companion.rules import moves
from companion.rules.cards import Card
from companion.rules.state import Player

# The answer that a player still holds cards, without saying how many.
SOME = "some"
# Of the alternatives for one step, those that cost this much more than the best are not followed.
MARGIN = 7.5
_MOST_ALTERNATIVES = 12


class Change(Protocol):
    id: int
    span: Span


C = TypeVar("C", bound=Change)


class EvidenceWindow:
    """A turn that is still open at this instant must explain every change up to it.

    One that is `closing` must explain the earlier ones. It may also take those that only showed now or later,
    if they can have happened by now, or leave them to the next turns.
    """

    def __init__(self, evidence: Evidence, instant: Instant, start: float, *, closing: bool) -> None:
        self.evidence, self.instant, self.time, self.closing = evidence, instant, instant.time, closing
        # What happened before this is known from the log alone.
        self.start = start
        # No hypothesis that costs more can stay in the beam.
        self.ceiling = inf

    def likeliest(self, alternatives: Iterable[Hypothesis]) -> list[Hypothesis]:
        """Of the ways to explain one more thing, those that are worth following."""
        kept = [each for each in alternatives if each.cost <= self.ceiling]
        if len(kept) < 2:
            return kept
        kept.sort(key=lambda each: each.cost)
        return [each for each in kept[:_MOST_ALTERNATIVES] if each.cost <= kept[0].cost + MARGIN]

    def is_due(self, span: Span) -> bool:
        return span.at < self.time if self.closing else span.at <= self.time

    def predates_start(self, span: Span) -> bool:
        """It was there before the referee began to look."""
        return span.at <= self.start or span.after == -inf

    def admits(self, span: Span) -> bool:
        return span.after < self.time if self.closing else span.at <= self.time

    def has_changed_in(self, spell: HiddenSpan) -> bool:
        """Whether something that was seen before this instant accounts for an arm being there."""
        times = (each.time for each in reversed(self.evidence.instants) if each.time < self.time)
        return any(time <= spell.until for time in takewhile(lambda time: time > spell.since, times))

    def fresh(self, hypothesis: Hypothesis, place: Hashable, changes: Sequence[C]) -> list[C]:
        """Those that are not accounted for yet. Only the last can be one that is not due."""
        used = hypothesis.used.get(place, 0)
        if not changes or changes[-1].id <= used:
            return []
        return [each for each in changes if each.id > used and self.admits(each.span)]

    def tops(self, hypothesis: Hypothesis, player: Player) -> list[Top]:
        pile = self.pile(player)
        return self.fresh(hypothesis, ("pile", seat_of(player)), pile.tops) if pile else []

    def pile(self, player: Player) -> PileRecord | None:
        """None for a seat out of the camera's view."""
        seat = seat_of(player)
        return self.evidence.piles[seat] if 0 <= seat < len(self.evidence.piles) else None

    def tower(self, player: Player) -> TowerRecord:
        return self.evidence.towers.get(player.colour or "") or TowerRecord()

    @cached_property
    def cards(self) -> list[FollowedCard]:
        """Those that lie on the table, or may."""
        return [
            card
            for card in self.evidence.cards.values()
            if not card.dismissed and self.admits(card.born) and not (card.gone and self.is_due(card.gone))
        ]

    @cached_property
    def named_cards(self) -> list[Card]:
        """Those of which a player has said which they are."""
        named = (card for card in self.evidence.cards.values() if card.looks.named and not card.gone)
        return [card.belief.best for card in named if card.belief.best]

    @cached_property
    def gone(self) -> list[FollowedCard]:
        return [card for card in self.evidence.cards.values() if card.gone and self.admits(card.gone)]

    @cached_property
    def _tops(self) -> dict[int, Top]:
        return {top.id: top for pile in self.evidence.piles for top in pile.tops}

    def belief(self, entry: int | Card) -> Belief:
        """Of a card in a stack."""
        if isinstance(entry, Card):
            return certain(entry)
        return self._tops[entry].belief if entry in self._tops else Belief()

    def top(self, number: int) -> Top:
        return self._tops[number]

    def deciding(
        self,
        hypothesis: Hypothesis,
        subject: Subject,
        option: Option,
        options: tuple[Option, ...] = (),
        *,
        urgent: bool = False,
    ) -> Hypothesis:
        """An answer is evidence against every other option."""
        agrees = self.evidence.answers.get(subject, str(option)) == str(option)
        decided = hypothesis.deciding(subject, {option: 1.0}, options, urgent)
        return decided if agrees else decided.but(priors.CONTRADICTED)

    def fouling(self, hypothesis: Hypothesis, breach: Breach, cost: float) -> Hypothesis:
        """With a foul that is to be put right. That may happen even if the players have let it stand."""
        cost = priors.PUT_RIGHT_ANYWAY if self.stands(breach.id) else cost
        if answer := self.evidence.answers.get(Subject(Topic.FOUL, breach.id)):
            cost += -priors.CONTRADICTED if answer == str(True) else priors.CONTRADICTED
        return hypothesis.but(cost, breaches=(*hypothesis.breaches, breach))

    def closing_foul(self, hypothesis: Hypothesis, breach: Breach) -> Hypothesis:
        others = tuple(each for each in hypothesis.breaches if each is not breach)
        return hypothesis.but(-priors.PUT_RIGHT_ANYWAY if self.stands(breach.id) else 0, breaches=others)

    def overruling(self, hypothesis: Hypothesis, breach: Breach) -> list[Hypothesis]:
        """With the foul in the game. Nothing else overrules, and only if the players have let it stand."""
        if self.stands(breach.id) and isinstance(breach.move, moves.TurnMove):
            return hypothesis.plays(moves.Overrule(breach.move))
        return []

    def stands(self, foul_id: int) -> bool:
        return self.evidence.words.get(foul_id) is FoulAnswer.LET_STAND
