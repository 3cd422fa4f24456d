"""Follows rows of cards, however they are slid, wrapped or squared up, and notes what comes and goes."""

from collections import Counter
from math import dist, inf

from companion.referee.evidence.beliefs import CLEAR
from companion.referee.evidence.cards import FollowedCard, FreshRow, KnownRow, RowShape
from companion.referee.evidence.fans import Cards, completed, rows_in
from companion.referee.evidence.matching import SLIDE_MM, Matches, match
from companion.referee.evidence.sight import IncomingView, Span
from companion.table.geometry import Outline
from companion.table.view import SeenCard

# A single new card this near to where a row lay has been put on top of it.
_ON_TOP_MM = 45
_MOVED_MM = 5
_OPEN = 0.85
_TOUCHES_KEPT = 12


class RowFollower:
    """Keeps `cards` up to date. It can be made anew from them."""

    def __init__(self, cards: dict[int, FollowedCard]) -> None:
        self._cards = cards
        rows: dict[tuple[int, ...], KnownRow] = {}
        for card in cards.values():
            if card.gone is None:
                rows.setdefault(card.shapes[-1].ids, KnownRow(card.seat, [])).cards.append(card)
        for ids, row in rows.items():
            row.cards.sort(key=lambda card: ids.index(card.id))
        # Each row with what the last view had of it, if anything.
        self._rows: list[tuple[KnownRow, tuple[Cards, Cards] | None]] = [(row, None) for row in rows.values()]

    def see(self, incoming: IncomingView) -> None:
        before = {id(shown[0][0]): (row, shown) for row, shown in self._rows if shown}
        kept, fresh, shows = [], [], []
        for seat, cards, doubts in rows_in(incoming.view):
            if (same := before.get(id(cards[0]))) and same[1] == (cards, doubts):
                kept.append(same)
            else:
                is_in_sight = not incoming.covers.hides([seen.outline for seen in cards])
                fresh.append(FreshRow(seat, completed(cards, doubts, is_in_sight=is_in_sight)))
                shows.append((cards, doubts))
        unchanged = {id(row) for row, _ in kept}
        # A card that has only just gone may show again in a second look.
        old = [
            KnownRow(row.seat, [card for card in row.cards if not card.gone or card.gone.at == incoming.now])
            for row, _ in self._rows
            if id(row) not in unchanged
        ]
        old = [row for row in old if row.cards]
        matches = match(fresh, old, incoming)
        heirs = {id(row): _continuation(row, fresh, matches, incoming) for row in old}
        found = {card.id for card in matches.values()}
        new = [
            self._follow(each, [row for row in old if heirs[id(row)] is each], matches, found, incoming)
            for each in fresh
        ]
        left = [row for row in old if heirs[id(row)] is None]
        for row in left:
            _vanish(row, incoming)
        self._rows = [*kept, *zip(new, shows, strict=True), *((row, None) for row in left)]

    def _follow(
        self,
        fresh: FreshRow,
        sources: list[KnownRow],
        matches: Matches,
        found: set[int],
        incoming: IncomingView,
    ) -> KnownRow:
        before = [card for row in sources for card in row.cards]
        shown = [card for card in before if not card.covered and not card.gone]
        known = [(seen, matches[id(seen)]) for seen in fresh.cards if id(seen) in matches]
        moved = any(incoming.mm(dist(seen.at, card.at)) > _MOVED_MM for seen, card in known)
        tops = [card for card in shown if card.openness >= _OPEN]
        places = [seen.outline for seen in fresh.cards] + [card.outline for card in shown]
        row = [self._read(seen, matches.get(id(seen)), fresh.seat, places, incoming) for seen in fresh.cards]
        added = [card for seen, card in zip(fresh.cards, row, strict=True) if id(seen) not in matches]
        left = [card for card in before if card.id not in found and not card.gone]
        left_in_sight = [card for card in left if not incoming.covers.hides([card.outline])]
        span = (
            Span(incoming.covers.last_seen(places, incoming.now)[0], incoming.now)
            if left or len(row) == 1
            else None
        )
        squared = len(row) == 1 and (len(shown) != 2 or row[0] in tops or bool(added))
        if span and squared:
            _square_up(row[0], before, shown, left, span, incoming)
        elif span:
            # Where a row is wrapped, a card may be overlooked at the start of its second line.
            is_wrapped = any(card.id in found and card not in row for card in before)
            _spread(row, before, added, left_in_sight, span, tops, moved and not is_wrapped, incoming)
        for card in (card for card in before if card.id not in found):
            earlier = [each for each in before[: before.index(card)] if each in row]
            row.insert(row.index(earlier[-1]) + 1 if earlier else 0, card)
        lying = [card for card in row if not card.gone]
        shape = RowShape(incoming.now, tuple(card.id for card in lying), squared and len(lying) > 1)
        for card in lying:
            card.seat = fresh.seat
            if not card.shapes or card.shapes[-1][1:] != shape[1:]:
                incoming.news = True
                card.shapes = [*(each for each in card.shapes if each.since < incoming.now), shape]
        return KnownRow(fresh.seat, row)

    def _read(
        self,
        seen: SeenCard,
        card: FollowedCard | None,
        seat: int | None,
        places: list[Outline],
        incoming: IncomingView,
    ) -> FollowedCard:
        if card is None:
            unseen_at, handled = incoming.covers.last_seen(places, incoming.now)
            after = unseen_at if handled else incoming.covers.before_last_arm(places)
            card = FollowedCard(next(incoming.ids), seat, incoming.note(Span(after, incoming.now)), unseen_at)
            self._cards[card.id] = card
        elif card.gone or card.missing < inf:
            incoming.revise(card.gone.after if card.gone else card.born.after)
        is_new = not card.looks.looks
        if card.looks.add(seen) or is_new:
            incoming.revise(card.born.after)
            if not card.belief.clear or card.belief.presence < CLEAR:
                incoming.doubts.append(seen.outline)
        card.outline, card.at, card.openness = seen.outline, seen.at, seen.openness
        card.covered, card.missing, card.gone = False, inf, None
        return card


