"""Films a simulated game, and keeps what vision made of the frames."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from math import dist

import cv2
import numpy as np

from companion.camera.preview import FRAME_SECONDS, preview_of
from companion.camera.protocol import Frame, Picture
from companion.live.watcher import Sight, ViewReader, Watcher
from companion.rules.cards import Card
from companion.sim.motion import between
from companion.sim.scene import Scene
from companion.sim.scene_maker import Shot
from companion.sim.studio import Studio
from companion.table.geometry import Outline, Point
from companion.table.table_view import TableView
from companion.table.view import SeenCard

# After this much of a rest, one frame a second stands for the camera's ten.
_WATCHED_SECONDS = 1.0
# Only every second frame of a moving arm is drawn.
_MOVING_STRIDE = 2 * FRAME_SECONDS
# Half the distance between the cards of a row.
_SAME_CARD_MM = 10


@dataclass
class FilmedShot:
    """A sight is a frame's time, the view if it brought one, and whether no frame was lost before it."""

    shot: Shot
    sights: list[tuple[float, TableView | None, bool]] = field(default_factory=list)
    end: float = 0
    # The card that really lies where the views have one. For scoring only.
    truth: dict[Outline, Card | None] = field(default_factory=dict)
    # Every card at rest, from the lowest to the highest.
    lying: Sequence[tuple[Card, Point]] = ()
    # From the start of the rest until it was read, and the processor time of that reading.
    stillness: float | None = None
    reading: float = 0

    def cards_near(self, point: Point, view: TableView) -> list[Card]:
        return [card for card, at in self.lying if dist(at, point) < _SAME_CARD_MM * view.px_per_mm]


class StudioCamera:
    """Shows one scene until it is given the next. `stride` is the time from one frame to the next."""

    description = "a simulated table"

    def __init__(self, studio: Studio) -> None:
        self.seconds, self.stride = 0.0, FRAME_SECONDS
        self.pictures_taken = 0
        self._studio = studio
        self.show(Scene(draw=False))

    def show(self, scene: Scene) -> None:
        self._picture = self._studio.picture(scene)
        self._preview = preview_of(self._picture)

    def frame(self) -> Frame:
        self.seconds += self.stride
        return Frame(self._preview, self.seconds)

    def picture(self) -> Picture:
        self.pictures_taken += 1
        return self._picture.copy()

    def close(self) -> None:
        pass


class _ThriftyCamera(StudioCamera):
    """Draws a passing arm into the preview alone, and into the full picture only if that is asked for."""

    _drawn: Scene | None = None
    _passing: Scene | None = None

    def show(self, scene: Scene) -> None:
        if scene != self._drawn:
            super().show(scene)
            self._drawn, self._plain = scene, self._preview
        self._preview, self._passing = self._plain, None

    def show_passing(self, scene: Scene) -> None:
        """The scene's last arm passes."""
        self.show(replace(scene, arms=scene.arms[:-1]))
        small = np.asarray(cv2.cvtColor(self._plain, cv2.COLOR_GRAY2BGR), np.uint8)
        self._studio.draw_arm(small, scene, scene.arms[-1])
        self._preview, self._passing = np.asarray(cv2.cvtColor(small, cv2.COLOR_BGR2GRAY), np.uint8), scene

    def picture(self) -> Picture:
        if self._passing:
            self._picture, self._drawn = self._studio.picture(self._passing), None
        return super().picture()


class Filming:
    """No referee watches, so no second look is taken."""

    def __init__(self, studio: Studio, reader: ViewReader) -> None:
        self._studio, self._camera, self._watcher = (
            studio,
            _ThriftyCamera(studio),
            Watcher(reader, self._keep),
        )
        self._filmed: FilmedShot | None = None
        self._labelled: dict[int, SeenCard] = {}

    def film(self, shot: Shot) -> FilmedShot:
        last, filmed = self._filmed, FilmedShot(shot)
        self._filmed = filmed
        for scene in list(between(last.shot.scene, shot.scene, shot.seat))[2:-1:2] if last else ():
            self._camera.show_passing(scene)
            self._watch(_MOVING_STRIDE)
        is_passing = not (shot.seconds or shot.event) and shot.scene.arms
        (self._camera.show_passing if is_passing else self._camera.show)(shot.scene)
        self._watch(_MOVING_STRIDE)
        if shot.seconds:
            self._rest(filmed)
        filmed.end = self._camera.seconds
        self._label(filmed)
        return filmed

    def _rest(self, filmed: FilmedShot) -> None:
        camera = self._camera
        began, taken = camera.seconds, camera.pictures_taken
        while (rested := camera.seconds - began) < filmed.shot.seconds:
            work = self._watch(FRAME_SECONDS if rested < _WATCHED_SECONDS else 1)
            if filmed.stillness is None and camera.pictures_taken > taken:
                filmed.stillness, filmed.reading = camera.seconds - began, work

    def _watch(self, stride: float) -> float:
        """Returns the processor time of all threads, which is at least the delay on a quiet machine."""
        self._camera.stride = stride
        frame, began = self._camera.frame(), time.process_time()
        self._watcher.watch(frame, self._camera)
        return time.process_time() - began

    def _keep(self, sight: Sight) -> Sequence[Outline]:
        if self._filmed:
            self._filmed.sights.append((sight.seconds, sight.view, sight.unbroken))
        return ()

    def _label(self, filmed: FilmedShot) -> None:
        view = next((view for _, view, _ in reversed(filmed.sights) if view), None)
        if view is None or not filmed.shot.seconds:
            return
        seen = {id(card): card for card in cards_in(view)}
        new = [card for key, card in seen.items() if key not in self._labelled]
        filmed.lying = self._studio.cards(filmed.shot.scene)
        for card in new:
            near = filmed.cards_near(card.at, view)
            filmed.truth[card.outline] = card.card if card.card in near else near[-1] if near else None
        self._labelled = seen


def cards_in(view: TableView) -> Iterator[SeenCard]:
    for seat in view.seats:
        yield from (card for group in seat.groups for card in group.cards)
        yield from (*seat.lone, *filter(None, [seat.skip]), *(doubt.card for doubt in seat.doubts))
    for pile in view.discards:
        yield from (*pile.under, *filter(None, [pile.top]))
