"""Gives each thing in a scene its place on the table."""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from companion.rules.cards import JOKER, NUMBER_CARDS, SKIP, Card
from companion.rules.setup import STONE_COLOURS
from companion.sim.arrangements import Pose
from companion.sim.board_plan import BoardPlan
from companion.sim.deck_design import DeckDesign
from companion.sim.rows import askew, chance, lay_row
from companion.sim.scene import Arm, Scene, SpotKind, TableSpot
from companion.sim.seating import SEAT_DEPTH_MM, Seating, on_board
from companion.sim.stones import spots_on
from companion.sim.things import Die, FlatCard, Glare, Glass, OtherCard, PlacedArm, Stone, Thing
from companion.table.layout import Field

_PILE_CARDS_DRAWN = 5  # Those further down are covered.
_NUDGE_MM = 20
_DIE_CLEARANCE_MM = 16
_SHOULDER_MM = 330  # Behind the middle of a seat.
_FINGERS_MM = 75  # From the palm to what the fingers hold.


@dataclass(frozen=True)
class ScenePlacer:
    seating: Seating
    board: BoardPlan | None
    design: DeckDesign
    stone_radius: float
    seed: int

    def things(self, scene: Scene) -> list[Thing]:
        """From the lowest to the highest."""
        things: list[Thing] = [*self._middle(scene)]
        for seat in range(len(scene.seats)):
            things += self._level_card(scene, seat)
            things += self._pile(scene, seat)
            things += [card for cards in self._row(scene, seat) for card in cards]
        things += self._stones(scene)
        things += [Die(pose, value) for pose, value in zip(self._dice(scene), scene.dice, strict=False)]
        things += [Glass(self.locate(scene, spot)) for spot in scene.glasses]
        things += [Glare(self.locate(scene, spot), 42, 2.2) for spot in scene.glare]
        things += [Glare(self.locate(scene, spot), 65, 0.5) for spot in scene.sheen]
        return things + [thing for arm in scene.arms for thing in self.arm(scene, arm)]

    def board_pose(self, scene: Scene) -> Pose:
        turned = Pose(0, 0, math.pi * scene.board_turned)
        if not scene.board_nudges:
            return turned
        # From side to side, since the seats leave the board little room otherwise.
        rng, side = chance(self.seed, "nudge", scene.board_nudges), (-1) ** scene.board_nudges
        shift = side * _NUDGE_MM * rng.uniform(0.6, 1)
        return Pose(shift, rng.uniform(-5, 5), rng.uniform(-0.025, 0.025)).then(turned)

    def locate(self, scene: Scene, spot: TableSpot) -> Pose:
        mat = self.seating.mats[spot.seat]
        match spot.where:
            case SpotKind.GROUP:
                row = self._row(scene, spot.seat)
                return row[spot.index][len(row[spot.index]) // 2].pose if spot.index < len(row) else mat.pose
            case SpotKind.PILE:
                return self._pile_pose(scene, spot.seat)
            case SpotKind.SEAT:
                return mat.pose.then(Pose(mat.right - 50, SEAT_DEPTH_MM / 4))
            case SpotKind.DICE:
                return self._dice(scene)[spot.index]
            case SpotKind.FIELD if self.board:
                return self._on_field(scene, self.board.track[spot.index].at)
            case _:
                return self._draw_pose(scene)

    def _row(self, scene: Scene, seat: int) -> list[list[FlatCard]]:
        return lay_row(
            scene.seats[seat], self.seating.mats[seat], self.design, (self.seed, seat, scene.round)
        )

    def _level_card(self, scene: Scene, seat: int) -> list[FlatCard]:
        level = scene.seats[seat].level
        if level is None:
            return []
        pose = self.seating.mats[seat].level_card.then(askew(chance(self.seed, seat, "level"), 2, 0.03))
        indicator = pose.then(Pose(-self.design.width - 4, (min(level, 8) - 4.5) * 8))
        return [FlatCard(pose, OtherCard.LEVEL_CARD), FlatCard(indicator, OtherCard.BACK)]

    def _pile_pose(self, scene: Scene, seat: int) -> Pose:
        if self.board:
            printed = self.board.discards[self.seating.printed_piles[seat]]
            return self.board_pose(scene).then(on_board(self.board, printed))
        rng = chance(self.seed, "pile", seat, scene.round)
        return self.seating.pile_before(seat, rng.random()).then(askew(rng, 6, 0.1))

    def _pile(self, scene: Scene, seat: int) -> list[FlatCard]:
        pose = self._pile_pose(scene, seat)
        return [
            FlatCard(
                pose.then(askew(chance(self.seed, str(lying.card), lying.throw), 3, 0.09)), lying.card.plain
            )
            for lying in scene.seats[seat].pile[-_PILE_CARDS_DRAWN:]
        ]

    def _draw_pose(self, scene: Scene) -> Pose:
        if self.board:
            return self.board_pose(scene).then(on_board(self.board, self.board.draw))
        return askew(chance(self.seed, "draw", scene.round), 6, 0.1)

    def _middle(self, scene: Scene) -> Iterator[FlatCard]:
        rng, draw = chance(self.seed, "middle", scene.round), self._draw_pose(scene)
        stack = [draw.then(askew(rng, 1, 0.015)) for _ in range(4)]
        if scene.draw:
            yield from (FlatCard(pose, OtherCard.BACK) for pose in stack[:-1])
        if scene.skip_on_draw:
            yield FlatCard(stack[-1], SKIP)
        if self.board:
            jokers = self.board_pose(scene).then(on_board(self.board, self.board.jokers))
            for i in range(scene.jokers)[-3:]:
                yield FlatCard(jokers.then(askew(chance(self.seed, "joker", i), 1.2, 0.02)), JOKER)
        if scene.swept:
            for i in rng.permutation(len(NUMBER_CARDS))[:16]:
                shows: Card | OtherCard = NUMBER_CARDS[i] if rng.random() < 0.4 else OtherCard.BACK
                yield FlatCard(draw.then(askew(rng, 14, 0.9)), shows)

    def _on_field(self, scene: Scene, at: tuple[float, float]) -> Pose:
        width, height = self.board.size if self.board else (0, 0)
        return self.board_pose(scene).then(Pose(at[0] - width / 2, at[1] - height / 2))

    def _stones(self, scene: Scene) -> Iterator[Stone]:
        if not self.board:
            return
        standing: dict[Field, list[tuple[str, int]]] = defaultdict(list)
        for colour, fields in scene.track.items():
            for field in set(fields):
                standing[self.board.track[field]].append((colour, 2 if len(set(fields)) == 1 else 1))
        for colour, level in scene.levels.items():
            standing[self.board.levels[level - 1]].append((colour, 1))
        for place, stones in standing.items():
            stones.sort(key=lambda stone: STONE_COLOURS.index(stone[0]))
            spots = spots_on(place, len(stones), self.stone_radius, turn=place.at[0])
            for (colour, stacked), (x, y) in zip(stones, spots.tolist(), strict=True):
                slip = askew(chance(self.seed, colour, place.at), 2 if len(stones) == 1 else 0.2, 1)
                yield Stone(self._on_field(scene, (x, y)).then(slip), colour, stacked)

    def _dice(self, scene: Scene) -> list[Pose]:
        """Two places on the board that are clear of fields, piles and each other."""
        if not self.board:
            return [Pose(-90, 90), Pose(-60, 110)]
        plan, rng = self.board, chance(self.seed, "dice", scene.rolls)
        taken = [(field.at, field.radius) for field in plan.track + plan.levels]
        taken += [(pile.at, 55) for pile in (*plan.discards, plan.draw, plan.jokers)]
        poses: list[Pose] = []
        while len(poses) < 2:
            at = (rng.uniform(20, plan.size[0] - 20), rng.uniform(20, plan.size[1] - 20))
            if all(math.dist(at, other) > radius + _DIE_CLEARANCE_MM for other, radius in taken):
                poses.append(self._on_field(scene, at).then(Pose(0, 0, rng.uniform(0, math.tau))))
                taken.append((at, _DIE_CLEARANCE_MM))
        return poses

    def arm(self, scene: Scene, arm: Arm) -> Iterator[Thing]:
        target = self.locate(scene, arm.over)
        shoulder = self.seating.mats[arm.seat].pose.then(Pose(170, _SHOULDER_MM))
        angle = math.atan2(target.x - shoulder.x, shoulder.y - target.y)
        way = math.dist(target[:2], shoulder[:2])
        palm = Pose(target.x, target.y, angle).then(Pose(0, 15 + (1 - arm.reach) * way))
        for i, card in enumerate(arm.holding):
            spread = Pose(0, 20 - _FINGERS_MM, 0.3 * (i - (len(arm.holding) - 1) / 2))
            yield FlatCard(palm.then(spread).then(Pose(0, -50)), card.plain)
        yield PlacedArm(palm, arm.seat)
