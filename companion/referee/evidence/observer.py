"""Puts views into the evidence."""

from collections.abc import Sequence
from math import inf

from msgspec.structs import replace

from companion.referee.evidence.beliefs import NAMED
from companion.referee.evidence.board import TowerRecord
from companion.referee.evidence.piles import PileRecord, SeatRecord
from companion.referee.evidence.record import TICK, Evidence, Instant, TableCondition
from companion.referee.evidence.rows import RowFollower
from companion.referee.evidence.sight import CoverLog, IncomingView
from companion.rules.cards import JOKER
from companion.rules.track import FIELDS
from companion.table.geometry import Outline
from companion.table.outlines import disc
from companion.table.table_view import PileState, TableView

# After this long without a change, a turn is judged as it lies, and a game that may be over is.
STILL_SECONDS = 25
# From the middle of a card to well within a group that is laid beside it.
_NEXT_GROUP_MM = 130
_BLIND_SECONDS = 20
# By then, all that an arm has changed has been read.
_READ_SECONDS = 1


class Observer:
    """`revised` is the time after which the evidence has changed. Whoever acts on that sets it back."""

    def __init__(self, evidence: Evidence, covers: Sequence[tuple[float, Outline]] = ()) -> None:
        self.evidence, self.view = evidence, TableView()
        self.revised = inf
        self.has_seen = self.has_read = False
        self._rows = RowFollower(evidence.cards)
        self.covers = CoverLog(evidence.now if evidence.piles else -inf, covers)
        self._seconds: float | None = None
        self._lost_at, self._blind_since = evidence.now, inf

    @property
    def is_blind(self) -> bool:
        """Another deck, a covered lens or a camera that was turned away all look like this."""
        return self.evidence.now - self._blind_since >= _BLIND_SECONDS

    def see(self, view: TableView, *, unbroken: bool, second_look: bool) -> list[Outline]:
        """Returns the places that deserve another look. That belongs to the same instant as the first."""
        evidence = self.evidence
        if not second_look:
            self._advance(view.seconds)
        lost = not (unbroken and self.has_seen)
        self._lost_at = evidence.now if lost else self._lost_at
        self.view, self.has_seen = view, True
        self.covers.note(view, evidence.now, lost=lost)
        incoming = IncomingView(view, evidence.now, self.covers, evidence, lost=lost)
        self._see_places(incoming)
        self._note_blindness(view)
        self.revise(incoming.revised)
        last = evidence.instants[-1] if evidence.instants else Instant(-inf)
        condition = self._condition(last.condition)
        is_other = replace(
            condition, partly_hidden=condition.partly_hidden | last.condition.partly_hidden
        ) != replace(last.condition, partly_hidden=condition.partly_hidden)
        if incoming.news or is_other or not evidence.instants:
            self._put(Instant(evidence.now, condition, self._lost_at == evidence.now))
        else:
            self._note_stillness()
        return [place for place in incoming.doubts if place]

    def wait(self, seconds: float) -> None:
        self._advance(seconds)
        self._note_stillness()

    def hear(self, **said: object) -> None:
        """Notes a tap as an instant of its own."""
        self.evidence.now += 2 * TICK
        last = self.evidence.instants[-1] if self.evidence.instants else Instant(0)
        calm = "answered" in said
        instant = Instant(self.evidence.now, last.condition, False, calm and last.still, calm and last.done)
        self._put(replace(instant, **said))

    def revise(self, after: float) -> None:
        self.revised = min(self.revised, after)

    def _put(self, instant: Instant) -> None:
        instants = self.evidence.instants
        if instants and instants[-1].time == instant.time:
            instant = replace(instants.pop(), condition=instant.condition)
        instants.append(instant)
        self.revise(instant.time - TICK)

    def _advance(self, seconds: float) -> None:
        """The camera's clock starts anew with each camera."""
        self.evidence.now += max(0 if self._seconds is None else seconds - self._seconds, 2 * TICK)
        self._seconds = seconds
        self._note_draw()

    def _note_draw(self) -> None:
        evidence = self.evidence
        if not (evidence.draw.spells and evidence.instants):
            return
        spell, last = evidence.draw.spells[-1], evidence.instants[-1].time
        if (
            spell.until > evidence.passed_at
            and not spell.lost
            and spell.since < last <= spell.until + _READ_SECONDS
        ):
            evidence.passes, evidence.passed_at = evidence.passes + 1, spell.until
        is_alone = max(last, self._lost_at) <= spell.since and evidence.now - spell.until >= _READ_SECONDS
        if is_alone and spell.until not in evidence.draws[-1:]:
            tops = (top.span.at for pile in evidence.piles for top in pile.tops[-1:])
            skips = (each.span.at for seat in evidence.seats for each in seat.placings[-1:])
            ended = max((*tops, *skips), default=-inf)
            evidence.further_draws += bool(evidence.draws) and evidence.draws[-1] > ended
            evidence.draws.append(spell.until)
            evidence.draws_seen += 1

    def _note_stillness(self) -> None:
        instants, now = self.evidence.instants, self.evidence.now
        if self.has_seen and instants and not instants[-1].still and now - instants[-1].time >= STILL_SECONDS:
            self._put(Instant(now, instants[-1].condition, still=True))

    def _see_places(self, incoming: IncomingView) -> None:
        evidence, view = self.evidence, incoming.view
        evidence.piles += [PileRecord() for _ in view.discards[len(evidence.piles) :]]
        evidence.seats += [SeatRecord() for _ in view.seats[len(evidence.seats) :]]
        evidence.px_per_mm = view.px_per_mm
        self._rows.see(incoming)
        for pile, seen_pile in zip(evidence.piles, view.discards, strict=False):
            before = len(pile.tops)
            pile.see(seen_pile, incoming)
            if len(pile.tops) > before and seen_pile.top is not None:
                belief = pile.tops[-1].belief
                evidence.tops_seen += 1
                evidence.tops_unclear += belief.presence * belief.chance(belief.best or JOKER) < NAMED
        for seat, seen_seat in zip(evidence.seats, view.seats, strict=False):
            seat.see(seen_seat, incoming)
        evidence.draw.see(view.draw is not None and view.draw.state is not PileState.UNKNOWN, incoming)
        evidence.dice.see(incoming)
        track, hidden = (
            (view.stones.track, view.stones.hidden_fields) if view.stones else ({}, frozenset(FIELDS))
        )
        for colour in sorted({*track, *evidence.towers}):
            fields = tuple(sorted(set(track.get(colour, ()))))
            evidence.towers.setdefault(colour, TowerRecord()).see(fields, hidden, incoming)

    def _condition(self, last: TableCondition) -> TableCondition:
        view, draw = self.view, self.view.draw.state if self.view.draw else PileState.UNKNOWN
        states = [pile.state for pile in view.discards]
        return TableCondition(
            frozenset(
                number
                for number, seat in enumerate(view.seats)
                if seat.hidden and self._may_hide_cards(number)
            ),
            frozenset(
                number
                for number, state in enumerate(states)
                if state is PileState.FACE_DOWN or (state is PileState.UNKNOWN and number in last.face_down)
            ),
            last.shuffling if draw is PileState.UNKNOWN else draw is PileState.EMPTY,
            last.levels | dict(view.stones.levels) if view.stones else last.levels,
        )

    def _may_hide_cards(self, seat: int) -> bool:
        """More may lie under an arm, unless that has rested well away since before the first card came."""
        cards = [card for card in self.evidence.cards.values() if card.seat == seat and not card.gone]
        if not cards:
            return False
        if self.evidence.seats[seat].sight.seen_at >= min(card.born.after for card in cards):
            return True
        return self.covers.hides([disc(card.at, _NEXT_GROUP_MM * self.view.px_per_mm) for card in cards])

    def _note_blindness(self, view: TableView) -> None:
        cards = [card for seat in view.seats for group in seat.groups for card in group.cards]
        reads = any(card and card.readings for card in (*(pile.top for pile in view.discards), *cards))
        self.has_read |= reads
        # The only discard may have been taken. A board may have been taught with its draw pile.
        no_draw_pile = view.draw and view.draw.state is PileState.EMPTY and not view.fields and self.has_read
        if reads or not (no_draw_pile or any(pile.state is not PileState.EMPTY for pile in view.discards)):
            self._blind_since = inf
        else:
            self._blind_since = min(self._blind_since, self.evidence.now)
