import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from companion.cli.check import command
from companion.errors import BadInputError


def test_the_verdict_says_what_each_joker_stands_for(level8):
    done = level8("check", "--level", "set3+run3", "r8 g8 J", "b12 y13 v14")
    assert done.returncode == 0
    assert (
        done.stdout
        == "valid: The cards make a triple and a run of three. In group 1 the joker stands for 8.\n"
    )


@pytest.mark.parametrize(
    ("level", "groups", "words"),
    [
        ("set2+set3+set2", ["r1 g1", "r2 g2", "r3 g3 b3"], "2 pairs and a triple"),
        ("2x colour2", ["r1 r5", "g2 g9"], "2 colour groups of 2"),
    ],
)
def test_equal_parts_are_counted(level, groups, words):
    done = CliRunner().invoke(command, ["--level", level, *groups])
    assert done.stdout == f"valid: The cards make {words}.\n"


def test_an_invalid_level_says_what_would_mend_it(level8):
    done = level8("check", "--json", "--level", "run3", "r5 g6 b8")
    assert done.returncode == 1
    assert json.loads(done.stdout) == {
        "verdict": "invalid",
        "reason": "Group 1: The run needs a 7 between 6 and 8.",
    }


@pytest.mark.parametrize(
    ("group", "cause"), [("r8 r8", "r8 is named 2 times"), ("k8 r8", "'k'"), (" ", "no cards")]
)
def test_bad_input_is_one_line(level8, group, cause):
    done = level8("check", "--level", "set2", group)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert cause in done.stderr


@pytest.mark.parametrize(
    ("deck", "group", "status"),
    [("tiles", "k8 k8", 0), ("tiles", "k8 k8 k8", 2), ("any", "r8 r8 r8", 0), ("level8", "k8 r8", 2)],
)
def test_a_deck_has_its_own_colours_and_copies(level8, deck, group, status):
    assert level8("check", "--deck", deck, "--level", "set2", group).returncode == status


def test_the_shared_levels(shared):
    for case in map(json.loads, (shared / "cases/levels.jsonl").read_text().splitlines()):
        result = CliRunner().invoke(
            command, ["--json", "--level", case["level"], *case["groups"]], standalone_mode=False
        )
        bad = isinstance(result.exception, BadInputError)
        assert ("bad input" if bad else json.loads(result.output)["verdict"]) == case["verdict"], case


def test_checking_loads_no_heavy_library():
    code = (
        "import sys; from companion.cli.main import level8;"
        "level8.main(['check', '--level', 'set2', 'r1 g1'], standalone_mode=False);"
        "print({'numpy', 'cv2', 'kivy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).endswith("set()\n")


def test_a_number_past_the_decks_highest_is_bad_input(level8):
    done = level8("check", "--level", "set3", "k14 b14 r14", "--deck", "tiles")
    assert (done.returncode, "ends at 13" in done.stderr) == (2, True)
