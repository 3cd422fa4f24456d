"""What people do, as costs beside the most ordinary thing that leaves the same trace, which is free.

No real table has been measured. "Habit" is a rate of the simulated players in `companion/sim/habits.py`, and
"games" is a share of their turns. All else is assumed.
"""

from companion.referee.rates import cost
from companion.rules.track import Action

# Fouls: about one turn in a hundred has one.
FOUL = cost(0.007)
TOWER_FOUL = cost(0.01)
STRAY_DISCARD = cost(0.0025)
# Nobody has noticed the last stray discard, and here is another.
FURTHER_STRAY = cost(0.02)
# A foul that was let stand is put right all the same, or is left lying for another turn although it will be.
PUT_RIGHT_ANYWAY, PUT_OFF = cost(0.05), cost(0.15)

# Dice and towers.
DICE_OUT_OF_VIEW = cost(0.1)  # Habit, and dice that vision misses.
DICE_LEFT_LYING = cost(0.04)  # A tower moves although the last roll still lies there untouched.
ROLLED_AGAIN = cost(0.002)
ONE_OF_TWO_FIELDS, ONE_OF_NINE_FIELDS = cost(1 / 2), cost(1 / 9)
JUMP_UNSEEN = cost(0.2)  # The tower goes straight to where a `choice` field sends it.
FIELD_CHANGED = cost(0.03)  # It was put down elsewhere first.
FIELD_NOT_MARKED = cost(0.002)  # Two stones mark the choice, and the tower goes to neither field.
TOWER_PUT_BACK = cost(0.01)
TOWER_KNOCKED = cost(0.0003)
TOWER_NOT_MOVED = cost(0.0003)

# Piles.
TAKE = cost(0.13)  # Games.
TAKE_AS_FALLBACK: dict[Action | None, float] = {Action.JOKER: cost(0.02), Action.ASK: cost(0.3)}
FURTHER_CARD_GONE = cost(0.03)
RESHUFFLED = cost(0.05)
NUDGED = cost(0.004)
COVERS_EXACTLY = cost(0.15)
ALIKE_ON_ALIKE = cost(0.4)
FURTHER_SWAPPED = cost(0.5)  # Games.
SWAP_OUT_OF_STEP = cost(0.0007)  # The draw does not lie between the cards put away and the discard.
DISCARD_IGNORED = cost(0.00003)  # A card on the pile of the player in turn does not end the turn.
TAKEN_AND_DISCARDED = cost(0.05)
# A player's discards go among their own cards, and not to the place of their pile.
DISCARDS_AT_SEAT, DISCARDS_AT_SEAT_AGAIN = cost(0.01), cost(0.7)
ONE_OF_TWO_DISCARDS = cost(0.2)

# How a turn ends unseen, by how long its pile was out of sight.
ENDED_IN_LOST_FRAMES, ENDED_UNDER_COVER, ENDED_UNDER_ONE_ARM = cost(0.5), cost(0.35), cost(0.005)
WHOLE_TURN_LOST = cost(0.15)  # The gap in which the last turn ended has swallowed the next as well.
TAKEN_AT_ONCE = cost(0.04)  # Habit and games: the next player has the discard before the table is still.
SKIP_CLEARED_AT_ONCE = cost(0.1)  # Habit.
MASTER_TAKE = cost(0.02)  # Games.
PASSED_OVER = cost(0.00005)

# The order of things.
TOO_QUICK = cost(0.01)  # A whole turn takes less than `rates.TURN_SECONDS`.
HURRY = cost(0.08)  # Habit: the next player begins before the table is still.
OUT_OF_ORDER = cost(0.002)

# Cards on the table.
# Beside the chance that there is none: few phantoms happen to read as a number that fits.
NO_CARD = cost(0.1)
CARD_ASIDE = cost(0.08)  # A single card that is part of nothing.
ROW_ASIDE = cost(0.002)
LEVEL_UNFINISHED, LEVEL_TRIED_OUT = cost(0.5), cost(0.04)
LEVEL_HALF_HIDDEN = cost(0.2)
# One card shows of a pair: the other is overlooked, or this is one of the few wrong levels with such a group.
PAIR_HALF_SEEN, ONE_CARD_AS_GROUP = cost(0.015), cost(0.2)
JOKER_SHARE = 0.15  # Games: of the laid cards. A chance, not a cost.
LAID_UNSEEN = cost(0.2)
TAKEN_BACK = cost(0.6)  # Habit: a card that shows no more was only tried out.
WRONG_END, JOKER_AT_WRONG_END = cost(0.06), cost(0.007)
RUN_OUT_OF_SEQUENCE = cost(0.03)
BESIDE_ITS_GROUP = cost(0.4)
SWAPPED_FOR_ANY = cost(0.02 / 90)  # A laid card is swapped for one particular card that does not fit.
WHOLE_GROUP_TAKEN = cost(0.03)  # Of the laid cards that are taken.
COVERS_A_CARD = cost(0.13)
# A joker goes onto a squared-up joker that an arm has covered: on a `joker` field, and on any other.
JOKER_ON_JOKER, DRAWN_JOKER_ON_JOKER = cost(0.6), cost(0.12)

# The end of a round.
MISCOUNT = cost(0.001)
WIN_MISCOUNTED = cost(0.011)
LONG_PAUSE = cost(0.05)
SWEPT_UNEXPECTEDLY = cost(0.0001)
LEFT_LYING = cost(0.04)  # For each group or pile that a sweep has not reached.
PLAY_AFTER_THE_END, DRAW_AFTER_THE_END = cost(0.00003), cost(0.001)
SHOWN_AFTER_THE_END = cost(0.04)
OUT_WITHOUT_LEVEL = cost(0.15)
STONE_FORGOTTEN, STONE_MISPLACED = cost(0.1), cost(0.005)  # Habit.
DEAL_UNSEEN = cost(0.08)

# A change that nothing above explains. With this, no hypothesis is ever left without a way on.
ANYTHING = cost(0.0002)
# The players' answer is wrong.
CONTRADICTED = cost(0.00001)