def _continuation(
    row: KnownRow, fresh: list[FreshRow], matches: Matches, incoming: IncomingView
) -> FreshRow | None:
    """The new row that has most of an old one's cards, or else the single card that now lies in its place."""
    ids = {card.id for card in row.cards}
    shares = Counter(
        index
        for index, each in enumerate(fresh)
        for seen in each.cards
        if id(seen) in matches and matches[id(seen)].id in ids
    )
    if shares:
        return fresh[shares.most_common(1)[0][0]]
    shown = [card.at for card in row.cards if not card.covered]
    for each in (each for each in fresh if len(each.cards) == 1):
        known = matches.get(id(each.cards[0]))
        # Both lines of a wrapped group are squared up together.
        was_spread = known is not None and len(known.shapes[-1].ids) > 1 and not known.shapes[-1].squared
        reach = SLIDE_MM if was_spread and each.seat == row.seat else 0 if known else _ON_TOP_MM
        if any(incoming.mm(dist(each.cards[0].at, at)) < reach for at in shown):
            return each
    return None


def _vanish(row: KnownRow, incoming: IncomingView) -> None:
    shown = [card for card in row.cards if not card.covered and not card.gone] or row.cards
    places = [card.outline for card in shown]
    if any(not card.gone for card in row.cards) and not incoming.covers.hides(places):
        span = Span(incoming.covers.last_seen(places, incoming.now)[0], incoming.now)
        incoming.doubts += places
        for card in row.cards:
            _leave(card, span, len(shown) > 1, incoming)


def _leave(card: FollowedCard, span: Span, plainly: bool, incoming: IncomingView) -> None:
    if not card.gone:
        card.gone, card.plainly = incoming.note(span), plainly


def _square_up(
    top: FollowedCard,
    before: list[FollowedCard],
    shown: list[FollowedCard],
    left: list[FollowedCard],
    span: Span,
    incoming: IncomingView,
) -> None:
    """Only `top` shows. The others lie under it, unless they lay on top of it until now."""
    if top not in before and shown:
        top.covers = shown[-1].id
        incoming.doubts.append(top.outline)
    elif shown == [top] and incoming.covers.last_seen([top.outline], incoming.now)[1]:
        top.touched = [*top.touched[-_TOUCHES_KEPT:], span]
        incoming.revise(span.after)
    uncovered = len(shown) == 1 and top in before and top not in shown
    for card in left:
        if uncovered and before.index(card) > before.index(top) and card.born.at > top.born.at:
            _leave(card, span, True, incoming)
        card.covered = True


def _spread(
    row: list[FollowedCard],
    before: list[FollowedCard],
    added: list[FollowedCard],
    left: list[FollowedCard],
    span: Span,
    tops: list[FollowedCard],
    moved: bool,
    incoming: IncomingView,
) -> None:
    """Each card that is `left` over was replaced, has plainly been taken, or may just be overlooked."""
    newly = [card for card in left if card.missing == inf]
    sure = [card for card in newly if card.belief.presence > 1 / 2]
    if len(sure) == 1:
        [old], slots = sure, [card for card in before if card in row or card in sure]
        place = slots.index(old)
        is_whole = len(row) > 1 and any(card.openness >= _OPEN for card in row)
        is_top = old in tops or (moved and not old.covered and place > 0)
        if len(slots) == len(row) and row[place] in added:
            row[place].replaces = old.id
            _leave(old, span, True, incoming)
        elif is_top and is_whole and all(card.belief.presence < 1 / 2 for card in added):
            _leave(old, span, True, incoming)
    for card in newly:
        incoming.doubts.append(card.outline)
        card.covered, card.missing = True, incoming.now
        incoming.news = True
