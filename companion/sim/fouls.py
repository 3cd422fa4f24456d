"""Fouls that simulated players commit on request."""

from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

from companion.rules import faults, moves, refusals
from companion.rules.cards import SKIP, Card
from companion.rules.groups import Group, meanings
from companion.rules.levels import Kind
from companion.rules.setup import Setup
from companion.rules.track import FIELDS, fields_reached, free_fields
from companion.sim.events import FoulKind
from companion.sim.pieces import Cards, Pieces, without
from companion.sim.play_table import PlayTable


class Moment(Enum):
    TURN_BEGINS = auto()
    MOVING = auto()
    # In place of laying and adding. The foul stands until the turn's discard has been made.
    LAYING = auto()
    DISCARDING = auto()


class Staged(NamedTuple):
    """The move as the rules would hear of it, what it does to the table, and the hand cards that it uses."""

    move: moves.Move
    shows: Callable[[Pieces], Pieces]
    used: Cards = ()


class Recipe(NamedTuple):
    moment: Moment
    # Gives None while the table offers no chance of this foul.
    stage: Callable[[PlayTable], Staged | None]
    refused_as: tuple[type[faults.Refusal], ...]


def possible_fouls(setup: Setup) -> list[FoulKind]:
    """With two players, a Skip never waits long enough to meet a second."""
    return [
        foul
        for foul, recipe in RECIPES.items()
        if (setup.has_board or recipe.moment is not Moment.MOVING)
        and (foul is not FoulKind.SECOND_SKIP or (not setup.has_board and len(setup.players) > 2))
    ]


def _tower_on(table: PlayTable, fields: list[int]) -> Staged | None:
    name, taken = table.name, table.state.taken_fields
    start = table.pieces.towers[name]
    barred = {start, *taken, *fields_reached(start, table.state.dice, taken)}
    if not (wrong := [field for field in fields if field not in barred]):
        return None
    field = table.random.choice(wrong)
    return Staged(moves.MoveTo(field), lambda pieces: pieces.with_tower(name, field))


def _wrong_field(table: PlayTable) -> Staged | None:
    reached = fields_reached(table.pieces.towers[table.name], table.state.dice, table.state.taken_fields)
    return _tower_on(table, [(field + 1) % len(FIELDS) for field in reached])


def _miscounted_jump(table: PlayTable) -> Staged | None:
    return _tower_on(table, list(fields_reached(table.pieces.towers[table.name], table.state.dice, ())))


def _misplayed_double(table: PlayTable) -> Staged | None:
    """Moves by both of the double's distances, one after the other."""
    first, second = table.pieces.dice
    ahead = free_fields(table.pieces.towers[table.name], table.state.taken_fields)
    return _tower_on(table, [ahead[3 * first - 1]]) if first == second else None


def _laid(table: PlayTable, groups: tuple[Cards, ...]) -> Staged | None:
    name, used = table.name, tuple(card for group in groups for card in group)
    # One card to discard and one to hold, or it would look like going out.
    if len(used) > len(table.hand) - 2 or min(map(len, groups), default=0) < 2:
        return None
    return Staged(moves.Lay(groups), lambda pieces: pieces.laying(name, groups), used)


def _wrong_level(table: PlayTable) -> Staged | None:
    plan = table.plan()
    if plan is None or len(plan.wanted) > 1:
        return None
    for number, slots in enumerate(plan.groups):
        place = next((i for i, slot in enumerate(slots) if not isinstance(slot, Card)), len(slots) - 1)
        if plan.wanted and isinstance(slots[place], Card):
            continue
        for card in filter(lambda spare: spare.is_number, plan.spare):
            group = tuple(
                slot for slot in (*slots[:place], card, *slots[place + 1 :]) if isinstance(slot, Card)
            )
            if not any(meanings(group, kind) for kind in Kind):
                return _laid(table, (*plan.cards[:number], group, *plan.cards[number + 1 :]))
    return None


def _partial_level(table: PlayTable) -> Staged | None:
    plan = table.plan()
    if plan is None:
        return None
    whole = tuple(
        cards for cards, slots in zip(plan.cards, plan.groups, strict=True) if len(cards) == len(slots)
    )
    if len(plan.groups) > 1:
        return _laid(table, whole[: len(plan.groups) - 1])
    return _laid(table, (whole[0][:-1],)) if whole else None


def _surplus_level(table: PlayTable) -> Staged | None:
    plan = table.plan()
    if plan is None or plan.wanted or len(plan.spare) < 4:
        return None
    numbers = [card for card in plan.spare if card.is_number]
    pairs = [(first, second) for place, first in enumerate(numbers) for second in numbers[:place]]
    pairs.sort(key=lambda pair: (pair[0].number != pair[1].number, pair[0].colour != pair[1].colour))
    return _laid(table, (*plan.cards, pairs[0])) if pairs else None


def _added(table: PlayTable, fitting: bool) -> Staged | None:
    name = table.name
    for owner, number, group in table.groups():

        def wanted(card: Card, group: Group = group) -> bool:
            return card.is_number and isinstance(group.add(card), Group) == fitting

        if card := table.force_card(wanted):
            move = moves.Add(card, owner, number)
            lying = table.adding(table.pieces, name, move).groups[owner][number]
            return _regrouped(move, name, lying, given=(card,))
    return None


