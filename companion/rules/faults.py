"""Why cards do not make a level. Each fault carries its facts, and no words."""

from msgspec import Struct

from companion.rules.cards import Card, Colour
from companion.rules.levels import Part


class Refusal(Struct, frozen=True):
    """Why something is against the rules. `companion.wording.refusals` puts it into words."""


class LevelFault(Refusal, frozen=True, kw_only=True):
    """`group` counts the groups as given, from 0, and `index` the cards in that group."""

    group: int | None = None
    index: int | None = None


class MissingPart(LevelFault, frozen=True):
    part: Part


class ExtraGroup(LevelFault, frozen=True):
    cards: tuple[Card, ...]


class TooShort(LevelFault, frozen=True):
    """One of `numbers`, or a card of `colour`, would come next; neither is given for jokers alone."""

    part: Part
    missing: int
    numbers: tuple[int, ...] = ()
    colour: Colour | None = None


class OnlyJokers(LevelFault, frozen=True):
    """The house rule forbids a group without a number card."""


class CardFault(LevelFault, frozen=True):
    """One card is to blame."""

    card: Card


class NotForGroups(CardFault, frozen=True):
    """A Skip, or one of Master's action cards."""


class WrongNumber(CardFault, frozen=True):
    wanted: int


class WrongColour(CardFault, frozen=True):
    wanted: Colour


class RepeatedNumber(CardFault, frozen=True):
    number: int


class Gap(CardFault, frozen=True):
    """The run lacks the numbers between `below` and `above`, and has too few `jokers` to spare for them."""

    below: int
    above: int
    jokers: int = 0

    @property
    def missing(self) -> range:
        return range(self.below + 1, self.above)


class WrapsAround(CardFault, frozen=True):
    """15 does not join 1."""


class WrongDeclaration(CardFault, frozen=True):
    """A joker is declared as a colour in a set or run, or as a number in a colour group."""


class JokerOutOfRange(CardFault, frozen=True):
    """One of Master's jokers would have to stand for a number that it does not show."""


class UnclearJoker(CardFault, frozen=True):
    """The player must say which of `meanings` the joker has."""

    meanings: tuple[int | Colour, ...]
