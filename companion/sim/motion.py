"""The frames between two scenes: an arm reaches in, changes the table and leaves."""

from collections.abc import Iterator
from dataclasses import replace

from companion.sim.scene import Arm, Scene, SpotKind, TableSpot

_REACHES = (0.4, 0.75, 1.0)  # At ten frames a second.


def between(before: Scene, after: Scene, seat: int | None = None) -> Iterator[Scene]:
    """Ends with `after`. The arm comes from `seat`, or else from that of the place that changes."""
    spot = _changed_spot(before, after)
    if spot:
        arm = Arm(spot.seat if seat is None else seat, spot)
        for scene, reaches in ((before, _REACHES), (after, _REACHES[-2::-1])):
            yield from (replace(scene, arms=(*scene.arms, replace(arm, reach=reach))) for reach in reaches)
    yield after


def _changed_spot(before: Scene, after: Scene) -> TableSpot | None:
    sitting = next((i for i, seat in enumerate(after.seats) if seat.level is not None), 0)
    if before.swept != after.swept or before.round != after.round:
        return TableSpot(SpotKind.DRAW, sitting)
    for i, (old, new) in enumerate(zip(before.seats, after.seats, strict=False)):
        if old.pile != new.pile:
            return TableSpot(SpotKind.PILE, i)
        if (old.groups, old.shown, old.skip) != (new.groups, new.shown, new.skip):
            differing = (n for n, group in enumerate(new.groups) if (group,) != old.groups[n : n + 1])
            return TableSpot(SpotKind.GROUP, i, next(differing, len(new.groups)))
    for colour, fields in after.track.items():
        if fields and fields != before.track.get(colour):
            return TableSpot(SpotKind.FIELD, sitting, fields[0])
    if (before.dice, before.rolls) != (after.dice, after.rolls):
        return TableSpot(SpotKind.DICE, sitting)
    return (
        TableSpot(SpotKind.DRAW, sitting)
        if (before.jokers, before.levels) != (after.jokers, after.levels)
        else None
    )
