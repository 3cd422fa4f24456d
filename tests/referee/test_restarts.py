"""Fouls, questions and answers are saved with the game, and outlast a kill at any frame."""

import sqlite3
from contextlib import closing
from itertools import count

import pytest

from companion.live.session import Session
from companion.referee.ruling import Topic
from companion.rules import moves, parse_card, write_move
from companion.sim.scene import SpotKind, TableSpot
from companion.store.games import GameStore
from tests.referee.tables import BOARD, CARDS, Table, overlooking

LEVEL = ("r3 g4 b5", "y10 o11 v12")


class SavedTable(Table):
    """The referee of a session with a real store. It is killed after the frames numbered in `kills`."""

    def __init__(self, script, path, kills=()):
        self._path, self._kills, self._frames, self.session = path, kills, count(), None
        super().__init__(script)

    def show(self, scene):
        if self.session is None:
            self.session = Session(GameStore(self._path).start(self.setup))
            self.referee = self.session.referee
        super().show(scene)
        self.session.save()
        if next(self._frames) in self._kills:
            self.kill()

    def kill(self):
        before = standing(self.referee)
        self.session = Session(GameStore(self._path).open(self.session.game.id))
        self.referee, self._unbroken = self.session.referee, False
        assert standing(self.referee) == before
        self.look()
        self.session.save()
        assert standing(self.referee) == before

    def tap(self, act, *args):
        getattr(self.referee, act)(*args)
        self.session.save()

    @property
    def frames(self):
        return next(self._frames)

    @property
    def saved(self):
        game = GameStore(self._path).open(self.session.game.id)
        return [write_move(entry.move) for entry in game.now.entries]


def standing(referee):
    fouls = [(foul.id, foul.player, foul.move, foul.refusal, foul.remedies) for foul in referee.ruling.fouls]
    return fouls, [(each.id, each.topic, each.player, each.options) for each in referee.questions]


def misfit_and_who_added(table):
    table.lay("Ann", *LEVEL)
    table.put("Ann", "r1")
    table.lay("Ben", "r7 g8 b9", "y1 o2 v3")
    table.lay("Ann", "r3 g4 b5 o9", LEVEL[1])
    table.put("Ben", "g1")
    assert table.foul.player == "Ben"
    table.put("Cy", "b1")
    table.lay("Ann", *LEVEL)
    table.change(glasses=(TableSpot(SpotKind.GROUP, 0, 0),))
    table.lay("Ann", "r3 g4 b5 o6", LEVEL[1])
    table.put("Ann", "r14")
    table.put("Ben", "g14")
    table.change(glasses=())
    table.put("Cy", "b14")
    assert table.ruling.question.topic is Topic.WHO_ADDED
    table.tap("answer", table.ruling.question.id, "Ben")
    table.put("Ann", "r13")


def misplaced_tower(table):
    table.roll(1, 6)
    table.stones("Ann", 2)
    table.put("Ann", "r1")
    table.stones("Ann", 1)
    table.roll(5, 6)
    table.stones("Ben", 9)
    table.put("Ben", "g1")


def level_that_was_never_accepted(table):
    table.misread = overlooking("v12")
    table.change(glasses=(TableSpot(SpotKind.GROUP, 0, 2),))
    table.lay("Ann", *LEVEL)
    table.put("Ann", "r2")
    table.lay("Ben", "r7 g8 J", "y1 o2 v3")
    table.put("Ben", "g2")
    table.sweep()
    table.change(glasses=())
    table.put("Ann", "g9")
    assert table.ruling.question.topic is Topic.HAD_LAID
    table.tap("answer", table.ruling.question.id, True)
    table.put("Ben", "g3")
    assert [player.level for player in table.state.players] == [2, 3, 1]


@pytest.mark.parametrize(
    ("script", "play"),
    [
        (CARDS, misfit_and_who_added),
        (BOARD, misplaced_tower),
        (CARDS + "start Ben hand 6", level_that_was_never_accepted),
    ],
    ids=lambda value: getattr(value, "__name__", ""),
)
def test_after_a_kill_at_any_frame_the_same_stands_and_the_game_ends_the_same(script, play, tmp_path):
    whole = SavedTable(script, tmp_path / "games.sqlite")
    play(whole)
    frames = range(whole.frames)
    for kills in (*((frame,) for frame in frames), frames):
        killed = SavedTable(script, tmp_path / "games.sqlite", kills)
        play(killed)
        assert (killed.state, standing(killed.referee)) == (whole.state, ([], [])), kills
        assert killed.saved[-1] == whole.saved[-1], kills


def test_an_answer_is_not_asked_for_again(tmp_path):
    table = SavedTable(CARDS, tmp_path / "games.sqlite")
    table.change(glare=(TableSpot(SpotKind.GROUP, 0, 0),))
    table.lay("Ann", *LEVEL)
    table.put("Ann", "r1")
    table.tap("answer", table.ruling.question.id, parse_card("r3"))
    table.kill()
    assert (table.saved[1], table.ruling.question) == ("lay r3 g4 b5 | y10 o11 v12", None)


def test_a_clean_turn_is_written_once(tmp_path):
    path = tmp_path / "games.sqlite"
    table = SavedTable(BOARD, path)

    def commits():
        return int.from_bytes(path.read_bytes()[24:28])

    before = commits()
    table.roll(1, 3)
    table.stones("Ann", 1, 4)
    table.stones("Ann", 4)
    table.lay("Ann", *LEVEL)
    table.put("Ann", "r1")
    table.change(lamp=True)
    assert commits() == before + 1


@pytest.mark.parametrize("memo", [b"\x01 no memo", b"\x63 of a later release", "text"])
def test_a_memo_that_cannot_be_read_costs_only_the_memo(memo, tmp_path):
    path = tmp_path / "games.sqlite"
    table = SavedTable(CARDS, path)
    table.put("Ann", "r1")
    with closing(sqlite3.connect(path)) as database, database:
        assert database.execute("UPDATE memos SET memo = ?", (memo,)).rowcount == 1
    table.kill()
    table.put("Ben", "g1")
    assert table.saved[1:] == ["discard r1", "discard g1"]


def test_a_file_of_version_2_opens_and_gets_its_memos_with_the_first_change(tmp_path):
    path = tmp_path / "games.sqlite"
    table = SavedTable(CARDS, path)
    table.lay("Ann", *LEVEL)
    table.put("Ann", "r1")
    with closing(sqlite3.connect(path)) as database:
        database.executescript("DROP TABLE memos; PRAGMA user_version = 2")
    table.kill()
    table.lay("Ben", "r7 g8 b10", "y1 o2 v3")
    table.put("Ben", "g1")
    table.kill()
    assert (table.foul.player, table.saved[-1]) == ("Ben", "discard g1")


def test_a_foul_outlasts_the_salvage_of_a_damaged_file(tmp_path):
    path = tmp_path / "games.sqlite"
    table = SavedTable(BOARD, path)
    table.roll(1, 2)
    table.stones("Ann", 4)
    path.write_bytes(bytes(100) + path.read_bytes()[100:])
    table.kill()
    assert isinstance(table.foul.move, moves.MoveTo)
    assert list(tmp_path.glob("*.damaged-1.sqlite"))
