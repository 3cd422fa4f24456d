"""Something on the table that is against the rules, before and after it is called as a foul."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

from companion.referee.journal import Line
from companion.referee.memory.cards import KnownCard
from companion.referee.ruling import Foul
from companion.rules.moves import Move
from companion.table.geometry import Outline

# People think for a while between two cards of a level. After this long they are waiting for a verdict.
PATIENCE_SECONDS = 25


@dataclass(frozen=True, slots=True)
class Offence:
    """`key` stays the same for as long as the offence lies on the table, so that it is called once."""

    key: Hashable
    foul: Foul
    # The cards whose readings it rests on, and those that go back to put it right.
    proof: Sequence[KnownCard] = ()
    # The moves that let it stand, and the line that they go before, if not at the end.
    standing: Sequence[Move] = ()
    before: Line | None = None
    # Unless its turn has ended, it is called only after a long stillness since this time, or on a tap.
    provisional: float | None = None
    # Something that the camera did not see may explain it, so it is not called for now.
    veiled: bool = False
    # Further places where a second look may clear it.
    nearby: Sequence[Outline] = ()
