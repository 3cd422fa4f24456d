"""What the top of a discard pile has shown, and the Skips and Keep cards before a seat."""

from math import dist

from msgspec import Struct, field

from companion.referee.evidence.beliefs import Belief, CardLooks, belief_of
from companion.referee.evidence.sight import IncomingView, Span, Visibility
from companion.rules.cards import KEEP_CARD, SKIP, Card
from companion.table.geometry import Outline
from companion.table.table_view import PileState, PileView, SeatView
from companion.table.view import SeenCard

# Two readings of a card that has not moved differ by less.
_IN_PLACE_MM = 2.5
# Two looks that agree less than this are not of one card.
_ALIKE = 0.005


class Top(Struct):
    """A pile's new top card, or with no `looks` its empty place. `under` are the cards that peep out."""

    id: int
    span: Span
    looks: CardLooks | None = None
    outline: Outline = ()
    under: tuple[Card, ...] = ()
    in_place: bool = False

    @property
    def belief(self) -> Belief:
        return self.looks.belief if self.looks else Belief()


class PileRecord(Struct):
    tops: list[Top] = []
    sight: Visibility = field(default_factory=Visibility)
    state: PileState = PileState.UNKNOWN
    since: int = -1

    def see(self, pile: PileView, incoming: IncomingView) -> None:
        visible, was_hidden = pile.state is not PileState.UNKNOWN, self.sight.hidden_from is not None
        span = Span(self.sight.see(visible, incoming), incoming.now)
        if not visible:
            return
        if was_hidden:
            incoming.revise(span.after)
        # A pile that shows no face is turned over, or has a top card that vision has overlooked.
        seen = SeenCard((), pile.outline) if pile.state is PileState.FACE_DOWN else pile.top
        last, is_faceless = (
            self.tops[-1] if self.tops else None,
            PileState.FACE_DOWN in (self.state, pile.state),
        )
        if not (seen and last and last.looks):
            is_same = False
        elif is_faceless and last.span.at < incoming.now:
            is_same = self.state is pile.state or not (was_hidden or incoming.lost)
        else:
            is_same = self._is_same(last, seen, pile.since, incoming)
        if is_same and seen and last and last.looks:
            last.outline = pile.top.outline if pile.top else last.outline
            if last.looks.add(seen):
                incoming.revise(last.span.after)
        elif seen or last is None or last.looks:
            if last and last.span.at == incoming.now:
                # A second look replaces the first.
                span = self.tops.pop().span
            self._add(seen, pile.under, incoming.note(span), incoming)
        self.state, self.since = pile.state, pile.since

    def _is_same(self, last: Top, seen: SeenCard, since: int, incoming: IncomingView) -> bool:
        if last.span.at == incoming.now:
            return True
        if not _in_place(last, seen, incoming):
            return since == self.since and seen.card == last.belief.best
        if since > self.since and seen.card == last.belief.best and seen.card and not seen.card.is_number:
            return False
        was_read_so = last.looks is not None and (seen.readings, seen.presence) in last.looks.looks
        return was_read_so or not seen.readings or last.belief.agreement(belief_of(seen)) > _ALIKE

    def _add(
        self, seen: SeenCard | None, under: tuple[SeenCard, ...], span: Span, incoming: IncomingView
    ) -> None:
        top = Top(next(incoming.ids), span)
        if seen:
            top.looks, top.outline = CardLooks(), seen.outline
            top.looks.add(seen)
            top.under = tuple(filter(None, (belief_of(each).clear for each in under)))
            top.in_place = bool(self.tops) and _in_place(self.tops[-1], seen, incoming)
            incoming.doubts += [] if top.belief.clear else [seen.outline]
        self.tops.append(top)


def _in_place(last: Top, seen: SeenCard, incoming: IncomingView) -> bool:
    shifts = (min(dist(corner, old) for old in last.outline) for corner in seen.outline)
    return bool(last.outline and seen.outline) and incoming.mm(max(shifts)) < _IN_PLACE_MM


class CardsBeforeSeat(Struct):
    """From now on, as many of `card` lie before a seat as there are `outlines`."""

    id: int
    span: Span
    card: Card
    outlines: tuple[Outline, ...]
    more: bool


class SeatRecord(Struct):
    placings: list[CardsBeforeSeat] = []
    sight: Visibility = field(default_factory=Visibility)

    def lying(self, card: Card, time: float) -> tuple[Outline, ...]:
        earlier = (each for each in reversed(self.placings) if each.card == card and each.span.at <= time)
        return next((each.outlines for each in earlier), ())

    def see(self, seat: SeatView, incoming: IncomingView) -> None:
        self.sight.see(not seat.hidden, incoming)
        loose = [*seat.lone, *filter(None, [seat.skip])]
        for group in seat.groups:
            loose += group.cards if all(seen.card == SKIP for seen in group.cards) else ()
        for card in (SKIP, KEEP_CARD):
            old, new = self.lying(card, incoming.now), tuple(s.outline for s in loose if s.card == card)
            if len(new) > len(old) or (len(new) < len(old) and not incoming.covers.hides(old)):
                span = incoming.note(
                    Span(incoming.covers.last_seen(old + new, incoming.now)[0], incoming.now)
                )
                self.placings.append(
                    CardsBeforeSeat(next(incoming.ids), span, card, new, len(new) > len(old))
                )
