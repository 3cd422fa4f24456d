"""The moves. A tap, a camera reading and a line of a script all become one of these.

Players are named, groups are counted from 0 as they were laid, and None is a card that nobody saw.
"""

from msgspec import Struct

from companion.rules.cards import Card
from companion.rules.levels import Kind, Level
from companion.rules.setup import Entrant
from companion.rules.track import Action, Dice, Track


class Move(Struct, frozen=True):
    """Anything that changes a game."""


class TurnMove(Move, frozen=True):
    """A move by the player in turn."""


class Roll(TurnMove, frozen=True):
    dice: Dice | None


class MoveTo(TurnMove, frozen=True):
    field: int


class Choose(TurnMove, frozen=True):
    action: Action


class Swap(TurnMove, frozen=True):
    cards: tuple[Card | None, ...]


class Take(TurnMove, frozen=True):
    """Optional: one card of the draw came from the discard pile of `pile`, or face down if that is None."""

    pile: str | None = None


class Lay(TurnMove, frozen=True):
    """`kinds` settles what each group is meant as, where the cards could fill the level in several ways."""

    groups: tuple[tuple[Card, ...], ...]
    kinds: tuple[Kind, ...] | None = None


class Add(TurnMove, frozen=True):
    card: Card
    owner: str
    group: int


class Discard(TurnMove, frozen=True):
    """`by` and `pile` are needed only to report a discard out of turn, or onto another player's pile."""

    cards: tuple[Card | None, ...]
    by: str | None = None
    pile: str | None = None


class PlaySkip(TurnMove, frozen=True):
    target: str


class PlayMaster(TurnMove, frozen=True):
    """Master's Take, Swap or Keep in place of the discard. `swapped` is what Swap puts away.

    A played Take or Swap goes under the draw pile, and Keep stays before its player.
    """

    card: Card
    swapped: tuple[Card | None, ...] = ()


class Pass(TurnMove, frozen=True):
    """Ends the turn of a player whom lapsed draws have left with nothing to discard."""


class PickUp(TurnMove, frozen=True):
    """Takes a card out of a group, perhaps in exchange for another. It is a foul, unless overruled."""

    card: Card
    owner: str
    group: int
    replacement: Card | None = None


class Overrule(TurnMove, frozen=True):
    """The table lets a foul stand."""

    move: TurnMove


class TurnUp(Move, frozen=True):
    """Optional: names the unseen card on top of the dealer's pile."""

    card: Card


class Reshuffle(Move, frozen=True):
    """Optional: all discards except each pile's top card became the new draw pile."""


class Lapse(Move, frozen=True):
    """A card that was just counted into this player's hand could not be supplied."""

    player: str


class EndRound(Move, frozen=True):
    """A whole round's outcome: who went out, and who else had laid their level."""

    out: str | None
    laid: tuple[str, ...] = ()


class TakeBackLevel(Move, frozen=True):
    player: str


class TakeBackCard(Move, frozen=True):
    card: Card
    owner: str
    group: int


class SetLevel(Move, frozen=True):
    player: str
    level: int


class SetHand(Move, frozen=True):
    player: str
    hand: int


class SetField(Move, frozen=True):
    player: str
    field: int


class SetSkipped(Move, frozen=True):
    player: str
    skipped: bool


class SetPile(Move, frozen=True):
    player: str
    cards: tuple[Card | None, ...]


class SetGroups(Move, frozen=True):
    """What lies before a player, without changing any hand: for a round that was joined under way."""

    player: str
    groups: tuple[tuple[Card, ...], ...]
    kinds: tuple[Kind, ...] | None = None


class SetTurn(Move, frozen=True):
    """This player's turn begins."""

    player: str


class SetDealer(Move, frozen=True):
    player: str


class SetTrack(Move, frozen=True):
    track: Track


class SetLevelsOnly(Move, frozen=True):
    levels_only: bool


class NameLevel(Move, frozen=True):
    """Enters or confirms one level of one side of the level card."""

    side: int
    number: int
    level: Level


class Join(Move, frozen=True):
    """A new player sits down to the left of `after`."""

    entrant: Entrant
    after: str


class Leave(Move, frozen=True):
    player: str


class Reseat(Move, frozen=True):
    """All players in their new clockwise order. `seats` gives their new seat numbers, if those change."""

    order: tuple[str, ...]
    seats: tuple[int | None, ...] = ()
