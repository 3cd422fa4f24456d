"""What is kept on disk is bounded, and shows no hand's cards."""

import cv2
import numpy as np
import pytest

from companion.errors import BadInputError
from companion.live.pictures import BLANK, FOULS_KEPT, FoulPicture, blanked_table, keep, picture_of
from companion.live.recording import OUTSIDE, Recorder
from companion.referee.ruling import Foul
from companion.rules import moves, refusals
from companion.table.outlines import disc
from companion.table.table_view import TableView

WHITE = np.full((300, 400, 3), 255, np.uint8)
ZONE, ARM = disc((150, 150), 100), disc((150, 150), 30)


def test_only_the_newest_pictures_of_fouls_are_kept(tmp_path):
    paths = [keep(FoulPicture(WHITE[:20, :20]), tmp_path) for _ in range(FOULS_KEPT + 5)]
    assert sorted(tmp_path.iterdir()) == paths[5:]


def test_a_picture_of_a_foul_blanks_the_arm():
    foul = Foul("Ann", moves.Pass(), refusals.NotLaid("Ann"), (), culprits=(ZONE,))
    shown = picture_of(foul, WHITE, TableView(hidden=(ARM,))).picture
    height, width = shown.shape[:2]
    assert (tuple(shown[height // 2, width // 2]), shown[10, 10, 0]) == (BLANK, 255)
    assert WHITE.min() == 255


def test_the_picture_of_the_table_is_given_out_only_blanked():
    shown = blanked_table(WHITE, TableView(hidden=(ARM,))).picture
    assert (tuple(shown[150, 150]), shown[10, 10, 0], WHITE.min()) == (BLANK, 255, 255)
    small = blanked_table(WHITE, TableView(hidden=(ARM,)), 200)
    assert (tuple(small.picture[75, 75]), small.picture.shape[1], small.size) == (BLANK, 200, (400, 300))


def test_a_recording_shows_the_zones_without_the_arms(tmp_path):
    Recorder(tmp_path, "edition cards\n").add(WHITE, TableView(hidden=(ARM,)), [ZONE])
    [frame] = tmp_path.glob("*.jpg")
    arm, zone, outside = cv2.imread(str(frame))[150, [150, 220, 350], 0]
    assert (arm, zone, outside) == pytest.approx((BLANK[0], 255, OUTSIDE[0]), abs=3)


def test_a_recording_stops_at_its_size_limit(tmp_path):
    recorder = Recorder(tmp_path, "edition cards\n", megabytes=0.02)
    for _ in range(20):
        recorder.add(WHITE, TableView(), [ZONE])
    assert "size limit" in recorder.stopped
    assert 10_000 < sum(path.stat().st_size for path in tmp_path.glob("*.jpg")) <= 20_000


def test_a_recording_never_overwrites_another(tmp_path):
    Recorder(tmp_path, "edition cards\n")
    with pytest.raises(BadInputError, match="new folder"):
        Recorder(tmp_path, "edition board\n")
    assert (tmp_path / "game.l8").read_text() == "edition cards\n"
