import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from benchmarks.kills import recorded_game
from companion.errors import BadInputError
from companion.rules import Entrant, Setup, moves, replay
from companion.store import game_tables
from companion.store.games import GameStore, NewerGamesError, StoreTroubleKind
from companion.wording.games import trouble_text
from tests.store.samples import full_disk
from tests.store.test_game import SETUP, correct, play

ROOT = Path(__file__).parents[2]
DISCARD = moves.Discard((None,))


def run_sql(path, script):
    with closing(sqlite3.connect(path)) as database:
        database.executescript(script)


def test_a_game_reopens_with_its_undos_and_corrections():
    game = play(
        GameStore().start(SETUP), "discard r1", "overrule discard r2 r3", "set hand Ann 4", "discard r5"
    )
    correct(game, 0, "skip Ben")
    game.undo()
    game.undo()
    reopened = GameStore().resume()
    assert reopened.now == game.now
    assert reopened.redo().now.state == game.redo().now.state


def test_any_run_of_changes_reopens_and_exports_to_the_same_state():
    (setup, played), random, store = recorded_game(), Random(0), GameStore()
    game = store.start(setup)
    game.play(*played[:80])
    for _ in range(40):
        index = random.randrange(len(game.now.entries))
        random.choice(
            [
                game.undo,
                game.redo,
                lambda index=index: game.correct(index),
                lambda index=index: game.correct(index, moves.SetHand("Ann", 5), replacing=0),
                lambda: game.play(moves.SetTurn("Ben"), replacing=random.randrange(3)),
            ]
        )()
        assert replay(game.export()).state == game.state
    assert store.open(game.id).now == game.now


def test_the_newest_unfinished_game_resumes():
    store = GameStore()
    assert (store.resume(), store.games(), store.path.exists()) == (None, [], False)
    old, new, won = (store.start(SETUP) for _ in range(3))
    play(won, "set level Ann 8", "endround out Ann")
    assert store.resume().id == new.id
    old.play(DISCARD)
    assert store.resume().id == old.id
    store.delete(old.id)
    assert [(saved.id, saved.winner) for saved in store.games()] == [(won.id, "Ann"), (new.id, None)]
    with pytest.raises(BadInputError, match="no saved game 1"):
        store.open(old.id)


def test_names_stay_text():
    names = ("Bob'); DROP TABLE games;--", "[b]Zo\u00eb \U0001f600")
    GameStore().start(Setup("cards", tuple(map(Entrant, names)))).play(moves.PlaySkip(names[1]))
    assert GameStore().resume().state.names == names


def test_a_file_of_the_first_release_opens(home):
    run_sql(
        home / "games.sqlite",
        """CREATE TABLE games (id INTEGER PRIMARY KEY AUTOINCREMENT,
            began, header, length, touched, standing);
        CREATE TABLE changes (game, number, verb, start, stop, statements, at);
        INSERT INTO games VALUES (1, 5.0, 'format 1\nedition cards\nplayers Ann Ben', 3, 1,
            '{"played": 8, "edition": "cards", "levels": {}, "round": 1, "moves": 1, "winner": null}');
        INSERT INTO changes VALUES (1, 0, 'play', 0, 0, 'discard r1\ndiscard r2', 6.0),
            (1, 1, 'undo', 0, 0, '', 7.0), (1, 2, 'correct', 0, 1, 'skip Ben', 8.0);
        PRAGMA user_version = 1;""",
    )
    store = GameStore()
    assert ([entry.move for entry in store.resume().now.entries], store.trouble) == (
        [moves.PlaySkip("Ben")],
        None,
    )


