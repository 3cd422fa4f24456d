"""Points and outlines, in pixels of the upright picture unless a name says millimetres."""

Point = tuple[float, float]
Outline = tuple[Point, ...]


def middle(outline: Outline) -> Point:
    return sum(x for x, _ in outline) / len(outline), sum(y for _, y in outline) / len(outline)
