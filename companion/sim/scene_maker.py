"""Turns a simulated game into the scenes that a camera above the table would see, step by step."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import count
from random import Random

from companion.rules import moves
from companion.rules.cards import SKIP, Card
from companion.rules.groups import meanings
from companion.rules.levels import Kind
from companion.rules.setup import Setup
from companion.rules.state import State
from companion.rules.track import fields_reached
from companion.sim.events import TURN_ENDS, Event, EventKind, FoulKind
from companion.sim.habits import Habits, between_turns
from companion.sim.pieces import Cards, Pieces
from companion.sim.players import SimulatedGame
from companion.sim.scene import Arm, LaidGroup, Lie, PileCard, Scene, SeatScene, SpotKind, TableSpot

USUAL = Habits()
# A player who has added the last card waits for the others to say something.
_PUZZLED_SECONDS = 30


@dataclass(frozen=True, slots=True)
class Shot:
    """An arm from `seat` brings the scene about, and it lasts `seconds`: with 0, it never comes to rest.

    `event` is the step of the game that the scene completes, if any.
    """

    scene: Scene
    seat: int
    seconds: float
    event: Event | None = None


class SceneMaker:
    """Iterating plays the game. Every player of `setup` needs a seat, among the table's `seats`."""

    def __init__(self, setup: Setup, seed: int = 0, seats: int | None = None, habits: Habits = USUAL) -> None:
        self.game = SimulatedGame(setup, seed)
        self._random, self._habits = Random(f"director {seed}"), habits
        self._seats = {each.name: (each.seat or 1) - 1 for each in setup.players}
        self._colours = {each.name: each.colour for each in setup.players if each.colour}
        self._throws = count(1)
        self._state = self.game.state
        self._scene = self._levelled(
            Scene(seats=(SeatScene(),) * (seats or max(self._seats.values()) + 1), draw=False), self._state
        )
        self._shots = self._film()

    def __iter__(self) -> Iterator[Shot]:
        return self._shots

    def request_foul(self, *kinds: FoulKind) -> None:
        self.game.request_foul(*kinds)

    def _does(self, chance: float) -> bool:
        return self._random.random() < chance

    def _film(self) -> Iterator[Shot]:
        for event in self.game:
            seat = self._seats[event.player]
            *steps, (last, seconds) = self._steps(event)
            for scene, pause in steps:
                yield Shot(scene, seat, pause)
            self._scene = last
            goes_on = event.state.round == self._state.round and not event.state.winner and not event.foul
            if event.what in TURN_ENDS and goes_on and self._does(self._habits.hurry):
                yield Shot(last, seat, 0, event)
            else:
                yield Shot(last, seat, seconds, event)
                if event.what in TURN_ENDS and goes_on:
                    yield from self._idling(event.state, seat)
            self._state = event.state
        yield Shot(replace(self._scene, glasses=(), glare=()), 0, _PUZZLED_SECONDS)

    def _idling(self, state: State, seat: int) -> Iterator[Shot]:
        if (reminded := self._levelled(self._scene, state)) != self._scene:
            self._scene = reminded
            yield Shot(reminded, seat, 1)
        for scene, seconds in between_turns(self._scene, self._habits, self._random):
            self._scene = scene
            yield Shot(scene, seat, seconds)

    def _steps(self, event: Event) -> Iterator[tuple[Scene, float]]:
        """The scenes of one step of the game. The last one shows it complete."""
        before, seat, random = self._scene, self._seats[event.player], self._random
        if event.what in (EventKind.FOUL, EventKind.SWEEP) and (before.glasses or before.glare):
            yield (before := replace(before, glasses=(), glare=())), 1
        after, pause = self._staged(before, event.pieces), random.uniform(1.5, 4)
        if event.what is EventKind.ROLL:
            after = replace(after, dice=event.pieces.dice, rolls=before.rolls + 1)
            if self._does(self._habits.dice_out_of_view):
                after = replace(after, dice=())
            elif self._does(self._habits.die_still_rolling):
                yield replace(after, dice=after.dice[:1]), 1
        elif event.what is EventKind.MOVE and self._does(self._habits.two_stone_step):
            state, colour = self._state, self._colours[event.player]
            both = fields_reached(state.current.field or 0, state.dice, state.taken_fields)
            yield replace(before, track={**before.track, colour: both}), pause
        elif event.what is EventKind.DRAW:
            yield replace(before, arms=(*before.arms, Arm(seat, TableSpot(SpotKind.DRAW)))), 0
        elif event.what is EventKind.SWAP and isinstance(event.move, moves.Swap):
            pile = after.seats[seat].pile
            for held in (
                range(len(event.move.cards) - 1, 0, -1) if self._does(self._habits.one_by_one_swap) else ()
            ):
                yield _with_seat(before, seat, replace(before.seats[seat], pile=pile[:-held])), 1
        elif event.what is EventKind.LAY:
            yield from self._laying(
                before, seat, event.pieces.groups[event.player], event.pieces.hands[event.player]
            )
        elif event.what is EventKind.SWEEP:
            yield replace(after, swept=True), pause
            yield after, pause
            after = self._moving_up(after, event.state)
        elif event.what is EventKind.DEAL:
            after = replace(after, round=event.state.round)
        yield (
            after,
            _PUZZLED_SECONDS if event.what is EventKind.FOUL and event.foul is FoulKind.NO_DISCARD else pause,
        )

    def _laying(
        self, scene: Scene, seat: int, groups: tuple[Cards, ...], hand: Cards
    ) -> Iterator[tuple[Scene, float]]:
        singly = self._does(self._habits.card_by_card)
        for number, cards in enumerate(groups):
            partly = [cards[:size] for size in range(1, len(cards)) if singly]
            if hand and partly and hand[0].is_number and self._does(self._habits.card_taken_back):
                # A card that fits would complete the level, and with the last level win the game.
                fits = any(meanings((*partly[-1], hand[0]), kind) for kind in Kind)
                partly += [] if fits else [(*partly[-1], hand[0]), partly[-1]]
            for row in partly if number == len(groups) - 1 else [*partly, cards]:
                laid = tuple(LaidGroup(each) for each in (*groups[:number], row))
                yield (
                    _with_seat(scene, seat, replace(scene.seats[seat], groups=laid)),
                    self._random.uniform(1, 3),
                )

    def _moving_up(self, scene: Scene, state: State) -> Scene:
        moved = self._levelled(scene, state)
        if scene.levels and self._does(self._habits.stone_forgotten):
            colour = self._random.choice(sorted(scene.levels))
            return replace(moved, levels={**moved.levels, colour: scene.levels[colour]})
        return moved

    def _levelled(self, scene: Scene, state: State) -> Scene:
        for player in state.players:
            seat = self._seats[player.name]
            scene = _with_seat(scene, seat, replace(scene.seats[seat], level=min(player.level, 8)))
        return replace(scene, levels={each.colour: each.level for each in state.players if each.colour})

    def _staged(self, scene: Scene, pieces: Pieces) -> Scene:
        """The scene with the pieces where they are now. What has not changed lies as it did."""
        for name, number in self._seats.items():
            seat, lying = scene.seats[number], list(pieces.before[name])
            if skip := SKIP in lying:
                lying.remove(SKIP)
            groups = tuple(
                _changed(seat.groups[index], cards) if index < len(seat.groups) else LaidGroup(cards)
                for index, cards in enumerate(pieces.groups[name])
            )
            pile = self._piled(seat.pile, pieces.piles[name])
            scene = _with_seat(
                scene, number, SeatScene(seat.level, groups, pile, skip, (*lying, *pieces.shown[name]))
            )
        return replace(
            scene,
            draw=bool(pieces.draw or pieces.spent),
            skip_on_draw=bool(pieces.spent) and not pieces.draw,
            jokers=len(pieces.jokers),
            track={colour: (pieces.towers[name],) for name, colour in self._colours.items()},
        )

    def _piled(self, old: tuple[PileCard, ...], cards: tuple[Card, ...]) -> tuple[PileCard, ...]:
        if len(cards) == 1 and len(old) > 1 and old[-1].card == cards[0] != old[0].card:
            return old[-1:]  # A reshuffle leaves the top card as it lies.
        same = next(
            (n for n, (was, card) in enumerate(zip(old, cards, strict=False)) if was.card != card), len(old)
        )
        return (*old[: min(same, len(cards))], *(PileCard(card, next(self._throws)) for card in cards[same:]))


def _changed(group: LaidGroup, cards: Cards) -> LaidGroup:
    """A squared-up group takes a card on top. For any other change, it is spread out again."""
    spread = group.lie is Lie.SQUARED and group.cards not in (cards, cards[:-1])
    return replace(group, cards=cards, lie=Lie.SPREAD if spread else group.lie)


def _with_seat(scene: Scene, number: int, seat: SeatScene) -> Scene:
    return replace(scene, seats=(*scene.seats[:number], seat, *scene.seats[number + 1 :]))
