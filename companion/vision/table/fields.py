"""Leaves out the stones on fields that a cover or a movement makes doubtful."""

from dataclasses import replace

from companion.table.layout import Field
from companion.table.outlines import disc
from companion.table.view import SeenStones
from companion.vision.table.grid import Grid, Mask, blobs
from companion.vision.table.kinds import ChangeKind
from companion.vision.table.overview import Overview

_RIM_RADII = 1.3  # A field may be plain, and then only its rim has a pattern.
_FINGER_SHADOW_MM = 70  # So far from an arm, a fingertip's shadow is as small and dark as a black stone.
_LEAST_ARM_SQUARE_MM = 80 * 150


def stones_in_view(stones: SeenStones, overview: Overview, covered: Mask, moving: Mask) -> SeenStones:
    grid, places = overview.grid, overview.located.places
    held = {places.track[field]: colour for colour, fields in stones.track.items() for field in fields}
    held |= {places.levels[level - 1]: colour for colour, level in stones.levels.items()}
    shaded = _beside_arms(grid, covered) if "black" in held.values() else grid.blank()
    if not ((covered | moving | shaded) & overview.near_fields).any():
        return stones

    def is_doubtful(field: Field) -> bool:
        outline, with_rim = (disc(field.at, radii * field.radius) for radii in (1, _RIM_RADII))
        if grid.share(moving, outline):
            return True
        if held.get(field) == "black" and grid.share(shaded, outline):
            return not grid.share(overview.shows(ChangeKind.PIECE), outline)
        # The stone model sees covers in finer detail, and reports no stone that one touches.
        return field not in held and bool(grid.share(covered, outline)) and not overview.shows_table(with_rim)

    fields = {number for number, field in enumerate(places.track) if is_doubtful(field)}
    levels = {level for level, field in enumerate(places.levels, 1) if is_doubtful(field)}
    track = {colour: tuple(f for f in on if f not in fields) for colour, on in stones.track.items()}
    return replace(
        stones,
        track={colour: on for colour, on in track.items() if on},
        levels={colour: level for colour, level in stones.levels.items() if level not in levels},
        hidden_fields=stones.hidden_fields | fields,
        hidden_levels=stones.hidden_levels | levels,
    )


def _beside_arms(grid: Grid, covered: Mask) -> Mask:
    arms = grid.blank()
    for blob in blobs(covered):
        if blob.mask.sum() > grid.cells(_LEAST_ARM_SQUARE_MM):
            blob.add_to(arms)
    return grid.grown(arms, _FINGER_SHADOW_MM)
