"""How a simulated player reads a hand: greedily, as a casual player does."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from companion.rules.cards import JOKER, JOKER_NUMBERS, NUMBERS, Card, Colour
from companion.rules.levels import Kind, Level, Part
from companion.sim.pieces import Cards

# A place in a group: the card that fills it, or the number or colour that it still wants.
Slot = Card | int | Colour


class Plan(NamedTuple):
    """The nearest that a hand comes to a level, with a group for each part and the cards left over."""

    groups: tuple[tuple[Slot, ...], ...]
    spare: Cards

    @property
    def wanted(self) -> list[int | Colour]:
        return [slot for group in self.groups for slot in group if not isinstance(slot, Card)]

    @property
    def cards(self) -> tuple[Cards, ...]:
        """The groups as far as the hand can fill them."""
        return tuple(tuple(slot for slot in group if isinstance(slot, Card)) for group in self.groups)

    def helps(self, card: Card) -> bool:
        wanted = self.wanted
        return card == JOKER or card.number in wanted or card.colour in wanted


@lru_cache(maxsize=64)
def plan_level(hand: Cards, level: Level) -> Plan:
    """Serves the parts in both orders, and keeps the better result."""
    order = sorted(range(len(level.parts)), key=lambda i: (level.parts[i].kind, -level.parts[i].size))
    plan = _plan(hand, level, order)
    if plan.wanted and level.parts[order[0]].kind is not level.parts[order[-1]].kind:
        return min(plan, _plan(hand, level, order[::-1]), key=lambda each: len(each.wanted))
    return plan


def _plan(hand: Cards, level: Level, order: Sequence[int]) -> Plan:
    numbers = [card for card in hand if card.colour]
    others = sorted((card for card in hand if not card.colour), key=lambda card: card == JOKER)
    groups: list[list[Slot]] = [[] for _ in order]
    for index in order:
        groups[index] = group = _best_group(numbers, level.parts[index])
        for slot in group:
            if isinstance(slot, Card):
                numbers.remove(slot)
    for group in groups:
        # Jokers alone would need a declaration, which a camera cannot hear.
        if others and any(isinstance(slot, Card) for slot in group):
            _fill_with_jokers(group, others)
    return Plan(tuple(map(tuple, groups)), (*numbers, *others))


def _best_group(cards: list[Card], part: Part) -> list[Slot]:
    if part.kind is Kind.RUN:
        by_number = {card.number or 0: card for card in cards}
        held, window = sum(1 << number for number in by_number), (1 << part.size) - 1
        low = max(NUMBERS[: len(NUMBERS) - part.size + 1], key=lambda n: (held >> n & window).bit_count())
        return [by_number.get(number, number) for number in range(low, low + part.size)]
    alike: dict[int | Colour, list[Card]] = {}
    for card in cards:
        alike.setdefault((card.number if part.kind is Kind.SET else card.colour) or 0, []).append(card)
    if not alike:
        return [NUMBERS[0] if part.kind is Kind.SET else Colour.RED] * part.size
    wanted = max(alike, key=lambda key: len(alike[key]))
    return [*alike[wanted], *[wanted] * part.size][: part.size]


def _fill_with_jokers(group: list[Slot], others: list[Card]) -> None:
    for place, slot in enumerate(group):
        if not isinstance(slot, Card):
            for card in others:
                if card.is_joker and (isinstance(slot, Colour) or slot in JOKER_NUMBERS[card.face]):
                    group[place] = card
                    others.remove(card)
                    break
