import json

import pytest

from companion.errors import BadInputError
from companion.rules import parse_script
from companion.store.script_files import MOST_BYTES, load_script

SCRIPT = (
    "edition cards\nplayers J\u00f6rg Ben\n\nlay r4 g5 b6 | y10 y11 y12\ndiscard r15\nadd o7 J\u00f6rg.1\n"
)


def test_the_first_refusal_stops_the_replay_and_draws_no_card(level8):
    done = level8("replay", "--json", "-", stdin=SCRIPT)
    assert done.returncode == 1
    assert json.loads(done.stdout) == {
        "round": 1,
        "turn": "Ben",
        "dealer": "Ben",
        "winner": None,
        "players": {
            "J\u00f6rg": {"level": 1, "hand": 4, "field": None, "laid": True},
            "Ben": {"level": 1, "hand": 10, "field": None, "laid": False},
        },
        "refused": {"line": 6, "reason": "Ben must lay their own level first."},
    }


def test_the_state_for_people(level8):
    done = level8("replay", "-", stdin=SCRIPT.rsplit("add", 1)[0])
    assert done.returncode == 0
    assert done.stdout.splitlines()[:2] == [
        "Round 1, dealt by Ben: Ben to draw.",
        "  J\u00f6rg  level 1  hand  4  r4 g5 b6 | y10 y11 y12",
    ]


def test_a_malformed_script_prints_no_json(level8):
    done = level8("replay", "--json", "-", stdin=SCRIPT + "dance\n")
    assert (done.returncode, done.stdout, done.stderr) == (
        2,
        "",
        "level8: line 7: 'dance' is not a statement\n",
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r", "\r\r\n"])
def test_a_script_reads_the_same_however_it_was_saved(tmp_path, encoding, newline):
    (tmp_path / "game.l8").write_bytes(SCRIPT.replace("\n", newline).encode(encoding))
    assert load_script(tmp_path / "game.l8") == parse_script(SCRIPT)


def test_files_that_are_no_script(tmp_path):
    (tmp_path / "huge").write_bytes(b"#" * (MOST_BYTES + 1))
    (tmp_path / "photo").write_bytes(b"\xff\xd8\xff\xe0\x00\x10JFIF")
    for name, cause in (
        ("huge", "larger than 5 MB"),
        ("photo", "not a text file"),
        ("absent", "No such"),
        (".", "directory"),
    ):
        with pytest.raises(BadInputError, match=cause):
            load_script(tmp_path / name)
