"""level8 check: judges a level that is typed in."""

import json
from collections import Counter
from collections.abc import Collection

import click

from companion.cli.status import Status
from companion.errors import BadInputError
from companion.rules.cards import COLOURS, HIGHEST, Card, Colour


@click.command()
@click.option("--level", "level_text", required=True, metavar="LEVEL", help="Such as set3+run3.")
@click.option("--deck", metavar="NAME", help="The deck whose colours and copies count.  [default: level8]")
@click.option("--json", "as_json", is_flag=True, help="Print the verdict as JSON.")
@click.argument("texts", nargs=-1, required=True, metavar="GROUP...")
def command(level_text: str, deck: str | None, as_json: bool, texts: tuple[str, ...]) -> Status:
    """Judge typed cards against a level. One argument is one group.

    \b
    level8 check --level set3+run3 "r8 g8 J" "b12 y13 v14"
    """
    from companion.rules.matching import Fit, check_level
    from companion.rules.notation import parse_level
    from companion.wording.levels import fault_text, fit_text

    level = parse_level(level_text)
    result = check_level(level, _read_groups(texts, *_limits(deck)))
    if isinstance(result, Fit):
        verdict, reason, status = "valid", fit_text(level, result), Status.DONE
    else:
        verdict, reason, status = "invalid", fault_text(result), Status.AGAINST_THE_RULES
    click.echo(json.dumps({"verdict": verdict, "reason": reason}) if as_json else f"{verdict}: {reason}")
    return status


def _limits(deck: str | None) -> tuple[Collection[Colour], int, int | None]:
    if deck is None:
        return COLOURS, HIGHEST, 1
    from companion.store.profiles import load_deck

    profile = load_deck(deck)
    return profile.colours, profile.highest, profile.copies


def _read_groups(
    texts: tuple[str, ...], colours: Collection[Colour], highest: int, copies: int | None
) -> list[tuple[Card, ...]]:
    from companion.rules.notation import parse_cards

    groups = [parse_cards(text, colours) for text in texts]
    if () in groups:
        raise BadInputError(f"group {groups.index(()) + 1} has no cards")
    for card, times in Counter(card for group in groups for card in group if card.is_number).items():
        if card.number and card.number > highest:
            raise BadInputError(f"{card} is no card of this deck, which ends at {highest}")
        if copies and times > copies:
            raise BadInputError(f"{card} is named {times} times, but the deck has only {copies} of it")
    return groups
