"""What people do at a table besides playing: resting arms, glasses, tidying, and knocking things."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random

from companion.rules.cards import NUMBER_CARDS
from companion.sim.scene import Arm, LaidGroup, Lie, Scene, SpotKind, TableSpot

_WRAPPED_FROM = 7


@dataclass(frozen=True, slots=True)
class Habits:
    """The chance of each thing when there is occasion for it. From `resting_arm` on, that is each turn."""

    dice_out_of_view: float = 0.08
    die_still_rolling: float = 0.1
    two_stone_step: float = 0.5
    card_by_card: float = 0.5
    card_taken_back: float = 0.15
    one_by_one_swap: float = 0.5
    # The next player draws before the table has come to rest.
    hurry: float = 0.08
    stone_forgotten: float = 0.1
    resting_arm: float = 0.08
    forearm: float = 0.1
    cards_passing: float = 0.04
    glass: float = 0.02
    glare: float = 0.01
    slide: float = 0.05
    square_up: float = 0.02
    wrap: float = 0.1
    lamp: float = 0.005
    board_nudge: float = 0.01
    board_turn: float = 0.001
    camera_nudge: float = 0.003


def between_turns(scene: Scene, habits: Habits, random: Random) -> Iterator[tuple[Scene, float]]:
    """Each scene that the table goes through, and for how many seconds."""
    for doing in (_covering, _tidying, _knocking):
        steps = list(doing(scene, habits, random))
        yield from steps
        scene = steps[-1][0] if steps else scene


def _groups(scene: Scene) -> list[TableSpot]:
    return [
        TableSpot(SpotKind.GROUP, n, index)
        for n, seat in enumerate(scene.seats)
        for index in range(len(seat.groups))
    ]


def _covering(scene: Scene, habits: Habits, random: Random) -> Iterator[tuple[Scene, float]]:
    seats = [number for number, seat in enumerate(scene.seats) if seat.level is not None]
    spots = [*_groups(scene), *(TableSpot(SpotKind.PILE, seat) for seat in seats)]
    spots += [TableSpot(SpotKind.DICE)] if scene.dice else []

    def does(chance: float) -> bool:
        return random.random() < chance

    if (scene.glasses or scene.glare) and does(0.5):
        yield (scene := replace(scene, glasses=(), glare=())), 1
    if does(habits.forearm):
        arms = () if scene.arms else (Arm(seat := random.choice(seats), TableSpot(SpotKind.SEAT, seat)),)
        yield (scene := replace(scene, arms=arms)), 1
    for chance, holding in ((habits.resting_arm, 0), (habits.cards_passing, 4)):
        if does(chance):
            arm = Arm(random.choice(seats), random.choice(spots), tuple(random.sample(NUMBER_CARDS, holding)))
            yield replace(scene, arms=(*scene.arms, arm)), 0 if holding else random.choice((2, 10))
            yield scene, 1
    if does(habits.glass):
        yield (scene := replace(scene, glasses=(random.choice(spots),))), 1
    if does(habits.glare):
        yield replace(scene, glare=(random.choice(spots),)), 1


def _tidying(scene: Scene, habits: Habits, random: Random) -> Iterator[tuple[Scene, float]]:
    groups = _groups(scene)
    for chance, lie in ((habits.slide, None), (habits.square_up, Lie.SQUARED), (habits.wrap, Lie.WRAPPED)):
        if groups and random.random() < chance:
            spot = random.choice(groups)
            group = scene.seats[spot.seat].groups[spot.index]
            if lie is not Lie.WRAPPED or len(group.cards) >= _WRAPPED_FROM:
                moved = replace(group, lie=lie or group.lie, slides=group.slides + 1)
                yield (scene := with_group(scene, spot, moved)), 1


def _knocking(scene: Scene, habits: Habits, random: Random) -> Iterator[tuple[Scene, float]]:
    if random.random() < habits.lamp:
        yield (scene := replace(scene, lamp=not scene.lamp)), 2
    if scene.track and random.random() < habits.board_nudge:
        yield (scene := replace(scene, board_nudges=scene.board_nudges + 1)), 2
    if scene.track and random.random() < habits.board_turn:
        yield (scene := replace(scene, board_turned=not scene.board_turned)), 2
    if random.random() < habits.camera_nudge:
        yield replace(scene, camera_nudges=scene.camera_nudges + 1), 2


def with_group(scene: Scene, spot: TableSpot, group: LaidGroup) -> Scene:
    seat = scene.seats[spot.seat]
    changed = replace(seat, groups=(*seat.groups[: spot.index], group, *seat.groups[spot.index + 1 :]))
    return replace(scene, seats=(*scene.seats[: spot.seat], changed, *scene.seats[spot.seat + 1 :]))
