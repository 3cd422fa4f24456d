"""English lines of every kind that names a card or a number, as the companion words them."""

from collections.abc import Iterator
from itertools import count, islice
from random import Random

from companion.live.snapshot import LiveSnapshot
from companion.presenter import events
from companion.presenter.event_texts import worded
from companion.presenter.situation import Situation
from companion.referee.ruling import Foul, Question, Remedy, RemedyKind, Ruling, Topic
from companion.rules import (
    Action,
    Card,
    check_level,
    faults,
    moves,
    new_game,
    parse_level,
    parse_script,
    refusals,
)
from companion.rules.cards import JOKER, NUMBER_CARDS
from companion.rules.state import Advance, RoundResult
from companion.voice.lines import line_for

NAMES = ("Ann", "Ben", "Maria", "Oliver", "Grandma", "Tom")


def sample_lines(number: int, seed: int) -> list[str]:
    state = new_game(parse_script(f"edition cards\nplayers {' '.join(NAMES)}").setup)
    situation = Situation(LiveSnapshot(ruling=Ruling(state)))
    lines = (line_for(worded(event, situation)) for event in _events(Random(seed)))
    return [line.text for line in islice(filter(None, lines), number)]


def _events(chance: Random) -> Iterator[events.Event]:
    for _round in count():
        name, other = chance.sample(NAMES, 2)
        first, second, third = (JOKER if chance.random() < 0.1 else c for c in chance.sample(NUMBER_CARDS, 3))
        level, dice = chance.randint(1, 6), chance.sample(range(1, 7), 2)
        reached = tuple(events.Reach(0, steps, chance.choice(list(Action))) for steps in dice)
        yield events.DiceRolled(name, (dice[0], dice[1]), reached)
        yield events.LevelLaid(name, chance.randint(1, 8), None)
        yield events.RoundEnded(RoundResult(1, name, (Advance(name, level, level + 2, 0),)))
        yield events.QuestionAsked(Question(Topic.WHO_ADDED, (), name, first))
        taking = Remedy(RemedyKind.TAKE_FROM_GROUP, name, (second,), other)
        yield events.FoulCalled(Foul(name, moves.Add(second, other, 0), refusals.NotLaid(name), (taking,)))
        taking = Remedy(RemedyKind.TAKE_FROM_PILE, name, (third,), other)
        yield events.FoulCalled(
            Foul(name, moves.Discard((third,)), refusals.OutOfTurn(other, name), (taking,))
        )
        yield from _wrong_level(chance, name)


def _wrong_level(chance: Random, name: str) -> Iterator[events.Event]:
    card, stray = chance.sample([card for card in NUMBER_CARDS if (card.number or 0) < 14], 2)
    is_run = chance.random() < 0.5
    group = (card, Card(card.colour, (card.number or 0) + is_run), stray)
    fault = check_level(parse_level("run3" if is_run else "set3"), [group])
    if isinstance(fault, faults.LevelFault):
        yield events.FoulCalled(Foul(name, moves.Lay((group,)), fault, ()))
