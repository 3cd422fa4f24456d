"""Groups of cards that are entered by tapping, and what the rules say of them."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import count

from companion.presenter.hints import Hint, repair_hint
from companion.presenter.views import Mood, Notice
from companion.rules.cards import Card
from companion.rules.faults import LevelFault, MissingPart, TooShort
from companion.rules.levels import MOST_PARTS, Level
from companion.rules.matching import Fit, check_level, is_level, level_faults
from companion.ui.models.background import ignore
from companion.ui.models.card_splitting import split_into_groups
from companion.wording.cards import card_name
from companion.wording.language import _
from companion.wording.levels import fault_text, fit_text

# A full run, and some jokers on top.
MOST_IN_GROUP = 20
# More than a level and a hand. Further cards stay where they are put, since splitting them would be slow.
MOST_SPLIT = 30

# A group, and the index of a card in it.
CardPlace = tuple[int, int]


class TappedCards:
    """There is a place for each part of the level.

    Cards go to the `active` one and, while those after it are empty, flow on into them. While `editing`, the
    cards entered are offered in place of the deck, and the `chosen` one can be replaced, moved or removed.
    """

    def __init__(
        self,
        level: Level,
        groups: Sequence[Sequence[Card]] = (),
        *,
        joker_groups: bool = True,
        copies: int = 1,
        gentle: bool = False,
    ) -> None:
        self.changed: Callable[[], None] = ignore
        self.groups = [list(cards) for cards in groups[:MOST_PARTS]]
        self.joker_groups, self.copies, self.gentle = joker_groups, copies, gentle
        self.set_level(level)

    def set_level(self, level: Level) -> None:
        self.level = level
        self.groups = [cards for cards in self.groups if cards]
        last = max(0, len(self.groups) - 1)
        self.groups += [[] for _ in level.parts[len(self.groups) :]]
        self._activate(last)

    def select(self, group: int) -> None:
        """The next card goes into this group, whether it fits or not."""
        self._activate(group)
        self._together += 1

    def _activate(self, group: int) -> None:
        self.active, self.editing = group, False
        self.chosen: CardPlace | None = None
        # The groups from `_first` on may be split anew, but for that one's first `_together` cards.
        self._first = None if any(self.groups[group + 1 :]) else group
        self._together = len(self.groups[group])
        self.changed()

    def add(self, card: Card | None) -> None:
        if card and self.chosen:
            group, index = self.chosen
            self.groups[group][index] = card
            self._split_if_that_mends()
            self._end_edit()
        elif card and len(self.groups[self.active]) < MOST_IN_GROUP:
            self.groups[self.active].append(card)
            self._split()

    def erase(self) -> None:
        filled = [place for place, cards in enumerate(self.groups) if cards]
        if not filled:
            return
        place = max((place for place in filled if place <= self.active), default=filled[-1])
        self.groups[place].pop()
        if self.chosen or self.editing or self._first is None or place < self._first:
            self._activate(place)
        else:
            self._together = min(self._together, len(self.groups[self._first]))
            self._split()

    def _split(self) -> None:
        if self._first is not None:
            before = [tuple(cards) for cards in self.groups[: self._first] if cards]
            cards = tuple(card for cards in self.groups[self._first :] for card in cards)
            if 0 < len(cards) <= MOST_SPLIT and self._first < len(self.level.parts):
                split = split_into_groups(self.level, before, cards, self._together)
                room = len(self.groups) - self._first
                if len(split) <= room:
                    self.groups[self._first :] = split + [[] for _ in range(room - len(split))]
                    self.active = self._first + len(split) - 1
        self.changed()

    def edit(self, editing: bool) -> None:
        """Begins with the card at fault, if there is one."""
        self.editing, self.chosen = editing, self.culprit if editing else None
        self.changed()

    def choose(self, place: CardPlace) -> None:
        self.chosen = place
        self.changed()

    def replace_chosen(self) -> None:
        """The next card that is tapped takes its place."""
        self.editing = False
        self.changed()

    def remove_chosen(self, to: int | None = None) -> None:
        """With `to`, the card joins the nearer end of that group."""
        if self.chosen:
            group, index = self.chosen
            card = self.groups[group].pop(index)
            if to is None:
                self._split_if_that_mends()
            else:
                self.groups[to].insert(0 if to > group else len(self.groups[to]), card)
            self._end_edit()

    def _split_if_that_mends(self) -> None:
        """The wrong card may have misled the splitting."""
        cards = tuple(card for cards in self.groups for card in cards)
        if 0 < len(cards) <= MOST_SPLIT and not isinstance(self.result, Fit):
            split = split_into_groups(self.level, (), cards, 0)
            if is_level(self.level, split, joker_groups=self.joker_groups):
                self.groups = split

    def _end_edit(self) -> None:
        self._activate(max((place for place, cards in enumerate(self.groups) if cards), default=0))

    @property
    def frames(self) -> list[int]:
        """For each place, the fewest cards that it is to hold. The groups may be in any order."""
        faults = level_faults(self.level, self.laid, joker_groups=self.joker_groups)
        lacking = {fault.group: fault.missing for fault in faults if isinstance(fault, TooShort)}
        unfilled = (fault.part.size for fault in faults if isinstance(fault, MissingPart))
        numbers = count()
        return [
            len(cards) + lacking.get(next(numbers), 0) if cards else next(unfilled, 1)
            for cards in self.groups
        ]

    @property
    def laid(self) -> tuple[tuple[Card, ...], ...]:
        return tuple(tuple(cards) for cards in self.groups if cards)

    @property
    def used_up(self) -> set[Card]:
        counts = Counter(card for cards in self.groups for card in cards if card.is_number)
        return {card for card, copies in counts.items() if copies >= self.copies}

    @property
    def result(self) -> Fit | LevelFault:
        return check_level(self.level, self.laid, joker_groups=self.joker_groups)

    @property
    def fault(self) -> LevelFault | None:
        """A fault that more cards would not mend."""
        faults = level_faults(self.level, self.laid, joker_groups=self.joker_groups)
        return next((fault for fault in faults if not isinstance(fault, MissingPart | TooShort)), None)

    @property
    def _hint(self) -> Hint | None:
        """While groups are still to come, the smallest change would mostly be to enter them."""
        return (
            repair_hint(self.level, self.groups, self.joker_groups)
            if self.gentle and all(self.groups)
            else None
        )

    @property
    def culprit(self) -> CardPlace | None:
        """The card to mark."""
        fault = self.fault
        if fault and (hint := self._hint):
            return next(iter(hint.places), None)
        if fault is None or fault.group is None or fault.index is None:
            return None
        return [place for place, cards in enumerate(self.groups) if cards][fault.group], fault.index

    @property
    def verdict(self) -> Notice:
        if self.editing and not self.chosen:
            return Notice("", _("Tap the card that is to be changed."), icon="pencil")
        if self.chosen and not self.editing:
            card = card_name(self.groups[self.chosen[0]][self.chosen[1]])
            return Notice("", _("Tap the card that replaces the {card}.").format(card=card), icon="pencil")
        if not self.laid:
            return Notice("", _("Tap a colour, then the cards, one group after the other."), icon="finger")
        result = self.result
        if isinstance(result, Fit):
            return Notice(_("Valid"), fit_text(self.level, result), Mood.GOOD)
        if fault := self.fault:
            if self.gentle:
                text = hint.text if (hint := self._hint) else fault_text(fault)
                return Notice(_("A hint"), text, Mood.DOUBT, "bulb")
            return Notice(_("Not valid"), fault_text(fault), Mood.BAD)
        return Notice(_("Not complete yet"), fault_text(result), icon="cards")