def test_a_newer_file_is_refused_and_left_alone():
    store = GameStore()
    store.start(SETUP)
    run_sql(store.path, "PRAGMA user_version = 4")
    before = store.path.read_bytes()
    with pytest.raises(NewerGamesError, match="newer release"):
        GameStore()
    assert store.path.read_bytes() == before


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: b"no database" * 50 + data,
        lambda data: data[:5000],
        lambda data: data[:4096] + b"\xff" * (len(data) - 4096),
    ],
    ids=["foreign", "cut off", "overwritten"],
)
def test_a_damaged_file_is_set_aside_and_never_overwritten(spoil):
    spoiled = {}
    for _ in range(2):
        path = GameStore().path
        GameStore().start(SETUP).play(DISCARD)
        path.write_bytes(data := spoil(path.read_bytes()))
        store = GameStore()
        assert store.trouble.kind is StoreTroubleKind.SET_ASIDE
        assert str(store.trouble.path) in trouble_text(store.trouble)
        spoiled[store.trouble.path] = data
    assert len(spoiled) == 2
    assert {path: path.read_bytes() for path in spoiled} == spoiled


def test_what_can_be_read_of_a_damaged_file_is_carried_over():
    store = GameStore()
    sound = play(store.start(SETUP), "discard r1")
    play(store.start(SETUP), "discard r2", "discard r3", "discard r4")
    run_sql(store.path, "UPDATE changes SET statements = 'disc' WHERE statements = 'discard r3'")
    assert len(store.resume().now.entries) == 1
    assert (store.trouble.kind, store.open(sound.id).now) == (StoreTroubleKind.SET_ASIDE, sound.now)


def test_random_damage_never_raises(home):
    (setup, played), random = recorded_game(), Random(0)
    GameStore().start(setup).play(*played[:20])
    sound = GameStore().path.read_bytes()
    used = [place for place, byte in enumerate(sound) if byte and place not in range(60, 64)]
    for trial in range(40):
        data, path = bytearray(sound), home / f"{trial}.sqlite"
        for place in random.sample(used, 2):
            data[place] = random.randrange(256)
        path.write_bytes(data)
        store = GameStore(path)
        assert (store.resume() or store.start(setup)).play(moves.SetHand("Ann", 3)).done


@pytest.mark.parametrize("mishap", [lambda path: path.unlink(), lambda path: path.write_bytes(b"x" * 9000)])
def test_a_game_in_play_outlives_its_file(mishap):
    store = GameStore()
    game = play(store.start(SETUP), "discard r1")
    mishap(store.path)
    assert play(game, "discard r2").now == GameStore().resume().now


def test_two_programs_playing_one_game_lose_neither_version():
    first = play(GameStore().start(SETUP), "discard r1")
    second = GameStore().resume()
    play(first, "discard r2"), play(second, "discard r3")
    assert [GameStore().open(game.id).now for game in (first, second)] == [first.now, second.now]


def test_when_no_more_can_be_written_the_game_goes_on_and_catches_up_later():
    store = GameStore()
    game = play(store.start(SETUP), "discard r1")
    with full_disk():
        done, trouble = game.play(DISCARD).done, store.trouble
    assert done
    assert "The game goes on" in trouble_text(trouble)
    assert len(GameStore().resume().now.entries) == 1
    assert (play(game, "discard r3").now, store.trouble) == (GameStore().resume().now, None)


@pytest.mark.parametrize(
    ("pragma", "kind"),
    [("max_page_count = 1", StoreTroubleKind.DISK_FULL), ("query_only = 1", StoreTroubleKind.UNWRITABLE)],
)
def test_a_full_or_read_only_disk_is_named(monkeypatch, pragma, kind):
    """SQLite's own limits give the errors of such disks, even to root."""
    store, connect = GameStore(), sqlite3.connect
    store.start(SETUP)

    def limited(*args, **options):
        database = connect(*args, **options)
        database.execute(f"PRAGMA {pragma}")
        return database

    monkeypatch.setattr(game_tables.sqlite3, "connect", limited)
    assert len(store.resume().play(*[DISCARD] * 1000).now.entries) == 1000
    assert store.trouble.kind is kind


def test_a_home_that_cannot_be_made(home):
    (home / "file").touch()
    store = GameStore(home / "file/games.sqlite")
    assert store.start(SETUP).play(DISCARD).done
    assert store.trouble.kind is StoreTroubleKind.UNWRITABLE


