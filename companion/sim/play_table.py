"""The table that simulated players act on: the real pieces, with the rules engine listening."""

from collections.abc import Callable, Iterator
from random import Random

from msgspec.structs import replace

from companion.rules import moves
from companion.rules.cards import SKIP, Card
from companion.rules.engine import apply
from companion.rules.groups import Group
from companion.rules.levels import Kind
from companion.rules.setup import Setup
from companion.rules.state import State, new_game
from companion.sim.events import Event, EventKind
from companion.sim.hands import Plan, plan_level
from companion.sim.pieces import Cards, Pieces, swept, whole_deck, without

SHOWN_CARDS = 3


class PlayTable:
    def __init__(self, setup: Setup, random: Random) -> None:
        self.random = random
        self.state = new_game(setup)
        towers = {player.name: player.field for player in self.state.players if player.field is not None}
        self.pieces = swept(whole_deck(setup), dict.fromkeys(self.state.names, ()), towers)

    @property
    def name(self) -> str:
        """The player in turn."""
        return self.state.current.name

    @property
    def hand(self) -> Cards:
        return self.pieces.hands[self.name]

    def others(self) -> list[str]:
        """The other players, clockwise."""
        names = self.state.names
        place = names.index(self.name)
        return [*names[place + 1 :], *names[:place]]

    def groups(self) -> list[tuple[str, int, Group]]:
        return [
            (each.name, number, group)
            for each in self.state.players
            for number, group in enumerate(each.groups)
        ]

    def plan(self, name: str | None = None) -> Plan | None:
        """None once the player's level lies."""
        name = name or self.name
        level = None if self.state.player(name).groups else self.state.level_of(name)
        return plan_level(self.pieces.hands[name], level) if level else None

    def do(
        self, what: EventKind, pieces: Pieces, move: moves.Move | None = None, player: str | None = None
    ) -> Event:
        player = player or self.name
        if move:
            result = apply(self.state, move)
            if not isinstance(result, State):
                raise RuntimeError(f"the rules refuse a simulated player's fair move: {move}, {result}")
            self.state = result
        self.pieces = pieces
        return Event(what, player, move, self.state, pieces)

    def adding(self, pieces: Pieces, name: str, move: moves.Add) -> Pieces:
        """The card put at the end of the group where it belongs."""
        group, lying = self.state.player(move.owner).groups[move.group], pieces.groups[move.owner][move.group]
        card, left = move.card.plain, False
        if group.kind is Kind.RUN and move.card.number:
            falls = (group.cards[0].number or 0) > (group.cards[1].number or 0)
            left = move.card.number > group.high if falls else move.card.number < group.low
        return pieces.taking(name, card).with_group(
            move.owner, move.group, (card, *lying) if left else (*lying, card)
        )

    def can_draw(self) -> bool:
        has_board, pieces = self.state.setup.has_board, self.pieces
        buried = (card for pile in pieces.piles.values() for card in pile[:-1])
        return bool(pieces.draw or pieces.spent) or any(card.is_number or not has_board for card in buried)

    def draw(self, name: str, move: moves.Move | None = None) -> Iterator[Event]:
        """One card from the draw pile, which is shuffled anew if need be."""
        if not self.can_draw():
            yield self.do(EventKind.LAPSE, self.pieces, moves.Lapse(name), name)
            return
        yield from self.refill()
        pieces = replace(self.pieces, draw=self.pieces.draw[:-1]).giving(name, self.pieces.draw[-1])
        yield self.do(EventKind.DRAW, pieces, move, name)

    def refill(self) -> Iterator[Event]:
        if not self.pieces.draw and self.can_draw():
            pieces = self.pieces.reshuffled(self.random, self.state.setup.has_board)
            yield self.do(EventKind.RESHUFFLE, pieces, moves.Reshuffle())

    def show(self, name: str, others: list[str], helps: Callable[[Card], bool]) -> Iterator[Event]:
        """The others show three cards each; `name` takes one, and its owner draws."""
        shown = {other: self.least_needed(other)[:SHOWN_CARDS] for other in others}
        offers = [(other, card) for other, cards in shown.items() for card in cards]
        if not offers:
            yield from self.draw(name)
            return
        hidden = self.pieces
        hands = {each: without(hand, shown.get(each, ())) for each, hand in hidden.hands.items()}
        yield self.do(
            EventKind.SHOW, replace(hidden, hands=hands, shown={**hidden.shown, **shown}), player=name
        )
        owner, card = next((offer for offer in offers if helps(offer[1])), None) or self.random.choice(offers)
        yield self.do(EventKind.GIVE_CARD, hidden.taking(owner, card).giving(name, card), player=owner)
        yield from self.draw(owner)

    def least_needed(self, name: str) -> Cards:
        """A player's hand, the cards that they would part with first."""
        hand, plan = self.pieces.hands[name], self.plan(name)
        spare = list(plan.spare if plan else hand)
        self.random.shuffle(spare)
        spare.sort(key=lambda card: card.is_joker)
        return (*spare, *without(hand, spare))

    def spend_skips(self) -> Iterator[Event]:
        for player in self.state.players:
            lying = self.pieces.before[player.name]
            if SKIP in lying and not player.skipped:
                before = {**self.pieces.before, player.name: without(lying, [SKIP])}
                pieces = replace(self.pieces, before=before, spent=(*self.pieces.spent, SKIP))
                yield self.do(EventKind.SKIP_SPENT, pieces, player=player.name)

    def force_card(self, wanted: Callable[[Card], bool]) -> Card | None:
        """Such a card in the hand of the player in turn, secretly exchanged with the draw pile if need be."""
        if card := next(filter(wanted, self.hand), None):
            return card
        card = next(filter(wanted, self.pieces.draw), None)
        if card is None or not self.hand:
            return None
        given = self.least_needed(self.name)[0]
        pieces = self.pieces.taking(self.name, given).giving(self.name, card)
        self.pieces = replace(pieces, draw=(given, *without(pieces.draw, [card])))
        return card
