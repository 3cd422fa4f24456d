"""A discard pile: the cards known to lie in it, and what its top has shown since."""

from collections import deque
from dataclasses import dataclass
from enum import Enum, auto
from math import inf

from companion.referee.memory.cards import KnownCard, is_clear
from companion.referee.memory.rows import SAME_PLACE_MM
from companion.rules.cards import Card
from companion.table.geometry import Outline
from companion.table.table_view import PileState, PileView
from companion.table.view import SeenCard

# The top card last. None stands for any number of cards that nobody saw.
Stack = tuple[Card | None, ...]

# Two hands, one after the other, take longer: in less, no pile gets a discard and loses it again.
SPELL_SECONDS = 1.2
# Longer than an arm takes to pass.
_LONG_HIDDEN_SECONDS = 8
# More than any pile holds between two reshuffles.
_DEEPEST = 100
_LONGEST_TRAIL = 30
_SPELLS_KEPT = 30


class Looks(Enum):
    """What a change of the top card looks like."""

    PUT = auto()
    # A card that may also have lain beneath, or be a better reading of the same one.
    LIKELY_PUT = auto()
    TAKEN = auto()
    # The top card, unread until now.
    NAMED = auto()


@dataclass(frozen=True, eq=False, slots=True)
class Sight:
    """A new top card, or none. It came after `after`, and by `at`."""

    top: KnownCard | None
    after: float
    at: float
    under: tuple[Card, ...] = ()
    # The card lies exactly where the last one lay, and was read as another.
    reread: bool = False
    # The cards that peeped out under the last top card.
    peeped: tuple[Card, ...] = ()


@dataclass(frozen=True, slots=True)
class Change:
    """`stack` is the pile afterwards. `beneath` are new cards that peep out under the top one."""

    looks: Looks
    sight: Sight
    stack: Stack
    beneath: tuple[Card, ...] = ()
    # The pile afterwards, if a card that was likely put there turns out to have been.
    if_put: Stack = ()

    @property
    def at(self) -> float:
        return self.sight.at

    @property
    def card(self) -> Card | None:
        """The top card, if it was read clearly."""
        top = self.sight.top
        return top.card if top and top.clear else None


