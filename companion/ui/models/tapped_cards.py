"""Groups of cards that are entered by tapping, and what the rules say of them."""

from collections import Counter
from collections.abc import Callable, Sequence

from companion.rules.cards import Card
from companion.rules.faults import LevelFault, MissingPart, TooShort
from companion.rules.levels import MOST_PARTS, Level
from companion.rules.matching import Fit, check_level, level_faults
from companion.ui.models.chores import ignore
from companion.ui.models.message import Message
from companion.ui.theme import Tone
from companion.wording.language import _
from companion.wording.levels import fault_text, fit_text

# A full run, and some jokers on top.
MOST_IN_GROUP = 20


class TappedCards:
    """There is a place for each part of the level. Taps go to the `active` one."""

    def __init__(
        self,
        level: Level,
        groups: Sequence[Sequence[Card]] = (),
        *,
        joker_groups: bool = True,
        copies: int = 1,
    ) -> None:
        self.changed: Callable[[], None] = ignore
        self.groups = [list(cards) for cards in groups[:MOST_PARTS]]
        self.joker_groups, self.copies = joker_groups, copies
        self.active = 0
        self.set_level(level)

    def set_level(self, level: Level) -> None:
        self.level = level
        self.groups = [cards for cards in self.groups if cards]
        self.groups += [[] for _ in level.parts[len(self.groups) :]]
        self.select(0)

    def select(self, group: int) -> None:
        self.active = group
        self.changed()

    def add(self, card: Card | None) -> None:
        """Moves on by itself when a group has just reached the size of its part."""
        cards, parts = self.groups[self.active], self.level.parts
        if card and len(cards) < MOST_IN_GROUP:
            cards.append(card)
        filled = self.active < len(parts) and len(cards) == parts[self.active].size
        empty = [index for index, each in enumerate(self.groups) if not each]
        self.select(empty[0] if filled and empty else self.active)

    def rub_out(self) -> None:
        while self.active and not self.groups[self.active]:
            self.active -= 1
        del self.groups[self.active][-1:]
        self.changed()

    @property
    def laid(self) -> tuple[tuple[Card, ...], ...]:
        return tuple(tuple(cards) for cards in self.groups if cards)

    @property
    def used_up(self) -> set[Card]:
        counts = Counter(card for cards in self.groups for card in cards if card.is_number)
        return {card for card, count in counts.items() if count >= self.copies}

    @property
    def result(self) -> Fit | LevelFault:
        return check_level(self.level, self.laid, joker_groups=self.joker_groups)

    @property
    def fault(self) -> LevelFault | None:
        """A fault that more cards would not mend."""
        faults = level_faults(self.level, self.laid, joker_groups=self.joker_groups)
        return next((fault for fault in faults if not isinstance(fault, MissingPart | TooShort)), None)

    @property
    def culprit(self) -> tuple[int, int] | None:
        """The place and the index in it of the card to mark."""
        fault = self.fault
        if fault is None or fault.group is None or fault.index is None:
            return None
        return [place for place, cards in enumerate(self.groups) if cards][fault.group], fault.index

    @property
    def verdict(self) -> Message:
        if not self.laid:
            return Message("", _("Tap a colour, then the cards, one group after the other."), icon="finger")
        result = self.result
        if isinstance(result, Fit):
            return Message(_("Valid"), fit_text(self.level, result), Tone.GOOD)
        if fault := self.fault:
            return Message(_("Not valid"), fault_text(fault), Tone.BAD)
        return Message(_("Not complete yet"), fault_text(result), icon="cards")