def _regrouped(
    move: moves.Add | moves.PickUp, name: str, lying: Cards, given: Cards, got: Cards = ()
) -> Staged:
    def shows(pieces: Pieces) -> Pieces:
        return pieces.taking(name, *given).giving(name, *got).with_group(move.owner, move.group, lying)

    return Staged(move, shows, given)


def _misfit_card(table: PlayTable) -> Staged | None:
    return _added(table, fitting=False) if table.state.current.laid and len(table.hand) > 2 else None


def _add_before_laying(table: PlayTable) -> Staged | None:
    return _added(table, fitting=True) if not table.state.current.laid and len(table.hand) > 2 else None


def _no_discard(table: PlayTable) -> Staged | None:
    last_card = table.state.current.laid and len(table.hand) == 1
    return _added(table, fitting=True) if last_card and table.state.setup.house.last_discard else None


def _laid_card_taken(table: PlayTable) -> Staged | None:
    long_groups = [(owner, number) for owner, number, group in table.groups() if len(group.cards) > 2]
    if not long_groups or len(table.hand) < 2:
        return None
    owner, number = table.random.choice(long_groups)
    *lying, card = table.pieces.groups[owner][number]
    return _regrouped(moves.PickUp(card, owner, number), table.name, tuple(lying), given=(), got=(card,))


def _joker_swapped(table: PlayTable) -> Staged | None:
    for owner, number, group in table.groups() if len(table.hand) > 2 else ():
        for joker in filter(lambda card: card.is_declared, group.cards):

            def wanted(card: Card, joker: Card = joker) -> bool:
                return card.is_number and (card.number == joker.number or card.colour is joker.colour)

            lying = table.pieces.groups[owner][number]
            if lying.count(joker.plain) == 1 and (card := table.force_card(wanted)):
                swapped = tuple(card if each == joker.plain else each for each in lying)
                move = moves.PickUp(joker, owner, number, card)
                return _regrouped(move, table.name, swapped, given=(card,), got=(joker.plain,))
    return None


def _wrong_pile(table: PlayTable) -> Staged | None:
    if len(table.hand) < 2:
        return None
    name, other, card = table.name, table.random.choice(table.others()), table.least_needed(table.name)[0]
    return Staged(
        moves.Discard((card,), pile=other), lambda pieces: pieces.discarding(name, card, pile=other)
    )


def _out_of_turn(table: PlayTable) -> Staged | None:
    other = table.random.choice(table.others())
    cards = table.least_needed(other)
    if len(cards) < 2:
        return None
    return Staged(moves.Discard(cards[:1], by=other), lambda pieces: pieces.discarding(other, cards[0]))


def _second_skip(table: PlayTable) -> Staged | None:
    name = table.name
    target = next((other for other in table.others() if table.state.player(other).skipped), None)
    if len(table.hand) < 2 or not table.force_card(lambda card: card == SKIP) or target is None:
        return None  # The Skip now in the hand becomes the first of two.
    return Staged(moves.PlaySkip(target), lambda pieces: pieces.placing(name, SKIP, target))


def free_cards(table: PlayTable, staged: Staged) -> Cards:
    """What the fouling player can still discard."""
    return without(table.least_needed(table.name), staged.used)


RECIPES = {
    FoulKind.WRONG_FIELD: Recipe(Moment.MOVING, _wrong_field, (refusals.FieldNotReached,)),
    FoulKind.MISCOUNTED_JUMP: Recipe(Moment.MOVING, _miscounted_jump, (refusals.FieldNotReached,)),
    FoulKind.MISPLAYED_DOUBLE: Recipe(Moment.MOVING, _misplayed_double, (refusals.FieldNotReached,)),
    FoulKind.WRONG_LEVEL: Recipe(Moment.LAYING, _wrong_level, (faults.CardFault,)),
    FoulKind.PARTIAL_LEVEL: Recipe(Moment.LAYING, _partial_level, (faults.MissingPart, faults.TooShort)),
    FoulKind.SURPLUS_LEVEL: Recipe(Moment.LAYING, _surplus_level, (faults.ExtraGroup,)),
    FoulKind.MISFIT_CARD: Recipe(Moment.LAYING, _misfit_card, (refusals.DoesNotFit,)),
    FoulKind.ADD_BEFORE_LAYING: Recipe(Moment.LAYING, _add_before_laying, (refusals.NotLaid,)),
    FoulKind.LAID_CARD_TAKEN: Recipe(Moment.LAYING, _laid_card_taken, (refusals.LaidCardStays,)),
    FoulKind.JOKER_SWAPPED: Recipe(Moment.LAYING, _joker_swapped, (refusals.LaidCardStays,)),
    FoulKind.NO_DISCARD: Recipe(Moment.DISCARDING, _no_discard, (refusals.NoCardToDiscard,)),
    FoulKind.WRONG_PILE: Recipe(Moment.DISCARDING, _wrong_pile, (refusals.WrongPile,)),
    FoulKind.OUT_OF_TURN: Recipe(Moment.TURN_BEGINS, _out_of_turn, (refusals.OutOfTurn,)),
    FoulKind.SECOND_SKIP: Recipe(Moment.DISCARDING, _second_skip, (refusals.AlreadySkipped,)),
}
