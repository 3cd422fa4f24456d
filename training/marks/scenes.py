"""Small random scenes of cards, with the truth about every mark in them."""

import math

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from companion.rules.cards import JOKER, SKIP, Card, Face
from companion.sim.arrangements import Arrangement, Pose, arrange
from companion.sim.canvas import Picture, paste, placement, random_colour
from companion.sim.card_faces import PrintedMark, Sheet, print_face
from companion.sim.deck_design import DeckDesign, FaceStyle
from companion.sim.lettering import Finish
from companion.sim.optics import add_glare, photograph
from companion.sim.other_cards import print_back, print_level_card
from companion.sim.surfaces import random_surface
from companion.table.deck import MarkPlace
from companion.vision.mark_classes import ARROW, NO_MARK, SIGN, STAR
from training.marks.busy_tables import busy_table
from training.marks.designs import Families, random_design
from training.marks.real_tables import RealTables

SCENE_PX = 320
_SLANTED = 0.35
# `angle` turns upright text clockwise. `inward` points to the card's middle. `ink` is NaN for a sign.
TRUTH = np.dtype(
    [
        ("at", "f4", 2),
        ("height", "f4"),
        ("angle", "f4"),
        ("kind", "i8"),
        ("visible", "f4"),
        ("inward", "f4", 2),
        ("ink", "f4", 3),
    ]
)
Truths = NDArray[np.void]

_KINDS = {"star": STAR, "arrow": ARROW, "sign": SIGN, "print": NO_MARK}
# 6 and 9 are the hard pair. Other decks have a 0.
_NUMBER_ODDS = np.array([0.4, 1, 1, 1, 1, 1.1, 1.8, 1, 1.1, 1.8, 1, 1, 1, 1, 1, 1])
_PROBES = np.stack(np.meshgrid(np.linspace(-0.45, 0.45, 7), np.linspace(-0.45, 0.45, 5)), axis=2).reshape(
    -1, 2
)


def random_scene(rng: Generator, families: Families, real: RealTables | None) -> tuple[Picture, Truths]:
    design = random_design(rng, families)
    smallest = min(place.height for place in design.places)
    tallest_px = 44 if design.look is FaceStyle.TILE else 28
    px_per_mm = math.exp(rng.uniform(math.log(10), math.log(tallest_px))) / smallest
    stretch = rng.uniform(1.05, 1.7) if rng.random() < _SLANTED else 1.0
    px_per_mm /= stretch**0.3
    picture = _table_top(rng, real)
    laid = _lay_out(rng, design, px_per_mm)
    light, reach = (
        rng.uniform(0, 2 * math.pi),
        px_per_mm * rng.uniform(0.1, 1.4 if design.look is FaceStyle.TILE else 0.5),
    )
    shadow, darkness = (reach * math.cos(light), reach * math.sin(light)), rng.uniform(0.12, 0.6)
    for sheet, pose in laid:
        sprite = sheet.sprite()
        at = (pose.x * px_per_mm, pose.y * px_per_mm)
        paste(picture, sprite, placement(sprite, at, pose.angle), shadow, darkness)
    if rng.random() < 0.2:
        x, y = rng.uniform(0, SCENE_PX, 2)
        add_glare(picture, (x, y), rng.uniform(30, 110), rng.uniform(0.2, 0.65))
    rows = [
        _truth(mark, pose, laid[index + 1 :], px_per_mm, design)
        for index, (sheet, pose) in enumerate(laid)
        for mark in sheet.marks
    ]
    truths = np.array([row for row in rows if row], TRUTH)
    if stretch > 1:
        picture, truths = _slanted(picture, truths, stretch, rng.uniform(0, math.pi))
    picture = photograph(picture, rng)
    return picture, np.concatenate([truths, _clutter(picture, truths, rng)])


def _table_top(rng: Generator, real: RealTables | None) -> Picture:
    if real and rng.random() < 0.4:
        return real.surface(rng, SCENE_PX)
    return busy_table(rng, SCENE_PX) if rng.random() < 0.3 else random_surface(rng, SCENE_PX, SCENE_PX)


