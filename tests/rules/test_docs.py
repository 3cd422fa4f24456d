import doctest
import re
from pathlib import Path

from companion.rules import replay
from companion.rules.editions import EDITIONS, Standing

DOCS = Path(__file__).parents[2] / "docs"


def test_the_api_examples_run():
    result = doctest.testfile(str(DOCS / "api.md"), module_relative=False, encoding="utf-8")
    assert result.attempted
    assert not result.failed


def test_the_example_scripts_replay():
    results = [
        replay(script) for script in re.findall(r"```l8\n(.*?)```", (DOCS / "scripts.md").read_text(), re.S)
    ]
    assert [(result.refusal, result.state.round) for result in results] == [(None, 1), (None, 2)]


def test_the_table_of_levels_is_the_editions_own():
    marked = {Standing.CONFIRMED: "`{}`", Standing.SUGGESTED: "*`{}`*", Standing.UNKNOWN: "unknown"}
    page = (DOCS / "rules.md").read_text().replace(" (in `cards`, a suggestion)", "")
    for number, row in enumerate(
        zip(*EDITIONS["cards-2016"].sides, *EDITIONS["board"].sides, strict=True), 1
    ):
        cells = [marked[listed.standing].format(listed.level) for listed in row]
        assert f"| {number} | {' | '.join(cells)} |" in page