def test_a_killed_process_loses_no_confirmed_move():
    done = subprocess.run(
        [sys.executable, "-m", "benchmarks.kills", "--kills", "12"], cwd=ROOT, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    assert "kills: 12" in done.stdout
    assert "lost moves: 0, wrong moves: 0, failed to reopen: 0" in done.stdout


def test_the_beginning_of_a_cut_off_file_is_carried_over():
    store = GameStore()
    first, second = store.start(SETUP), store.start(SETUP)
    first.play(DISCARD)
    for _ in range(30):
        second.play(*[DISCARD] * 40)
    store.path.write_bytes(cut := store.path.read_bytes()[:-4096])
    store = GameStore()
    assert store.trouble.path.read_bytes() == cut
    assert store.open(first.id).now == first.now
    assert 0 < len(store.open(second.id).log) < len(second.log)


def with_a_zeroed_end():
    """Two games, of which the first is whole. Returns that one, and the file's content."""
    store = GameStore()
    first, second = store.start(SETUP), store.start(SETUP)
    first.play(DISCARD)
    for _ in range(12):
        second.play(*[DISCARD] * 40)
    store.path.write_bytes(damaged := store.path.read_bytes()[:-4096] + bytes(4096))
    return first, damaged


@pytest.mark.parametrize("restarted", [True, False])
def test_a_salvage_on_a_full_disk_is_tried_until_it_works(home, restarted):
    first, damaged = with_a_zeroed_end()
    with full_disk():
        for _ in range(2):
            store = GameStore()
            assert (len(store.games()), store.trouble.kind) == (2, StoreTroubleKind.NOT_MENDED)
        assert store.open(first.id).now == first.now
    store = GameStore() if restarted else store
    assert (len(store.games()), store.trouble.kind) == (2, StoreTroubleKind.SET_ASIDE)
    assert (GameStore().open(first.id).now, GameStore().trouble) == (first.now, None)
    assert [path.read_bytes() for path in home.iterdir() if path != store.path] == [damaged]


def test_a_salvage_that_waits_gives_way_to_another_programs(home):
    with_a_zeroed_end()
    with full_disk():
        waiting = GameStore()
    GameStore().start(SETUP)
    assert (len(waiting.games()), waiting.trouble) == (3, None)


def test_a_salvage_that_the_first_release_gave_up_is_taken_up_once(home):
    first, _ = with_a_zeroed_end()
    (home / "games.sqlite").rename(home / "games.damaged-1.sqlite")
    (home / "games.sqlite").touch()
    store = GameStore()
    assert store.open(first.id).now == first.now
    for saved in store.games():
        store.delete(saved.id)
    assert GameStore().games() == []


def test_a_saved_game_with_names_that_look_alike_opens_and_exports():
    game = GameStore().start(Setup("cards", (Entrant("Mia"), Entrant("Mia "), Entrant("A:2"))))
    assert game.play(moves.PlaySkip("Mia "), moves.Join(Entrant(" Mia"), "Mia ")).done
    reopened = GameStore().resume()
    assert reopened.state.names == ("Mia", "Mia ", " Mia", "A:2")
    assert reopened.state == replay(reopened.export()).state == game.state


def test_a_zeroed_first_page_costs_no_game():
    store = GameStore()
    games = [play(store.start(SETUP), "discard r1", "discard r2") for _ in range(2)]
    store.path.write_bytes(bytes(4096) + store.path.read_bytes()[4096:])
    store = GameStore()
    assert store.trouble.kind is StoreTroubleKind.SET_ASIDE
    assert [store.open(game.id).now for game in games] == [game.now for game in games]


def test_a_zeroed_page_of_the_list_costs_only_the_games_on_it():
    store = GameStore()
    for _ in range(30):
        play(store.start(SETUP), "discard r1")
    data = store.path.read_bytes()
    pages = [data[start : start + 4096] for start in range(0, len(data), 4096)]
    lost = [page for page in pages if page[0] == 0x0D and b'"winner"' in page][1]  # A table's leaf.
    store.path.write_bytes(data.replace(lost, bytes(4096)))
    assert len(GameStore().games()) == 30 - int.from_bytes(lost[3:5])