def _slanted(picture: Picture, truths: Truths, stretch: float, towards: float) -> tuple[Picture, Truths]:
    """As seen from the side. So small a part of a photo is only stretched, and shows no perspective."""
    linear, middle = _turn(towards) @ np.diag([stretch, 1]) @ _turn(-towards), np.full(2, SCENE_PX / 2)
    affine = np.column_stack([linear, middle - linear @ middle])
    slanted = cv2.warpAffine(picture, affine, (SCENE_PX,) * 2, None, cv2.INTER_CUBIC, cv2.BORDER_REPLICATE)
    line = np.column_stack([np.cos(truths["angle"]), np.sin(truths["angle"])]) @ linear.T
    truths["at"] = (truths["at"] - middle) @ linear.T + middle
    truths["angle"] = np.arctan2(line[:, 1], line[:, 0])
    truths["height"] *= stretch / np.linalg.norm(line, axis=1)
    inward = truths["inward"] @ linear.T
    truths["inward"] = inward / np.maximum(np.linalg.norm(inward, axis=1, keepdims=True), 1)
    margin = (SCENE_PX / 2 - np.abs(truths["at"] - middle).max(axis=1)) / truths["height"]
    truths["visible"] = np.minimum(truths["visible"], 0.5 + 0.7 * margin)
    return np.asarray(slanted, np.uint8), truths[margin > 0]


def _lay_out(rng: Generator, design: DeckDesign, px_per_mm: float) -> list[tuple[Sheet, Pose]]:
    span = SCENE_PX / px_per_mm
    laid = []

    def anywhere(margin: float) -> Pose:
        x, y = span * rng.uniform(margin, 1 - margin, 2)
        return Pose(x, y, rng.uniform(0, 2 * math.pi))

    for chance, printer in ((0.13, print_back), (0.15, print_level_card)):
        if rng.random() < chance and design.look is not FaceStyle.TILE:
            laid.append((printer(design, px_per_mm), anywhere(0.1)))
    if rng.random() < 0.08:
        laid += [(_printed_field(rng, design, px_per_mm), anywhere(0.1)) for _ in range(3)]
    if design.look is FaceStyle.TILE:
        poses = _tile_poses(rng, design, anywhere(0.4), span)
    elif rng.random() < 0.12:
        pile = anywhere(0.35)
        poses = [pile.then(Pose(*rng.normal(0, [7, 7, 0.25]))) for _ in range(4)]
    elif rng.random() < (0.5 if design.look is FaceStyle.PIPS else 0.08):
        poses = _tight_fan(rng, design, anywhere(0.4))
    else:
        origin, arrangement = anywhere(0.38), list(Arrangement)[rng.choice(4, p=[0.3, 0.3, 0.22, 0.18])]
        count = 3 if arrangement is Arrangement.SIDE_BY_SIDE else int(rng.integers(3, 8))
        poses = [origin.then(pose) for pose in arrange(arrangement, count, design, rng)][
            :: rng.choice([-1, 1])
        ]
        poses = [pose.then(Pose(0, 0, math.pi * rng.integers(2))) for pose in poses]
    in_view = [
        pose
        for pose in poses
        if max(abs(pose.x - span / 2), abs(pose.y - span / 2)) < span / 2 + 0.3 * design.width
    ]
    return laid + [(print_face(design, _random_card(rng, design), px_per_mm), pose) for pose in in_view]


def _tight_fan(rng: Generator, design: DeckDesign, origin: Pose) -> list[Pose]:
    """As cards are held in a hand: of each, little more than one corner mark shows."""
    corner = design.places[0]
    strip = design.width / 2 + corner.x + corner.height * design.lettering.stretch * rng.uniform(0.5, 0.9)
    step = Pose(strip, rng.uniform(-2, 6), rng.uniform(0, 0.2))
    poses, pose = [], origin.then(Pose(-3 * strip, 0))
    for _ in range(7):
        poses.append(pose.then(Pose(*rng.normal(0, [0.7, 1.5, 0.02]))).then(Pose(-corner.x, -corner.y)))
        pose = pose.then(step)
    return poses


