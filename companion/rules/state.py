"""Everything that is public at the table. Hands are only counted."""

from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

from companion.rules.cards import Card
from companion.rules.editions import SIDES
from companion.rules.groups import Group
from companion.rules.levels import LAST_LEVEL, Level
from companion.rules.setup import Entrant, Setup
from companion.rules.track import Action, Dice


class NoSuchPlayerError(KeyError):
    """Nobody of that name is at the table."""


class Step(StrEnum):
    """What the player in turn does next."""

    ROLL = "roll"
    MOVE = "move"
    CHOOSE = "choose"
    SWAP = "swap"
    # Card games only. Any move of the PLAY step implies the draw.
    DRAW = "draw"
    PLAY = "play"
    OVER = "over"


class Player(Struct, frozen=True):
    name: str
    side: int
    level: int
    hand: int
    field: int | None
    seat: int | None = None
    colour: str | None = None
    groups: tuple[Group, ...] = ()
    # For each card of each group: who added it, or None if it was laid with the level.
    added_by: tuple[tuple[str | None, ...], ...] = ()
    # The discard pile, top card last; None is a card that nobody saw. Cards taken unnoticed are still listed.
    pile: tuple[Card | None, ...] = ()
    skipped: bool = False
    has_keep_card: bool = False

    @property
    def laid(self) -> bool:
        return bool(self.groups)


class Advance(Struct, frozen=True):
    """One player's levels before and after a round, and how many cards they may keep."""

    name: str
    before: int
    after: int
    keeps: int


class RoundResult(Struct, frozen=True):
    round: int
    out: str | None
    advances: tuple[Advance, ...]


class State(Struct, frozen=True):
    """`players` sit clockwise. After a win `turn` is None."""

    setup: Setup
    players: tuple[Player, ...]
    round: int
    dealer: str
    turn: str | None
    step: Step
    # This turn's roll (None if unseen) and the action of the field reached.
    dice: Dice | None = None
    action: Action | None = None
    # How many of the cards just drawn may still be said to have come from a discard pile.
    takes: int = 0
    # Who has just been counted a card, once for each draw that might yet lapse.
    drawn: tuple[str, ...] = ()
    last_round: RoundResult | None = None
    winner: str | None = None

    @property
    def current(self) -> Player:
        """The player in turn, or after the game its winner."""
        return self.player(self.turn or self.winner or self.dealer)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(player.name for player in self.players)

    @property
    def taken_fields(self) -> list[int]:
        """The fields that the player in turn jumps."""
        return [each.field for each in self.players if each.field is not None and each.name != self.turn]

    @property
    def laid_cards(self) -> list[Card]:
        """Every card in a group, jokers as declared."""
        return [card for player in self.players for group in player.groups for card in group.cards]

    def player(self, name: str) -> Player:
        for player in self.players:
            if player.name == name:
                return player
        raise NoSuchPlayerError(name)

    def left_of(self, name: str) -> Player:
        """The next player clockwise."""
        previous = self.players[-1]
        for player in self.players:
            if previous.name == name:
                return player
            previous = player
        raise NoSuchPlayerError(name)

    def level_of(self, name: str) -> Level | None:
        """What a player must lay. None if that level has not been entered yet, or at the wreath."""
        player = self.player(name)
        return self.setup.level_list(player.side)[player.level - 1] if player.level <= LAST_LEVEL else None

    def levels_to_ask(self) -> list[tuple[int, int]]:
        """The side and number of each level that a player has reached and nobody has entered or confirmed."""
        lacking = (each for each in self.players if self.turn and self.level_of(each.name) is None)
        return list(dict.fromkeys((player.side, player.level) for player in lacking))

    def players_with(self, changed: Player) -> tuple[Player, ...]:
        return tuple([changed if player.name == changed.name else player for player in self.players])

    def with_player(self, changed: Player) -> "State":
        return replace(self, players=self.players_with(changed))


def seated(setup: Setup, entrant: Entrant) -> Player:
    field = entrant.field if setup.has_board else None
    return Player(
        entrant.name, entrant.side, entrant.level, entrant.cards, field, entrant.seat, entrant.colour
    )


def first_step(setup: Setup) -> Step:
    return Step.ROLL if setup.has_board else Step.DRAW


def new_game(setup: Setup) -> State:
    """The state after the first deal."""
    setup = replace(setup, levels=tuple(setup.level_list(side) for side in SIDES))
    *others, dealer = (seated(setup, entrant) for entrant in setup.players)
    players = (*others, replace(dealer, pile=(None,)))
    return State(setup, players, 1, dealer.name, players[0].name, first_step(setup))
