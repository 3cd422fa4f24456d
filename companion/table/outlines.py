"""How outlines lie to one another. They need not be convex, and a single point is an outline too."""

from collections.abc import Iterable, Iterator
from math import cos, sin, tau

from companion.table.geometry import Outline, Point

_CIRCLE = [(cos(tau * i / 12), sin(tau * i / 12)) for i in range(12)]


def bounds(points: Iterable[Point]) -> tuple[float, float, float, float]:
    """Left, top, right and bottom."""
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def disc(at: Point, radius: float) -> Outline:
    x, y = at
    return tuple([(x + radius * right, y + radius * down) for right, down in _CIRCLE])


def contains(outline: Outline, point: Point) -> bool:
    x, y = point
    crossings = sum(
        (ay > y) != (by > y) and x < ax + (y - ay) * (bx - ax) / (by - ay)
        for (ax, ay), (bx, by) in _edges(outline)
    )
    return crossings % 2 == 1


def overlap(one: Outline, other: Outline) -> bool:
    if not one or not other:
        return False
    a, b = bounds(one), bounds(other)
    if a[0] > b[2] or b[0] > a[2] or a[1] > b[3] or b[1] > a[3]:
        return False
    return (
        contains(one, other[0])
        or contains(other, one[0])
        or any(_cross(*edge, *another) for edge in _edges(one) for another in _edges(other))
    )


def _edges(outline: Outline) -> Iterator[tuple[Point, Point]]:
    return zip(outline, outline[1:] + outline[:1], strict=True)


def _cross(a: Point, b: Point, c: Point, d: Point) -> bool:
    return _turn(a, b, c) * _turn(a, b, d) < 0 and _turn(c, d, a) * _turn(c, d, b) < 0


def _turn(a: Point, b: Point, c: Point) -> float:
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
