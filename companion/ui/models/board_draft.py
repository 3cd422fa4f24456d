"""Teaching the board: finding its fields, and naming the action of each kind."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from companion.camera.protocol import Picture
from companion.rules import Action
from companion.table.geometry import Point
from companion.table.layout import LEVEL_FIELDS, Field, TableProfile
from companion.ui.models.photo import ShownPhoto, cut_out, photo_around
from companion.ui.models.services import Services
from companion.ui.models.table_draft import TableDraft, TeachingStage, nearest
from companion.vision.board.lookalikes import group_lookalikes, with_actions
from companion.vision.board.proposal import FieldProposal, propose_fields
from companion.wording.language import _

# A close-up of a field spans this many of its radii.
CLOSE_UP_RADII = 2.6
# A level field is about this much wider than one of the track.
LEVEL_FIELD_SIZE = 1.7


class BoardDraft(TableDraft):
    def __init__(self, services: Services) -> None:
        self.taps: list[Point] = []
        # Fields that look alike, with the close-up of one, for each kind that is to be named.
        self.kinds: list[tuple[tuple[int, ...], ShownPhoto]] = []
        self.named = 0
        self.close_up: ShownPhoto | None = None
        super().__init__(services)

    @property
    def instruction(self) -> str:
        return {
            TeachingStage.CLEARING: _("Lay the board in the middle, with nothing on it or round it."),
            TeachingStage.TRACING: _("Tap a few more fields, clockwise round the track, until the rings fit.")
            if self.taps
            else _("Tap the large start field."),
            TeachingStage.FIELDS: _(
                "Drag any ring that misses its field. The flag belongs on the start field: tap to move it."
            ),
            TeachingStage.LEVELS: _("Tap level field {number}.").format(number=len(self.taps) + 1)
            if len(self.taps) < LEVEL_FIELDS - 1
            else _("Tap the laurel wreath."),
            TeachingStage.NAMING: _("What does this field do? ({number} of {count})").format(
                number=self.named + 1, count=len(self.kinds)
            ),
            TeachingStage.CHECKING: _("Tap a field whose action is wrong, or drag one that is out of place."),
        }[self.stage]

    def handles(self) -> Sequence[Point]:
        return (
            [field.at for field in self.places.fields]
            if self.stage in (TeachingStage.FIELDS, TeachingStage.CHECKING)
            else ()
        )

    def go(self, stage: TeachingStage) -> None:
        def show(photo: ShownPhoto) -> None:
            self.close_up = photo
            self.changed()

        picture, points = self.picture, [field.at for field in self.places.fields]
        if stage in (TeachingStage.CLEARING, TeachingStage.TRACING):
            self.close_up = None
        elif picture is not None and points and self.close_up is None:
            self._services.jobs.compute(lambda: photo_around(picture, points, 0.08), show, self._failed)
        super().go(stage)

    def tap(self, point: Point, reach: float) -> None:
        track = self.places.track
        field = nearest([each.at for each in track], point, reach)
        if self.busy:
            return
        if self.stage is TeachingStage.TRACING:
            self.taps.append(point)
            self._propose()
        elif self.stage is TeachingStage.LEVELS:
            self._tap_level(point)
        elif self.stage is TeachingStage.FIELDS and field:
            self.places = replace(self.places, track=track[field:] + track[:field])
            self.changed()
        elif self.stage is TeachingStage.CHECKING and field is not None:
            self._name(lambda _picture: ((field,),))

    def trace(self) -> None:
        """For a track that was not found, or found wrong."""
        self.taps, self.places = [], replace(self.places, track=(), levels=())
        self.go(TeachingStage.TRACING)

    def tap_levels(self) -> None:
        self.taps, self.places = [], replace(self.places, levels=())
        self.go(TeachingStage.LEVELS)

    def go_on(self) -> None:
        if self.stage is TeachingStage.TRACING:
            self.go(TeachingStage.FIELDS)
        elif self.stage is TeachingStage.FIELDS and not self.places.levels:
            self.tap_levels()
        else:
            track = self.places.track
            self._name(lambda picture: group_lookalikes(picture, track))

    def name(self, action: Action) -> None:
        fields, _photo = self.kinds[self.named]
        self.places = replace(self.places, track=with_actions(self.places.track, [fields], [action.value]))
        self.named += 1
        self.go(TeachingStage.NAMING if self.named < len(self.kinds) else TeachingStage.CHECKING)

    def step_back(self) -> None:
        self.named -= 1
        self.changed()

    def save(self, done: Callable[[], object], keep_both: bool = False) -> None:
        def saved() -> None:
            self._services.boxes.share_track()
            done()

        super().save(saved, keep_both)

    def _can_adjust(self, table: TableProfile) -> bool:
        return bool(table.places.track)

    def _pictured(self, picture: Picture) -> None:
        self.taps, self.stage = [], TeachingStage.TRACING
        self._propose()

    def _propose(self) -> None:
        def proposed(proposal: FieldProposal) -> None:
            self.places = replace(self.places, track=proposal.track, levels=proposal.levels)
            self.go(TeachingStage.FIELDS if proposal.track and not self.taps else TeachingStage.TRACING)

        picture, taps = self.picture, tuple(self.taps)
        if picture is not None:
            self._in_background(lambda: propose_fields(picture, taps), proposed)

    def _tap_level(self, point: Point) -> None:
        self.taps.append(point)
        if len(self.taps) == LEVEL_FIELDS:
            radius = LEVEL_FIELD_SIZE * (self.places.field_radius or 1)
            self.places = replace(self.places, levels=tuple(Field(at, radius) for at in self.taps))
            self.stage = TeachingStage.FIELDS
        self.changed()

    def _name(self, find_kinds: Callable[[Picture], Sequence[tuple[int, ...]]]) -> None:
        picture, track = self.picture, self.places.track

        def close_ups(picture: Picture) -> list[tuple[tuple[int, ...], ShownPhoto]]:
            firsts = [(fields, track[fields[0]]) for fields in find_kinds(picture)]
            sides = [(fields, each.at, CLOSE_UP_RADII * each.radius) for fields, each in firsts]
            return [(fields, ShownPhoto.of(*cut_out(picture, at, side, side))) for fields, at, side in sides]

        def found(kinds: list[tuple[tuple[int, ...], ShownPhoto]]) -> None:
            self.kinds, self.named = kinds, 0
            self.go(TeachingStage.NAMING)

        if picture is not None:
            self._in_background(lambda: close_ups(picture), found)