def _tile_poses(rng: Generator, design: DeckDesign, origin: Pose, span: float) -> list[Pose]:
    """Rows that may touch, a block of tiles each way up, or tiles strewn about."""
    manner = rng.choice(3, p=[0.4, 0.25, 0.35])
    if manner == 2:
        pitch = design.length * rng.uniform(1, 1.2)
        cells = [(x, y) for x in range(-2, 2) for y in range(-1, 2)]
        return [origin.then(Pose(x * pitch, y * pitch, rng.uniform(0, 7))) for x, y in cells]
    pitch = design.length + (0.4 if manner else rng.choice([0.4, 3, 10, 25]))
    # On a rack, each row hides the foot of the one behind.
    if not manner and rng.random() < 0.3:
        pitch = design.length / 2 + design.places[0].y + design.places[0].height / 2 + rng.uniform(0.5, 6)
    poses = []
    for row in (-1, 0, 1):
        start = origin.then(Pose(rng.uniform(-12, 12), row * pitch))
        for pose in arrange(Arrangement.ROW, min(4, int(span / design.width)), design, rng):
            poses.append(start.then(pose).then(Pose(0, 0, math.pi * manner * rng.integers(2))))
    return poses


def _random_card(rng: Generator, design: DeckDesign) -> Card:
    if rng.random() < 0.2:
        return (JOKER, SKIP, Card(face=Face.TAKE), Card(face=Face.SWAP))[
            rng.choice(4, p=[0.35, 0.2, 0.1, 0.35])
        ]
    colours = list(design.inks)
    number = int(rng.choice(len(_NUMBER_ODDS), p=_NUMBER_ODDS / _NUMBER_ODDS.sum()))
    return Card(colours[rng.integers(len(colours))], number)


def _printed_field(rng: Generator, design: DeckDesign, px_per_mm: float) -> Sheet:
    """A round field of a board, with an action's label."""
    size = rng.uniform(28, 48)
    sheet = Sheet(size, size, size / 2, (235, 235, 235), px_per_mm)
    sheet.ellipse(0, 0, (size / 2 - 1, size / 2 - 1), random_colour(rng))
    label = design.lettering.mask(str(rng.choice(["+1", "+2", "?", "1-3", "***", "x2", "3?", "+1!"])))
    sheet.mark(
        design.finish.apply(label, (245, 245, 245))
        if rng.random() < 0.6
        else Finish().apply(label, random_colour(rng)),
        MarkPlace(0, 0, size * 0.28),
        "print",
    )
    return sheet


def _truth(
    mark: PrintedMark, pose: Pose, above: list[tuple[Sheet, Pose]], px_per_mm: float, design: DeckDesign
) -> tuple[object, ...] | None:
    place = mark.place
    own = pose.then(Pose(place.x, place.y, math.pi * place.upside_down))
    at = np.array(own[:2])
    if not ((at >= 0) & (at < SCENE_PX / px_per_mm)).all():
        return None
    probes = at + (_PROBES * [mark.width, place.height]) @ _turn(own.angle).T
    seen = ((probes >= 0) & (probes < SCENE_PX / px_per_mm)).all(axis=1)
    for sheet, over in above:
        local = np.abs((probes - over[:2]) @ _turn(over.angle))
        seen &= (local[:, 0] > sheet.width / 2) | (local[:, 1] > sheet.length / 2)
    if seen.mean() < 0.2:
        return None
    inward = np.array(pose[:2]) - at
    ink = np.divide(mark.ink, design.paper) if mark.ink else np.full(3, np.nan)
    kind = mark.shows if isinstance(mark.shows, int) else _KINDS[mark.shows]
    inward /= max(float(np.linalg.norm(inward)), 1.0)
    return at * px_per_mm, place.height * px_per_mm, own.angle, kind, seen.mean(), inward, ink


def _clutter(picture: Picture, truths: Truths, rng: Generator) -> Truths:
    """Busy spots away from every mark, which a finder might mistake for one."""
    free = np.full((SCENE_PX // 2, SCENE_PX // 2), 255, np.uint8)
    for truth in truths:
        cv2.circle(free, (truth["at"] / 2).astype(int).tolist(), int(0.45 * truth["height"]), (0,), -1)
    grey = cv2.pyrDown(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY))
    spots = cv2.goodFeaturesToTrack(grey, 2, 0.02, 20, mask=free, blockSize=7)
    clutter = np.zeros(0 if spots is None else len(spots), TRUTH)
    if spots is not None:
        clutter["at"] = spots.reshape(-1, 2) * 2
    clutter["height"] = rng.uniform(10, 36, len(clutter))
    clutter["angle"] = rng.uniform(0, 7, len(clutter))
    clutter["kind"], clutter["visible"], clutter["ink"] = NO_MARK, 1, np.nan
    return clutter


def _turn(angle: float) -> NDArray[np.float64]:
    return np.array([[math.cos(angle), -math.sin(angle)], [math.sin(angle), math.cos(angle)]])
