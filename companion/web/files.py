"""The page's files. Its signs are made from the touchscreen's strokes, so that both show the same."""

from functools import cache
from math import cos, radians, sin
from pathlib import Path
from typing import NamedTuple

from companion.presenter.icons import GRID, ICONS
from companion.resources import HEADING_FONT
from companion.table.symbols import STROKE
from companion.web.roles import Role

STATIC = Path(__file__).parent / "static"
_TYPES = {".css": "text/css", ".js": "text/javascript", ".ttf": "font/ttf"}


class PageFile(NamedTuple):
    content: bytes
    content_type: str


@cache
def page_files() -> dict[str, PageFile]:
    """By their path. A request only ever looks a name up here, and never reaches the disk."""
    paths = [*(path for path in STATIC.iterdir() if path.suffix in _TYPES), HEADING_FONT]
    files = {path.name: PageFile(path.read_bytes(), _TYPES[path.suffix]) for path in paths}
    page = (STATIC / "page.html").read_text(encoding="utf-8")
    files |= {f"{role}.html": PageFile(page.format(role=role).encode(), "text/html") for role in Role}
    signs = {f"signs/{name.replace(' ', '-')}.svg": _svg(strokes) for name, strokes in ICONS.items()}
    return files | {name: PageFile(svg.encode(), "image/svg+xml") for name, svg in signs.items()}


def _svg(strokes: str) -> str:
    shapes = "".join(map(_shape, strokes.split(";")))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {GRID} {GRID}">'
        f'<mask id="m" stroke-width="{STROKE}" stroke-linecap="round" stroke-linejoin="round">{shapes}</mask>'
        f'<rect width="{GRID}" height="{GRID}" fill="#ffc845" mask="url(#m)"/></svg>'
    )


def _shape(stroke: str) -> str:
    word, *numbers = stroke.split()
    ink, word = "black" if word.startswith("-") else "white", word.lstrip("-")
    paint = f'fill="{ink}"' if word in ("fill", "disc", "block") else f'fill="none" stroke="{ink}"'
    if word in ("disc", "ring"):
        return '<circle cx="{}" cy="{}" r="{}" {}/>'.format(*numbers, paint)
    if word in ("block", "frame"):
        return '<rect x="{}" y="{}" width="{}" height="{}" rx="{}" {}/>'.format(*numbers, paint)
    if word == "arc":
        x, y, radius, start, end = map(float, numbers)
        angles = (radians(start + (end - start) * step / 32) for step in range(33))
        numbers = [f"{x + radius * cos(angle):.2f} {y + radius * sin(angle):.2f}" for angle in angles]
    return f'<polyline points="{" ".join(numbers)}" {paint}/>'
