"""watch --speak."""

from contextlib import closing

import pytest

from companion.cli.aloud import speaking_aloud
from companion.live.loop import Live
from companion.presenter.presenter import Presenter
from companion.rules import parse_script
from companion.store.settings import Settings


def begin_a_game_and_leave():
    with Live() as live, closing(Presenter(live)) as presenter:  # noqa: SIM117
        with speaking_aloud(presenter, Settings(sound=False)) as finish:
            presenter.start(parse_script("edition cards-2016\nplayers Ann Ben").setup)
            live.caught_up().result()
            finish()


def test_the_last_line_is_heard_before_the_end(programs, capsys):
    programs.add_aplay()
    programs.add_piper("en")
    begin_a_game_and_leave()
    assert len(programs.played()) == 1
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize(
    ("missing", "cause"),
    [("player", "neither aplay nor paplay"), ("voice", "nor espeak-ng"), ("speaker", "audio open error")],
)
def test_silence_is_explained_in_one_line(programs, capsys, missing, cause):
    if missing != "player":
        programs.add_aplay()
    if missing != "voice":
        programs.add_piper("en")
    if missing == "speaker":
        (programs.folder / "unplugged").touch()
    begin_a_game_and_leave()
    [line] = capsys.readouterr().err.splitlines()
    assert line.startswith("level8: ") and cause in line
