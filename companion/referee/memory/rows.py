"""The face-up cards outside the piles, as rows of cards that touch."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import dist, inf
from typing import NamedTuple

from companion.referee.memory.cards import KnownCard, is_clear
from companion.referee.memory.cover import Cover
from companion.referee.memory.holes import Hole, find_hole
from companion.rules.cards import KEEP_CARD, SKIP, Card
from companion.table.geometry import Outline
from companion.table.table_view import TableView
from companion.table.view import SeenCard

# Within this a card has not moved: two readings of one card differ by less.
SAME_PLACE_MM = 5
# The pitch of a fan is about 20 mm, so an unclear card this near may be the one that lay there.
_NEAR_MM = 30
# Jokers look alike, so one is followed no further than a group slides, unless its neighbours went along.
_SLIDE_MM = 150
_OPEN = 0.85
_LOSSES_KEPT = 60


@dataclass(eq=False, slots=True)
class Row:
    """`cards` run from left to right, covered ones included. A row under a hand is not `visible`."""

    cards: list[KnownCard]
    seat: int | None
    # Its place among the rows of the view.
    order: int = 0
    visible: bool = True
    # It is gone in one view, which a second look has yet to confirm.
    fading: bool = False
    hole: Hole | None = None

    @property
    def open(self) -> list[KnownCard]:
        return [card for card in self.cards if not card.covered]

    @property
    def squared(self) -> bool:
        """Only the top card of several shows."""
        return len(self.open) == 1 < len(self.cards)

    @property
    def outlines(self) -> list[Outline]:
        return [card.outline for card in self.open]


@dataclass(frozen=True, slots=True)
class Loss:
    """A card that left its row. It is `plain` if the rest shows that it was not merely overlooked."""

    card: Card
    outline: Outline
    seat: int | None
    after: float
    at: float
    plain: bool


class _Fresh(NamedTuple):
    cards: Sequence[SeenCard]
    seat: int | None
    order: int


class Rows:
    def __init__(self, cover: Cover) -> None:
        self.rows: list[Row] = []
        self.losses: deque[Loss] = deque(maxlen=_LOSSES_KEPT)
        # Counts the changes, so that what is worked out from the rows can be kept in between.
        self.version = 0
        self._cover = cover

    def see(self, view: TableView, now: float) -> None:
        unchanged = {tuple(id(card.seen) for card in row.open): row for row in self.rows}
        kept, fresh = [], []
        for order, (seat, cards) in enumerate(_rows_in(view)):
            if row := unchanged.pop(tuple(map(id, cards)), None):
                row.order, row.visible, row.fading = order, True, False
                kept.append(row)
            else:
                fresh.append(_Fresh(cards, seat, order))
        old = list(unchanged.values())
        if not old and not fresh:
            return
        matches = _match(fresh, old, view.px_per_mm)
        new = [self._follow(each, matches, old, now, view.px_per_mm) for each in fresh]
        matched = {*matches.values(), *(card for row in new for card in row.cards)}
        left = [row for row in old if matched.isdisjoint(row.cards) and self._lingers(row, now)]
        self.version += bool(fresh) or len(left) < len(old)
        self.rows = [*kept, *new, *left]

    def revise(self) -> None:
        """A card was corrected or dismissed."""
        self.version += 1

    def bury(self, row: Row, cards: Sequence[Card]) -> None:
        """These cards lie under a single one, the lowest first."""
        [top] = row.cards
        for card in cards:
            known = KnownCard(top.seen, -inf, -inf, covered=True)
            known.correct(card)
            row.cards.insert(-1, known)
        self.revise()

    def find(self, card_id: int) -> KnownCard | None:
        return next((card for row in self.rows for card in row.cards if card.id == card_id), None)

    def _lingers(self, row: Row, now: float) -> bool:
        row.visible = False
        if self._cover.hides(row.outlines):
            row.fading = False
        elif row.fading:
            self._lose(row.open, row.seat, now, plain=False)
            return False
        else:
            row.fading = True
        return True

    def _follow(
        self, fresh: _Fresh, matches: dict[int, KnownCard], old: list[Row], now: float, px_per_mm: float
    ) -> Row:
        """The row as it lies now, with the cards that it is known to cover."""
        cards, seat, order = fresh
        mine = [matches[id(seen)] for seen in cards if id(seen) in matches]
        if mine:
            source: Row | None = max(old, key=lambda row: sum(card in mine for card in row.cards))
        else:
            source = _beneath(cards[0], old, px_per_mm) if len(cards) == 1 else None
        before = list(source.cards) if source else []
        shown = [card for card in before if not card.covered]
        moved = any(
            dist(seen.at, matches[id(seen)].at) > SAME_PLACE_MM * px_per_mm
            for seen in cards
            if id(seen) in matches
        )
        places = [seen.outline for seen in cards] + [card.outline for card in shown]
        known = [self._known(seen, matches.get(id(seen)), places, now) for seen in cards]
        row = Row(known, seat, order, hole=find_hole(known, source.hole if source else None))
        added = [card for card in known if card not in mine]
        gone = [card for card in before if card not in matches.values()]
        newly_gone = [card for card in gone if not card.covered]
        if len(shown) == len(gone) == 1 < len(known) and gone[0].card == shown[0].card != _top(known).card:
            # Jokers look alike: the one that lay on top is gone, and one from beneath has passed for it.
            newly_gone = gone
        # A squared-up group that is spread out again shows all its slots.
        slots, replaced = (before, gone) if len(known) == len(before) else (shown, newly_gone)
        if len(known) == len(slots) > 1 and len(replaced) == len(added) == 1:
            if known.index(added[0]) == slots.index(old_card := replaced[0]):
                added[0].counted, added[0].counted_votes = old_card.counted, old_card.counted_votes
                gone.remove(old_card)
        elif newly_gone and not added and (len(known) > 1 or known[0] not in shown):
            ends = all(card in (shown[0], shown[-1]) for card in newly_gone)
            topmost = newly_gone[0].seen.openness >= _OPEN
            whole = any(seen.openness >= _OPEN for seen in cards) and all(card.clear for card in known)
            closed_up = moved and row.hole is None
            plain = whole and len(known) > 1 == len(newly_gone) and (closed_up or (ends and topmost))
            self._lose(newly_gone, seat, now, plain)
            gone = [card for card in gone if card not in newly_gone]
        for card in gone:
            card.covered, row.hole = True, None
            earlier = [each for each in before[: before.index(card)] if each in row.cards]
            row.cards.insert(row.cards.index(earlier[-1]) + 1 if earlier else 0, card)
        return row

    def _known(self, seen: SeenCard, known: KnownCard | None, places: list[Outline], now: float) -> KnownCard:
        if known is None:
            return KnownCard(seen, self._cover.last_seen(places, now), now)
        was, was_clear = known.card, known.clear or known.disputed
        known.covered = False
        if known.seen is not seen:
            known.vote(seen)
        if was_clear and known.card != was:
            # Another card lies in this slot, or the first readings were wrong.
            known.changed, known.former, known.dismissed = now, was, False
            known.absent = self._cover.last_seen(places, now) if known.counted else known.absent
        return known

    def _lose(self, cards: list[KnownCard], seat: int | None, now: float, plain: bool) -> None:
        for each in cards:
            if each.card and each.clear:
                after = self._cover.last_seen([each.outline], now)
                self.losses.append(Loss(each.card, each.outline, seat, after, now, plain))


def _top(cards: list[KnownCard]) -> KnownCard:
    return max(cards, key=lambda card: card.seen.openness)


def _rows_in(view: TableView) -> Iterator[tuple[int | None, Sequence[SeenCard]]]:
    for number, seat in enumerate(view.seats):
        for cards in (*(group.cards for group in seat.groups), *((card,) for card in seat.lone)):
            if any(seen.card not in (SKIP, KEEP_CARD) for seen in cards):
                yield number, cards
    for group in view.elsewhere:
        yield None, group.cards


def _beneath(seen: SeenCard, old: list[Row], px_per_mm: float) -> Row | None:
    """The squared-up group that a card was put on."""
    squared = (row for row in old if row.squared)
    return next((row for row in squared if dist(row.open[0].at, seen.at) < _NEAR_MM * px_per_mm), None)


def _match(fresh: list[_Fresh], old: list[Row], px_per_mm: float) -> dict[int, KnownCard]:
    """For each reading, by its `id`, the remembered card that it shows."""
    pairs = []
    for cards, _, _ in fresh:
        reaches = {row: _jokers_reach_mm(cards, row) for row in old}
        for seen in cards:
            at, card, rivals = seen.at, seen.card, [each.card for each in seen.readings[1:]]
            for row in old:
                for known in row.cards:
                    away = dist(at, known.at) / px_per_mm
                    if len(cards) == 1 and _is_buried_joker(known, row):
                        continue
                    if card and card == known.card and (card.is_number or away < reaches[row]):
                        pairs.append((0, away, id(seen), known))
                    elif known.covered or not reaches[row]:
                        continue
                    elif away < _NEAR_MM and (card is None or known.card in rivals or not known.clear):
                        pairs.append((1, away, id(seen), known))
                    elif away < SAME_PLACE_MM and len(cards) > 1:
                        pairs.append((2, away, id(seen), known))
    matches: dict[int, KnownCard] = {}
    taken = set()
    for _, _, reading, known in sorted(pairs, key=lambda pair: pair[:2]):
        if reading not in matches and known not in taken:
            matches[reading] = known
            taken.add(known)
    return matches


def _is_buried_joker(known: KnownCard, row: Row) -> bool:
    """In a squared-up group, only a card that has just been added may be taken off a joker again."""
    if not (row.squared and known.covered and known.card and known.card.is_joker):
        return False
    return row.open[0].counted is not None or row.cards[-2:] != [known, row.open[0]]


def _jokers_reach_mm(cards: Sequence[SeenCard], row: Row) -> float:
    """Groups that lie side by side shift into each other's places, and only their numbers tell them apart."""
    now = {seen.card for seen in cards if seen.card and seen.card.is_number and is_clear(seen)}
    before = {known.card for known in row.cards if known.card and known.card.is_number and known.clear}
    if not now.isdisjoint(before):
        return inf
    return _SLIDE_MM if len(now) < 2 or len(before) < 2 else 0
