"""Films a simulated table. Only what changed since the last picture is drawn again."""

from dataclasses import dataclass
from itertools import count

import cv2
import numpy as np

from companion.rules.cards import Card
from companion.sim.arrangements import Pose
from companion.sim.board import InventedBoard, default_board, random_board
from companion.sim.board_plan import INVENTED_TRACK, random_plan
from companion.sim.canvas import Picture
from companion.sim.deck_design import CLASSIC, DeckDesign
from companion.sim.overhead import BLOCK_PX, Homography, Mount, Sensor, matrix, near, project
from companion.sim.painter import Box, Painter
from companion.sim.placing import ScenePlacer
from companion.sim.rows import chance
from companion.sim.scene import Arm, Scene, TableSpot
from companion.sim.seating import BOARD_DEPTH_MM, seat_players
from companion.sim.surfaces import random_surface, wood
from companion.sim.things import FlatCard, Glare, Thing
from companion.table.geometry import Point
from companion.table.layout import ActionName, Places, TableProfile

_WIDEST_BOARD_MM = 780
_SURFACE_PX_PER_MM = 0.8
_TILE_PX = 8 * BLOCK_PX


@dataclass(frozen=True)
class Setup:
    """Seed 0 is the demo's board on a wooden table. Other seeds invent a board, a table and their light.

    `size` is the camera's: five or six seats need about 3200 x 1800 pixels, and fewer 2400 x 1800.
    `actions` are those of the demo's board.
    """

    seats: int = 4
    board: bool = True
    seed: int = 0
    size: tuple[int, int] = (2400, 1800)
    design: DeckDesign = CLASSIC
    actions: tuple[ActionName, ...] | None = None


