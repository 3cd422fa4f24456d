"""Judges the cards in one picture against a level, and says so when it cannot be sure."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from itertools import combinations, islice

from msgspec.structs import replace

from companion.referee.regrouping import regroupings
from companion.rules.cards import JOKER, SKIP, Card, Colour
from companion.rules.faults import CardFault, ExtraGroup, LevelFault, MissingPart
from companion.rules.levels import Kind, Level
from companion.rules.matching import Fit, check_level, is_level
from companion.table.deck import DeckProfile
from companion.table.view import Layout, SeenCard

# Another reading counts from this chance on, and two at once from the second.
_PLAUSIBLE, _JOINTLY_PLAUSIBLE = 0.06, 0.02
# A card with this much of its chance on none of the deck's cards could be anything.
_UNEXPLAINED = 0.3
_MOST_PAIRS = 300
_LIKELY_CARD = 0.4
# The share of its marks that a card shows if little covers it.
_OPEN = 0.5


class VerdictKind(StrEnum):
    VALID = "valid"
    INVALID = "invalid"
    UNSURE = "unsure"


class Cause(Enum):
    """Why a verdict is unsure."""

    NO_CARDS = auto()
    UNKNOWN_DECK = auto()
    UNREADABLE = auto()
    OTHER_READING = auto()
    MAYBE_NO_CARD = auto()
    MAYBE_A_CARD = auto()
    TOO_MANY_COPIES = auto()
    GROUPS_TOUCH = auto()
    GREY = auto()
    GREY_SIGN = auto()
    OTHER_DECK = auto()


_OF_ONE_CARD = (Cause.UNREADABLE, Cause.MAYBE_NO_CARD, Cause.MAYBE_A_CARD, Cause.TOO_MANY_COPIES)


@dataclass(frozen=True)
class Verdict:
    """`culprits` are the cards to point at. `rival` is the first one's other plausible reading."""

    outcome: VerdictKind
    level: Level
    fit: Fit | None = None
    fault: LevelFault | None = None
    cause: Cause | None = None
    culprits: tuple[SeenCard, ...] = ()
    group: int | None = None
    rival: Card | None = None


@dataclass(frozen=True)
class _Change:
    """Another way that the table might be: `card` in place of the one at `index`, or added, or none."""

    cause: Cause
    chance: float
    seen: SeenCard
    group: int
    index: int | None
    card: Card | None


def judge(layout: Layout, level: Level, deck: DeckProfile) -> Verdict:
    verdict = _judge(layout, level, deck)
    cards = [seen for group in layout.groups for seen in group.cards]
    is_known = (
        seen.openness >= _OPEN and seen.readings[0].chance > 1 - _UNEXPLAINED for seen in cards if seen.card
    )
    # Where not one card lies as this deck's do, no spreading or uncovering will help.
    if verdict.cause in _OF_ONE_CARD and len(cards) > 1 and not layout.grey and not any(is_known):
        return Verdict(VerdictKind.UNSURE, level, cause=Cause.OTHER_DECK)
    return verdict


def _judge(layout: Layout, level: Level, deck: DeckProfile) -> Verdict:
    if not layout.groups:
        return Verdict(VerdictKind.UNSURE, level, cause=Cause.NO_CARDS if deck.places else Cause.UNKNOWN_DECK)
    # An unreadable card gets the benefit of the doubt here, and a grey card any one colour.
    groups = [[_as_judged(seen.card or JOKER) for seen in group.cards] for group in layout.groups]
    result = check_level(level, groups)
    valid = isinstance(result, Fit)
    if change := _overturning(level, groups, valid, list(_changes(layout, deck, valid))):
        rival = change.card if change.cause is Cause.OTHER_READING else None
        return Verdict(
            VerdictKind.UNSURE,
            level,
            cause=Cause.GREY_SIGN if layout.grey and change.seen.card is None else change.cause,
            culprits=(change.seen,),
            group=change.group,
            rival=rival,
        )
    if isinstance(result, Fit):
        if layout.grey and any(part.kind is Kind.COLOUR for part in level.parts):
            group = [part.kind for part in result.parts].index(Kind.COLOUR)
            return Verdict(
                VerdictKind.UNSURE, level, cause=Cause.GREY, culprits=layout.groups[group].cards, group=group
            )
        return Verdict(VerdictKind.VALID, level, fit=result)
    for group, regrouped in regroupings(groups, layout.neighbours, len(level.parts)):
        if is_level(level, regrouped):
            return Verdict(
                VerdictKind.UNSURE,
                level,
                cause=Cause.GROUPS_TOUCH,
                culprits=layout.groups[group].cards,
                group=group,
            )
    # Glare can hide several cards, or the one that joins two halves of a group.
    for doubt in layout.doubts:
        if doubt.card.card is None and doubt.group is not None:
            return Verdict(
                VerdictKind.UNSURE, level, cause=Cause.MAYBE_A_CARD, culprits=(doubt.card,), group=doubt.group
            )
    # What is missing may be lying apart from every group, unread.
    apart = [
        doubt.card for doubt in layout.doubts if doubt.group is None and doubt.card.presence >= _LIKELY_CARD
    ]
    if isinstance(result, MissingPart) and apart:
        return Verdict(VerdictKind.UNSURE, level, cause=Cause.MAYBE_A_CARD, culprits=tuple(apart))
    # A group's top card lies open. If none does, these are stray numerals on cards of another design.
    if all(seen.openness < _OPEN for group in layout.groups for seen in group.cards):
        return Verdict(VerdictKind.UNSURE, level, cause=Cause.OTHER_DECK)
    return _invalid(layout, level, result)