class Pile:
    def __init__(self) -> None:
        self.top: KnownCard | None = None
        self.state = PileState.UNKNOWN
        self.outline: Outline = ()
        # When the top card last came to lie anew.
        self.stirred = -inf
        self.seen_at = -inf
        self.hidden_from: float | None = None
        self._spells: deque[tuple[float, float]] = deque(maxlen=_SPELLS_KEPT)
        self._since = -1
        self._under: tuple[Card, ...] = ()
        self._stack: Stack = ()
        self._trail: list[Sight] = []
        self._last_top: KnownCard | None = None
        self._changes: list[Change] | None = None

    @property
    def visible(self) -> bool:
        return self.state in (PileState.EMPTY, PileState.FACE_UP)

    @property
    def stack(self) -> Stack:
        """The pile as the game has accounted for it."""
        return self._stack

    def see(self, pile: PileView, now: float, px_per_mm: float) -> None:
        self.state, self.outline = pile.state, pile.outline or self.outline
        if not self.visible:
            self.hidden_from = now if self.hidden_from is None else self.hidden_from
            return
        if self.hidden_from is not None and now - self.hidden_from >= SPELL_SECONDS:
            self._spells.append((self.hidden_from, now))
        if pile.top is None:
            if self.top or (self._stack and not self._trail):
                self._note(Sight(None, self.seen_at, now))
        elif self.top is None or pile.top is not self.top.seen:
            self._read(pile, now, px_per_mm)
        elif pile.since != self._since:
            self.stirred = now
        self.seen_at, self._since, self.hidden_from = now, pile.since, None

    def changes(self) -> list[Change]:
        """What has happened that the game has not accounted for, oldest first."""
        if self._changes is None:
            self._changes, stack = [], self._stack
            for sight in self._trail:
                if change := _change(stack, sight):
                    self._changes.append(change)
                    stack = change.stack
        return self._changes

    def account(
        self, count: int | None = None, *, unseen_beneath: bool = False, discard: Card | None = None
    ) -> None:
        """The game now knows of the first `count` changes, or of all. The last may be this `discard`."""
        height = len(self._stack)
        if done := self.changes()[:count]:
            put = done[-1].if_put if discard and done[-1].card == discard else ()
            self._stack = (put or done[-1].stack)[-_DEEPEST:]
            self._trail = self._trail[self._trail.index(done[-1].sight) + 1 :]
        if unseen_beneath and self._stack:
            *below, top = self._stack
            new = (None, *below[height:]) if below[height:] else ()
            self._stack = (*below[:height], *new, None, top)
        self._changes = None
        if not self.changes():
            self._trail = []

    def assume(self, stack: Stack) -> None:
        """Starts afresh from what the game knows. A top card that differs from it is a change."""
        self._stack, self._trail, self._changes = stack, [], None
        if self.top or (self.visible and stack):
            self._trail.append(Sight(self.top, -inf, self.seen_at))

    def reopen(self) -> None:
        """The game has forgotten the discard of the top card."""
        if self.top and not self._trail:
            self.assume(self._stack[:-1])

    def revise(self) -> None:
        """The top card was corrected or dismissed."""
        self._changes = None

    def unwatched(self, after: float, next_discard: float = inf) -> bool:
        """Whether a card may have come and gone unseen since then, and before the next player's discard."""
        return any(
            until > after and (until < next_discard or next_discard - since >= 2 * SPELL_SECONDS)
            for since, until in self._spells
        )

    def hidden_before(self, time: float) -> float:
        """For how long the pile had been out of sight, if it came into view just then."""
        return next((until - since for since, until in self._spells if until == time), 0)

    def long_hidden(self, now: float) -> bool:
        return self.hidden_from is not None and now - self.hidden_from > _LONG_HIDDEN_SECONDS

    def _read(self, pile: PileView, now: float, px_per_mm: float) -> None:
        seen, last = pile.top, self.top or self._last_top
        assert seen is not None
        under = tuple(each.card for each in pile.under if each.card and is_clear(each))
        in_place = last is not None and last.shift(seen) < SAME_PLACE_MM * px_per_mm / 2
        same_card = last is not None and last.card is not None and seen.card == last.card
        if self.top is None and in_place and same_card and self._trail and self._trail[-1].top is None:
            # The card never left: it was overlooked.
            self._trail.pop()
            self.top = last
        covers = (
            self.top is not None and not same_card and (self.top.card in under or _unlike(self.top, seen))
        )
        uncovered = not same_card and is_clear(seen) and seen.card in self._stack[-3:-1]
        if self.top and not covers and not uncovered and (in_place or same_card or pile.since == self._since):
            was, was_clear = self.top.card, self.top.clear
            self.top.vote(seen)
            if same_card and pile.since != self._since:
                self.stirred = now
            if (self.top.card != was or self.top.clear > was_clear) and not self._trail:
                self._note(Sight(self.top, self.seen_at, now, under, reread=True))
            self._changes = None
        else:
            top, peeped = KnownCard(seen, self.seen_at, now), self._under if self.top else ()
            self._note(Sight(top, self.seen_at, now, under, peeped=peeped))
        self._under = under

    def _note(self, sight: Sight) -> None:
        self._last_top, self.top = self.top, sight.top
        self._trail.append(sight)
        self._changes = None
        if len(self._trail) > _LONGEST_TRAIL:
            self.account(1)
            del self._trail[:-_LONGEST_TRAIL]


def _unlike(known: KnownCard, seen: SeenCard) -> bool:
    """A clear misreading gets the colour or the number wrong, and not both."""
    old, new = known.card, seen.card
    if not (old and new and old.is_number and new.is_number and known.clear and is_clear(seen)):
        return False
    return old.colour != new.colour and old.number != new.number


def _change(stack: Stack, sight: Sight) -> Change | None:
    top = sight.top
    if top is None:
        return Change(Looks.TAKEN, sight, ()) if stack else None
    card, old = top.card if top.clear else None, stack[-1] if stack else None
    if top.dismissed or (old and old in top.candidates):
        return None
    if sight.reread and stack:
        looks = Looks.LIKELY_PUT if old else Looks.NAMED
        return Change(looks, sight, (*stack[:-1], None, card)) if card else None
    beneath = tuple(each for each in sight.under if each not in stack and each != card)
    put = (*(each for each in stack if each != card or not (card and card.is_number)), card)
    if not stack or (old and old in sight.under and old.is_number):
        return Change(Looks.PUT, sight, put, beneath)
    known = [each for each in stack[:-1] if each]
    if known and known[-1] in top.candidates:
        return Change(Looks.TAKEN, sight, stack[: _place(stack[:-1], known[-1]) + 1])
    if card and card.is_number and card in sight.peeped and card not in known:
        return Change(Looks.TAKEN, sight, (*stack[:-1], card))
    if card is None:
        return Change(Looks.LIKELY_PUT, sight, (*stack, None), beneath)
    if None in stack[-3:] or card in (known if card.is_number else known[-2:]):
        return Change(Looks.LIKELY_PUT, sight, (*put[:-1], None, card), beneath, put)
    return Change(Looks.PUT, sight, put, beneath)


def _place(stack: Stack, card: Card) -> int:
    return max(index for index, each in enumerate(stack) if each == card)
