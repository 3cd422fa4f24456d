"""How often the camera errs. A cost is the negative logarithm of a chance.

"Real" counts are those of `benchmarks/refereeing/rates.py`. An error never seen counts as half of one.
"""

from itertools import pairwise
from math import log


def cost(chance: float) -> float:
    return -log(max(chance, 1e-9))


# A chance that vision gives, and the share of such readings that are wrong: 2,673 real cards, 1,025 dice.
CARD_WRONG = ((0.0, 1.0), (0.3, 0.62), (0.6, 0.3), (0.8, 0.12), (0.93, 0.02), (0.97, 0.003), (1.0, 0.0002))
DIE_WRONG = ((0.0, 0.84), (0.7, 0.3), (0.85, 0.02), (0.96, 0.007), (0.97, 0.001), (1.0, 0.0004))
# How misreadings are shared: the right number in another colour, and a numeral that looks alike. Assumed.
OTHER_COLOUR, OTHER_NUMERAL = 0.45, 0.4
# How much likelier than an unlike number a joker is to be what was misread: it has no look-alikes, and is
# played more often than any other card.
JOKER_FOR_ANY = 9
# What is left of the chance of a joker as a weak runner-up. It often was one, and never the real card.
JOKER_RUNNER_UP = 0.1
# A card that is read with full presence is not there. No real one was.
PHANTOM = 0.0002
# What reads as a card that lies elsewhere is another card, and not that one found twice. Assumed.
ANOTHER_CARD = 0.5
# What a further look at a card counts for, since a camera repeats its errors. Assumed.
FURTHER_LOOK = 0.1
# A card lies unread in a double step of a fan, or on top of a fan that shows no open card. Assumed.
IN_GAP, ON_TOP = 0.06, 0.3
# What the odds of a doubtful card are multiplied by if it keeps the step of its fan, or does not. Assumed.
IN_STEP, IN_STEP_AT_END, OUT_OF_STEP = 20, 8, 0.02
# The least chance that the clearest two of three dice are not the roll. Assumed.
THIRD_DIE = 0.06
# Of the real cards, so many were unclear. A table with more or fewer overlooks more or fewer as well.
UNCLEAR_SHARE = 140 / 2673

# A card in plain view is overlooked: 3 real ones of 2,673. A row that has closed up as well: assumed.
CARD_MISSED = cost(3 / 2673)
ROW_MISLEADS = cost(0.0001)
# A Skip is put down and not seen: 21 real cards of 2,673 would not be, lying alone.
SKIP_MISSED = cost(21 / 2673)
# A tower is read on the next field: none of 939 real stones, in either direction.
TOWER_MISREAD = cost(0.25 / 939)
# A tower that was overlooked shows again just as an arm has left its field, and has not moved. Assumed.
TOWER_REAPPEARS = cost(0.003)
# An arm is too quick for the camera. Assumed.
ARM_MISSED = cost(0.03)
# A draw from the face-down pile goes unnoticed. Assumed.
DRAW_MISSED = cost(0.2)

# Two arms, one after the other, take longer: in less, no pile gets a discard and loses it again.
SPELL_SECONDS = 1.2
# To draw, look at the card, and discard.
TURN_SECONDS = 2.5


def share_wrong(table: tuple[tuple[float, float], ...], chance: float) -> float:
    for (low, at_low), (high, at_high) in pairwise(table):
        if chance <= high:
            return float(at_low * (at_high / at_low) ** ((chance - low) / (high - low)))
    return table[-1][1]
