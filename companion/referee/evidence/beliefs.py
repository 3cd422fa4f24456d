"""Which card lies in a place: all looks at it, as one set of chances."""

from collections.abc import Collection
from functools import lru_cache
from math import prod

from msgspec import Struct

from companion.referee import rates
from companion.rules.cards import COLOURS, JOKER, MASTER_CARDS, NUMBER_CARDS, NUMBERS, SKIP, Card
from companion.table.view import Reading, SeenCard

ALL_CARDS = (*NUMBER_CARDS, JOKER, SKIP, *MASTER_CARDS)
# From this chance on, a card is not worth a second look.
CLEAR = 0.95
# From this chance on, a card is written down. What is less sure, and matters to nothing that follows, is `?`.
NAMED = 0.995
_LOOKS_KEPT = 4
_CONFUSED = ({1, 7}, {3, 8}, {6, 9}, {10, 11})


class Belief(Struct, frozen=True):
    """Each card that `chances` leaves out has the chance `rest`. `presence` is that any card lies there."""

    chances: dict[Card, float] = {}
    rest: float = 1 / len(ALL_CARDS)
    presence: float = 1 - rates.PHANTOM
    best: Card | None = None

    def chance(self, card: Card) -> float:
        return self.chances.get(card, self.rest)

    def likeness(self, laid: Card) -> float:
        """The chance that it is this card of a group, which may be declared or half known."""
        return sum(map(self.chance, cards_like(laid))) if laid.is_half_known else self.chance(laid.plain)

    def named_by(self, half: Card, spent: Collection[Card]) -> tuple[Card, float]:
        """The card with that number or colour that it surely is, or else `half`. And the chance of any."""
        chances = {card: self.chance(card) for card in cards_like(half) if card not in spent}
        best, total = max(chances, key=lambda card: chances[card], default=half), sum(chances.values())
        return best if total and chances[best] >= NAMED * total else half, total

    @property
    def clear(self) -> Card | None:
        return self.best if self.best and self.chances[self.best] >= CLEAR else None

    def agreement(self, other: "Belief") -> float:
        """The chance that both are the same card."""
        listed = self.chances.keys() | other.chances.keys()
        both = sum(self.chance(card) * other.chance(card) for card in listed)
        return both + (len(ALL_CARDS) - len(listed)) * self.rest * other.rest

    def without(self, cards: Collection[Card], *, near: bool) -> "Belief":
        """These cards lie elsewhere. If it looks like one that is `near`, it may be that one seen twice."""
        if self.best not in cards:
            return self
        weights = {card: chance / self.rest for card, chance in self.chances.items()}
        return _normalised(
            weights | dict.fromkeys(cards, 0.0), self.presence * (rates.ANOTHER_CARD if near else 1)
        )

    def differs(self, other: "Belief") -> bool:
        """Whether a conclusion from the one might not hold for the other."""
        mine, theirs = (
            rates.cost(max(1 - each.presence * each.chance(self.best or JOKER), 0.01))
            for each in (self, other)
        )
        return self.best != other.best or abs(mine - theirs) > 0.5


class CardLooks(Struct):
    """Ten equal looks are one observation. Of different ones, the clearest counts for nearly all."""

    looks: list[tuple[tuple[Reading, ...], float]] = []
    belief: Belief = Belief()
    # A player has said which card it is.
    named: bool = False

    def add(self, seen: SeenCard) -> bool:
        """Whether it has changed the belief much."""
        look = seen.readings, seen.presence
        if self.named or look in self.looks or (self.looks and not seen.readings):
            return False
        read = sorted((each for each in self.looks if each[0]), key=lambda each: each[0][0].chance * each[1])
        self.looks = [*read[1 - _LOOKS_KEPT :], look]
        before, self.belief = self.belief, _combined(tuple(self.looks))
        return before.differs(self.belief)

    def name(self, card: Card) -> None:
        self.named, self.belief = True, certain(card.plain)


@lru_cache(maxsize=256)
def certain(card: Card) -> Belief:
    return Belief({card: 1.0}, 1e-9, 1.0, card)


@lru_cache(maxsize=256)
def cards_like(half: Card) -> list[Card]:
    """All that a half-known card may be."""
    if half.colour:
        return [Card(half.colour, number) for number in NUMBERS]
    return [Card(colour, half.number) for colour in COLOURS]


def belief_of(seen: SeenCard) -> Belief:
    return _combined(((seen.readings, seen.presence),))


def look_alike(one: Card | None, other: Card | None) -> bool:
    """A misreading gets the colour or the number wrong, and not both."""
    if not (one and other and one.is_number and other.is_number):
        return False
    return one.colour == other.colour or one.number == other.number


@lru_cache(maxsize=1024)
def _combined(looks: tuple[tuple[tuple[Reading, ...], float], ...]) -> Belief:
    each_look = [_weights(readings, presence) for readings, presence in looks]
    weights = {}
    for card in {card: None for look in each_look for card in look}:
        *weaker, strongest = sorted(look.get(card, 1) for look in each_look)
        weights[card] = strongest * prod(weaker) ** rates.FURTHER_LOOK
    # As a row grows, its steps tell better whether a card lies there.
    surest = max(presence for _, presence in looks)
    presence = surest if surest >= NAMED else looks[-1][1]
    return _normalised(weights, min(max(presence, rates.PHANTOM), 1 - rates.PHANTOM))


def _weights(readings: tuple[Reading, ...], presence: float) -> dict[Card, float]:
    """How much likelier one look makes each card than one that it does not resemble."""
    if not readings:
        return {}
    best, *rivals = readings
    wrong = rates.share_wrong(rates.CARD_WRONG, best.chance * presence)
    doubt = max(1 - best.chance * presence, sum(each.chance for each in rivals), 1e-6)
    listed = {best.card: 1 - wrong} | {
        each.card: wrong
        * each.chance
        / doubt
        * (rates.JOKER_RUNNER_UP if each.card.is_joker and each.chance < best.chance / 2 else 1)
        for each in rivals
    }
    unlisted = max(1 - sum(listed.values()), wrong / 10)
    alike = _mistaken_for(best.card)
    rest = unlisted * (1 - sum(alike.values())) / len(ALL_CARDS)
    chances = {card: unlisted * share for card, share in alike.items()}
    chances[JOKER] = rates.JOKER_FOR_ANY * rest if alike else 0
    for card, chance in listed.items():
        # A grey picture gives numbers without colours.
        meant = [Card(c, card.number) for c in COLOURS] if card.is_number and not card.colour else [card]
        chances |= {each: chances.get(each, 0) + chance / len(meant) for each in meant}
    return {card: 1 + chance / rest for card, chance in chances.items()}


@lru_cache(maxsize=256)
def _mistaken_for(card: Card) -> dict[Card, float]:
    if not (card.colour and card.number):
        return {}
    numerals = [
        number for number in NUMBERS if abs(number - card.number) == 10 or {number, card.number} in _CONFUSED
    ]
    colours = [colour for colour in COLOURS if colour != card.colour]
    return {Card(colour, card.number): rates.OTHER_COLOUR / len(colours) for colour in colours} | {
        Card(card.colour, number): rates.OTHER_NUMERAL / len(numerals) for number in numerals
    }


def _normalised(weights: dict[Card, float], presence: float) -> Belief:
    total = sum(weights.values()) + len(ALL_CARDS) - len(weights)
    best = max(weights, key=lambda card: weights[card], default=None)
    return Belief({card: weight / total for card, weight in weights.items()}, 1 / total, presence, best)
