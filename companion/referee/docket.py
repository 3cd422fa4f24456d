"""Decides when an offence is called as a foul, and keeps each foul and question the same while it stands."""

from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import replace
from itertools import count

from companion.referee.case import numbered
from companion.referee.fouls import Unclear
from companion.referee.offence import PATIENCE_SECONDS, Offence
from companion.referee.ruling import Foul
from companion.rules import faults
from companion.table.geometry import Outline

_CHECKS = 3
_LACKING = (faults.MissingPart, faults.TooShort, faults.Gap)

_foul_ids = count(1)


class Docket:
    def __init__(self) -> None:
        self.called: dict[Hashable, Offence] = {}
        self.unclear: dict[int, Unclear] = {}
        # The places that must be looked at again before a foul is called.
        self.to_check: list[Outline] = []
        # Levels that look short at the end of their turn, and may go on under a hand.
        self.half_hidden: list[Foul] = []
        self._checks: Counter[Hashable] = Counter()
        self._closed: set[Hashable] = set()

    @property
    def fouls(self) -> tuple[Foul, ...]:
        return tuple(offence.foul for offence in self.called.values())

    def update(
        self, found: Iterable[Offence | Unclear], now: float, *, impatient: bool, last_look: bool
    ) -> None:
        """`found` is all that is wrong with the table now. What is no longer among it has been put right."""
        called, unclear, keys, self.to_check = {}, {}, set(), []
        self.half_hidden = []
        for each in found:
            if isinstance(each, Unclear):
                asked = self.unclear.get(each.card.id)
                unclear[each.card.id] = asked or replace(each, question=numbered(each.question))
                continue
            keys.add(each.key)
            if each.key in self.called:
                called[each.key] = replace(each, foul=self.called[each.key].foul)
            elif self._is_due(each, now, impatient) and self._is_proven(each, 1 if last_look else _CHECKS):
                called[each.key] = replace(each, foul=replace(each.foul, id=next(_foul_ids)))
            elif each.veiled and each.before:
                self.half_hidden.append(each.foul)
        self.called, self.unclear = called, unclear
        self._checks = Counter({key: self._checks[key] for key in keys})
        self._closed &= keys

    def close(self, foul_id: int) -> Offence | None:
        """The players have dealt with a foul, so it is not called again while it lies there."""
        offence = self.withdraw(foul_id)
        if offence:
            self._closed.add(offence.key)
        return offence

    def withdraw(self, foul_id: int) -> Offence | None:
        offence = next((each for each in self.called.values() if each.foul.id == foul_id), None)
        return offence and self.called.pop(offence.key)

    def _is_due(self, offence: Offence, now: float, impatient: bool) -> bool:
        waited = offence.provisional is None or now - offence.provisional >= PATIENCE_SECONDS
        return offence.key not in self._closed and (impatient or (waited and not offence.veiled))

    def _is_proven(self, offence: Offence, checks: int) -> bool:
        """Cards vote on what they are. What is missing or stands wrong must do so in several looks."""
        foul = offence.foul
        unproven = [card.outline for card in offence.proof if not card.proven]
        if self._checks[offence.key] < checks and (not offence.proof or isinstance(foul.refusal, _LACKING)):
            unproven += [*foul.culprits, *foul.place, *offence.nearby]
        self._checks[offence.key] += 1
        self.to_check += unproven
        return not unproven
