"""No trouble ends the loop or loses a move."""

import errno
import os
import sqlite3
import time

import pytest

from companion.camera.protocol import CameraError, CameraTrouble
from companion.referee.referee import Referee
from companion.rules import moves
from companion.store import game_tables
from companion.store.games import StoreTroubleKind
from companion.vision.table.reader import TableReader


def test_the_camera_is_unplugged_and_comes_back(evening):
    evening.camera.error = CameraError(CameraTrouble.MISSING)
    evening.put("Ann", "r1")
    assert evening.now.camera_error.trouble is CameraTrouble.MISSING
    evening.live.play(moves.Discard((None,)), evening.now.state_id)
    assert evening.saved == "discard ?"
    evening.put("Ben", "g1")
    evening.camera.error = None
    evening.camera.film()
    assert (evening.saved, evening.now.camera_error) == ("discard r1; discard g1", None)


@pytest.mark.parametrize("jump", [-86_400, 86_400])
def test_the_clock_jumps(evening, monkeypatch, jump):
    evening.put("Ann", "r1")
    wall = time.time() + jump
    monkeypatch.setattr(time, "time", lambda: wall)
    evening.camera.seconds += jump
    evening.camera.film()
    evening.put("Ben", "g1")
    assert evening.saved == "discard r1; discard g1"
    assert not any(each.ruling.fouls or each.ruling.question for each in evening.snapshots if each.ruling)


def test_a_full_disk_is_named_and_the_game_is_saved_once_there_is_room(evening, monkeypatch, home):
    def no_room(*_, **__):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    def database_full(*_, **__):
        error = sqlite3.OperationalError("database or disk is full")
        error.sqlite_errorcode = sqlite3.SQLITE_FULL
        raise error

    with monkeypatch.context() as full:
        full.setattr(os, "fsync", no_room)
        full.setattr(game_tables, "append", database_full)
        evening.lay("Ann", "r3 g4 b5", "y10 o11 v13")
        evening.put("Ann", "r1")
        assert evening.now.storage_trouble.kind is StoreTroubleKind.DISK_FULL
        assert (evening.log, evening.saved, evening.now.failure) == ("discard r1", "", None)
        assert evening.now.pictures
        assert not list(home.glob("fouls/*"))
    evening.put("Ben", "g1")
    assert (evening.saved, evening.now.storage_trouble) == ("discard r1; discard g1", None)


@pytest.mark.parametrize("stage", [TableReader, Referee])
def test_an_error_in_a_stage_is_shown_and_the_game_goes_on(evening, monkeypatch, stage):
    def fail_once(*_, **__):
        monkeypatch.setattr(stage, "see", see)
        raise ZeroDivisionError("a bug")

    see = stage.see
    evening.put("Ann", "r1")
    monkeypatch.setattr(stage, "see", fail_once)
    evening.put("Ben", "g1")
    evening.put("Cy", "b1")
    assert (evening.saved, evening.now.failure) == ("discard r1; discard g1; discard b1", None)
    assert "ZeroDivisionError: a bug" in [each.failure for each in evening.snapshots]


def test_an_error_in_the_screen_does_not_stop_the_game(evening):
    evening.deliver = lambda snapshot: 1 / 0
    evening.put("Ann", "r1")
    evening.put("Ben", "g1")
    assert evening.saved == "discard r1; discard g1"
