"""One physical card, followed from view to view. Its readings vote."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import count
from math import dist

from companion.referee.ruling import ReadCard
from companion.rules.cards import Card
from companion.table.geometry import Outline, Point
from companion.table.view import SeenCard

# A reading is clear from this chance on. Below it, the rules may choose among the plausible ones.
CLEAR = 0.9
PLAUSIBLE = 0.03
# Three votes let two outvote one, and no more looks than that are asked for.
VOTES = 3

_ids = count(1)


@dataclass(eq=False, slots=True)
class KnownCard:
    """It came to lie after `absent`, when its place was last seen without it, and by `since`."""

    seen: SeenCard
    absent: float
    since: float
    id: int = field(default_factory=lambda: next(_ids))
    card: Card | None = None
    at: Point = (0, 0)
    looks: int = 0
    # Other cards hide it by now.
    covered: bool = False
    # What the game holds to lie in this slot, and the most clear readings that ever bore that out.
    counted: Card | None = None
    counted_votes: int = 0
    # When it last came to be read as another card, and what it was clearly read as until then.
    changed: float = 0.0
    former: Card | None = None
    # The players have said that it does not count.
    dismissed: bool = False
    _votes: tuple[Card, ...] = ()
    # In how many unclear readings in a row it has not looked like the card that it was clearly read as.
    _unlike: int = 0
    # What the camera read when a player corrected it.
    _corrected: tuple[Card | None, ...] = ()

    def __post_init__(self) -> None:
        self.changed = self.since
        self.vote(self.seen)

    @property
    def outline(self) -> Outline:
        return self.seen.outline

    @property
    def clear(self) -> bool:
        return bool(self._votes) and self._votes[-1] == self.card

    @property
    def confirmed(self) -> bool:
        return self.clear and self._votes.count(self._votes[-1]) > 1

    @property
    def proven(self) -> bool:
        """Sure enough to call a foul on: read clearly twice, or once and never otherwise in further looks."""
        return self.confirmed or (self.clear and self.looks >= VOTES)

    @property
    def disputed(self) -> bool:
        """The last clear reading differs from the earlier ones."""
        return bool(self._votes) and not self.clear

    @property
    def doubtful(self) -> bool:
        """Worth a second look."""
        return self.disputed or (not self.clear and self.looks < VOTES - 1) or 0 < self._unlike < VOTES

    @property
    def may_be_nothing(self) -> bool:
        return not self._votes and self.seen.presence < CLEAR

    @property
    def candidates(self) -> tuple[Card, ...]:
        """What it may be, best first. A clear reading has no rivals."""
        if self._votes:
            return (self._votes[-1],) if self.clear else tuple(dict.fromkeys(self._votes))
        return tuple(
            each.card for each in self.seen.readings if each.chance >= PLAUSIBLE and _whole(each.card)
        )

    def vote(self, seen: SeenCard) -> None:
        self.seen, self.at, self.looks = seen, seen.at, self.looks + 1
        if seen.card in self._corrected:
            return
        unlike = self.clear and not is_clear(seen) and all(each.card != self.card for each in seen.readings)
        self._unlike = self._unlike + 1 if unlike and seen.readings else 0
        if seen.card and is_clear(seen):
            self._votes = (*self._votes[1 - VOTES :], seen.card)
            self.card = Counter(self._votes).most_common(1)[0][0]
            self.count_as(self.counted)
        elif not self._votes:
            self.card = next(iter(self.candidates), self.card)

    def count_as(self, card: Card | None) -> None:
        earlier = self.counted_votes if card == self.counted else 0
        self.counted, self.counted_votes = card, max(earlier, self._votes.count(card))

    def correct(self, card: Card | None) -> None:
        """A player's word outranks the camera until it reads something new here."""
        self._corrected = (None, self.seen.card, self.card)
        if card is None:
            self.dismissed = True
        else:
            self.card, self._votes, self.former = card.plain, (card.plain,) * VOTES, None

    def shift(self, seen: SeenCard) -> float:
        """In pixels: how far a corner has moved, at the most."""
        return max(min(dist(corner, old) for old in self.outline) for corner in seen.outline)

    def as_read(self) -> ReadCard:
        rivals = (each.card for each in self.seen.readings if each.card != self.card and _whole(each.card))
        return ReadCard(self.id, self.card, self.outline, tuple(rivals))


def is_clear(seen: SeenCard) -> bool:
    return bool(seen.card and _whole(seen.card) and min(seen.readings[0].chance, seen.presence) >= CLEAR)


def _whole(card: Card) -> bool:
    """A grey picture gives numbers without colours."""
    return not card.is_number or card.colour is not None
