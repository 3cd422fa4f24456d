"""How to make a level valid, in words."""

from collections import Counter
from collections.abc import Iterator, Sequence

from companion.rules import repairs
from companion.rules.cards import Card
from companion.rules.repairs import Change
from companion.wording.cards import card_name, colour_name, one_of
from companion.wording.language import _, ngettext
from companion.wording.levels import part_name

# More steps than this help less than starting again.
MOST_STEPS = 3


def repair_text(changes: Sequence[Change]) -> str:
    """One sentence for each step, and nothing for a level that is valid."""
    steps = Counter(changes)
    if len(steps) > MOST_STEPS:
        return _("This is not the level yet. Take the cards back and keep collecting.")
    return " ".join(_step_text(change, count) for change, count in steps.items())


def named_cards(changes: Sequence[Change]) -> Iterator[tuple[int, Card]]:
    """Those that `repair_text` names, each after its group."""
    for change in changes if len(set(changes)) <= MOST_STEPS else ():
        if not isinstance(change, repairs.AddCard | repairs.AddGroup | repairs.JoinGroups):
            yield change.group, change.card
        if isinstance(change, repairs.ExchangeCards):
            yield change.other_group, change.other


def _step_text(change: Change, count: int) -> str:
    match change:
        case repairs.AddCard(group, wanted):
            return _adding(wanted, count).format(group=group + 1, count=count, **_facts(wanted))
        case repairs.ReplaceCard(_group, card, wanted):
            text = _replacing(wanted).format(card=card_name(card), **_facts(wanted))
        case repairs.TakeBack(_group, card):
            text = _("Take back the {card}.").format(card=card_name(card))
        case repairs.AddGroup(part):
            text = _("Lay one more group: {part}.").format(part=part_name(part))
        case repairs.MoveCard(group, card, to):
            text = _("Move the {card} from group {group} to group {other}.")
            text = text.format(card=card_name(card), group=group + 1, other=to + 1)
        case repairs.ExchangeCards(card=card, other=other):
            text = _("Let the {card} and the {other} change places.")
            text = text.format(card=card_name(card), other=card_name(other))
        case repairs.SplitGroup(card=card):
            text = _("Leave a gap, so that a new group begins with the {card}.").format(card=card_name(card))
        case repairs.JoinGroups(group, other):
            text = _("Push groups {group} and {other} together.").format(group=group + 1, other=other + 1)
    return " ".join([text] * count)


def _facts(wanted: repairs.Wanted) -> dict[str, str]:
    return {"numbers": one_of(wanted.numbers), "colour": colour_name(wanted.colour) if wanted.colour else ""}


def _adding(wanted: repairs.Wanted, count: int) -> str:
    if wanted.numbers:
        return ngettext(
            "Group {group} needs one more card: number {numbers}, or a joker.",
            "Group {group} needs {count} more cards: number {numbers}, or jokers.",
            count,
        )
    if wanted.colour:
        return ngettext(
            "Group {group} needs one more card: {colour}, or a joker.",
            "Group {group} needs {count} more cards: {colour}, or jokers.",
            count,
        )
    return _("Add a number card to group {group}.")


def _replacing(wanted: repairs.Wanted) -> str:
    if wanted.numbers:
        return _("Replace the {card} with number {numbers}, or with a joker.")
    if wanted.colour:
        return _("Replace the {card} with a card in {colour}, or with a joker.")
    return _("Replace the {card} with a number card.")
