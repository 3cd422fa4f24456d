"""The set-up's checks: of the picture's quality, of the deck, and of the whole table."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from companion.camera.protocol import Picture
from companion.presenter.views import Mood, Notice
from companion.table.deck import DeckProfile
from companion.table.geometry import Point, middle
from companion.table.layout import LEVEL_FIELDS, TableProfile
from companion.table.outlines import disc
from companion.table.table_view import Advice, TableView
from companion.table.view import SeenStones
from companion.ui.models.background import Trouble, ignore
from companion.ui.models.photo import Outlined
from companion.ui.models.services import Services
from companion.ui.models.viewfinder import trouble_text
from companion.vision.cards import CardReader
from companion.vision.table.quality import judge_aim
from companion.vision.table.reader import TableReader
from companion.wording.language import _
from companion.wording.picture import advice, mirrored_camera
from companion.wording.table_setup import board_lost

FEWEST_TEST_CARDS = 3


class Report(NamedTuple):
    message: Notice
    cards: list[Outlined]
    mirrored: bool = False
    # Where a stone stands, and the colour that it is taken for.
    stones: Sequence[tuple[Point, str]] = ()
    # What is to be shown close up.
    subject: Sequence[Point] = ()


class CameraTrial:
    """Shows the live picture, and after `look` what `examine` made of one."""

    def __init__(self, services: Services, examine: Callable[[Picture], Report]) -> None:
        self.changed: Callable[[], None] = ignore
        self.viewfinder = services.viewfinder()
        self.report: Report | None = None
        self.busy = False
        self._jobs, self._examine, self._flip = services.jobs, examine, services.flip_camera

    @property
    def is_good(self) -> bool:
        """Whether the last look found no fault."""
        return not self.busy and self.report is not None and self.report.message.mood is Mood.GOOD

    def message(self, instruction: str) -> Notice:
        if self.viewfinder.trouble:
            return Notice("", trouble_text(self.viewfinder.trouble), Mood.DOUBT, "no camera")
        if self.busy:
            return Notice(_("Looking…"))
        return self.report.message if self.report else Notice("", instruction, icon="camera")

    def look(self) -> None:
        def taken(picture: Picture) -> None:
            self.busy = True
            self._jobs.compute(lambda: self._examine(picture), self._show, self._failed)
            self.changed()

        self.viewfinder.take(taken)

    def _show(self, report: Report) -> None:
        if report.mirrored:
            self._flip()
        self.busy, self.report = False, report
        self.viewfinder.zoom_to(report.subject)
        self.changed()

    def _failed(self, trouble: Trouble) -> None:
        self._show(Report(Notice("", trouble_text(trouble), Mood.BAD, "warning"), []))


def examine_aim(deck: DeckProfile, picture: Picture) -> Report:
    layout = CardReader(deck).read(picture)
    cards = [Outlined.of(card) for group in layout.groups for card in group.cards if card.card]
    if layout.mirrored:
        return Report(Notice("", mirrored_camera(), Mood.DOUBT, "camera"), [], mirrored=True)
    if flaws := judge_aim(picture, layout, deck):
        return _advised(flaws, cards)
    if not cards:
        text = _("No cards were found. If yours do not have the 2016 look, teach the deck first.")
        return Report(Notice("", text, Mood.DOUBT), [])
    return Report(Notice(_("Good"), _("The picture is bright and sharp enough."), Mood.GOOD), cards)


def examine_deck(deck: DeckProfile, picture: Picture) -> Report:
    layout = CardReader(deck).read(picture)
    seen = [card for group in layout.groups for card in group.cards]
    cards = [Outlined.of(card) for card in seen]
    if layout.mirrored:
        return Report(Notice("", mirrored_camera(), Mood.DOUBT, "camera"), [], mirrored=True)
    if len(seen) < FEWEST_TEST_CARDS:
        text = _("Fewer than three cards were found. If more lie in view, teach your deck.")
        return Report(Notice("", text, Mood.DOUBT), cards)
    subject = [corner for card in seen for corner in card.outline]
    if not all(card.card for card in seen):
        text = _("A card could not be read. Teach your deck.")
        return Report(Notice("", text, Mood.DOUBT), cards, subject=subject)
    text = _("Does each card have the right number and colour?")
    return Report(Notice("", text, Mood.GOOD, "eye"), cards, subject=subject)


def examine_table(table: TableProfile, deck: DeckProfile, picture: Picture) -> Report:
    view = TableReader(table, deck).read(picture)
    cards = seen_cards(view)
    marks = [*cards, *(Outlined(disc(each.die.at, each.die.size), None, named=False) for each in view.dice)]
    if view.board_lost:
        return Report(Notice("", board_lost(), Mood.DOUBT), marks)
    if view.advice:
        return _advised(view.advice, marks)
    lines = [_("Cards: {count}").format(count=len(cards))]
    if view.stones:
        lines.append(_("Towers: {count}").format(count=len(view.stones.track)))
        lines.append(
            _("Dice: {values}").format(values=", ".join(str(each.die.value) for each in view.dice) or "0")
        )
    whole = bool(cards) and (view.stones is None or bool(view.stones.track and view.dice))
    lines.append(_("Does that match the table?") if whole else _("Lay out what is missing, and check again."))
    stones = (
        stones_at(view.stones, list(map(middle, (*view.fields, *view.level_fields)))) if view.stones else ()
    )
    return Report(
        Notice("", "\n".join(lines), Mood.GOOD if whole else Mood.DOUBT, "eye"), marks, stones=stones
    )


def stones_at(stones: SeenStones, fields: Sequence[Point]) -> list[tuple[Point, str]]:
    """`fields` are those of the track, and then those of the levels."""
    towers = [(fields[field], colour) for colour, own in stones.track.items() for field in own]
    return towers + [(fields[level - 1 - LEVEL_FIELDS], colour) for colour, level in stones.levels.items()]


def seen_cards(view: TableView) -> list[Outlined]:
    """Those at the seats and on the piles."""
    laid = [card for seat in view.seats for group in seat.groups for card in group.cards]
    lone = [card for seat in view.seats for card in (*seat.lone, seat.skip) if card]
    tops = [pile.top for pile in view.discards if pile.top]
    return [Outlined.of(card) for card in (*laid, *lone, *tops)]


def _advised(flaws: tuple[Advice, ...], cards: list[Outlined]) -> Report:
    places = [Outlined(flaw.outline, None, Mood.DOUBT, named=False) for flaw in flaws if flaw.outline]
    return Report(Notice("", advice(flaws[0]), Mood.DOUBT, "warning"), [*cards, *places])