def _invalid(layout: Layout, level: Level, fault: LevelFault) -> Verdict:
    culprits = () if fault.group is None else layout.groups[fault.group].cards
    if fault.index is not None:
        culprits = (culprits[fault.index],)
    blamed = isinstance(fault, CardFault | ExtraGroup)
    if unreadable := tuple(seen for seen in culprits if blamed and seen.card is None):
        return Verdict(
            VerdictKind.UNSURE, level, cause=Cause.UNREADABLE, culprits=unreadable, group=fault.group
        )
    named = tuple(seen.card for seen in culprits if seen.card)
    if isinstance(fault, CardFault):
        fault = replace(fault, card=named[0])
    elif isinstance(fault, ExtraGroup):
        fault = replace(fault, cards=named)
    return Verdict(VerdictKind.INVALID, level, fault=fault, culprits=culprits, group=fault.group)


def _as_judged(card: Card) -> Card:
    return Card(card.colour or Colour.BLACK, card.number) if card.is_number else card


def _changes(layout: Layout, deck: DeckProfile, valid: bool) -> Iterator[_Change]:
    # A card that could be anything could spoil a level, as a Skip does, or mend one, as a joker does.
    anything = SKIP if valid else JOKER
    counts = Counter(seen.card for group in layout.groups for seen in group.cards)
    for number, group in enumerate(layout.groups):
        for index, seen in enumerate(group.cards):
            for reading in seen.readings[1:]:
                yield _Change(Cause.OTHER_READING, reading.chance, seen, number, index, reading.card)
            yield _Change(Cause.MAYBE_NO_CARD, 1 - seen.presence, seen, number, index, None)
            unexplained = 1 - sum(reading.chance for reading in seen.readings)
            if unexplained > _UNEXPLAINED:
                yield _Change(Cause.UNREADABLE, unexplained, seen, number, index, anything)
            elif deck.copies and seen.card and seen.card.colour and counts[seen.card] > deck.copies:
                yield _Change(Cause.TOO_MANY_COPIES, 0.5, seen, number, index, anything)
    for doubt in layout.doubts:
        if doubt.group is not None:
            card = doubt.card
            yield _Change(Cause.MAYBE_A_CARD, card.presence, card, doubt.group, None, card.card or anything)


def _overturning(
    level: Level, groups: list[list[Card]], valid: bool, changes: list[_Change]
) -> _Change | None:
    """The likeliest change that gives the other verdict, alone or with a second one."""
    plausible = sorted((change for change in changes if change.chance >= _PLAUSIBLE), key=lambda c: -c.chance)
    pairs = (
        pair for pair in combinations(plausible, 2) if pair[0].chance * pair[1].chance >= _JOINTLY_PLAUSIBLE
    )
    for together in (*((change,) for change in plausible), *islice(pairs, _MOST_PAIRS)):
        if is_level(level, _changed(groups, together)) != valid:
            return together[0]
    return None


def _changed(groups: list[list[Card]], changes: Sequence[_Change]) -> list[list[Card]]:
    changed: list[list[Card | None]] = [list(cards) for cards in groups]
    for change in changes:
        card = change.card and _as_judged(change.card)
        if change.index is None:
            changed[change.group].append(card)
        else:
            changed[change.group][change.index] = card
    return [[card for card in cards if card] for cards in changed if any(cards)]
