"""Moves that were undone on the screen, and must be taken back on the table before play is followed again."""

from collections.abc import Iterator, Sequence

from companion.referee.case import Case
from companion.referee.journal import Line, bare
from companion.referee.memory.piles import Looks
from companion.referee.ruling import Do, Remedy
from companion.rules import moves
from companion.rules.cards import SKIP


class Undoing:
    def __init__(self, case: Case) -> None:
        self._case = case
        self._remedies: list[Remedy] = []
        self._since = 0.0

    def add(self, undone: Sequence[Line]) -> None:
        self._since = self._case.memory.now
        for line in reversed(undone):
            self._remedies += filter(self._is_open, _remedies(line))
        for remedy in self._remedies:
            owner = self._case.journal.state.player(remedy.owner or remedy.player)
            if remedy.do is Do.TAKE_FROM_PILE:
                self._case.memory.pile(owner).reopen()
            elif remedy.do is Do.TAKE_SKIP:
                self._case.memory.placed(owner).known = 0
            elif remedy.do is Do.MOVE_TOWER:
                self._case.memory.tower(owner).reopen()

    def open(self) -> tuple[Remedy, ...]:
        """What is still to be taken back. Nothing is, once the players have simply played on."""
        if not self._remedies:
            return ()
        memory, state = self._case.memory, self._case.journal.state
        for remedy in self._remedies:
            changes = memory.pile(state.player(remedy.owner or remedy.player)).changes()
            if remedy.do is Do.TAKE_FROM_PILE and changes and changes[-1].looks is Looks.TAKEN:
                memory.pile(state.player(remedy.owner)).account()
        changes = [change for player in state.players for change in memory.pile(player).changes()]
        played_on = any(change.looks is Looks.PUT and change.at > self._since for change in changes)
        self._remedies = [] if played_on else list(filter(self._is_open, self._remedies))
        return tuple(self._remedies)

    def overrule(self) -> None:
        """A move was tapped in place of the undone ones: the camera had misread what still lies there."""
        case = self._case
        lying = case.survey(case.journal.playing)
        stray = [extra.card for extra in lying.extras]
        stray += [card for rows in lying.loose.values() for row in rows for card in row.cards]
        for card in stray:
            card.dismissed |= any(card.card in remedy.cards for remedy in self._remedies)
        case.memory.rows.revise()
        self._remedies = []

    def _is_open(self, remedy: Remedy) -> bool:
        memory, state = self._case.memory, self._case.journal.state
        if {remedy.player, remedy.owner or remedy.player} - set(state.names):
            return False
        owner = state.player(remedy.owner or remedy.player)
        if remedy.do is Do.MOVE_TOWER:
            return memory.tower(owner).fields not in ((), remedy.fields) and owner.field in remedy.fields
        if remedy.do is Do.TAKE_SKIP:
            return bool(memory.placed(owner).skips) and not owner.skipped
        if remedy.do is Do.TAKE_FROM_PILE:
            top = memory.pile(owner).top
            return top is not None and top.card in remedy.cards
        lying = self._case.survey(state)
        stray = [extra.card.card for extra in lying.extras]
        stray += [card.card for row in lying.loose.get(owner.name, ()) for card in row.cards]
        return any(card in stray for card in remedy.cards)


def _remedies(line: Line) -> Iterator[Remedy]:
    name = line.player
    match bare(line.move):
        case moves.Discard(cards) | moves.Swap(cards) if any(cards):
            yield Remedy(Do.TAKE_FROM_PILE, name, tuple(filter(None, cards)), name)
        case moves.PlaySkip(target):
            yield Remedy(Do.TAKE_SKIP, name, (SKIP,), target)
        case moves.Add(card, owner):
            yield Remedy(Do.TAKE_FROM_GROUP, name, (card.plain,), owner)
        case moves.Lay(groups):
            yield Remedy(Do.TAKE_LEVEL, name, tuple(card.plain for group in groups for card in group))
        case moves.MoveTo() | moves.Choose():
            yield Remedy(Do.MOVE_TOWER, name, fields=(line.before.current.field or 0,))
