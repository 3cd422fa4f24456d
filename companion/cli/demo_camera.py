"""The demo's camera: it films simulated players at a simulated table."""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterator

from companion.camera.preview import FRAME_SECONDS, preview_of
from companion.camera.protocol import EndOfFramesError, Frame, Picture
from companion.rules import Action, Setup, State
from companion.rules.track import fields_reached
from companion.sim.events import EventKind, FoulKind
from companion.sim.fouls import RECIPES, Moment
from companion.sim.motion import between
from companion.sim.scene import Scene
from companion.sim.scene_maker import SceneMaker, Shot
from companion.sim.studio import Studio
from companion.ui.models.background import ignore
from companion.ui.models.photo import ShownPhoto

SHOWN_SIDE_PX = 800
FOULS_NOT_REPEATED = 3
# The referee calls no foul that is taken back at once.
FOUL_SECONDS = 6
# In a pause the clock stops after this, or a level that is half laid would be judged for lying so long.
SETTLING_SECONDS = 1.5


class DemoCamera:
    """Its clock advances with the frames that are asked for, so a slow computer slows the players down."""

    description = "a simulated table"

    def __init__(self, studio: Studio, setup: Setup, seed: int) -> None:
        self.photo: ShownPhoto | None = None
        self.paused = self.ended = False
        self.reading_until = 0.0
        self.speed = 1
        self.foul_wanted = False
        self.on_frame: Callable[[], object] = ignore
        self.studio = studio
        self.scene_maker = SceneMaker(setup, seed, seats=studio.setup.seats)
        self._scenes = self._film()
        self._scene: Scene | None = None
        self._picture = studio.empty()
        self._preview = preview_of(self._picture)
        self._frames = self._frames_paused = 0
        self._closed = threading.Event()

    def frame(self) -> Frame:
        self._closed.wait(FRAME_SECONDS / self.speed)
        resting = self._scene is not None and (self.paused or time.monotonic() < self.reading_until)
        self._frames_paused = self._frames_paused + 1 if resting else 0
        scene = self._scene if resting else next(self._scenes, None)
        if scene is None:
            self.ended = True
            raise EndOfFramesError
        if scene != self._scene:
            self._scene, self._picture = scene, self.studio.picture(scene)
            self._preview = preview_of(self._picture)
            self.photo = ShownPhoto.of(self._picture, side=SHOWN_SIDE_PX)
            self.on_frame()
        if not self.settled:
            self._frames += 1
        return Frame(self._preview, self._frames * FRAME_SECONDS)

    @property
    def settled(self) -> bool:
        return self._frames_paused * FRAME_SECONDS > SETTLING_SECONDS

    @property
    def truth(self) -> State:
        """The game as the players have it. It is only for scoring the referee."""
        return self.scene_maker.game.state

    def picture(self) -> Picture:
        return self._picture.copy()

    def close(self) -> None:
        self._closed.set()

    def _film(self) -> Iterator[Scene]:
        before, asked = None, False
        # A discard out of turn has the first chance at any moment, and would be the only foul ever seen.
        recent = deque([FoulKind.OUT_OF_TURN], maxlen=FOULS_NOT_REPEATED)
        for shot in self.scene_maker:
            yield from between(before, shot.scene, shot.seat) if before else ()
            before = shot.scene
            if shot.event and shot.event.foul and asked:
                self.foul_wanted = asked = False
                recent.append(shot.event.foul)
            seconds = max(
                shot.seconds, FOUL_SECONDS if shot.event and shot.event.what is EventKind.FOUL else 0
            )
            yield from [shot.scene] * max(1, round(seconds / FRAME_SECONDS))
            if self.foul_wanted and shot.event and not shot.event.foul:
                self.scene_maker.game.withdraw_requests()
                self.scene_maker.request_foul(*(kind for kind in visible_fouls(shot) if kind not in recent))
                asked = True


def visible_fouls(shot: Shot) -> list[FoulKind]:
    """A tower's foul shows only beside its dice, and where no `choice` field could have sent it there."""
    scene, state = shot.scene, shot.event.state if shot.event else None
    if state and state.dice and scene.dice and not (scene.glasses or scene.glare):
        reached = fields_reached(state.current.field or 0, state.dice, state.taken_fields)
        if all((state.setup.track or ())[field] is not Action.CHOICE for field in reached):
            return list(FoulKind)
    return [kind for kind in FoulKind if RECIPES[kind].moment is not Moment.MOVING]
