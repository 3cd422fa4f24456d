"""Changes of light and place, and cards in a hand, from a live camera's frames through the shipped models."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from benchmarks.refereeing.filming import StudioCamera
from companion.live.pictures import BLANK
from companion.live.recording import OUTSIDE, Recorder
from companion.live.watcher import Watcher
from companion.referee.referee import Referee
from companion.rules import parse_cards, parse_script, write_move
from companion.sim.scene import Arm, SpotKind, TableSpot
from companion.store.profiles import load_deck
from companion.vision.table.reader import TableReader
from tests.referee.tables import BOARD, Players
from tests.vision.table.tables import Furniture, furnished

_SETTLING_FRAMES = 7


class NoisyCamera(StudioCamera):
    def __init__(self, studio):
        super().__init__(studio)
        self._noise = np.random.default_rng(0)

    def frame(self):
        frame = super().frame()
        noise = self._noise.integers(-5, 6, frame.preview.shape, np.int16)
        return replace(frame, preview=np.clip(frame.preview + noise, 0, 255).astype(np.uint8))


class FilmedTable(Players):
    def __init__(self):
        self.studio, profile = furnished(Furniture(seats=3, board=True))
        super().__init__(parse_script(BOARD).setup)
        self.referee, self.camera = Referee(self.setup), NoisyCamera(self.studio)
        self.reader = TableReader(profile, load_deck("level8"), ("red", "blue", "green"))
        self.rulings, self.view = [], None
        self._watcher = Watcher(self.reader, self._judge)

    def show(self, scene, frames=_SETTLING_FRAMES):
        self.scene = scene
        self.camera.show(scene)
        for _ in range(frames):
            self._watcher.watch(self.camera.frame(), self.camera)

    def _judge(self, sight):
        doubts = sight.show_to(self.referee)
        self.view = sight.view or self.view
        self.rulings.append(self.referee.ruling)
        return doubts


@pytest.fixture(scope="module")
def mid_turn():
    table = FilmedTable()
    table.put("Cy", "v15")
    table.roll(1, 3)
    table.stones("Ann", 4)
    table.lay("Ann", "r7 g8 b9", "y4 o5 v6")
    assert "; ".join(map(write_move, table.referee.ruling.provisional)) == (
        "roll 1 3; move 4; lay r7 g8 b9 | y4 o5 v6"
    )
    return table


@pytest.fixture
def table(mid_turn):
    """Ann has moved and laid. At the end of each test, nothing may have been said but that."""
    before, mid_turn.rulings = mid_turn.referee.ruling, []
    yield mid_turn
    assert {(each.state, each.fouls, each.question) for each in mid_turn.rulings} == {
        (before.state, (), None)
    }


@pytest.mark.parametrize(
    "change", [{"board_nudges": 1}, {"board_turned": True}, {"camera_nudges": 1}, {"lamp": True}], ids=str
)
def test_light_and_place_change_and_the_table_reads_the_same(table, change):
    number = table.view.number
    table.change(**change)
    table.reader.look_again()
    table.show(table.scene, frames=1)
    assert table.view.number > number
    assert dict(table.view.stones.track) == table.scene.track
    assert [str(card.card) for card in table.view.seats[0].groups[0].cards] == ["r7", "g8", "b9"]


def test_a_hundred_noisy_frames_bring_no_reading(table):
    taken = table.camera.pictures_taken
    table.show(table.scene, frames=100)
    assert table.camera.pictures_taken == taken


def test_cards_in_a_passing_hand_are_neither_judged_nor_stored(table, tmp_path):
    without = table.reader.picture.copy()
    table.change(arms=(Arm(1, TableSpot(SpotKind.GROUP, 1), parse_cards("r1 r2 g12 y14")),))
    assert not (table.view.seats[1].groups or table.view.seats[1].lone or table.view.elsewhere)
    Recorder(tmp_path, "").add(table.reader.picture, table.view, table.reader.zones())
    recorded = cv2.imread(str(next(tmp_path.glob("*.jpg"))))
    hand = cv2.absdiff(table.reader.picture, without).max(axis=2) > 60
    assert hand.sum() > 20_000
    away = [abs(recorded[hand].astype(int) - colour).max(axis=1) for colour in (BLANK, OUTSIDE)]
    assert np.mean(np.minimum(*away) < 12) > 0.97
    table.change(arms=())
