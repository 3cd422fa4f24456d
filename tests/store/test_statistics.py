import csv
import io

import pytest
from msgspec.structs import replace

from companion.rules import Entrant, Setup
from companion.store.games import GameStore, StoreTroubleKind
from companion.store.people import People, with_players_of
from companion.store.spreadsheets import games_csv, people_csv
from companion.store.statistics import person_statistics, player_results
from companion.store.story import story_of
from tests.store.test_games import with_a_zeroed_end
from tests.store.test_people import saved_game


def won_by(store, winner, players="Ann Ben", rounds=1):
    idle = "endround; " * (rounds - 1)
    return saved_game(
        store, f"players {players}; goal 4; start {winner} level 3; {idle}endround out {winner}"
    )


def statistics(store, people=None):
    return {each.name: each for each in person_statistics(player_results(store, people or People()))}


def test_games_wins_and_records():
    store = GameStore()
    for winner, rounds in (("Ann", 3), ("Ben", 1), ("Ann", 2)):
        won_by(store, winner, rounds=rounds)
    saved_game(store, "players ANN Cy; endround out Cy")
    won_by(store, "Ann", rounds=5)
    ann, ben, cy = statistics(store).values()
    assert (ann.name, ann.games, ann.finished, ann.wins) == ("Ann", 5, 4, 3)
    assert (ann.highest_level, ann.fastest_win, ann.wins_in_a_row) == (4, 2, 2)
    assert (ben.games, ben.wins, cy.games, cy.wins, cy.highest_level, cy.fastest_win) == (4, 1, 1, 0, 3, None)


def test_a_win_that_was_undone_does_not_count():
    store = GameStore()
    won_by(store, "Ann").undo()
    assert statistics(store)["Ann"].wins == 0


def test_who_joined_or_left_has_played():
    store = GameStore()
    saved_game(store, "players Ann Ben Cy; join Dora after Ann; join Ed after Ann; leave Cy; leave Ed")
    saved_game(store, "players Ann Ben Cy; leave Cy; join cy after Ann")
    games = {name: each.games for name, each in statistics(store).items()}
    assert games == {"Ann": 2, "Ben": 2, "cy": 2, "Dora": 1, "Ed": 1}


def test_two_at_one_table_are_two_people():
    store = GameStore()
    store.start(Setup("cards", (Entrant("Mia"), Entrant("Mia "))))
    assert [each.games for each in statistics(store).values()] == [1, 1]


def test_wins_follow_a_new_name():
    store = GameStore()
    won_by(store, "Ann")
    people = with_players_of(People(), store)
    people = people.replacing(people.find("Ann"), replace(people.find("Ann"), name="Anna"))
    won_by(store, "Anna", "Anna Ann")
    found = {name: (each.games, each.wins) for name, each in statistics(store, people).items()}
    assert found == {"Anna": (2, 2), "Ann": (1, 0), "Ben": (1, 0)}


RISKY = [
    "=1+1",
    "+49 30",
    "-Ann",
    "@SUM(A1)",
    " =1",
    "\u200b=2",
    "\uff1d3",
    "007",
    "1/2",
    "TRUE",
    "Jan 2",
    "'t Hart",
]
PLAIN = ["Zoë", 'Bo "B", Jr', "x;=1+1", "Jan", "Player 1", "Mary-Lou", "😀"]


@pytest.mark.parametrize("separator", ",;")
def test_names_stay_text_in_a_spreadsheet(separator):
    store = GameStore()
    for name in RISKY + PLAIN:
        store.start(Setup("cards", (Entrant(name), Entrant("Other"))))
    results = [each for each in player_results(store, People())[::-1] if each.name != "Other"]
    text = games_csv(results, separator)
    rows = list(csv.DictReader(io.StringIO(text), delimiter=separator))
    assert [row["name"] for row in rows] == [f"'{name}" for name in RISKY] + PLAIN
    for written in (text, people_csv(person_statistics(results), separator)):
        for expected in ",;":
            cells = (cell for row in csv.reader(io.StringIO(written), delimiter=expected) for cell in row)
            assert not [cell for cell in cells if cell.strip().startswith(tuple("=+-@"))]


def test_the_story_has_every_climb_and_who_went_out():
    game = saved_game(
        GameStore(),
        "players Ann Ben Cy; goal 4; start Ben level 2; endround out Ann laid Cy; leave Cy;"
        "join Dora after Ann; endround laid Dora; set level Ben 3; endround out Ben",
    )
    story = story_of(game.state, game.now.entries)
    assert [result.out for result in story.rounds] == ["Ann", None, "Ben"]
    assert [(each.name, each.steps, each.times_out, each.left) for each in story.climbs] == [
        ("Ben", ((0, 2), (1, 2), (2, 2), (2, 3), (3, 9)), 1, False),
        ("Ann", ((0, 1), (1, 3), (2, 3), (3, 3)), 1, False),
        ("Dora", ((1, 1), (2, 2), (3, 2)), 0, False),
        ("Cy", ((0, 1), (1, 2)), 0, True),
    ]


def test_a_store_that_opens_without_reading_the_moves_mends_them_when_they_are_read():
    first, _ = with_a_zeroed_end()
    store = GameStore(check_moves=False)
    assert store.trouble is None
    assert store.resume().id == 2
    assert (store.trouble.kind, store.open(first.id).now) == (StoreTroubleKind.SET_ASIDE, first.now)