class Studio:
    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        seating = seat_players(setup.seats)
        self._mount = Mount(seating.size, setup.size, chance(setup.seed, "mount"))
        self._sensor = Sensor(setup.size, chance(setup.seed, "sensor"))
        self._to_picture = self._mount.to_picture()
        px_per_mm = float(np.sqrt(np.linalg.det(near(self._to_picture, (0, 0))[:, :2])))
        self._painter = Painter(setup.design, self._mount, px_per_mm, setup.seed)
        self._board = _invent_board(setup, px_per_mm) if setup.board else None
        plan = self._board.plan if self._board else None
        self._placer = ScenePlacer(
            seating, plan, setup.design, self._painter.stone_kind.radius_mm, setup.seed
        )
        self.places: Places = seating.places(plan).moved(self._pixel)

        rng = chance(setup.seed, "surface")
        columns, rows = (round((side + 400) * _SURFACE_PX_PER_MM) for side in seating.size)
        self._surface = random_surface(rng, rows, columns) if setup.seed else wood(rng, rows, columns)
        self._bare = np.zeros((*setup.size[::-1], 3), np.uint8)
        self._picture = self._bare.copy()
        self._drawn: dict[Thing, Box] = {}
        self._fixed: tuple[Pose, int] | None = None
        self._lamp = False

    def empty(self) -> Picture:
        """The table without pieces, as an owner photographs it for teaching."""
        return self.picture(Scene(draw=False)).copy()

    def profile(self, name: str = "simulated") -> TableProfile:
        _, reference = cv2.imencode(".jpg", self.empty(), [cv2.IMWRITE_JPEG_QUALITY, 90])
        return TableProfile(
            name=name, reference=reference.tobytes(), size=self.setup.size, places=self.places
        )

    def locate(self, scene: Scene, spot: TableSpot) -> Point:
        """Where a spot is in the scene's picture."""
        x, y = project(self._mount.to_picture(scene.camera_nudges), self._placer.locate(scene, spot)[:2])[0]
        return float(x), float(y)

    def cards(self, scene: Scene) -> list[tuple[Card, Point]]:
        """The middle of each face-up card in the scene's picture, from the lowest to the highest."""
        to_picture = self._mount.to_picture(scene.camera_nudges)
        flat = [thing for thing in self._placer.things(scene) if isinstance(thing, FlatCard)]
        middles = project(to_picture, [card.pose[:2] for card in flat]).tolist() if flat else []
        return [
            (c.shows, (x, y)) for c, (x, y) in zip(flat, middles, strict=True) if isinstance(c.shows, Card)
        ]

    def draw_arm(self, small: Picture, scene: Scene, arm: Arm) -> None:
        """Draws an arm into a small copy of the scene's picture, at far less cost than a new picture."""
        to_small = matrix(Pose(0, 0), small.shape[1] / self.setup.size[0]) @ self._to_picture
        for thing in self._placer.arm(scene, arm):
            self._painter.draw(small, thing, to_small)

    def picture(self, scene: Scene) -> Picture:
        """The same array every time: copy what is to be kept."""
        fixed = (self._placer.board_pose(scene), scene.camera_nudges)
        everything = fixed != self._fixed or scene.lamp != self._lamp
        if fixed != self._fixed:
            self._place_board_and_camera(*fixed)
        if scene.lamp != self._lamp:
            self._sensor.switch(scene.lamp)
        self._fixed, self._lamp = fixed, scene.lamp

        before = self._drawn
        self._drawn = {
            thing: self._painter.box(thing, self._to_picture) for thing in self._placer.things(scene)
        }
        changed = [(before | self._drawn)[thing] for thing in before.keys() ^ self._drawn.keys()]
        for box in self._parts([(0, 0, *self.setup.size)] if everything else changed):
            self._redraw(box)
        return self._picture

    def _pixel(self, point: Point) -> Point:
        x, y = project(self._to_picture, point)[0]
        return float(x), float(y)

    def _place_board_and_camera(self, board_pose: Pose, camera_nudges: int) -> None:
        self._to_picture = self._mount.to_picture(camera_nudges)
        self._lay(self._surface, Pose(0, 0), _SURFACE_PX_PER_MM, cv2.BORDER_REFLECT)
        if self._board:
            self._lay(self._board.picture, board_pose, self._board.px_per_mm, cv2.BORDER_TRANSPARENT)

    def _lay(self, sheet: Picture, pose: Pose, px_per_mm: float, border: int) -> None:
        middle = (sheet.shape[1] / 2, sheet.shape[0] / 2)
        warp = self._to_picture @ matrix(pose, 1 / px_per_mm, middle)
        cv2.warpPerspective(sheet, warp, self.setup.size, self._bare, borderMode=border)

    def _parts(self, boxes: list[Box]) -> list[Box]:
        """Few boxes of whole tiles that cover the given ones."""
        width, height = self.setup.size
        tiles = np.zeros((-(-height // _TILE_PX), -(-width // _TILE_PX)), np.uint8)
        for box in boxes:
            left, top, right, bottom = np.maximum(np.add(box, (0, 0, _TILE_PX, _TILE_PX)), 0) // _TILE_PX
            tiles[top:bottom, left:right] = 1
        patches = cv2.connectedComponentsWithStats(tiles, connectivity=4)[2][1:, :4] * _TILE_PX
        return [(x, y, min(x + w, width), min(y + h, height)) for x, y, w, h in patches.tolist()]

    def _redraw(self, box: Box) -> None:
        left, top, right, bottom = box
        # Blur and JPEG reach a little beyond a part.
        x, y = max(left - BLOCK_PX, 0), max(top - BLOCK_PX, 0)
        part = self._bare[y : bottom + BLOCK_PX, x : right + BLOCK_PX].copy()
        to_part: Homography = matrix(Pose(-x, -y)) @ self._to_picture
        things = [
            t for t, (a, b, c, d) in self._drawn.items() if a < right and b < bottom and c > left and d > top
        ]
        for thing in things:
            if not isinstance(thing, Glare):
                self._painter.draw(part, thing, to_part)
        part = self._sensor.light(part, x, y)
        for thing in things:
            if isinstance(thing, Glare):
                self._painter.draw(part, thing, to_part)
        recorded = self._sensor.record(part)
        self._picture[top:bottom, left:right] = recorded[top - y : bottom - y, left - x : right - x]


def _invent_board(setup: Setup, px_per_mm: float) -> InventedBoard:
    if not setup.seed or setup.actions:
        return default_board(px_per_mm, setup.actions or INVENTED_TRACK)

    def fits(attempt: int) -> bool:
        width, depth = random_plan(chance(setup.seed, "board", attempt)).size
        return width <= _WIDEST_BOARD_MM and depth <= BOARD_DEPTH_MM

    return random_board(chance(setup.seed, "board", next(filter(fits, count()))), px_per_mm)
