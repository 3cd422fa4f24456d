"""How often a simulated reader errs, and its readings of cards."""

from dataclasses import dataclass
from random import Random

from companion.rules.cards import COLOURS, NUMBER_CARDS, Card
from companion.table.view import Reading

_LOOK_ALIKES = {1: 7, 7: 1, 3: 8, 8: 3, 6: 9, 9: 6, 11: 1, 12: 2, 13: 3, 14: 4, 15: 5}


@dataclass(frozen=True, slots=True)
class Errors:
    """Chances for each reading of a card, a die or a tower. The default reader makes no error."""

    # A wrong card, read with confidence.
    misread: float = 0
    # Two readings with similar chances, in either order.
    unclear: float = 0
    unreadable: float = 0
    missed: float = 0
    # A doubtful card where none lies.
    phantom: float = 0
    die_misread: float = 0
    die_missed: float = 0
    # A further die, read with confidence.
    die_phantom: float = 0
    tower_misread: float = 0
    tower_missed: float = 0
    # A second look at the same things makes the same error.
    repeated: float = 0.5


def read_card(card: Card, errors: Errors, random: Random) -> tuple[Reading, ...] | None:
    """None if the card is missed altogether."""
    luck = random.random()
    if (luck := luck - errors.misread) < 0:
        return (Reading(_mistaken_for(card, random), 0.97),)
    if (luck := luck - errors.unclear) < 0:
        first, second = random.sample([card, _mistaken_for(card, random)], 2)
        return Reading(first, 0.6), Reading(second, 0.38)
    if (luck := luck - errors.unreadable) < 0:
        return ()
    return None if luck < errors.missed else (Reading(card, 0.995),)


def phantom_reading(random: Random) -> tuple[Reading, ...]:
    return (Reading(random.choice(NUMBER_CARDS), 0.8),)


def _mistaken_for(card: Card, random: Random) -> Card:
    if card.colour is None or card.number is None:
        return random.choice(NUMBER_CARDS)
    if random.random() < 0.5:
        return Card(
            COLOURS[(COLOURS.index(card.colour) + random.choice((-1, 1))) % len(COLOURS)], card.number
        )
    return Card(card.colour, _LOOK_ALIKES.get(card.number, card.number + 10))
