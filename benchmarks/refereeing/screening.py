"""Shows a referee the views of a filmed game."""

import time
from collections.abc import Sequence
from dataclasses import replace

from benchmarks.refereeing.filming import FilmedShot
from benchmarks.refereeing.misreadings import Misreadings
from benchmarks.refereeing.scorer import Scorer
from benchmarks.refereeing.tracing import Tracer
from companion.camera.preview import FRAME_SECONDS
from companion.referee.referee import Referee
from companion.rules import Setup
from companion.rules.cards import Card
from companion.table.geometry import Outline, middle
from companion.table.outlines import contains
from companion.table.table_view import TableView
from companion.table.view import SeenCard, SeenGroup


class FilmedGame:
    """A second look gives the readings of the first, so it never mends an error."""

    def __init__(self, setup: Setup) -> None:
        self._truth: dict[Outline, Card | None] = {}
        self.referee = Referee(setup)
        self.scorer = Scorer(setup, self.referee, self._card_at)
        self.tracer: Tracer | None = None
        self._misreadings = Misreadings(self.scorer.tally)
        self._view: TableView | None = None
        self._filmed: FilmedShot | None = None

    def show(self, filmed: FilmedShot) -> None:
        shot, tally, self._filmed = filmed.shot, self.scorer.tally, filmed
        if self.tracer:
            self.tracer.shot(self.scorer.turn, shot, lost=False)
        self.scorer.note_shot(shot)
        self._truth.update(filmed.truth)
        times, began = (
            [*(sight[0] for sight in filmed.sights), filmed.end + FRAME_SECONDS],
            time.process_time(),
        )
        for (seconds, view, unbroken), until in zip(filmed.sights, times[1:], strict=True):
            if view:
                self._see(view, unbroken)
            else:
                self.referee.wait(seconds)
            self._look_again(seconds, until)
        if filmed.stillness is not None:
            tally.time("stillness", filmed.stillness)
            tally.time("answer", filmed.reading + time.process_time() - began)
        if shot.seconds:
            if self._view:
                self._misreadings.count(shot.scene, self._view)
            self.scorer.react(self._view)
        if self.tracer:
            self.tracer.ruling(self.referee)

    def _card_at(self, outline: Outline) -> Card | None:
        """A card that vision missed has no outline of its own."""
        if outline in self._truth or not (self._filmed and self._view):
            return self._truth.get(outline)
        return next(reversed(self._filmed.cards_near(middle(outline), self._view)), None)

    def _look_again(self, seconds: float, until: float) -> None:
        """In each frame before the next one that has news."""
        while self._view and self.referee.doubts and (seconds := seconds + FRAME_SECONDS) < until - 1e-6:
            self._see(replace(_read_again(self._view, self.referee.doubts), seconds=seconds), unbroken=True)

    def _see(self, view: TableView, unbroken: bool) -> None:
        self._view, began = view, time.process_time()
        self.referee.see(view, unbroken=unbroken)
        self.scorer.time_view(time.process_time() - began)
        if self.tracer:
            self.tracer.view(view, self.referee)
        self.scorer.note_view(view)


def _read_again(view: TableView, places: Sequence[Outline]) -> TableView:
    """Vision gives a new object for each card that it has read again."""

    def again(cards: tuple[SeenCard, ...]) -> tuple[SeenCard, ...]:
        is_wanted = any(contains(place, card.at) for card in cards for place in places)
        return tuple(replace(card) for card in cards) if is_wanted else cards

    seats = tuple(
        replace(
            seat,
            groups=tuple(SeenGroup(again(group.cards)) for group in seat.groups),
            lone=again(seat.lone),
            skip=seat.skip and again((seat.skip,))[0],
        )
        for seat in view.seats
    )
    piles = tuple(replace(pile, top=pile.top and again((pile.top,))[0]) for pile in view.discards)
    return replace(view, seats=seats, discards=piles)
