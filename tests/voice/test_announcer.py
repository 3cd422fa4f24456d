"""Real games through the presenter. What the stand-in for Piper was given can be read in its sound."""

import threading
from contextlib import ExitStack, closing

import pytest
from msgspec.structs import replace

from companion.live.loop import Live
from companion.live.snapshot import LiveSnapshot
from companion.presenter import events
from companion.presenter.commands import PlayMove, Undo
from companion.presenter.event_texts import worded
from companion.presenter.presenter import Presenter
from companion.presenter.situation import Manner, Situation
from companion.referee.ruling import Foul, Question, Remedy, RemedyKind, Ruling, Topic
from companion.rules import check_level, moves, new_game, parse_cards, parse_level, parse_script
from companion.store.settings import Settings
from companion.voice.announcer import SpeechAnnouncer, announcing
from companion.voice.chimes import CHIMES, chime
from companion.voice.lines import line_for

HUNG_SECONDS = 60
CARDS = "edition cards-2016\nplayers Ann Ben Cy\n"
BOARD = "edition board\nplayers Ann Ben\ntrack choice " + "draw1 draw2 joker " * 9
LEVEL = "lay r1 r2 r3 r4 r5 r6 | g1 g2 g3 g4"


class Table:
    """It is the speaker too. While `free` is clear, the phrase that has begun goes on sounding."""

    def __init__(self, stack, script, settings):
        self.settings, self._heard = settings, []
        self.free, self.sounding = threading.Event(), threading.Event()
        self.free.set()
        self.presenter = stack.enter_context(closing(Presenter(stack.enter_context(Live()))))
        self.announcer = stack.enter_context(
            closing(SpeechAnnouncer(self.presenter, lambda: self.settings, self))
        )
        self.presenter.start(parse_script(script).setup)
        self.opening = self.heard()

    def play(self, sounds):
        chimes = {chime(name): f"<{name}>" for name in CHIMES}
        for sound in sounds:
            self._heard.append(chimes.get(sound) or sound.samples.decode("utf-16-le").strip("\0 "))
            self.sounding.set()
            assert self.free.wait(HUNG_SECONDS)

    def interrupt(self):
        self.free.set()

    def move(self, *statements):
        for statement in statements:
            revision = self.presenter.snapshot.state_id
            assert self.presenter.send(
                Undo(revision) if statement == "undo" else PlayMove(revision, statement)
            )
            self.presenter.live.caught_up().result(HUNG_SECONDS)
            assert self.presenter.snapshot.refusal is None

    def heard(self, *statements):
        self.move(*statements)
        self.presenter.live.caught_up().result(HUNG_SECONDS)
        assert self.announcer.catch_up(HUNG_SECONDS)
        heard, self._heard = self._heard, []
        self.sounding.clear()
        return " ".join(heard)


@pytest.fixture
def table(programs):
    programs.add_piper("en", "de")
    with ExitStack() as stack:
        yield lambda script=CARDS, **settings: Table(stack, script, Settings(**settings))


@pytest.mark.parametrize(
    ("settings", "turn", "skip", "level"),
    [
        ({}, "<turn>", "A Skip for Ann!", "Well done, Cy! Level 1 is complete."),
        (
            {"speech": "everything"},
            "Ben, your turn.",
            "A Skip for Ann! Cy, your turn.",
            "Well done, Cy! Level 1 is complete.",
        ),
        ({"speech": "off"}, "<turn>", "<question>", "<good>"),
        ({"speech": "everything", "sound": False}, "", "", ""),
    ],
)
def test_what_is_not_spoken_is_chimed(table, settings, turn, skip, level):
    game = table(**settings)
    assert [game.heard("discard b9"), game.heard("skip Ann"), game.heard(LEVEL)] == [turn, skip, level]


def test_a_round_and_a_game_end(table):
    game = table(CARDS)
    game.heard(LEVEL)
    assert game.heard("discard b9") == "Ann is out! Ann moves up to level 3."
    assert game.heard("undo").startswith("Undone.")
    game = table(CARDS + "levels 1" + " run3+run3" * 8 + "\nstart Ann level 8")
    assert game.heard(LEVEL).endswith("Congratulations! Ann wins the game! <victory>")


def test_a_missed_turn_is_announced(table):
    assert table().heard("skip Ben") == "A Skip for Ben! Ben misses a turn."


def test_the_dice_are_told_by_what_they_reach(table):
    game = table(BOARD, speech="everything")
    assert game.opening == "Ann, your turn."
    assert game.heard("roll 1 3") == "One step: take one card. 3 steps: take a joker."


def test_a_line_that_goes_stale_stops_and_those_behind_it_are_dropped(table):
    game = table(speech="everything")
    game.free.clear()
    game.move("lay r1 r2 r3 | g1 g2 g3")
    assert game.sounding.wait(HUNG_SECONDS)
    game.move("undo", "discard b9", "discard b10")
    game.free.set()
    assert game.heard() == "Well done, Ann! Undone. That move does not count. Cy, your turn."


def test_the_settings_hold_at_once(table):
    game = table(speech="everything")
    game.settings = replace(game.settings, language="de")
    game.heard()
    assert game.heard("discard b9") == "Ben, du bist dran."
    game.settings = replace(game.settings, speech="off")
    assert game.heard("discard b10") == "<turn>"


def test_a_paused_game_is_silent(table):
    game = table(speech="everything")
    game.presenter.pause(True)
    assert game.heard("discard b9") == ""


def test_without_an_engine_there_are_chimes(programs):
    with ExitStack() as stack:
        assert Table(stack, CARDS, Settings()).heard(LEVEL) == "<good>"


def test_without_a_player_nothing_is_started(programs):
    programs.add_piper("en")
    with Live() as live, announcing(Presenter(live), Settings):
        assert "announcer" not in [thread.name for thread in threading.enumerate()]


def test_a_foul_comes_with_its_remedy_and_a_question_is_asked_while_they_stand():
    state, groups = new_game(parse_script(CARDS).setup), (parse_cards("r4 r5 r7"), parse_cards("g1 g2 g3"))
    fault = check_level(parse_level("run3+run3"), groups)
    foul = Foul("Ann", moves.Lay(groups), fault, (Remedy(RemedyKind.TAKE_LEVEL, "Ann"),), id=5)
    question = Question(Topic.HAD_LAID, (True, False), "Ben", id=6)
    situation = Situation(LiveSnapshot(ruling=Ruling(state)))
    called = line_for(worded(events.FoulCalled(foul), situation))
    asked = line_for(worded(events.QuestionAsked(question), situation))
    assert "The run needs a 6 between 5 and 7. Ann takes the laid cards back" in called.text
    assert asked.text == "A question. Had Ben laid the level?"
    assert called.holds(situation.snapshot, Ruling(state, fouls=(foul,)))
    assert not called.holds(situation.snapshot, Ruling(state))
    assert not asked.holds(situation.snapshot, Ruling(state))
    gently = Situation(situation.snapshot, Manner(gentle=True))
    hint = line_for(worded(events.FoulCalled(foul), gently), gentle=True)
    assert hint.text.startswith("Here is a tip. Not quite yet, Ann. Group 1 needs one more card: number 6")
