"""Whatever is damaged, full or unplugged is named on the screen, and the game goes on."""

import resource
import shutil
from contextlib import contextmanager

import pytest

from companion import resources
from companion.store.games import GameStore
from companion.store.lock import only_copy
from companion.store.settings import Settings, save_settings

CARDS = "edition cards-2016\nplayers Ann Ben\n"


@contextmanager
def full_disk():
    """No file of this process can grow."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@pytest.mark.parametrize(
    ("file", "notice"),
    [
        ("settings.json", "The settings were damaged."),
        ("decks/own.json", "Your deck cannot be opened"),
        ("tables/home.json", "Your table cannot be opened"),
    ],
)
def test_a_damaged_file_is_named_and_kept(play, save_game, home, file, notice):
    save_game(CARDS + "discard r7\n")
    uses = {"decks/own.json": {"deck": "own"}, "tables/home.json": {"table": "home"}}
    save_settings(Settings(**uses.get(file, {})))
    (home / file).parent.mkdir(exist_ok=True)
    (home / file).write_text('{"version": 1, "na')
    finger = play("none")
    assert finger.sees(notice)
    assert finger.sees(file)
    finger.tap("OK", "Resume")
    assert finger.sees("Ben, your turn")
    assert (home / file).read_text() == '{"version": 1, "na'


def test_damaged_games_are_spoken_of_once(play, home):
    (home / "games.sqlite").write_bytes(b"not a database" * 100)
    finger = play("none")
    assert finger.sees("The saved games were damaged.")
    finger.tap("OK", "New game", "Card game 2016", "Start")
    assert finger.sees("Playing by touch, without a camera.")


def test_a_damaged_model_is_named_in_the_owners_language(play, tmp_path, monkeypatch):
    models = shutil.copytree(resources.MODELS, tmp_path / "models")
    model = min(models.glob("*.onnx"))
    model.write_bytes(model.read_bytes()[:-1])
    monkeypatch.setattr(resources, "MODELS", models)
    save_settings(Settings(language="de"))
    finger = play("none")
    assert finger.sees("Installiert das Programm neu.")
    assert finger.sees(model.name)


def test_a_second_copy_says_so_and_opens_no_window(level8):
    with only_copy():
        result = level8("play", env={"SDL_VIDEODRIVER": "offscreen"})
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert "another copy is running already" in result.stderr


def test_a_full_disk_is_announced_and_the_game_saved_once_there_is_room(resume):
    finger = resume(CARDS)
    with full_disk():
        finger.tap("Discard")
        assert finger.sees("The game goes on, but is not")
        finger.tap("OK", "Discard")
        assert finger.sees("Ann, your turn")
        assert finger.sees("The game goes on, but is not")
        finger.tap("menu", "Settings", "Off")
        assert finger.sees("This could not be saved.")
    finger.tap("OK", "back", "Discard")
    assert not finger.sees("The game goes on, but is not")
    assert GameStore().games()[0].moves == 3
