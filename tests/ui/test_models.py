"""The screens' models, without a window."""

import weakref
from concurrent.futures import Future

import numpy as np
import pytest

from companion.presenter.icons import ICONS
from companion.presenter.views import Mood
from companion.rules import Entrant, apply, moves, parse_card, parse_level, replay
from companion.ui.art.masks import icon_mask
from companion.ui.models.background import BackgroundJobs, ignore
from companion.ui.models.name_entry import LAYERS, NameEntry
from companion.ui.models.round_outcome import PlayerOutcome, RoundOutcome
from companion.ui.models.seating import joining, moved_on
from companion.ui.models.tapped_cards import TappedCards
from companion.ui.theme import PAINTS, SHAPES

CARDS = "edition cards-2016\nplayers Ann Ben Cy\n"


def state_after(script):
    return replay(script).state


@pytest.mark.parametrize(
    "name", ["Zoë", "[size=abc]x", "O'Neil; --", "Ωμέγα", "Даша", "Opa 😀", "{name}", "%s"]
)
def test_a_name_is_kept_as_typed(name):
    entry = NameEntry("", lambda _text: None, ignore)
    for letter in name:
        entry.type(letter)
    assert entry.accepted() == name


@pytest.mark.parametrize(
    ("letters", "reason"), [("花", "cjk"), ("ש", "hebrew"), ("\t", "u+0009"), ("x" * 20, "20")]
)
def test_what_cannot_be_shown_is_refused_with_a_reason(letters, reason):
    entry = NameEntry("A", lambda _text: None, ignore)
    entry.type(letters)
    assert entry.text == "A"
    assert reason in entry.objection


def test_every_key_can_be_typed():
    for key in "".join(LAYERS.values()):
        entry = NameEntry("A", lambda _text: None, ignore)
        entry.type(key)
        assert entry.text == "A" + key


def test_tapped_cards_fill_the_parts_in_turn():
    cards = TappedCards(parse_level("set2+run3"))
    for text in ("r4", "g4", "b1", "b2"):
        cards.add(parse_card(text))
    assert (cards.verdict.mood, cards.culprit) == (Mood.PLAIN, None)
    cards.add(parse_card("S"))
    assert (cards.verdict.mood, cards.culprit) == (Mood.BAD, (1, 2))
    cards.erase()
    cards.add(parse_card("J"))
    assert cards.verdict.mood is Mood.GOOD


def test_only_one_player_goes_out():
    outcome = RoundOutcome(state_after(CARDS), ignore)
    outcome.set("Ben", PlayerOutcome.LAID)
    assert not outcome.complete
    outcome.set("Ann", PlayerOutcome.OUT)
    outcome.set("Cy", PlayerOutcome.OUT)
    assert outcome.move == moves.EndRound("Cy", ("Ann", "Ben"))


def test_laying_the_last_level_completes_a_round_without_going_out():
    outcome = RoundOutcome(state_after(CARDS + "start Ben level 8"), ignore)
    outcome.set("Ben", PlayerOutcome.LAID)
    assert outcome.complete


def test_a_newcomer_sits_in_the_gap():
    state = state_after(CARDS)
    state = apply(state, moved_on(state, "Ben", 5))
    state = apply(state, joining(state, Entrant("Dora")))
    assert [(each.name, each.seat) for each in state.players] == [
        ("Ann", 1),
        ("Dora", 2),
        ("Cy", 3),
        ("Ben", 5),
    ]


def test_a_finished_job_lets_go_of_its_picture_without_the_garbage_collector():
    future, picture, calls = Future(), np.zeros(3), []
    BackgroundJobs(calls.append).wait_for(future, ignore, ignore)
    future.set_result(picture)
    kept = weakref.ref(picture)
    del future, picture
    calls.pop()()
    assert kept() is None


def test_no_two_colours_share_a_shape():
    assert len({icon_mask(SHAPES[colour], 16).tobytes() for colour in PAINTS}) == len(PAINTS)


def test_every_icon_draws_something():
    assert [name for name in ICONS if not icon_mask(name, 16).getbbox()] == []


def test_an_icon_can_be_as_small_as_a_pen_draws_it():
    assert {icon_mask(name, 2).size for name in ICONS} == {(2, 2)}
