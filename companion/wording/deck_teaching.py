"""What is wrong with the photos that teach a deck, in words."""

from companion.table.deck_flaws import DeckFlaw, DeckFlawKind
from companion.wording.cards import all_of
from companion.wording.language import _, ngettext


def flaw_text(flaw: DeckFlaw) -> str:
    count = len(flaw.numbers)
    text = {
        DeckFlawKind.NO_CARDS: _("{photo}: no cards were found. Lay them face up and apart, in good light."),
        DeckFlawKind.TOO_MANY_CARDS: _(
            "{photo}: there are too many cards. Show one colour, each number once."
        ),
        DeckFlawKind.NO_COLOUR: _("{photo}: the picture is grey, so it cannot teach a colour."),
        DeckFlawKind.MISSING: ngettext(
            "{photo}: the {numbers} is missing.", "{photo}: the {numbers} are missing.", count
        ),
        DeckFlawKind.MISPLACED: ngettext(
            "{photo}: the {numbers} is misplaced. Lay the cards in rising order.",
            "{photo}: the {numbers} are misplaced. Lay the cards in rising order.",
            count,
        ),
        DeckFlawKind.STRAY_COLOUR: ngettext(
            "{photo}: the {numbers} has another colour than the rest.",
            "{photo}: the {numbers} have another colour than the rest.",
            count,
        ),
        DeckFlawKind.COLOURS_CLOSE: _(
            "{photo} and {other}: the colours are too close to tell apart. Try whiter light."
        ),
        DeckFlawKind.OTHER_CARDS: _("{photo}: these look like other cards. Check which photo shows what."),
    }[flaw.problem]
    return text.format(photo=flaw.photo, other=flaw.other, numbers=all_of(flaw.numbers))
