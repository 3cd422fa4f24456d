"""Draws the things of a simulated table into any part of the camera's picture."""

import math

import cv2
import numpy as np

from companion.rules.cards import Card
from companion.sim.canvas import Picture, paste
from companion.sim.card_faces import print_face
from companion.sim.deck_design import DeckDesign
from companion.sim.dice import DiePose, draw_die
from companion.sim.die_looks import DieLook, random_die_look
from companion.sim.optics import add_glare
from companion.sim.other_cards import print_back, print_level_card
from companion.sim.overhead import Homography, Mount, matrix, near, project
from companion.sim.props import ARM_MM, PALM_MM, draw_arm, draw_glass
from companion.sim.rows import chance
from companion.sim.stones import STONE_PAINTS, StoneKind, draw_stone, random_kind, random_paint
from companion.sim.things import Die, FlatCard, Glare, Glass, OtherCard, PlacedArm, Stone, Thing
from companion.table.geometry import Point

Box = tuple[int, int, int, int]  # Left, top, right and bottom.

_DIE_MM = 16
_SHADOW = np.array([0.5, 0.7])  # Millimetres from a card, and ten times as far from an arm.
# How far each kind of thing and its shadow reach from its pose, in millimetres.
_REACH = {FlatCard: 60, Stone: 45, Die: 40, Glass: 65, Glare: 170}


class Painter:
    """Seed 0 gives plain stones and ivory dice. Any other gives those of some other box."""

    def __init__(self, design: DeckDesign, mount: Mount, px_per_mm: float, seed: int) -> None:
        self._design, self._mount, self._seed = design, mount, seed
        self._fineness = 1.5 * px_per_mm
        rng = chance(seed, "box")
        self.stone_kind = random_kind(rng, 17) if seed else StoneKind()
        self._paints = {name: random_paint(rng, name) for name in STONE_PAINTS} if seed else STONE_PAINTS
        self._die_look = random_die_look(rng) if seed else DieLook()
        self._glass = draw_glass(rng)
        self._cards: dict[Card | OtherCard, Picture] = {}
        self._arms: dict[int, Picture] = {}

    def box(self, thing: Thing, to_picture: Homography) -> Box:
        """All the pixels that drawing the thing may change."""
        if isinstance(thing, PlacedArm):
            corners = np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * np.add(ARM_MM, 70) - 35
            points = project(self._arm_map(thing, to_picture), corners)
        else:
            reach = _REACH[type(thing)] * np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
            points = project(to_picture, reach + thing.pose[:2])
        left, top, right, bottom = (int(n) for n in (*points.min(axis=0), *points.max(axis=0)))
        return left, top, right + 1, bottom + 1

    def draw(self, part: Picture, thing: Thing, to_part: Homography) -> None:
        local = near(to_part, thing.pose[:2])
        px_per_mm = math.sqrt(np.linalg.det(local[:, :2]))
        x, y = local @ (*thing.pose[:2], 1)
        lean = self._mount.lean(thing.pose)
        match thing:
            case FlatCard(pose, shows):
                sprite = self._card(shows)
                affine = local @ matrix(pose, 1 / self._fineness, _middle(sprite))
                paste(part, sprite, affine, tuple(_SHADOW * px_per_mm), 0.35)
            case Stone(pose, colour, stacked):
                paint, kind = self._paints[colour], self.stone_kind
                draw_stone(part, (x, y), px_per_mm, paint, kind, stacked=stacked, lean=lean, turn=pose.angle)
            case Die(pose, value):
                draw_die(part, value, DiePose((x, y), _DIE_MM * px_per_mm, pose.angle, lean), self._die_look)
            case Glass(pose):
                affine = local @ matrix(pose, 1, _middle(self._glass))
                paste(part, self._glass, affine, tuple(6 * _SHADOW * px_per_mm), 0.25)
            case Glare(_, radius, strength):
                add_glare(part, (x, y), radius * px_per_mm, strength)
            case PlacedArm(_, seat):
                if seat not in self._arms:
                    self._arms[seat] = _with_shadow(draw_arm(chance(self._seed, "arm", seat)))
                paste(part, self._arms[seat], self._arm_map(thing, to_part)[:2])

    def _arm_map(self, limb: PlacedArm, to_picture: Homography) -> Homography:
        local: Homography = np.vstack([near(to_picture, limb.pose[:2]), (0, 0, 1)])
        return local @ matrix(limb.pose, 1, PALM_MM)

    def _card(self, shows: Card | OtherCard) -> Picture:
        if shows not in self._cards:
            if isinstance(shows, OtherCard):
                sheet = (print_back if shows is OtherCard.BACK else print_level_card)(
                    self._design, self._fineness
                )
            else:
                sheet = print_face(self._design, shows, self._fineness)
            self._cards[shows] = sheet.sprite()
        return self._cards[shows]


def _middle(sprite: Picture) -> Point:
    return (sprite.shape[1] - 1) / 2, (sprite.shape[0] - 1) / 2


def _with_shadow(sprite: Picture) -> Picture:
    """Blurring a shadow as long as an arm in every frame would cost more than all the rest."""
    solid = sprite[..., 3].astype(np.float32) / 255
    shift = np.column_stack([np.eye(2), 10 * _SHADOW])
    shadow = 0.35 * cv2.GaussianBlur(cv2.warpAffine(solid, shift, solid.shape[::-1]), (0, 0), 5)
    alpha = solid + shadow * (1 - solid)
    colour = sprite[..., :3] * (solid / np.maximum(alpha, 1e-3))[..., None]
    return np.dstack([colour, 255 * alpha]).astype(np.uint8)
