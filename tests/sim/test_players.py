from collections import Counter
from itertools import islice, pairwise

import pytest
from msgspec.structs import replace

from benchmarks.whole_games import FAILURES, audit_game
from companion.rules.cards import KEEP_CARD, SWAP_CARD, TAKE_CARD
from companion.rules.editions import EDITIONS
from companion.rules.setup import Master
from companion.sim.events import EventKind, FoulKind
from companion.sim.fouls import RECIPES, possible_fouls
from companion.sim.pieces import whole_deck
from companion.sim.players import SimulatedGame
from companion.sim.setups import invented_setup


@pytest.mark.parametrize("edition", EDITIONS)
def test_the_engine_keeps_up_with_real_hands_through_whole_games(edition):
    total = Counter()
    for seed in range(24, 36):
        total.update(audit_game(edition, seed))
    assert {key: total[key] for key in FAILURES} == dict.fromkeys(FAILURES, 0)
    assert total["foul"] > 50
    assert (total["reshuffle"] and total["lapse"]) or edition != "board"


@pytest.mark.parametrize("foul", FoulKind, ids=lambda foul: foul.name)
def test_each_foul_comes_on_request_shows_on_the_table_and_is_put_right(foul):
    setups = (invented_setup(edition, 4) for edition in EDITIONS)
    game = SimulatedGame(next(setup for setup in setups if foul in possible_fouls(setup)))
    game.request_foul(foul)
    events = list(game)
    (at,) = (index for index, event in enumerate(events) if event.what is EventKind.FOUL)
    assert events[at].foul is foul
    assert isinstance(events[at].refusal, RECIPES[foul].refused_as)
    assert events[at].pieces != events[at - 1].pieces
    mended = next(event for event in events[at:] if event.what is EventKind.PUT_RIGHT).pieces
    assert (mended.groups, mended.towers) == (events[at - 1].pieces.groups, events[at - 1].pieces.towers)
    assert game.state.winner


def test_a_seed_gives_the_same_game_again():
    first, again, other = (
        list(islice(SimulatedGame(invented_setup("board", 3), seed), 200)) for seed in (1, 1, 2)
    )
    assert first == again != other


def test_the_decks_have_as_many_cards_as_the_boxes():
    assert [len(whole_deck(invented_setup(edition, 2))) for edition in EDITIONS] == [98, 101, 99]


def test_a_played_take_or_swap_goes_under_the_draw_pile():
    events = list(SimulatedGame(replace(invented_setup("cards", 3), master=list(Master)[1])))
    played = [
        (before, event)
        for before, event in pairwise(events)
        if event.what is EventKind.MASTER and event.move.card != KEEP_CARD
    ]
    assert {event.move.card for _, event in played} == {TAKE_CARD, SWAP_CARD}
    for before, event in played:
        assert event.pieces.draw == (event.move.card, *before.pieces.draw)
        assert event.pieces.piles[event.player] == (*before.pieces.piles[event.player], *event.move.swapped)
