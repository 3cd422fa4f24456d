"""When each place was in the camera's sight."""

from collections import deque
from collections.abc import Iterator, Sequence
from math import inf
from typing import NamedTuple

from msgspec import Struct

from companion.table.geometry import Outline
from companion.table.outlines import overlap
from companion.table.table_view import PictureFlaw, TableView

# Several laps of a six-player table.
_VIEWS_KEPT = 400
_SPELLS_KEPT = 60


class Span(NamedTuple):
    """Something happened later than `after`, and by `at`."""

    after: float
    at: float


class HiddenSpan(NamedTuple):
    """A place was out of sight. If frames were `lost`, nothing at all was seen."""

    since: float
    until: float
    lost: bool = False


class IncomingView:
    """One view on its way into the evidence, and what it has changed there."""

    def __init__(
        self, view: TableView, now: float, covers: "CoverLog", ids: Iterator[int], *, lost: bool
    ) -> None:
        self.view, self.now, self.covers, self.ids, self.lost = view, now, covers, ids, lost
        # Something new has happened. All that was concluded later than `revised` must be thought over.
        self.news, self.revised = False, inf
        # The places that deserve a second look.
        self.doubts: list[Outline] = []

    def note(self, span: Span) -> Span:
        self.news = True
        self.revise(span.after)
        return span

    def revise(self, after: float) -> None:
        self.revised = min(self.revised, after)

    def mm(self, pixels: float) -> float:
        return pixels / self.view.px_per_mm


class Visibility(Struct):
    """Of one place that the view itself calls hidden or not."""

    seen_at: float = -inf
    hidden_from: float | None = None
    spells: list[HiddenSpan] = []

    def see(self, visible: bool, incoming: IncomingView) -> float:
        """Returns when it was last seen before."""
        last = self.seen_at
        if incoming.lost and last < incoming.now:
            self.spells.append(HiddenSpan(last, incoming.now, lost=True))
        if not visible:
            self.hidden_from = incoming.now if self.hidden_from is None else self.hidden_from
            return last
        if self.hidden_from is not None:
            self.spells = [*self.spells[-_SPELLS_KEPT:], HiddenSpan(self.hidden_from, incoming.now)]
        del self.spells[: -2 * _SPELLS_KEPT]
        self.seen_at, self.hidden_from = incoming.now, None
        return last

    def is_unseen_since(self, time: float) -> bool:
        """A still table gives no views, so what was in sight at the last one is in sight now."""
        return self.seen_at < time and (self.hidden_from is not None or self.seen_at == -inf)

    def between(self, after: float, until: float) -> list[HiddenSpan]:
        """The spells that reach into that time."""
        found = (
            []
            if self.hidden_from is None or self.hidden_from > until
            else [HiddenSpan(self.hidden_from, inf)]
        )
        for spell in reversed(self.spells):
            if spell.until <= after:
                break
            if spell.since < until:
                found.append(spell)
        return found


class CoverLog:
    """What hid the table in the last views. Of the time up to `start`, only what was `lasting` is known."""

    def __init__(self, start: float, lasting: Sequence[tuple[float, Outline]]) -> None:
        self._start = start
        self._views: deque[tuple[float, tuple[Outline, ...], bool]] = deque(maxlen=_VIEWS_KEPT)
        for time in sorted({start, *(seen_at for seen_at, _ in lasting)}) if lasting else ():
            self._views.append(
                (time, tuple(outline for seen_at, outline in lasting if seen_at < time), False)
            )
        # A spot of glare may wipe out a part of a card, but shows well enough that none lies there.
        self._glare: tuple[Outline, ...] = ()

    def note(self, view: TableView, now: float, *, lost: bool) -> None:
        self._glare = tuple(
            each.outline for each in view.advice if each.flaw is PictureFlaw.GLARE and each.outline
        )
        self._views.append((now, view.hidden, lost))

    def lasting(self) -> list[tuple[float, Outline]]:
        """What hides the table now, each with the time at which its place was last seen."""
        time, hidden, _ = self._views[-1] if self._views else (0, (), False)
        return [(self.last_seen([outline], time)[0], outline) for outline in hidden]

    def hides(self, places: Sequence[Outline]) -> bool:
        return _hidden(places, self._views[-1][1] + self._glare)

    def last_seen(self, places: Sequence[Outline], before: float) -> tuple[float, bool]:
        """The last earlier view that showed all these places, and whether an arm may have come since."""
        handled = False
        for at, hidden, lost in reversed(self._views):
            covered = _hidden(places, hidden)
            if at < before and not covered:
                return at, handled
            handled |= covered or lost
        return self._start, True

    def before_last_arm(self, places: Sequence[Outline]) -> float:
        arm = next(
            (at for at, hidden, lost in reversed(self._views) if lost or _hidden(places, hidden)), -inf
        )
        return self.last_seen(places, arm)[0]


def _hidden(places: Sequence[Outline], hidden: tuple[Outline, ...]) -> bool:
    return any(overlap(place, cover) for cover in hidden for place in places)
