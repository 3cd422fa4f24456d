"""Levels, groups and their faults in words."""

from collections import Counter

from companion.rules import faults
from companion.rules.cards import HIGHEST, LOWEST, Card
from companion.rules.groups import Group
from companion.rules.levels import Kind, Level, Part
from companion.rules.matching import Fit
from companion.wording.cards import all_of, card_name, card_names, colour_name, meaning_name, one_of
from companion.wording.language import _, ngettext

# A longer list of missing numbers helps less than hearing that the card is out of place.
MOST_NUMBERS_LISTED = 3


def kind_name(kind: Kind) -> str:
    return {Kind.SET: _("set"), Kind.RUN: _("run"), Kind.COLOUR: _("colour group")}[kind]


def part_name(part: Part) -> str:
    """The rulebooks have a word of their own for each common part, so each is a message of its own."""
    if part.kind is Kind.SET:
        sets = {2: _("a pair"), 3: _("a triple"), 4: _("a set of four")}
        return sets.get(part.size) or _("a set of {size}").format(size=part.size)
    if part.kind is Kind.RUN:
        runs = {
            3: _("a run of three"),
            4: _("a run of four"),
            5: _("a run of five"),
            6: _("a run of six"),
            7: _("a run of seven"),
            8: _("a run of eight"),
        }
        return runs.get(part.size) or _("a run of {size}").format(size=part.size)
    return _("{size} cards of one colour").format(size=part.size)


def level_name(level: Level) -> str:
    return all_of(_counted(part, count) for part, count in Counter(level.parts).items())


def _counted(part: Part, count: int) -> str:
    if count == 1:
        return part_name(part)
    common = {
        Part(Kind.SET, 2): _("{count} pairs"),
        Part(Kind.SET, 3): _("{count} triples"),
        Part(Kind.SET, 4): _("{count} sets of four"),
        Part(Kind.RUN, 3): _("{count} runs of three"),
        Part(Kind.RUN, 4): _("{count} runs of four"),
    }
    others = {
        Kind.SET: _("{count} sets of {size}"),
        Kind.RUN: _("{count} runs of {size}"),
        Kind.COLOUR: _("{count} colour groups of {size}"),
    }
    return (common.get(part) or others[part.kind]).format(count=count, size=part.size)


def accepts_text(group: Group) -> str:
    """What may be added, in a few words."""
    if group.colour:
        return _("takes {colour}").format(colour=colour_name(group.colour))
    if group.open_numbers:
        return _("takes {numbers}").format(numbers=one_of(group.open_numbers))
    return _("takes only jokers")


def fit_text(level: Level, fit: Fit) -> str:
    """Why a level is valid, and what each joker stands for."""
    return " ".join([_("The cards make {level}.").format(level=level_name(level)), *joker_texts(fit)])


def joker_texts(fit: Fit) -> list[str]:
    texts = []
    for number, options in enumerate(fit.meanings):
        jokers = [index for index, card in enumerate(options[0].cards) if card.is_declared]
        if jokers:
            readings = [_meanings([option.cards[index] for index in jokers]) for option in options]
            texts.append(_joker_text(number + 1, len(jokers), readings))
        if spare := sum(card.is_joker for card in options[0].cards) - len(jokers):
            text = ngettext(
                "Group {group} is full, so {count} joker stands for nothing.",
                "Group {group} is full, so {count} jokers stand for nothing.",
                spare,
            )
            texts.append(text.format(group=number + 1, count=spare))
    return texts


def _meanings(jokers: list[Card]) -> str:
    return all_of(dict.fromkeys(meaning_name(card.colour or card.number or 0) for card in jokers))


def _joker_text(group: int, jokers: int, readings: list[str]) -> str:
    if len(readings) == 1:
        text = ngettext(
            "In group {group} the joker stands for {meaning}.",
            "In group {group} the jokers stand for {meaning}.",
            jokers,
        )
    elif len(readings) <= MOST_NUMBERS_LISTED:
        text = ngettext(
            "In group {group} the joker stands for {meaning}: the player says which.",
            "In group {group} the jokers stand for {meaning}: the player says which.",
            jokers,
        )
    else:
        text = _("In group {group} the player says what the jokers stand for.")
    return text.format(group=group, meaning=one_of(readings))


def fault_text(fault: faults.LevelFault) -> str:
    """What is wrong, in which group, and what would mend it."""
    text = _card_fault_text(fault) if isinstance(fault, faults.CardFault) else _group_fault_text(fault)
    if fault.group is None:
        return text
    return _("Group {group}: {fault}").format(group=fault.group + 1, fault=text)


def _group_fault_text(fault: faults.LevelFault) -> str:
    match fault:
        case faults.MissingPart(part):
            return _("A group is missing: the level also needs {part}.").format(part=part_name(part))
        case faults.ExtraGroup(cards):
            text = _("This is one group too many for the level. Take back {cards}.")
            return text.format(cards=card_names(cards))
        case faults.TooShort():
            return _too_short_text(fault)
    return _("At this table a group needs at least one number card.")


def _too_short_text(fault: faults.TooShort) -> str:
    text = ngettext(
        "{count} card is missing for {part}.", "{count} cards are missing for {part}.", fault.missing
    ).format(count=fault.missing, part=part_name(fault.part))
    if fault.colour:
        return text + " " + _("Add {colour} or a joker.").format(colour=colour_name(fault.colour))
    if fault.numbers:
        return text + " " + _("Add {numbers} or a joker.").format(numbers=", ".join(map(str, fault.numbers)))
    return text


def _card_fault_text(fault: faults.CardFault) -> str:
    facts: dict[str, object] = {"card": card_name(fault.card), "lowest": LOWEST, "highest": HIGHEST}
    match fault:
        case faults.WrongNumber():
            facts["number"] = fault.wanted
            text = _("The {card} does not fit: this set takes only the number {number}.")
        case faults.WrongColour():
            facts["colour"] = colour_name(fault.wanted)
            text = _("The {card} does not fit: this group takes only {colour}.")
        case faults.RepeatedNumber():
            facts["number"] = fault.number
            text = _("The {card} does not fit: the run already has its {number}.")
        case faults.Gap():
            return _gap_text(fault)
        case faults.WrapsAround():
            text = _("The {card} does not fit: in a run, {highest} does not join {lowest}.")
        case faults.NotForGroups():
            text = _("A {card} is never part of a group. Take it back.")
        case faults.WrongDeclaration():
            text = _("The {card} does not fit: it is a number in a set or run, a colour in a colour group.")
        case faults.UnclearJoker():
            facts["meanings"] = one_of(map(meaning_name, fault.meanings))
            text = _("Say what the {card} stands for: {meanings}.")
        case _:
            text = _("The {card} does not fit: it stands only for the numbers that it shows.")
    return text.format(**facts)


def _gap_text(gap: faults.Gap) -> str:
    if len(gap.missing) > MOST_NUMBERS_LISTED:
        text = _("The {card} does not fit: the run would need all the numbers between {below} and {above}.")
    elif gap.jokers:
        text = _("The run needs {numbers} between {below} and {above}, and has too few jokers for that.")
    elif gap.missing in (range(8, 9), range(11, 12)):
        # English says "an 8" and "an 11".
        text = _("The run needs an {numbers} between {below} and {above}.")
    else:
        text = ngettext(
            "The run needs a {numbers} between {below} and {above}.",
            "The run needs {numbers} between {below} and {above}.",
            len(gap.missing),
        )
    return text.format(
        card=card_name(gap.card), numbers=all_of(gap.missing), below=gap.below, above=gap.above
    )
