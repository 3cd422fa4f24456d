"""What a front end is given to show."""

from dataclasses import replace

import pytest

from companion.presenter import commands
from companion.presenter.situation import Manner
from companion.referee.field_names import name_fields
from companion.referee.ruling import Foul, Piece, Remedy, RemedyKind, Reminder, Ruling
from companion.rules import apply, moves, parse_cards
from companion.table.table_view import Advice, PictureFlaw, TableView
from tests.presenter.conftest import BOARD, CARDS

UNKNOWN_LEVELS = "edition cards\nplayers Ann:2 Ben:2 Cy:2\nstart Ben level 2\nlevels 2" + " ?" * 8


@pytest.mark.parametrize(
    ("script", "played", "texts"),
    [
        (BOARD, [], ["Roll for me", "Enter the dice"]),
        (BOARD, ["roll 1 5"], ["1: Draw one", "5: Swap"]),
        (BOARD, ["roll ?"], ["Choose a field"]),
        (BOARD, ["roll 1 5", "move 5"], ["Swap 1", "Swap 2", "Swap 3"]),
        (BOARD, ["roll 1 5", "move 1"], ["Lay level", "Discard"]),
        (CARDS, [], ["Lay level", "Skip", "Discard"]),
        (CARDS, ["lay r1 r2 r3 | g1 g2 g3"], ["Add a card", "Skip", "Discard"]),
        (UNKNOWN_LEVELS, [], ["Lay level", "Skip", "Discard"]),
    ],
)
def test_the_offers_are_the_legal_moves(presenter, front, script, played, texts):
    front.start(script)
    front.play(*played)
    offers = front.game.offers
    assert [offer.text for offer in offers] == texts
    for command in (each.command for offer in offers for each in (offer, *offer.choices) if each.command):
        presenter.send(
            type(command)(front.game.revision, *(getattr(command, f) for f in command.__struct_fields__[1:]))
        )
        front.catch_up()
        assert (len(presenter.snapshot.history), presenter.snapshot.refusal) == (len(played) + 1, None)
        presenter.send(commands.Undo(front.game.revision))


def test_no_offer_asks_for_a_tap_while_the_camera_leads(presenter, front):
    assert any(offer.main for offer in front.game.offers)
    presenter.follow(replace(presenter.snapshot, watching=True))
    assert not any(offer.main for offer in front.game.offers)


def test_a_misplaced_tower_is_shown_where_it_stands_with_the_way_back(presenter, front):
    front.start(BOARD)
    ruling = Ruling(front.game.state, reminders=(Reminder(Piece.TOWER, "Ann", 7, 5),))
    presenter.follow(replace(presenter.snapshot, ruling=ruling))
    track = front.game.track
    assert (track.towers[0][0], track.wrong, track.reached[0].steps, track.reached[0].name) == (
        7,
        7,
        -2,
        "Swap",
    )


@pytest.mark.parametrize(
    ("played", "reason", "distances"),
    [
        ([], "", ("8 fields back", "4 fields back")),
        (
            ["roll 1 5", "move 1", "discard r1"],
            "A roll jumps over fields with a tower.",
            ("7 fields back", "3 fields back"),
        ),
    ],
)
def test_a_tower_s_foul_counts_only_from_where_it_stands(presenter, front, played, reason, distances):
    front.start(BOARD)
    front.play(*played, "roll 1 5")
    state, wrong = front.game.state, moves.MoveTo(9)
    name, refusal = state.current.name, apply(state, wrong)
    remedy = Remedy(
        RemedyKind.MOVE_TOWER,
        name,
        fields=refusal.reached,
        named_fields=name_fields(state, 9, refusal.reached),
    )
    ruling = Ruling(state, fouls=(Foul(name, wrong, refusal, (remedy,)),))
    presenter.follow(replace(presenter.snapshot, ruling=ruling))
    [step] = front.game.foul.steps
    assert front.game.foul.reason == reason
    assert step.startswith(f"{name} moves the tower from where it stands to ")
    assert all(distance in step for distance in distances)


def test_a_foul_leaves_the_turn_in_the_headline_and_is_a_hint_at_a_gentle_table(presenter, front):
    state, wrong = front.game.state, moves.Lay((parse_cards("r1 r2 r3"), parse_cards("b4 b5 b9")))
    foul = Foul("Ann", wrong, apply(state, wrong), (Remedy(RemedyKind.TAKE_LEVEL, "Ann"),))
    presenter.set_manner(Manner(gentle=True))
    front.catch_up()
    presenter.follow(
        replace(presenter.snapshot, ruling=Ruling(apply(state, moves.Discard((None,))), fouls=(foul,)))
    )
    shown, [called] = front.game.foul, front.news()
    hint = "Not quite yet, Ann. Replace the blue 9 with number 3 or 6, or with a joker."
    assert (shown.title, shown.mood, shown.text, called.text) == ("A hint", "doubt", hint, hint)
    assert front.game.headline.player == "Ben"


def test_the_ladder_has_the_goal_and_the_head_starts(front):
    front.start(CARDS + "\ngoal 4\nstart Ben level 3")
    assert (front.game.goal, [player.start for player in front.game.players]) == (4, [1, 3, 1])
    assert len({player.symbol for player in front.game.players}) == 3


@pytest.mark.parametrize(("levels_only", "then"), [(False, "level_to_ask"), (True, "levels_only")])
def test_an_unknown_level_is_asked_for_once_a_round(presenter, front, levels_only, then):
    presenter.set_manner(Manner(levels_only=levels_only))
    front.start(UNKNOWN_LEVELS)
    assert (front.game.scene, front.game.level_question.number) == ("level_to_ask", 1)
    presenter.send(commands.PutOffLevel(front.game.revision, 2, 1))
    assert front.game.scene == then
    presenter.live.play(moves.EndRound("Cy"), front.game.revision)
    presenter.send(commands.NextRound(front.game.revision))
    assert front.game.scene == "level_to_ask"


def test_the_referee_rests_in_a_pause_with_levels_only_and_while_the_camera_is_borrowed(presenter, front):
    def rests():
        front.catch_up()
        return presenter.snapshot.paused or presenter.snapshot.checking

    assert not rests()
    presenter.send(commands.SetPaused(front.game.revision, True))
    assert (rests(), front.game.scene, front.game.offers) == (True, "pause", ())
    presenter.pause(False)
    presenter.set_manner(Manner(levels_only=True))
    assert rests()
    presenter.set_manner(Manner())
    for borrowed, resting in ((True, True), (True, True), (False, True), (False, False)):
        presenter.borrow_camera(borrowed)
        assert rests() == resting


def test_a_reminder_that_every_phone_shows_addresses_nobody(presenter, front):
    ruling = Ruling(front.game.state, reminders=(Reminder(Piece.LEVEL_STONE, "Ben", 1, 2),))
    presenter.follow(replace(presenter.snapshot, ruling=ruling))
    assert front.game.notice.text == "The level stone of Ben belongs on level 2."


def test_the_status_says_whose_cards_lie_in_glare(presenter, front):
    front.start(CARDS + "\nseat Ann 1\nseat Ben 2")
    view = TableView(advice=(Advice(PictureFlaw.GLARE, seat=1),))
    presenter.follow(replace(presenter.snapshot, view=view, watching=True))
    assert front.game.status.text.startswith("Glare hides the cards before Ben.")
